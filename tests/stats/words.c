/* The reports' numbers, their verdict, and their colours. */
#include "cases.h"

#include "report/report.h"

static void expect_text(const char *actual, const char *expected)
{
    ck_assert_str_eq(actual, expected);
}

START_TEST(numbers_are_spelled)
{
    expect_text(xpsc_digits_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
    expect_text(xpi_difference(1001, 1).text, "-1,000");
    expect_text(xpi_difference(5, 5).text, "0");
    expect_text(xpi_change(2, 3).text, "+50.0%");
    expect_text(xpi_change(3, 2).text, "-33.3%");
    expect_text(xpi_change(100000, 99996).text, "-0.004%");
    expect_text(xpi_change(7, 7).text, "0%");
    expect_text(xpi_change(0, 7).text, "");
}
END_TEST

static const struct {
    const char *rows, *verdict;
} verdicts[] = {
    {"111 1 1\n115 2 2\n", "V/C makes no difference"},
    {"111 1 1\n112 2 2 2 3\n115 3 3\n", "larger: 75.0% more points and"},
    {"111 1 1\n112 2 2 2 3\n115 3 3\n", "cause is the \"plain beside curve\" vertex"},
    {"112 1 1 1 2\n112 2.5 2 2 3\n111 2.5 2\n112 2.5 2 3 2\n116 3 3 3 4\n",
     "smaller: 22.2% fewer points"},
};

START_TEST(the_verdict_follows_the_data)
{
    const xpsc_report_options options = {.size = sizeof options, .width = 100, .color = _i % 2};
    char text[256];
    snprintf(text, sizeof text, "I\n1200\n1 0 0 0 ID Name\n120 x\n%s99\n", verdicts[_i].rows);
    xpsc_source *source = source_of(NULL, text);
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_stats *stats;
    ASSERT_OK(xpsc_stats_new(NULL, NULL, &stats, &test_error));
    ASSERT_OK(xpsc_stats_add(stats, source, &test_error));
    ASSERT_OK(xpsc_stats_write(stats, sink, &options, &test_error));
    char *report = sink_result(sink, NULL);
    ck_assert_msg(strstr(report, verdicts[_i].verdict), "%.300s", report);
    ck_assert((strchr(report, '\033') != NULL) == options.color);
    free(report);
    xpsc_stats_free(stats);
    xpsc_source_free(source);
}
END_TEST

TCase *words_case(void)
{
    TCase *tests = tcase_create("words");
    tcase_add_test(tests, numbers_are_spelled);
    tcase_add_loop_test(tests, the_verdict_follows_the_data, 0, COUNT_OF(verdicts));
    return tests;
}
