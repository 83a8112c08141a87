/* Ordered parallel work: a ring of slots that the calling thread fills and empties. */
#include "base/pipeline.h"

#include "base/context.h"
#include "base/memory.h"
#include <pthread.h>
#include <time.h>

enum {
    /* Beyond this many held diagnostics, a job waits for its turn before it reports more. */
    MOST_HELD = 1024,
    PROGRESS_INTERVAL_NS = 50 * 1000 * 1000,
    STACK_SIZE = 8 << 20 /* Some systems give a new thread far less than the first one has. */
};

typedef XPI_ARRAY(xpsc_diagnostic) diagnostics;

typedef struct slot {
    struct run *run;
    void *job;
    xpsc_context context;
    xpsc_error outcome;
    /* Guarded by the lock. */
    diagnostics held;
    uint64_t done;
    bool working, finished, lost_diagnostic;
} slot;

typedef struct run {
    const xpsc_context *context;
    const xpi_pipeline *steps;
    slot *slots;
    size_t slot_count;
    xpsc_error stop; /* Without threads: the failure of the progress step. */

    pthread_mutex_t lock;
    pthread_cond_t for_workers, for_caller;
    /* Guarded by the lock. Job n is in slot n % slot_count. */
    uint64_t made, taken, delivered;
    size_t held;
    bool ending;
} run;

static slot *slot_of(const run *r, uint64_t job)
{
    return &r->slots[job % r->slot_count];
}

static void report(const slot *s, xpsc_diagnostic *diagnostic)
{
    const xpi_pipeline *steps = s->run->steps;
    if (steps->amend)
        steps->amend(steps->user, s->job, diagnostic);
    xpi_report(s->run->context, diagnostic);
}

static xpsc_status tell_progress(const slot *s, uint64_t done, xpsc_error *err)
{
    const xpi_pipeline *steps = s->run->steps;
    return steps->progress ? steps->progress(steps->user, s->job, done, err) : XPSC_OK;
}

static xpsc_status make_job(run *r, slot *s, xpsc_diagnostic_fn *on_diagnostic,
                            xpsc_progress_fn *on_progress, xpsc_error *err)
{
    if (!s->job) {
        *s = (slot){.run = r, .context = *r->context};
        s->context.jobs = 1;
        s->context.on_diagnostic = r->context->on_diagnostic ? on_diagnostic : NULL;
        s->context.on_progress = on_progress;
        s->context.diagnostic_user = s->context.progress_user = s;
        s->job = xpi_alloc_zeroed(r->context, 1, r->steps->job_size);
    }
    if (!s->job)
        return xpi_fail_memory(err);
    s->done = 0;
    s->finished = false;
    return r->steps->next(r->steps->user, s->job, err);
}

static void work(slot *s)
{
    const xpi_pipeline *steps = s->run->steps;
    s->outcome.status = steps->work(steps->user, s->job, &s->context, &s->outcome);
}

static xpsc_status deliver(slot *s, xpsc_error *err)
{
    const xpi_pipeline *steps = s->run->steps;
    if (s->lost_diagnostic)
        return xpi_fail_memory(err);
    if (s->outcome.status != XPSC_OK && steps->amend)
        steps->amend(steps->user, s->job, &s->outcome);
    return steps->deliver(steps->user, s->job, &s->outcome, err);
}

/* Without threads. */

static void report_at_once(void *user, const xpsc_diagnostic *diagnostic)
{
    const slot *s = user;
    xpsc_diagnostic copy = *diagnostic;
    if (s->working)
        report(s, &copy);
}

static bool progress_at_once(void *user, const char *name, uint64_t done, uint64_t total)
{
    const slot *s = user;
    xpsc_error *stop = &s->run->stop;
    (void)name;
    (void)total;
    if (s->working && stop->status == XPSC_OK)
        stop->status = tell_progress(s, done, stop);
    return stop->status == XPSC_OK;
}

static xpsc_status run_alone(run *r, xpsc_error *err)
{
    for (slot *s = r->slots;;) {
        xpsc_status status = make_job(r, s, report_at_once, progress_at_once, &s->outcome);
        if (status != XPSC_OK) {
            s->outcome.status = status;
            return status == XPSC_END ? XPSC_OK : xpi_rethrow(&s->outcome, err);
        }
        s->working = true;
        work(s);
        s->working = false;
        XPI_TRY(xpi_rethrow(&r->stop, err));
        XPI_TRY(deliver(s, err));
    }
}

/* The workers' side. */

static void hold(void *user, const xpsc_diagnostic *diagnostic)
{
    slot *s = user;
    run *r = s->run;
    pthread_mutex_lock(&r->lock);
    /* The oldest job is always running and always drained, so this wait ends. */
    while (s->working && !r->ending && r->held >= MOST_HELD && s->held.count) {
        pthread_cond_signal(&r->for_caller);
        pthread_cond_wait(&r->for_workers, &r->lock);
    }
    if (s->working && !r->ending) {
        if (XPI_PUSH(r->context, s->held, *diagnostic, NULL) == XPSC_OK)
            r->held++;
        else
            s->lost_diagnostic = true;
    }
    pthread_mutex_unlock(&r->lock);
}

static bool note_progress(void *user, const char *name, uint64_t done, uint64_t total)
{
    slot *s = user;
    (void)name;
    (void)total;
    pthread_mutex_lock(&s->run->lock);
    s->done = done;
    bool ending = s->run->ending;
    pthread_mutex_unlock(&s->run->lock);
    return !ending;
}

