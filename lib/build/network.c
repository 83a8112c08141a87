/* Joining separate roads into a network. */
#include "build/network.h"

#include "base/context.h"
#include "build/cut.h"
#include "geom/index.h"
#include "geom/scaled_frame.h"
#include <stdlib.h>

/* Bounds the work at a place where absurdly many roads come together. */
#define MOST_NEIGHBOURS 256
/* Metres that a road must have left its end before it can meet that end. */
#define LEAST_LOOP 1.0
#define PROGRESS_STEP 1024

typedef struct spot {
    size_t road;
    xpsc_position position;
} spot;

typedef struct joiner {
    const xpsc_context *context;
    const char *name;
    xpi_network *network;
    xpi_scaled_frame frame; /* A tile is small enough for one scale. */
    xpi_box_index index;
    XPI_ARRAY(spot) segments; /* The start of each indexed segment. */
    XPI_ARRAY(spot) cuts;
    XPI_ARRAY(uint32_t) junctions; /* Of each road's two ends. */
    xpsc_path_builder *part;
    xpi_network parts;
} joiner;

xpsc_status xpi_network_add(const xpsc_context *context, xpi_network *network,
                            xpi_network_road road, xpsc_path path, xpsc_error *err)
{
    road.first = network->points.count;
    road.count = path.count + path.closed;
    XPI_TRY(XPI_RESERVE(context, network->points, road.first + road.count, err));
    for (size_t i = 0; i < road.count; i++)
        network->points.items[road.first + i] = path.points[i < path.count ? i : 0];
    network->points.count += road.count;
    return XPI_PUSH(context, network->roads, road, err);
}

void xpi_network_free(const xpsc_context *context, xpi_network *network)
{
    xpi_free(context, network->points.items);
    xpi_free(context, network->roads.items);
}

static xpsc_point metres(const joiner *join, xpsc_point at)
{
    return xpi_scaled_step(&join->frame, at);
}

static bool within(const joiner *join, xpsc_point a, xpsc_point b, double distance)
{
    return xpi_norm(metres(join, xpi_sub(a, b))) <= distance;
}

static xpsc_box window_at(const joiner *join, xpsc_point at)
{
    return xpi_box_grown(xpi_box_of(metres(join, at)), XPI_MEETING_DISTANCE);
}

static xpsc_cubic cubic_in_metres(const joiner *join, const xpsc_cubic *curve)
{
    return (xpsc_cubic){metres(join, curve->p0), metres(join, curve->p1), metres(join, curve->p2),
                        metres(join, curve->p3)};
}

static xpsc_path path_of(const joiner *join, size_t road)
{
    return xpi_network_path(join->network, &join->network->roads.items[road]);
}

static xpsc_status index_segments(joiner *join, xpsc_error *err)
{
    for (size_t road = 0; road < join->network->roads.count; road++) {
        xpsc_segment segment;
        for (size_t cursor = 0; xpi_next_segment(path_of(join, road), &cursor, &segment);) {
            xpsc_cubic curve = cubic_in_metres(join, &segment.curve);
            spot start = {road, {segment.index, 0, segment.curve.p0}};
            XPI_TRY(XPI_PUSH(join->context, join->segments, start, err));
            XPI_TRY(xpi_box_index_add(join->context, &join->index, xpi_control_box(&curve), err));
        }
    }
    return xpi_box_index_build(join->context, &join->index, XPI_BOXES_SCATTERED, err);
}

/*
 * Move `*found`, the start of a segment, to where `at` touches that segment. A vertex comes first.
 */
static bool touches(const joiner *join, xpsc_point at, bool vertices_only, spot *found)
{
    if (within(join, at, found->position.point, XPI_MEETING_DISTANCE))
        return true;
    size_t cursor = found->position.index;
    xpsc_segment segment;
    if (vertices_only || !xpi_next_segment(path_of(join, found->road), &cursor, &segment) ||
        within(join, at, segment.curve.p3, XPI_MEETING_DISTANCE))
        return false;
    xpsc_cubic curve = cubic_in_metres(join, &segment.curve);
    found->position.t = segment.curved ? xpsc_cubic_nearest(&curve, metres(join, at)).t
                                       : xpi_line_nearest(curve.p0, curve.p3, metres(join, at));
    found->position.point = xpi_cubic_point(&segment.curve, found->position.t);
    return within(join, at, found->position.point, XPI_MEETING_DISTANCE);
}

/* Whether a road strays from `start` on the way from its point `from` to its point `to`. */
static bool loops(const joiner *join, xpsc_path path, xpsc_point start, size_t from, size_t to)
{
    for (size_t steps = 0, i = from; i != to && steps < MOST_NEIGHBOURS; steps++) {
        i = to > from ? i + 1 : i - 1;
        /* The segment that starts at `to` is the one being touched; it is no part of the way. */
        if ((to > from || i != to) &&
            !within(join, start, xpi_place_of(&path.points[i]), LEAST_LOOP))
            return true;
    }
    return false;
}

