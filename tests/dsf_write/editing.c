/* Changing a tile's points, properties and rasters, and the items that a writer refuses. */
#include "cases.h"
#include "tiles.h"

#include <math.h>

START_TEST(an_edited_value_wins_and_the_others_keep_their_integers)
{
    static const double ring[] = {12.51, 47.51, 12.52, 47.51, 12.52, 47.52, 12.51, 47.52};
    xpsc_dsf_write_options coarse = {.size = sizeof coarse, .precision = 1};
    test_tile tile, edited;
    double values[8];

    tile_begin(&tile, NULL, &coarse);
    tile_add(&tile, item_of(XPSC_DSF_POLYGON, "a.pol", ring, 4, 2));
    tile_end(&tile);
    xpsc_dsf_item item = *tile_next(&tile);
    memcpy(values, item.points.values, sizeof values);
    values[0] = 12.505;
    item.points.values = values;

    tile_begin(&edited, NULL, NULL);
    tile_add(&edited, item);
    tile_end(&edited);
    const double *got = tile_next(&edited)->points.values;
    ck_assert_double_eq_tol(got[0], 12.505, 1e-5);
    ck_assert_mem_eq(got + 1, values + 1, 7 * sizeof *got);
    tile_free(&tile);
    tile_free(&edited);
}
END_TEST

START_TEST(integers_that_share_one_value_are_kept)
{
    static const xpsc_dsf_scale scales[] = {{0x1p-40F, 12}, {1, 47}, {65535, -32768}, {0, 0}};
    static const uint32_t raw[] = {1001, 5, 0x80008000, 1, 1002, 9, 0x80008000, 2};
    const xpsc_dsf_pool pool = {.scales = scales, .planes = 4, .bits = _i ? 32 : 16};
    uint32_t stored[8];
    double values[8];
    test_tile tile;

    for (size_t i = 0; i < 8; i++) {
        stored[i] = _i ? raw[i] : raw[i] & UINT16_MAX;
        values[i] = xpsc_dsf_value(scales[i % 4], pool.bits, stored[i]);
    }
    REQUIRE(values[0] == values[4]);
    xpsc_dsf_item item = item_of(_i ? XPSC_DSF_ROAD : XPSC_DSF_POLYGON, "a", values, 2, 4);
    item.points.raw = stored;
    item.points.pool = &pool;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, item);
    tile_end(&tile);
    ck_assert_mem_eq(tile_next(&tile)->points.raw, stored, sizeof stored);
    tile_free(&tile);
}
END_TEST

START_TEST(typed_headings_heights_and_the_tile_edge_are_exact)
{
    static const double headings[][2] = {
        {90, 90}, {-90, 270}, {360, 0}, {359.999, 0}, {0.25, 0.25}};
    double values[] = {13, 48, headings[_i][0], -2.25};
    xpsc_dsf_item item = item_of(XPSC_DSF_OBJECT, "a.obj", values, 1, 4);
    test_tile tile;

    item.height = XPSC_DSF_AGL;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, item);
    tile_end(&tile);
    const xpsc_dsf_points *got = &tile_next(&tile)->points;
    REQUIRE(got->values[0] == 13 && got->values[1] == 48 && got->pool->scales[0].offset < 13);
    ck_assert_double_eq(got->values[2], headings[_i][1]);
    ck_assert_double_eq(got->values[3], -2.25);
    tile_free(&tile);
}
END_TEST

static void add_property(test_tile *tile, const char *name, const char *value)
{
    tile_add(tile, (xpsc_dsf_item){.name = xpsc_text_of(name), .value = xpsc_text_of(value)});
}

START_TEST(properties_are_replaced_and_exclusions_precede_filters)
{
    test_tile tile;

    tile_begin(&tile, NULL, NULL);
    add_property(&tile, "by", "one");
    add_property(&tile, "gone", "soon");
    add_property(&tile, "sim/filter/aptid", "XAAA");
    add_property(&tile, "by", "two");
    ASSERT_OK(xpsc_dsf_set_property(tile.writer, "by", "three", &test_error));
    ASSERT_OK(xpsc_dsf_set_property(tile.writer, "gone", NULL, &test_error));
    ASSERT_OK(xpsc_dsf_exclude(tile.writer, "for", (xpsc_point){12.1, 47.2},
                               (xpsc_point){12.3, 47.45}, &test_error));
    tile_end(&tile);
    char *text = tile_to_text(&tile, NULL);
    ck_assert_ptr_nonnull(strstr(text, "PROPERTY sim/north 48\n"
                                       "PROPERTY by three\n"
                                       "PROPERTY sim/exclude_for 12.1/47.2/12.3/47.45\n"
                                       "PROPERTY sim/filter/aptid XAAA\n#"));
    free(text);
    tile_free(&tile);
}
END_TEST

static xpsc_dsf_item raster_of(const char *name, const char *samples)
{
    xpsc_dsf_item item = item_of(XPSC_DSF_RASTER, name, NULL, 0, 0);
    item.raster = (xpsc_dsf_raster){2, 2, 1, 0, 2, 1, 1};
    item.value = xpsc_text_of(samples);
    return item;
}

