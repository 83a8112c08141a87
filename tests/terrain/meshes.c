/* Triangles into strips, and any primitives into triangles. */
#include "cases.h"
#include "ground.h"

static int by_key(const void *a, const void *b)
{
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* The same for a triangle whichever corner comes first, but not if it is turned over. */
static uint64_t *sorted_keys(const xpsc_terrain_patch *patch)
{
    REQUIRE(patch->triangle_count > 0);
    uint64_t *keys = calloc(patch->triangle_count, sizeof *keys);

    REQUIRE(keys);
    for (size_t i = 0; i < patch->triangle_count; i++) {
        for (size_t first = 0; first < 3; first++) {
            uint64_t key = 0;
            for (size_t k = first; k < first + 3; k++)
                key = key << 20 |
                      (uint64_t)(32 * patch->vertices[5 * patch->triangles[3 * i + k % 3] + 2]);
            keys[i] = key > keys[i] ? key : keys[i];
        }
    }
    qsort(keys, patch->triangle_count, sizeof *keys, by_key);
    return keys;
}

static void assert_same_triangles(ground *tile, size_t index, const xpsc_terrain_patch *given)
{
    const xpsc_terrain_patch *read;

    ASSERT_OK(xpsc_terrain_get_patch(tile->terrain, index, &read, &test_error));
    ck_assert_uint_eq(read->triangle_count, given->triangle_count);
    uint64_t *before = sorted_keys(given), *after = sorted_keys(read);
    REQUIRE(memcmp(before, after, given->triangle_count * sizeof *before) == 0);
    free(before);
    free(after);
}

static void write_primitive(ground *tile, xpsc_dsf_primitive primitive, const double *vertices,
                            const uint32_t *corners, size_t count)
{
    double values[8 * 5];
    xpsc_dsf_item item = {.size = sizeof item,
                          .kind = XPSC_DSF_PRIMITIVE,
                          .primitive = primitive,
                          .points = {.count = count, .planes = 5, .values = values}};

    for (size_t i = 0; i < count; i++)
        memcpy(values + 5 * i, vertices + 5 * corners[i], 5 * sizeof *values);
    ASSERT_OK(xpsc_dsf_write(tile->writer, &item, &test_error));
}

/* The second patch has the same vertices, and comes one triangle at a time. */
START_TEST(a_mesh_keeps_its_triangles_and_their_facing)
{
    static const uint32_t sides[] = {1, 2, 7, 40, 150};
    test_random random = {(uint64_t)_i + 1};
    xpsc_terrain_patch patch = random_patch(&random, sides[_i]), empty = patch_of(NULL, 0, NULL, 0);
    const xpsc_terrain_patch *read;
    ground tile;

    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &patch, &test_error));
    empty.terrain = xpsc_text_of("b.ter");
    empty.flags = XPSC_PATCH_OVERLAY;
    empty.lod_far = 9000;
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &empty, &test_error));
    for (size_t i = 0; i < patch.triangle_count; i++)
        write_primitive(&tile, XPSC_DSF_TRIANGLES, patch.vertices, patch.triangles + 3 * i, 3);
    ground_end(&tile, NULL);

    ck_assert_uint_eq(xpsc_terrain_patch_count(tile.terrain), 2);
    assert_same_triangles(&tile, 0, &patch);
    assert_same_triangles(&tile, 1, &patch);
    ASSERT_OK(xpsc_terrain_get_patch(tile.terrain, 1, &read, &test_error));
    REQUIRE(xpsc_text_is(read->terrain, "b.ter") && read->flags == 2 && read->lod_far == 9000);
    ck_assert_uint_eq(read->vertex_count, patch.vertex_count);
    REQUIRE(xpsc_terrain_get_patch(tile.terrain, 2, &read, &test_error) == XPSC_END);
    ground_free(&tile);
    free_patch(&patch);
}
END_TEST

/* Repeats, flipped neighbours, empty triangles, and many on one edge or around one vertex. */
START_TEST(a_tangle_keeps_its_triangles_too)
{
    enum {
        VERTICES = 200,
        TRIANGLES = 3000
    };
    static const uint64_t choices[] = {3, 5, 12, 40, VERTICES};
    static double vertices[VERTICES][5];
    static uint32_t corners[3 * TRIANGLES];
    test_random random = {(uint64_t)_i + 1};
    ground tile;

    for (size_t i = 0; i < VERTICES; i++) {
        vertices[i][0] = random_between(&random, 12.51, _i % 2 ? 12.52 : 12.54);
        vertices[i][1] = random_between(&random, 47.51, 47.52);
        vertices[i][2] = (double)i / 32;
    }
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = _i >= 8 && i % 3 == 0 ? 0 : (uint32_t)random_below(&random, choices[_i / 2]);
    xpsc_terrain_patch patch = patch_of(vertices[0], VERTICES, corners, TRIANGLES);
    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &patch, &test_error));
    ground_end(&tile, NULL);
    assert_same_triangles(&tile, 0, &patch);
    ground_free(&tile);
}
END_TEST

START_TEST(a_long_ribbon_costs_less_than_one_index_for_each_triangle)
{
    enum {
        VERTICES = 2000
    };
    static double vertices[VERTICES][5];
    static uint32_t corners[VERTICES - 2][3];
    test_random random = {1};
    ground tile;

    for (uint32_t i = 0; i < VERTICES; i++) {
        vertices[i][0] = random_between(&random, 12.51, 12.52);
        vertices[i][1] = random_between(&random, 47.51, 47.52);
        vertices[i][2] = i / 32.0;
        if (i >= 2)
            memcpy(corners[i - 2], (uint32_t[]){i - 2 + i % 2, i - 1 - i % 2, i}, sizeof *corners);
    }
    xpsc_terrain_patch patch = patch_of(vertices[0], VERTICES, corners[0], VERTICES - 2);
    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &patch, &test_error));
    ground_end(&tile, NULL);
    assert_same_triangles(&tile, 0, &patch);
    /* Four bytes of each vertex are its position. As a list it would take ten. */
    ck_assert_uint_lt(xpsc_sink_data(tile.sink).size, 6 * VERTICES);
    ground_free(&tile);
}
END_TEST

