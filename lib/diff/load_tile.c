/* A tile as a group. Definitions, filters and junctions are numbered as its writer pleased. */
#include "diff/load.h"

#include "base/number.h"
#include "base/text.h"
#include "diff/summaries.h"
#include "dsf/exclusions.h"
#include "dsf/levels.h"
#include "dsf/reader.h"
#include "dsf/roads.h"
#include "features/reader.h"
#include "features/traits.h"
#include "geom/scaled_frame.h"

typedef struct loader {
    xpi_group *group;
    const xpsc_dsf_reader *reader;
    xpi_hash_index looks; /* Entries, by the hashes of their fields. */
    xpi_path_points ring;
    xpi_summed_patch patch;
    XPI_ARRAY(xpi_junction_use) ends;
} loader;

static xpi_entry begin_item(xpi_group *group, const char *name, xpsc_feature_kind kind,
                            const xpsc_dsf_item *item, xpsc_text airport)
{
    xpi_entry entry = xpi_group_begin(group, name, kind, item->offset);
    entry.name = kind == XPSC_FEATURE_OTHER ? xpi_group_put(group, item->name)
                                            : xpi_group_put_path(group, item->name);
    entry.airport = xpi_group_put(group, airport);
    entry.keyed = kind == XPSC_FEATURE_OTHER;
    xpi_group_span(group, entry.keyed ? "name" : "definition", entry.name);
    if (airport.size)
        xpi_group_span(group, "airport", entry.airport);
    return entry;
}

static void add_word(xpi_group *group, const char *name, const char *word)
{
    xpi_group_span(group, name, xpi_group_put(group, xpsc_text_of(word)));
}

/* An exclusion is its polygon, or else its box. Gives false if it has neither. */
static bool add_exclusion(loader *l, xpi_entry entry, xpsc_text value)
{
    const double rounding = 2e-6; /* Of degrees with six decimals. */
    xpsc_box box;
    xpsc_text polygon;
    l->group->out_of_memory |=
        xpi_exclusion_ring(l->group->context, value, &l->ring, NULL) != XPSC_OK;
    if (!l->ring.count || !xpi_dsf_parse_exclusion(value, &box, &polygon))
        return false;
    xpsc_path_point *points = l->ring.items;
    xpsc_path ring = {points, l->ring.count, true};
    xpsc_box around = xpsc_path_bounds(ring);
    if (xpi_max(xpi_distance(box.min, around.min), xpi_distance(box.max, around.max)) > rounding) {
        static const char *const names[] = {"west", "south", "east", "north"};
        const double sides[] = {box.min.x, box.min.y, box.max.x, box.max.y};
        for (size_t i = 0; i < XPI_COUNT_OF(sides); i++)
            xpi_group_number(l->group, names[i], sides[i]);
    }
    for (size_t i = 0, half = xpsc_path_area(ring) < 0 ? ring.count / 2 : 0; i < half; i++) {
        xpsc_path_point swapped = points[i];
        points[i] = points[ring.count - 1 - i];
        points[ring.count - 1 - i] = swapped;
    }
    entry.geometry = XPSC_GEOMETRY_AREA;
    xpi_group_add_path(l->group, &entry, ring, NULL);
    xpi_group_add(l->group, entry);
    return true;
}

/* Filters and requirements show in the items that they apply to. */
static void add_property(loader *l, const xpsc_dsf_item *item)
{
    xpi_dsf_key key = xpi_dsf_key_of(item->name);
    xpsc_text value = xpi_text_trim(item->value);
    double degrees;
    if (key == XPI_DSF_AIRPORT_FILTER || key == XPI_DSF_AUTHORSHIP || xpi_dsf_is_requirement(key) ||
        (key == XPI_DSF_PLANET && xpsc_text_is(value, "earth")) ||
        (key == XPI_DSF_OVERLAY && xpsc_text_is(value, "0")))
        return;
    xpi_entry entry =
        begin_item(l->group, "property", XPSC_FEATURE_OTHER, item,
                   key == XPI_DSF_EXCLUSION ? xpi_dsf_airport(l->reader, item) : (xpsc_text){0});
    if (key == XPI_DSF_EXCLUSION && add_exclusion(l, entry, value))
        return;
    if (xpi_dsf_is_bound(key) && value.size &&
        xpi_parse_double(value.data, xpi_end_of(value), &degrees) == xpi_end_of(value))
        xpi_group_number(l->group, "value", degrees);
    else
        xpi_group_span(l->group, "value", xpi_group_put(l->group, value));
    xpi_group_add(l->group, entry);
}

static void add_level(loader *l, const xpsc_dsf_item *item)
{
    int level = xpi_dsf_level(l->reader, item);
    if (level != XPI_DSF_NO_LEVEL)
        xpi_group_number(l->group, "density_level", level);
    else if (xpi_dsf_takes_level(item->table, item->name))
        add_word(l->group, "density_level", "none");
}

