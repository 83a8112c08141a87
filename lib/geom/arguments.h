/* The checks that geometry makes of its input. `what` names the value, as in "the tolerance". */
#ifndef XPI_GEOM_ARGUMENTS_H
#define XPI_GEOM_ARGUMENTS_H

#include "base/error.h"
#include <xpsc/geom.h>

/* Finite, and within XPSC_GEOM_MAX_COORDINATE. */
xpsc_status xpi_require_number(double value, const char *what, xpsc_error *err);
xpsc_status xpi_require_positive(double value, const char *what, xpsc_error *err);
xpsc_status xpi_require_tolerance(double tolerance, xpsc_error *err);
xpsc_status xpi_require_point(xpsc_point point, xpsc_error *err);
xpsc_status xpi_require_cubic(const xpsc_cubic *curve, xpsc_error *err);
xpsc_status xpi_require_path(xpsc_path path, xpsc_error *err);
xpsc_status xpi_require_filled_path(xpsc_path path, xpsc_error *err); /* Also not empty. */
xpsc_status xpi_require_mitre_limit(double limit, xpsc_error *err);

/* XPSC_E_SPACE unless the result fits the array that the caller gave. */
xpsc_status xpi_require_room(size_t needed, size_t capacity, xpsc_error *err);

/* `setting` ("tolerance", "spacing") is so small that the result would pass the limit. */
#define xpi_fail_too_fine(err, setting)                                                            \
    xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "too-many-points", "use a larger " setting,         \
             "at this " setting " the result would pass the limit of %d points",                   \
             XPSC_GEOM_MAX_POINTS)

#endif
