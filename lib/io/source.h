/* What readers need from a source beyond <xpsc/io.h>. */
#ifndef XPI_IO_SOURCE_H
#define XPI_IO_SOURCE_H

#include "base/memory.h"
#include <xpsc/io.h>

/*
 * One stage of a source: a file, a callback, or an unpacker that reads from another stage. Its
 * context may be swapped, so a stage keeps no other pointer to it.
 */
typedef struct xpi_input xpi_input;
struct xpi_landmark;
struct xpi_input {
    /* Give at least one byte, or none at the end. */
    xpsc_status (*read)(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                        xpsc_error *err);
    /* Free this stage, but not the one it reads from. */
    void (*close)(xpi_input *input);
    const xpsc_context *context;
    const char *name;

    /* The rest is NULL in a stage that can only be read from start to end. */
    xpsc_status (*seek)(xpi_input *input, uint64_t offset, xpsc_error *err);
    xpsc_status (*length)(xpi_input *input, uint64_t *size, xpsc_error *err);
    xpsc_status (*landmarks)(xpi_input *input, const struct xpi_landmark **marks, size_t *count,
                             xpsc_error *err);
};

/* Never NULL. */
const xpsc_context *xpi_source_context(const xpsc_source *source);

/* Use another context from now on, and give the old one. Both must have the same allocator. */
const xpsc_context *xpi_source_swap_context(xpsc_source *source, const xpsc_context *context);

/*
 * While a source is muted, its context neither reports warnings nor fails on them. A reader keeps
 * the context that it was made with. Mute a source for a first look, or use xpi_source_reread().
 */
void xpi_source_mute(xpsc_source *source, bool muted);

/* The size as stored, before unpacking. For a stream, only what has been read so far. */
uint64_t xpi_source_stored_size(const xpsc_source *source);

/* Known once something has been read or peeked at. */
xpsc_compression xpi_source_compression(const xpsc_source *source);

/* Look at the next `wanted` bytes, fewer at the end, without consuming them. */
xpsc_status xpi_source_peek(xpsc_source *source, size_t wanted, xpsc_text *bytes, xpsc_error *err);

/*
 * Make room for `more` bytes of something that is held whole, within XPSC_LIMIT_UNPACKED. If memory
 * runs out first, the rest is read and dropped, to tell whether more memory would have helped.
 */
xpsc_status xpi_input_make_room(xpi_input *input, xpi_bytes *held, size_t more, xpsc_error *err);
xpsc_status xpi_source_make_room(xpsc_source *source, xpi_bytes *held, size_t more,
                                 xpsc_error *err);

/* Append all that is left to `bytes`, within XPSC_LIMIT_UNPACKED. */
xpsc_status xpi_source_read_all(xpsc_source *source, xpi_bytes *bytes, xpsc_error *err);

/*
 * Make xpi_source_rewind() possible; call it before reading. A stream is copied to a temporary
 * file, and anything else costs nothing.
 */
xpsc_status xpi_source_keep(xpsc_source *source, xpsc_error *err);
xpsc_status xpi_source_rewind(xpsc_source *source, xpsc_error *err);

/* Rewind and mute, to read again a source whose warnings have been given. */
xpsc_status xpi_source_reread(xpsc_source *source, xpsc_error *err);

/*
 * Rewind, and from now on give the bytes as they are stored, still packed. Of a kept stream only
 * the unpacked bytes are left, so ask first.
 */
bool xpi_source_can_unwrap(const xpsc_source *source);
xpsc_status xpi_source_unwrap(xpsc_source *source, xpsc_error *err);

/* Read part of a file from memory. It is never unpacked, and its format is unknown. */
xpsc_status xpi_source_from_text(const xpsc_context *context, const char *name, xpsc_text text,
                                 xpsc_source **source, xpsc_error *err);

XPI_COLD xpsc_status xpi_source_describe_refusal(xpsc_source *source, const char *wanted,
                                                 xpsc_error *err);

/* Fail with XPSC_E_FORMAT, saying what the source holds instead of `wanted` ("an apt.dat file"). */
static inline xpsc_status xpi_source_refuse(xpsc_source *source, const char *wanted,
                                            xpsc_error *err)
{
    xpsc_status status = xpi_source_describe_refusal(source, wanted, err);
    return status > XPSC_END ? status : XPSC_E_FORMAT;
}

#endif
