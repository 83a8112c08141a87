/* Scenery as GeoJSON, one feature to a line. */
#include "exchange/geojson/export.h"

#include "exchange/formats.h"
#include "exchange/geojson/runs.h"
#include "io/source.h"

#define IN_FEATURES 2 /* The depth of the list of features. */

/* Most of the output is positions, so they go straight into the sink. */
static void put_positions(xpsc_sink *sink, xpsc_path path, bool heights)
{
    for (size_t i = 0; i < path.count; i++) {
        char *out = xpi_sink_reserve(sink, 4 * XPI_NUMBER_MAX);
        if (i)
            *out++ = ',';
        *out++ = '[';
        out = xpi_format_trimmed(out, path.points[i].x, XPI_GEOJSON_DECIMALS);
        *out++ = ',';
        out = xpi_format_trimmed(out, path.points[i].y, XPI_GEOJSON_DECIMALS);
        if (heights) {
            *out++ = ',';
            out = xpi_format_trimmed(out, path.points[i].z, XPI_HEIGHT_DECIMALS);
        }
        *out++ = ']';
        xpi_sink_advance(sink, out);
    }
}

static void put_geometry(xpsc_json *json, const xpi_outline *outline, bool heights)
{
    static const struct {
        const char *type, *open, *close;
    } forms[] = {[XPSC_GEOMETRY_NONE] = {"", "", ""},
                 [XPSC_GEOMETRY_POINTS] = {"Point", "", ""},
                 [XPSC_GEOMETRY_LINES] = {"LineString", "[", "]"},
                 [XPSC_GEOMETRY_AREA] = {"Polygon", "[[", "]]"}};
    const xpi_outline_part *parts = outline->parts.items;
    size_t count = outline->parts.count;
    xpsc_sink *sink = json->sink;
    xpi_json_key(json, "geometry");
    if (!count) {
        xpi_put_string(sink, "null");
        return;
    }
    bool multi = false;
    for (size_t i = 1; i < count; i++)
        multi |= !parts[i].hole;
    xpsc_geometry geometry = parts[0].geometry;
    xpi_put_string(sink, multi ? "{\"type\":\"Multi" : "{\"type\":\"");
    xpi_put_string(sink, forms[geometry].type);
    xpi_put_string(sink, multi ? "\",\"coordinates\":[" : "\",\"coordinates\":");
    for (size_t i = 0; i < count; i++) {
        xpi_put_string(sink, i ? "," : "");
        xpi_put_string(sink, parts[i].hole ? "[" : forms[geometry].open);
        put_positions(sink, xpi_outline_path(outline, i), heights);
        xpi_put_string(sink, i + 1 < count && parts[i + 1].hole ? "]" : forms[geometry].close);
    }
    xpi_put_string(sink, multi ? "]}" : "}");
}

static void end_feature(xpi_geojson_writer *out)
{
    xpsc_sink *sink = out->json.sink;
    if (out->rows.count) {
        xpi_json_key(&out->json, "apt");
        xpi_put_string(sink, "\"");
        for (xpsc_text rest = {out->rows.items, out->rows.count}; rest.size;) {
            xpi_json_put_inside(sink, xpi_text_until(&rest, '\n'));
            xpi_put_string(sink, rest.size ? "\\n" : "\"");
        }
    }
    if (out->json.depth > IN_FEATURES)
        xpsc_json_count(&out->json, "draw_order", out->draw_order);
    while (out->json.depth > IN_FEATURES)
        xpsc_json_end(&out->json);
    out->json.new_line = true;
    out->rows.count = 0;
    out->parent = XPSC_APT_NONE;
    out->riders = 0;
}

