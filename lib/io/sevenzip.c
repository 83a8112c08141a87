/*
 * The 7z stages, on libarchive. An archive's directory is at its end and an entry's size is needed
 * before its data, so each stage holds what it is given in memory.
 */
#include "io/sevenzip.h"
#include "base/context.h"
#include "io/packing.h"

void xpi_7z_entry_name(const char *path, char name[XPI_7Z_NAME_MAX])
{
    size_t size = 0;
    for (const char *next = path; *next; next++) {
        if (*next == '/' || *next == '\\')
            size = 0;
        else if (size + 1 < XPI_7Z_NAME_MAX)
            name[size++] = (char)(*next >= ' ' && *next <= '~' ? *next : '_');
    }
    if (size == 0)
        name[size++] = '_';
    name[size] = '\0';
}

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
    xpi_bytes packed;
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
    if (archive_errno(self->archive) == ENOMEM)
        return xpi_fail_memory(err);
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
        if (archive_entry_filetype(entry) != AE_IFREG)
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

static xpsc_status open_archive(unpacker *self, xpi_input *inner, xpsc_error *err)
{
    xpi_bytes *packed = &self->packed;
    for (size_t size = 1; size > 0; packed->count += size) {
        XPI_TRY(xpi_input_make_room(inner, packed, CHUNK_SIZE, err));
        XPI_TRY(inner->read(inner, packed->items + packed->count, packed->capacity - packed->count,
                            &size, err));
    }
    self->archive = archive_read_new();
    if (!self->archive)
        return xpi_fail_memory(err);
    if (archive_read_support_format_7zip(self->archive) != ARCHIVE_OK ||
        archive_read_open_memory(self->archive, packed->items, packed->count) != ARCHIVE_OK)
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

typedef struct packer {
    xpi_output stage;
    xpi_output *inner;
    xpi_bytes held;
    xpsc_error failure; /* Of a write to `inner`, or a cancellation. */
} packer;

static xpsc_status hold(xpi_output *output, const void *data, size_t size, xpsc_error *err)
{
    packer *self = (packer *)output;
    if ((uint64_t)self->held.count + size > xpi_limit(output->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(output->context, XPSC_LIMIT_UNPACKED, xpi_in_file(output->name), err);
    return xpi_bytes_append(output->context, &self->held, data, size, err);
}

/* After a failure the rest is dropped, not refused: libarchive leaks if it cannot close. */
static la_ssize_t pass_on(struct archive *archive, void *user, const void *data, size_t size)
{
    packer *self = user;
    (void)archive;
    if (self->failure.status == XPSC_OK)
        self->failure.status = self->inner->write(self->inner, data, size, &self->failure);
    return (la_ssize_t)size;
}

static bool write_archive(packer *self, struct archive *archive, struct archive_entry *entry)
{
    char name[XPI_7Z_NAME_MAX];
    xpi_7z_entry_name(self->stage.name, name);
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)self->held.count);
    if (archive_write_set_format_7zip(archive) != ARCHIVE_OK ||
        archive_write_set_format_option(archive, "7zip", "compression", "lzma1") != ARCHIVE_OK ||
        archive_write_set_bytes_per_block(archive, 0) != ARCHIVE_OK ||
        archive_write_open(archive, self, NULL, pass_on, NULL) != ARCHIVE_OK ||
        archive_write_header(archive, entry) != ARCHIVE_OK)
        return false;
    for (size_t done = 0; done < self->held.count && self->failure.status == XPSC_OK;) {
        size_t left = self->held.count - done;
        la_ssize_t taken = archive_write_data(archive, self->held.items + done,
                                              left < CHUNK_SIZE ? left : CHUNK_SIZE);
        if (taken <= 0)
            return false;
        done += (size_t)taken;
        self->failure.status = xpi_progress(self->stage.context, self->stage.name, done,
                                            self->held.count, &self->failure);
    }
    if (self->failure.status != XPSC_OK)
        archive_write_fail(archive); /* Or closing would pad the entry and pack that. */
    return archive_write_close(archive) == ARCHIVE_OK;
}

static xpsc_status finish_packing(xpi_output *output, xpsc_error *err)
{
    packer *self = (packer *)output;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    if (!archive || !entry)
        self->failure.status = xpi_fail_memory(&self->failure);
    else if (!write_archive(self, archive, entry) && self->failure.status == XPSC_OK)
        xpi_describe(&self->failure, XPSC_E_IO, xpi_in_file(output->name), "7z-failed",
                     "make room in the folder for temporary files, or write it unpacked",
                     "the 7z archive cannot be made (%s)", cause_of(archive));
    archive_entry_free(entry);
    archive_write_free(archive);
    return xpi_rethrow(&self->failure, err);
}

static void close_packer(xpi_output *output)
{
    xpi_free(output->context, ((packer *)output)->held.items);
    xpi_free(output->context, output);
}

xpsc_status xpi_7z_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    packer *self = xpi_alloc_zeroed(inner->context, 1, sizeof *self);
    if (!self)
        return xpi_fail_memory(err);
    self->stage = (xpi_output){hold, finish_packing, close_packer, inner->context, inner->name};
    self->inner = inner;
    *output = &self->stage;
    return XPSC_OK;
}

#else

xpsc_status xpi_7z_input(xpi_input *inner, xpi_input **input, xpsc_error *err)
{
    (void)input;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(inner->name), "no-7z",
                    "unpack it with 7-Zip",
                    "this build cannot read 7z: libarchive was configured out");
}

xpsc_status xpi_7z_output(xpi_output *inner, xpi_output **output, xpsc_error *err)
{
    (void)output;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(inner->name), "no-7z", "write it unpacked",
                    "this build cannot write 7z: libarchive was configured out");
}

#endif
