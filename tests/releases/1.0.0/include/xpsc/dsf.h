/*
 * Reading DSF tiles as a stream of items. <xpsc/dsf_write.h> takes the same items.
 *
 * A tile stores coordinates as integers in pools, each plane of which has a scale. Items give the
 * integers beside the doubles, so that what is read can be written again without moving.
 */
#ifndef XPSC_DSF_H
#define XPSC_DSF_H

#include <xpsc/io.h>
#include <xpsc/path.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The junction ID that marks a control point of a V/C road. */
#define XPSC_DSF_CONTROL_ID UINT32_C(0xFFFFFFFF)

/** A plane covers `offset` to `offset + scale`. With a scale of 0 its integers are its values. */
typedef struct xpsc_dsf_scale {
    float scale, offset;
} xpsc_dsf_scale;

/** How a pool's integers become values. */
typedef struct xpsc_dsf_pool {
    const xpsc_dsf_scale *scales; /**< One for each plane. */
    uint32_t planes;              /**< Values in one point: 0 to 255. */
    uint32_t bits;                /**< 32 for roads, 16 for everything else. */
    uint32_t index;               /**< Its number among the tile's pools of that width. */
    uint32_t count;               /**< The points it holds in the tile. */
} xpsc_dsf_pool;

/** The value of `raw` in a plane of 16 or 32 bits, to the last bit as DSFTool has it. */
XPSC_API double xpsc_dsf_value(xpsc_dsf_scale scale, uint32_t bits, uint32_t raw);

/** An item's points. Plane `p` of point `i` is at `i * planes + p`; longitude, latitude first. */
typedef struct xpsc_dsf_points {
    size_t count;
    size_t planes;
    const double *values;      /**< NULL if the reader was asked for integers only. */
    const uint32_t *raw;       /**< The stored integers. NULL in points that no pool holds yet. */
    const xpsc_dsf_pool *pool; /**< The pool of `raw`; with `pools`, that of the first point. */
    /** Each point's own pool, for a terrain primitive that may span several. Otherwise NULL. */
    const xpsc_dsf_pool *const *pools;
} xpsc_dsf_points;

/** What an item is, and which members of xpsc_dsf_item it uses. The others are zero. */
typedef enum xpsc_dsf_kind {
    /** `name` and `value`. Names repeat, and their order matters. */
    XPSC_DSF_PROPERTY = 0,
    /** Entry number `definition` of `table`; `name` is its path, or a raster's name. */
    XPSC_DSF_DEFINITION = 1,
    /** `raster`, with its number in `definition`, its `name`, and the samples in `value`. */
    XPSC_DSF_RASTER = 2,
    /** Puts the items that follow under `filter`. */
    XPSC_DSF_FILTER = 3,
    /** One point: longitude, latitude, heading and, unless it is on the ground, `height`. */
    XPSC_DSF_OBJECT = 4,
    /** `parameter` and `windings`; xpsc_dsf_polygon_layout() says what the planes mean. */
    XPSC_DSF_POLYGON = 5,
    /**
     * A chain from one junction to the next, with `subtype` and `draped`. The planes are longitude,
     * latitude, elevation and junction ID, and the points are as stored, in either encoding.
     */
    XPSC_DSF_ROAD = 6,
    /**
     * Begins a terrain patch: `flags`, `lod_near`, `lod_far`, and no points, but their `planes`
     * and `pool`. It lasts until the next patch; items of other kinds may come in between.
     */
    XPSC_DSF_PATCH = 7,
    /** Triangles of the current patch, whose members it repeats: `primitive` and the vertices. */
    XPSC_DSF_PRIMITIVE = 8,
    /** A comment in the command stream that sets no filter or height mode: `value`. */
    XPSC_DSF_COMMENT = 9,
    /** An unknown atom: its four letters in `name`, its `parent`, and its payload in `value`. */
    XPSC_DSF_ATOM = 10
} xpsc_dsf_kind;

