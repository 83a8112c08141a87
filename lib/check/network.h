/* The rules for a tile's roads, and what they remember until its end. */
#ifndef XPI_CHECK_NETWORK_H
#define XPI_CHECK_NETWORK_H

#include "check/checker.h"

/* It starts zeroed, and ends with xpi_free(context, network.items). */
typedef XPI_ARRAY(struct xpi_road_end) xpi_road_ends;

static inline xpi_place xpi_at_command(const xpi_checker *checker, uint64_t offset)
{
    return xpi_at_offset(checker->file, offset, "CMDS");
}

/* `path` is the road as xpsc_dsf_paths() gives it. */
xpsc_status xpi_check_road(xpi_checker *checker, xpi_road_ends *network, const xpsc_dsf_item *road,
                           xpsc_path path, xpsc_error *err);

/* Remember the junctions of a road that has no path, so that their IDs are not missed. */
xpsc_status xpi_check_broken_road(xpi_checker *checker, xpi_road_ends *network,
                                  const xpsc_dsf_item *road, xpsc_error *err);

void xpi_check_junctions(xpi_checker *checker, xpi_road_ends *network);

#endif
