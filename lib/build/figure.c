/*
 * Dividing a figure at one border.
 *
 * Each strand gets a vertex wherever it crosses, and falls into arcs on either side. The arcs of
 * rings are then joined along the border. Since the inside is always on the left, the ends and the
 * starts of arcs take turns there, so the nth end leads to the nth start.
 */
#include "build/figure.h"

#include "geom/roots.h"
#include <stdlib.h>

#define ON_THE_BORDER 2 /* Beside the sides 0 and 1. */
/* Degrees. A tile stores a handle or its mirror, which may reach only a quarter of a degree out. */
#define LONGEST_HANDLE 0.2

/* Where an arc meets the border. */
typedef struct meeting {
    double along; /* In the direction that has the arc's side on the left. */
    double lean;  /* Orders arcs that meet at one point. */
    size_t arc;
} meeting;

typedef struct division {
    const xpi_cutting *cutting;
    const xpsc_context *context;
    xpi_border border;
    bool area;
    xpi_figure crossed; /* One strand, with a vertex at each crossing. */
    xpi_figure arcs[2];
    XPI_ARRAY(meeting) starts, ends;
    XPI_ARRAY(size_t) next; /* For each arc; SIZE_MAX once it is used. */
} division;

xpsc_status xpi_figure_begin(const xpsc_context *context, xpi_figure *figure, xpi_strand strand,
                             xpsc_error *err)
{
    strand.first = figure->layers[0].count;
    strand.count = 0;
    return XPI_PUSH(context, figure->strands, strand, err);
}

static xpi_strand *last_strand(const xpi_figure *figure)
{
    return &figure->strands.items[figure->strands.count - 1];
}

xpsc_status xpi_figure_add(const xpsc_context *context, xpi_figure *figure,
                           const xpsc_path_point *position, const xpsc_path_point *texture,
                           xpsc_error *err)
{
    XPI_TRY(XPI_PUSH(context, figure->layers[0], *position, err));
    last_strand(figure)->count++;
    return figure->textured ? XPI_PUSH(context, figure->layers[1], *texture, err) : XPSC_OK;
}

void xpi_figure_free(const xpsc_context *context, xpi_figure *figure)
{
    xpi_free(context, figure->layers[0].items);
    xpi_free(context, figure->layers[1].items);
    xpi_free(context, figure->strands.items);
    *figure = (xpi_figure){0};
}

xpsc_status xpi_figure_copy(const xpsc_context *context, xpi_figure *to, const xpi_figure *from,
                            size_t first, size_t count, xpsc_error *err)
{
    for (size_t i = first; i < first + count; i++)
        XPI_TRY(xpi_figure_add(context, to, &from->layers[0].items[i],
                               &from->layers[from->textured].items[i], err));
    return XPSC_OK;
}

static double beyond(const division *work, xpsc_point at)
{
    return (work->border.parallel ? at.y : at.x) - work->border.at;
}

/* The side of a segment that does not cross. A line along the border goes with the upper side. */
static int side_of(const division *work, const xpsc_cubic *curve)
{
    double sum = beyond(work, curve->p0) + beyond(work, curve->p1) + beyond(work, curve->p2) +
                 beyond(work, curve->p3);
    return sum == 0 && work->area ? ON_THE_BORDER : sum >= 0;
}

static size_t find_crossings(const division *work, const xpsc_segment *segment, double found[3])
{
    const xpsc_cubic *curve = &segment->curve;
    double a = beyond(work, curve->p0), b = beyond(work, curve->p1), c = beyond(work, curve->p2),
           d = beyond(work, curve->p3);
    if (!segment->curved) {
        found[0] = a * d < 0 ? a / (a - d) : 0;
        return a * d < 0;
    }
    const double terms[] = {a, 3 * (b - a), 3 * (a - 2 * b + c), d - a + 3 * (b - c)};
    double turns[3], from = 0, last = a;
    size_t turn_count = xpi_extremes(a, b, c, d, turns), count = 0, kept = 0;
    if (turn_count == 2 && turns[0] > turns[1])
        memcpy(turns, (double[]){turns[1], turns[0]}, 2 * sizeof *turns);
    turns[turn_count] = 1;
    for (size_t i = 0; i <= turn_count; i++) {
        double here = i == turn_count ? d : beyond(work, xpi_cubic_point(curve, turns[i]));
        if (here * last < 0)
            found[count++] = xpi_monotone_root(terms, 3, from, turns[i]);
        last = here != 0 ? here : last;
        from = turns[i];
    }
    /* At an end that is on the border, rounding can make a crossing of its own. */
    for (size_t i = 0; i < count; i++) {
        xpsc_point at = xpi_cubic_point(curve, found[i]);
        if (!(a == 0 && xpi_distance(at, curve->p0) <= work->cutting->snap) &&
            !(d == 0 && xpi_distance(at, curve->p3) <= work->cutting->snap))
            found[kept++] = found[i];
    }
    return kept;
}

