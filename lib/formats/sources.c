/* The public ways to make a source, each of which hands the table of formats down to it. */
#include "formats/formats.h"

#include "base/context.h"
#include "io/volume.h"
#include <errno.h>

xpsc_status xpsc_source_open(const xpsc_context *context, const char *path, xpsc_source **source,
                             xpsc_error *err)
{
    xpi_path_facts facts;
    xpi_volume *zip = NULL;
    XPI_NEED(source, err);
    *source = NULL;
    XPI_NEED(path, err);
    xpsc_context quiet = xpi_quiet_context(context); /* The zip's other files are not at issue. */
    if (xpi_os_examine(path, &facts) != 0)
        XPI_TRY(xpi_volume_open(&quiet, path, &zip, err));
    xpsc_status status = xpi_volume_source(zip, context, path, &xpi_formats, source, err);
    xpi_volume_free(zip);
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
