/*
 * Sources. Bytes pass through up to three stages:
 *
 *     origin (file, memory, callback)  ->  unpacker, if the first bytes call for one  ->  peeked
 */
#include "io/source.h"

#include "base/context.h"
#include "io/os.h"
#include "io/packing.h"
#include <errno.h>

#define MAGIC_SIZE 6
#define CHUNK_SIZE ((size_t)1 << 16)

struct xpsc_source {
    xpi_input origin; /* First, so that a stage's pointer to it is one to the source. */
    int file;
    bool owns_file;
    xpsc_text memory;
    xpsc_read_fn *read; /* NULL for a file or memory. */
    void *user;
    bool rewindable;
    uint64_t position, size; /* In the origin; the size is 0 if unknown. */

    bool started;
    char magic[MAGIC_SIZE]; /* The origin's first bytes, read early and then replayed. */
    size_t magic_size, magic_used;
    xpsc_compression compression;
    xpi_input *unpacker;
    uint64_t unpacked;

    int copy; /* Of the unpacked bytes of a kept stream; it then replaces both stages. */
    xpi_bytes peeked;
    size_t peeked_used;
    bool ended;

    xpsc_error failure;
    char name[];
};

static xpsc_status fetch(xpsc_source *source, void *buffer, size_t capacity, size_t *size,
                         xpsc_error *err)
{
    int error = 0;
    *size = 0;
    if (source->read) {
        error = source->read(source->user, buffer, capacity, size);
        if (!error && *size > capacity)
            return xpi_fail_argument(err, "the read callback gave more bytes than were asked for");
    } else if (source->file != XPI_NO_FILE) {
        error = xpi_os_read(source->file, buffer, capacity, size);
    } else if (source->position < source->memory.size) {
        size_t left = source->memory.size - (size_t)source->position;
        *size = left < capacity ? left : capacity;
        memcpy(buffer, source->memory.data + source->position, *size);
    }
    XPI_TRY(xpi_os_check(error, "read", source->name, err));
    source->position += *size;
    return xpi_progress(source->origin.context, source->name, source->position, source->size, err);
}

static xpsc_status read_origin(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                               xpsc_error *err)
{
    xpsc_source *source = (xpsc_source *)input;
    size_t left = source->magic_size - source->magic_used;
    if (left == 0 && source->magic_size == MAGIC_SIZE)
        return fetch(source, buffer, capacity, size, err);
    *size = left < capacity ? left : capacity;
    memcpy(buffer, source->magic + source->magic_used, *size);
    source->magic_used += *size;
    return XPSC_OK;
}

static xpsc_status start(xpsc_source *source, xpsc_error *err)
{
    source->started = true;
    for (size_t size = 1; size && source->magic_size < MAGIC_SIZE; source->magic_size += size)
        XPI_TRY(fetch(source, source->magic + source->magic_size, MAGIC_SIZE - source->magic_size,
                      &size, err));

    if (source->magic_size >= 2 && memcmp(source->magic, "\x1f\x8b", 2) == 0) {
        source->compression = XPSC_COMPRESSION_GZIP;
        return xpi_gzip_input(&source->origin, &source->unpacker, err);
    }
    if (source->magic_size >= 6 && memcmp(source->magic, "7z\xbc\xaf\x27\x1c", 6) == 0) {
        source->compression = XPSC_COMPRESSION_7Z;
        return xpi_7z_input(&source->origin, &source->unpacker, err);
    }
    return XPSC_OK;
}

