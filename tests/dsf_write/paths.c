/* Polygons and roads written from paths. */
#include "cases.h"
#include "tiles.h"

#include <math.h>

#define VERTICES 12

typedef struct drawing {
    xpsc_path_point points[3 * VERTICES], texture_points[3 * VERTICES];
    xpsc_path path, texture;
} drawing;

static xpsc_path_point near(test_random *random, xpsc_path_point to, double reach)
{
    return (xpsc_path_point){to.x + random_between(random, reach / 9, reach),
                             to.y - random_between(random, reach / 9, reach), 0, XPSC_CONTROL, 0};
}

/* Lines and curves in random turn, with smooth, split and missing handles. */
static void draw(test_random *random, drawing *out, bool closed, uint32_t walls)
{
    xpsc_path_point vertices[VERTICES + 1];
    size_t count = 0;

    for (size_t i = 0; i < VERTICES; i++)
        vertices[i] =
            (xpsc_path_point){12.5 + 0.004 * cos((double)i / 2), 47.5 + 0.004 * sin((double)i / 2),
                              0, XPSC_VERTEX, (uint32_t)random_below(random, walls)};
    vertices[VERTICES] = vertices[0];
    for (size_t i = 0; i < VERTICES; i++) {
        xpsc_path_point *at = &out->points[count++];
        *at = vertices[i];
        if ((i + 1 == VERTICES && !closed) || (i > 0 && random_below(random, 3) == 0))
            continue;
        at[1] = near(random, *at, random_below(random, 4) ? 0.001 : 0);
        if (i > 0 && at[-1].role == XPSC_CONTROL && random_below(random, 2))
            at[1] =
                (xpsc_path_point){2 * at->x - at[-1].x, 2 * at->y - at[-1].y, 0, XPSC_CONTROL, 0};
        at[2] = near(random, vertices[i + 1], 0.001);
        count += 2;
    }
    for (size_t i = 0; i < count; i++) {
        xpsc_path_point *texture = &out->texture_points[i];
        *texture = out->points[i];
        texture->x = (texture->x - 12.5) * 50 + 0.5;
        texture->y = (texture->y - 47.5) * 50 + 0.5;
        if (texture->role == XPSC_CONTROL)
            *texture = near(random, *texture, 0.01);
    }
    out->path = (xpsc_path){out->points, count, closed};
    out->texture = (xpsc_path){out->texture_points, count, closed};
}

static void assert_alike(xpsc_path got, xpsc_path wanted, double tolerance, bool tags)
{
    ck_assert_uint_eq(got.count, wanted.count);
    REQUIRE(got.closed == wanted.closed);
    for (size_t i = 0; i < got.count; i++) {
        REQUIRE(got.points[i].role == wanted.points[i].role);
        REQUIRE(fabs(got.points[i].x - wanted.points[i].x) <= tolerance);
        REQUIRE(fabs(got.points[i].y - wanted.points[i].y) <= tolerance);
        REQUIRE(!tags || got.points[i].tag == wanted.points[i].tag);
    }
}

static xpsc_path only_path(test_tile *tile, const xpsc_path **textures)
{
    const xpsc_path *paths;
    size_t count;

    ASSERT_OK(xpsc_dsf_paths(tile->reader, &paths, textures, &count, &test_error));
    REQUIRE(count == 1);
    return paths[0];
}

static xpsc_status write_path(test_tile *tile, xpsc_dsf_item item, xpsc_path path,
                              xpsc_encoding encoding)
{
    return xpsc_dsf_write_paths(tile->writer, &item, &path, NULL, 1, encoding, &test_error);
}

START_TEST(every_curved_layout_reads_back)
{
    static const struct {
        const char *name;
        uint32_t parameter, walls;
        size_t planes;
        bool closed;
    } layouts[] = {
        {"a.lin", 0, 1, 4, false},  {"a.lin", 1, 1, 4, true},     {"a.str", 20, 1, 4, false},
        {"a.pol", 90, 1, 4, true},  {"a.pol", 65535, 1, 8, true}, {"a.fac", 12, 1, 4, true},
        {"a.fac", 12, 40, 5, true},
    };
    size_t which = (size_t)_i % COUNT_OF(layouts);
    xpsc_dsf_item item = item_of(XPSC_DSF_POLYGON, layouts[which].name, NULL, 0, 0);
    bool textured = layouts[which].planes == 8;
    test_random random = {(uint64_t)_i + 1};
    const xpsc_path *textures;
    drawing shape;
    test_tile tile, again;

    item.parameter = layouts[which].parameter;
    draw(&random, &shape, layouts[which].closed, layouts[which].walls);
    tile_begin(&tile, NULL, NULL);
    ASSERT_OK(xpsc_dsf_write_paths(tile.writer, &item, &shape.path,
                                   textured ? &shape.texture : NULL, 1, XPSC_ENCODING_LEGACY,
                                   &test_error));
    tile_end(&tile);
    const xpsc_dsf_item *read = tile_next(&tile);
    ck_assert_uint_eq(read->points.planes, layouts[which].planes);
    xpsc_path path = only_path(&tile, &textures);
    assert_alike(path, shape.path, 1.5 / 32 / 65535, true);
    if (textured)
        assert_alike(textures[0], shape.texture, 1.5 / 65535, false);

    /* With the item's own pool, paths that were read are written without moving. */
    tile_begin(&again, NULL, &(xpsc_dsf_write_options){sizeof(xpsc_dsf_write_options), 1, 0});
    ASSERT_OK(xpsc_dsf_write_paths(again.writer, read, &path, textures, 1, XPSC_ENCODING_LEGACY,
                                   &test_error));
    tile_end(&again);
    assert_same_tiles(&tile, &again);
    tile_free(&tile);
    tile_free(&again);
}
END_TEST

