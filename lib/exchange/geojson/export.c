/* Scenery as GeoJSON, one feature to a line. */
#include "exchange/formats.h"

#include "apt/raw.h"
#include "dsf/format.h"
#include "exchange/geojson/curve.h"
#include "exchange/geojson/fields.h"
#include "exchange/geojson/outline.h"
#include "features/losses.h"
#include "features/reader.h"
#include "io/source.h"
#include "json/write.h"

#define HEIGHT_DECIMALS 4
#define IN_FEATURES 2 /* The depth of the list of features. */

typedef struct exporter {
    const xpsc_context *context;
    const char *name;
    xpsc_json json;
    double tolerance;
    xpsc_feature_reader *reader;
    xpi_losses losses;
    xpi_outline outline;
    xpi_curve curve;

    /* The last feature's properties stay open, for the rows that may come to ride in it. */
    int32_t parent, rider; /* Its row code if it can take them, and that of the last it took. */
    xpi_bytes rows;
} exporter;

static void put_text(xpsc_json *json, const char *key, xpsc_text text)
{
    if (text.size)
        xpsc_json_text(json, key, text);
}

static void put_real(xpsc_json *json, const char *key, double value, unsigned decimals)
{
    if (isfinite(value))
        xpi_json_trimmed(json, key, value, decimals);
}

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
            out = xpi_format_trimmed(out, path.points[i].z, HEIGHT_DECIMALS);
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

static void end_feature(exporter *out)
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
    while (out->json.depth > IN_FEATURES)
        xpsc_json_end(&out->json);
    out->json.new_line = true;
    out->rows.count = 0;
    out->parent = out->rider = XPSC_APT_NONE;
}

static xpsc_status check_on_the_map(const exporter *out, const xpsc_feature *feature,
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

/* Write up to the first properties. `paths` stand in for the feature's own. */
static xpsc_status begin_feature(exporter *out, const xpsc_feature *feature, const char *kind,
                                 const xpsc_path *paths, size_t count, bool heights,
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
    put_text(&out->json, "airport", feature->airport);
    return XPSC_OK;
}

/* Open the text that a feature was made from. Import flattens it again, to the same tolerance. */
static void begin_original(exporter *out, const char *key)
{
    xpi_json_key(&out->json, "tolerance");
    xpi_put_exact(out->json.sink, out->tolerance);
    xpi_json_key(&out->json, key);
    xpi_put_string(out->json.sink, "\"");
}

static void put_fields(xpsc_json *json, const xpsc_apt_row *row, bool riding)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        char key_room[XPI_FIELD_KEY_MAX], room[XPI_FIELD_TEXT_MAX];
        const char *key = xpi_field_key(schema, &schema->fields[i], riding, key_room);
        if (!key || (schema->role == XPI_APT_ROLE_AIRPORT && strcmp(key, "airport") == 0))
            continue;
        bool quoted;
        xpsc_text text = xpi_field_text(row, &schema->fields[i], room, &quoted);
        if (quoted) {
            put_text(json, key, text);
        } else {
            xpi_json_key(json, key);
            xpi_put_text(json->sink, text);
        }
    }
}

static xpsc_status keep_row(exporter *out, const xpsc_apt_row *row, xpsc_error *err)
{
    XPI_TRY(xpi_bytes_append(out->context, &out->rows, row->text.data, row->text.size, err));
    return xpi_bytes_append(out->context, &out->rows, "\n", 1, err);
}

static bool is_node(xpsc_text line)
{
    return xpi_apt_role_of(xpi_apt_take_line(&line).code) == XPI_APT_ROLE_NODE;
}

