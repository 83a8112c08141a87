/* Airports that wait for their counterpart in the other file: in memory, and then on disk. */
#ifndef XPI_DIFF_WAITING_H
#define XPI_DIFF_WAITING_H

#include "base/names.h"
#include "diff/group.h"

/*
 * It starts zeroed but for its context. Those of one ID all come from one side, and leave in turn.
 */
typedef struct xpi_waiting {
    const xpsc_context *context;
    XPI_ARRAY(struct xpi_waiter) waiters;
    xpi_names first_of_id; /* The number of a waiter, plus 1. */
    size_t in_memory;      /* Bytes. */
    size_t swept;          /* No waiter before this one is left. */
    int file;              /* Open once it has a size. */
    uint64_t file_size;
} xpi_waiting;

/* The side that has airports of this ID waiting, or -1. */
xpsc_status xpi_waiting_side(xpi_waiting *waiting, xpsc_text id, int *side, xpsc_error *err);

/* Keep a copy of a group. */
xpsc_status xpi_waiting_add(xpi_waiting *waiting, xpsc_text id, int side, const xpi_group *group,
                            xpsc_error *err);

/* Move the first airport of this ID, which has one waiting, into `group`. */
xpsc_status xpi_waiting_take(xpi_waiting *waiting, xpsc_text id, xpi_group *group, xpsc_error *err);

/* Move the one that has waited longest into `group`, or give XPSC_END. No other call may follow. */
xpsc_status xpi_waiting_sweep(xpi_waiting *waiting, int *side, xpi_group *group, xpsc_error *err);

void xpi_waiting_free(xpi_waiting *waiting);

#endif
