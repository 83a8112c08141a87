/*
 * <xpsc/earth.h> for the rest of the library: into arrays that are reused, and without checking
 * the path, which must be valid.
 */
#ifndef XPI_GEOM_EARTH_H
#define XPI_GEOM_EARTH_H

#include "geom/segments.h"
#include <xpsc/earth.h>

XPI_INLINE double xpi_longitude_near(double longitude, double reference)
{
    double away = longitude - reference;
    return XPI_LIKELY(fabs(away) <= 180) ? longitude : longitude - 360 * round(away / 360);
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
