/* Loading a large tile for counting, without keeping its points or samples. */
#ifndef XPI_DSF_SKIM_H
#define XPI_DSF_SKIM_H

#include "dsf/tile.h"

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
