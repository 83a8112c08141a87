/*
 * Cubics to polylines with close to the fewest points.
 *
 * An arc of curvature k and length s strays k s^2 / 8 from its chord, so the ideal steps are equal
 * in the integral of sqrt(k). That is only an estimate, poor at inflections and cusps. So every
 * step is checked against a true bound; one that fails is shortened, and the rest is divided anew.
 */
#include "geom/arguments.h"
#include "geom/segments.h"
#include "geom/space.h"

#define MAX_CELLS 64

/* A step in t that is taken whatever its error, so that rounding cannot stall the walk. */
#define LEAST_STEP 1e-12

/* `out` and `in` are the handles, both pointing forwards. */
XPI_INLINE double flatness_squared(xpsc_point chord, xpsc_point out, xpsc_point in)
{
    double squared = xpi_dot(chord, chord);
    if (!(squared > 1e-140))
        return xpi_max(xpi_dot(out, out), xpi_dot(in, in));

    /* Across the chord the curve is 3/4 (1 - s^2) (mean + s skew), for s from -1 to 1. */
    double first = xpi_cross(chord, out), second = xpi_cross(in, chord);
    double mean = fabs(first + second) / 2, skew = fabs(first - second) / 2;
    double across = mean + (skew < 1.54 * mean ? skew * skew / (4 * mean) : 0.385 * skew);

    /* Along it, the curve passes an end by at most 3/4 of what a control does. */
    double ahead = xpi_dot(chord, out), behind = xpi_dot(chord, in);
    double beyond = xpi_max(xpi_max(-xpi_min(ahead, behind), xpi_max(ahead, behind) - squared), 0);
    return 0.5625 * (across * across + beyond * beyond) / squared;
}

double xpi_flatness_squared(const xpsc_cubic *curve)
{
    return flatness_squared(xpi_sub(curve->p3, curve->p0), xpi_sub(curve->p1, curve->p0),
                            xpi_sub(curve->p3, curve->p2));
}

/* A walk along one cubic, in the units of the tolerance. */
typedef struct walk {
    xpi_powers powers;
    const xpsc_segment *climbing; /* If heights count and are not all the same. */
    double limit;                 /* The square of the tolerance. */
    double t;
    xpsc_point place, velocity;

    size_t cells, cell;
    double effort[MAX_CELLS + 1]; /* The ideal number of steps up to t = i / cells. */
    double spent, stride;         /* Of effort: up to `t`, and for each of the steps left. */
    double steps_left;
} walk;

static void divide_the_rest(walk *w)
{
    double rest = w->effort[w->cells] - w->spent;
    w->steps_left = xpi_max(ceil(rest), 1);
    w->stride = rest / w->steps_left;
}

static void tabulate_effort(walk *w, double tolerance)
{
    /* More steps need a finer table, or many of them would fail their check. */
    double relative = xpi_powers_size(&w->powers) / tolerance;
    w->cells = relative < 2e3 ? 8 : relative < 3e4 ? 16 : relative < 5e5 ? 32 : MAX_CELLS;
    double width = 1 / (double)w->cells, weight = 1.02 * width / sqrt(8 * tolerance);
    w->effort[0] = 0;
    for (size_t i = 0; i < w->cells; i++) {
        double t = ((double)i + 0.5) * width;
        xpsc_point velocity = xpi_velocity(&w->powers, t);
        double bend = fabs(xpi_cross(velocity, xpi_acceleration(&w->powers, t)));
        double speed = xpi_norm(velocity);
        w->effort[i + 1] = w->effort[i] + (speed > 0 ? weight * sqrt(bend / speed) : 0);
    }
}

static double spatial_flatness_squared(const walk *w, double to, xpsc_point chord, xpsc_point out,
                                       xpsc_point in)
{
    double start = xpi_segment_height(w->climbing, w->t), end = xpi_segment_height(w->climbing, to);
    double first = xpi_handle_height(w->climbing, w->t, to) - start;
    double second = end - xpi_handle_height(w->climbing, to, w->t);
    xpsc_vector line = xpi_lifted(chord, end - start);
    return 0.5625 * xpi_max(xpi_gap_squared3(line, xpi_lifted(out, first)),
                            xpi_gap_squared3(line, xpi_lifted(in, second)));
}

static xpsc_status start_walk(walk *w, const xpsc_cubic *curve, xpsc_point scale,
                              const xpsc_segment *climbing, double tolerance, xpsc_error *err)
{
    xpi_powers powers = xpi_powers_of(curve);
    w->powers = xpi_powers_scaled(&powers, scale);
    w->climbing = climbing;
    w->t = w->spent = 0;
    w->cell = 0;
    w->place = (xpsc_point){0, 0};
    w->velocity = w->powers.a;
    tabulate_effort(w, tolerance);
    if (!(w->effort[w->cells] < XPSC_GEOM_MAX_POINTS))
        return xpi_fail_too_fine(err, "tolerance");
    divide_the_rest(w);
    tolerance = xpi_max(tolerance, 1e-14 * xpi_powers_size(&w->powers));
    w->limit = tolerance * tolerance;
    return XPSC_OK;
}

