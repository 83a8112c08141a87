/* A loaded tile, and where its triangles lie in its pools. */
#ifndef XPI_TERRAIN_TERRAIN_H
#define XPI_TERRAIN_TERRAIN_H

#include "dsf/commands.h"
#include "geom/index.h"
#include <xpsc/terrain.h>

/* Each corner is the number of a 16-bit pool times 65536, plus the vertex's place in it. */
typedef struct xpi_terrain_triangle {
    uint32_t corners[3];
} xpi_terrain_triangle;

typedef struct xpi_terrain_span {
    uint32_t first, count; /* Of triangles. */
} xpi_terrain_span;

typedef struct xpi_terrain_part {
    xpi_dsf_patch patch;
    xpi_terrain_span triangles;
} xpi_terrain_part;

/* A few solid triangles that lie together. */
typedef struct xpi_terrain_group {
    xpsc_box box;
    xpi_terrain_span triangles;
} xpi_terrain_group;

/* What has been worked out for each vertex of a pool. Both are NULL until they are needed. */
typedef struct xpi_terrain_pool {
    xpsc_point *places;
    uint32_t *numbers; /* In the patch that was last given. The others are stale. */
} xpi_terrain_pool;

struct xpsc_terrain {
    xpi_dsf_tile tile;
    xpi_arena arena;
    XPI_ARRAY(xpsc_raster) rasters;
    const xpsc_raster *elevation; /* Or NULL. */
    bool warned_of_elevation;

    XPI_ARRAY(xpi_terrain_part) parts;
    XPI_ARRAY(xpi_terrain_triangle) triangles;
    xpi_terrain_pool *pools;

    /* The patch that was last given. `corners` says where each of its vertices is stored. */
    xpsc_terrain_patch patch;
    XPI_ARRAY(uint32_t) corners, numbers;
    XPI_ARRAY(double) values;

    bool indexed;
    XPI_ARRAY(xpi_terrain_group) groups;
    xpi_box_index index; /* Of the groups. */
};

static inline xpi_dsf_stored_pool *xpi_terrain_pool_of(const xpsc_terrain *terrain, uint32_t corner)
{
    return &terrain->tile.pools[XPI_DSF_NARROW].items[corner >> 16];
}

/* The height of a corner whose pool is decoded, from the raster if it says so, or NaN. */
xpsc_status xpi_terrain_height(xpsc_terrain *terrain, uint32_t corner, double *metres,
                               xpsc_error *err);

/* raster.c */

/* Fill `rasters` and `elevation`. */
xpsc_status xpi_terrain_find_rasters(xpsc_terrain *terrain, xpsc_error *err);

/* Take a caller's raster, whose header must describe its samples unless it may have none. */
xpsc_status xpi_raster_take(const xpsc_raster *given, bool may_be_empty, xpsc_raster *raster,
                            xpsc_error *err);

double xpi_raster_at(const xpsc_raster *raster, xpsc_point position, bool nearest);

#endif
