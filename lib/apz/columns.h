/* A block's index and its body are each a few columns of bytes, which zstd packs. */
#ifndef XPI_APZ_COLUMNS_H
#define XPI_APZ_COLUMNS_H

#include "base/memory.h"

#define XPI_APZ_MOST_COLUMNS 64
/* Of all the columns of one part, packed or not. */
#define XPI_APZ_MOST_BYTES ((size_t)8 << 20)
/* Unpacked columns are followed by this many zeros, so that they can be read a word at a time. */
#define XPI_APZ_SLACK 32

/* Set `context`, and zero the rest. If memory runs out, xpi_apz_pack_columns() says so. */
typedef struct xpi_apz_columns {
    const xpsc_context *context;
    xpi_bytes list[XPI_APZ_MOST_COLUMNS];
    size_t count;
    bool failed;
} xpi_apz_columns;

void xpi_apz_put(xpi_apz_columns *columns, size_t column, const void *data, size_t size);
void xpi_apz_put_byte(xpi_apz_columns *columns, size_t column, unsigned byte);
/* Seven bits to a byte, the lowest first. */
void xpi_apz_put_number(xpi_apz_columns *columns, size_t column, size_t number);
void xpi_apz_columns_free(xpi_apz_columns *columns);

/* Append the packed columns to `out`, at a level of zstd. Those from `first_text` on hold words. */
xpsc_status xpi_apz_pack_columns(const xpi_apz_columns *columns, size_t first_text, int level,
                                 xpi_bytes *out, xpsc_error *err);

/* What is left of a column. Past its end it gives zeros, and `next` is then beyond `end`. */
typedef struct xpi_apz_cursor {
    const uint8_t *next, *end;
} xpi_apz_cursor;

XPI_INLINE unsigned xpi_apz_byte(xpi_apz_cursor *cursor)
{
    if (XPI_LIKELY(cursor->next < cursor->end))
        return *cursor->next++;
    cursor->next = cursor->end + 1;
    return 0;
}

/* Of at most four bytes. */
XPI_INLINE uint32_t xpi_apz_number(xpi_apz_cursor *cursor)
{
    uint32_t byte = xpi_apz_byte(cursor), number = byte & 127;
    for (unsigned shift = 7; XPI_UNLIKELY(byte > 127) && shift < 28; shift += 7) {
        byte = xpi_apz_byte(cursor);
        number |= (byte & 127) << shift;
    }
    return number;
}

/* All before the next line feed, which is taken too. */
XPI_INLINE xpsc_text xpi_apz_piece(xpi_apz_cursor *cursor)
{
    const uint8_t *start = cursor->next;
    const uint8_t *stop =
        start < cursor->end ? memchr(start, '\n', (size_t)(cursor->end - start)) : NULL;
    cursor->next = (stop ? stop : cursor->end) + 1;
    return (xpsc_text){(const char *)start, stop ? (size_t)(stop - start) : 0};
}

/* It starts zeroed, can be used again, and ends with xpi_apz_cursors_free(). */
typedef struct xpi_apz_cursors {
    xpi_apz_cursor list[XPI_APZ_MOST_COLUMNS]; /* Those from `count` on are empty. */
    size_t count;
    xpi_bytes bytes;
    void *workspace;
    struct ZSTD_DCtx_s *zstd; /* It lies in the workspace. */
} xpi_apz_cursors;

void xpi_apz_cursors_free(const xpsc_context *context, xpi_apz_cursors *cursors);

/*
 * Here and in all that decodes a block, damage gives XPSC_E_DATA and leaves `err` alone, for the
 * caller to name the block.
 */
xpsc_status xpi_apz_unpack_columns(const xpsc_context *context, xpsc_text packed,
                                   xpi_apz_cursors *cursors, xpsc_error *err);
/* Whether every column was read to its end, and no further. */
bool xpi_apz_all_read(const xpi_apz_cursors *cursors);

#endif
