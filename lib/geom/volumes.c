/* Stations and boxes along a path, a grid inside one, and counting a visitor in and out. */
#include "base/context.h"
#include "geom/arguments.h"
#include "geom/length.h"
#include "geom/segments.h"
#include "geom/shape.h"
#include "geom/space.h"

/* The stations of a path, numbered from 0 to `steps`, which is its end. */
typedef struct stationing {
    xpi_ruler ruler;
    double spacing;
    size_t steps;
} stationing;

static xpsc_status start_stations(stationing *s, xpsc_path path, double spacing, double tolerance,
                                  xpsc_error *err)
{
    double length = 0;
    XPI_TRY(xpi_require_filled_path(path, err));
    XPI_TRY(xpi_require_positive(spacing, "the spacing", err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    XPI_TRY(xpsc_path_length(path, xpi_max(tolerance / 2, 1e-300), &length, err));

    /*
     * Without the allowance, rounding would decide the count when the spacing divides the length.
     */
    double allowance = xpi_max(tolerance, 1e-14 * length);
    double steps = length > 0 ? xpi_max(ceil((length - allowance) / spacing), 1) : 0;
    if (!(steps < XPSC_GEOM_MAX_POINTS))
        return xpi_fail_too_fine(err, "spacing");
    s->spacing = spacing;
    s->steps = (size_t)steps;
    xpi_ruler_start(&s->ruler, path, tolerance);
    return XPSC_OK;
}

static xpsc_position station_at(stationing *s, size_t number)
{
    return xpi_ruler_at(&s->ruler, number < s->steps ? (double)number * s->spacing : INFINITY);
}

xpsc_status xpsc_path_stations(xpsc_path path, double spacing, double tolerance,
                               xpsc_position *stations, size_t capacity, size_t *needed,
                               xpsc_error *err)
{
    XPI_NEED(needed && (stations || !capacity), err);
    *needed = 0;
    stationing s;
    XPI_TRY(start_stations(&s, path, spacing, tolerance, err));
    *needed = path.closed && s.steps > 0 ? s.steps : s.steps + 1;
    XPI_TRY(xpi_require_room(*needed, capacity, err));
    for (size_t i = 0; i < *needed; i++)
        stations[i] = station_at(&s, i);
    return XPSC_OK;
}

/* What a stretch of path covers, in the axes of its box. */
typedef struct cover {
    xpsc_point origin, forward;
    xpsc_box bounds;
    double low, high;
    double swing; /* The sine of the furthest that the path turns from `forward`. */
} cover;

static xpsc_point in_axes(xpsc_point forward, xpsc_point offset)
{
    return (xpsc_point){xpi_dot(forward, offset), xpi_cross(forward, offset)};
}

static void cover_direction(cover *c, xpsc_point direction)
{
    direction = in_axes(c->forward, xpi_unit(direction));
    c->swing = xpi_max(c->swing, direction.x < 0 ? 1 : fabs(direction.y));
}

static void cover_part(cover *c, const xpsc_segment *segment, double from, double to)
{
    /* Every direction of a cubic lies between those of the legs of its control polygon. */
    xpsc_cubic part = xpsc_cubic_part(&segment->curve, from, to);
    cover_direction(c, xpi_sub(part.p1, part.p0));
    cover_direction(c, xpi_sub(part.p2, part.p1));
    cover_direction(c, xpi_sub(part.p3, part.p2));

    xpsc_cubic turned = {in_axes(c->forward, xpi_sub(part.p0, c->origin)),
                         in_axes(c->forward, xpi_sub(part.p1, c->origin)),
                         in_axes(c->forward, xpi_sub(part.p2, c->origin)),
                         in_axes(c->forward, xpi_sub(part.p3, c->origin))};
    c->bounds = xpi_box_union(c->bounds, xpsc_cubic_bounds(&turned));

    xpsc_cubic profile = {{0, xpi_segment_height(segment, from)},
                          {0, xpi_handle_height(segment, from, to)},
                          {0, xpi_handle_height(segment, to, from)},
                          {0, xpi_segment_height(segment, to)}};
    xpsc_box heights = xpsc_cubic_bounds(&profile);
    c->low = xpi_min(c->low, heights.min.y);
    c->high = xpi_max(c->high, heights.max.y);
}

/* The direction in which a ring sets out. */
static xpsc_point first_direction(xpsc_path path)
{
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        if (!xpi_cubic_is_point(&segment.curve))
            return xpsc_cubic_tangent(&segment.curve, 0);
    return (xpsc_point){0, 0};
}

static cover cover_between(xpsc_path path, xpsc_position from, xpsc_position to)
{
    cover c = {from.point,      xpi_unit(xpi_sub(to.point, from.point)),
               xpi_box_empty(), INFINITY,
               -INFINITY,       0};
    if (xpi_dot(c.forward, c.forward) == 0)
        c.forward.x = 1;
    xpsc_segment segment;
    for (size_t cursor = from.index;
         cursor <= to.index && xpi_next_segment(path, &cursor, &segment);) {
        bool last = segment.index == to.index;
        cover_part(&c, &segment, segment.index == from.index ? from.t : 0, last ? to.t : 1);
        /* A box that ends on a corner covers the outside of that corner. */
        if (last && to.t == 0)
            cover_direction(&c, xpsc_cubic_tangent(&segment.curve, 0));
        if (last && to.t == 1 && path.closed)
            cover_direction(&c, first_direction(path));
    }
    return c;
}

static xpsc_volume volume_of(const cover *c, double width, double height, double tolerance)
{
    xpsc_point middle = xpi_lerp(c->bounds.min, c->bounds.max, 0.5);
    xpsc_point half = xpi_sub(c->bounds.max, middle);
    xpsc_point centre =
        xpi_along(xpi_along(c->origin, c->forward, middle.x), xpi_left(c->forward), middle.y);
    double overlap = xpi_max(tolerance / 2, 1e-14 * (xpi_norm(centre) + half.x));
    return (xpsc_volume){xpi_lifted(centre, (c->low + c->high) / 2),
                         c->forward,
                         {half.x + c->swing * width / 2 + overlap, half.y + width / 2,
                          (c->high - c->low + height) / 2}};
}

xpsc_status xpsc_path_volumes(xpsc_path path, double spacing, double width, double height,
                              double tolerance, xpsc_volume *volumes, size_t capacity,
                              size_t *needed, xpsc_error *err)
{
    XPI_NEED(needed && (volumes || !capacity), err);
    *needed = 0;
    XPI_TRY(xpi_require_positive(width, "the width", err));
    XPI_TRY(xpi_require_positive(height, "the height", err));
    stationing s;
    XPI_TRY(start_stations(&s, path, spacing, tolerance, err));
    *needed = s.steps;
    XPI_TRY(xpi_require_room(s.steps, capacity, err));
    xpsc_position from = station_at(&s, 0);
    for (size_t i = 0; i < s.steps; i++) {
        xpsc_position to = station_at(&s, i + 1);
        cover c = cover_between(path, from, to);
        volumes[i] = volume_of(&c, width, height, tolerance);
        from = to;
    }
    return XPSC_OK;
}

bool xpsc_volume_contains(const xpsc_volume *volume, xpsc_vector point)
{
    if (!volume)
        return false;
    xpsc_vector offset = xpi_sub3(point, volume->centre);
    xpsc_point local = in_axes(volume->forward, xpi_from_above(offset));
    return fabs(local.x) <= volume->extent.x && fabs(local.y) <= volume->extent.y &&
           fabs(offset.z) <= volume->extent.z;
}

static xpsc_status fill_shape(const xpsc_context *context, const xpi_shape *shape, xpsc_box bounds,
                              double spacing, double margin, xpsc_point *points, size_t capacity,
                              size_t *needed, xpsc_error *err)
{
    double columns = floor((bounds.max.x - bounds.min.x) / spacing) + 1;
    double rows = floor((bounds.max.y - bounds.min.y) / spacing) + 1;
    if (!(columns * rows <= XPSC_GEOM_MAX_POINTS))
        return xpi_fail_too_fine(err, "spacing");
    size_t count = 0, across = (size_t)columns, all = across * (size_t)rows;
    for (size_t i = 0; i < all; i++) {
        if (i % 65536 == 65535)
            XPI_TRY(xpi_progress(context, "", i, all, err));
        size_t row = i / across, column = i % across;
        xpsc_point point =
            xpi_along(bounds.min, (xpsc_point){(double)column, (double)row}, spacing);
        if (xpi_shape_contains(shape, point) && !xpi_shape_is_near(shape, point, margin) &&
            count++ < capacity)
            points[count - 1] = point;
    }
    *needed = count;
    return xpi_require_room(count, capacity, err);
}

xpsc_status xpsc_polygon_fill(const xpsc_context *context, const xpsc_path *rings, size_t count,
                              double spacing, double margin, xpsc_point *points, size_t capacity,
                              size_t *needed, xpsc_error *err)
{
    XPI_NEED(needed && (rings || !count) && (points || !capacity), err);
    *needed = 0;
    XPI_TRY(xpi_require_positive(spacing, "the spacing", err));
    XPI_TRY(xpi_require_positive(margin, "the margin", err));
    for (size_t i = 0; i < count; i++)
        XPI_TRY(xpi_require_path(rings[i], err));
    if (count == 0 || rings[0].count == 0)
        return XPSC_OK;

    xpi_shape shape = {0};
    xpsc_status status = xpi_shape_set_polygon(context, &shape, rings, count, err);
    if (status == XPSC_OK)
        status = fill_shape(context, &shape, xpsc_path_bounds(rings[0]), spacing, margin, points,
                            capacity, needed, err);
    xpi_shape_free(context, &shape);
    return status;
}

xpsc_passage xpsc_occupancy_count(xpsc_occupancy *occupancy, size_t begun, size_t ended)
{
    if (!occupancy)
        return XPSC_PASSAGE_NONE;
    bool was_inside = occupancy->overlaps > 0;
    size_t most = occupancy->overlaps + begun;
    occupancy->overlaps = most > ended ? most - ended : 0;
    if (was_inside == (occupancy->overlaps > 0))
        return XPSC_PASSAGE_NONE;
    return was_inside ? XPSC_PASSAGE_LEAVE : XPSC_PASSAGE_ENTER;
}

xpsc_passage xpsc_occupancy_move(xpsc_occupancy *occupancy, const xpsc_volume *volumes,
                                 size_t count, xpsc_vector position)
{
    if (!occupancy || (count && !volumes))
        return XPSC_PASSAGE_NONE;
    size_t overlaps = 0;
    for (size_t i = 0; i < count; i++)
        overlaps += xpsc_volume_contains(&volumes[i], position);
    return xpsc_occupancy_count(occupancy, overlaps, occupancy->overlaps);
}
