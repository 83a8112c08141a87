/* Finding the files that a walk will visit. */
#ifndef XPI_WALK_LISTING_H
#define XPI_WALK_LISTING_H

#include "walk/volume.h"

typedef struct xpi_listed {
    const char *path;
    const char *relative; /* The end of `path`, or NULL if the path was given. */
    const xpi_volume *volume;
    uint64_t size;
    int error;                /* An errno value, for a folder that cannot be listed. */
    const xpsc_error *damage; /* Why a zip cannot be. */
    bool doubtful;            /* Only its content can tell whether it is scenery. */
    bool other;               /* Its name is not that of scenery. */
} xpi_listed;

typedef struct xpi_listing_scope {
    bool everything;    /* Not only scenery, and each file under every path that leads to it. */
    const char *except; /* A folder to stay out of, or NULL. */
} xpi_listing_scope;

/* It starts zeroed, but for its scope. */
typedef struct xpi_listing {
    xpi_listing_scope scope;
    XPI_ARRAY(xpi_listed) files;
    XPI_ARRAY(xpi_volume *) zips;
    xpi_arena paths;
} xpi_listing;

/* Add `path`, which must outlive the listing, or what is in it if it is a folder or a zip. */
xpsc_status xpi_listing_add(const xpsc_context *context, xpi_listing *listing, const char *path,
                            xpsc_error *err);
void xpi_listing_free(const xpsc_context *context, xpi_listing *listing);

/* Also gives any failure that the listing met at this place. */
xpsc_status xpi_listed_open(const xpsc_context *context, const xpi_listed *file,
                            xpsc_source **source, xpsc_error *err);
xpsc_status xpi_listed_is_scenery(const xpi_listed *file, xpsc_source *source, bool *scenery,
                                  xpsc_error *err);

#endif
