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

#endif
