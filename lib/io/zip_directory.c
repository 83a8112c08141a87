/* The directory at the end of a zip: finding it, and making its names safe to use as paths. */
#include "io/zip.h"

#include "base/context.h"
#include "base/text.h"
#include "io/os.h"
#include <stdlib.h>
#include <zlib.h>

enum {
    END_SIZE = 22,
    LOCATOR_SIZE = 20,
    END64_SIZE = 56,
    HEADER_SIZE = 46,
    FIELD_MAX = 0xffff,
    EXTRA_ZIP64 = 1,
    EXTRA_UNICODE_PATH = 0x7075,
    /* Beyond any real pack. Together they bound the memory for the folders that a name implies. */
    NAME_SIZE = 1024,
    DEPTH_MAX = 64
};

typedef struct reading {
    const xpsc_context *context;
    const char *path;
    int file;
    uint64_t length;
    uint64_t start, end; /* Of the directory. */
    uint64_t packed;     /* The sum over the members so far. */
    xpi_zip_directory *directory;
    unsigned char buffer[HEADER_SIZE + 2 * FIELD_MAX];
} reading;

xpsc_status xpi_zip_describe_damage(const char *name, const char *cause, xpsc_error *err)
{
    return xpi_fail(err, XPSC_E_DATA, xpi_in_file(name), "damaged-zip",
                    "download or copy the zip again", "the zip is damaged: %s", cause);
}

xpsc_status xpi_zip_read_at(int file, const char *name, uint64_t offset, void *buffer, size_t size,
                            xpsc_error *err)
{
    if (offset > INT64_MAX || xpi_os_seek(file, offset) != 0)
        return xpi_zip_damaged(name, "it points beyond its end", err);
    for (size_t done = 0, got; done < size; done += got) {
        int error = xpi_os_read(file, (char *)buffer + done, size - done, &got);
        XPI_TRY(xpi_os_check(error, "read", name, err));
        if (got == 0)
            return xpi_zip_damaged(name, "it is cut short", err);
    }
    return XPSC_OK;
}

bool xpi_is_zip(const char *path)
{
    char magic[4];
    int file;
    bool is = xpi_os_open(path, &file) == 0 &&
              xpi_zip_read_at(file, path, 0, magic, sizeof magic, NULL) == XPSC_OK &&
              (memcmp(magic, XPI_ZIP_MEMBER_MAGIC, 4) == 0 || memcmp(magic, "PK\5\6", 4) == 0);
    xpi_os_close(file);
    return is;
}

/* The end record is followed by a comment of any length, so it is looked for from the back. */
static xpsc_status locate(reading *r, xpsc_error *err)
{
    const size_t most = LOCATOR_SIZE + END_SIZE + FIELD_MAX;
    size_t tail = r->length < most ? (size_t)r->length : most, at = tail;
    XPI_TRY(xpi_zip_read_at(r->file, r->path, r->length - tail, r->buffer, tail, err));
    while (at >= END_SIZE && (memcmp(r->buffer + at - END_SIZE, "PK\5\6", 4) != 0 ||
                              xpi_zip_number(r->buffer + at - 2, 2) > tail - at))
        at--;
    if (at < END_SIZE)
        return xpi_zip_damaged(r->path, "it is cut short, or is one part of several", err);

    const unsigned char *end = r->buffer + at - END_SIZE;
    uint64_t size = xpi_zip_number(end + 12, 4);
    r->start = xpi_zip_number(end + 16, 4);
    if (at >= END_SIZE + LOCATOR_SIZE && memcmp(end - LOCATOR_SIZE, "PK\6\7", 4) == 0) {
        uint64_t offset = xpi_zip_number(end - LOCATOR_SIZE + 8, 8);
        XPI_TRY(xpi_zip_read_at(r->file, r->path, offset, r->buffer, END64_SIZE, err));
        size = xpi_zip_number(r->buffer + 40, 8);
        r->start = xpi_zip_number(r->buffer + 48, 8);
    }
    if (r->start > r->length || size > r->length - r->start)
        return xpi_zip_damaged(r->path, "its directory lies beyond its end", err);
    r->end = r->start + size;
    return XPSC_OK;
}

