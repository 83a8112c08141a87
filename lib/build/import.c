/* An importer's life, and the checks that come before either output. */
#include "build/importer.h"

#include "base/context.h"
#include "base/number.h"
#include "io/source.h"

static xpsc_status start(xpi_importer *importer, xpsc_format format, xpsc_error *err)
{
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->stages[0], err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->stages[1], err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->paths, err));
    XPI_TRY(xpsc_path_builder_new(importer->context, &importer->textures, err));
    return format == XPSC_FORMAT_APT ? xpi_apt_builder_new(importer, err)
                                     : xpi_tile_builder_new(importer, err);
}

xpsc_status xpi_importer_new(xpsc_source *source, xpsc_sink *sink, xpsc_format format,
                             const xpsc_convert_options *options, xpi_importer **importer,
                             xpsc_error *err)
{
    const xpsc_context *context = xpi_source_context(source);
    xpi_importer *made = xpi_alloc_zeroed(context, 1, sizeof *made);
    *importer = NULL;
    if (!made)
        return xpi_fail_memory(err);
    made->context = context;
    made->name = xpsc_source_name(source);
    made->sink = sink;
    made->options = options;
    xpsc_status status = start(made, format, err);
    if (status == XPSC_OK)
        *importer = made;
    else
        xpi_importer_free(made);
    return status;
}

void xpi_importer_free(xpi_importer *importer)
{
    if (!importer)
        return;
    xpi_apt_builder_free(importer);
    xpi_tile_builder_free(importer);
    xpsc_path_builder_free(importer->stages[0]);
    xpsc_path_builder_free(importer->stages[1]);
    xpsc_path_builder_free(importer->paths);
    xpsc_path_builder_free(importer->textures);
    xpi_free(importer->context, importer->scratch.items);
    xpi_free(importer->context, importer);
}

xpsc_format xpi_import_format(const xpi_importer *importer)
{
    return importer->apt ? XPSC_FORMAT_APT : XPSC_FORMAT_DSF;
}

xpsc_status xpi_import_blame(const xpi_import_feature *feature, xpsc_status status, xpsc_error *err)
{
    if (status == XPSC_E_ARGUMENT)
        status = XPSC_E_DATA;
    if (err && (status == XPSC_E_DATA || status == XPSC_E_UNSUPPORTED || status == XPSC_E_LIMIT)) {
        xpsc_error cause = *err;
        xpi_describe(err, status, feature->place, cause.code, cause.remedy, "%s: %s",
                     feature->label ? feature->label : "a feature", cause.message);
    }
    return status;
}

static xpsc_status check_position(const xpi_import_feature *feature, double x, double y,
                                  xpsc_error *err)
{
    if (fabs(x) <= 360 && fabs(y) <= 90)
        return XPSC_OK;
    if (fabs(x) <= 90 && fabs(y) <= 180)
        return xpi_import_fail(err, feature, "swapped-coordinates",
                               "put the longitude first, then the latitude",
                               "in (%s, %s) the latitude is beyond 90 degrees, so latitude and "
                               "longitude seem to be swapped",
                               xpi_number(x, 8).text, xpi_number(y, 8).text);
    return xpi_import_fail(err, feature, "projected-coordinates",
                           "reproject it to WGS 84, as with ogr2ogr -t_srs EPSG:4326",
                           "(%s, %s) is no longitude and latitude, so the coordinates seem to be "
                           "projected",
                           xpi_number(x, 3).text, xpi_number(y, 3).text);
}

xpsc_status xpi_import_check_positions(const xpi_import_feature *feature, xpsc_error *err)
{
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        for (size_t j = 0; j < path.count; j++)
            if (path.points[j].role == XPSC_VERTEX)
                XPI_TRY(check_position(feature, path.points[j].x, path.points[j].y, err));
        XPI_TRY(xpi_import_blame(feature, xpsc_path_validate(path, err), err));
    }
    return XPSC_OK;
}

xpsc_status xpi_import(xpi_importer *importer, const xpi_import_feature *feature, xpsc_error *err)
{
    uint64_t points = 0;
    for (size_t i = 0; i < feature->path_count; i++)
        points += feature->paths[i].count;
    if (points > xpi_limit(importer->context, XPSC_LIMIT_CHAIN))
        return xpi_import_blame(
            feature, xpi_fail_limit(importer->context, XPSC_LIMIT_CHAIN, feature->place, err), err);
    if (!points && !(feature->original && importer->apt)) {
        xpi_import_skip(importer, "features without coordinates");
        return XPSC_OK;
    }
    XPI_TRY(xpi_import_check_positions(feature, err));
    return importer->apt ? xpi_apt_builder_feature(importer, feature, err)
                         : xpi_tile_builder_feature(importer, feature, err);
}

void xpi_import_skip(xpi_importer *importer, const char *what)
{
    xpi_lose(&importer->losses, what);
}

xpsc_status xpi_importer_finish(xpi_importer *importer, xpsc_error *err)
{
    XPI_TRY(xpi_losses_report(importer->context, &importer->losses, importer->name,
                              importer->apt ? "apt.dat" : "tile", err));
    if (!importer->taken && importer->losses.count)
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(importer->name), "nothing-to-import",
                        "say what the features are, with the kind and definition properties or "
                        "options",
                        "none of its features can go into %s",
                        importer->apt ? "an apt.dat" : "a tile");
    return importer->apt ? xpi_apt_builder_finish(importer, err)
                         : xpi_tile_builder_finish(importer, err);
}
