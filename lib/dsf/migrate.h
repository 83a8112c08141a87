/* Moving a tile's roads between the legacy and V/C encodings, by editing it in place. */
#ifndef XPI_DSF_MIGRATE_H
#define XPI_DSF_MIGRATE_H

#include "dsf/tile.h"

typedef struct xpi_dsf_migration {
    uint64_t chains, chains_changed;
    uint64_t raised, lowered;             /* Quadratics that became cubics, and the reverse. */
    uint64_t points_before, points_after; /* Summed over the chains. */
    uint64_t bytes_before, bytes_after;   /* Unpacked. */
    uint64_t junction_bytes;              /* What the junction ID planes take in the result. */
} xpi_dsf_migration;

/* The code of the XPSC_E_UNSUPPORTED failure for a curve that only flattening can make legacy. */
#define XPI_DSF_ABSOLUTE_CURVE "absolute-curve"

/* Nothing is written unless the whole tile can be migrated. `options` may be NULL. */
xpsc_status xpi_dsf_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                            const xpsc_dsf_read_options *options, xpi_dsf_migration *summary,
                            xpsc_error *err);

/* The same for a tile that is loaded. It does not check the planes of 16-bit pools. */
xpsc_status xpi_dsf_migrate_tile(xpi_dsf_tile *tile, xpsc_sink *sink, xpsc_encoding encoding,
                                 xpi_dsf_migration *summary, xpsc_error *err);

/*
 * Fail with XPSC_E_VERIFY unless two tiles have the same items in the same order, with identical
 * values and, in whichever encoding, the same curves. `options` is for reading `original`.
 * Both sources are left muted.
 */
xpsc_status xpi_dsf_verify(xpsc_source *original, xpsc_source *result,
                           const xpsc_dsf_read_options *options, xpsc_error *err);

#endif
