/* The context: allocator, callbacks and limits. */
#include "base/context.h"

#include "base/cpu.h"
#include "base/memory.h"
#include <stdlib.h>

static void *system_resize(void *user, void *block, size_t size)
{
    (void)user;
    return realloc(block, size);
}

static void system_release(void *user, void *block)
{
    (void)user;
    free(block);
}

static const xpsc_context defaults = {
    .allocator = {.resize = system_resize, .release = system_release},
    .limits = {[XPSC_LIMIT_LINE] = UINT64_C(1) << 20,
               [XPSC_LIMIT_CHAIN] = 500000,
               [XPSC_LIMIT_POOL] = UINT64_C(128) << 20,
               [XPSC_LIMIT_UNPACKED] = UINT64_C(2) << 30},
    .jobs = 1,
};

const xpsc_context *xpi_context(const xpsc_context *context)
{
    return context ? context : &defaults;
}

xpsc_status xpsc_context_new(const xpsc_allocator *allocator, xpsc_context **context)
{
    xpsc_context settings = defaults;
    XPI_NEED(context, NULL);
    *context = NULL;
    if (allocator && !(allocator->resize && allocator->release))
        return XPSC_E_ARGUMENT;
    if (allocator)
        settings.allocator = *allocator;
    *context = xpi_alloc(&settings, 1, sizeof settings);
    if (!*context)
        return XPSC_E_MEMORY;
    **context = settings;
    return XPSC_OK;
}

void xpsc_context_free(xpsc_context *context)
{
    xpi_free(context, context);
}

void xpsc_context_on_diagnostic(xpsc_context *context, xpsc_diagnostic_fn *callback, void *user)
{
    if (!context)
        return;
    context->on_diagnostic = callback;
    context->diagnostic_user = user;
}

void xpsc_context_on_progress(xpsc_context *context, xpsc_progress_fn *callback, void *user)
{
    if (!context)
        return;
    context->on_progress = callback;
    context->progress_user = user;
}

void xpsc_context_set_strict(xpsc_context *context, bool strict)
{
    if (context)
        context->strict = strict;
}

void xpsc_context_set_jobs(xpsc_context *context, unsigned jobs)
{
    enum {
        MOST_JOBS = 256
    };
    jobs = jobs ? jobs : xpi_cpu_count();
    if (context)
        context->jobs = jobs < MOST_JOBS ? jobs : MOST_JOBS;
}

xpsc_status xpsc_context_set_limit(xpsc_context *context, xpsc_limit limit, uint64_t value)
{
    /* Places in a line or a chain are 32-bit numbers, even at three points for each record. */
    const uint64_t most_places = UINT32_MAX / 4;
    if (!context || (unsigned)limit >= XPI_LIMITS || value == 0)
        return XPSC_E_ARGUMENT;
    bool capped = limit == XPSC_LIMIT_LINE || limit == XPSC_LIMIT_CHAIN;
    context->limits[limit] = capped && value > most_places ? most_places : value;
    return XPSC_OK;
}

uint64_t xpi_limit(const xpsc_context *context, xpsc_limit limit)
{
    return xpi_context(context)->limits[limit];
}

xpsc_status xpi_progress(const xpsc_context *context, const char *name, uint64_t done,
                         uint64_t total, xpsc_error *err)
{
    context = xpi_context(context);
    if (!context->on_progress || context->on_progress(context->progress_user, name, done, total))
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_CANCELLED, xpi_in_file(name), "cancelled", "run it again to finish",
                    "the work was cancelled");
}

xpsc_status xpi_sized_check(const void *theirs, xpsc_error *err)
{
    if (theirs && *(const size_t *)theirs < sizeof(size_t))
        return xpi_fail_argument(err, "a struct's size member is not set to its sizeof");
    return XPSC_OK;
}

xpsc_status xpi_sized_read(void *ours, size_t our_size, const void *theirs, xpsc_error *err)
{
    memset(ours, 0, our_size);
    XPI_TRY(xpi_sized_check(theirs, err));
    if (theirs) {
        size_t their_size = *(const size_t *)theirs;
        for (size_t i = our_size; i < their_size; i++)
            if (((const char *)theirs)[i])
                return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_nowhere(), "newer-option",
                                "upgrade libxpsc", "an option is newer than libxpsc %s",
                                xpsc_version());
        memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    }
    memcpy(ours, &our_size, sizeof our_size);
    return XPSC_OK;
}

void xpi_sized_write(void *theirs, const void *ours, size_t our_size)
{
    size_t size = theirs ? *(size_t *)theirs : 0;
    if (size > our_size)
        size = our_size;
    if (size > sizeof size)
        memcpy((char *)theirs + sizeof size, (const char *)ours + sizeof size, size - sizeof size);
}
