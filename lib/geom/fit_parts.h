/*
 * The parts of the fitter.
 *
 *     fit_trace.c   the input in the tolerance's units, with its corners
 *     fit_curve.c   one curve for a span of the trace, by least squares on a few samples
 *     fit_gap.c     proof that the curve is within the tolerance of the whole span
 *     fit_search.c  the cheapest sequence of such curves
 */
#ifndef XPI_GEOM_FIT_PARTS_H
#define XPI_GEOM_FIT_PARTS_H

#include "geom/fit.h"
#include "geom/space.h"

XPI_INLINE xpsc_vector xpi_add3(xpsc_vector a, xpsc_vector b)
{
    return (xpsc_vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

XPI_INLINE bool xpi_is_zero3(xpsc_vector a)
{
    return a.x == 0 && a.y == 0 && a.z == 0;
}

/* A vertex of the input. */
typedef struct xpi_trace_node {
    xpsc_vector at;
    xpsc_vector in, out; /* Its controls less `at`, or zero. */
    xpsc_vector heading; /* The unit tangent; zero at a corner or an end. */
    double distance;     /* From the start, roughly. */
    uint32_t index;      /* In the input's points. */
    uint32_t stop;       /* The next node that must be kept. */
    bool curved;         /* The segment that leaves it has controls. */
    bool kept;
} xpi_trace_node;

typedef struct xpi_trace {
    XPI_ARRAY(xpi_trace_node) nodes; /* A ring repeats its first node at the end. */
    xpi_fit_settings settings;
    xpsc_point origin, scale; /* A place in the trace is (input - origin) * scale. */
    xpsc_vector grid;         /* The settings' grid, scaled. */
    double noise;             /* Handles that differ by no more are the same. */
    bool closed, flat;
    uint64_t work; /* Points compared so far. */
} xpi_trace;

/* The path has at least one segment. */
xpsc_status xpi_trace_set(const xpsc_context *context, xpi_trace *trace, xpsc_path path,
                          const xpi_fit_settings *settings, xpsc_error *err);

/* Where an input point lies. `*last` is the x of the one before, which longitudes run on from. */
xpsc_vector xpi_trace_place(const xpi_trace *trace, const xpsc_path_point *point, double *last);

/* Also keep the nodes a third and two thirds of the way through. */
void xpi_trace_keep_thirds(xpi_trace *trace);

/* The node, from `first` to `last`, that is last to lie no further than `distance` along. */
uint32_t xpi_trace_find(const xpi_trace *trace, uint32_t first, uint32_t last, double distance);

/* The point about `distance` along, between the nodes `first` and `last`. */
xpsc_vector xpi_trace_point(const xpi_trace *trace, uint32_t first, uint32_t last, double distance);

/* A cubic in space, in powers of t: start + a t + b t^2 + c t^3. */
typedef struct xpi_arc {
    xpsc_vector start, a, b, c;
} xpi_arc;

/* With no handles it is a line, at constant speed. */
XPI_INLINE xpi_arc xpi_arc_of(xpsc_vector from, xpsc_vector out, xpsc_vector in, xpsc_vector to)
{
    xpsc_vector chord = xpi_sub3(to, from);
    if (xpi_is_zero3(out) && xpi_is_zero3(in))
        return (xpi_arc){.start = from, .a = chord};
    xpsc_vector a = xpi_times3(out, 3);
    xpsc_vector b = xpi_times3(xpi_along3(xpi_add3(chord, in), out, -2), 3);
    return (xpi_arc){from, a, b, xpi_sub3(xpi_sub3(chord, a), b)};
}

/* The segment that leaves a node. */
XPI_INLINE xpi_arc xpi_arc_after(const xpi_trace_node *node)
{
    return xpi_arc_of(node->at, node->out, node[1].in, node[1].at);
}

XPI_INLINE xpsc_vector xpi_arc_point(const xpi_arc *arc, double t)
{
    return xpi_along3(arc->start, xpi_along3(arc->a, xpi_along3(arc->b, arc->c, t), t), t);
}

XPI_INLINE xpsc_vector xpi_arc_velocity(const xpi_arc *arc, double t)
{
    return xpi_along3(arc->a, xpi_along3(xpi_times3(arc->b, 2), arc->c, 3 * t), t);
}

/* Where a point falls on an arc. */
typedef struct xpi_foot {
    double t;
    xpsc_vector gap; /* From the point to the arc. */
    xpsc_vector velocity;
} xpi_foot;

/* Slide from `t`, staying from `low` to `high`, until within `precision` of the nearest place. */
xpi_foot xpi_arc_foot(const xpi_arc *arc, xpsc_vector point, double t, double low, double high,
                      double precision);

/* A line or curve from one node to a later one. */
typedef struct xpi_fit_span {
    uint32_t first, last;
    xpsc_vector out, in;
} xpi_fit_span;

/*
 * A bound on the distance, both ways, between a span's curve and the trace that it stands for, or
 * INFINITY if that is not within the tolerance. It is at most about `slack` above the truth.
 */
double xpi_span_gap(xpi_trace *trace, const xpi_fit_span *span, double slack);

/* What may be done with a handle. */
typedef enum xpi_freedom {
    XPI_HANDLE_NONE,
    XPI_HANDLE_MIRRORED, /* It is given: the mirror image of its vertex's other handle. */
    XPI_HANDLE_TANGENT,  /* Along its node's heading, if that has one. */
    XPI_HANDLE_FREE,
    XPI_HANDLE_QUADRATIC /* At both ends: the two handles point at one control. */
} xpi_freedom;

/* Choose the span's handles, on the grid, and say whether its curve is within the tolerance. */
bool xpi_span_fit(xpi_trace *trace, xpi_fit_span *span, xpi_freedom start, xpi_freedom end);

/* The ways to arrive at a node, by the handle that is left there. */
typedef enum xpi_arrival {
    XPI_ARRIVE_PLAIN,
    XPI_ARRIVE_MATCHED, /* With the mirror image of the input's outgoing handle. */
    XPI_ARRIVE_TANGENT,
    XPI_ARRIVE_FREE,
    XPI_ARRIVALS
} xpi_arrival;

/* The last piece of a way from the start to some node. */
typedef struct xpi_step {
    xpi_fit_span span;
    xpi_piece_kind kind;
    uint32_t previous, opening; /* The step before it, and the first of its way. */
    uint32_t points;            /* The stored size so far, without the vertex that it ends on. */
    uint32_t changes;           /* Breaks ties: copies count nothing, and kinks count most. */
} xpi_step;

typedef struct xpi_arrivals {
    uint32_t best[XPI_ARRIVALS];  /* The cheapest step of each kind to a node, or 0. */
    uint32_t ahead[XPI_ARRIVALS]; /* The least `points` of one that ends well beyond it. */
} xpi_arrivals;

typedef struct xpi_search {
    XPI_ARRAY(xpi_step) steps;
    XPI_ARRAY(xpi_arrivals) arrivals;
    XPI_ARRAY(xpi_step) result; /* In order. Empty if the input is as small. */
    uint32_t saved;             /* The points by which it is smaller than the input. */
} xpi_search;

xpsc_status xpi_search_run(const xpsc_context *context, xpi_search *search, xpi_trace *trace,
                           xpsc_error *err);

#endif
