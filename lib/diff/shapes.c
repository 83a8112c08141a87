/* How far apart two shapes are, and whether their styles change at the same places. */
#include "diff/comparison.h"

#include "geom/scaled_frame.h"

enum {
    LINE_SAMPLES = 4,
    CURVE_SAMPLES = 8,
    REFINEMENTS = 5
};

/* Leave room for the rounding of a file that was fitted to the very same tolerance. */
static bool is_within(const xpi_comparison *c, double metres)
{
    return metres <= c->tolerance * 1.001;
}

xpsc_status xpi_view_paths(xpi_comparison *c, int side, xpi_span paths, xpsc_error *err)
{
    size_t total = 0;
    for (size_t i = 0; i < paths.count; i++)
        total += c->groups[side]->paths.items[paths.first + i].count;
    XPI_TRY(XPI_RESERVE(c->context, c->paths[side], paths.count, err));
    XPI_TRY(XPI_RESERVE(c->context, c->viewed[side], total, err));
    xpsc_path_point *next = c->viewed[side].items;
    for (size_t i = 0; i < paths.count; i++) {
        xpsc_path path = xpi_group_path(c->groups[side], paths.first + i);
        path.points = memcpy(next, path.points, path.count * sizeof *next);
        c->paths[side].items[i] = path;
        next += path.count;
    }
    c->paths[side].count = paths.count;
    return XPSC_OK;
}

xpsc_box xpi_entry_box(const xpi_group *group, const xpi_entry *entry)
{
    return xpi_unwrapped(xpi_earth_bounds(xpi_group_path(group, entry->paths.first)));
}

static double distance(const xpsc_path_point *a, const xpsc_path_point *b)
{
    xpsc_point from = xpi_place_of(a), to = xpi_place_of(b);
    double level = xpi_same(from, to) ? 0 : xpi_metres_between(from, to);
    return a->z == b->z ? level : hypot(level, a->z - b->z);
}

/* The vertex that is nearest to `point`, of those listed or else of all; the first of equals. */
static size_t nearest_vertex(xpsc_path path, const size_t *listed, size_t count,
                             const xpsc_path_point *point)
{
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_place_of(point));
    double least = INFINITY;
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        const xpsc_path_point *vertex = &path.points[listed ? listed[i] : i];
        xpsc_point away = xpi_scaled_project(&frame, xpi_place_of(vertex));
        if (vertex->role == XPSC_VERTEX && xpi_dot(away, away) < least) {
            least = xpi_dot(away, away);
            nearest = i;
        }
    }
    return nearest;
}

/* The most that a point moved, if point i became point i + turn; infinity if they do not match. */
static double displacement_at(xpsc_path a, xpsc_path b, size_t turn)
{
    double most = 0;
    for (size_t i = 0; i < a.count; i++) {
        const xpsc_path_point *other = &b.points[(i + turn) % b.count];
        if (a.points[i].role != other->role)
            return INFINITY;
        most = xpi_max(distance(&a.points[i], other), most);
    }
    return most;
}

static double displacement(xpsc_path a, xpsc_path b, bool fixed_start)
{
    if (a.count != b.count || a.closed != b.closed)
        return INFINITY;
    size_t turn = a.closed && !fixed_start ? nearest_vertex(b, NULL, b.count, a.points) : 0;
    double unturned = displacement_at(a, b, 0);
    return turn ? xpi_min(displacement_at(a, b, turn), unturned) : unturned;
}

/* One direction of a Hausdorff distance: from samples on true curves to the true curves. */
typedef struct gauge {
    const xpi_shape *shape;
    const xpsc_path *targets; /* Of the shape. */
    const xpi_scaled_frame *frame;
    bool heights;
    double floor; /* Gaps below this are of no interest, and need not be measured. */
    double worst;
} gauge;

static double gap_at(const gauge *g, const xpsc_segment *segment, double t)
{
    xpsc_point point = xpi_cubic_point(&segment->curve, t);
    xpi_nearest nearest;
    if ((!g->heights && xpi_shape_is_near(g->shape, point, 0.7 * xpi_max(g->floor, g->worst))) ||
        !xpi_shape_nearest(g->shape, point, INFINITY, &nearest))
        return 0;

    /* The frame is true to scale only at its origin. */
    double gap = g->frame->polar
                     ? nearest.distance
                     : xpi_metres_between(xpi_scaled_unproject(g->frame, point),
                                          xpi_scaled_unproject(g->frame, nearest.position.point));
    xpsc_segment target;
    size_t cursor = nearest.position.index;
    if (g->heights && xpi_next_segment(g->targets[nearest.path], &cursor, &target))
        gap = hypot(gap, xpi_segment_height(segment, t) -
                             xpi_segment_height(&target, nearest.position.t));
    return gap;
}

