/*
 * The handles of one curve through a span of the trace.
 *
 * Gauss-Newton on a fixed number of samples, so a long span costs no more than a short one. It
 * minimises their distances from the curve's tangents, which takes a few rounds where alternating
 * between least squares and new parameters takes hundreds.
 */
#include "geom/fit_parts.h"

#define MIN_SAMPLES 7
#define MAX_SAMPLES 28
#define MAX_UNKNOWNS 6
#define MAX_ROUNDS 24
#define MAX_STALLS 4

/* How the two handles move with one unknown. */
typedef struct unknown {
    xpsc_vector out, in;
} unknown;

typedef struct problem {
    xpsc_vector from, to;
    double length, tolerance;
    xpsc_vector samples[MAX_SAMPLES];
    xpi_foot feet[MAX_SAMPLES];
    unknown unknowns[MAX_UNKNOWNS];
    size_t sample_count, unknown_count;
} problem;

static void take_samples(problem *p, const xpi_trace *trace, const xpi_fit_span *span)
{
    size_t segments = span->last - span->first;
    size_t count = segments > MAX_SAMPLES ? MAX_SAMPLES : MIN_SAMPLES + 2 * (segments - 1);
    p->sample_count = count < MAX_SAMPLES ? count : MAX_SAMPLES;
    double start = trace->nodes.items[span->first].distance, travelled = 0;
    double spacing = p->length / (double)p->sample_count;
    xpsc_vector last = p->from;
    for (size_t i = 0; i < p->sample_count; i++) {
        p->samples[i] =
            xpi_trace_point(trace, span->first, span->last, start + ((double)i + 0.5) * spacing);
        travelled += xpi_norm3(xpi_sub3(p->samples[i], last));
        p->feet[i].t = travelled;
        last = p->samples[i];
    }
    travelled += xpi_norm3(xpi_sub3(p->to, last));
    for (size_t i = 0; i < p->sample_count; i++)
        p->feet[i].t /= travelled;
}

/* Let the handles move in every direction, in the given proportions. */
static void add_free_unknowns(problem *p, bool flat, double out, double in)
{
    static const xpsc_vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (size_t i = 0; i < (flat ? 2U : 3U); i++)
        p->unknowns[p->unknown_count++] =
            (unknown){xpi_times3(axes[i], out), xpi_times3(axes[i], in)};
}

/* Add the unknowns of one handle, and give its first guess. */
static xpsc_vector add_handle(problem *p, bool flat, const xpi_trace_node *node,
                              xpi_freedom freedom, bool leaving)
{
    xpsc_vector direction = xpi_times3(node->heading, leaving ? 1 : -1), none = {0, 0, 0};
    if (freedom == XPI_HANDLE_TANGENT && !xpi_is_zero3(direction)) {
        p->unknowns[p->unknown_count++] =
            leaving ? (unknown){direction, none} : (unknown){none, direction};
    } else {
        add_free_unknowns(p, flat, leaving, !leaving);
        direction = xpi_sub3(p->samples[leaving ? 0 : p->sample_count - 1], node->at);
    }
    double norm = xpi_norm3(direction);
    return norm > 0 ? xpi_times3(direction, p->length / (3 * norm)) : none;
}

/* Start from the quadratic that passes through the middle sample. */
static void add_quadratic(problem *p, bool flat, xpi_fit_span *span)
{
    xpsc_vector chord = xpi_sub3(p->to, p->from);
    xpsc_vector middle = xpi_sub3(p->samples[p->sample_count / 2], p->from);
    span->out = xpi_along3(xpi_times3(middle, 4.0 / 3), chord, -1.0 / 3);
    span->in = xpi_along3(span->out, chord, -2.0 / 3);
    add_free_unknowns(p, flat, 1, 1);
}

/* Drop each sample on the curve, and give the widest gap. */
static double find_feet(problem *p, const xpi_fit_span *span)
{
    xpi_arc arc = xpi_arc_of(p->from, span->out, span->in, p->to);
    double widest = 0;
    for (size_t i = 0; i < p->sample_count; i++) {
        /*
         * A curve that is still far off needs only rough nearest points. They are kept off its very
         * ends, where it may have no direction.
         */
        double precision = xpi_max(p->tolerance / 16, xpi_norm3(p->feet[i].gap) / 8);
        p->feet[i] = xpi_arc_foot(&arc, p->samples[i], p->feet[i].t, 0.001, 0.999, precision);
        widest = xpi_max(widest, xpi_dot3(p->feet[i].gap, p->feet[i].gap));
    }
    return sqrt(widest);
}

