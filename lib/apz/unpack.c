/*
 * The stage that unpacks. No byte of a block is given before all of it has been checked. If the
 * packed file can seek, the heads and indexes of its blocks can be read without their bodies.
 */
#include "apz/apz.h"

#include "apz/block.h"
#include "base/context.h"

/* Where a block starts. */
typedef struct block_place {
    uint64_t number;
    uint64_t packed;       /* In the file. */
    uint64_t offset, line; /* In the text. */
} block_place;

typedef struct unpacker {
    xpi_input stage;
    xpi_input *inner;
    block_place next;
    bool ended;
    xpi_bytes packed, text;
    size_t given; /* Of the text, which is that of the block before `next`. */
    xpi_apz_cursors columns;
    xpi_apz_decoder *decoder;

    XPI_ARRAY(block_place) places; /* Of all blocks, once they have been listed. */
    xpi_apz_airports airports;
} unpacker;

static xpsc_status fail_block(const unpacker *self, block_place place, const char *code,
                              const char *cause, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, xpi_at_line(self->stage.name, place.line + 1, 0), code,
                    "download or copy the file again",
                    "block %" PRIu64 " of the apz file, at packed byte %" PRIu64 ", is %s",
                    place.number + 1, place.packed, cause);
}

/* Name the block if `status` says that it is damaged. */
static xpsc_status blame(const unpacker *self, block_place place, xpsc_status status,
                         xpsc_error *err)
{
    return status == XPSC_E_DATA ? fail_block(self, place, "damaged-apz", "damaged", err) : status;
}

/* The bytes are valid until the next call. */
static xpsc_status take(unpacker *self, block_place place, size_t wanted, xpsc_text *bytes,
                        xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(self->stage.context, self->packed, wanted, err));
    *bytes = (xpsc_text){self->packed.items, wanted};
    for (size_t have = 0, size; have < wanted; have += size) {
        XPI_TRY(
            self->inner->read(self->inner, self->packed.items + have, wanted - have, &size, err));
        if (size == 0)
            return fail_block(self, place, "truncated-apz", "cut short", err);
    }
    return XPSC_OK;
}

static xpsc_status read_start(unpacker *self, xpsc_error *err)
{
    xpsc_text start;
    if (self->next.packed)
        return XPSC_OK;
    XPI_TRY(take(self, self->next, XPI_APZ_START_SIZE, &start, err));
    unsigned version = (unsigned char)start.data[XPI_APZ_START_SIZE - 1];
    if (version != XPI_APZ_VERSION)
        return xpi_fail(err, XPSC_E_UNSUPPORTED,
                        xpi_at_offset(self->stage.name, XPI_APZ_START_SIZE - 1, NULL),
                        "apz-version", "use a later release of xpsc",
                        "the file is in version %u of apz, and only version %d is known", version,
                        XPI_APZ_VERSION);
    self->next.packed = XPI_APZ_START_SIZE;
    return XPSC_OK;
}

static xpsc_status read_head(unpacker *self, block_place place, uint32_t *head, xpsc_text *index,
                             xpsc_error *err)
{
    char bytes[XPI_APZ_HEAD_SIZE];
    XPI_TRY(take(self, place, sizeof bytes, index, err));
    memcpy(bytes, index->data, sizeof bytes);
    for (size_t i = 0; i < XPI_APZ_HEAD_WORDS; i++)
        head[i] = xpi_apz_word(bytes, i);
    if (head[XPI_APZ_TEXT_SIZE] > XPI_APZ_BLOCK_SIZE ||
        head[XPI_APZ_INDEX_SIZE] > XPI_APZ_MOST_BYTES ||
        head[XPI_APZ_BODY_SIZE] > XPI_APZ_MOST_BYTES)
        return blame(self, place, XPSC_E_DATA, err);
    XPI_TRY(take(self, place, head[XPI_APZ_INDEX_SIZE], index, err));
    bool sound = xpi_apz_head_sum(place.number, bytes, *index) == head[XPI_APZ_HEAD_SUM];
    return blame(self, place, sound ? XPSC_OK : XPSC_E_DATA, err);
}

static block_place place_after(block_place place, const uint32_t *head)
{
    return (block_place){place.number + 1,
                         place.packed + XPI_APZ_HEAD_SIZE + head[XPI_APZ_INDEX_SIZE] +
                             head[XPI_APZ_BODY_SIZE],
                         place.offset + head[XPI_APZ_TEXT_SIZE], place.line + head[XPI_APZ_LINES]};
}

/* What follows the last block would otherwise be lost in silence. */
static xpsc_status read_end(unpacker *self, xpsc_error *err)
{
    char byte;
    size_t size;
    XPI_TRY(self->inner->read(self->inner, &byte, 1, &size, err));
    self->ended = size == 0;
    if (self->ended)
        return XPSC_OK;
    return xpi_fail(
        err, XPSC_E_DATA,
        xpi_at_offset(self->stage.name, self->next.packed + XPI_APZ_HEAD_SIZE, NULL), "damaged-apz",
        "copy the file again, and merge apz files instead of joining them",
        "block %" PRIu64 " ends the apz file, but more bytes follow", self->next.number + 1);
}

static xpsc_status decode_body(unpacker *self, const uint32_t *head, xpsc_text body,
                               xpsc_error *err)
{
    const xpsc_context *context = self->stage.context;
    size_t size = head[XPI_APZ_TEXT_SIZE];
    if (xpi_apz_body_sum(body) != head[XPI_APZ_BODY_SUM])
        return XPSC_E_DATA;
    XPI_TRY(xpi_apz_unpack_columns(context, body, &self->columns, err));
    XPI_TRY(XPI_RESERVE(context, self->text, size + XPI_APZ_OVERRUN, err));
    XPI_TRY(xpi_apz_decode(context, &self->decoder, &self->columns, self->text.items, size, err));
    self->text.count = size;
    return XPSC_OK;
}

