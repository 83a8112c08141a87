/* Scenery as Hermite splines in Unreal's terms: centimetres, with x east, y south and z up. */
#include "exchange/metres.h"

#include "apt/styles.h"
#include "dsf/format.h"
#include "io/sink.h"
#include <xpsc/recipes.h>

#define CENTIMETRES 100.0

typedef struct splining {
    xpi_metres_reader reader;
    xpsc_sink *sink;
    XPI_ARRAY(xpsc_hermite_point) points;
    uint64_t written;
} splining;

static bool has_chains(const xpsc_feature *feature)
{
    return feature->geometry != XPSC_GEOMETRY_POINTS &&
           (feature->item || feature->apt || feature->kind == XPSC_FEATURE_PAVEMENT);
}

static void put_vector(xpsc_sink *sink, const char *before, xpsc_vector vector)
{
    const double values[] = {vector.x, -vector.y, vector.z};
    xpi_put_string(sink, before);
    for (size_t i = 0; i < XPI_COUNT_OF(values); i++) {
        xpi_put_string(sink, i ? ", " : "[");
        xpi_put_number(sink, values[i] * CENTIMETRES, 3);
    }
    xpi_put_string(sink, "]");
}

static void put_text(xpsc_sink *sink, const char *key, xpsc_text value)
{
    if (!value.size)
        return;
    xpi_put_format(sink, ", \"%s\": \"", key);
    xpi_put_escaped(sink, value, XPSC_ESCAPE_JSON);
    xpi_put_string(sink, "\"");
}

static void put_number(xpsc_sink *sink, const char *key, double value)
{
    xpi_put_format(sink, ", \"%s\": ", key);
    xpi_put_number(sink, value, 6);
}

static void put_style(xpsc_sink *sink, const xpsc_apt_feature *chains, uint32_t tag)
{
    xpsc_apt_styles styles = tag < chains->style_count ? chains->styles[tag] : (xpsc_apt_styles){0};
    xpi_put_string(sink, styles.count ? ", \"style\": \"" : ", \"style\": \"none");
    for (size_t i = 0; i < styles.count; i++)
        xpi_put_format(sink, "%s%s", i ? "," : "", xpi_style_look(styles.values[i]).name);
    xpi_put_string(sink, "\"");
}

static void put_tile_properties(splining *out, const xpsc_feature *feature, xpsc_path path)
{
    const xpsc_dsf_item *item = feature->item;
    xpsc_sink *sink = out->sink;
    put_text(sink, "definition", feature->name);
    if (feature->kind != XPSC_FEATURE_ROAD) {
        /* That of a textured polygon says only that it has the coordinates, which are left out. */
        if (item->parameter != XPI_DSF_TEXTURED)
            put_number(sink, "parameter", item->parameter);
        return;
    }
    put_number(sink, "subtype", item->subtype);
    if (item->draped) {
        put_number(sink, "start_level", path.points[0].z);
        put_number(sink, "end_level", xpi_last_vertex(path)->z);
    } else {
        put_text(sink, "height_mode", xpsc_text_of("msl"));
    }
}

static void put_properties(splining *out, const xpsc_feature *feature, size_t index)
{
    xpsc_sink *sink = out->sink;
    put_text(sink, "airport", feature->airport);
    if (feature->item)
        put_tile_properties(out, feature, feature->paths[index]);
    else
        put_text(sink, "name", feature->name);
    if (feature->kind == XPSC_FEATURE_PAVEMENT)
        put_text(sink, "surface", xpsc_text_of(xpi_surface_look(feature->surface).name));
    if (feature->row && feature->row->code == XPSC_APT_PAVEMENT) {
        put_number(sink, "roughness", feature->row->as.pavement.roughness);
        put_number(sink, "texture_heading", feature->row->as.pavement.texture_heading);
    }
    if (feature->geometry == XPSC_GEOMETRY_AREA)
        put_text(sink, "ring", xpsc_text_of(index ? "hole" : "outline"));
}

/* A style is written where it starts, and holds from there on. */
static void put_points(const splining *out, const xpsc_feature *feature, xpsc_path path)
{
    const xpsc_path_point *last = NULL;
    const xpsc_hermite_point *point = out->points.items;
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *vertex = &path.points[i];
        if (vertex->role != XPSC_VERTEX)
            continue;
        xpi_put_string(out->sink, last ? ",\n" : "\n");
        put_vector(out->sink, "      {\"position\": ", point->position);
        put_vector(out->sink, ", \"arrive\": ", point->arrive);
        put_vector(out->sink, ", \"leave\": ", point->leave);
        bool leaves = path.closed || i + 1 < path.count;
        if (feature->apt && leaves && (!last || last->tag != vertex->tag))
            put_style(out->sink, feature->apt, vertex->tag);
        xpi_put_string(out->sink, "}");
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

    xpi_put_format(out->sink, "%s\n    {\"kind\": \"%s\"", out->written++ ? "," : "",
                   xpsc_feature_kind_name(feature->kind));
    put_properties(out, feature, index);
    xpi_put_format(out->sink, ", \"closed\": %s, \"points\": [", path.closed ? "true" : "false");
    put_points(out, feature, path);
    xpi_put_string(out->sink, "\n    ]}");
    return xpi_sink_status(out->sink, err);
}

static void count_losses(splining *out, const xpsc_feature *feature)
{
    if (feature->textures)
        xpi_lose(&out->reader.losses, "polygons' texture coordinates");
    if (feature->kind != XPSC_FEATURE_POLYGON)
        return;
    const xpsc_dsf_item *item = feature->item;
    if (xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes).tag)
        xpi_lose(&out->reader.losses, "polygons' choices of wall or beach");
}

static xpsc_status put_splines(splining *out, xpsc_error *err)
{
    for (;;) {
        const xpsc_feature *feature;
        XPI_TRY(xpi_metres_reader_next(&out->reader, &feature, err));
        count_losses(out, feature);
        for (size_t i = 0; i < feature->path_count; i++)
            XPI_TRY(put_spline(out, feature, i, err));
    }
}

static xpsc_status write_file(splining *out, xpsc_source *source,
                              const xpsc_convert_options *options, xpsc_error *err)
{
    XPI_TRY(xpi_metres_reader_open(&out->reader, source, options, has_chains, err));
    xpi_put_string(out->sink, "{\n  \"units\": \"cm\",\n  \"axes\": \"x east, y south, z up\",\n"
                              "  \"origin\": {\"longitude\": ");
    xpi_put_number(out->sink, out->reader.frame.origin.x, 12);
    xpi_put_string(out->sink, ", \"latitude\": ");
    xpi_put_number(out->sink, out->reader.frame.origin.y, 12);
    xpi_put_string(out->sink, "},\n  \"splines\": [");
    xpsc_status status = put_splines(out, err);
    if (status != XPSC_END)
        return status;
    xpi_put_string(out->sink, "\n  ]\n}\n");
    return xpi_losses_report(out->reader.context, &out->reader.losses, out->reader.file, "splines",
                             err);
}

xpsc_status xpi_hermite_export(xpsc_source *source, xpsc_sink *sink,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    splining out = {.sink = sink};
    xpsc_status status = write_file(&out, source, options, err);
    xpi_free(out.reader.context, out.points.items);
    xpi_metres_reader_free(&out.reader);
    return status;
}
