/*
 * Imported features as an overlay tile. Roads are held back until all that they may meet are known.
 */
#include "build/importer.h"

#include "base/context.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"
#include "build/network.h"
#include "dsf/format.h"
#include "dsf/properties.h"
#include "io/sink.h"

#define OVERHANG 0.25 /* Degrees that X-Plane lets a feature reach beyond its tile. */

enum {
    LOCAL_ROAD = 50,
    FULL_FOREST = 255,
    FOREST_ALONG_LINES = 256,
    FOREST_OF_POINTS = 512,
    USUAL_METRES = 10, /* A facade's height, or a string's spacing. */
    NO_FILTER = -1
};

typedef struct road {
    xpsc_dsf_item item;
    double levels[2];
    bool fit;
    xpi_import_feature about; /* Its place and label. */
} road;

typedef struct xpi_tile_builder {
    xpsc_dsf_writer *writer;
    bool named, declared[2]; /* Whether the sink's name, or properties, gave the corner. */
    xpsc_point corner;
    xpsc_box bounds;

    xpi_text_set filter_ids;
    XPI_ARRAY(int32_t) filters; /* The number of each ID's first property. */
    int32_t filter_count, filter;

    xpi_network network;
    XPI_ARRAY(road) roads;
    xpi_arena texts;
} output;

/* X-Plane finds a tile by its name, such as +47-123.dsf. */
static bool corner_from_name(const char *path, xpsc_point *corner)
{
    const char *name = path;
    for (; *path; path++)
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    int west, south;
    if (!xpi_dsf_parse_tile_name(xpsc_text_of(name), &west, &south) ||
        name[XPI_DSF_NAME_SIZE] != '.')
        return false;
    *corner = (xpsc_point){west, south};
    return true;
}

xpsc_status xpi_tile_builder_new(xpi_importer *importer, xpsc_error *err)
{
    const xpsc_convert_options *options = importer->options;
    output *dsf = importer->dsf = xpi_alloc_zeroed(importer->context, 1, sizeof *dsf);
    if (!dsf)
        return xpi_fail_memory(err);
    if (options->kind && options->kind != XPSC_FEATURE_OBJECT &&
        options->kind != XPSC_FEATURE_POLYGON && options->kind != XPSC_FEATURE_ROAD)
        return xpi_fail_argument(err, "in a tile the kind must be object, polygon or road");
    xpsc_dsf_write_options rounding = {.size = sizeof rounding,
                                       .precision = xpi_min(options->tolerance / 5, 0.01)};
    importer->tolerance = options->tolerance - rounding.precision;
    dsf->named = corner_from_name(xpi_sink_name(importer->sink), &dsf->corner);
    dsf->bounds = xpi_box_empty();
    dsf->filter = NO_FILTER;
    XPI_TRY(xpsc_dsf_writer_new(importer->sink, &rounding, &dsf->writer, err));
    XPI_TRY(xpsc_dsf_set_property(dsf->writer, xpi_dsf_key_name(XPI_DSF_PLANET), "earth", err));
    return xpsc_dsf_set_property(dsf->writer, xpi_dsf_key_name(XPI_DSF_OVERLAY), "1", err);
}

void xpi_tile_builder_free(xpi_importer *importer)
{
    output *dsf = importer->dsf;
    if (!dsf)
        return;
    xpsc_dsf_writer_free(dsf->writer);
    xpi_text_set_free(importer->context, &dsf->filter_ids);
    xpi_free(importer->context, dsf->filters.items);
    xpi_network_free(importer->context, &dsf->network);
    xpi_free(importer->context, dsf->roads.items);
    xpi_arena_free(importer->context, &dsf->texts);
    xpi_free(importer->context, dsf);
}

static void declare_corner(output *dsf, size_t axis, xpsc_text value)
{
    int64_t degrees;
    const char *end = xpi_end_of(value);
    if (dsf->named || !value.size || xpi_parse_int(value.data, end, &degrees) != end ||
        degrees < -180 || degrees > 180)
        return;
    *(axis ? &dsf->corner.y : &dsf->corner.x) = (double)degrees;
    dsf->declared[axis] = true;
}

