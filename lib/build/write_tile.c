/* Writing the items that were held for one tile. Roads come last, once all that meet are known. */
#include "build/tiles.h"

#include "base/context.h"
#include "base/number.h"
#include "build/network.h"
#include "dsf/write/plan.h"
#include "dsf/write/writer.h"
#include "packs/files.h"

#define PROGRESS_STEP 1024

typedef struct tile {
    xpi_importer *importer;
    xpsc_dsf_writer *writer;
    int west, south;
    uint64_t count;
    xpsc_text network_name, beach_name; /* A tile has at most one of each. */

    xpi_network network;
    XPI_ARRAY(xpi_held) roads; /* Without their paths. */
    xpi_arena kept;
    XPI_ARRAY(xpsc_path) paths, textures;
} tile;

static xpi_import_feature about(const xpi_held *held)
{
    return (xpi_import_feature){
        .place = held->facts.place, .label = held->label, .from_tile = held->facts.from_tile};
}

static xpsc_status begin_item(tile *out, const xpi_held *held, xpsc_dsf_item *item, xpsc_error *err)
{
    item->size = sizeof *item;
    item->name = held->facts.name;
    if (held->facts.kind == XPSC_FEATURE_ROAD && xpi_is_same_path(out->network_name, item->name))
        item->name = out->network_name;
    else if (out->beach_name.size && xpi_is_same_path(out->beach_name, item->name))
        item->name = out->beach_name;
    item->points.pool = held->pool.planes ? &held->pool : NULL;
    XPI_TRY(xpi_dsf_use_airport(out->writer, held->facts.airport, err));
    return xpi_dsf_define(out->writer, item, held->facts.density_level, err);
}

static xpsc_status check_only_one(const tile *out, const xpi_held *held, xpsc_text *first,
                                  xpsc_error *err)
{
    if (xpi_is_same_path(*first, held->facts.name))
        return XPSC_OK;
    const char *name = held->facts.name.data, *earlier = first->data;
    *first = held->facts.name;
    if (!earlier)
        return XPSC_OK;
    char cause[sizeof err->message];
    snprintf(cause, sizeof cause,
             "it has \"%.120s\", but the tile has \"%.120s\", and X-Plane allows only one", name,
             earlier);
    xpi_import_feature feature = about(held);
    return xpi_tile_objection(out->importer, &feature, "bad-definition",
                              "use one definition, or put the others in a pack of their own", cause,
                              err);
}

/* Only a polygon may reach beyond its tile. */
static xpsc_status check_inside(const tile *out, const xpi_held *held, xpsc_error *err)
{
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < held->count; i++)
        box = xpi_box_union(box, xpsc_path_bounds(held->paths[i]));
    box = xpi_box_grown(box, -out->importer->dsf->snap);
    if (held->facts.verbatim || (box.min.x >= out->west && box.max.x <= out->west + 1 &&
                                 box.min.y >= out->south && box.max.y <= out->south + 1))
        return XPSC_OK;
    xpi_import_feature feature = about(held);
    return xpi_import_warn(out->importer, err, &feature, "outside-tile",
                           "write a pack, which puts each part in its own tile",
                           "it is not within the tile %s, as X-Plane needs of an object or road",
                           xpi_dsf_tile_name(out->west, out->south, 1).text);
}

static xpsc_status write_objects(tile *out, const xpi_held *held, xpsc_error *err)
{
    xpsc_dsf_item item = {
        .kind = XPSC_DSF_OBJECT, .table = XPSC_DSF_OBJECTS, .height = held->facts.height};
    XPI_TRY(begin_item(out, held, &item, err));
    item.points.count = 1;
    item.points.planes = item.height ? 4 : 3;
    for (const xpsc_path *path = held->paths; path < held->paths + held->count; path++) {
        for (const xpsc_path_point *at = path->points; at < path->points + path->count; at++) {
            const double values[] = {at->x, at->y, held->facts.heading, at->z};
            item.points.values = values;
            XPI_TRY(xpsc_dsf_write(out->writer, &item, err));
        }
    }
    return XPSC_OK;
}

