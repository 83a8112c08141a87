/* Migrating, optimising and extracting from all the scenery of a folder or a zip. */
#ifndef XPSC_FOLDERS_H
#define XPSC_FOLDERS_H

#include <xpsc/edit.h>
#include <xpsc/optimize.h>
#include <xpsc/scenery.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A scenery file that is done. It lasts until the callback returns. */
typedef struct xpsc_folder_file {
    size_t size;
    const char *path;                      /**< Of the input. */
    bool changed;                          /**< Whether there was anything to do to it. */
    const xpsc_migration *migration;       /**< NULL unless migrating. */
    const xpsc_optimization *optimization; /**< NULL unless optimising. */
    const xpsc_edit_summary *extraction;   /**< NULL unless extracting. */
} xpsc_folder_file;

/** Give `output` or `in_place`. A dry run needs neither. */
typedef struct xpsc_folder_options {
    size_t size;
    /** The folder that gets the files, in the input's layout. It may lie inside the input. */
    const char *output;
    /** Called for each file that did not fail, in order and on the calling thread. May be NULL. */
    void (*on_file)(void *user, const xpsc_folder_file *file);
    void *user;
    /** About a file that is already there. In place, the default is XPSC_EXISTING_BACK_UP_NEXT. */
    xpsc_existing existing;
    /** With `repack`: how to pack tiles, which must be a way that X-Plane loads. */
    xpsc_compression tile_compression;
    /** Without it each file keeps its compression, as one named for it ("x.dsf.gz") always does. */
    bool repack;
    /** Verify and replace each file. One with nothing to change is not touched. */
    bool in_place;
    bool dry_run;    /**< Write nothing. */
    bool whole_pack; /**< Copy all the other files to `output` too, so that it can be installed. */
} xpsc_folder_options;

typedef struct xpsc_folder_summary {
    size_t size;
    uint64_t changed, unchanged;        /**< Scenery files. */
    uint64_t copied;                    /**< Other files. */
    uint64_t failed;                    /**< Files of either kind, and unreadable folders. */
    uint64_t bytes_before, bytes_after; /**< The sums of the scenery files' own summaries. */
} xpsc_folder_summary;

/**
 * xpsc_migrate() each file that xpsc_walk() finds in the folder or zip at `path`. Each is written
 * whole or not at all. A bad one goes to the diagnostic callback and is counted, and the rest are
 * done. `options` and `summary` may be NULL; the summary is filled in after a cancellation too.
 *
 * @return XPSC_OK, even with bad files; XPSC_E_ARGUMENT, also if `path` is a plain file or is a
 *         zip to be changed in place; XPSC_E_MEMORY; XPSC_E_CANCELLED.
 */
XPSC_CHECKED xpsc_status xpsc_migrate_folder(const xpsc_context *context, const char *path,
                                             xpsc_encoding encoding,
                                             const xpsc_migrate_options *options,
                                             const xpsc_folder_options *where,
                                             xpsc_folder_summary *summary, xpsc_error *err);

/** The same with xpsc_optimize(). */
XPSC_CHECKED xpsc_status xpsc_optimize_folder(const xpsc_context *context, const char *path,
                                              const xpsc_optimize_options *options,
                                              const xpsc_folder_options *where,
                                              xpsc_folder_summary *summary, xpsc_error *err);

/**
 * The same with xpsc_extract(), on one thread and never in place. A kind applies to the files whose
 * format has it. A file from which nothing is taken counts as unchanged, and is not written. The
 * summary has no bytes.
 *
 * @return Also XPSC_E_NOT_FOUND, once the rest is written, if an airport is in none of the files.
 */
XPSC_CHECKED xpsc_status xpsc_extract_folder(const xpsc_context *context, const char *path,
                                             const xpsc_extract_options *options,
                                             const xpsc_folder_options *where,
                                             xpsc_folder_summary *summary, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
