/* Text as people write and edit it. */
#include "cases.h"
#include "tiles.h"

#include <locale.h>
#include <stdio.h>

#define HEADER "I\n800\nDSF2TEXT\n"
#define BOUNDS                                                                                     \
    "PROPERTY sim/west 20\nPROPERTY sim/south 10\nPROPERTY sim/east 21\nPROPERTY sim/north 11\n"
/* Ten lines. */
#define START HEADER BOUNDS "OBJECT_DEF a.obj\nPOLYGON_DEF a.pol\nNETWORK_DEF a.net\n"
#define OBJECT "OBJECT_DEF my hut.obj\nOBJECT_AGL 0 20.5 10.5 -2.25 90\n"

START_TEST(files_as_people_save_them_give_the_same_tile)
{
    static const char *const cases[][2] = {
        {"\xef\xbb\xbf" HEADER BOUNDS OBJECT, ""},
        {"A\r800 by hand\r\nDSF2TEXT\n\r" BOUNDS
         "OBJECT_DEF my hut.obj\r\nOBJECT_AGL 0 20.5 10.5 -2.25 90",
         ""},
        {HEADER BOUNDS "\tOBJECT_DEF\tmy hut.obj \t\n  OBJECT_AGL\t0  +20.50\t1.05e1 -2.25 90. \n",
         ""},
        {"# caf\xe9\n" HEADER BOUNDS
         "OBJECT_DEF my hut.obj # mine\nOBJECT_AGL 0 20.5 10.5 -2.25 90# sunk\n99\n\x1a",
         ""},
        {HEADER "OBJECT_AGL 0 20.5 10.5 -2.25 90\n" BOUNDS "OBJECT_DEF my hut.obj\n", ""},
        {HEADER BOUNDS HEADER "HEIGHTS 1 0\n" OBJECT, ""},
        {"My tile\n" HEADER BOUNDS OBJECT, "odd-header"},
        {"i\n800\nDSF2TEXT\n" BOUNDS OBJECT, "odd-header"},
        {"I\n\n850 Version\n" BOUNDS OBJECT, "odd-header"},
        {BOUNDS OBJECT, ""},
        {HEADER BOUNDS OBJECT "File a b.dsf had 0 ter, 1 obj, 0 pol, 0 net.\n", ""},
        {HEADER BOUNDS OBJECT "BEGIN_POLYGON 0 0 2\nEND_POLYGON\n", "empty-item"},
        {HEADER BOUNDS OBJECT "# Result code: 3\n", "failed-export"},
        {HEADER BOUNDS "#xpsc use me\n" OBJECT, "odd-comment"},
    };
    test_tile clean, tile;
    test_log log;

    ASSERT_OK(tile_from_text(&clean, NULL, HEADER BOUNDS OBJECT));
    const xpsc_dsf_item *object = tile_next(&clean);
    REQUIRE(object->height == XPSC_DSF_AGL && xpsc_text_is(object->name, "my hut.obj"));
    const double *values = object->points.values;
    REQUIRE(values[0] == 20.5 && values[1] == 10.5 && values[2] == 90 && values[3] == -2.25);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        log_open(&log);
        ASSERT_OK(tile_from_text(&tile, log.context, cases[i][0]));
        assert_same_tiles(&clean, &tile);
        ck_assert_str_eq(log.codes, cases[i][1]);
        tile_free(&tile);
        log_close(&log);
    }
    tile_free(&clean);
}
END_TEST

