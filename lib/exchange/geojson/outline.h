/*
 * A geometry as GeoJSON has it: straight in degrees, rings closed and wound, cut at 180 degrees.
 * Export writes it, and import makes it again to see whether a feature has been edited.
 */
#ifndef XPI_EXCHANGE_GEOJSON_OUTLINE_H
#define XPI_EXCHANGE_GEOJSON_OUTLINE_H

#include "geom/segments.h"
#include <xpsc/features.h>

#define XPI_GEOJSON_DECIMALS 8

/* For the sides of a runway or helipad, which bend in degrees only near a pole. */
#define XPI_RECTANGLE_TOLERANCE 0.05

/* One point, line or ring. A ring repeats its first point. */
typedef struct xpi_outline_part {
    size_t first, count;
    xpsc_geometry geometry;
    bool hole; /* Of the last ring that is not one. */
} xpi_outline_part;

/* It starts zeroed. */
typedef struct xpi_outline {
    xpi_path_points points;
    XPI_ARRAY(xpi_outline_part) parts;
} xpi_outline;

static inline xpsc_path xpi_outline_path(const xpi_outline *outline, size_t index)
{
    const xpi_outline_part *part = &outline->parts.items[index];
    return (xpsc_path){outline->points.items + part->first, part->count, false};
}

static inline void xpi_outline_clear(xpi_outline *outline)
{
    outline->points.count = outline->parts.count = 0;
}

/* Make a part of the points that follow the last part. */
xpsc_status xpi_outline_end_part(const xpsc_context *context, xpi_outline *outline,
                                 xpsc_geometry geometry, bool hole, xpsc_error *err);

/* Replace the outline by that of the paths. With `heights`, the tolerance holds for z too. */
xpsc_status xpi_outline_set(const xpsc_context *context, xpi_outline *outline,
                            xpsc_geometry geometry, const xpsc_path *paths, size_t count,
                            double tolerance, bool heights, xpsc_error *err);

/* Cut lines, or one polygon, at 180 degrees, and bring all longitudes within it. */
xpsc_status xpi_outline_cut(const xpsc_context *context, xpi_outline *outline, xpsc_error *err);

/* Twice a ring's signed area, in square degrees. */
double xpi_ring_turn(xpsc_path ring);

/* Whether `found` is `made`, but for rounding and the direction of rings. */
bool xpi_outline_matches(const xpi_outline *made, const xpi_outline *found, bool heights);

void xpi_outline_free(const xpsc_context *context, xpi_outline *outline);

#endif
