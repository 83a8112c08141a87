/*
 * Names of which it is not sure what X-Plane will make. They are gathered by their first folder,
 * which by custom is their library's name, so that hundreds make one warning.
 */
#ifndef XPI_CHECK_PACKS_DOUBTS_H
#define XPI_CHECK_PACKS_DOUBTS_H

#include "check/packs/audit.h"

typedef enum xpi_doubt {
    XPI_DOUBT_LIBRARY, /* No installation is known in which to look for it. */
    XPI_DOUBT_DEFAULT_LIBRARY,
    XPI_DOUBT_BACKUP,
    XPI_DOUBT_SHADOWED
} xpi_doubt;

/* It starts zeroed. */
typedef struct xpi_doubts {
    xpi_text_set keys;  /* A doubt and a folder. They number the groups. */
    xpi_text_set names; /* Each counts once. */
    XPI_ARRAY(struct xpi_doubt_group) groups;
    xpi_bytes key;
} xpi_doubts;

/* Empty for a name with no folder. */
xpsc_text xpi_first_folder(xpsc_text name);

/* The file of `place` must outlive the doubts. */
xpsc_status xpi_doubts_add(const xpsc_context *context, xpi_doubts *doubts, xpi_doubt doubt,
                           const xpi_resource *resource, xpi_place place, xpsc_error *err);

/* Both leave it zeroed. */
void xpi_doubts_report(xpi_audit *audit, xpi_doubts *doubts);
void xpi_doubts_free(const xpsc_context *context, xpi_doubts *doubts);

#endif
