/*
 * Which zones a position is in.
 *
 * One index in degrees holds targets: whole areas, and single segments of corridors, since the box
 * of a long line says little. An area is tested in degrees, where its curves are drawn. A segment
 * is scaled to metres at the position itself, so a corridor is as wide at one end of a tile as at
 * the other. Only zones at a pole need a frame.
 */
#include <xpsc/survey.h>

#include "base/context.h"
#include "base/hash.h"
#include "geom/arguments.h"
#include "geom/earth.h"
#include "geom/shape.h"
#include "survey/plot.h"
#include <stdlib.h>

#define WIDEST 100000

typedef struct zone {
    xpsc_zone about;
    union {
        struct outline *outline; /* NULL if its segments are targets. */
        const xpi_plot *plot;
    } as;
    uint64_t last_move; /* The last that found the visitor inside. */
    bool occupied, is_plot;
} zone;

typedef struct outline {
    xpi_shape shape;
    xpsc_frame frame; /* If `polar`. */
    bool polar, area;
} outline;

typedef struct target {
    uint32_t zone;
    uint32_t segment; /* If the zone has no outline. */
} target;

struct xpsc_zones {
    const xpsc_context *context;
    double reach; /* Half the width of a corridor. */
    XPI_ARRAY(zone) zones;
    XPI_ARRAY(xpi_shape_segment) segments;
    XPI_ARRAY(target) targets;
    xpi_box_index index;
    xpi_text_set names;
    xpi_arena arena; /* Outlines and plots. */

    uint64_t moves;
    XPI_ARRAY(uint32_t) before, now; /* The zones that hold the visitor. */
    XPI_ARRAY(xpsc_zone_event) events;
};

void xpsc_zones_free(xpsc_zones *zones)
{
    if (!zones)
        return;
    const xpsc_context *context = zones->context;
    for (size_t i = 0; i < zones->zones.count; i++)
        if (!zones->zones.items[i].is_plot && zones->zones.items[i].as.outline)
            xpi_shape_free(context, &zones->zones.items[i].as.outline->shape);
    xpi_text_set_free(context, &zones->names);
    xpi_free(context, zones->zones.items);
    xpi_free(context, zones->segments.items);
    xpi_free(context, zones->targets.items);
    xpi_box_index_free(context, &zones->index);
    xpi_arena_free(context, &zones->arena);
    xpi_free(context, zones->before.items);
    xpi_free(context, zones->now.items);
    xpi_free(context, zones->events.items);
    xpi_free(context, zones);
}

size_t xpsc_zones_count(const xpsc_zones *zones)
{
    return zones ? zones->zones.count : 0;
}

static xpsc_box moved_east(xpsc_box box, double degrees)
{
    return (xpsc_box){{box.min.x + degrees, box.min.y}, {box.max.x + degrees, box.max.y}};
}

/* Grow a box by at least `metres`, and turn it so that it starts between -180 and 180. */
static xpsc_box widened(xpsc_box box, double metres)
{
    const double least_degree = 110000; /* In metres, along a meridian or the equator. */
    double margin = metres / least_degree;
    box.min.y -= margin;
    box.max.y += margin;
    double furthest = xpi_min(xpi_max(fabs(box.min.y), fabs(box.max.y)), 90);
    margin /= cos(furthest * XPI_RADIANS);
    if (box.max.x - box.min.x + 2 * margin >= 360)
        return (xpsc_box){{-180, box.min.y}, {180, box.max.y}};
    box.min.x -= margin;
    box.max.x += margin;
    return moved_east(box, xpi_longitude_near(box.min.x, 0) - box.min.x);
}

static bool meet_on_earth(xpsc_box a, xpsc_box b)
{
    xpsc_box east = moved_east(a, 360), west = moved_east(a, -360);
    return xpi_boxes_meet(&a, &b) || xpi_boxes_meet(&east, &b) || xpi_boxes_meet(&west, &b);
}

/* Index a part of the newest zone, twice if it lies on both sides of the antimeridian. */
static xpsc_status add_target(xpsc_zones *zones, xpsc_box box, size_t segment, xpsc_error *err)
{
    target part = {(uint32_t)zones->zones.count - 1, (uint32_t)segment};
    for (int turn = 0; turn <= (box.max.x >= 180); turn++) {
        XPI_TRY(XPI_PUSH(zones->context, zones->targets, part, err));
        XPI_TRY(
            xpi_box_index_add(zones->context, &zones->index, moved_east(box, -360.0 * turn), err));
    }
    return XPSC_OK;
}

static xpsc_status add_corridor(xpsc_zones *zones, xpsc_path path, xpsc_error *err)
{
    path.closed |= path.count == 1; /* So that a lone vertex has a segment. */
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpi_unwrap_segment(&segment, 0);
        XPI_TRY(add_target(zones, widened(xpsc_cubic_bounds(&segment.curve), zones->reach),
                           zones->segments.count, err));
        xpi_shape_segment kept = {.curve = segment.curve, .curved = segment.curved};
        XPI_TRY(XPI_PUSH(zones->context, zones->segments, kept, err));
    }
    return XPSC_OK;
}

