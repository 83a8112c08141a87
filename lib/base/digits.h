/* Decimal digits, eight at a time in one 64-bit word whose lowest byte is the first character. */
#ifndef XPI_BASE_DIGITS_H
#define XPI_BASE_DIGITS_H

#include "base/compiler.h"
#include <stdbool.h>

#define XPI_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* 10^0 to 10^19. */
extern const uint64_t xpi_power10[20];

XPI_INLINE bool xpi_is_digit(char c)
{
    return (unsigned char)(c - '0') < 10;
}

/* The top bit of each byte of `word` that is not a digit. */
XPI_INLINE uint64_t xpi_non_digits(uint64_t word)
{
    uint64_t values = word ^ XPI_EACH_BYTE('0');
    return (((values & XPI_EACH_BYTE(0x7f)) + XPI_EACH_BYTE(0x76)) | values) & XPI_EACH_BYTE(0x80);
}

/* How many of the word's first characters are digits: 0 to 8. */
XPI_INLINE unsigned xpi_leading_digits(uint64_t word)
{
    uint64_t others = xpi_non_digits(word);
    return others ? xpi_lowest_bit(others) / 8 : 8;
}

/* The value of eight digits; a zero byte counts as the digit 0. Neighbours are joined thrice. */
XPI_INLINE uint64_t xpi_digits_value(uint64_t word)
{
    word = ((word & XPI_EACH_BYTE(0x0f)) * (10 * 256 + 1)) >> 8;
    word = ((word & UINT64_C(0x00ff00ff00ff00ff)) * (100 * 65536 + 1)) >> 16;
    return ((word & UINT64_C(0x0000ffff0000ffff)) * ((UINT64_C(10000) << 32) + 1)) >> 32;
}

/* The value of the word's first `count` characters, which are digits; count is 1 to 8. */
XPI_INLINE uint64_t xpi_first_digits_value(uint64_t word, unsigned count)
{
    return xpi_digits_value(word << ((64 - 8 * count) & 63));
}

/* The eight characters of `value`, which is below 10^8, with leading zeros. */
XPI_INLINE uint64_t xpi_digits_of(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 5243 >> 19) & UINT64_C(0x0000007f0000007f);
    uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000f000f000f000f);
    return (tens | (pairs - 10 * tens) << 8) + XPI_EACH_BYTE('0');
}

#endif
