/*
 * Metres east and north of an origin. Away from the poles this only scales the degrees, so a cubic
 * stays exactly the curve that the file means, and costs no trigonometry.
 */
#ifndef XPI_GEOM_PLANE_H
#define XPI_GEOM_PLANE_H

#include "geom/earth.h"

typedef struct xpi_plane {
    xpsc_frame frame; /* Unless it is polar, only the origin is set. */
    xpsc_point scale;
    bool polar;
} xpi_plane;

xpi_plane xpi_plane_at(xpsc_point origin);

static inline xpsc_point xpi_plane_project(const xpi_plane *plane, xpsc_point position)
{
    xpsc_point origin = plane->frame.origin;
    if (plane->polar)
        return xpsc_frame_project(&plane->frame, position);
    return (xpsc_point){(xpi_longitude_near(position.x, origin.x) - origin.x) * plane->scale.x,
                        (position.y - origin.y) * plane->scale.y};
}

xpsc_point xpi_plane_unproject(const xpi_plane *plane, xpsc_point point);

/* Append the projected points to `out`. `*projected` views them until `out` grows. */
xpsc_status xpi_plane_path(const xpsc_context *context, const xpi_plane *plane, xpsc_path path,
                           xpi_path_points *out, xpsc_path *projected, xpsc_error *err);

/* The metres between two positions, near or far. */
double xpi_metres_between(xpsc_point from, xpsc_point to);

#endif
