/* A pack is whole or absent, and holds what is too much for memory or for one polygon. */
#include "cases.h"

#include "workshop.h"
#include <math.h>

static workshop shop;
static char *parent, folder[2048];

static xpsc_status open_pack(const xpsc_convert_options *options)
{
    return xpsc_feature_writer_new_pack(shop.log.context, folder, XPSC_COMPRESSION_NONE, options,
                                        &shop.writer, &test_error);
}

static void set_up(void)
{
    parent = scratch_folder();
    snprintf(folder, sizeof folder, "%s/Pack", parent);
    shop = (workshop){0};
    log_open(&shop.log);
    ASSERT_OK(open_pack(OPTIONS(.straight = true)));
}

static void tear_down(void)
{
    close_workshop(&shop);
    remove_tree(parent);
    free(parent);
}

static xpsc_source *open_file(const char *name)
{
    char path[4096];
    xpsc_source *source;
    snprintf(path, sizeof path, "%s/Earth nav data/%s", folder, name);
    ask_peer_about_file(path, strstr(name, ".dsf") ? XPSC_FORMAT_DSF : XPSC_FORMAT_APT);
    ASSERT_OK(xpsc_source_open(NULL, path, &source, &test_error));
    return source;
}

static void expect_lines(const char *name, const char *words, const char *lines)
{
    xpsc_source *source = open_file(name);
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_format format = strstr(name, ".dsf") ? XPSC_FORMAT_DSF_TEXT : XPSC_FORMAT_APT;
    ASSERT_OK(xpsc_convert(source, sink, format, NULL, &test_error));
    char *text = sink_result(sink, NULL);
    ck_assert_str_eq(lines_of(text, words), lines);
    free(text);
    xpsc_source_free(source);
}

static void finish(void)
{
    ASSERT_OK(xpsc_feature_writer_finish(shop.writer, &test_error));
}

START_TEST(a_building_goes_whole_into_the_tile_of_its_middle)
{
    ADD(&shop, AREA, "179.9999 -0.0003, -179.9997 -0.0003, -179.9997 0.0001", "definition=a.fac");
    finish();
    expect_lines("-10-180/-01-180.dsf", "BEGIN_POLYGON", "BEGIN_POLYGON 0 10 2");
    ck_assert_uint_eq(remove_tree(folder), 1);
}
END_TEST

START_TEST(points_on_borders_go_north_and_east)
{
    ADD(&shop, POINTS, "0 0", "definition=a.obj");
    ADD(&shop, POINTS, "-0.5 0", "definition=a.obj");
    ADD(&shop, POINTS, "180 90", "definition=a.obj");
    finish();
    expect_lines("+00+000/+00+000.dsf", "OBJECT ", "OBJECT 0 0.000000000 0.000000000 0.000");
    expect_lines("+00-010/+00-001.dsf", "OBJECT ", "OBJECT 0 -0.500000000 0.000000000 0.000");
    expect_lines("+80-180/+89-180.dsf", "OBJECT ", "OBJECT 0 -180.000000000 90.000000000 0.000");
    ck_assert_uint_eq(remove_tree(folder), 3);
}
END_TEST

START_TEST(exclusions_reach_each_tile_that_they_touch)
{
    ADD(&shop, AREA, "-8.5 47.5, -7.5 47.5, -7.5 47.75, -8.5 47.75", "kind=exclusion excludes=for");
    ADD(&shop, AREA, "-8.5 47.5, -7.75 47.5, -8.5 48.25", "kind=exclusion excludes=obj");
    finish();
    expect_lines("+40-010/+47-008.dsf", "PROPERTY sim/exclude",
                 "PROPERTY sim/exclude_for -8/47.5/-7.5/47.75 / "
                 "PROPERTY sim/exclude_obj -8/47.5/-7.75/47.75;-8/47.5,-7.75/47.5,-8/47.75");
    expect_lines("+40-010/+48-009.dsf", "PROPERTY sim/exclude",
                 "PROPERTY sim/exclude_obj -8.5/48/-8.25/48.25;-8.25/48,-8.5/48.25,-8.5/48");
    ck_assert_uint_eq(remove_tree(folder), 3);
}
END_TEST

