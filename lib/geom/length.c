/*
 * Arc length and its inverse, by adaptive Gauss-Kronrod quadrature of the speed.
 *
 * The speed is smooth except where the curve nearly stops. A kink there could hide between the
 * nodes and fool the error estimate, so the curve is first cut at such places.
 */
#include "geom/length.h"
#include "geom/arguments.h"
#include "geom/roots.h"
#include "geom/segments.h"

#define MAX_DEPTH 30

/* The two rules can agree by chance, so their difference must be well within what is allowed. */
#define SAFETY 16

/* Half of the 15 Kronrod nodes on (-1, 1); every second one is also a node of the 7-point rule. */
static const struct {
    double node, kronrod, gauss;
} rule[8] = {
    {0.991455371120812639, 0.022935322010529225, 0},
    {0.949107912342758525, 0.063092092629978553, 0.129484966168869693},
    {0.864864423359769073, 0.104790010322250184, 0},
    {0.741531185599394440, 0.140653259715525919, 0.279705391489276668},
    {0.586087235467691130, 0.169004726639267903, 0},
    {0.405845151377397167, 0.190350578064785410, 0.381830050505118945},
    {0.207784955007898468, 0.204432940075298892, 0},
    {0, 0.209482141084727828 / 2, 0.417959183673469388 / 2}, /* Visited from both sides. */
};

typedef struct arc {
    xpi_powers powers;
    xpi_powers scaled;            /* By the stretch at the start. */
    const xpi_stretch *stretch;   /* NULL in the plane. */
    const xpsc_segment *climbing; /* NULL unless heights count. */
    double cuts[2];
    size_t cut_count;
    double noise; /* What rounding alone puts in an error estimate. */
} arc;

static arc arc_of(const xpi_powers *powers, const xpi_stretch *stretch)
{
    arc made = {.powers = *powers, .stretch = stretch};
    made.scaled = stretch ? xpi_powers_scaled(powers, xpi_stretch_at(stretch, 0)) : *powers;
    made.cut_count = xpi_slow_points(&made.scaled, made.cuts);
    made.noise = 4e-15 * xpi_powers_size(&made.scaled);
    return made;
}

XPI_INLINE double speed_at(const arc *curve, double t)
{
    xpsc_point velocity = xpi_velocity(&curve->powers, t);
    if (curve->stretch)
        velocity = xpi_scaled(
            velocity, xpi_stretch_at(curve->stretch, xpi_displacement(&curve->powers, t).y));
    double climb = curve->climbing ? xpi_segment_climb(curve->climbing, t) : 0;
    return sqrt(xpi_dot(velocity, velocity) + climb * climb);
}

/*
 * Where the curve nearly stops, the speed is a V with a rounded tip. Give the length that the tip
 * adds if it is at `t` and so much narrower than `span` that the nodes could miss it.
 */
static double hidden_length(const arc *curve, double t, double span)
{
    xpsc_point velocity = xpi_velocity(&curve->scaled, t);
    xpsc_point acceleration = xpi_acceleration(&curve->scaled, t);
    double squared = xpi_dot(acceleration, acceleration),
           across = xpi_cross(velocity, acceleration);
    if (!(64 * xpi_dot(velocity, velocity) < squared * span * span))
        return 0;
    return across * across / (squared * sqrt(squared));
}

/* `allowed` is the error allowed for each unit of t. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH */
static double integrate(const arc *curve, double from, double to, double allowed, int depth)
{
    double half = (to - from) / 2, middle = from + half, fine = 0, coarse = 0;
    for (size_t i = 0; i < XPI_COUNT_OF(rule); i++) {
        double step = half * rule[i].node;
        double pair = speed_at(curve, middle - step) + speed_at(curve, middle + step);
        fine += rule[i].kronrod * pair;
        coarse += rule[i].gauss * pair;
    }
    double span = to - from;
    double error = fabs(fine - coarse) / 2 +
                   (hidden_length(curve, from, span) + hidden_length(curve, to, span)) / span;
    if (!(error > allowed / SAFETY + curve->noise + 1e-14 * fine) || depth == MAX_DEPTH)
        return fine * half;
    return integrate(curve, from, middle, allowed, depth + 1) +
           integrate(curve, middle, to, allowed, depth + 1);
}

/* The error is in proportion to the span, so that spans which add up to 1 keep the tolerance. */
static double span_length(const arc *curve, double from, double to, double tolerance)
{
    double length = 0;
    for (size_t i = 0; i < curve->cut_count; i++) {
        if (curve->cuts[i] > from && curve->cuts[i] < to) {
            length += integrate(curve, from, curve->cuts[i], tolerance, 0);
            from = curve->cuts[i];
        }
    }
    return length + integrate(curve, from, to, tolerance, 0);
}

double xpi_stretched_length(const xpi_powers *powers, const xpi_stretch *stretch, double tolerance)
{
    arc curve = arc_of(powers, stretch);
    return span_length(&curve, 0, 1, tolerance);
}

double xpi_cubic_length(const xpsc_cubic *curve, double tolerance)
{
    xpi_powers powers = xpi_powers_of(curve);
    return xpi_stretched_length(&powers, NULL, tolerance);
}

