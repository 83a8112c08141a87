/*
 * Where curves meet.
 *
 * Pairs of pieces are halved until they are clearly apart or both are flat, and then their chords
 * are tested. Whether a piece is flat does not depend on its partner, so this is the intersection
 * of two fixed polylines, made only where it matters. Each chord owns its start but not its end.
 * So no crossing slips between two chords or counts twice, and a joint is not an intersection.
 */
#include "base/context.h"
#include "geom/arguments.h"
#include "geom/segments.h"
#include "geom/shape.h"

#define BASE_STEPS 20000000
#define STEPS_PER_SEGMENT 200
#define LEAST_SPAN 0x1p-30

typedef struct piece {
    xpsc_cubic curve;
    const xpi_shape_segment *whole;
    double from, to;
    bool owns_end; /* It ends an open path. */
} piece;

typedef struct hunt {
    const xpsc_context *context;
    double tolerance;
    xpsc_intersection_fn *found;
    void *user;
    uint64_t steps, budget;
    xpsc_error *err;
} hunt;

static piece piece_of(const xpi_shape_segment *segment, bool owns_end)
{
    return (piece){segment->curve, segment, 0, 1, owns_end};
}

static void halve(const piece *whole, piece halves[2])
{
    halves[0] = halves[1] = *whole;
    xpsc_cubic_split(&whole->curve, 0.5, &halves[0].curve, &halves[1].curve);
    halves[0].to = halves[1].from = (whole->from + whole->to) / 2;
    halves[0].owns_end = false;
}

static bool is_flat(const hunt *h, const piece *p)
{
    if (!p->whole->curved || p->to - p->from <= LEAST_SPAN)
        return true;
    double allowed = xpi_max(h->tolerance / 2, 100 * xpi_cubic_rounding(&p->whole->curve));
    return xpi_flatness_squared(&p->curve) <= allowed * allowed;
}

/* Which side of the chord a point is on. A fused multiply-add would not give 0 at its end. */
static double side_of(const xpsc_cubic *chord, xpsc_point point)
{
    if (xpi_same(point, chord->p3))
        return 0;
    return xpi_cross(xpi_sub(chord->p3, chord->p0), xpi_sub(point, chord->p0));
}

/* Whether all of `b` lies to one side of the strip along the chord of `a` that holds `a`. */
static bool is_beside(const xpsc_cubic *a, const xpsc_cubic *b)
{
    double first = side_of(a, a->p1), second = side_of(a, a->p2);
    double sides[4] = {side_of(a, b->p0), side_of(a, b->p1), side_of(a, b->p2), side_of(a, b->p3)};
    return xpi_min(xpi_min(sides[0], sides[1]), xpi_min(sides[2], sides[3])) >
               xpi_max(xpi_max(first, second), 0) ||
           xpi_max(xpi_max(sides[0], sides[1]), xpi_max(sides[2], sides[3])) <
               xpi_min(xpi_min(first, second), 0);
}

/* Whether `b` carries on from the end of `a`, and a line through that joint parts them. */
static bool only_joins(const piece *first, const piece *second)
{
    const xpsc_cubic *a = &first->curve, *b = &second->curve;
    xpsc_point joint = a->p3;
    if (!xpi_same(joint, b->p0) || first->owns_end)
        return false;
    xpsc_point back = xpi_sub(a->p0, joint), on = xpi_sub(b->p3, joint);
    xpsc_point ahead = xpi_sub(xpi_times(on, xpi_norm(back)), xpi_times(back, xpi_norm(on)));
    return xpi_dot(back, ahead) < 0 && xpi_dot(xpi_sub(a->p1, joint), ahead) <= 0 &&
           xpi_dot(xpi_sub(a->p2, joint), ahead) <= 0 && xpi_dot(on, ahead) > 0 &&
           xpi_dot(xpi_sub(b->p1, joint), ahead) >= 0 && xpi_dot(xpi_sub(b->p2, joint), ahead) >= 0;
}

static bool are_apart(const piece *a, const piece *b)
{
    xpsc_box around_a = xpi_control_box(&a->curve), around_b = xpi_control_box(&b->curve);
    return !xpi_boxes_meet(&around_a, &around_b) || only_joins(a, b) || only_joins(b, a) ||
           is_beside(&a->curve, &b->curve) || is_beside(&b->curve, &a->curve);
}

/* For a point on the line of a chord. */
static bool owns(const piece *p, xpsc_point point)
{
    xpsc_point chord = xpi_sub(p->curve.p3, p->curve.p0);
    if (xpi_same(point, p->curve.p3))
        return p->owns_end;
    return xpi_dot(xpi_sub(point, p->curve.p0), chord) >= 0 &&
           xpi_dot(xpi_sub(point, p->curve.p3), chord) < 0;
}

