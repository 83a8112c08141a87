/* Listing airports, and coming back to them. */
#include "texts.h"

#include <math.h>
#include <stdio.h>
#include <xpsc/apt_airport.h>

#define RUNWAY(from, to) "100 30 1 0 0.25 0 0 0 09 " from " 0 0 0 0 0 0 27 " to " 0 0 0 0 0 0\n"

static xpsc_source *source;
static xpsc_apt_reader *reader;

static void open_source(xpsc_source *given)
{
    source = given;
    ASSERT_OK(xpsc_apt_reader_new(source, NULL, &reader, &test_error));
}

static void close_source(void)
{
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
}

static bool is_at(xpsc_point at, double lon, double lat)
{
    return isnan(lon) ? isnan(at.x) && isnan(at.y)
                      : fabs(at.x - lon) < 1e-12 && fabs(at.y - lat) < 1e-12;
}

static const struct {
    const char *rows;
    double lon, lat;
} positions[] = {
    {"", NAN, NAN},
    {"19 1 2 1\n" RUNWAY("10 20", "12 22") RUNWAY("30 40", "30 41"), 21, 11},
    {RUNWAY("10 20", "12 22") "1302 datum_lon -3.5 \n1302 datum_lat 4\n", -3.5, 4},
    {"1302 datum_lon 3\n1302 datum_lat\n" RUNWAY("10 20", "12 22"), 21, 11},
    {"1302 datum_lon 3,5\n1302 datum_lat 4,5\n" RUNWAY("10 20", "12 22"), 21, 11},
    {"1302 datum_lon 3\n1302 datum_lat 95\n" RUNWAY("10 20", "12 22"), 21, 11},
    {RUNWAY("10 179.5", "10 -178.5"), -179.5, 10},
    {"100 broken\n101 30 0 09 1 2 27 3 4\n", 3, 2},
    {"102 H1 5 6 0 10 10 1 0 0 0.25 0\n", 6, 5},
    {"10 1 2 xxx 0 100 0.0 0.0 50 111111 1 0 0 0.25 0\n"
     "10 7 8 09x 0 100 0.0 0.0 50 111111 1 0 0 0.25 0\n",
     8, 7},
    {"54 11800 Tower\n120\n111 1.5 2.5\n115 3 4\n19 5 6 1\n", 2.5, 1.5},
};

START_TEST(a_listing_and_an_assembled_airport_have_the_same_position)
{
    char text[1024];
    const xpsc_apt_listing *listing;
    xpsc_airport *airport;
    snprintf(text, sizeof text, HEAD "%s1 0 0 0 NEXT Next\n19 80 80 1\n", positions[_i].rows);
    open_source(source_of(NULL, text));
    ASSERT_OK(xpsc_apt_next_airport(reader, &listing, &test_error));
    ck_assert(is_at(listing->position, positions[_i].lon, positions[_i].lat));
    ASSERT_OK(xpsc_apt_seek(reader, listing->offset, listing->line, &test_error));
    ASSERT_OK(xpsc_airport_read(reader, &airport, &test_error));
    ck_assert(is_at(airport->position, positions[_i].lon, positions[_i].lat));
    xpsc_airport_free(airport);
    close_source();
}
END_TEST

START_TEST(malformed_rows_are_passed_in_silence)
{
    const xpsc_apt_listing *listing;
    test_log log;
    log_open(&log);
    open_source(source_of(log.context,
                          "I\r\n1200\r\n\r\n17  12 0 0 H1  Saint Mary's  \r\n111 broken\r\n"
                          "7777\r\n16 high 0 0 S2 Lake\r\n99\r\n1 0 0 0 LATE Ignored"));
    ASSERT_OK(xpsc_apt_next_airport(reader, &listing, &test_error));
    ck_assert(listing->code == XPSC_APT_HELIPORT && listing->elevation_ft == 12);
    ck_assert(listing->offset == 11 && listing->line == 4);
    ck_assert_str_eq(listing->id.data, "H1");
    ck_assert_str_eq(listing->name.data, "Saint Mary's");
    ASSERT_OK(xpsc_apt_next_airport(reader, &listing, &test_error));
    ck_assert(listing->code == XPSC_APT_SEAPLANE_BASE && listing->line == 7);
    ck_assert_str_eq(listing->id.data, "S2");
    ck_assert_str_eq(listing->name.data, "Lake");
    ck_assert_int_eq(xpsc_apt_next_airport(reader, &listing, &test_error), XPSC_END);
    ck_assert_str_eq(log.codes, "");
    close_source();
    log_close(&log);
}
END_TEST

START_TEST(a_place_where_no_airport_starts_is_refused)
{
    static const char text[] = HEAD "120\n111 1 2 3 4 5\n115 3 4\n";
    const uint64_t offsets[] = {0, sizeof HEAD - 1, sizeof HEAD + 5, sizeof text - 1, 1000000};
    open_source(source_of(NULL, text));
    ASSERT_FAILS(xpsc_apt_seek(reader, offsets[_i], 4, &test_error), XPSC_E_NOT_FOUND,
                 "stale-place");
    close_source();
}
END_TEST

