/*
 * Finding the pool integers behind printed values. A value is on a pool's grid if one of that
 * pool's values prints as it, so a comment that is stale or misplaced can move nothing further
 * than the last decimal.
 */
#ifndef XPI_DSF_TEXT_GRIDS_H
#define XPI_DSF_TEXT_GRIDS_H

#include "dsf/text/syntax.h"

#define XPI_NO_GRID UINT32_MAX

typedef struct xpi_grids {
    XPI_ARRAY(xpsc_dsf_pool) pools; /* By number; no planes if it was never declared. */
    xpi_arena arena;
    uint32_t announced[2]; /* The last `use` of 16 and of 32 bits, or XPI_NO_GRID. */
    uint32_t found[2];     /* Where the last search ended. */
    uint64_t credit;       /* Pools that searches may still try, which keeps them linear. */

    /* The item being read. */
    XPI_ARRAY(double) values;
    XPI_ARRAY(uint32_t) vertex_grids; /* What was announced for each vertex of a primitive. */
    XPI_ARRAY(int64_t) steps;
    XPI_ARRAY(uint32_t) raw;
    XPI_ARRAY(const xpsc_dsf_pool *) vertex_pools;
    xpsc_dsf_pool narrowed; /* Its pool, without the planes that text leaves out. */
} xpi_grids;

void xpi_grids_init(xpi_grids *grids);
void xpi_grids_free(const xpsc_context *context, xpi_grids *grids);

/* `number` is below 2 * XPI_TEXT_POOLS. A number may be declared again. */
xpsc_status xpi_grids_declare(const xpsc_context *context, xpi_grids *grids, uint32_t number,
                              const xpsc_dsf_pool *pool, xpsc_error *err);

/* A number that was not declared is ignored. */
void xpi_grids_announce(xpi_grids *grids, uint32_t number);

/*
 * Fill in the points of an item, whose kind and planes are set, from the values and steps that
 * were read, and begin the next. The points are valid until more is read.
 */
xpsc_status xpi_grids_take(const xpsc_context *context, xpi_grids *grids, xpsc_dsf_item *item,
                           xpsc_error *err);

#endif
