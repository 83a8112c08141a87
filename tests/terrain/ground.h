/* Making meshes in memory and loading them again. */
#ifndef XPSC_TESTS_TERRAIN_GROUND_H
#define XPSC_TESTS_TERRAIN_GROUND_H

#include "support/support.h"
#include <xpsc/terrain.h>

/* It is written, then loaded. */
typedef struct ground {
    xpsc_sink *sink;
    xpsc_dsf_writer *writer;
    xpsc_terrain *terrain;
} ground;

/* Begin the tile that runs from 12 to 13 east and from 47 to 48 north. */
void ground_begin(ground *tile);
/* Finish writing, if there is a writer, and load the terrain. */
void ground_end(ground *tile, const xpsc_context *context);
void ground_free(ground *tile);

/* A solid patch of five planes. */
xpsc_terrain_patch patch_of(const double *vertices, size_t vertex_count, const uint32_t *triangles,
                            size_t triangle_count);

/*
 * A mesh of `side` by `side` squares that covers the tile, with its inner vertices moved, its
 * diagonals chosen and its triangles shuffled at random. Vertex `i` has the height i / 32.
 */
xpsc_terrain_patch random_patch(test_random *random, uint32_t side);
void free_patch(xpsc_terrain_patch *patch);

#endif
