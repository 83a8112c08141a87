/* An optional edit before the main work. */
#include "edit/pre_edit.h"
#include "formats/formats.h"
#include "io/sink.h"

xpsc_status xpi_pre_edit_begin(xpi_pre_edit *pass, xpsc_source *original, xpsc_error *err)
{
    XPI_TRY(xpi_source_keep(original, err));
    XPI_TRY(xpsc_sink_to_callback(xpi_source_context(original), xpsc_source_name(original), NULL,
                                  NULL, &pass->sink, err));
    return xpi_sink_keep(pass->sink, err);
}

xpsc_status xpi_pre_edit_finish(xpi_pre_edit *pass, bool changed, xpsc_source **input,
                                xpsc_error *err)
{
    XPI_TRY(xpi_source_reread(*input, err));
    if (changed) {
        XPI_TRY(xpi_sink_reopen(pass->sink, &xpi_formats, &pass->edited, err));
        xpi_source_mute(*input = pass->edited, true);
    }
    return XPSC_OK;
}

void xpi_pre_edit_free(xpi_pre_edit *pass)
{
    xpsc_source_free(pass->edited);
    xpsc_sink_free(pass->sink);
}
