/* The styles of an imported feature whose segments differ, numbered for use as tags. */
#ifndef XPI_BUILD_STYLE_TABLE_H
#define XPI_BUILD_STYLE_TABLE_H

#include "base/hash.h"
#include "build/import.h"

/* It starts zeroed. */
typedef struct xpi_style_table {
    xpi_text_set names;
    XPI_ARRAY(xpsc_apt_styles) styles;
} xpi_style_table;

/* Give the tag for names such as "solid_yellow,green_lights", and make the table the feature's. */
xpsc_status xpi_style_table_tag(const xpsc_context *context, xpi_style_table *table,
                                xpi_import_feature *feature, xpsc_text names, uint32_t *tag,
                                xpsc_error *err);

/* Also makes it ready for the next feature. */
void xpi_style_table_clear(const xpsc_context *context, xpi_style_table *table);

#endif
