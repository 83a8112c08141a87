/* What the files that print a tile as text share. */
#ifndef XPI_DSF_TEXT_PRINT_H
#define XPI_DSF_TEXT_PRINT_H

#include "base/hash.h"
#include "dsf/text/syntax.h"
#include "io/sink.h"
#include <xpsc/dsf_text.h>

#define XPI_TEXT_MEMO_BITS 10

/* A value that was printed lately. Heights, levels and the like repeat, as positions do not. */
typedef struct xpi_text_memo {
    uint64_t key; /* The inverse of its bits, so that a zeroed entry matches no number. */
    char text[23];
    uint8_t size;
} xpi_text_memo;

typedef struct xpi_text_printer {
    const xpsc_context *context;
    xpsc_sink *sink;
    xpsc_dsf_to_text_options options;
    xpsc_error *err;

    /* The tile being printed. */
    const char *name;
    xpsc_dsf_reader *reader;
    const xpsc_dsf_pool *used[2]; /* As last announced, of 16 and of 32 bits. */
    uint32_t narrow_pools;        /* The number of 16-bit pools declared. */
    bool in_patch, filtered;
    unsigned warned; /* A bit for each kind of loss that has had its warning. */

    /* Counts in all tiles so far, and in those before this one. */
    uint64_t definitions[XPSC_DSF_TABLES], earlier_definitions[XPSC_DSF_TABLES];
    int64_t filters, earlier_filters;
    double lowest, highest; /* Heights. */
    unsigned divisions;

    XPI_ARRAY(xpsc_sink *) side_files;
    xpi_text_set side_names;
    xpi_bytes line;
    xpi_text_memo *memos;
    XPI_ARRAY(int64_t) steps;
} xpi_text_printer;

/* Print the tile's pools, and the settings that DSFTool needs to rebuild it. */
void xpi_text_print_settings(xpi_text_printer *printer);

/* A property or a definition. */
xpsc_status xpi_text_print_strings(xpi_text_printer *printer, const xpsc_dsf_item *item);

xpsc_status xpi_text_print_raster(xpi_text_printer *printer, const xpsc_dsf_item *item);

/* Say by how much the integers nearest to the printed values differ from the stored ones. */
xpsc_status xpi_text_print_steps(xpi_text_printer *printer, const xpsc_dsf_item *item,
                                 size_t planes);

/* As "%f", or with more digits if those would not give the same float back. */
void xpi_text_put_float(xpsc_sink *sink, float value);

#endif