/* Solve a symmetric system, given its upper triangle and with its right side as column `count`. */
static bool solve(double rows[MAX_UNKNOWNS][MAX_UNKNOWNS + 1], size_t count, double *values)
{
    for (size_t i = 0; i < count; i++) {
        if (!(rows[i][i] > 0))
            return false;
        for (size_t j = i + 1; j < count; j++) {
            double factor = rows[i][j] / rows[i][i];
            for (size_t k = j; k <= count; k++)
                rows[j][k] -= factor * rows[i][k];
        }
    }
    for (size_t i = count; i-- > 0;) {
        values[i] = rows[i][count];
        for (size_t j = i + 1; j < count; j++)
            values[i] -= rows[i][j] * values[j];
        values[i] /= rows[i][i];
    }
    return true;
}

/*
 * Move the handles by one round. Movement along the curve counts `damping` times as much as that
 * across it. Gives the root mean square gap that the move should leave, or INFINITY.
 */
static double improve(const problem *p, xpi_fit_span *span, double damping)
{
    double rows[MAX_UNKNOWNS][MAX_UNKNOWNS + 1] = {{0}}, slopes[MAX_UNKNOWNS], moves[MAX_UNKNOWNS];
    double squares = 0;
    size_t count = p->unknown_count;
    for (size_t i = 0; i < p->sample_count; i++) {
        const xpi_foot *foot = &p->feet[i];
        double t = foot->t, u = 1 - t, speed_squared = xpi_dot3(foot->velocity, foot->velocity);
        double discount = speed_squared > 0 ? (1 - damping) / speed_squared : 0;
        xpsc_vector terms[MAX_UNKNOWNS + 1];
        double along[MAX_UNKNOWNS + 1];
        for (size_t j = 0; j < count; j++)
            terms[j] = xpi_along3(xpi_times3(p->unknowns[j].out, 3 * u * u * t), p->unknowns[j].in,
                                  3 * u * t * t);
        terms[count] = foot->gap;
        for (size_t j = 0; j <= count; j++)
            along[j] = xpi_dot3(terms[j], foot->velocity);
        for (size_t j = 0; j < count; j++)
            for (size_t k = j; k <= count; k++)
                rows[j][k] += xpi_dot3(terms[j], terms[k]) - discount * along[j] * along[k];
        squares += xpi_dot3(foot->gap, foot->gap) - discount * along[count] * along[count];
    }
    for (size_t j = 0; j < count; j++)
        slopes[j] = rows[j][count];
    if (!solve(rows, count, moves))
        return INFINITY;
    for (size_t j = 0; j < count; j++) {
        span->out = xpi_along3(span->out, p->unknowns[j].out, -moves[j]);
        span->in = xpi_along3(span->in, p->unknowns[j].in, -moves[j]);
        squares -= slopes[j] * moves[j];
    }
    return sqrt(xpi_max(squares, 0) / (double)p->sample_count);
}

/* Leave the best handles found in `span`, and say whether the samples are within the tolerance. */
static bool descend(problem *p, xpi_trace *trace, xpi_fit_span *span)
{
    xpi_fit_span trial = *span;
    double best = INFINITY, last_promise = INFINITY, damping = 1e-2;
    for (size_t i = 0; i < p->sample_count; i++)
        p->feet[i].gap = (xpsc_vector){p->length / 16, 0, 0};
    for (int round = 0, stalls = 0; round < MAX_ROUNDS; round++) {
        double gap = find_feet(p, &trial);
        trace->work += p->sample_count;
        stalls = gap < 0.9 * best ? 0 : stalls + 1;
        if (gap < best) {
            best = gap;
            *span = trial;
        }
        /* Very different handles can give nearly one curve, so the way down may rise at first. */
        if (best < p->tolerance / 16 || stalls > (best > p->tolerance ? MAX_STALLS : 0))
            break;
        double promise = improve(p, &trial, damping);
        if (!(promise < xpi_max(p->tolerance, 0.85 * last_promise)))
            break;
        last_promise = promise;
        damping = xpi_clamp(promise / p->length / 100, 1e-13, 1e-2);
    }
    return best <= p->tolerance;
}

/*
 * If the span is one cubic that was cut up, the handles at each cut are in the ratio of the two
 * parts' shares of its parameter. That gives its own handles back, however fine the tolerance.
 */
