/*
 * Reading a refitted file beside its original. The fitter has bounded each curve already; this
 * shows that what was written is what it fitted, and that all else has kept its meaning.
 */
#include "edit/refit.h"

#include "base/error.h"
#include <xpsc/diff.h>

static bool note_place(void *user, const xpsc_change *change)
{
    const xpsc_change_side *side = change->before ? change->before : change->after;
    xpi_place *place = user;
    place->line = side->line;
    place->offset = side->offset;
    return false;
}

xpsc_status xpi_refit_verify(xpsc_source *original, xpsc_source *refitted, double tolerance,
                             const xpsc_dsf_read_options *options, xpsc_error *err)
{
    const double slack = 1.01; /* The two measure in slightly different frames. */
    xpsc_diff_options comparing = {sizeof comparing, slack * tolerance, options};
    xpsc_diff_summary found = {.size = sizeof found};
    xpi_place place = xpi_in_file(xpsc_source_name(original));
    XPI_TRY(xpsc_diff(original, refitted, &comparing, note_place, &place, &found, err));
    if (found.added + found.removed + found.changed == 0)
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_VERIFY, place, "verify-failed",
                    "the output is not kept; leave out the tolerance, and report this as a bug",
                    "the refitted file, read back, differs here by more than the tolerance");
}
