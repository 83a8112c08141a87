/* Choosing the way from one format to another. */
#include "exchange/formats.h"

#include "apt/rewrite.h"
#include "base/context.h"
#include "build/importer.h"
#include "formats/formats.h"
#include "io/sink.h"
#include "io/source.h"
#include <xpsc/dsf_text.h>

static const struct {
    xpi_export_fn *from_scenery;
    xpi_import_fn *to_scenery;
} converters[] = {
    [XPSC_FORMAT_GEOJSON] = {xpi_geojson_export, xpi_geojson_import},
    [XPSC_FORMAT_SVG] = {xpi_svg_export, xpi_svg_import},
    [XPSC_FORMAT_OBJ] = {xpi_obj_export, NULL},
    [XPSC_FORMAT_OBJ8] = {xpi_obj8_export, NULL},
    [XPSC_FORMAT_HERMITE] = {xpi_hermite_export, xpi_hermite_import},
};

static bool is_scenery(xpsc_format format)
{
    return format == XPSC_FORMAT_APT || format == XPSC_FORMAT_DSF;
}

/* Conversions among these do not go by way of features. */
static bool is_whole_file(xpsc_format format)
{
    return is_scenery(format) || format == XPSC_FORMAT_DSF_TEXT;
}

static xpsc_status identify(xpsc_source *source, xpsc_format *format, xpsc_error *err)
{
    XPI_TRY(xpsc_source_identify(source, format, NULL, err));
    return *format
               ? XPSC_OK
               : xpi_source_refuse(source, "scenery, DSFTool text, GeoJSON, SVG or splines", err);
}

static xpsc_status refuse(const xpsc_source *source, xpsc_format from, const char *to,
                          xpsc_error *err)
{
    const char *remedy = is_scenery(from)               ? "go by way of GeoJSON"
                         : from == XPSC_FORMAT_DSF_TEXT ? "convert it to a .dsf first"
                                                        : "convert it to a .dat or a .dsf first";
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "no-conversion",
                    remedy, "there is no conversion from %s to %s", xpi_format_words(from), to);
}

static xpsc_status add_input(xpsc_feature_writer *writer, xpsc_source *source, xpsc_error *err)
{
    xpsc_format from;
    XPI_TRY(xpi_importer_enter(writer));
    XPI_TRY(identify(source, &from, err));
    if (!is_scenery(from) && !converters[from].to_scenery)
        return refuse(source, from, "features", err);
    XPI_TRY(xpi_import_begin_input(writer, xpsc_source_name(source), from, err));
    return is_scenery(from) ? xpi_import_scenery(writer, source, err)
                            : converters[from].to_scenery(source, writer, &writer->options, err);
}

xpsc_status xpsc_feature_writer_import(xpsc_feature_writer *writer, xpsc_source *source,
                                       xpsc_error *err)
{
    XPI_NEED(writer && source, err);
    return xpi_importer_leave(writer, add_input(writer, source, &writer->failure), err);
}

static xpsc_status import(xpsc_source *source, xpsc_sink *sink, xpsc_format to,
                          const xpsc_convert_options *options, xpsc_error *err)
{
    xpsc_feature_writer *writer;
    XPI_TRY(xpi_importer_new(xpi_source_context(source), sink, to, options, &writer, err));
    xpsc_status status = xpsc_feature_writer_import(writer, source, err);
    if (status == XPSC_OK)
        status = xpsc_feature_writer_finish(writer, err);
    xpsc_feature_writer_free(writer);
    return status;
}

static xpsc_status tile_to_text(xpsc_source *source, xpsc_sink *sink,
                                const xpsc_convert_options *options, xpsc_error *err)
{
    xpsc_dsf_to_text_options text = {.size = sizeof text,
                                     .read = options->dsf,
                                     .raster_prefix = options->raster_prefix,
                                     .existing = options->existing};
    return xpsc_dsf_to_text(&source, 1, sink, &text, err);
}

static xpsc_status text_to_tile(xpsc_source *source, xpsc_sink *sink,
                                const xpsc_convert_options *options, xpsc_error *err)
{
    xpsc_dsf_from_text_options text = {.size = sizeof text,
                                       .read_side_files = options->read_side_files};
    return xpsc_dsf_from_text(source, sink, &text, NULL, err);
}

static xpsc_status convert(xpsc_source *source, xpsc_sink *sink, xpsc_format to,
                           const xpsc_convert_options *given, xpsc_error *err)
{
    xpsc_convert_options options;
    xpsc_format from;
    XPI_TRY(xpi_complete_options(&options, given, err));
    if (to == XPSC_FORMAT_UNKNOWN || (size_t)to >= XPI_COUNT_OF(converters))
        return xpi_fail_argument(err, "there is no format %d", (int)to);
    XPI_TRY(identify(source, &from, err));

    if (options.airport && is_whole_file(from) && is_whole_file(to))
        return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)),
                        "no-conversion", "extract the airport first",
                        "this conversion takes the whole file, not one airport");
    /* apz holds any bytes exactly, so even an apt.dat that does not parse goes in and out. */
    if (from == XPSC_FORMAT_APT && to == from &&
        (xpi_source_compression(source) == XPSC_COMPRESSION_APZ ||
         xpi_sink_compression(sink) == XPSC_COMPRESSION_APZ))
        return xpi_sink_copy(sink, source, err);
    if (from == XPSC_FORMAT_APT && to == from)
        return xpi_apt_count(source, sink, &(xpsc_contents){.size = sizeof(xpsc_contents)}, err);
    if (from == XPSC_FORMAT_DSF && to == from)
        return xpsc_dsf_copy(source, sink, options.dsf, err);
    if (from == XPSC_FORMAT_DSF && to == XPSC_FORMAT_DSF_TEXT)
        return tile_to_text(source, sink, &options, err);
    if (from == XPSC_FORMAT_DSF_TEXT && to == XPSC_FORMAT_DSF)
        return text_to_tile(source, sink, &options, err);
    if (is_scenery(from) && converters[to].from_scenery)
        return converters[to].from_scenery(source, sink, &options, err);
    if (is_scenery(to) && converters[from].to_scenery)
        return import(source, sink, to, &options, err);
    return refuse(source, from, xpi_format_words(to), err);
}

xpsc_status xpsc_convert(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                         const xpsc_convert_options *options, xpsc_error *err)
{
    XPI_NEED(source && sink, err);
    xpsc_error failure = {0};
    XPI_TRY(
        xpi_sink_outcome(sink, convert(source, sink, format, options, &failure), &failure, err));
    return xpi_sink_status(sink, err);
}
