/* Writing a chain that was read, in either encoding and in its own spelling. */
#ifndef XPI_APT_RECODE_H
#define XPI_APT_RECODE_H

#include "apt/costs.h"
#include "apt/curves.h"
#include "apt/spelling.h"
#include <xpsc/scenery.h>

/* Set the first five members, zero the rest, and end with xpi_apt_curves_free() on `curves`. */
typedef struct xpi_apt_recoder {
    const xpsc_context *context;
    const char *name; /* Of the input. */
    xpsc_sink *sink;
    xpsc_encoding encoding;
    bool tidy;

    xpi_apt_form written; /* All but its bytes. */
    xpsc_migration done;  /* What concerns the chains that were read. */

    xpi_apt_curves curves;
    xpi_apt_habits habits;
    bool surveyed;
} xpi_apt_recoder;

/* A chain that needs no change is copied whole. */
xpsc_status xpi_apt_recode(xpi_apt_recoder *recoder, const xpi_apt_chain *chain, xpsc_error *err);

/* Put the lines of other kinds that stand before the rows from `*next` to `last`. */
void xpi_apt_put_gaps(xpsc_sink *sink, const xpi_apt_chain *chain, size_t *next, size_t last);

/* A row's line end. A last line that has none borrows that of the row before it, or the file's. */
static inline xpsc_text xpi_apt_ending_of(const xpi_apt_chain *chain, const xpi_apt_node_row *row)
{
    row -= row->ending == 0 && row > chain->rows.items;
    return row->ending ? xpi_apt_span(chain, row, row->size, row->size + row->ending)
                       : chain->newline;
}

#endif
