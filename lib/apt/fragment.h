/*
 * Reading one short text of rows after another, such as those of single features. A reader's arrays
 * are large, so making one for each text would take most of the time.
 */
#ifndef XPI_APT_FRAGMENT_H
#define XPI_APT_FRAGMENT_H

#include "base/context.h"
#include <xpsc/apt.h>

/* It starts zeroed, and does not move. */
typedef struct xpi_apt_fragments {
    xpsc_context quiet;
    xpsc_source *source;
    xpsc_apt_reader *reader;
} xpi_apt_fragments;

/* Set `reader` to the start of `text`, which must outlast the reading. It gives no warnings. */
xpsc_status xpi_apt_fragments_read(const xpsc_context *context, xpi_apt_fragments *fragments,
                                   const char *name, xpsc_text text, xpsc_error *err);
void xpi_apt_fragments_free(xpi_apt_fragments *fragments);

#endif
