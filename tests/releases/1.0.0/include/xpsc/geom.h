/*
 * Curves in the plane: cubics and V/C paths. x points right, y up, and counter-clockwise is
 * positive. Scenery is in degrees, which are not a plane: see <xpsc/earth.h>.
 *
 * - A tolerance is a distance in the curve's units, and is honoured down to the rounding of the
 *   coordinates. Zero-length handles and segments, cusps and loops are ordinary input.
 * - A call that returns a status gives XPSC_E_ARGUMENT for a number that is not finite or is
 *   beyond XPSC_GEOM_MAX_COORDINATE, a tolerance that is not positive, or a path that
 *   xpsc_path_validate() refuses; and XPSC_E_LIMIT for a result of more than XPSC_GEOM_MAX_POINTS.
 *   The other calls are plain arithmetic, and give a meaningless value for such input.
 * - Only calls that take a context allocate. Those that take a builder add one path to it, and
 *   nothing if they fail; the input may be one of that builder's paths. As in drawing, a failure of
 *   the builder itself is kept for xpsc_path_builder_paths().
 */
#ifndef XPSC_GEOM_H
#define XPSC_GEOM_H

#include <xpsc/path.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The most points, boxes or mesh vertices that one call will make. */
#define XPSC_GEOM_MAX_POINTS 4000000

/** The largest coordinate, width or spacing. Products of several must not overflow. */
#define XPSC_GEOM_MAX_COORDINATE 1e30

/** A cubic Bezier curve from p0, where t is 0, to p3, where t is 1. */
typedef struct xpsc_cubic {
    xpsc_point p0, p1, p2, p3;
} xpsc_cubic;

/** A rectangle along the axes, edges included. It is empty if min.y > max.y. */
typedef struct xpsc_box {
    xpsc_point min, max;
} xpsc_box;

/** A place on a cubic or a path. */
typedef struct xpsc_position {
    size_t index; /**< Of the vertex that starts its segment, in the path's points; else 0. */
    double t;
    xpsc_point point;
} xpsc_position;

/** A place where two curves, or two parts of one, meet. */
typedef struct xpsc_intersection {
    xpsc_position first, second;
} xpsc_intersection;

/** Receives each intersection, in any order. Returning false ends the search, with XPSC_OK. */
typedef bool xpsc_intersection_fn(void *user, const xpsc_intersection *intersection);

/* Cubics */

/** The straight cubic that runs from `from` to `to` at constant speed. */
XPSC_API xpsc_cubic xpsc_cubic_line(xpsc_point from, xpsc_point to);

/** The point at `t`; exactly p0 at 0 and p3 at 1. */
XPSC_API xpsc_point xpsc_cubic_point(const xpsc_cubic *curve, double t);
XPSC_API xpsc_point xpsc_cubic_derivative(const xpsc_cubic *curve, double t);

/**
 * The unit direction of travel. Where the curve stands still, as at a zero-length handle, it is
 * the direction in which it leaves (or arrives, at t = 1). (0, 0) if the curve is a single point.
 */
XPSC_API xpsc_point xpsc_cubic_tangent(const xpsc_cubic *curve, double t);

/** One over the radius, positive in a left turn. 0 where the curve stands still. */
XPSC_API double xpsc_cubic_curvature(const xpsc_cubic *curve, double t);

/** The part from `from` to `to`, which runs backwards if from > to. */
XPSC_API xpsc_cubic xpsc_cubic_part(const xpsc_cubic *curve, double from, double to);

/** The parts before and after `t`. Either may be `curve` itself. */
XPSC_API void xpsc_cubic_split(const xpsc_cubic *curve, double t, xpsc_cubic *before,
                               xpsc_cubic *after);
XPSC_API xpsc_cubic xpsc_cubic_reverse(const xpsc_cubic *curve);

/** The smallest box around the curve itself, not its controls. */
XPSC_API xpsc_box xpsc_cubic_bounds(const xpsc_cubic *curve);

/** The signed area of the curve closed by its chord. */
XPSC_API double xpsc_cubic_area(const xpsc_cubic *curve);

/** The point of the curve that is nearest to `point`. */
XPSC_API xpsc_position xpsc_cubic_nearest(const xpsc_cubic *curve, xpsc_point point);

XPSC_API xpsc_status xpsc_cubic_length(const xpsc_cubic *curve, double tolerance, double *length,
                                       xpsc_error *err);

/** The `t` that lies `length` along the curve: 0 before its start, and 1 beyond its end. */
XPSC_API xpsc_status xpsc_cubic_at_length(const xpsc_cubic *curve, double length, double tolerance,
                                          double *t, xpsc_error *err);

/**
 * Approximate a cubic by a polyline whose points lie on it, both ends included.
 *
 * @param points  May be NULL when `capacity` is 0, to learn the size.
 * @param needed  Receives the full number of points, also with XPSC_E_SPACE.
 */
XPSC_API xpsc_status xpsc_cubic_flatten(const xpsc_cubic *curve, double tolerance,
                                        xpsc_point *points, size_t capacity, size_t *needed,
                                        xpsc_error *err);

