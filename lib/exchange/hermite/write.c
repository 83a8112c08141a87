/* Scenery as Hermite splines in Unreal's terms: centimetres, with x east, y south and z up. */
#include "exchange/metres.h"

#include "apt/styles.h"
#include "dsf/format.h"
#include "dsf/roads.h"
#include "json/write.h"
#include <xpsc/recipes.h>

#define CENTIMETRES 100.0
#define DECIMALS 6 /* Of properties. */

typedef struct splining {
    xpi_metres_reader reader;
    xpsc_json json;
    XPI_ARRAY(xpsc_hermite_point) points;
} splining;

static bool has_chains(const xpsc_feature *feature)
{
    return feature->geometry != XPSC_GEOMETRY_POINTS &&
           (feature->item || feature->apt || feature->kind == XPSC_FEATURE_PAVEMENT);
}

static void put_vector(xpsc_json *json, const char *key, xpsc_vector vector)
{
    const double values[] = {vector.x, -vector.y, vector.z};
    xpsc_json_array(json, key, XPSC_JSON_INLINE);
    for (size_t i = 0; i < XPI_COUNT_OF(values); i++)
        xpi_json_trimmed(json, NULL, values[i] * CENTIMETRES, 3);
    xpsc_json_end(json);
}

static void put_style(xpsc_json *json, const xpsc_apt_feature *chains, uint32_t tag)
{
    xpsc_apt_styles styles = tag < chains->style_count ? chains->styles[tag] : (xpsc_apt_styles){0};
    xpi_json_key(json, "style");
    xpi_put_string(json->sink, styles.count ? "\"" : "\"none");
    for (size_t i = 0; i < styles.count; i++)
        xpi_put_format(json->sink, "%s%s", i ? "," : "", xpi_style_label(styles.values[i]).name);
    xpi_put_string(json->sink, "\"");
}

static void put_tile_properties(xpsc_json *json, const xpsc_feature *feature, xpsc_path path)
{
    const xpsc_dsf_item *item = feature->item;
    if (feature->name.size)
        xpsc_json_text(json, "definition", feature->name);
    if (feature->kind != XPSC_FEATURE_ROAD) {
        /* 65535 promises texture coordinates, which splines do not carry. */
        if (item->parameter != XPI_DSF_TEXTURED)
            xpi_json_trimmed(json, "parameter", item->parameter, DECIMALS);
        return;
    }
    xpi_json_trimmed(json, "subtype", item->subtype, DECIMALS);
    if (item->draped) {
        xpi_json_trimmed(json, "start_level", path.points[0].z, DECIMALS);
        xpi_json_trimmed(json, "end_level", xpi_last_vertex(path)->z, DECIMALS);
    } else {
        xpsc_json_string(json, "height_mode", "msl");
    }
}

static void put_properties(xpsc_json *json, const xpsc_feature *feature, size_t index)
{
    if (feature->airport.size)
        xpsc_json_text(json, "airport", feature->airport);
    if (feature->item)
        put_tile_properties(json, feature, feature->paths[index]);
    else if (feature->name.size)
        xpsc_json_text(json, "name", feature->name);
    if (feature->kind == XPSC_FEATURE_PAVEMENT)
        xpsc_json_string(json, "surface", xpi_surface_label(feature->surface).name);
    if (feature->row && feature->row->code == XPSC_APT_PAVEMENT) {
        xpi_json_trimmed(json, "roughness", feature->row->as.pavement.roughness, DECIMALS);
        xpi_json_trimmed(json, "texture_heading", feature->row->as.pavement.texture_heading,
                         DECIMALS);
    }
    if (feature->geometry == XPSC_GEOMETRY_AREA)
        xpsc_json_string(json, "ring", index ? "hole" : "outline");
}

