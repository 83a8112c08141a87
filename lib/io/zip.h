/*
 * Reading zip archives, as PKWARE's APPNOTE describes them. libarchive is not used for this, since
 * it reaches a member only by passing all before it, and spells names through the locale.
 */
#ifndef XPI_IO_ZIP_H
#define XPI_IO_ZIP_H

#include "io/folder.h"
#include "io/source.h"

typedef struct xpi_zip_entry {
    const char *name; /* UTF-8, with "/" between its parts, and after the last for a folder. */
    uint64_t offset, packed, size;
    uint32_t crc;
    uint16_t flags, method;
} xpi_zip_entry;

/* It starts zeroed. The entries are sorted by name, and no two have the same. */
typedef struct xpi_zip_directory {
    XPI_ARRAY(xpi_zip_entry) entries;
    xpi_arena names;
} xpi_zip_directory;

/* Whether the regular file at `path` starts as a zip does. */
bool xpi_is_zip(const char *path);

/* Links, and names that could lead out of the folder that they are unpacked in, get a warning. */
xpsc_status xpi_zip_read_directory(const xpsc_context *context, const char *path,
                                   xpi_zip_directory *directory, xpsc_error *err);
void xpi_zip_free_directory(const xpsc_context *context, xpi_zip_directory *directory);

/* A stage that can seek, has a handle of its own on the zip at `path`, and copies `name`. */
xpsc_status xpi_zip_input(const xpsc_context *context, const char *path, const xpi_zip_entry *entry,
                          const char *name, xpi_input **input, xpsc_error *err);

/* For the two halves of the reader. */

#define XPI_ZIP_MEMBER_MAGIC "PK\3\4"

XPI_COLD xpsc_status xpi_zip_describe_damage(const char *name, const char *cause, xpsc_error *err);
#define xpi_zip_damaged(name, cause, err) (xpi_zip_describe_damage(name, cause, err), XPSC_E_DATA)

/* Read exactly `size` bytes from `offset`. */
xpsc_status xpi_zip_read_at(int file, const char *name, uint64_t offset, void *buffer, size_t size,
                            xpsc_error *err);

static inline uint64_t xpi_zip_number(const unsigned char *bytes, size_t size)
{
    uint64_t value = 0;
    while (size > 0)
        value = value << 8 | bytes[--size];
    return value;
}

#endif
