/* The optimiser's choices. Each must keep a tile's items, whether or not it wins. */
#include "dsf/optimize/optimize.h"
#include "cases.h"
#include "dsf/output.h"
#include "sketch.h"

/* Gives how many 16-bit points the arrangement has. */
static size_t keeps_items(xpsc_text original, xpi_arrangement_kind kind, int style)
{
    xpsc_source *source = source_of_bytes(NULL, original);
    xpi_dsf_tile tile;
    xpi_arrangement arrangement = {0};
    xpi_styles styles;
    xpi_bytes atoms = {0};
    memset(&styles, style, sizeof styles);
    ASSERT_OK(xpi_dsf_tile_load(&tile, source, NULL, &test_error));
    ASSERT_OK(xpi_arrange(&tile, kind, &arrangement, &test_error));
    ASSERT_OK(xpi_render(&tile, &arrangement, &styles, 1, &atoms, &test_error));

    xpi_dsf_output output;
    xpi_dsf_output_begin(&output, memory_sink(NULL));
    xpi_dsf_put(&output, atoms.items, atoms.count);
    ASSERT_OK(xpi_dsf_output_end(&output, &test_error));
    xpsc_text result = result_of(output.sink);
    ASSERT_OK(verify(original, result));

    size_t points = 0;
    for (size_t pool = 0; pool < arrangement.pools[XPI_DSF_NARROW].count; pool++)
        points += arrangement.pools[XPI_DSF_NARROW].items[pool].pool.count;
    release(result);
    free(atoms.items);
    xpi_arrangement_free(NULL, &arrangement);
    xpi_dsf_tile_free(&tile);
    xpsc_source_free(source);
    return points;
}

/* Two full pools of one scale with some long runs, and more road points than one offset reaches. */
static xpsc_text large_tile(void)
{
    enum {
        COUNT = 65535
    };
    uint32_t *words = calloc(COUNT, 4 * sizeof *words);
    test_random random = {5};
    sketch tile = {0};
    REQUIRE(words);
    for (size_t word = 0; word < 4 * COUNT; word++)
        words[word] = word / 1000 % 2 ? 7 : (uint32_t)random_below(&random, 3);
    add_pool(&tile, 4, COUNT, words, NULL);
    add_pool(&tile, 4, COUNT, words, NULL);
    add_roads(&tile, COUNT, words);
    free(words);
    COMMANDS(&tile, 1, U16(0), 3, 0, 8, U16(0), U16(40000), 16, 25, U16(0), U16(300), 25, U16(3),
             U16(600));
    COMMANDS(&tile, 1, U16(1), 13, U16(0), U16(0), U16(30000), 13, U16(1), U16(0), U16(30000));
    COMMANDS(&tile, 1, U16(0), 6, 0, 2, U32(0), 10, U16(0), U16(100), 10, U16(99), U16(50000), 10,
             U16(0), U16(50000));
    return finish(&tile);
}

START_TEST(every_arrangement_and_style_keeps_the_items)
{
    xpsc_text tile = everything();
    for (int kind = 0; kind < XPI_ARRANGEMENT_KINDS; kind++) {
        for (int style = 0; style <= XPI_STYLE_SHORTEST; style++)
            keeps_items(tile, (xpi_arrangement_kind)kind, style);
    }
    release(tile);
}
END_TEST

START_TEST(unused_points_go_and_repeated_polygons_are_shared)
{
    xpsc_text tile = large_tile();
    ck_assert_uint_eq(keeps_items(tile, XPI_ARRANGE_AS_STORED, XPI_STYLE_ALIGNED), 2 * 65535);
    ck_assert_uint_eq(keeps_items(tile, XPI_ARRANGE_IN_ORDER, XPI_STYLE_ALIGNED_VALUES), 100897);
    ck_assert_uint_eq(keeps_items(tile, XPI_ARRANGE_SHARED, XPI_STYLE_ALIGNED_DIFFERENCES), 70897);
    release(tile);
}
END_TEST

START_TEST(the_summary_has_the_real_sizes_in_each_compression)
{
#ifdef HAVE_LIBARCHIVE
    const int last = XPSC_COMPRESSION_7Z;
#else
    const int last = XPSC_COMPRESSION_GZIP;
#endif
    xpsc_text tile = large_tile();
    for (int compression = 0; compression <= last; compression++) {
        xpsc_source *source = source_of_bytes(NULL, tile);
        xpsc_sink *sink = memory_sink(NULL);
        xpsc_optimization summary = {.size = sizeof summary};
        xpsc_optimize_options options = {.size = sizeof options};
        ASSERT_OK(xpsc_sink_compress(sink, (xpsc_compression)compression, &test_error));
        ASSERT_OK(xpsc_optimize(source, sink, &options, &summary, &test_error));
        xpsc_text result = result_of(sink);
        ck_assert(summary.bytes_before == tile.size && summary.bytes_after == result.size);
        ck_assert(result.size < tile.size && !summary.unchanged);
        ASSERT_OK(verify(tile, result));
        release(result);
        xpsc_source_free(source);
    }
    release(tile);
}
END_TEST

TCase *optimize_case(void)
{
    TCase *tests = tcase_create("optimize");
    tcase_add_test(tests, every_arrangement_and_style_keeps_the_items);
    tcase_add_test(tests, unused_points_go_and_repeated_polygons_are_shared);
    tcase_add_test(tests, the_summary_has_the_real_sizes_in_each_compression);
    return tests;
}
