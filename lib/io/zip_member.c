/* One member of a zip as a stage. It goes back by starting again, and forward by unpacking. */
#include "io/zip.h"

#include "base/context.h"
#include "io/os.h"
#include "io/zlib_memory.h"

enum {
    STORED = 0,
    DEFLATED = 8,
    ENCRYPTED = 1,
    HEADER_SIZE = 30,
    BUFFER_SIZE = 1 << 14,
    MOST_AT_ONCE = 1 << 30
};

typedef struct member {
    xpi_input stage;
    xpi_zip_entry entry; /* Its offset is that of the data, and its name is not kept. */
    int file;
    uint64_t position, taken; /* In the unpacked and the packed bytes. */
    uint64_t summed;          /* How many of the first bytes are in `crc`. */
    unsigned long crc;
    z_stream stream;
    unsigned char buffer[BUFFER_SIZE];
    char name[];
} member;

static xpsc_status inflate_exactly(member *self, void *buffer, size_t size, xpsc_error *err)
{
    z_stream *stream = &self->stream;
    stream->next_out = buffer;
    stream->avail_out = (unsigned)size;
    while (stream->avail_out > 0) {
        if (stream->avail_in == 0) {
            uint64_t left = self->entry.packed - self->taken;
            stream->next_in = self->buffer;
            stream->avail_in = left < BUFFER_SIZE ? (unsigned)left : BUFFER_SIZE;
            XPI_TRY(xpi_zip_read_at(self->file, self->name, self->entry.offset + self->taken,
                                    self->buffer, stream->avail_in, err));
            self->taken += stream->avail_in;
        }
        int result = inflate(stream, Z_NO_FLUSH);
        if (result == Z_MEM_ERROR)
            return xpi_fail_memory(err);
        if (result != Z_OK && (result != Z_STREAM_END || stream->avail_out > 0))
            return xpi_zip_damaged(self->name, "this file cannot be unpacked", err);
    }
    return XPSC_OK;
}

static xpsc_status read_member(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                               xpsc_error *err)
{
    member *self = (member *)input;
    uint64_t left = self->entry.size - self->position;
    capacity = capacity < MOST_AT_ONCE ? capacity : MOST_AT_ONCE;
    *size = left < capacity ? (size_t)left : capacity;
    XPI_TRY(self->entry.method == DEFLATED
                ? inflate_exactly(self, buffer, *size, err)
                : xpi_zip_read_at(self->file, self->name, self->entry.offset + self->position,
                                  buffer, *size, err));
    if (self->position <= self->summed && self->summed < self->position + *size) {
        size_t known = (size_t)(self->summed - self->position);
        self->crc = crc32(self->crc, (const Bytef *)buffer + known, (uInt)(*size - known));
        self->summed = self->position + *size;
    }
    self->position += *size;
    if (self->summed == self->entry.size && self->crc != self->entry.crc)
        return xpi_zip_damaged(self->name, "this file does not match its checksum", err);
    return XPSC_OK;
}

static xpsc_status seek_member(xpi_input *input, uint64_t offset, xpsc_error *err)
{
    member *self = (member *)input;
    offset = offset < self->entry.size ? offset : self->entry.size;
    if (self->entry.method == STORED)
        self->position = offset;
    if (offset < self->position) {
        inflateReset(&self->stream);
        self->position = self->taken = self->stream.avail_in = 0;
    }
    while (self->position < offset) {
        char dropped[BUFFER_SIZE];
        uint64_t left = offset - self->position;
        size_t size = left < sizeof dropped ? (size_t)left : sizeof dropped;
        XPI_TRY(read_member(input, dropped, size, &size, err));
        XPI_TRY(xpi_progress(input->context, self->name, self->position, self->entry.size, err));
    }
    return XPSC_OK;
}

static xpsc_status member_length(xpi_input *input, uint64_t *size, xpsc_error *err)
{
    (void)err;
    *size = ((member *)input)->entry.size;
    return XPSC_OK;
}

static void close_member(xpi_input *input)
{
    inflateEnd(&((member *)input)->stream);
    xpi_os_close(((member *)input)->file);
    xpi_free(input->context, input);
}

static xpsc_status open_member(member *self, const char *path, xpsc_error *err)
{
    xpi_zip_entry *entry = &self->entry;
    xpi_place place = xpi_in_file(self->name);
    unsigned char header[HEADER_SIZE];
    if (entry->flags & ENCRYPTED)
        return xpi_fail(err, XPSC_E_UNSUPPORTED, place, "zip-codec",
                        "unpack the zip, and name the folder", "the zip has a password");
    if (entry->method != STORED && entry->method != DEFLATED)
        return xpi_fail(err, XPSC_E_UNSUPPORTED, place, "zip-codec",
                        "unpack the zip, and name the folder",
                        "the zip packs this file by method %u, and only Deflate (8) is supported",
                        entry->method);
    if (entry->method == DEFLATED &&
        entry->size > xpi_limit(self->stage.context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(self->stage.context, XPSC_LIMIT_UNPACKED, place, err);

    XPI_TRY(xpi_os_check(xpi_os_open(path, &self->file), "open", path, err));
    XPI_TRY(xpi_zip_read_at(self->file, self->name, entry->offset, header, sizeof header, err));
    if (memcmp(header, XPI_ZIP_MEMBER_MAGIC, 4) != 0 ||
        (entry->method == STORED && entry->size != entry->packed))
        return xpi_zip_damaged(self->name, "this file is not as the directory says", err);
    entry->offset += HEADER_SIZE + xpi_zip_number(header + 26, 2) + xpi_zip_number(header + 28, 2);
    self->stream = xpi_zlib_stream(&self->stage.context);
    return inflateInit2(&self->stream, -MAX_WBITS) == Z_OK ? XPSC_OK : xpi_fail_memory(err);
}

xpsc_status xpi_zip_input(const xpsc_context *context, const char *path, const xpi_zip_entry *entry,
                          const char *name, xpi_input **input, xpsc_error *err)
{
    member *self = xpi_alloc_zeroed(context, 1, sizeof *self + strlen(name) + 1);
    if (!self)
        return xpi_fail_memory(err);
    memcpy(self->name, name, strlen(name) + 1);
    self->stage = (xpi_input){.read = read_member,
                              .close = close_member,
                              .context = xpi_context(context),
                              .name = self->name,
                              .seek = seek_member,
                              .length = member_length};
    self->entry = *entry;
    self->file = XPI_NO_FILE;
    xpsc_status status = open_member(self, path, err);
    if (status == XPSC_OK)
        *input = &self->stage;
    else
        close_member(&self->stage);
    return status;
}
