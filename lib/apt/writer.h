/* The inside of the writer. Its functions fail into `writer->failure`. */
#ifndef XPI_APT_WRITER_H
#define XPI_APT_WRITER_H

#include "apt/fragment.h"
#include "apt/loadable.h"
#include "apt/recode.h"
#include <xpsc/apt.h>

struct xpsc_apt_writer {
    const xpsc_context *context;
    xpsc_sink *sink;
    xpsc_apt_write_options options; /* With `decimals` filled in, and `notice` our own copy. */
    int32_t version;                /* 0 while copying a file that has declared none. */
    xpsc_text newline;
    bool started, copying, ended;
    bool foreign;   /* What is being written is not from the file that is being copied. */
    bool line_open; /* The last line was copied without an end. */

    /* For parsing a row's text again, to see what has changed. */
    xpi_apt_fields_parser *parse_fields;
    xpi_bytes scratch;
    xpi_apt_style_list styles;
    xpi_apt_fragments fragments; /* And a feature's. */

    xpi_apt_history history;
    xpi_apt_recoder recoder;
    xpi_apt_curves curves;
    XPI_ARRAY(xpi_knot) knots;
    xpsc_error failure;
};

/* Before a new line: write the header if this is the first, and end a line that was left open. */
xpsc_status xpi_apt_begin_line(xpsc_apt_writer *writer, uint64_t line_as_read);

xpsc_status xpi_apt_put_row(xpsc_apt_writer *writer, const xpsc_apt_row *row);

/* Fail unless the row's values can be written, and read back the same, in the writer's version. */
xpsc_status xpi_apt_check_row(xpsc_apt_writer *writer, const xpsc_apt_row *row,
                              const xpsc_apt_row *as_read);

/* Whether a valid path is exactly what reading `old` gave. */
xpsc_status xpi_apt_is_unchanged(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                                 xpsc_path path, const xpi_apt_chain *old, bool *unchanged);

/* `old` may be NULL. The vertices that it shares with the path keep their rows. */
xpsc_status xpi_apt_put_path(xpsc_apt_writer *writer, const xpsc_apt_feature *feature,
                             xpsc_path path, const xpi_apt_chain *old, xpsc_encoding encoding);

/*
 * Note a row that is being written, and warn if WorldEditor would reject the file for it. It is no
 * error, since a caller may be writing part of a file, or for another reader. A row that is
 * `unchanged` in a file that is being copied is not the writer's doing, and passes.
 */
xpsc_status xpi_apt_vet_row(xpsc_apt_writer *writer, const xpsc_apt_row *row, bool unchanged);

/* End a public call: a failure is kept, handed to the caller, and spoils the sink. */
xpsc_status xpi_apt_writer_result(xpsc_apt_writer *writer, xpsc_status status, xpsc_error *err);

/* Each with a blank before it. */
void xpi_apt_put_styles(xpsc_sink *sink, xpsc_apt_styles styles);

/* The text of a field that is not a coordinate, with no blank before it. */
void xpi_apt_put_value(xpsc_sink *sink, const xpsc_apt_row *row, const xpi_apt_field *field);

#endif