static void gauge_segment(gauge *g, const xpsc_segment *segment)
{
    int samples = segment->curved ? CURVE_SAMPLES : LINE_SAMPLES;
    double step = 1.0 / samples, peak = 0, peak_t = 0;
    for (int i = 0; i < samples; i++) {
        double gap = gap_at(g, segment, i * step);
        if (gap > peak) {
            peak = gap;
            peak_t = i * step;
        }
    }
    /* Climb from the worst sample to the top that lies beside it. */
    for (int i = 0; i < REFINEMENTS && peak > 0.7 * xpi_max(g->floor, g->worst); i++) {
        double centre = peak_t;
        step /= 2;
        for (int side = -1; side <= 1; side += 2) {
            double t = xpi_clamp(centre + side * step, 0, 1), gap = gap_at(g, segment, t);
            if (gap > peak) {
                peak = gap;
                peak_t = t;
            }
        }
    }
    g->worst = xpi_max(peak, g->worst);
}

static void gauge_path(gauge *g, xpsc_path path)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        gauge_segment(g, &segment);
    if (!path.closed) {
        const xpsc_path_point *last = &path.points[path.count - 1];
        segment = (xpsc_segment){.curve.p0 = xpi_place_of(last), .z = {last->z}};
        g->worst = xpi_max(gap_at(g, &segment, 0), g->worst);
    }
}

/* Raise `*worst` to the greatest distance between two sets of projected paths. */
static xpsc_status gauge_apart(xpi_comparison *c, gauge *g, const xpsc_path *const sets[2],
                               const size_t counts[2], xpsc_error *err)
{
    for (int side = 0; side < 2; side++) {
        g->targets = sets[1 - side];
        XPI_TRY(xpi_shape_set(c->context, &c->shape, g->targets, counts[1 - side], err));
        for (size_t i = 0; i < counts[side]; i++)
            gauge_path(g, sets[side][i]);
    }
    return XPSC_OK;
}

/* Replace the views of one side's paths by views of their projections. */
static xpsc_status project_side(xpi_comparison *c, int side, gauge *g, xpsc_error *err)
{
    xpsc_path *paths = c->paths[side].items;
    size_t total = 0;
    for (size_t i = 0; i < c->paths[side].count; i++)
        total += paths[i].count;
    XPI_TRY(XPI_RESERVE(c->context, c->projected[side], total, err));
    c->projected[side].count = 0;
    for (size_t i = 0; i < c->paths[side].count; i++)
        XPI_TRY(xpi_scaled_project_path(c->context, g->frame, paths[i], &c->projected[side],
                                        &paths[i], err));
    for (size_t i = 0; i < total; i++)
        g->heights |= c->projected[side].items[i].z != 0;
    return XPSC_OK;
}

/* Whether two paths of the same course run opposite ways. They are projected. */
static bool is_reversed(const xpi_comparison *c, xpsc_path a, xpsc_path b)
{
    if (a.closed != b.closed)
        return false;
    xpsc_point starts[2] = {xpi_place_of(a.points), xpi_place_of(b.points)};
    xpsc_point ends[2] = {xpi_place_of(&a.points[a.count - 1]),
                          xpi_place_of(&b.points[b.count - 1])};
    if (!a.closed && !is_within(c, xpi_distance(starts[0], ends[0]) / 2))
        return xpi_distance(starts[0], ends[1]) + xpi_distance(ends[0], starts[1]) <
               (xpi_distance(starts[0], starts[1]) + xpi_distance(ends[0], ends[1])) / 4;

    /* A sliver no wider than the tolerance has no direction to speak of. */
    xpsc_box box = xpsc_path_bounds(a);
    double sliver = 4 * (c->tolerance + 1e-6) * xpi_distance(box.min, box.max);
    double before = xpsc_path_area(a), after = xpsc_path_area(b);
    return before * after < 0 && xpi_min(fabs(before), fabs(after)) > sliver;
}

/* Unless `needed`, the distance is known already, and only a reversal would call for another. */
static xpsc_status measure_apart(xpi_comparison *c, bool fixed_start, bool needed,
                                 xpi_shape_change *change, xpsc_error *err)
{
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_place_of(c->paths[0].items->points));
    gauge g = {.shape = &c->shape, .frame = &frame, .floor = c->tolerance};
    XPI_TRY(project_side(c, 0, &g, err));
    XPI_TRY(project_side(c, 1, &g, err));
    const xpsc_path *a = c->paths[0].items, *b = c->paths[1].items;
    size_t counts[2] = {c->paths[0].count, c->paths[1].count};
    if (counts[0] != counts[1])
        XPI_TRY(gauge_apart(c, &g, (const xpsc_path *[2]){a, b}, counts, err));
    for (size_t i = 0; counts[0] == counts[1] && i < counts[0]; i++) {
        bool reversed = is_reversed(c, a[i], b[i]);
        change->reversed |= reversed;
        if (!needed && !reversed)
            continue;
        XPI_TRY(gauge_apart(c, &g, (const xpsc_path *[2]){&a[i], &b[i]}, (size_t[2]){1, 1}, err));

        /* A path may double back over itself, so its ends must be held to their places. */
        bool open = !a[i].closed && !b[i].closed;
        for (int end = 0; !reversed && end < (open ? 2 : fixed_start); end++) {
            xpsc_point from = xpi_place_of(&a[i].points[end ? a[i].count - 1 : 0]);
            xpsc_point to = xpi_place_of(&b[i].points[end ? b[i].count - 1 : 0]);
            g.worst = xpi_max(xpi_distance(from, to), g.worst);
        }
    }
    change->metres = g.worst;
    return XPSC_OK;
}

