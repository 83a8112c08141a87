/* The inner loop of the reader: node rows of the usual sort, many at a time. See pattern.h. */
#include "apt/chain.h"

#include "base/text.h"

/* The loop reads no further than this from the start of a row, which the padding allows. */
#define LONGEST_ROW 112

/* Blanks and short styles up to the end of the line, which it gives; NULL for anything else. */
XPI_INLINE const char *scan_styles(const char *at, const char *furthest, int32_t *styles,
                                   uint32_t *count)
{
    for (*count = 0;;) {
        const char *blanks = at;
        while (*at == ' ')
            at++;
        if (at > furthest)
            return NULL;
        if (*at == '\n' || *at == '\r')
            return at;

        uint64_t word = xpi_load64(at);
        unsigned digits = xpi_leading_digits(word);
        if (at == blanks || digits - 1 >= 4 || *count == XPI_APT_QUICK_STYLES)
            return NULL;
        styles[(*count)++] = (int32_t)xpi_first_digits_value(word, digits);
        at += digits;
    }
}

typedef bool pair_reader(const xpi_apt_pattern *pattern, const char *text, xpi_xy *pair);

XPI_INLINE size_t scan(xpi_apt_chain *chain, xpi_lines *lines, size_t most, pair_reader *read_pair)
{
    /* Copies, so that stores through the other pointers do not force them to be loaded again. */
    const xpi_apt_pattern pattern = chain->pattern;
    const char *const text = chain->text.data, *const window_end = lines->end;
    const char *at = lines->next;
    xpi_apt_node_row *row = chain->rows.items + chain->count, *const first = row;
    xpi_node *node = chain->nodes.items + chain->count;
    uint32_t line = (uint32_t)(lines->number + 1 - chain->line);
    uint32_t styles = (uint32_t)chain->styles.count;
    unsigned codes = chain->codes;

    for (; most > 0 && at < window_end; most--) {
        unsigned digit = (unsigned char)at[2] - (unsigned)'0';
        if (memcmp(at, "11", 2) != 0 || digit - 1 >= 7)
            break;

        /* A plain row reads its one pair twice, which costs less than guessing its kind wrongly. */
        uint32_t bezier = ~digit & 1, second = 3 + pattern.size, style_count;
        uint32_t tail = second + (pattern.size & -bezier);
        bool matches = read_pair(&pattern, at + 3, &node->at);
        matches &= read_pair(&pattern, at + tail - pattern.size, &node->control);
        const char *end = matches ? scan_styles(at + tail, at + LONGEST_ROW,
                                                chain->styles.items + styles, &style_count)
                                  : NULL;
        if (!end || end + 1 >= window_end || (digit == 7 && style_count))
            break;

        node->points = (uint8_t)(1 + bezier);
        node++->marked = style_count > 0;
        *row = (xpi_apt_node_row){
            .start = (size_t)(at - text),
            .pair = 3,
            .second = second,
            .tail = tail,
            .size = (uint32_t)(end - at),
            .line = line++,
            .first_style = styles,
            .style_count = style_count,
            .code = (uint8_t)(XPSC_APT_PAVEMENT + digit),
            .ending = memcmp(end, "\r\n", 2) == 0 ? 2 : 1,
        };
        at = end + row++->ending;
        styles += style_count;
        codes |= 1u << digit;
        if (xpi_apt_terminates((int32_t)(XPSC_APT_PAVEMENT + digit)))
            break;
    }

    size_t taken = (size_t)(row - first);
    chain->count += taken;
    chain->styles.count = styles;
    chain->codes = codes;
    lines->next = at;
    lines->number += taken;
    return taken;
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 static size_t scan_avx2(xpi_apt_chain *chain, xpi_lines *lines, size_t most)
{
    return scan(chain, lines, most, xpi_apt_read_pair_avx2);
}
#endif

size_t xpi_apt_scan_nodes(xpi_apt_chain *chain, xpi_lines *lines, size_t most)
{
    if (chain->pattern.size == 0 || lines->longest < LONGEST_ROW)
        return 0;
#if defined(XPI_HAVE_AVX2)
    if (lines->simd == XPI_SIMD_AVX2)
        return scan_avx2(chain, lines, most);
#elif defined(XPI_HAVE_NEON)
    if (lines->simd == XPI_SIMD_NEON)
        return scan(chain, lines, most, xpi_apt_read_pair_neon);
#endif
    return scan(chain, lines, most, xpi_apt_read_pair);
}
