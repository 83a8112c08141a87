/*
 * A strip of triangles along a path.
 *
 * The strip is a row of sections: level lines across the path, with a vertex at each end. They are
 * spaced so that both edges keep the tolerance. At a corner two runs share one mitred section where
 * that leaves their edges in place; otherwise each ends square and a wedge fills the outside.
 */
#include "base/context.h"
#include "geom/arguments.h"
#include "geom/length.h"
#include "geom/runs.h"
#include "geom/space.h"

#define SAMPLES 8
#define LEAST_SPAN 0x1p-40

/* Shares of the tolerance. What is left covers the error between samples. */
#define FOR_EDGES 0.85
#define FOR_JOINTS 0.05

struct xpsc_mesh {
    const xpsc_context *context;
    XPI_ARRAY(xpsc_mesh_vertex) vertices;
    XPI_ARRAY(uint32_t) indices;
    xpi_runs runs;
};

xpsc_status xpsc_mesh_new(const xpsc_context *context, xpsc_mesh **mesh, xpsc_error *err)
{
    XPI_NEED(mesh, err);
    *mesh = xpi_alloc_zeroed(context, 1, sizeof **mesh);
    if (!*mesh)
        return xpi_fail_memory(err);
    (*mesh)->context = context;
    return XPSC_OK;
}

void xpsc_mesh_free(xpsc_mesh *mesh)
{
    if (!mesh)
        return;
    xpi_free(mesh->context, mesh->vertices.items);
    xpi_free(mesh->context, mesh->indices.items);
    xpi_free(mesh->context, mesh->runs.items);
    xpi_free(mesh->context, mesh);
}

void xpsc_mesh_clear(xpsc_mesh *mesh)
{
    if (mesh)
        mesh->vertices.count = mesh->indices.count = 0;
}

const xpsc_mesh_vertex *xpsc_mesh_vertices(const xpsc_mesh *mesh, size_t *count)
{
    if (count)
        *count = mesh ? mesh->vertices.count : 0;
    return mesh ? mesh->vertices.items : NULL;
}

const uint32_t *xpsc_mesh_indices(const xpsc_mesh *mesh, size_t *count)
{
    if (count)
        *count = mesh ? mesh->indices.count : 0;
    return mesh ? mesh->indices.items : NULL;
}

typedef struct section {
    xpsc_vector centre, normal;
    xpsc_point side; /* Towards the left edge, in half widths. */
} section;

typedef struct strip {
    xpsc_mesh *mesh;
    xpsc_ribbon_options options;
    size_t most_vertices;
    uint32_t last; /* The left vertex of the last section; the right one follows it. */
    double travelled;
    xpsc_error *err;
} strip;

static xpsc_vector upward_unit(xpsc_vector a)
{
    double norm = xpi_norm3(a);
    return norm > 0 ? xpi_times3(a, 1 / norm) : (xpsc_vector){0, 0, 1};
}

static section section_at(const xpsc_segment *run, double t)
{
    /* A zero-length handle has no slope, so look just beside it. */
    double inner = xpi_same(run->curve.p0, run->curve.p1) ? xpi_max(t, 1e-6) : t;
    inner = xpi_same(run->curve.p2, run->curve.p3) ? xpi_min(inner, 1 - 1e-6) : inner;
    xpsc_point forward = xpsc_cubic_tangent(&run->curve, t);
    double speed = xpi_norm(xpsc_cubic_derivative(&run->curve, inner));
    return (section){
        xpi_lifted(xpi_cubic_point(&run->curve, t), xpi_segment_height(run, t)),
        upward_unit(xpi_lifted(xpi_times(forward, -xpi_segment_climb(run, inner)), speed)),
        xpi_left(forward)};
}

/* The point of a section at texture coordinate `u`. */
static xpsc_vector across(const strip *s, const section *at, double u)
{
    return xpi_along3(at->centre, xpi_lifted(at->side, 0), (0.5 - u) * s->options.width);
}

static xpsc_status put_vertex(strip *s, const section *at, double u)
{
    if (s->mesh->vertices.count >= s->most_vertices)
        return xpi_fail_too_fine(s->err, "tolerance");
    xpsc_mesh_vertex vertex = {across(s, at, u), at->normal, u,
                               s->travelled / s->options.texture_length};
    return XPI_PUSH(s->mesh->context, s->mesh->vertices, vertex, s->err);
}