xpsc_status xpi_import_property(xpi_importer *importer, const xpi_import_feature *about,
                                xpsc_text name, xpsc_text value, xpsc_error *err)
{
    output *dsf = importer->dsf;
    if (!dsf) {
        xpi_import_skip(importer, "properties of a tile");
        return XPSC_OK;
    }
    importer->taken++;
    xpi_dsf_key key = xpi_dsf_key_of(name);
    if (key == XPI_DSF_WEST || key == XPI_DSF_SOUTH)
        declare_corner(dsf, key == XPI_DSF_SOUTH, value);
    if (xpi_dsf_is_bound(key) || key == XPI_DSF_PLANET || key == XPI_DSF_OVERLAY)
        return XPSC_OK;
    if (key == XPI_DSF_AIRPORT_FILTER) {
        uint32_t number;
        XPI_TRY(xpi_text_set_add(importer->context, &dsf->filter_ids, value, &number, err));
        if (number == dsf->filters.count)
            XPI_TRY(XPI_PUSH(importer->context, dsf->filters, dsf->filter_count, err));
        dsf->filter_count++;
    }
    xpsc_dsf_item item = {
        .size = sizeof item, .kind = XPSC_DSF_PROPERTY, .name = name, .value = value};
    return xpi_import_blame(about, xpsc_dsf_write(dsf->writer, &item, err), err);
}

static bool knows_corner(const output *dsf)
{
    return dsf->named || (dsf->declared[0] && dsf->declared[1]);
}

static bool is_in_tile(xpsc_point corner, xpsc_point at)
{
    return fabs(at.x - corner.x - 0.5) <= 0.5 + OVERHANG &&
           fabs(at.y - corner.y - 0.5) <= 0.5 + OVERHANG;
}

/* The tile that was named, or else the one under the middle of all the features. */
static xpsc_point corner_of(const output *dsf)
{
    if (knows_corner(dsf) || dsf->bounds.min.y > dsf->bounds.max.y)
        return dsf->corner;
    xpsc_point middle = xpi_lerp(dsf->bounds.min, dsf->bounds.max, 0.5);
    return (xpsc_point){xpi_clamp(floor(middle.x), -180, 179), xpi_clamp(floor(middle.y), -90, 89)};
}

static xpsc_status check_tile(output *dsf, const xpi_import_feature *feature,
                              const xpsc_path *paths, size_t count, xpsc_error *err)
{
    for (size_t i = 0; i < count; i++)
        dsf->bounds = xpi_box_union(dsf->bounds, xpsc_path_bounds(paths[i]));
    xpsc_point corner = corner_of(dsf);
    if (!count || (is_in_tile(corner, dsf->bounds.min) && is_in_tile(corner, dsf->bounds.max)))
        return XPSC_OK;
    xpsc_point at = xpi_place_of(paths[0].points);
    if (knows_corner(dsf) && !is_in_tile(corner, at) &&
        is_in_tile(corner, (xpsc_point){at.y, at.x}))
        return xpi_import_fail(
            err, feature, "swapped-coordinates", "put the longitude first, then the latitude",
            "(%s, %s) is outside the tile, and latitude and longitude seem to be "
            "swapped",
            xpi_number(at.x, 8).text, xpi_number(at.y, 8).text);
    const char *remedy = "clip the data to one degree for each tile, as with ogr2ogr -clipsrc";
    if (knows_corner(dsf))
        return xpi_import_fail(err, feature, "outside-tile", remedy,
                               "starting at (%s, %s), it reaches outside the tile %s",
                               xpi_number(at.x, 5).text, xpi_number(at.y, 5).text,
                               xpi_dsf_tile_name((int)corner.x, (int)corner.y, 1).text);
    return xpi_import_fail(err, feature, "outside-tile", remedy,
                           "with it, the features no longer fit in one tile");
}

static xpsc_status use_filter(output *dsf, int32_t filter, xpsc_error *err)
{
    if (filter == dsf->filter)
        return XPSC_OK;
    dsf->filter = filter;
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_FILTER, .filter = filter};
    return xpsc_dsf_write(dsf->writer, &item, err);
}

static xpsc_status write_objects(output *dsf, const xpi_import_feature *feature, xpsc_dsf_item item,
                                 xpsc_path path, xpsc_error *err)
{
    double heading = feature->heading - 360 * floor(feature->heading / 360);
    item.height = feature->height;
    for (size_t i = 0; i < path.count; i++) {
        double values[] = {path.points[i].x, path.points[i].y, heading, path.points[i].z};
        item.points =
            (xpsc_dsf_points){.count = 1, .planes = item.height ? 4 : 3, .values = values};
        XPI_TRY(xpsc_dsf_write(dsf->writer, &item, err));
    }
    return XPSC_OK;
}