/* Read some unpacked bytes, passing by the peeked ones. */
static xpsc_status read_some(xpsc_source *source, void *buffer, size_t capacity, size_t *size,
                             xpsc_error *err)
{
    const xpsc_context *context = source->origin.context;
    if (source->copy != XPI_NO_FILE)
        return xpi_os_check(xpi_os_read(source->copy, buffer, capacity, size),
                            "read a temporary copy of", source->name, err);
    if (!source->started)
        XPI_TRY(start(source, err));
    if (!source->unpacker)
        return read_origin(&source->origin, buffer, capacity, size, err);

    XPI_TRY(source->unpacker->read(source->unpacker, buffer, capacity, size, err));
    source->unpacked += *size;
    if (source->unpacked > xpi_limit(context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(source->name), err);
    return XPSC_OK;
}

/* Add to `*filled` until the buffer is full or the source ends. */
static xpsc_status fill(xpsc_source *source, char *buffer, size_t capacity, size_t *filled,
                        xpsc_error *err)
{
    while (source->failure.status == XPSC_OK && !source->ended && *filled < capacity) {
        size_t size = 0;
        source->failure.status =
            read_some(source, buffer + *filled, capacity - *filled, &size, &source->failure);
        source->ended = size == 0;
        *filled += source->failure.status == XPSC_OK ? size : 0;
    }
    return xpi_rethrow(&source->failure, err);
}

xpsc_status xpsc_source_read(xpsc_source *source, void *buffer, size_t capacity, size_t *size,
                             xpsc_error *err)
{
    size_t left = source->peeked.count - source->peeked_used;
    *size = left < capacity ? left : capacity;
    if (*size)
        memcpy(buffer, source->peeked.items + source->peeked_used, *size);
    source->peeked_used += *size;
    return fill(source, buffer, capacity, size, err);
}

xpsc_status xpi_source_peek(xpsc_source *source, size_t wanted, xpsc_text *bytes, xpsc_error *err)
{
    size_t end = source->peeked_used + wanted;
    XPI_TRY(XPI_RESERVE(source->origin.context, source->peeked, end, err));
    XPI_TRY(fill(source, source->peeked.items, end, &source->peeked.count, err));
    size_t left = source->peeked.count - source->peeked_used;
    *bytes = (xpsc_text){source->peeked.items + source->peeked_used, left < wanted ? left : wanted};
    return XPSC_OK;
}

xpsc_status xpi_input_make_room(xpi_input *input, xpi_bytes *held, size_t more, xpsc_error *err)
{
    uint64_t total = held->count, limit = xpi_limit(input->context, XPSC_LIMIT_UNPACKED);
    if (total <= limit && XPI_RESERVE(input->context, *held, held->count + more, NULL) == XPSC_OK)
        return XPSC_OK;
    for (size_t size = 1; size > 0 && total <= limit; total += size) {
        char dropped[16384];
        XPI_TRY(input->read(input, dropped, sizeof dropped, &size, err));
    }
    return total <= limit
               ? xpi_fail_memory(err)
               : xpi_fail_limit(input->context, XPSC_LIMIT_UNPACKED, xpi_in_file(input->name), err);
}

typedef struct whole_input {
    xpi_input stage;
    xpsc_source *source;
} whole_input;

static xpsc_status read_whole(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                              xpsc_error *err)
{
    return xpsc_source_read(((whole_input *)input)->source, buffer, capacity, size, err);
}

xpsc_status xpi_source_make_room(xpsc_source *source, xpi_bytes *held, size_t more, xpsc_error *err)
{
    whole_input whole = {{read_whole, NULL, source->origin.context, source->name}, source};
    return xpi_input_make_room(&whole.stage, held, more, err);
}

xpsc_status xpi_source_read_all(xpsc_source *source, xpi_bytes *bytes, xpsc_error *err)
{
    const xpsc_context *context = source->origin.context;
    uint64_t limit = xpi_limit(context, XPSC_LIMIT_UNPACKED);
    /* One byte beyond the known size lets the first read see the end. */
    uint64_t step = source->size ? source->size + 1 : CHUNK_SIZE;
    if (source->size > limit || step > SIZE_MAX - bytes->count)
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(source->name), err);

    for (;; step = CHUNK_SIZE) {
        size_t size;
        XPI_TRY(xpi_source_make_room(source, bytes, (size_t)step, err));
        XPI_TRY(xpsc_source_read(source, bytes->items + bytes->count,
                                 bytes->capacity - bytes->count, &size, err));
        if (size == 0)
            return XPSC_OK;
        bytes->count += size;
    }
}

static xpsc_status copy_to_file(xpsc_source *source, int file, xpsc_error *err)
{
    char buffer[16384];
    size_t size;
    do {
        XPI_TRY(xpsc_source_read(source, buffer, sizeof buffer, &size, err));
        XPI_TRY(xpi_os_check(xpi_os_write(file, buffer, size), "write a temporary copy of",
                             source->name, err));
    } while (size == sizeof buffer);
    return XPSC_OK;
}

xpsc_status xpi_source_keep(xpsc_source *source, xpsc_error *err)
{
    int file;
    if (source->rewindable)
        return XPSC_OK;
    XPI_TRY(
        xpi_os_check(xpi_os_open_scratch(&file), "make a temporary copy of", source->name, err));
    xpsc_status status = copy_to_file(source, file, err);
    if (status != XPSC_OK) {
        xpi_os_close(file);
        return status;
    }
    source->copy = file;
    source->rewindable = true;
    return xpi_source_rewind(source, err);
}

static void close_unpacker(xpsc_source *source)
{
    if (source->unpacker)
        source->unpacker->close(source->unpacker);
    source->unpacker = NULL;
}

xpsc_status xpi_source_rewind(xpsc_source *source, xpsc_error *err)
{
    int file = source->copy != XPI_NO_FILE ? source->copy : source->file;
    XPI_TRY(xpi_rethrow(&source->failure, err));
    if (!source->rewindable)
        return xpi_fail_argument(err, "%s cannot be read twice", source->name);
    if (file != XPI_NO_FILE)
        XPI_TRY(xpi_os_check(xpi_os_rewind(file), "read", source->name, err));

    close_unpacker(source);
    source->size = source->size ? source->size : source->position;
    source->position = source->unpacked = 0;
    source->magic_size = source->magic_used = source->peeked.count = source->peeked_used = 0;
    source->started = source->ended = false;
    return XPSC_OK;
}

