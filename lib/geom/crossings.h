/* How tangled some rings are, to compare them before and after an edit. */
#ifndef XPI_GEOM_CROSSINGS_H
#define XPI_GEOM_CROSSINGS_H

#include "geom/shape.h"

typedef uint32_t xpi_crossings;

/* Counting stops here. It is also the answer for rings too tangled to search. */
#define XPI_TOO_MANY_CROSSINGS 1000

/*
 * Count the places where planar rings meet themselves or each other, looking far more finely than
 * the `tolerance` of the edit. `shape` is scratch.
 */
xpsc_status xpi_count_crossings(const xpsc_context *context, xpi_shape *shape,
                                const xpsc_path *rings, size_t count, double tolerance,
                                xpi_crossings *crossings, xpsc_error *err);

#endif
