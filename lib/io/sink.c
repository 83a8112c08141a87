/*
 * Sinks. Bytes pass through up to three stages:
 *
 *     window  ->  packer, if one was asked for  ->  destination (file, memory, callback)
 */
#include "io/sink_inside.h"

#include "base/context.h"
#include "io/packing.h"
#include <errno.h>

#define WINDOW_SIZE ((size_t)1 << 17)

static xpsc_status deliver(xpsc_sink *sink, const void *data, size_t size, xpsc_error *err)
{
    if (sink->in_memory)
        return xpi_bytes_append(sink->destination.context, &sink->memory, data, size, err);
    int error = sink->replacement ? xpi_os_write(sink->file, data, size)
                : sink->write     ? sink->write(sink->user, data, size)
                                  : 0;
    return xpi_os_check(error, "write", sink->name, err);
}

static xpsc_status write_destination(xpi_output *output, const void *data, size_t size,
                                     xpsc_error *err)
{
    xpsc_sink *sink = (xpsc_sink *)(void *)((char *)output - offsetof(xpsc_sink, destination));
    sink->stored += size;
    if (sink->held == XPI_NO_FILE)
        return deliver(sink, data, size, err);
    return xpi_os_check(xpi_os_write(sink->held, data, size), "write a temporary copy of",
                        sink->name, err);
}

static void pass_on(xpsc_sink *sink, const void *data, size_t size)
{
    xpi_output *next = sink->packer ? sink->packer : &sink->destination;
    sink->drained += size;
    if (size == 0 || sink->failure.status != XPSC_OK)
        return;
    sink->failure.status =
        sink->finished ? xpi_fail_argument(&sink->failure, "%s is already finished", sink->name)
                       : next->write(next, data, size, &sink->failure);
}

void xpi_sink_drain(xpsc_sink *sink)
{
    pass_on(sink, sink->buffer, (size_t)(sink->window.next - sink->buffer));
    sink->window.next = sink->buffer;
}

void xpi_put_long(xpsc_sink *sink, const void *data, size_t size)
{
    xpi_sink_drain(sink);
    if (size >= WINDOW_SIZE / 2) {
        pass_on(sink, data, size);
    } else {
        memcpy(sink->buffer, data, size);
        sink->window.next += size;
    }
}

xpsc_status xpsc_sink_write(xpsc_sink *sink, const void *data, size_t size, xpsc_error *err)
{
    XPI_NEED(sink && (data || !size), err);
    xpi_put(sink, data, size);
    if (sink->finished)
        xpi_sink_drain(sink);
    return xpi_sink_status(sink, err);
}

xpsc_status xpi_sink_take(xpsc_sink *sink, xpsc_text *bytes, xpsc_error *err)
{
    xpi_sink_drain(sink);
    *bytes = (xpsc_text){sink->memory.items, sink->memory.count};
    sink->memory.count = 0;
    return xpi_sink_status(sink, err);
}

