/*
 * Skimming a tile through a window that stays in the cache. Touching fresh memory for a whole base
 * mesh costs more than decoding it, so the pages under its planes and samples are never touched.
 * Without this, counting a base mesh misses the benchmark's target.
 */
#include "base/context.h"
#include "dsf/md5.h"
#include "dsf/planes.h"
#include "dsf/roads.h"
#include "dsf/summary.h"
#include "io/source.h"

enum {
    WINDOW_SIZE = 1 << 16,
    LEAST_TILE_SIZE = 4 * WINDOW_SIZE,
    PACKET_SIZE_MAX = 1 + 4 * XPI_PACKET_MAX,
    WORDS_AT_ONCE = 4096
};

typedef struct skimmer {
    xpi_dsf_tile *tile;
    xpsc_source *source;
    xpi_dsf_roles *roles;
    xpi_digest digest;
    size_t position, read, end; /* In the file: of `next`, of the window's end, of the digest. */
    const uint8_t *next;
    uint8_t window[WINDOW_SIZE];
    union {
        uint16_t narrow[WORDS_AT_ONCE];
        uint32_t wide[WORDS_AT_ONCE];
    } words;
} skimmer;

xpsc_status xpi_dsf_roles_add(const xpsc_context *context, xpi_dsf_roles *roles, size_t count,
                              xpsc_error *err)
{
    uint8_t *pool = xpi_arena_alloc(context, &roles->arena, count, 1);
    return pool ? XPI_PUSH(context, roles->pools, pool, err) : xpi_fail_memory(err);
}

/* Have a whole packet in the window, and give how many of its bytes come before `stop`. */
static xpsc_status fill(skimmer *self, size_t stop, size_t *size, xpsc_error *err)
{
    size_t held = self->read - self->position;
    if (held < PACKET_SIZE_MAX && self->read < self->end) {
        size_t room = WINDOW_SIZE - held, left = self->end - self->read, got;
        memmove(self->window, self->next, held);
        self->next = self->window;
        XPI_TRY(xpsc_source_read(self->source, self->window + held, room < left ? room : left, &got,
                                 err));
        xpi_digest_add(&self->digest, self->window + held, got);
        self->read += got;
    }
    *size = (self->read < stop ? self->read : stop) - self->position;
    return *size > 0 ? XPSC_OK : XPSC_END;
}

static void advance(skimmer *self, size_t size)
{
    self->next += size;
    self->position += size;
}

static xpsc_status pass(skimmer *self, size_t stop, bool keep, xpsc_error *err)
{
    for (size_t size; self->position < stop; advance(self, size)) {
        XPI_TRY(fill(self, stop, &size, err));
        if (keep)
            memcpy(self->tile->bytes.items + self->position, self->next, size);
    }
    return XPSC_OK;
}

/* Keep `size` bytes, which must end by `stop`, and give where they now are. */
static xpsc_status take(skimmer *self, size_t size, size_t stop, const uint8_t **bytes,
                        xpsc_error *err)
{
    *bytes = (const uint8_t *)self->tile->bytes.items + self->position;
    return size <= stop - self->position ? pass(self, self->position + size, true, err) : XPSC_END;
}

/* `roles` is NULL but for junction IDs. */
static xpsc_status skim_plane(skimmer *self, xpi_plane_cursor cursor, size_t stop, uint8_t *roles,
                              xpsc_error *err)
{
    size_t size;
    XPI_TRY(fill(self, stop, &size, err));
    cursor.mode = *self->next;
    advance(self, 1);
    while (cursor.mode < XPI_PLANE_MODES && cursor.left > 0) {
        XPI_TRY(fill(self, stop, &size, err));
        const uint8_t *next = self->next;
        size_t before = cursor.left;
        if (xpi_plane_decode_some(&cursor, &next, next + size, &self->words, WORDS_AT_ONCE) !=
                XPI_PLANE_OK ||
            cursor.left == before)
            return XPSC_END;
        advance(self, (size_t)(next - self->next));
        for (size_t word = 0, count = before - cursor.left; roles && word < count; word++) {
            uint32_t id = self->words.wide[word];
            *roles++ = id == 0                     ? XPI_ROAD_VERTEX
                       : id == XPSC_DSF_CONTROL_ID ? XPI_ROAD_VC_CONTROL
                                                   : XPI_ROAD_JUNCTION;
        }
    }
    return cursor.mode < XPI_PLANE_MODES ? XPSC_OK : XPSC_END;
}

