/* What the two halves of xpsc check share. */
#ifndef XPSC_TOOLS_CHECK_PACKS_H
#define XPSC_TOOLS_CHECK_PACKS_H

#include "packs.h"

typedef struct cli_checking {
    cli *run;
    xpsc_check_options options;
    xpsc_json *json; /* NULL for text. */
    uint64_t files, errors, warnings;
    struct cli_verdict *verdicts; /* Of all the packs so far. */
    size_t verdict_count;
    bool out_of_memory;
} cli_checking;

/* Whether a path may hold packs, and is not just a file of scenery. */
bool cli_may_hold_packs(const char *path);

/* `take` is given `self` with each finding. */
xpsc_status cli_check_packs(cli_checking *self, const char *root, xpsc_pack_finding_fn *take,
                            xpsc_error *err);

/* Print how each pack did, worst first, and free the verdicts. */
void cli_give_verdicts(cli_checking *self);

#endif
