/* Animation curves: keeping time from running backwards, and the value at a time. */
#include "geom/arguments.h"
#include "geom/roots.h"
#include "geom/segments.h"
#include <xpsc/recipes.h>

static xpsc_status require_span(const xpsc_cubic *curve, xpsc_error *err)
{
    XPI_TRY(xpi_require_cubic(curve, err));
    if (curve->p3.x > curve->p0.x)
        return XPSC_OK;
    return xpi_fail_argument(err, "the second key must come later than the first");
}

static xpsc_point shrunk(xpsc_point handle, xpsc_point key, double width, double span)
{
    return width > span ? xpi_lerp(key, handle, span / width) : handle;
}

xpsc_status xpsc_handles_correct(xpsc_cubic *curve, xpsc_handle_rule rule, xpsc_error *err)
{
    XPI_NEED(curve, err);
    XPI_TRY(require_span(curve, err));
    if (rule != XPSC_HANDLES_SUM && rule != XPSC_HANDLES_EACH && rule != XPSC_HANDLES_CLAMP)
        return xpi_fail_argument(err, "there is no handle rule %d", (int)rule);

    curve->p1.x = xpi_max(curve->p1.x, curve->p0.x);
    curve->p2.x = xpi_min(curve->p2.x, curve->p3.x);
    double span = curve->p3.x - curve->p0.x;
    double first = curve->p1.x - curve->p0.x, second = curve->p3.x - curve->p2.x;
    if (rule != XPSC_HANDLES_CLAMP) {
        bool together = rule == XPSC_HANDLES_SUM;
        curve->p1 = shrunk(curve->p1, curve->p0, together ? first + second : first, span);
        curve->p2 = shrunk(curve->p2, curve->p3, together ? first + second : second, span);
    }
    /* This is all of XPSC_HANDLES_CLAMP. After the other rules it only undoes rounding. */
    curve->p1.x = xpi_min(curve->p1.x, curve->p3.x);
    curve->p2.x = xpi_max(curve->p2.x, curve->p0.x);
    return XPSC_OK;
}

static bool runs_forwards(const xpsc_cubic *curve)
{
    double span = curve->p3.x - curve->p0.x;
    double first = curve->p1.x - curve->p0.x, second = curve->p3.x - curve->p2.x;
    return first >= 0 && second >= 0 &&
           first + second - span <= sqrt(first * second) + 1e-14 * span;
}

xpsc_status xpsc_cubic_y_at_x(const xpsc_cubic *curve, double x, double *y, xpsc_error *err)
{
    XPI_NEED(curve && y, err);
    XPI_TRY(require_span(curve, err));
    XPI_TRY(xpi_require_number(x, "the time", err));
    if (!runs_forwards(curve))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "time-runs-backwards",
                        "correct the handles with xpsc_handles_correct()",
                        "the curve has more than one value at some times");
    xpi_powers powers = xpi_powers_of(curve);
    double terms[4] = {curve->p0.x - x, powers.a.x, powers.b.x, powers.c.x};
    double t = x <= curve->p0.x ? 0 : x >= curve->p3.x ? 1 : xpi_monotone_root(terms, 3, 0, 1);
    *y = xpi_cubic_point(curve, t).y;
    return XPSC_OK;
}
