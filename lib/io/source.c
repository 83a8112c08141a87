/*
 * Sources. Bytes pass through up to three stages:
 *
 *     origin  ->  unpacker, if the first bytes call for one  ->  peeked
 */
#include "io/origin.h"

#include "base/context.h"
#include "io/seek.h"

#define CHUNK_SIZE ((size_t)1 << 16)

struct xpsc_source {
    xpi_input stored; /* Reads the origin. First, so that a pointer to it is one to the source. */
    xpi_origin origin;
    const xpi_recogniser *recogniser;
    xpsc_context quiet;
    const xpsc_context *unmuted; /* NULL unless `quiet` stands in for it. */
    bool rewindable;
    uint64_t position, size; /* In the origin; the size is 0 if unknown. */

    bool started;
    char magic[XPI_MAGIC_SIZE]; /* The origin's first bytes, read early and then replayed. */
    size_t magic_size, magic_used;
    xpsc_compression compression;
    xpi_input *unpacker;
    uint64_t unpacked; /* How far the bytes after the last stage have come. */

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
    XPI_TRY(xpi_origin_read(&source->origin, source->name, source->position, buffer, capacity, size,
                            err));
    source->position += *size;
    return xpi_progress(source->stored.context, source->name, source->position, source->size, err);
}

static xpsc_status read_origin(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                               xpsc_error *err)
{
    xpsc_source *source = (xpsc_source *)input;
    size_t left = source->magic_size - source->magic_used;
    if (left == 0 && source->magic_size == XPI_MAGIC_SIZE)
        return fetch(source, buffer, capacity, size, err);
    *size = left < capacity ? left : capacity;
    memcpy(buffer, source->magic + source->magic_used, *size);
    source->magic_used += *size;
    return XPSC_OK;
}

static xpsc_status seek_origin(xpi_input *input, uint64_t offset, xpsc_error *err)
{
    xpsc_source *source = (xpsc_source *)input;
    (void)err;
    source->magic_size = source->magic_used = XPI_MAGIC_SIZE;
    source->position = offset < source->size ? offset : source->size;
    return XPSC_OK;
}

static xpsc_status origin_length(xpi_input *input, uint64_t *size, xpsc_error *err)
{
    (void)err;
    *size = ((xpsc_source *)input)->size;
    return XPSC_OK;
}

static xpsc_status start(xpsc_source *source, xpsc_error *err)
{
    source->started = true;
    for (size_t size = 1; size && source->magic_size < XPI_MAGIC_SIZE; source->magic_size += size)
        XPI_TRY(fetch(source, source->magic + source->magic_size,
                      XPI_MAGIC_SIZE - source->magic_size, &size, err));

    xpsc_text magic = {source->magic, source->magic_size};
    xpi_unpack_fn *unpack =
        source->recogniser ? source->recogniser->packing(magic, &source->compression) : NULL;
    return unpack ? unpack(&source->stored, &source->unpacker, err) : XPSC_OK;
}

/* Read some unpacked bytes, passing by the peeked ones. */
static xpsc_status read_some(xpsc_source *source, void *buffer, size_t capacity, size_t *size,
                             xpsc_error *err)
{
    const xpsc_context *context = source->stored.context;
    if (source->copy != XPI_NO_FILE)
        return xpi_os_check(xpi_os_read(source->copy, buffer, capacity, size),
                            "read a temporary copy of", source->name, err);
    if (!source->started)
        XPI_TRY(start(source, err));
    if (!source->unpacker)
        return read_origin(&source->stored, buffer, capacity, size, err);

    XPI_TRY(source->unpacker->read(source->unpacker, buffer, capacity, size, err));
    if (source->unpacked + *size > xpi_limit(context, XPSC_LIMIT_UNPACKED))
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
        source->unpacked += size;
    }
    return xpi_rethrow(&source->failure, err);
}

xpsc_status xpsc_source_read(xpsc_source *source, void *buffer, size_t capacity, size_t *size,
                             xpsc_error *err)
{
    XPI_NEED(source && size && (buffer || !capacity), err);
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
    XPI_TRY(XPI_RESERVE(source->stored.context, source->peeked, end, err));
    XPI_TRY(fill(source, source->peeked.items, end, &source->peeked.count, err));
    size_t left = source->peeked.count - source->peeked_used;
    *bytes = (xpsc_text){source->peeked.items + source->peeked_used, left < wanted ? left : wanted};
    return XPSC_OK;
}