START_TEST(rasters_comments_and_atoms_are_kept)
{
    xpsc_dsf_item unused = item_of(XPSC_DSF_DEFINITION, "dropped", NULL, 0, 0);
    test_tile tile;

    unused.table = XPSC_DSF_RASTERS;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, unused);
    tile_add(&tile, raster_of("elevation", "abcd"));
    tile_add(&tile, raster_of("sea_level", "efgh"));
    tile_add(&tile, raster_of("elevation", "ijkl"));
    tile_add(&tile, (xpsc_dsf_item){.kind = XPSC_DSF_COMMENT, .value = xpsc_text_of("remark")});
    tile_add(&tile, (xpsc_dsf_item){.kind = XPSC_DSF_ATOM,
                                    .name = xpsc_text_of("MINE"),
                                    .parent = xpsc_text_of("GEOD"),
                                    .value = xpsc_text_of("xy")});
    tile_end(&tile);

    const xpsc_dsf_item *item = tile_next(&tile);
    REQUIRE(xpsc_text_is(item->name, "MINE") && xpsc_text_is(item->parent, "GEOD"));
    REQUIRE(xpsc_text_is(item->value, "xy"));
    item = tile_next(&tile);
    REQUIRE(xpsc_text_is(item->name, "elevation") && xpsc_text_is(item->value, "ijkl"));
    item = tile_next(&tile);
    REQUIRE(xpsc_text_is(item->name, "sea_level") && xpsc_text_is(item->value, "efgh"));
    REQUIRE(xpsc_text_is(tile_next(&tile)->value, "remark"));
    tile_free(&tile);
}
END_TEST

START_TEST(malformed_items_are_refused)
{
    static const double good[] = {12.5, 47.5, 0, 1, 12.6, 47.5, 0, 2}, swapped[] = {47.5, 120, 0};
    static const double fraction[] = {12.5, 47.5, 0, 1.5, 12.6, 47.5, 0, 2};
    static const uint32_t windings[] = {3};
    const double infinite[] = {12.5, 47.5, INFINITY};
    xpsc_dsf_item items[] = {
        item_of(XPSC_DSF_POLYGON, "a.pol", good, 2, 2),
        item_of(XPSC_DSF_OBJECT, "a.obj", good, 1, 4),
        item_of(XPSC_DSF_OBJECT, "a.obj", good, 1, 2),
        item_of(XPSC_DSF_OBJECT, "a.obj", NULL, 1, 3),
        item_of(XPSC_DSF_OBJECT, "a.obj", swapped, 1, 3),
        item_of(XPSC_DSF_OBJECT, "a.obj", infinite, 1, 3),
        item_of(XPSC_DSF_ROAD, "a.net", good, 1, 4),
        item_of(XPSC_DSF_ROAD, "a.net", fraction, 2, 4),
        item_of(XPSC_DSF_PRIMITIVE, NULL, good, 1, 5),
        item_of(XPSC_DSF_ATOM, "CMDS", NULL, 0, 0),
        raster_of("elevation", "abc"),
    };
    test_tile tile;

    items[0].windings = windings;
    items[0].winding_count = 1;
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        tile_begin(&tile, NULL, NULL);
        ASSERT_FAILS(xpsc_dsf_write(tile.writer, &items[i], &test_error), XPSC_E_ARGUMENT,
                     "bad-item");
        tile_free(&tile);
    }
}
END_TEST

START_TEST(points_outside_the_tile_and_missing_bounds_are_warned_of)
{
    static const double outside[] = {47.5, 12.5, 0};
    test_tile tile;
    test_log log;

    log_open(&log);
    tile_begin(&tile, log.context, NULL);
    tile_add(&tile, item_of(XPSC_DSF_OBJECT, "a.obj", outside, 1, 3));
    if (_i)
        ASSERT_OK(xpsc_dsf_set_property(tile.writer, "sim/east", NULL, &test_error));
    tile_end(&tile);
    ck_assert_uint_eq(log.count, 1);
    ck_assert_str_eq(log.last.code, _i ? "missing-bounds" : "outside-tile");
    tile_free(&tile);
    log_close(&log);
}
END_TEST

TCase *editing_case(void)
{
    TCase *tests = tcase_create("editing");
    tcase_add_test(tests, an_edited_value_wins_and_the_others_keep_their_integers);
    tcase_add_loop_test(tests, integers_that_share_one_value_are_kept, 0, 2);
    tcase_add_loop_test(tests, typed_headings_heights_and_the_tile_edge_are_exact, 0, 5);
    tcase_add_test(tests, properties_are_replaced_and_exclusions_precede_filters);
    tcase_add_test(tests, rasters_comments_and_atoms_are_kept);
    tcase_add_test(tests, malformed_items_are_refused);
    tcase_add_loop_test(tests, points_outside_the_tile_and_missing_bounds_are_warned_of, 0, 2);
    return tests;
}
