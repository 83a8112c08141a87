/*
 * Letting the writer work out the properties that depend on order: density levels, airport filters
 * and exclusions. Items may come in any order. When the tile is finished, its definitions are
 * ordered by level, and these properties are written to match.
 *
 * Requirements that the caller also writes stay only if they give every definition its level. The
 * caller writes no filter or exclusion properties of its own.
 */
#ifndef XPI_DSF_WRITE_PLAN_H
#define XPI_DSF_WRITE_PLAN_H

#include "dsf/levels.h"
#include <xpsc/dsf_write.h>

/*
 * Set the `table` and `definition` of an item that has its `kind` and `name`, before it is written.
 * One name at two levels is two definitions. For a definition item, this adds it if it is new, so
 * do not write that. The level of anything but an object or a facade is ignored.
 */
xpsc_status xpi_dsf_define(xpsc_dsf_writer *writer, xpsc_dsf_item *item, int level,
                           xpsc_error *err);

/* Require at every setting the kinds that the tile lacks, as WorldEditor does in a new tile. */
void xpi_dsf_require_all(xpsc_dsf_writer *writer);

/* Give an airport's filter, which is added if it is new. X-Plane matches only upper-case IDs. */
xpsc_status xpi_dsf_add_airport(xpsc_dsf_writer *writer, xpsc_text id, int32_t *filter,
                                xpsc_error *err);

/* Put the items that follow under an airport's filter, or under none if `id` is empty. */
xpsc_status xpi_dsf_use_airport(xpsc_dsf_writer *writer, xpsc_text id, xpsc_error *err);

/* `name` and `value` are the property's. `airport` may be empty. */
xpsc_status xpi_dsf_add_exclusion(xpsc_dsf_writer *writer, xpsc_text name, xpsc_text value,
                                  xpsc_text airport, xpsc_error *err);

#endif
