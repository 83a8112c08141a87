/* The ellipsoid, and what the files that work on it share. */
#ifndef XPI_GEOM_WGS84_H
#define XPI_GEOM_WGS84_H

#include "geom/earth.h"

#define XPI_EQUATOR_RADIUS 6378137.0
#define XPI_FLATTENING (1 / 298.257223563)
#define XPI_E2 (XPI_FLATTENING * (2 - XPI_FLATTENING)) /* The square of the eccentricity. */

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

#endif
