/* Rewriting the scenery of a folder or a zip, in place or into a folder of the same layout. */
#ifndef XPI_WALK_MIRROR_H
#define XPI_WALK_MIRROR_H

#include <xpsc/folders.h>

/* What came of one file. `shown` may point into `own`. */
typedef struct xpi_rewritten {
    xpsc_folder_file shown;
    uint64_t bytes_before, bytes_after;
    union {
        xpsc_migration migration;
        xpsc_optimization optimization;
        xpsc_edit_summary extraction;
    } own;
} xpi_rewritten;

typedef struct xpi_rewriter {
    /* Runs on any thread. `done` starts zeroed. */
    xpsc_status (*rewrite)(const void *user, xpsc_source *source, xpsc_sink *sink,
                           xpi_rewritten *done, xpsc_error *err);
    const void *user;
    bool only_if_changed; /* Try each file first, and write it only if that shows a change. */
} xpi_rewriter;

/* As xpsc_migrate_folder(). `where` has been through xpi_sized_read(). */
xpsc_status xpi_mirror(const xpsc_context *context, const char *path,
                       const xpsc_folder_options *where, xpi_rewriter rewriter,
                       xpsc_folder_summary *summary, xpsc_error *err);

#endif