/* Add the stretch of a segment from one parameter to another, without its end. */
static xpsc_status add_stretch(division *work, const xpsc_segment layers[2], double from, double to,
                               bool at_crossing, xpsc_error *err)
{
    xpsc_path_point points[2][3];
    for (size_t k = 0; k < 2; k++) {
        const xpsc_segment *segment = &layers[k];
        xpsc_cubic part = xpsc_cubic_part(&segment->curve, from, to);
        points[k][0] = xpi_vertex_at(part.p0, xpi_segment_height(segment, from), segment->tag);
        points[k][1] = xpi_control_at(part.p1, xpi_handle_height(segment, from, to));
        points[k][2] = xpi_control_at(part.p2, xpi_handle_height(segment, to, from));
    }
    xpsc_point at = xpi_snapped(xpi_place_of(points[0]), work->cutting->snap);
    points[0][0].x = at_crossing && !work->border.parallel ? work->border.at : at.x;
    points[0][0].y = at_crossing && work->border.parallel ? work->border.at : at.y;
    for (size_t i = from == 0; i < (layers->curved ? 3 : 1); i++)
        XPI_TRY(xpi_figure_add(work->context, &work->crossed, &points[0][i], &points[1][i], err));
    return XPSC_OK;
}

/* The same, in as many parts as keep its handles short. */
static xpsc_status add_stretches(division *work, const xpsc_segment layers[2], double from,
                                 double to, size_t parts, xpsc_error *err)
{
    double step = (to - from) / (double)parts;
    for (size_t i = 0; i < parts; i++)
        XPI_TRY(add_stretch(work, layers, from + step * (double)i,
                            i + 1 < parts ? from + step * (double)(i + 1) : to, i == 0, err));
    return XPSC_OK;
}

static double longest_leg(const xpsc_cubic *curve)
{
    double leg = xpi_max(xpi_distance(curve->p0, curve->p1), xpi_distance(curve->p2, curve->p3));
    return xpi_min(xpi_max(leg, xpi_distance(curve->p1, curve->p2)), 360);
}

static xpsc_status mark_crossings(division *work, const xpi_figure *figure, size_t index,
                                  xpsc_error *err)
{
    xpi_strand strand = figure->strands.items[index];
    xpi_figure *crossed = &work->crossed;
    crossed->strands.count = crossed->layers[0].count = crossed->layers[1].count = 0;
    XPI_TRY(xpi_figure_begin(work->context, crossed, strand, err));
    xpsc_segment layers[2];
    for (size_t cursor = 0, twin = 0;
         xpi_next_segment(xpi_strand_path(figure, 0, index), &cursor, &layers[0]) &&
         xpi_next_segment(xpi_strand_path(figure, figure->textured, index), &twin, &layers[1]);) {
        double at[5] = {0};
        size_t count = find_crossings(work, layers, at + 1);
        at[count + 1] = 1;
        double excess = layers->curved ? longest_leg(&layers->curve) / LONGEST_HANDLE : 0;
        bool on_border[5] = {beyond(work, layers->curve.p0) == 0, true, true, true};
        on_border[count + 1] = beyond(work, layers->curve.p3) == 0;
        size_t parts[4];
        for (size_t i = 0; i <= count; i++) {
            parts[i] = 1 + (size_t)(excess * (at[i + 1] - at[i]));
            /* With the border it makes a ring, which needs three vertices. */
            parts[i] +=
                parts[i] == 1 && work->area && layers->curved && on_border[i] && on_border[i + 1];
        }
        bool whole = !count && parts[0] == 1;
        XPI_TRY(xpi_figure_copy(work->context, crossed, figure, strand.first + layers->index,
                                layers->curved && whole ? 3 : 1, err));
        for (size_t i = 0; !whole && i <= count; i++)
            XPI_TRY(add_stretches(work, layers, at[i], at[i + 1], parts[i], err));
    }
    return strand.closed ? XPSC_OK
                         : xpi_figure_copy(work->context, crossed, figure,
                                           strand.first + strand.count - 1, 1, err);
}