static bool rejoin(const xpi_trace *trace, xpi_fit_span *span)
{
    const xpi_trace_node *first = &trace->nodes.items[span->first];
    const xpi_trace_node *last = &trace->nodes.items[span->last];
    double share = 1, whole = 1;
    for (const xpi_trace_node *node = first + 1; node < last; node++) {
        if (xpi_is_zero3(node->in) || xpi_is_zero3(node->out))
            return false;
        share *= xpi_norm3(node->out) / xpi_norm3(node->in);
        whole += share;
    }
    span->out = xpi_times3(first->out, whole);
    span->in = xpi_times3(last->in, whole / share);
    return last > first + 1;
}

static double snap(double value, double step)
{
    return step > 0 ? round(value / step) * step : value;
}

static xpsc_vector on_grid(const xpi_trace *trace, xpsc_vector handle)
{
    return (xpsc_vector){snap(handle.x, trace->grid.x), snap(handle.y, trace->grid.y),
                         snap(handle.z, trace->grid.z)};
}

/* Long handles make bumps, and one that points back makes a hook, even within the tolerance. */
static bool is_reasonable(const problem *p, xpsc_vector at, xpsc_vector handle, xpsc_vector sample)
{
    return xpi_dot3(handle, handle) <= p->length * p->length &&
           xpi_dot3(handle, xpi_sub3(sample, at)) >= 0;
}

/* Put the stored controls on the grid, and say whether they are fit to store. */
static bool round_handles(const problem *p, const xpi_trace *trace, xpi_fit_span *span,
                          xpi_freedom start, xpi_freedom end)
{
    if (start == XPI_HANDLE_QUADRATIC) {
        xpsc_vector control = on_grid(trace, xpi_times3(span->out, 1.5));
        span->out = xpi_times3(control, 2.0 / 3);
        span->in = xpi_along3(span->out, xpi_sub3(p->to, p->from), -2.0 / 3);
    } else {
        span->out = start == XPI_HANDLE_MIRRORED ? span->out : on_grid(trace, span->out);
        span->in = end == XPI_HANDLE_MIRRORED ? span->in : on_grid(trace, span->in);
    }
    return is_reasonable(p, p->from, span->out, p->samples[0]) &&
           is_reasonable(p, p->to, span->in, p->samples[p->sample_count - 1]);
}

/* Whether a multiple of the input's own handle is allowed. */
static bool obeys(xpsc_vector handle, xpi_freedom freedom)
{
    return freedom == XPI_HANDLE_FREE || (freedom == XPI_HANDLE_NONE && xpi_is_zero3(handle));
}

static bool is_close(xpi_trace *trace, const xpi_fit_span *span)
{
    return xpi_span_gap(trace, span, trace->settings.tolerance) <= trace->settings.tolerance;
}

bool xpi_span_fit(xpi_trace *trace, xpi_fit_span *span, xpi_freedom start, xpi_freedom end)
{
    const xpi_trace_node *from = &trace->nodes.items[span->first];
    const xpi_trace_node *to = &trace->nodes.items[span->last];
    /* What a file draws between two vertices in one place depends on its format. */
    if (from->at.x == to->at.x && from->at.y == to->at.y)
        return false;
    if (start == XPI_HANDLE_NONE && end == XPI_HANDLE_NONE)
        return is_close(trace, span);

    problem p;
    p.from = from->at;
    p.to = to->at;
    p.length = to->distance - from->distance;
    p.tolerance = trace->settings.tolerance;
    p.unknown_count = 0;
    take_samples(&p, trace, span);

    xpi_fit_span whole = *span;
    if (obeys(from->out, start) && obeys(to->in, end) && rejoin(trace, &whole) &&
        round_handles(&p, trace, &whole, start, end) && is_close(trace, &whole)) {
        *span = whole;
        return true;
    }
    if (start == XPI_HANDLE_QUADRATIC)
        add_quadratic(&p, trace->flat, span);
    if (start == XPI_HANDLE_TANGENT || start == XPI_HANDLE_FREE)
        span->out = add_handle(&p, trace->flat, from, start, true);
    if (end == XPI_HANDLE_TANGENT || end == XPI_HANDLE_FREE)
        span->in = add_handle(&p, trace->flat, to, end, false);
    return (p.unknown_count == 0 || descend(&p, trace, span)) &&
           round_handles(&p, trace, span, start, end) && is_close(trace, span);
}
