/*
 * The path at a fixed distance from another.
 *
 * The offset of a cubic is no cubic, so it is fitted: the ends and their directions are exact, the
 * handle lengths are by least squares, and a span that errs is halved. Error is measured between
 * points of equal t. That bounds the distance both ways, and needs no care where the offset has a
 * cusp of its own: as a function of t it is smooth there, and a handle just turns negative.
 */
#include "geom/arguments.h"
#include "geom/runs.h"

#define SAMPLES 16
#define LEAST_SPAN 0x1p-40

/* Shares of the tolerance. What is left covers the error between samples. */
#define FOR_FITTING 0.7
#define FOR_JOINTS 0.1

typedef struct offsetter {
    const xpsc_context *context;
    double distance, mitre_limit, tolerance;
    xpi_path_points out;
    xpsc_error *err;
} offsetter;

static xpsc_status put(offsetter *o, xpsc_path_point point)
{
    if (o->out.count >= XPSC_GEOM_MAX_POINTS)
        return xpi_fail_too_fine(o->err, "tolerance");
    return XPI_PUSH(o->context, o->out, point, o->err);
}

static xpsc_point beside(const offsetter *o, xpsc_point place, xpsc_point direction)
{
    return xpi_along(place, xpi_left(direction), o->distance);
}

/* Move the controls, which start on the ends, along their directions to match the samples best. */
static void fit_handles(xpsc_cubic *fit, xpsc_point leave, xpsc_point arrive,
                        const xpsc_point *samples)
{
    double own = 0, shared = 0, first = 0, second = 0;
    for (int i = 1; i < SAMPLES; i++) {
        double t = (double)i / SAMPLES, u = 1 - t;
        double weight1 = 3 * u * u * t, weight2 = 3 * u * t * t;
        xpsc_point miss = xpi_sub(samples[i], xpi_cubic_point(fit, t));
        own += weight1 * weight1;
        shared += weight1 * weight2 * xpi_dot(leave, arrive);
        first += weight1 * xpi_dot(miss, leave);
        second += weight2 * xpi_dot(miss, arrive);
    }
    double determinant = own * own - shared * shared;
    fit->p1 = xpi_along(fit->p0, leave, (first * own - second * shared) / determinant);
    fit->p2 = xpi_along(fit->p3, arrive, (second * own - first * shared) / determinant);
}

/* Fit one cubic to a span, and give its error. */
static double fit_span(const offsetter *o, const xpsc_cubic *curve, double from, double to,
                       xpsc_cubic *fit)
{
    xpsc_point samples[SAMPLES + 1], directions[SAMPLES + 1];
    for (int i = 0; i <= SAMPLES; i++) {
        double t = from + (to - from) * i / SAMPLES;
        directions[i] = xpsc_cubic_tangent(curve, t);
        samples[i] = beside(o, xpi_cubic_point(curve, t), directions[i]);
    }
    *fit = (xpsc_cubic){samples[0], samples[0], samples[SAMPLES], samples[SAMPLES]};
    fit_handles(fit, directions[0], directions[SAMPLES], samples);

    double error = 0;
    for (int i = 1; i <= SAMPLES; i++) {
        error = xpi_max(error, xpi_distance(samples[i], xpi_cubic_point(fit, (double)i / SAMPLES)));
        /* Samples say little of what lies between them if the direction swings. */
        if (xpi_dot(directions[i - 1], directions[i]) < 0.9)
            error = xpi_max(error, 2 * fabs(o->distance));
    }
    return error;
}

/* Put the controls and the end of each cubic of a span. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by LEAST_SPAN */
static xpsc_status put_span(offsetter *o, const xpsc_segment *run, double from, double to)
{
    /* Beside a near stop, rounding blurs the direction by up to a part in 10^7. */
    double blur = to - from < 1e-4 ? 1e-7 : 1e-12;
    double noise = 100 * xpi_cubic_rounding(&run->curve) + blur * fabs(o->distance);
    xpsc_cubic fit;
    if (fit_span(o, &run->curve, from, to, &fit) > xpi_max(FOR_FITTING * o->tolerance, noise) &&
        to - from > LEAST_SPAN) {
        XPI_TRY(put_span(o, run, from, (from + to) / 2));
        return put_span(o, run, (from + to) / 2, to);
    }
    XPI_TRY(put(o, xpi_control_at(fit.p1, 0)));
    XPI_TRY(put(o, xpi_control_at(fit.p2, 0)));
    return put(o, xpi_vertex_at(fit.p3, 0, run->tag));
}

