/*
 * The cache file. It serves one machine, so numbers are in that machine's byte order:
 *
 *     "xpsc index" and the library's version, padded with zeros to 48 bytes
 *     LAYOUT, in 4 bytes
 *     for each entry: an entry_head, the key, the facts
 *     the CRC-32 of all that, in 4 bytes
 *
 * It is replaced whole by renaming, so a reader never meets another process's half-written file.
 */
#include "packs/cache.h"

#include "io/sink.h"
#include "io/source.h"
#include <xpsc/walk.h>
#include <zlib.h>

/* Raise this when the facts of any kind of file change their form or their meaning. */
#define LAYOUT 1

typedef struct file_head {
    char release[48];
    uint32_t layout;
} file_head;

typedef struct entry_head {
    xpi_stamp stamp;
    uint64_t key_size, facts_size;
} entry_head;

static file_head our_head(void)
{
    file_head head = {.layout = LAYOUT};
    snprintf(head.release, sizeof head.release, "xpsc index %s", xpsc_version());
    return head;
}

void xpi_cache_open(xpi_cache *cache, const xpsc_context *context, const char *folder,
                    const char *root)
{
    char absolute[XPI_PATH_SIZE];
    if (!folder || !*folder || xpi_os_absolute_path(root, absolute) != 0)
        return;
    cache->context = xpi_quiet_context(context);
    cache->context.on_progress = NULL;
    cache->root = root;
    size_t capacity = strlen(folder) + 32;
    char *path = xpi_arena_alloc(context, &cache->arena, capacity, 1);
    if (path)
        snprintf(path, capacity, "%s/%08" PRIx32 ".index", folder,
                 xpi_hash(0, absolute, strlen(absolute)));
    cache->path = path;
}

/*
 * A file could change again within the same tick of its clock, and keep its times. A tick is up to
 * 16 ms where times have fractions, and 2 s on FAT.
 */
static bool is_recent(int64_t time, int64_t now)
{
    const int64_t second = 1000000000, tick = time % second ? second / 50 : 2 * second;
    return time >= now - tick && time <= now + tick;
}

static bool read_stamp(const char *path, xpi_stamp *stamp)
{
    xpi_path_facts facts;
    int error = xpi_os_examine(path, &facts);
    *stamp = (xpi_stamp){
        facts.size, {facts.identity[0], facts.identity[1]}, facts.modified, facts.changed};
    return !error && facts.kind == XPI_PATH_FILE;
}

bool xpi_stamp_of(const xpi_file *file, xpi_stamp *stamp)
{
    if (file->volume || !read_stamp(file->path, stamp))
        return false;
    int64_t now = xpi_os_now();
    return !is_recent(stamp->modified, now) && !is_recent(stamp->changed, now);
}

static xpi_cache_entry *find(const xpi_cache *cache, xpsc_text key)
{
    xpi_hash_probe probe = xpi_hash_find(&cache->index, xpi_hash(0, key.data, key.size));
    for (uint32_t number; xpi_hash_next(&cache->index, &probe, &number);)
        if (xpi_text_equal(cache->entries.items[number].key, key))
            return &cache->entries.items[number];
    return NULL;
}

static xpsc_status add(xpi_cache *cache, xpi_cache_entry entry)
{
    XPI_TRY(XPI_PUSH(&cache->context, cache->entries, entry, NULL));
    return xpi_hash_add(&cache->context, &cache->index, xpi_hash(0, entry.key.data, entry.key.size),
                        cache->entries.count - 1, NULL);
}

static uint32_t checksum(uint32_t so_far, const void *data, size_t size)
{
    return size ? (uint32_t)crc32_z(so_far, data, size) : so_far;
}

static void parse(xpi_cache *cache)
{
    const file_head ours = our_head();
    const char *at = cache->stored.items;
    uint32_t sum;
    if (cache->stored.count < sizeof ours + sizeof sum || memcmp(at, &ours, sizeof ours) != 0)
        return;
    const char *end = at + cache->stored.count - sizeof sum;
    memcpy(&sum, end, sizeof sum);
    if (sum != checksum(0, at, (size_t)(end - at)))
        return;

    entry_head head;
    for (at += sizeof ours; (size_t)(end - at) >= sizeof head;) {
        memcpy(&head, at, sizeof head);
        at += sizeof head;
        size_t left = (size_t)(end - at);
        if (head.key_size > left || head.facts_size > left - head.key_size)
            return;
        xpi_cache_entry entry = {.stamp = head.stamp, .key = {at, (size_t)head.key_size}};
        entry.facts = (xpsc_text){xpi_end_of(entry.key), (size_t)head.facts_size};
        at = xpi_end_of(entry.facts);
        if (add(cache, entry) != XPSC_OK)
            return;
    }
}