xpsc_status xpsc_source_identify(xpsc_source *source, xpsc_format *format,
                                 xpsc_compression *compression, xpsc_error *err)
{
    xpsc_format found = XPSC_FORMAT_UNKNOWN;
    XPI_NEED(source, err);
    if (source->recogniser)
        XPI_TRY(source->recogniser->format(source, &found, err));
    if (format)
        *format = found;
    if (compression)
        *compression = source->compression;
    return XPSC_OK;
}

xpsc_status xpi_source_describe_refusal(xpsc_source *source, const char *wanted, xpsc_error *err)
{
    return source->recogniser ? source->recogniser->refuse(source, wanted, err)
                              : xpi_fail_argument(err, "%s is not %s", source->name, wanted);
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
    whole_input whole = {
        {.read = read_whole, .context = source->stored.context, .name = source->name}, source};
    return xpi_input_make_room(&whole.stage, held, more, err);
}

xpsc_status xpi_source_read_all(xpsc_source *source, xpi_bytes *bytes, xpsc_error *err)
{
    const xpsc_context *context = source->stored.context;
    uint64_t limit = xpi_limit(context, XPSC_LIMIT_UNPACKED);
    /* One byte beyond the known size lets the first read see the end. */
    uint64_t step = source->size ? source->size + 1 : CHUNK_SIZE;
    if (source->size > limit || step > SIZE_MAX - bytes->count)
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(source->name), err);

    for (;; step = CHUNK_SIZE) {
        size_t size;
        XPI_TRY(xpi_source_make_room(source, bytes, (size_t)step, err));
        size_t room = bytes->capacity - bytes->count;
        XPI_TRY(xpsc_source_read(source, bytes->items + bytes->count, room, &size, err));
        bytes->count += size;
        if (size < room)
            return bytes->count <= limit ? XPSC_OK
                                         : xpi_fail_limit(context, XPSC_LIMIT_UNPACKED,
                                                          xpi_in_file(source->name), err);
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
    XPI_TRY(xpi_rethrow(&source->failure, err));
    if (!source->rewindable)
        return xpi_fail_argument(err, "%s cannot be read twice", source->name);
    if (source->copy != XPI_NO_FILE)
        XPI_TRY(xpi_os_check(xpi_os_seek(source->copy, 0), "read", source->name, err));

    close_unpacker(source);
    source->size = source->size ? source->size : source->position;
    source->position = source->unpacked = 0;
    source->magic_size = source->magic_used = source->peeked.count = source->peeked_used = 0;
    source->started = source->ended = false;
    return XPSC_OK;
}

xpsc_status xpi_source_reread(xpsc_source *source, xpsc_error *err)
{
    xpi_source_mute(source, true);
    return xpi_source_rewind(source, err);
}

/* The stage that gives the unpacked bytes, once it is known. It is NULL for a copy. */
static xpsc_status last_stage(xpsc_source *source, xpi_input **stage, xpsc_error *err)
{
    if (!source->started && source->copy == XPI_NO_FILE && source->failure.status == XPSC_OK)
        source->failure.status = start(source, &source->failure);
    *stage = source->copy != XPI_NO_FILE ? NULL
             : source->unpacker          ? source->unpacker
                                         : &source->stored;
    return xpi_rethrow(&source->failure, err);
}

xpsc_status xpi_source_landmarks(xpsc_source *source, const xpi_landmark **marks, size_t *count,
                                 xpsc_error *err)
{
    xpi_input *stage;
    *marks = NULL;
    *count = 0;
    XPI_TRY(last_stage(source, &stage, err));
    return stage && stage->landmarks ? stage->landmarks(stage, marks, count, err) : XPSC_OK;
}

