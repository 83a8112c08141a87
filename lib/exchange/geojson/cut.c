/*
 * Cutting at 180 degrees. Lines fall into pieces. The pieces of a polygon's rings are joined again
 * along the edge of the map, counter-clockwise: up the east, over the north pole, down the west.
 */
#include "exchange/geojson/parts.h"

#include "geom/earth.h"
#include "geom/shape.h"
#include <stdlib.h>

/* A piece, and what to sort it by. */
typedef struct keyed {
    double key;
    size_t piece;
} keyed;

typedef XPI_ARRAY(keyed) keyed_list;

#define TRACED SIZE_MAX

typedef struct cutter {
    const xpsc_context *context;
    xpi_outline pieces, rings;
    XPI_ARRAY(size_t) next; /* The piece that follows each in its ring. */
    keyed_list exits, entries, order;
    XPI_ARRAY(xpsc_path) shells;
    xpi_shape shape;
} cutter;

static int compare_keys(const void *first, const void *second)
{
    const keyed *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->piece > b->piece) - (a->piece < b->piece);
}

static void sort(keyed_list *list)
{
    if (list->count)
        qsort(list->items, list->count, sizeof *list->items, compare_keys);
}

/* Add a point to the part that begins at `first`, unless it repeats the one before. */
static xpsc_status extend(const cutter *cut, xpi_outline *outline, size_t first,
                          xpsc_path_point point, xpsc_error *err)
{
    xpi_path_points *points = &outline->points;
    if (points->count > first &&
        xpi_same(xpi_place_of(&point), xpi_place_of(&points->items[points->count - 1])))
        return XPSC_OK;
    return XPI_PUSH(cut->context, *points, point, err);
}

/* Walk `steps` segments from the point `start`, going round if the path is a ring. */
static xpsc_status split(cutter *cut, const xpi_outline_part *part, xpsc_path path, size_t start,
                         xpsc_error *err)
{
    xpi_outline *pieces = &cut->pieces;
    size_t first = pieces->points.count, steps = path.count - 1;
    xpsc_path_point from = path.points[start];
    from.x = xpi_longitude_near(from.x, 0);
    XPI_TRY(extend(cut, pieces, first, from, err));
    for (size_t i = start + 1; i <= start + steps; i++) {
        xpsc_path_point to = path.points[i <= steps ? i : i - steps];
        double x = xpi_longitude_near(to.x, from.x);
        if (fabs(x) > 180) {
            double edge = copysign(180, x), t = (edge - from.x) / (x - from.x);
            from = (xpsc_path_point){edge, from.y + t * (to.y - from.y),
                                     from.z + t * (to.z - from.z), XPSC_VERTEX, from.tag};
            XPI_TRY(extend(cut, pieces, first, from, err));
            XPI_TRY(xpi_outline_end_part(cut->context, pieces, part->geometry, part->hole, err));
            first = pieces->points.count;
            from.x = -edge;
            XPI_TRY(extend(cut, pieces, first, from, err));
            x = xpi_longitude_near(to.x, from.x);
        }
        from = to;
        from.x = xpi_clamp(x, -180, 180);
        XPI_TRY(extend(cut, pieces, first, from, err));
    }
    return xpi_outline_end_part(cut->context, pieces, part->geometry, part->hole, err);
}

/* Append a part to `to`, padded if it is degenerate. */
static xpsc_status copy_part(const cutter *cut, xpi_outline *to, xpsc_path path,
                             xpsc_geometry geometry, bool hole, xpsc_error *err)
{
    size_t least = geometry == XPSC_GEOMETRY_AREA ? 4 : 2;
    for (size_t i = 0; i < path.count || i < least; i++)
        XPI_TRY(XPI_PUSH(cut->context, to->points, path.points[i < path.count ? i : 0], err));
    return xpi_outline_end_part(cut->context, to, geometry, hole, err);
}

static xpsc_status cut_lines(cutter *cut, xpi_outline *outline, xpsc_error *err)
{
    for (size_t i = 0; i < outline->parts.count; i++)
        XPI_TRY(split(cut, &outline->parts.items[i], xpi_outline_path(outline, i), 0, err));
    xpi_outline_clear(outline);
    for (size_t i = 0; i < cut->pieces.parts.count; i++) {
        xpsc_path piece = xpi_outline_path(&cut->pieces, i);
        if (piece.count > 1 || (!outline->parts.count && i + 1 == cut->pieces.parts.count))
            XPI_TRY(copy_part(cut, outline, piece, XPSC_GEOMETRY_LINES, false, err));
    }
    return XPSC_OK;
}

/* How far along the edge of the map a point is, from its south-east corner. */
static keyed on_edge(const xpsc_path_point *point, size_t piece)
{
    return (keyed){point->x > 0 ? 90 + point->y : 271 - point->y, piece};
}

