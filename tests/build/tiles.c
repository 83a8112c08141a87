/* New tiles get what WorldEditor would give them, or a message that names the feature. */
#include "cases.h"

#include "workshop.h"

static workshop shop;

static void open_tile(void)
{
    open_workshop(&shop, XPSC_FORMAT_DSF, NULL);
}

static void expect_lines(const char *words, const char *lines, const char *warnings)
{
    char *text = result_of(&shop);
    ck_assert_str_eq(lines_of(text, words), lines);
    ck_assert_str_eq(shop.log.codes, warnings);
    free(text);
}

START_TEST(a_new_tile_requires_everything)
{
    open_tile();
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj");
    char *text = result_of(&shop);
    ASSERT_HAS(text, "sim/require_object 1/0\n");
    ASSERT_HAS(text, "sim/require_agpoint 1/0\n");
    ASSERT_HAS(text, "sim/require_facade 1/0\n");
    ck_assert_uint_eq(occurrences(text, "sim/require"), 3);
    free(text);
}
END_TEST

START_TEST(levels_become_requirements)
{
    open_tile();
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj");
    ADD(&shop, POINTS, "-8.5 47.5", "definition=b.obj density_level=none");
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj density_level=4");
    expect_lines("PROPERTY sim/require_obj,OBJECT",
                 "PROPERTY sim/require_object 4/1 / PROPERTY sim/require_object 1/2 / "
                 "OBJECT_DEF b.obj / OBJECT_DEF a.obj / OBJECT_DEF a.obj / "
                 "OBJECT 2 -8.500000000 47.500000000 0.000 / "
                 "OBJECT 0 -8.500000000 47.500000000 0.000 / "
                 "OBJECT 1 -8.500000000 47.500000000 0.000",
                 "");
}
END_TEST

START_TEST(polygons_are_drawn_in_their_order)
{
    open_tile();
    ADD(&shop, AREA, SQUARE, "definition=a.pol heading=4");
    ADD(&shop, AREA, SQUARE, "definition=a.pol heading=2 draw_order=70");
    ADD(&shop, AREA, SQUARE, "definition=a.pol heading=1 draw_order=8");
    ADD(&shop, AREA, SQUARE, "definition=a.pol heading=3 draw_order=70");
    expect_lines("BEGIN_POLYGON",
                 "BEGIN_POLYGON 0 1 2 / BEGIN_POLYGON 0 2 2 / BEGIN_POLYGON 0 3 2 / "
                 "BEGIN_POLYGON 0 4 2",
                 "");
}
END_TEST

static const struct {
    const char *shape, *properties, *polygon;
} parameters[] = {
    {SQUARE, "definition=a.pol heading=45.5", "BEGIN_POLYGON 0 23085 2"},
    {SQUARE, "definition=a.pol heading=-0.001", "BEGIN_POLYGON 0 0 2"},
    {SQUARE, "definition=a.pol heading=-90", "BEGIN_POLYGON 0 270 2"},
    {SQUARE, "definition=a.ags", "BEGIN_POLYGON 0 1 2"},
    {SQUARE "| -8.4996 47.5004, -8.4994 47.5004, -8.4994 47.5006", "definition=a.ags",
     "BEGIN_POLYGON 0 1 2"},
    {SQUARE, "definition=a.agb", "BEGIN_POLYGON 0 0 2"},
};

START_TEST(a_polygon_gets_its_parameter)
{
    open_workshop(&shop, XPSC_FORMAT_DSF, OPTIONS(.straight = true));
    ADD(&shop, AREA, parameters[_i].shape, parameters[_i].properties);
    expect_lines("BEGIN_POLYGON", parameters[_i].polygon, "");
}
END_TEST

static const struct {
    xpsc_geometry geometry;
    const char *shape, *properties, *code;
} refusals[] = {
    {XPSC_GEOMETRY_AREA, SQUARE ", -8.5005 47.5005", "definition=a.agb", "wrong-geometry"},
    {XPSC_GEOMETRY_POINTS, "-8.5 47.5", "definition=a.agp height_mode=agl", "bad-property"},
    {XPSC_GEOMETRY_LINES, "-8.5 47.5, -8.4 47.5", "definition=b.net", "bad-definition"},
    {XPSC_GEOMETRY_AREA, SQUARE, "definition=a.pol parameter=65535", "bad-property"},
    {XPSC_GEOMETRY_AREA, SQUARE, "kind=exclusion", "missing-property"},
    {XPSC_GEOMETRY_AREA, SQUARE, "kind=exclusion excludes=trees", "bad-property"},
    {XPSC_GEOMETRY_POINTS, "-8.5 47.5", "kind=exclusion excludes=obj", "wrong-geometry"},
    {XPSC_GEOMETRY_POINTS, "-8.5 47.5", "definition=a.obj density_level=1.5", "bad-property"},
    {XPSC_GEOMETRY_POINTS, "-6.5 47.5", "definition=a.obj", "outside-tile"},
};

START_TEST(what_would_not_load_is_refused_by_name)
{
    open_tile();
    ADD(&shop, LINES, "-8.5 47.6, -8.4 47.6", "definition=a.net");
    xpsc_status status =
        add(&shop, refusals[_i].geometry, refusals[_i].shape, refusals[_i].properties);
    if (status == XPSC_OK)
        status = xpsc_feature_writer_finish(shop.writer, &test_error);
    ASSERT_FAILS(status, XPSC_E_DATA, refusals[_i].code);
    ck_assert_uint_eq(occurrences(test_error.message, "feature 2: "), 1);
    ASSERT_FAILS(xpsc_feature_writer_finish(shop.writer, &test_error), status, refusals[_i].code);
    REQUIRE(xpsc_sink_commit(shop.sink, NULL) != XPSC_OK);
    close_workshop(&shop);
}
END_TEST

