/* Holding the items of tiles as records, in memory and in a scratch file. */
#include "build/held.h"

#include "base/context.h"
#include "io/os.h"
#include <errno.h>
#include <stdlib.h>

#define MOST_IN_MEMORY ((size_t)16 << 20)
#define SCRATCH_NAME "a temporary file"

/* Its label, value, scales, paths and points follow, each padded to keep the next aligned. */
typedef struct record {
    xpi_held_facts facts;
    uint32_t size, label_size, value_size, path_count;
    uint8_t planes, bits;
    bool textured;
} record;

static size_t padded(size_t size)
{
    return (size + 7) & ~(size_t)7;
}

static char *put(char *out, const void *data, size_t size)
{
    if (size)
        memcpy(out, data, size);
    memset(out + size, 0, padded(size) - size);
    return out + padded(size);
}

static void *take_bytes(char **in, size_t size)
{
    char *start = *in;
    *in += padded(size);
    return start;
}

static const xpsc_path *path_at(const xpi_held *item, size_t index)
{
    return index < item->count ? &item->paths[index] : &item->textures[index - item->count];
}

static xpsc_status find_tile(xpi_held_store *store, int west, int south, xpi_held_tile **tile,
                             xpsc_error *err)
{
    const int corner[] = {west, south};
    uint32_t hash = xpi_hash(0, corner, sizeof corner), number;
    xpi_hash_probe probe = xpi_hash_find(&store->index, hash);
    while (xpi_hash_next(&store->index, &probe, &number)) {
        *tile = &store->tiles.items[number];
        if ((*tile)->west == west && (*tile)->south == south)
            return XPSC_OK;
    }
    xpi_held_tile added = {.west = west, .south = south};
    XPI_TRY(XPI_PUSH(store->context, store->tiles, added, err));
    *tile = &store->tiles.items[store->tiles.count - 1];
    return xpi_hash_add(store->context, &store->index, hash, store->tiles.count - 1, err);
}

static void forget_recent(const xpi_held_store *store, xpi_held_tile *tile)
{
    xpi_free(store->context, tile->recent.items);
    tile->recent = (xpi_bytes){0};
}

static xpsc_status spill(xpi_held_store *store, xpsc_error *err)
{
    if (!store->has_scratch)
        XPI_TRY(xpi_os_check(xpi_os_open_scratch(&store->scratch), "create", SCRATCH_NAME, err));
    store->has_scratch = true;
    for (size_t i = 0; i < store->tiles.count; i++) {
        xpi_held_tile *tile = &store->tiles.items[i];
        xpi_held_run run = {store->scratch_size, tile->recent.count};
        if (!run.size)
            continue;
        XPI_TRY(xpi_os_check(xpi_os_write(store->scratch, tile->recent.items, run.size), "write",
                             SCRATCH_NAME, err));
        XPI_TRY(XPI_PUSH(store->context, tile->runs, run, err));
        store->scratch_size += run.size;
        forget_recent(store, tile);
    }
    store->in_memory = 0;
    return XPSC_OK;
}

