/* A cheap local frame in metres. */
#include "geom/scaled_frame.h"

xpi_scaled_frame xpi_scaled_frame_at(xpsc_point origin)
{
    xpi_scaled_frame frame = {.exact.origin = origin,
                              .scale = xpsc_earth_scale(xpi_clamp(origin.y, -90, 90)),
                              .polar = fabs(origin.y) > XPSC_POLAR_LATITUDE};
    frame.scale.x = xpi_max(frame.scale.x, 1e-3);
    if (frame.polar)
        frame.exact = xpi_frame_at(origin);
    return frame;
}

xpsc_point xpi_scaled_unproject(const xpi_scaled_frame *frame, xpsc_point point)
{
    xpsc_point origin = frame->exact.origin;
    if (frame->polar)
        return xpsc_frame_unproject(&frame->exact, point);
    return (xpsc_point){xpi_longitude_near(origin.x + point.x / frame->scale.x, 0),
                        origin.y + point.y / frame->scale.y};
}

xpsc_status xpi_scaled_project_path(const xpsc_context *context, const xpi_scaled_frame *frame,
                                    xpsc_path path, xpi_path_points *out, xpsc_path *projected,
                                    xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *out, out->count + path.count, err));
    xpsc_path_point *points = out->items + out->count;
    for (size_t i = 0; i < path.count; i++) {
        xpsc_point place = xpi_scaled_project(frame, xpi_place_of(&path.points[i]));
        points[i] = path.points[i];
        points[i].x = place.x;
        points[i].y = place.y;
    }
    out->count += path.count;
    *projected = (xpsc_path){points, path.count, path.closed};
    return XPSC_OK;
}

double xpi_metres_between(xpsc_point from, xpsc_point to)
{
    const double nearby = 0.1; /* Degrees, within which a frame is good to a part in a million. */
    double metres;
    to.x = xpi_longitude_near(to.x, from.x);
    if (xpi_distance(from, to) > nearby && xpsc_earth_distance(from, to, &metres, NULL) == XPSC_OK)
        return metres;
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_lerp(from, to, 0.5));
    return xpi_distance(xpi_scaled_project(&frame, from), xpi_scaled_project(&frame, to));
}
