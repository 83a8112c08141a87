/* An optional edit before the main work. */
#include "edit/pre_edit.h"
#include "io/sink.h"
#include "io/source.h"

xpsc_status xpi_pre_edit_begin(xpi_pre_edit *pass, xpsc_source *original, xpsc_error *err)
{
    pass->original = original;
    pass->own = xpi_source_context(original);
    pass->quiet = xpi_quiet_context(pass->own);
    XPI_TRY(xpi_source_keep(original, err));
    XPI_TRY(xpsc_sink_to_callback(&pass->quiet, xpsc_source_name(original), NULL, NULL, &pass->sink,
                                  err));
    return xpi_sink_keep(pass->sink, err);
}

xpsc_status xpi_pre_edit_finish(xpi_pre_edit *pass, bool changed, xpsc_source **input,
                                xpsc_error *err)
{
    if (changed) {
        XPI_TRY(xpi_sink_reopen(pass->sink, &pass->edited, err));
        *input = pass->edited;
        return xpi_source_keep(pass->edited, err);
    }
    xpi_source_swap_context(pass->original, &pass->quiet);
    *input = pass->original;
    return xpi_source_rewind(pass->original, err);
}

void xpi_pre_edit_free(xpi_pre_edit *pass)
{
    if (pass->original)
        xpi_source_swap_context(pass->original, pass->own);
    xpsc_source_free(pass->edited);
    xpsc_sink_free(pass->sink);
}
