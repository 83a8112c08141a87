/*
 * Telling the format of a source from its first bytes, and saying why it is the wrong one. This
 * only chooses a parser and calls none, so that a program that reads scenery links no JSON or XML
 * library.
 */
#include "formats/formats.h"

#include "apt/raw.h"
#include "base/number.h"
#include "base/text.h"

#define SAMPLE_SIZE 16384

/* What the first lines of a text look like. */
typedef struct evidence {
    bool dsf_text;
    bool marker, version; /* The two lines that start most of X-Plane's text files. */
    unsigned lines[XPI_APT_SURELY_AN_AIRPORT + 1];
} evidence;

static bool is_word(xpsc_text text, const char *word)
{
    return xpi_text_equal_folded(text, xpsc_text_of(word));
}

static bool is_dsf_keyword(xpsc_text word)
{
    static const char *const keywords[] = {"DSF2TEXT",    "PROPERTY",    "DIVISIONS",  "OBJECT_DEF",
                                           "POLYGON_DEF", "NETWORK_DEF", "TERRAIN_DEF"};
    for (size_t i = 0; i < XPI_COUNT_OF(keywords); i++)
        if (xpsc_text_is(word, keywords[i]))
            return true;
    return false;
}

static void weigh_line(evidence *seen, xpsc_text line)
{
    xpsc_text word = xpi_text_word(&line);
    int64_t code = 0;
    if (word.size == 0 || word.data[0] == '#')
        return;
    bool coded = xpi_parse_int(word.data, xpi_end_of(word), &code) == xpi_end_of(word);
    if (word.size == 1 && strchr("IAia", word.data[0]))
        seen->marker = true;
    else if (coded && seen->marker && !seen->version && code >= 600)
        seen->version = true;
    else if (is_dsf_keyword(word))
        seen->dsf_text = true;
    else
        seen->lines[coded ? xpi_apt_weigh_row(code, line) : XPI_APT_NOT_A_ROW]++;
}

static xpsc_format identify_lines(xpsc_text text)
{
    evidence seen = {0};
    while (text.size && !seen.dsf_text)
        weigh_line(&seen, xpi_apt_take_line(&text).text);
    unsigned rows = seen.lines[XPI_APT_SURELY_A_ROW], others = seen.lines[XPI_APT_NOT_A_ROW];
    if (seen.lines[XPI_APT_SURELY_AN_AIRPORT])
        return XPSC_FORMAT_APT;
    if (seen.dsf_text)
        return XPSC_FORMAT_DSF_TEXT;
    return (rows && rows >= others) || (seen.version && !others) ? XPSC_FORMAT_APT
                                                                 : XPSC_FORMAT_UNKNOWN;
}

/* Take the rest of a JSON string, whose opening quote has been taken. */
static xpsc_text take_string(xpsc_text *text)
{
    size_t size = 0;
    while (size < text->size && text->data[size] != '"')
        size += text->data[size] == '\\' && size + 1 < text->size ? 2 : 1;
    xpsc_text string = {text->data, size};
    *text = xpi_text_between(text->data + size + (size < text->size), xpi_end_of(*text));
    return string;
}

/* By the keys of the outermost objects. GeoJSON may have any other key, so its own count first. */
static xpsc_format identify_json(xpsc_text text)
{
    xpsc_format format = *text.data == '{' ? XPSC_FORMAT_GEOJSON : XPSC_FORMAT_UNKNOWN;
    xpsc_text string = {0}, key = {0};
    for (int depth = 0; text.size;) {
        char next = *text.data++;
        text.size--;
        depth += (next == '{') - (next == '}');
        if (next == '"')
            string = take_string(&text);
        if (depth != 1 || (next != '"' && next != ':' && next != ','))
            continue;
        key = next == ':' ? string : next == ',' ? xpsc_text_of("") : key;
        if (is_word(key, "features") || is_word(key, "geometry") || is_word(key, "geometries") ||
            is_word(key, "coordinates") ||
            (is_word(key, "type") && xpi_text_starts_with(string, "Feature")))
            return XPSC_FORMAT_GEOJSON;
        if (is_word(key, "splines") || is_word(key, "points") ||
            xpi_text_starts_with(key, "arrive"))
            format = XPSC_FORMAT_HERMITE;
    }
    return format;
}

/* If the root element lies beyond the sample, it is left to the parser to tell. */
static xpsc_format identify_xml(xpsc_text text)
{
    if (xpi_text_contains(text, "<svg") || xpi_text_contains(text, ":svg"))
        return XPSC_FORMAT_SVG;
    for (xpi_text_until(&text, '<'); text.size; xpi_text_until(&text, '<')) {
        if (*text.data != '?' && *text.data != '!')
            return XPSC_FORMAT_UNKNOWN;
        if (xpi_text_starts_with(text, "!--"))
            for (; text.size && !xpi_text_starts_with(text, "-->"); text.size--)
                text.data++;
    }
    return XPSC_FORMAT_SVG;
}

static bool is_utf16(xpsc_text bytes)
{
    const char *b = bytes.data;
    return xpi_text_starts_with(bytes, "\xff\xfe") || xpi_text_starts_with(bytes, "\xfe\xff") ||
           (bytes.size >= 4 &&
            ((b[0] && !b[1] && b[2] && !b[3]) || (!b[0] && b[1] && !b[2] && b[3])));
}

/* For UTF-16, in either byte order, with or without its mark. */
static bool opens_with(xpsc_text bytes, char first)
{
    return memchr(bytes.data, first, bytes.size < 4 ? bytes.size : 4);
}

