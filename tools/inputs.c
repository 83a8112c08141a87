/* Holding many input files open at once, for the commands that join them. */
#include "cli.h"

#include <stdlib.h>

/* Some systems allow only 256 open files, and people merge more packs than that. */
#define MOST_OPEN 64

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
    for (size_t i = 0; i < count && status == XPSC_OK; i++) {
        status = cli_open(run, run->operands[i], &(*sources)[i], err);
        if (i >= MOST_OPEN)
            xpsc_source_rest((*sources)[i]);
    }
    return status;
}

void cli_close_all(xpsc_source **sources)
{
    for (size_t i = 0; sources && sources[i]; i++)
        xpsc_source_free(sources[i]);
    free((void *)sources);
}
