/* Columns in and out of zstd. */
#include "apz/columns.h"

#include "apz/block.h"
#include "base/context.h"

/* Only this part of zstd's interface takes an allocator. It has not changed since zstd 1.0. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

/* Fewer bytes than this do not pay for a frame of their own. */
#define LEAST_SYMBOLS 64

void xpi_apz_put(xpi_apz_columns *columns, size_t column, const void *data, size_t size)
{
    columns->count = column < columns->count ? columns->count : column + 1;
    columns->failed |=
        xpi_bytes_append(columns->context, &columns->list[column], data, size, NULL) != XPSC_OK;
}

void xpi_apz_put_byte(xpi_apz_columns *columns, size_t column, unsigned byte)
{
    xpi_apz_put(columns, column, &(uint8_t){(uint8_t)byte}, 1);
}

void xpi_apz_put_number(xpi_apz_columns *columns, size_t column, size_t number)
{
    for (; number > 127; number >>= 7)
        xpi_apz_put_byte(columns, column, (unsigned)number | 128);
    xpi_apz_put_byte(columns, column, (unsigned)number);
}

void xpi_apz_columns_free(xpi_apz_columns *columns)
{
    for (size_t i = 0; i < columns->count; i++)
        xpi_free(columns->context, columns->list[i].items);
}

static void *allocate(void *allocator, size_t size)
{
    return xpi_alloc(allocator, size, 1);
}

static void release(void *allocator, void *block)
{
    xpi_free(allocator, block);
}

typedef struct packing {
    const xpsc_context *context;
    ZSTD_CCtx *zstd;
    xpi_bytes *out;
    xpsc_error *err;
} packing;

/* Level 0 looks for hardly any repeats, and so leaves symbols to a Huffman code. */
static xpsc_status put_frame(const packing *work, xpsc_text bytes, int level)
{
    xpi_bytes *out = work->out;
    size_t room = ZSTD_compressBound(bytes.size);
    XPI_TRY(XPI_RESERVE(work->context, *out, out->count + room, work->err));
    ZSTD_CCtx_setParameter(work->zstd, ZSTD_c_compressionLevel, level ? level : 1);
    ZSTD_CCtx_setParameter(work->zstd, ZSTD_c_minMatch, level ? 0 : 7);
    ZSTD_CCtx_setParameter(work->zstd, ZSTD_c_hashLog, level ? 17 : 6);
    ZSTD_CCtx_setParameter(work->zstd, ZSTD_c_chainLog, 19);
    size_t size = ZSTD_compress2(work->zstd, out->items + out->count, room, bytes.data, bytes.size);
    if (ZSTD_isError(size))
        return xpi_fail_memory(work->err);
    out->count += size;
    return XPSC_OK;
}

/* The smaller of two frames. */
static xpsc_status put_symbols(const packing *work, xpsc_text bytes, int level)
{
    xpi_bytes *out = work->out;
    size_t start = out->count;
    XPI_TRY(put_frame(work, bytes, 0));
    size_t first = out->count - start;
    XPI_TRY(put_frame(work, bytes, level));
    size_t second = out->count - start - first;
    if (second < first)
        memmove(out->items + start, out->items + start + first, second);
    out->count = start + (second < first ? second : first);
    return XPSC_OK;
}

/* `whole` is the list of sizes and then the columns. */
static xpsc_status put_frames(const packing *work, const xpi_apz_columns *columns, xpsc_text whole,
                              size_t first_text, int level)
{
    size_t end = whole.size, start = 0;
    for (size_t i = 0; i < columns->count; i++)
        end -= columns->list[i].count;
    for (size_t i = 0; i < columns->count && i < first_text; i++) {
        end += columns->list[i].count;
        if (end - start < LEAST_SYMBOLS)
            continue;
        XPI_TRY(put_symbols(work, (xpsc_text){whole.data + start, end - start}, level));
        start = end;
    }
    if (start == whole.size)
        return XPSC_OK;
    return put_frame(work, (xpsc_text){whole.data + start, whole.size - start}, level);
}

