/* Reading and writing the value of an exclusion. */
#include "dsf/exclusions.h"

#include "base/number.h"
#include "base/text.h"

xpsc_text xpi_dsf_exclusion_kind(xpsc_text name)
{
    size_t start = strlen(xpi_dsf_key_name(XPI_DSF_EXCLUSION));
    return (xpsc_text){name.data + start, name.size - start};
}

/* Take a number and the character after it, which is 0 at the end. */
static bool take_number(xpsc_text *text, double *number, char *separator)
{
    xpsc_text rest = xpi_text_trim(*text);
    const char *end = xpi_end_of(rest);
    const char *after = rest.size ? xpi_parse_double(rest.data, end, number) : NULL;

    if (!after)
        return false;
    rest = xpi_text_trim(xpi_text_between(after, end));
    *separator = '\0';
    if (rest.size) {
        *separator = *rest.data;
        rest = xpi_text_trim(xpi_text_between(rest.data + 1, end));
    }
    *text = rest;
    return true;
}

bool xpi_dsf_parse_exclusion(xpsc_text value, xpsc_box *box, xpsc_text *rest)
{
    double *sides[] = {&box->min.x, &box->min.y, &box->max.x, &box->max.y};
    char after[4];

    for (size_t side = 0; side < 4; side++)
        if (!take_number(&value, sides[side], &after[side]))
            return false;
    *rest = value;
    return (after[0] == '/' || after[0] == ',') && after[1] == after[0] && after[2] == after[0] &&
           (!after[3] || after[3] == ';' || (after[3] == ',' && after[0] == ','));
}

bool xpi_dsf_next_corner(xpsc_text *rest, xpsc_point *corner)
{
    xpsc_text text = *rest;
    char between, after;

    if (!take_number(&text, &corner->x, &between) || (between != '/' && between != ',') ||
        !take_number(&text, &corner->y, &after) || (after && after != ',' && after != ';'))
        return false;
    *rest = text;
    return true;
}

static char *put_pair(char *out, xpsc_point point, char after)
{
    out = xpi_format_trimmed(out, point.x, 9);
    *out++ = '/';
    out = xpi_format_trimmed(out, point.y, 9);
    *out = after;
    return out + 1;
}

xpsc_status xpi_dsf_format_exclusion(const xpsc_context *context, xpi_bytes *value, xpsc_box box,
                                     const xpsc_point *corners, size_t count, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *value, (count + 2) * 2 * (XPI_NUMBER_MAX + 1), err));
    char *out = put_pair(put_pair(value->items, box.min, '/'), box.max, ';');
    for (size_t i = 0; i < count; i++)
        out = put_pair(out, corners[i], ',');
    value->count = (size_t)(out - value->items) - 1;
    return XPSC_OK;
}
