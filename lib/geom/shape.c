/* Paths with an index of their segments, for hit tests and nearest points. */
#include "geom/shape.h"
#include "geom/segments.h"

static xpsc_status add_segment(const xpsc_context *context, xpi_shape *shape,
                               xpi_shape_segment segment, xpsc_error *err)
{
    xpsc_box box = xpi_control_box(&segment.curve);
    shape->bounds = xpi_box_union(shape->bounds, box);
    XPI_TRY(XPI_PUSH(context, shape->segments, segment, err));
    return xpi_box_index_add(context, &shape->index, box, err);
}

static xpsc_status add_path(const xpsc_context *context, xpi_shape *shape, xpsc_path path,
                            uint32_t number, xpsc_error *err)
{
    size_t before = shape->segments.count;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpi_shape_segment kept = {segment.curve, number, (uint32_t)segment.index, segment.curved};
        if (!xpi_cubic_is_point(&segment.curve))
            XPI_TRY(add_segment(context, shape, kept, err));
    }
    if (shape->segments.count > before || path.count == 0)
        return XPSC_OK;
    xpsc_point only = xpi_place_of(path.points);
    return add_segment(context, shape,
                       (xpi_shape_segment){xpi_cubic_line(only, only), number, 0, false}, err);
}

static xpsc_status set_paths(const xpsc_context *context, xpi_shape *shape, const xpsc_path *paths,
                             size_t count, bool close, xpsc_error *err)
{
    shape->segments.count = 0;
    shape->bounds = xpi_box_empty();
    xpi_box_index_clear(&shape->index);
    for (size_t i = 0; i < count; i++) {
        xpsc_path path = {paths[i].points, paths[i].count, paths[i].closed || close};
        XPI_TRY(add_path(context, shape, path, (uint32_t)i, err));
    }
    return xpi_box_index_build(context, &shape->index, XPI_BOXES_IN_A_ROW, err);
}

xpsc_status xpi_shape_set(const xpsc_context *context, xpi_shape *shape, const xpsc_path *paths,
                          size_t count, xpsc_error *err)
{
    return set_paths(context, shape, paths, count, false, err);
}

xpsc_status xpi_shape_set_polygon(const xpsc_context *context, xpi_shape *shape,
                                  const xpsc_path *rings, size_t count, xpsc_error *err)
{
    return set_paths(context, shape, rings, count, true, err);
}

void xpi_shape_free(const xpsc_context *context, xpi_shape *shape)
{
    xpi_free(context, shape->segments.items);
    xpi_box_index_free(context, &shape->index);
    *shape = (xpi_shape){0};
}

bool xpi_shape_contains(const xpi_shape *shape, xpsc_point point)
{
    xpi_box_search search;
    xpi_box_search_start(&search, &shape->index, (xpsc_box){point, {INFINITY, point.y}});

    /* Segments come in order, so each ring is finished before the next begins. */
    uint32_t ring = 0;
    int winding = 0;
    for (size_t item; xpi_box_search_next(&search, &item);) {
        const xpi_shape_segment *segment = &shape->segments.items[item];
        if (segment->path != ring) {
            if ((winding != 0) != (ring == 0))
                return false;
            ring = segment->path;
            winding = 0;
        }
        winding += xpi_segment_winding(&segment->curve, segment->curved, point);
    }
    return (winding != 0) == (ring == 0);
}

bool xpi_shape_is_near(const xpi_shape *shape, xpsc_point point, double distance)
{
    xpi_box_search search;
    xpi_box_search_start(&search, &shape->index, xpi_box_grown(xpi_box_of(point), distance));
    for (size_t item; xpi_box_search_next(&search, &item);) {
        const xpi_shape_segment *segment = &shape->segments.items[item];
        if (xpi_segment_is_near(&segment->curve, segment->curved, point, distance))
            return true;
    }
    return false;
}

/* The distance to some segment that is likely to be near: follow the nearest box down the tree. */
static double first_guess(const xpi_shape *shape, xpsc_point point)
{
    const xpi_box_index *index = &shape->index;
    size_t chosen = 0;
    for (unsigned level = index->levels; level-- > 0;) {
        const xpsc_box *boxes = index->boxes.items + index->starts[level];
        size_t first = chosen * XPI_INDEX_FANOUT;
        size_t count = index->starts[level + 1] - index->starts[level];
        double least = INFINITY;
        chosen = first;
        for (size_t i = first; i < count && i < first + XPI_INDEX_FANOUT; i++) {
            double squared = xpi_box_distance_squared(&boxes[i], point);
            if (squared < least) {
                least = squared;
                chosen = i;
            }
        }
    }
    const xpsc_cubic *curve = &shape->segments.items[chosen].curve;
    return xpi_min(xpi_distance(curve->p0, point), xpi_distance(curve->p3, point)) * (1 + 1e-9) +
           xpi_cubic_rounding(curve);
}

bool xpi_shape_nearest(const xpi_shape *shape, xpsc_point point, double limit, xpi_nearest *nearest)
{
    if (shape->segments.count == 0)
        return false;
    if (shape->index.levels > 1)
        limit = xpi_min(first_guess(shape, point), limit);

    bool found = false;
    xpi_box_search search;
    xpi_box_search_start(&search, &shape->index, xpi_box_grown(xpi_box_of(point), limit));
    for (size_t item; xpi_box_search_next(&search, &item);) {
        if (xpi_box_distance_squared(&shape->index.boxes.items[item], point) > limit * limit)
            continue;
        const xpi_shape_segment *segment = &shape->segments.items[item];
        xpsc_position position = xpi_segment_nearest(&segment->curve, segment->curved, point);
        double distance = xpi_distance(position.point, point);
        if (found ? distance < limit : distance <= limit) {
            position.index = segment->index;
            *nearest = (xpi_nearest){segment->path, position, distance};
            found = true;
            limit = distance;
            search.window = xpi_box_grown(xpi_box_of(point), limit);
        }
    }
    return found;
}
