/*
 * Four things that authoring tools do with curves: Hermite splines, volumes along a path, animation
 * handles and road meshes. x and y are a plane and z is up, all in one unit. The rules at the top
 * of <xpsc/geom.h> hold here too.
 *
 * A call with `capacity` and `needed` fills the caller's array, which may be NULL when `capacity`
 * is 0. `*needed` receives the full count, also with XPSC_E_SPACE.
 */
#ifndef XPSC_RECIPES_H
#define XPSC_RECIPES_H

#include <xpsc/geom.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct xpsc_vector {
    double x, y, z;
} xpsc_vector;

/* Hermite splines */

/** A spline point as Unreal stores it. A tangent is a derivative: three times the handle. */
typedef struct xpsc_hermite_point {
    xpsc_vector position, arrive, leave;
    /** The next point's key less this one's, if tangents are per unit of key. 0 means 1. */
    double interval;
} xpsc_hermite_point;

/** Make the path of a spline. A segment whose two tangents equal its chord becomes a line. */
XPSC_API xpsc_status xpsc_path_from_hermite(const xpsc_context *context,
                                            const xpsc_hermite_point *points, size_t count,
                                            bool closed, xpsc_path_builder *out, xpsc_error *err);

/** One point for each vertex, with intervals of 1. An open end has its tangent on both sides. */
XPSC_API xpsc_status xpsc_path_to_hermite(xpsc_path path, xpsc_hermite_point *points,
                                          size_t capacity, size_t *needed, xpsc_error *err);

/* Volumes along a path */

/**
 * The places at every `spacing` along a path from its start, and its end unless it is a ring. A
 * last step of no more than `tolerance` is merged with the one before.
 */
XPSC_API xpsc_status xpsc_path_stations(xpsc_path path, double spacing, double tolerance,
                                        xpsc_position *stations, size_t capacity, size_t *needed,
                                        xpsc_error *err);

/** An upright box, turned about z. */
typedef struct xpsc_volume {
    xpsc_vector centre;
    xpsc_point forward; /**< A unit vector. */
    xpsc_vector extent; /**< Half its size: x forward, y to the left and z up. */
} xpsc_volume;

/**
 * One box from each station to the next. Together they hold all that lies within half of `width`
 * to either side of the path, the outside of corners included, and half of `height` above and
 * below it. So boxes grow where the path bends, and neighbours overlap by at least `tolerance`.
 */
XPSC_API xpsc_status xpsc_path_volumes(xpsc_path path, double spacing, double width, double height,
                                       double tolerance, xpsc_volume *volumes, size_t capacity,
                                       size_t *needed, xpsc_error *err);

XPSC_API bool xpsc_volume_contains(const xpsc_volume *volume, xpsc_vector point);

/**
 * The points of a square grid that lie in a polygon (see xpsc_polygon_contains()) and further than
 * `margin` from its edges, row by row. The grid starts at the lower left corner of the first ring's
 * bounds, and may have up to XPSC_GEOM_MAX_POINTS points within them. `margin` must be positive,
 * since rounding could put a point that is on an edge to either side.
 */
XPSC_API xpsc_status xpsc_polygon_fill(const xpsc_context *context, const xpsc_path *rings,
                                       size_t count, double spacing, double margin,
                                       xpsc_point *points, size_t capacity, size_t *needed,
                                       xpsc_error *err);

typedef enum xpsc_passage {
    XPSC_PASSAGE_NONE = 0,
    XPSC_PASSAGE_ENTER = 1,
    XPSC_PASSAGE_LEAVE = 2
} xpsc_passage;

/** Treats many overlapping volumes as one zone, for one visitor. It starts zeroed. */
typedef struct xpsc_occupancy {
    size_t overlaps; /**< How many volumes hold the visitor. */
} xpsc_occupancy;

/**
 * Count the overlaps that began and ended in one tick of an engine. Give them together: an end
 * that came just before the next box's beginning is then no false exit.
 */
XPSC_API xpsc_passage xpsc_occupancy_count(xpsc_occupancy *occupancy, size_t begun, size_t ended);

/** The same without an engine: test the visitor's new position against every volume. */
XPSC_API xpsc_passage xpsc_occupancy_move(xpsc_occupancy *occupancy, const xpsc_volume *volumes,
                                          size_t count, xpsc_vector position);

/* Animation handles: x is time and y the value */

typedef enum xpsc_handle_rule {
    /** If the two handles together are wider than the span, shrink both alike. Blender to 2.90. */
    XPSC_HANDLES_SUM = 0,
    /** Shrink each handle that is wider than the span, keeping its slope. Blender from 2.91. */
    XPSC_HANDLES_EACH = 1,
    /** Hold each handle's x within the span and keep its y, as After Effects seems to. */
    XPSC_HANDLES_CLAMP = 2
} xpsc_handle_rule;

/**
 * Change the handles so that time never runs backwards. One that points out of the span is first
 * made vertical.
 *
 * @return XPSC_E_ARGUMENT unless p3.x > p0.x.
 */
XPSC_API xpsc_status xpsc_handles_correct(xpsc_cubic *curve, xpsc_handle_rule rule,
                                          xpsc_error *err);

/**
 * The value at time `x`; outside the span, that of the nearer end.
 *
 * @return XPSC_E_ARGUMENT if time runs backwards anywhere on the curve.
 */
XPSC_API xpsc_status xpsc_cubic_y_at_x(const xpsc_cubic *curve, double x, double *y,
                                       xpsc_error *err);

/* Road ribbons */

typedef struct xpsc_mesh_vertex {
    xpsc_vector position;
    xpsc_vector normal; /**< A unit vector. */
    double u;           /**< 0 on the left edge and 1 on the right. */
    double v;           /**< The distance in space along the path, over `texture_length`. */
} xpsc_mesh_vertex;

/** Triangles, each counter-clockwise seen from above. */
typedef struct xpsc_mesh xpsc_mesh;

XPSC_API xpsc_status xpsc_mesh_new(const xpsc_context *context, xpsc_mesh **mesh, xpsc_error *err);
XPSC_API void xpsc_mesh_free(xpsc_mesh *mesh);

/** Forget the triangles. The memory is kept for reuse. */
XPSC_API void xpsc_mesh_clear(xpsc_mesh *mesh);

/** The vertices, and three indices into them for each triangle. Valid until the mesh changes. */
XPSC_API const xpsc_mesh_vertex *xpsc_mesh_vertices(const xpsc_mesh *mesh, size_t *count);
XPSC_API const uint32_t *xpsc_mesh_indices(const xpsc_mesh *mesh, size_t *count);

typedef struct xpsc_ribbon_options {
    size_t size;
    double width;       /**< Required. Measured level, so it is true on any slope. */
    double tolerance;   /**< Required. How far either edge may stray. */
    double mitre_limit; /**< As in xpsc_path_offset(); beyond it a corner is bevelled. Default 4. */
    double texture_length; /**< The distance over which v grows by 1. Default 1. */
} xpsc_ribbon_options;

/**
 * Add a strip along a path; nothing if the path has no length seen from above. A ring ends on a
 * copy of its first vertices, with v run on. Triangles overlap on the inside of a bend tighter than
 * half the width, and of a corner beside a curve or a short line. After a failure the mesh is as
 * it was.
 */
XPSC_API xpsc_status xpsc_mesh_add_ribbon(xpsc_mesh *mesh, xpsc_path path,
                                          const xpsc_ribbon_options *options, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
