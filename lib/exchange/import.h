/*
 * What all importers share. An importer of one format hands over features in longitude and
 * latitude; this checks them, fills in the defaults, fits curves and writes apt.dat or a tile.
 */
#ifndef XPI_EXCHANGE_IMPORT_H
#define XPI_EXCHANGE_IMPORT_H

#include "base/error.h"
#include <xpsc/convert.h>

/* Start from a zeroed one. Zero or empty members take the options' defaults. */
typedef struct xpi_import_feature {
    xpi_place place;
    const char *label; /* Starts each message about it, such as `feature 3 ("apron")`. */

    /* PAVEMENT, LINE, BOUNDARY, OBJECT, POLYGON or ROAD; OTHER leaves the choice open. */
    xpsc_feature_kind kind;
    xpsc_geometry geometry;
    /* Rings run either way, the outline first. Longitudes may pass 180. */
    const xpsc_path *paths;
    size_t path_count;
    /* The paths are polylines that stand for curves: fit them. Otherwise they stay as they are. */
    bool fit;
    bool keep_direction; /* Leave rings as they run, instead of winding them as X-Plane wants. */

    xpsc_text name, airport;
    double heading; /* Of an object or a pavement's texture. */

    /* For apt.dat. */
    int32_t surface;
    const double *roughness;
    const xpsc_apt_styles *styles; /* By the paths' tags. With none, tags are ignored. */
    size_t style_count;

    /* For a tile. */
    xpsc_text definition;
    const uint32_t *parameter;
    uint32_t subtype;
    /* MSL or AGL: z is an object's height, or that of a road which is not draped. */
    xpsc_dsf_height height;
    bool tile_tags;            /* Tags are walls, as xpsc_dsf_write_paths() takes them. */
    const xpsc_path *textures; /* The same. */
} xpi_import_feature;

typedef struct xpi_importer xpi_importer;

/* `format` is apt.dat or DSF. `options` are complete, and outlive the importer. */
xpsc_status xpi_importer_new(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                             const xpsc_convert_options *options, xpi_importer **importer,
                             xpsc_error *err);
void xpi_importer_free(xpi_importer *importer);

/* A feature that the output has no form for is counted, and is no failure. */
xpsc_status xpi_import(xpi_importer *importer, const xpi_import_feature *feature, xpsc_error *err);

/* Count something that is left out. `what` is a plural in static storage, such as "text elements".
 */
void xpi_import_skip(xpi_importer *importer, const char *what);

/* Write all that was held back, and give the warnings. Fails if nothing could be imported. */
xpsc_status xpi_importer_finish(xpi_importer *importer, xpsc_error *err);

#endif
