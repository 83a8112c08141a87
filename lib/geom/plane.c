/* A cheap local plane in metres. */
#include "geom/plane.h"

xpi_plane xpi_plane_at(xpsc_point origin)
{
    if (fabs(origin.y) > XPSC_POLAR_LATITUDE)
        return (xpi_plane){.frame = xpi_frame_at(origin), .polar = true};
    return (xpi_plane){.frame.origin = origin, .scale = xpsc_earth_scale(origin.y)};
}

xpsc_point xpi_plane_unproject(const xpi_plane *plane, xpsc_point point)
{
    xpsc_point origin = plane->frame.origin;
    if (plane->polar)
        return xpsc_frame_unproject(&plane->frame, point);
    return (xpsc_point){xpi_longitude_near(origin.x + point.x / plane->scale.x, 0),
                        origin.y + point.y / plane->scale.y};
}

xpsc_status xpi_plane_path(const xpsc_context *context, const xpi_plane *plane, xpsc_path path,
                           xpi_path_points *out, xpsc_path *projected, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *out, out->count + path.count, err));
    xpsc_path_point *points = out->items + out->count;
    for (size_t i = 0; i < path.count; i++) {
        xpsc_point place = xpi_plane_project(plane, xpi_place_of(&path.points[i]));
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
    const double nearby = 0.1; /* Degrees, within which a plane is good to a part in a million. */
    double metres;
    to.x = xpi_longitude_near(to.x, from.x);
    if (xpi_distance(from, to) > nearby && xpsc_earth_distance(from, to, &metres, NULL) == XPSC_OK)
        return metres;
    xpi_plane plane = xpi_plane_at(xpi_lerp(from, to, 0.5));
    return xpi_distance(xpi_plane_project(&plane, from), xpi_plane_project(&plane, to));
}
