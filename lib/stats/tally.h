/* All that is known of one file, or of the sum of many. */
#ifndef XPI_STATS_TALLY_H
#define XPI_STATS_TALLY_H

#include "base/hash.h"
#include "stats/figures.h"

/* The first four are also the parts of apt/costs.h. */
typedef enum xpi_file_kind {
    XPI_KIND_PAVEMENT,
    XPI_KIND_LINE,
    XPI_KIND_BOUNDARY,
    XPI_KIND_OTHER_ROWS,
    XPI_KIND_ROAD,
    XPI_KIND_POLYGON,
    XPI_KIND_TILE,
    XPI_KINDS
} xpi_file_kind;

/* The ways in which stored bytes are broken down. */
typedef enum xpi_level {
    XPI_LEVEL_ROWS,
    XPI_LEVEL_ATOMS,
    XPI_LEVEL_POOLS,
    XPI_LEVEL_PLANES,
    XPI_LEVELS
} xpi_level;

extern const char *const xpi_kind_names[XPI_KINDS];
extern const char *const xpi_level_names[XPI_LEVELS];

/* A row code, atom, pool or plane. It counts rows, atoms, or for the last two points. */
typedef struct xpi_share {
    xpsc_text name;
    uint64_t count, bytes;
} xpi_share;

typedef XPI_ARRAY(xpi_share) xpi_shares;

/* It starts zeroed. */
typedef struct xpi_tally {
    xpsc_figures whole, kinds[XPI_KINDS];
    struct {
        xpi_text_set names;
        xpi_shares shares; /* Numbered as their names are. */
    } levels[XPI_LEVELS];
} xpi_tally;

xpsc_status xpi_tally_share(const xpsc_context *context, xpi_tally *tally, xpi_level level,
                            xpi_share share, xpsc_error *err);

/* Replace `sorted` with a level's shares, the largest first. */
xpsc_status xpi_tally_sorted(const xpsc_context *context, const xpi_tally *tally, xpi_level level,
                             xpi_shares *sorted, xpsc_error *err);

/* The packed form starts with `whole`, so xpi_unpack_figures() can read that alone. */
xpsc_status xpi_tally_pack(const xpsc_context *context, const xpi_tally *tally, xpi_bytes *bytes,
                           xpsc_error *err);
xpsc_status xpi_tally_add_packed(const xpsc_context *context, xpi_tally *tally, const char *packed,
                                 xpsc_error *err);

/* Leaves it zeroed. */
void xpi_tally_free(const xpsc_context *context, xpi_tally *tally);

#endif