static xpsc_status add_objects(xpi_importer *importer, const xpi_import_feature *feature,
                               xpsc_dsf_item item, xpsc_error *err)
{
    xpi_import_form form = {.geometry = XPSC_GEOMETRY_POINTS,
                            .heights = feature->height,
                            .wrap_beyond = 180 + OVERHANG};
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(xpi_import_shape(importer, feature, &form, &paths, &count, err));
    XPI_TRY(check_tile(importer->dsf, feature, paths, count, err));
    XPI_TRY(use_filter(importer->dsf, item.filter, err));
    item.kind = XPSC_DSF_OBJECT;
    item.table = XPSC_DSF_OBJECTS;
    for (size_t i = 0; i < count; i++)
        XPI_TRY(xpi_import_blame(feature,
                                 write_objects(importer->dsf, feature, item, paths[i], err), err));
    return XPSC_OK;
}

static uint32_t usual_parameter(xpsc_dsf_polygon_type type, const xpi_import_feature *feature)
{
    switch (type) {
    case XPSC_DSF_DRAPED_POLYGON:
        return feature->textures ? XPI_DSF_TEXTURED
                                 : (uint32_t)fmod(fmod(round(feature->heading), 360) + 360, 360);
    case XPSC_DSF_STRING:
    case XPSC_DSF_FACADE:
        return USUAL_METRES;
    case XPSC_DSF_FOREST:
        return FULL_FOREST + (feature->geometry == XPSC_GEOMETRY_POINTS  ? FOREST_OF_POINTS
                              : feature->geometry == XPSC_GEOMETRY_LINES ? FOREST_ALONG_LINES
                                                                         : 0);
    default:
        return 0;
    }
}

/* A kind of polygon whose windings are open closes one by repeating its first point. */
static xpsc_status open_rings(xpi_importer *importer, const xpsc_path **paths, size_t *count,
                              xpsc_error *err)
{
    xpsc_path_builder *opened = importer->stages[0];
    xpsc_path_builder_clear(opened);
    for (size_t i = 0; i < *count; i++) {
        xpsc_path path = (*paths)[i];
        XPI_TRY(XPI_RESERVE(importer->context, importer->scratch, path.count + 1, err));
        memcpy(importer->scratch.items, path.points, path.count * sizeof *path.points);
        importer->scratch.items[path.count] = path.points[0];
        xpsc_path_add(opened,
                      (xpsc_path){importer->scratch.items, path.count + path.closed, false});
    }
    return xpsc_path_builder_paths(opened, paths, count, err);
}

static xpsc_status write_polygons(xpi_importer *importer, const xpi_import_feature *feature,
                                  xpsc_dsf_item item, xpsc_dsf_layout layout,
                                  const xpsc_path *paths, size_t count, xpsc_error *err)
{
    const xpsc_path *textures = NULL;
    size_t texture_count;
    if (feature->textures)
        XPI_TRY(xpsc_path_builder_paths(importer->textures, &textures, &texture_count, err));
    bool stroked = layout.type == XPSC_DSF_LINE || layout.type == XPSC_DSF_BEACH;
    if (!stroked && !layout.closed && !layout.scattered)
        XPI_TRY(open_rings(importer, &paths, &count, err));
    if (layout.type == XPSC_DSF_FACADE && !feature->verbatim && count > 1 &&
        feature->geometry == XPSC_GEOMETRY_AREA) {
        xpi_import_skip(importer, "the holes of facades");
        count = 1;
    }

    bool together = feature->verbatim || layout.type == XPSC_DSF_AUTOGEN_STRING ||
                    (feature->geometry == XPSC_GEOMETRY_AREA && layout.closed && !stroked);
    size_t windings = together ? count : 1;
    for (size_t i = 0; i < count; i += windings) {
        if (stroked && !feature->verbatim)
            item.parameter = paths[i].closed;
        XPI_TRY(xpsc_dsf_write_paths(importer->dsf->writer, &item, &paths[i],
                                     textures ? &textures[i] : NULL, windings, XPSC_ENCODING_LEGACY,
                                     err));
    }
    return XPSC_OK;
}

/* The definition or the parameter may have been changed to one with other planes. */
static bool suits_pool(const xpi_import_feature *feature, const xpsc_dsf_item *item)
{
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(item->name, item->parameter, feature->pool->planes);
    bool curved = false;
    for (size_t i = 0; i < feature->path_count; i++)
        curved |= xpi_has_curves(feature->paths[i]);
    return layout.known && (layout.control || !curved) && !layout.texture == !feature->textures;
}