static xpsc_status skim_pool(skimmer *self, uint32_t bits, size_t stop, xpsc_error *err)
{
    const uint8_t *header;
    XPI_TRY(take(self, XPI_DSF_POOL_HEADER_SIZE, stop, &header, err));
    xpi_plane_cursor cursor = {.bits = bits, .left = xpi_load32(header)};
    size_t planes = header[4];
    if (planes * (uint64_t)cursor.left * (bits / 8) >
        xpi_limit(self->tile->context, XPSC_LIMIT_POOL))
        return XPSC_END;
    if (bits == 32 && planes <= XPI_ROAD_ID)
        XPI_TRY(xpi_dsf_roles_add(self->tile->context, self->roles, 0, err));
    for (size_t plane = 0; plane < planes; plane++) {
        uint8_t *roles = NULL;
        if (bits == 32 && plane == XPI_ROAD_ID) {
            XPI_TRY(xpi_dsf_roles_add(self->tile->context, self->roles, cursor.left, err));
            roles = self->roles->pools.items[self->roles->pools.count - 1];
        }
        XPI_TRY(skim_plane(self, cursor, stop, roles, err));
    }
    return pass(self, stop, false, err);
}

static xpsc_status skim_payload(skimmer *self, uint32_t parent, uint32_t id, size_t stop,
                                xpsc_error *err)
{
    if (parent == XPI_DSF_GEOD && (id == XPI_DSF_POOL || id == XPI_DSF_PO32))
        return skim_pool(self, id == XPI_DSF_POOL ? 16 : 32, stop, err);
    if (parent == XPI_DSF_DEMS && id == XPI_DSF_DEMD)
        return pass(self, stop, false, err);
    const uint8_t *payload;
    size_t size = stop - self->position;
    XPI_TRY(take(self, size, stop, &payload, err));
    /* The roles were taken from the integers, which is right only if the IDs are not scaled. */
    bool scaled = id == XPI_DSF_SC32 && size / 8 > XPI_ROAD_ID &&
                  xpi_load_float(payload + 8 * XPI_ROAD_ID) != 0;
    return scaled ? XPSC_END : XPSC_OK;
}

static xpsc_status skim_atoms(skimmer *self, xpsc_error *err)
{
    size_t parent_end = self->end;
    uint32_t parent = 0;
    bool seen_geometry = false;
    while (self->position < self->end) {
        const uint8_t *header;
        if (self->position == parent_end) {
            parent = 0;
            parent_end = self->end;
        }
        size_t start = self->position;
        XPI_TRY(take(self, XPI_DSF_ATOM_HEADER_SIZE, parent_end, &header, err));
        uint32_t id = xpi_load32(header), length = xpi_load32(header + 4);
        if (length < XPI_DSF_ATOM_HEADER_SIZE || length > parent_end - start)
            return XPSC_END;
        if (parent == 0 && (id == XPI_DSF_DEMS || (id == XPI_DSF_GEOD && !seen_geometry))) {
            seen_geometry = seen_geometry || id == XPI_DSF_GEOD;
            parent = id;
            parent_end = start + length;
        } else {
            XPI_TRY(skim_payload(self, parent, id, start + length, err));
        }
    }
    return XPSC_OK;
}

static xpsc_status skim_file(skimmer *self, xpsc_error *err)
{
    uint8_t digest[XPI_DSF_DIGEST_SIZE];
    size_t size;
    xpi_digest_begin(&self->digest, self->tile->context);
    xpsc_status status = pass(self, XPI_DSF_HEADER_SIZE, true, err);
    if (status == XPSC_OK)
        status = skim_atoms(self, err);
    xpi_digest_end(&self->digest, digest);
    XPI_TRY(status);
    XPI_TRY(xpsc_source_read(self->source, self->window, sizeof digest + 1, &size, err));
    return size == sizeof digest && memcmp(digest, self->window, size) == 0 ? XPSC_OK : XPSC_END;
}

xpsc_status xpi_dsf_skim(xpi_dsf_tile *tile, xpsc_source *source, xpi_dsf_roles *roles,
                         xpsc_error *err)
{
    uint64_t size = xpi_source_stored_size(source);
    if (!xpi_source_can_unwrap(source) || xpi_source_compression(source) != XPSC_COMPRESSION_NONE ||
        size < LEAST_TILE_SIZE || size > xpi_limit(tile->context, XPSC_LIMIT_UNPACKED) ||
        size > SIZE_MAX / 2)
        return XPSC_END;
    XPI_TRY(XPI_RESERVE(tile->context, tile->bytes, (size_t)size, err));
    skimmer *self = xpi_alloc_zeroed(tile->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->tile = tile;
    self->source = source;
    self->roles = roles;
    self->next = self->window;
    self->end = (size_t)size - XPI_DSF_DIGEST_SIZE;
    xpsc_status status = skim_file(self, err);
    xpi_free(tile->context, self);
    if (status == XPSC_OK)
        tile->bytes.count = (size_t)size;
    if (status != XPSC_END)
        return status;
    roles->pools.count = 0;
    XPI_TRY(xpi_source_rewind(source, err));
    return XPSC_END;
}
