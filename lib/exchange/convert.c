/* Choosing the way from one format to another. */
#include "exchange/formats.h"

#include "apt/rewrite.h"
#include "base/context.h"
#include "formats/formats.h"
#include "io/sink.h"
#include "io/source.h"
#include <math.h>
#include <xpsc/dsf_text.h>

#define DEFAULT_TOLERANCE 0.05
#define LEAST_TOLERANCE 0.001
#define LONGEST 100000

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

static xpsc_status complete(xpsc_convert_options *options, const xpsc_convert_options *given,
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

static xpsc_status import(xpsc_source *source, xpsc_format from, xpsc_sink *sink, xpsc_format to,
                          const xpsc_convert_options *options, xpsc_error *err)
{
    xpi_importer *importer;
    XPI_TRY(xpi_importer_new(source, sink, to, options, &importer, err));
    xpsc_status status = converters[from].to_scenery(source, importer, options, err);
    if (status == XPSC_OK)
        status = xpi_importer_finish(importer, err);
    xpi_importer_free(importer);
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
    XPI_TRY(complete(&options, given, err));
    if (to == XPSC_FORMAT_UNKNOWN || (size_t)to >= XPI_COUNT_OF(converters))
        return xpi_fail_argument(err, "there is no format %d", (int)to);
    XPI_TRY(xpsc_source_identify(source, &from, NULL, err));
    if (from == XPSC_FORMAT_UNKNOWN)
        return xpi_source_refuse(source, "scenery, DSFTool text, GeoJSON, SVG or splines", err);

    if (options.airport && is_whole_file(from) && is_whole_file(to))
        return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)),
                        "no-conversion", "extract the airport first",
                        "this conversion takes the whole file, not one airport");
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
        return import(source, from, sink, to, &options, err);

    const char *remedy = is_scenery(from)               ? "go by way of GeoJSON"
                         : from == XPSC_FORMAT_DSF_TEXT ? "convert it to a .dsf first"
                                                        : "convert it to a .dat or a .dsf first";
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "no-conversion",
                    remedy, "there is no conversion from %s to %s", xpi_format_words(from),
                    xpi_format_words(to));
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
