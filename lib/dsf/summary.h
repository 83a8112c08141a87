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

#endif