START_TEST(a_first_row_with_a_byte_order_mark_is_found_again)
{
    const xpsc_apt_listing *listing;
    open_source(source_of(NULL, "\357\273\2771 0 0 0 AAAA A\n1 0 0 0 BBBB B"));
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(xpsc_apt_seek(reader, 0, 1, &test_error));
        ASSERT_OK(xpsc_apt_next_airport(reader, &listing, &test_error));
        ck_assert_str_eq(listing->id.data, "AAAA");
        ASSERT_OK(xpsc_apt_next_airport(reader, &listing, &test_error));
        ck_assert_str_eq(listing->name.data, "B");
    }
    close_source();
}
END_TEST

#define AIRPORTS 600

/* Some megabytes, so that there are many windows and many blocks. The last ID is also the 300th. */
static xpsc_text many_airports(xpsc_compression compression)
{
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_text result;
    char row[128];
    ASSERT_OK(xpsc_sink_compress(sink, compression, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, "I\r\n1100\r\n", 9, &test_error));
    for (int i = 0; i < AIRPORTS; i++) {
        int size =
            snprintf(row, sizeof row, "1 %d 0 0 A%d Name\r\n", i, i + 1 < AIRPORTS ? i : 300);
        ASSERT_OK(xpsc_sink_write(sink, row, (size_t)size, &test_error));
        size = snprintf(row, sizeof row, "19 %d.5 %d.5 1 %0100d\r\n", i / 30, i % 30, 0);
        for (int j = 0; j < 40; j++)
            REQUIRE(xpsc_sink_write(sink, row, (size_t)size, NULL) == XPSC_OK);
    }
    result.data = sink_result(sink, &result.size);
    return result;
}

static void expect_airport(int number)
{
    const xpsc_apt_row *row;
    ASSERT_OK(xpsc_apt_next(reader, &row, &test_error));
    REQUIRE(row->as.airport.elevation_ft == number && row->line == 3 + 41 * (uint64_t)number);
    REQUIRE(xpsc_apt_reader_version(reader) == 1100);
}

static char *extracted(xpsc_text bytes, const xpsc_extract_options *options)
{
    xpsc_source *input = source_of_bytes(NULL, bytes);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_extract(input, sink, options, NULL, &test_error));
    xpsc_source_free(input);
    return sink_result(sink, NULL);
}

static const xpsc_compression compressions[] = {XPSC_COMPRESSION_NONE, XPSC_COMPRESSION_GZIP,
                                                XPSC_COMPRESSION_APZ};

START_TEST(places_and_searches_agree_in_every_container)
{
    static uint64_t offsets[AIRPORTS];
    xpsc_text bytes = many_airports(compressions[_i]);
    const xpsc_apt_listing *listing;
    test_random random = {1};
    open_source(source_of_bytes(NULL, bytes));
    for (int i = 0; i < AIRPORTS; i++) {
        REQUIRE(xpsc_apt_next_airport(reader, &listing, NULL) == XPSC_OK);
        offsets[i] = listing->offset;
    }
    for (int round = 0; round < 20; round++) {
        uint64_t number = random_below(&random, AIRPORTS);
        ASSERT_OK(xpsc_apt_seek(reader, offsets[number], 3 + 41 * number, &test_error));
        expect_airport((int)number);
    }
    close_source();

    open_source(source_of_bytes(NULL, bytes));
    static const struct {
        const char *id;
        int number;
    } searches[] = {{"a1", 1}, {"A2", 2}, {"A300", 300}, {"A301", 301}, {"A300", AIRPORTS - 1}};
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        ASSERT_OK(xpsc_apt_find_airport(reader, searches[i].id, &test_error));
        expect_airport(searches[i].number);
    }
    ASSERT_FAILS(xpsc_apt_find_airport(reader, "A300", &test_error), XPSC_E_NOT_FOUND, NULL);
    close_source();
    free((void *)bytes.data);
}
END_TEST

START_TEST(extracting_by_an_index_changes_nothing)
{
    static const char *const ids[] = {"a598", "A300", "A?7"};
    const xpsc_extract_options options[] = {
        {.size = sizeof *options, .airports = ids, .airport_count = 2},
        {.size = sizeof *options, .airports = ids, .airport_count = 3},
        {.size = sizeof *options, .has_box = true, .south_west = {3, 12}, .north_east = {5, 14}},
        {.size = sizeof *options, .has_box = true, .south_west = {29, 15}, .north_east = {1, 16}},
    };
    xpsc_text plain = many_airports(XPSC_COMPRESSION_NONE),
              packed = many_airports(XPSC_COMPRESSION_APZ);
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char *expected = extracted(plain, &options[i]), *actual = extracted(packed, &options[i]);
        REQUIRE(strstr(expected, " Name") && strcmp(expected, actual) == 0);
        free(expected);
        free(actual);
    }
    free((void *)plain.data);
    free((void *)packed.data);
}
END_TEST

TCase *listing_case(void)
{
    TCase *tests = tcase_create("listing");
    tcase_add_loop_test(tests, a_listing_and_an_assembled_airport_have_the_same_position, 0,
                        COUNT_OF(positions));
    tcase_add_test(tests, malformed_rows_are_passed_in_silence);
    tcase_add_loop_test(tests, a_place_where_no_airport_starts_is_refused, 0, 5);
    tcase_add_test(tests, a_first_row_with_a_byte_order_mark_is_found_again);
    tcase_add_loop_test(tests, places_and_searches_agree_in_every_container, 0,
                        xpsc_supports("apz") ? 3 : 2);
    if (xpsc_supports("apz"))
        tcase_add_test(tests, extracting_by_an_index_changes_nothing);
    return tests;
}
