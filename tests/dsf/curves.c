/* Roads and polygons as paths, and what they cost. */
#include "cases.h"
#include "dsf/costs.h"
#include "io/sink.h"
#include "sketch.h"

/* A path reads like "V0,0:7 C1,2 C3,4 V5,6 ring": each point's role, position, height and tag. */
static void expect_path(xpsc_path path, const char *expected)
{
    xpsc_sink *out = memory_sink(NULL);
    for (const xpsc_path_point *point = path.points; point < path.points + path.count; point++) {
        xpi_put_string(out, point->role == XPSC_VERTEX ? "V" : "C");
        xpi_put_number(out, point->x, 3);
        xpi_put_string(out, ",");
        xpi_put_number(out, point->y, 3);
        if (point->z != 0)
            xpi_put_format(out, "^%d", (int)point->z);
        if (point->tag != 0)
            xpi_put_format(out, ":%d", (int)point->tag);
        xpi_put_string(out, " ");
    }
    xpi_put_string(out, path.closed ? "ring" : "open");
    char *text = sink_result(out, NULL);
    ck_assert_str_eq(text, expected);
    free(text);
}

static void expect_paths(xpsc_text tile, xpsc_dsf_kind kind, const char *position,
                         const char *texture)
{
    reading in = open_tile(tile);
    const xpsc_path *paths, *textures;
    size_t count;
    next_of(&in, kind);
    ASSERT_OK(xpsc_dsf_paths(in.reader, &paths, &textures, &count, &test_error));
    REQUIRE(count == 1 && !textures == !texture);
    expect_path(paths[0], position);
    if (texture)
        expect_path(textures[0], texture);
    close_tile(&in);
}

static xpsc_text polygon(int definition, uint32_t parameter, uint32_t planes, uint32_t count,
                         const uint32_t *words, const xpsc_dsf_scale *scales)
{
    sketch tile = {0};
    add_pool(&tile, planes, count, words, scales);
    COMMANDS(&tile, 1, U16(0), 3, definition, 13, U16(parameter), U16(0), U16(count));
    return finish(&tile);
}

static xpsc_text road(const char *network, uint32_t count, const uint32_t *words)
{
    sketch tile = {.network = network};
    add_roads(&tile, count, words);
    COMMANDS(&tile, 1, U16(0), 2, U32(0), 3, 0, 6, 0, 10, U16(0), U16(count));
    return finish(&tile);
}

START_TEST(polygons_of_every_layout_become_paths)
{
    const uint32_t split[] = {0, 0, 0, 0, 10, 0, 22, 1, 10, 0, 10, 0, 10, 0, 11, 5, 20, 9, 20, 9};
    expect_paths(polygon(LINE, 0, 4, 5, split, NULL), XPSC_DSF_POLYGON,
                 "V0,0 C0,0 C-2,-1 V10,0 C11,5 C20,9 V20,9 open", NULL);
    /* The first vertex of a ring is split around its end. */
    expect_paths(polygon(DRAPED, 0, 4, 5,
                         WORDS(5, 5, 5, 5, 5, 5, 7, 5, 9, 9, 9, 9, 1, 9, 1, 9, 5, 5, 5, 4), NULL),
                 XPSC_DSF_POLYGON, "V5,5 C7,5 C9,9 V9,9 V1,9 C1,9 C5,6 ring", NULL);
    expect_paths(polygon(FACADE, 10, 5, 2, WORDS(5, 5, 1, 6, 5, 9, 9, 2, 9, 9), NULL),
                 XPSC_DSF_POLYGON, "V5,5:1 C6,5 C9,9 V9,9:2 C9,9 C4,5 ring", NULL);
    expect_paths(polygon(FACADE, 10, 3, 2, WORDS(5, 5, 1, 9, 9, 2), NULL), XPSC_DSF_POLYGON,
                 "V5,5:1 V9,9:2 ring", NULL);
    expect_paths(polygon(DRAPED, 65535, 4, 2, WORDS(5, 5, 0, 1, 9, 9, 2, 3), NULL),
                 XPSC_DSF_POLYGON, "V5,5 V9,9 ring", "V0,1 V2,3 ring");
    expect_paths(polygon(DRAPED, 65535, 8, 2,
                         WORDS(5, 5, 6, 5, 50, 50, 60, 50, 9, 9, 9, 9, 90, 90, 90, 90), NULL),
                 XPSC_DSF_POLYGON, "V5,5 C6,5 C9,9 V9,9 C9,9 C4,5 ring",
                 "V50,50 C60,50 C90,90 V90,90 C90,90 C40,50 ring");
    /* Four planes are not always a control. */
    expect_paths(polygon(FOREST, 512, 4, 2, WORDS(5, 5, 20, 300, 5, 5, 30, 300), NULL),
                 XPSC_DSF_POLYGON, "V5,5^20 V5,5^30 open", NULL);
}
END_TEST

