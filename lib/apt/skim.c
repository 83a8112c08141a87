/*
 * Passing over airports without parsing them. The vector routines count line ends a block at a
 * time, and stop only at a line that might be an airport row or the 99.
 */
#include "apt/reader.h"

#include "base/text.h"

static bool is_boundary(const char *line)
{
    const char *rest;
    xpi_apt_role role = xpi_apt_role_of(xpi_apt_parse_code(line, &rest));
    return role == XPI_APT_ROLE_AIRPORT || role == XPI_APT_ROLE_END;
}

/*
 * The codes in question have one or two digits, and most others three or four. So a line is of no
 * interest if it starts with three digits, of which the first is not 0.
 */
XPI_INLINE bool is_long_code(const char *line)
{
    return line[0] > '0' && xpi_is_digit(line[1]) && xpi_is_digit(line[2]);
}

/*
 * In a block of 32 bytes, one bit a byte: where a line ends, and where the next may be a boundary.
 */
typedef struct block_marks {
    uint32_t ends, suspects;
} block_marks;

typedef block_marks block_marker(const char *block);

XPI_INLINE const char *skim_blocks(const char *at, const char *end, uint64_t *lines,
                                   block_marker *mark)
{
    const char *block = at;
    for (; end - block > 32; block += 32) {
        block_marks marks = mark(block);
        for (; marks.suspects; marks.suspects &= marks.suspects - 1) {
            unsigned place = xpi_lowest_bit(marks.suspects);
            if (is_boundary(block + place + 1)) {
                *lines += xpi_count_bits(marks.ends & (UINT32_MAX >> (31 - place)));
                return block + place + 1;
            }
        }
        *lines += xpi_count_bits(marks.ends);
    }
    return block;
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 XPI_INLINE block_marks mark_avx2(const char *block)
{
    __m256i here = xpi_load_avx2(block), first = xpi_load_avx2(block + 1),
            lf = _mm256_set1_epi8('\n');
    __m256i lone_cr = _mm256_andnot_si256(_mm256_cmpeq_epi8(first, lf),
                                          _mm256_cmpeq_epi8(here, _mm256_set1_epi8('\r')));
    __m256i ends = _mm256_or_si256(_mm256_cmpeq_epi8(here, lf), lone_cr);
    /* Blanks and line ends all come before the digits, so the least byte tells. */
    __m256i least =
        _mm256_min_epi8(_mm256_sub_epi8(first, _mm256_set1_epi8(1)),
                        _mm256_min_epi8(xpi_load_avx2(block + 2), xpi_load_avx2(block + 3)));
    __m256i suspects = _mm256_and_si256(ends, _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), least));
    return (block_marks){xpi_bits_avx2(ends), xpi_bits_avx2(suspects)};
}

XPI_TARGET_AVX2 static const char *skim_avx2(const char *at, const char *end, uint64_t *lines)
{
    return skim_blocks(at, end, lines, mark_avx2);
}
#elif defined(XPI_HAVE_NEON)
XPI_INLINE block_marks mark_neon(const char *block)
{
    block_marks marks = {0, 0};
    for (unsigned half = 0; half < 32; half += 16) {
        const uint8_t *bytes = (const uint8_t *)block + half;
        uint8x16_t here = vld1q_u8(bytes), first = vld1q_u8(bytes + 1), lf = vdupq_n_u8('\n');
        uint8x16_t lone_cr = vbicq_u8(vceqq_u8(here, vdupq_n_u8('\r')), vceqq_u8(first, lf));
        uint8x16_t ends = vorrq_u8(vceqq_u8(here, lf), lone_cr);
        uint8x16_t least = vminq_u8(vqsubq_u8(first, vdupq_n_u8(1)),
                                    vminq_u8(vld1q_u8(bytes + 2), vld1q_u8(bytes + 3)));
        marks.ends |= xpi_bits_neon(ends) << half;
        marks.suspects |= xpi_bits_neon(vandq_u8(ends, vcltq_u8(least, vdupq_n_u8('0')))) << half;
    }
    return marks;
}
#endif

void xpi_apt_skim_window(xpi_lines *lines)
{
    const char *at = lines->next;
    if (is_boundary(at))
        return;
#if defined(XPI_HAVE_AVX2)
    if (lines->simd == XPI_SIMD_AVX2)
        at = skim_avx2(at, lines->end, &lines->number);
#elif defined(XPI_HAVE_NEON)
    if (lines->simd == XPI_SIMD_NEON)
        at = skim_blocks(at, lines->end, &lines->number, mark_neon);
#endif
    /* The blocks end anywhere in a line, having counted the lines that ended before it. */
    bool starts_line = at == lines->next || at[-1] == '\n' || (at[-1] == '\r' && *at != '\n');
    while (at < lines->end && !(starts_line && !is_long_code(at) && is_boundary(at))) {
        at = xpi_lines_find_end(lines, at);
        at += xpi_lines_ending(lines, at);
        lines->number++;
        starts_line = true;
    }
    lines->next = at;
}

xpsc_status xpi_apt_skim(xpsc_apt_reader *reader, xpsc_text *lines, xpsc_error *err)
{
    xpi_lines *input = &reader->lines;
    XPI_TRY(xpi_rethrow(&reader->failure, err));
    xpi_apt_drop_feature(reader);
    if (input->next == input->end && xpi_lines_refill(input, NULL, &reader->failure) != XPSC_OK)
        return reader->failure.status == XPSC_OK ? XPSC_END : xpi_rethrow(&reader->failure, err);

    const char *start = input->next;
    xpi_apt_skim_window(input);
    *lines = xpi_text_between(start, input->next);
    return lines->size ? XPSC_OK : XPSC_END;
}
