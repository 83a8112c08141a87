/* Accumulators: adding, merging, saving, and running out of memory. */
#include "cases.h"

#include "stats/figures.h"
#include <stdatomic.h>

static const char *const samples[] = {"sample.dat", "+47-009.dsf", "sample.vc.dat"};
static const xpsc_stats_options with_airports = {.size = sizeof with_airports, .airports = true};

static xpsc_stats *measured(size_t first, size_t end)
{
    xpsc_stats *stats;
    ASSERT_OK(xpsc_stats_new(NULL, &with_airports, &stats, &test_error));
    for (size_t i = first; i < end && i < COUNT_OF(samples); i++) {
        xpsc_source *source = sample_source(NULL, samples[i]);
        ASSERT_OK(xpsc_stats_add(stats, source, &test_error));
        xpsc_source_free(source);
    }
    return stats;
}

/* Frees the statistics. */
static char *saved(xpsc_stats *stats)
{
    const xpsc_report_options options = {
        .size = sizeof options, .format = XPSC_REPORT_JSON, .by = XPSC_BY_AIRPORT};
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_stats_write(stats, sink, &options, &test_error));
    xpsc_stats_free(stats);
    return sink_result(sink, NULL);
}

static void expect_same(xpsc_stats *a, xpsc_stats *b)
{
    char *first = saved(a), *second = saved(b);
    ck_assert(strcmp(first, second) == 0);
    free(first);
    free(second);
}

START_TEST(the_table_has_every_figure_once)
{
    xpsc_figures figures = {0};
    size_t count = 0;
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++, count++)
        ck_assert_uint_eq((*xpi_figure_slot(&figures, field))++, 0);
    ck_assert_uint_eq(count * sizeof(uint64_t), sizeof figures - offsetof(xpsc_figures, airports));
}
END_TEST

START_TEST(figures_of_any_size_are_packed_exactly)
{
    test_random random = {7};
    for (int round = 0; round < 200; round++) {
        xpsc_figures figures = {.size = sizeof figures};
        xpi_bytes bytes = {0};
        for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
            *xpi_figure_slot(&figures, field) = random_bits(&random) >> random_below(&random, 64);
        ASSERT_OK(xpi_pack_figures(NULL, &bytes, &figures, &test_error));
        const char *next = bytes.items;
        xpsc_figures back = xpi_unpack_figures(&next);
        REQUIRE(next == bytes.items + bytes.count);
        for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
            REQUIRE(xpi_figure_value(&back, field) == xpi_figure_value(&figures, field));
        xpi_free(NULL, bytes.items);
    }
}
END_TEST

