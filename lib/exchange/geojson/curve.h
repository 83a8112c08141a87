/*
 * The `curve` property: a tile's paths as text. M starts a path, V is a vertex, C a control, and Z
 * closes. Each point has longitude and latitude and then, as far as needed, z, tag, s and t.
 */
#ifndef XPI_EXCHANGE_GEOJSON_CURVE_H
#define XPI_EXCHANGE_GEOJSON_CURVE_H

#include "geom/segments.h"
#include <xpsc/features.h>

/* It starts zeroed. */
typedef struct xpi_curve {
    xpi_path_points points, texture_points;
    XPI_ARRAY(xpsc_path) paths, textures; /* There are as many textures as paths, or none. */
} xpi_curve;

/* Copy a feature's paths, rounded so that their text reads back as exactly the same numbers. */
xpsc_status xpi_curve_set(const xpsc_context *context, xpi_curve *curve,
                          const xpsc_feature *feature, xpsc_error *err);

void xpi_curve_put(xpsc_sink *sink, const xpi_curve *curve);

/* Gives XPSC_E_DATA, and leaves `err` alone, if the text is no curve. */
xpsc_status xpi_curve_read(const xpsc_context *context, xpi_curve *curve, xpsc_text text,
                           xpsc_error *err);

void xpi_curve_free(const xpsc_context *context, xpi_curve *curve);

#endif
