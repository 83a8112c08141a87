/* An optional edit before the main work. */
#include "edit/pre_edit.h"
#include "formats/formats.h"
#include "io/sink.h"

xpsc_status xpi_pre_edit_begin(xpi_pre_edit *pass, xpsc_source *original, xpsc_error *err)
{
    pass->original = original;
    pass->quiet = xpi_quiet_context(xpi_source_context(original));
    XPI_TRY(xpi_source_keep(original, err));
    XPI_TRY(xpsc_sink_to_callback(&pass->quiet, xpsc_source_name(original), NULL, NULL, &pass->sink,
                                  err));
    return xpi_sink_keep(pass->sink, err);
}

xpsc_status xpi_pre_edit_finish(xpi_pre_edit *pass, bool changed, xpsc_source **input,
                                xpsc_error *err)
{
    if (changed) {
        XPI_TRY(xpi_sink_reopen(pass->sink, &xpi_formats, &pass->edited, err));
        *input = pass->edited;
        return xpi_source_keep(pass->edited, err);
    }
    *input = pass->original;
    return xpi_source_reread(pass->original, err);
}

void xpi_pre_edit_free(xpi_pre_edit *pass)
{
    xpsc_source_free(pass->edited);
    xpsc_sink_free(pass->sink);
}
