/* The items of a tile as GeoJSON. */
#include "exchange/geojson/export.h"

#include "base/text.h"
#include "dsf/roads.h"

#define HEADING_DECIMALS 7 /* A .pol's heading is in 128ths of a degree. */

/* Whether a path, with a heading if it is an object's, has room for all of an item's planes. */
static bool is_carried_whole(const xpsc_dsf_item *item)
{
    if (item->kind == XPSC_DSF_OBJECT)
        return item->points.planes <= (item->height ? 4 : 3);
    if (item->kind == XPSC_DSF_ROAD)
        return item->points.planes <= XPI_ROAD_PLANES;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes);
    size_t pairs = 1U + !!layout.control + !!layout.texture + !!layout.texture_control;
    return item->points.planes <= 2 * pairs + !!layout.tag + !!layout.height;
}

/* Escaping takes a byte above ASCII by itself only if it is no part of UTF-8. */
static bool is_utf8(xpsc_text text)
{
    for (char room[XPI_ESCAPED_MAX]; text.size;) {
        const char *start = text.data;
        if ((unsigned char)*start < 0x80)
            text = (xpsc_text){start + 1, text.size - 1};
        else if (xpi_escape_next(&text, XPSC_ESCAPE_JSON, room) && text.data == start + 1)
            return false;
    }
    return true;
}

static void describe_object(xpi_geojson_writer *out, const xpsc_feature *feature)
{
    if (!feature->path_count)
        return;
    out->curve.heading = out->traits.heading;
    xpi_geojson_real(&out->json, "heading", out->traits.heading, XPI_HEIGHT_DECIMALS);
    if (out->traits.height) {
        xpi_geojson_real(&out->json, "height", feature->paths[0].points[0].z, XPI_HEIGHT_DECIMALS);
        xpsc_json_string(&out->json, "height_mode",
                         out->traits.height == XPSC_DSF_MSL ? "msl" : "agl");
    }
}

static void describe_road(xpi_geojson_writer *out, const xpsc_feature *feature)
{
    xpsc_json_count(&out->json, "subtype", feature->item->subtype);
    if (out->traits.height) {
        xpsc_json_string(&out->json, "height_mode", "msl");
    } else {
        xpi_geojson_real(&out->json, "start_level", out->traits.levels[0], XPI_HEIGHT_DECIMALS);
        xpi_geojson_real(&out->json, "end_level", out->traits.levels[1], XPI_HEIGHT_DECIMALS);
    }
}

static xpsc_status describe_polygon(xpi_geojson_writer *out, const xpsc_dsf_item *item,
                                    xpsc_error *err)
{
    xpsc_dsf_polygon_type type = xpsc_dsf_polygon_layout(item->name, 0, 2).type;
    xpsc_json_count(&out->json, "parameter", item->parameter);
    if (type == XPSC_DSF_DRAPED_POLYGON && item->parameter != XPI_DSF_TEXTURED) {
        out->curve.heading = out->traits.heading;
        xpi_geojson_real(&out->json, "heading", out->traits.heading, HEADING_DECIMALS);
    }
    if (type == XPSC_DSF_FACADE && out->outline.parts.count)
        xpsc_json_bool(&out->json, "clockwise", out->outline.parts.items[0].reversed);
    return out->traits.walls ? xpi_geojson_put_runs(out, NULL, err) : XPSC_OK;
}

static xpsc_status put_drawn(xpi_geojson_writer *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_dsf_item *item = feature->item;
    bool whole = is_carried_whole(item);
    bool heights = item->kind == XPSC_DSF_ROAD
                       ? !item->draped
                       : item->kind == XPSC_DSF_POLYGON &&
                             feature->geometry == XPSC_GEOMETRY_POINTS && item->points.planes > 2;
    if (!whole)
        xpi_lose_part(&out->losses, "the further planes of roads and polygons", feature);
    if (item->draped && feature->path_count && xpi_road_has_inner_levels(feature->paths[0]))
        xpi_lose_part(&out->losses, XPI_ROAD_INNER_LEVELS, feature);
    if (!is_utf8(item->name))
        xpi_lose_part(&out->losses, "the exact bytes of definitions that are not UTF-8", feature);
    XPI_TRY(
        xpi_curve_set(out->context, &out->curve, feature, whole ? item->points.pool : NULL, err));
    XPI_TRY(xpi_geojson_begin(out, feature, xpsc_feature_kind_name(feature->kind),
                              out->curve.paths.items, out->curve.paths.count, heights, err));
    xpi_geojson_text(&out->json, "definition", item->name);

    if (out->traits.density_level)
        xpi_geojson_real(&out->json, "density_level", *out->traits.density_level, 0);

    if (item->kind == XPSC_DSF_OBJECT)
        describe_object(out, feature);
    else if (item->kind == XPSC_DSF_ROAD)
        describe_road(out, feature);
    else
        XPI_TRY(describe_polygon(out, item, err));
    xpi_geojson_begin_original(out, "curve");
    xpi_curve_put(out->json.sink, &out->curve);
    xpi_put_string(out->json.sink, "\"");
    return XPSC_OK;
}

static xpsc_status put_property(xpi_geojson_writer *out, const xpsc_feature *feature,
                                xpsc_error *err)
{
    bool exclusion = feature->kind == XPSC_FEATURE_EXCLUSION;
    XPI_TRY(xpi_geojson_begin(out, feature,
                              exclusion ? xpsc_feature_kind_name(feature->kind) : "property",
                              feature->paths, feature->path_count, false, err));
    if (exclusion)
        xpi_geojson_text(&out->json, "excludes", feature->name);
    xpi_geojson_text(&out->json, "key", feature->item->name);
    xpi_geojson_text(&out->json, "value", feature->item->value);
    return XPSC_OK;
}

xpsc_status xpi_geojson_put_item(xpi_geojson_writer *out, const xpsc_feature *feature,
                                 xpsc_error *err)
{
    static const char *const lost[] = {[XPSC_DSF_RASTER] = "rasters",
                                       [XPSC_DSF_PATCH] = "terrain patches",
                                       [XPSC_DSF_COMMENT] = "comments",
                                       [XPSC_DSF_ATOM] = "unknown atoms"};
    switch (feature->item->kind) {
    case XPSC_DSF_PROPERTY:
        return put_property(out, feature, err);
    case XPSC_DSF_OBJECT:
    case XPSC_DSF_POLYGON:
    case XPSC_DSF_ROAD:
        return put_drawn(out, feature, err);
    default:
        if (lost[feature->item->kind])
            xpi_lose(&out->losses, lost[feature->item->kind]);
        return XPSC_OK;
    }
}
