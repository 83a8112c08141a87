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

/* In the order of the text. */
typedef enum xpi_apt_axis {
    XPI_APT_LAT,
    XPI_APT_LON
} xpi_apt_axis;

typedef struct xpi_apt_pattern {
    /* Byte i matches if it is from `least[i]` to `least[i] + range[i]`. */
    uint8_t least[XPI_APT_PATTERN_SIZE], range[XPI_APT_PATTERN_SIZE];
    /* Over the 8 bytes before each dot and the 8 after it: 0x0f on the number's own digits. */
    uint8_t digits[2][16];
    int64_t negative[2]; /* All ones, or 0. */
    size_t dot[2], decimals[2];
    unsigned size; /* From the blank before the latitude to the last digit; 0 if none is learned. */
} xpi_apt_pattern;

/* Learn the pair at `text`. Fails unless it fits, with 1 to 3 digits, a dot and 1 to 8 decimals. */
bool xpi_apt_learn_pattern(xpi_apt_pattern *pattern, const char *text);

/* A number from its degrees and its eight decimals. */
XPI_INLINE int64_t xpi_apt_join(const xpi_apt_pattern *pattern, xpi_apt_axis axis, uint64_t whole,
                                uint64_t part)
{
    uint64_t negative = (uint64_t)pattern->negative[axis];
    return (int64_t)(((whole * XPI_DECIMAL_ONE + part * 100000000) ^ negative) - negative);
}

XPI_INLINE bool xpi_apt_read_pair(const xpi_apt_pattern *pattern, const char *text, xpi_xy *pair)
{
    uint8_t misses = 0;
    uint64_t whole[2], part[2];
    for (size_t i = 0; i < XPI_APT_PATTERN_SIZE; i++)
        misses |= (uint8_t)((uint8_t)text[i] - pattern->least[i]) > pattern->range[i];
    for (size_t i = 0; i < 2; i++) {
        const char *dot = text + pattern->dot[i];
        whole[i] = xpi_digits_value(xpi_load64(dot - 8) & xpi_load64(pattern->digits[i]));
        part[i] = xpi_digits_value(xpi_load64(dot + 1) & xpi_load64(pattern->digits[i] + 8));
    }
    pair->y = xpi_apt_join(pattern, XPI_APT_LAT, whole[0], part[0]);
    pair->x = xpi_apt_join(pattern, XPI_APT_LON, whole[1], part[1]);
    return misses == 0 && whole[0] < 90 && whole[1] < 180;
}

/*
 * This and its vector twins read a node's position and its control, which may be the same text.
 * They fail unless both match the pattern and lie inside the map's edge.
 */
