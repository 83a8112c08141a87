/*
 * Making scenery from features in longitude and latitude: an apt.dat, a tile, or a whole pack.
 *
 * The writer winds rings, fits curves, joins roads, numbers definitions, and gives a tile its
 * properties. For a pack it also cuts features at the borders of tiles.
 */
#ifndef XPSC_FEATURE_WRITE_H
#define XPSC_FEATURE_WRITE_H

#include <xpsc/convert.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * It writes nothing until it is finished. Until then the features of tiles may wait in a scratch
 * file, and those of an apt.dat wait in memory. After a failure, every call gives that failure.
 */
typedef struct xpsc_feature_writer xpsc_feature_writer;

/**
 * Begin an apt.dat or an overlay tile. The caller commits the sink; a failure spoils it. A tile is
 * the one that the sink is named after, such as "+47-123.dsf", or else the one under its features.
 *
 * @param options  May be NULL. What they point to must outlive the writer.
 */
XPSC_CHECKED xpsc_status xpsc_feature_writer_new(xpsc_sink *sink, xpsc_format format,
                                                 const xpsc_convert_options *options,
                                                 xpsc_feature_writer **writer, xpsc_error *err);

/**
 * Begin a pack: `Earth nav data` in `folder`, which is made if need be. If that is there already,
 * `options->existing` must be XPSC_EXISTING_REPLACE; files that are not written again then stay.
 *
 * @param compression  Of the tiles: none or 7z.
 * @return XPSC_OK; XPSC_E_EXISTS; XPSC_E_ARGUMENT.
 */
XPSC_CHECKED xpsc_status xpsc_feature_writer_new_pack(
    const xpsc_context *context, const char *folder, xpsc_compression compression,
    const xpsc_convert_options *options, xpsc_feature_writer **writer, xpsc_error *err);

/** A writer that was not finished leaves nothing behind. */
XPSC_API void xpsc_feature_writer_free(xpsc_feature_writer *writer);

/**
 * Add a feature: a new one, or one that a reader with XPSC_FEATURES_INTERPRET gave, perhaps
 * changed.
 *
 * A new one needs its `size`, `kind`, `geometry` and `paths`. The `name` of an object, polygon or
 * road is its definition. Rings may run either way, but a facade keeps its direction. Unless the
 * options say `straight`, curves are fitted to paths that have none. Any other row of apt.dat, such
 * as an airport's or a runway's, is written from `row` alone.
 *
 * While a feature has its `item`, its points are taken in their order and direction. Set that to
 * NULL if you draw it anew.
 *
 * What the output has no form for is counted in a "not-carried" warning at the end.
 *
 * @param traits  May be NULL for a new feature. One that was read needs its reader's.
 * @return XPSC_OK; XPSC_E_DATA, naming the feature; XPSC_E_ARGUMENT; XPSC_E_LIMIT.
 */
XPSC_CHECKED xpsc_status xpsc_feature_write(xpsc_feature_writer *writer,
                                            const xpsc_feature *feature,
                                            const xpsc_feature_traits *traits, xpsc_error *err);

/**
 * Give the next feature a property, as GeoJSON would: "kind", "name", "airport", "definition",
 * "surface", "roughness", "style", "heading", "texture_heading", "parameter", "subtype", "level",
 * "start_level", "end_level", "height_mode", "density_level", "draw_order" or "excludes". It wins
 * over the feature's members and traits. A bad value is a failure of xpsc_feature_write().
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND for another key, after which the writer can still be used.
 */
XPSC_CHECKED xpsc_status xpsc_feature_writer_set(xpsc_feature_writer *writer, const char *key,
                                                 const char *value, xpsc_error *err);

/**
 * Add all the features of GeoJSON, SVG, Hermite splines, an apt.dat or a tile. They are drawn after
 * those that came before. The source may be freed afterwards.
 *
 * @return As xpsc_convert().
 */
XPSC_CHECKED xpsc_status xpsc_feature_writer_import(xpsc_feature_writer *writer,
                                                    xpsc_source *source, xpsc_error *err);

/**
 * Write everything. A pack takes its place only when all of its files are whole.
 *
 * @return XPSC_OK; XPSC_E_DATA if no feature could be used, or one cannot be in the same tile as an
 *         earlier one; XPSC_E_UNSUPPORTED if the format cannot hold one; a failure of the output.
 */
XPSC_CHECKED xpsc_status xpsc_feature_writer_finish(xpsc_feature_writer *writer, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
