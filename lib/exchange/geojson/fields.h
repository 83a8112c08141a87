/* An apt.dat row's fields and styles as properties. Export writes these, and import compares. */
#ifndef XPI_EXCHANGE_GEOJSON_FIELDS_H
#define XPI_EXCHANGE_GEOJSON_FIELDS_H

#include "apt/schema.h"
#include "apt/styles.h"
#include "base/number.h"
#include <xpsc/apt.h>

#define XPI_FIELD_KEY_MAX (48 + XPI_NUMBER_MAX)

/* The most child rows that ride in their parent's feature. Any more are features of their own. */
#define XPI_MOST_RIDERS 99

/*
 * A field's key, which is NULL for a position or a list of styles. `rider` is 0 for a feature's own
 * row. For the rows that ride in it, it counts from 1: "active_zone_kind", "active_zone2_kind".
 */
const char *xpi_field_key(const xpi_apt_schema *schema, const xpi_apt_field *field, unsigned rider,
                          char room[XPI_FIELD_KEY_MAX]);

#define XPI_FIELD_TEXT_MAX (2 * XPI_NUMBER_MAX)

/* A field's value as text, in the row or in `room`. `*quoted` tells that it is no JSON number. */
xpsc_text xpi_field_text(const xpsc_apt_row *row, const xpi_apt_field *field,
                         char room[XPI_FIELD_TEXT_MAX], bool *quoted);

/* Set a field from such text, which must outlive the row. Gives false if the text does not suit. */
bool xpi_field_read(xpsc_apt_row *row, const xpi_apt_field *field, xpsc_text text);

#define XPI_STYLE_TEXT_MAX (XPI_MOST_STYLES * XPI_LABEL_MAX)

/* The names of the styles in some lists, each once, between commas. */
xpsc_text xpi_style_text(const xpsc_apt_styles *lists, size_t count, char room[XPI_STYLE_TEXT_MAX]);

#endif
