/*
 * Ordered parallel work. Jobs are made and delivered in order on the calling thread, and worked on
 * by the context's threads in between:
 *
 *     next  ->  work, work, work ...  ->  deliver
 *
 * The context's callbacks also run only on the calling thread, and a job's diagnostics come after
 * those of all earlier jobs. So nothing that the caller sees depends on the number of threads. With
 * one job in the context, or if no thread can be started, everything runs on the calling thread.
 */
#ifndef XPI_BASE_PIPELINE_H
#define XPI_BASE_PIPELINE_H

#include <xpsc/base.h>

typedef struct xpi_pipeline {
    void *user;
    /* A job is this many bytes. They start zeroed, and are used again as they were left. */
    size_t job_size;
    /* How many jobs for each thread may be made and not yet delivered. 0 means 2. */
    size_t depth;

    /*
     * Fill in the next job, or give XPSC_END. A failure is returned once the earlier jobs have been
     * delivered. It runs ahead of them, so it should not warn.
     */
    xpsc_status (*next)(void *user, void *job, xpsc_error *err);
    /*
     * Runs on any thread. `context` has one job, and holds diagnostics until their turn. What is
     * made from it may be kept until `release`, but reports nothing outside this call.
     */
    xpsc_status (*work)(void *user, void *job, const xpsc_context *context, xpsc_error *err);
    /* `outcome->status` is what `work` gave. A failure of this call cancels the later jobs. */
    xpsc_status (*deliver)(void *user, void *job, const xpsc_error *outcome, xpsc_error *err);

    /* The rest may be NULL. All run on the calling thread. */

    /* Free what a job holds. Called at the end for each one that `next` was ever given. */
    void (*release)(void *user, void *job);
    /*
     * Change a job's diagnostic or failure before anyone sees it, say to shift its line. Earlier
     * jobs have been delivered; this one may still be running.
     */
    void (*amend)(void *user, const void *job, xpsc_diagnostic *diagnostic);
    /* Told now and then what the oldest job last reported as done. A failure cancels the run. */
    xpsc_status (*progress)(void *user, const void *job, uint64_t done, xpsc_error *err);
} xpi_pipeline;

xpsc_status xpi_pipeline_run(const xpsc_context *context, const xpi_pipeline *pipeline,
                             xpsc_error *err);

#endif
