/* Paths in doubles: checking them, and drawing them with move, line, curve and close. */
#include <xpsc/path.h>

#include "base/memory.h"
#include <math.h>

xpsc_status xpsc_path_validate(xpsc_path path, xpsc_error *err)
{
    size_t controls = 0;
    if (path.count && !path.points)
        return xpi_fail_argument(err, "a path has %zu points but no array", path.count);
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *point = &path.points[i];
        bool last = i + 1 == path.count;
        if (!isfinite(point->x) || !isfinite(point->y) || !isfinite(point->z))
            return xpi_fail_argument(err, "point %zu of a path is not finite", i);
        if (point->role != XPSC_VERTEX && point->role != XPSC_CONTROL)
            return xpi_fail_argument(err, "point %zu of a path is neither vertex nor control", i);

        controls = point->role == XPSC_CONTROL ? controls + 1 : 0;
        if (controls && (i == 0 || (last && !path.closed)))
            return xpi_fail_argument(err, "point %zu of a path is a control, but must be a vertex",
                                     i);
        if (controls && controls != 2 && (last || point[1].role == XPSC_VERTEX))
            return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "control-count",
                            "give each segment no controls or exactly two",
                            "a path has %zu control%s between vertices, from point %zu", controls,
                            controls == 1 ? "" : "s", i + 1 - controls);
    }
    return XPSC_OK;
}

struct xpsc_path_builder {
    const xpsc_context *context;
    XPI_ARRAY(xpsc_path_point) points;
    XPI_ARRAY(xpsc_path) paths; /* Their pointers are set when they are asked for. */
    uint32_t tag;
    xpsc_error failure;
};

xpsc_status xpsc_path_builder_new(const xpsc_context *context, xpsc_path_builder **builder,
                                  xpsc_error *err)
{
    XPI_NEED(builder, err);
    *builder = xpi_alloc_zeroed(context, 1, sizeof **builder);
    if (!*builder)
        return xpi_fail_memory(err);
    (*builder)->context = context;
    return XPSC_OK;
}

void xpsc_path_builder_free(xpsc_path_builder *builder)
{
    if (!builder)
        return;
    xpi_free(builder->context, builder->points.items);
    xpi_free(builder->context, builder->paths.items);
    xpi_free(builder->context, builder);
}

void xpsc_path_builder_clear(xpsc_path_builder *builder)
{
    if (!builder)
        return;
    builder->points.count = builder->paths.count = 0;
    builder->tag = 0;
    builder->failure.status = XPSC_OK;
}

void xpsc_path_set_tag(xpsc_path_builder *builder, uint32_t tag)
{
    if (builder)
        builder->tag = tag;
}

static xpsc_status append(xpsc_path_builder *builder, const xpsc_path_point *points, size_t count)
{
    XPI_TRY(XPI_RESERVE(builder->context, builder->points, builder->points.count + count,
                        &builder->failure));
    if (count)
        memcpy(builder->points.items + builder->points.count, points, count * sizeof *points);
    builder->points.count += count;
    builder->paths.items[builder->paths.count - 1].count += count;
    return XPSC_OK;
}

static xpsc_status add(xpsc_path_builder *builder, xpsc_path path)
{
    XPI_TRY(builder->failure.status);
    XPI_TRY(xpsc_path_validate(path, &builder->failure));
    XPI_TRY(XPI_PUSH(builder->context, builder->paths, (xpsc_path){.closed = path.closed},
                     &builder->failure));
    return append(builder, path.points, path.count);
}

void xpsc_path_add(xpsc_path_builder *builder, xpsc_path path)
{
    if (builder)
        builder->failure.status = add(builder, path);
}

static xpsc_path_point point_at(xpsc_point at, xpsc_role role, uint32_t tag)
{
    return (xpsc_path_point){.x = at.x, .y = at.y, .role = role, .tag = tag};
}

void xpsc_path_move_to(xpsc_path_builder *builder, xpsc_point to)
{
    xpsc_path_point start = point_at(to, XPSC_VERTEX, builder ? builder->tag : 0);
    xpsc_path_add(builder, (xpsc_path){.points = &start, .count = 1});
}

/* The path being drawn. If there is none, that is the builder's failure. */
static xpsc_path *current(xpsc_path_builder *builder)
{
    if (!builder || builder->failure.status != XPSC_OK)
        return NULL;
    xpsc_path *path = builder->paths.count ? &builder->paths.items[builder->paths.count - 1] : NULL;
    if (path && path->count && !path->closed)
        return path;
    builder->failure.status = xpi_fail_argument(&builder->failure, "a path must start with a move");
    return NULL;
}

static void draw(xpsc_path_builder *builder, xpsc_path_point *points, size_t count)
{
    if (!current(builder))
        return;
    builder->points.items[builder->points.count - 1].tag = points[count - 1].tag = builder->tag;
    builder->failure.status = append(builder, points, count);
}

void xpsc_path_line_to(xpsc_path_builder *builder, xpsc_point to)
{
    xpsc_path_point end = point_at(to, XPSC_VERTEX, 0);
    draw(builder, &end, 1);
}

void xpsc_path_curve_to(xpsc_path_builder *builder, xpsc_point control1, xpsc_point control2,
                        xpsc_point to)
{
    xpsc_path_point points[] = {point_at(control1, XPSC_CONTROL, 0),
                                point_at(control2, XPSC_CONTROL, 0), point_at(to, XPSC_VERTEX, 0)};
    draw(builder, points, XPI_COUNT_OF(points));
}

void xpsc_path_close(xpsc_path_builder *builder)
{
    xpsc_path *path = current(builder);
    if (!path)
        return;
    xpsc_path_point *last = &builder->points.items[builder->points.count - 1];
    const xpsc_path_point *first = last - (path->count - 1);
    if (path->count > 1 && last->x == first->x && last->y == first->y) {
        path->count--;
        builder->points.count--;
    } else {
        last->tag = builder->tag;
    }
    path->closed = true;
}

xpsc_status xpsc_path_builder_paths(xpsc_path_builder *builder, const xpsc_path **paths,
                                    size_t *count, xpsc_error *err)
{
    XPI_NEED(builder && paths && count, err);
    const xpsc_path_point *points = builder->points.items;
    *paths = NULL;
    *count = 0;
    XPI_TRY(xpi_rethrow(&builder->failure, err));
    for (size_t i = 0; i < builder->paths.count; i++) {
        builder->paths.items[i].points = points;
        points += builder->paths.items[i].count;
        XPI_TRY(xpsc_path_validate(builder->paths.items[i], err));
    }
    *paths = builder->paths.items;
    *count = builder->paths.count;
    return XPSC_OK;
}