/* Extra fields hold the numbers that do not fit in 32 bits, and sometimes the name in UTF-8. */
static void take_extras(const unsigned char *at, const unsigned char *end, xpi_zip_entry *entry,
                        xpsc_text *name)
{
    uint64_t *const wide[] = {&entry->size, &entry->packed, &entry->offset};
    for (size_t size; end - at >= 4; at += 4 + size) {
        uint64_t id = xpi_zip_number(at, 2);
        const unsigned char *field = at + 4;
        size = (size_t)xpi_zip_number(at + 2, 2);
        if (size > (size_t)(end - field))
            return;
        for (size_t i = 0, used = 0; id == EXTRA_ZIP64 && i < XPI_COUNT_OF(wide); i++) {
            if (*wide[i] == UINT32_MAX && used + 8 <= size) {
                *wide[i] = xpi_zip_number(field + used, 8);
                used += 8;
            }
        }
        if (id == EXTRA_UNICODE_PATH && size > 5 &&
            xpi_zip_number(field + 1, 4) == crc32(0, (const Bytef *)name->data, (uInt)name->size))
            *name = (xpsc_text){(const char *)field + 5, size - 5};
    }
}

/* Windows writes names in code page 437. Other systems write UTF-8, and often do not say so. */
static xpsc_text spell(xpsc_text stored, char out[3 * NAME_SIZE])
{
    static const uint_least16_t upper_half[] =
        u"ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐"
        u"└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
    _Static_assert(XPI_COUNT_OF(upper_half) == 129, "one for each byte, and the NUL");
    bool utf8 = xpi_text_is_utf8(stored);
    char *end = out;
    for (size_t i = 0; i < stored.size; i++) {
        unsigned char byte = (unsigned char)stored.data[i];
        if (utf8 || byte < 0x80)
            *end++ = (char)(byte == '\\' ? '/' : byte);
        else
            end = xpi_utf8_put(end, upper_half[byte - 0x80]);
    }
    return xpi_text_between(out, end);
}

/* Windows drops the dots and blanks that end a name, and takes a colon for a drive or a stream. */
static bool is_safe_part(xpsc_text part, bool first)
{
    size_t dots = 0;
    while (dots < part.size && (part.data[dots] == '.' || part.data[dots] == ' '))
        dots++;
    bool drive = first && part.size == 2 && part.data[1] == ':';
    return dots < part.size && !drive && !memchr(part.data, '\0', part.size) &&
           !(xpi_os_is_separator('\\') && memchr(part.data, ':', part.size));
}

/* Drop empty parts and ".". `out` may be the name's own bytes. False if the name is not safe. */
static bool tidy_name(xpsc_text *name, char *out)
{
    size_t size = 0, depth = 0;
    for (xpsc_text rest = *name; rest.size;) {
        size_t left = rest.size;
        xpsc_text part = xpi_text_until(&rest, '/');
        if (part.size == 0 || xpsc_text_is(part, "."))
            continue;
        if (!is_safe_part(part, depth == 0) || ++depth > DEPTH_MAX)
            return false;
        memmove(out + size, part.data, left - rest.size);
        size += left - rest.size;
    }
    *name = (xpsc_text){out, size};
    return true;
}

static xpsc_status add_entry(reading *r, xpi_zip_entry entry, xpsc_text stored, bool link,
                             xpsc_error *err)
{
    char room[3 * NAME_SIZE];
    xpsc_text name = stored.size < NAME_SIZE ? spell(stored, room) : stored;
    if (stored.size >= NAME_SIZE || !tidy_name(&name, room))
        return xpi_warn(r->context, err, xpi_in_file(r->path), "zip-entry",
                        "ask the author for a zip with plain relative paths",
                        "\"%.*s\" is passed over: its path is too long, or leads out of the zip",
                        XPI_QUOTE(stored));
    /* macOS keeps the attributes of the other files there. */
    if (name.size == 0 || xpi_text_starts_with(name, "__MACOSX/"))
        return XPSC_OK;
    XPI_TRY(xpi_arena_keep(r->context, &r->directory->names, &name, err));
    entry.name = name.data;
    if (link)
        return xpi_warn(r->context, err, xpi_in_file(r->path), "zip-entry",
                        "unpack the zip if the link is needed",
                        "\"%s\" is passed over: it is a symbolic link", entry.name);
    return XPI_PUSH(r->context, r->directory->entries, entry, err);
}

