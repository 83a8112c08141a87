/* What the library needs from the compiler beyond C11, each with a portable fallback. */
#ifndef XPI_BASE_COMPILER_H
#define XPI_BASE_COMPILER_H

#include <stdint.h>
#include <string.h>

#define XPI_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
#ifdef __MINGW32__
#define XPI_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define XPI_PRINTF(string, first) __attribute__((format(printf, string, first)))
#endif
#define XPI_INLINE static inline __attribute__((always_inline))
#define XPI_COLD __attribute__((cold, noinline))
#define XPI_PREFETCH(address) __builtin_prefetch(address)
#define XPI_LIKELY(condition) __builtin_expect(!!(condition), 1)
#define XPI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define XPI_PRINTF(string, first)
#define XPI_INLINE static inline
#define XPI_COLD
#define XPI_PREFETCH(address) ((void)(address))
#define XPI_LIKELY(condition) (condition)
#define XPI_UNLIKELY(condition) (condition)
#endif

/* The position of the lowest set bit. `word` is not 0. */
XPI_INLINE unsigned xpi_lowest_bit(uint64_t word)
{
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(word);
#else
    unsigned position = 0;
    for (; !(word & 1); word >>= 1)
        position++;
    return position;
#endif
}

XPI_INLINE unsigned xpi_count_bits(uint32_t word)
{
#ifdef __GNUC__
    return (unsigned)__builtin_popcount(word);
#else
    unsigned count = 0;
    for (; word; word &= word - 1)
        count++;
    return count;
#endif
}

/* Eight bytes as a word whose lowest byte is the first. */
XPI_INLINE uint64_t xpi_load64(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    return word;
}

XPI_INLINE void xpi_store64(void *bytes, uint64_t word)
{
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    word = __builtin_bswap64(word);
#endif
    memcpy(bytes, &word, sizeof word);
}

#endif