/* Whether an arc ends before the segment, which follows one on `last_side`. */
static bool breaks(const division *work, const xpsc_segment *segment, int last_side)
{
    return side_of(work, &segment->curve) != last_side ||
           (work->area && beyond(work, segment->curve.p0) == 0);
}

/* Find a vertex of a ring at which an arc ends. Otherwise `*side` is that of the whole ring. */
static bool find_break(const division *work, xpsc_path ring, size_t *start, int *side)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(ring, &cursor, &segment);) {
        if (segment.index == 0)
            *side = side_of(work, &segment.curve);
        if (breaks(work, &segment, *side)) {
            *start = segment.index;
            return true;
        }
    }
    return false;
}

/* Add the crossed strand to `sides`, in arcs if it meets the border. */
static xpsc_status break_up(division *work, xpi_figure sides[2], xpsc_error *err)
{
    const xpi_figure *crossed = &work->crossed;
    const xpi_strand whole = crossed->strands.items[0];
    xpsc_path path = xpi_strand_path(crossed, 0, 0);
    size_t start = 0;
    int side = 0;
    if (path.closed && !find_break(work, path, &start, &side)) {
        XPI_TRY(xpi_figure_begin(work->context, &sides[side], whole, err));
        return xpi_figure_copy(work->context, &sides[side], crossed, 0, path.count, err);
    }

    xpi_figure *arcs = work->area ? work->arcs : sides, *open = NULL;
    xpsc_segment segment;
    size_t cursor = start;
    for (bool first = true; (first || cursor != start) && xpi_next_segment(path, &cursor, &segment);
         first = false) {
        cursor %= path.count;
        if (first || breaks(work, &segment, side)) {
            if (open)
                XPI_TRY(xpi_figure_copy(work->context, open, crossed, segment.index, 1, err));
            side = side_of(work, &segment.curve);
            open = side == ON_THE_BORDER ? NULL : &arcs[side];
            xpi_strand arc = {.cut = {!first || path.closed || whole.cut[0], true}};
            if (open)
                XPI_TRY(xpi_figure_begin(work->context, open, arc, err));
        }
        if (open)
            XPI_TRY(xpi_figure_copy(work->context, open, crossed, segment.index,
                                    segment.curved ? 3 : 1, err));
    }
    if (!open)
        return XPSC_OK;
    last_strand(open)->cut[1] = path.closed || whole.cut[1];
    return xpi_figure_copy(work->context, open, crossed, cursor, 1, err);
}

static meeting meeting_of(const division *work, int side, size_t arc, bool end)
{
    xpsc_path path = xpi_strand_path(&work->arcs[side], 0, arc);
    xpsc_point at = xpi_place_of(&path.points[end ? path.count - 1 : 0]), away = at;
    for (size_t i = 1; i < path.count && xpi_same(at, away); i++)
        away = xpi_place_of(&path.points[end ? path.count - 1 - i : i]);
    double sign = work->border.parallel == side ? 1 : -1;
    double along = sign * (work->border.parallel ? at.x : at.y);
    double ahead = sign * (work->border.parallel ? away.x : away.y) - along;
    return (meeting){along, atan2(ahead, fabs(beyond(work, away))), arc};
}

static int along_the_border(const void *first, const void *second)
{
    const meeting *a = first, *b = second;
    if (a->along != b->along)
        return a->along < b->along ? -1 : 1;
    if (a->lean != b->lean)
        return a->lean < b->lean ? -1 : 1;
    return (a->arc > b->arc) - (a->arc < b->arc);
}