static bool overlap_point(const piece *a, const piece *b, xpsc_point *point)
{
    xpsc_point ends[4] = {b->curve.p0, a->curve.p0, b->curve.p3, a->curve.p3};
    for (size_t i = 0; i < XPI_COUNT_OF(ends); i++) {
        *point = ends[i];
        if (owns(a, *point) && owns(b, *point))
            return true;
    }
    return false;
}

/* Whether a chord reaches a line, given the sides that its ends are on. */
static bool reaches(const piece *p, double start, double end)
{
    return end == 0 ? p->owns_end : start == 0 || (start < 0) != (end < 0);
}

static bool chords_meet(const piece *a, const piece *b, xpsc_point *point)
{
    if (xpi_same(a->curve.p0, a->curve.p3) || xpi_same(b->curve.p0, b->curve.p3))
        return false;
    double a0 = side_of(&b->curve, a->curve.p0), a3 = side_of(&b->curve, a->curve.p3);
    double b0 = side_of(&a->curve, b->curve.p0), b3 = side_of(&a->curve, b->curve.p3);
    if ((a0 == 0 && a3 == 0) || (b0 == 0 && b3 == 0))
        return overlap_point(a, b, point);
    if (!reaches(a, a0, a3) || !reaches(b, b0, b3))
        return false;
    *point = xpi_lerp(a->curve.p0, a->curve.p3, a0 / (a0 - a3));
    return true;
}

static xpsc_position position_at(const xpi_shape_segment *segment, double t)
{
    return (xpsc_position){segment->index, t, xpi_cubic_point(&segment->curve, t)};
}

static xpsc_position position_near(const piece *p, xpsc_point point)
{
    double within = xpi_segment_nearest(&p->curve, p->whole->curved, point).t;
    return position_at(p->whole, p->from + (p->to - p->from) * within);
}

/* Whether `t` is on the piece or a neighbour of its size, and so still at the same meeting. */
static bool stays_by(const piece *p, double t)
{
    double span = p->to - p->from;
    return t >= xpi_max(p->from - span, 0) && t <= xpi_min(p->to + span, 1);
}

/* Newton's method takes a clear crossing from the tolerance to full precision. */
static void polish(const piece *a, const piece *b, xpsc_intersection *hit)
{
    for (int step = 0; step < 5; step++) {
        xpsc_point gap = xpi_sub(hit->second.point, hit->first.point);
        xpsc_point along_a = xpsc_cubic_derivative(&a->whole->curve, hit->first.t);
        xpsc_point along_b = xpsc_cubic_derivative(&b->whole->curve, hit->second.t);
        double determinant = xpi_cross(along_a, along_b);
        double s = hit->first.t + xpi_cross(gap, along_b) / determinant;
        double t = hit->second.t + xpi_cross(gap, along_a) / determinant;
        if (!stays_by(a, s) || !stays_by(b, t))
            return;
        xpsc_intersection next = {position_at(a->whole, s), position_at(b->whole, t)};
        if (xpi_distance_squared(next.first.point, next.second.point) >= xpi_dot(gap, gap))
            return;
        *hit = next;
    }
}

/* Like all of the search, this gives XPSC_END if the caller has seen enough. */
static xpsc_status test_chords(hunt *h, const piece *a, const piece *b)
{
    xpsc_point point;
    if (!chords_meet(a, b, &point))
        return XPSC_OK;
    xpsc_intersection hit = {position_near(a, point), position_near(b, point)};
    polish(a, b, &hit);
    return h->found(h->user, &hit) ? XPSC_OK : XPSC_END;
}

