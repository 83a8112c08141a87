/* Visiting every scenery file of a pack, or of a whole Custom Scenery folder, on all cores. */
#ifndef XPSC_WALK_H
#define XPSC_WALK_H

#include <xpsc/io.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A file of a walk. It and its strings last until the visitor's `done` returns. */
typedef struct xpsc_walk_file {
    size_t size;
    const char *path;     /**< The path that was given, joined with `relative` for a folder. */
    const char *relative; /**< Its path below that folder, or NULL if it was itself given. */
    void *result;         /**< `result_size` bytes for the visitor, which start zeroed. */
} xpsc_walk_file;

typedef struct xpsc_walk_visitor {
    size_t size;
    void *user;
    size_t result_size;

    /**
     * Work on one file, on any thread. Make everything from `context`, as `source` was: it holds
     * diagnostics until the file's turn. Neither outlives the call, but memory in the result may.
     */
    xpsc_status (*work)(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                        xpsc_source *source, xpsc_error *err);
    /**
     * Take a file's result, in order and on the calling thread. `failure` is NULL unless the file
     * could not be opened or `work` failed. A failure of this call ends the walk. May be NULL.
     */
    xpsc_status (*done)(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                        xpsc_error *err);
    /** Free what a result holds, whether or not `work` and `done` saw it. May be NULL. */
    void (*release)(void *user, void *result);

    FILE *standard_input; /**< If not NULL, what the path "-" stands for. */
} xpsc_walk_visitor;

/**
 * Visit the files among `paths`, and the scenery below the folders among them. A zip among them
 * counts as a folder, and so does a folder inside one; a zip that lies in a folder is passed over.
 *
 * In a folder the walk takes `*.dsf` and `*.dat`, also with the extension of a compression after
 * them, in any letter case and sorted by path. It passes over a `.dat` of another kind, such as
 * atc.dat. It follows symbolic links, but never to what it has already found below the same folder.
 * All folders are listed before any work starts. A lone file has all the context's jobs; several
 * have one each.
 *
 * A bad file does not end the walk: its error goes to the diagnostic callback, and then to `done`.
 *
 * @param failures  Receives the number of bad files and unreadable folders. May be NULL.
 * @return XPSC_OK, even with bad files; XPSC_E_MEMORY; XPSC_E_CANCELLED; what `done` returns.
 */
XPSC_CHECKED xpsc_status xpsc_walk(const xpsc_context *context, const char *const *paths,
                                   size_t count, const xpsc_walk_visitor *visitor,
                                   uint64_t *failures, xpsc_error *err);

/** The files that a walk of one path would visit, for a caller that takes them one by one. */
typedef struct xpsc_listing xpsc_listing;

/** What cannot be read is listed too, and fails when it is opened. A plain file lists itself. */
XPSC_CHECKED xpsc_status xpsc_listing_new(const xpsc_context *context, const char *path,
                                          xpsc_listing **listing, xpsc_error *err);
XPSC_API void xpsc_listing_free(xpsc_listing *listing);

XPSC_API size_t xpsc_listing_count(const xpsc_listing *listing);

/** As in xpsc_walk_file, and valid until the listing is freed. NULL beyond the last file. */
XPSC_API const char *xpsc_listing_path(const xpsc_listing *listing, size_t index);
XPSC_API const char *xpsc_listing_relative(const xpsc_listing *listing, size_t index);

/** The source may outlive the listing. */
XPSC_CHECKED xpsc_status xpsc_listing_open(const xpsc_listing *listing, size_t index,
                                           xpsc_source **source, xpsc_error *err);

/** Whether `path` is a folder, or a link to one. */
XPSC_API bool xpsc_is_folder(const char *path);

/** Whether a walk looks inside `path`: it is a folder, a zip, or a folder in a zip. */
XPSC_API bool xpsc_holds_files(const char *path);

/** Create whichever of the folders above the file `path` are missing. */
XPSC_CHECKED xpsc_status xpsc_create_folders_for(const xpsc_context *context, const char *path,
                                                 xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
