/*
 * Planar paths prepared for many questions, each answered in logarithmic time for ordinary shapes.
 * A shape starts zeroed, copies what it needs, and may be set again and again to reuse its memory.
 */
#ifndef XPI_GEOM_SHAPE_H
#define XPI_GEOM_SHAPE_H

#include "geom/index.h"

typedef struct xpi_shape_segment {
    xpsc_cubic curve;
    uint32_t path;  /* Which of the paths it came from. */
    uint32_t index; /* Of its first vertex in that path. */
    bool curved;
} xpi_shape_segment;

typedef struct xpi_shape {
    XPI_ARRAY(xpi_shape_segment) segments; /* None has zero length, unless its whole path has. */
    xpi_box_index index;
    xpsc_box bounds; /* Around the controls. */
} xpi_shape;

/* The paths must be valid. */
xpsc_status xpi_shape_set(const xpsc_context *context, xpi_shape *shape, const xpsc_path *paths,
                          size_t count, xpsc_error *err);
/* The same, with a line closing each path that is open. */
xpsc_status xpi_shape_set_polygon(const xpsc_context *context, xpi_shape *shape,
                                  const xpsc_path *rings, size_t count, xpsc_error *err);
void xpi_shape_free(const xpsc_context *context, xpi_shape *shape);

/* As xpsc_polygon_contains(). The paths must have been closed. */
bool xpi_shape_contains(const xpi_shape *shape, xpsc_point point);

/* Whether any path comes within `distance` of `point`. Quicker than finding the nearest. */
bool xpi_shape_is_near(const xpi_shape *shape, xpsc_point point, double distance);

typedef struct xpi_nearest {
    size_t path;
    xpsc_position position;
    double distance;
} xpi_nearest;

/* Find the nearest point within `limit`, which may be INFINITY, or return false. */
bool xpi_shape_nearest(const xpi_shape *shape, xpsc_point point, double limit,
                       xpi_nearest *nearest);

/* As xpsc_path_self_intersections(), for a shape of one path. */
xpsc_status xpi_shape_self_intersections(const xpsc_context *context, const xpi_shape *shape,
                                         double tolerance, xpsc_intersection_fn *found, void *user,
                                         xpsc_error *err);

#endif
