/*
 * How far a curve is from the stretch of the trace that it replaces.
 *
 * The two are walked together, neither ever going back. Between two matched pairs of points both
 * move evenly in their own parameters, so their difference is a cubic, which its control points
 * bound. That holds for every point of both, not just for samples, and so in both directions.
 */
#include "geom/fit_parts.h"

#define MAX_DEPTH 16
#define MAX_SLIDES 10

/* Newton's step is far too long where the arc nearly stands still, as at a zero-length handle. */
#define LONGEST_SLIDE 0.2

xpi_foot xpi_arc_foot(const xpi_arc *arc, xpsc_vector point, double t, double low, double high,
                      double precision)
{
    for (int slides = 0;; slides++) {
        xpi_foot foot = {t, xpi_sub3(xpi_arc_point(arc, t), point), xpi_arc_velocity(arc, t)};
        double ahead = xpi_dot3(foot.gap, foot.velocity);
        double speed_squared = xpi_dot3(foot.velocity, foot.velocity);
        if (slides == MAX_SLIDES || ahead * ahead <= precision * precision * speed_squared)
            return foot;
        t = xpi_clamp(t - xpi_clamp(ahead / speed_squared, -LONGEST_SLIDE, LONGEST_SLIDE), low,
                      high);
        if (t == foot.t)
            return foot;
    }
}

/* A place on a segment of the trace, and its partner on the curve. */
typedef struct match {
    double u;
    xpsc_vector velocity;
    xpi_foot foot;
} match;

typedef struct walk {
    xpi_trace *trace;
    xpi_arc curve, segment;
    double slack;
    double seen;  /* The widest gap between matched points. */
    double bound; /* On the gap so far. */
} walk;

/* A bound on the gap between two matches: the difference's controls, after halving it once. */
static double bound_between(const match *from, const match *to)
{
    double du = (to->u - from->u) / 3, dt = (to->foot.t - from->foot.t) / 3;
    xpsc_vector d0 = from->foot.gap, d3 = to->foot.gap;
    xpsc_vector d1 = xpi_along3(xpi_along3(d0, from->foot.velocity, dt), from->velocity, -du);
    xpsc_vector d2 = xpi_along3(xpi_along3(d3, to->foot.velocity, -dt), to->velocity, du);
    xpsc_vector left = xpi_add3(d0, d1), middle = xpi_add3(d1, d2), right = xpi_add3(d2, d3);
    xpsc_vector inner_left = xpi_add3(left, middle), inner_right = xpi_add3(middle, right);
    double ends = xpi_max(xpi_dot3(d0, d0), xpi_dot3(d3, d3));
    double outer = xpi_max(xpi_dot3(left, left), xpi_dot3(right, right)) / 4;
    double inner =
        xpi_max(xpi_dot3(inner_left, inner_left), xpi_dot3(inner_right, inner_right)) / 16;
    return sqrt(xpi_max(ends, xpi_max(outer, inner)));
}

/* Match the segment's point at `u` to the curve, and say whether it is within the tolerance. */
static bool find_match(walk *w, double u, double guess, double low, double high, match *found)
{
    double tolerance = w->trace->settings.tolerance;
    found->u = u;
    found->velocity = xpi_arc_velocity(&w->segment, u);
    found->foot =
        xpi_arc_foot(&w->curve, xpi_arc_point(&w->segment, u), guess, low, high, tolerance / 32);
    double gap = xpi_norm3(found->foot.gap);
    w->seen = xpi_max(w->seen, gap);
    w->trace->work++;
    return gap <= tolerance;
}

/* Walk the current segment, adding matches in between until the bound is good enough. */
static bool walk_segment(walk *w, match from, const match *to)
{
    match pending[MAX_DEPTH + 1];
    size_t count = 1;
    pending[0] = *to;
    while (count > 0) {
        const match *next = &pending[count - 1];
        double bound = bound_between(&from, next);
        if (bound <= xpi_min(w->trace->settings.tolerance, w->seen + w->slack)) {
            w->bound = xpi_max(w->bound, bound);
            from = pending[--count];
        } else if (count > MAX_DEPTH || next->u - from.u <= 1.0 / (1 << MAX_DEPTH) ||
                   !find_match(w, (from.u + next->u) / 2, (from.foot.t + next->foot.t) / 2,
                               from.foot.t, next->foot.t, &pending[count++])) {
            return false;
        }
    }
    return true;
}

double xpi_span_gap(xpi_trace *trace, const xpi_fit_span *span, double slack)
{
    const xpi_trace_node *node = &trace->nodes.items[span->first];
    const xpi_trace_node *end = &trace->nodes.items[span->last];
    walk w = {
        .trace = trace,
        .curve = xpi_arc_of(node->at, span->out, span->in, end->at),
        .slack = slack,
    };
    match from = {.foot.velocity = w.curve.a}, to;
    for (; node < end; node++) {
        double t = from.foot.t, left = end->distance - node->distance;
        double guess = left > 0 ? t + (1 - t) * (node[1].distance - node->distance) / left : 1;
        bool is_last = node + 1 == end;
        w.segment = xpi_arc_after(node);
        from.velocity = w.segment.a;
        if (!find_match(&w, 1, is_last ? 1 : xpi_min(guess, 1), is_last ? 1 : t, 1, &to) ||
            !walk_segment(&w, from, &to))
            return INFINITY;
        from.foot = to.foot;
    }
    return w.bound;
}
