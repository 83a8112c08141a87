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

/**
 * Load the airport with this ID, or the first if `id` is NULL. The source must be unread, and must
 * outlive the document, since saving reads it again.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND; what the reader returns.
 */
XPSC_API xpsc_status xpsc_apt_document_load(xpsc_source *source, const char *id,
                                            xpsc_apt_document **document, xpsc_error *err);
XPSC_API void xpsc_apt_document_free(xpsc_apt_document *document);

XPSC_API size_t xpsc_apt_document_count(const xpsc_apt_document *document);

/** An entry's row, which for a feature is its header. NULL past the end. */
XPSC_API const xpsc_apt_row *xpsc_apt_document_row(const xpsc_apt_document *document, size_t index);

/** NULL unless the entry is a feature. */
XPSC_API const xpsc_apt_feature *xpsc_apt_document_feature(const xpsc_apt_document *document,
                                                           size_t index);

/*
 * These give XPSC_E_ARGUMENT for an index out of range or a change that would break the airport's
 * structure, and leave the document as it was. Values are checked when it is saved.
 */

/** Replace an entry's row, or a feature's header. */
XPSC_API xpsc_status xpsc_apt_document_set_row(xpsc_apt_document *document, size_t index,
                                               const xpsc_apt_row *row, xpsc_error *err);
XPSC_API xpsc_status xpsc_apt_document_set_feature(xpsc_apt_document *document, size_t index,
                                                   const xpsc_apt_feature *feature,
                                                   xpsc_error *err);

/** Insert before entry `index`, which is from 1 up to the count. */
XPSC_API xpsc_status xpsc_apt_document_insert_row(xpsc_apt_document *document, size_t index,
                                                  const xpsc_apt_row *row, xpsc_error *err);
XPSC_API xpsc_status xpsc_apt_document_insert_feature(xpsc_apt_document *document, size_t index,
                                                      const xpsc_apt_feature *feature,
                                                      xpsc_error *err);

/** Rows of other kinds that stood among a feature's nodes stay, as entries in its place. */
XPSC_API xpsc_status xpsc_apt_document_remove(xpsc_apt_document *document, size_t index,
                                              xpsc_error *err);

/**
 * Write the whole file that the airport came from, in which only the changed lines differ. New
 * curves are in the legacy encoding unless the airport has V/C ones. The caller commits the sink;
 * it may be the file itself.
 *
 * @return As xpsc_apt_write_feature(); a failure of the source.
 */
XPSC_API xpsc_status xpsc_apt_document_save(xpsc_apt_document *document, xpsc_sink *sink,
                                            xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