XPI_INLINE bool xpi_apt_read_node(const xpi_apt_pattern *pattern, const char *at,
                                  const char *control, xpi_node *node)
{
    if (!xpi_apt_read_pair(pattern, at, &node->at))
        return false;
    node->control = node->at;
    return control == at || xpi_apt_read_pair(pattern, control, &node->control);
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_load_avx2(const void *bytes)
{
    return _mm256_loadu_si256((const __m256i *)bytes);
}

XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_apt_misses_avx2(const xpi_apt_pattern *pattern,
                                                       const char *text)
{
    return _mm256_subs_epu8(_mm256_sub_epi8(xpi_load_avx2(text), xpi_load_avx2(pattern->least)),
                            xpi_load_avx2(pattern->range));
}

/* A pair's digits in groups of four, the latitude in the low half. */
XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_apt_fours_avx2(const xpi_apt_pattern *pattern,
                                                      const char *text)
{
    const char *lat = text + pattern->dot[XPI_APT_LAT], *lon = text + pattern->dot[XPI_APT_LON];
    __m256i before = _mm256_loadu2_m128i((const __m128i *)(lon - 8), (const __m128i *)(lat - 8));
    __m256i after = _mm256_loadu2_m128i((const __m128i *)(lon + 1), (const __m128i *)(lat + 1));
    __m256i digits =
        _mm256_and_si256(_mm256_unpacklo_epi64(before, after), xpi_load_avx2(pattern->digits));
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
}

XPI_TARGET_AVX2 XPI_INLINE bool xpi_apt_read_node_avx2(const xpi_apt_pattern *pattern,
                                                       const char *at, const char *control,
                                                       xpi_node *node)
{
    /* Four lanes, each with degrees below and decimals above: two latitudes, two longitudes. */
    __m256i numbers = _mm256_madd_epi16(
        _mm256_packus_epi32(xpi_apt_fours_avx2(pattern, at), xpi_apt_fours_avx2(pattern, control)),
        _mm256_set1_epi32(1 << 16 | 10000));
    __m256i misses = _mm256_or_si256(
        _mm256_or_si256(xpi_apt_misses_avx2(pattern, at), xpi_apt_misses_avx2(pattern, control)),
        _mm256_cmpgt_epi32(numbers, _mm256_setr_epi32(89, INT32_MAX, 89, INT32_MAX, 179, INT32_MAX,
                                                      179, INT32_MAX)));

    /* The multiplier has 32 bits, so 10^16 is taken as 5^8 * 5^8 * 2^16. */
    __m256i five8 = _mm256_set1_epi64x(390625);
    __m256i whole =
        _mm256_slli_epi64(_mm256_mul_epu32(_mm256_mul_epu32(numbers, five8), five8), 16);
    __m256i part = _mm256_mul_epu32(_mm256_srli_epi64(numbers, 32), _mm256_set1_epi64x(100000000));
    __m256i negative = _mm256_setr_epi64x(pattern->negative[0], pattern->negative[0],
                                          pattern->negative[1], pattern->negative[1]);
    __m256i values =
        _mm256_sub_epi64(_mm256_xor_si256(_mm256_add_epi64(whole, part), negative), negative);

    _Static_assert(offsetof(xpi_node, control.y) == 24, "a node starts with x, y, x, y");
    _mm256_storeu_si256((__m256i *)node, _mm256_permute4x64_epi64(values, _MM_SHUFFLE(1, 3, 0, 2)));
    return _mm256_testz_si256(misses, misses);
}
#elif defined(XPI_HAVE_NEON)
/* One number's degrees and decimals, each in two parts to be added. */
XPI_INLINE uint32x4_t xpi_apt_parts_neon(const uint8_t *dot, const uint8_t *mask)
{
    uint8x16_t digits = vandq_u8(vcombine_u8(vld1_u8(dot - 8), vld1_u8(dot + 1)), vld1q_u8(mask));
    uint16x8_t twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
    uint32x4_t fours =
        vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100))));
    return vmull_u16(vmovn_u32(fours), vreinterpret_u16_u32(vdup_n_u32(1 << 16 | 10000)));
}

XPI_INLINE bool xpi_apt_read_pair_neon(const xpi_apt_pattern *pattern, const char *text,
                                       xpi_xy *pair)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint8x16_t misses = vdupq_n_u8(0);
    for (size_t i = 0; i < XPI_APT_PATTERN_SIZE; i += 16)
        misses =
            vorrq_u8(misses, vqsubq_u8(vsubq_u8(vld1q_u8(bytes + i), vld1q_u8(pattern->least + i)),
                                       vld1q_u8(pattern->range + i)));
    uint32x4_t numbers =
        vpaddq_u32(xpi_apt_parts_neon(bytes + pattern->dot[0], pattern->digits[0]),
                   xpi_apt_parts_neon(bytes + pattern->dot[1], pattern->digits[1]));
    uint32_t lat = vgetq_lane_u32(numbers, 0), lon = vgetq_lane_u32(numbers, 2);
    pair->y = xpi_apt_join(pattern, XPI_APT_LAT, lat, vgetq_lane_u32(numbers, 1));
    pair->x = xpi_apt_join(pattern, XPI_APT_LON, lon, vgetq_lane_u32(numbers, 3));
    return vmaxvq_u8(misses) == 0 && lat < 90 && lon < 180;
}

XPI_INLINE bool xpi_apt_read_node_neon(const xpi_apt_pattern *pattern, const char *at,
                                       const char *control, xpi_node *node)
{
    return xpi_apt_read_pair_neon(pattern, at, &node->at) &&
           xpi_apt_read_pair_neon(pattern, control, &node->control);
}
#endif

#endif
