/* What the schema tells of lines that have not been parsed. */
#include "apt/raw.h"

#include "base/number.h"
#include "base/text.h"
#include <math.h>

static bool is_integer(xpsc_text word, int64_t *value)
{
    return word.size && xpi_parse_int(word.data, xpi_end_of(word), value) == xpi_end_of(word);
}

xpi_apt_raw_line xpi_apt_take_line(xpsc_text *lines)
{
    const char *start = lines->data, *end = xpi_end_of(*lines), *at = start;
    xpi_apt_raw_line line;

    while (at < end && *at != '\n' && *at != '\r')
        at++;
    line.text = line.fields = xpi_text_between(start, at);
    at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
    line.whole = xpi_text_between(start, at);
    *lines = xpi_text_between(at, end);

    xpsc_text word = xpi_text_word(&line.fields);
    if (word.size == 0 || *word.data == '#')
        line.code = XPSC_APT_BLANK;
    else if (!is_integer(word, &line.code))
        line.code = XPSC_APT_OPAQUE;
    return line;
}

xpi_apt_topic xpi_apt_line_topic(xpi_apt_raw_line line)
{
    if (line.code != XPSC_APT_OLD_RUNWAY)
        return xpi_apt_topic_of(line.code);
    xpsc_text id = {0};
    for (int field = 0; field < 3; field++)
        id = xpi_text_word(&line.fields);
    /* Land and water runways have one topic, so the surface does not matter. */
    return xpi_apt_topic_of(xpi_apt_old_runway_code(id, 0));
}

bool xpi_apt_take_degrees(xpsc_text *fields, double most, double *value)
{
    xpsc_text word = xpi_text_word(fields);
    return word.size && xpi_parse_double(word.data, xpi_end_of(word), value) == xpi_end_of(word) &&
           fabs(*value) <= most;
}

bool xpi_apt_find_position(xpsc_text lines, double *lon, double *lat)
{
    while (lines.size) {
        xpi_apt_raw_line line = xpi_apt_take_line(&lines);
        const xpi_apt_schema *schema = xpi_apt_schema_of(line.code);
        size_t field = 0, count = schema ? schema->field_count : 0;
        double x, y;
        for (; field < count && schema->fields[field].type != XPI_APT_LATITUDE; field++)
            xpi_text_word(&line.fields);
        if (field < count && xpi_apt_take_degrees(&line.fields, 90, &y) &&
            xpi_apt_take_degrees(&line.fields, 180, &x)) {
            *lon = x;
            *lat = y;
            return true;
        }
    }
    return false;
}

/* Navigation data also has rows 1 to 16, but never with three whole numbers after the code. */
static bool has_airport_fields(xpsc_text fields)
{
    int64_t value;
    for (int field = 0; field < 3; field++)
        if (!is_integer(xpi_text_word(&fields), &value))
            return false;
    return xpi_text_word(&fields).size > 0;
}

xpi_apt_evidence xpi_apt_weigh_row(int64_t code, xpsc_text fields)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    if (!schema) /* The newer versions number their rows from 1000, and may add more. */
        return code >= XPSC_APT_FLOW && code <= XPI_APT_LAST_CODE ? XPI_APT_PERHAPS_A_ROW
                                                                  : XPI_APT_NOT_A_ROW;
    if (schema->role == XPI_APT_ROLE_AIRPORT && has_airport_fields(fields))
        return XPI_APT_SURELY_AN_AIRPORT;
    if (code == XPSC_APT_METADATA || code == XPSC_APT_HELIPAD)
        return XPI_APT_SURELY_A_ROW;

    double value;
    xpsc_text word = xpi_text_word(&fields);
    bool telling = code > XPSC_APT_HELIPORT && schema->field_count &&
                   schema->fields[0].type < XPI_APT_PAIR && word.size &&
                   xpi_parse_double(word.data, xpi_end_of(word), &value);
    return telling ? XPI_APT_SURELY_A_ROW : XPI_APT_PERHAPS_A_ROW;
}