/**
 * Find where two cubics meet. A clear crossing is found once, to full precision. Where the curves
 * touch, or run within the tolerance of each other, they may be said to meet any number of times.
 */
XPSC_API xpsc_status xpsc_cubic_intersections(const xpsc_cubic *first, const xpsc_cubic *second,
                                              double tolerance, xpsc_intersection_fn *found,
                                              void *user, xpsc_error *err);

/** The cubic as an open path over the caller's `points`, for any call that takes a path. */
XPSC_API xpsc_path xpsc_cubic_as_path(const xpsc_cubic *curve, xpsc_path_point points[4]);

/* Paths */

/** One line or cubic of a path. A line is given as xpsc_cubic_line() makes it. */
typedef struct xpsc_segment {
    xpsc_cubic curve;
    double z[4];  /**< The heights of the four points. */
    size_t index; /**< Of its first vertex, in the path's points. */
    uint32_t tag;
    bool curved;
} xpsc_segment;

/**
 * Give the segment that starts at point `*cursor` and move the cursor on, or return false at the
 * end. Start from 0, or from the index of a position. A ring's closing segment is included.
 */
XPSC_API bool xpsc_path_next_segment(xpsc_path path, size_t *cursor, xpsc_segment *segment);

/** The smallest box around the path itself, not its controls. */
XPSC_API xpsc_box xpsc_path_bounds(xpsc_path path);

/** The signed area. Here and in the next two calls, a line closes an open path. */
XPSC_API double xpsc_path_area(xpsc_path path);

/** How often the path runs counter-clockwise around `point`. On the path it is either side's. */
XPSC_API int xpsc_path_winding(xpsc_path path, xpsc_point point);

/** Whether `point` is inside the first ring and in none of the others, whichever way each runs. */
XPSC_API bool xpsc_polygon_contains(const xpsc_path *rings, size_t count, xpsc_point point);

XPSC_API xpsc_status xpsc_path_length(xpsc_path path, double tolerance, double *length,
                                      xpsc_error *err);

/**
 * Find the places that lie `lengths` along a path, in one pass. The lengths must not decrease;
 * those outside the path give its ends. An empty path is XPSC_E_ARGUMENT.
 */
XPSC_API xpsc_status xpsc_path_at_lengths(xpsc_path path, const double *lengths, size_t count,
                                          double tolerance, xpsc_position *positions,
                                          xpsc_error *err);

/** The point of the path that is nearest to `point`. An empty path is XPSC_E_ARGUMENT. */
XPSC_API xpsc_status xpsc_path_nearest(xpsc_path path, xpsc_point point, xpsc_position *nearest,
                                       xpsc_error *err);

/** Replace each cubic by lines. Tags are kept, and heights follow their own cubic. */
XPSC_API xpsc_status xpsc_path_flatten(const xpsc_context *context, xpsc_path path,
                                       double tolerance, xpsc_path_builder *out, xpsc_error *err);

/** The same path run backwards. Each segment keeps its tag, and a ring its first vertex. */
XPSC_API xpsc_status xpsc_path_reverse(const xpsc_context *context, xpsc_path path,
                                       xpsc_path_builder *out, xpsc_error *err);

/**
 * The open path between two positions, of which only `index` and `t` are read. `to` may come
 * before `from` only on a ring, where the part then runs through the first vertex.
 */
XPSC_API xpsc_status xpsc_path_part(const xpsc_context *context, xpsc_path path, xpsc_position from,
                                    xpsc_position to, xpsc_path_builder *out, xpsc_error *err);

/**
 * As xpsc_cubic_intersections(), for two paths. Paths so tangled that the search would take more
 * than 20 million steps and 200 for each segment give XPSC_E_LIMIT.
 */
XPSC_API xpsc_status xpsc_path_intersections(const xpsc_context *context, xpsc_path first,
                                             xpsc_path second, double tolerance,
                                             xpsc_intersection_fn *found, void *user,
                                             xpsc_error *err);

/**
 * The same for a path against itself; `first` is the earlier place. The vertex that two neighbours
 * share is no intersection, with or without zero-length segments between them. Nor is the point
 * where an open path ends on its start.
 */
XPSC_API xpsc_status xpsc_path_self_intersections(const xpsc_context *context, xpsc_path path,
                                                  double tolerance, xpsc_intersection_fn *found,
                                                  void *user, xpsc_error *err);

/**
 * The path that runs `distance` to the left, or to the right if that is negative. Tags are kept
 * and heights are 0. At a corner the two sides are extended to meet if that point is within
 * `mitre_limit` (at least 1; 4 is usual) times the distance, and otherwise joined by a line.
 * Two lines are trimmed on the inside of their corner, by up to half of each. Any other inside
 * corner has a loop, as does a bend tighter than the distance. A path of no length is
 * XPSC_E_ARGUMENT.
 */
XPSC_API xpsc_status xpsc_path_offset(const xpsc_context *context, xpsc_path path, double distance,
                                      double mitre_limit, double tolerance, xpsc_path_builder *out,
                                      xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