/* The step of the grid that a polygon will be on. That reaches its controls and their mirrors. */
static xpsc_status find_step(const tile *out, const xpi_held *held, xpsc_point *step,
                             xpsc_error *err)
{
    xpsc_box box = xpi_box_empty();
    for (const xpsc_path *path = held->paths; path < held->paths + held->count; path++) {
        for (size_t i = 0; i < path->count; i++) {
            const xpsc_path_point *at = &path->points[i],
                                  *next = &path->points[(i + 1) % path->count];
            box = xpi_box_with(box, at->role && !next->role
                                        ? xpi_lerp(xpi_place_of(at), xpi_place_of(next), 2)
                                        : xpi_place_of(at));
        }
    }
    const double corners[] = {box.min.x, box.min.y, box.max.x, box.max.y};
    xpsc_dsf_points points = {.count = 2, .planes = 2, .values = corners};
    xpi_dsf_plan plan = xpi_dsf_polygon_plan(&(xpsc_dsf_layout){0});
    xpsc_dsf_scale scales[2];
    if (xpi_dsf_choose_scales(out->writer, &plan, &points, scales) != XPSC_OK)
        return xpi_rethrow(&out->writer->error, err);
    *step =
        (xpsc_point){scales[0].scale / (double)UINT16_MAX, scales[1].scale / (double)UINT16_MAX};
    return XPSC_OK;
}

static bool would_fuse(const xpsc_path_point *a, const xpsc_path_point *b, xpsc_point step)
{
    return !a->role && !b->role && fabs(a->x - b->x) < step.x && fabs(a->y - b->y) < step.y;
}

/* Take out the straight sides that rounding could leave with no length. */
static void drop_short_sides(xpsc_path *path, xpsc_path *texture, xpsc_point step)
{
    xpsc_path_point *points = (xpsc_path_point *)path->points;
    xpsc_path_point *places = (xpsc_path_point *)texture->points;
    size_t count = 0;
    for (size_t i = 0; i < path->count; i++) {
        bool fuses = count && would_fuse(&points[count - 1], &points[i], step);
        if (fuses && (xpi_is_on_a_border(&points[count - 1]) || !xpi_is_on_a_border(&points[i]))) {
            points[count - 1].tag = points[i].tag;
            continue;
        }
        while (count && would_fuse(&points[count - 1], &points[i], step))
            count--;
        places[count] = places[i];
        points[count++] = points[i];
    }
    while (path->closed && count > 1 && would_fuse(&points[count - 1], points, step))
        count--;
    path->count = texture->count = count;
}

static bool has_collapsed(xpsc_path path, bool area, xpsc_point step)
{
    if (!area)
        return path.count < 2;
    xpsc_box box = xpsc_path_bounds(path);
    return path.count < 3 || box.max.x - box.min.x < step.x || box.max.y - box.min.y < step.y;
}

/* Point `held` at what the grid leaves of its paths. That is nothing if the first one collapses. */
static xpsc_status mend(tile *out, xpi_held *held, xpsc_dsf_layout layout, xpsc_error *err)
{
    const xpsc_context *context = out->importer->context;
    xpsc_point step = {0, 0};
    XPI_TRY(find_step(out, held, &step, err));
    bool area =
        layout.type == XPSC_DSF_DRAPED_POLYGON || (layout.type == XPSC_DSF_FOREST && layout.closed);
    out->paths.count = out->textures.count = 0;
    for (size_t i = 0; i < held->count && (i == 0 || out->paths.count); i++) {
        xpsc_path path = held->paths[i], texture = held->textures ? held->textures[i] : path;
        drop_short_sides(&path, &texture, step);
        if (has_collapsed(path, area, step))
            continue;
        XPI_TRY(XPI_PUSH(context, out->paths, path, err));
        XPI_TRY(XPI_PUSH(context, out->textures, texture, err));
    }
    held->paths = out->paths.items;
    held->textures = held->textures ? out->textures.items : NULL;
    held->count = out->paths.count;
    if (!held->count && !held->facts.is_part)
        xpi_import_skip(out->importer, "polygons that rounding leaves nothing of");
    return XPSC_OK;
}

static xpsc_status write_polygon(tile *out, xpi_held held, xpsc_error *err)
{
    xpsc_dsf_item item = {
        .kind = XPSC_DSF_POLYGON, .table = XPSC_DSF_POLYGONS, .parameter = held.facts.parameter};
    xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(held.facts.name, item.parameter, 2);
    if (!held.facts.verbatim && !layout.scattered)
        XPI_TRY(mend(out, &held, layout, err));
    if (!held.count)
        return XPSC_OK;
    XPI_TRY(begin_item(out, &held, &item, err));
    bool curved = false;
    for (size_t i = 0; held.facts.walls && i < held.count; i++)
        curved |= xpi_has_curves(held.paths[i]);
    item.points.planes = held.pool.planes    ? held.pool.planes
                         : !held.facts.walls ? 0
                         : curved            ? 5
                                             : 3;
    return xpsc_dsf_write_paths(out->writer, &item, held.paths, held.textures, held.count,
                                XPSC_ENCODING_LEGACY, err);
}

