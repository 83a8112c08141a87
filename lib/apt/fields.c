/*
 * The fields of a row, one after another by the table.
 *
 * Blanks and digits are marked for 64 bytes at once, a bit for each. Finding a word then takes no
 * look at the text, so the processor can work on several fields together. Numbers are read here if
 * they have the usual spelling, up to seven digits and perhaps a dot and up to eight more; all else
 * is left to parse.c.
 */
#include "apt/parse.h"

#include "base/decimal.h"
#include "base/vector.h"

#define SPAN 64

typedef struct marks {
    uint64_t blanks, digits;
} marks;

/* Mark a span. What it says beyond the line's end, which comes after `size` bytes, is not used. */
typedef marks marker(const char *span, size_t size);

XPI_INLINE marks mark_bytes(const char *span, size_t size)
{
    marks found = {0, 0};
    for (size_t i = size < SPAN ? size : SPAN; i-- > 0;) {
        found.blanks = found.blanks << 1 | xpi_is_blank(span[i]);
        found.digits = found.digits << 1 | xpi_is_digit(span[i]);
    }
    return found;
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 XPI_INLINE uint64_t digits_avx2(__m256i bytes)
{
    /* The sum makes the digits the ten least signed bytes. */
    __m256i moved = _mm256_add_epi8(bytes, _mm256_set1_epi8(128 - '0'));
    return xpi_bits_avx2(_mm256_cmpgt_epi8(_mm256_set1_epi8(INT8_MIN + 10), moved));
}

XPI_TARGET_AVX2 XPI_INLINE marks mark_avx2(const char *span, size_t size)
{
    __m256i low = xpi_load_avx2(span), high = xpi_load_avx2(span + 32);
    (void)size;
    return (marks){xpi_bits_avx2(xpi_either_avx2(low, ' ', '\t')) |
                       (uint64_t)xpi_bits_avx2(xpi_either_avx2(high, ' ', '\t')) << 32,
                   digits_avx2(low) | digits_avx2(high) << 32};
}
#elif defined(XPI_HAVE_NEON)
XPI_INLINE marks mark_neon(const char *span, size_t size)
{
    marks found = {0, 0};
    (void)size;
    for (unsigned i = 0; i < SPAN; i += 16) {
        uint8x16_t bytes = vld1q_u8((const uint8_t *)span + i);
        uint8x16_t digits = vcltq_u8(vsubq_u8(bytes, vdupq_n_u8('0')), vdupq_n_u8(10));
        found.blanks |= (uint64_t)xpi_bits_neon(xpi_either_neon(bytes, ' ', '\t')) << i;
        found.digits |= (uint64_t)xpi_bits_neon(digits) << i;
    }
    return found;
}
#endif

/* The words of a span that have not been taken. */
typedef struct words {
    const char *span;
    uint64_t edges; /* Where each starts, and just after its end. */
    uint64_t non_digits;
} words;

typedef struct word {
    const char *start;
    size_t size;
    uint64_t non_digits; /* From its first byte to the one after its last, which is set. */
} word;

XPI_INLINE words find_words(const char *at, const char *end, marker *mark)
{
    size_t size = (size_t)(end - at);
    marks found = mark(at, size);
    uint64_t filled = ~found.blanks & (size < SPAN ? (UINT64_C(1) << size) - 1 : UINT64_MAX);
    return (words){at, filled ^ filled << 1, ~found.digits};
}

XPI_INLINE bool has_whole_word(const words *left)
{
    return left->edges & (left->edges - 1);
}

XPI_INLINE word take_word(words *left)
{
    size_t start = xpi_lowest_bit(left->edges);
    left->edges &= left->edges - 1;
    size_t stop = xpi_lowest_bit(left->edges);
    left->edges &= left->edges - 1;
    return (word){left->span + start, stop - start, left->non_digits >> start};
}

/* A number without its sign. The part is in units of 10^-8. */
typedef struct number {
    uint64_t whole, part;
} number;

/*
 * Read a word that starts with 1 to 7 digits, and then ends or has a dot and up to 8 bytes more.
 * Fails unless those are digits too.
 */
typedef bool digits_reader(word text, size_t digits, number *value);

XPI_INLINE bool read_digits(word text, size_t digits, number *value)
{
    size_t point = digits + (digits < text.size), decimals = text.size - point;
    uint64_t wanted = ~(UINT64_MAX << 4 * decimals << 4 * decimals);
    value->whole = xpi_first_digits_value(xpi_load64(text.start), (unsigned)digits);
    value->part = xpi_digits_value(xpi_load64(text.start + point) & wanted);
    return xpi_lowest_bit(text.non_digits >> point) == decimals;
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 XPI_INLINE bool read_digits_avx2(word text, size_t digits, number *value)
{
    /* Eight places on either side of the dot. Those outside the word become zeros. */
    __m128i places =
        _mm_add_epi8(_mm_setr_epi8(-8, -7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8),
                     _mm_set1_epi8((char)digits));
    __m128i bytes = _mm_xor_si128(_mm_loadu_si128((const __m128i *)text.start), _mm_set1_epi8('0'));
    __m128i ones = _mm_and_si128(_mm_shuffle_epi8(bytes, places),
                                 _mm_cmpgt_epi8(_mm_set1_epi8((char)text.size), places));
    __m128i twos = _mm_maddubs_epi16(ones, _mm_set1_epi16(1 << 8 | 10));
    __m128i fours = _mm_madd_epi16(twos, _mm_set1_epi32(1 << 16 | 100));
    __m128i eights =
        _mm_madd_epi16(_mm_packus_epi32(fours, fours), _mm_set1_epi32(1 << 16 | 10000));
    uint64_t both = (uint64_t)_mm_cvtsi128_si64(eights);
    *value = (number){(uint32_t)both, both >> 32};
    return _mm_movemask_epi8(_mm_adds_epu8(ones, _mm_set1_epi8(128 - 10))) == 0;
}
#endif

XPI_INLINE bool read_unsigned(word text, number *value, digits_reader *read)
{
    size_t digits = xpi_lowest_bit(text.non_digits), rest = text.size - digits;
    return digits - 1 < 7 && rest <= 9 && (text.start[digits] == '.' || rest == 0) &&
           read(text, digits, value);
}

/* Take a minus sign off the word, if it has one. */
XPI_INLINE bool take_sign(word *text)
{
    size_t sign = *text->start == '-';
    *text = (word){text->start + sign, text->size - sign, text->non_digits >> sign};
    return sign;
}

XPI_INLINE bool read_integer(word text, int32_t *value)
{
    *value = text.size == 1
                 ? *text.start - '0'
                 : (int32_t)xpi_first_digits_value(xpi_load64(text.start), (unsigned)text.size);
    return text.size <= 8 && xpi_lowest_bit(text.non_digits) == text.size;
}

/* Both sides of the division are exact, so the result is correctly rounded. */
XPI_INLINE bool read_real(word text, double *value, digits_reader *read)
{
    number found;
    if (!read_unsigned(text, &found, read))
        return false;
    *value = (double)(int64_t)(found.whole * 100000000 + found.part) / 1e8;
    return true;
}

XPI_INLINE bool read_degrees(word text, uint64_t edge, xpsc_degrees *value, digits_reader *read)
{
    number found;
    bool negative = take_sign(&text);
    if (!read_unsigned(text, &found, read) || found.whole >= edge)
        return false;
    int64_t magnitude = (int64_t)(found.whole * XPI_DECIMAL_ONE + found.part * 100000000);
    *value = negative ? -magnitude : magnitude;
    return true;
}

XPI_INLINE bool read_pair(word text, xpsc_apt_pair *pair, digits_reader *read)
{
    number found;
    size_t decimals = text.size - xpi_lowest_bit(text.non_digits) - 1;
    if (decimals - 1 >= 8 || !read_unsigned(text, &found, read))
        return false;
    *pair = (xpsc_apt_pair){(int32_t)found.whole,
                            (int32_t)found.part / (int32_t)xpi_power10[8 - decimals]};
    return true;
}

XPI_INLINE bool read_usual(word text, xpi_apt_type type, void *slot, digits_reader *read)
{
    if (type == XPI_APT_INTEGER)
        return read_integer(text, slot);
    if (type == XPI_APT_REAL)
        return read_real(text, slot, read);
    if (type == XPI_APT_LATITUDE || type == XPI_APT_LONGITUDE)
        return read_degrees(text, type == XPI_APT_LATITUDE ? 90 : 180, slot, read);
    if (type == XPI_APT_WORD) {
        *(xpsc_text *)slot = (xpsc_text){text.start, text.size};
        return true;
    }
    return type == XPI_APT_PAIR && read_pair(text, slot, read);
}

/*
 * Read fields for as long as they are usual. Gives the first that is left, and moves `*at` to it.
 */
XPI_INLINE const xpi_apt_field *read_fields(const xpi_apt_field *field, const xpi_apt_field *last,
                                            const char **at, const char *end, xpsc_apt_row *row,
                                            marker *mark, digits_reader *read)
{
    for (words left = {0}; field < last; field++) {
        if (!has_whole_word(&left)) {
            left = find_words(*at, end, mark);
            if (!has_whole_word(&left))
                break;
        }
        word text = take_word(&left);
        if (XPI_UNLIKELY(!read_usual(text, field->type, xpi_apt_slot(row, field), read)))
            break;
        *at = text.start + text.size;
    }
    return field;
}

XPI_INLINE void parse(const xpi_apt_schema *schema, xpsc_text rest, xpsc_apt_row *row,
                      xpi_apt_style_list *styles, xpi_apt_fault *fault, marker *mark,
                      digits_reader *read)
{
    const char *at = rest.data, *end = rest.data + rest.size;
    const xpi_apt_field *text = NULL;
    fault->kind = XPI_APT_NO_FAULT;
    fault->rounded = false;

    if (schema->field_count > 0) {
        const xpi_apt_field *field = schema->fields, *last = field + schema->field_count;
        if (last[-1].type == XPI_APT_TEXT)
            text = --last;
        while (XPI_UNLIKELY((field = read_fields(field, last, &at, end, row, mark, read)) < last)) {
            at = xpi_apt_parse_field(at, field++, row, styles, fault);
            if (xpi_apt_is_fatal(fault))
                return;
        }
    }
    rest = xpi_text_between(xpi_skip_blanks(at), end);
    if (text)
        *(xpsc_text *)xpi_apt_slot(row, text) = rest;
    else if (XPI_UNLIKELY(rest.size > 0))
        xpi_apt_note_fault(fault, XPI_APT_EXTRA_TEXT, NULL, rest);
}

#if defined(XPI_HAVE_AVX2)
XPI_TARGET_AVX2 static void parse_avx2(const xpi_apt_schema *schema, xpsc_text rest,
                                       xpsc_apt_row *row, xpi_apt_style_list *styles,
                                       xpi_apt_fault *fault)
{
    parse(schema, rest, row, styles, fault, mark_avx2, read_digits_avx2);
}
#elif defined(XPI_HAVE_NEON)
static void parse_neon(const xpi_apt_schema *schema, xpsc_text rest, xpsc_apt_row *row,
                       xpi_apt_style_list *styles, xpi_apt_fault *fault)
{
    parse(schema, rest, row, styles, fault, mark_neon, read_digits);
}
#endif

static void parse_portably(const xpi_apt_schema *schema, xpsc_text rest, xpsc_apt_row *row,
                           xpi_apt_style_list *styles, xpi_apt_fault *fault)
{
    parse(schema, rest, row, styles, fault, mark_bytes, read_digits);
}

xpi_apt_fields_parser *xpi_apt_choose_parser(xpi_simd simd)
{
#if defined(XPI_HAVE_AVX2)
    return simd == XPI_SIMD_AVX2 ? parse_avx2 : parse_portably;
#elif defined(XPI_HAVE_NEON)
    return simd == XPI_SIMD_NEON ? parse_neon : parse_portably;
#else
    (void)simd;
    return parse_portably;
#endif
}