static xpsc_status check_on_the_map(const xpi_geojson_writer *out, const xpsc_feature *feature,
                                    xpsc_error *err)
{
    for (size_t i = 0; i < out->outline.points.count; i++) {
        const xpsc_path_point *point = &out->outline.points.items[i];
        if (!(fabs(point->x) <= 180 && fabs(point->y) <= 90 && isfinite(point->z))) {
            xpi_place place = feature->row ? xpi_at_line(out->name, feature->row->line, 1)
                                           : xpi_at_offset(out->name, feature->item->offset, NULL);
            return xpi_fail(err, XPSC_E_DATA, place, "off-the-map", "correct its coordinates",
                            "a %s reaches (%s, %s), which is off the map",
                            xpsc_feature_kind_name(feature->kind), xpi_number(point->x, 8).text,
                            xpi_number(point->y, 8).text);
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_geojson_begin(xpi_geojson_writer *out, const xpsc_feature *feature,
                              const char *kind, const xpsc_path *paths, size_t count, bool heights,
                              xpsc_error *err)
{
    end_feature(out);
    double tolerance = feature->row && !feature->apt ? XPI_RECTANGLE_TOLERANCE : out->tolerance;
    XPI_TRY(xpi_outline_set(out->context, &out->outline, feature->geometry, paths, count, tolerance,
                            heights, err));
    XPI_TRY(check_on_the_map(out, feature, err));
    xpsc_json_object(&out->json, NULL, XPSC_JSON_COMPACT);
    xpsc_json_string(&out->json, "type", "Feature");
    put_geometry(&out->json, &out->outline, heights);
    xpsc_json_object(&out->json, "properties", XPSC_JSON_COMPACT);
    xpsc_json_string(&out->json, "kind", kind);
    xpi_geojson_text(&out->json, "airport", feature->airport);
    out->draw_order = out->traits.draw_order;
    return XPSC_OK;
}

xpsc_status xpi_geojson_put_runs(xpi_geojson_writer *out, const xpsc_apt_feature *chains,
                                 xpsc_error *err)
{
    XPI_TRY(xpi_runs_spell(out->context, &out->outline, chains, &out->runs, err));
    xpi_geojson_text(&out->json, xpi_runs_key(chains),
                     (xpsc_text){out->runs.items, out->runs.count});
    return XPSC_OK;
}

void xpi_geojson_begin_original(xpi_geojson_writer *out, const char *key)
{
    xpi_json_key(&out->json, "tolerance");
    xpi_put_exact(out->json.sink, out->tolerance);
    xpi_json_key(&out->json, key);
    xpi_put_string(out->json.sink, "\"");
}

static xpsc_status put_collection(xpi_geojson_writer *out, xpsc_error *err)
{
    const xpsc_feature *feature;
    xpsc_status status;
    xpsc_json_object(&out->json, NULL, XPSC_JSON_COMPACT);
    xpsc_json_string(&out->json, "type", "FeatureCollection");
    xpsc_json_array(&out->json, "features", XPSC_JSON_COMPACT);
    while ((status = xpsc_feature_next(out->reader, &feature, err)) == XPSC_OK) {
        out->traits = xpi_feature_traits(out->reader);
        if (xpi_feature_is_past_end(out->reader))
            xpi_lose(&out->losses, "lines after the final 99");
        else
            XPI_TRY(feature->item ? xpi_geojson_put_item(out, feature, err)
                                  : xpi_geojson_put_apt(out, feature, err));
        XPI_TRY(xpi_sink_status(out->json.sink, err));
    }
    if (status != XPSC_END)
        return status;
    end_feature(out);
    xpsc_json_end(&out->json);
    xpsc_json_end(&out->json);
    for (uint64_t i = 0; i < xpi_feature_comments_passed(out->reader); i++)
        xpi_lose(&out->losses, "comments");
    return xpi_losses_report(out->context, &out->losses, out->name, "GeoJSON", err);
}

xpsc_status xpi_geojson_export(xpsc_source *source, xpsc_sink *sink,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    xpi_geojson_writer out = {.context = xpi_source_context(source),
                              .name = xpsc_source_name(source),
                              .json.sink = sink,
                              .tolerance = options->tolerance};
    XPI_TRY(xpi_interpreting_reader_new(source, options, &out.reader, err));
    xpsc_status status = put_collection(&out, err);
    xpsc_feature_reader_free(out.reader);
    xpi_outline_free(out.context, &out.outline);
    xpi_curve_free(out.context, &out.curve);
    xpi_free(out.context, out.rows.items);
    xpi_free(out.context, out.runs.items);
    return status;
}
