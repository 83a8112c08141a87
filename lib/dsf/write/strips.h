/* Joining triangles into strips, in which each triangle after the first costs one vertex. */
#ifndef XPI_DSF_WRITE_STRIPS_H
#define XPI_DSF_WRITE_STRIPS_H

#include "base/memory.h"

typedef struct xpi_strip_triangle {
    uint32_t corners[3];
    uint32_t group; /* Only triangles of one group are joined. */
} xpi_strip_triangle;

typedef struct xpi_strip {
    uint32_t group;
    uint32_t first, count; /* In `vertices`. */
} xpi_strip;

/* It starts zeroed, and ends by freeing both arrays. */
typedef struct xpi_strips {
    XPI_ARRAY(xpi_strip) all; /* By group, and in each the longest first. */
    XPI_ARRAY(uint32_t) vertices;
} xpi_strips;

/*
 * Replace `strips` by ones that draw each triangle once, facing as it does, and that each fit in a
 * command's list. Corners are below `vertex_count`, and `count` is below UINT32_MAX / 3.
 */
xpsc_status xpi_make_strips(const xpsc_context *context, const xpi_strip_triangle *triangles,
                            size_t count, size_t vertex_count, xpi_strips *strips, xpsc_error *err);

#endif
