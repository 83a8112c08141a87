/*
 * A static index of boxes (a packed R-tree). It starts zeroed. Add the boxes, build, then search:
 *
 *     xpi_box_search search;
 *     xpi_box_search_start(&search, &index, window);
 *     for (size_t item; xpi_box_search_next(&search, &item);)
 *
 * Items are numbered from 0 as they are added. A built index may be searched from many threads.
 */
#ifndef XPI_GEOM_INDEX_H
#define XPI_GEOM_INDEX_H

#include "base/memory.h"
#include "geom/vector.h"

#define XPI_INDEX_FANOUT 8
#define XPI_INDEX_LEVELS 12 /* Enough for 2^32 items. */

typedef struct xpi_box_index {
    XPI_ARRAY(xpsc_box) boxes; /* The items, then each level of nodes above them. */
    XPI_ARRAY(uint64_t) order; /* If sorted: the item at each place, in the low 32 bits. */
    size_t starts[XPI_INDEX_LEVELS + 1];
    unsigned levels;
} xpi_box_index;

typedef enum xpi_box_order {
    XPI_BOXES_SCATTERED, /* Building sorts them. */
    XPI_BOXES_IN_A_ROW   /* Each lies near the last, as along a path. Searches keep the order. */
} xpi_box_order;

/* Forget the boxes, and keep the memory. */
void xpi_box_index_clear(xpi_box_index *index);
void xpi_box_index_free(const xpsc_context *context, xpi_box_index *index);

static inline xpsc_status xpi_box_index_add(const xpsc_context *context, xpi_box_index *index,
                                            xpsc_box box, xpsc_error *err)
{
    return XPI_PUSH(context, index->boxes, box, err);
}

xpsc_status xpi_box_index_build(const xpsc_context *context, xpi_box_index *index,
                                xpi_box_order order, xpsc_error *err);

typedef struct xpi_box_search {
    const xpi_box_index *index;
    xpsc_box window; /* May be shrunk during the search; items outside it may then still come. */
    unsigned level;
    size_t first[XPI_INDEX_LEVELS];     /* Of the group being visited on each level. */
    unsigned pending[XPI_INDEX_LEVELS]; /* Its members that meet the window, as bits. */
} xpi_box_search;

void xpi_box_search_start(xpi_box_search *search, const xpi_box_index *index, xpsc_box window);

/* Give the next item whose box meets the window, or return false. */
bool xpi_box_search_next(xpi_box_search *search, size_t *item);

#endif