xpsc_status xpi_apz_pack_columns(const xpi_apz_columns *columns, size_t first_text, int level,
                                 xpi_bytes *out, xpsc_error *err)
{
    xpi_apz_columns joined = {.context = columns->context, .failed = columns->failed};
    xpi_apz_put_number(&joined, 0, columns->count);
    for (size_t i = 0; i < columns->count; i++)
        xpi_apz_put_number(&joined, 0, columns->list[i].count);
    for (size_t i = 0; i < columns->count; i++)
        xpi_apz_put(&joined, 0, columns->list[i].items, columns->list[i].count);

    xpsc_text whole = {joined.list->items, joined.list->count};
    char size[4];
    xpi_apz_set_word(size, 0, whole.size);
    ZSTD_customMem memory = {allocate, release, (void *)xpi_context(columns->context)};
    packing work = {columns->context, ZSTD_createCCtx_advanced(memory), out, err};
    xpsc_status status = joined.failed || !work.zstd
                             ? xpi_fail_memory(err)
                             : xpi_bytes_append(work.context, out, size, sizeof size, err);
    if (status == XPSC_OK)
        status = put_frames(&work, columns, whole, first_text, level);
    ZSTD_freeCCtx(work.zstd);
    xpi_apz_columns_free(&joined);
    return status;
}

static xpsc_status split(xpi_apz_cursors *cursors, xpi_apz_cursor whole)
{
    uint32_t sizes[XPI_APZ_MOST_COLUMNS] = {0};
    cursors->count = xpi_apz_number(&whole);
    if (cursors->count > XPI_APZ_MOST_COLUMNS)
        return XPSC_E_DATA;
    for (size_t i = 0; i < cursors->count; i++)
        sizes[i] = xpi_apz_number(&whole);
    for (size_t i = 0; i < XPI_APZ_MOST_COLUMNS; i++) {
        if (whole.end - whole.next < (ptrdiff_t)sizes[i])
            return XPSC_E_DATA;
        cursors->list[i] = (xpi_apz_cursor){whole.next, whole.next + sizes[i]};
        whole.next += sizes[i];
    }
    return whole.next == whole.end ? XPSC_OK : XPSC_E_DATA;
}

xpsc_status xpi_apz_unpack_columns(const xpsc_context *context, xpsc_text packed,
                                   xpi_apz_cursors *cursors, xpsc_error *err)
{
    size_t size = packed.size < 4 ? SIZE_MAX : xpi_apz_word(packed.data, 0);
    if (size > XPI_APZ_MOST_BYTES)
        return XPSC_E_DATA;
    /* Unpacking in one call needs no memory but this. Setting it up asks the CPU, which is slow. */
    if (!cursors->zstd) {
        size_t room = ZSTD_estimateDCtxSize();
        cursors->workspace = xpi_alloc(context, room, 1);
        if (!cursors->workspace)
            return xpi_fail_memory(err);
        cursors->zstd = ZSTD_initStaticDCtx(cursors->workspace, room);
    }
    XPI_TRY(XPI_RESERVE(context, cursors->bytes, size + XPI_APZ_SLACK, err));
    uint8_t *bytes = (uint8_t *)cursors->bytes.items;
    if (ZSTD_decompressDCtx(cursors->zstd, bytes, size, packed.data + 4, packed.size - 4) != size)
        return XPSC_E_DATA;
    memset(bytes + size, 0, XPI_APZ_SLACK);
    return split(cursors, (xpi_apz_cursor){bytes, bytes + size});
}

void xpi_apz_cursors_free(const xpsc_context *context, xpi_apz_cursors *cursors)
{
    xpi_free(context, cursors->bytes.items);
    xpi_free(context, cursors->workspace);
}

bool xpi_apz_all_read(const xpi_apz_cursors *cursors)
{
    for (size_t i = 0; i < XPI_APZ_MOST_COLUMNS; i++)
        if (cursors->list[i].next != cursors->list[i].end)
            return false;
    return true;
}