static const xpsc_path_point loop[] = {
    {12.5, 47.5, 0, XPSC_VERTEX, 0},
    {12.504, 47.5, 0, XPSC_CONTROL, 0},
    {12.5, 47.504, 0, XPSC_CONTROL, 0},
};

START_TEST(a_loop_is_not_lost_in_its_one_vertex)
{
    test_tile tile;

    tile_begin(&tile, NULL, NULL);
    ASSERT_OK(write_path(&tile, item_of(XPSC_DSF_POLYGON, "a.pol", NULL, 0, 0),
                         (xpsc_path){loop, 3, true}, XPSC_ENCODING_LEGACY));
    tile_end(&tile);
    tile_next(&tile);
    xpsc_path path = only_path(&tile, NULL);
    ck_assert_uint_eq(path.count, 6);
    ck_assert_double_eq_tol(path.points[3].x, 12.5015, 3e-7);
    ck_assert_double_eq_tol(path.points[3].y, 47.5015, 3e-7);
    tile_free(&tile);
}
END_TEST

START_TEST(a_closed_string_repeats_its_first_point)
{
    static const xpsc_path_point corners[] = {{12.5, 47.5, 0, XPSC_VERTEX, 0},
                                              {12.51, 47.5, 0, XPSC_VERTEX, 0},
                                              {12.5, 47.51, 0, XPSC_VERTEX, 0}};
    test_tile tile;

    tile_begin(&tile, NULL, NULL);
    ASSERT_OK(write_path(&tile, item_of(XPSC_DSF_POLYGON, "a.str", NULL, 0, 0),
                         (xpsc_path){corners, 3, true}, XPSC_ENCODING_LEGACY));
    tile_end(&tile);
    const xpsc_dsf_points *points = &tile_next(&tile)->points;
    REQUIRE(points->count == 4 && points->planes == 2);
    ck_assert_mem_eq(points->raw, points->raw + 6, 2 * sizeof *points->raw);
    tile_free(&tile);
}
END_TEST

START_TEST(curves_that_have_no_form_are_refused)
{
    static const struct {
        const char *name, *code;
        xpsc_dsf_kind kind;
        xpsc_encoding encoding;
        xpsc_status status;
    } cases[] = {
        {"a.pol", "vc-polygon", XPSC_DSF_POLYGON, XPSC_ENCODING_VC, XPSC_E_VC_POLYGON},
        {"a.for", "cannot-curve", XPSC_DSF_POLYGON, XPSC_ENCODING_LEGACY, XPSC_E_UNSUPPORTED},
        {"a.net", "absolute-curve", XPSC_DSF_ROAD, XPSC_ENCODING_LEGACY, XPSC_E_UNSUPPORTED},
        {"a.obj", "bad-item", XPSC_DSF_OBJECT, XPSC_ENCODING_LEGACY, XPSC_E_ARGUMENT},
    };
    test_tile tile;

    tile_begin(&tile, NULL, NULL);
    ASSERT_FAILS(write_path(&tile, item_of(cases[_i].kind, cases[_i].name, NULL, 0, 0),
                            (xpsc_path){loop, 3, true}, cases[_i].encoding),
                 cases[_i].status, cases[_i].code);
    tile_free(&tile);
}
END_TEST

START_TEST(roads_read_back_from_either_encoding)
{
    xpsc_dsf_item item = item_of(XPSC_DSF_ROAD, "lib/g10/roads.net", NULL, 0, 0);
    xpsc_encoding encoding = (xpsc_encoding)(_i % 2);
    test_random random = {(uint64_t)_i + 1};
    drawing shape;
    test_tile tile;

    item.draped = true;
    draw(&random, &shape, false, 1);
    shape.points[0].tag = 1;
    shape.points[shape.path.count - 1].tag = 2;
    tile_begin(&tile, NULL, NULL);
    ASSERT_OK(write_path(&tile, item, shape.path, encoding));
    tile_end(&tile);
    const xpsc_dsf_points *points = &tile_next(&tile)->points;
    ck_assert_uint_eq(points->raw[7], encoding == XPSC_ENCODING_VC ? 0xFFFFFFFF : 0);
    ck_assert_double_eq(points->values[6], encoding == XPSC_ENCODING_VC ? 0 : 1);
    REQUIRE(points->pool->scales[3].scale == 0 && points->pool->scales[3].offset == 0);
    assert_alike(only_path(&tile, NULL), shape.path, 1.2e-10, true);
    tile_free(&tile);
}
END_TEST

