/* What an edited geometry keeps of the curve that it came from: styles, walls and textures. */
#include "exchange/geojson/record.h"

/* Whether each point is the one that stood at its index: nothing added, removed or turned round. */
static bool corresponds(const xpi_geojson_record *record)
{
    if (!xpi_outline_has_same_parts(&record->exported, &record->geometry))
        return false;
    for (size_t i = 0; i < record->exported.parts.count; i++) {
        xpsc_path before = xpi_outline_path(&record->exported, i);
        xpsc_path after = xpi_outline_path(&record->geometry, i);
        xpsc_point old_start = xpi_place_of(before.points);
        bool turned = record->exported.parts.items[i].geometry == XPSC_GEOMETRY_AREA
                          ? xpi_ring_turn(before) * xpi_ring_turn(after) < 0
                          : xpi_same(old_start, xpi_place_of(&after.points[after.count - 1])) &&
                                !xpi_same(old_start, xpi_place_of(after.points));
        if (turned)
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

/* Three points of the old outline that lie far apart, as indices. */
static void choose_anchors(xpsc_path ring, size_t anchors[3])
{
    xpsc_point origin = xpi_place_of(ring.points);
    anchors[0] = anchors[1] = anchors[2] = 0;
    for (size_t which = 1; which < 3; which++) {
        xpsc_point base = xpi_sub(xpi_place_of(&ring.points[anchors[1]]), origin);
        double best = 0;
        for (size_t i = 0; i < ring.count; i++) {
            xpsc_point offset = xpi_sub(xpi_place_of(&ring.points[i]), origin);
            double reach = which == 1 ? xpi_norm(offset) : fabs(xpi_cross(base, offset));
            if (reach > best) {
                best = reach;
                anchors[which] = i;
            }
        }
    }
}

/* Where the image lay on the ground before the edit, it still lies. */
static xpsc_point texture_at(xpsc_path ring, xpsc_path texture, const size_t anchors[3],
                             xpsc_point at)
{
    xpsc_point origin = xpi_place_of(ring.points), start = xpi_place_of(texture.points);
    xpsc_point u = xpi_sub(xpi_place_of(&ring.points[anchors[1]]), origin);
    xpsc_point v = xpi_sub(xpi_place_of(&ring.points[anchors[2]]), origin);
    double area = xpi_cross(u, v);
    if (area == 0)
        return start;
    at = xpi_sub(at, origin);
    xpsc_point along_u = xpi_sub(xpi_place_of(&texture.points[anchors[1]]), start);
    xpsc_point along_v = xpi_sub(xpi_place_of(&texture.points[anchors[2]]), start);
    return xpi_along(xpi_along(start, along_u, xpi_cross(at, v) / area), along_v,
                     xpi_cross(u, at) / area);
}

/* A single ring whose corners have only moved takes its image along. */
static bool carries_image(const xpi_geojson_record *record)
{
    xpsc_path ring = record->curve.paths.items[0];
    return record->curve.paths.count == 1 && record->geometry.parts.count == 1 &&
           record->paths.items[0].count == ring.count && !xpi_has_curves(ring) &&
           xpsc_path_area(ring) * xpsc_path_area(record->paths.items[0]) > 0;
}

xpsc_status xpi_record_inherit_textures(xpi_geojson_record *record, xpsc_error *err)
{
    xpsc_path ring = record->curve.paths.items[0], texture = record->curve.textures.items[0];
    record->textures.count = 0;
    if (carries_image(record))
        return XPI_PUSH(record->context, record->textures, texture, err);

    size_t anchors[3];
    choose_anchors(ring, anchors);
    XPI_TRY(
        XPI_RESERVE(record->context, record->texture_points, record->geometry.points.count, err));
    xpsc_path_point *out = record->texture_points.items;
    for (size_t i = 0; i < record->paths.count; i++) {
        xpsc_path path = record->paths.items[i];
        XPI_TRY(XPI_PUSH(record->context, record->textures,
                         ((xpsc_path){out, path.count, path.closed}), err));
        for (size_t j = 0; j < path.count; j++) {
            xpsc_point at = texture_at(ring, texture, anchors, xpi_place_of(&path.points[j]));
            *out++ = (xpsc_path_point){.x = at.x, .y = at.y};
        }
    }
    return XPSC_OK;
}