static xpsc_status split_ring(cutter *cut, const xpi_outline *outline, size_t index,
                              xpsc_error *err)
{
    xpsc_path ring = xpi_outline_path(outline, index);
    size_t start = 0, first = cut->pieces.parts.count;
    while (start + 2 < ring.count && fabs(xpi_longitude_near(ring.points[start].x, 0)) == 180)
        start++;
    XPI_TRY(split(cut, &outline->parts.items[index], ring, start, err));

    /* The last piece runs on into the first. The others end at the edge, for link_pieces(). */
    for (size_t i = first; i < cut->pieces.parts.count; i++) {
        xpsc_path piece = xpi_outline_path(&cut->pieces, i);
        XPI_TRY(XPI_PUSH(cut->context, cut->next, first, err));
        if (i > first)
            XPI_TRY(XPI_PUSH(cut->context, cut->entries, on_edge(piece.points, i), err));
        if (i + 1 < cut->pieces.parts.count)
            XPI_TRY(XPI_PUSH(cut->context, cut->exits, on_edge(&piece.points[piece.count - 1], i),
                             err));
        if (cut->pieces.parts.count - first > 1)
            cut->pieces.parts.items[i].hole = false;
    }
    return XPSC_OK;
}

/* Exits and entries alternate along the edge. An entry comes first only round the south pole. */
static void link_pieces(cutter *cut)
{
    size_t count = cut->exits.count, east_exits = 0, east_entries = 0;
    sort(&cut->exits);
    sort(&cut->entries);
    for (size_t i = 0; i < count; i++) {
        east_exits += cut->exits.items[i].key <= 180;
        east_entries += cut->entries.items[i].key <= 180;
    }
    for (size_t i = 0; i < count; i++)
        cut->next.items[cut->exits.items[i].piece] =
            cut->entries.items[(i + (east_entries > east_exits)) % count].piece;
}

static xpsc_status trace_ring(cutter *cut, size_t start, xpsc_error *err)
{
    xpi_outline *rings = &cut->rings;
    size_t first = rings->points.count;
    for (size_t piece = start, next; (next = cut->next.items[piece]) != TRACED; piece = next) {
        xpsc_path path = xpi_outline_path(&cut->pieces, piece);
        cut->next.items[piece] = TRACED;
        for (size_t i = 0; i < path.count; i++)
            XPI_TRY(extend(cut, rings, first, path.points[i], err));
        double leaves = path.points[path.count - 1].x;
        xpsc_path_point arrival = xpi_outline_path(&cut->pieces, next).points[0];
        if (fabs(leaves - arrival.x) > 180) {
            XPI_TRY(
                extend(cut, rings, first, (xpsc_path_point){.x = leaves, .y = leaves / 2}, err));
            XPI_TRY(
                extend(cut, rings, first, (xpsc_path_point){.x = -leaves, .y = leaves / 2}, err));
        }
        XPI_TRY(extend(cut, rings, first, arrival, err));
    }
    return xpi_outline_end_part(cut->context, rings, XPSC_GEOMETRY_AREA,
                                cut->pieces.parts.items[start].hole, err);
}

/*
 * Put each hole that was not cut after the shell whose edge is nearest, which is the one around it.
 */
static xpsc_status order_rings(cutter *cut, xpsc_error *err)
{
    const xpi_outline *rings = &cut->rings;
    for (size_t i = 0; i < rings->parts.count; i++) {
        if (rings->parts.items[i].hole)
            continue;
        XPI_TRY(XPI_PUSH(cut->context, cut->order, ((keyed){(double)cut->shells.count, i}), err));
        XPI_TRY(XPI_PUSH(cut->context, cut->shells, xpi_outline_path(rings, i), err));
    }
    XPI_TRY(xpi_shape_set(cut->context, &cut->shape, cut->shells.items, cut->shells.count, err));
    for (size_t i = 0; i < rings->parts.count; i++) {
        xpi_nearest shell = {0};
        if (!rings->parts.items[i].hole)
            continue;
        xpi_shape_nearest(&cut->shape, xpi_place_of(xpi_outline_path(rings, i).points), INFINITY,
                          &shell);
        XPI_TRY(XPI_PUSH(cut->context, cut->order, ((keyed){(double)shell.path + 0.5, i}), err));
    }
    sort(&cut->order);
    return XPSC_OK;
}

static xpsc_status cut_polygon(cutter *cut, xpi_outline *outline, xpsc_error *err)
{
    for (size_t i = 0; i < outline->parts.count; i++)
        XPI_TRY(split_ring(cut, outline, i, err));
    link_pieces(cut);
    for (size_t i = 0; i < cut->next.count; i++)
        if (cut->next.items[i] != TRACED)
            XPI_TRY(trace_ring(cut, i, err));
    XPI_TRY(order_rings(cut, err));

    xpi_outline_clear(outline);
    for (size_t i = 0; i < cut->order.count; i++) {
        size_t ring = cut->order.items[i].piece;
        XPI_TRY(copy_part(cut, outline, xpi_outline_path(&cut->rings, ring), XPSC_GEOMETRY_AREA,
                          cut->rings.parts.items[ring].hole, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_outline_cut(const xpsc_context *context, xpi_outline *outline, xpsc_error *err)
{
    cutter cut = {.context = context};
    xpsc_status status = outline->parts.items[0].geometry == XPSC_GEOMETRY_AREA
                             ? cut_polygon(&cut, outline, err)
                             : cut_lines(&cut, outline, err);
    xpi_outline_free(context, &cut.pieces);
    xpi_outline_free(context, &cut.rings);
    xpi_free(context, cut.next.items);
    xpi_free(context, cut.exits.items);
    xpi_free(context, cut.entries.items);
    xpi_free(context, cut.order.items);
    xpi_free(context, cut.shells.items);
    xpi_shape_free(context, &cut.shape);
    return status;
}
