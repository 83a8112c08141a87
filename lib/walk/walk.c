/* The walk: each listed file is one job of a pipeline. */
#include "walk/walk.h"

#include "base/context.h"
#include "base/pipeline.h"

/* Files differ in size a thousandfold, so many small ones must be able to pass a large one. */
#define FILES_AHEAD 128

typedef struct walk {
    const xpsc_context *context;
    xpsc_walk_visitor visitor;
    xpi_listing listing;
    size_t next;
    bool input_taken;
    uint64_t done, total; /* Stored bytes. */
    uint64_t failures;
} walk;

typedef struct visit {
    xpsc_walk_file file;      /* First, so that a pointer to it is one to the visit. */
    const xpi_listed *listed; /* NULL once the result has been released. */
    FILE *stream;
    bool scenery, passed_over;
    max_align_t result[];
} visit;

static bool is_input(const walk *w, const char *path)
{
    return w->visitor.standard_input && strcmp(path, "-") == 0;
}

static xpsc_status next_file(void *user, void *job, xpsc_error *err)
{
    walk *w = user;
    visit *v = job;
    if (w->next == w->listing.files.count)
        return XPSC_END;
    const xpi_listed *listed = &w->listing.files.items[w->next++];
    bool input = is_input(w, listed->path);
    if (input && w->input_taken)
        return xpi_fail_argument(err, "standard input can be read only once");
    w->input_taken |= input;

    memset(v, 0, sizeof *v + w->visitor.result_size);
    v->listed = listed;
    v->stream = input ? w->visitor.standard_input : NULL;
    v->file = (xpsc_walk_file){
        .size = sizeof v->file,
        .path = input ? "<stdin>" : listed->path,
        .relative = listed->relative,
        .result = v->result,
    };
    return XPSC_OK;
}

static xpsc_status offer(const walk *w, visit *v, const xpsc_context *context, xpsc_source *source,
                         xpsc_error *err)
{
    XPI_TRY(xpi_listed_is_scenery(v->listed, source, &v->scenery, err));
    v->passed_over = !v->scenery && !w->listing.scope.everything;
    return v->passed_over ? XPSC_OK
                          : w->visitor.work(w->visitor.user, &v->file, context, source, err);
}

static xpsc_status work_on_file(void *user, void *job, const xpsc_context *context, xpsc_error *err)
{
    const walk *w = user;
    visit *v = job;
    const char *path = v->file.path;
    xpsc_source *source;
    xpsc_context own = *context;
    if (w->listing.files.count == 1)
        own.jobs = w->context->jobs;

    /* In case the visitor fails without saying why. */
    xpi_describe(err, XPSC_OK, xpi_in_file(path), "failed", "", "the work on it failed");
    XPI_TRY(v->stream ? xpsc_source_from_stream(&own, path, v->stream, &source, err)
                      : xpi_listed_open(&own, v->listed, &source, err));
    xpsc_status status = offer(w, v, &own, source, err);
    xpsc_source_free(source);
    return status;
}

static void release_file(void *user, void *job)
{
    const walk *w = user;
    visit *v = job;
    if (v->listed && w->visitor.release)
        w->visitor.release(w->visitor.user, v->result);
    v->listed = NULL;
}

static xpsc_status deliver_file(void *user, void *job, const xpsc_error *outcome, xpsc_error *err)
{
    walk *w = user;
    visit *v = job;
    const xpsc_error *failure = outcome->status == XPSC_OK ? NULL : outcome;
    if (outcome->status == XPSC_E_MEMORY || outcome->status == XPSC_E_CANCELLED)
        return xpi_rethrow(outcome, err);
    if (failure) {
        w->failures++;
        xpi_report(w->context, failure);
    }
    if (!v->passed_over && w->visitor.done)
        XPI_TRY(w->visitor.done(w->visitor.user, &v->file, failure, err));
    w->done += v->listed->size;
    release_file(w, v);
    return XPSC_OK;
}

static xpsc_status tell_progress(void *user, const void *job, uint64_t done, xpsc_error *err)
{
    const walk *w = user;
    const visit *v = job;
    if (w->total && done > v->listed->size)
        done = v->listed->size;
    return xpi_progress(w->context, v->file.path, w->done + done, w->total, err);
}

static xpsc_status list(walk *w, const char *const *paths, size_t count, xpsc_error *err)
{
    for (size_t i = 0; i < count; i++) {
        XPI_NEED(paths[i], err);
        xpi_listed input = {.path = paths[i]};
        XPI_TRY(is_input(w, paths[i]) ? XPI_PUSH(w->context, w->listing.files, input, err)
                                      : xpi_listing_add(w->context, &w->listing, paths[i], err));
    }
    for (size_t i = 0; i < w->listing.files.count; i++)
        w->total += w->listing.files.items[i].size;
    return XPSC_OK;
}

static xpsc_status visit_all(walk *w, xpsc_error *err)
{
    const xpi_pipeline pipeline = {
        .user = w,
        .job_size = sizeof(visit) + w->visitor.result_size,
        .depth = FILES_AHEAD,
        .next = next_file,
        .work = work_on_file,
        .deliver = deliver_file,
        .release = release_file,
        .progress = tell_progress,
    };
    xpsc_context threads = *w->context;
    if (threads.jobs > w->listing.files.count)
        threads.jobs = w->listing.files.count ? (unsigned)w->listing.files.count : 1;
    return xpi_pipeline_run(&threads, &pipeline, err);
}

xpsc_status xpi_walk(const xpsc_context *context, const char *const *paths, size_t count,
                     xpi_listing_scope scope, const xpsc_walk_visitor *visitor, uint64_t *failures,
                     xpsc_error *err)
{
    walk w = {.context = xpi_context(context), .listing.scope = scope};
    xpsc_status status = xpi_sized_read(&w.visitor, sizeof w.visitor, visitor, err);
    if (status == XPSC_OK && (!w.visitor.work || w.visitor.result_size > PTRDIFF_MAX))
        status = xpi_fail_argument(err, "the visitor has no work, or too large a result");
    if (status == XPSC_OK)
        status = list(&w, paths, count, err);
    if (status == XPSC_OK)
        status = visit_all(&w, err);
    xpi_listing_free(context, &w.listing);
    if (failures)
        *failures = w.failures;
    return status;
}

xpsc_status xpsc_walk(const xpsc_context *context, const char *const *paths, size_t count,
                      const xpsc_walk_visitor *visitor, uint64_t *failures, xpsc_error *err)
{
    if (failures)
        *failures = 0;
    XPI_NEED((paths || !count) && visitor, err);
    return xpi_walk(context, paths, count, (xpi_listing_scope){0}, visitor, failures, err);
}

bool xpi_walk_is_scenery(const xpsc_walk_file *file)
{
    return ((const visit *)(const void *)file)->scenery;
}
