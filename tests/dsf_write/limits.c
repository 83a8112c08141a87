/* Items that are larger than a pool, a list or a range. */
#include "cases.h"
#include "tiles.h"

#include <math.h>

/* Vertex `i` has the elevation i / 32, which is stored exactly and so tells it apart. */
static double *numbered_vertices(size_t count, double spread)
{
    double *values = calloc(count * 5, sizeof *values);
    test_random random = {7};

    REQUIRE(values);
    for (size_t i = 0; i < count; i++) {
        values[5 * i] = 12.495 + random_between(&random, 0, spread);
        values[5 * i + 1] = 47.51 + random_between(&random, 0, spread);
        values[5 * i + 2] = (double)i / 32;
    }
    return values;
}

static void corners_of(xpsc_dsf_primitive primitive, size_t triangle, size_t corners[3])
{
    size_t first = primitive == XPSC_DSF_TRIANGLES ? 3 * triangle : triangle;
    size_t turned = primitive == XPSC_DSF_STRIP && triangle % 2;

    corners[0] = primitive == XPSC_DSF_FAN ? 0 : first + turned;
    corners[1] = first + 1 - turned;
    corners[2] = first + 2;
}

static size_t triangles_in(xpsc_dsf_primitive primitive, size_t count)
{
    return primitive == XPSC_DSF_TRIANGLES ? count / 3 : count - 2;
}

START_TEST(long_primitives_keep_their_triangles)
{
    static const size_t counts[] = {255, 258, 507, 510, 300000};
    xpsc_dsf_primitive primitive = (xpsc_dsf_primitive)(_i % 3);
    size_t count = counts[_i / 3], seen = 0, got[3], wanted[3];
    double *values = numbered_vertices(count, 0.01);
    xpsc_dsf_item item = item_of(XPSC_DSF_PRIMITIVE, NULL, values, count, 5);
    const xpsc_dsf_item *read;
    test_tile tile;

    item.primitive = primitive;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, item_of(XPSC_DSF_PATCH, "a.ter", NULL, 0, 5));
    tile_add(&tile, item);
    tile_end(&tile);

    REQUIRE(tile_next(&tile)->kind == XPSC_DSF_PATCH);
    while ((read = tile_next(&tile))) {
        for (size_t i = 0; i < triangles_in(read->primitive, read->points.count); i++) {
            corners_of(read->primitive, i, got);
            corners_of(primitive, seen++, wanted);
            for (size_t k = 0; k < 3; k++) {
                const double *a = read->points.values + 5 * got[k], *b = values + 5 * wanted[k];
                REQUIRE(a[2] == b[2] && metres_apart(a[0], a[1], b[0], b[1]) < 0.04);
            }
        }
    }
    ck_assert_uint_eq(seen, triangles_in(primitive, count));
    tile_free(&tile);
    free(values);
}
END_TEST

START_TEST(crowded_objects_and_polygons_fill_several_pools)
{
    size_t count = 300000, each = _i ? 4000 : 1, planes = _i ? 2 : 3;
    double *values = calloc(count * planes, sizeof *values);
    test_tile tile;

    REQUIRE(values);
    for (size_t i = 0; i < count; i++) {
        size_t row = i / 600;
        values[planes * i] = 12.51 + (double)(i % 600) / 60000;
        values[planes * i + 1] = 47.51 + (double)row / 60000;
    }
    tile_begin(&tile, NULL, NULL);
    for (size_t i = 0; i < count; i += each)
        tile_add(&tile, item_of(_i ? XPSC_DSF_POLYGON : XPSC_DSF_OBJECT, _i ? "a.for" : "a.obj",
                                values + planes * i, each, planes));
    tile_end(&tile);
    ck_assert_uint_eq(tile.report.pools, 5);

    for (size_t i = 0; i < count; i += each) {
        const xpsc_dsf_item *read = tile_next(&tile);
        REQUIRE(read && read->points.count == each);
        for (size_t k = 0; k < each * planes; k++)
            REQUIRE(fabs(read->points.values[k] - values[planes * i + k]) < 2.4e-7);
    }
    ck_assert_ptr_null(tile_next(&tile));
    tile_free(&tile);
    free(values);
}
END_TEST

START_TEST(long_roads_read_back)
{
    static const size_t counts[] = {302, 65535, 140000}, chains[] = {1, 1, 3};
    size_t count = counts[_i], pieces = 0;
    double *values = calloc(count * 4, sizeof *values);
    test_tile tile;

    REQUIRE(values);
    for (size_t i = 0; i < count; i++) {
        values[4 * i] = 12 + (double)i / (double)count;
        values[4 * i + 1] = 47.5;
        values[4 * i + 2] = i % 4 != 0 && i % 4 != 3; /* Cubics, with a line after each. */
    }
    values[3] = 1;
    values[4 * count - 1] = 2;
    xpsc_dsf_item road = item_of(XPSC_DSF_ROAD, "lib/g10/roads.net", values, count, 4);
    road.draped = true;
    tile_begin(&tile, NULL, NULL);
    tile_add(&tile, road);
    tile_add(&tile, road);
    tile_end(&tile);

    double junction = 1;
    for (size_t start = 0; start + 1 < count; pieces++) {
        const xpsc_dsf_points *read = &tile_next(&tile)->points;
        REQUIRE(read->values[3] == junction && read->values[2] == 0);
        for (size_t i = 0; i < read->count; i++)
            REQUIRE(fabs(read->values[4 * i] - values[4 * (start + i)]) < 1.2e-10 &&
                    read->values[4 * i + 2] == values[4 * (start + i) + 2]);
        junction = read->values[4 * read->count - 1];
        start += read->count - 1;
    }
    ck_assert_double_eq(junction, 2);
    ck_assert_uint_eq(pieces, chains[_i]);
    ck_assert_double_eq(tile_next(&tile)->points.values[0], 12);
    tile_free(&tile);
    free(values);
}
END_TEST

START_TEST(a_polygon_beyond_one_pool_spoils_the_output)
{
    double *values = numbered_vertices(65536, 0.01);
    xpsc_dsf_item polygon = item_of(XPSC_DSF_POLYGON, "a.xyz", values, 65536, 5);
    test_tile tile;

    tile_begin(&tile, NULL, NULL);
    ASSERT_FAILS(xpsc_dsf_write(tile.writer, &polygon, &test_error), XPSC_E_UNSUPPORTED,
                 "beyond-format");
    ASSERT_FAILS(xpsc_dsf_writer_finish(tile.writer, NULL, &test_error), XPSC_E_UNSUPPORTED, NULL);
    ASSERT_FAILS(xpsc_sink_commit(tile.sink, &test_error), XPSC_E_UNSUPPORTED, NULL);
    tile_free(&tile);
    free(values);
}
END_TEST

TCase *limits_case(void)
{
    TCase *tests = tcase_create("limits");
    tcase_add_loop_test(tests, long_primitives_keep_their_triangles, 0, 15);
    tcase_add_loop_test(tests, crowded_objects_and_polygons_fill_several_pools, 0, 2);
    tcase_add_loop_test(tests, long_roads_read_back, 0, 3);
    tcase_add_test(tests, a_polygon_beyond_one_pool_spoils_the_output);
    return tests;
}