START_TEST(the_writer_knows_which_networks_are_draped)
{
    static const struct {
        const char *network, *codes;
        double z, inner;
        bool draped;
    } cases[] = {
        {"lib/g10/roads.net", "", 1, 0, false},
        {"lib/g10/roads_EU.net", "", 1, 0, false},
        {"lib/g10/roads.net", "wrong-draping", 350, 350, false},
        {"lib/g8/roads.net", "", 1, 1, false},
        {"lib/g8/roads.net", "wrong-draping", 1, 0, true},
        {"mine.net", "", 1, 1, false},
    };
    xpsc_dsf_item item = item_of(XPSC_DSF_ROAD, cases[_i].network, NULL, 0, 0);
    const xpsc_path_point line[] = {{12.1, 47.1, cases[_i].z, XPSC_VERTEX, 0},
                                    {12.2, 47.1, cases[_i].z, XPSC_VERTEX, 0},
                                    {12.2, 47.2, cases[_i].z, XPSC_VERTEX, 0}};
    test_tile tile;
    test_log log;

    log_open(&log);
    item.draped = cases[_i].draped;
    tile_begin(&tile, log.context, NULL);
    ASSERT_OK(write_path(&tile, item, (xpsc_path){line, 3, false}, XPSC_ENCODING_LEGACY));
    tile_end(&tile);
    const double *values = tile_next(&tile)->points.values;
    REQUIRE(values[2] == cases[_i].z && values[6] == cases[_i].inner && values[10] == cases[_i].z);
    ck_assert_str_eq(log.codes, cases[_i].codes);
    tile_free(&tile);
    log_close(&log);
}
END_TEST

START_TEST(ends_meet_by_position_even_when_a_control_is_outside_the_tile)
{
    static const xpsc_path_point bend[] = {{12, 47.3, 0, XPSC_VERTEX, 0},
                                           {12.02, 47.3, 0, XPSC_CONTROL, 0},
                                           {12.03, 47.31, 0, XPSC_CONTROL, 0},
                                           {12.03, 47.33, 1, XPSC_VERTEX, 0}};
    static const xpsc_path_point wide[] = {{12.03, 47.33, 0, XPSC_VERTEX, 7},
                                           {11.999, 47.34, 0, XPSC_CONTROL, 0},
                                           {12.04, 47.35, 0, XPSC_CONTROL, 0},
                                           {12.03, 47.36, 0, XPSC_VERTEX, 0}};
    xpsc_dsf_item item = item_of(XPSC_DSF_ROAD, "lib/g10/roads.net", NULL, 0, 0);
    double first[12];
    test_tile tile;

    item.draped = true;
    tile_begin(&tile, NULL, NULL);
    ASSERT_OK(write_path(&tile, item, (xpsc_path){bend, 4, false}, XPSC_ENCODING_LEGACY));
    ASSERT_OK(write_path(&tile, item, (xpsc_path){wide, 4, false}, XPSC_ENCODING_LEGACY));
    tile_end(&tile);
    const xpsc_dsf_points *points = &tile_next(&tile)->points;
    ck_assert_uint_eq(points->count, 3); /* The bend is a quadratic. */
    memcpy(first, points->values, sizeof first);
    REQUIRE(first[0] == 12 && first[3] == 8 && first[10] == 1 && first[11] == 7);
    const double *second = tile_next(&tile)->points.values;
    REQUIRE(second[0] == first[8] && second[1] == first[9] && second[3] == 7 && second[15] == 9);
    ck_assert_double_eq_tol(second[4], 11.999, 1e-9);
    tile_free(&tile);
}
END_TEST

TCase *paths_case(void)
{
    TCase *tests = tcase_create("paths");
    tcase_add_loop_test(tests, every_curved_layout_reads_back, 0, 70);
    tcase_add_test(tests, a_loop_is_not_lost_in_its_one_vertex);
    tcase_add_test(tests, a_closed_string_repeats_its_first_point);
    tcase_add_loop_test(tests, curves_that_have_no_form_are_refused, 0, 4);
    tcase_add_loop_test(tests, roads_read_back_from_either_encoding, 0, 10);
    tcase_add_test(tests, ends_meet_by_position_even_when_a_control_is_outside_the_tile);
    tcase_add_loop_test(tests, the_writer_knows_which_networks_are_draped, 0, 6);
    return tests;
}
