/* A tile in memory: its bytes, and where its atoms, strings, pools and rasters lie in them. */
#ifndef XPI_DSF_TILE_H
#define XPI_DSF_TILE_H

#include "base/memory.h"
#include "dsf/format.h"

/* The remedy for anything that is wrong inside a tile. */
#define XPI_DSF_REMEDY "get a fresh copy of the tile, or export it again"

typedef struct xpi_dsf_atom {
    const uint8_t *data; /* The payload. */
    uint32_t size;
    uint32_t id;
    uint32_t parent; /* An id, or 0 at the top level. */
    bool nests;      /* Its payload is the atoms that follow it in the list. */
    bool unknown;
    char name[5];
} xpi_dsf_atom;

typedef struct xpi_dsf_stored_pool {
    xpsc_dsf_pool pool;
    const xpi_dsf_atom *atom;
    const uint8_t *planes; /* Where the first is stored. */
    void *words; /* NULL until it is decoded; then plane after plane of uint16_t or uint32_t. */
} xpi_dsf_stored_pool;

typedef struct xpi_dsf_stored_raster {
    xpsc_dsf_raster header;
    const xpi_dsf_atom *info, *samples;
} xpi_dsf_stored_raster;

typedef XPI_ARRAY(xpsc_text) xpi_dsf_strings;

/* Indices of `pools`. */
enum {
    XPI_DSF_NARROW,
    XPI_DSF_WIDE
};

typedef struct xpi_dsf_tile {
    const xpsc_context *context;
    const char *name;
    xpsc_dsf_read_options options;
    xpi_bytes bytes; /* The whole file. */

    XPI_ARRAY(xpi_dsf_atom) atoms; /* In file order. */
    xpi_dsf_strings properties;    /* Name, value, name, value... */
    xpi_dsf_strings tables[XPSC_DSF_TABLES];
    xpi_dsf_strings airports;     /* The value of each filter. */
    int *levels[XPSC_DSF_TABLES]; /* Of each object and polygon definition. */
    XPI_ARRAY(xpi_dsf_stored_pool) pools[2];
    XPI_ARRAY(xpi_dsf_stored_raster) rasters;
    const xpi_dsf_atom *commands;

    xpi_arena arena;
    bool *draped; /* For each network, once xpi_dsf_draped() has been asked. */
    bool warned_of_subtype, warned_of_offset;
} xpi_dsf_tile;

/* Read and index all of `source`. Free the tile whatever the result. `options` may be NULL. */
xpsc_status xpi_dsf_tile_load(xpi_dsf_tile *tile, xpsc_source *source,
                              const xpsc_dsf_read_options *options, xpsc_error *err);
void xpi_dsf_tile_free(xpi_dsf_tile *tile);

/* The two halves of loading: checking the header, which consumes nothing, and the rest. */
xpsc_status xpi_dsf_tile_begin(xpi_dsf_tile *tile, xpsc_source *source,
                               const xpsc_dsf_read_options *options, xpsc_error *err);
xpsc_status xpi_dsf_tile_read(xpi_dsf_tile *tile, xpsc_source *source, xpsc_error *err);

/* Find the atoms of a loaded tile and index what they hold. */
xpsc_status xpi_dsf_tile_index(xpi_dsf_tile *tile, xpsc_error *err);

/* Whether `parent`, or the top level for 0, holds atoms, and the format has none of this id there.
 */
bool xpi_dsf_is_free_atom(uint32_t parent, uint32_t id);

/* The first atom with this parent and id that follows `after`, which may be NULL. */
const xpi_dsf_atom *xpi_dsf_find_atom(const xpi_dsf_tile *tile, uint32_t parent, uint32_t id,
                                      const xpi_dsf_atom *after);

bool xpi_dsf_tile_property(const xpi_dsf_tile *tile, const char *name, xpsc_text *value);

/* As xpi_dsf_airport(). */
xpsc_text xpi_dsf_tile_airport(const xpi_dsf_tile *tile, const xpsc_dsf_item *item);