static void add_data(xpi_group *group, const xpsc_dsf_item *item)
{
    bool raster = item->kind == XPSC_DSF_RASTER;
    xpi_entry entry =
        begin_item(group, raster ? "raster" : "atom", XPSC_FEATURE_OTHER, item, (xpsc_text){0});
    if (raster) {
        xpi_group_number(group, "width", item->raster.width);
        xpi_group_number(group, "height", item->raster.height);
        xpi_group_number(group, "scale", item->raster.scale);
        xpi_group_number(group, "offset", item->raster.offset);
        xpi_group_number(group, "flags", item->raster.flags);
    } else {
        xpi_group_span(group, "parent", xpi_group_put(group, item->parent));
    }
    xpi_group_digest(group, raster ? "samples" : "data", xpi_mix_text(0, item->value));
    xpi_group_add(group, entry);
}

/* Stand for the planes from `first` on, which the item's paths and fields leave out. */
static void add_other_planes(xpi_group *group, const xpsc_dsf_points *points, size_t first)
{
    uint64_t digest = 0;
    if (first >= points->planes)
        return;
    for (size_t i = 0; i < points->count; i++)
        for (size_t plane = first; plane < points->planes; plane++)
            digest = xpi_mix_number(digest, xpi_dsf_point_value(points, i, plane));
    xpi_group_digest(group, "other_planes", digest);
}

static void add_object(loader *l, const xpsc_feature *feature)
{
    xpi_group *group = l->group;
    static const char *const heights[] = {"ground", "MSL", "AGL"};
    const xpsc_dsf_item *item = feature->item;
    xpi_entry entry = begin_item(group, "object", feature->kind, item, feature->airport);
    xpi_group_field(group, (xpi_field){"heading", XPI_VALUE_HEADING,
                                       .as.number = xpi_dsf_point_value(&item->points, 0, 2)});
    add_word(group, "height_mode", heights[item->height]);
    add_level(l, item);
    add_other_planes(group, &item->points, item->height == XPSC_DSF_ON_GROUND ? 3 : 4);
    xpi_group_add_shaped(group, entry, feature, NULL);
}

static void add_texture(xpi_group *group, const xpsc_feature *feature)
{
    xpsc_box ground = xpsc_path_bounds(feature->paths[0]),
             image = xpsc_path_bounds(feature->textures[0]);
    double units = xpi_distance(image.min, image.max);
    size_t first = group->text.count;
    double metres = xpi_metres_between(ground.min, ground.max) / (units > 0 ? units : 1);
    xpi_group_append(group, &metres, sizeof metres);
    for (size_t i = 0; i < feature->path_count; i++) {
        for (size_t k = 0; k < feature->textures[i].count; k++) {
            xpsc_point texel = xpi_place_of(&feature->textures[i].points[k]);
            xpi_group_append(group, &texel, sizeof texel);
        }
    }
    xpi_span span = xpi_span_between(first, group->text.count);
    xpi_group_field(group, (xpi_field){"texture", XPI_VALUE_TEXTURE, .as.text = span});
}

static void add_polygon(loader *l, const xpsc_feature *feature)
{
    xpi_group *group = l->group;
    const xpsc_dsf_item *item = feature->item;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes);
    xpi_entry entry = begin_item(group, "polygon", feature->kind, item, feature->airport);
    bool draped = layout.type == XPSC_DSF_DRAPED_POLYGON;
    entry.sequence = draped ? XPI_SEQUENCE_LAYERS : XPI_UNORDERED;
    entry.tags = layout.tag ? XPI_TAGS_WALLS : XPI_TAGS_NONE;
    entry.fixed_start = layout.texture || layout.scattered ||
                        !(draped || layout.type == XPSC_DSF_LINE || layout.type == XPSC_DSF_FOREST);
    xpi_group_number(group, "parameter", item->parameter);
    add_level(l, item);
    if (layout.type == XPSC_DSF_FACADE) /* Without a choice, X-Plane picks the walls itself. */
        add_word(group, "wall_choice", layout.tag ? "stated" : "automatic");

    if (feature->textures && feature->path_count && feature->paths->count)
        add_texture(group, feature);
    if (!layout.known || layout.height)
        add_other_planes(group, &item->points, layout.known ? 3 : 2);

    /* A facade may be a fence, whose last vertex is then not its first again. */
    xpsc_feature shaped = *feature;
    xpsc_path open;
    if (layout.type == XPSC_DSF_FACADE && feature->path_count == 1 && !layout.control) {
        open = (xpsc_path){feature->paths->points, feature->paths->count, false};
        bool repeats = open.count > 1 && xpi_same(xpi_place_of(open.points),
                                                  xpi_place_of(&open.points[open.count - 1]));
        shaped.paths = repeats ? &open : shaped.paths;
    }
    xpi_group_add_shaped(group, entry, &shaped, NULL);
}

