/* Counting what a conversion cannot carry. */
#include "features/losses.h"

#include "base/number.h"

static size_t count_loss(xpi_losses *losses, const char *what)
{
    size_t i = 0;
    while (i < losses->count && strcmp(losses->items[i].what, what) != 0)
        i++;
    if (i == XPI_MOST_LOSSES)
        losses->items[--i].what = "things of other kinds";
    else if (i == losses->count)
        losses->items[losses->count++].what = what;
    losses->items[i].count++;
    return i;
}

void xpi_lose(xpi_losses *losses, const char *what)
{
    count_loss(losses, what);
}

void xpi_lose_part(xpi_losses *losses, const char *what, const xpsc_feature *feature)
{
    char *first = losses->items[count_loss(losses, what)].first;
    if (*first)
        return;
    const size_t room = sizeof losses->items->first;
    size_t size = (size_t)snprintf(first, room, ", first of the %s \"%.*s\"",
                                   xpsc_feature_kind_name(feature->kind), XPI_QUOTE(feature->name));
    const xpsc_path_point *at =
        feature->path_count && feature->paths[0].count ? feature->paths[0].points : NULL;
    if (at)
        snprintf(first + size, room - size, " at (%s, %s)", xpi_number(at->x, 6).text,
                 xpi_number(at->y, 6).text);
}

xpsc_status xpi_losses_report(const xpsc_context *context, const xpi_losses *losses,
                              const char *file, const char *target, xpsc_error *err)
{
    for (size_t i = 0; i < losses->count; i++)
        XPI_TRY(xpi_warn(context, err, xpi_in_file(file), "not-carried",
                         "keep the original if you need them",
                         "left out of the %s: %s (%" PRIu64 ")%s", target, losses->items[i].what,
                         losses->items[i].count, losses->items[i].first));
    return XPSC_OK;
}

static const char *plural_of_item(xpsc_dsf_kind kind)
{
    static const char *const plurals[XPSC_DSF_ATOM + 1] = {
        [XPSC_DSF_PROPERTY] = "properties", [XPSC_DSF_RASTER] = "rasters",
        [XPSC_DSF_OBJECT] = "objects",      [XPSC_DSF_POLYGON] = "polygons",
        [XPSC_DSF_ROAD] = "roads",          [XPSC_DSF_PATCH] = "terrain patches",
        [XPSC_DSF_COMMENT] = "comments",    [XPSC_DSF_ATOM] = "unknown atoms",
    };
    return plurals[kind];
}

static const char *plural_of_row(const xpsc_feature *feature)
{
    static const char *const plurals[XPSC_FEATURE_TERRAIN + 1] = {
        [XPSC_FEATURE_RUNWAY] = "runways",
        [XPSC_FEATURE_WATER_RUNWAY] = "runways",
        [XPSC_FEATURE_HELIPAD] = "helipads",
        [XPSC_FEATURE_PAVEMENT] = "pavements",
        [XPSC_FEATURE_LINE] = "lines",
        [XPSC_FEATURE_BOUNDARY] = "boundaries",
        [XPSC_FEATURE_POINT] = "signs, starts and other points",
        [XPSC_FEATURE_ROUTE] = "taxi routes",
    };
    if (feature->kind == XPSC_FEATURE_AIRPORT || feature->row->code == XPSC_APT_VERSION)
        return NULL;
    if (feature->row->code == XPSC_APT_OPAQUE && !feature->geometry)
        return "unknown rows";
    return feature->geometry ? plurals[feature->kind] : "rows without a position";
}

void xpi_lose_feature(xpi_losses *losses, const xpsc_feature *feature)
{
    const char *what = feature->kind == XPSC_FEATURE_EXCLUSION ? "exclusions"
                       : feature->item                         ? plural_of_item(feature->item->kind)
                                                               : plural_of_row(feature);
    if (what)
        xpi_lose(losses, what);
}