typedef enum xpsc_dsf_table {
    XPSC_DSF_TERRAINS = 0,
    XPSC_DSF_OBJECTS = 1,
    XPSC_DSF_POLYGONS = 2,
    XPSC_DSF_NETWORKS = 3,
    XPSC_DSF_RASTERS = 4
} xpsc_dsf_table;
#define XPSC_DSF_TABLES 5

/** What an object's fourth plane is measured from. */
typedef enum xpsc_dsf_height {
    XPSC_DSF_ON_GROUND = 0, /**< It has no height. */
    XPSC_DSF_MSL = 1,       /**< Metres above sea level. */
    XPSC_DSF_AGL = 2        /**< Metres above the ground. */
} xpsc_dsf_height;

typedef enum xpsc_dsf_primitive {
    XPSC_DSF_TRIANGLES = 0,
    XPSC_DSF_STRIP = 1,
    XPSC_DSF_FAN = 2
} xpsc_dsf_primitive;

/** A raster's header. Samples are little-endian; rows run west to east, the southern one first. */
typedef struct xpsc_dsf_raster {
    uint32_t width, height;
    float scale, offset; /**< A value is sample * scale + offset. */
    /** Bits 0 and 1: float, signed, unsigned, normalised. Bit 2: samples lie on the edges. */
    uint16_t flags;
    uint8_t version; /**< 1. */
    uint8_t sample_size;
} xpsc_dsf_raster;

/**
 * One thing in a tile. Objects, polygons, roads, patches and primitives all have `table`,
 * `definition`, that definition's path in `name`, `filter` and `points`.
 */
typedef struct xpsc_dsf_item {
    size_t size;
    xpsc_dsf_kind kind;
    xpsc_dsf_table table;
    uint32_t definition;
    /**
     * The number of a `sim/filter/aptid` property, or -1 for none. A writer takes it from
     * XPSC_DSF_FILTER items alone.
     */
    int32_t filter;
    uint64_t offset; /**< Of its string, atom or command in the unpacked file. */
    xpsc_text name, value;
    xpsc_dsf_points points;

    const uint32_t *windings; /**< The number of points in each winding, which follow in turn. */
    size_t winding_count;
    uint32_t parameter;

    uint32_t subtype;
    /** Elevations are stacking levels and control marks, not metres above sea level. */
    bool draped;

    xpsc_dsf_height height;

    uint32_t flags; /**< Bit 0: solid. Bit 1: drawn over another patch. */
    float lod_near, lod_far;
    xpsc_dsf_primitive primitive;

    xpsc_dsf_raster raster;
    xpsc_text parent; /**< "HEAD", "DEFN", "GEOD" or "DEMS"; empty at the top level. */
} xpsc_dsf_item;

/** Only a network's `.net` file says whether its roads are draped; the tile does not. */
typedef enum xpsc_dsf_draping {
    /** Go by the names of X-Plane's own networks, and otherwise by the elevations. */
    XPSC_DSF_DRAPING_GUESS = 0,
    XPSC_DSF_DRAPING_DRAPED = 1,
    XPSC_DSF_DRAPING_ABSOLUTE = 2
} xpsc_dsf_draping;

typedef struct xpsc_dsf_read_options {
    size_t size;
    xpsc_dsf_draping draping;
    bool rescue;   /**< A wrong MD5 is a warning, not an error. */
    bool raw_only; /**< Leave `values` NULL, which is faster. */
} xpsc_dsf_read_options;

/** Holds a tile's bytes, the pools used so far, and one item. */
typedef struct xpsc_dsf_reader xpsc_dsf_reader;

/**
 * Read all of `source`, and check its atoms and its MD5. Pools and commands are checked as they
 * are reached.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if it is not a DSF; XPSC_E_CHECKSUM; XPSC_E_DATA; XPSC_E_LIMIT;
 *         XPSC_E_UNSUPPORTED for another version or 7z codec; a failure of the source.
 */
