/* The checks that geometry makes of its input. */
#include "geom/arguments.h"
#include <math.h>

static bool in_range(double value)
{
    return fabs(value) <= XPSC_GEOM_MAX_COORDINATE;
}

xpsc_status xpi_require_number(double value, const char *what, xpsc_error *err)
{
    if (in_range(value))
        return XPSC_OK;
    return xpi_fail_argument(err, "%s is %s", what,
                             isfinite(value) ? "beyond 1e30" : "not a finite number");
}

xpsc_status xpi_require_positive(double value, const char *what, xpsc_error *err)
{
    XPI_TRY(xpi_require_number(value, what, err));
    return value > 0 ? XPSC_OK : xpi_fail_argument(err, "%s must be greater than 0", what);
}

xpsc_status xpi_require_tolerance(double tolerance, xpsc_error *err)
{
    return xpi_require_positive(tolerance, "the tolerance", err);
}

xpsc_status xpi_require_point(xpsc_point point, xpsc_error *err)
{
    XPI_TRY(xpi_require_number(point.x, "a coordinate", err));
    return xpi_require_number(point.y, "a coordinate", err);
}

xpsc_status xpi_require_cubic(const xpsc_cubic *curve, xpsc_error *err)
{
    XPI_TRY(xpi_require_point(curve->p0, err));
    XPI_TRY(xpi_require_point(curve->p1, err));
    XPI_TRY(xpi_require_point(curve->p2, err));
    return xpi_require_point(curve->p3, err);
}

xpsc_status xpi_require_path(xpsc_path path, xpsc_error *err)
{
    XPI_TRY(xpsc_path_validate(path, err));
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *point = &path.points[i];
        if (!in_range(point->x) || !in_range(point->y) || !in_range(point->z))
            return xpi_fail_argument(err, "point %zu of the path is beyond 1e30", i);
    }
    return XPSC_OK;
}

xpsc_status xpi_require_mitre_limit(double limit, xpsc_error *err)
{
    XPI_TRY(xpi_require_number(limit, "the mitre limit", err));
    return limit >= 1 ? XPSC_OK : xpi_fail_argument(err, "the mitre limit must be at least 1");
}

xpsc_status xpi_require_filled_path(xpsc_path path, xpsc_error *err)
{
    return path.count ? xpi_require_path(path, err) : xpi_fail_argument(err, "the path is empty");
}

xpsc_status xpi_require_room(size_t needed, size_t capacity, xpsc_error *err)
{
    if (needed <= capacity)
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_SPACE, xpi_nowhere(), "array-too-short", "pass a longer array",
                    "the result has %zu items, but there is room for %zu", needed, capacity);
}
