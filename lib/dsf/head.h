/* Reading only the start of a tile, which is far cheaper than loading it. */
#ifndef XPI_DSF_HEAD_H
#define XPI_DSF_HEAD_H

#include "base/memory.h"
#include <xpsc/dsf.h>

typedef struct xpi_dsf_head {
    bool overlay;
    /* Each table's strings, each followed by a NUL, and where in the unpacked file they start. */
    xpsc_text tables[XPSC_DSF_TABLES];
    int64_t offsets[XPSC_DSF_TABLES];
    xpi_bytes bytes[2]; /* Of the HEAD and DEFN atoms. */
} xpi_dsf_head;

/*
 * Read up to the end of the properties, and with `definitions` of the tables too. The MD5 is not
 * checked. Free the head whatever the result.
 */
xpsc_status xpi_dsf_read_head(xpsc_source *source, bool definitions, xpi_dsf_head *head,
                              xpsc_error *err);
void xpi_dsf_head_free(const xpsc_context *context, xpi_dsf_head *head);

#endif