static xpsc_status keep_road(tile *out, xpi_held road, xpsc_error *err)
{
    const xpsc_context *context = out->importer->context;
    const xpi_held_facts *facts = &road.facts;
    double level = facts->height == XPSC_DSF_MSL ? 0 : xpi_min(facts->levels[0], facts->levels[1]);
    xpi_network_road added = {.owner = out->roads.count,
                              .numbered = facts->numbered,
                              .fixed = facts->verbatim,
                              .cut = {facts->cut[0], facts->cut[1]},
                              .layer = (int)xpi_clamp(level, -1e6, 1e6)};
    XPI_TRY(xpi_network_add(context, &out->network, added, road.paths[0], err));

    xpsc_text label = xpsc_text_of(road.label);
    XPI_TRY(xpi_arena_keep(context, &out->kept, &label, err));
    road.label = label.data;
    if (road.pool.planes) {
        void *scales =
            xpi_arena_alloc(context, &out->kept, road.pool.planes, sizeof(xpsc_dsf_scale));
        if (!scales)
            return xpi_fail_memory(err);
        road.pool.scales =
            memcpy(scales, road.pool.scales, road.pool.planes * sizeof(xpsc_dsf_scale));
    }
    return XPI_PUSH(context, out->roads, road, err);
}

static xpsc_status take_item(void *user, const xpi_held *held, xpsc_error *err)
{
    tile *out = user;
    const xpi_held_facts *facts = &held->facts;
    if (++out->count % PROGRESS_STEP == 0)
        XPI_TRY(xpi_progress(out->importer->context, out->importer->name, out->count, 0, err));
    if (facts->kind == XPSC_FEATURE_OBJECT || facts->kind == XPSC_FEATURE_ROAD)
        XPI_TRY(check_inside(out, held, err));
    if (facts->kind == XPSC_FEATURE_ROAD)
        XPI_TRY(check_only_one(out, held, &out->network_name, err));
    else if (xpsc_dsf_polygon_layout(facts->name, 0, 2).type == XPSC_DSF_BEACH)
        XPI_TRY(check_only_one(out, held, &out->beach_name, err));

    xpsc_status status =
        facts->kind == XPSC_FEATURE_OBJECT    ? write_objects(out, held, err)
        : facts->kind == XPSC_FEATURE_POLYGON ? write_polygon(out, *held, err)
        : facts->kind == XPSC_FEATURE_ROAD
            ? keep_road(out, *held, err)
            : xpi_dsf_add_exclusion(out->writer, facts->name, held->value, facts->airport, err);
    xpi_import_feature feature = about(held);
    return xpi_import_blame(&feature, status, err);
}

static xpsc_status write_road(tile *out, const xpi_network_road *part, xpsc_error *err)
{
    xpi_importer *importer = out->importer;
    const xpi_held *held = &out->roads.items[part->owner];
    xpsc_encoding encoding = importer->options.encoding;
    xpsc_dsf_item item = {.kind = XPSC_DSF_ROAD,
                          .table = XPSC_DSF_NETWORKS,
                          .subtype = held->facts.parameter,
                          .draped = held->facts.height != XPSC_DSF_MSL};

    /* A change of tag would hold a vertex in place, so the junction IDs step aside for the fit. */
    xpsc_path_point *points = out->network.points.items + part->first;
    uint32_t ids[] = {points[0].tag, points[part->count - 1].tag};
    if (ids[0] == ids[1] && !part->fixed)
        return XPSC_OK; /* It is a speck within one junction, since loops have been cut. */
    for (size_t i = 0; i < part->count; i++)
        points[i].tag = 0;
    xpsc_path path = xpi_network_path(&out->network, part);
    bool curves = item.draped || encoding == XPSC_ENCODING_VC;
    xpi_import_form form = {.target = curves ? XPSC_FIT_VC : XPSC_FIT_LINES,
                            .fit = held->facts.fit,
                            .tolerance = importer->options.tolerance - importer->dsf->precision};
    XPI_TRY(xpi_import_redraw(importer, &path, &form, err));

    XPI_TRY(XPI_RESERVE(importer->context, importer->scratch, path.count, err));
    path.points = points =
        memcpy(importer->scratch.items, path.points, path.count * sizeof *points);
    for (size_t end = 0; end < 2; end++) {
        xpsc_path_point *point = &points[end ? path.count - 1 : 0];
        point->tag = ids[end];
        if (item.draped)
            point->z = part->cut[end] ? part->layer : held->facts.levels[end];
    }
    XPI_TRY(begin_item(out, held, &item, err));
    return xpsc_dsf_write_paths(out->writer, &item, &path, NULL, 1, encoding, err);
}

