/*
 * The two lines that start a file, as people really leave them: missing, out of place, under a
 * title, or once more in the middle after two files were joined.
 */
#include "apt/reader.h"

#include "base/digits.h"
#include "base/text.h"

#define REMEDY "start the file with a line 'I' and a line such as '1200 Version'"

static bool is_origin(xpsc_text word)
{
    return word.size == 1 && *word.data && strchr("IAia", *word.data);
}

/* Several versions are also row codes. With no `I` before it, go by what follows the number. */
static bool is_version(int32_t code, xpsc_text rest, bool after_origin)
{
    xpsc_text field = xpi_text_word(&rest);
    bool numeric = field.size && (xpi_is_digit(*field.data) || *field.data == '-');
    if (xpi_apt_is_version(code))
        return after_origin || !numeric;
    return after_origin && code >= 600 && code != XPSC_APT_METADATA &&
           !(numeric && xpi_apt_schema_of(code));
}

static xpsc_status warn_once(xpsc_apt_reader *reader, uint64_t line, const char *cause,
                             const char *remedy)
{
    if (reader->header_warned)
        return XPSC_OK;
    reader->header_warned = true;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, line), "bad-header",
                    remedy, "%s", cause);
}

static xpsc_status take_version(xpsc_apt_reader *reader, xpsc_apt_row *row, xpsc_text word,
                                xpsc_text rest)
{
    xpi_apt_fault fault;
    reader->version_start = reader->lines.offset + (uint64_t)(word.data - reader->lines.buffer);
    reader->version_end = reader->version_start + word.size;
    reader->version = row->as.version.number = row->code;
    reader->stage = XPI_APT_IN_BODY;
    row->code = XPSC_APT_VERSION;
    reader->parse_fields(xpi_apt_version_schema, rest, row, NULL, &fault);

    if (!reader->saw_origin)
        XPI_TRY(warn_once(reader, row->line, "the line with I or A is missing", REMEDY));
    else if (row->line != 2)
        XPI_TRY(warn_once(reader, row->line, "the version is not on line 2", REMEDY));
    if (xpi_apt_is_version(reader->version))
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, row->line),
                    "unknown-version", "use a known version, the newest of which is 1200",
                    "version %d is unknown", (int)reader->version);
}

xpsc_status xpi_apt_leave_header(xpsc_apt_reader *reader, uint64_t line)
{
    if (reader->stage != XPI_APT_IN_HEADER)
        return XPSC_OK;
    reader->stage = XPI_APT_IN_BODY;
    return warn_once(reader, line,
                     reader->saw_origin ? "the version line is missing"
                                        : "the two header lines are missing",
                     REMEDY);
}

static xpsc_status take_repeat(xpsc_apt_reader *reader, xpsc_apt_row *row, xpsc_text word,
                               xpsc_text rest, bool *taken)
{
    bool origin = is_origin(word) && xpi_text_trim(rest).size == 0;
    bool warned = reader->origin_repeated;
    *taken = origin || (xpi_apt_is_version(row->code) && (warned || !xpi_apt_schema_of(row->code)));
    reader->origin_repeated = origin;
    if (!*taken)
        return XPSC_OK;
    xpi_apt_make_opaque(row, 0);
    if (warned)
        return XPSC_OK;
    return xpi_warn(reader->context, &reader->failure, xpi_apt_line(reader, row->line),
                    "repeated-header", "remove it, and merge files instead of joining them as text",
                    "a file header stands in the middle of the file");
}

xpsc_status xpi_apt_read_header(xpsc_apt_reader *reader, xpsc_apt_row *row, bool *taken)
{
    xpsc_text rest = xpi_text_skip_bom(row->text), word = xpi_text_word(&rest);
    if (reader->stage != XPI_APT_IN_HEADER)
        return take_repeat(reader, row, word, rest, taken);

    *taken = true;
    if (is_version(row->code, rest, reader->saw_origin))
        return take_version(reader, row, word, rest);
    if (xpi_apt_schema_of(row->code)) {
        *taken = false;
        return xpi_apt_leave_header(reader, row->line);
    }
    if (is_origin(word)) {
        row->code = XPSC_APT_ORIGIN;
        reader->saw_origin = true;
        if (*word.data >= 'a')
            XPI_TRY(warn_once(reader, row->line, "the I or A is in lower case", REMEDY));
        return row->line == 1 ? XPSC_OK
                              : warn_once(reader, row->line, "the I or A is not on line 1", REMEDY);
    }
    xpi_apt_make_opaque(row, 0);
    return warn_once(reader, row->line, "this line, before the version, is no part of the header",
                     xpi_is_digit(*word.data) ? xpi_apt_remedy_for(word, REMEDY) : REMEDY);
}