static xpsc_status pair_arcs(division *work, int side, xpsc_error *err)
{
    work->starts.count = work->ends.count = work->next.count = 0;
    for (size_t arc = 0; arc < work->arcs[side].strands.count; arc++) {
        meeting start = meeting_of(work, side, arc, false), end = meeting_of(work, side, arc, true);
        XPI_TRY(XPI_PUSH(work->context, work->next, arc, err));
        XPI_TRY(XPI_PUSH(work->context, work->starts, start, err));
        XPI_TRY(XPI_PUSH(work->context, work->ends, end, err));
    }
    if (!work->starts.count)
        return XPSC_OK;
    qsort(work->starts.items, work->starts.count, sizeof(meeting), along_the_border);
    qsort(work->ends.items, work->ends.count, sizeof(meeting), along_the_border);
    for (size_t i = 0; i < work->ends.count; i++)
        work->next.items[work->ends.items[i].arc] = work->starts.items[i].arc;
    return XPSC_OK;
}

static xpsc_status join_arcs(division *work, int side, xpi_figure *out, xpsc_error *err)
{
    XPI_TRY(pair_arcs(work, side, err));
    const xpi_figure *arcs = &work->arcs[side];
    const xpsc_path_point *points = arcs->layers[0].items;
    size_t *next = work->next.items;
    for (size_t first = 0; first < work->next.count; first++) {
        if (next[first] != SIZE_MAX)
            XPI_TRY(xpi_figure_begin(work->context, out, (xpi_strand){.closed = true}, err));
        for (size_t arc = first, following; (following = next[arc]) != SIZE_MAX; arc = following) {
            xpi_strand strand = arcs->strands.items[arc];
            bool meets = xpi_same(xpi_place_of(&points[strand.first + strand.count - 1]),
                                  xpi_place_of(&points[arcs->strands.items[following].first]));
            XPI_TRY(
                xpi_figure_copy(work->context, out, arcs, strand.first, strand.count - meets, err));
            next[arc] = SIZE_MAX;
        }
    }
    return XPSC_OK;
}

static xpsc_status divide_points(const division *work, const xpi_figure *figure,
                                 xpi_figure sides[2], xpsc_error *err)
{
    for (size_t i = 0; i < figure->layers[0].count; i++) {
        xpi_figure *side = &sides[beyond(work, xpi_place_of(&figure->layers[0].items[i])) >= 0];
        if (!side->strands.count)
            XPI_TRY(xpi_figure_begin(work->context, side, (xpi_strand){0}, err));
        XPI_TRY(xpi_figure_copy(work->context, side, figure, i, 1, err));
    }
    return XPSC_OK;
}

static xpsc_status divide(division *work, const xpi_figure *figure, xpi_figure sides[2],
                          xpsc_error *err)
{
    if (work->cutting->geometry == XPSC_GEOMETRY_POINTS)
        return divide_points(work, figure, sides, err);
    for (size_t i = 0; i < figure->strands.count; i++) {
        XPI_TRY(mark_crossings(work, figure, i, err));
        XPI_TRY(break_up(work, sides, err));
    }
    XPI_TRY(join_arcs(work, 0, &sides[0], err));
    return join_arcs(work, 1, &sides[1], err);
}

xpsc_status xpi_figure_divide(const xpi_cutting *cutting, const xpi_figure *figure,
                              xpi_border border, xpi_figure sides[2], xpsc_error *err)
{
    const xpi_figure empty = {.textured = figure->textured};
    division work = {.cutting = cutting,
                     .context = cutting->context,
                     .border = border,
                     .area = cutting->geometry == XPSC_GEOMETRY_AREA,
                     .crossed = empty,
                     .arcs = {empty, empty}};
    xpsc_status status = divide(&work, figure, sides, err);
    xpi_figure_free(work.context, &work.crossed);
    xpi_figure_free(work.context, &work.arcs[0]);
    xpi_figure_free(work.context, &work.arcs[1]);
    xpi_free(work.context, work.starts.items);
    xpi_free(work.context, work.ends.items);
    xpi_free(work.context, work.next.items);
    return status;
}