xpsc_status xpi_hold(xpi_held_store *store, int west, int south, const xpi_held *item,
                     xpsc_error *err)
{
    size_t label_size = strlen(item->label) + 1, paths = item->count * (item->textures ? 2 : 1);
    size_t scales_size = item->pool.planes * sizeof(xpsc_dsf_scale);
    size_t size = padded(sizeof(record)) + padded(label_size) + padded(item->value.size) +
                  scales_size + padded(paths * sizeof(xpsc_path));
    for (size_t i = 0; i < paths; i++)
        size += path_at(item, i)->count * sizeof(xpsc_path_point);

    xpi_held_tile *tile;
    XPI_TRY(find_tile(store, west, south, &tile, err));
    tile->size += size;
    if (size > UINT32_MAX || tile->size > xpi_limit(store->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(store->context, XPSC_LIMIT_UNPACKED, item->facts.place, err);
    tile->unsorted |= item->facts.order < tile->last_order;
    tile->last_order = item->facts.order;

    record head;
    memset(&head, 0, sizeof head);
    head.facts = item->facts;
    head.size = (uint32_t)size;
    head.label_size = (uint32_t)label_size;
    head.value_size = (uint32_t)item->value.size;
    head.path_count = (uint32_t)item->count;
    head.planes = (uint8_t)item->pool.planes;
    head.bits = (uint8_t)item->pool.bits;
    head.textured = item->textures;
    XPI_TRY(XPI_RESERVE(store->context, tile->recent, tile->recent.count + size, err));
    char *out = put(tile->recent.items + tile->recent.count, &head, sizeof head);
    out = put(out, item->label, label_size);
    out = put(out, item->value.data, item->value.size);
    out = put(out, item->pool.scales, scales_size);
    xpsc_path *views = take_bytes(&out, paths * sizeof *views);
    for (size_t i = 0; i < paths; i++) {
        views[i] = *path_at(item, i);
        out = put(out, views[i].points, views[i].count * sizeof(xpsc_path_point));
    }
    tile->recent.count += size;
    store->in_memory += size;
    return store->in_memory > MOST_IN_MEMORY ? spill(store, err) : XPSC_OK;
}

static xpi_held unpack(char *in)
{
    const record *head = take_bytes(&in, sizeof *head);
    xpi_held item = {.facts = head->facts, .count = head->path_count};
    item.label = take_bytes(&in, head->label_size);
    item.value = (xpsc_text){take_bytes(&in, head->value_size), head->value_size};
    item.pool = (xpsc_dsf_pool){.scales = take_bytes(&in, head->planes * sizeof(xpsc_dsf_scale)),
                                .planes = head->planes,
                                .bits = head->bits};
    size_t paths = item.count * (head->textured ? 2 : 1);
    xpsc_path *views = take_bytes(&in, paths * sizeof *views);
    for (size_t i = 0; i < paths; i++)
        views[i].points = take_bytes(&in, views[i].count * sizeof(xpsc_path_point));
    item.paths = views;
    item.textures = head->textured ? views + item.count : NULL;
    return item;
}

typedef struct entry {
    uint64_t order;
    size_t offset;
} entry;

typedef struct release {
    xpi_held_store *store;
    xpi_held_fn *take;
    void *user;
    xpi_bytes bytes;
    XPI_ARRAY(entry) entries;
} release;

static int by_order(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static xpsc_status give_loaded(release *work, bool sort, xpsc_error *err)
{
    work->entries.count = 0;
    for (char *in = work->bytes.items; work->bytes.count;) {
        entry found = {0, (size_t)(in - work->bytes.items)};
        const record *head = take_bytes(&in, 0);
        found.order = head->facts.order;
        XPI_TRY(XPI_PUSH(work->store->context, work->entries, found, err));
        in += head->size;
        work->bytes.count -= head->size;
    }
    if (sort && work->entries.count)
        qsort(work->entries.items, work->entries.count, sizeof(entry), by_order);
    for (size_t i = 0; i < work->entries.count; i++) {
        xpi_held item = unpack(work->bytes.items + work->entries.items[i].offset);
        XPI_TRY(work->take(work->user, &item, err));
    }
    return XPSC_OK;
}

static xpsc_status load(release *work, xpi_held_run run, xpsc_error *err)
{
    const xpi_held_store *store = work->store;
    size_t end = work->bytes.count + run.size;
    XPI_TRY(XPI_RESERVE(store->context, work->bytes, end, err));
    int error = xpi_os_seek(store->scratch, run.offset);
    for (size_t got = 0; !error && work->bytes.count < end; work->bytes.count += got) {
        error = xpi_os_read(store->scratch, work->bytes.items + work->bytes.count,
                            end - work->bytes.count, &got);
        error = error || got ? error : EIO;
    }
    return xpi_os_check(error, "read", SCRATCH_NAME, err);
}

/* Only a tile whose items came out of order is loaded whole. */
static xpsc_status give_all(release *work, const xpi_held_tile *tile, xpsc_error *err)
{
    for (size_t i = 0; i < tile->runs.count; i++) {
        XPI_TRY(load(work, tile->runs.items[i], err));
        if (!tile->unsorted)
            XPI_TRY(give_loaded(work, false, err));
    }
    XPI_TRY(xpi_bytes_append(work->store->context, &work->bytes, tile->recent.items,
                             tile->recent.count, err));
    return give_loaded(work, tile->unsorted, err);
}

xpsc_status xpi_release_held(xpi_held_store *store, xpi_held_tile *tile, xpi_held_fn *take,
                             void *user, xpsc_error *err)
{
    release work = {.store = store, .take = take, .user = user};
    xpsc_status status = give_all(&work, tile, err);
    xpi_free(store->context, work.bytes.items);
    xpi_free(store->context, work.entries.items);
    forget_recent(store, tile);
    return status;
}

void xpi_held_store_free(xpi_held_store *store)
{
    for (size_t i = 0; i < store->tiles.count; i++) {
        xpi_free(store->context, store->tiles.items[i].runs.items);
        xpi_free(store->context, store->tiles.items[i].recent.items);
    }
    xpi_free(store->context, store->tiles.items);
    xpi_free(store->context, store->index.slots);
    if (store->has_scratch)
        xpi_os_close(store->scratch);
}
