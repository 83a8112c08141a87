/*
 * The `curve` property: a tile's paths as text. M starts a path, V is a vertex, C a control, and Z
 * closes. Each point has longitude and latitude and then, as far as needed, z, tag, s and t. Before
 * them stand a P for each plane of the pool, with its scale and offset, and an H with the heading
 * of an object or of a .pol's texture.
 */
#ifndef XPI_EXCHANGE_GEOJSON_CURVE_H
#define XPI_EXCHANGE_GEOJSON_CURVE_H

#include "base/number.h"
#include "geom/segments.h"
#include "io/sink.h"
#include <xpsc/features.h>

/* Write a number so that it reads back as exactly itself. */
static inline void xpi_put_exact(xpsc_sink *sink, double value)
{
    xpi_sink_advance(sink, xpi_format_shortest(xpi_sink_reserve(sink, XPI_NUMBER_MAX), value));
}

#define XPI_CURVE_PLANES 8

/* It starts zeroed, and does not move. */
typedef struct xpi_curve {
    xpi_path_points points, texture_points;
    XPI_ARRAY(xpsc_path) paths, textures; /* There are as many textures as paths, or none. */
    xpsc_dsf_pool pool;                   /* Has no planes if the grid is not kept. */
    xpsc_dsf_scale scales[XPI_CURVE_PLANES];
    double heading; /* NAN if there is none. */
} xpi_curve;

/*
 * Copy a feature's paths, rounded so that their text reads back as exactly the same numbers, and
 * the grid of its `pool`, which may be NULL. It has no heading yet.
 */
xpsc_status xpi_curve_set(const xpsc_context *context, xpi_curve *curve,
                          const xpsc_feature *feature, const xpsc_dsf_pool *pool, xpsc_error *err);

void xpi_curve_put(xpsc_sink *sink, const xpi_curve *curve);

/* Gives XPSC_E_DATA, and leaves `err` alone, if the text is no curve. */
xpsc_status xpi_curve_read(const xpsc_context *context, xpi_curve *curve, xpsc_text text,
                           xpsc_error *err);

/* Make it the ring of an exclusion's value. It has no paths if that is malformed. */
xpsc_status xpi_curve_of_exclusion(const xpsc_context *context, xpi_curve *curve, xpsc_text value,
                                   xpsc_error *err);

void xpi_curve_free(const xpsc_context *context, xpi_curve *curve);

#endif
