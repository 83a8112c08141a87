/* An apt.dat as a header and a series of airports, whose lines are passed on without parsing. */
#ifndef XPI_EDIT_AIRPORTS_H
#define XPI_EDIT_AIRPORTS_H

#include "edit/selection.h"
#include <xpsc/apt.h>

/* It starts zeroed but for `source`, and ends with xpsc_apt_reader_free(). */
typedef struct xpi_airports {
    xpsc_source *source;
    xpsc_apt_reader *reader;
    /* The airport's first row, valid until more is read. NULL after the last airport. */
    const xpsc_apt_row *row;
    char newline[3]; /* As the file's first line ends. */
} xpi_airports;

/* Read up to the first airport, copying any comments, and the header if that is wanted. */
xpsc_status xpi_airports_begin(xpi_airports *file, xpsc_sink *sink, bool with_header,
                               xpsc_error *err);

/* Give some more of the airport's lines, or go on to the next airport and give XPSC_END. */
xpsc_status xpi_airports_lines(xpi_airports *file, xpsc_text *lines, xpsc_error *err);

/* Put the airport's first row. */
void xpi_airports_put_row(const xpi_airports *file, xpsc_sink *sink);

/* Put whole lines, and end the last if the file did not. */
void xpi_airports_put(const xpi_airports *file, xpsc_sink *sink, xpsc_text lines);

xpsc_status xpi_extract_apt(xpsc_source *source, xpsc_sink *sink, xpi_selection *selection,
                            xpsc_edit_summary *summary, xpsc_error *err);
xpsc_status xpi_merge_apt(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                          xpsc_edit_summary *summary, xpsc_error *err);

#endif
