/* Rasters as values, and changing them in a tile. */
#include "cases.h"
#include "ground.h"

#include <math.h>

static xpsc_raster raster_of(const char *name, xpsc_dsf_raster header, const char *samples)
{
    return (xpsc_raster){
        .size = sizeof(xpsc_raster),
        .name = xpsc_text_of(name),
        .header = header,
        .samples = {samples, (size_t)header.width * header.height * header.sample_size}};
}

/* Make `result` from a tile, and load it. */
static void splice(const ground *tile, const xpsc_raster *rasters, size_t count, ground *result)
{
    xpsc_source *source = source_of_bytes(NULL, xpsc_sink_data(tile->sink));

    *result = (ground){.sink = memory_sink(NULL)};
    ASSERT_OK(xpsc_dsf_set_rasters(source, result->sink, rasters, count, NULL, &test_error));
    xpsc_source_free(source);
    ground_end(result, NULL);
}

START_TEST(every_kind_of_sample_goes_both_ways)
{
    static const struct {
        uint16_t flags;
        uint8_t size;
        const char *samples;
        double values[2], beyond;
    } cases[] = {
        {XPSC_RASTER_FLOAT, 4, "\0\0\xc0\x3f\0\0\x20\xc1", {13, -10}, 1e39},
        {XPSC_RASTER_SIGNED, 1, "\x7f\x80", {264, -246}, 265},
        {XPSC_RASTER_SIGNED, 2, "\x01\x01\xff\xff", {524, 8}, -65528},
        {XPSC_RASTER_SIGNED, 4, "\0\0\1\0\0\0\0\x80", {131082, -4294967286}, NAN},
        {XPSC_RASTER_UNSIGNED, 1, "\0\xff", {10, 520}, 8},
        {XPSC_RASTER_UNSIGNED, 2, "\1\0\xff\xff", {12, 131080}, 131082},
        {XPSC_RASTER_UNSIGNED, 4, "\1\0\0\0\xff\xff\xff\xff", {12, 8589934600}, 9e9},
        {XPSC_RASTER_NORMALISED, 1, "\x33\xff", {10.4, 12}, 12.1},
    };
    xpsc_dsf_raster header = {2, 1, 2, 10, cases[_i].flags, 1, cases[_i].size};
    xpsc_raster raster = raster_of("a", header, cases[_i].samples);
    double values[2];
    char samples[8];

    ASSERT_OK(xpsc_raster_values(&raster, values, &test_error));
    ck_assert_double_eq_tol(values[0], cases[_i].values[0], 1e-12);
    ck_assert_double_eq(values[1], cases[_i].values[1]);
    ASSERT_OK(xpsc_raster_encode(&header, values, samples, &test_error));
    ck_assert_mem_eq(samples, cases[_i].samples, raster.samples.size);
    values[1] = cases[_i].beyond;
    ASSERT_FAILS(xpsc_raster_encode(&header, values, samples, &test_error), XPSC_E_ARGUMENT, NULL);
    raster.samples.size--;
    ASSERT_FAILS(xpsc_raster_values(&raster, values, &test_error), XPSC_E_ARGUMENT, NULL);
}
END_TEST

START_TEST(samples_lie_on_the_edges_or_half_a_step_in)
{
    static const xpsc_point positions[] = {
        {12, 47}, {13, 48}, {12.25, 47.25}, {12.625, 47.25}, {11.9, 47.5}};
    static const double wanted[2][4] = {{0, 120, 0, 15}, {0, 120, 30, 37.5}};
    xpsc_dsf_raster header = {2, 2, 1, 0, XPSC_RASTER_UNSIGNED | (_i ? XPSC_RASTER_ON_EDGES : 0),
                              1, 1};
    xpsc_raster given = raster_of("a", header, "\0\x14\x64\x78");
    double values[COUNT_OF(positions)];
    ground empty, tile;

    ground_begin(&empty);
    ground_end(&empty, NULL);
    splice(&empty, &given, 1, &tile);
    const xpsc_raster *raster = xpsc_terrain_find_raster(tile.terrain, "a");
    REQUIRE(raster && raster->first.x == (_i ? 12 : 12.25) && raster->step.y == (_i ? 1 : 0.5));
    ASSERT_OK(xpsc_raster_sample(raster, positions, 5, false, values, &test_error));
    for (size_t i = 0; i < 4; i++)
        ck_assert_double_eq(values[i], wanted[_i][i]);
    ck_assert_double_nan(values[4]);
    ASSERT_OK(xpsc_raster_sample(raster, positions, 5, true, values, &test_error));
    REQUIRE(values[1] == 120 && values[2] == 0 && values[3] == 20);
    ground_free(&empty);
    ground_free(&tile);
}
END_TEST

