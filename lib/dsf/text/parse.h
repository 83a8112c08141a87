/*
 * Parsing text into a DSF writer. parse.c reads lines and fields; parse_items.c and parse_head.c
 * have a function for each keyword, which takes the line's fields from `rest`; parse_faults.c has
 * the lines that are unknown or out of place.
 */
#ifndef XPI_DSF_TEXT_PARSE_H
#define XPI_DSF_TEXT_PARSE_H

#include "dsf/text/grids.h"
#include "dsf/write/writer.h"
#include "io/lines.h"
#include <xpsc/dsf_text.h>

/* What a line may stand in. A patch is not among them, since any item may come within one. */
typedef enum xpi_text_block {
    XPI_BLOCK_NONE,
    XPI_BLOCK_POLYGON,
    XPI_BLOCK_WINDING,
    XPI_BLOCK_SEGMENT,
    XPI_BLOCK_PRIMITIVE,
    XPI_BLOCK_ANY /* As XPI_BLOCK_NONE, but DSFTool takes the line inside other items too. */
} xpi_text_block;

/* The variant of a point's line, which DSFTool drops if it has a number too many. */
#define XPI_TEXT_COUNTED (-1)

typedef struct xpi_text_parser xpi_text_parser;

typedef struct xpi_text_keyword {
    const char *name;
    size_t size;
    xpi_text_block block; /* Where it belongs. */
    int variant;          /* Tells apart the keywords that share a function. */
    xpsc_status (*parse)(xpi_text_parser *parser);
    const char *fields; /* For messages. */
} xpi_text_keyword;

struct xpi_text_parser {
    const xpsc_context *context;
    const char *name;
    xpsc_dsf_writer *writer;
    xpsc_dsf_write_options asked; /* By the caller, who overrules DIVISIONS and HEIGHTS. */
    bool read_side_files, lenient;
    xpsc_error *err;

    xpi_lines lines;
    const char *line; /* Its first byte. */
    xpsc_text rest;
    const xpi_text_keyword *keyword;

    bool marker_seen, body_seen;
    xpsc_error stray; /* An unknown line, which is only a title if the header follows. */
    bool from_tile;   /* xpsc printed the text, so even empty items are meant. */
    bool curves_dropped;

    xpi_text_block block;
    uint64_t block_line, patch_line; /* Where they began; 0 outside a patch. */
    size_t patch_planes;
    xpsc_dsf_item item;
    XPI_ARRAY(uint32_t) windings;
    size_t winding_start;
    uint32_t rasters;
    xpi_grids grids;

    bool exact_pending; /* An `exact` comment waits for its line. */
    xpi_bytes exact;    /* Its name, then its value. */
    size_t exact_name_size;
    xpi_bytes scratch, samples;
};

/* The place of `at` in the current line. */
xpi_place xpi_text_place(const xpi_text_parser *parser, const char *at);

/* Whether only blanks or a comment are left. */
bool xpi_text_at_end(xpi_text_parser *parser);
xpsc_status xpi_text_end(xpi_text_parser *parser);

xpsc_status xpi_text_numbers(xpi_text_parser *parser, double *values, size_t count);
xpsc_status xpi_text_integer(xpi_text_parser *parser, const char *what, uint32_t most,
                             uint32_t *value);
xpsc_status xpi_text_float(xpi_text_parser *parser, float *value);

xpsc_status xpi_text_refuse_missing(xpi_text_parser *parser, const char *what);

/* Hand an item to the writer, which blames `line` for any fault. */
xpsc_status xpi_text_emit(xpi_text_parser *parser, const xpsc_dsf_item *item, uint64_t line);

/* parse_faults.c */

/* If the parser is lenient, make the fault just described a warning, which ends with `outcome`. */
xpsc_status xpi_text_excuse(xpi_text_parser *parser, xpsc_status status, const char *outcome);

/* A line that starts with `word`, which is no keyword. */
xpsc_status xpi_text_other_line(xpi_text_parser *parser, xpsc_text word);
/* Deal with an unknown line that has not turned out to be a title. */
xpsc_status xpi_text_settle_stray(xpi_text_parser *parser);

/* The line's keyword belongs in another block. Gives XPSC_END if the line is to be passed over. */
xpsc_status xpi_text_misplaced(xpi_text_parser *parser);
/* Fail because the current block lacks its END line. */
xpsc_status xpi_text_refuse_open(xpi_text_parser *parser);
/* Check that a patch is open, or that none is. */
xpsc_status xpi_text_check_patch(xpi_text_parser *parser, bool wanted);

/* parse_head.c */
xpsc_status xpi_text_comment(xpi_text_parser *parser);
xpsc_status xpi_text_property(xpi_text_parser *parser);
xpsc_status xpi_text_definition(xpi_text_parser *parser);
xpsc_status xpi_text_divisions(xpi_text_parser *parser);
xpsc_status xpi_text_heights(xpi_text_parser *parser);
xpsc_status xpi_text_raster(xpi_text_parser *parser);
xpsc_status xpi_text_check_raster_names(xpi_text_parser *parser);

/* parse_items.c: the keyword of that name, or NULL. */
const xpi_text_keyword *xpi_text_find_keyword(xpsc_text name);

#endif
