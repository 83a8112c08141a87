/*
 * Reading 7z, on libarchive. An archive's directory is at its end, so one that comes from a stream
 * is held in memory.
 */
#include "base/context.h"
#include "io/packing.h"

#ifdef HAVE_LIBARCHIVE

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>

enum {
    CHUNK_SIZE = 1 << 16
};

static const char *cause_of(struct archive *archive)
{
    const char *cause = archive_error_string(archive);
    return cause ? cause : "it is cut short or malformed";
}

typedef struct unpacker {
    xpi_input stage;
    xpi_input *inner;
    uint64_t position, length; /* In `inner`, if it can seek. */
    xpsc_error failure;        /* Of `inner`. */
    xpi_bytes packed; /* One piece of the archive if `inner` can seek, or else all of it. */
    struct archive *archive;
    uint64_t unpacked;
    bool ended;
} unpacker;

/* libarchive tells a codec that it lacks from damage only by its wording. */
static xpsc_status fail_unpacking(const unpacker *self, xpsc_error *err)
{
    static const char *const unsupported[] = {"codec", "filter", "upported", "ncrypted"};
    xpi_place place = xpi_at_offset(self->stage.name, self->unpacked, NULL);
    const char *cause = cause_of(self->archive);
    XPI_TRY(xpi_rethrow(&self->failure, err));
    if (archive_errno(self->archive) == ENOMEM)
        return xpi_fail_memory(err);
    if (strstr(cause, "Invalid options"))
        return xpi_fail(err, XPSC_E_UNSUPPORTED, place, "7z-codec",
                        "unpack it with 7-Zip, or pack it again with 7-Zip's usual settings",
                        "the 7z archive uses an LZMA setting that is not supported, such as "
                        "lc + lp over 4");
    for (size_t word = 0; word < XPI_COUNT_OF(unsupported); word++) {
        if (strstr(cause, unsupported[word]))
            return xpi_fail(err, XPSC_E_UNSUPPORTED, place, "7z-codec",
                            "unpack it with 7-Zip, or pack it again with -m0=lzma and no password",
                            "the 7z archive uses a codec that is not supported (%s)", cause);
    }
    return xpi_fail(err, XPSC_E_DATA, place, "damaged-7z", "download or copy the file again",
                    "the 7z archive is damaged (%s)", cause);
}

/* Move to the next entry that is a file, or give XPSC_END. */
static xpsc_status next_file(const unpacker *self, xpsc_error *err)
{
    for (;;) {
        struct archive_entry *entry;
        int result = archive_read_next_header(self->archive, &entry);
        if (result == ARCHIVE_EOF)
            return XPSC_END;
        /* A warning here is about a name that the locale cannot spell. */
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return fail_unpacking(self, err);
        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        if ((uint64_t)archive_entry_size(entry) >
            xpi_limit(self->stage.context, XPSC_LIMIT_UNPACKED))
            return xpi_fail_limit(self->stage.context, XPSC_LIMIT_UNPACKED,
                                  xpi_in_file(self->stage.name), err);
        return XPSC_OK;
    }
}

static xpsc_status unpack(xpi_input *input, void *buffer, size_t capacity, size_t *size,
                          xpsc_error *err)
{
    unpacker *self = (unpacker *)input;
    *size = 0;
    if (self->ended)
        return XPSC_OK;
    la_ssize_t got =
        archive_read_data(self->archive, buffer, capacity < CHUNK_SIZE ? capacity : CHUNK_SIZE);
    if (got < 0)
        return fail_unpacking(self, err);
    *size = (size_t)got;
    self->unpacked += *size;
    if (got > 0 && self->inner->seek)
        return XPSC_OK;
    if (got > 0)
        return xpi_progress(input->context, input->name,
                            (uint64_t)archive_filter_bytes(self->archive, -1), self->packed.count,
                            err);
    self->ended = true;
    if (next_file(self, NULL) != XPSC_OK)
        return XPSC_OK;
    return xpi_warn(input->context, err, xpi_in_file(input->name), "7z-extra-files",
                    "pack each file by itself",
                    "the 7z archive holds several files; only the first is read");
}

static void close_unpacker(xpi_input *input)
{
    unpacker *self = (unpacker *)input;
    archive_read_free(self->archive);
    xpi_free(input->context, self->packed.items);
    xpi_free(input->context, self);
}

static la_ssize_t read_piece(struct archive *archive, void *user, const void **piece)
{
    unpacker *self = user;
    size_t size = 0;
    (void)archive;
    *piece = self->packed.items;
    if (self->failure.status == XPSC_OK)
        self->failure.status =
            self->inner->read(self->inner, self->packed.items, CHUNK_SIZE, &size, &self->failure);
    self->position += size;
    return self->failure.status == XPSC_OK ? (la_ssize_t)size : ARCHIVE_FATAL;
}

static la_int64_t seek_piece(struct archive *archive, void *user, la_int64_t offset, int whence)
{
    unpacker *self = user;
    uint64_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->position : self->length;
    (void)archive;
    self->position = from + (uint64_t)offset;
    if (self->failure.status == XPSC_OK)
        self->failure.status = self->inner->seek(self->inner, self->position, &self->failure);
    return self->failure.status == XPSC_OK && self->position <= self->length
               ? (la_int64_t)self->position
               : ARCHIVE_FATAL;
}

static xpsc_status open_archive(unpacker *self, xpi_input *inner, xpsc_error *err)
{
    xpi_bytes *packed = &self->packed;
    self->inner = inner;
    if (inner->seek) {
        XPI_TRY(inner->length(inner, &self->length, err));
        XPI_TRY(XPI_RESERVE(inner->context, *packed, CHUNK_SIZE, err));
    }
    for (size_t size = !inner->seek; size > 0; packed->count += size) {
        XPI_TRY(xpi_input_make_room(inner, packed, CHUNK_SIZE, err));
        XPI_TRY(inner->read(inner, packed->items + packed->count, packed->capacity - packed->count,
                            &size, err));
    }
    struct archive *archive = self->archive = archive_read_new();
    if (!archive)
        return xpi_fail_memory(err);
    archive_read_set_seek_callback(archive, seek_piece);
    if (archive_read_support_format_7zip(archive) != ARCHIVE_OK ||
        (inner->seek
             ? archive_read_open(archive, self, NULL, read_piece, NULL)
             : archive_read_open_memory(archive, packed->items, packed->count)) != ARCHIVE_OK)
        return fail_unpacking(self, err);
    xpsc_status status = next_file(self, err);
    if (status == XPSC_END)
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(inner->name), "empty-7z",
                        "download or copy the file again", "the 7z archive holds no file");
    return status;
}

xpsc_status xpi_7z_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    unpacker *self = xpi_alloc_zeroed(inner->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->stage = (xpi_input){
        .read = unpack, .close = close_unpacker, .context = inner->context, .name = inner->name};
    xpsc_status status = open_archive(self, inner, err);
    if (status == XPSC_OK)
        *input = &self->stage;
    else
        close_unpacker(&self->stage);
    return status;
}

#else

xpsc_status xpi_7z_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    (void)input;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(inner->name), "no-7z",
                    "unpack it with 7-Zip",
                    "this build cannot read 7z: libarchive was configured out");
}

#endif