/* A raster may lack its name. */
static inline xpsc_text xpi_dsf_raster_name(const xpi_dsf_tile *tile, size_t raster)
{
    const xpi_dsf_strings *names = &tile->tables[XPSC_DSF_RASTERS];
    return raster < names->count ? names->items[raster] : xpsc_text_of("");
}

static inline uint64_t xpi_dsf_offset(const xpi_dsf_tile *tile, const void *at)
{
    return (uint64_t)((const char *)at - tile->bytes.items);
}

static inline const uint8_t *xpi_dsf_atom_start(const xpi_dsf_atom *atom)
{
    return atom->data - XPI_DSF_ATOM_HEADER_SIZE;
}

static inline xpsc_text xpi_dsf_payload(const xpi_dsf_atom *atom)
{
    return (xpsc_text){(const char *)atom->data, atom->size};
}

static inline xpi_place xpi_dsf_place(const xpi_dsf_tile *tile, const xpi_dsf_atom *atom,
                                      const void *at)
{
    return xpi_at_offset(tile->name, xpi_dsf_offset(tile, at), atom->name);
}

/* xpi_dsf_fail(tile, err, atom, at, code, format, ...): the byte at `at` in `atom` is wrong. */
#define xpi_dsf_fail(tile, err, atom, at, code, ...)                                               \
    xpi_fail(err, XPSC_E_DATA, xpi_dsf_place(tile, atom, at), code, XPI_DSF_REMEDY, __VA_ARGS__)

/* Pair the pools with their scales, and check that each could hold what it claims to. */
xpsc_status xpi_dsf_index_pools(xpi_dsf_tile *tile, xpsc_error *err);

/* Decode the plane at `*next`, which moves on to the following one. */
xpsc_status xpi_dsf_decode_plane(const xpi_dsf_tile *tile, const xpi_dsf_stored_pool *stored,
                                 const uint8_t **next, void *words, xpsc_error *err);

xpsc_status xpi_dsf_decode_pool(xpi_dsf_tile *tile, xpi_dsf_stored_pool *stored, xpsc_error *err);

/* Make sure that a pool has its `words`. */
static inline xpsc_status xpi_dsf_use_pool(xpi_dsf_tile *tile, xpi_dsf_stored_pool *stored,
                                           xpsc_error *err)
{
    return stored->words ? XPSC_OK : xpi_dsf_decode_pool(tile, stored, err);
}

/* Where each plane of a pool starts, and where the last ends. `starts` has room for them all. */
xpsc_status xpi_dsf_find_planes(const xpi_dsf_tile *tile, const xpi_dsf_stored_pool *stored,
                                const uint8_t **starts, xpsc_error *err);

/* One value of a decoded pool. */
XPI_INLINE double xpi_dsf_pool_value(const xpi_dsf_stored_pool *stored, size_t index, size_t plane)
{
    size_t at = plane * stored->pool.count + index;
    uint32_t word = stored->pool.bits == 16 ? ((const uint16_t *)stored->words)[at]
                                            : ((const uint32_t *)stored->words)[at];
    return xpi_dsf_value(stored->pool.scales[plane], stored->pool.bits, word);
}

/* Copy the integers of one point, and give the end of the copy. */
XPI_INLINE uint32_t *xpi_dsf_copy_point(const xpi_dsf_stored_pool *stored, size_t index,
                                        uint32_t *out)
{
    size_t planes = stored->pool.planes, count = stored->pool.count;
    if (stored->pool.bits == 16) {
        const uint16_t *words = stored->words;
        for (size_t plane = 0; plane < planes; plane++)
            out[plane] = words[plane * count + index];
    } else {
        const uint32_t *words = stored->words;
        for (size_t plane = 0; plane < planes; plane++)
            out[plane] = words[plane * count + index];
    }
    return out + planes;
}

/* Whether the roads of a network are draped, by the tile's options or else by a guess. */
xpsc_status xpi_dsf_draped(xpi_dsf_tile *tile, uint32_t network, bool *draped, xpsc_error *err);

#endif
