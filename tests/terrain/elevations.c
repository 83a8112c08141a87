/* The height of the ground. */
#include "cases.h"
#include "ground.h"

#include <math.h>

static double slope(double lon, double lat)
{
    return 100 + 700 * (lon - 12) - 300 * (lat - 47);
}

/* The larger count is answered cell by cell. */
START_TEST(a_plane_has_its_height_everywhere_and_no_gaps)
{
    size_t count = _i ? 20000 : 2000;
    test_random random = {(uint64_t)_i + 1};
    xpsc_terrain_patch patch = random_patch(&random, 30);
    xpsc_point *positions = calloc(count, sizeof *positions);
    double *metres = calloc(count, sizeof *metres), *vertices = (double *)patch.vertices;
    const xpsc_terrain_patch *read;
    ground tile;

    REQUIRE(positions && metres);
    for (size_t i = 0; i < patch.vertex_count; i++)
        vertices[5 * i + 2] = slope(vertices[5 * i], vertices[5 * i + 1]);
    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write_patch(tile.writer, &patch, &test_error));
    ground_end(&tile, NULL);

    /* Every vertex, the tile's corners among them; then the middles of edges; then anywhere. */
    ASSERT_OK(xpsc_terrain_get_patch(tile.terrain, 0, &read, &test_error));
    for (size_t i = 0; i < count; i++) {
        const double *a =
            read->vertices + 5 * (i < read->vertex_count ? i : read->triangles[i % 1800 * 3]);
        const double *b =
            i < read->vertex_count ? a : read->vertices + 5 * read->triangles[i % 1800 * 3 + 1];
        positions[i] = i < 1800 ? (xpsc_point){(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}
                                : (xpsc_point){random_between(&random, 12, 13),
                                               random_between(&random, 47, 48)};
    }
    positions[count - 1] = (xpsc_point){13.000001, 47.5};
    positions[count - 2] = (xpsc_point){NAN, INFINITY};
    ASSERT_OK(xpsc_terrain_elevations(tile.terrain, positions, count, metres, &test_error));
    for (size_t i = 0; i < count - 2; i++)
        REQUIRE(fabs(metres[i] - slope(positions[i].x, positions[i].y)) < 0.017);
    REQUIRE(isnan(metres[count - 1]) && isnan(metres[count - 2]));
    ground_free(&tile);
    free_patch(&patch);
    free(positions);
    free(metres);
}
END_TEST

/* The north-west half of the tile. */
static void add_half(ground *tile, uint32_t flags, double height)
{
    const double vertices[] = {12, 47, height, 0, 0, 12, 48, height, 0, 0, 13, 48, height, 0, 0};
    xpsc_terrain_patch patch = patch_of(vertices, 3, (const uint32_t[]){0, 1, 2}, 1);

    patch.flags = flags;
    ASSERT_OK(xpsc_dsf_write_patch(tile->writer, &patch, &test_error));
}

static double height_at(ground *tile, double lon, double lat)
{
    double metres;
    ASSERT_OK(
        xpsc_terrain_elevations(tile->terrain, &(xpsc_point){lon, lat}, 1, &metres, &test_error));
    return metres;
}

START_TEST(the_highest_solid_patch_is_the_ground)
{
    ground tile;

    ground_begin(&tile);
    add_half(&tile, XPSC_PATCH_SOLID, -20);
    add_half(&tile, XPSC_PATCH_SOLID | XPSC_PATCH_OVERLAY, -10);
    add_half(&tile, XPSC_PATCH_SOLID, -30);
    add_half(&tile, XPSC_PATCH_OVERLAY, 50);
    ground_end(&tile, NULL);
    ck_assert_double_eq(height_at(&tile, 12.25, 47.75), -10);
    ck_assert_double_nan(height_at(&tile, 12.75, 47.25));
    ground_free(&tile);
}
END_TEST

/* The peak in the raster's middle is not the ground, since no vertex stands on it. */
START_TEST(vertices_take_their_heights_from_the_raster)
{
    xpsc_dsf_item raster = {
        .size = sizeof raster,
        .kind = XPSC_DSF_RASTER,
        .name = xpsc_text_of(_i ? "other" : "elevation"),
        .raster = {3, 3, 2, 1000, XPSC_RASTER_UNSIGNED | XPSC_RASTER_ON_EDGES, 1, 1},
        .value = {"\0\0\0\0\xff\0\x10\0\x30", 9}};
    const xpsc_terrain_patch *read;
    test_log log;
    ground tile;

    log_open(&log);
    ground_begin(&tile);
    ASSERT_OK(xpsc_dsf_write(tile.writer, &raster, &test_error));
    add_half(&tile, XPSC_PATCH_SOLID, -32768);
    ground_end(&tile, log.context);
    double metres = height_at(&tile, 12.5, 47.5);
    ASSERT_OK(xpsc_terrain_get_patch(tile.terrain, 0, &read, &test_error));
    ck_assert_double_eq(read->vertices[2], -32768);
    if (_i)
        REQUIRE(isnan(metres) && isnan(read->elevations[0]));
    else
        REQUIRE(metres == 1048 &&
                read->elevations[0] + read->elevations[1] + read->elevations[2] == 3128);
    ck_assert_str_eq(log.codes, _i ? "no-elevation" : "");
    ground_free(&tile);
    log_close(&log);
}
END_TEST

TCase *elevations_case(void)
{
    TCase *tests = tcase_create("elevations");
    tcase_add_loop_test(tests, a_plane_has_its_height_everywhere_and_no_gaps, 0, 2);
    tcase_add_test(tests, the_highest_solid_patch_is_the_ground);
    tcase_add_loop_test(tests, vertices_take_their_heights_from_the_raster, 0, 2);
    return tests;
}
