/* The inside of a context, and options that carry their size. */
#ifndef XPI_BASE_CONTEXT_H
#define XPI_BASE_CONTEXT_H

#include <xpsc/base.h>

#define XPI_LIMITS 4

/* Copy this struct to make a variant of a context, such as one with its own callback. */
struct xpsc_context {
    xpsc_allocator allocator;
    xpsc_diagnostic_fn *on_diagnostic;
    void *diagnostic_user;
    xpsc_progress_fn *on_progress;
    void *progress_user;
    uint64_t limits[XPI_LIMITS];
    unsigned jobs; /* At least 1. */
    bool strict;
};

/* `context` itself, or the defaults for NULL. Every xpi_ function accepts a NULL context. */
const xpsc_context *xpi_context(const xpsc_context *context);

/* A variant that neither reports warnings nor fails on them, for reading something once more. */
static inline xpsc_context xpi_quiet_context(const xpsc_context *context)
{
    xpsc_context quiet = *xpi_context(context);
    quiet.on_diagnostic = NULL;
    quiet.strict = false;
    return quiet;
}

uint64_t xpi_limit(const xpsc_context *context, xpsc_limit limit);

/* Report progress. Fails with XPSC_E_CANCELLED if the caller wants to stop. */
xpsc_status xpi_progress(const xpsc_context *context, const char *name, uint64_t done,
                         uint64_t total, xpsc_error *err);

/*
 * Copy a caller's struct that starts with its size (or NULL) into ours, zeroing what it lacks.
 * Fails if the size was not set, or if a newer caller set a member that this release lacks.
 */
xpsc_status xpi_sized_read(void *ours, size_t our_size, const void *theirs, xpsc_error *err);

/* Refuse a caller's result struct (or NULL) whose size was not set. Call it before the work. */
xpsc_status xpi_sized_check(const void *theirs, xpsc_error *err);

/* Copy our result into as much of the caller's struct (or NULL) as it has room for. */
void xpi_sized_write(void *theirs, const void *ours, size_t our_size);

#endif
