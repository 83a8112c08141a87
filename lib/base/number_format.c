/* Numbers to text. Fixed notation is exact integer arithmetic on the double's own bits. */
#include "base/number.h"

#include "base/digits.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

const uint64_t xpi_power10[20] = {
    UINT64_C(1),
    UINT64_C(10),
    UINT64_C(100),
    UINT64_C(1000),
    UINT64_C(10000),
    UINT64_C(100000),
    UINT64_C(1000000),
    UINT64_C(10000000),
    UINT64_C(100000000),
    UINT64_C(1000000000),
    UINT64_C(10000000000),
    UINT64_C(100000000000),
    UINT64_C(1000000000000),
    UINT64_C(10000000000000),
    UINT64_C(100000000000000),
    UINT64_C(1000000000000000),
    UINT64_C(10000000000000000),
    UINT64_C(100000000000000000),
    UINT64_C(1000000000000000000),
    UINT64_C(10000000000000000000),
};

#define EIGHT_DIGITS UINT64_C(100000000)

/* Exactly `count` digits, 1 to 8, of a value that has no more. */
XPI_INLINE char *put_group(char *out, uint64_t value, unsigned count)
{
    xpi_store64(out, xpi_digits_of((uint32_t)value) >> (64 - 8 * count));
    return out + count;
}

/* The same for 9 to 24. */
static char *put_groups(char *out, uint64_t value, unsigned count)
{
    if (count > 16)
        out = put_group(out, value / (EIGHT_DIGITS * EIGHT_DIGITS), count - 16);
    out = put_group(out, value / EIGHT_DIGITS % EIGHT_DIGITS, count > 16 ? 8 : count - 8);
    return put_group(out, value % EIGHT_DIGITS, 8);
}

XPI_INLINE char *put_digits(char *out, uint64_t value, unsigned count)
{
    return count <= 8 ? put_group(out, value, count) : put_groups(out, value, count);
}

char *xpi_format_uint(char *out, uint64_t value)
{
    if (value < 1000) {
        uint32_t small = (uint32_t)value, count = 1u + (small >= 10) + (small >= 100);
        uint64_t digits = small / 100 | (small / 10 % 10) << 8 | (small % 10) << 16;
        xpi_store64(out, (digits + XPI_EACH_BYTE('0')) >> (24 - 8 * count));
        return out + count;
    }
    unsigned count = 4;
    while (count < XPI_COUNT_OF(xpi_power10) && value >= xpi_power10[count])
        count++;
    return put_digits(out, value, count);
}

char *xpi_format_int(char *out, int64_t value)
{
    *out = '-';
    return xpi_format_uint(out + (value < 0), value < 0 ? -(uint64_t)value : (uint64_t)value);
}

typedef struct wide {
    uint64_t high, low;
} wide;

static wide multiply(uint64_t a, uint64_t b)
{
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t middle = (a0 * b0 >> 32) + (uint32_t)(a1 * b0) + a0 * b1;
    return (wide){.high = a1 * b1 + (a1 * b0 >> 32) + (middle >> 32), .low = a * b};
}

/* fraction * scale, for 0 <= fraction < 1, to the nearest integer; a tie goes to an even one. */
static uint64_t scale_fraction(double fraction, uint64_t scale, uint64_t parity)
{
    uint64_t bits;
    memcpy(&bits, &fraction, sizeof bits);
    /* fraction = mantissa / 2^(64 + shift) */
    unsigned shift = 1022 - (unsigned)(bits >> 52);
    if (shift >= 64)
        return 0;
    wide product = multiply(bits << 11 | UINT64_C(1) << 63, scale);

    uint64_t whole = product.high >> shift;
    uint64_t rest = shift ? product.high << (64 - shift) | (product.low != 0) : product.low;
    uint64_t half = UINT64_C(1) << 63;
    return whole + (rest > half || (rest == half && ((whole + parity) & 1)));
}

char *xpi_format_fixed(char *out, double value, unsigned decimals)
{
    double magnitude = fabs(value);
    if (!(magnitude < 0x1p63))
        return xpi_format_shortest(out, value);
    if (decimals > 17)
        decimals = 17;

    uint64_t whole = (uint64_t)(int64_t)magnitude, scale = xpi_power10[decimals];
    uint64_t part = scale_fraction(magnitude - (double)(int64_t)whole, scale, decimals ? 0 : whole);
    if (part == scale) {
        whole++;
        part = 0;
    }
    *out = '-';
    out = xpi_format_uint(out + (signbit(value) != 0), whole);
    if (decimals == 0)
        return out;
    *out = '.';
    return put_digits(out + 1, part, decimals);
}

