/* Choosing how a 7z archive is packed. */
#ifndef XPI_IO_SEVENZIP_H
#define XPI_IO_SEVENZIP_H

#include "io/sink.h"

/* The settings of LZMA that depend on the data. Every decoder takes them; lc + lp is at most 4. */
typedef struct xpi_lzma_tuning {
    uint8_t lc;     /* Bits of the byte before that select the model of a literal. */
    uint8_t lp;     /* Bits of the position that do. */
    uint8_t pb;     /* Bits of the position that select the model of a match. */
    uint8_t effort; /* Below XPI_LZMA_EFFORTS. More is slower, and not always smaller. */
} xpi_lzma_tuning;
#define XPI_LZMA_EFFORTS 4

/* Call it before the commit. It does nothing to a sink that is not packed as 7z. */
void xpi_7z_tune(xpsc_sink *sink, xpi_lzma_tuning tuning);

/* These two need HAVE_LIBLZMA. */

/* Replace `packed` by a bare LZMA stream of `data`. */
xpsc_status xpi_lzma_pack(const xpsc_context *context, const char *name, xpsc_text data,
                          xpi_lzma_tuning tuning, xpi_bytes *packed, xpsc_error *err);

/* Write a whole archive of one plain LZMA entry to an empty sink, in place of its own packing. */
xpsc_status xpi_7z_write_tuned(xpsc_sink *sink, xpsc_text data, xpi_lzma_tuning tuning,
                               xpsc_error *err);

#endif