static xpsc_status add_polygon(xpi_importer *importer, const xpi_import_feature *feature,
                               xpsc_dsf_item item, xpsc_error *err)
{
    xpsc_dsf_polygon_type type = xpsc_dsf_polygon_layout(item.name, 0, 2).type;
    item.kind = XPSC_DSF_POLYGON;
    item.table = XPSC_DSF_POLYGONS;
    item.parameter = feature->parameter             ? *feature->parameter
                     : importer->options->parameter ? importer->options->parameter
                                                    : usual_parameter(type, feature);
    if (type == XPSC_DSF_DRAPED_POLYGON && item.parameter == XPI_DSF_TEXTURED &&
        !feature->textures && !feature->verbatim)
        return xpi_import_fail(err, feature, "bad-property", "give a heading from 0 to 359 instead",
                               "the parameter 65535 needs texture coordinates, and it has none");

    if (feature->pool && suits_pool(feature, &item))
        item.points = (xpsc_dsf_points){.planes = feature->pool->planes, .pool = feature->pool};

    xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(item.name, item.parameter, 2);
    bool stroked = type == XPSC_DSF_LINE || type == XPSC_DSF_BEACH;
    bool curves = type == XPSC_DSF_LINE || type == XPSC_DSF_STRING ||
                  type == XPSC_DSF_DRAPED_POLYGON || type == XPSC_DSF_FACADE;
    /* A facade may be a fence, and every vertex of a building is a corner between walls. */
    bool facade = type == XPSC_DSF_FACADE;
    bool area = facade ? feature->geometry == XPSC_GEOMETRY_AREA : layout.closed && !stroked;
    xpi_import_form form = {.geometry = layout.scattered ? XPSC_GEOMETRY_POINTS
                                        : area           ? XPSC_GEOMETRY_AREA
                                                         : XPSC_GEOMETRY_LINES,
                            .target = curves ? XPSC_FIT_DSF_POLYGON : XPSC_FIT_LINES,
                            .fit = feature->fit && curves && !facade,
                            .tags = feature->tile_tags,
                            .heights = feature->tile_tags,
                            .wrap_beyond = 180 + OVERHANG};
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(xpi_import_shape(importer, feature, &form, &paths, &count, err));
    XPI_TRY(check_tile(importer->dsf, feature, paths, count, err));
    XPI_TRY(use_filter(importer->dsf, item.filter, err));
    return xpi_import_blame(
        feature, write_polygons(importer, feature, item, layout, paths, count, err), err);
}

