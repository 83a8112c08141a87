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

#include "base/decimal.h"
#include "base/digits.h"
#include "base/vector.h"
#include "path/knots.h"

/* A pair is seen through two windows, one that starts with it and one that ends with it. */
#define XPI_APT_WINDOW 16
#define XPI_APT_PATTERN_SIZE (2 * XPI_APT_WINDOW)

/* In the order of the text. */
typedef enum xpi_apt_axis {
    XPI_APT_LAT,
    XPI_APT_LON
} xpi_apt_axis;

/* Each array has the latitude's entry and then the longitude's. */
typedef struct xpi_apt_pattern {
    /* Byte i of a window matches if it is from `least[i]` to `least[i] + range[i]`. */
    uint8_t least[2][XPI_APT_WINDOW], range[2][XPI_APT_WINDOW];
    /*
     * Where in its window a number has its three digits of degrees, and from entry 8 on its eight
     * decimals. XPI_APT_NO_DIGIT stands for a zero.
     */
    uint8_t places[2][XPI_APT_WINDOW];
    int32_t signs[2][4]; /* 1 or -1, repeated to fill a vector. */
    size_t window[2], dot[2], digits[2], decimals[2];
    unsigned size; /* From the blank before the latitude to the last digit; 0 if none is learned. */
} xpi_apt_pattern;

/* The vector instructions that shuffle bytes give a zero for this. */
#define XPI_APT_NO_DIGIT 0x80
/* So the eight places of the degrees give this many times their value. */
#define XPI_APT_DEGREE_UNIT 100000

/* Learn the pair at `text`. Fails unless it fits, with 1 to 3 digits, a dot and 1 to 8 decimals. */
bool xpi_apt_learn_pattern(xpi_apt_pattern *pattern, const char *text);

/* A number from its degrees and its eight decimals. */
XPI_INLINE int64_t xpi_apt_join(const xpi_apt_pattern *pattern, xpi_apt_axis axis, uint64_t whole,
                                uint64_t part)
{
    return (int64_t)((whole * XPI_DECIMAL_ONE + part * 100000000) *
                     (uint64_t)pattern->signs[axis][0]);
}