xpsc_status xpi_source_seek(xpsc_source *source, uint64_t offset, xpsc_error *err)
{
    xpi_input *stage;
    XPI_TRY(last_stage(source, &stage, err));
    if (!stage || stage->seek) {
        source->peeked.count = source->peeked_used = 0;
        source->unpacked = offset;
        source->ended = false;
        source->failure.status = stage ? stage->seek(stage, offset, &source->failure)
                                       : xpi_os_check(xpi_os_seek(source->copy, offset), "read",
                                                      source->name, &source->failure);
        return xpi_rethrow(&source->failure, err);
    }
    uint64_t at = source->unpacked - (source->peeked.count - source->peeked_used);
    if (offset < at) {
        XPI_TRY(xpi_source_rewind(source, err));
        at = 0;
    }
    for (size_t size = 1; size > 0 && at < offset; at += size) {
        char dropped[16384];
        size_t wanted = offset - at < sizeof dropped ? (size_t)(offset - at) : sizeof dropped;
        XPI_TRY(xpsc_source_read(source, dropped, wanted, &size, err));
    }
    return XPSC_OK;
}

bool xpi_source_can_unwrap(const xpsc_source *source)
{
    return source->rewindable &&
           (source->copy == XPI_NO_FILE || source->compression == XPSC_COMPRESSION_NONE);
}

xpsc_status xpi_source_unwrap(xpsc_source *source, xpsc_error *err)
{
    XPI_TRY(xpi_source_rewind(source, err));
    source->started = true;
    return seek_origin(&source->stored, 0, err);
}

xpsc_status xpi_source_new(const xpsc_context *context, const char *name, xpi_origin origin,
                           const xpi_recogniser *recogniser, xpsc_source **source, xpsc_error *err)
{
    uint64_t size = origin.memory.size;
    bool regular = origin.is_file && xpi_os_size(origin.file, &size);
    name = name ? name : "input";
    *source = NULL;
    if (origin.stage)
        XPI_TRY(origin.stage->length(origin.stage, &size, err));
    if (regular)
        XPI_TRY(xpi_os_check(xpi_os_seek(origin.file, 0), "read", name, err));
    xpsc_source *made = xpi_alloc_zeroed(context, 1, sizeof *made + strlen(name) + 1);
    if (!made)
        return xpi_fail_memory(err);
    memcpy(made->name, name, strlen(name) + 1);
    made->stored =
        (xpi_input){.read = read_origin, .context = xpi_context(context), .name = made->name};
    made->origin = origin;
    made->recogniser = recogniser;
    made->size = size;
    made->rewindable = origin.is_file ? regular : !origin.read;
    if (made->rewindable) {
        made->stored.seek = seek_origin;
        made->stored.length = origin_length;
    }
    made->copy = XPI_NO_FILE;
    *source = made;
    return XPSC_OK;
}

xpsc_status xpi_source_from_text(const xpsc_context *context, const char *name, xpsc_text text,
                                 xpsc_source **source, xpsc_error *err)
{
    return xpi_source_new(context, name, (xpi_origin){.memory = text}, NULL, source, err);
}

void xpsc_source_free(xpsc_source *source)
{
    if (!source)
        return;
    close_unpacker(source);
    xpi_origin_close(&source->origin);
    xpi_os_close(source->copy);
    xpi_free(source->stored.context, source->peeked.items);
    xpi_free(source->stored.context, source);
}

const char *xpsc_source_name(const xpsc_source *source)
{
    return source ? source->name : NULL;
}

const xpsc_context *xpi_source_context(const xpsc_source *source)
{
    return source->stored.context;
}

const xpsc_context *xpi_source_swap_context(xpsc_source *source, const xpsc_context *context)
{
    const xpsc_context *old = source->stored.context;
    source->stored.context = xpi_context(context);
    if (source->origin.stage)
        source->origin.stage->context = source->stored.context;
    if (source->unpacker)
        source->unpacker->context = source->stored.context;
    return old;
}

void xpi_source_mute(xpsc_source *source, bool muted)
{
    if (muted && !source->unmuted) {
        source->quiet = xpi_quiet_context(source->stored.context);
        source->unmuted = xpi_source_swap_context(source, &source->quiet);
    } else if (!muted && source->unmuted) {
        xpi_source_swap_context(source, source->unmuted);
        source->unmuted = NULL;
    }
}

uint64_t xpi_source_stored_size(const xpsc_source *source)
{
    return source->size ? source->size : source->position;
}

xpsc_compression xpi_source_compression(const xpsc_source *source)
{
    return source->compression;
}

xpi_origin *xpi_source_origin(xpsc_source *source)
{
    return &source->origin;
}
