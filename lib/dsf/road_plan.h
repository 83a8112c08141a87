/* Deciding what becomes of each point of a tile's road pools when its encoding changes. */
#ifndef XPI_DSF_ROAD_PLAN_H
#define XPI_DSF_ROAD_PLAN_H

#include "dsf/migrate.h"
#include "dsf/tile.h"

typedef enum xpi_point_fate {
    XPI_POINT_UNUSED, /* No road has it, and it stays. */
    XPI_POINT_KEPT,
    XPI_POINT_REPLACED,
    XPI_POINT_DOUBLED, /* Replaced, and followed by a copy at `second`. */
    XPI_POINT_DROPPED
} xpi_point_fate;

/* Members that a fate does not use are zero, so that edits can be compared as bytes. */
typedef struct xpi_point_edit {
    uint32_t fate;
    uint32_t words[XPI_ROAD_PLANES];
    uint32_t second[2];
} xpi_point_edit;

static inline uint32_t xpi_point_edit_size(const xpi_point_edit *edit)
{
    return edit->fate == XPI_POINT_DROPPED ? 0 : edit->fate == XPI_POINT_DOUBLED ? 2 : 1;
}

typedef struct xpi_pool_plan {
    XPI_ARRAY(xpi_point_edit) edits; /* For each stored point, and then for each copy. */
    XPI_ARRAY(uint32_t) copies;      /* The stored point that each copy is made from. */
    bool changed;
} xpi_pool_plan;

/*
 * A road that gets copies of its points at the end of its pool: it shares a control with a road
 * that needs it changed differently, or it outgrows its list.
 */
typedef struct xpi_moved_road {
    const uint8_t *command;
    uint32_t first;
} xpi_moved_road;

typedef struct xpi_road_plan {
    xpi_dsf_tile *tile;
    xpi_pool_plan *pools;            /* One for each 32-bit pool. */
    XPI_ARRAY(xpi_moved_road) moved; /* In command order. */
    bool changed;
} xpi_road_plan;

/* Fills the counts of chains and points in `summary`. Free the plan whatever the result. */
xpsc_status xpi_road_plan_make(xpi_road_plan *plan, xpi_dsf_tile *tile, xpsc_encoding encoding,
                               xpi_dsf_migration *summary, xpsc_error *err);
void xpi_road_plan_free(xpi_road_plan *plan);

#endif
