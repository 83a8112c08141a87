/* The public ways to make a source, each of which hands the table of formats down to it. */
#include "formats/formats.h"

#include <errno.h>

xpsc_status xpsc_source_open(const xpsc_context *context, const char *path, xpsc_source **source,
                             xpsc_error *err)
{
    xpi_origin origin = {.is_file = true, .by_name = true};
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(path, err);
    xpi_os_examine(path, &origin.opened); /* Opening it gives any error. */
    XPI_TRY(xpi_os_check(xpi_os_open(path, &origin.file), "open", path, err));
    xpsc_status status = xpi_source_new(context, path, origin, &xpi_formats, source, err);
    if (status != XPSC_OK)
        xpi_os_close(origin.file);
    return status;
}

xpsc_status xpsc_source_from_memory(const xpsc_context *context, const char *name, const void *data,
                                    size_t size, xpsc_source **source, xpsc_error *err)
{
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(data || !size, err);
    return xpi_source_new(context, name, (xpi_origin){.memory = {data, size}}, &xpi_formats, source,
                          err);
}

xpsc_status xpsc_source_from_callback(const xpsc_context *context, const char *name,
                                      xpsc_read_fn *read, void *user, xpsc_source **source,
                                      xpsc_error *err)
{
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(read, err);
    return xpi_source_new(context, name, (xpi_origin){.read = read, .user = user}, &xpi_formats,
                          source, err);
}

static int read_stream(void *stream, void *buffer, size_t capacity, size_t *size)
{
    errno = 0;
    *size = fread(buffer, 1, capacity, stream);
    return !ferror((FILE *)stream) ? 0 : errno ? errno : EIO;
}

xpsc_status xpsc_source_from_stream(const xpsc_context *context, const char *name, FILE *stream,
                                    xpsc_source **source, xpsc_error *err)
{
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(stream, err);
    return xpsc_source_from_callback(context, name, read_stream, stream, source, err);
}