/* A style is written where it starts, and holds from there on. */
static void put_points(splining *out, const xpsc_feature *feature, xpsc_path path)
{
    const xpsc_path_point *last = NULL;
    const xpsc_hermite_point *point = out->points.items;
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *vertex = &path.points[i];
        if (vertex->role != XPSC_VERTEX)
            continue;
        xpsc_json_object(&out->json, NULL, XPSC_JSON_INLINE);
        put_vector(&out->json, "position", point->position);
        put_vector(&out->json, "arrive", point->arrive);
        put_vector(&out->json, "leave", point->leave);
        bool leaves = path.closed || i + 1 < path.count;
        if (feature->apt && leaves && (!last || last->tag != vertex->tag))
            put_style(&out->json, feature->apt, vertex->tag);
        xpsc_json_end(&out->json);
        last = vertex;
        point++;
    }
}

static xpsc_status put_spline(splining *out, const xpsc_feature *feature, size_t index,
                              xpsc_error *err)
{
    xpsc_path path;
    XPI_TRY(xpi_metres_reader_path(&out->reader, feature, index, &path, err));
    if (!path.count)
        return XPSC_OK;
    XPI_TRY(XPI_RESERVE(out->reader.context, out->points, path.count, err));
    XPI_TRY(xpsc_path_to_hermite(path, out->points.items, path.count, &out->points.count, err));

    xpsc_json_object(&out->json, NULL, XPSC_JSON_INLINE);
    xpsc_json_string(&out->json, "kind", xpsc_feature_kind_name(feature->kind));
    put_properties(&out->json, feature, index);
    const int32_t *level = xpi_feature_traits(out->reader.features).density_level;
    if (level)
        xpi_json_trimmed(&out->json, "density_level", *level, 0);
    xpsc_json_bool(&out->json, "closed", path.closed);
    xpsc_json_array(&out->json, "points", XPSC_JSON_LINES);
    put_points(out, feature, path);
    xpsc_json_end(&out->json);
    xpsc_json_end(&out->json);
    return xpi_sink_status(out->json.sink, err);
}

static void count_losses(splining *out, const xpsc_feature *feature)
{
    if (feature->textures)
        xpi_lose_part(&out->reader.losses, "polygons' texture coordinates", feature);
    if (feature->kind == XPSC_FEATURE_ROAD && feature->item->draped && feature->path_count &&
        xpi_road_has_inner_levels(feature->paths[0]))
        xpi_lose_part(&out->reader.losses, XPI_ROAD_INNER_LEVELS, feature);
    if (feature->kind != XPSC_FEATURE_POLYGON)
        return;
    const xpsc_dsf_item *item = feature->item;
    if (xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes).tag)
        xpi_lose_part(&out->reader.losses, "polygons' choices of wall or beach", feature);
}

static xpsc_status put_splines(void *user, const xpsc_feature *feature, xpsc_error *err)
{
    count_losses(user, feature);
    for (size_t i = 0; i < feature->path_count; i++)
        XPI_TRY(put_spline(user, feature, i, err));
    return XPSC_OK;
}

static xpsc_status write_file(splining *out, xpsc_source *source,
                              const xpsc_convert_options *options, xpsc_error *err)
{
    XPI_TRY(xpi_metres_reader_open(&out->reader, source, options, has_chains, err));
    xpsc_json *json = &out->json;
    xpsc_json_object(json, NULL, XPSC_JSON_LINES);
    xpsc_json_string(json, "units", "cm");
    xpsc_json_string(json, "axes", "x east, y south, z up");
    xpsc_json_object(json, "origin", XPSC_JSON_INLINE);
    xpi_json_trimmed(json, "longitude", out->reader.frame.origin.x, 12);
    xpi_json_trimmed(json, "latitude", out->reader.frame.origin.y, 12);
    xpsc_json_end(json);
    xpsc_json_array(json, "splines", XPSC_JSON_LINES);
    XPI_TRY(xpi_metres_reader_each(&out->reader, put_splines, out, err));
    json->new_line = true;
    xpsc_json_end(json);
    xpsc_json_end(json);
    return xpi_losses_report(out->reader.context, &out->reader.losses, out->reader.file, "splines",
                             err);
}

xpsc_status xpi_hermite_export(xpsc_source *source, xpsc_sink *sink,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    splining out = {.json.sink = sink};
    xpsc_status status = write_file(&out, source, options, err);
    xpi_free(out.reader.context, out.points.items);
    xpi_metres_reader_free(&out.reader);
    return status;
}
