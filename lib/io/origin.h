/* Making a source: where its bytes come from, and what tells it their format and packing. */
#ifndef XPI_IO_ORIGIN_H
#define XPI_IO_ORIGIN_H

#include "io/folder.h"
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

/* A stage or a callback if one is set, else a file from its start if `is_file` is, else memory. */
typedef struct xpi_origin {
    xpi_input *stage; /* It can seek, and has a length. The source closes it, once it is made. */
    xpsc_read_fn *read;
    void *user;
    xpsc_text memory;
    bool is_file;
    int file;
    uint64_t file_position;

    /* Whether `file` was opened by the source's name. The source then closes it. */
    bool by_name;
    xpi_path_facts opened; /* What that name led to just before. */
    bool resting;          /* `file` is open only during a read. */
} xpi_origin;

/* Read from `position`. Only a regular file, memory and a stage can go elsewhere than on. */
xpsc_status xpi_origin_read(xpi_origin *origin, const char *name, uint64_t position, void *buffer,
                            size_t capacity, size_t *size, xpsc_error *err);
void xpi_origin_close(xpi_origin *origin);

xpi_origin *xpi_source_origin(xpsc_source *source);

/* Without a recogniser, the bytes are never unpacked and their format is unknown. */
xpsc_status xpi_source_new(const xpsc_context *context, const char *name, xpi_origin origin,
                           const xpi_recogniser *recogniser, xpsc_source **source, xpsc_error *err);

#endif
