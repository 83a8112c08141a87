/* Whatever is packed comes back exactly. */
#include "cases.h"

#include "made.h"

#ifdef HAVE_LIBZSTD
#include "apz/block.h"

/* Gives the packed size. */
static size_t trip(xpsc_text text)
{
    xpsc_text file = packed(NULL, text);
    ASSERT_OK(read_back(NULL, file, text));
    free_text(file);
    return file.size;
}

/* Small texts would fall back to plain zstd, so each also follows some airports. */
static void trip_with_airports(xpsc_text text)
{
    xpsc_text airports = made_airports(1, 8000, false);
    char *both = malloc(airports.size + text.size);
    memcpy(both, airports.data, airports.size);
    memcpy(both + airports.size, text.data, text.size);
    trip(text);
    trip((xpsc_text){both, airports.size + text.size});
    free(both);
    free_text(airports);
}

START_TEST(odd_rows)
{
    static const char *const texts[] = {
        "",
        "\n\r\r\n\n",
        "111 1.0 2.0",
        "117 1.0 2.0\n117 3.0 4.0",
        "111 -0.00 0.00\n111 00.1 -000.1\n111 +1.0 1.\n111 .5 1e1\n111 1.5 2.50\n",
        "112 999.99999999 999.99999999 -999.99999999 -999.99999999\n",
        "112 -999.99999999 -999.99999999 999.99999999 999.99999999\n111 1000.0 1.0\n",
        "\xef\xbb\xbf 1 0 0 0\n16\n17 1 0 0 \xff\xfe\n",
        "112 1.0 2.0 3.00 4.00\n112 1.0 2.0 x y\n100 1 1 1 1 1 1 1 09 1.0 2.0\n",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        trip_with_airports(xpsc_text_of(texts[i]));
}
END_TEST

START_TEST(more_row_codes_than_columns)
{
    static const char *const endings[] = {"\n", "\r", "\r\n"};
    static char text[32000];
    size_t size = 0;
    for (int i = 0; i < 3 * 1600; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%d%s", i / 3, endings[i % 3]);
    trip_with_airports((xpsc_text){text, size});
}
END_TEST

START_TEST(random_bytes)
{
    static const char common[] = "0111123457..--   \t\n\n\r";
    test_random random = {15};
    char text[3000];
    for (int i = 0; i < 20; i++) {
        size_t size = random_below(&random, sizeof text);
        for (size_t j = 0; j < size; j++)
            text[j] = (char)(i % 2 ? (char)random_bits(&random)
                                   : common[random_below(&random, sizeof common - 1)]);
        trip_with_airports((xpsc_text){text, size});
    }
}
END_TEST

START_TEST(random_airports_with_stray_bytes)
{
    test_random random = {16};
    for (uint64_t seed = 0; seed < 30; seed++) {
        xpsc_text text = made_airports(seed, 20000, true);
        for (uint64_t i = 0; i < 3 * seed; i++)
            ((char *)text.data)[random_below(&random, text.size)] = (char)random_bits(&random);
        trip(text);
        free_text(text);
    }
}
END_TEST

START_TEST(rows_are_predicted_and_repeats_left_to_zstd)
{
    xpsc_text text = made_airports(2, 50000, false);
    ck_assert_uint_lt(trip(text), text.size / 7);
    for (size_t i = 1000; i < text.size; i++)
        ((char *)text.data)[i] = text.data[i - 1000];
    ck_assert_uint_lt(trip(text), 700);
    free_text(text);
}
END_TEST

START_TEST(a_line_longer_than_a_block)
{
    size_t size = XPI_APZ_BLOCK_SIZE + 2 + (size_t)_i;
    char *text = memset(malloc(size), 'x', size);
    text[0] = '\n'; /* The first block ends here, and the second within a line end. */
    text[XPI_APZ_BLOCK_SIZE] = '\r';
    text[XPI_APZ_BLOCK_SIZE + 1] = '\n';
    trip((xpsc_text){text, size});
    free(text);
}
END_TEST

START_TEST(threads_change_no_byte)
{
    xpsc_text text = made_airports(3, 2 * XPI_APZ_BLOCK_SIZE + 1000, false), files[2];
    for (unsigned i = 0; i < 2; i++) {
        xpsc_context *context;
        ASSERT_OK(xpsc_context_new(NULL, &context));
        xpsc_context_set_jobs(context, 1 + 2 * i);
        files[i] = packed(context, text);
        xpsc_context_free(context);
    }
    ck_assert_uint_eq(files[0].size, files[1].size);
    ck_assert(memcmp(files[0].data, files[1].data, files[0].size) == 0);
    ASSERT_OK(read_back(NULL, files[1], text));
    free_text(text);
    free_text(files[0]);
    free_text(files[1]);
}
END_TEST
#else
START_TEST(says_that_it_is_not_built)
{
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_FAILS(xpsc_sink_compress(sink, XPSC_COMPRESSION_APZ, &test_error), XPSC_E_UNSUPPORTED,
                 "not-built");
    xpsc_sink_free(sink);
    ASSERT_FAILS(read_back(NULL, xpsc_text_of("\211APZ\1"), xpsc_text_of("")), XPSC_E_UNSUPPORTED,
                 "not-built");
}
END_TEST
#endif

TCase *trip_case(void)
{
    TCase *tests = tcase_create("trip");
#ifdef HAVE_LIBZSTD
    tcase_add_test(tests, odd_rows);
    tcase_add_test(tests, more_row_codes_than_columns);
    tcase_add_test(tests, random_bytes);
    tcase_add_test(tests, random_airports_with_stray_bytes);
    tcase_add_test(tests, rows_are_predicted_and_repeats_left_to_zstd);
    tcase_add_loop_test(tests, a_line_longer_than_a_block, 0, 2);
    tcase_add_test(tests, threads_change_no_byte);
#else
    tcase_add_test(tests, says_that_it_is_not_built);
#endif
    return tests;
}
