/* What the library needs from a reader beyond <xpsc/dsf.h>. */
#ifndef XPI_DSF_READER_H
#define XPI_DSF_READER_H

#include "dsf/levels.h"
#include "dsf/tile.h"

/* A reader of integers only, whatever `options` say of that. */
xpsc_status xpi_dsf_raw_reader(xpsc_source *source, const xpsc_dsf_read_options *options,
                               xpsc_dsf_reader **reader, xpsc_error *err);

xpi_dsf_tile *xpi_dsf_reader_tile(xpsc_dsf_reader *reader);

/* The density level of a drawn item or a definition, or XPI_DSF_NO_LEVEL. */
int xpi_dsf_level(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item);

/* The ID of the airport whose filter covers a drawn item or an exclusion, or empty text. */
xpsc_text xpi_dsf_airport(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item);

#endif
