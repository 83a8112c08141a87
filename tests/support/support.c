/* What the unit tests share. */
#include "support/support.h"

xpsc_error test_error;

int run_cases(const char *name, TCase *(*const cases[])(void))
{
    Suite *suite = suite_create(name);
    for (; *cases; cases++)
        suite_add_tcase(suite, (*cases)());
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

void fail_at(const char *condition, const char *file, int line)
{
    ck_abort_msg("%s:%d: %s", file, line, condition);
    abort();
}

void expect_status(xpsc_status actual, xpsc_status expected, const char *code, const char *call,
                   const char *file, int line)
{
    const char *actual_code = actual > XPSC_END && test_error.code ? test_error.code : "";
    if (actual != expected || (code && strcmp(code, actual_code) != 0))
        ck_abort_msg("%s:%d: %s gave \"%s\" [%s] (%s), not \"%s\" [%s]", file, line, call,
                     xpsc_status_text(actual), actual_code, *actual_code ? test_error.message : "",
                     xpsc_status_text(expected), code ? code : "");
}

/* SplitMix64, which mixes well even from neighbouring seeds. */
uint64_t random_bits(test_random *random)
{
    uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

uint64_t random_below(test_random *random, uint64_t bound)
{
    return random_bits(random) % bound;
}

double random_between(test_random *random, double low, double high)
{
    return low + (high - low) * 0x1p-53 * (double)(random_bits(random) >> 11);
}

static void record(void *user, const xpsc_diagnostic *diagnostic)
{
    test_log *log = user;
    size_t used = strlen(log->codes);
    snprintf(log->codes + used, sizeof log->codes - used, "%s%s", used ? " " : "",
             diagnostic->code);
    log->last = *diagnostic;
    log->count++;
}

void log_open(test_log *log)
{
    memset(log, 0, sizeof *log);
    ASSERT_OK(xpsc_context_new(NULL, &log->context));
    xpsc_context_on_diagnostic(log->context, record, log);
}

void log_close(test_log *log)
{
    xpsc_context_free(log->context);
}

xpsc_source *source_of_bytes(const xpsc_context *context, xpsc_text bytes)
{
    xpsc_source *source;
    ASSERT_OK(
        xpsc_source_from_memory(context, "test", bytes.data, bytes.size, &source, &test_error));
    return source;
}

xpsc_source *source_of(const xpsc_context *context, const char *text)
{
    return source_of_bytes(context, xpsc_text_of(text));
}

const char *sample_path(const char *name)
{
    static char path[4096];
    const char *root = getenv("XPSC_SOURCE");
    snprintf(path, sizeof path, "%s/data/%s", root ? root : ".", name);
    return path;
}

xpsc_source *sample_source(const xpsc_context *context, const char *name)
{
    xpsc_source *source;
    ASSERT_OK(xpsc_source_open(context, sample_path(name), &source, &test_error));
    return source;
}

xpsc_sink *memory_sink(const xpsc_context *context)
{
    xpsc_sink *sink;
    ASSERT_OK(xpsc_sink_to_memory(context, "result", &sink, &test_error));
    return sink;
}

char *sink_result(xpsc_sink *sink, size_t *size)
{
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    xpsc_text bytes = xpsc_sink_data(sink);
    char *copy = calloc(bytes.size + 1, 1);
    REQUIRE(copy);
    memcpy(copy, bytes.data, bytes.size);
    if (size)
        *size = bytes.size;
    xpsc_sink_free(sink);
    return copy;
}
