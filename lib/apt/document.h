/*
 * The inside of a document. What an entry points to is never changed or freed, so an edit only
 * swaps entries, and undoing it swaps them back.
 */
#ifndef XPI_APT_DOCUMENT_H
#define XPI_APT_DOCUMENT_H

#include "apt/schema.h"
#include "io/watch.h"
#include <xpsc/apt_document.h>

/* Who a row is and whom it belongs to, so that a save can tell if a child has changed hands. */
typedef struct xpi_apt_tie {
    uint64_t id;     /* From 1, in the order in which rows came into the document. */
    uint64_t parent; /* 0 if it had none when it was loaded or set. */
} xpi_apt_tie;

typedef struct xpi_apt_entry {
    const xpsc_apt_row *row;         /* NULL in a change, for no entry. */
    const xpsc_apt_feature *feature; /* Or NULL. */
    xpi_apt_tie tie;
    const xpi_apt_tie *other_ties; /* For the feature's `others`, if they were loaded. */
    int32_t needs;                 /* The version that it needs and did not as it was loaded. */
    bool foreign;                  /* It was inserted, or changed into a row of another code. */
} xpi_apt_entry;

typedef struct xpi_apt_change {
    size_t index;
    xpi_apt_entry before, after;
    bool begins_step;
} xpi_apt_change;

struct xpsc_apt_document {
    const xpsc_context *context;
    xpsc_apt_document_options options; /* With the file's version, which may be 0. */
    xpsc_encoding encoding;
    xpsc_text newline;

    xpsc_source *source; /* NULL in a document that started empty. */
    xpi_watch *watch;
    uint64_t start, end; /* The airport's bytes in the unpacked file. */
    uint64_t version_start, version_end;

    xpi_arena arena;
    XPI_ARRAY(xpi_apt_entry) entries;
    uint64_t last_id;
    XPI_ARRAY(xpi_apt_change) changes;
    size_t applied; /* The changes from here on have been undone. */
};

/* Make an entry of a copy, with a new ID. `model` is as for xpi_apt_feature_keep(). */
xpsc_status xpi_apt_row_entry(xpsc_apt_document *document, const xpsc_apt_row *row,
                              xpi_apt_entry *made, xpsc_error *err);
xpsc_status xpi_apt_feature_entry(xpsc_apt_document *document, const xpsc_apt_feature *feature,
                                  const xpsc_apt_feature *model, xpi_apt_entry *made,
                                  xpsc_error *err);

#endif
