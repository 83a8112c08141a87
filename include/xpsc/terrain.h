/*
 * A tile's ground: its mesh as triangles, its rasters as values, and the elevation at a point.
 * Everything comes and goes as flat arrays.
 *
 * Callers copy xpsc_terrain_patch and xpsc_raster and hand them back, so both are frozen.
 */
#ifndef XPSC_TERRAIN_H
#define XPSC_TERRAIN_H

#include <xpsc/dsf_write.h>
#include <xpsc/geom.h>

#ifdef __cplusplus
extern "C" {
#endif

/** One tile in memory. Calls that do not take it as const must not run at the same time. */
typedef struct xpsc_terrain xpsc_terrain;

/**
 * Read all of a tile. The source may then be freed. An overlay loads too, and has no patches.
 *
 * @return As xpsc_dsf_reader_new() and xpsc_dsf_next().
 */
XPSC_CHECKED xpsc_status xpsc_terrain_load(xpsc_source *source,
                                           const xpsc_dsf_read_options *options,
                                           xpsc_terrain **terrain, xpsc_error *err);
XPSC_API void xpsc_terrain_free(xpsc_terrain *terrain);

/**
 * The height of the ground at each position, in metres above sea level: that of the highest solid
 * triangle there. It is NaN where there is none. The first call builds an index.
 *
 * @return XPSC_OK; XPSC_E_DATA for a damaged pool; XPSC_E_MEMORY.
 */
XPSC_CHECKED xpsc_status xpsc_terrain_elevations(xpsc_terrain *terrain, const xpsc_point *positions,
                                                 size_t count, double *metres, xpsc_error *err);

/* Meshes */

/** The flags of a patch. */
#define XPSC_PATCH_SOLID 1u   /**< Aircraft stand on it. */
#define XPSC_PATCH_OVERLAY 2u /**< It is drawn over another patch. */

/** The triangles that share a terrain and its flags. */
typedef struct xpsc_terrain_patch {
    size_t size;
    xpsc_text terrain; /**< The path of its definition. */
    uint32_t flags;
    float lod_near, lod_far; /**< Metres. 0 and -1 mean that it is always drawn. */
    /** Longitude, latitude, height, the normal's x and z, and any that the terrain asks for. */
    size_t planes;
    size_t vertex_count;
    /** Plane `p` of vertex `i` is at `i * planes + p`. A height of -32768 refers to the raster. */
    const double *vertices;
    /** Each vertex's height, from the raster where it says so, or NaN. Writing ignores these. */
    const double *elevations;
    size_t triangle_count;
    /** Three vertex numbers for each. Ground that faces up runs clockwise, seen from above. */
    const uint32_t *triangles;
} xpsc_terrain_patch;

XPSC_API size_t xpsc_terrain_patch_count(const xpsc_terrain *terrain);

/**
 * Give a patch, whatever primitives hold its triangles. It is valid until the next such call.
 *
 * @return XPSC_OK; XPSC_END past the last; XPSC_E_DATA for a damaged pool; XPSC_E_MEMORY.
 */
XPSC_CHECKED xpsc_status xpsc_terrain_get_patch(xpsc_terrain *terrain, size_t index,
                                                const xpsc_terrain_patch **patch, xpsc_error *err);

/**
 * Add a patch to a tile. Its triangles are joined into strips, and each faces as it did.
 *
 * @return As xpsc_dsf_write().
 */
XPSC_CHECKED xpsc_status xpsc_dsf_write_patch(xpsc_dsf_writer *writer,
                                              const xpsc_terrain_patch *patch, xpsc_error *err);

/* Rasters */

/** The flags of a raster's header: one kind of sample, and perhaps XPSC_RASTER_ON_EDGES. */
#define XPSC_RASTER_FLOAT 0u
#define XPSC_RASTER_SIGNED 1u
#define XPSC_RASTER_UNSIGNED 2u
#define XPSC_RASTER_NORMALISED 3u /**< Unsigned, and taken to run from 0 to 1. */
#define XPSC_RASTER_ON_EDGES                                                                       \
    4u /**< The outer samples lie on the tile's edges, not half a step in. */

typedef struct xpsc_raster {
    size_t size;
    xpsc_text name;
    xpsc_dsf_raster header;
    xpsc_text samples; /**< As they are stored. */
    /* Writing ignores the rest, which is NaN if the tile lacks its bounds. */
    xpsc_box bounds;        /**< Of the tile. */
    xpsc_point first, step; /**< Where the south-west sample lies, and the degrees to the next. */
} xpsc_raster;

/** A raster by its number or its name, or NULL. It lasts as long as the terrain. */
XPSC_API const xpsc_raster *xpsc_terrain_raster(const xpsc_terrain *terrain, size_t index);
XPSC_API const xpsc_raster *xpsc_terrain_find_raster(const xpsc_terrain *terrain, const char *name);

/**
 * Fill `width * height` values, with scale and offset applied. Rows run west to east, and the
 * southern one is first.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if the header does not describe the samples.
 */
XPSC_CHECKED xpsc_status xpsc_raster_values(const xpsc_raster *raster, double *values,
                                            xpsc_error *err);

/**
 * The value at each position, or NaN outside the bounds. It is interpolated between the four
 * samples around it, unless the `nearest` one is asked for.
 *
 * @return As xpsc_raster_values().
 */
XPSC_CHECKED xpsc_status xpsc_raster_sample(const xpsc_raster *raster, const xpsc_point *positions,
                                            size_t count, bool nearest, double *values,
                                            xpsc_error *err);

/**
 * The inverse of xpsc_raster_values(): round values to the `width * height * sample_size` bytes
 * that `header` describes.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if the header is malformed, or cannot hold one of the values.
 */
XPSC_CHECKED xpsc_status xpsc_raster_encode(const xpsc_dsf_raster *header, const double *values,
                                            void *samples, xpsc_error *err);

/**
 * Copy a tile with other rasters, and every other byte as it was. Each of `rasters` replaces the
 * one of its name, or is added; one with no `samples` is removed. The caller commits the sink; a
 * failure spoils it.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT for a malformed raster; a failure of the tile or the sink.
 */
XPSC_CHECKED xpsc_status xpsc_dsf_set_rasters(xpsc_source *source, xpsc_sink *sink,
                                              const xpsc_raster *rasters, size_t count,
                                              const xpsc_dsf_read_options *options,
                                              xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
