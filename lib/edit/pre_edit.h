/*
 * An optional edit before the main work, held in a temporary file. The edit reads the original and
 * gives its warnings; the main work then reads one or the other in silence. It starts zeroed.
 */
#ifndef XPI_EDIT_PRE_EDIT_H
#define XPI_EDIT_PRE_EDIT_H

#include "base/context.h"
#include <xpsc/io.h>

typedef struct xpi_pre_edit {
    xpsc_sink *sink; /* Where the edit writes. */
    xpsc_source *original, *edited;
    xpsc_context quiet;
} xpi_pre_edit;

/* Nothing has been read from `original` yet. It becomes possible to rewind it. */
xpsc_status xpi_pre_edit_begin(xpi_pre_edit *pass, xpsc_source *original, xpsc_error *err);

/* Give the input of the main work, which can be rewound: the original, unless it was `changed`. */
xpsc_status xpi_pre_edit_finish(xpi_pre_edit *pass, bool changed, xpsc_source **input,
                                xpsc_error *err);

void xpi_pre_edit_free(xpi_pre_edit *pass);

#endif