static void add_road(loader *l, const xpsc_feature *feature)
{
    xpi_group *group = l->group;
    const xpsc_dsf_item *item = feature->item;
    xpsc_path path = feature->paths[0];
    xpi_entry entry = begin_item(group, "road", feature->kind, item, feature->airport);
    xpi_group_number(group, "subtype", item->subtype);
    entry.flat = item->draped;
    for (size_t side = 0; side < 2; side++) {
        const xpsc_path_point *point = &path.points[side ? path.count - 1 : 0];
        xpi_junction_use end = {xpi_place_of(point), point->tag, item->offset};
        if (item->draped)
            xpi_group_number(group, side ? "end_level" : "start_level", round(point->z));
        if (end.id)
            group->out_of_memory |= XPI_PUSH(group->context, l->ends, end, NULL) != XPSC_OK;
        else
            xpi_group_number(group, side ? "end_junction" : "start_junction", 0);
    }
    uint64_t levels = 0;
    for (size_t i = 1; item->draped && i + 1 < path.count; i++)
        if (round(path.points[i].z) != 0)
            levels = xpi_mix_number(levels, round(path.points[i].z));
    if (levels)
        xpi_group_digest(group, "levels", levels);
    add_other_planes(group, &item->points, XPI_ROAD_PLANES);
    xpi_group_add_shaped(group, entry, feature, NULL);
}

static void finish_patch(loader *l)
{
    const xpi_summed_patch *p = &l->patch;
    if (p->triangles)
        xpi_group_add_patch(
            l->group, begin_item(l->group, "patch", XPSC_FEATURE_TERRAIN, &p->item, p->airport), p);
}

/* Most items differ from some other only in their shape, and need no fields or text of their own.
 */
static void share_fields(loader *l, size_t text_before)
{
    xpi_group *group = l->group;
    xpi_entry *entry = &group->entries.items[group->entries.count - 1];
    uint32_t hash = (uint32_t)(entry->attributes ^ entry->inexact), number;
    xpi_hash_probe probe = xpi_hash_find(&l->looks, hash);
    while (xpi_hash_next(&l->looks, &probe, &number)) {
        const xpi_entry *like = &group->entries.items[number];
        if (like->attributes != entry->attributes || like->inexact != entry->inexact)
            continue;
        group->fields.count = entry->fields.first;
        group->text.count = text_before;
        entry->fields = like->fields;
        entry->name = like->name;
        entry->airport = like->airport;
        return;
    }
    group->out_of_memory |=
        xpi_hash_add(group->context, &l->looks, hash, group->entries.count - 1, NULL) != XPSC_OK;
}

static void add_feature(loader *l, const xpsc_feature *feature)
{
    const xpsc_dsf_item *item = feature->item;
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        add_property(l, item);
        break;
    case XPSC_DSF_RASTER:
    case XPSC_DSF_ATOM:
        add_data(l->group, item);
        break;
    case XPSC_DSF_OBJECT:
        add_object(l, feature);
        break;
    case XPSC_DSF_POLYGON:
        add_polygon(l, feature);
        break;
    case XPSC_DSF_ROAD:
        add_road(l, feature);
        break;
    case XPSC_DSF_PATCH:
        finish_patch(l);
        l->patch =
            (xpi_summed_patch){.item = *item, .airport = feature->airport, .box = xpi_box_empty()};
        break;
    case XPSC_DSF_PRIMITIVE:
        xpi_sum_primitive(&l->patch, item);
        break;
    default:
        break;
    }
}

xpsc_status xpi_load_tile(xpsc_feature_reader *reader, const char *file, xpi_group *group,
                          xpsc_error *err)
{
    loader l = {.group = group, .reader = reader->dsf};
    const xpsc_feature *feature;
    xpsc_status status = XPSC_OK;
    while (status == XPSC_OK && (status = xpsc_feature_next(reader, &feature, err)) == XPSC_OK) {
        size_t text = group->text.count, entries = group->entries.count;
        add_feature(&l, feature);
        if (group->entries.count > entries && !group->out_of_memory)
            share_fields(&l, text);
        status = xpi_group_status(group, file, err);
    }
    if (status == XPSC_END) {
        finish_patch(&l);
        xpi_group_add_junctions(group, l.ends.items, l.ends.count);
        status = xpi_group_status(group, file, err);
    }
    xpi_free(group->context, l.ends.items);
    xpi_free(group->context, l.looks.slots);
    xpi_free(group->context, l.ring.items);
    return status;
}