/* The rows of other kinds among them are features of their own. */
static void put_nodes(xpsc_sink *sink, const xpsc_apt_feature *chains)
{
    bool first = !chains->header.text.size;
    for (xpsc_text text = chains->text; text.size;) {
        for (xpsc_text rest = xpi_text_until(&text, '\n'); rest.size;) {
            xpsc_text line = xpi_text_until(&rest, '\r');
            if (chains->other_count && !is_node(line))
                continue;
            xpi_put(sink, "\\n", first ? 0 : 2);
            xpi_json_put_inside(sink, line);
            first = false;
        }
    }
}

static xpsc_status put_chains(exporter *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_apt_feature *chains = feature->apt;
    char room[XPI_STYLE_TEXT_MAX];
    XPI_TRY(begin_feature(out, feature, xpsc_feature_kind_name(feature->kind), feature->paths,
                          feature->path_count, false, err));
    put_fields(&out->json, &chains->header, false);
    put_text(&out->json, "style", xpi_style_text(chains, room));
    begin_original(out, "apt");
    xpi_json_put_inside(out->json.sink, chains->header.text);
    put_nodes(out->json.sink, chains);
    xpi_put_string(out->json.sink, "\"");
    return XPSC_OK;
}

/* Whether a row has no place of its own, and adds to the row before it. */
static bool rides(const exporter *out, const xpsc_feature *feature)
{
    return xpi_apt_is_child_of(feature->row->code, out->parent) && !feature->path_count &&
           out->rows.count < XPI_SINK_RESERVE_MAX;
}

static xpsc_status put_row(exporter *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_apt_row *row = feature->row;
    if (rides(out, feature)) {
        if (!out->rider)
            put_fields(&out->json, row, true);
        out->rider = row->code;
        return keep_row(out, row, err);
    }
    bool rectangle = feature->geometry == XPSC_GEOMETRY_AREA;
    const char *kind = rectangle || feature->kind == XPSC_FEATURE_AIRPORT
                           ? xpsc_feature_kind_name(feature->kind)
                       : row->code == XPSC_APT_VERSION ? "version"
                                                       : xpsc_apt_code_name(row->code);
    XPI_TRY(begin_feature(out, feature, kind ? kind : "unknown", feature->paths,
                          feature->path_count, false, err));
    if (row->code == XPSC_APT_VERSION) {
        put_real(&out->json, "version", row->as.version.number, 0);
        put_text(&out->json, "notice", row->as.version.notice);
        return XPSC_OK;
    }
    put_real(&out->json, "row", xpi_apt_written_code(row), 0);
    if (rectangle)
        put_text(&out->json, "name", feature->name);
    put_fields(&out->json, row, false);
    out->parent = feature->path_count ? row->code : XPSC_APT_NONE;
    return keep_row(out, row, err);
}

static xpsc_status put_object(exporter *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_dsf_item *item = feature->item;
    XPI_TRY(begin_feature(out, feature, "object", feature->paths, feature->path_count, false, err));
    put_text(&out->json, "definition", item->name);
    if (feature->path_count && item->points.planes > 2)
        put_real(&out->json, "heading", xpi_dsf_point_value(&item->points, 0, 2), HEIGHT_DECIMALS);
    if (feature->path_count && item->height) {
        put_real(&out->json, "height", feature->paths[0].points[0].z, HEIGHT_DECIMALS);
        put_text(&out->json, "height_mode",
                 xpsc_text_of(item->height == XPSC_DSF_MSL ? "msl" : "agl"));
    }
    return XPSC_OK;
}

static void put_road_properties(xpsc_json *json, const xpsc_feature *feature)
{
    put_real(json, "subtype", feature->item->subtype, 0);
    if (!feature->item->draped) {
        put_text(json, "height_mode", xpsc_text_of("msl"));
    } else if (feature->path_count && feature->paths[0].count) {
        xpsc_path path = feature->paths[0];
        put_real(json, "start_level", path.points[0].z, HEIGHT_DECIMALS);
        put_real(json, "end_level", path.points[path.count - 1].z, HEIGHT_DECIMALS);
    }
}

