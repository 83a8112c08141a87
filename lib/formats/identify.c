/* Telling the format of a source from its first bytes, and saying why it is the wrong one. */
#include "formats/formats.h"

#include "base/number.h"
#include "base/text.h"

#define SAMPLE_SIZE 16384

/* What the first lines of a text look like. */
typedef struct evidence {
    bool dsf_text;
    bool marker, version; /* The two lines that start most of X-Plane's text files. */
    unsigned airports, apt_rows, other_lines;
} evidence;

static bool is_integer(xpsc_text word, int64_t *value)
{
    return word.size &&
           xpi_parse_int(word.data, word.data + word.size, value) == word.data + word.size;
}

static bool starts_with_number(xpsc_text word)
{
    double value;
    return word.size && xpi_parse_double(word.data, word.data + word.size, &value);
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

/* Navigation data also has rows 1 to 16, but never with three whole numbers after the code. */
static bool is_airport(int64_t code, xpsc_text rest)
{
    int64_t value;
    bool airport = code == 1 || code == 16 || code == 17;
    for (int field = 0; airport && field < 3; field++)
        airport = is_integer(xpi_text_word(&rest), &value);
    return airport && xpi_text_word(&rest).size;
}

static bool has_numbers_first(int64_t code)
{
    return (code >= 18 && code <= 21) || (code >= 50 && code <= 56) ||
           (code >= 100 && code <= 117) || (code >= 1050 && code <= 1056) ||
           (code >= 1201 && code <= 1206) || code == 1300;
}

static bool is_apt_row(int64_t code, xpsc_text rest)
{
    return code == 1302 || code == 102 ||
           (has_numbers_first(code) && starts_with_number(xpi_text_word(&rest)));
}

/* Rows that apt.dat has, but that are malformed or say too little to tell it from other files. */
static bool may_be_apt_row(int64_t code)
{
    return has_numbers_first(code) || code == 1 || code == 10 || (code >= 14 && code <= 17) ||
           code == 99 || code == 120 || code == 130 || (code >= 1000 && code <= 1501);
}

static void weigh_line(evidence *seen, xpsc_text line)
{
    xpsc_text word = xpi_text_word(&line);
    int64_t code = 0;
    if (word.size == 0 || word.data[0] == '#')
        return;
    bool coded = is_integer(word, &code);
    if (word.size == 1 && strchr("IAia", word.data[0]))
        seen->marker = true;
    else if (coded && seen->marker && !seen->version && code >= 600)
        seen->version = true;
    else if (coded && is_airport(code, line))
        seen->airports++;
    else if (coded && is_apt_row(code, line))
        seen->apt_rows++;
    else if (is_dsf_keyword(word))
        seen->dsf_text = true;
    else if (!coded || !may_be_apt_row(code))
        seen->other_lines++;
}

static xpsc_format identify_lines(xpsc_text text)
{
    evidence seen = {0};
    for (size_t start = 0, end = 0; start < text.size && !seen.dsf_text; start = ++end) {
        while (end < text.size && text.data[end] != '\n' && text.data[end] != '\r')
            end++;
        weigh_line(&seen, (xpsc_text){text.data + start, end - start});
    }
    if (seen.dsf_text && !seen.airports)
        return XPSC_FORMAT_DSF_TEXT;
    if (seen.airports || (seen.apt_rows && seen.apt_rows >= seen.other_lines) ||
        (seen.version && !seen.other_lines))
        return XPSC_FORMAT_APT;
    return XPSC_FORMAT_UNKNOWN;
}

static bool is_utf16(xpsc_text bytes)
{
    const char *b = bytes.data;
    return xpi_text_starts_with(bytes, "\xff\xfe") || xpi_text_starts_with(bytes, "\xfe\xff") ||
           (bytes.size >= 4 &&
            ((b[0] && !b[1] && b[2] && !b[3]) || (!b[0] && b[1] && !b[2] && b[3])));
}

static xpsc_format identify(xpsc_text bytes)
{
    if (xpi_text_starts_with(bytes, "XPLNEDSF"))
        return XPSC_FORMAT_DSF;
    if (memchr(bytes.data, '\0', bytes.size < 16 ? bytes.size : 16))
        return XPSC_FORMAT_UNKNOWN;

    xpsc_text text = xpi_text_skip_bom(bytes);
    for (; text.size && *text.data && strchr(" \t\r\n\x1e", *text.data); text.size--)
        text.data++;
    if (xpi_text_starts_with(text, "{") || xpi_text_starts_with(text, "[")) {
        bool geojson =
            xpi_text_contains(text, "\"Feature") || xpi_text_contains(text, "\"coordinates\"");
        if (!geojson &&
            (xpi_text_contains(text, "\"splines\"") || xpi_text_contains(text, "\"arrive")))
            return XPSC_FORMAT_HERMITE;
        if (geojson || xpi_text_starts_with(text, "{"))
            return XPSC_FORMAT_GEOJSON;
    }
    if (xpi_text_starts_with(text, "<") &&
        (xpi_text_contains(text, "<svg") || xpi_text_contains(text, ":svg")))
        return XPSC_FORMAT_SVG;
    return identify_lines(text);
}

xpsc_status xpi_identify(xpsc_source *source, xpsc_format *format, xpsc_error *err)
{
    xpsc_text bytes;
    XPI_TRY(xpi_source_peek(source, SAMPLE_SIZE, &bytes, err));
    *format = identify(bytes);
    return XPSC_OK;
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
    if (is_utf16(bytes))
        return xpi_fail(
            err, XPSC_E_FORMAT, place, "utf-16",
            "save it as UTF-8 (in Notepad: Save As, Encoding), or convert it with iconv",
            "the file is UTF-16 text, which X-Plane cannot read");
    if (xpi_text_starts_with(bytes, "PK\3\4"))
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(place.file), "not-scenery",
                        "unpack it, and name the folder or a file inside",
                        "this is a zip archive, not %s", wanted);
    if (xpi_text_starts_with(bytes, "version https://git-lfs"))
        return xpi_fail(err, XPSC_E_FORMAT, place, "not-scenery",
                        "fetch the real file with git lfs pull",
                        "this is a Git LFS pointer, not %s", wanted);
    if (format != XPSC_FORMAT_UNKNOWN)
        return xpi_fail(err, XPSC_E_FORMAT, xpi_in_file(place.file), "wrong-format",
                        "name another file, or change its format with xpsc convert",
                        "this is %s, not %s", xpi_format_words(format), wanted);
    return xpi_fail(err, XPSC_E_FORMAT, place, "not-scenery",
                    "name an apt.dat or .dsf file from a pack's \"Earth nav data\" folder",
                    "this is not %s", wanted);
}
