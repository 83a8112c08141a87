/* Flattening, closing and winding paths for GeoJSON, and recognising the result. */
#include "exchange/geojson/outline.h"

#include "geom/earth.h"

/* Degrees that a coordinate may differ by: as we write it, and at the seven decimals of GDAL. */
#define OUR_ROUNDING 0.6e-8
#define GIS_ROUNDING 0.56e-7
#define HEIGHT_ROUNDING 0.001

double xpi_ring_turn(xpsc_path ring)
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
    for (size_t i = 0; i + 1 < count; i++)
        points[i].tag = points[i + 1].tag;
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

    xpsc_path part = {points->items + first, points->count - first, false};
    if (ring && xpi_ring_turn(part) * (hole ? -1 : 1) < 0)
        reverse(points->items + first, part.count);
    return xpi_outline_end_part(context, outline, geometry, hole, err);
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

static bool has_seven_decimals(double degrees)
{
    return fabs(degrees * 1e7 - round(degrees * 1e7)) < 1e-3;
}

static bool runs_match(xpsc_path made, xpsc_path found, bool backwards, double slack, bool heights)
{
    for (size_t i = 0; i < made.count; i++) {
        const xpsc_path_point *a = &made.points[i];
        const xpsc_path_point *b = &found.points[backwards ? found.count - 1 - i : i];
        if (!(fabs(a->x - b->x) <= slack && fabs(a->y - b->y) <= slack) ||
            (heights && fabs(a->z - b->z) > HEIGHT_ROUNDING))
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
    if (!xpi_outline_has_same_parts(made, found))
        return false;
    bool coarse = true, has_heights = false;
    for (size_t i = 0; i < found->points.count; i++) {
        const xpsc_path_point *point = &found->points.items[i];
        coarse = coarse && has_seven_decimals(point->x) && has_seven_decimals(point->y);
        has_heights |= point->z != 0;
    }
    double slack = coarse ? GIS_ROUNDING : OUR_ROUNDING;
    heights &= has_heights;

    for (size_t i = 0; i < made->parts.count; i++) {
        xpsc_path ours = xpi_outline_path(made, i), theirs = xpi_outline_path(found, i);
        bool ring = made->parts.items[i].geometry == XPSC_GEOMETRY_AREA;
        if (!runs_match(ours, theirs, false, slack, heights) &&
            !(ring && runs_match(ours, theirs, true, slack, heights)))
            return false;
    }
    return true;
}