/* Whether a line can have its end moved to a mitre `shift` further on. */
static bool can_slide(const xpsc_segment *run, double shift)
{
    return !run->curved && -shift <= xpi_distance(run->curve.p0, run->curve.p3) / 2;
}

/* The vertices from the end of one run's offset to the start of the next's. Gives their number. */
static size_t corner_between(const offsetter *o, const xpsc_segment *before,
                             const xpsc_segment *after, xpsc_point corner[3])
{
    xpsc_point arrive = xpsc_cubic_tangent(&before->curve, 1);
    xpsc_point leave = xpsc_cubic_tangent(&after->curve, 0);
    xpsc_point start = beside(o, after->curve.p0, leave), mitre;
    corner[0] = beside(o, before->curve.p3, arrive);
    if (xpi_distance(corner[0], start) <= FOR_JOINTS * o->tolerance)
        return 1;

    size_t count = 1;
    if (xpi_mitre(arrive, leave, o->mitre_limit, &mitre)) {
        double shift = o->distance * xpi_dot(mitre, arrive);
        mitre = xpi_along(after->curve.p0, mitre, o->distance);
        if (can_slide(before, shift) && can_slide(after, shift)) {
            corner[0] = mitre;
            return 1;
        }
        if (shift > 0)
            corner[count++] = mitre;
    }
    corner[count++] = start;
    return count;
}

static xpsc_status put_runs(offsetter *o, const xpsc_segment *runs, size_t count, bool closed)
{
    xpsc_point corner[3] = {beside(o, runs->curve.p0, xpsc_cubic_tangent(&runs->curve, 0))};
    size_t corners = closed ? corner_between(o, &runs[count - 1], runs, corner) : 1;
    XPI_TRY(put(o, xpi_vertex_at(corner[corners - 1], 0, runs->tag)));

    for (const xpsc_segment *run = runs; run < runs + count; run++) {
        if (run->curved) {
            XPI_TRY(put_span(o, run, 0, 1));
            o->out.count--; /* The corner starts with this vertex. */
        }
        const xpsc_segment *next = run + 1 < runs + count ? run + 1 : closed ? runs : NULL;
        corner[0] = beside(o, run->curve.p3, xpsc_cubic_tangent(&run->curve, 1));
        corners = next ? corner_between(o, run, next, corner) : 1;
        for (size_t i = 0; i < corners; i++)
            XPI_TRY(
                put(o, xpi_vertex_at(corner[i], 0, (next && i + 1 == corners ? next : run)->tag)));
    }
    if (closed)
        o->out.count--; /* A ring does not repeat its first vertex. */
    return XPSC_OK;
}

xpsc_status xpsc_path_offset(const xpsc_context *context, xpsc_path path, double distance,
                             double mitre_limit, double tolerance, xpsc_path_builder *out,
                             xpsc_error *err)
{
    XPI_NEED(out, err);
    XPI_TRY(xpi_require_path(path, err));
    XPI_TRY(xpi_require_number(distance, "the distance", err));
    XPI_TRY(xpi_require_mitre_limit(mitre_limit, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));

    offsetter o = {context, distance, mitre_limit, tolerance, .err = err};
    xpi_runs runs = {0};
    xpsc_status status = xpi_runs_of(context, path, &runs, err);
    if (status == XPSC_OK)
        status = runs.count ? put_runs(&o, runs.items, runs.count, path.closed)
                            : xpi_fail_argument(err, "a path of no length has no sides");
    xpi_free(context, runs.items);
    return xpi_deliver_path(context, status, &o.out, path.closed, out);
}