START_TEST(faulty_lines_are_reported_by_number)
{
    static const struct {
        const char *text, *code;
        uint64_t line;
    } cases[] = {
        {START "OBJECT 0 20,5 10,25 0\n", "decimal-comma", 11},
        {START "OBJECT 0 20.5, 10.5, 0\n", "bad-number", 11},
        {START "OBJECT 0 20.5 nan 0\n", "bad-number", 11},
        {START "OBJECT -1 20.5 10.5 0\n", "bad-number", 11},
        {START "OBJECT 0 20.5 10.5\n", "missing-field", 11},
        {START "OBJECT 0 20.5 10.5 3 90\n", "extra-field", 11},
        {START "OBJECT 0 20.5 100.5 0\n", "bad-item", 11},
        {START "\nOBJECT 1 20.5 10.5 0\nOBJECT 0 20.5 10.5 0\n", "no-such-definition", 12},
        {START "object 0 20.5 10.5 0\n", "unknown-keyword", 11},
        {HEADER "PROPERTI a b\n" BOUNDS, "unknown-keyword", 4},
        {START "OBJECT_DEF\n", "missing-field", 11},
        {START "FILTER 0.5\n", "bad-number", 11},
        {START "POLYGON_POINT 20.5 10.5\n", "misplaced-line", 11},
        {START "BEGIN_PRIMITIVE 0\n", "misplaced-line", 11},
        {START "BEGIN_POLYGON 0 65536 2\n", "bad-number", 11},
        {START "BEGIN_POLYGON 0 0 1\n", "bad-number", 11},
        {START "BEGIN_POLYGON 0 0 4\nBEGIN_WINDING\nPOLYGON_POINT 20.5 10.5\n", "missing-field",
         13},
        {START "BEGIN_POLYGON 0 0 2\nBEGIN_WINDING\nEND_POLYGON\n", "unclosed-block", 13},
        {START "BEGIN_SEGMENT 0 1 1 20.5 10.5 0\n", "unclosed-block", 11},
        {START "BEGIN_PATCH 0 0 -1 1 5\n", "unclosed-block", 11},
        {START "BEGIN_SEGMENT 0 1 -2147483648 20.5 10.5 0\n", "bad-number", 11},
        {START "BEGIN_SEGMENT 0 1 1 20.5 10.5 0\nCONTROL_POINT 20.6 10.5 0\n"
               "END_SEGMENT 2 20.6 10.6 0\n",
         "vc-control-count", 11},
        {START "RASTER_DATA version=1 bpp=2 width=1\n", "missing-field", 11},
        {HEADER OBJECT, "missing-bounds", 0},
    };
    test_tile tile;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_FAILS(tile_from_text(&tile, NULL, cases[i].text), XPSC_E_DATA, cases[i].code);
        ck_assert_uint_eq(test_error.line, cases[i].line);
        ASSERT_FAILS(xpsc_sink_commit(tile.sink, &test_error), XPSC_E_DATA, NULL);
        tile_free(&tile);
    }
}
END_TEST

START_TEST(side_files_are_read_only_on_request)
{
    test_tile tile;

    ASSERT_FAILS(tile_from_text(&tile, NULL,
                                START "RASTER_DEF a\nRASTER_DATA version=1 bpp=1 flags=2 width=1 "
                                      "height=1 scale=1 offset=0 a.raw\n"),
                 XPSC_E_UNSUPPORTED, "side-file");
    tile_free(&tile);
}
END_TEST

START_TEST(a_polygon_needs_neither_its_planes_nor_its_definition_first)
{
    test_tile tile;

    ASSERT_OK(tile_from_text(&tile, NULL,
                             HEADER BOUNDS
                             "BEGIN_POLYGON 0 0\nBEGIN_WINDING\n"
                             "POLYGON_POINT 20.51 10.51 20.51 10.51 # plain\n"
                             "POLYGON_POINT 20.52 10.51 20.55 10.56\n"
                             "END_WINDING\nEND_POLYGON\nPOLYGON_DEF hangar #2.lin\n"));
    const xpsc_dsf_item *item = tile_next(&tile);
    REQUIRE(item->points.planes == 4 && xpsc_text_is(item->name, "hangar #2.lin"));
    ck_assert_mem_eq(item->points.values, item->points.values + 2, 2 * sizeof(double));
    tile_free(&tile);
}
END_TEST

