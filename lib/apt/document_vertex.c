/* Moving, inserting and deleting one vertex of a feature in a document. */
#include "apt/document.h"

#include "geom/earth.h"

/* A handle that a vertex lacks lies on it. */
typedef struct vertex {
    xpsc_point in, at, out;
    uint32_t tag;
} vertex;

/* One path as vertices, with room for one more. */
typedef struct outline {
    vertex *items;
    size_t count, chosen;
    bool closed;
} outline;

typedef xpsc_status vertex_edit(outline *path, xpsc_point value, xpsc_error *err);

static void unpack(xpsc_path path, size_t chosen, outline *made)
{
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *at = &path.points[i], *in = &path.points[(i ? i : path.count) - 1],
                              *out = i + 1 < path.count ? at + 1 : at;
        if (at->role != XPSC_VERTEX)
            continue;
        if (i == chosen)
            made->chosen = made->count;
        made->items[made->count++] =
            (vertex){xpi_place_of(in->role == XPSC_CONTROL ? in : at), xpi_place_of(at),
                     xpi_place_of(out->role == XPSC_CONTROL ? out : at), at->tag};
    }
}

static bool is_curved(const vertex *from, const vertex *to)
{
    return !xpi_same(from->out, from->at) || !xpi_same(to->in, to->at);
}

static xpsc_path pack(const outline *path, xpsc_path_point *points)
{
    size_t count = 0;
    for (size_t i = 0; i < path->count; i++) {
        const vertex *from = &path->items[i], *to = &path->items[(i + 1) % path->count];
        bool leaves = path->closed || i + 1 < path->count;
        points[count++] =
            (xpsc_path_point){.x = from->at.x, .y = from->at.y, .tag = leaves ? from->tag : 0};
        if (!leaves || !is_curved(from, to))
            continue;
        points[count++] =
            (xpsc_path_point){.x = from->out.x, .y = from->out.y, .role = XPSC_CONTROL};
        points[count++] = (xpsc_path_point){.x = to->in.x, .y = to->in.y, .role = XPSC_CONTROL};
    }
    return (xpsc_path){points, count, path->closed};
}

static xpsc_status edit_vertex(xpsc_apt_document *document, size_t index, size_t path, size_t point,
                               vertex_edit *edit, xpsc_point value, xpsc_error *err)
{
    const xpsc_apt_feature *old = xpsc_apt_document_feature(document, index);
    if (!old || path >= old->path_count)
        return xpi_fail_argument(err, "entry %zu has no path %zu", index, path);
    xpsc_path before = old->paths[path];
    XPI_TRY(xpsc_path_validate(before, err));
    if (point >= before.count || before.points[point].role != XPSC_VERTEX)
        return xpi_fail_argument(err, "point %zu of the path is not a vertex", point);

    const xpsc_context *context = document->context;
    outline shape = {.items = xpi_alloc(context, before.count + 1, sizeof(vertex)),
                     .closed = before.closed};
    xpsc_path_point *points = xpi_alloc(context, before.count + 3, sizeof *points);
    xpsc_path *paths = xpi_alloc(context, old->path_count, sizeof *paths);
    xpsc_status status = shape.items && points && paths ? XPSC_OK : xpi_fail_memory(err);
    if (status == XPSC_OK) {
        unpack(before, point, &shape);
        status = edit(&shape, value, err);
    }
    if (status == XPSC_OK) {
        xpsc_apt_feature feature = *old;
        feature.paths = memcpy(paths, old->paths, old->path_count * sizeof *paths);
        paths[path] = pack(&shape, points);
        status = xpsc_apt_document_set_feature(document, index, &feature, err);
    }
    xpi_free(context, shape.items);
    xpi_free(context, points);
    xpi_free(context, paths);
    return status;
}

static xpsc_status move(outline *path, xpsc_point to, xpsc_error *err)
{
    vertex *chosen = &path->items[path->chosen];
    if (!(fabs(to.x) <= 180 && fabs(to.y) <= 90))
        return xpi_fail_argument(err, "a vertex would be off the map");
    *chosen = (vertex){xpi_add(to, xpi_sub(chosen->in, chosen->at)), to,
                       xpi_add(to, xpi_sub(chosen->out, chosen->at)), chosen->tag};
    return XPSC_OK;
}

/* On the same side of 180 degrees as `other`. */
static xpsc_point beside(xpsc_point point, xpsc_point other)
{
    return (xpsc_point){xpsc_longitude_near(point.x, other.x), point.y};
}

/* The share of the segment is `value.x`. */
static xpsc_status split(outline *path, xpsc_point value, xpsc_error *err)
{
    vertex *from = &path->items[path->chosen], *to = &path->items[(path->chosen + 1) % path->count];
    double t = value.x;
    if (!path->closed && path->chosen + 1 == path->count)
        return xpi_fail_argument(err, "no segment leaves the last vertex of an open path");
    if (!(t > 0 && t < 1))
        return xpi_fail_argument(err, "a new vertex needs a t between 0 and 1");

    xpsc_cubic curve = {from->at, beside(from->out, from->at), beside(to->in, from->at),
                        beside(to->at, from->at)},
               first, second;
    xpsc_cubic_split(&curve, t, &first, &second);
    bool curved = is_curved(from, to);
    xpsc_point at =
        curved ? first.p3 : xpi_add(curve.p0, xpi_times(xpi_sub(curve.p3, curve.p0), t));
    at = beside(at, (xpsc_point){0, 0});
    vertex made = {curved ? beside(first.p2, at) : at, at, curved ? beside(second.p1, at) : at,
                   from->tag};
    if (!xpi_same(from->out, from->at))
        from->out = first.p1;
    if (!xpi_same(to->in, to->at))
        to->in = beside(second.p2, to->at);
    memmove(from + 2, from + 1, (path->count++ - path->chosen - 1) * sizeof *from);
    from[1] = made;
    return XPSC_OK;
}

static xpsc_status drop(outline *path, xpsc_point unused, xpsc_error *err)
{
    vertex *chosen = &path->items[path->chosen];
    (void)unused;
    if (path->count <= (path->closed ? 3u : 2u))
        return xpi_fail_argument(err, "a ring needs three vertices, and an open path two");
    memmove(chosen, chosen + 1, (--path->count - path->chosen) * sizeof *chosen);
    return XPSC_OK;
}

xpsc_status xpsc_apt_document_move_vertex(xpsc_apt_document *document, size_t index, size_t path,
                                          size_t point, xpsc_point to, xpsc_error *err)
{
    XPI_NEED(document, err);
    return edit_vertex(document, index, path, point, move, to, err);
}

xpsc_status xpsc_apt_document_insert_vertex(xpsc_apt_document *document, size_t index, size_t path,
                                            size_t point, double t, xpsc_error *err)
{
    XPI_NEED(document, err);
    return edit_vertex(document, index, path, point, split, (xpsc_point){t, 0}, err);
}

xpsc_status xpsc_apt_document_delete_vertex(xpsc_apt_document *document, size_t index, size_t path,
                                            size_t point, xpsc_error *err)
{
    XPI_NEED(document, err);
    return edit_vertex(document, index, path, point, drop, (xpsc_point){0, 0}, err);
}