/* Where the strip folds over itself a triangle would face down, so it is turned. */
static xpsc_status put_triangle(strip *s, uint32_t a, uint32_t b, uint32_t c)
{
    xpsc_mesh *mesh = s->mesh;
    const xpsc_mesh_vertex *vertices = mesh->vertices.items;
    double area = xpi_cross(xpi_from_above(xpi_sub3(vertices[b].position, vertices[a].position)),
                            xpi_from_above(xpi_sub3(vertices[c].position, vertices[a].position)));
    if (area == 0)
        return XPSC_OK;
    XPI_TRY(XPI_RESERVE(mesh->context, mesh->indices, mesh->indices.count + 3, s->err));
    mesh->indices.items[mesh->indices.count++] = a;
    mesh->indices.items[mesh->indices.count++] = area > 0 ? b : c;
    mesh->indices.items[mesh->indices.count++] = area > 0 ? c : b;
    return XPSC_OK;
}

static xpsc_status start_strip(strip *s, const section *at)
{
    s->last = (uint32_t)s->mesh->vertices.count;
    XPI_TRY(put_vertex(s, at, 0));
    return put_vertex(s, at, 1);
}

static xpsc_status extend_strip(strip *s, const section *at)
{
    uint32_t before = s->last;
    XPI_TRY(start_strip(s, at));
    XPI_TRY(put_triangle(s, before, before + 1, s->last + 1));
    return put_triangle(s, before, s->last + 1, s->last);
}

/* How far the edges of a span stray from straight lines. */
static double span_error(const strip *s, const xpsc_segment *run, double from, double to)
{
    section start = section_at(run, from), end = section_at(run, to), before = start;
    double squared = 0, doubtful = xpi_min(s->options.width, s->options.tolerance);
    for (int i = 1; i <= SAMPLES; i++) {
        section at = i < SAMPLES ? section_at(run, from + (to - from) * i / SAMPLES) : end;
        for (int u = 0; u <= 1; u++) {
            xpsc_vector origin = across(s, &start, u);
            squared = xpi_max(squared, xpi_gap_squared3(xpi_sub3(across(s, &end, u), origin),
                                                        xpi_sub3(across(s, &at, u), origin)));
        }
        /* Samples say little of what lies between them if the direction swings. */
        if (xpi_dot(before.side, at.side) < 0.98)
            squared = xpi_max(squared, doubtful * doubtful);
        before = at;
    }
    return sqrt(squared);
}

/* Extend the strip over a span of a run. The run ends on the section `end`. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by LEAST_SPAN */
static xpsc_status put_span(strip *s, const xpsc_segment *run, double from, double to,
                            const section *end)
{
    /* Error falls with the square of the step. */
    double allowed = FOR_EDGES * s->options.tolerance;
    double steps = run->curved ? sqrt(span_error(s, run, from, to) / allowed) : 0;
    if (!(steps < XPSC_GEOM_MAX_POINTS / 2.0))
        return xpi_fail_too_fine(s->err, "tolerance");
    if (steps > 1 && to - from > LEAST_SPAN) {
        int parts = steps > 6 ? 2 : (int)ceil(1.05 * steps);
        for (int i = 0; i < parts; i++)
            XPI_TRY(put_span(s, run, from + (to - from) * i / parts,
                             i + 1 < parts ? from + (to - from) * (i + 1) / parts : to, end));
        return XPSC_OK;
    }
    s->travelled +=
        xpi_length_in_space(run, from, to, s->options.tolerance / (double)s->mesh->runs.count);
    section at = to == 1 ? *end : section_at(run, to);
    return extend_strip(s, &at);
}

typedef struct corner {
    section before, after; /* The same, if `shared`. */
    section mitre;         /* Only the centre and normal, unless `mitred`. */
    bool shared, mitred;
} corner;

/* Whether a run can end on a section whose ends are moved along it by `shift`. */
static bool can_skew(const strip *s, const xpsc_segment *run, double shift)
{
    return shift <= (run->curved ? FOR_JOINTS * s->options.tolerance
                                 : xpi_distance(run->curve.p0, run->curve.p3) / 2);
}