START_TEST(awkward_strings_survive_with_a_warning)
{
    static const char *const strings[][2] = {
        {"a", ""}, {"", "b"}, {"two words", "x"}, {"a", " x # 100%"}, {"a", "line\r\nOBJECT"},
    };
    test_tile tile, copy;
    test_log log;

    log_open(&log);
    tile_begin(&tile, NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        tile_add(&tile, (xpsc_dsf_item){.name = xpsc_text_of(strings[i][0]),
                                        .value = xpsc_text_of(strings[i][1])});
        tile_add(&tile, item_of(XPSC_DSF_DEFINITION, strings[i][1], NULL, 0, 0));
    }
    tile_add(&tile, item_of(XPSC_DSF_DEFINITION, "caf\xe9.ter ", NULL, 0, 0));
    tile_end(&tile);
    char *text = tile_to_text(&tile, log.context);
    ck_assert_uint_eq(log.count, 8);
    ck_assert_str_eq(log.last.code, "beyond-dsftool");
    ASSERT_OK(tile_from_text(&copy, NULL, text));
    assert_same_tiles(&tile, &copy);
    free(text);
    tile_free(&tile);
    tile_free(&copy);
    log_close(&log);
}
END_TEST

START_TEST(values_are_printed_as_printf_prints_them)
{
    static const xpsc_dsf_scale scales[] = {
        {1, 12},       {1, 47},         {2, -1},   {65535.0f / 1024, 0},
        {3e7f, -2e7f}, {1e-7f, -1e-7f}, {1e-6f, 1}};
    const xpsc_dsf_pool pool = {scales, COUNT_OF(scales), 16, 0, 0};
    size_t count = 65535 / 5, planes = COUNT_OF(scales);
    uint32_t *raw = calloc(count * planes, sizeof *raw);
    xpsc_dsf_item item = item_of(XPSC_DSF_POLYGON, "a.xyz", NULL, count, planes);
    test_tile tile, copy;
    char wanted[64];

    REQUIRE(raw);
    for (size_t i = 0; i < count * planes; i++)
        raw[i] = (uint32_t)(i / planes * 5);
    item.points.raw = raw;
    item.points.pool = &pool;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, item);
    tile_end(&tile);

    char *text = tile_to_text(&tile, NULL);
    const char *next = strstr(text, "BEGIN_WINDING") + strlen("BEGIN_WINDING");
    for (size_t i = 0; i < count * planes; i++) {
        int size = snprintf(wanted, sizeof wanted, "%s %.9f", i % planes ? "" : "\nPOLYGON_POINT",
                            xpsc_dsf_value(scales[i % planes], 16, raw[i]));
        REQUIRE(memcmp(next, wanted, (size_t)size) == 0);
        next += size;
    }
    ASSERT_OK(tile_from_text(&copy, NULL, text));
    assert_same_tiles(&tile, &copy);
    tile_free(&tile);
    tile_free(&copy);
    free(text);
    free(raw);
}
END_TEST

/* Where no such locale is installed, this runs in the C locale. */
START_TEST(numbers_have_dots_in_any_locale)
{
    test_tile tile;

    setlocale(LC_ALL, "de_DE.UTF-8");
    ASSERT_OK(tile_from_text(&tile, NULL, HEADER BOUNDS OBJECT));
    char *text = tile_to_text(&tile, NULL);
    setlocale(LC_ALL, "C");
    ck_assert_ptr_nonnull(
        strstr(text, "\nOBJECT_AGL 0 20.500000000 10.500000000 -2.25000 90.000\n"));
    ck_assert_ptr_null(strchr(text, ','));
    free(text);
    tile_free(&tile);
}
END_TEST

TCase *text_case(void)
{
    TCase *tests = tcase_create("text");
    tcase_add_test(tests, files_as_people_save_them_give_the_same_tile);
    tcase_add_test(tests, faulty_lines_are_reported_by_number);
    tcase_add_test(tests, side_files_are_read_only_on_request);
    tcase_add_test(tests, a_polygon_needs_neither_its_planes_nor_its_definition_first);
    tcase_add_test(tests, awkward_strings_survive_with_a_warning);
    tcase_add_test(tests, values_are_printed_as_printf_prints_them);
    tcase_add_test(tests, numbers_have_dots_in_any_locale);
    return tests;
}
