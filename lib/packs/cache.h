/*
 * What was learned from files, kept between runs in one file for each root. An entry is given only
 * while its file is as it was. Nothing here fails: a fault means that there is no entry.
 */
#ifndef XPI_PACKS_CACHE_H
#define XPI_PACKS_CACHE_H

#include "base/context.h"
#include "base/hash.h"
#include "packs/files.h"

/* What tells one state of a file from another. */
typedef struct xpi_stamp {
    uint64_t size, identity[2];
    int64_t modified, changed;
} xpi_stamp;

typedef struct xpi_cache_entry {
    xpi_stamp stamp;
    xpsc_text key; /* The file's path, without the root's. */
    xpsc_text facts;
    bool current; /* It was seen to match its file in this run. */
} xpi_cache_entry;

/* It starts zeroed, which is a cache that keeps nothing. */
typedef struct xpi_cache {
    xpsc_context context;
    const char *path, *root;
    bool loaded, changed;
    xpi_bytes stored;
    XPI_ARRAY(xpi_cache_entry) entries;
    xpi_hash_index index;
    xpi_arena arena;
} xpi_cache;

/* `root` must outlive the cache. */
void xpi_cache_open(xpi_cache *cache, const xpsc_context *context, const char *folder,
                    const char *root);

/* Take a file's stamp before reading it. False if it has none that can be relied on. */
bool xpi_stamp_of(const xpi_file *file, xpi_stamp *stamp);

/* The facts last until the cache is freed. */
bool xpi_cache_get(xpi_cache *cache, const xpi_file *file, const xpi_stamp *stamp,
                   xpsc_text *facts);

/* The facts and the file must outlive the cache. */
void xpi_cache_put(xpi_cache *cache, const xpi_file *file, const xpi_stamp *stamp, xpsc_text facts);

void xpi_cache_save(xpi_cache *cache);
void xpi_cache_free(xpi_cache *cache);

#endif