static corner corner_between(const strip *s, const xpsc_segment *before, const xpsc_segment *after)
{
    corner c = {section_at(before, 1), section_at(after, 0), .shared = false};
    xpsc_point arrive = xpsc_cubic_tangent(&before->curve, 1);
    c.mitre = c.after;
    c.mitre.normal = upward_unit(xpi_along3(c.before.normal, c.after.normal, 1));
    c.mitred = xpi_mitre(arrive, xpsc_cubic_tangent(&after->curve, 0),
                         s->options.mitre_limit + 1e-12, &c.mitre.side);
    double shift = fabs(xpi_dot(c.mitre.side, arrive)) * s->options.width / 2;
    c.shared = c.mitred && can_skew(s, before, shift) && can_skew(s, after, shift) &&
               fabs(c.before.centre.z - c.after.centre.z) <= FOR_JOINTS * s->options.tolerance;
    if (c.shared)
        c.before = c.after = c.mitre;
    return c;
}

/* Start a new strip after a corner, and fan out from its centre to the outer ends of the two. */
static xpsc_status put_wedge(strip *s, const corner *c)
{
    uint32_t outside = xpi_cross(c->before.side, c->after.side) > 0, from = s->last + outside;
    uint32_t centre = (uint32_t)s->mesh->vertices.count;
    s->travelled += fabs(c->before.centre.z - c->after.centre.z);
    XPI_TRY(put_vertex(s, &c->mitre, 0.5));
    if (c->mitred) {
        XPI_TRY(put_vertex(s, &c->mitre, outside));
        XPI_TRY(put_triangle(s, centre, from, centre + 1));
        from = centre + 1;
    }
    XPI_TRY(start_strip(s, &c->after));
    return put_triangle(s, centre, from, s->last + outside);
}

static xpsc_status put_runs(strip *s, const xpsc_segment *runs, size_t count, bool closed)
{
    section start = closed ? corner_between(s, &runs[count - 1], runs).after : section_at(runs, 0);
    XPI_TRY(start_strip(s, &start));
    for (size_t i = 0; i < count; i++) {
        corner c = {.before = section_at(&runs[i], 1), .shared = true};
        if (closed || i + 1 < count)
            c = corner_between(s, &runs[i], &runs[(i + 1) % count]);
        XPI_TRY(put_span(s, &runs[i], 0, 1, &c.before));
        if (!c.shared)
            XPI_TRY(put_wedge(s, &c));
    }
    return XPSC_OK;
}

static xpsc_status read_options(xpsc_ribbon_options *ours, const xpsc_ribbon_options *theirs,
                                xpsc_error *err)
{
    XPI_TRY(xpi_sized_read(ours, sizeof *ours, theirs, err));
    if (ours->mitre_limit == 0)
        ours->mitre_limit = 4;
    if (ours->texture_length == 0)
        ours->texture_length = 1;
    XPI_TRY(xpi_require_positive(ours->width, "the width", err));
    XPI_TRY(xpi_require_tolerance(ours->tolerance, err));
    XPI_TRY(xpi_require_mitre_limit(ours->mitre_limit, err));
    XPI_TRY(xpi_require_positive(ours->texture_length, "the texture length", err));
    return xpi_require_number(1 / ours->texture_length, "one over the texture length", err);
}

xpsc_status xpsc_mesh_add_ribbon(xpsc_mesh *mesh, xpsc_path path,
                                 const xpsc_ribbon_options *options, xpsc_error *err)
{
    XPI_NEED(mesh && options, err);
    size_t vertices = mesh->vertices.count, indices = mesh->indices.count;
    strip s = {mesh, .most_vertices = vertices + XPSC_GEOM_MAX_POINTS, .err = err};
    XPI_TRY(read_options(&s.options, options, err));
    XPI_TRY(xpi_require_path(path, err));
    if (vertices > UINT32_MAX - XPSC_GEOM_MAX_POINTS)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "too-many-points", "start another mesh",
                        "the mesh would pass the limit of 32-bit indices");

    mesh->runs.count = 0;
    xpsc_status status = xpi_runs_of(mesh->context, path, &mesh->runs, err);
    if (status == XPSC_OK && mesh->runs.count)
        status = put_runs(&s, mesh->runs.items, mesh->runs.count, path.closed);
    if (status != XPSC_OK) {
        mesh->vertices.count = vertices;
        mesh->indices.count = indices;
    }
    return status;
}
