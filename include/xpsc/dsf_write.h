/*
 * Writing DSF tiles from the items of <xpsc/dsf.h>.
 *
 * To edit a tile, pass a reader's items to a writer, leaving out, changing or adding what you
 * like. Whatever is not changed keeps its stored integers.
 */
#ifndef XPSC_DSF_WRITE_H
#define XPSC_DSF_WRITE_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

/** How finely doubles are stored. Points that come with their integers are not affected. */
typedef struct xpsc_dsf_write_options {
    size_t size;
    /**
     * The furthest that rounding should move a point, in metres; default 0.04, least 0.0001. One
     * polygon has 65535 steps on each axis, so a large one is coarser. Roads are always finer.
     */
    double precision;
    /** The step of heights, in metres; default 1/32. */
    double height_step;
} xpsc_dsf_write_options;

/** The worst errors that rounding made, and the size of the pools. */
typedef struct xpsc_dsf_write_report {
    size_t size;
    double position_error; /**< Metres, for points and Bezier handles. */
    double height_error;   /**< Metres. */
    double heading_error;  /**< Degrees. */
    double other_error;    /**< Normals, texture coordinates and the rest, in their own units. */
    uint64_t pools, points;
} xpsc_dsf_write_report;

/**
 * Collects a tile's pools and commands in memory, and writes them when it is finished. Any failure
 * also spoils the sink, so that part of a tile cannot be committed.
 */
typedef struct xpsc_dsf_writer xpsc_dsf_writer;

/** Begin a tile. For 7z, call xpsc_sink_compress() on the sink first. */
XPSC_CHECKED xpsc_status xpsc_dsf_writer_new(xpsc_sink *sink, const xpsc_dsf_write_options *options,
                                             xpsc_dsf_writer **writer, xpsc_error *err);
XPSC_API void xpsc_dsf_writer_free(xpsc_dsf_writer *writer);

/**
 * Add a copy of an item. Items keep their order, which is draw order; properties, definitions and
 * rasters may come at any time.
 *
 * An item's definition is found by its `name`, and added if the tile lacks it. Only if `name` is
 * empty does `definition` alone decide. A definition item is always appended to its `table`. A
 * raster replaces an earlier one of that name. A polygon with no `windings` is one winding.
 *
 * Points are stored according to what they have:
 *
 * - `values` alone are rounded to nearest, in ranges that the writer chooses.
 * - `raw` and `pool` are stored exactly.
 * - With all three, a value that differs from its integer's is an edit, and is rounded. Set `raw`
 *   to NULL if you add or remove points.
 * - `values` and `pool` are rounded in that pool's ranges, where those reach.
 *
 * Lists of triangles that have no `raw` are joined into strips, with the same triangles facing the
 * same way. A primitive too long for one command becomes several with the same triangles. A road of
 * more than 65535 points is cut at new junctions.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if the item is malformed or a value is out of range;
 *         XPSC_E_UNSUPPORTED if the format cannot hold it, as with a polygon of more than 65535
 *         points or 255 windings; XPSC_E_LIMIT; XPSC_E_MEMORY.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_write(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                        xpsc_error *err);

/**
 * Add a polygon or roads whose points are paths, in the form that xpsc_dsf_paths() gives. `item`
 * says all the rest. Of its `points` only `planes` and `pool` are used, and both may be zero.
 *
 * A polygon has one winding for each path, stored as one control per vertex. Unless `planes` says
 * otherwise, it gets the smallest layout that holds its curves, `textures`, walls (tags) and tree
 * heights (z).
 *
 * Each path of a road is one chain. The tags of its ends are junction IDs; an end tagged 0 joins
 * the junction at its position, or gets a new ID. If the item is `draped`, z is the level at each
 * end; otherwise it is every point's height. On X-Plane's own draped networks, a road whose z are
 * all levels is draped whatever the item says.
 *
 * @param textures  NULL, or for a `.pol` with parameter 65535, paths that match point for point.
 * @return As xpsc_dsf_write(); XPSC_E_VC_POLYGON for a polygon in XPSC_ENCODING_VC;
 *         XPSC_E_UNSUPPORTED for a curve that must be flattened first: in a forest, beach or
 *         autogen polygon, or in a legacy road that is not draped.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_write_paths(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                              const xpsc_path *paths, const xpsc_path *textures,
                                              size_t count, xpsc_encoding encoding,
                                              xpsc_error *err);

/** Give a property one value, in place of any it has so far. A NULL `value` removes it. */
XPSC_CHECKED xpsc_status xpsc_dsf_set_property(xpsc_dsf_writer *writer, const char *name,
                                               const char *value, xpsc_error *err);

/** Set the four bounds that every tile needs, for the degree with this south-west corner. */
XPSC_CHECKED xpsc_status xpsc_dsf_set_tile(xpsc_dsf_writer *writer, int west, int south,
                                           xpsc_error *err);

/**
 * Hide one kind of item of lower-priority scenery within a box, whatever the airport filters.
 *
 * @param kind  "obj", "fac", "for", "bch", "net", "lin", "pol" or "str".
 */
XPSC_CHECKED xpsc_status xpsc_dsf_exclude(xpsc_dsf_writer *writer, const char *kind,
                                          xpsc_point south_west, xpsc_point north_east,
                                          xpsc_error *err);

/**
 * Write the tile to the sink, which the caller then commits. It warns if the bounds are missing,
 * or if points given as doubles lie outside them. `report` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if an item's definition never came; a failure of the sink.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_writer_finish(xpsc_dsf_writer *writer,
                                                xpsc_dsf_write_report *report, xpsc_error *err);

/**
 * Check a whole tile and write it byte for byte, packed as the sink is. A tile that is rescued
 * gets a right MD5.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_copy(xpsc_source *source, xpsc_sink *sink,
                                       const xpsc_dsf_read_options *options, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
