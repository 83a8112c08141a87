/* What was done to an exported geometry, and what it keeps of its original: styles, walls,
 * textures. */
#include "exchange/geojson/record.h"

#include "geom/earth.h"

#define MOST_RESIDUE 1.7e-7 /* Degrees that a point may lie from where a motion puts it: 2 cm. */
#define PROBES 8            /* How many of a ring's old points are looked for in the new one. */

static double gap(xpsc_point a, xpsc_point b)
{
    return xpi_max(fabs(a.x - b.x), fabs(a.y - b.y));
}

static bool is_near(xpsc_point a, xpsc_point b, double slack)
{
    return gap(a, b) <= slack;
}

static xpsc_point place_at(xpsc_path path, size_t index)
{
    return xpi_place_of(&path.points[index]);
}

static xpsc_path all_points(const xpi_outline *outline)
{
    return (xpsc_path){outline->points.items, outline->points.count, false};
}

static xpsc_point apply(const xpi_motion *motion, xpsc_point at)
{
    at.x = xpi_longitude_near(at.x, motion->from.x);
    at = xpi_sub(at, motion->from);
    return xpi_along(xpi_along(motion->to, motion->east, at.x), motion->north, at.y);
}

/* The map that takes three points of `before`, which lie far apart, to the same points of `after`.
 */
static bool find_motion(xpsc_path before, xpsc_path after, xpi_motion *motion)
{
    xpsc_point from = place_at(before, 0), to = place_at(after, 0);
    xpsc_point old[2] = {{0, 0}, {0, 0}}, now[2] = {{0, 0}, {0, 0}};
    for (size_t axis = 0; axis < 2; axis++) {
        double best = 0;
        for (size_t i = 0; i < before.count; i++) {
            xpsc_point offset = xpi_sub(place_at(before, i), from);
            double reach = axis ? fabs(xpi_cross(old[0], offset)) : xpi_norm(offset);
            if (reach > best) {
                best = reach;
                old[axis] = offset;
                now[axis] = xpi_sub(place_at(after, i), to);
            }
        }
    }
    double area = xpi_cross(old[0], old[1]);
    *motion = (xpi_motion){.from = from, .to = to};
    if (fabs(area) <= xpi_norm(old[0]) * 1e-9)
        return false;
    motion->east = xpi_along(xpi_times(now[0], old[1].y / area), now[1], -old[0].y / area);
    motion->north = xpi_along(xpi_times(now[0], -old[1].x / area), now[1], old[0].x / area);
    return true;
}

/* What the motion leaves unexplained must be mere rounding, and small beside the motion itself. */
static bool explains(const xpi_geojson_record *record, const xpi_motion *motion)
{
    xpsc_path before = all_points(&record->exported), after = all_points(&record->geometry);
    double slack = xpi_min(5 * xpi_outline_rounding(&record->geometry), MOST_RESIDUE);
    double residue = 0, farthest = 0;
    for (size_t i = 0; i < before.count && residue <= slack; i++) {
        xpsc_point old = place_at(before, i), now = place_at(after, i);
        residue = xpi_max(residue, gap(apply(motion, old), now));
        farthest = xpi_max(farthest, gap(old, now));
    }
    return residue <= xpi_min(slack, farthest / 10);
}

/* Of the edits up to `most`, find the least that explains the geometry. */
static xpi_edit classify(const xpi_geojson_record *record, bool heights, xpi_edit most,
                         xpi_motion *motion)
{
    const xpi_outline *old = &record->exported, *now = &record->geometry;
    if (xpi_outline_matches(old, now, heights))
        return XPI_UNEDITED;
    xpsc_path before = all_points(old), after = all_points(now);
    if (!xpi_outline_has_same_parts(old, now) || xpi_is_polar(before) ||
        (heights && !xpi_outline_same_heights(old, now)))
        return XPI_RESHAPED;
    *motion = (xpi_motion){place_at(before, 0), place_at(after, 0), {1, 0}, {0, 1}};
    if (explains(record, motion))
        return XPI_MOVED;
    /* A mirror image would run the other way round. */
    return most == XPI_TRANSFORMED && find_motion(before, after, motion) &&
                   xpi_cross(motion->east, motion->north) > 0 && explains(record, motion)
               ? XPI_TRANSFORMED
               : XPI_RESHAPED;
}

/* Put a ring back in its exported order, if two neighbouring points have stayed where they were. */
static bool align_by_points(xpi_geojson_record *record, size_t index, double slack)
{
    xpsc_path before = xpi_outline_path(&record->exported, index);
    xpsc_path after = xpi_outline_path(&record->geometry, index);
    size_t old = before.count - 1, now = after.count - 1;
    if (now < 3 || !xpi_same(place_at(after, 0), place_at(after, now)))
        return false;
    for (size_t k = 0; k < old && k < PROBES; k++) {
        for (size_t i = 0; i < now; i++) {
            if (!is_near(place_at(before, k), place_at(after, i), slack))
                continue;
            bool forwards = is_near(place_at(before, k + 1), place_at(after, i + 1), slack);
            if (!forwards &&
                !is_near(place_at(before, k + 1), place_at(after, (i + now - 1) % now), slack))
                continue;
            if (!forwards)
                xpi_outline_reverse(&record->geometry, index);
            size_t start = ((forwards ? i : now - i) + now - k % now) % now;
            /* Half way round, and in the same direction, it is a shape that was turned about. */
            if ((k == 0 || old == now) && !(forwards && 2 * start == now))
                xpi_outline_start_at(&record->geometry, index, start);
            return true;
        }
    }
    return false;
}

