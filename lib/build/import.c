/* What happens to an imported feature before it goes to the apt.dat or to a tile. */
#include "build/importer.h"

#include "base/context.h"
#include "base/number.h"
#include <stdarg.h>

#define ORDER_BITS 44

bool xpi_import_takes(const xpi_importer *importer, xpsc_format format)
{
    return format == XPSC_FORMAT_APT ? importer->apt != NULL : importer->dsf != NULL;
}

xpsc_status xpi_import_keep(xpi_importer *importer, xpsc_text *text, xpsc_error *err)
{
    uint32_t number;
    XPI_TRY(xpi_text_set_add(importer->context, &importer->texts, *text, &number, err));
    *text = importer->texts.texts.items[number];
    return XPSC_OK;
}

xpi_place xpi_import_place(const xpi_importer *importer, const xpi_import_feature *feature)
{
    xpi_place place = feature->place;
    place.file = importer->name;
    return place;
}

uint64_t xpi_import_order(const xpi_importer *importer, uint64_t draw_order)
{
    const uint64_t last = (UINT64_C(1) << ORDER_BITS) - 1;
    uint64_t order = draw_order && draw_order < last ? draw_order : last;
    return importer->inputs << ORDER_BITS | order;
}

xpsc_status xpi_import_warn(const xpi_importer *importer, xpsc_error *err,
                            const xpi_import_feature *feature, const char *code, const char *remedy,
                            const char *format, ...)
{
    char cause[sizeof err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return xpi_warn(importer->context, err, feature->place, code, remedy, "%s: %s",
                    feature->label ? feature->label : "a feature", cause);
}

xpsc_status xpi_import_blame(const xpi_import_feature *feature, xpsc_status status, xpsc_error *err)
{
    if (status == XPSC_E_ARGUMENT)
        status = XPSC_E_DATA;
    if (err && (status == XPSC_E_DATA || status == XPSC_E_UNSUPPORTED || status == XPSC_E_LIMIT)) {
        xpsc_error cause = *err;
        const char *label = feature->label ? feature->label : "a feature";
        /* A warning that a strict context has made a failure names the feature already. */
        if (strncmp(cause.message, label, strlen(label)) != 0)
            xpi_describe(err, status, feature->place, cause.code, cause.remedy, "%s: %s", label,
                         cause.message);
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

xpsc_status xpi_import_check_airport(const xpi_import_feature *feature, xpsc_text id,
                                     xpsc_error *err)
{
    for (size_t i = 0; i < id.size; i++)
        if ((unsigned char)id.data[i] <= ' ')
            return xpi_import_fail(err, feature, "bad-property", "give an ID such as KSEA",
                                   "the airport ID \"%.*s\" has a blank", XPI_QUOTE(id));
    return XPSC_OK;
}

/* In a pack, the first of these that is there decides: its own word, and then the options'. */
static bool goes_into_apt(const xpi_importer *importer, const xpi_import_feature *feature)
{
    const xpsc_convert_options *options = &importer->options;
    if (!importer->folder)
        return importer->apt;
    if (feature->definition.size)
        return false;
    if (feature->kind || options->kind)
        return xpi_is_airport_kind(feature->kind ? feature->kind : options->kind);
    return !options->definition && (feature->airport.size || options->airport);
}

xpsc_status xpi_import(xpi_importer *importer, const xpi_import_feature *feature, xpsc_error *err)
{
    uint64_t points = 0;
    for (size_t i = 0; i < feature->path_count; i++)
        points += feature->paths[i].count;
    if (points > xpi_limit(importer->context, XPSC_LIMIT_CHAIN))
        return xpi_import_blame(
            feature, xpi_fail_limit(importer->context, XPSC_LIMIT_CHAIN, feature->place, err), err);
    bool apt = goes_into_apt(importer, feature);
    XPI_TRY(xpi_import_settle_doubt(feature, apt ? XPSC_FORMAT_APT : XPSC_FORMAT_DSF, err));
    if (!points && !(feature->original && apt)) {
        xpi_import_skip(importer, "features without coordinates");
        return XPSC_OK;
    }
    XPI_TRY(xpi_import_check_positions(feature, err));
    return apt ? xpi_apt_builder_feature(importer, feature, err)
               : xpi_tile_builder_feature(importer, feature, err);
}

void xpi_import_skip(xpi_importer *importer, const char *what)
{
    xpi_lose(&importer->losses, what);
}

xpsc_status xpi_import_end_input(xpi_importer *importer, xpsc_error *err)
{
    xpi_losses losses = importer->losses;
    importer->losses = (xpi_losses){0};
    importer->has_lost |= losses.count > 0;
    importer->has_clockwise = false;
    XPI_TRY(xpi_losses_report(importer->context, &losses, importer->name,
                              importer->folder ? "pack"
                              : importer->apt  ? "apt.dat"
                                               : "tile",
                              err));
    return importer->dsf ? xpi_tile_builder_end_input(importer, err) : XPSC_OK;
}

xpsc_status xpi_import_begin_input(xpi_importer *importer, const char *name, xpsc_format format,
                                   xpsc_error *err)
{
    xpsc_text kept = xpsc_text_of(name);
    XPI_TRY(xpi_import_end_input(importer, err));
    XPI_TRY(xpi_import_keep(importer, &kept, err));
    importer->name = kept.data;
    importer->input_format = format;
    importer->inputs += importer->inputs < UINT64_MAX >> ORDER_BITS;
    return XPSC_OK;
}
