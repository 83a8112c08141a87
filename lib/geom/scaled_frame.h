/*
 * Metres east and north of an origin, as in an xpsc_frame, but cheaper. Away from the poles this
 * only scales the degrees, so a cubic stays exactly the curve that the file means.
 */
#ifndef XPI_GEOM_SCALED_FRAME_H
#define XPI_GEOM_SCALED_FRAME_H

#include "geom/earth.h"

typedef struct xpi_scaled_frame {
    xpsc_frame exact; /* Unless it is polar, only the origin is set. */
    xpsc_point scale; /* The metres in a degree at the origin; never 0. */
    bool polar;
} xpi_scaled_frame;

xpi_scaled_frame xpi_scaled_frame_at(xpsc_point origin);

/* A difference in degrees, as metres. It is only scaled, even at a pole. */
static inline xpsc_point xpi_scaled_step(const xpi_scaled_frame *frame, xpsc_point degrees)
{
    return xpi_scaled(degrees, frame->scale);
}

static inline xpsc_point xpi_scaled_project(const xpi_scaled_frame *frame, xpsc_point position)
{
    xpsc_point origin = frame->exact.origin;
    if (frame->polar)
        return xpsc_frame_project(&frame->exact, position);
    position.x = xpi_longitude_near(position.x, origin.x);
    return xpi_scaled_step(frame, xpi_sub(position, origin));
}

xpsc_point xpi_scaled_unproject(const xpi_scaled_frame *frame, xpsc_point point);

/* Append the projected points to `out`. `*projected` views them until `out` grows. */
xpsc_status xpi_scaled_project_path(const xpsc_context *context, const xpi_scaled_frame *frame,
                                    xpsc_path path, xpi_path_points *out, xpsc_path *projected,
                                    xpsc_error *err);

/* The metres between two positions, near or far. */
double xpi_metres_between(xpsc_point from, xpsc_point to);

#endif
