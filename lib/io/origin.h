/* Making a source: where its bytes come from, and what tells it their format and packing. */
#ifndef XPI_IO_ORIGIN_H
#define XPI_IO_ORIGIN_H

#include "io/os.h"
#include "io/source.h"

/* Makes an unpacker that reads from `inner`, and takes its context and name from it. */
typedef xpsc_status xpi_unpack_fn(xpi_input *inner, xpi_input **input, xpsc_error *err);

/* The first bytes of a source, which are enough to tell its packing. */
#define XPI_MAGIC_SIZE 8

/* What the table of formats hands down to a source, since this layer knows no format. */
typedef struct xpi_recogniser {
    /* Gives NULL, and leaves `*compression`, if the bytes are not packed. */
    xpi_unpack_fn *(*packing)(xpsc_text magic, xpsc_compression *compression);
    xpsc_status (*format)(xpsc_source *source, xpsc_format *format, xpsc_error *err);
    /* As xpi_source_refuse(). */
    xpsc_status (*refuse)(xpsc_source *source, const char *wanted, xpsc_error *err);
} xpi_recogniser;

/* A callback if `read` is set, else a file from its start if `is_file` is, else memory. */
typedef struct xpi_origin {
    xpsc_read_fn *read;
    void *user;
    bool is_file;
    bool owns_file; /* The source closes it, once it has been made. */
    int file;
    xpsc_text memory;
} xpi_origin;

/* Without a recogniser, the bytes are never unpacked and their format is unknown. */
xpsc_status xpi_source_new(const xpsc_context *context, const char *name, xpi_origin origin,
                           const xpi_recogniser *recogniser, xpsc_source **source, xpsc_error *err);

#endif
