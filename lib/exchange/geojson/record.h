/* One feature of a GeoJSON file on its way in, with the JSON taken off. */
#ifndef XPI_EXCHANGE_GEOJSON_RECORD_H
#define XPI_EXCHANGE_GEOJSON_RECORD_H

#include "apt/fragment.h"
#include "base/text.h"
#include "build/style_table.h"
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

    xpi_import_feature about; /* Its place, label and draw order. */
    XPI_ARRAY(xpi_property) properties;
    xpi_outline geometry;
    int32_t code; /* Of the row that its kind stands for, or XPSC_APT_NONE. */

    /* Room to work in, kept from one feature to the next. */
    xpi_outline exported; /* The geometry that its `apt` or `curve` gives. */
    xpi_curve curve;
    xpi_apt_fragments rows;
    xpi_import_values values;
    xpi_style_table styles;
    xpi_bytes text, runs;
    XPI_ARRAY(xpsc_path) paths, textures;
    xpi_path_points moved, texture_points; /* The latter has one for each point of `geometry`. */
    XPI_ARRAY(xpsc_point) corners;
    xpi_shape shape;
} xpi_geojson_record;

void xpi_record_free(xpi_geojson_record *record);

static inline bool xpi_says(xpsc_text text, const char *word)
{
    xpsc_text wanted = {word, strlen(word)};
    return text.size >= wanted.size && xpi_text_equal_folded(xpi_text_trim(text), wanted);
}

/* A property, whose key is in any letter case. Its `data` is NULL if it is absent. */
xpsc_text xpi_record_text(const xpi_geojson_record *record, const char *key);

/* Leaves `*value` as it is if the property is absent or empty. */
xpsc_status xpi_record_number(const xpi_geojson_record *record, const char *key, double *value,
                              xpsc_error *err);

/* import.c: hand the record to its importer. */
xpsc_status xpi_record_import(xpi_geojson_record *record, xpsc_error *err);

/* Set the feature's members from the properties. `chains` are its original, or NULL. */
xpsc_status xpi_record_describe(xpi_geojson_record *record, const xpsc_apt_feature *chains,
                                xpi_import_feature *feature, xpsc_error *err);

xpsc_dsf_polygon_type xpi_record_polygon_type(const xpi_geojson_record *record,
                                              const xpi_import_feature *feature);

/* A height property is that of all the record's points, or a facade's parameter. */
xpsc_status xpi_record_apply_height(xpi_geojson_record *record, xpi_import_feature *feature,
                                    xpsc_error *err);

/* Leaves `*clockwise` as it is if that property is absent or empty. */
xpsc_status xpi_record_clockwise(const xpi_geojson_record *record, bool *clockwise,
                                 xpsc_error *err);

/* Import each polygon, run of lines or run of points; if `textured`, with `texture_points`. */
xpsc_status xpi_record_import_coordinates(xpi_geojson_record *record, xpi_import_feature feature,
                                          bool textured, xpsc_error *err);

/* original.c: import the record by way of its `apt` or `curve`. Sets `*done` if that could be used.
 */
xpsc_status xpi_record_import_original(xpi_geojson_record *record, bool *done, xpsc_error *err);

/* rows.c: work out the record's `code`. */
int32_t xpi_record_row_code(const xpi_geojson_record *record);

/* Import a row as the record has changed it. It is either one that was read, or new and empty. */
xpsc_status xpi_record_import_row(xpi_geojson_record *record, xpsc_apt_row row, xpsc_error *err);

/* Import a child row that follows the record's own. `rider` counts those from 1. */
xpsc_status xpi_record_import_rider(xpi_geojson_record *record, xpsc_apt_row row, unsigned rider,
                                    xpsc_error *err);

/* Import the child rows, from number `rider` on, that only the properties tell of. */
xpsc_status xpi_record_import_new_riders(xpi_geojson_record *record, unsigned rider,
                                         xpsc_error *err);

typedef enum xpi_edit {
    XPI_UNEDITED, /* But for rounding. */
    XPI_MOVED,
    XPI_TRANSFORMED, /* Turned or scaled as a whole. */
    XPI_RESHAPED
} xpi_edit;

/* An affine map, which takes `from` to `to`, and a step in x or in y to `east` or `north`. */
typedef struct xpi_motion {
    xpsc_point from, to, east, north;
} xpi_motion;

/*
 * edits.c: tell what has made `geometry` of `exported`, and how it moved unless it was reshaped.
 * Rings get back the start and the direction that they were exported with.
 */
xpi_edit xpi_record_find_edit(xpi_geojson_record *record, bool heights, xpi_motion *motion);

/* Point the feature at moved copies of its paths. */
xpsc_status xpi_record_move(xpi_geojson_record *record, const xpi_motion *motion,
                            xpi_import_feature *feature, xpsc_error *err);

/* Give the record's geometry the tags of the `paths` that it was exported from. */
xpsc_status xpi_record_inherit_tags(xpi_geojson_record *record, const xpsc_path *paths,
                                    size_t count, xpsc_error *err);

/* Fill `texture_points` from the textures of the record's curve. */
xpsc_status xpi_record_inherit_textures(xpi_geojson_record *record, xpsc_error *err);

#endif
