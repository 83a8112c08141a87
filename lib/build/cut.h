/* Cutting paths at the borders of tiles, with nothing lost. */
#ifndef XPI_BUILD_CUT_H
#define XPI_BUILD_CUT_H

#include "dsf/format.h"
#include "geom/segments.h"
#include <xpsc/features.h>

/* Paths in one tile: an outline with its holes, one line, or points. */
typedef struct xpi_tile_part {
    int west, south;
    const xpsc_path *paths, *textures;
    size_t count;
    bool cut[2]; /* Whether a line's start and its end were made by cutting. */
} xpi_tile_part;

typedef xpsc_status xpi_tile_part_fn(void *user, const xpi_tile_part *part, xpsc_error *err);

typedef struct xpi_cutting {
    const xpsc_context *context;
    xpsc_geometry geometry;
    bool whole;    /* Do not cut: give all in the tile that is under the middle of their bounds. */
    bool polygons; /* Cut further whatever is more than one polygon of a tile can hold. */
    /* Degrees. A vertex this near to a border is put on it, so that no sliver is cut off. */
    double snap;
    xpi_tile_part_fn *take;
    void *user;
} xpi_cutting;

static inline bool xpi_is_on_a_border(const xpsc_path_point *point)
{
    return point->x == floor(point->x) || point->y == floor(point->y);
}

static inline bool xpi_fits_one_polygon(size_t paths, size_t points)
{
    return paths <= XPI_DSF_MAX_LIST && points + paths <= UINT16_MAX;
}

/* Whether the paths lie in one tile as they are, give or take `snap`; and if so in which. */
bool xpi_is_in_one_tile(const xpsc_path *paths, size_t count, double snap, int *west, int *south);

/*
 * Give each part of the paths. Outlines must run counter-clockwise, and holes clockwise. Curves
 * stay curves, and tags, heights and `textures` (which may be NULL) follow their points.
 */
xpsc_status xpi_cut(const xpi_cutting *cutting, const xpsc_path *paths, const xpsc_path *textures,
                    size_t count, xpsc_error *err);

#endif
