/* Starting to read somewhere inside a source. Offsets count unpacked bytes. */
#ifndef XPI_IO_SEEK_H
#define XPI_IO_SEEK_H

#include "io/lines.h"
#include <xpsc/geom.h>

/* Something that a container's index knows of, such as an airport. */
typedef struct xpi_landmark {
    xpsc_text name;
    xpsc_box box;
    uint64_t offset, line; /* The bytes and lines before a place at or before its start. */
} xpi_landmark;

/* In the file's order, and valid until the source is rewound or freed. Most sources have none. */
xpsc_status xpi_source_landmarks(xpsc_source *source, const xpi_landmark **marks, size_t *count,
                                 xpsc_error *err);

/*
 * Every source can go forward, if need be by reading; going back may need xpi_source_keep(). Past
 * the end there is nothing to read.
 */
xpsc_status xpi_source_seek(xpsc_source *source, uint64_t offset, xpsc_error *err);

/* Go to the start of a line. The window may then be empty. */
xpsc_status xpi_lines_seek(xpi_lines *lines, uint64_t offset, uint64_t lines_before,
                           xpsc_error *err);

#endif
