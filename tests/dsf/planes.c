/* The four modes of a plane, in both widths. */
#include "dsf/planes.h"
#include "cases.h"
#include "sketch.h"

START_TEST(modes_have_the_bytes_of_the_format)
{
    const uint32_t words[] = {5, 5, 5, 4, 65535};
    const xpsc_text expected[] = {
        BYTES(0, U16(5), U16(5), U16(5), U16(4), U16(65535)),
        BYTES(1, U16(5), U16(0), U16(0), U16(65535), U16(65531)),
        BYTES(2, 0x83, U16(5), 2, U16(4), U16(65535)),
        BYTES(3, 1, U16(5), 0x82, U16(0), 2, U16(65535), U16(65531)),
    };
    for (unsigned mode = 0; mode < XPI_PLANE_MODES; mode++) {
        uint8_t bytes[32];
        uint8_t *end = xpi_plane_encode(bytes, words, COUNT_OF(words), 1, 16, mode);
        ck_assert(same_bytes((xpsc_text){(char *)bytes, (size_t)(end - bytes)}, expected[mode]));
    }
}
END_TEST

START_TEST(random_planes_come_back_and_short_ones_are_refused)
{
    test_random random = {1};
    for (int round = 0; round < 2000; round++) {
        uint32_t bits = round & 1 ? 16 : 32, words[400], word = 0, step = 0;
        size_t count = random_below(&random, COUNT_OF(words));
        uint64_t calm = 1 + random_below(&random, round % 3 ? 3 : 200);
        for (size_t index = 0; index < count; index++) {
            if (random_below(&random, calm) == 0)
                step = random_below(&random, 3) ? (uint32_t)random_bits(&random) : 0;
            words[index] = (word += step) & xpi_dsf_raw_max(bits);
        }
        uint8_t bytes[2048];
        uint8_t *end = xpi_plane_encode(bytes, words, count, 1, bits, round / 2 % 4);
        REQUIRE((size_t)(end - bytes) <= xpi_plane_bound(count, bits));

        uint16_t narrow[400];
        uint32_t wide[400];
        void *back = bits == 16 ? (void *)narrow : wide;
        const uint8_t *next = bytes;
        REQUIRE(xpi_plane_decode(&next, end, count, bits, back) == XPI_PLANE_OK && next == end);
        for (size_t index = 0; index < count; index++)
            REQUIRE(words[index] == (bits == 16 ? narrow[index] : wide[index]));
        next = bytes;
        REQUIRE(xpi_plane_decode(&next, end - 1, count, bits, back) == XPI_PLANE_TRUNCATED);
    }
}
END_TEST

START_TEST(every_16_bit_value_is_quantised_to_itself)
{
    const xpsc_dsf_scale scales[] = {{360, 0}, {0.03125F, -8.5F}, {-2, 1}, {0, 5}};
    for (size_t scale = 0; scale < COUNT_OF(scales); scale++) {
        for (uint32_t raw = 0, back; raw <= UINT16_MAX; raw++)
            REQUIRE(xpi_dsf_quantise(scales[scale], 16, xpsc_dsf_value(scales[scale], 16, raw),
                                     &back) &&
                    back == raw);
    }
    uint32_t raw;
    ck_assert(!xpi_dsf_quantise(scales[0], 16, 360.01, &raw));
    ck_assert(xpsc_dsf_value((xpsc_dsf_scale){65535, -32768}, 32, 0x80018001) == 1);
}
END_TEST

TCase *planes_case(void)
{
    TCase *tests = tcase_create("planes");
    tcase_add_test(tests, modes_have_the_bytes_of_the_format);
    tcase_add_test(tests, random_planes_come_back_and_short_ones_are_refused);
    tcase_add_test(tests, every_16_bit_value_is_quantised_to_itself);
    return tests;
}
