/*
 * Walking a path's segments, and making paths in a growing array.
 *
 *     xpsc_segment segment;
 *     for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
 */
#ifndef XPI_GEOM_SEGMENTS_H
#define XPI_GEOM_SEGMENTS_H

#include "base/memory.h"
#include "geom/vector.h"

typedef XPI_ARRAY(xpsc_path_point) xpi_path_points;

XPI_INLINE xpsc_point xpi_place_of(const xpsc_path_point *point)
{
    return (xpsc_point){point->x, point->y};
}

XPI_INLINE xpsc_path_point xpi_vertex_at(xpsc_point place, double z, uint32_t tag)
{
    return (xpsc_path_point){place.x, place.y, z, XPSC_VERTEX, tag};
}

XPI_INLINE xpsc_path_point xpi_control_at(xpsc_point place, double z)
{
    return (xpsc_path_point){place.x, place.y, z, XPSC_CONTROL, 0};
}

XPI_INLINE xpsc_cubic xpi_cubic_line(xpsc_point from, xpsc_point to)
{
    xpsc_point third = xpi_times(xpi_sub(to, from), 1.0 / 3);
    return (xpsc_cubic){from, xpi_add(from, third), xpi_sub(to, third), to};
}

/* xpsc_path_next_segment(). It stays inside the points even of a path that is not valid. */
XPI_INLINE bool xpi_next_segment(xpsc_path path, size_t *cursor, xpsc_segment *segment)
{
    size_t index = *cursor;
    if (index >= path.count)
        return false;
    const xpsc_path_point *from = &path.points[index];
    bool curved = index + 2 < path.count && from[1].role == XPSC_CONTROL;
    size_t next = index + (curved ? 3 : 1);
    if (next == path.count && !path.closed)
        return false;
    const xpsc_path_point *to = &path.points[next == path.count ? 0 : next];

    if (curved) {
        segment->curve = (xpsc_cubic){xpi_place_of(from), xpi_place_of(from + 1),
                                      xpi_place_of(from + 2), xpi_place_of(to)};
        segment->z[1] = from[1].z;
        segment->z[2] = from[2].z;
    } else {
        segment->curve = xpi_cubic_line(xpi_place_of(from), xpi_place_of(to));
        segment->z[1] = from->z + (to->z - from->z) * (1.0 / 3);
        segment->z[2] = to->z - (to->z - from->z) * (1.0 / 3);
    }
    segment->z[0] = from->z;
    segment->z[3] = to->z;
    segment->index = index;
    segment->tag = from->tag;
    segment->curved = curved;
    *cursor = next;
    return true;
}

XPI_INLINE double xpi_segment_height(const xpsc_segment *segment, double t)
{
    return xpi_bezier(segment->z[0], segment->z[1], segment->z[2], segment->z[3], t);
}

/* At least 1, and at least the number of cubics: what a path's tolerance is shared among. */
XPI_INLINE double xpi_most_cubics(xpsc_path path)
{
    return xpi_max((double)path.count / 3, 1);
}

/* The derivative of the height. */
XPI_INLINE double xpi_segment_climb(const xpsc_segment *segment, double t)
{
    const double *z = segment->z;
    double u = 1 - t;
    return 3 * (u * u * (z[1] - z[0]) + 2 * u * t * (z[2] - z[1]) + t * t * (z[3] - z[2]));
}

/* Whether all four points are one, seen from above. */
XPI_INLINE bool xpi_cubic_is_point(const xpsc_cubic *curve)
{
    return xpi_same(curve->p0, curve->p3) && xpi_same(curve->p0, curve->p1) &&
           xpi_same(curve->p0, curve->p2);
}

/*
 * Append the vertices that flatten one segment: its start, but not its end. The tolerance holds
 * after x and y are multiplied by `scale`; with `heights`, it holds in space, z being in its units.
 */
xpsc_status xpi_flatten_segment(const xpsc_context *context, const xpsc_segment *segment,
                                xpsc_point scale, bool heights, double tolerance,
                                xpi_path_points *out, xpsc_error *err);

/* The width plus the height of the box around its four points. */
double xpi_cubic_size(const xpsc_cubic *curve);

/* A distance that is lost in the rounding of its coordinates. */
double xpi_cubic_rounding(const xpsc_cubic *curve);

/* As xpsc_cubic_nearest(), but quick for a line. */
xpsc_position xpi_segment_nearest(const xpsc_cubic *curve, bool curved, xpsc_point point);

/* Whether the segment comes within `distance` of `point`. */
bool xpi_segment_is_near(const xpsc_cubic *curve, bool curved, xpsc_point point, double distance);

/* The segment's crossings of the ray from `point` towards +x: upward less downward. */
int xpi_segment_winding(const xpsc_cubic *curve, bool curved, xpsc_point point);

/* The height that a control has in the part of a segment from `from` to `to`, beside `from`. */
double xpi_handle_height(const xpsc_segment *segment, double from, double to);

/* The vertex where a path that is not empty ends. */
XPI_INLINE const xpsc_path_point *xpi_last_vertex(xpsc_path path)
{
    return &path.points[path.closed ? 0 : path.count - 1];
}

/* An upper bound, close for a gentle curve, on the square of its distance from its chord. */
double xpi_flatness_squared(const xpsc_cubic *curve);

/* xpsc_cubic_length(), unchecked. */
double xpi_cubic_length(const xpsc_cubic *curve, double tolerance);

/* If `status` is XPSC_OK, add the points to a builder as one path. Frees them in any case. */
xpsc_status xpi_deliver_path(const xpsc_context *context, xpsc_status status,
                             xpi_path_points *points, bool closed, xpsc_path_builder *out);

#endif
