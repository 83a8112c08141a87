/* Text as windows of whole lines. */
#include "io/lines.h"

#include "base/context.h"
#include "base/digits.h"
#include "base/text.h"
#include "base/vector.h"
#include "io/seek.h"

/* Small enough that a window is still in the processor's cache when it is parsed. */
#define READ_SIZE ((size_t)1 << 17)

void xpi_lines_init(xpi_lines *lines, xpsc_source *source)
{
    *lines = (xpi_lines){
        .source = source,
        .simd = xpi_cpu_simd(),
        .read_size = READ_SIZE,
        .longest = xpi_limit(xpi_source_context(source), XPSC_LIMIT_LINE),
    };
}

void xpi_lines_free(xpi_lines *lines)
{
    if (lines->buffer)
        xpi_free(xpi_source_context(lines->source), lines->buffer - XPI_LINES_PADDING);
    lines->buffer = NULL;
}

static xpsc_status too_long(const xpi_lines *lines, xpsc_limit limit, uint64_t number,
                            xpsc_error *err)
{
    return xpi_fail_limit(xpi_source_context(lines->source), limit,
                          xpi_at_line(xpsc_source_name(lines->source), number, 1), err);
}

static xpsc_status make_room(xpi_lines *lines, size_t used, size_t more, xpsc_error *err)
{
    if (lines->buffer && lines->capacity >= used + more)
        return XPSC_OK;
    size_t capacity = used + used / 2 + more + more / 4;
    char *block = xpi_resize(xpi_source_context(lines->source),
                             lines->buffer ? lines->buffer - XPI_LINES_PADDING : NULL,
                             capacity + 2 * XPI_LINES_PADDING, 1);
    if (!block)
        return xpi_fail_memory(err);
    memset(block, 0, XPI_LINES_PADDING);
    lines->buffer = block + XPI_LINES_PADDING;
    lines->capacity = capacity;
    return XPSC_OK;
}

static xpsc_status read_more(xpi_lines *lines, xpsc_error *err)
{
    size_t size;
    if (lines->filled > xpi_limit(xpi_source_context(lines->source), XPSC_LIMIT_UNPACKED))
        return too_long(lines, XPSC_LIMIT_UNPACKED, lines->number, err);
    XPI_TRY(make_room(lines, lines->filled, lines->read_size, err));
    XPI_TRY(xpsc_source_read(lines->source, lines->buffer + lines->filled, lines->read_size, &size,
                             err));
    lines->filled += size;
    lines->exhausted = size < lines->read_size;
    memset(lines->buffer + lines->filled, '\n', XPI_LINES_PADDING);
    return XPSC_OK;
}

/* The end of the last whole line that ends after `from`, or 0. A final CR may yet gain an LF. */
static size_t last_line_end(const xpi_lines *lines, size_t from)
{
    for (size_t end = lines->filled; end > from; end--) {
        char last = lines->buffer[end - 1];
        if (last == '\n' || (last == '\r' && end < lines->filled))
            return end;
    }
    return 0;
}

xpsc_status xpi_lines_refill(xpi_lines *lines, const char **keep, xpsc_error *err)
{
    if (lines->exhausted)
        return XPSC_END;

    size_t start = 0, end = 0;
    if (lines->buffer) {
        const char *kept = keep && *keep ? *keep : lines->end;
        size_t dropped = (size_t)(kept - lines->buffer);
        start = (size_t)(lines->end - kept);
        lines->filled -= dropped;
        lines->offset += dropped;
        if (dropped)
            memmove(lines->buffer, kept, lines->filled);
    }
    xpsc_status status = XPSC_OK;
    while (status == XPSC_OK && end == 0 && !lines->exhausted) {
        size_t searched = lines->filled > start ? lines->filled - 1 : start;
        status = searched - start > lines->longest
                     ? too_long(lines, XPSC_LIMIT_LINE, lines->number + 1, err)
                     : read_more(lines, err);
        if (status == XPSC_OK)
            end = lines->exhausted ? lines->filled : last_line_end(lines, searched);
    }
    if (!lines->buffer)
        return status;
    if (keep && *keep)
        *keep = lines->buffer;
    lines->next = lines->buffer + start;
    lines->end = end > start ? lines->buffer + end : lines->next;
    return status == XPSC_OK && lines->next == lines->end ? XPSC_END : status;
}

xpsc_status xpi_lines_seek(xpi_lines *lines, uint64_t offset, uint64_t lines_before,
                           xpsc_error *err)
{
    lines->number = lines_before;
    if (lines->buffer && offset >= lines->offset && offset - lines->offset <= lines->filled) {
        lines->next = lines->buffer + (offset - lines->offset);
        if (lines->end < lines->next)
            lines->end = lines->next;
        return XPSC_OK;
    }
    lines->next = lines->end = lines->buffer;
    lines->offset = offset;
    lines->filled = 0;
    lines->exhausted = false;
    return xpi_source_seek(lines->source, offset, err);
}

xpsc_status xpi_lines_split(xpi_lines *lines, const char *cut, xpi_lines *part, xpsc_error *err)
{
    xpi_lines whole = *lines;
    size_t taken = (size_t)(cut - whole.buffer), left = whole.filled - taken;
    XPI_TRY(make_room(part, left, whole.read_size, err));

    lines->buffer = memcpy(part->buffer, cut, left + XPI_LINES_PADDING);
    lines->capacity = part->capacity;
    lines->filled = left;
    lines->offset += taken;
    lines->next = lines->buffer;
    lines->end = lines->buffer + (whole.end - cut);

    *part = whole;
    part->end = cut;
    part->number = 0;
    part->exhausted = true;
    return XPSC_OK;
}

static const char *find_end(const char *text)
{
    for (;; text += 8) {
        uint64_t word = xpi_load64(text);
        uint64_t lf = word ^ XPI_EACH_BYTE('\n'), cr = word ^ XPI_EACH_BYTE('\r');
        uint64_t zeros = ((lf - XPI_EACH_BYTE(1)) & ~lf) | ((cr - XPI_EACH_BYTE(1)) & ~cr);
        if (zeros &= XPI_EACH_BYTE(0x80))
            return text + xpi_lowest_bit(zeros) / 8;
    }
}

#if defined(XPI_HAVE_AVX2)
/* Most lines end within 64 bytes, so this loop is seldom mispredicted. */
XPI_TARGET_AVX2 static const char *find_end_avx2(const char *text)
{
    for (;; text += 64) {
        uint64_t low = xpi_bits_avx2(xpi_either_avx2(xpi_load_avx2(text), '\n', '\r'));
        uint64_t high = xpi_bits_avx2(xpi_either_avx2(xpi_load_avx2(text + 32), '\n', '\r'));
        if (low | high)
            return text + xpi_lowest_bit(low | high << 32);
    }
}
#endif

const char *xpi_lines_find_end(const xpi_lines *lines, const char *text)
{
#if defined(XPI_HAVE_AVX2)
    if (lines->simd == XPI_SIMD_AVX2)
        return find_end_avx2(text);
#endif
    (void)lines;
    return find_end(text);
}

xpsc_status xpi_lines_refuse_line(const xpi_lines *lines, xpsc_error *err)
{
    return too_long(lines, XPSC_LIMIT_LINE, lines->number, err);
}

xpsc_status xpi_lines_next(xpi_lines *lines, xpi_line *line, xpsc_error *err)
{
    if (lines->next == lines->end)
        XPI_TRY(xpi_lines_refill(lines, NULL, err));
    return xpi_lines_take(lines, line, err);
}