/* What only loading needs. */
typedef struct loader {
    xpsc_zones *zones;
    xpsc_box within;
    uint64_t features;
    xpi_path_points points;
    XPI_ARRAY(xpsc_path) paths;
} loader;

/* Point a name at the one copy that all its zones share. */
static xpsc_status keep_name(xpsc_zones *zones, xpsc_text *name, xpsc_error *err)
{
    uint32_t number;
    XPI_TRY(xpi_text_set_add(zones->context, &zones->names, *name, &number, err));
    *name = zones->names.texts.items[number];
    return XPSC_OK;
}

/* Copy a feature's paths into the coordinates of its outline. `middle` is a longitude in it. */
static xpsc_status set_outline(loader *load, outline *made, const xpsc_feature *feature,
                               double middle, xpsc_error *err)
{
    const xpsc_context *context = load->zones->context;
    XPI_TRY(XPI_RESERVE(context, load->points, xpi_count_points(feature), err));
    XPI_TRY(XPI_RESERVE(context, load->paths, feature->path_count, err));

    xpsc_path_point *points = load->points.items;
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        if (made->polar) {
            xpsc_frame_project_path(&made->frame, path, points);
        } else if (path.count) {
            memcpy(points, path.points, path.count * sizeof *points);
            xpi_unwrap(points, path.count, middle);
        }
        load->paths.items[i] = (xpsc_path){points, path.count, path.closed || made->area};
        points += path.count;
    }
    return xpi_shape_set(context, &made->shape, load->paths.items, feature->path_count, err);
}

static xpsc_status add_zone(loader *load, const xpsc_feature *feature, xpsc_box box,
                            xpsc_error *err)
{
    xpsc_zones *zones = load->zones;
    zone made = {.about = {sizeof made.about, feature->kind, feature->name, feature->airport,
                           load->features}};
    XPI_TRY(keep_name(zones, &made.about.name, err));
    XPI_TRY(keep_name(zones, &made.about.airport, err));
    XPI_TRY(XPI_PUSH(zones->context, zones->zones, made, err));

    bool area = feature->geometry == XPSC_GEOMETRY_AREA;
    bool polar = xpi_is_polar(feature->paths[0]) || (area && xpi_max(box.max.y, -box.min.y) >= 90);
    if (!area && !polar) {
        for (size_t i = 0; i < feature->path_count; i++)
            XPI_TRY(add_corridor(zones, feature->paths[i], err));
        return XPSC_OK;
    }
    zone *kept = &zones->zones.items[zones->zones.count - 1];
    if (!polar && box.max.x - box.min.x < 1 && xpi_count_points(feature) <= XPI_PLOT_POINTS) {
        kept->is_plot = true;
        XPI_TRY(xpi_plot_new(zones->context, &zones->arena, feature, &kept->as.plot, err));
        return add_target(zones, box, 0, err);
    }
    outline *shape = xpi_arena_alloc(zones->context, &zones->arena, 1, sizeof *shape);
    if (!shape)
        return xpi_fail_memory(err);
    *shape = (outline){.frame = xpi_frame_at(xpi_place_of(feature->paths[0].points)),
                       .polar = polar,
                       .area = area};
    kept->as.outline = shape;
    XPI_TRY(set_outline(load, shape, feature, (box.min.x + box.max.x) / 2, err));
    return add_target(zones, box, 0, err);
}

static xpsc_status consider(loader *load, const xpsc_feature *feature, xpsc_error *err)
{
    bool area = feature->geometry == XPSC_GEOMETRY_AREA;
    if (feature->path_count == 0 || feature->paths[0].count == 0 ||
        (!area && (load->zones->reach == 0 || feature->kind == XPSC_FEATURE_ROUTE)))
        return XPSC_OK;
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < feature->path_count; i++)
        box = xpsc_earth_bounds_union(box, xpi_earth_bounds(feature->paths[i]));
    box = widened(xpi_unwrapped(box), area ? 0 : load->zones->reach);
    return meet_on_earth(box, load->within) ? add_zone(load, feature, box, err) : XPSC_OK;
}

static xpsc_status load_zones(loader *load, xpsc_feature_reader *reader, xpsc_error *err)
{
    const xpsc_feature *feature;
    xpsc_status status;
    while ((status = xpsc_feature_next(reader, &feature, err)) == XPSC_OK) {
        if (feature->geometry == XPSC_GEOMETRY_LINES || feature->geometry == XPSC_GEOMETRY_AREA) {
            XPI_TRY(consider(load, feature, err));
            load->features++;
        }
    }
    if (status != XPSC_END)
        return status;

    xpsc_zones *zones = load->zones;
    XPI_TRY(XPI_RESERVE(zones->context, zones->before, zones->zones.count, err));
    XPI_TRY(XPI_RESERVE(zones->context, zones->now, zones->zones.count, err));
    XPI_TRY(XPI_RESERVE(zones->context, zones->events, zones->zones.count, err));
    return xpi_box_index_build(zones->context, &zones->index, XPI_BOXES_SCATTERED, err);
}

