/* Fitting one path: the search, the guard that keeps a ring a ring, and the public calls. */
#include "base/context.h"
#include "base/number.h"
#include "geom/arguments.h"
#include "geom/crossings.h"
#include "geom/earth.h"
#include "geom/fit_parts.h"

/* A ring that a fit tangles is fitted again at a quarter of the tolerance, this often in all. */
#define ATTEMPTS 3

struct xpi_fitter {
    const xpsc_context *context;
    xpi_trace trace;
    xpi_search search;
    XPI_ARRAY(xpi_fit_piece) pieces;
    xpi_path_points points;
    xpi_path_points planar; /* A ring in the trace's units. */
    xpi_shape shape;
};

xpsc_status xpi_fitter_new(const xpsc_context *context, xpi_fitter **fitter, xpsc_error *err)
{
    *fitter = xpi_alloc_zeroed(context, 1, sizeof **fitter);
    if (!*fitter)
        return xpi_fail_memory(err);
    (*fitter)->context = context;
    return XPSC_OK;
}

void xpi_fitter_free(xpi_fitter *fitter)
{
    if (!fitter)
        return;
    const xpsc_context *context = fitter->context;
    xpi_free(context, fitter->trace.nodes.items);
    xpi_free(context, fitter->search.steps.items);
    xpi_free(context, fitter->search.arrivals.items);
    xpi_free(context, fitter->search.result.items);
    xpi_free(context, fitter->pieces.items);
    xpi_free(context, fitter->points.items);
    xpi_free(context, fitter->planar.items);
    xpi_shape_free(context, &fitter->shape);
    xpi_free(context, fitter);
}

static xpi_fit_piece piece_of(const xpi_trace *trace, const xpi_step *step)
{
    const xpi_fit_span *span = &step->span;
    xpsc_point scale = trace->scale;
    return (xpi_fit_piece){
        .kind = step->kind,
        .from = trace->nodes.items[span->first].index,
        .to = trace->nodes.items[span->last].index,
        .out = {span->out.x / scale.x, span->out.y / scale.y, span->out.z},
        .in = {span->in.x / scale.x, span->in.y / scale.y, span->in.z},
    };
}

static xpsc_path_point control_of(const xpsc_path_point *vertex, xpsc_vector handle)
{
    return xpi_control_at(xpi_add(xpi_place_of(vertex), xpi_from_above(handle)),
                          vertex->z + handle.z);
}

/* Write a piece's first vertex and its controls. Gives the end of them. */
static xpsc_path_point *put_piece(xpsc_path_point *out, xpsc_path path, const xpi_fit_piece *piece)
{
    const xpsc_path_point *from = &path.points[piece->from];
    *out++ = *from;
    if (piece->kind == XPI_PIECE_COPY) {
        for (size_t i = piece->from + 1; i < path.count && path.points[i].role == XPSC_CONTROL; i++)
            *out++ = path.points[i];
    } else if (piece->kind != XPI_PIECE_LINE) {
        *out++ = control_of(from, piece->out);
        *out++ = control_of(&path.points[piece->to], piece->in);
    }
    return out;
}

/* Turn the search's result into pieces and a path. */
static xpsc_status draw_result(xpi_fitter *fitter, xpsc_path path, xpi_fitted *fitted,
                               xpsc_error *err)
{
    xpi_trace *trace = &fitter->trace;
    size_t count = fitter->search.result.count;
    double tolerance = trace->settings.tolerance, deviation = 0;
    XPI_TRY(XPI_RESERVE(fitter->context, fitter->pieces, count, err));
    XPI_TRY(XPI_RESERVE(fitter->context, fitter->points, 3 * count + 1, err));
    xpsc_path_point *out = fitter->points.items;
    for (size_t i = 0; i < count; i++) {
        const xpi_step *step = &fitter->search.result.items[i];
        fitter->pieces.items[i] = piece_of(trace, step);
        out = put_piece(out, path, &fitter->pieces.items[i]);
        /* The search only showed the gap to be within the tolerance. Find a tighter bound to
         * report. */
        if (step->kind != XPI_PIECE_COPY && deviation < tolerance)
            deviation = xpi_max(deviation, xpi_span_gap(trace, &step->span, tolerance / 32));
    }
    if (!path.closed)
        *out++ = path.points[path.count - 1];
    *fitted = (xpi_fitted){
        .path = {fitter->points.items, (size_t)(out - fitter->points.items), path.closed},
        .pieces = fitter->pieces.items,
        .piece_count = count,
        .saved = fitter->search.saved,
        .deviation = xpi_min(deviation, tolerance),
    };
    return XPSC_OK;
}

/* Take a ring into the trace's units. It is valid until the next one. */
static xpsc_status make_planar(xpi_fitter *fitter, xpsc_path *ring, xpsc_error *err)
{
    const xpi_trace *trace = &fitter->trace;
    XPI_TRY(XPI_RESERVE(fitter->context, fitter->planar, ring->count, err));
    double last = trace->origin.x;
    for (size_t i = 0; i < ring->count; i++) {
        xpsc_vector place = xpi_trace_place(trace, &ring->points[i], &last);
        fitter->planar.items[i] = (xpsc_path_point){place.x, place.y, 0, ring->points[i].role, 0};
    }
    ring->points = fitter->planar.items;
    return XPSC_OK;
}