START_TEST(merged_parts_equal_the_whole)
{
    xpsc_stats *first = measured(0, (size_t)_i), *second = measured((size_t)_i, COUNT_OF(samples));
    ASSERT_FAILS(xpsc_stats_merge(first, first, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_OK(xpsc_stats_merge(first, second, &test_error));
    xpsc_stats_free(second);
    expect_same(first, measured(0, COUNT_OF(samples)));
}
END_TEST

START_TEST(files_and_kinds_add_up_to_the_total)
{
    xpsc_stats *stats = measured(0, COUNT_OF(samples));
    xpsc_grouping by = _i ? XPSC_BY_KIND : XPSC_BY_FILE;
    xpsc_figures total = {.size = sizeof total}, part = total, sum = total;
    size_t count = 0;
    ASSERT_OK(xpsc_stats_get(stats, XPSC_BY_NOTHING, 0, NULL, &total));
    for (; xpsc_stats_get(stats, by, count, NULL, &part) == XPSC_OK; count++)
        xpi_figures_add(&sum, &part);
    ck_assert_uint_eq(count, _i ? 7 : 3);
    ck_assert(total.airports == 2 && total.apt_files == 2 && total.dsf_files == 1);
    sum.airports += _i ? total.airports : 0;
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        if (xpi_field_in(field, 0))
            ck_assert_uint_eq(xpi_figure_value(&sum, field), xpi_figure_value(&total, field));
    xpsc_stats_free(stats);
}
END_TEST

START_TEST(bad_input_adds_nothing)
{
    xpsc_stats *stats = measured(0, 1);
    xpsc_source *source =
        source_of(NULL, "I\n1200\n1 0 0 0 GOOD Good\n1 0 0 0 BAD Bad\n120 x\n111 1 one\n99\n");
    ASSERT_FAILS(xpsc_stats_add(stats, source, &test_error), XPSC_E_DATA, NULL);
    xpsc_source_free(source);
    expect_same(stats, measured(0, 1));
}
END_TEST

#ifdef HAVE_JANSSON
START_TEST(saved_results_are_read_whole_or_not_at_all)
{
    char *text = saved(measured(0, COUNT_OF(samples)));
    size_t size = strlen(text);
    xpsc_stats *stats = measured(0, 0);
    for (size_t cut = size % 97; cut <= size; cut += 97) {
        xpsc_source *source = source_of_bytes(NULL, (xpsc_text){text, cut});
        REQUIRE((xpsc_stats_add(stats, source, &test_error) == XPSC_OK) == (cut == size));
        xpsc_source_free(source);
    }
    free(text);
    expect_same(stats, measured(0, COUNT_OF(samples)));
}
END_TEST
#endif

typedef struct budget {
    atomic_long left, blocks;
} budget;

static void *spend(void *user, void *block, size_t size)
{
    budget *b = user;
    if (b->left-- == 0)
        return NULL;
    b->blocks += !block;
    return realloc(block, size);
}

static void refund(void *user, void *block)
{
    ((budget *)user)->blocks--;
    free(block);
}

static xpsc_status report_on_samples(xpsc_context *context, unsigned jobs)
{
    char folder[4096];
    const char *paths[] = {folder}, *source = getenv("XPSC_SOURCE");
    xpsc_stats *stats = NULL;
    xpsc_sink *sink = NULL;
    uint64_t failures = 0;
    snprintf(folder, sizeof folder, "%s/data", source ? source : ".");
    xpsc_context_set_jobs(context, jobs);
    xpsc_status status = xpsc_stats_new(context, &with_airports, &stats, &test_error);
    if (status == XPSC_OK)
        status = xpsc_stats_add_paths(stats, paths, 1, NULL, &failures, &test_error);
    if (status == XPSC_OK)
        status = xpsc_sink_to_callback(context, "report", NULL, NULL, &sink, &test_error);
    for (int format = 0; format <= XPSC_REPORT_SVG && status == XPSC_OK; format++) {
        const xpsc_report_options options = {sizeof options, format, .by = XPSC_BY_FILE};
        status = xpsc_stats_write(stats, sink, &options, &test_error);
    }
    xpsc_sink_free(sink);
    xpsc_stats_free(stats);
    REQUIRE(failures == 0);
    return status;
}

START_TEST(every_allocation_may_fail)
{
    for (long allowed = 1;; allowed++) {
        budget b = {allowed, 0};
        xpsc_context *context;
        REQUIRE(xpsc_context_new(&(xpsc_allocator){spend, refund, &b}, &context) == XPSC_OK);
        xpsc_status status = report_on_samples(context, (unsigned)_i);
        xpsc_context_free(context);
        REQUIRE(b.blocks == 0);
        REQUIRE(status == (b.left < 0 ? XPSC_E_MEMORY : XPSC_OK));
        if (b.left >= 0)
            break;
    }
}
END_TEST

TCase *sums_case(void)
{
    TCase *tests = tcase_create("sums");
    tcase_add_test(tests, the_table_has_every_figure_once);
    tcase_add_test(tests, figures_of_any_size_are_packed_exactly);
    tcase_add_loop_test(tests, merged_parts_equal_the_whole, 0, COUNT_OF(samples) + 1);
    tcase_add_loop_test(tests, files_and_kinds_add_up_to_the_total, 0, 2);
    tcase_add_test(tests, bad_input_adds_nothing);
#ifdef HAVE_JANSSON
    tcase_add_test(tests, saved_results_are_read_whole_or_not_at_all);
#endif
    tcase_add_loop_test(tests, every_allocation_may_fail, 1, 3);
    return tests;
}