char *xpi_format_trimmed(char *out, double value, unsigned decimals)
{
    char *end = xpi_format_fixed(out, value, decimals);
    if (decimals && fabs(value) < 0x1p63) {
        while (end > out && end[-1] == '0')
            end--;
        end -= end > out && end[-1] == '.';
    }
    if (end - out == 2 && out[0] == '-' && out[1] == '0') {
        out[0] = '0';
        end--;
    }
    return end;
}

/* The significant digits of a positive value, and the power of ten of the first. */
static int significant_digits(double value, char digits[static 18], int *exponent)
{
    int count = 0;
    for (int wanted = 15; wanted <= 17; wanted++) {
        /* Only the decimal point follows the locale, and it is passed over. */
        char text[64], plain[64];
        const char *at = text;
        snprintf(text, sizeof text, "%.*e", wanted - 1, value);
        for (count = 0; *at != 'e'; at++)
            if (xpi_is_digit(*at))
                digits[count++] = *at;
        *exponent = (int)strtol(at + 1, NULL, 10);
        snprintf(plain, sizeof plain, "%.*se%d", count, digits, *exponent - count + 1);
        if (strtod(plain, NULL) == value)
            break;
    }
    while (count > 1 && digits[count - 1] == '0')
        count--;
    return count;
}

/* A number of hundred-millionths, without trailing zeros. */
static char *put_short(char *out, uint64_t units)
{
    out = xpi_format_uint(out, units / EIGHT_DIGITS);
    if (units % EIGHT_DIGITS == 0)
        return out;
    *out = '.';
    out = put_group(out + 1, units % EIGHT_DIGITS, 8);
    while (out[-1] == '0')
        out--;
    return out;
}

char *xpi_format_shortest(char *out, double value)
{
    char digits[18];
    int exponent;
    if (signbit(value) && !isnan(value))
        *out++ = '-';
    if (!isfinite(value))
        return out + snprintf(out, 4, isnan(value) ? "nan" : "inf");

    /* Most were typed with few digits, and up to 15 come back as they were. */
    double magnitude = fabs(value), units = rint(magnitude * 1e8);
    if (magnitude < 1e7 && units / 1e8 == magnitude)
        return put_short(out, (uint64_t)units);

    int count = significant_digits(magnitude, digits, &exponent);
    bool scientific = exponent < -12 || exponent > 18;
    int point = scientific ? 1 : exponent + 1; /* Digits before the decimal point. */
    for (int i = point > 0 ? 0 : point - 1; i < count || i < point; i++) {
        if (i == point)
            *out++ = '.';
        *out++ = (char)(i >= 0 && i < count ? digits[i] : '0');
    }
    if (!scientific)
        return out;
    *out = 'e';
    return xpi_format_int(out + 1, exponent);
}

xpi_number_text xpi_number(double value, unsigned decimals)
{
    xpi_number_text number;
    *xpi_format_trimmed(number.text, value, decimals) = '\0';
    return number;
}

_Static_assert(sizeof(xpsc_digits) == XPI_NUMBER_MAX, "any number fits");

xpsc_digits xpsc_digits_fixed(double value, unsigned decimals)
{
    xpsc_digits number;
    *xpi_format_fixed(number.text, value, decimals) = '\0';
    if (number.text[0] == '-' && !number.text[strspn(number.text, "-0.")])
        *xpi_format_fixed(number.text, 0, decimals) = '\0';
    return number;
}

xpsc_digits xpsc_digits_grouped(uint64_t value)
{
    char digits[XPI_NUMBER_MAX];
    xpsc_digits grouped = {{0}};
    size_t count = (size_t)(xpi_format_uint(digits, value) - digits);
    for (size_t i = 0, size = 0; i < count; i++) {
        if (i > 0 && (count - i) % 3 == 0)
            grouped.text[size++] = ',';
        grouped.text[size++] = digits[i];
    }
    return grouped;
}
