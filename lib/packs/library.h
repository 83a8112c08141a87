/* library.txt: the names that a pack exports, and where and when each applies. */
#ifndef XPI_PACKS_LIBRARY_H
#define XPI_PACKS_LIBRARY_H

#include "base/memory.h"
#include <xpsc/io.h>

#define XPI_LIBRARY_NAME "library.txt"
#define XPI_ALL_SEASONS 15

/* Whole tiles, inclusive. */
typedef struct xpi_region_box {
    double west, south, east, north;
    const struct xpi_region_box *next;
} xpi_region_box;

typedef struct xpi_region {
    const xpi_region_box *boxes; /* With none, it may be anywhere. */
    bool everywhere;
    bool has_bitmap; /* Which is not read. */
    bool has_dataref;
} xpi_region;

typedef enum xpi_export_kind {
    XPI_EXPORT_PLAIN,   /* Hides lower packs. */
    XPI_EXPORT_EXTEND,  /* Hides nothing. */
    XPI_EXPORT_EXCLUDE, /* Also hides the later lines of its own pack. */
    XPI_EXPORT_BACKUP,
    XPI_EXPORT_BITMAP /* No export, but a region's picture: it has a file and no name. */
} xpi_export_kind;

typedef struct xpi_export {
    xpsc_text name, file;     /* With `/` for each separator. */
    const xpi_region *region; /* NULL for everywhere. */
    uint64_t line;
    double weight;
    xpi_export_kind kind;
    unsigned seasons; /* One bit for each. */

    /* For the reader's caller. */
    struct xpi_pack *pack;
    struct xpi_export *lower;  /* The next of this name in any letter case, by rank and line. */
    struct xpi_export *lowest; /* In the first of them, the last. */
} xpi_export;

/* The texts last until it returns. */
typedef xpsc_status xpi_export_taker(void *user, const xpi_export *entry, xpsc_error *err);

/* Regions are made in `arena`. Warns, through `context`, of each line that X-Plane cannot use. */
xpsc_status xpi_library_read(const xpsc_context *context, xpsc_source *source, xpi_arena *arena,
                             xpi_export_taker *take, void *user, xpsc_error *err);

typedef enum xpi_applies {
    XPI_APPLIES_NEVER,
    XPI_APPLIES_PERHAPS,
    XPI_APPLIES_ALWAYS
} xpi_applies;

/* `corner` is a tile's west and south, or NULL for a tile that is not known. */
xpi_applies xpi_region_applies(const xpi_region *region, const int32_t corner[2]);

/* Make `*path` a copy in `buffer`, with `/` for each `\` and `:`. */
xpsc_status xpi_with_slashes(const xpsc_context *context, xpi_bytes *buffer, xpsc_text *path,
                             xpsc_error *err);

#endif