static xpsc_status count_step(hunt *h)
{
    if (XPI_LIKELY(++h->steps % (1 << 20) != 0))
        return XPSC_OK;
    if (h->steps > h->budget)
        return xpi_fail(h->err, XPSC_E_LIMIT, xpi_nowhere(), "too-tangled",
                        "simplify the path, or use a larger tolerance",
                        "the search for intersections passed its limit of %" PRIu64 " steps",
                        h->budget);
    return xpi_progress(h->context, "", h->steps, 0, h->err);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by LEAST_SPAN */
static xpsc_status search_pair(hunt *h, const piece *a, const piece *b)
{
    XPI_TRY(count_step(h));
    if (are_apart(a, b))
        return XPSC_OK;
    bool a_flat = is_flat(h, a), b_flat = is_flat(h, b);
    if (a_flat && b_flat)
        return test_chords(h, a, b);

    piece halves[2];
    if (b_flat || (!a_flat && xpi_cubic_size(&a->curve) > xpi_cubic_size(&b->curve))) {
        halve(a, halves);
        XPI_TRY(search_pair(h, &halves[0], b));
        return search_pair(h, &halves[1], b);
    }
    halve(b, halves);
    XPI_TRY(search_pair(h, a, &halves[0]));
    return search_pair(h, a, &halves[1]);
}

/* A curve that always advances along its chord cannot come back to itself. */
static bool advances(const xpsc_cubic *curve)
{
    xpsc_point chord = xpi_sub(curve->p3, curve->p0);
    return xpi_dot(chord, chord) > 0 && xpi_dot(xpi_sub(curve->p1, curve->p0), chord) >= 0 &&
           xpi_dot(xpi_sub(curve->p2, curve->p1), chord) >= 0 &&
           xpi_dot(xpi_sub(curve->p3, curve->p2), chord) >= 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by LEAST_SPAN */
static xpsc_status search_loop(hunt *h, const piece *p)
{
    if (advances(&p->curve) || is_flat(h, p))
        return XPSC_OK;
    piece halves[2];
    halve(p, halves);
    XPI_TRY(search_loop(h, &halves[0]));
    XPI_TRY(search_loop(h, &halves[1]));
    return search_pair(h, &halves[0], &halves[1]);
}

/* `loose` says of each shape whether its last segment ends an open path. */
static xpsc_status search_shapes(hunt *h, const xpi_shape *first, const xpi_shape *second,
                                 const bool loose[2])
{
    size_t first_count = first->segments.count, second_count = second->segments.count;
    h->budget = BASE_STEPS + STEPS_PER_SEGMENT * (uint64_t)(first_count + second_count);
    for (size_t i = 0; i < first_count; i++) {
        piece a = piece_of(&first->segments.items[i], loose[0] && i + 1 == first_count);
        if (first == second)
            XPI_TRY(search_loop(h, &a));
        xpi_box_search search;
        xpi_box_search_start(&search, &second->index, first->index.boxes.items[i]);
        for (size_t j; xpi_box_search_next(&search, &j);) {
            if (first == second && j <= i)
                continue;
            piece b = piece_of(&second->segments.items[j], loose[1] && j + 1 == second_count);
            XPI_TRY(search_pair(h, &a, &b));
        }
    }
    return XPSC_OK;
}

static xpsc_status outcome(xpsc_status status)
{
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpi_shape_self_intersections(const xpsc_context *context, const xpi_shape *shape,
                                         double tolerance, xpsc_intersection_fn *found, void *user,
                                         xpsc_error *err)
{
    size_t count = shape->segments.count;
    if (count == 0)
        return XPSC_OK;
    const xpi_shape_segment *segments = shape->segments.items;
    bool loose = !xpi_same(segments[0].curve.p0, segments[count - 1].curve.p3);
    hunt h = {context, tolerance, found, user, .err = err};
    return outcome(search_shapes(&h, shape, shape, (bool[2]){loose, loose}));
}

xpsc_status xpsc_path_self_intersections(const xpsc_context *context, xpsc_path path,
                                         double tolerance, xpsc_intersection_fn *found, void *user,
                                         xpsc_error *err)
{
    XPI_NEED(found, err);
    XPI_TRY(xpi_require_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    xpi_shape shape = {0};
    xpsc_status status = xpi_shape_set(context, &shape, &path, 1, err);
    if (status == XPSC_OK)
        status = xpi_shape_self_intersections(context, &shape, tolerance, found, user, err);
    xpi_shape_free(context, &shape);
    return status;
}

xpsc_status xpsc_path_intersections(const xpsc_context *context, xpsc_path first, xpsc_path second,
                                    double tolerance, xpsc_intersection_fn *found, void *user,
                                    xpsc_error *err)
{
    XPI_NEED(found, err);
    XPI_TRY(xpi_require_path(first, err));
    XPI_TRY(xpi_require_path(second, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    xpi_shape a = {0}, b = {0};
    hunt h = {context, tolerance, found, user, .err = err};
    xpsc_status status = xpi_shape_set(context, &a, &first, 1, err);
    if (status == XPSC_OK)
        status = xpi_shape_set(context, &b, &second, 1, err);
    if (status == XPSC_OK)
        status = search_shapes(&h, &a, &b, (bool[2]){!first.closed, !second.closed});
    xpi_shape_free(context, &a);
    xpi_shape_free(context, &b);
    return outcome(status);
}

xpsc_status xpsc_cubic_intersections(const xpsc_cubic *first, const xpsc_cubic *second,
                                     double tolerance, xpsc_intersection_fn *found, void *user,
                                     xpsc_error *err)
{
    XPI_NEED(first && second && found, err);
    XPI_TRY(xpi_require_cubic(first, err));
    XPI_TRY(xpi_require_cubic(second, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    xpi_shape_segment one = {.curve = *first, .curved = true};
    xpi_shape_segment other = {.curve = *second, .curved = true};
    piece a = piece_of(&one, true), b = piece_of(&other, true);
    hunt h = {NULL, tolerance, found, user, .budget = BASE_STEPS, .err = err};
    return outcome(search_pair(&h, &a, &b));
}
