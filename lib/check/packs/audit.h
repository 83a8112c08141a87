/* What the rules for packs share. */
#ifndef XPI_CHECK_PACKS_AUDIT_H
#define XPI_CHECK_PACKS_AUDIT_H

#include "packs/resolve.h"

typedef struct xpi_pack_tally {
    const xpsc_pack *pack;
    xpsc_pack_verdict verdict;
} xpi_pack_tally;

typedef struct xpi_audit {
    const xpsc_context *context;
    xpsc_context listening; /* Never strict; what it is told becomes a finding. */
    xpsc_check_packs_options options;
    xpsc_installation *installation;
    bool in_installation; /* The order is known, and so are the libraries that are installed. */
    xpi_pack_list packs;  /* Those that are checked. */

    xpsc_pack_verdict total;
    xpi_text_set pack_paths; /* They number the tallies. */
    XPI_ARRAY(xpi_pack_tally) tallies;
    xpi_text_set
        faulty_files;   /* Scenery with errors, of which a second reading says nothing new. */
    bool out_of_memory; /* In a callback, which cannot say so. */
} xpi_audit;

/* Whether a pack is one of those that are checked. */
bool xpi_audit_covers(const xpi_audit *audit, const xpi_pack *pack);

/* Count a finding, and pass it on. `pack` may be NULL. */
void xpi_audit_take(xpi_audit *audit, const xpsc_pack *pack, const xpsc_diagnostic *finding);

/* xpi_audit_find(audit, pack, status, place, code, remedy, format, ...); XPSC_OK is a warning. */
#define xpi_audit_find(audit, pack, ...)                                                           \
    do {                                                                                           \
        xpsc_diagnostic xpi_finding;                                                               \
        xpi_describe(&xpi_finding, __VA_ARGS__);                                                   \
        xpi_audit_take(audit, pack, &xpi_finding);                                                 \
    } while (0)

/* placement.c */
xpsc_status xpi_audit_layout(xpi_audit *audit, xpi_pack *pack, xpsc_error *err);
xpsc_status xpi_audit_order(xpi_audit *audit, xpi_pack *pack, xpsc_error *err);

/* resources.c, and after it unused.c. Each takes all the packs. */
xpsc_status xpi_audit_resources(xpi_audit *audit, xpsc_error *err);
xpsc_status xpi_audit_unused(xpi_audit *audit, xpsc_error *err);

#endif
