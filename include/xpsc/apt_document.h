/* One airport of an apt.dat file, held in memory to be edited. */
#ifndef XPSC_APT_DOCUMENT_H
#define XPSC_APT_DOCUMENT_H

#include <xpsc/apt.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * A list of entries, each a feature or a row outside one. Entry 0 is the airport's own row. What
 * the document gives stays valid until it is freed, and what it is given is copied.
 */
typedef struct xpsc_apt_document xpsc_apt_document;

typedef struct xpsc_apt_document_options {
    size_t size;
    /** Of a document that starts empty. Default 1200. */
    int32_t version;
    /** When a new row needs a newer version, save the file with that, instead of refusing the row.
     */
    bool raise_version;
    /**
     * Send errors in chains to the diagnostic callback, and load the airport all the same. A broken
     * chain is not among its feature's paths, and is saved as it was.
     */
    bool keep_going;
} xpsc_apt_document_options;

/**
 * Load the airport with this ID, or the first if `id` is NULL. Only that airport is held in memory.
 * The source must be unread, and must outlive the document, since saving reads it again.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND; what the reader returns.
 */
XPSC_CHECKED xpsc_status xpsc_apt_document_open(xpsc_source *source, const char *id,
                                                const xpsc_apt_document_options *options,
                                                xpsc_apt_document **document, xpsc_error *err);

/** The same with the default options. */
XPSC_CHECKED xpsc_status xpsc_apt_document_load(xpsc_source *source, const char *id,
                                                xpsc_apt_document **document, xpsc_error *err);

/** Start a new file, with nothing but the airport's own row: 1, 16 or 17. */
XPSC_CHECKED xpsc_status xpsc_apt_document_new(const xpsc_context *context,
                                               const xpsc_apt_row *airport,
                                               const xpsc_apt_document_options *options,
                                               xpsc_apt_document **document, xpsc_error *err);
XPSC_API void xpsc_apt_document_free(xpsc_apt_document *document);

XPSC_API size_t xpsc_apt_document_count(const xpsc_apt_document *document);

/** An entry's row, which for a feature is its header. NULL past the end. */
XPSC_API const xpsc_apt_row *xpsc_apt_document_row(const xpsc_apt_document *document, size_t index);

/** NULL unless the entry is a feature. */
XPSC_API const xpsc_apt_feature *xpsc_apt_document_feature(const xpsc_apt_document *document,
                                                           size_t index);

/** The entry that a row belongs to, such as the stand of a row 1301. For most that is 0. */
XPSC_API size_t xpsc_apt_document_parent(const xpsc_apt_document *document, size_t index);

/** The version that a save would write now, or 0 for a file that declares none. */
XPSC_API int32_t xpsc_apt_document_version(const xpsc_apt_document *document);

/*
 * Each of the following edits is one step to undo. They give XPSC_E_ARGUMENT for an index out of
 * range or a change that would break the airport's structure, and leave the document as it was.
 * Values are checked when it is saved.
 */

/** Replace an entry's row, or a feature's header. */
XPSC_CHECKED xpsc_status xpsc_apt_document_set_row(xpsc_apt_document *document, size_t index,
                                                   const xpsc_apt_row *row, xpsc_error *err);
XPSC_CHECKED xpsc_status xpsc_apt_document_set_feature(xpsc_apt_document *document, size_t index,
                                                       const xpsc_apt_feature *feature,
                                                       xpsc_error *err);

/** Insert before entry `index`, which is from 1 up to the count. */
XPSC_CHECKED xpsc_status xpsc_apt_document_insert_row(xpsc_apt_document *document, size_t index,
                                                      const xpsc_apt_row *row, xpsc_error *err);
XPSC_CHECKED xpsc_status xpsc_apt_document_insert_feature(xpsc_apt_document *document, size_t index,
                                                          const xpsc_apt_feature *feature,
                                                          xpsc_error *err);

/**
 * Remove one entry. Its children stay, and must go too before a save. Rows of other kinds that
 * stood among a feature's nodes stay, as entries in its place.
 */
XPSC_CHECKED xpsc_status xpsc_apt_document_remove(xpsc_apt_document *document, size_t index,
                                                  xpsc_error *err);

/** Also remove the entries that belong to it. A taxi node takes its edges with it, and theirs. */
XPSC_CHECKED xpsc_status xpsc_apt_document_remove_with_children(xpsc_apt_document *document,
                                                                size_t index, xpsc_error *err);

/* In these three, the vertex is `paths[path].points[point]` of the feature at `index`. */

/** Its handles move with it. */
XPSC_CHECKED xpsc_status xpsc_apt_document_move_vertex(xpsc_apt_document *document, size_t index,
                                                       size_t path, size_t point, xpsc_point to,
                                                       xpsc_error *err);

/**
 * Split the segment that leaves the vertex at `t`, which is between 0 and 1. Both parts keep its
 * shape and styles. xpsc_path_nearest() gives such a place.
 */
XPSC_CHECKED xpsc_status xpsc_apt_document_insert_vertex(xpsc_apt_document *document, size_t index,
                                                         size_t path, size_t point, double t,
                                                         xpsc_error *err);

/**
 * Its neighbours are joined, with the handles that they have and the styles of the first. A ring
 * must keep three vertices, and an open path two.
 */
XPSC_CHECKED xpsc_status xpsc_apt_document_delete_vertex(xpsc_apt_document *document, size_t index,
                                                         size_t path, size_t point,
                                                         xpsc_error *err);

/** Take back the latest step, or do it again. False if there is none. An edit ends the redoing. */
XPSC_API bool xpsc_apt_document_undo(xpsc_apt_document *document);
XPSC_API bool xpsc_apt_document_redo(xpsc_apt_document *document);

/** Make the latest step part of the one before it, so that a whole drag is undone at once. */
XPSC_API void xpsc_apt_document_join_steps(xpsc_apt_document *document);

/**
 * Write the whole file that the airport came from, in which only the changed lines differ. New
 * curves are in the legacy encoding unless the airport has V/C ones. The caller commits the sink;
 * it may be the file itself.
 *
 * @return As xpsc_apt_write_feature(); a failure of the source; XPSC_E_ARGUMENT with the code
 *         "orphan-row" if a row would pass from its parent to a neighbour. If anyone else has
 *         changed the file, the code is "input-changed": with XPSC_E_DATA if the source was written
 *         to, and with XPSC_E_EXISTS, here or at the commit, if the sink would replace a newer
 * file.
 */
XPSC_CHECKED xpsc_status xpsc_apt_document_save(xpsc_apt_document *document, xpsc_sink *sink,
                                                xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
