/* What the walk promises a visitor. tests/cli/folders.sh covers which files it finds. */
#include "cases.h"

#include "base/context.h"

typedef struct tour {
    int seen, bad, released, stop_after;
    unsigned jobs;
} tour;

typedef struct finding {
    char *memory;
    unsigned jobs;
} finding;

static xpsc_status work(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                        xpsc_source *source, xpsc_error *err)
{
    finding *found = file->result;
    xpsc_contents contents = {.size = sizeof contents};
    (void)user;
    REQUIRE(!found->memory && !file->relative);
    found->memory = malloc(1);
    found->jobs = context->jobs;
    return xpsc_info(source, NULL, &contents, err);
}

static xpsc_status done(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                        xpsc_error *err)
{
    tour *t = user;
    (void)err;
    t->bad += failure != NULL;
    t->jobs = ((const finding *)file->result)->jobs;
    return ++t->seen == t->stop_after ? XPSC_E_CANCELLED : XPSC_OK;
}

static void release(void *user, void *result)
{
    ((tour *)user)->released++;
    free(((finding *)result)->memory);
}

/* Walk `count` samples on four threads; the second one is missing. */
static xpsc_status walk_samples(tour *t, size_t count, test_log *log, uint64_t *failures)
{
    char sample[4096];
    const char *paths[] = {sample, "no-such-file.dat", sample, sample, sample};
    const xpsc_walk_visitor visitor = {sizeof visitor, t,   sizeof(finding), work, done,
                                       release,        NULL};
    const char *source = getenv("XPSC_SOURCE");
    snprintf(sample, sizeof sample, "%s/data/sample.dat", source ? source : ".");
    log_open(log);
    xpsc_context_set_jobs(log->context, 4);
    xpsc_status status = xpsc_walk(log->context, paths, count, &visitor, failures, &test_error);
    log_close(log);
    return status;
}

START_TEST(a_bad_file_is_reported_and_passed)
{
    tour t = {0};
    test_log log;
    uint64_t failures;
    ASSERT_OK(walk_samples(&t, 5, &log, &failures));
    ck_assert(t.seen == 5 && t.bad == 1 && t.released == 5 && failures == 1);
    ck_assert_str_eq(log.codes, "no-such-file");
    ck_assert_uint_eq(t.jobs, 1);
}
END_TEST

START_TEST(a_lone_file_has_all_the_jobs)
{
    tour t = {0};
    test_log log;
    ASSERT_OK(walk_samples(&t, 1, &log, NULL));
    ck_assert_uint_eq(t.jobs, 4);
}
END_TEST

START_TEST(stopping_releases_what_was_not_delivered)
{
    tour t = {.stop_after = 1};
    test_log log;
    ck_assert_int_eq(walk_samples(&t, 5, &log, NULL), XPSC_E_CANCELLED);
    ck_assert(t.seen == 1 && t.released == 5 && log.count == 0);
}
END_TEST

START_TEST(a_visitor_needs_work)
{
    ASSERT_FAILS(xpsc_walk(NULL, NULL, 0, NULL, NULL, &test_error), XPSC_E_ARGUMENT, NULL);
}
END_TEST

TCase *walk_case(void)
{
    TCase *tests = tcase_create("walk");
    tcase_add_test(tests, a_bad_file_is_reported_and_passed);
    tcase_add_test(tests, a_lone_file_has_all_the_jobs);
    tcase_add_test(tests, stopping_releases_what_was_not_delivered);
    tcase_add_test(tests, a_visitor_needs_work);
    return tests;
}
