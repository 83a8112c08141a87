/*
 * The inner loop of the reader: node rows of the usual sort, many at a time. Coordinates go by
 * their pattern (see pattern.h), and what follows them by the last tails seen. Whether a row has a
 * control or styles is close to random, so the loop is written not to branch on either.
 */
#include "apt/chain.h"

/* A tail's bytes are remembered in two words. */
#define LONGEST_TAIL 16
#define LONGEST_ROW (3 + 2 * XPI_APT_PATTERN_SIZE + LONGEST_TAIL)

/* Remember a tail of blanks and short styles, and give it. NULL for anything else. */
static const xpi_apt_tail *learn_tail(xpi_apt_tail tails[2], const char *start)
{
    xpi_apt_tail tail = {0};
    const char *at = start;
    for (;;) {
        const char *blanks = at;
        while (*at == ' ')
            at++;
        if (*at == '\n' || *at == '\r')
            break;
        uint64_t word = xpi_load64(at);
        unsigned digits = xpi_leading_digits(word);
        if (at == blanks || digits - 1 >= 4 || tail.style_count == XPI_APT_QUICK_STYLES)
            return NULL;
        tail.styles[tail.style_count++] = (int32_t)xpi_first_digits_value(word, digits);
        at += digits;
    }
    if (at - start > LONGEST_TAIL - 2)
        return NULL;
    tail.ending = memcmp(at, "\r\n", 2) == 0 ? 2 : 1;
    tail.size = (uint32_t)(at - start) + tail.ending;

    /* The byte after a lone CR must match too, or a CRLF would pass for it. */
    size_t compared = (size_t)(at - start) + (*at == '\r' ? 2 : 1);
    tail.mask[0] = compared < 8 ? UINT64_MAX >> (64 - 8 * compared) : UINT64_MAX;
    tail.mask[1] = compared > 8 ? UINT64_MAX >> (128 - 8 * compared) : 0;
    for (size_t i = 0; i < 2; i++)
        tail.bytes[i] = xpi_load64(start + 8 * i) & tail.mask[i];
    tails[tail.style_count > 0] = tail;
    return &tails[tail.style_count > 0];
}

XPI_INLINE const xpi_apt_tail *read_tail(xpi_apt_tail tails[2], const char *at)
{
    uint64_t first = xpi_load64(at), second = xpi_load64(at + 8);
    const xpi_apt_tail *tail = &tails[(first & tails[0].mask[0]) != tails[0].bytes[0]];
    uint64_t misses =
        ((first & tail->mask[0]) ^ tail->bytes[0]) | ((second & tail->mask[1]) ^ tail->bytes[1]);
    return XPI_LIKELY(misses == 0 && tail->size) ? tail : learn_tail(tails, at);
}

typedef bool node_reader(const xpi_apt_pattern *pattern, const char *at, const char *control,
                         xpi_node *node);

XPI_INLINE size_t scan(xpi_apt_chain *chain, xpi_lines *lines, size_t most, node_reader *read_node)
{
    /* All is copied to locals, since for all the compiler knows a store to a row may change it. */
    const xpi_apt_pattern *pattern = &chain->pattern;
    const char *at = lines->next, *end = lines->end, *text = chain->text.data;
    const uint32_t pair_size = pattern->size;
    xpi_node *node = chain->nodes.items + chain->count;
    xpi_apt_node_row *first = chain->rows.items + chain->count, *row = first;
    int32_t *styles = chain->styles.items;
    uint32_t style_count = (uint32_t)chain->styles.count, codes = chain->codes;
    uint32_t line = (uint32_t)(lines->number + 1 - chain->line);

    while (row < first + most) {
        unsigned digit = (unsigned char)at[2] - (unsigned)'0';
        if (memcmp(at, "11", 2) != 0 || digit - 1 >= 7)
            break;
        uint32_t bezier = ~digit & 1, control = pair_size & -bezier;
        uint32_t pairs_end = 3 + pair_size + control;
        if (!read_node(pattern, at + 3, at + 3 + control, node))
            break;
        const xpi_apt_tail *tail = read_tail(chain->tails, at + pairs_end);
        if (!tail)
            break;
        /* The window's last row is left to the general parser: its line end may be missing. */
        const char *next = at + pairs_end + tail->size;
        uint32_t own_styles = tail->style_count, ending = tail->ending;
        if (next >= end || own_styles > (digit == 7 ? 0 : XPI_APT_QUICK_STYLES))
            break;

        memcpy(styles + style_count, tail->styles, sizeof tail->styles);
        node->points = (uint8_t)(1 + bezier);
        node++->marked = own_styles > 0;
        *row++ = (xpi_apt_node_row){
            .start = (size_t)(at - text),
            .pair = 3,
            .second = 3 + pair_size,
            .tail = pairs_end,
            .size = (uint32_t)(next - at) - ending,
            .line = line++,
            .first_style = style_count,
            .style_count = own_styles,
            .code = (uint8_t)(XPSC_APT_PAVEMENT + digit),
            .ending = (uint8_t)ending,
        };
        style_count += own_styles;
        codes |= 1u << digit;
        at = next;
        if (xpi_apt_terminates((int32_t)(XPSC_APT_PAVEMENT + digit)))
            break;
    }

    size_t taken = (size_t)(row - first);
    chain->count += taken;
    chain->styles.count = style_count;
    chain->codes = codes;
    lines->next = at;
    lines->number += taken;
    return taken;
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 static size_t scan_avx2(xpi_apt_chain *chain, xpi_lines *lines, size_t most)
{
    return scan(chain, lines, most, xpi_apt_read_node_avx2);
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
        return scan(chain, lines, most, xpi_apt_read_node_neon);
#endif
    return scan(chain, lines, most, xpi_apt_read_node);
}
