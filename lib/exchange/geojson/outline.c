/* Flattening, closing and winding paths for GeoJSON, and recognising the result. */
#include "exchange/geojson/outline.h"

#include "geom/earth.h"

#define OUR_ROUNDING 0.6e-8 /* Degrees that a coordinate may differ by as we write it. */
#define HEIGHT_ROUNDING 0.001

/* Twice a ring's signed area, in square degrees. */
static double ring_turn(xpsc_path ring)
{
    double sum = 0;
    xpsc_point from = {0, 0};
    for (size_t i = 1; i < ring.count; i++) {
        xpsc_point to = xpi_sub(xpi_place_of(&ring.points[i]), xpi_place_of(ring.points));
        to.x = xpi_longitude_near(to.x, from.x);
        sum += xpi_cross(from, to);
        from = to;
    }
    /* A ring that does not come back to its longitude goes round a pole. */
    return fabs(from.x) > 180 ? from.x * ring.points[0].y : sum;
}

static void reverse(xpsc_path_point *points, size_t count)
{
    for (size_t i = 0, j = count - 1; i < j; i++, j--) {
        xpsc_path_point point = points[i];
        points[i] = points[j];
        points[j] = point;
    }
}

void xpi_outline_reverse(xpi_outline *outline, size_t index)
{
    xpi_outline_part *part = &outline->parts.items[index];
    xpsc_path_point *points = outline->points.items + part->first;
    reverse(points, part->count);
    for (size_t i = 0; i + 1 < part->count; i++)
        points[i].tag = points[i + 1].tag;
    part->reversed = !part->reversed;
}

void xpi_outline_reverse_rings(xpi_outline *outline)
{
    for (size_t i = 0; i < outline->parts.count; i++)
        if (outline->parts.items[i].geometry == XPSC_GEOMETRY_AREA)
            xpi_outline_reverse(outline, i);
}

void xpi_outline_wind(xpi_outline *outline, size_t index)
{
    const xpi_outline_part *part = &outline->parts.items[index];
    if (part->geometry == XPSC_GEOMETRY_AREA &&
        ring_turn(xpi_outline_path(outline, index)) * (part->hole ? -1 : 1) < 0)
        xpi_outline_reverse(outline, index);
}

void xpi_outline_start_at(xpi_outline *outline, size_t index, size_t start)
{
    const xpi_outline_part *part = &outline->parts.items[index];
    xpsc_path_point *points = outline->points.items + part->first;
    size_t corners = part->count - 1;
    if (!start)
        return;
    reverse(points, start);
    reverse(points + start, corners - start);
    reverse(points, corners);
    points[corners] = points[0];
}

/* Drop repeated points from `first` on, and tell whether any point lies beyond 180 degrees. */
static bool tidy(xpi_path_points *points, size_t first)
{
    size_t kept = first;
    bool beyond = false;
    for (size_t i = first; i < points->count; i++) {
        const xpsc_path_point *point = &points->items[i];
        kept -=
            kept > first && xpi_same(xpi_place_of(point), xpi_place_of(&points->items[kept - 1]));
        beyond |= fabs(point->x) > 180;
        points->items[kept++] = *point;
    }
    points->count = kept;
    return beyond;
}

static xpsc_status add_points(const xpsc_context *context, xpi_outline *outline, xpsc_path path,
                              xpsc_error *err)
{
    for (size_t i = 0; i < path.count; i++) {
        xpsc_path_point point = path.points[i];
        point.x = xpi_longitude_near(point.x, 0);
        XPI_TRY(XPI_PUSH(context, outline->points, point, err));
        XPI_TRY(xpi_outline_end_part(context, outline, XPSC_GEOMETRY_POINTS, false, err));
    }
    return XPSC_OK;
}

