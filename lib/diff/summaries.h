/* The parts of a tile that are compared in sum: a patch's triangles, and how its roads are joined.
 */
#ifndef XPI_DIFF_SUMMARIES_H
#define XPI_DIFF_SUMMARIES_H

#include "diff/group.h"

typedef struct xpi_junction_use {
    xpsc_point at;
    uint32_t id;
    uint64_t offset;
} xpi_junction_use;

/* The patch that is being read. Its triangles are summed, so their order and grouping are lost. */
typedef struct xpi_summed_patch {
    xpsc_dsf_item item;
    xpsc_text airport;
    uint64_t triangles, digest;
    xpsc_box box;
} xpi_summed_patch;

void xpi_sum_primitive(xpi_summed_patch *p, const xpsc_dsf_item *item);

/* Add the patch as an entry that has been begun. */
void xpi_group_add_patch(xpi_group *group, xpi_entry entry, const xpi_summed_patch *p);

/* Add an entry for each exception to the rule that roads are joined where they end together. */
void xpi_group_add_junctions(xpi_group *group, xpi_junction_use *ends, size_t count);

#endif