/* Cut the roads that the vertex `index` of `road` lies on. */
static xpsc_status cut_at_vertex(joiner *join, size_t road, size_t index, xpsc_error *err)
{
    const xpi_network_road *roads = join->network->roads.items;
    xpsc_path path = path_of(join, road);
    xpsc_point at = xpi_place_of(&path.points[index]);
    bool inner = index > 0 && index + 1 < path.count;
    xpi_box_search search;
    xpi_box_search_start(&search, &join->index, window_at(join, at));
    for (size_t item, seen = 0; seen < MOST_NEIGHBOURS && xpi_box_search_next(&search, &item);
         seen++) {
        spot found = join->segments.items[item];
        const xpi_network_road *other = &roads[found.road];
        if ((roads[road].numbered && other->numbered) ||
            (inner && roads[road].layer != other->layer) || !touches(join, at, inner, &found))
            continue;
        if (found.road == road && !loops(join, path, at, index, found.position.index))
            continue;
        XPI_TRY(XPI_PUSH(join->context, join->cuts, found, err));
    }
    return XPSC_OK;
}

static xpsc_status find_cuts(joiner *join, xpsc_error *err)
{
    for (size_t road = 0, done = 0; road < join->network->roads.count; road++) {
        xpsc_path path = path_of(join, road);
        for (size_t i = 0; i < path.count; i++, done++) {
            if (done % PROGRESS_STEP == 0)
                XPI_TRY(xpi_progress(join->context, join->name, done, join->network->points.count,
                                     err));
            if (path.points[i].role == XPSC_VERTEX)
                XPI_TRY(cut_at_vertex(join, road, i, err));
        }
        if (join->cuts.count * sizeof(spot) > xpi_limit(join->context, XPSC_LIMIT_UNPACKED))
            return xpi_fail_limit(join->context, XPSC_LIMIT_UNPACKED, xpi_in_file(join->name), err);
    }
    return XPSC_OK;
}

static int compare_spots(const void *first, const void *second)
{
    const spot *a = first, *b = second;
    if (a->road != b->road)
        return a->road < b->road ? -1 : 1;
    if (a->position.index != b->position.index)
        return a->position.index < b->position.index ? -1 : 1;
    return (a->position.t > b->position.t) - (a->position.t < b->position.t);
}

/* Whether the road between two places is more than a speck. */
static bool is_apart(const joiner *join, xpsc_path path, xpsc_position from, xpsc_position to)
{
    return !within(join, from.point, to.point, XPI_MEETING_DISTANCE) ||
           loops(join, path, from.point, from.index, to.index);
}

static xpsc_status add_part(joiner *join, xpi_network_road road, xpsc_position from,
                            xpsc_position to, xpsc_error *err)
{
    xpsc_path whole = xpi_network_path(join->network, &road);
    /* Only the points concerned are passed, so that many cuts of one road stay linear. */
    size_t last = to.index + (whole.points[to.index + 1].role == XPSC_CONTROL ? 3 : 1);
    xpsc_path stretch = {whole.points + from.index, last - from.index + 1, false};
    to.index -= from.index;
    from.index = 0;
    const xpsc_path *paths;
    size_t count;
    xpsc_path_builder_clear(join->part);
    XPI_TRY(xpsc_path_part(join->context, stretch, from, to, join->part, err));
    XPI_TRY(xpsc_path_builder_paths(join->part, &paths, &count, err));
    XPI_TRY(xpi_network_add(join->context, &join->parts, road, paths[0], err));
    join->parts.points.items[join->parts.points.count - 1].tag = whole.points[whole.count - 1].tag;
    return XPSC_OK;
}

static xpsc_status cut_road(joiner *join, size_t number, size_t *next_cut, xpsc_error *err)
{
    xpi_network_road road = join->network->roads.items[number];
    xpsc_path path = path_of(join, number);
    size_t last = path.count - 1;
    xpsc_position from = {0, 0, xpi_place_of(path.points)};
    xpsc_position end = {last, 0, xpi_place_of(&path.points[last])};
    size_t parts = join->parts.roads.count;
    road.cut[1] = true;
    for (; *next_cut < join->cuts.count && join->cuts.items[*next_cut].road == number;
         ++*next_cut) {
        xpsc_position to = join->cuts.items[*next_cut].position;
        if (!is_apart(join, path, from, to) || !is_apart(join, path, to, end))
            continue;
        XPI_TRY(add_part(join, road, from, to, err));
        road.cut[0] = true;
        from = to;
    }
    road.cut[1] = join->network->roads.items[number].cut[1];
    if (join->parts.roads.count == parts)
        return xpi_network_add(join->context, &join->parts, road, path, err);
    end.index = last - (path.points[last - 1].role == XPSC_CONTROL ? 3 : 1);
    end.t = 1;
    return add_part(join, road, from, end, err);
}

