/*
 * Numbers with nine decimals, which are nearly all of a tile's text, printed and parsed without a
 * call. Whatever is unusual goes to base/number.h, so the results are the same.
 */
#ifndef XPI_DSF_TEXT_BILLIONTHS_H
#define XPI_DSF_TEXT_BILLIONTHS_H

#include "base/digits.h"
#include "base/number.h"
#include <math.h>

#define XPI_BILLION 1000000000u

/* "000" to "999", each followed by how many of its digits are leading zeros. */
extern const char xpi_triples[1000][4];

/*
 * Round a value to whole billionths, and give by how many of those that raised its magnitude.
 * Fails if it is large, or too near a tie to be sure.
 */
XPI_INLINE bool xpi_round_billionths(double value, uint64_t *billionths, double *excess)
{
    double scaled = fabs(value) * XPI_BILLION;

    if (!(scaled < 9e14))
        return false;
    int64_t nearest = (int64_t)(scaled + 0.5); /* NOLINT(bugprone-incorrect-roundings): checked */
    *billionths = (uint64_t)nearest;
    *excess = (double)nearest - scaled;
    return fabs(*excess) + scaled * 0x1p-52 < 0.5;
}

/* These may scribble on a few bytes past the end that they give. */
XPI_INLINE char *xpi_put_triple(char *out, uint32_t triple)
{
    memcpy(out, xpi_triples[triple], 4);
    return out + 3;
}

XPI_INLINE char *xpi_put_whole(char *out, uint64_t value)
{
    if (XPI_UNLIKELY(value >= 1000000))
        return xpi_format_uint(out, value);
    uint32_t first = (uint32_t)(value < 1000 ? value : value / 1000), word;
    unsigned zeros = (unsigned char)xpi_triples[first][3];

    /* The last entry has no leading zeros, so this stays within the table. */
    memcpy(&word, (const char *)xpi_triples + 4 * first + zeros, sizeof word);
    memcpy(out, &word, sizeof word);
    out += 3 - zeros;
    return value < 1000 ? out : xpi_put_triple(out, (uint32_t)value - 1000 * first);
}

/* As "%.9f". */
XPI_INLINE char *xpi_put_billionths(char *out, double value)
{
    uint64_t billionths;
    double excess;

    if (XPI_UNLIKELY(!xpi_round_billionths(value, &billionths, &excess)))
        return xpi_format_fixed(out, value, 9);
    uint64_t whole = billionths / XPI_BILLION;
    uint32_t fraction = (uint32_t)(billionths - whole * XPI_BILLION);
    uint32_t millionths = fraction / 1000, thousandths = fraction / 1000000;

    *out = '-';
    out = xpi_put_whole(out + (signbit(value) != 0), whole);
    *out = '.';
    out = xpi_put_triple(out + 1, thousandths);
    out = xpi_put_triple(out, millionths - 1000 * thousandths);
    return xpi_put_triple(out, fraction - 1000 * millionths);
}

/* As xpi_parse_double(). A line ends at `end`, and 24 bytes after it can be read. */
XPI_INLINE const char *xpi_parse_billionths(const char *text, const char *end, double *value)
{
    static const double signs[2] = {1, -1};
    static const uint32_t tens[] = {1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000};
    bool negative = *text == '-';
    uint64_t head = xpi_load64(text + negative);
    unsigned digits = xpi_leading_digits(head);
    const char *dot = text + negative + digits;

    if (XPI_LIKELY(digits - 1 < 6)) {
        uint64_t whole = xpi_first_digits_value(head, digits), tail = xpi_load64(dot + 1);
        if (*dot == '.' && !xpi_non_digits(tail) && xpi_is_digit(dot[9]) && dot[10] <= ' ') {
            uint64_t billionths =
                whole * XPI_BILLION + xpi_digits_value(tail) * 10 + (uint64_t)(dot[9] - '0');
            *value = (double)(int64_t)billionths / XPI_BILLION * signs[negative];
            return dot + 10;
        }
        /* Scripts write fewer decimals. Both integers are exact, so their quotient rounds right. */
        unsigned decimals = xpi_leading_digits(tail);
        if (*dot == '.' && decimals - 1 < 8 && dot[1 + decimals] <= ' ') {
            uint64_t scaled = whole * tens[decimals] + xpi_first_digits_value(tail, decimals);
            *value = (double)(int64_t)scaled / tens[decimals] * signs[negative];
            return dot + 1 + decimals;
        }
        if (*dot <= ' ') {
            *value = (double)(int64_t)whole * signs[negative];
            return dot;
        }
    }
    return xpi_parse_double(text, end, value);
}

#endif