START_TEST(a_control_on_another_grid_may_be_a_step_off_its_vertex)
{
    const xpsc_dsf_scale scales[] = {{0, 0}, {0, 0}, {131070, 0}, {131070, 0}};
    expect_paths(
        polygon(LINE, 0, 4, 3, WORDS(11, 11, 5, 6, 21, 21, 10, 10, 30, 30, 20, 15), scales),
        XPSC_DSF_POLYGON, "V11,11 V21,21 C21,21 C20,30 V30,30 open", NULL);
}
END_TEST

static const uint32_t mixed_road[] = {
    0,        0, LEVEL(1), 1, 30,       60, LEVEL(1), 0, 90,       0, LEVEL(0), 0, 110,      0,
    LEVEL(1), 0, 120,      5, LEVEL(1), 0,  130,      0, LEVEL(0), 0, 140,      0, LEVEL(2), 2};

START_TEST(a_road_is_the_same_path_in_both_encodings)
{
    const char *expected = "V0,0^1:1 C20,40 C50,40 V90,0 C110,0 C120,5 V130,0 V140,0^2:2 open";
    xpsc_text legacy = road("own.net", 7, mixed_road);
    expect_paths(migrated(legacy, XPSC_ENCODING_VC), XPSC_DSF_ROAD, expected, NULL);
    expect_paths(legacy, XPSC_DSF_ROAD, expected, NULL);
}
END_TEST

START_TEST(absolute_heights_are_not_controls)
{
    expect_paths(
        road("lib/g8/roads.net", 3, WORDS(0, 0, LEVEL(0), 1, 1, 1, LEVEL(1), 0, 2, 2, LEVEL(0), 2)),
        XPSC_DSF_ROAD, "V0,0:1 V1,1^1 V2,2:2 open", NULL);
    expect_paths(
        road("own.net", 3, WORDS(0, 0, LEVEL(40), 1, 1, 1, LEVEL(1), 0, 2, 2, LEVEL(0), 2)),
        XPSC_DSF_ROAD, "V0,0^40:1 V1,1^1 V2,2:2 open", NULL);
    expect_paths(road("own.net", 4,
                      WORDS(0, 0, LEVEL(4), 1, 1, 1, LEVEL(5), FLAG, 2, 1, LEVEL(6), FLAG, 3, 0,
                            LEVEL(7), 2)),
                 XPSC_DSF_ROAD, "V0,0^4:1 C1,1^5 C2,1^6 V3,0^7:2 open", NULL);
}
END_TEST

static xpsc_status add_part(void *total, const xpi_dsf_part *part, xpsc_error *err)
{
    (void)err;
    *(uint64_t *)total += part->plane < 0 ? part->bytes : 0;
    return XPSC_OK;
}

START_TEST(costs_are_those_of_the_files_that_migration_writes)
{
    xpsc_text tiles[2] = {road(NULL, 7, mixed_road)};
    tiles[1] = migrated(tiles[0], XPSC_ENCODING_VC);
    for (int encoding = 0; encoding < 2; encoding++) {
        xpsc_source *source = source_of_bytes(NULL, tiles[encoding]);
        xpi_dsf_cost_report report;
        uint64_t total = 0;
        xpi_dsf_cost_options options = {.on_part = add_part, .user = &total};
        ASSERT_OK(xpi_dsf_costs(source, &options, &report, &test_error));
        ck_assert_uint_eq(total, tiles[encoding].size);
        ck_assert(report.forms[0].bytes == tiles[0].size && report.forms[1].bytes == tiles[1].size);
        ck_assert(report.forms[0].road_points == 7 && report.forms[1].road_points == 8);
        ck_assert(report.forms[0].junction_bytes < report.forms[1].junction_bytes);
        ck_assert(report.lines == 1 && report.quadratics == 1 && report.cubics == 1);
        const xpsc_cost *split = &report.roads.classes[XPSC_CLASS_SPLIT];
        ck_assert(split->count == 1 && split->legacy_points == 6 && split->vc_points == 3);
        ck_assert(report.roads.classes[XPSC_CLASS_TRANSITION].legacy_points == 4);
        xpsc_source_free(source);
    }
    release(tiles[0]);
    release(tiles[1]);
}
END_TEST

TCase *curves_case(void)
{
    TCase *tests = tcase_create("curves");
    tcase_add_test(tests, polygons_of_every_layout_become_paths);
    tcase_add_test(tests, a_control_on_another_grid_may_be_a_step_off_its_vertex);
    tcase_add_test(tests, a_road_is_the_same_path_in_both_encodings);
    tcase_add_test(tests, absolute_heights_are_not_controls);
    tcase_add_test(tests, costs_are_those_of_the_files_that_migration_writes);
    return tests;
}
