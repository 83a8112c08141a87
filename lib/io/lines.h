/*
 * Text as lines. LF, CRLF and a lone CR each end a line and may be mixed; the last line needs no
 * end. Lines are handed out in windows of many, so that a parser can run along them without a call
 * for each.
 */
#ifndef XPI_IO_LINES_H
#define XPI_IO_LINES_H

#include "base/cpu.h"
#include "io/source.h"

/* This many bytes before a window and after it can be read; their values mean nothing. */
#define XPI_LINES_PADDING 128

typedef struct xpi_lines {
    xpsc_source *source;
    /*
     * The window: whole lines, each with its whole line end. If the file's last line has no end,
     * the byte at `end` is an LF that is not part of the file.
     */
    const char *next, *end;
    uint64_t number; /* Of the line last taken, from 1. */
    xpi_simd simd;

    uint64_t longest;
    size_t read_size; /* How much is read at a time; tests shrink it. */
    char *buffer;
    uint64_t offset; /* Of the buffer's first byte, in the unpacked file. */
    size_t capacity, filled;
    bool exhausted;
} xpi_lines;

typedef struct xpi_line {
    xpsc_text text; /* Without the line end. The byte after it is CR or LF. */
    size_t ending;  /* Bytes of line end that follow in the file: 0, 1 or 2. */
} xpi_line;

/* The size of the line end whose first byte, a CR or an LF, is at `at`. */
static inline size_t xpi_lines_ending(const xpi_lines *lines, const char *at)
{
    return (size_t)(at < lines->end) + ((at + 1 < lines->end) & (at[0] == '\r') & (at[1] == '\n'));
}

/* A line's end in static storage, or an LF if it has none. */
static inline xpsc_text xpi_lines_newline(xpi_line line)
{
    return xpsc_text_of(line.ending == 2                         ? "\r\n"
                        : line.text.data[line.text.size] == '\r' ? "\r"
                                                                 : "\n");
}

/* The first CR or LF from `text` on, in a window. */
const char *xpi_lines_find_end(const xpi_lines *lines, const char *text);

void xpi_lines_init(xpi_lines *lines, xpsc_source *source);
void xpi_lines_free(xpi_lines *lines);

/*
 * Replace an empty window by the next, or give XPSC_END. Unless `keep` or `*keep` is NULL, the
 * bytes from `*keep` to the end of the old window stay just before the new one, and `*keep` follows
 * them.
 */
xpsc_status xpi_lines_refill(xpi_lines *lines, const char **keep, xpsc_error *err);

/*
 * Make the window up to `cut`, the start of a line, the whole text of `part`, without copying it.
 * `part` has the same source, and gives up its old buffer in exchange.
 */
xpsc_status xpi_lines_split(xpi_lines *lines, const char *cut, xpi_lines *part, xpsc_error *err);

/* Take the next line, valid until the next refill, or give XPSC_END. */
xpsc_status xpi_lines_next(xpi_lines *lines, xpi_line *line, xpsc_error *err);

/* The line last taken is too long. */
XPI_COLD xpsc_status xpi_lines_refuse_line(const xpi_lines *lines, xpsc_error *err);

/* Take the next line of a window that is not empty. */
XPI_INLINE xpsc_status xpi_lines_take(xpi_lines *lines, xpi_line *line, xpsc_error *err)
{
    const char *end = xpi_lines_find_end(lines, lines->next);
    line->text = (xpsc_text){lines->next, (size_t)(end - lines->next)};
    line->ending = xpi_lines_ending(lines, end);
    lines->next = end + line->ending;
    lines->number++;
    return XPI_LIKELY(line->text.size <= lines->longest) ? XPSC_OK
                                                         : xpi_lines_refuse_line(lines, err);
}

#endif