double xpi_length_in_space(const xpsc_segment *segment, double from, double to, double tolerance)
{
    xpi_powers powers = xpi_powers_of(&segment->curve);
    arc curve = arc_of(&powers, NULL);
    const double *z = segment->z;
    curve.climbing = segment;
    curve.noise += 1e-14 * (fabs(z[1] - z[0]) + fabs(z[2] - z[1]) + fabs(z[3] - z[2]));
    return span_length(&curve, from, to, tolerance);
}

xpsc_status xpsc_cubic_length(const xpsc_cubic *curve, double tolerance, double *length,
                              xpsc_error *err)
{
    XPI_NEED(curve && length, err);
    XPI_TRY(xpi_require_cubic(curve, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    *length = xpi_cubic_length(curve, tolerance);
    return XPSC_OK;
}

static double segment_length(const xpsc_segment *segment, double tolerance)
{
    return segment->curved ? xpi_cubic_length(&segment->curve, tolerance)
                           : xpi_distance(segment->curve.p0, segment->curve.p3);
}

xpsc_status xpsc_path_length(xpsc_path path, double tolerance, double *length, xpsc_error *err)
{
    XPI_NEED(length, err);
    XPI_TRY(xpi_require_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    *length = 0;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        *length += segment_length(&segment, tolerance / xpi_most_cubics(path));
    return XPSC_OK;
}

/* Move on within a cubic to `target`, by Newton's method inside a bracket. */
static void advance_in_cubic(xpi_ruler *ruler, double target)
{
    xpi_powers powers = xpi_powers_of(&ruler->segment.curve);
    arc curve = arc_of(&powers, NULL);
    double low = ruler->t, at_low = ruler->travelled, high = 1;
    double t = low + (1 - low) * (target - at_low) / (ruler->length - at_low);
    for (int step = 0; step < 100; step++) {
        double reached = at_low + span_length(&curve, low, t, ruler->tolerance);
        ruler->t = t;
        ruler->travelled = reached;
        if (fabs(reached - target) <= ruler->tolerance + curve.noise)
            return;
        if (reached < target) {
            low = t;
            at_low = reached;
        } else {
            high = t;
        }
        double next = t + (target - reached) / speed_at(&curve, t);
        t = next > low && next < high ? next : (low + high) / 2;
    }
}

static bool enter_next_segment(xpi_ruler *ruler)
{
    if (!xpi_next_segment(ruler->path, &ruler->cursor, &ruler->segment))
        return false;
    ruler->start += ruler->length;
    ruler->length = segment_length(&ruler->segment, ruler->tolerance);
    ruler->t = ruler->travelled = 0;
    return true;
}

void xpi_ruler_start(xpi_ruler *ruler, xpsc_path path, double tolerance)
{
    /* Errors come from each cubic passed, from the steps in the last, and from stopping short. */
    *ruler = (xpi_ruler){.path = path, .tolerance = tolerance / (xpi_most_cubics(path) + 2)};
    xpsc_point start = xpi_place_of(path.points);
    ruler->segment.curve = xpi_cubic_line(start, start);
    enter_next_segment(ruler);
}

xpsc_position xpi_ruler_at(xpi_ruler *ruler, double length)
{
    while (length >= ruler->start + ruler->length && enter_next_segment(ruler))
        continue;
    double target = length - ruler->start;
    if (target >= ruler->length) {
        ruler->t = 1;
        ruler->travelled = ruler->length;
    } else if (target > ruler->travelled) {
        if (ruler->segment.curved)
            advance_in_cubic(ruler, target);
        else
            ruler->t = target / ruler->length;
    }
    return (xpsc_position){ruler->segment.index, ruler->t,
                           xpi_cubic_point(&ruler->segment.curve, ruler->t)};
}

xpsc_status xpsc_path_at_lengths(xpsc_path path, const double *lengths, size_t count,
                                 double tolerance, xpsc_position *positions, xpsc_error *err)
{
    XPI_NEED(!count || (lengths && positions), err);
    XPI_TRY(xpi_require_filled_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    for (size_t i = 0; i < count; i++) {
        XPI_TRY(xpi_require_number(lengths[i], "a length", err));
        if (i > 0 && lengths[i] < lengths[i - 1])
            return xpi_fail_argument(err, "length %zu is less than the one before", i);
    }
    xpi_ruler ruler;
    xpi_ruler_start(&ruler, path, tolerance);
    for (size_t i = 0; i < count; i++)
        positions[i] = xpi_ruler_at(&ruler, lengths[i]);
    return XPSC_OK;
}

xpsc_status xpsc_cubic_at_length(const xpsc_cubic *curve, double length, double tolerance,
                                 double *t, xpsc_error *err)
{
    XPI_NEED(curve && t, err);
    xpsc_path_point points[4];
    xpsc_position position;
    XPI_TRY(xpsc_path_at_lengths(xpsc_cubic_as_path(curve, points), &length, 1, tolerance,
                                 &position, err));
    *t = position.t;
    return XPSC_OK;
}