/* Finish the points from `first` on as a line or ring. A degenerate one is padded to be legal. */
static xpsc_status close_part(const xpsc_context *context, xpi_outline *outline, size_t first,
                              xpsc_geometry geometry, bool closed, bool *beyond, xpsc_error *err)
{
    xpi_path_points *points = &outline->points;
    bool ring = geometry == XPSC_GEOMETRY_AREA, hole = ring && outline->parts.count;
    xpsc_path_point start = points->items[first];
    if (closed || ring) {
        *beyond |= fabs(start.x - points->items[points->count - 1].x) > 180;
        XPI_TRY(XPI_PUSH(context, *points, start, err));
    }
    *beyond |= tidy(points, first);
    while (points->count - first < (ring ? 4 : 2))
        XPI_TRY(XPI_PUSH(context, *points, start, err));
    XPI_TRY(xpi_outline_end_part(context, outline, geometry, hole, err));
    xpi_outline_wind(outline, outline->parts.count - 1);
    return XPSC_OK;
}

xpsc_status xpi_outline_set(const xpsc_context *context, xpi_outline *outline,
                            xpsc_geometry geometry, const xpsc_path *paths, size_t count,
                            double tolerance, bool heights, xpsc_error *err)
{
    bool beyond = false;
    xpi_outline_clear(outline);
    for (size_t i = 0; i < count; i++) {
        size_t first = outline->points.count;
        if (geometry == XPSC_GEOMETRY_POINTS) {
            XPI_TRY(add_points(context, outline, paths[i], err));
        } else if (paths[i].count) {
            XPI_TRY(
                xpi_earth_flatten(context, paths[i], tolerance, heights, &outline->points, err));
            XPI_TRY(close_part(context, outline, first, geometry, paths[i].closed, &beyond, err));
        }
    }
    return beyond ? xpi_outline_cut(context, outline, err) : XPSC_OK;
}

double xpi_outline_rounding(const xpi_outline *outline)
{
    /* Five decimals are a metre. On a single point they are more likely to have been typed. */
    double steps = outline->points.count > 1 ? 1e5 : 1e6;
    for (size_t i = 0; i < 2 * outline->points.count && steps < 1e8;) {
        const xpsc_path_point *point = &outline->points.items[i / 2];
        double value = (i % 2 ? point->y : point->x) * steps;
        if (fabs(value - round(value)) < steps * 1e-10)
            i++;
        else
            steps *= 10;
    }
    return steps < 1e8 ? 0.5 / steps + OUR_ROUNDING : OUR_ROUNDING;
}

bool xpi_outline_same_heights(const xpi_outline *made, const xpi_outline *found)
{
    bool given = false, same = true;
    for (size_t i = 0; i < found->points.count; i++) {
        given |= found->points.items[i].z != 0;
        same &= fabs(found->points.items[i].z - made->points.items[i].z) <= HEIGHT_ROUNDING;
    }
    return same || !given;
}

static bool runs_match(xpsc_path made, xpsc_path found, bool backwards, double slack)
{
    for (size_t i = 0; i < made.count; i++) {
        const xpsc_path_point *a = &made.points[i];
        const xpsc_path_point *b = &found.points[backwards ? found.count - 1 - i : i];
        if (!(fabs(a->x - b->x) <= slack && fabs(a->y - b->y) <= slack))
            return false;
    }
    return true;
}

bool xpi_outline_has_same_parts(const xpi_outline *made, const xpi_outline *found)
{
    for (size_t i = 0; i < made->parts.count && i < found->parts.count; i++) {
        const xpi_outline_part *a = &made->parts.items[i], *b = &found->parts.items[i];
        if (a->geometry != b->geometry || a->hole != b->hole || a->count != b->count)
            return false;
    }
    return made->parts.count == found->parts.count;
}

bool xpi_outline_matches(const xpi_outline *made, const xpi_outline *found, bool heights)
{
    if (!xpi_outline_has_same_parts(made, found) ||
        (heights && !xpi_outline_same_heights(made, found)))
        return false;
    double slack = xpi_outline_rounding(found);
    for (size_t i = 0; i < made->parts.count; i++) {
        xpsc_path ours = xpi_outline_path(made, i), theirs = xpi_outline_path(found, i);
        bool ring = made->parts.items[i].geometry == XPSC_GEOMETRY_AREA;
        if (!runs_match(ours, theirs, false, slack) &&
            !(ring && runs_match(ours, theirs, true, slack)))
            return false;
    }
    return true;
}
