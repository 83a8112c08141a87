/*
 * Metres on the WGS84 ellipsoid. Positions are in degrees, x longitude and y latitude; longitudes
 * may be given with any number of turns. The rules at the top of <xpsc/geom.h> hold here too.
 *
 * A cubic drawn in degrees and the cubic through its projected controls are slightly different
 * curves. The xpsc_earth_ calls mean the first, with each point taken the short way round from the
 * one before. That makes no sense at a pole, so for a path that starts beyond
 * XPSC_POLAR_LATITUDE they mean the second, in the frame at its first vertex.
 */
#ifndef XPSC_EARTH_H
#define XPSC_EARTH_H

#include <xpsc/geom.h>

#ifdef __cplusplus
extern "C" {
#endif

#define XPSC_POLAR_LATITUDE 89.0

/**
 * The plane that touches the ellipsoid at `origin`, in metres: x east and y north. It shortens
 * distances from the origin by 0.5 mm at 5 km and 0.5 m at 50 km.
 */
typedef struct xpsc_frame {
    xpsc_point origin;
    double derived[4]; /**< Private. */
} xpsc_frame;

/** @return XPSC_E_ARGUMENT if the origin is not finite or its latitude is beyond 90 degrees. */
XPSC_API xpsc_status xpsc_frame_at(xpsc_point origin, xpsc_frame *frame, xpsc_error *err);

/** Degrees to metres. The far half of the Earth lands on top of the near half. */
XPSC_API xpsc_point xpsc_frame_project(const xpsc_frame *frame, xpsc_point position);

/** Metres to degrees, with a longitude from -180 to 180. Both are NaN beyond the Earth's rim. */
XPSC_API xpsc_point xpsc_frame_unproject(const xpsc_frame *frame, xpsc_point point);

/** Project every vertex and control into `points`, which has room and may be the path's own. */
XPSC_API xpsc_path xpsc_frame_project_path(const xpsc_frame *frame, xpsc_path path,
                                           xpsc_path_point *points);

/** `longitude`, moved by whole turns to within 180 degrees of `reference`; 0 wraps it. */
XPSC_API double xpsc_longitude_near(double longitude, double reference);

/** The metres in a degree of longitude (x) and of latitude (y). */
XPSC_API xpsc_point xpsc_earth_scale(double latitude);

/**
 * The length of the geodesic, by Vincenty's method.
 *
 * @return XPSC_E_UNSUPPORTED for points so nearly opposite that the method does not converge.
 */
XPSC_API xpsc_status xpsc_earth_distance(xpsc_point from, xpsc_point to, double *metres,
                                         xpsc_error *err);

/** The length on the ellipsoid, to `tolerance` metres or a part in 10^9. Heights are ignored. */
XPSC_API xpsc_status xpsc_earth_length(xpsc_path path, double tolerance, double *metres,
                                       xpsc_error *err);

/** The signed area in square metres. A line closes an open path. */
XPSC_API xpsc_status xpsc_earth_area(xpsc_path path, double *square_metres, xpsc_error *err);

/**
 * The smallest box around the path, with longitudes from -180 to 180. It crosses the antimeridian
 * if min.x > max.x. That of a ring around a pole reaches the pole and spans all longitudes.
 */
XPSC_API xpsc_status xpsc_earth_bounds(xpsc_path path, xpsc_box *bounds, xpsc_error *err);

/** The narrowest box around two such boxes. Either may be empty. */
XPSC_API xpsc_box xpsc_earth_bounds_union(xpsc_box first, xpsc_box second);

/**
 * As xpsc_path_flatten(), to lines that are straight in degrees and within `tolerance` metres.
 * Longitudes run on from the first without a jump, so they may pass 180.
 */
XPSC_API xpsc_status xpsc_earth_flatten(const xpsc_context *context, xpsc_path path,
                                        double tolerance, xpsc_path_builder *out, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