xpsc_status xpi_sink_copy(xpsc_sink *sink, xpsc_source *source, xpsc_error *err)
{
    for (size_t size = WINDOW_SIZE; size == WINDOW_SIZE; sink->window.next += size) {
        xpi_sink_drain(sink);
        XPI_TRY(xpi_sink_status(sink, err));
        XPI_TRY(xpsc_source_read(source, sink->buffer, WINDOW_SIZE, &size, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_sink_pack(xpsc_sink *sink, xpsc_compression compression, xpi_pack_fn *pack,
                          xpsc_error *err)
{
    if (sink->packer || xpi_sink_position(sink) > 0)
        return xpi_fail_argument(err, "compression is chosen once, before writing");
    if (pack)
        XPI_TRY(pack(&sink->destination, &sink->packer, err));
    sink->compression = compression;
    sink->pack = pack;
    return XPSC_OK;
}

xpsc_status xpi_sink_pack_like(xpsc_sink *sink, const xpsc_sink *model, xpsc_error *err)
{
    return xpi_sink_pack(sink, model->compression, model->pack, err);
}

xpsc_status xpi_sink_unwrap(xpsc_sink *sink, xpsc_error *err)
{
    if (xpi_sink_position(sink) > 0)
        return xpi_fail_argument(err, "%s has already been written to", sink->name);
    if (sink->packer)
        sink->packer->close(sink->packer);
    sink->packer = NULL;
    return XPSC_OK;
}

static xpsc_status finish(xpsc_sink *sink, xpsc_error *err)
{
    xpi_sink_drain(sink);
    if (!sink->finished && sink->failure.status == XPSC_OK && sink->packer && sink->packer->finish)
        sink->failure.status = sink->packer->finish(sink->packer, &sink->failure);
    sink->finished = true;
    return xpi_sink_status(sink, err);
}

xpsc_status xpi_sink_keep(xpsc_sink *sink, xpsc_error *err)
{
    if (xpi_sink_position(sink) > 0)
        return xpi_fail_argument(err, "%s has been written to, and cannot be verified", sink->name);
    if (!sink->rereadable)
        XPI_TRY(xpi_os_check(xpi_os_open_scratch(&sink->held), "make a temporary copy of",
                             sink->name, err));
    sink->rereadable = true;
    return XPSC_OK;
}

xpsc_status xpi_sink_reopen(xpsc_sink *sink, const xpi_recogniser *recogniser, xpsc_source **source,
                            xpsc_error *err)
{
    *source = NULL;
    if (!sink->rereadable)
        return xpi_fail_argument(err, "%s cannot be read back", sink->name);
    XPI_TRY(finish(sink, err));
    xpi_origin origin = {.is_file = !sink->in_memory,
                         .file = sink->held != XPI_NO_FILE ? sink->held : sink->file,
                         .memory = {sink->memory.items, sink->memory.count}};
    return xpi_source_new(sink->destination.context, sink->name, origin, recogniser, source, err);
}

static xpsc_status release_held(xpsc_sink *sink, xpsc_error *err)
{
    int error = xpi_os_seek(sink->held, 0);
    size_t size;
    while (!error && !(error = xpi_os_read(sink->held, sink->buffer, WINDOW_SIZE, &size)) && size)
        XPI_TRY(deliver(sink, sink->buffer, size, err));
    return xpi_os_check(error, "read a temporary copy of", sink->name, err);
}

static xpsc_status commit(xpsc_sink *sink, xpsc_error *err)
{
    if (sink->held != XPI_NO_FILE)
        XPI_TRY(release_held(sink, err));
    if (sink->replacement && !sink->direct)
        return xpi_sink_commit_file(sink, err);
    if (sink->stream && fflush(sink->stream) != 0)
        return xpi_os_check(errno ? errno : EIO, "write", sink->name, err);
    return XPSC_OK;
}

xpsc_status xpsc_sink_commit(xpsc_sink *sink, xpsc_error *err)
{
    XPI_NEED(sink, err);
    XPI_TRY(finish(sink, err));
    if (!sink->committed)
        sink->failure.status = commit(sink, &sink->failure);
    sink->committed = sink->failure.status == XPSC_OK;
    return xpi_sink_status(sink, err);
}

xpsc_status xpsc_sink_to_callback(const xpsc_context *context, const char *name,
                                  xpsc_write_fn *write, void *user, xpsc_sink **sink,
                                  xpsc_error *err)
{
    XPI_NEED(sink, err);
    name = name ? name : "output";
    size_t size = strlen(name) + 1;
    xpsc_sink *made = xpi_alloc_zeroed(context, 1, sizeof *made + size);
    char *buffer = made ? xpi_alloc(context, WINDOW_SIZE, 1) : NULL;
    *sink = NULL;
    if (!buffer) {
        xpi_free(context, made);
        return xpi_fail_memory(err);
    }
    memcpy(made->name, name, size);
    made->buffer = buffer;
    made->window = (xpi_sink_window){.next = buffer, .end = buffer + WINDOW_SIZE};
    made->destination = (xpi_output){
        .write = write_destination, .context = xpi_context(context), .name = made->name};
    made->write = write;
    made->user = user;
    made->file = made->held = XPI_NO_FILE;
    *sink = made;
    return XPSC_OK;
}

xpsc_status xpsc_sink_to_memory(const xpsc_context *context, const char *name, xpsc_sink **sink,
                                xpsc_error *err)
{
    XPI_TRY(xpsc_sink_to_callback(context, name, NULL, NULL, sink, err));
    (*sink)->in_memory = (*sink)->rereadable = true;
    return XPSC_OK;
}

static int write_stream(void *stream, const void *data, size_t size)
{
    errno = 0;
    return fwrite(data, 1, size, stream) == size ? 0 : errno ? errno : EIO;
}

xpsc_status xpsc_sink_to_stream(const xpsc_context *context, const char *name, FILE *stream,
                                xpsc_sink **sink, xpsc_error *err)
{
    XPI_NEED(sink, err);
    *sink = NULL;
    XPI_NEED(stream, err);
    XPI_TRY(xpsc_sink_to_callback(context, name, write_stream, stream, sink, err));
    (*sink)->stream = stream;
    return XPSC_OK;
}

void xpsc_sink_free(xpsc_sink *sink)
{
    if (!sink)
        return;
    const xpsc_context *context = sink->destination.context;
    if (sink->packer)
        sink->packer->close(sink->packer);
    xpi_os_replace_end(sink->replacement);
    xpi_watch_free(sink->watch);
    xpi_os_close(sink->held);
    xpi_free(context, sink->memory.items);
    xpi_free(context, sink->buffer);
    xpi_free(context, sink);
}

xpsc_status xpi_sink_status(const xpsc_sink *sink, xpsc_error *err)
{
    return xpi_rethrow(&sink->failure, err);
}

xpsc_status xpi_sink_fail(xpsc_sink *sink, const xpsc_error *failure)
{
    if (sink->failure.status == XPSC_OK)
        sink->failure = *failure;
    return failure->status;
}

uint64_t xpsc_sink_size(const xpsc_sink *sink)
{
    return sink ? sink->stored : 0;
}

xpsc_text xpsc_sink_data(const xpsc_sink *sink)
{
    return sink && sink->committed && sink->memory.count
               ? (xpsc_text){sink->memory.items, sink->memory.count}
               : xpsc_text_of("");
}

uint64_t xpi_sink_position(const xpsc_sink *sink)
{
    return sink->drained + (uint64_t)(sink->window.next - sink->buffer);
}

const xpsc_context *xpi_sink_context(const xpsc_sink *sink)
{
    return sink->destination.context;
}

const char *xpi_sink_name(const xpsc_sink *sink)
{
    return sink->name;
}

xpsc_compression xpi_sink_compression(const xpsc_sink *sink)
{
    return sink->compression;
}

xpi_output *xpi_sink_packer(const xpsc_sink *sink)
{
    return sink->packer;
}
