/* Roads and their junctions. */
#include "check/tile.h"

#include "dsf/roads.h"
#include <stdlib.h>

/* Headings closer than this, in radians, are one. It is about a centimetre in 100 m. */
#define SAME_HEADING 1e-4

#define TOP_LEVEL 5

typedef struct xpi_road_end {
    xpsc_point at;
    double level;
    double heading; /* Away from the junction, or INFINITY if it has none. */
    uint64_t offset;
    uint32_t id;
} road_end;

static uint32_t junction_of(const xpsc_dsf_item *road, size_t index)
{
    uint32_t id = xpi_road_id(road, index);
    return xpi_road_is_junction(id) ? id : 0;
}

/* `leaving` holds the direction in which the road leaves each of its ends, or zero. */
static xpsc_status add_ends(xpi_checked_tile *tile, const xpsc_dsf_item *road,
                            const xpsc_point leaving[2], xpsc_error *err)
{
    for (size_t side = 0; side < 2; side++) {
        size_t index = side ? road->points.count - 1 : 0;
        xpsc_point way = leaving[side];
        road_end end = {
            .at = xpi_point_of(road, index),
            .level = xpi_dsf_point_value(&road->points, index, XPI_ROAD_ELEVATION),
            .heading = way.x == 0 && way.y == 0 ? INFINITY : atan2(way.y + 0.0, way.x),
            .offset = road->offset,
            .id = junction_of(road, index),
        };
        if (end.id)
            XPI_TRY(XPI_PUSH(tile->checker->context, tile->road_ends, end, err));
    }
    return XPSC_OK;
}

static void check_points(xpi_checked_tile *tile, const xpsc_dsf_item *road)
{
    bool stacked = true;
    for (size_t i = 0; i < road->points.count; i++) {
        xpi_road_role role = xpi_road_role_of(road, i);
        double level = round(xpi_dsf_point_value(&road->points, i, XPI_ROAD_ELEVATION));
        if (role == XPI_ROAD_VC_CONTROL)
            xpi_check_encoding(tile->checker, xpi_at_command(tile->checker, road->offset),
                               "the tile has V/C roads");
        if (stacked && road->draped && role == XPI_ROAD_JUNCTION &&
            (level < 0 || level > TOP_LEVEL)) {
            xpi_find_item(tile, ROAD_LEVEL, road, "has an end at level %s, outside 0 to %d",
                          xpi_number(level, 0).text, TOP_LEVEL);
            stacked = false;
        }
    }
    if (road->points.count > 1 && junction_of(road, 0) &&
        junction_of(road, 0) == junction_of(road, road->points.count - 1))
        xpi_find_item(tile, CLOSED_ROAD, road, "starts and ends at junction %" PRIu32,
                      junction_of(road, 0));
}

static xpsc_status check_course(xpi_checked_tile *tile, const xpsc_dsf_item *road, xpsc_path path,
                                xpsc_error *err)
{
    xpi_checker *checker = tile->checker;
    xpsc_point leaving[2] = {{0, 0}, {0, 0}};
    xpi_place place = xpi_at_command(checker, road->offset);
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_place_of(path.points));
    for (size_t side = 0; side < 2 && side < road->points.count; side++)
        if (!junction_of(road, side ? road->points.count - 1 : 0))
            xpi_find(checker, XPI_RULE_LOOSE_ROAD_END, place, "a road %s at %s without a junction",
                     side ? "ends" : "starts",
                     xpi_position(xpi_place_of(&path.points[side ? path.count - 1 : 0])).text);
    if (path.count < 2)
        xpi_find(checker, XPI_RULE_TOO_FEW_VERTICES, place, "the road at %s has a single point",
                 xpi_position(frame.exact.origin).text);

    xpsc_path flat;
    checker->projected.count = 0;
    XPI_TRY(
        xpi_scaled_project_path(checker->context, &frame, path, &checker->projected, &flat, err));
    bool begun = false;
    xpsc_segment piece;
    for (size_t cursor = 0; xpi_next_segment(flat, &cursor, &piece);) {
        xpsc_point at = xpi_place_of(&path.points[piece.index]);
        if (xpi_cubic_is_point(&piece.curve)) {
            xpi_find(checker, XPI_RULE_DOUBLED_POINT, place, "a road has two points at %s",
                     xpi_position(at).text);
            continue;
        }
        xpsc_point onward = xpsc_cubic_tangent(&piece.curve, 0);
        if (begun && xpi_distance(onward, leaving[1]) < SAME_HEADING)
            xpi_find(checker, XPI_RULE_ROAD_REVERSAL, place, "a road turns back on itself at %s",
                     xpi_position(at).text);
        leaving[0] = begun ? leaving[0] : onward;
        leaving[1] = xpi_times(xpsc_cubic_tangent(&piece.curve, 1), -1);
        begun = true;
    }
    return add_ends(tile, road, leaving, err);
}

