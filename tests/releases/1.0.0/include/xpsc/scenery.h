/* Whole scenery files, whatever their format: counting what they hold, and migrating them. */
#ifndef XPSC_SCENERY_H
#define XPSC_SCENERY_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What a file holds. The counts of the other format are 0. */
typedef struct xpsc_contents {
    size_t size;
    xpsc_format format;
    xpsc_compression compression;
    int32_t version; /**< As the file declares it, or 0. */
    bool overlay;
    uint64_t bytes;       /**< Unpacked. */
    uint64_t vc_controls; /**< Rows 117, or road points flagged as controls. */

    uint64_t rows; /**< Lines of every kind. */
    uint64_t airports, runways, pavements, lines, boundaries, chains, node_rows;
    uint64_t unknown_rows; /**< Those that come out as XPSC_APT_OPAQUE. */

    uint64_t definitions, pools, objects, polygons, road_chains, patches, triangles, rasters;
} xpsc_contents;

/**
 * Read an apt.dat or a tile to its last field, and count what it holds.
 *
 * @param dsf  How to read a tile; may be NULL.
 * @return XPSC_OK; XPSC_E_FORMAT if it is neither; what the format's reader returns.
 */
XPSC_API xpsc_status xpsc_info(xpsc_source *source, const xpsc_dsf_read_options *dsf,
                               xpsc_contents *contents, xpsc_error *err);

typedef struct xpsc_migrate_options {
    size_t size;
    /** apt.dat: merge every run of coincident rows, even those that then cannot come back. */
    bool tidy;
    /** Read the output again, and compare its shapes, styles and everything else with the input. */
    bool verify;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
    /**
     * To legacy: flatten curved absolute-height roads into lines within this many metres, instead
     * of refusing them. `verify` then compares the output with the flattened tile.
     */
    double tolerance;
} xpsc_migrate_options;

/** What a migration did. A record is a node row of apt.dat, or a road point of a tile. */
typedef struct xpsc_migration {
    size_t size;
    xpsc_format format;
    uint64_t chains, chains_changed;
    uint64_t records_before, records_after;
    uint64_t controls_after;            /**< V/C controls among the records written. */
    uint64_t bytes_before, bytes_after; /**< Unpacked. */

    /* What carries no shape and has no form in the other encoding, so does not come back. */
    uint64_t idle_controls; /**< Bezier rows, or V/C segments, whose controls lie on the vertex. */
    uint64_t lone_controls; /**< Controls of strings that are a single 116 row. */
    uint64_t vertices_merged; /**< Coincident vertices that `tidy` merged into the next. */

    uint64_t raised, lowered; /**< Roads' quadratics that became cubics, and the reverse. */
    uint64_t flattened;       /**< Roads whose curves `tolerance` made into lines. */
} xpsc_migration;

/**
 * Write an apt.dat or a tile with its curves in `encoding`, and everything else as it is. The
 * caller commits the sink; a failure spoils it. `options` and `summary` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_VERIFY; XPSC_E_UNSUPPORTED for a curved absolute-height road, which has
 *         no legacy form, if there is no tolerance; what xpsc_info() returns; a failure of
 *         the sink.
 */
XPSC_API xpsc_status xpsc_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                                  const xpsc_migrate_options *options, xpsc_migration *summary,
                                  xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