static void load(xpi_cache *cache)
{
    xpsc_source *source;
    xpi_stamp stamp;
    if (cache->loaded)
        return;
    cache->loaded = true;
    /* Opening a pipe of that name would wait for ever. */
    if (!read_stamp(cache->path, &stamp) ||
        xpsc_source_open(&cache->context, cache->path, &source, NULL) != XPSC_OK)
        return;
    if (xpi_source_read_all(source, &cache->stored, NULL) == XPSC_OK)
        parse(cache);
    xpsc_source_free(source);
}

/* So that an entry serves however the root was spelled. */
static xpsc_text key_of(const xpi_cache *cache, const xpi_file *file)
{
    xpsc_text path = xpsc_text_of(file->path);
    return xpsc_text_of(file->path +
                        (xpi_text_starts_with(path, cache->root) ? strlen(cache->root) : 0));
}

bool xpi_cache_get(xpi_cache *cache, const xpi_file *file, const xpi_stamp *stamp, xpsc_text *facts)
{
    if (!cache->path)
        return false;
    load(cache);
    xpi_cache_entry *entry = find(cache, key_of(cache, file));
    if (!entry || memcmp(&entry->stamp, stamp, sizeof *stamp) != 0)
        return false;
    entry->current = true;
    *facts = entry->facts;
    return true;
}

void xpi_cache_put(xpi_cache *cache, const xpi_file *file, const xpi_stamp *stamp, xpsc_text facts)
{
    if (!cache->path)
        return;
    load(cache);
    xpi_cache_entry entry = {*stamp, key_of(cache, file), facts, true};
    xpi_cache_entry *old = find(cache, entry.key);
    if (old)
        *old = entry;
    cache->changed |= old || add(cache, entry) == XPSC_OK;
}

/* An entry that this run did not need stays for as long as its file does. */
static bool is_worth_keeping(const xpi_cache *cache, xpi_cache_entry *entry)
{
    const char *const starts[] = {cache->root, ""};
    for (size_t i = 0; i < XPI_COUNT_OF(starts) && !entry->current; i++) {
        char path[XPI_PATH_SIZE];
        xpi_stamp stamp;
        if (entry->key.size >= sizeof path)
            break;
        snprintf(path, sizeof path, "%s%.*s", starts[i], (int)entry->key.size, entry->key.data);
        entry->current =
            read_stamp(path, &stamp) && memcmp(&stamp, &entry->stamp, sizeof stamp) == 0;
    }
    return entry->current;
}

static void put(xpsc_sink *sink, uint32_t *sum, const void *data, size_t size)
{
    xpi_put(sink, data, size);
    *sum = checksum(*sum, data, size);
}

void xpi_cache_save(xpi_cache *cache)
{
    const file_head ours = our_head();
    xpi_path_facts facts;
    xpsc_sink *sink;
    uint32_t sum = 0;
    if (!cache->changed)
        return;
    cache->changed = false;
    if ((xpi_os_examine(cache->path, &facts) == 0 && facts.kind != XPI_PATH_FILE) || facts.linked ||
        xpsc_create_folders_for(&cache->context, cache->path, NULL) != XPSC_OK ||
        xpsc_sink_create(&cache->context, cache->path, XPSC_EXISTING_REPLACE, &sink, NULL) !=
            XPSC_OK)
        return;

    put(sink, &sum, &ours, sizeof ours);
    for (size_t i = 0; i < cache->entries.count; i++) {
        xpi_cache_entry *entry = &cache->entries.items[i];
        entry_head head = {entry->stamp, entry->key.size, entry->facts.size};
        if (!is_worth_keeping(cache, entry))
            continue;
        put(sink, &sum, &head, sizeof head);
        put(sink, &sum, entry->key.data, entry->key.size);
        put(sink, &sum, entry->facts.data, entry->facts.size);
    }
    xpi_put(sink, &sum, sizeof sum);
    cache->changed = xpsc_sink_commit(sink, NULL) != XPSC_OK;
    xpsc_sink_free(sink);
}

void xpi_cache_free(xpi_cache *cache)
{
    xpi_free(&cache->context, cache->stored.items);
    xpi_free(&cache->context, cache->entries.items);
    xpi_free(&cache->context, cache->index.slots);
    xpi_arena_free(&cache->context, &cache->arena);
}
