/* Text to numbers. */
#include "base/number.h"

#include "base/digits.h"
#include <math.h>
#include <stdlib.h>

static const char *skip_sign(const char *text, const char *end, bool *negative)
{
    *negative = text < end && *text == '-';
    return text + (text < end && (*text == '-' || *text == '+'));
}

/* Add a run of digits to `*value`, which wraps if there are more than 19 in all. */
static const char *add_digits(const char *text, const char *end, uint64_t *value)
{
    for (; end - text >= 8 && !xpi_non_digits(xpi_load64(text)); text += 8)
        *value = *value * 100000000 + xpi_digits_value(xpi_load64(text));
    for (; text < end && xpi_is_digit(*text); text++)
        *value = *value * 10 + (uint64_t)(*text - '0');
    return text;
}

const char *xpi_parse_int(const char *text, const char *end, int64_t *value)
{
    bool negative;
    uint64_t magnitude = 0;
    const char *first = skip_sign(text, end, &negative), *significant = first;
    while (significant < end && *significant == '0')
        significant++;
    text = add_digits(significant, end, &magnitude);
    if (text == first || text - significant > 19 || magnitude > INT64_MAX)
        return NULL;
    *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return text;
}

const char *xpi_parse_exponent(const char *text, const char *end, int64_t *exponent)
{
    const int64_t bound = 1000000000;
    int64_t value = 0;
    bool negative;
    *exponent = 0;
    if (text == end || (*text != 'e' && *text != 'E'))
        return text;
    const char *first = skip_sign(text + 1, end, &negative), *at = first;
    for (; at < end && xpi_is_digit(*at); at++)
        value = value < bound ? value * 10 + (*at - '0') : value;
    *exponent = negative ? -value : value;
    return at == first ? text : at;
}

/* strtod rounds correctly, and has no use for the locale once the decimal point is taken out. */
static double convert_long(const char *text, const char *end, int64_t exponent)
{
    enum {
        DIGITS_THAT_MATTER = 770
    };
    char plain[DIGITS_THAT_MATTER + 3 + XPI_NUMBER_MAX], *out = plain;
    bool dropped = false;
    *out++ = '0';
    for (; text < end; text++) {
        if (*text == '.' || (*text == '0' && out == plain + 1))
            continue;
        if (out - plain <= DIGITS_THAT_MATTER) {
            *out++ = *text;
        } else {
            dropped |= *text != '0';
            exponent++;
        }
    }
    *out++ = dropped ? '1' : '0';
    *out++ = 'e';
    *xpi_format_int(out, exponent - 1) = '\0';
    return strtod(plain, NULL);
}

const char *xpi_parse_double(const char *text, const char *end, double *value)
{
    bool negative;
    uint64_t mantissa = 0;
    int64_t exponent, decimals = 0;
    const char *first = skip_sign(text, end, &negative);
    const char *last = add_digits(first, end, &mantissa);
    int64_t digits = last - first;
    if (last < end && *last == '.') {
        const char *fraction = last + 1;
        last = add_digits(fraction, end, &mantissa);
        decimals = last - fraction;
    }
    if (digits + decimals == 0)
        return NULL;
    text = xpi_parse_exponent(last, end, &exponent);
    exponent -= decimals;

    /* With both operands exact, one division rounds correctly. */
    double magnitude =
        digits + decimals <= 19 && mantissa >> 53 == 0 && exponent <= 0 && exponent >= -18
            ? (double)(int64_t)mantissa / (double)(int64_t)xpi_power10[-exponent]
            : convert_long(first, last, exponent);
    if (isinf(magnitude))
        return NULL;
    *value = negative ? -magnitude : magnitude;
    return text;
}
