/* Any number of threads gives the bytes, the warnings and the error of one. */
#include "texts.h"

/* What stands in the middle of some megabytes of airports, and how often. */
static const struct {
    const char *rows;
    size_t repeats;
    xpsc_status status;
} middles[] = {
    {"", 1, XPSC_OK},
    {"118 unknown\n130 Empty\n", 1, XPSC_OK},
    {"99\n111 not read\n", 1, XPSC_OK},
    {"120 One long airport\n112 1.5 2.5 1.6 2.6\n115 3.5 4.5\n", 60000, XPSC_OK},
    {"120\n111 1 1\n117 1 2\n115 2 2\n", 1, XPSC_E_DATA},
    {"too long ", 150000, XPSC_E_LIMIT},
};

static void put_airports(xpsc_sink *sink, test_random *random)
{
    for (int i = 0; i < 1200; i++) {
        char *text = random_file(random), *airport = strstr(text, "1 0 0 0"),
             *end = strstr(text, "99\n");
        size_t size = strlen(airport);
        while (end && end[3])
            end = strstr(end + 1, "99\n");
        size -= end && (end[-1] == '\n' || end[-1] == '\r') ? 3 : 0;
        REQUIRE(xpsc_sink_write(sink, airport, size, NULL) == XPSC_OK);
        free(text);
    }
}

static char *large_file(size_t middle)
{
    xpsc_sink *sink = memory_sink(NULL);
    test_random random = {7};
    ASSERT_OK(xpsc_sink_write(sink, HEAD, strlen(HEAD), &test_error));
    put_airports(sink, &random);
    for (size_t i = 0; i < middles[middle].repeats; i++)
        REQUIRE(xpsc_sink_write(sink, middles[middle].rows, strlen(middles[middle].rows), NULL) ==
                XPSC_OK);
    put_airports(sink, &random);
    return sink_result(sink, NULL);
}

typedef struct outcome {
    test_log log;
    xpsc_contents contents;
    xpsc_migration summary;
    uint64_t error_line;
    char *output;
} outcome;

static void run(const char *text, unsigned jobs, xpsc_status expected, outcome *result)
{
    *result =
        (outcome){.contents.size = sizeof result->contents, .summary.size = sizeof result->summary};
    log_open(&result->log);
    xpsc_context_set_jobs(result->log.context, jobs);
    xpsc_source *source = source_of(result->log.context, text);
    ASSERT_FAILS(xpsc_info(source, NULL, &result->contents, &test_error), expected, NULL);
    if (expected == XPSC_OK)
        result->output =
            migrated(result->log.context, text, XPSC_ENCODING_VC, false, &result->summary);
    else
        result->error_line = test_error.line;
    xpsc_source_free(source);
    log_close(&result->log);
}

START_TEST(threads_change_nothing)
{
    static outcome one, many;
    char *text = large_file((size_t)_i);
    REQUIRE(strlen(text) > 1500000);
    run(text, 1, middles[_i].status, &one);
    run(text, 3, middles[_i].status, &many);

    ck_assert_str_eq(many.log.codes, one.log.codes);
    ck_assert_uint_eq(many.log.last.line, one.log.last.line);
    ck_assert_uint_eq(many.error_line, one.error_line);
    REQUIRE(many.contents.rows == one.contents.rows && many.contents.bytes == one.contents.bytes);
    REQUIRE(many.contents.airports == one.contents.airports &&
            many.contents.chains == one.contents.chains);
    REQUIRE(many.summary.records_after == one.summary.records_after &&
            many.summary.bytes_after == one.summary.bytes_after);
    if (one.output)
        expect_text(many.output, one.output);
    free(one.output);
    free(text);
}
END_TEST

TCase *pass_case(void)
{
    TCase *tests = tcase_create("pass");
    tcase_add_loop_test(tests, threads_change_nothing, 0, COUNT_OF(middles));
    return tests;
}
