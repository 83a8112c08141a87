/*
 * <xpsc/earth.h> for the rest of the library: into arrays that are reused, and without checking
 * the path, which must be valid.
 */
#ifndef XPI_GEOM_EARTH_H
#define XPI_GEOM_EARTH_H

#include "geom/segments.h"
#include <xpsc/earth.h>

#define XPI_EQUATOR_RADIUS 6378137.0
#define XPI_FLATTENING (1 / 298.257223563)
#define XPI_E2 (XPI_FLATTENING * (2 - XPI_FLATTENING)) /* The square of the eccentricity. */

XPI_INLINE double xpi_longitude_near(double longitude, double reference)
{
    double away = longitude - reference;
    return XPI_LIKELY(fabs(away) <= 180) ? longitude : longitude - 360 * round(away / 360);
}

/* Give a box across the antimeridian a max.x beyond 180. */
XPI_INLINE xpsc_box xpi_unwrapped(xpsc_box box)
{
    box.max.x += box.max.x < box.min.x ? 360 : 0;
    return box;
}

/* Whether the path is taken as a curve in a plane, not in degrees. */
XPI_INLINE bool xpi_is_polar(xpsc_path path)
{
    return path.count > 0 && fabs(path.points[0].y) > XPSC_POLAR_LATITUDE;
}

/* Whether `position` is less than `degrees` of arc from `origin`. */
bool xpi_is_within(xpsc_point origin, xpsc_point position, double degrees);

/* xpsc_frame_at() for a finite origin; a latitude beyond a pole is taken as the pole. */
xpsc_frame xpi_frame_at(xpsc_point origin);

/* Append the projected points to `out`. `*projected`, if not NULL, views them until `out` grows. */
xpsc_status xpi_project_path(const xpsc_context *context, const xpsc_frame *frame, xpsc_path path,
                             xpi_path_points *out, xpsc_path *projected, xpsc_error *err);

/* Move the longitudes by whole turns, each to within 180 of the one before, the first of
 * `reference`. */
void xpi_unwrap(xpsc_path_point *points, size_t count, double reference);

/* A finite point whose latitude is within 90 degrees. */
xpsc_status xpi_require_position(xpsc_point position, xpsc_error *err);

/* A valid path whose vertices are such points. Controls may lie beyond a pole. */
xpsc_status xpi_require_earth_path(xpsc_path path, xpsc_error *err);

/* Take each point of a segment the short way round from the one before, the first from `last`. */
XPI_INLINE void xpi_unwrap_segment(xpsc_segment *segment, double last)
{
    xpsc_cubic *curve = &segment->curve;
    curve->p0.x = xpi_longitude_near(curve->p0.x, last);
    if (segment->curved) {
        curve->p1.x = xpi_longitude_near(curve->p1.x, curve->p0.x);
        curve->p2.x = xpi_longitude_near(curve->p2.x, curve->p1.x);
        curve->p3.x = xpi_longitude_near(curve->p3.x, curve->p2.x);
    } else {
        curve->p3.x = xpi_longitude_near(curve->p3.x, curve->p0.x);
        *curve = xpi_cubic_line(curve->p0, curve->p3);
    }
}

/* The segment's curve in the frame: a line between its ends, or the cubic of its four points. */
xpsc_cubic xpi_project_segment(const xpsc_frame *frame, const xpsc_segment *segment);

/*
 * The position of a point of a frame, with its longitude near that of `last`; off the rim, `last`.
 */
xpsc_point xpi_unproject_after(const xpsc_frame *frame, xpsc_point point, xpsc_point last);

/*
 * Append the vertices of xpsc_earth_flatten() to `out`; a ring does not repeat its first. With
 * `heights`, z is in metres and the tolerance holds in space.
 */
xpsc_status xpi_earth_flatten(const xpsc_context *context, xpsc_path path, double tolerance,
                              bool heights, xpi_path_points *out, xpsc_error *err);

/* xpsc_earth_length(), _area() and _bounds() in one pass. */
typedef struct xpi_extent {
    double length, area;
    xpsc_box bounds;
} xpi_extent;

/* Told the length of each segment. */
typedef void xpi_segment_length_fn(void *user, uint32_t tag, double metres);

/* `each` may be NULL. */
xpi_extent xpi_earth_extent(xpsc_path path, double tolerance, xpi_segment_length_fn *each,
                            void *user);

/* xpsc_earth_bounds() alone, which is quicker. */
xpsc_box xpi_earth_bounds(xpsc_path path);

#endif