/* The t that the table proposes next. */
XPI_INLINE double propose(walk *w)
{
    w->steps_left--;
    if (w->steps_left < 1)
        return 1;
    w->spent += w->stride;
    while (w->cell + 1 < w->cells && w->effort[w->cell + 1] < w->spent)
        w->cell++;
    double before = w->effort[w->cell], within = w->effort[w->cell + 1] - before;
    double t = ((double)w->cell + (w->spent - before) / within) / (double)w->cells;
    return t > w->t && t < 1 ? t : 1;
}

/* Move `w->t` on by one step. The walk is over when it is 1. */
XPI_INLINE void take_step(walk *w)
{
    double proposed = propose(w), t = proposed;
    for (;;) {
        xpsc_point place = xpi_displacement(&w->powers, t), velocity = xpi_velocity(&w->powers, t);
        double third = (t - w->t) * (1.0 / 3);
        xpsc_point chord = xpi_sub(place, w->place);
        xpsc_point out = xpi_times(w->velocity, third), in = xpi_times(velocity, third);
        double error = w->climbing ? spatial_flatness_squared(w, t, chord, out, in)
                                   : flatness_squared(chord, out, in);
        if (XPI_LIKELY(!(error > w->limit)) || t - w->t < LEAST_STEP) {
            w->place = place;
            w->velocity = velocity;
            break;
        }
        t = w->t + (t - w->t) * xpi_max(0.98 * sqrt(sqrt(w->limit / error)), 0.1);
    }
    w->t = t;
    if (t != proposed) {
        double at = t * (double)w->cells;
        w->cell = (size_t)xpi_min(at, (double)w->cells - 1);
        double before = w->effort[w->cell];
        w->spent = before + (w->effort[w->cell + 1] - before) * (at - (double)w->cell);
        divide_the_rest(w);
    }
}

xpsc_status xpsc_cubic_flatten(const xpsc_cubic *curve, double tolerance, xpsc_point *points,
                               size_t capacity, size_t *needed, xpsc_error *err)
{
    XPI_NEED(curve && needed && (points || !capacity), err);
    *needed = 0;
    XPI_TRY(xpi_require_cubic(curve, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    walk w;
    XPI_TRY(start_walk(&w, curve, (xpsc_point){1, 1}, NULL, tolerance, err));
    size_t count = 0;
    for (;; take_step(&w)) {
        if (count == XPSC_GEOM_MAX_POINTS)
            return xpi_fail_too_fine(err, "tolerance");
        if (count < capacity)
            points[count] = xpi_cubic_point(curve, w.t);
        count++;
        if (w.t == 1)
            break;
    }
    *needed = count;
    return xpi_require_room(count, capacity, err);
}

xpsc_status xpi_flatten_segment(const xpsc_context *context, const xpsc_segment *segment,
                                xpsc_point scale, bool heights, double tolerance,
                                xpi_path_points *out, xpsc_error *err)
{
    const xpsc_cubic *curve = &segment->curve;
    const double *z = segment->z;
    XPI_TRY(XPI_PUSH(context, *out, xpi_vertex_at(curve->p0, z[0], segment->tag), err));
    if (!segment->curved)
        return XPSC_OK;

    bool level = z[0] == z[1] && z[0] == z[2] && z[0] == z[3];
    walk w;
    XPI_TRY(start_walk(&w, curve, scale, heights && !level ? segment : NULL, tolerance, err));
    xpi_powers powers = xpi_powers_of(curve);
    for (size_t count = 0; count < XPSC_GEOM_MAX_POINTS; count++) {
        take_step(&w);
        if (w.t == 1)
            return XPSC_OK;
        xpsc_point place = xpi_add(curve->p0, xpi_displacement(&powers, w.t));
        double height = level ? z[0] : xpi_segment_height(segment, w.t);
        XPI_TRY(XPI_PUSH(context, *out, xpi_vertex_at(place, height, segment->tag), err));
    }
    return xpi_fail_too_fine(err, "tolerance");
}

static xpsc_status flatten(const xpsc_context *context, xpsc_path path, double tolerance,
                           xpi_path_points *out, xpsc_error *err)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        XPI_TRY(
            xpi_flatten_segment(context, &segment, (xpsc_point){1, 1}, false, tolerance, out, err));
        if (out->count >= XPSC_GEOM_MAX_POINTS)
            return xpi_fail_too_fine(err, "tolerance");
    }
    if (path.closed || path.count == 0)
        return XPSC_OK;
    return XPI_PUSH(context, *out, *xpi_last_vertex(path), err);
}

xpsc_status xpsc_path_flatten(const xpsc_context *context, xpsc_path path, double tolerance,
                              xpsc_path_builder *out, xpsc_error *err)
{
    XPI_NEED(out, err);
    XPI_TRY(xpi_require_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    xpi_path_points points = {0};
    xpsc_status status = flatten(context, path, tolerance, &points, err);
    return xpi_deliver_path(context, status, &points, path.closed, out);
}
