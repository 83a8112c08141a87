/* Reading curves. The work is done on pool integers, where mirroring and comparing are exact. */
#include "dsf/curves.h"
#include "dsf/roads.h"
#include <math.h>

void xpi_dsf_curves_free(xpi_dsf_curves *curves)
{
    xpi_free(curves->context, curves->nodes.items);
    xpi_free(curves->context, curves->knots.items);
    xpi_free(curves->context, curves->points.items);
    xpi_free(curves->context, curves->path_points.items);
    xpi_free(curves->context, curves->texture_points.items);
}

/* The value of a coordinate in steps. A mirrored handle may lie outside the pool's range. */
static double value_of(const xpsc_dsf_pool *pool, size_t plane, int64_t steps)
{
    int64_t most = xpi_dsf_raw_max(pool->bits);
    int64_t inside = steps < 0 ? 0 : steps > most ? most : steps;
    double value = xpi_dsf_value(pool->scales[plane], pool->bits, (uint32_t)inside);
    return inside == steps ? value : value + (double)(steps - inside) * xpi_dsf_step(pool, plane);
}

static xpsc_path_point position_of(const xpsc_dsf_pool *pool, const xpi_point *point)
{
    return (xpsc_path_point){.x = value_of(pool, 0, point->at.x),
                             .y = value_of(pool, 1, point->at.y),
                             .role = point->role};
}

static uint32_t tag_of(double value)
{
    return value > 0 && value < UINT32_MAX ? (uint32_t)(value + 0.5) : 0;
}

xpsc_status xpi_dsf_road_points(xpi_dsf_curves *curves, const xpsc_dsf_item *road, xpsc_error *err)
{
    const xpsc_dsf_points *stored = &road->points;
    XPI_TRY(XPI_RESERVE(curves->context, curves->points, 2 * stored->count, err));
    xpi_point *out = curves->points.items;
    for (size_t at = 0; at < stored->count;) {
        const uint32_t *vertex = stored->raw + at * stored->planes;
        *out++ = (xpi_point){{vertex[0], vertex[1]}, XPSC_VERTEX, (uint32_t)at};
        if (at + 1 == stored->count)
            break;
        xpi_road_piece piece;
        XPI_TRY(xpi_road_piece_at(road, at, curves->file, &piece, err));
        for (int side = 0; side < 2 && xpi_road_piece_is_curved(&piece); side++) {
            xpi_xy control = {piece.controls[side][0], piece.controls[side][1]};
            *out++ = (xpi_point){control, XPSC_CONTROL, (uint32_t)(side ? piece.to - 1 : at + 1)};
        }
        at = piece.to;
    }
    curves->points.count = (size_t)(out - curves->points.items);
    return XPSC_OK;
}

static xpsc_status read_road(xpi_dsf_curves *curves, const xpsc_dsf_item *road, xpsc_error *err)
{
    XPI_TRY(xpi_dsf_road_points(curves, road, err));
    size_t count = curves->points.count;
    XPI_TRY(XPI_RESERVE(curves->context, curves->path_points, count, err));
    for (size_t index = 0; index < count; index++) {
        const xpi_point *point = &curves->points.items[index];
        xpsc_path_point *out = &curves->path_points.items[index];
        *out = position_of(road->points.pool, point);
        if (point->role == XPSC_VERTEX || !road->draped)
            out->z = xpi_dsf_point_value(&road->points, point->knot, XPI_ROAD_ELEVATION);
        if (point->role == XPSC_VERTEX)
            out->tag = xpi_road_id(road, point->knot);
    }
    curves->paths[0] = (xpsc_path){curves->path_points.items, count, false};
    curves->path_count = 1;
    return XPSC_OK;
}

/* One coordinate of a record's control, in the steps of its position. */
static int64_t control_steps(const xpsc_dsf_pool *pool, const uint32_t *record, size_t axis,
                             size_t plane)
{
    xpsc_dsf_scale own = pool->scales[plane], position = pool->scales[axis];
    if (own.scale == position.scale && own.offset == position.offset)
        return record[plane];

    /* On another grid, a control that was on its vertex can be a step of either plane away. */
    double step = xpi_dsf_step(pool, axis);
    double gap = value_of(pool, plane, record[plane]) - value_of(pool, axis, record[axis]);
    if (fabs(gap) <= fmax(fabs(step), fabs(xpi_dsf_step(pool, plane))))
        return record[axis];
    const double farthest = 0x1p52; /* Small enough to mirror. */
    return record[axis] + (int64_t)fmax(-farthest, fmin(farthest, round(gap / step)));
}

xpsc_status xpi_dsf_winding_knots(xpi_dsf_curves *curves, const xpsc_dsf_points *points,
                                  const xpsc_dsf_layout *layout, size_t first, size_t count,
                                  xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(curves->context, curves->nodes, count, err));
    XPI_TRY(XPI_RESERVE(curves->context, curves->knots, count, err));
    for (size_t index = 0; index < count; index++) {
        const uint32_t *record = points->raw + (first + index) * points->planes;
        curves->nodes.items[index] =
            (xpi_node){.at = {record[0], record[1]},
                       .control = {control_steps(points->pool, record, 0, layout->control),
                                   control_steps(points->pool, record, 1, layout->control + 1U)},
                       .points = 2};
    }
    curves->nodes.count = count;
    curves->knots.count = count == 0
                              ? 0
                              : xpi_knots_from_nodes(curves->nodes.items, count, layout->closed,
                                                     XPI_MERGE_ALL, curves->knots.items);
    return XPSC_OK;
}

