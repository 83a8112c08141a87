/* One feature of a GeoJSON file on its way in, with the JSON taken off. */
#ifndef XPI_EXCHANGE_GEOJSON_RECORD_H
#define XPI_EXCHANGE_GEOJSON_RECORD_H

#include "build/import.h"
#include "exchange/geojson/curve.h"
#include "exchange/geojson/outline.h"
#include "geom/shape.h"

/* Numbers are spelled out, arrays have commas between their items, and nulls are left out. */
typedef struct xpi_property {
    xpsc_text key, value;
} xpi_property;

typedef struct xpi_geojson_record {
    const xpsc_context *context;
    xpi_importer *importer;
    const xpsc_convert_options *options;

    xpi_import_feature about; /* Its place and label. */
    XPI_ARRAY(xpi_property) properties;
    xpi_outline geometry;

    /* Room to work in, kept from one feature to the next. */
    xpi_outline exported; /* The geometry that its `apt` or `curve` gives. */
    xpi_curve curve;
    xpi_bytes text;
    XPI_ARRAY(xpsc_path) paths, textures;
    xpi_path_points texture_points;
    xpi_shape shape;
} xpi_geojson_record;

void xpi_record_free(xpi_geojson_record *record);

/* A property, whose key is in any letter case. Its `data` is NULL if it is absent. */
xpsc_text xpi_record_text(const xpi_geojson_record *record, const char *key);

/* Leaves `*value` as it is if the property is absent or empty. */
xpsc_status xpi_record_number(const xpi_geojson_record *record, const char *key, double *value,
                              xpsc_error *err);

/* import.c: hand the record to its importer. */
xpsc_status xpi_record_import(xpi_geojson_record *record, xpsc_error *err);

/* rows.c: the code of the row that the record's kind stands for, or XPSC_APT_NONE. */
int32_t xpi_record_row_code(const xpi_geojson_record *record);

/* Import a row as the record has changed it. It is either one that was read, or new and empty. */
xpsc_status xpi_record_import_row(xpi_geojson_record *record, xpsc_apt_row row, xpsc_error *err);

/* Import a row that follows the record's own. The properties are those of the `first` such row. */
xpsc_status xpi_record_import_rider(xpi_geojson_record *record, xpsc_apt_row row, bool first,
                                    xpsc_error *err);

/* edits.c: give the record's edited geometry the tags of the `paths` that it was exported from. */
xpsc_status xpi_record_inherit_tags(xpi_geojson_record *record, const xpsc_path *paths,
                                    size_t count, xpsc_error *err);

/* Fill `textures` for the record's `paths`, from those of its curve. */
xpsc_status xpi_record_inherit_textures(xpi_geojson_record *record, xpsc_error *err);

#endif
