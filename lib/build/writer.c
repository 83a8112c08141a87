/* A feature writer's life, and its options. */
#include "build/importer.h"

#include "base/context.h"
#include "formats/formats.h"
#include "io/sink.h"

#define DEFAULT_TOLERANCE 0.05
#define LEAST_TOLERANCE 0.001
#define LONGEST 100000

static xpsc_status check_drawing(const xpsc_convert_options *options, xpsc_error *err)
{
    const double lengths[] = {options->width, options->scale, options->spacing};
    for (size_t i = 0; i < XPI_COUNT_OF(lengths); i++)
        if (!(lengths[i] >= 0 && lengths[i] <= LONGEST))
            return xpi_fail_argument(err, "a width, scale or spacing must be from 0 to %d metres",
                                     LONGEST);
    if (options->origin && !(fabs(options->origin->x) <= 180 && fabs(options->origin->y) <= 90))
        return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "bad-argument",
                        "put the longitude first, then the latitude",
                        "the origin is not on the Earth");
    if (options->views & ~(unsigned)(XPSC_VIEW_VERTICES | XPSC_VIEW_ZONES))
        return xpi_fail_argument(err, "there is no view %u", options->views);
    return XPSC_OK;
}

xpsc_status xpi_complete_options(xpsc_convert_options *options, const xpsc_convert_options *given,
                                 xpsc_error *err)
{
    XPI_TRY(xpi_sized_read(options, sizeof *options, given, err));
    if (options->tolerance == 0)
        options->tolerance = DEFAULT_TOLERANCE;
    if (!(options->tolerance >= LEAST_TOLERANCE) || !isfinite(options->tolerance))
        return xpi_fail_argument(err, "the tolerance must be at least 0.001 metres");
    if (options->encoding != XPSC_ENCODING_LEGACY && options->encoding != XPSC_ENCODING_VC)
        return xpi_fail_argument(err, "there is no encoding %d", (int)options->encoding);
    return check_drawing(options, err);
}

static xpsc_status check_kind(xpsc_feature_kind kind, bool apt, bool dsf, xpsc_error *err)
{
    if (!kind || (apt && kind >= XPSC_FEATURE_PAVEMENT && kind <= XPSC_FEATURE_BOUNDARY) ||
        (dsf && kind >= XPSC_FEATURE_OBJECT && kind <= XPSC_FEATURE_ROAD))
        return XPSC_OK;
    return xpi_fail_argument(err, apt ? "in apt.dat the kind must be pavement, line or boundary"
                                      : "in a tile the kind must be object, polygon or road");
}

/* `format` is unknown for a pack. */
static xpsc_status start(xpi_importer *importer, xpsc_format format,
                         const xpsc_convert_options *options, xpsc_error *err)
{
    bool apt = format != XPSC_FORMAT_DSF, dsf = format != XPSC_FORMAT_APT;
    XPI_TRY(xpi_complete_options(&importer->options, options, err));
    XPI_TRY(check_kind(importer->options.kind, apt, dsf, err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->stages[0], err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->stages[1], err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->paths, err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->textures, err));
    if (importer->folder) {
        xpsc_text folder = xpsc_text_of(importer->folder);
        XPI_TRY(xpi_import_keep(importer, &folder, err));
        importer->folder = folder.data;
        XPI_TRY(xpi_pack_check(importer, err));
    }
    importer->name = xpi_output_name(importer);
    if (apt)
        XPI_TRY(xpi_apt_builder_new(importer, err));
    return dsf ? xpi_tile_builder_new(importer, err) : XPSC_OK;
}

static xpsc_status make(const xpi_importer *model, xpsc_format format,
                        const xpsc_convert_options *options, xpi_importer **importer,
                        xpsc_error *err)
{
    xpi_importer *made = xpi_alloc(model->context, 1, sizeof *made);
    if (!made)
        return xpi_fail_memory(err);
    *made = *model;
    xpsc_status status = start(made, format, options, err);
    if (status == XPSC_OK)
        *importer = made;
    else
        xpsc_feature_writer_free(made);
    return status;
}

xpsc_status xpi_importer_new(const xpsc_context *context, xpsc_sink *sink, xpsc_format format,
                             const xpsc_convert_options *options, xpi_importer **importer,
                             xpsc_error *err)
{
    return make(&(xpi_importer){.context = context, .sink = sink}, format, options, importer, err);
}

