/*
 * The lossless optimiser of tiles. It tries arrangements of the points and commands
 * (arrange.c) and styles of plane (render.c), and keeps what really packs
 * smallest (search.c).
 */
#ifndef XPI_DSF_OPTIMIZE_OPTIMIZE_H
#define XPI_DSF_OPTIMIZE_OPTIMIZE_H

#include "dsf/tile.h"

/* Write the smallest tile found for the sink's compression. The sink is empty. */
xpsc_status xpi_dsf_optimize(xpsc_source *source, xpsc_sink *sink,
                             const xpsc_dsf_read_options *options, xpsc_error *err);

typedef struct xpi_arranged_pool {
    xpsc_dsf_pool pool;
    XPI_ARRAY(uint32_t) words; /* Point after point. */
} xpi_arranged_pool;

/* Pools and commands that say what the tile's own do. */
typedef struct xpi_arrangement {
    XPI_ARRAY(xpi_arranged_pool) pools[2];
    xpi_bytes commands;
} xpi_arrangement;

typedef enum xpi_arrangement_kind {
    XPI_ARRANGE_AS_STORED,
    /* Points in the order of their use, in one pool for each set of scales. None is unused. */
    XPI_ARRANGE_IN_ORDER,
    /* The same, but a polygon that repeats an earlier one's points refers to them. */
    XPI_ARRANGE_SHARED,
    XPI_ARRANGEMENT_KINDS
} xpi_arrangement_kind;

/*
 * Gives XPSC_END if the tile cannot be arranged so. The arrangement starts zeroed, and is freed
 * whatever the result.
 */
xpsc_status xpi_arrange(xpi_dsf_tile *tile, xpi_arrangement_kind kind, xpi_arrangement *arrangement,
                        xpsc_error *err);
void xpi_arrangement_free(const xpsc_context *context, xpi_arrangement *arrangement);

/* How a plane is written: one of the format's four modes, or one of these. */
enum {
    /*
     * Packets that are cut so that the words keep their alignment in the file. LZMA can then tell
     * a word's high bytes from its low ones by their position.
     */
    XPI_STYLE_ALIGNED_DIFFERENCES = 4,
    XPI_STYLE_ALIGNED_VALUES,
    XPI_STYLE_ALIGNED, /* Differences again, but without packets where they are aligned anyway. */
    XPI_STYLE_SHORTEST /* The shortest mode, pool by pool. It is for a tile that is not packed. */
};

/* Planes in the same place of pools of the same shape hold alike data, and share a style. */
#define XPI_STYLED_PLANES 10
typedef struct xpi_styles {
    uint8_t of[2][XPI_STYLED_PLANES + 1][XPI_STYLED_PLANES]; /* By width, plane count and plane. */
} xpi_styles;

static inline size_t xpi_styled_shape(const xpsc_dsf_pool *pool)
{
    return pool->planes < XPI_STYLED_PLANES ? pool->planes : XPI_STYLED_PLANES;
}

/*
 * Replace `bytes` by the tile's atoms, which lack only its header and MD5. With `thinning` above 1
 * it is no tile, but a sample of about that fraction of each part.
 */
xpsc_status xpi_render(const xpi_dsf_tile *tile, const xpi_arrangement *arrangement,
                       const xpi_styles *styles, size_t thinning, xpi_bytes *bytes,
                       xpsc_error *err);

#endif