static xpsc_status read_block(unpacker *self, xpsc_error *err)
{
    uint32_t head[XPI_APZ_HEAD_WORDS];
    xpsc_text bytes;
    self->given = self->text.count = 0;
    XPI_TRY(read_start(self, err));
    XPI_TRY(read_head(self, self->next, head, &bytes, err));
    if (head[XPI_APZ_TEXT_SIZE] == 0)
        return read_end(self, err);
    XPI_TRY(take(self, self->next, head[XPI_APZ_BODY_SIZE], &bytes, err));
    XPI_TRY(blame(self, self->next, decode_body(self, head, bytes, err), err));
    self->next = place_after(self->next, head);
    return XPSC_OK;
}

static xpsc_status unpack(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                          xpsc_error *err)
{
    unpacker *self = (unpacker *)input;
    if (self->given == self->text.count && !self->ended)
        XPI_TRY(read_block(self, err));
    size_t left = self->text.count - self->given;
    *size = left < capacity ? left : capacity;
    if (*size)
        memcpy(buffer, self->text.items + self->given, *size);
    self->given += *size;
    return XPSC_OK;
}

static xpsc_status list_airports(unpacker *self, block_place place, const uint32_t *head,
                                 xpsc_text index, xpsc_error *err)
{
    const xpsc_context *context = self->stage.context;
    xpi_landmark start = {.offset = place.offset, .line = place.line};
    /* After a block with no line end, the next starts within a line, and its index is wrong. */
    if (head[XPI_APZ_LINES] == 0 && !self->airports.ended) {
        self->airports.marks.count = 0;
        self->airports.ended = true;
    }
    if (self->airports.ended)
        return XPSC_OK;
    XPI_TRY(xpi_apz_unpack_columns(context, index, &self->columns, err));
    return xpi_apz_read_index(context, &self->columns, head, start, &self->airports, err);
}

static xpsc_status list_blocks(unpacker *self, xpsc_error *err)
{
    const xpsc_context *context = self->stage.context;
    if (self->places.count)
        return XPSC_OK;
    XPI_TRY(read_start(self, err));
    for (block_place place = {.packed = XPI_APZ_START_SIZE};;) {
        uint32_t head[XPI_APZ_HEAD_WORDS];
        xpsc_text index;
        if (self->airports.size + place.number * sizeof place >
            xpi_limit(context, XPSC_LIMIT_UNPACKED))
            return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(self->stage.name), err);
        XPI_TRY(XPI_PUSH(context, self->places, place, err));
        XPI_TRY(self->inner->seek(self->inner, place.packed, err));
        xpsc_status status = read_head(self, place, head, &index, err);
        if (status == XPSC_E_DATA && place.number) {
            /* The file may end inside the block before, which was skipped. */
            XPI_TRY(self->inner->seek(self->inner, place.packed - 1, err));
            XPI_TRY(take(self, self->places.items[place.number - 1], 1, &index, err));
        }
        XPI_TRY(status);
        if (head[XPI_APZ_TEXT_SIZE] == 0)
            return self->inner->seek(self->inner, self->next.packed, err);
        XPI_TRY(blame(self, place, list_airports(self, place, head, index, err), err));
        place = place_after(place, head);
    }
}

static xpsc_status seek(xpi_input *input, uint64_t offset, xpsc_error *err)
{
    unpacker *self = (unpacker *)input;
    if (offset >= self->next.offset || self->next.offset - offset > self->text.count) {
        XPI_TRY(list_blocks(self, err));
        size_t i = self->places.count - 1;
        while (self->places.items[i].offset > offset)
            i--;
        self->next = self->places.items[i];
        XPI_TRY(self->inner->seek(self->inner, self->next.packed, err));
        self->ended = false;
        XPI_TRY(read_block(self, err));
    }
    self->given = self->ended ? 0 : self->text.count - (size_t)(self->next.offset - offset);
    return XPSC_OK;
}

static xpsc_status give_landmarks(xpi_input *input, const xpi_landmark **marks, size_t *count,
                                  xpsc_error *err)
{
    unpacker *self = (unpacker *)input;
    XPI_TRY(list_blocks(self, err));
    *marks = self->airports.marks.items;
    *count = self->airports.marks.count;
    return XPSC_OK;
}

static void close_unpacker(xpi_input *input)
{
    unpacker *self = (unpacker *)input;
    const xpsc_context *context = input->context;
    xpi_free(context, self->packed.items);
    xpi_free(context, self->text.items);
    xpi_apz_cursors_free(context, &self->columns);
    xpi_apz_decoder_free(context, self->decoder);
    xpi_free(context, self->places.items);
    xpi_free(context, self->airports.marks.items);
    xpi_arena_free(context, &self->airports.names);
    xpi_free(context, self);
}

xpsc_status xpi_apz_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    unpacker *self = xpi_alloc_zeroed(inner->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->stage = (xpi_input){.read = unpack,
                              .close = close_unpacker,
                              .context = inner->context,
                              .name = inner->name,
                              .seek = inner->seek ? seek : NULL,
                              .landmarks = inner->seek ? give_landmarks : NULL};
    self->inner = inner;
    *input = &self->stage;
    return XPSC_OK;
}
