/* An apt.dat row's fields and styles as properties. */
#include "exchange/geojson/fields.h"

#include "base/text.h"
#include <math.h>

static char *append(char *out, const char *string)
{
    while (*string)
        *out++ = *string++;
    return out;
}

/* This is asked of every field of every row, so most are told apart without a call. */
static bool is_named(const xpi_apt_field *field, const char *name)
{
    return field->name[0] == name[0] && strcmp(field->name, name) == 0;
}

const char *xpi_field_key(const xpi_apt_schema *schema, const xpi_apt_field *field, unsigned rider,
                          char room[XPI_FIELD_KEY_MAX])
{
    if (field->type == XPI_APT_LATITUDE || field->type == XPI_APT_LONGITUDE ||
        field->type == XPI_APT_STYLES)
        return NULL;
    if (rider) {
        char *end = append(room, schema->name);
        *append(append(rider > 1 ? xpi_format_uint(end, rider) : end, "_"), field->name) = '\0';
        return room;
    }
    /* GIS programs take "id" for a feature's number, and "kind" and "style" have their meanings. */
    if (is_named(field, "id"))
        return schema->role == XPI_APT_ROLE_AIRPORT ? "airport" : "ident";
    return is_named(field, "kind") || is_named(field, "style") ? "category" : field->name;
}

xpsc_text xpi_field_text(const xpsc_apt_row *row, const xpi_apt_field *field,
                         char room[XPI_FIELD_TEXT_MAX], bool *quoted)
{
    const void *value = xpi_apt_value(row, field);
    const xpsc_apt_pair *pair = value;
    char *end = room;
    *quoted = true;
    if (field->type == XPI_APT_WORD || field->type == XPI_APT_TEXT)
        return xpi_text_trim(*(const xpsc_text *)value);
    if (field->type == XPI_APT_PAIR) {
        end = xpi_format_int(append(xpi_format_int(room, pair->named), ","), pair->other);
    } else if (is_named(field, "surface")) {
        xpi_apt_label label = xpi_surface_label(*(const int32_t *)value);
        end = append(room, label.name);
    } else if (field->type == XPI_APT_INTEGER) {
        end = xpi_format_int(room, *(const int32_t *)value);
        *quoted = false;
    } else if (field->type == XPI_APT_REAL) {
        end = xpi_format_shortest(room, *(const double *)value + 0.0);
        *quoted = !isfinite(*(const double *)value);
    }
    return xpi_text_between(room, end);
}

static bool read_real(xpsc_text text, double *value)
{
    text = xpi_text_trim(text);
    return text.size && xpi_parse_double(text.data, xpi_end_of(text), value) == xpi_end_of(text);
}

static bool read_integer(xpsc_text text, int32_t *value)
{
    double real;
    if (!read_real(text, &real) || real != floor(real) || real < INT32_MIN || real > INT32_MAX)
        return false;
    *value = (int32_t)real;
    return true;
}

bool xpi_field_read(xpsc_apt_row *row, const xpi_apt_field *field, xpsc_text text)
{
    void *slot = xpi_apt_slot(row, field);
    if (field->type == XPI_APT_WORD || field->type == XPI_APT_TEXT) {
        *(xpsc_text *)slot = text;
        return true;
    }
    if (field->type == XPI_APT_PAIR) {
        xpsc_apt_pair *pair = slot;
        return read_integer(xpi_text_until(&text, ','), &pair->named) &&
               read_integer(text, &pair->other);
    }
    if (is_named(field, "surface"))
        return xpi_surface_from_name(text, slot);
    return field->type == XPI_APT_INTEGER ? read_integer(text, slot) : read_real(text, slot);
}

xpsc_text xpi_style_text(const xpsc_apt_styles *lists, size_t count, char room[XPI_STYLE_TEXT_MAX])
{
    xpi_style_list seen = {.count = 0};
    char *end = room;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            int32_t style = lists[i].values[j];
            size_t at = 0;
            while (at < seen.count && seen.values[at] != style)
                at++;
            if (!style || at < seen.count || at == XPI_MOST_STYLES)
                continue;
            xpi_apt_label label = xpi_style_label(style);
            end = append(append(end, at ? "," : ""), label.name);
            seen.values[seen.count++] = style;
        }
    }
    return xpi_text_between(room, end);
}
