/*
 * What writers need from a sink beyond <xpsc/io.h>.
 *
 * A sink keeps its first failure and drops what follows. So a writer can put many pieces without
 * looking, and ask xpi_sink_status() once for each record.
 */
#ifndef XPI_IO_SINK_H
#define XPI_IO_SINK_H

#include "base/memory.h"
#include <xpsc/io.h>

/* One stage of a sink: a file, a callback, or a packer that writes to another stage. */
typedef struct xpi_output xpi_output;
struct xpi_output {
    xpsc_status (*write)(xpi_output *output, const void *data, size_t size, xpsc_error *err);
    /* Pass on all that is held back; nothing more will be written. May be NULL. */
    xpsc_status (*finish)(xpi_output *output, xpsc_error *err);
    /* Free this stage, but not the one it writes to. */
    void (*close)(xpi_output *output);
    const xpsc_context *context;
    const char *name;
};

/* The first member of every sink, open to view so that putting bytes can be inlined. */
typedef struct xpi_sink_window {
    char *next, *end;
} xpi_sink_window;

/* The most that xpi_sink_reserve() can be asked for. */
#define XPI_SINK_RESERVE_MAX 16384

void xpi_sink_drain(xpsc_sink *sink);
void xpi_put_long(xpsc_sink *sink, const void *data, size_t size);

/* Room for `size` bytes, always. Say how far you wrote with xpi_sink_advance(). */
static inline char *xpi_sink_reserve(xpsc_sink *sink, size_t size)
{
    xpi_sink_window *window = (xpi_sink_window *)sink;
    if (XPI_UNLIKELY((size_t)(window->end - window->next) < size))
        xpi_sink_drain(sink);
    return window->next;
}

static inline void xpi_sink_advance(xpsc_sink *sink, char *end)
{
    ((xpi_sink_window *)sink)->next = end;
}

static inline void xpi_put(xpsc_sink *sink, const void *data, size_t size)
{
    xpi_sink_window *window = (xpi_sink_window *)sink;
    if (XPI_UNLIKELY((size_t)(window->end - window->next) < size)) {
        xpi_put_long(sink, data, size);
    } else if (size) {
        memcpy(window->next, data, size);
        window->next += size;
    }
}

static inline void xpi_put_text(xpsc_sink *sink, xpsc_text text)
{
    xpi_put(sink, text.data, text.size);
}

/* Take back the end of the last piece put, which was shorter than XPI_SINK_RESERVE_MAX. */
static inline void xpi_sink_unput(xpsc_sink *sink, size_t size)
{
    ((xpi_sink_window *)sink)->next -= size;
}

static inline void xpi_put_string(xpsc_sink *sink, const char *string)
{
    xpi_put(sink, string, strlen(string));
}

/* As printf, for at most XPI_SINK_RESERVE_MAX bytes and never with %f, %g or %e. */
void xpi_put_format(xpsc_sink *sink, const char *format, ...) XPI_PRINTF(2, 3);
void xpi_put_uint(xpsc_sink *sink, uint64_t value);
/* With at most `decimals` decimals and no trailing zeros. */
void xpi_put_number(xpsc_sink *sink, double value, unsigned decimals);
void xpi_put_escaped(xpsc_sink *sink, xpsc_text text, xpsc_escape escape);

/* XPSC_OK, or the first failure so far. */
xpsc_status xpi_sink_status(const xpsc_sink *sink, xpsc_error *err);

/* Spoil the output, so that it cannot be committed. Gives the status of `failure`. */
xpsc_status xpi_sink_fail(xpsc_sink *sink, const xpsc_error *failure);

/* End a public call that wrote: unless `status` is XPSC_OK, spoil the sink and report `failure`. */
static inline xpsc_status xpi_sink_outcome(xpsc_sink *sink, xpsc_status status,
                                           const xpsc_error *failure, xpsc_error *err)
{
    if (status != XPSC_OK) {
        xpi_sink_fail(sink, failure);
        xpi_rethrow(failure, err);
    }
    return status;
}

/* Never NULL. */
const xpsc_context *xpi_sink_context(const xpsc_sink *sink);
const char *xpi_sink_name(const xpsc_sink *sink);
xpsc_compression xpi_sink_compression(const xpsc_sink *sink);

/* The bytes written so far, before packing. */
uint64_t xpi_sink_position(const xpsc_sink *sink);

/*
 * Make xpi_sink_reopen() possible; call it before writing. Output for a stream or a callback is
 * then held in a temporary file until the commit.
 */
xpsc_status xpi_sink_keep(xpsc_sink *sink, xpsc_error *err);

/* End the writing and read back what was written. Free `*source` before committing the sink. */
struct xpi_recogniser;
xpsc_status xpi_sink_reopen(xpsc_sink *sink, const struct xpi_recogniser *recogniser,
                            xpsc_source **source, xpsc_error *err);

/* Makes a packer that writes to `inner`, and takes its context and name from it. */
typedef xpsc_status xpi_pack_fn(xpi_output *inner, xpi_output **output, xpsc_error *err);

/* xpsc_sink_compress() for the layers below the table of formats. `pack` is NULL for none. */
xpsc_status xpi_sink_pack(xpsc_sink *sink, xpsc_compression compression, xpi_pack_fn *pack,
                          xpsc_error *err);
xpsc_status xpi_sink_pack_like(xpsc_sink *sink, const xpsc_sink *model, xpsc_error *err);

/* Take bytes that are already packed in the sink's compression. Call it before writing. */
xpsc_status xpi_sink_unwrap(xpsc_sink *sink, xpsc_error *err);

/* Empty a plain memory sink, and give what it held, valid until it is next written to. */
xpsc_status xpi_sink_take(xpsc_sink *sink, xpsc_text *bytes, xpsc_error *err);

/* Copy all that is left of `source`. */
xpsc_status xpi_sink_copy(xpsc_sink *sink, xpsc_source *source, xpsc_error *err);

#endif