static xpsc_status hold_road(xpi_importer *importer, const xpi_import_feature *feature,
                             xpsc_dsf_item item, xpsc_error *err)
{
    output *dsf = importer->dsf;
    xpsc_text label = xpsc_text_of(feature->label);
    XPI_TRY(xpi_arena_keep(importer->context, &dsf->texts, &item.name, err));
    XPI_TRY(xpi_arena_keep(importer->context, &dsf->texts, &label, err));
    item.kind = XPSC_DSF_ROAD;
    item.table = XPSC_DSF_NETWORKS;
    item.draped = feature->height != XPSC_DSF_MSL;
    item.subtype = feature->subtype             ? *feature->subtype
                   : importer->options->subtype ? importer->options->subtype
                                                : LOCAL_ROAD;
    road held = {.item = item,
                 .levels = {feature->levels[0], feature->levels[1]},
                 .fit = feature->fit,
                 .about = {.place = feature->place, .label = label.data}};
    if (dsf->network.points.count * sizeof(xpsc_path_point) + dsf->roads.count * sizeof held >
        xpi_limit(importer->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(importer->context, XPSC_LIMIT_UNPACKED, feature->place, err);
    return XPI_PUSH(importer->context, dsf->roads, held, err);
}

static xpsc_status add_roads(xpi_importer *importer, const xpi_import_feature *feature,
                             xpsc_dsf_item item, xpsc_error *err)
{
    output *dsf = importer->dsf;
    xpi_import_form form = {.geometry = XPSC_GEOMETRY_LINES,
                            .tags = feature->tile_tags,
                            .heights = feature->height == XPSC_DSF_MSL,
                            .wrap_beyond = 180 + OVERHANG};
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(xpi_import_shape(importer, feature, &form, &paths, &count, err));
    XPI_TRY(check_tile(dsf, feature, paths, count, err));
    XPI_TRY(hold_road(importer, feature, item, err));
    double level =
        form.heights ? 0 : xpi_clamp(xpi_min(feature->levels[0], feature->levels[1]), -1e6, 1e6);
    xpi_network_road added = {
        .owner = dsf->roads.count - 1, .numbered = feature->tile_tags, .layer = (int)level};
    for (size_t i = 0; i < count; i++) {
        if (paths[i].count < 2)
            xpi_import_skip(importer, "roads of a single point");
        else
            XPI_TRY(xpi_network_add(importer->context, &dsf->network, added, paths[i], err));
    }
    return XPSC_OK;
}

xpsc_status xpi_tile_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                     xpsc_error *err)
{
    const output *dsf = importer->dsf;
    xpsc_feature_kind kind;
    xpsc_dsf_item item = {.size = sizeof item, .filter = NO_FILTER};
    XPI_TRY(xpi_import_definition(importer, feature, &kind, &item.name, err));
    if (kind == XPSC_FEATURE_OTHER)
        return XPSC_OK;
    uint32_t number;
    if (feature->airport.size && xpi_text_set_find(&dsf->filter_ids, feature->airport, &number))
        item.filter = dsf->filters.items[number];
    importer->taken++;
    return kind == XPSC_FEATURE_OBJECT ? add_objects(importer, feature, item, err)
           : kind == XPSC_FEATURE_ROAD ? add_roads(importer, feature, item, err)
                                       : add_polygon(importer, feature, item, err);
}

static xpsc_status write_road(xpi_importer *importer, const xpi_network_road *part, xpsc_error *err)
{
    output *dsf = importer->dsf;
    const road *held = &dsf->roads.items[part->owner];
    xpsc_encoding encoding = importer->options->encoding;

    /* A change of tag would hold a vertex in place, so the junction IDs step aside for the fit. */
    xpsc_path_point *points = dsf->network.points.items + part->first;
    uint32_t ids[] = {points[0].tag, points[part->count - 1].tag};
    for (size_t i = 0; i < part->count; i++)
        points[i].tag = 0;
    xpsc_path path = xpi_network_path(&dsf->network, part);
    bool curves = held->item.draped || encoding == XPSC_ENCODING_VC;
    XPI_TRY(
        xpi_import_redraw(importer, &path, curves ? XPSC_FIT_VC : XPSC_FIT_LINES, held->fit, err));

    XPI_TRY(XPI_RESERVE(importer->context, importer->scratch, path.count, err));
    path.points = points =
        memcpy(importer->scratch.items, path.points, path.count * sizeof *points);
    for (size_t end = 0; end < 2; end++) {
        xpsc_path_point *point = &points[end ? path.count - 1 : 0];
        point->tag = ids[end];
        if (held->item.draped)
            point->z = part->cut[end] ? part->layer : held->levels[end];
    }
    XPI_TRY(use_filter(dsf, held->item.filter, err));
    return xpsc_dsf_write_paths(dsf->writer, &held->item, &path, NULL, 1, encoding, err);
}

xpsc_status xpi_tile_builder_finish(xpi_importer *importer, xpsc_error *err)
{
    output *dsf = importer->dsf;
    if (!knows_corner(dsf) && dsf->bounds.min.y > dsf->bounds.max.y)
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(importer->name), "nothing-to-import",
                        "name the output after its tile, such as +47-123.dsf",
                        "there is no feature to tell which tile this is");
    xpsc_point corner = corner_of(dsf);
    XPI_TRY(xpsc_dsf_set_tile(dsf->writer, (int)corner.x, (int)corner.y, err));

    XPI_TRY(xpi_network_join(importer->context, importer->name, &dsf->network, err));
    for (size_t i = 0; i < dsf->network.roads.count; i++) {
        const xpi_network_road *part = &dsf->network.roads.items[i];
        XPI_TRY(xpi_progress(importer->context, importer->name, i, dsf->network.roads.count, err));
        XPI_TRY(xpi_import_blame(&dsf->roads.items[part->owner].about,
                                 write_road(importer, part, err), err));
    }

    xpsc_dsf_write_report report = {.size = sizeof report};
    XPI_TRY(xpsc_dsf_writer_finish(dsf->writer, &report, err));
    if (report.position_error <= importer->options->tolerance)
        return XPSC_OK;
    return xpi_warn(importer->context, err, xpi_in_file(importer->name), "coarse-polygon",
                    "cut the largest polygons into smaller ones",
                    "a polygon has 65535 steps across, so rounding moved a point by %s m",
                    xpi_number(report.position_error, 3).text);
}
