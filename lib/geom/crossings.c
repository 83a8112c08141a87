/* Counting the places where rings cross. */
#include "geom/crossings.h"

/* The search's tolerance, as a share of the edit's. */
#define FINENESS 1e-4

static bool count_one(void *user, const xpsc_intersection *intersection)
{
    xpi_crossings *crossings = user;
    (void)intersection;
    return ++*crossings < XPI_TOO_MANY_CROSSINGS;
}

xpsc_status xpi_count_crossings(const xpsc_context *context, xpi_shape *shape,
                                const xpsc_path *rings, size_t count, double tolerance,
                                xpi_crossings *crossings, xpsc_error *err)
{
    *crossings = 0;
    XPI_TRY(xpi_shape_set_polygon(context, shape, rings, count, err));
    xpsc_status status = xpi_shape_self_intersections(context, shape, tolerance * FINENESS,
                                                      count_one, crossings, err);
    if (status != XPSC_E_LIMIT)
        return status;
    *crossings = XPI_TOO_MANY_CROSSINGS;
    return XPSC_OK;
}