xpsc_status xpi_find_tag_changes(xpi_comparison *c, int side, xpsc_path path, xpsc_error *err)
{
    size_t last = path.count - 1;
    while (last > 0 && path.points[last].role != XPSC_VERTEX)
        last--;
    uint32_t tag = path.points[last].tag;
    c->indices[side].count = 0;
    for (size_t i = 0; i < last + path.closed; i++) {
        if (path.points[i].role != XPSC_VERTEX)
            continue;
        if (path.points[i].tag != tag || (i == 0 && !path.closed))
            XPI_TRY(XPI_PUSH(c->context, c->indices[side], i, err));
        tag = path.points[i].tag;
    }
    return XPSC_OK;
}

/* Sets `*shifted` if the same tags come in the same order, but change at other places. */
static xpsc_status compare_tags(xpi_comparison *c, xpsc_path a, xpsc_path b, bool *retagged,
                                bool *shifted, xpsc_error *err)
{
    XPI_TRY(xpi_find_tag_changes(c, 0, a, err));
    XPI_TRY(xpi_find_tag_changes(c, 1, b, err));
    const size_t *ours = c->indices[0].items, *theirs = c->indices[1].items;
    size_t count = c->indices[0].count;
    if (count <= !a.closed && c->indices[1].count <= !b.closed) {
        *retagged |= a.points[0].tag != b.points[0].tag;
        return XPSC_OK;
    }
    if (count != c->indices[1].count) {
        *retagged = true;
        return XPSC_OK;
    }
    size_t turn = a.closed ? nearest_vertex(b, theirs, count, &a.points[ours[0]]) : 0;
    bool same[2] = {true, true};
    double apart[2] = {0, 0};
    for (size_t i = 0; i < 2 * count; i++) {
        size_t turned = i >= count;
        const xpsc_path_point *from = &a.points[ours[i % count]];
        const xpsc_path_point *to = &b.points[theirs[(i + turned * turn) % count]];
        same[turned] &= from->tag == to->tag;
        apart[turned] = xpi_max(distance(from, to), apart[turned]);
    }
    *retagged |= !same[0] && !same[1];
    *shifted |= !(same[0] && is_within(c, apart[0])) && !(same[1] && is_within(c, apart[1]));
    return XPSC_OK;
}

xpsc_status xpi_compare_shapes(xpi_comparison *c, const xpi_entry *const pair[2],
                               xpi_shape_change *change, xpsc_error *err)
{
    *change = (xpi_shape_change){0};
    if (pair[0]->shape == pair[1]->shape || !pair[0]->paths.count || !pair[1]->paths.count)
        return XPSC_OK;
    XPI_TRY(xpi_view_paths(c, 0, pair[0]->paths, err));
    XPI_TRY(xpi_view_paths(c, 1, pair[1]->paths, err));

    const xpsc_path *a = c->paths[0].items, *b = c->paths[1].items;
    double most = pair[0]->paths.count == pair[1]->paths.count ? 0 : INFINITY;
    bool shifted = false, fixed_start = pair[0]->fixed_start;
    for (size_t i = 0; i < pair[0]->paths.count && i < pair[1]->paths.count; i++) {
        most = xpi_max(displacement(a[i], b[i], fixed_start), most);
        if (pair[0]->tags != XPI_TAGS_NONE || pair[1]->tags != XPI_TAGS_NONE)
            XPI_TRY(compare_tags(c, a[i], b[i], &change->retagged, &shifted, err));
    }

    /* No point of a curve moves further than the furthest of its vertices and controls. */
    change->moved = !is_within(c, most);
    if (change->moved && pair[0]->geometry == XPSC_GEOMETRY_POINTS) {
        xpsc_box from = xpi_entry_box(c->groups[0], pair[0]),
                 to = xpi_entry_box(c->groups[1], pair[1]);
        change->metres = isfinite(most) ? most
                                        : xpi_max(xpi_metres_between(from.min, to.min),
                                                  xpi_metres_between(from.max, to.max));
    } else if (change->moved) {
        XPI_TRY(measure_apart(c, fixed_start, c->tolerance > 0 || !isfinite(most), change, err));
        change->moved = c->tolerance == 0 || !is_within(c, change->metres);
        if (c->tolerance == 0 && isfinite(most) && !change->reversed)
            change->metres = most;
    }
    change->metres = change->moved ? change->metres : 0;
    change->retagged |= shifted && !change->moved;
    return XPSC_OK;
}