static xpsc_format identify(xpsc_text bytes)
{
    if (xpi_text_starts_with(bytes, "XPLNEDSF"))
        return XPSC_FORMAT_DSF;
    if (is_utf16(bytes) && opens_with(bytes, '<'))
        return XPSC_FORMAT_SVG;
    if (memchr(bytes.data, '\0', bytes.size < 16 ? bytes.size : 16))
        return XPSC_FORMAT_UNKNOWN;

    xpsc_text text = xpi_text_skip_bom(bytes);
    for (; text.size && *text.data && strchr(" \t\r\n\x1e", *text.data); text.size--)
        text.data++;
    if (xpi_text_starts_with(text, "{\\rtf"))
        return XPSC_FORMAT_UNKNOWN;
    xpsc_format format = XPSC_FORMAT_UNKNOWN;
    if (xpi_text_starts_with(text, "{") || xpi_text_starts_with(text, "["))
        format = identify_json(text);
    else if (xpi_text_starts_with(text, "<"))
        format = identify_xml(text);
    return format != XPSC_FORMAT_UNKNOWN ? format : identify_lines(text);
}

xpsc_status xpi_identify(xpsc_source *source, xpsc_format *format, xpsc_error *err)
{
    xpsc_text bytes;
    XPI_TRY(xpi_source_peek(source, SAMPLE_SIZE, &bytes, err));
    *format = identify(bytes);
    return XPSC_OK;
}

#define SAVE_PLAIN "save it as plain text, with blanks between the fields"
#define DOWNLOAD "download the file itself, not the page about it"

/* What people hand over in place of scenery. */
static const struct {
    const char *start, *words, *remedy;
    bool text;
} lookalikes[] = {
    {"PK\3\4", "a zip archive", "name a file inside it, as if the zip were a folder", false},
    {"Rar!", "a RAR archive", "unpack it, and name the folder", false},
    {"version https://git-lfs", "a Git LFS pointer", "fetch the real file with git lfs pull", true},
    {"<!DOCTYPE html", "a web page", DOWNLOAD, true},
    {"<!doctype html", "a web page", DOWNLOAD, true},
    {"{\\rtf", "rich text (RTF)", SAVE_PLAIN, true},
};

static bool is_separator(xpsc_text rest)
{
    return rest.size && (*rest.data == ',' || *rest.data == ';');
}

/* An apt.dat's first line, and a row code that ends at a comma or semicolon; either may be quoted.
 */
static bool is_spreadsheet(xpsc_text text)
{
    for (bool first = true; text.size; first = false) {
        xpsc_text line = xpi_apt_take_line(&text).text;
        const char *at = line.data + xpi_text_starts_with(line, "\""), *end = xpi_end_of(line);
        const char *start = at;
        while (at < end && (first ? *at == 'I' || *at == 'A' : *at >= '0' && *at <= '9'))
            at++;
        xpsc_text rest = xpi_text_between(at + (at < end && *at == '"'), end);
        if (first && (at != start + 1 || (rest.size && !is_separator(rest))))
            return false;
        if (!first && at > start && is_separator(rest))
            return true;
    }
    return false;
}

xpsc_status xpi_refuse_format(xpsc_source *source, const char *wanted, xpsc_error *err)
{
    xpi_place place = xpi_at_line(xpsc_source_name(source), 1, 1);
    xpsc_text bytes;
    XPI_TRY(xpi_source_peek(source, SAMPLE_SIZE, &bytes, err));
    xpsc_format format = identify(bytes);

    if (bytes.size == 0)
        return xpi_fail(err, XPSC_E_FORMAT, xpi_at_offset(place.file, 0, NULL), "empty-file",
                        "download or export it again", "the file is empty");
    if (is_utf16(bytes) && format == XPSC_FORMAT_UNKNOWN)
        return xpi_fail(
            err, XPSC_E_FORMAT, place, "utf-16",
            "save it as UTF-8 (in Notepad: Save As, Encoding), or convert it with iconv",
            opens_with(bytes, '{') ? "the file is UTF-16 text, but JSON must be UTF-8"
                                   : "the file is UTF-16 text, which X-Plane cannot read");
    for (size_t i = 0; i < XPI_COUNT_OF(lookalikes); i++)
        if (xpi_text_starts_with(xpi_text_skip_bom(bytes), lookalikes[i].start))
            return xpi_fail(err, XPSC_E_FORMAT,
                            lookalikes[i].text ? place : xpi_in_file(place.file), "not-scenery",
                            lookalikes[i].remedy, "this is %s, not %s", lookalikes[i].words,
                            wanted);
    if (is_spreadsheet(xpi_text_skip_bom(bytes)))
        return xpi_fail(err, XPSC_E_FORMAT, place, "not-scenery", SAVE_PLAIN,
                        "this is a spreadsheet's CSV, not %s", wanted);
    if (format != XPSC_FORMAT_UNKNOWN)
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(place.file), "wrong-format",
                        "name another file, or convert this one", "this is %s, not %s",
                        xpi_format_words(format), wanted);
    if (xpi_source_compression(source) == XPSC_COMPRESSION_7Z)
        return xpi_fail(err, XPSC_E_FORMAT, place, "not-scenery",
                        "if the archive is a whole pack, unpack it and name the folder",
                        "the first file in this 7z archive is not %s", wanted);
    return xpi_fail(err, XPSC_E_FORMAT, place, "not-scenery",
                    "name an apt.dat or .dsf file from a pack's \"Earth nav data\" folder",
                    "this is not %s", wanted);
}
