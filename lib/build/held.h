/*
 * The items of tiles, held back until the input has ended: only then are their order, their
 * density levels and the roads that meet known. What does not fit a fixed amount of memory waits
 * in a scratch file.
 */
#ifndef XPI_BUILD_HELD_H
#define XPI_BUILD_HELD_H

#include "base/hash.h"
#include <xpsc/features.h>

/* What is held as it is. Its strings must outlive the store. */
typedef struct xpi_held_facts {
    uint64_t order;
    xpi_place place;
    xpsc_text name; /* A definition, or the name of an exclusion's property. */
    xpsc_text airport;
    double heading, levels[2];
    int32_t density_level;
    uint32_t parameter; /* For a road, its subtype. */
    xpsc_feature_kind kind;
    xpsc_dsf_height height;
    bool from_tile, verbatim, walls, fit, numbered; /* As in the feature, or the network's road. */
    bool is_part;                                   /* Of a feature that was cut at tile borders. */
    bool cut[2];                                    /* A line starts or ends at such a cut. */
} xpi_held_facts;

typedef struct xpi_held {
    xpi_held_facts facts;
    const char *label;
    xpsc_text value;                   /* Of an exclusion. */
    const xpsc_path *paths, *textures; /* The textures may be NULL. */
    size_t count;
    xpsc_dsf_pool pool; /* It has no planes if there is none. */
} xpi_held;

typedef struct xpi_held_run {
    uint64_t offset;
    size_t size;
} xpi_held_run;

typedef struct xpi_held_tile {
    int west, south;
    XPI_ARRAY(xpi_held_run) runs; /* In the scratch file. */
    xpi_bytes recent;
    uint64_t size, last_order;
    bool unsorted;
} xpi_held_tile;

/* It starts zeroed, but for its context. */
typedef struct xpi_held_store {
    const xpsc_context *context;
    XPI_ARRAY(xpi_held_tile) tiles;
    xpi_hash_index index;
    size_t in_memory;
    bool has_scratch;
    int scratch;
    uint64_t scratch_size;
} xpi_held_store;

/* Keep a copy of the item for the tile with this south-west corner. */
xpsc_status xpi_hold(xpi_held_store *store, int west, int south, const xpi_held *item,
                     xpsc_error *err);

/* The item is valid during the call, which may change its points. */
typedef xpsc_status xpi_held_fn(void *user, const xpi_held *item, xpsc_error *err);

/* Give a tile's items by their order, and forget them. Nothing can be held after that. */
xpsc_status xpi_release_held(xpi_held_store *store, xpi_held_tile *tile, xpi_held_fn *take,
                             void *user, xpsc_error *err);

void xpi_held_store_free(xpi_held_store *store);

#endif