START_TEST(a_feature_goes_where_its_kind_or_definition_says)
{
    ADD(&shop, AREA, SQUARE, "kind=pavement airport=XABC level=ground");
    ADD(&shop, LINES, SQUARE, "airport=XABC style=solid_yellow");
    ADD(&shop, AREA, SQUARE, "definition=a.pol airport=XABC");
    ADD(&shop, LINES, SQUARE, "kind=road surface=paved");
    finish();
    expect_lines("apt.dat", "1 ,110,120", "1200 / 1 0 0 0 XABC XABC / 110 1 0.25 0.0 / 120");
    expect_lines("+40-010/+47-009.dsf", "FILTER,POLYGON_DEF,NETWORK_DEF",
                 "POLYGON_DEF a.pol / NETWORK_DEF lib/g10/roads.net / FILTER 0 / FILTER -1");
}
END_TEST

START_TEST(a_bad_property_counts_where_the_feature_goes)
{
    ASSERT_FAILS(add(&shop, XPSC_GEOMETRY_AREA, SQUARE, "surface=paved kind=pavement"), XPSC_E_DATA,
                 "unknown-surface");
}
END_TEST

START_TEST(what_cannot_be_cut_is_not_lost_in_silence)
{
    ADD(&shop, AREA, "-8.5 47.5, -7.5 47.5, -7.25 47.5", "definition=a.for");
    ADD(&shop, AREA, SQUARE, "definition=a.for");
    if (_i) {
        ASSERT_FAILS(add(&shop, XPSC_GEOMETRY_AREA, "0 -80, 120 -80, -120 -80", "definition=a.for"),
                     XPSC_E_DATA, "wrong-geometry");
        ASSERT_HAS(test_error.message, "feature 3: ");
    } else {
        finish();
        ASSERT_HAS(shop.log.codes, "not-carried");
    }
}
END_TEST

START_TEST(a_warning_names_a_tile_as_it_will_be)
{
    xpsc_path_point ends[] = {{.x = 0.4, .y = 0.5, .z = 30}, {.x = 0.5, .y = 0.5, .z = 40}};
    xpsc_feature road = {.size = sizeof road,
                         .geometry = XPSC_GEOMETRY_LINES,
                         .paths = &(xpsc_path){ends, 2, false},
                         .path_count = 1};
    xpsc_feature_traits traits = {.size = sizeof traits, .height = XPSC_DSF_MSL};
    ASSERT_OK(xpsc_feature_write(shop.writer, &road, &traits, &test_error));
    finish();
    ASSERT_HAS(shop.log.last.file, "/Pack/Earth nav data/+00+000/+00+000.dsf");
}
END_TEST

START_TEST(a_failure_in_the_last_tile_leaves_nothing)
{
    ADD(&shop, LINES, "-9.5 47.5, -8.5 47.5", "definition=a.net");
    ADD(&shop, LINES, SQUARE, "definition=b.net");
    ASSERT_FAILS(xpsc_feature_writer_finish(shop.writer, &test_error), XPSC_E_DATA,
                 "bad-definition");
    ck_assert_uint_eq(empty_folder(parent), 0);
}
END_TEST

START_TEST(an_older_pack_is_replaced_only_if_asked_and_only_whole)
{
    ADD(&shop, LINES, "-9.5 47.5, -8.5 47.5", "definition=old.net");
    finish();
    xpsc_feature_writer_free(shop.writer);
    ASSERT_FAILS(open_pack(NULL), XPSC_E_EXISTS, "output-exists");

    ASSERT_OK(open_pack(OPTIONS(.existing = XPSC_EXISTING_REPLACE)));
    ADD(&shop, LINES, "-8.5 47.5, -7.5 47.5", "definition=new.net");
    if (_i)
        ADD(&shop, LINES, "-7.5 47.5, -7.4 47.5", "definition=second.net");
    ck_assert_int_eq(xpsc_feature_writer_finish(shop.writer, NULL), _i ? XPSC_E_DATA : XPSC_OK);
    expect_lines("+40-010/+47-010.dsf", "NETWORK_DEF", "NETWORK_DEF old.net");
    expect_lines("+40-010/+47-009.dsf", "NETWORK_DEF",
                 _i ? "NETWORK_DEF old.net" : "NETWORK_DEF new.net");
    ck_assert_uint_eq(remove_tree(folder), _i ? 2 : 3);
}
END_TEST

typedef struct tally {
    size_t polygons, out_of_order;
    double area;
} tally;

