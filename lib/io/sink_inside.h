/* What sink.c and sink_file.c share. */
#ifndef XPI_IO_SINK_INSIDE_H
#define XPI_IO_SINK_INSIDE_H

#include "io/sink.h"
#include "io/watch.h"

struct xpsc_sink {
    xpi_sink_window window;
    char *buffer;
    uint64_t drained; /* Bytes that have left the window. */

    xpsc_compression compression;
    xpi_pack_fn *pack;
    xpi_output *packer;

    xpi_output destination;
    uint64_t stored;
    xpi_replacement *replacement;
    xpsc_existing existing;
    bool direct; /* It is a device or a pipe. */
    xpi_watch *watch;
    uint64_t repeated; /* The size of the watched file if its bytes were written again, or 0. */
    int file;
    bool in_memory;
    xpi_bytes memory;
    xpsc_write_fn *write;
    void *user;
    FILE *stream;
    bool rereadable;
    int held; /* A temporary file that stands in for the destination until the commit. */

    bool finished, committed;
    xpsc_error failure;
    char name[];
};

/* Give a finished file its name. */
xpsc_status xpi_sink_commit_file(xpsc_sink *sink, xpsc_error *err);

#endif
