/* From a name to the files that it stands for, and on to all that those refer to. */
#ifndef XPI_PACKS_RESOLVE_H
#define XPI_PACKS_RESOLVE_H

#include "packs/assets.h"
#include "packs/installation.h"

/* A name, where it stands, and one file that it leads to. */
typedef struct xpi_resource {
    xpsc_resource view;
    xpi_art art;
    bool certain;            /* As in xpi_reference. */
    const xpi_pack *asker;   /* The pack of the tile, the library or the asset that names it. */
    xpi_file *folder;        /* Where a local file of that name would be looked for. */
    const xpi_export *entry; /* NULL unless a library supplies it. */
    xpi_file *file;          /* NULL if there is none. */
    bool miscased;
    xpi_file *shadowed; /* A local file that the library's comes before, or NULL. */
} xpi_resource;

/* Leave `*follow` true to have an asset read in turn, if this search has not read it yet. */
typedef xpsc_status xpi_resource_fn(void *user, const xpi_resource *resource, bool *follow,
                                    xpsc_error *err);

typedef struct xpi_pending_asset {
    xpi_file *file;
    const xpi_pack *pack;
    xpi_file *folder; /* What its paths start from. */
} xpi_pending_asset;

/* One search. Zero it and set the first four members. Files that it finds are marked as used. */
typedef struct xpi_resolver {
    xpsc_installation *installation; /* With its libraries read. */
    xpi_resource_fn *take;
    void *user;
    const int32_t *corner; /* As for xpi_region_applies(). It may be changed between calls. */

    XPI_ARRAY(xpi_pending_asset) pending;
    xpi_pending_asset reading;
    xpi_bytes name, path;
} xpi_resolver;

void xpi_resolver_free(xpi_resolver *resolver);

/* These give the variants of a name, and leave the assets among them pending. */
xpsc_status xpi_resolve_definition(xpi_resolver *resolver, const xpi_pack *pack, xpsc_text name,
                                   xpsc_error *err);
xpsc_status xpi_resolve_export(xpi_resolver *resolver, const xpi_export *entry, xpsc_error *err);

/* Leave an asset pending, whether or not anything refers to it. */
xpsc_status xpi_resolver_add(xpi_resolver *resolver, const xpi_pack *pack, xpi_file *asset,
                             xpsc_error *err);

/* The same for any other text that may name assets, from the pack's folder. It may be NULL. */
xpsc_status xpi_resolver_add_text(xpi_resolver *resolver, const xpi_pack *pack, xpi_file *file,
                                  xpsc_error *err);

/* Read the pending assets, and those that they lead to. */
xpsc_status xpi_resolve_pending(xpi_resolver *resolver, xpsc_error *err);

#endif