/* WorldEditor refuses a road from a junction to itself, so such a road is cut at its far end. */
static xpsc_status find_loops(joiner *join, xpsc_error *err)
{
    for (size_t road = 0; road < join->network->roads.count; road++) {
        xpsc_path path = path_of(join, road);
        xpsc_point start = xpi_place_of(path.points);
        if (join->network->roads.items[road].fixed ||
            !within(join, start, xpi_place_of(&path.points[path.count - 1]),
                    3 * XPI_MEETING_DISTANCE))
            continue;
        spot far = {road, {0, 0, start}};
        xpsc_segment segment;
        for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
            xpsc_position here = {segment.index, 0, segment.curve.p0};
            if (segment.index == 0 && segment.curved)
                here = (xpsc_position){0, 0.5, xpi_cubic_point(&segment.curve, 0.5)};
            if (xpi_distance(here.point, start) > xpi_distance(far.position.point, start))
                far.position = here;
        }
        XPI_TRY(XPI_PUSH(join->context, join->cuts, far, err));
    }
    return XPSC_OK;
}

static xpsc_status make_cuts(joiner *join, xpsc_error *err)
{
    if (!join->cuts.count)
        return XPSC_OK;
    qsort(join->cuts.items, join->cuts.count, sizeof(spot), compare_spots);
    join->parts.points.count = join->parts.roads.count = 0;
    for (size_t road = 0, next_cut = 0; road < join->network->roads.count; road++)
        XPI_TRY(cut_road(join, road, &next_cut, err));
    xpi_network whole = *join->network;
    *join->network = join->parts;
    join->parts = whole;
    join->cuts.count = 0;
    return XPSC_OK;
}

static xpsc_status cut_roads(joiner *join, xpsc_error *err)
{
    XPI_TRY(xpsc_path_builder_new(join->context, &join->part, err));
    XPI_TRY(index_segments(join, err));
    XPI_TRY(find_cuts(join, err));
    XPI_TRY(make_cuts(join, err));
    XPI_TRY(find_loops(join, err));
    return make_cuts(join, err);
}

/* Ends are numbered two to a road. */
static xpsc_path_point *end_point(const joiner *join, size_t end)
{
    const xpi_network_road *road = &join->network->roads.items[end / 2];
    return &join->network->points.items[road->first + (end % 2 ? road->count - 1 : 0)];
}

static bool has_junction_id(const joiner *join, size_t end)
{
    const xpi_network_road *road = &join->network->roads.items[end / 2];
    return road->numbered && !road->cut[end % 2];
}

/* Make a junction at an end, and bring to it the free ends that are near. */
static void gather(joiner *join, size_t end, uint32_t id)
{
    const xpsc_path_point centre = *end_point(join, end);
    xpi_box_search search;
    xpi_box_search_start(&search, &join->index, window_at(join, xpi_place_of(&centre)));
    join->junctions.items[end] = id;
    for (size_t other, passed = 0;
         passed < MOST_NEIGHBOURS && xpi_box_search_next(&search, &other);) {
        xpsc_path_point *point = end_point(join, other);
        if (join->junctions.items[other] ||
            (has_junction_id(join, other) && point->tag != centre.tag)) {
            passed++;
            continue;
        }
        join->junctions.items[other] = id;
        if (join->network->roads.items[other / 2].fixed && has_junction_id(join, other))
            continue;
        point->x = centre.x;
        point->y = centre.y;
    }
}

static xpsc_status number_junctions(joiner *join, xpsc_error *err)
{
    size_t ends = 2 * join->network->roads.count;
    xpi_box_index_clear(&join->index);
    for (size_t end = 0; end < ends; end++) {
        xpsc_box box = xpi_box_of(metres(join, xpi_place_of(end_point(join, end))));
        XPI_TRY(xpi_box_index_add(join->context, &join->index, box, err));
        XPI_TRY(XPI_PUSH(join->context, join->junctions, 0, err));
    }
    XPI_TRY(xpi_box_index_build(join->context, &join->index, XPI_BOXES_SCATTERED, err));

    /* Ends that came with an ID or are on a border go first, so that it is the others that move. */
    uint32_t id = 0;
    for (int pass = 0; pass < 2; pass++)
        for (size_t end = 0; end < join->junctions.count; end++)
            if (!join->junctions.items[end] &&
                (pass || has_junction_id(join, end) || xpi_is_on_a_border(end_point(join, end))))
                gather(join, end, ++id);
    for (size_t end = 0; end < join->junctions.count; end++)
        end_point(join, end)->tag = join->junctions.items[end];
    return XPSC_OK;
}

xpsc_status xpi_network_join(const xpsc_context *context, const char *name, xpi_network *network,
                             xpsc_error *err)
{
    if (!network->roads.count)
        return XPSC_OK;
    joiner join = {.context = context,
                   .name = name,
                   .network = network,
                   .frame = xpi_scaled_frame_at(xpi_place_of(network->points.items))};
    xpsc_status status = cut_roads(&join, err);
    if (status == XPSC_OK)
        status = number_junctions(&join, err);
    xpi_box_index_free(context, &join.index);
    xpi_free(context, join.segments.items);
    xpi_free(context, join.cuts.items);
    xpi_free(context, join.junctions.items);
    xpsc_path_builder_free(join.part);
    xpi_network_free(context, &join.parts);
    return status;
}