XPI_INLINE bool xpi_apt_read_pair(const xpi_apt_pattern *pattern, const char *text, xpi_xy *pair)
{
    uint8_t misses = 0;
    uint64_t whole[2], part[2];
    for (size_t axis = 0; axis < 2; axis++) {
        const char *window = text + pattern->window[axis], *dot = text + pattern->dot[axis];
        for (size_t i = 0; i < XPI_APT_WINDOW; i++)
            misses |=
                (uint8_t)((uint8_t)window[i] - pattern->least[axis][i]) > pattern->range[axis][i];
        whole[axis] = xpi_first_digits_value(xpi_load64(dot - pattern->digits[axis]),
                                             (unsigned)pattern->digits[axis]);
        part[axis] = xpi_digits_value(xpi_load64(dot + 1) &
                                      UINT64_MAX >> (64 - 8 * pattern->decimals[axis]));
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
/* Both windows less their least values, which leaves each digit its own value. */
XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_apt_windows_avx2(const xpi_apt_pattern *pattern,
                                                        const char *text)
{
    const char *lon = text + pattern->window[XPI_APT_LON];
    return _mm256_sub_epi8(_mm256_loadu2_m128i((const __m128i *)lon, (const __m128i *)text),
                           xpi_load_avx2(pattern->least));
}

/* Their digits in groups of four. */
XPI_TARGET_AVX2 XPI_INLINE __m256i xpi_apt_fours_avx2(const xpi_apt_pattern *pattern,
                                                      __m256i windows)
{
    __m256i digits = _mm256_shuffle_epi8(windows, xpi_load_avx2(pattern->places));
    __m256i twos = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(twos, _mm256_set1_epi32(1 << 16 | 100));
}

XPI_TARGET_AVX2 XPI_INLINE bool xpi_apt_read_node_avx2(const xpi_apt_pattern *pattern,
                                                       const char *at, const char *control,
                                                       xpi_node *node)
{
    const int lat_edge = 89 * XPI_APT_DEGREE_UNIT, lon_edge = 179 * XPI_APT_DEGREE_UNIT;
    __m256i first = xpi_apt_windows_avx2(pattern, at),
            second = xpi_apt_windows_avx2(pattern, control);
    /* Four lanes, each with degrees below and decimals above: two latitudes, two longitudes. */
    __m256i numbers = _mm256_madd_epi16(_mm256_packus_epi32(xpi_apt_fours_avx2(pattern, first),
                                                            xpi_apt_fours_avx2(pattern, second)),
                                        _mm256_set1_epi32(1 << 16 | 10000));
    __m256i misses = _mm256_or_si256(
        _mm256_subs_epu8(_mm256_max_epu8(first, second), xpi_load_avx2(pattern->range)),
        _mm256_cmpgt_epi32(numbers, _mm256_setr_epi32(lat_edge, INT32_MAX, lat_edge, INT32_MAX,
                                                      lon_edge, INT32_MAX, lon_edge, INT32_MAX)));

    /* The degrees lack a factor of 10^11. The multiplier has 32 bits, so that is 5^11 * 2^11. */
    numbers = _mm256_sign_epi32(numbers, xpi_load_avx2(pattern->signs));
    __m256i whole = _mm256_slli_epi64(_mm256_mul_epi32(numbers, _mm256_set1_epi64x(48828125)), 11);
    __m256i part = _mm256_mul_epi32(_mm256_srli_epi64(numbers, 32), _mm256_set1_epi64x(100000000));

    _Static_assert(offsetof(xpi_node, control.y) == 24, "a node starts with x, y, x, y");
    _mm256_storeu_si256((__m256i *)node, _mm256_permute4x64_epi64(_mm256_add_epi64(whole, part),
                                                                  _MM_SHUFFLE(1, 3, 0, 2)));
    return _mm256_testz_si256(misses, misses);
}
#elif defined(XPI_HAVE_NEON)
/* One number's degrees and decimals, each in two parts to be added. */
XPI_INLINE uint32x4_t xpi_apt_parts_neon(const xpi_apt_pattern *pattern, xpi_apt_axis axis,
                                         const char *text, uint8x16_t *misses)
{
    uint8x16_t window = vsubq_u8(vld1q_u8((const uint8_t *)text + pattern->window[axis]),
                                 vld1q_u8(pattern->least[axis]));
    uint8x16_t digits = vqtbl1q_u8(window, vld1q_u8(pattern->places[axis]));
    uint16x8_t twos = vpaddlq_u8(vmulq_u8(digits, vreinterpretq_u8_u16(vdupq_n_u16(1 << 8 | 10))));
    uint32x4_t fours =
        vpaddlq_u16(vmulq_u16(twos, vreinterpretq_u16_u32(vdupq_n_u32(1 << 16 | 100))));
    *misses = vorrq_u8(*misses, vqsubq_u8(window, vld1q_u8(pattern->range[axis])));
    return vmull_u16(vmovn_u32(fours), vreinterpret_u16_u32(vdup_n_u32(1 << 16 | 10000)));
}

XPI_INLINE bool xpi_apt_read_pair_neon(const xpi_apt_pattern *pattern, const char *text,
                                       xpi_xy *pair)
{
    uint8x16_t misses = vdupq_n_u8(0);
    uint32x4_t lat_parts = xpi_apt_parts_neon(pattern, XPI_APT_LAT, text, &misses);
    uint32x4_t numbers =
        vpaddq_u32(lat_parts, xpi_apt_parts_neon(pattern, XPI_APT_LON, text, &misses));
    uint32_t lat = vgetq_lane_u32(numbers, 0) / XPI_APT_DEGREE_UNIT;
    uint32_t lon = vgetq_lane_u32(numbers, 2) / XPI_APT_DEGREE_UNIT;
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
