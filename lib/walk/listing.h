/* Finding the files that a walk will visit. */
#ifndef XPI_WALK_LISTING_H
#define XPI_WALK_LISTING_H

#include "base/memory.h"

typedef struct xpi_listed {
    const char *path;
    const char *relative; /* The end of `path`, or NULL if the path was given. */
    uint64_t size;
    int error;     /* An errno value, for a folder that cannot be listed. */
    bool doubtful; /* Only its content can tell whether it is scenery. */
} xpi_listed;

/* It starts zeroed. */
typedef struct xpi_listing {
    XPI_ARRAY(xpi_listed) files;
    xpi_arena paths;
} xpi_listing;

/* Add `path`, which must outlive the listing, or if it is a folder what is below it. */
xpsc_status xpi_listing_add(const xpsc_context *context, xpi_listing *listing, const char *path,
                            xpsc_error *err);
void xpi_listing_free(const xpsc_context *context, xpi_listing *listing);

#endif
