/* Any scenery file as features. */
#include "cases.h"

#include "apt/styles.h"
#include <math.h>

typedef struct stream {
    xpsc_source *source;
    xpsc_feature_reader *reader;
} stream;

static stream open_stream(xpsc_source *source, const char *airport)
{
    stream in = {.source = source};
    xpsc_feature_options options = {.size = sizeof options, .airport = airport};
    ASSERT_OK(xpsc_feature_reader_new(source, &options, &in.reader, &test_error));
    return in;
}

static const xpsc_feature *next(stream in, xpsc_feature_kind kind, const char *name)
{
    const xpsc_feature *feature;
    ASSERT_OK(xpsc_feature_next(in.reader, &feature, &test_error));
    ck_assert_str_eq(xpsc_feature_kind_name(feature->kind), xpsc_feature_kind_name(kind));
    ck_assert_msg(xpsc_text_is(feature->name, name), "not named %s", name);
    return feature;
}

static void expect_end(stream in)
{
    const xpsc_feature *feature;
    ck_assert_int_eq(xpsc_feature_next(in.reader, &feature, &test_error), XPSC_END);
    ck_assert_int_eq(xpsc_feature_next(in.reader, &feature, &test_error), XPSC_END);
    xpsc_feature_reader_free(in.reader);
    xpsc_source_free(in.source);
}

static const char airports[] = "I\n1200\n1 0 0 0 AAAA First\n1201 1 2 both 7\n1201 1 3 both 9 N \n"
                               "1202 9 7 twoway taxiway A\n\n# note\n"
                               "120 L\n111 1 2\n19 1 2 1 Inside\n115 1 3\n"
                               "1 0 0 0 BBBB Second\n1202 9 7 twoway taxiway B\n"
                               "10 1 2 09L 90 1000 0.0 0.0 100 111111 1 0 0 0.25 0\n99\n";

START_TEST(rows_come_in_order_with_their_airport)
{
    stream in = open_stream(source_of(NULL, airports), NULL);
    next(in, XPSC_FEATURE_OTHER, "");
    next(in, XPSC_FEATURE_AIRPORT, "First");
    next(in, XPSC_FEATURE_POINT, "");
    next(in, XPSC_FEATURE_POINT, "N");
    const xpsc_feature *edge = next(in, XPSC_FEATURE_ROUTE, "A");
    ck_assert(edge->paths[0].points[0].x == 3 && edge->paths[0].points[1].x == 2);
    ck_assert_uint_eq(next(in, XPSC_FEATURE_LINE, "L")->paths[0].count, 2);
    ck_assert(xpsc_text_is(next(in, XPSC_FEATURE_POINT, "Inside")->airport, "AAAA"));
    next(in, XPSC_FEATURE_AIRPORT, "Second");
    ck_assert(xpsc_text_is(next(in, XPSC_FEATURE_OTHER, "B")->airport, "BBBB"));
    ck_assert_double_eq_tol(next(in, XPSC_FEATURE_RUNWAY, "09L/27R")->width, 30.48, 1e-9);
    expect_end(in);
}
END_TEST

START_TEST(one_airport_is_given_alone)
{
    stream in = open_stream(source_of(NULL, airports), "aaaa");
    const xpsc_feature *feature;
    next(in, XPSC_FEATURE_AIRPORT, "First");
    for (int i = 0; i < 5; i++)
        ASSERT_OK(xpsc_feature_next(in.reader, &feature, &test_error));
    expect_end(in);

    xpsc_source *source = source_of(NULL, airports);
    xpsc_feature_options options = {.size = sizeof options, .airport = "CCCC"};
    ASSERT_FAILS(xpsc_feature_reader_new(source, &options, &in.reader, &test_error),
                 XPSC_E_NOT_FOUND, NULL);
    xpsc_source_free(source);
}
END_TEST

START_TEST(a_runway_is_a_rectangle_anywhere)
{
    static const char *const ends[] = {"47 8 27 47.01 8.02", "-16 179.99 27 -16 -179.99",
                                       "-89.99 0 27 -89.99 170", "-90 0 27 -89.98 -40"};
    char text[128];
    snprintf(text, sizeof text, "I\n1200\n16 0 0 0 W W\n101 60 0 09 %s\n99\n", ends[_i]);
    stream in = open_stream(source_of(NULL, text), "W");
    next(in, XPSC_FEATURE_AIRPORT, "W");
    const xpsc_feature *runway = next(in, XPSC_FEATURE_WATER_RUNWAY, "09/27");
    double length, area;
    ASSERT_OK(xpsc_earth_distance(runway->ends[0], runway->ends[1], &length, &test_error));
    ASSERT_OK(xpsc_earth_area(runway->paths[0], &area, &test_error));
    ck_assert_double_eq_tol(area, 60 * length, 1);
    expect_end(in);
}
END_TEST

START_TEST(a_tile_gives_its_items)
{
    stream in = open_stream(sample_source(NULL, "+47-009.dsf"), NULL);
    const xpsc_feature *feature;
    size_t objects = 0, roads = 0;
    while (xpsc_feature_next(in.reader, &feature, &test_error) == XPSC_OK) {
        objects +=
            feature->kind == XPSC_FEATURE_OBJECT && feature->geometry == XPSC_GEOMETRY_POINTS;
        roads += feature->kind == XPSC_FEATURE_ROAD && feature->geometry == XPSC_GEOMETRY_LINES;
        if (feature->kind == XPSC_FEATURE_POLYGON &&
            xpsc_text_is(feature->name, "forests/pines.for"))
            ck_assert_int_eq(feature->geometry, XPSC_GEOMETRY_AREA);
    }
    ck_assert_uint_eq(objects, 11);
    ck_assert_uint_gt(roads, 0);
    expect_end(in);
}
END_TEST

START_TEST(every_name_gives_back_its_code)
{
    for (int32_t code = 0; code < 200; code++) {
        xpi_apt_label style = xpi_style_label(code), surface = xpi_surface_label(code);
        int32_t found = -1;
        REQUIRE(xpi_style_from_name(xpsc_text_of(style.name), &found) && found == code);
        REQUIRE(xpi_surface_from_name(xpsc_text_of(surface.name), &found) == surface.known);
        REQUIRE(found == code);
    }
}
END_TEST

TCase *features_case(void)
{
    TCase *tests = tcase_create("features");
    tcase_add_test(tests, rows_come_in_order_with_their_airport);
    tcase_add_test(tests, one_airport_is_given_alone);
    tcase_add_loop_test(tests, a_runway_is_a_rectangle_anywhere, 0, 4);
    tcase_add_test(tests, a_tile_gives_its_items);
    tcase_add_test(tests, every_name_gives_back_its_code);
    return tests;
}