xpsc_status xpi_check_road(xpi_checked_tile *tile, const xpsc_dsf_item *road, xpsc_error *err)
{
    xpi_check_sole(tile, &tile->network, road);
    if (road->points.planes != XPI_ROAD_PLANES)
        xpi_find_planes(tile, XPI_RULE_ODD_PLANES, road, "4");
    check_points(tile, road);

    const xpsc_path *paths;
    size_t count;
    xpsc_status status = xpsc_dsf_paths(tile->reader, &paths, NULL, &count, err);
    if (status == XPSC_E_DATA) { /* Its junctions still count, or their IDs would be missed. */
        xpi_find_read(tile->checker, err);
        return add_ends(tile, road, (xpsc_point[2]){{0, 0}, {0, 0}}, err);
    }
    XPI_TRY(status);
    xpi_check_inside(tile, road, xpsc_path_bounds(paths[0]), 0);
    return check_course(tile, road, paths[0], err);
}

static int by_junction(const void *first, const void *second)
{
    const road_end *a = first, *b = second;
    return a->id != b->id             ? XPI_ORDER(a->id, b->id)
           : a->level != b->level     ? XPI_ORDER(a->level, b->level)
           : a->heading != b->heading ? XPI_ORDER(a->heading, b->heading)
                                      : XPI_ORDER(a->offset, b->offset);
}

/* The ends are those of one junction, by level and then by heading. */
static void check_junction(xpi_checker *checker, const road_end *ends, size_t count)
{
    const double pool_rounding = 0.001; /* Metres, between pools with different ranges. */
    for (size_t i = 1; i < count; i++) {
        double apart =
            xpi_same(ends[0].at, ends[i].at) ? 0 : xpi_metres_between(ends[0].at, ends[i].at);
        if (apart > pool_rounding) {
            xpi_find(checker, XPI_RULE_JUNCTION_POSITION, xpi_at_command(checker, ends[i].offset),
                     "junction %" PRIu32 " is at %s, and also %s m away", ends[i].id,
                     xpi_position(ends[i].at).text, xpi_number(apart, 3).text);
            return;
        }
    }
    for (size_t i = 1; i < count; i++)
        if (ends[i].level == ends[i - 1].level && isfinite(ends[i].heading) &&
            ends[i].heading - ends[i - 1].heading < SAME_HEADING)
            xpi_find(checker, XPI_RULE_OVERLAPPING_ROADS, xpi_at_command(checker, ends[i].offset),
                     "two roads leave junction %" PRIu32 " at %s on one heading and level",
                     ends[i].id, xpi_position(ends[i].at).text);
}

void xpi_finish_roads(xpi_checked_tile *tile)
{
    xpi_checker *checker = tile->checker;
    const road_end *ends = tile->road_ends.items, *after_gap = NULL;
    uint32_t used = 0;
    if (tile->road_ends.count == 0)
        return;
    qsort(tile->road_ends.items, tile->road_ends.count, sizeof *ends, by_junction);
    for (size_t first = 0, end = 0; first < tile->road_ends.count; first = end) {
        while (end < tile->road_ends.count && ends[end].id == ends[first].id)
            end++;
        if (ends[first].id != ++used && !after_gap)
            after_gap = &ends[first];
        check_junction(checker, &ends[first], end - first);
    }
    uint32_t highest = ends[tile->road_ends.count - 1].id;
    if (after_gap)
        xpi_find(checker, XPI_RULE_JUNCTION_GAP, xpi_at_command(checker, after_gap->offset),
                 "junction IDs run up to %" PRIu32 " with %" PRIu32 " unused, such as %" PRIu32,
                 highest, highest - used, after_gap->id - 1);
}