/* A program may start a ring anywhere, and run it either way. */
static void align_rings(xpi_geojson_record *record)
{
    double slack = xpi_outline_rounding(&record->geometry);
    for (size_t i = 0; i < record->geometry.parts.count; i++)
        if (record->geometry.parts.items[i].geometry == XPSC_GEOMETRY_AREA &&
            !(i < record->exported.parts.count && align_by_points(record, i, slack)))
            xpi_outline_wind(&record->geometry, i);
}

xpi_edit xpi_record_find_edit(xpi_geojson_record *record, bool heights, xpi_motion *motion)
{
    /* Before the rings are aligned: a move may put one point just where another was. */
    if (classify(record, heights, XPI_MOVED, motion) == XPI_MOVED)
        return XPI_MOVED;
    align_rings(record);
    return classify(record, heights, XPI_TRANSFORMED, motion);
}

xpsc_status xpi_record_move(xpi_geojson_record *record, const xpi_motion *motion,
                            xpi_import_feature *feature, xpsc_error *err)
{
    size_t count = 0;
    for (size_t i = 0; i < feature->path_count; i++)
        count += feature->paths[i].count;
    XPI_TRY(XPI_RESERVE(record->context, record->moved, count, err));
    xpsc_path_point *out = record->moved.items;
    record->paths.count = 0;
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        XPI_TRY(XPI_PUSH(record->context, record->paths,
                         ((xpsc_path){out, path.count, path.closed}), err));
        for (const xpsc_path_point *point = path.points; point < path.points + path.count;
             point++) {
            xpsc_point at = apply(motion, xpi_place_of(point));
            *out++ = (xpsc_path_point){at.x, at.y, point->z, point->role, point->tag};
        }
    }
    feature->paths = record->paths.items;
    return XPSC_OK;
}

/* Whether each point is the one that stood at its index: nothing added, removed or turned round. */
static bool corresponds(const xpi_geojson_record *record)
{
    if (!xpi_outline_has_same_parts(&record->exported, &record->geometry))
        return false;
    for (size_t i = 0; i < record->exported.parts.count; i++) {
        xpsc_point start = place_at(xpi_outline_path(&record->exported, i), 0);
        xpsc_path after = xpi_outline_path(&record->geometry, i);
        if (is_near(start, place_at(after, after.count - 1), MOST_RESIDUE) &&
            !is_near(start, place_at(after, 0), MOST_RESIDUE))
            return false;
    }
    return true;
}

xpsc_status xpi_record_inherit_tags(xpi_geojson_record *record, const xpsc_path *paths,
                                    size_t count, xpsc_error *err)
{
    xpi_outline *outline = &record->geometry;
    xpsc_path_point *points = outline->points.items;
    if (corresponds(record)) {
        for (size_t i = 0; i < outline->points.count; i++)
            points[i].tag = record->exported.points.items[i].tag;
        return XPSC_OK;
    }
    /* Otherwise each segment takes after the old one that is nearest to its middle. */
    XPI_TRY(xpi_shape_set(record->context, &record->shape, paths, count, err));
    for (size_t i = 0; i < outline->parts.count; i++) {
        const xpi_outline_part *part = &outline->parts.items[i];
        for (size_t j = part->first; j + 1 < part->first + part->count; j++) {
            xpsc_point middle =
                xpi_lerp(xpi_place_of(&points[j]), xpi_place_of(&points[j + 1]), 0.5);
            xpi_nearest old;
            if (xpi_shape_nearest(&record->shape, middle, INFINITY, &old))
                points[j].tag = points[j + 1].tag = paths[old.path].points[old.position.index].tag;
        }
    }
    return XPSC_OK;
}

/* The texture coordinates that the curve had at one of its exported points. */
static xpsc_point texture_of(const xpi_geojson_record *record, xpsc_point at)
{
    xpi_nearest old = {0};
    xpsc_segment segment;
    xpi_shape_nearest(&record->shape, at, INFINITY, &old);
    xpsc_path texture = record->curve.textures.items[old.path];
    size_t cursor = old.position.index;
    return xpi_next_segment(texture, &cursor, &segment)
               ? xpi_cubic_point(&segment.curve, old.position.t)
               : place_at(texture, 0);
}

/*
 * Points that have only moved take the image along. If some were added or removed, the image stays
 * where it lay on the ground.
 */
xpsc_status xpi_record_inherit_textures(xpi_geojson_record *record, xpsc_error *err)
{
    const xpi_curve *curve = &record->curve;
    xpsc_path before = all_points(&record->exported), after = all_points(&record->geometry);
    bool carried = corresponds(record);
    xpi_motion ground;
    find_motion(curve->paths.items[0], curve->textures.items[0], &ground);
    XPI_TRY(xpi_shape_set(record->context, &record->shape, curve->paths.items, curve->paths.count,
                          err));
    XPI_TRY(XPI_RESERVE(record->context, record->texture_points, after.count, err));
    for (size_t i = 0; i < after.count; i++) {
        xpsc_point at =
            carried ? texture_of(record, place_at(before, i)) : apply(&ground, place_at(after, i));
        record->texture_points.items[i] = xpi_vertex_at(at, 0, 0);
    }
    return XPSC_OK;
}