/* Whether a path has room for all of an item's planes. */
static bool is_carried_whole(const xpsc_dsf_item *item)
{
    if (item->kind == XPSC_DSF_ROAD)
        return item->points.planes <= XPI_ROAD_PLANES;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes);
    size_t pairs = 1U + !!layout.control + !!layout.texture + !!layout.texture_control;
    return item->points.planes <= 2 * pairs + !!layout.tag + !!layout.height;
}

static xpsc_status put_tile_paths(exporter *out, const xpsc_feature *feature, xpsc_error *err)
{
    const xpsc_dsf_item *item = feature->item;
    bool road = feature->kind == XPSC_FEATURE_ROAD;
    bool heights =
        road ? !item->draped : feature->geometry == XPSC_GEOMETRY_POINTS && item->points.planes > 2;
    bool whole = is_carried_whole(item);
    XPI_TRY(xpi_curve_set(out->context, &out->curve, feature,
                          whole && !road ? item->points.pool : NULL, err));
    XPI_TRY(begin_feature(out, feature, xpsc_feature_kind_name(feature->kind),
                          out->curve.paths.items, out->curve.paths.count, heights, err));
    put_text(&out->json, "definition", item->name);
    if (road)
        put_road_properties(&out->json, feature);
    else
        put_real(&out->json, "parameter", item->parameter, 0);
    if (!whole)
        xpi_lose(&out->losses, "the further planes of roads and polygons");
    begin_original(out, "curve");
    xpi_curve_put(out->json.sink, &out->curve);
    xpi_put_string(out->json.sink, "\"");
    return XPSC_OK;
}

static xpsc_status put_item(exporter *out, const xpsc_feature *feature, xpsc_error *err)
{
    static const char *const lost[] = {[XPSC_DSF_RASTER] = "rasters",
                                       [XPSC_DSF_PATCH] = "terrain patches",
                                       [XPSC_DSF_COMMENT] = "comments",
                                       [XPSC_DSF_ATOM] = "unknown atoms"};
    const xpsc_dsf_item *item = feature->item;
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        XPI_TRY(begin_feature(out, feature, "property", NULL, 0, false, err));
        put_text(&out->json, "key", item->name);
        put_text(&out->json, "value", item->value);
        return XPSC_OK;
    case XPSC_DSF_OBJECT:
        return put_object(out, feature, err);
    case XPSC_DSF_POLYGON:
    case XPSC_DSF_ROAD:
        return put_tile_paths(out, feature, err);
    default:
        if (lost[item->kind])
            xpi_lose(&out->losses, lost[item->kind]);
        return XPSC_OK;
    }
}

static xpsc_status put_collection(exporter *out, xpsc_error *err)
{
    const xpsc_feature *feature;
    xpsc_status status;
    xpsc_json_object(&out->json, NULL, XPSC_JSON_COMPACT);
    xpsc_json_string(&out->json, "type", "FeatureCollection");
    xpsc_json_array(&out->json, "features", XPSC_JSON_COMPACT);
    while ((status = xpsc_feature_next(out->reader, &feature, err)) == XPSC_OK) {
        if (xpi_feature_is_past_end(out->reader))
            xpi_lose(&out->losses, "lines after the final 99");
        else
            XPI_TRY(feature->item  ? put_item(out, feature, err)
                    : feature->apt ? put_chains(out, feature, err)
                                   : put_row(out, feature, err));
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
    exporter out = {.context = xpi_source_context(source),
                    .name = xpsc_source_name(source),
                    .json.sink = sink,
                    .tolerance = options->tolerance};
    XPI_TRY(xpi_export_reader_new(source, options, &out.reader, err));
    xpsc_status status = put_collection(&out, err);
    xpsc_feature_reader_free(out.reader);
    xpi_outline_free(out.context, &out.outline);
    xpi_curve_free(out.context, &out.curve);
    xpi_free(out.context, out.rows.items);
    return status;
}
