/*
 * Taking part of an apt.dat or a tile, and joining several. Neither moves a point: an airport's
 * lines are copied byte for byte, and a tile's items keep their stored integers.
 */
#ifndef XPSC_EDIT_H
#define XPSC_EDIT_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What to take. A thing must pass every test that is given. */
typedef struct xpsc_extract_options {
    size_t size;
    /**
     * Airport IDs in any letter case, which may have the wildcards `*` and `?`. In a tile they
     * select the items under those airports' filters.
     */
    const char *const *airports;
    size_t airport_count;
    /**
     * Take the airports whose first position, or the items whose centre, is in this box. It holds
     * its west and south edges but not the others, so boxes that tile the world split a file
     * exactly. If west is greater than east, it crosses 180 degrees.
     */
    bool has_box;
    xpsc_point south_west, north_east;
    /**
     * Keep what matches one of `only`, if there are any, and none of `drop`. Each is a kind, such
     * as "runways" or "forests"; in a tile also a pattern for definitions, such as "*.agp", or
     * both, as in "objects:*tree*"; or "roads:N" for one subtype. The manual lists the kinds.
     */
    const char *const *only;
    size_t only_count;
    const char *const *drop;
    size_t drop_count;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
} xpsc_extract_options;

typedef struct xpsc_merge_options {
    size_t size;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
} xpsc_merge_options;

/** What was written. */
typedef struct xpsc_edit_summary {
    size_t size;
    xpsc_format format;
    uint64_t airports;
    uint64_t duplicates; /**< Airports left out because an earlier one has their ID. */
    uint64_t items;      /**< A tile's objects, polygons, roads, patches and rasters. */
} xpsc_edit_summary;

/**
 * Write part of an apt.dat or a tile. A tile that loses its terrain becomes an overlay. The caller
 * commits the sink; a failure spoils it. `summary` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND if an airport is not there; XPSC_E_ARGUMENT for a bad box, or
 *         a kind that the format lacks; XPSC_E_FORMAT; a failure of the reader or the sink.
 */
XPSC_API xpsc_status xpsc_extract(xpsc_source *source, xpsc_sink *sink,
                                  const xpsc_extract_options *options, xpsc_edit_summary *summary,
                                  xpsc_error *err);

/**
 * Join apt.dat files, or tiles of the same square, in the order given. Of airports with one ID the
 * first wins, with a warning. The caller commits the sink; a failure spoils it. `options` and
 * `summary` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if the sources are not all of one of those formats;
 *         XPSC_E_UNSUPPORTED for tiles with different bounds; a failure of a reader or the sink.
 */
XPSC_API xpsc_status xpsc_merge(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                                const xpsc_merge_options *options, xpsc_edit_summary *summary,
                                xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
