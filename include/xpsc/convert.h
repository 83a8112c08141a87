/* From one format to another: scenery to and from what GIS, drawing and 3D programs read. */
#ifndef XPSC_CONVERT_H
#define XPSC_CONVERT_H

#include <xpsc/features.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What an SVG diagram can show over the scenery. */
typedef enum xpsc_view {
    XPSC_VIEW_VERTICES = 1, /**< Vertices and handles, coloured by their xpsc_vertex_class. */
    XPSC_VIEW_ZONES = 2     /**< The boxes along lines, and the points that fill areas. */
} xpsc_view;

/** A conversion ignores the members that do not concern its two formats. */
typedef struct xpsc_convert_options {
    size_t size;
    /** Metres that a curve may move when it is flattened or fitted. Default 0.05; least 0.001. */
    double tolerance;
    /** From scenery, the one airport to take. To scenery, the ID for features that name none. */
    const char *airport;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */

    /* For DSFTool's text, as in <xpsc/dsf_text.h>. */
    const char *raster_prefix;
    xpsc_existing existing;
    bool read_side_files;

    /* For making scenery from another format. A feature's own properties come first. */
    xpsc_encoding encoding; /**< Of apt.dat features and of roads. */
    bool straight;          /**< Keep the points of lines and polygons, and fit no curves. */
    xpsc_feature_kind kind; /**< Default: what suits the geometry and the definition. */
    const char *surface;    /**< Such as "concrete" or "2". Default asphalt. */
    const char *style;      /**< Such as "solid_yellow,green_lights" or "1,101". Default none. */
    const char *definition; /**< A tile's object, polygon or network. */
    uint32_t parameter;     /**< Of a tile's polygons; 0 chooses by the definition. */
    uint32_t subtype;       /**< Of roads. */

    /* For SVG, meshes and Hermite splines. */
    double width; /**< Metres across a ribbon or a zone box. Default: by the kind of line. */
    /**
     * The longitude and latitude of (0, 0). Default: for a mesh or splines that are written, their
     * middle; for a file that is read, what it says itself.
     */
    const xpsc_point *origin;
    double scale;   /**< Metres in one unit of a file that is read. Default 1 for SVG. */
    unsigned views; /**< The xpsc_view values to draw, or-ed together. */
    double spacing; /**< Metres between zone boxes, and fill points. Default: by the scale. */
} xpsc_convert_options;

/**
 * Write what `source` holds as `format`. The caller commits the sink; a failure spoils it. What
 * the new format cannot carry is counted in warnings with the code "not-carried".
 *
 * | From                   | To                                                 |
 * |------------------------|----------------------------------------------------|
 * | apt.dat, tile          | the same format, byte for byte, packed as the sink |
 * | apt.dat, tile          | GeoJSON, SVG, OBJ, OBJ8, Hermite                   |
 * | GeoJSON, SVG, Hermite  | apt.dat, tile                                      |
 * | tile                   | DSFTool's text, and back                           |
 *
 * @return XPSC_OK; XPSC_E_FORMAT if the source is none of these; XPSC_E_UNSUPPORTED for another
 *         pair, or one that this build lacks; XPSC_E_DATA, naming the feature at fault;
 *         XPSC_E_ARGUMENT; XPSC_E_NOT_FOUND; XPSC_E_LIMIT; a failure of the source or the sink.
 */
XPSC_CHECKED xpsc_status xpsc_convert(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                                      const xpsc_convert_options *options, xpsc_error *err);

/**
 * Draw the airports and overlays of a pack, which is a folder or a zip, as one SVG. With an airport
 * in the options, a tile gives what is under that airport's filter, or under none and near it.
 *
 * @return As xpsc_convert(); XPSC_E_NOT_FOUND if it has neither.
 */
XPSC_CHECKED xpsc_status xpsc_draw_pack(const xpsc_context *context, const char *path,
                                        xpsc_sink *sink, const xpsc_convert_options *options,
                                        xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
