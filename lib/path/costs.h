/* The vertex classes and segment kinds of the statistics. */
#ifndef XPI_PATH_COSTS_H
#define XPI_PATH_COSTS_H

#include "path/knots.h"

xpsc_vertex_class xpi_knot_class(const xpi_knot *knots, size_t count, bool closed, size_t index);

/* Add one chain: its nodes as stored, and the knots that they merged into. */
void xpi_costs_add_chain(xpsc_path_costs *costs, const xpi_node *nodes, size_t node_count,
                         const xpi_knot *knots, size_t knot_count, bool closed);

#endif
