/* Noticing that a file has changed: by its identity, size and time, and if need be its content. */
#include "io/watch.h"

#include "base/context.h"
#include "io/origin.h"
#include <stdatomic.h>
#include <zlib.h>

#define MILLISECOND INT64_C(1000000)

typedef struct stamp {
    xpi_path_facts facts;
    bool summed;
    unsigned long sum;
} stamp;

struct xpi_watch {
    xpsc_context context; /* A copy, since a source's own may end with it. */
    atomic_uint references;
    stamp opened, named; /* The source's file, and the one that is expected under its name. */
    char path[];
};

static bool is_same_file(const xpi_path_facts *a, const xpi_path_facts *b)
{
    return memcmp(a->identity, b->identity, sizeof a->identity) == 0;
}

static int checksum(const char *path, unsigned long *sum)
{
    unsigned char buffer[16384];
    int file, error = xpi_os_open(path, &file);
    size_t size;
    for (*sum = 0; !error && !(error = xpi_os_read(file, buffer, sizeof buffer, &size)) && size;)
        *sum = crc32(*sum, buffer, (unsigned)size);
    xpi_os_close(file);
    return error;
}

/*
 * A disk's clock moves in steps: a few milliseconds, or up to two seconds if its times are round. A
 * file that was written in the present step can change again without its time doing so.
 */
static stamp stamp_of(const char *path, xpi_path_facts facts)
{
    stamp made = {.facts = facts};
    uint64_t step = (facts.modified % (10 * MILLISECOND) ? 30 : 2100) * MILLISECOND;
    if ((uint64_t)xpi_os_now() - (uint64_t)facts.modified + step < 2 * step)
        made.summed = checksum(path, &made.sum) == 0;
    return made;
}

static xpsc_status expect(const char *path, const stamp *before, xpsc_error *err)
{
    xpi_path_facts now;
    unsigned long sum;
    if (xpi_os_examine(path, &now) == 0 && is_same_file(&now, &before->facts) &&
        now.size == before->facts.size && now.modified == before->facts.modified &&
        (!before->summed || (checksum(path, &sum) == 0 && sum == before->sum)))
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_EXISTS, xpi_in_file(path), "input-changed",
                    "start again from the file as it is now",
                    "the file has changed since it was read, and is left as it is");
}

xpsc_status xpi_expect_unchanged(const char *path, const xpi_path_facts *before, xpsc_error *err)
{
    return expect(path, &(stamp){.facts = *before}, err);
}

xpsc_status xpi_watch_new(xpsc_source *source, xpi_watch **watch, xpsc_error *err)
{
    const xpi_origin *origin = xpi_source_origin(source);
    const char *path = xpsc_source_name(source);
    *watch = NULL;
    if (!origin->by_name || origin->opened.kind != XPI_PATH_FILE)
        return XPSC_OK;
    xpi_watch *made = xpi_alloc(xpi_source_context(source), sizeof *made + strlen(path) + 1, 1);
    if (!made)
        return xpi_fail_memory(err);
    made->context = *xpi_source_context(source);
    atomic_init(&made->references, 1);
    made->opened = made->named = stamp_of(path, origin->opened);
    memcpy(made->path, path, strlen(path) + 1);
    *watch = made;
    return XPSC_OK;
}

void xpi_watch_free(xpi_watch *watch)
{
    if (watch && atomic_fetch_sub(&watch->references, 1) == 1)
        xpi_free(&watch->context, watch);
}

xpsc_status xpi_watch_check(const xpi_watch *watch, xpsc_error *err)
{
    xpi_path_facts now;
    if (!watch || xpi_os_examine(watch->path, &now) != 0 ||
        !is_same_file(&now, &watch->opened.facts))
        return XPSC_OK;
    return expect(watch->path, &watch->opened, err);
}

xpi_watch *xpi_watch_share(xpi_watch *watch, const char *path)
{
    xpi_path_facts target, watched;
    if (!watch || xpi_os_examine(path, &target) != 0)
        return NULL;
    if (!is_same_file(&target, &watch->named.facts) && strcmp(path, watch->path) != 0 &&
        (xpi_os_examine(watch->path, &watched) != 0 || !is_same_file(&target, &watched)))
        return NULL;
    atomic_fetch_add(&watch->references, 1);
    return watch;
}

xpsc_status xpi_watch_check_name(const xpi_watch *watch, const char *path, xpsc_error *err)
{
    return watch ? expect(path, &watch->named, err) : XPSC_OK;
}

void xpi_watch_renew(xpi_watch *watch, const char *path)
{
    xpi_path_facts now, watched;
    /* Replacing another hard link to the file leaves the watched name as it was. */
    if (watch && atomic_load(&watch->references) > 1 && xpi_os_examine(path, &now) == 0 &&
        xpi_os_examine(watch->path, &watched) == 0 && is_same_file(&now, &watched))
        watch->named = stamp_of(path, now);
}
