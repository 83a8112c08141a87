/*
 * Reading a coordinate pair by its pattern.
 *
 * Three quarters of apt.dat is node rows, and within an airport their pairs are nearly all spelled
 * alike: the same blanks, signs and numbers of digits. So the spelling of one pair is learned, and
 * each later pair costs one comparison against it and one fixed shuffle of its digits, with no
 * search for blanks or dots and no branch. A pair that does not match is learned in its turn.
 */
#ifndef XPI_APT_PATTERN_H
#define XPI_APT_PATTERN_H

#include "base/cpu.h"
#include "base/decimal.h"
#include "base/digits.h"
#include "path/knots.h"

#if defined(XPI_HAVE_AVX2)
#include <immintrin.h>
#elif defined(XPI_HAVE_NEON)
#include <arm_neon.h>
#endif

#define XPI_APT_PATTERN_SIZE 32

/* Index 0 is the latitude and 1 the longitude, in the order of the text. */
typedef struct xpi_apt_pattern {
    /* Byte i matches if it is from `least[i]` to `least[i] + range[i]`. */
    uint8_t least[XPI_APT_PATTERN_SIZE], range[XPI_APT_PATTERN_SIZE];
    /* Over the 8 bytes before each dot and the 8 after it: 0x0f on the number's own digits. */
    uint8_t digits[2][16];
    uint8_t dot[2], decimals[2];
    int64_t sign[2]; /* Times 1e8, which also turns eight decimals into sixteen. */
    unsigned size; /* From the blank before the latitude to the last digit; 0 if none is learned. */
} xpi_apt_pattern;

/* Learn the pair at `text`. Fails unless it fits, with 1 to 3 digits, a dot and 1 to 8 decimals. */
bool xpi_apt_learn_pattern(xpi_apt_pattern *pattern, const char *text);

/* Finish a pair from its degrees and its eight decimals. Fails if it is near the map's edge. */
XPI_INLINE bool xpi_apt_join_pair(const xpi_apt_pattern *pattern, uint64_t lat_whole,
                                  uint64_t lat_part, uint64_t lon_whole, uint64_t lon_part,
                                  xpi_xy *pair)
{
    const uint64_t part = 100000000;
    pair->y = (int64_t)((lat_whole * part + lat_part) * (uint64_t)pattern->sign[0]);
    pair->x = (int64_t)((lon_whole * part + lon_part) * (uint64_t)pattern->sign[1]);
    return (lat_whole < 90) & (lon_whole < 180);
}

/* Each of these reads the pair at `text`, and fails unless it matches. They give the same result.
 */

XPI_INLINE bool xpi_apt_read_pair(const xpi_apt_pattern *pattern, const char *text, xpi_xy *pair)
{
    uint8_t misses = 0;
    uint64_t values[2][2];
    for (size_t i = 0; i < XPI_APT_PATTERN_SIZE; i++)
        misses |= (uint8_t)((uint8_t)text[i] - pattern->least[i]) > pattern->range[i];
    for (size_t i = 0; i < 2; i++) {
        const char *dot = text + pattern->dot[i];
        values[i][0] = xpi_digits_value(xpi_load64(dot - 8) & xpi_load64(pattern->digits[i]));
        values[i][1] = xpi_digits_value(xpi_load64(dot + 1) & xpi_load64(pattern->digits[i] + 8));
    }
    return xpi_apt_join_pair(pattern, values[0][0], values[0][1], values[1][0], values[1][1],
                             pair) &
           (misses == 0);
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 XPI_INLINE __m128i xpi_apt_around_dot(const char *dot)
{
    return _mm_insert_epi64(_mm_loadl_epi64((const __m128i *)(dot - 8)),
                            (int64_t)xpi_load64(dot + 1), 1);
}

XPI_TARGET_AVX2 XPI_INLINE bool xpi_apt_read_pair_avx2(const xpi_apt_pattern *pattern,
                                                       const char *text, xpi_xy *pair)
{
    __m256i above = _mm256_sub_epi8(_mm256_loadu_si256((const __m256i *)text),
                                    _mm256_loadu_si256((const __m256i *)pattern->least));
    __m256i excess = _mm256_subs_epu8(above, _mm256_loadu_si256((const __m256i *)pattern->range));

    __m256i digits = _mm256_set_m128i(xpi_apt_around_dot(text + pattern->dot[1]),
                                      xpi_apt_around_dot(text + pattern->dot[0]));
    digits = _mm256_and_si256(digits, _mm256_loadu_si256((const __m256i *)pattern->digits));
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    __m256i fours = _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
    __m256i eights =
        _mm256_madd_epi16(_mm256_packus_epi32(fours, fours), _mm256_set1_epi32(1 << 16 | 10000));
    uint64_t lat = (uint64_t)_mm256_extract_epi64(eights, 0);
    uint64_t lon = (uint64_t)_mm256_extract_epi64(eights, 2);
    return xpi_apt_join_pair(pattern, (uint32_t)lat, lat >> 32, (uint32_t)lon, lon >> 32, pair) &
           _mm256_testz_si256(excess, excess);
}
#elif defined(XPI_HAVE_NEON)
/* One number's 16 digits as four groups of four. */
XPI_INLINE uint16x4_t xpi_apt_fours_neon(const uint8_t *dot, const uint8_t *mask)
{
    uint8x16_t digits = vandq_u8(vcombine_u8(vld1_u8(dot - 8), vld1_u8(dot + 1)), vld1q_u8(mask));
    uint16x8_t twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
    return vmovn_u32(
        vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100)))));
}

XPI_INLINE bool xpi_apt_read_pair_neon(const xpi_apt_pattern *pattern, const char *text,
                                       xpi_xy *pair)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint8x16_t excess = vdupq_n_u8(0);
    for (size_t i = 0; i < XPI_APT_PATTERN_SIZE; i += 16)
        excess =
            vorrq_u8(excess, vqsubq_u8(vsubq_u8(vld1q_u8(bytes + i), vld1q_u8(pattern->least + i)),
                                       vld1q_u8(pattern->range + i)));

    uint16x4_t weights = vreinterpret_u16_u32(vdup_n_u32(1 << 16 | 10000));
    uint32x4_t eights = vpaddq_u32(
        vmull_u16(xpi_apt_fours_neon(bytes + pattern->dot[0], pattern->digits[0]), weights),
        vmull_u16(xpi_apt_fours_neon(bytes + pattern->dot[1], pattern->digits[1]), weights));
    return xpi_apt_join_pair(pattern, vgetq_lane_u32(eights, 0), vgetq_lane_u32(eights, 1),
                             vgetq_lane_u32(eights, 2), vgetq_lane_u32(eights, 3), pair) &
           (vmaxvq_u8(excess) == 0);
}
#endif

#endif