START_TEST(strips_and_fans_are_read_as_opengl_draws_them)
{
    static const double vertices[] = {12.1, 47.1, 0, 0, 0, 12.1, 47.2, 1, 0, 0, 12.2, 47.1, 2, 0, 0,
                                      12.2, 47.2, 3, 0, 0, 12.3, 47.1, 4, 0, 0};
    static const uint32_t in_turn[] = {0, 1, 2, 3, 4};
    static const uint32_t wanted[] = {0, 1, 2, 2, 1, 3, 2, 3, 4, 0, 1,
                                      2, 0, 2, 3, 0, 3, 4, 0, 1, 2};
    xpsc_terrain_patch empty = patch_of(NULL, 0, NULL, 0);
    const xpsc_terrain_patch *read;
    ground tile;

    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &empty, &test_error));
    write_primitive(&tile, XPSC_DSF_STRIP, vertices, in_turn, 5);
    write_primitive(&tile, XPSC_DSF_FAN, vertices, in_turn, 5);
    write_primitive(&tile, XPSC_DSF_STRIP, vertices, in_turn, 2);
    write_primitive(&tile, XPSC_DSF_TRIANGLES, vertices, in_turn, 5);
    ground_end(&tile, NULL);
    ASSERT_OK(xpsc_terrain_get_patch(tile.terrain, 0, &read, &test_error));
    REQUIRE(read->triangle_count == 7 && read->vertex_count == 5 && read->planes == 5);
    ck_assert_mem_eq(read->triangles, wanted, sizeof wanted);
    for (size_t i = 0; i < 5; i++)
        REQUIRE(read->vertices[5 * i + 2] == (double)i && read->elevations[i] == (double)i);
    ground_free(&tile);
}
END_TEST

START_TEST(a_corner_past_the_vertices_spoils_the_tile)
{
    static const double vertices[] = {12.1, 47.1, 0, 0, 0, 12.1, 47.2, 0, 0, 0};
    xpsc_terrain_patch patch = patch_of(vertices, 2, (const uint32_t[]){0, 1, 2}, 1);
    ground tile;

    ground_begin(&tile);
    ASSERT_FAILS(xpsc_dsf_write_patch(tile.writer, &patch, &test_error), XPSC_E_ARGUMENT,
                 "bad-item");
    ASSERT_FAILS(xpsc_sink_commit(tile.sink, &test_error), XPSC_E_ARGUMENT, NULL);
    ground_free(&tile);
}
END_TEST

static const struct {
    double heights[3];
    size_t pools;
} slopes[] = {
    {{1400.03125, 1600, 3447}, 1},  /* Within 65535 steps, wherever those begin. */
    {{1600, 1400.03125, -400}, 1},  /* The same from above. */
    {{-400, 8848, 4001}, 1},        /* Whole metres. */
    {{-32768, 0, 4001}, 1},         /* With a vertex that takes the raster's height. */
    {{0, 2047.96875, 1}, 1},        /* Every step is used. */
    {{0, 2048.03125, 1}, 2},        /* Too far apart. */
    {{0, 4000, 0.03125}, 2},        /* A fine height after coarse ones. */
    {{0.03125, 3e5, -9000.125}, 3}, /* Beyond any band. */
};

START_TEST(heights_share_a_pool_if_it_can_hold_them_exactly)
{
    static const uint32_t corners[] = {0, 1, 2};
    const double *heights = slopes[_i].heights;
    const double vertices[] = {12, 47, heights[0], 0,  0,          12, 47.01, heights[1],
                               0,  0,  12.01,      47, heights[2], 0,  0};
    xpsc_terrain_patch patch = patch_of(vertices, 3, corners, 1);
    xpsc_dsf_write_report report = {.size = sizeof report};
    const xpsc_terrain_patch *read;
    ground tile;

    ground_begin(&tile);
    for (int twice = 0; twice < 2; twice++)
        ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &patch, &test_error));
    ASSERT_OK(xpsc_dsf_writer_finish(tile.writer, &report, &test_error));
    xpsc_dsf_writer_free(tile.writer);
    tile.writer = NULL;
    ground_end(&tile, NULL);

    ck_assert_uint_eq(report.pools, slopes[_i].pools);
    ck_assert_uint_eq(report.points, 3);
    ASSERT_OK(xpsc_terrain_get_patch(tile.terrain, 1, &read, &test_error));
    for (size_t i = 0; i < 3; i++)
        ck_assert_double_eq_tol(read->vertices[5 * read->triangles[i] + 2], heights[i], 1e-9);
    ground_free(&tile);
}
END_TEST

TCase *meshes_case(void)
{
    TCase *tests = tcase_create("meshes");
    tcase_add_loop_test(tests, a_mesh_keeps_its_triangles_and_their_facing, 0, 5);
    tcase_add_loop_test(tests, a_tangle_keeps_its_triangles_too, 0, 10);
    tcase_add_test(tests, a_long_ribbon_costs_less_than_one_index_for_each_triangle);
    tcase_add_test(tests, strips_and_fans_are_read_as_opengl_draws_them);
    tcase_add_test(tests, a_corner_past_the_vertices_spoils_the_tile);
    tcase_add_loop_test(tests, heights_share_a_pool_if_it_can_hold_them_exactly, 0,
                        (int)COUNT_OF(slopes));
    return tests;
}
