/*
 * An optional edit before the main work, held in a temporary file. The edit reads the original and
 * gives its warnings; the main work then reads one or the other in silence. It starts zeroed.
 */
#ifndef XPI_EDIT_PRE_EDIT_H
#define XPI_EDIT_PRE_EDIT_H

#include <xpsc/io.h>

typedef struct xpi_pre_edit {
    xpsc_sink *sink; /* Where the edit writes. */
    xpsc_source *edited;
} xpi_pre_edit;

/* Nothing has been read from `original` yet. It becomes possible to rewind it. */
xpsc_status xpi_pre_edit_begin(xpi_pre_edit *pass, xpsc_source *original, xpsc_error *err);

/* Rewind `*input`, the original, and if it was `changed` put the result in its place. */
xpsc_status xpi_pre_edit_finish(xpi_pre_edit *pass, bool changed, xpsc_source **input,
                                xpsc_error *err);

void xpi_pre_edit_free(xpi_pre_edit *pass);

#endif