typedef struct ring_form {
    bool clockwise;
    xpi_crossings crossings;
} ring_form;

static xpsc_status examine(xpi_fitter *fitter, xpsc_path ring, ring_form *form, xpsc_error *err)
{
    XPI_TRY(make_planar(fitter, &ring, err));
    form->clockwise = xpsc_path_area(ring) < 0;
    return xpi_count_crossings(fitter->context, &fitter->shape, &ring, 1,
                               fitter->trace.settings.tolerance, &form->crossings, err);
}

/* Whether a fitted ring runs the same way round as it did, and crosses itself no more often. */
static xpsc_status keeps_its_form(xpi_fitter *fitter, xpsc_path original, xpsc_path result,
                                  bool *kept, xpsc_error *err)
{
    ring_form before, after;
    XPI_TRY(examine(fitter, result, &after, err));
    if (after.crossings == 0) {
        XPI_TRY(make_planar(fitter, &original, err));
        *kept = after.clockwise == (xpsc_path_area(original) < 0);
        return XPSC_OK;
    }
    XPI_TRY(examine(fitter, original, &before, err));
    *kept = after.clockwise == before.clockwise && after.crossings <= before.crossings &&
            after.crossings != XPI_TOO_MANY_CROSSINGS;
    return XPSC_OK;
}

static xpsc_status search(xpi_fitter *fitter, xpsc_path path, const xpi_fit_settings *settings,
                          xpsc_error *err)
{
    XPI_TRY(xpi_trace_set(fitter->context, &fitter->trace, path, settings, err));
    XPI_TRY(xpi_search_run(fitter->context, &fitter->search, &fitter->trace, err));
    size_t pieces = fitter->search.result.count;
    if (!path.closed || pieces == 0 || pieces >= 3)
        return XPSC_OK;
    /* Editors refuse a ring of fewer than three vertices. */
    xpi_trace_keep_thirds(&fitter->trace);
    return xpi_search_run(fitter->context, &fitter->search, &fitter->trace, err);
}

xpsc_status xpi_fit(xpi_fitter *fitter, xpsc_path path, const xpi_fit_settings *settings,
                    xpi_fitted *fitted, xpsc_error *err)
{
    *fitted = (xpi_fitted){.path = path};
    if (path.count < 3 || (settings->on_earth && xpi_is_polar(path)))
        return XPSC_OK;
    xpi_fit_settings attempt = *settings;
    for (int i = 0; i < ATTEMPTS; i++) {
        xpi_fitted result;
        bool kept = true;
        XPI_TRY(search(fitter, path, &attempt, err));
        if (fitter->search.result.count == 0)
            break;
        XPI_TRY(draw_result(fitter, path, &result, err));
        if (path.closed)
            XPI_TRY(keeps_its_form(fitter, path, result.path, &kept, err));
        if (kept) {
            *fitted = result;
            break;
        }
        attempt.tolerance /= 4;
    }
    return XPSC_OK;
}

static xpsc_status fit_once(const xpsc_context *context, xpsc_path path, double tolerance,
                            const xpsc_fit_options *options, bool on_earth, xpsc_path_builder *out,
                            double *deviation, xpsc_error *err)
{
    xpsc_fit_options chosen;
    XPI_TRY(on_earth ? xpi_require_earth_path(path, err) : xpi_require_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));
    if ((unsigned)chosen.target > XPSC_FIT_LINES)
        return xpi_fail_argument(err, "%d is not a target of fitting", (int)chosen.target);
    if (!(chosen.corner_angle >= 0 && chosen.corner_angle <= 180))
        return xpi_fail_argument(err, "the corner angle is %s, not from 0 to 180 degrees",
                                 xpi_number(chosen.corner_angle, 3).text);
    if (path.count > XPSC_GEOM_MAX_POINTS)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "too-many-points", "fit it in parts",
                        "the path passes the limit of %d points", XPSC_GEOM_MAX_POINTS);

    xpi_fit_settings settings = {tolerance, chosen.target, chosen.corner_angle,
                                 .on_earth = on_earth};
    xpi_fitter *fitter;
    xpi_fitted fitted;
    xpi_path_points points = {0}; /* A copy, since the input may be one of the builder's paths. */
    XPI_TRY(xpi_fitter_new(context, &fitter, err));
    xpsc_status status = xpi_fit(fitter, path, &settings, &fitted, err);
    for (size_t i = 0; status == XPSC_OK && i < fitted.path.count; i++)
        status = XPI_PUSH(context, points, fitted.path.points[i], err);
    if (status == XPSC_OK && deviation)
        *deviation = fitted.deviation;
    xpi_fitter_free(fitter);
    return xpi_deliver_path(context, status, &points, path.closed, out);
}

xpsc_status xpsc_path_fit(const xpsc_context *context, xpsc_path path, double tolerance,
                          const xpsc_fit_options *options, xpsc_path_builder *out,
                          double *deviation, xpsc_error *err)
{
    XPI_NEED(out, err);
    return fit_once(context, path, tolerance, options, false, out, deviation, err);
}

xpsc_status xpsc_earth_fit(const xpsc_context *context, xpsc_path path, double tolerance,
                           const xpsc_fit_options *options, xpsc_path_builder *out,
                           double *deviation, xpsc_error *err)
{
    XPI_NEED(out, err);
    return fit_once(context, path, tolerance, options, true, out, deviation, err);
}
