/* Reading the bytes of a source as they are stored. */
#include "io/origin.h"

#include "io/watch.h"

static xpsc_status read_file(xpi_origin *origin, const char *name, uint64_t position, void *buffer,
                             size_t capacity, size_t *size, xpsc_error *err)
{
    if (origin->resting) {
        XPI_TRY(xpi_os_check(xpi_os_open(name, &origin->file), "open", name, err));
        origin->file_position = 0;
    }
    int error = position == origin->file_position ? 0 : xpi_os_seek(origin->file, position);
    if (!error)
        error = xpi_os_read(origin->file, buffer, capacity, size);
    origin->file_position = position + *size;
    if (origin->resting) {
        xpi_origin_close(origin);
        XPI_TRY(xpi_expect_unchanged(name, &origin->opened, err));
    }
    return xpi_os_check(error, "read", name, err);
}

xpsc_status xpi_origin_read(xpi_origin *origin, const char *name, uint64_t position, void *buffer,
                            size_t capacity, size_t *size, xpsc_error *err)
{
    *size = 0;
    if (origin->stage) {
        XPI_TRY(origin->stage->seek(origin->stage, position, err));
        return origin->stage->read(origin->stage, buffer, capacity, size, err);
    }
    if (origin->read) {
        int error = origin->read(origin->user, buffer, capacity, size);
        if (!error && *size > capacity)
            return xpi_fail_argument(err, "the read callback gave more bytes than were asked for");
        return xpi_os_check(error, "read", name, err);
    }
    if (origin->is_file)
        return read_file(origin, name, position, buffer, capacity, size, err);
    if (position < origin->memory.size) {
        size_t left = origin->memory.size - (size_t)position;
        *size = left < capacity ? left : capacity;
        memcpy(buffer, origin->memory.data + position, *size);
    }
    return XPSC_OK;
}

void xpi_origin_close(xpi_origin *origin)
{
    if (origin->stage)
        origin->stage->close(origin->stage);
    if (origin->by_name)
        xpi_os_close(origin->file);
    origin->file = XPI_NO_FILE;
}

void xpsc_source_rest(xpsc_source *source)
{
    xpi_origin *origin = source ? xpi_source_origin(source) : NULL;
    if (origin && origin->by_name && origin->opened.kind == XPI_PATH_FILE) {
        xpi_origin_close(origin);
        origin->resting = true;
    }
}
