/* Holding many input files open at once, for the commands that join them. */
#include "cli.h"

#include <stdlib.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

/* The usual soft limit, 1024 files, is fewer than the packs that some people merge. */
static void allow_files(size_t count)
{
#ifdef _WIN32
    (void)count;
#else
    struct rlimit limit;
    rlim_t wanted = (rlim_t)count + 64;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < wanted) {
        limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
#endif
}

xpsc_status cli_open_all(const cli *run, size_t count, xpsc_source ***sources, xpsc_error *err)
{
    xpsc_status status = XPSC_OK;

    *sources = calloc(count + 1, sizeof(xpsc_source *));
    if (!*sources) {
        *err = (xpsc_error){.status = XPSC_E_MEMORY,
                            .offset = -1,
                            .code = "out-of-memory",
                            .message = "out of memory",
                            .remedy = "name fewer files"};
        return XPSC_E_MEMORY;
    }
    allow_files(count);
    for (size_t i = 0; i < count && status == XPSC_OK; i++)
        status = cli_open(run, run->operands[i], &(*sources)[i], err);
    return status;
}

void cli_close_all(xpsc_source **sources)
{
    for (size_t i = 0; sources && sources[i]; i++)
        xpsc_source_free(sources[i]);
    free((void *)sources);
}