static void assert_raster(const ground *tile, size_t index, const char *name, const char *samples)
{
    const xpsc_raster *raster = xpsc_terrain_raster(tile->terrain, index);
    REQUIRE(raster && xpsc_text_is(raster->name, name) && xpsc_text_is(raster->samples, samples));
}

START_TEST(adding_replacing_and_removing_touches_nothing_else)
{
    xpsc_dsf_raster header = {2, 1, 1, 0, XPSC_RASTER_UNSIGNED, 1, 1};
    xpsc_dsf_item atom = {.size = sizeof atom,
                          .kind = XPSC_DSF_ATOM,
                          .name = xpsc_text_of("MINE"),
                          .parent = xpsc_text_of(_i ? "DEMS" : "GEOD"),
                          .value = xpsc_text_of("kept")};
    test_random random = {1};
    xpsc_terrain_patch patch = random_patch(&random, 5);
    ground tiles[4];

    ground_begin(&tiles[0]);
    ASSERT_OK(xpsc_dsf_write_patch(tiles[0].writer, &patch, &test_error));
    ASSERT_OK(xpsc_dsf_write(tiles[0].writer, &atom, &test_error));
    ground_end(&tiles[0], NULL);
    const xpsc_raster added[] = {raster_of("a", header, "12"), raster_of("b", header, "34"),
                                 raster_of("c", header, "56")};
    splice(&tiles[0], added, 3, &tiles[1]);

    xpsc_raster changed[] = {raster_of("a", header, NULL), raster_of("c", header, "78"),
                             *xpsc_terrain_raster(tiles[1].terrain, 0)};
    changed[2].name = xpsc_text_of("copy");
    splice(&tiles[1], changed, 3, &tiles[2]);
    assert_raster(&tiles[2], 0, "b", "34");
    assert_raster(&tiles[2], 1, "c", "78");
    assert_raster(&tiles[2], 2, "copy", "12");
    ck_assert_ptr_null(xpsc_terrain_raster(tiles[2].terrain, 3));

    const xpsc_raster removed[] = {raster_of("b", header, NULL), raster_of("c", header, NULL),
                                   raster_of("copy", header, NULL)};
    splice(&tiles[2], removed, 3, &tiles[3]);
    xpsc_text first = xpsc_sink_data(tiles[0].sink), last = xpsc_sink_data(tiles[3].sink);
    REQUIRE(first.size == last.size && memcmp(first.data, last.data, last.size) == 0);
    for (size_t i = 0; i < COUNT_OF(tiles); i++)
        ground_free(&tiles[i]);
    free_patch(&patch);
}
END_TEST

START_TEST(a_malformed_raster_spoils_the_tile)
{
    const xpsc_raster rasters[] = {
        raster_of("", (xpsc_dsf_raster){1, 1, 1, 0, XPSC_RASTER_SIGNED, 1, 1}, "1"),
        raster_of("a", (xpsc_dsf_raster){1, 1, 1, 0, XPSC_RASTER_SIGNED, 0, 1}, "1"),
        raster_of("a", (xpsc_dsf_raster){1, 1, 1, 0, XPSC_RASTER_SIGNED, 1, 3}, "123"),
        raster_of("a", (xpsc_dsf_raster){1, 1, 1, 0, XPSC_RASTER_FLOAT, 1, 2}, "12"),
    };
    xpsc_source *source = sample_source(NULL, "+47-009.dsf");
    xpsc_sink *sink = memory_sink(NULL);

    ASSERT_FAILS(xpsc_dsf_set_rasters(source, sink, &rasters[_i], 1, NULL, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_ARGUMENT, NULL);
    xpsc_source_free(source);
    xpsc_sink_free(sink);
}
END_TEST

TCase *rasters_case(void)
{
    TCase *tests = tcase_create("rasters");
    tcase_add_loop_test(tests, every_kind_of_sample_goes_both_ways, 0, 8);
    tcase_add_loop_test(tests, samples_lie_on_the_edges_or_half_a_step_in, 0, 2);
    tcase_add_loop_test(tests, adding_replacing_and_removing_touches_nothing_else, 0, 2);
    tcase_add_loop_test(tests, a_malformed_raster_spoils_the_tile, 0, 4);
    return tests;
}
