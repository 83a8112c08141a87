/* The points, lines and rings of one GeoJSON geometry. */
#ifndef XPI_EXCHANGE_GEOJSON_PARTS_H
#define XPI_EXCHANGE_GEOJSON_PARTS_H

#include "geom/segments.h"
#include <xpsc/features.h>

/* One point, line or ring. A ring repeats its first point. */
typedef struct xpi_outline_part {
    size_t first, count;
    xpsc_geometry geometry;
    bool hole;     /* Of the last ring that is not one. */
    bool reversed; /* A ring that was turned round, to run as RFC 7946 asks. */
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
static inline xpsc_status xpi_outline_end_part(const xpsc_context *context, xpi_outline *outline,
                                               xpsc_geometry geometry, bool hole, xpsc_error *err)
{
    size_t count = outline->parts.count;
    size_t first =
        count ? outline->parts.items[count - 1].first + outline->parts.items[count - 1].count : 0;
    xpi_outline_part part = {first, outline->points.count - first, geometry, hole, false};
    return XPI_PUSH(context, outline->parts, part, err);
}

static inline void xpi_outline_free(const xpsc_context *context, xpi_outline *outline)
{
    xpi_free(context, outline->points.items);
    xpi_free(context, outline->parts.items);
}

/* cut.c: cut lines, or one polygon, at 180 degrees, and bring all longitudes within it. */
xpsc_status xpi_outline_cut(const xpsc_context *context, xpi_outline *outline, xpsc_error *err);

#endif