static xpsc_path_point pair_at(const xpsc_dsf_points *points, size_t record, size_t plane,
                               xpsc_role role)
{
    return (xpsc_path_point){.x = xpi_dsf_point_value(points, record, plane),
                             .y = xpi_dsf_point_value(points, record, plane + 1),
                             .role = role};
}

/* Add the vertex that a record stands for. There is room. */
static void add_vertex(xpi_dsf_curves *curves, const xpsc_dsf_points *points,
                       const xpsc_dsf_layout *layout, size_t record)
{
    size_t index = curves->path_points.count++;
    xpsc_path_point *vertex = &curves->path_points.items[index];
    *vertex = pair_at(points, record, 0, XPSC_VERTEX);
    if (layout->height)
        vertex->z = xpi_dsf_point_value(points, record, layout->height);
    if (layout->tag)
        vertex->tag = tag_of(xpi_dsf_point_value(points, record, layout->tag));
    if (layout->texture)
        curves->texture_points.items[index] = pair_at(points, record, layout->texture, XPSC_VERTEX);
}

static xpsc_path_point texture_handle(const xpsc_dsf_points *points, const xpsc_dsf_layout *layout,
                                      size_t record, bool incoming)
{
    xpsc_path_point handle = pair_at(points, record, layout->texture_control, XPSC_CONTROL);
    if (incoming) {
        xpsc_path_point about = pair_at(points, record, layout->texture, XPSC_VERTEX);
        handle.x = about.x + (about.x - handle.x);
        handle.y = about.y + (about.y - handle.y);
    }
    return handle;
}

static xpsc_status add_curved_winding(xpi_dsf_curves *curves, const xpsc_dsf_points *points,
                                      const xpsc_dsf_layout *layout, size_t first, size_t records,
                                      xpsc_error *err)
{
    XPI_TRY(xpi_dsf_winding_knots(curves, points, layout, first, records, err));
    XPI_TRY(XPI_RESERVE(curves->context, curves->points, 3 * records, err));
    const xpi_point *stream = curves->points.items;
    size_t count = xpi_knots_to_points(curves->knots.items, curves->knots.count, layout->closed,
                                       curves->points.items);
    for (size_t index = 0; index < count; index++) {
        const xpi_knot *knot = &curves->knots.items[stream[index].knot];
        if (stream[index].role == XPSC_VERTEX) {
            add_vertex(curves, points, layout, first + knot->last);
            continue;
        }
        size_t out = curves->path_points.count++;
        curves->path_points.items[out] = position_of(points->pool, &stream[index]);
        if (layout->texture) {
            bool incoming = stream[index - 1].role == XPSC_CONTROL;
            curves->texture_points.items[out] = texture_handle(
                points, layout, first + (incoming ? knot->first : knot->last), incoming);
        }
    }
    return XPSC_OK;
}

static xpsc_status read_polygon(xpi_dsf_curves *curves, const xpsc_dsf_item *polygon,
                                xpsc_error *err)
{
    const xpsc_dsf_points *points = &polygon->points;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(polygon->name, polygon->parameter, points->planes);
    size_t room = (layout.control ? 3 : 1) * points->count;
    XPI_TRY(XPI_RESERVE(curves->context, curves->path_points, room, err));
    XPI_TRY(XPI_RESERVE(curves->context, curves->texture_points, layout.texture ? room : 0, err));
    curves->path_points.count = 0;

    for (size_t winding = 0, first = 0; winding < polygon->winding_count; winding++) {
        size_t start = curves->path_points.count, records = polygon->windings[winding];
        if (layout.control && records > 0) {
            XPI_TRY(add_curved_winding(curves, points, &layout, first, records, err));
        } else {
            for (size_t record = first; record < first + records; record++)
                add_vertex(curves, points, &layout, record);
        }
        size_t count = curves->path_points.count - start;
        curves->paths[winding] =
            (xpsc_path){curves->path_points.items + start, count, layout.closed};
        if (layout.texture)
            curves->textures[winding] =
                (xpsc_path){curves->texture_points.items + start, count, layout.closed};
        first += records;
    }
    curves->path_count = polygon->winding_count;
    curves->textured = layout.texture != 0;
    return XPSC_OK;
}

xpsc_status xpi_dsf_curves_read(xpi_dsf_curves *curves, const xpsc_dsf_item *item, xpsc_error *err)
{
    curves->path_count = 0;
    curves->textured = false;
    if (item->kind == XPSC_DSF_ROAD)
        return read_road(curves, item, err);
    return item->kind == XPSC_DSF_POLYGON ? read_polygon(curves, item, err) : XPSC_OK;
}
