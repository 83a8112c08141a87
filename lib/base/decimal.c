/* Exact decimals. */
#include "base/decimal.h"

#include "base/digits.h"
#include "base/number.h"
#include <math.h>

static const char *skip_digits(const char *text, const char *end)
{
    while (text < end && xpi_is_digit(*text))
        text++;
    return text;
}

const char *xpi_parse_decimal(const char *text, const char *end, int64_t *value, bool *rounded)
{
    bool negative = text < end && *text == '-';
    const char *first = text + (text < end && (*text == '-' || *text == '+'));
    const char *dot = skip_digits(first, end);
    const char *last = dot < end && *dot == '.' ? skip_digits(dot + 1, end) : dot;
    int64_t exponent;
    if (dot == first && last - dot <= 1)
        return NULL;
    text = xpi_parse_exponent(last, end, &exponent);

    uint64_t magnitude = 0;
    bool too_large = false;
    int64_t place = XPI_DECIMALS + exponent + (dot - first); /* Of a digit, as a power of ten. */
    for (const char *at = first; at < last; at++) {
        if (at == dot)
            continue;
        uint64_t digit = (uint64_t)(*at - '0');
        if (--place > XPI_DECIMALS + 2)
            too_large |= digit != 0;
        else if (place >= 0)
            magnitude += digit * xpi_power10[place];
        else if (digit != 0)
            *rounded = true;
        magnitude += place == -1 && digit >= 5;
    }
    if (too_large || magnitude > XPI_DECIMAL_MAX)
        *value = XPI_DECIMAL_INVALID;
    else
        *value = negative ? -(int64_t)magnitude : (int64_t)magnitude;
    return text;
}

unsigned xpi_decimal_places(int64_t value)
{
    unsigned places = XPI_DECIMALS;
    if (value % 100000000 == 0) {
        value /= 100000000;
        places -= 8;
    }
    for (; places > 0 && value % 10 == 0; value /= 10)
        places--;
    return places;
}

int64_t xpi_decimal_round(int64_t value, unsigned decimals)
{
    uint64_t step = xpi_power10[XPI_DECIMALS - decimals], magnitude = xpi_magnitude(value);
    if (magnitude > XPI_DECIMAL_MAX)
        return XPI_DECIMAL_INVALID;
    magnitude = (magnitude + step / 2) / step * step;
    return value < 0 ? -(int64_t)magnitude : (int64_t)magnitude;
}

int64_t xpi_decimal_from_double(double value, unsigned decimals)
{
    if (!(fabs(value) <= 920))
        return XPI_DECIMAL_INVALID;
    double whole = trunc(value);
    return (int64_t)whole * XPI_DECIMAL_ONE +
           llround((value - whole) * (double)xpi_power10[decimals]) *
               (int64_t)xpi_power10[XPI_DECIMALS - decimals];
}
