/* A damaged file gives an error that names the block, and never wrong text. */
#include "cases.h"

#include "made.h"

#ifdef HAVE_LIBZSTD
#include "apz/block.h"

START_TEST(every_cut_and_every_changed_byte)
{
    xpsc_text text = made_airports(4, 2000, true), file = packed(NULL, text);
    char *bytes = (char *)file.data;
    for (size_t i = XPI_APZ_START_SIZE; i < file.size; i++) {
        const char *block = i < file.size - XPI_APZ_HEAD_SIZE ? "block 1 " : "block 2 ";
        REQUIRE(read_back(NULL, (xpsc_text){bytes, i}, text) == XPSC_E_DATA);
        REQUIRE(strcmp(test_error.code, "truncated-apz") == 0 && strstr(test_error.message, block));
        bytes[i] = (char)(bytes[i] ^ 1 << i % 8);
        REQUIRE(read_back(NULL, file, text) == XPSC_E_DATA && strstr(test_error.message, block));
        bytes[i] = (char)(bytes[i] ^ 1 << i % 8);
    }
    bytes[XPI_APZ_START_SIZE - 1]++;
    ASSERT_FAILS(read_back(NULL, file, text), XPSC_E_UNSUPPORTED, "apz-version");
    free_text(text);
    free_text(file);
}
END_TEST

START_TEST(a_repeated_block_and_joined_files)
{
    xpsc_text text = made_airports(5, 2000, false), file = packed(NULL, text);
    size_t end = file.size - XPI_APZ_HEAD_SIZE;
    char *twice = memcpy(malloc(2 * file.size), file.data, file.size);
    memcpy(twice + file.size, file.data, file.size);
    ASSERT_FAILS(read_back(NULL, (xpsc_text){twice, 2 * file.size}, text), XPSC_E_DATA,
                 "damaged-apz");
    memcpy(twice + end, file.data + XPI_APZ_START_SIZE, file.size - XPI_APZ_START_SIZE);
    ASSERT_FAILS(read_back(NULL, (xpsc_text){twice, end + file.size - XPI_APZ_START_SIZE}, text),
                 XPSC_E_DATA, "damaged-apz");
    free(twice);
    free_text(text);
    free_text(file);
}
END_TEST

START_TEST(the_limit_on_unpacked_bytes_applies)
{
    xpsc_text text = made_airports(6, 20000, false), file = packed(NULL, text);
    xpsc_context *context;
    ASSERT_OK(xpsc_context_new(NULL, &context));
    ASSERT_OK(xpsc_context_set_limit(context, XPSC_LIMIT_UNPACKED, text.size - 1));
    ASSERT_FAILS(read_back(context, file, text), XPSC_E_LIMIT, NULL);
    xpsc_context_free(context);
    free_text(text);
    free_text(file);
}
END_TEST

/* The sanitizers judge this one: the text has no more room than the decoder is promised. */
START_TEST(changed_columns_are_decoded_within_bounds)
{
    xpsc_text text = made_airports(7, 8000, true);
    char *out = malloc(text.size + XPI_APZ_OVERRUN);
    xpi_bytes body = {0};
    xpi_apz_cursors columns = {0};
    xpi_apz_decoder *decoder = NULL;
    test_random random = {17};
    size_t refused = 0, trials = 2000;
    ASSERT_OK(xpi_apz_encode(NULL, text, &body, &test_error));
    for (size_t i = 0; i < trials; i++) {
        REQUIRE(xpi_apz_unpack_columns(NULL, (xpsc_text){body.items, body.count}, &columns, NULL) ==
                XPSC_OK);
        xpi_apz_cursor column = columns.list[i % columns.count];
        REQUIRE(column.next < column.end);
        ((uint8_t *)column.next)[random_below(&random, (uint64_t)(column.end - column.next))] =
            (uint8_t)random_bits(&random);
        xpsc_status status = xpi_apz_decode(NULL, &decoder, &columns, out, text.size, NULL);
        REQUIRE(status == XPSC_OK || status == XPSC_E_DATA);
        refused += status != XPSC_OK;
    }
    ck_assert_uint_gt(refused, trials / 2);
    xpi_apz_decoder_free(NULL, decoder);
    xpi_apz_cursors_free(NULL, &columns);
    xpi_free(NULL, body.items);
    free(out);
    free_text(text);
}
END_TEST
#endif

TCase *damage_case(void)
{
    TCase *tests = tcase_create("damage");
#ifdef HAVE_LIBZSTD
    tcase_add_test(tests, every_cut_and_every_changed_byte);
    tcase_add_test(tests, a_repeated_block_and_joined_files);
    tcase_add_test(tests, the_limit_on_unpacked_bytes_applies);
    tcase_add_test(tests, changed_columns_are_decoded_within_bounds);
#endif
    return tests;
}