static tally tally_of(const char *name)
{
    tally sum = {0};
    xpsc_source *source = open_file(name);
    xpsc_feature_reader *reader;
    const xpsc_feature *feature;
    ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
    for (uint32_t last = 0; xpsc_feature_next(reader, &feature, NULL) == XPSC_OK;) {
        if (feature->kind != XPSC_FEATURE_POLYGON)
            continue;
        sum.polygons++;
        sum.out_of_order += feature->item->parameter < last;
        last = feature->item->parameter;
        for (size_t i = 0; i < feature->path_count; i++)
            sum.area += xpsc_path_area(feature->paths[i]);
    }
    xpsc_feature_reader_free(reader);
    xpsc_source_free(source);
    return sum;
}

static xpsc_path square_at(xpsc_path_point points[4], double x, double y, double side)
{
    for (int i = 0; i < 4; i++)
        points[i] = (xpsc_path_point){.x = x + side * (i == 1 || i == 2), .y = y + side * (i > 1)};
    return (xpsc_path){points, 4, true};
}

static void write_area(const char *definition, const xpsc_path *rings, size_t count,
                       const xpsc_feature_traits *traits)
{
    xpsc_feature feature = {.size = sizeof feature,
                            .kind = XPSC_FEATURE_POLYGON,
                            .geometry = XPSC_GEOMETRY_AREA,
                            .paths = rings,
                            .path_count = count,
                            .name = xpsc_text_of(definition)};
    REQUIRE(xpsc_feature_write(shop.writer, &feature, traits, NULL) == XPSC_OK);
}

START_TEST(a_forest_with_too_many_holes_is_cut_further)
{
    enum {
        ROWS = 30,
        HOLES = ROWS * ROWS
    };
    static xpsc_path_point points[1 + HOLES][4];
    static xpsc_path rings[1 + HOLES];
    for (int row = 0; row < ROWS; row++)
        for (int i = 1 + row * ROWS, column = 0; column < ROWS; column++, i++)
            rings[i] =
                square_at(points[i], -8.5 + 0.001 * (column + 1), 47.5 + 0.001 * (row + 1), 0.0005);
    rings[0] = square_at(points[0], -8.5, 47.5, 0.032);
    write_area("a.for", rings, COUNT_OF(rings), NULL);
    finish();
    tally sum = tally_of("+40-010/+47-009.dsf");
    REQUIRE(sum.polygons >= 4 && sum.polygons <= 16);
    REQUIRE(fabs(sum.area / (0.032 * 0.032 - HOLES * 0.0005 * 0.0005) - 1) < 1e-3);
}
END_TEST

/* These take more than the memory that a writer holds items in. One tile's come in reverse. */
START_TEST(items_come_back_from_the_scratch_file_in_order)
{
    enum {
        EACH = 30000
    };
    for (uint32_t i = 0; i < 2 * EACH; i++) {
        xpsc_path_point points[4];
        xpsc_path ring = square_at(points, -8.5 + i % 2, 47.5, 0.001);
        uint32_t height = i % 2 ? i / 2 + 1 : EACH - i / 2;
        xpsc_feature_traits traits = {
            .size = sizeof traits, .draw_order = height, .parameter = &height};
        write_area("a.fac", &ring, 1, &traits);
    }
    finish();
    for (size_t i = 0; i < 2; i++) {
        tally sum = tally_of(i ? "+40-010/+47-009.dsf" : "+40-010/+47-008.dsf");
        ck_assert_uint_eq(sum.polygons, EACH);
        ck_assert_uint_eq(sum.out_of_order, 0);
    }
}
END_TEST

TCase *packs_case(void)
{
    TCase *tests = tcase_create("packs");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_building_goes_whole_into_the_tile_of_its_middle);
    tcase_add_test(tests, points_on_borders_go_north_and_east);
    tcase_add_test(tests, exclusions_reach_each_tile_that_they_touch);
    tcase_add_test(tests, a_feature_goes_where_its_kind_or_definition_says);
    tcase_add_test(tests, a_bad_property_counts_where_the_feature_goes);
    tcase_add_loop_test(tests, what_cannot_be_cut_is_not_lost_in_silence, 0, 2);
    tcase_add_test(tests, a_warning_names_a_tile_as_it_will_be);
    tcase_add_test(tests, a_failure_in_the_last_tile_leaves_nothing);
    tcase_add_loop_test(tests, an_older_pack_is_replaced_only_if_asked_and_only_whole, 0, 2);
    tcase_add_test(tests, a_forest_with_too_many_holes_is_cut_further);
    tcase_add_test(tests, items_come_back_from_the_scratch_file_in_order);
    return tests;
}