XPSC_API xpsc_status xpsc_dsf_reader_new(xpsc_source *source, const xpsc_dsf_read_options *options,
                                         xpsc_dsf_reader **reader, xpsc_error *err);
XPSC_API void xpsc_dsf_reader_free(xpsc_dsf_reader *reader);

/**
 * Give the next item, or XPSC_END. First come the properties, the definitions table by table, the
 * unknown atoms and the rasters; then the commands' items in draw order.
 *
 * The item and its arrays are valid until the next call. Its texts and pools are valid until the
 * reader is freed.
 */
XPSC_API xpsc_status xpsc_dsf_next(xpsc_dsf_reader *reader, const xpsc_dsf_item **item,
                                   xpsc_error *err);

/** Go back to the first item. Warnings that were given are not given again. */
XPSC_API void xpsc_dsf_rewind(xpsc_dsf_reader *reader);

/** The value of the first property called `name`. @return Whether there is one. */
XPSC_API bool xpsc_dsf_property(const xpsc_dsf_reader *reader, const char *name, xpsc_text *value);

/** Pool number `index` of those with 16 or 32 `bits`, or NULL past the last. */
XPSC_API const xpsc_dsf_pool *xpsc_dsf_pool_at(const xpsc_dsf_reader *reader, uint32_t bits,
                                               size_t index);

/**
 * The current item as V/C paths, valid until the next item: one for a road, one for each winding
 * of a polygon, none for anything else.
 *
 * A road's quadratics become cubics, and `z` is its elevation; a draped road's controls have 0.
 * The tag of its two ends is their junction ID. A curved polygon's coincident records become one
 * vertex, whose tag is its wall or beach subtype; `z` is a tree's height or an old beach's
 * elevation.
 *
 * @param textures  May be NULL. Receives NULL, or for a polygon with texture coordinates as many
 *                  paths again, which match point for point and have s and t as x and y.
 * @return XPSC_OK; XPSC_E_MEMORY; XPSC_E_DATA if a road has a forbidden number of controls, after
 *         which reading can go on.
 */
XPSC_API xpsc_status xpsc_dsf_paths(xpsc_dsf_reader *reader, const xpsc_path **paths,
                                    const xpsc_path **textures, size_t *count, xpsc_error *err);

/** What a polygon draws, from its definition's extension. */
typedef enum xpsc_dsf_polygon_type {
    XPSC_DSF_UNKNOWN_POLYGON = 0,
    XPSC_DSF_LINE = 1,           /**< .lin */
    XPSC_DSF_STRING = 2,         /**< .str */
    XPSC_DSF_DRAPED_POLYGON = 3, /**< .pol */
    XPSC_DSF_FACADE = 4,         /**< .fac */
    XPSC_DSF_FOREST = 5,         /**< .for */
    XPSC_DSF_BEACH = 6,          /**< .bch */
    XPSC_DSF_AUTOGEN_BLOCK = 7,  /**< .agb */
    XPSC_DSF_AUTOGEN_STRING = 8  /**< .ags */
} xpsc_dsf_polygon_type;

/** What a polygon's planes mean. A plane number of 0 says that there is no such plane. */
typedef struct xpsc_dsf_layout {
    xpsc_dsf_polygon_type type;
    bool known;              /**< The type has a layout with this many planes. */
    bool closed;             /**< Windings are rings. Facades are taken to be. */
    bool scattered;          /**< The points are single trees, with no sides between them. */
    uint8_t control;         /**< The first of two planes with the Bezier control. */
    uint8_t texture;         /**< The first of two with texture coordinates. */
    uint8_t texture_control; /**< The first of two with their control. */
    uint8_t tag;             /**< A facade's wall, or a beach's subtype. */
    uint8_t height;          /**< A tree's height, or an old beach's elevation. */
} xpsc_dsf_layout;

XPSC_API xpsc_dsf_layout xpsc_dsf_polygon_layout(xpsc_text definition, uint32_t parameter,
                                                 size_t planes);

#ifdef __cplusplus
}
#endif
#endif