bool xpi_source_can_unwrap(const xpsc_source *source)
{
    return source->rewindable &&
           (source->copy == XPI_NO_FILE || source->compression == XPSC_COMPRESSION_NONE);
}

static void pass_packing_by(xpsc_source *source)
{
    source->started = true;
    source->magic_size = source->magic_used = MAGIC_SIZE;
}

xpsc_status xpi_source_unwrap(xpsc_source *source, xpsc_error *err)
{
    XPI_TRY(xpi_source_rewind(source, err));
    pass_packing_by(source);
    return XPSC_OK;
}

static xpsc_status make(const xpsc_context *context, const char *name, xpsc_source **source,
                        xpsc_error *err)
{
    name = name ? name : "input";
    size_t size = strlen(name) + 1;
    xpsc_source *made = *source = xpi_alloc_zeroed(context, 1, sizeof *made + size);
    if (!made)
        return xpi_fail_memory(err);
    memcpy(made->name, name, size);
    made->origin =
        (xpi_input){.read = read_origin, .context = xpi_context(context), .name = made->name};
    made->file = made->copy = XPI_NO_FILE;
    return XPSC_OK;
}

xpsc_status xpi_source_from_file(const xpsc_context *context, const char *name, int file,
                                 xpsc_source **source, xpsc_error *err)
{
    uint64_t size = 0;
    bool regular = xpi_os_size(file, &size);
    *source = NULL;
    if (regular)
        XPI_TRY(xpi_os_check(xpi_os_rewind(file), "read", name, err));
    XPI_TRY(make(context, name, source, err));
    (*source)->file = file;
    (*source)->size = size;
    (*source)->rewindable = regular;
    return XPSC_OK;
}

xpsc_status xpsc_source_open(const xpsc_context *context, const char *path, xpsc_source **source,
                             xpsc_error *err)
{
    int file;
    *source = NULL;
    if (!path)
        return xpi_fail_argument(err, "the path is NULL");
    XPI_TRY(xpi_os_check(xpi_os_open(path, &file), "open", path, err));
    xpsc_status status = xpi_source_from_file(context, path, file, source, err);
    if (status == XPSC_OK)
        (*source)->owns_file = true;
    else
        xpi_os_close(file);
    return status;
}

xpsc_status xpsc_source_from_memory(const xpsc_context *context, const char *name, const void *data,
                                    size_t size, xpsc_source **source, xpsc_error *err)
{
    *source = NULL;
    if (size && !data)
        return xpi_fail_argument(err, "the data is NULL");
    XPI_TRY(make(context, name, source, err));
    (*source)->memory = (xpsc_text){data, size};
    (*source)->size = size;
    (*source)->rewindable = true;
    return XPSC_OK;
}

xpsc_status xpi_source_from_text(const xpsc_context *context, const char *name, xpsc_text text,
                                 xpsc_source **source, xpsc_error *err)
{
    XPI_TRY(xpsc_source_from_memory(context, name, text.data, text.size, source, err));
    pass_packing_by(*source);
    return XPSC_OK;
}

xpsc_status xpsc_source_from_callback(const xpsc_context *context, const char *name,
                                      xpsc_read_fn *read, void *user, xpsc_source **source,
                                      xpsc_error *err)
{
    *source = NULL;
    if (!read)
        return xpi_fail_argument(err, "the read callback is NULL");
    XPI_TRY(make(context, name, source, err));
    (*source)->read = read;
    (*source)->user = user;
    return XPSC_OK;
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
    *source = NULL;
    if (!stream)
        return xpi_fail_argument(err, "the stream is NULL");
    return xpsc_source_from_callback(context, name, read_stream, stream, source, err);
}

void xpsc_source_free(xpsc_source *source)
{
    if (!source)
        return;
    close_unpacker(source);
    xpi_os_close(source->owns_file ? source->file : XPI_NO_FILE);
    xpi_os_close(source->copy);
    xpi_free(source->origin.context, source->peeked.items);
    xpi_free(source->origin.context, source);
}

const char *xpsc_source_name(const xpsc_source *source)
{
    return source->name;
}

const xpsc_context *xpi_source_context(const xpsc_source *source)
{
    return source->origin.context;
}

const xpsc_context *xpi_source_swap_context(xpsc_source *source, const xpsc_context *context)
{
    const xpsc_context *old = source->origin.context;
    source->origin.context = xpi_context(context);
    if (source->unpacker)
        source->unpacker->context = source->origin.context;
    return old;
}

uint64_t xpi_source_stored_size(const xpsc_source *source)
{
    return source->size ? source->size : source->position;
}

xpsc_compression xpi_source_compression(const xpsc_source *source)
{
    return source->compression;
}
