/* Counting what a tile holds. */
#ifndef XPI_DSF_SUMMARY_H
#define XPI_DSF_SUMMARY_H

#include "dsf/tile.h"

typedef struct xpi_dsf_counts {
    uint64_t bytes; /* Unpacked. */
    uint64_t properties, definitions, rasters;
    uint64_t pools, pool_points;
    uint64_t objects, polygons, windings;
    uint64_t road_chains; /* From junction to junction. */
    uint64_t vc_controls; /* Road points flagged as V/C controls. */
    uint64_t patches, triangles;
    bool overlay;
} xpi_dsf_counts;

/* Check the MD5, decode every pool and command, and count. `options` may be NULL. */
xpsc_status xpi_dsf_count(xpsc_source *source, const xpsc_dsf_read_options *options,
                          xpi_dsf_counts *counts, xpsc_error *err);

xpsc_status xpi_dsf_count_tile(xpi_dsf_tile *tile, xpi_dsf_counts *counts, xpsc_error *err);

/* skim.c: loading a large tile for counting, without keeping its points or samples. */

/* For each road pool, an xpi_road_role for each point, by its junction ID alone. */
typedef struct xpi_dsf_roles {
    XPI_ARRAY(uint8_t *) pools;
    xpi_arena arena;
} xpi_dsf_roles;

/* Add room for the roles of the next road pool. */
xpsc_status xpi_dsf_roles_add(const xpsc_context *context, xpi_dsf_roles *roles, size_t count,
                              xpsc_error *err);

/*
 * Check the MD5 and decode every plane as the file passes, and fill `tile->bytes` with all but the
 * planes and samples, which are left unset. Gives XPSC_END, with the source at its start, if the
 * tile is to be loaded whole instead: it is small, packed or a stream, or something about it is
 * unusual or wrong, which loading will then describe.
 */
xpsc_status xpi_dsf_skim(xpi_dsf_tile *tile, xpsc_source *source, xpi_dsf_roles *roles,
                         xpsc_error *err);

#endif