static void *worker(void *user)
{
    run *r = user;
    pthread_mutex_lock(&r->lock);
    while (!r->ending) {
        if (r->taken == r->made) {
            pthread_cond_wait(&r->for_workers, &r->lock);
            continue;
        }
        slot *s = slot_of(r, r->taken++);
        s->working = true;
        pthread_mutex_unlock(&r->lock);
        work(s);
        pthread_mutex_lock(&r->lock);
        s->working = false;
        s->finished = true;
        if (s == slot_of(r, r->delivered))
            pthread_cond_signal(&r->for_caller);
    }
    pthread_mutex_unlock(&r->lock);
    return NULL;
}

/* The calling thread's side. */

static void wait_briefly(run *r)
{
    const long second = 1000000000;
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += PROGRESS_INTERVAL_NS;
    until.tv_sec += until.tv_nsec / second;
    until.tv_nsec %= second;
    /* NOLINTNEXTLINE(cert-con36-c,bugprone-spuriously-wake-up-functions): the caller loops */
    pthread_cond_timedwait(&r->for_caller, &r->lock, &until);
}

/* Pass on the oldest job's diagnostics and progress until it has finished. */
static xpsc_status follow(run *r, slot *s, xpsc_error *err)
{
    for (;;) {
        pthread_mutex_lock(&r->lock);
        if (!s->finished && !s->held.count)
            wait_briefly(r);
        diagnostics held = s->held;
        bool finished = s->finished;
        uint64_t done = s->done;
        s->held = (diagnostics){0};
        r->held -= held.count;
        if (held.count)
            pthread_cond_broadcast(&r->for_workers);
        pthread_mutex_unlock(&r->lock);

        for (size_t i = 0; i < held.count; i++)
            report(s, &held.items[i]);
        xpi_free(r->context, held.items);
        XPI_TRY(tell_progress(s, done, err));
        if (finished)
            return XPSC_OK;
    }
}

static void advance(run *r, uint64_t *counter)
{
    pthread_mutex_lock(&r->lock);
    ++*counter;
    if (counter == &r->made)
        pthread_cond_broadcast(&r->for_workers);
    pthread_mutex_unlock(&r->lock);
}

static xpsc_status direct(run *r, xpsc_error *err)
{
    xpsc_error supply = {0}; /* Why there are no more jobs. */
    for (;;) {
        while (supply.status == XPSC_OK && r->made - r->delivered < r->slot_count) {
            supply.status = make_job(r, slot_of(r, r->made), hold, note_progress, &supply);
            if (supply.status == XPSC_OK)
                advance(r, &r->made);
        }
        if (r->delivered == r->made)
            return supply.status == XPSC_END ? XPSC_OK : xpi_rethrow(&supply, err);
        slot *oldest = slot_of(r, r->delivered);
        XPI_TRY(follow(r, oldest, err));
        XPI_TRY(deliver(oldest, err));
        advance(r, &r->delivered);
    }
}

static size_t start_workers(run *r, pthread_t *threads)
{
    pthread_attr_t attributes;
    size_t count = 0;
    if (pthread_attr_init(&attributes) != 0)
        return 0;
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (count < r->context->jobs && pthread_create(&threads[count], &attributes, worker, r) == 0)
        count++;
    pthread_attr_destroy(&attributes);
    return count;
}

static xpsc_status run_together(run *r, xpsc_error *err)
{
    pthread_t *threads = xpi_alloc(r->context, r->context->jobs, sizeof *threads);
    if (!threads)
        return xpi_fail_memory(err);
    size_t count = start_workers(r, threads);
    xpsc_status status = count ? direct(r, err) : run_alone(r, err);

    pthread_mutex_lock(&r->lock);
    r->ending = true;
    pthread_cond_broadcast(&r->for_workers);
    pthread_mutex_unlock(&r->lock);
    while (count)
        pthread_join(threads[--count], NULL);
    xpi_free(r->context, threads);
    return status;
}

xpsc_status xpi_pipeline_run(const xpsc_context *context, const xpi_pipeline *pipeline,
                             xpsc_error *err)
{
    context = xpi_context(context);
    bool alone = context->jobs == 1;
    run r = {
        .context = context,
        .steps = pipeline,
        .slot_count = alone ? 1 : context->jobs * (pipeline->depth ? pipeline->depth : 2),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .for_workers = PTHREAD_COND_INITIALIZER,
        .for_caller = PTHREAD_COND_INITIALIZER,
    };
    r.slots = xpi_alloc_zeroed(context, r.slot_count, sizeof *r.slots);
    if (!r.slots)
        return xpi_fail_memory(err);
    xpsc_status status = alone ? run_alone(&r, err) : run_together(&r, err);

    for (size_t i = 0; i < r.slot_count; i++) {
        if (r.slots[i].job && pipeline->release)
            pipeline->release(pipeline->user, r.slots[i].job);
        xpi_free(context, r.slots[i].job);
        xpi_free(context, r.slots[i].held.items);
    }
    xpi_free(context, r.slots);
    pthread_cond_destroy(&r.for_caller);
    pthread_cond_destroy(&r.for_workers);
    pthread_mutex_destroy(&r.lock);
    return status;
}