xpsc_status xpsc_zones_new(const xpsc_context *context, xpsc_feature_reader *reader,
                           const xpsc_zone_options *options, xpsc_zones **zones, xpsc_error *err)
{
    XPI_NEED(zones, err);
    *zones = NULL;
    XPI_NEED(reader, err);
    xpsc_zone_options ours;
    XPI_TRY(xpi_sized_read(&ours, sizeof ours, options, err));
    if (!(ours.width >= 0 && ours.width <= WIDEST))
        return xpi_fail_argument(err, "the width of a corridor must be from 0 to %d metres",
                                 WIDEST);
    xpsc_box within = ours.within ? *ours.within : (xpsc_box){{-180, -90}, {180, 90}};
    XPI_TRY(xpi_require_position(within.min, err));
    XPI_TRY(xpi_require_position(within.max, err));

    loader load = {.zones = xpi_alloc_zeroed(context, 1, sizeof *load.zones),
                   .within = xpi_unwrapped(within)};
    if (!load.zones)
        return xpi_fail_memory(err);
    load.zones->context = context;
    load.zones->reach = ours.width / 2;
    xpsc_status status = load_zones(&load, reader, err);
    xpi_free(context, load.points.items);
    xpi_free(context, load.paths.items);
    if (status == XPSC_OK)
        *zones = load.zones;
    else
        xpsc_zones_free(load.zones);
    return status;
}

static bool outline_holds(const outline *o, xpsc_point position, double reach)
{
    if (o->polar)
        position = xpsc_frame_project(&o->frame, position);
    else
        position.x =
            xpi_longitude_near(position.x, (o->shape.bounds.min.x + o->shape.bounds.max.x) / 2);
    return o->area ? xpi_shape_contains(&o->shape, position)
                   : xpi_shape_is_near(&o->shape, position, reach);
}

static bool corridor_holds(const xpi_shape_segment *segment, xpsc_point position, xpsc_point scale,
                           double reach)
{
    const xpsc_cubic *c = &segment->curve;
    position.x = xpi_longitude_near(position.x, c->p0.x);
    xpsc_cubic metres = {
        xpi_scaled(xpi_sub(c->p0, position), scale), xpi_scaled(xpi_sub(c->p1, position), scale),
        xpi_scaled(xpi_sub(c->p2, position), scale), xpi_scaled(xpi_sub(c->p3, position), scale)};
    return xpi_segment_is_near(&metres, segment->curved, (xpsc_point){0, 0}, reach);
}

static void find_zones(xpsc_zones *zones, xpsc_point position)
{
    xpsc_point scale = zones->segments.count ? xpsc_earth_scale(position.y) : (xpsc_point){0, 0};
    zones->now.count = 0;
    xpi_box_search search;
    xpi_box_search_start(&search, &zones->index, xpi_box_of(position));
    for (size_t item; xpi_box_search_next(&search, &item);) {
        target part = zones->targets.items[item];
        zone *z = &zones->zones.items[part.zone];
        if (z->last_move != zones->moves &&
            (z->is_plot      ? xpi_plot_holds(z->as.plot, position)
             : z->as.outline ? outline_holds(z->as.outline, position, zones->reach)
                             : corridor_holds(&zones->segments.items[part.segment], position, scale,
                                              zones->reach))) {
            z->last_move = zones->moves;
            zones->now.items[zones->now.count++] = part.zone;
        }
    }
}

static int compare_events(const void *first, const void *second)
{
    const xpsc_zone_event *a = first, *b = second;
    return a->entered != b->entered ? a->entered - b->entered : XPI_ORDER(a->zone, b->zone);
}

/* Note each of these zones that the visitor is now on the other side of. */
static void note_changes(xpsc_zones *zones, const uint32_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        zone *z = &zones->zones.items[numbers[i]];
        if (z->occupied != (z->last_move == zones->moves)) {
            z->occupied = !z->occupied;
            zones->events.items[zones->events.count++] = (xpsc_zone_event){&z->about, z->occupied};
        }
    }
}

xpsc_status xpsc_zones_move(xpsc_zones *zones, xpsc_point position, const xpsc_zone_event **events,
                            size_t *count, xpsc_error *err)
{
    XPI_NEED(zones && events && count, err);
    *events = zones->events.items;
    *count = zones->events.count = 0;
    XPI_TRY(xpi_require_position(position, err));
    position.x = xpi_longitude_near(position.x, 0);
    zones->moves++;
    find_zones(zones, position.x == 180 ? (xpsc_point){-180, position.y} : position);

    note_changes(zones, zones->before.items, zones->before.count);
    note_changes(zones, zones->now.items, zones->now.count);
    memcpy(zones->before.items, zones->now.items, zones->now.count * sizeof *zones->now.items);
    zones->before.count = zones->now.count;
    if (zones->events.count > 1)
        qsort(zones->events.items, zones->events.count, sizeof **events, compare_events);
    *count = zones->events.count;
    return XPSC_OK;
}