static const struct {
    xpsc_geometry geometry;
    const char *shape, *properties, *code;
} doubts[] = {
    {XPSC_GEOMETRY_AREA, SQUARE ", -8.4985 47.5005", "definition=a.for", "self-crossing"},
    {XPSC_GEOMETRY_AREA, SQUARE, "definition=a.ags parameter=0", "bad-property"},
    {XPSC_GEOMETRY_LINES, SQUARE, "definition=a.str parameter=0", "bad-property"},
    {XPSC_GEOMETRY_LINES, SQUARE, "level=-1", "road-level"},
};

START_TEST(what_check_would_find_is_said_by_name)
{
    open_tile();
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj");
    ASSERT_OK(add(&shop, doubts[_i].geometry, doubts[_i].shape, doubts[_i].properties));
    free(result_of(&shop));
    ck_assert_str_eq(shop.log.codes, doubts[_i].code);
    ASSERT_HAS(shop.log.last.message, "feature 2: ");
}
END_TEST

START_TEST(a_side_that_rounds_to_nothing_is_mended)
{
    open_tile();
    ADD(&shop, AREA, SQUARE ", -8.500000001 47.500999999", "definition=a.fac");
    ADD(&shop, AREA, "-8.5 47.5, -8.499999999 47.5, -8.5 47.500000001", "definition=a.for");
    char *text = result_of(&shop);
    ck_assert_uint_eq(occurrences(text, "BEGIN_POLYGON"), 1);
    ck_assert_uint_eq(occurrences(text, "POLYGON_POINT"), 4);
    ck_assert_str_eq(shop.log.codes, "not-carried");
    free(text);
}
END_TEST

START_TEST(a_facade_is_never_rewound)
{
    open_tile();
    ADD(&shop, AREA, "-8.5 47.5, -8.5 47.5078125, -8.4921875 47.5", "definition=a.fac");
    ADD(&shop, AREA, "-8.5 47.5, -8.5 47.5078125", "definition=a.fac");
    expect_lines(
        "POLYGON_POINT",
        "POLYGON_POINT -8.500000000 47.500000000 / POLYGON_POINT -8.500000000 47.507812500 / "
        "POLYGON_POINT -8.492187500 47.500000000 / "
        "POLYGON_POINT -8.500000000 47.500000000 / POLYGON_POINT -8.500000000 47.507812500",
        "clockwise-facade");
}
END_TEST

START_TEST(a_closed_road_is_two_chains)
{
    open_workshop(&shop, XPSC_FORMAT_DSF, OPTIONS(.straight = true));
    ADD(&shop, LINES, SQUARE ", -8.5 47.5", "");
    char *text = result_of(&shop);
    ck_assert_uint_eq(occurrences(text, "BEGIN_SEGMENT"), 2);
    ASSERT_HAS(text, "BEGIN_SEGMENT 0 50 1 -8.500000000 47.500000000");
    ASSERT_HAS(text, "END_SEGMENT 2 -8.499000000 47.501000000");
    ASSERT_HAS(text, "END_SEGMENT 1 -8.500000000 47.500000000");
    free(text);
}
END_TEST

START_TEST(an_airport_is_a_filter_in_capitals)
{
    open_workshop(&shop, XPSC_FORMAT_DSF, OPTIONS(.airport = "ksea"));
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj");
    ADD(&shop, AREA, SQUARE, "kind=exclusion excludes=obj airport=xbbb");
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj airport=XBBB");
    ADD(&shop, POINTS, "-8.5 47.5", "definition=a.obj airport=Ksea");
    expect_lines(
        "PROPERTY sim/filter,PROPERTY sim/exclude,FILTER",
        "PROPERTY sim/filter/aptid KSEA / PROPERTY sim/filter/aptid XBBB / "
        "PROPERTY sim/exclude_obj -8.5/47.5/-8.499/47.501 / FILTER 0 / FILTER 1 / FILTER 0",
        "");
}
END_TEST

START_TEST(an_exclusion_is_a_box_or_a_polygon)
{
    open_tile();
    ADD(&shop, AREA, "-8.5 47.5, -8.4 47.5, -8.5 47.6", "kind=exclusion excludes=FAC,for");
    expect_lines("PROPERTY sim/exclude",
                 "PROPERTY sim/exclude_fac -8.5/47.5/-8.4/47.6;-8.5/47.5,-8.4/47.5,-8.5/47.6 / "
                 "PROPERTY sim/exclude_for -8.5/47.5/-8.4/47.6",
                 "not-carried");
}
END_TEST

TCase *tiles_case(void)
{
    TCase *tests = tcase_create("tiles");
    tcase_add_test(tests, a_new_tile_requires_everything);
    tcase_add_test(tests, levels_become_requirements);
    tcase_add_test(tests, polygons_are_drawn_in_their_order);
    tcase_add_loop_test(tests, a_polygon_gets_its_parameter, 0, COUNT_OF(parameters));
    tcase_add_loop_test(tests, what_would_not_load_is_refused_by_name, 0, COUNT_OF(refusals));
    tcase_add_loop_test(tests, what_check_would_find_is_said_by_name, 0, COUNT_OF(doubts));
    tcase_add_test(tests, a_side_that_rounds_to_nothing_is_mended);
    tcase_add_test(tests, a_facade_is_never_rewound);
    tcase_add_test(tests, a_closed_road_is_two_chains);
    tcase_add_test(tests, an_airport_is_a_filter_in_capitals);
    tcase_add_test(tests, an_exclusion_is_a_box_or_a_polygon);
    return tests;
}
