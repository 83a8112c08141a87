/* Hermite splines to and from paths. A tangent is the derivative at an end: three handles long. */
#include "geom/arguments.h"
#include "geom/segments.h"
#include "geom/space.h"

static xpsc_status require_vector(xpsc_vector vector, xpsc_error *err)
{
    XPI_TRY(xpi_require_point(xpi_from_above(vector), err));
    return xpi_require_number(vector.z, "a coordinate", err);
}

static xpsc_status require_spline(const xpsc_hermite_point *points, size_t count, xpsc_error *err)
{
    if (count > XPSC_GEOM_MAX_POINTS)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "too-many-points", "split the spline",
                        "the spline passes the limit of %d points", XPSC_GEOM_MAX_POINTS);
    for (size_t i = 0; i < count; i++) {
        XPI_TRY(require_vector(points[i].position, err));
        XPI_TRY(require_vector(points[i].arrive, err));
        XPI_TRY(require_vector(points[i].leave, err));
        if (points[i].interval != 0)
            XPI_TRY(xpi_require_positive(points[i].interval, "a key interval", err));
    }
    return XPSC_OK;
}

static xpsc_path_point point_at(xpsc_vector place, xpsc_role role)
{
    return (xpsc_path_point){place.x, place.y, place.z, role, 0};
}

/* Append a segment without its end, to an array that has room. */
static void put_segment(const xpsc_hermite_point *from, const xpsc_hermite_point *to,
                        xpi_path_points *out)
{
    double interval = from->interval != 0 ? from->interval : 1;
    xpsc_vector leave = xpi_times3(from->leave, interval),
                arrive = xpi_times3(to->arrive, interval);
    xpsc_vector chord = xpi_sub3(to->position, from->position);
    double rounding = 1e-14 * (xpi_norm3(from->position) + xpi_norm3(to->position));

    out->items[out->count++] = point_at(from->position, XPSC_VERTEX);
    if (xpi_norm3(xpi_sub3(leave, chord)) <= rounding &&
        xpi_norm3(xpi_sub3(arrive, chord)) <= rounding)
        return;
    out->items[out->count++] = point_at(xpi_along3(from->position, leave, 1.0 / 3), XPSC_CONTROL);
    out->items[out->count++] = point_at(xpi_along3(to->position, arrive, -1.0 / 3), XPSC_CONTROL);
}

xpsc_status xpsc_path_from_hermite(const xpsc_context *context, const xpsc_hermite_point *points,
                                   size_t count, bool closed, xpsc_path_builder *out,
                                   xpsc_error *err)
{
    XPI_NEED(out && (points || !count), err);
    XPI_TRY(require_spline(points, count, err));
    xpi_path_points path = {0};
    XPI_TRY(XPI_RESERVE(context, path, 3 * count, err));
    for (size_t i = 0; i < count; i++) {
        if (closed || i + 1 < count)
            put_segment(&points[i], &points[(i + 1) % count], &path);
        else
            path.items[path.count++] = point_at(points[i].position, XPSC_VERTEX);
    }
    return xpi_deliver_path(context, XPSC_OK, &path, closed, out);
}

/* The derivative at the start of a segment, or at its end. */
static xpsc_vector tangent_of(const xpsc_segment *segment, bool at_end)
{
    const xpsc_cubic *c = &segment->curve;
    const double *z = segment->z;
    if (!segment->curved)
        return xpi_lifted(xpi_sub(c->p3, c->p0), z[3] - z[0]);
    return xpi_times3(at_end ? xpi_lifted(xpi_sub(c->p3, c->p2), z[3] - z[2])
                             : xpi_lifted(xpi_sub(c->p1, c->p0), z[1] - z[0]),
                      3);
}

xpsc_status xpsc_path_to_hermite(xpsc_path path, xpsc_hermite_point *points, size_t capacity,
                                 size_t *needed, xpsc_error *err)
{
    XPI_NEED(needed && (points || !capacity), err);
    *needed = 0;
    XPI_TRY(xpi_require_path(path, err));
    size_t count = 0;
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *point = &path.points[i];
        if (point->role == XPSC_VERTEX && count++ < capacity)
            points[count - 1] = (xpsc_hermite_point){{point->x, point->y, point->z}, .interval = 1};
    }
    *needed = count;
    if (count == 0 || count > capacity)
        return xpi_require_room(count, capacity, err);

    xpsc_segment segment;
    for (size_t cursor = 0, i = 0; xpi_next_segment(path, &cursor, &segment); i++) {
        points[i].leave = tangent_of(&segment, false);
        points[(i + 1) % count].arrive = tangent_of(&segment, true);
    }
    if (!path.closed) {
        points[0].arrive = points[0].leave;
        points[count - 1].leave = points[count - 1].arrive;
    }
    return XPSC_OK;
}
