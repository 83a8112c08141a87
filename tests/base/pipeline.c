/* The pipeline gives the same results, diagnostics and failures on any number of threads. */
#include "cases.h"

#include "base/context.h"
#include "base/error.h"
#include "base/pipeline.h"
#include <pthread.h>

enum {
    JOBS = 60,
    NEVER = -1
};

static const unsigned thread_counts[] = {1, 2, 8};

typedef struct trial {
    pthread_t caller;
    int supply_fails_at, work_fails_at, endless_at;
    int made, delivered, released, slots, most_in_flight;
    uint64_t next_line;
} trial;

typedef struct job {
    bool used;
    int number, square;
} job;

/* Some jobs warn more often than the pipeline will hold. */
static uint64_t warnings_of(int number)
{
    return number % 20 == 7 ? 1500 : (uint64_t)number % 3;
}

static xpsc_status next(void *user, void *data, xpsc_error *err)
{
    trial *t = user;
    job *j = data;
    t->slots += !j->used;
    j->used = true;
    if (t->made == t->supply_fails_at)
        return xpi_fail(err, XPSC_E_IO, xpi_nowhere(), "supply", "", "no more");
    if (t->made == JOBS)
        return XPSC_END;
    j->number = t->made++;
    if (t->made - t->delivered > t->most_in_flight)
        t->most_in_flight = t->made - t->delivered;
    return XPSC_OK;
}

static xpsc_status work(void *user, void *data, const xpsc_context *context, xpsc_error *err)
{
    const trial *t = user;
    job *j = data;
    while (j->number == t->endless_at)
        XPI_TRY(xpi_progress(context, "test", 42, 0, err));
    if (j->number == t->work_fails_at)
        return xpi_fail(err, XPSC_E_DATA, xpi_at_line("test", 1, 0), "work", "", "bad");
    for (uint64_t line = 1; line <= warnings_of(j->number); line++)
        XPI_TRY(xpi_warn(context, err, xpi_at_line("test", line, 0), "odd", "", "odd"));
    j->square = j->number * j->number;
    return XPSC_OK;
}

static xpsc_status deliver(void *user, void *data, const xpsc_error *outcome, xpsc_error *err)
{
    trial *t = user;
    const job *j = data;
    XPI_TRY(xpi_rethrow(outcome, err));
    REQUIRE(j->number == t->delivered && j->square == j->number * j->number);
    REQUIRE(t->next_line == warnings_of(j->number) + 1);
    t->next_line = 1;
    t->delivered++;
    return XPSC_OK;
}

static void release(void *user, void *data)
{
    ((trial *)user)->released += ((job *)data)->used;
}

static void amend(void *user, const void *data, xpsc_diagnostic *diagnostic)
{
    (void)user;
    diagnostic->column = (uint32_t)((const job *)data)->number;
}

static xpsc_status progress(void *user, const void *data, uint64_t done, xpsc_error *err)
{
    const trial *t = user;
    (void)data;
    REQUIRE(pthread_equal(pthread_self(), t->caller));
    return done == 42 ? xpi_fail(err, XPSC_E_CANCELLED, xpi_nowhere(), "enough", "", "enough")
                      : XPSC_OK;
}

static void on_diagnostic(void *user, const xpsc_diagnostic *diagnostic)
{
    trial *t = user;
    REQUIRE(pthread_equal(pthread_self(), t->caller));
    REQUIRE((int)diagnostic->column == t->delivered && diagnostic->line == t->next_line);
    t->next_line++;
}

static xpsc_status run(trial *t, unsigned threads)
{
    const xpi_pipeline pipeline = {t,       sizeof(job), 3,     next,    work,
                                   deliver, release,     amend, progress};
    xpsc_context context = *xpi_context(NULL);
    xpsc_context_set_jobs(&context, threads);
    xpsc_context_on_diagnostic(&context, on_diagnostic, t);
    t->caller = pthread_self();
    t->next_line = 1;
    xpsc_status status = xpi_pipeline_run(&context, &pipeline, &test_error);
    ck_assert_int_eq(t->released, t->slots);
    ck_assert_int_le(t->most_in_flight, 3 * (int)threads);
    return status;
}

START_TEST(delivers_in_order)
{
    trial t = {.supply_fails_at = NEVER, .work_fails_at = NEVER, .endless_at = NEVER};
    ASSERT_OK(run(&t, thread_counts[_i]));
    ck_assert_int_eq(t.delivered, JOBS);
}
END_TEST

START_TEST(a_failed_supply_waits_for_earlier_jobs)
{
    trial t = {.supply_fails_at = 30, .work_fails_at = NEVER, .endless_at = NEVER};
    ASSERT_FAILS(run(&t, thread_counts[_i]), XPSC_E_IO, "supply");
    ck_assert_int_eq(t.delivered, 30);
}
END_TEST

START_TEST(the_first_failure_wins_and_cancels_the_rest)
{
    trial t = {.supply_fails_at = 29, .work_fails_at = 26, .endless_at = 28};
    ASSERT_FAILS(run(&t, thread_counts[_i]), XPSC_E_DATA, "work");
    ck_assert_int_eq(t.delivered, 26);
    ck_assert_uint_eq(test_error.column, 26);
}
END_TEST

START_TEST(progress_can_cancel)
{
    trial t = {.supply_fails_at = NEVER, .work_fails_at = NEVER, .endless_at = 5};
    ASSERT_FAILS(run(&t, thread_counts[_i]), XPSC_E_CANCELLED, "enough");
    ck_assert_int_eq(t.delivered, 5);
}
END_TEST

TCase *pipeline_case(void)
{
    TCase *tests = tcase_create("pipeline");
    const int count = COUNT_OF(thread_counts);
    tcase_add_loop_test(tests, delivers_in_order, 0, count);
    tcase_add_loop_test(tests, a_failed_supply_waits_for_earlier_jobs, 0, count);
    tcase_add_loop_test(tests, the_first_failure_wins_and_cancels_the_rest, 0, count);
    tcase_add_loop_test(tests, progress_can_cancel, 0, count);
    return tests;
}
