/* What can be known of a path exactly, segment by segment, and its parts and reverse. */
#include "geom/arguments.h"
#include "geom/segments.h"

bool xpsc_path_next_segment(xpsc_path path, size_t *cursor, xpsc_segment *segment)
{
    return cursor && segment && path.points && xpi_next_segment(path, cursor, segment);
}

xpsc_box xpsc_path_bounds(xpsc_path path)
{
    xpsc_box box = path.count ? xpi_box_of(xpi_place_of(path.points)) : xpi_box_empty();
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        box = segment.curved ? xpi_box_union(box, xpsc_cubic_bounds(&segment.curve))
                             : xpi_box_with(box, segment.curve.p3);
    return box;
}

double xpsc_path_area(xpsc_path path)
{
    double area = 0;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        /* A fan from the first vertex keeps the digits of a small ring that is far from 0. */
        xpsc_point origin = xpi_place_of(path.points);
        area += xpi_cross(xpi_sub(segment.curve.p0, origin), xpi_sub(segment.curve.p3, origin)) / 2;
        if (segment.curved)
            area += xpsc_cubic_area(&segment.curve);
    }
    return area;
}

int xpsc_path_winding(xpsc_path path, xpsc_point point)
{
    int winding = 0;
    path.closed = true;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        winding += xpi_segment_winding(&segment.curve, segment.curved, point);
    return winding;
}

bool xpsc_polygon_contains(const xpsc_path *rings, size_t count, xpsc_point point)
{
    count = rings ? count : 0;
    for (size_t i = 0; i < count; i++)
        if ((xpsc_path_winding(rings[i], point) != 0) != (i == 0))
            return false;
    return count > 0;
}

xpsc_status xpsc_path_nearest(xpsc_path path, xpsc_point point, xpsc_position *nearest,
                              xpsc_error *err)
{
    XPI_NEED(nearest, err);
    XPI_TRY(xpi_require_filled_path(path, err));
    XPI_TRY(xpi_require_point(point, err));
    *nearest = (xpsc_position){.point = xpi_place_of(path.points)};
    double least = xpi_distance_squared(nearest->point, point);
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpsc_box box = xpi_control_box(&segment.curve);
        if (xpi_box_distance_squared(&box, point) >= least)
            continue;
        xpsc_position found = xpi_segment_nearest(&segment.curve, segment.curved, point);
        double squared = xpi_distance_squared(found.point, point);
        if (squared < least) {
            least = squared;
            *nearest = (xpsc_position){segment.index, found.t, found.point};
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_deliver_path(const xpsc_context *context, xpsc_status status,
                             xpi_path_points *points, bool closed, xpsc_path_builder *out)
{
    if (status == XPSC_OK)
        xpsc_path_add(out, (xpsc_path){points->items, points->count, closed});
    xpi_free(context, points->items);
    *points = (xpi_path_points){0};
    return status;
}

static void reverse_points(xpsc_path path, xpsc_path_point *reversed)
{
    size_t last = path.closed ? path.count : path.count - 1;
    for (size_t i = 0; i < path.count; i++)
        reversed[i] = path.points[(last - i) % path.count];

    /* A tag moves to the other end of its segment. The unused one of an open path stays last. */
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        reversed[last - cursor].tag = segment.tag;
    if (!path.closed)
        reversed[last].tag = path.points[last].tag;
}

xpsc_status xpsc_path_reverse(const xpsc_context *context, xpsc_path path, xpsc_path_builder *out,
                              xpsc_error *err)
{
    XPI_NEED(out, err);
    XPI_TRY(xpi_require_path(path, err));
    xpi_path_points points = {0};
    XPI_TRY(XPI_RESERVE(context, points, path.count, err));
    points.count = path.count;
    if (path.count)
        reverse_points(path, points.items);
    return xpi_deliver_path(context, XPSC_OK, &points, path.closed, out);
}

double xpi_handle_height(const xpsc_segment *segment, double from, double to)
{
    if (fabs(to - from) == 1)
        return segment->z[from == 0 ? 1 : 2];
    return xpi_segment_height(segment, from) + xpi_segment_climb(segment, from) * (to - from) / 3;
}

/* Append a part of a segment, without its end. */
static xpsc_status append_part(const xpsc_context *context, const xpsc_segment *segment,
                               double from, double to, xpi_path_points *out, xpsc_error *err)
{
    if (from == to)
        return XPSC_OK;
    XPI_TRY(XPI_RESERVE(context, *out, out->count + 3, err));
    xpsc_cubic part = xpsc_cubic_part(&segment->curve, from, to);
    out->items[out->count++] =
        xpi_vertex_at(part.p0, xpi_segment_height(segment, from), segment->tag);
    if (segment->curved) {
        out->items[out->count++] = xpi_control_at(part.p1, xpi_handle_height(segment, from, to));
        out->items[out->count++] = xpi_control_at(part.p2, xpi_handle_height(segment, to, from));
    }
    return XPSC_OK;
}

static xpsc_status append_parts(const xpsc_context *context, xpsc_path path, xpsc_position from,
                                xpsc_position to, xpi_path_points *out, xpsc_error *err)
{
    xpsc_segment segment;
    size_t cursor = from.index;
    double start = from.t;
    while (xpi_next_segment(path, &cursor, &segment)) {
        bool last = segment.index == to.index && start <= to.t;
        XPI_TRY(append_part(context, &segment, start, last ? to.t : 1, out, err));
        if (last) {
            xpsc_point end = xpi_cubic_point(&segment.curve, to.t);
            return XPI_PUSH(context, *out,
                            xpi_vertex_at(end, xpi_segment_height(&segment, to.t), segment.tag),
                            err);
        }
        cursor %= path.count;
        start = 0;
    }
    return XPSC_OK;
}

static xpsc_status require_position(xpsc_path path, xpsc_position position, xpsc_error *err)
{
    if (position.index >= path.count || path.points[position.index].role != XPSC_VERTEX ||
        (!path.closed && position.index + 1 == path.count))
        return xpi_fail_argument(err, "no segment starts at point %zu of the path", position.index);
    if (!(position.t >= 0 && position.t <= 1))
        return xpi_fail_argument(err, "the t of a position must be from 0 to 1");
    return XPSC_OK;
}

xpsc_status xpsc_path_part(const xpsc_context *context, xpsc_path path, xpsc_position from,
                           xpsc_position to, xpsc_path_builder *out, xpsc_error *err)
{
    XPI_NEED(out, err);
    XPI_TRY(xpi_require_path(path, err));
    XPI_TRY(require_position(path, from, err));
    XPI_TRY(require_position(path, to, err));
    if (!path.closed && (to.index != from.index ? to.index < from.index : to.t < from.t))
        return xpi_fail_argument(err, "the part of an open path ends before it starts");
    xpi_path_points points = {0};
    xpsc_status status = append_parts(context, path, from, to, &points, err);
    return xpi_deliver_path(context, status, &points, false, out);
}