xpsc_status xpsc_feature_writer_new(xpsc_sink *sink, xpsc_format format,
                                    const xpsc_convert_options *options,
                                    xpsc_feature_writer **writer, xpsc_error *err)
{
    XPI_NEED(writer, err);
    *writer = NULL;
    XPI_NEED(sink, err);
    if (format != XPSC_FORMAT_APT && format != XPSC_FORMAT_DSF)
        return xpi_fail_argument(err, "features can be written only as apt.dat or as a tile");
    XPI_TRY(xpi_warn_of_packing(sink, format, false, err));
    return xpi_importer_new(xpi_sink_context(sink), sink, format, options, writer, err);
}

xpsc_status xpsc_feature_writer_new_pack(const xpsc_context *context, const char *folder,
                                         xpsc_compression compression,
                                         const xpsc_convert_options *options,
                                         xpsc_feature_writer **writer, xpsc_error *err)
{
    XPI_NEED(writer, err);
    *writer = NULL;
    XPI_NEED(folder, err);
    if (!*folder)
        return xpi_fail_argument(err, "the name of the pack's folder is empty");
    if (!xpsc_is_loadable(XPSC_FORMAT_DSF, compression))
        return xpi_fail_argument(err, "X-Plane loads the tiles of a pack only plain or as 7z");
    xpi_importer model = {
        .context = xpi_context(context), .folder = folder, .compression = compression};
    return make(&model, XPSC_FORMAT_UNKNOWN, options, writer, err);
}

void xpsc_feature_writer_free(xpsc_feature_writer *writer)
{
    if (!writer)
        return;
    xpi_apt_builder_free(writer);
    xpi_tile_builder_free(writer);
    xpsc_path_builder_free(writer->stages[0]);
    xpsc_path_builder_free(writer->stages[1]);
    xpsc_path_builder_free(writer->paths);
    xpsc_path_builder_free(writer->textures);
    xpi_text_set_free(writer->context, &writer->texts);
    xpi_free(writer->context, writer->settings.items);
    xpi_free(writer->context, writer->scratch.items);
    xpi_free(writer->context, writer->projected.items);
    xpi_shape_free(writer->context, &writer->shape);
    xpi_free(writer->context, writer);
}

const char *xpi_output_name(const xpi_importer *importer)
{
    return importer->folder ? importer->folder : xpi_sink_name(importer->sink);
}

xpsc_status xpi_importer_enter(xpi_importer *importer)
{
    XPI_TRY(importer->failure.status);
    return importer->finished
               ? xpi_fail_argument(&importer->failure, "the feature writer has been finished")
               : XPSC_OK;
}

xpsc_status xpi_importer_leave(xpi_importer *importer, xpsc_status status, xpsc_error *err)
{
    if (status == XPSC_OK) {
        importer->failure.status = XPSC_OK; /* An importer may have met a failure and gone on. */
        return XPSC_OK;
    }
    if (importer->sink && !importer->finished)
        xpi_sink_fail(importer->sink, &importer->failure);
    xpi_rethrow(&importer->failure, err);
    return status;
}

static xpsc_status finish(xpi_importer *importer, xpsc_error *err)
{
    XPI_TRY(xpi_importer_enter(importer));
    XPI_TRY(xpi_import_end_input(importer, err));
    if (!importer->has_taken && importer->has_lost)
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(importer->name), "nothing-to-import",
                        "say what the features are, with the kind and definition properties or "
                        "options",
                        "none of its features can go into %s",
                        importer->folder ? "a pack"
                        : importer->apt  ? "an apt.dat"
                                         : "a tile");
    XPI_TRY(importer->folder ? xpi_pack_finish(importer, err)
            : importer->apt  ? xpi_apt_builder_finish(importer, importer->sink, err)
                             : xpi_tile_builder_finish(importer, err));
    XPI_TRY(xpi_import_end_input(importer, err));
    importer->finished = true;
    return XPSC_OK;
}

xpsc_status xpsc_feature_writer_finish(xpsc_feature_writer *writer, xpsc_error *err)
{
    XPI_NEED(writer, err);
    return xpi_importer_leave(writer, finish(writer, &writer->failure), err);
}