static xpsc_status read_entry(reading *r, uint64_t *at, xpsc_error *err)
{
    const unsigned unix_host = 3, link_type = 0xa;
    unsigned char *header = r->buffer, *rest = header + HEADER_SIZE;
    XPI_TRY(xpi_zip_read_at(r->file, r->path, *at, header, HEADER_SIZE, err));
    if (memcmp(header, "PK\1\2", 4) != 0)
        return xpi_zip_damaged(r->path, "its directory is malformed", err);
    xpsc_text name = {(const char *)rest, (size_t)xpi_zip_number(header + 28, 2)};
    size_t size = name.size + (size_t)xpi_zip_number(header + 30, 2);
    XPI_TRY(xpi_zip_read_at(r->file, r->path, *at + HEADER_SIZE, rest, size, err));
    *at += HEADER_SIZE + size + xpi_zip_number(header + 32, 2);

    xpi_zip_entry entry = {
        .flags = (uint16_t)xpi_zip_number(header + 8, 2),
        .method = (uint16_t)xpi_zip_number(header + 10, 2),
        .crc = (uint32_t)xpi_zip_number(header + 16, 4),
        .packed = xpi_zip_number(header + 20, 4),
        .size = xpi_zip_number(header + 24, 4),
        .offset = xpi_zip_number(header + 42, 4),
    };
    take_extras(rest + name.size, rest + size, &entry, &name);
    /* Members that share their bytes could make a small zip unpack to any size. */
    if (entry.packed > r->length - r->packed)
        return xpi_zip_damaged(r->path, "its members are larger than it is", err);
    r->packed += entry.packed;
    return add_entry(r, entry, name, header[5] == unix_host && header[41] >> 4 == link_type, err);
}

static int compare_entries(const void *one, const void *other)
{
    const xpi_zip_entry *a = one, *b = other;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->offset > b->offset) - (a->offset < b->offset);
}

static xpsc_status read_entries(reading *r, xpsc_error *err)
{
    XPI_TRY(xpi_os_check(xpi_os_open(r->path, &r->file), "open", r->path, err));
    xpi_os_size(r->file, &r->length);
    XPI_TRY(locate(r, err));
    for (uint64_t at = r->start; at < r->end;)
        XPI_TRY(read_entry(r, &at, err));

    /* Of two members with one name, unpacking leaves the later. */
    xpi_zip_entry *entries = r->directory->entries.items;
    size_t count = r->directory->entries.count, kept = 0;
    if (count > 1)
        qsort(entries, count, sizeof *entries, compare_entries);
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || strcmp(entries[i].name, entries[i + 1].name) != 0)
            entries[kept++] = entries[i];
    r->directory->entries.count = kept;
    return XPSC_OK;
}

xpsc_status xpi_zip_read_directory(const xpsc_context *context, const char *path,
                                   xpi_zip_directory *directory, xpsc_error *err)
{
    reading *r = xpi_alloc_zeroed(context, 1, sizeof *r);
    if (!r)
        return xpi_fail_memory(err);
    r->context = context;
    r->path = path;
    r->directory = directory;
    xpsc_status status = read_entries(r, err);
    xpi_os_close(r->file);
    xpi_free(context, r);
    return status;
}

void xpi_zip_free_directory(const xpsc_context *context, xpi_zip_directory *directory)
{
    xpi_free(context, directory->entries.items);
    xpi_arena_free(context, &directory->names);
}
