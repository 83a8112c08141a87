/*
 * Fitting: a dense polyline or an over-noded path, redrawn with few lines and cubics. The rules at
 * the top of <xpsc/geom.h> hold here too.
 *
 * - Every point of the result is within the tolerance of the input, and the other way round.
 * - The result's vertices are some of the input's. Those always kept are the first, the last of an
 *   open path, corners, and wherever the tag changes.
 * - The result never takes more points to store than the input; a stretch that cannot be improved
 *   is copied exactly.
 * - Heights are fitted too. They are held to the same tolerance, as a third coordinate.
 * - A ring keeps its direction and at least three vertices, and does not start to cross itself.
 */
#ifndef XPSC_FIT_H
#define XPSC_FIT_H

#include <xpsc/geom.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The stored form that a fit makes small. */
typedef enum xpsc_fit_target {
    /** V/C: a point for each vertex, and two more for each curve. */
    XPSC_FIT_VC = 0,
    /** Legacy apt.dat: a vertex takes 1 point, 2 with mirrored handles, 3 with one, 5 if split. */
    XPSC_FIT_APT = 1,
    /** A curved DSF polygon: a vertex takes 2 points, 4 with one handle, 6 if split. */
    XPSC_FIT_DSF_POLYGON = 2,
    /** As XPSC_FIT_VC, where no new curve may be made. */
    XPSC_FIT_LINES = 3
} xpsc_fit_target;

/** Start from {.size = sizeof(xpsc_fit_options)}: zero gives each default. */
typedef struct xpsc_fit_options {
    size_t size;
    xpsc_fit_target target;
    /** A vertex that turns by more than this many degrees, up to 180, is a corner. Default: 30. */
    double corner_angle;
} xpsc_fit_options;

/**
 * Fit a path in the plane, in time about proportional to its number of points.
 *
 * @param options    May be NULL.
 * @param deviation  May be NULL. Receives a bound, at most `tolerance`, on the distance between
 *                   the input and the result.
 */
XPSC_API xpsc_status xpsc_path_fit(const xpsc_context *context, xpsc_path path, double tolerance,
                                   const xpsc_fit_options *options, xpsc_path_builder *out,
                                   double *deviation, xpsc_error *err);

/**
 * The same for a path in degrees, with heights, `tolerance` and `deviation` in metres; see
 * <xpsc/earth.h>. Vertices keep their longitudes, and a new control is written next to its vertex,
 * so it may pass 180. A path that starts beyond XPSC_POLAR_LATITUDE is copied as it is.
 */
XPSC_API xpsc_status xpsc_earth_fit(const xpsc_context *context, xpsc_path path, double tolerance,
                                    const xpsc_fit_options *options, xpsc_path_builder *out,
                                    double *deviation, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
