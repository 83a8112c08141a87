/* A pack's airports together with its overlays, as one drawing. */
#include "exchange/formats.h"

#include "base/context.h"
#include "dsf/head.h"
#include "features/losses.h"
#include "io/sink.h"
#include "io/source.h"
#include <xpsc/walk.h>

typedef struct pack_drawing {
    const xpsc_context *context;
    xpsc_convert_options options;
    xpsc_listing *files;
    xpi_svg_drawing *drawing;
    size_t added[2];    /* The apt.dat files, and the tiles. */
    xpsc_error missing; /* Of an apt.dat that lacks the wanted airport. */
    xpi_losses losses;
} pack_drawing;

static xpsc_status add_airports(pack_drawing *work, xpsc_source *source, xpsc_error *err)
{
    xpsc_status status = xpi_svg_drawing_add(work->drawing, source, err);
    work->added[0] += status == XPSC_OK;
    if (status != XPSC_E_NOT_FOUND)
        return status;
    work->missing = *err;
    return XPSC_OK;
}

static xpsc_status add_tile(pack_drawing *work, xpsc_source *source, xpsc_error *err)
{
    xpi_dsf_head head;
    XPI_TRY(xpi_source_keep(source, err));
    xpsc_status status = xpi_dsf_read_head(source, false, &head, err);
    bool overlay = head.overlay;
    xpi_dsf_head_free(work->context, &head);
    XPI_TRY(status);
    if (!overlay) {
        xpi_lose(&work->losses, "base meshes");
        return XPSC_OK;
    }
    work->added[1]++;
    XPI_TRY(xpi_source_rewind(source, err));
    return xpi_svg_drawing_add(work->drawing, source, err);
}

static xpsc_status add_files(pack_drawing *work, bool tiles, xpsc_error *err)
{
    xpsc_status status = XPSC_OK;
    for (size_t i = 0; status == XPSC_OK && i < xpsc_listing_count(work->files); i++) {
        xpsc_source *source;
        xpsc_format format;
        XPI_TRY(xpsc_listing_open(work->files, i, &source, err));
        status = xpsc_source_identify(source, &format, NULL, err);
        /* What is neither goes with the tiles, whose reader says what is wrong with it. */
        if (status == XPSC_OK && tiles == (format != XPSC_FORMAT_APT))
            status = tiles ? add_tile(work, source, err) : add_airports(work, source, err);
        xpsc_source_free(source);
    }
    return status;
}

static xpsc_status draw(pack_drawing *work, const char *path, xpsc_sink *sink,
                        const xpsc_convert_options *options, xpsc_error *err)
{
    XPI_TRY(xpi_complete_options(&work->options, options, err));
    XPI_TRY(xpsc_listing_new(work->context, path, &work->files, err));
    XPI_TRY(xpi_svg_drawing_new(work->context, path, &work->options, &work->drawing, err));
    XPI_TRY(add_files(work, false, err));
    if (!work->added[0])
        XPI_TRY(xpi_rethrow(&work->missing, err));
    XPI_TRY(add_files(work, true, err));
    if (!work->added[0] && !work->added[1])
        return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(path), "no-scenery",
                        "name a pack that has one", "it holds no apt.dat and no overlay");
    XPI_TRY(xpi_losses_report(work->context, &work->losses, path, "drawing", err));
    XPI_TRY(xpi_svg_drawing_write(work->drawing, sink, err));
    return xpi_sink_status(sink, err);
}

xpsc_status xpsc_draw_pack(const xpsc_context *context, const char *path, xpsc_sink *sink,
                           const xpsc_convert_options *options, xpsc_error *err)
{
    XPI_NEED(path && sink, err);
    pack_drawing work = {.context = xpi_context(context)};
    xpsc_error failure = {0};
    xpsc_status status = draw(&work, path, sink, options, &failure);
    xpi_svg_drawing_free(work.drawing);
    xpsc_listing_free(work.files);
    return xpi_sink_outcome(sink, status, &failure, err);
}