static xpsc_status write_roads(tile *out, xpsc_error *err)
{
    const xpi_importer *importer = out->importer;
    XPI_TRY(xpi_network_join(importer->context, importer->name, &out->network, err));
    for (size_t i = 0; i < out->network.roads.count; i++) {
        const xpi_network_road *part = &out->network.roads.items[i];
        xpi_import_feature feature = about(&out->roads.items[part->owner]);
        XPI_TRY(xpi_progress(importer->context, importer->name, i, out->network.roads.count, err));
        XPI_TRY(xpi_import_blame(&feature, write_road(out, part, err), err));
    }
    return XPSC_OK;
}

static xpsc_status write_property(const tile *out, const xpi_tile_property *kept, xpsc_error *err)
{
    xpsc_dsf_item item = {
        .size = sizeof item, .kind = XPSC_DSF_PROPERTY, .name = kept->name, .value = kept->value};
    xpsc_status status =
        xpi_dsf_key_of(kept->name) == XPI_DSF_EXCLUSION
            ? xpi_dsf_add_exclusion(out->writer, kept->name, kept->value, kept->airport, err)
            : xpsc_dsf_write(out->writer, &item, err);
    return xpi_import_blame(&(xpi_import_feature){.place = kept->place, .label = kept->label},
                            status, err);
}

static xpsc_status write_all(tile *out, xpi_held_tile *held, xpsc_sink *sink, xpsc_error *err)
{
    xpi_importer *importer = out->importer;
    xpi_tile_builder *dsf = importer->dsf;
    xpsc_dsf_write_options rounding = {.size = sizeof rounding, .precision = dsf->precision};
    XPI_TRY(xpsc_dsf_writer_new(sink, &rounding, &out->writer, err));
    XPI_TRY(xpsc_dsf_set_tile(out->writer, out->west, out->south, err));
    XPI_TRY(xpsc_dsf_set_property(out->writer, xpi_dsf_key_name(XPI_DSF_PLANET), "earth", err));
    XPI_TRY(xpsc_dsf_set_property(out->writer, xpi_dsf_key_name(XPI_DSF_OVERLAY), "1", err));
    if (!dsf->has_levels)
        xpi_dsf_require_all(out->writer);
    for (size_t i = 0; i < dsf->properties.count; i++)
        XPI_TRY(write_property(out, &dsf->properties.items[i], err));
    if (held)
        XPI_TRY(xpi_release_held(&dsf->store, held, take_item, out, err));
    XPI_TRY(write_roads(out, err));

    xpsc_dsf_write_report report = {.size = sizeof report};
    XPI_TRY(xpsc_dsf_writer_finish(out->writer, &report, err));
    if (report.position_error <= importer->options.tolerance)
        return XPSC_OK;
    return xpi_warn(importer->context, err, xpi_in_file(importer->name), "coarse-polygon",
                    "cut the largest polygons into smaller ones",
                    "a polygon in %s has 65535 steps across, so rounding moved a point by %s m",
                    xpi_dsf_tile_name(out->west, out->south, 1).text,
                    xpi_number(report.position_error, 3).text);
}

xpsc_status xpi_write_tile(xpi_importer *importer, xpi_held_tile *held, int west, int south,
                           xpsc_sink *sink, xpsc_error *err)
{
    const xpsc_context *context = importer->context;
    tile out = {.importer = importer, .west = west, .south = south};
    xpsc_status status = write_all(&out, held, sink, err);
    xpsc_dsf_writer_free(out.writer);
    xpi_network_free(context, &out.network);
    xpi_free(context, out.roads.items);
    xpi_arena_free(context, &out.kept);
    xpi_free(context, out.paths.items);
    xpi_free(context, out.textures.items);
    return status;
}
