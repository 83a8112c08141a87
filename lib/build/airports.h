/*
 * The builder of an apt.dat. An airport's rows must stand together, but its features may come in
 * any order, so their text is written to memory in pieces, which are put in order at the end.
 */
#ifndef XPI_BUILD_AIRPORTS_H
#define XPI_BUILD_AIRPORTS_H

#include "apt/schema.h"
#include "base/context.h"
#include "build/importer.h"

typedef struct xpi_row_span {
    uint64_t start, end;
} xpi_row_span;

/* What is known of a row that depends on others: a child, or a part of the taxi network. */
typedef struct xpi_apt_ties {
    xpi_place place;
    const char *label;
    int32_t nodes[2]; /* An edge's two, or a node's own. */
    bool is_new;
    uint64_t child_order; /* Not 0 if the piece has the order of a parent that it names. */
} xpi_apt_ties;

typedef struct xpi_apt_piece {
    uint64_t order;
    xpi_row_span span;
    const xpi_apt_ties *ties; /* May be NULL. */
    uint32_t airport;
    int32_t code;  /* Of its first row. */
    uint32_t copy; /* Which of the parents with its order it is, or belongs to. */
} xpi_apt_piece;

typedef struct xpi_new_airport {
    xpsc_text id;
    xpi_row_span header; /* Empty until its row comes. */
    xpi_place named;     /* Where a feature first named it; in no file if only the options did. */
} xpi_new_airport;

typedef struct xpi_apt_builder {
    int32_t surface;
    xpi_style_list style;

    xpsc_context quiet; /* The writer sees the rows out of order, so cannot judge them. */
    xpsc_sink *memory;
    xpsc_apt_writer *writer;
    xpi_row_span preamble; /* The file's first lines. */
    bool has_version, has_new_rows;
    uint64_t first_input; /* The one that chose the version; or 0, once that is the newest. */

    xpi_text_set ids;        /* In capitals. */
    XPI_ARRAY(size_t) by_id; /* The latest airport with each ID. */
    XPI_ARRAY(xpi_new_airport) airports;
    size_t current;
    XPI_ARRAY(xpi_apt_piece) pieces;
    xpi_arena arena;
    uint64_t latest[XPI_APT_LAST_CODE + 1]; /* For each code, its latest piece's number plus 1. */
} xpi_apt_builder;

/* Write the pieces, whose text is `text`, in an order that X-Plane reads. */
xpsc_status xpi_put_airports(xpi_importer *importer, xpsc_text text, xpsc_sink *sink,
                             xpsc_error *err);

#endif
