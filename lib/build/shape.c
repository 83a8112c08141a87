/* Making an imported feature's paths fit for scenery: cleaned, closed, wound and fitted. */
#include "build/importer.h"

#include "base/number.h"
#include "geom/earth.h"
#include "geom/scaled_frame.h"

#define TOUCHING 1e-6 /* Metres. */

/* A builder that is empty, and does not hold `path`: the two stages take turns. */
static xpsc_path_builder *next_stage(xpi_importer *importer)
{
    xpsc_path_builder *stage = importer->stages[0];
    importer->stages[0] = importer->stages[1];
    importer->stages[1] = stage;
    xpsc_path_builder_clear(stage);
    return stage;
}

static xpsc_status stage_result(xpi_importer *importer, xpsc_path *path, xpsc_error *err)
{
    const xpsc_path *paths;
    size_t count;
    XPI_TRY(xpsc_path_builder_paths(importer->stages[1], &paths, &count, err));
    *path = count ? paths[0] : (xpsc_path){0};
    return XPSC_OK;
}

xpsc_status xpi_import_redraw(xpi_importer *importer, xpsc_path *path, const xpi_import_form *form,
                              xpsc_error *err)
{
    const xpsc_context *context = importer->context;
    if (form->target == XPSC_FIT_LINES && xpi_has_curves(*path)) {
        XPI_TRY(xpsc_earth_flatten(context, *path, form->tolerance, next_stage(importer), err));
        return stage_result(importer, path, err);
    }
    if (!form->fit || importer->options.straight)
        return XPSC_OK;
    xpsc_fit_options options = {.size = sizeof options, .target = form->target};
    XPI_TRY(
        xpsc_earth_fit(context, *path, form->tolerance, &options, next_stage(importer), NULL, err));
    return stage_result(importer, path, err);
}

/* Controls go with their vertices. */
static void wrap(xpsc_path_point *points, size_t count, double beyond)
{
    for (size_t i = 0; i < count; i++) {
        if (points[i].role != XPSC_VERTEX || fabs(points[i].x) <= beyond)
            continue;
        points[i].x = xpi_longitude_near(points[i].x, 0);
        xpsc_path_point *before = &points[(i + count - 1) % count],
                        *after = &points[(i + 1) % count];
        if (before->role == XPSC_CONTROL)
            before->x = xpi_longitude_near(before->x, points[i].x);
        if (after->role == XPSC_CONTROL)
            after->x = xpi_longitude_near(after->x, points[i].x);
    }
}

static bool same_vertex(const xpsc_path_point *a, const xpsc_path_point *b)
{
    return a->role == XPSC_VERTEX && b->role == XPSC_VERTEX && a->x == b->x && a->y == b->y;
}

/* Copy a path to the scratch array, without what the output has no use for. */
static xpsc_status clean(xpi_importer *importer, const xpi_import_feature *feature,
                         const xpi_import_form *form, xpsc_path *path, bool *lost_heights,
                         xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(importer->context, importer->scratch, path->count, err));
    xpsc_path_point *points = importer->scratch.items;
    bool merge = !feature->verbatim && !feature->textures && form->geometry != XPSC_GEOMETRY_POINTS;
    size_t count = 0;
    for (size_t i = 0; i < path->count; i++) {
        xpsc_path_point point = path->points[i];
        *lost_heights |= !form->heights && point.z != 0;
        point.z = form->heights ? point.z : 0;
        point.tag = form->tags ? point.tag : 0;
        count -= merge && count && same_vertex(&points[count - 1], &point);
        points[count++] = point;
    }
    bool returns = count > 1 && same_vertex(&points[0], &points[count - 1]);
    bool closed = path->closed || (form->geometry == XPSC_GEOMETRY_AREA &&
                                   (returns || feature->geometry == XPSC_GEOMETRY_AREA));
    count -= merge && closed && returns;
    wrap(points, count, form->wrap_beyond);
    *path = (xpsc_path){points, count, closed};
    return XPSC_OK;
}

static xpsc_status check_size(const xpi_import_feature *feature, const xpi_import_form *form,
                              xpsc_path path, xpsc_error *err)
{
    bool area = form->geometry == XPSC_GEOMETRY_AREA && !form->facade;
    if (area && !path.closed)
        return xpi_import_fail(err, feature, "open-ring", "close it, or give it another kind",
                               "it must enclose an area, but is an open line");
    if (feature->verbatim || form->geometry == XPSC_GEOMETRY_POINTS || path.count >= (area ? 3 : 2))
        return XPSC_OK;
    return xpi_import_fail(err, feature, "too-few-points", "complete it or delete it",
                           "%s different points",
                           area ? "a ring has fewer than three" : "a line has fewer than two");
}

static xpsc_status warn_of_clockwise_facade(xpi_importer *importer,
                                            const xpi_import_feature *feature, xpsc_error *err)
{
    if (feature->from_tile || feature->tile_tags || importer->has_clockwise)
        return XPSC_OK;
    importer->has_clockwise = true;
    return xpi_import_warn(importer, err, feature, "clockwise-facade",
                           "reverse the rings of buildings, as with ogr2ogr -lco RFC7946=YES",
                           "it is the first facade that runs clockwise, so its walls face inwards");
}

static bool keep_crossing(void *user, const xpsc_intersection *found)
{
    *(xpsc_point *)user = found->first.point;
    return false;
}

/* A ring that is too tangled to be searched passes. */
static xpsc_status warn_of_crossing(xpi_importer *importer, const xpi_import_feature *feature,
                                    xpsc_path ring, xpsc_error *err)
{
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_place_of(ring.points));
    xpsc_point at = {NAN, NAN};
    importer->projected.count = 0;
    XPI_TRY(
        xpi_scaled_project_path(importer->context, &frame, ring, &importer->projected, &ring, err));
    XPI_TRY(xpi_shape_set(importer->context, &importer->shape, &ring, 1, err));
    xpsc_status status = xpi_shape_self_intersections(importer->context, &importer->shape, TOUCHING,
                                                      keep_crossing, &at, err);
    if (isnan(at.x))
        return status == XPSC_E_LIMIT ? XPSC_OK : status;
    at = xpi_scaled_unproject(&frame, at);
    return xpi_import_warn(
        importer, err, feature, "self-crossing", "mend it, as with ogr2ogr -makevalid",
        "a ring crosses or touches itself at (%s, %s), so part of it may be missing",
        xpi_number(at.x, 7).text, xpi_number(at.y, 7).text);
}

/* An outline runs counter-clockwise, and a hole clockwise. A facade's direction is its own. */
static xpsc_status wind(xpi_importer *importer, const xpi_import_feature *feature,
                        const xpi_import_form *form, size_t index, xpsc_path *path, bool *reversed,
                        xpsc_error *err)
{
    double area;
    XPI_TRY(xpsc_earth_area(*path, &area, err));
    bool outline = index == 0 || feature->geometry != XPSC_GEOMETRY_AREA;
    if (form->facade)
        return outline && area < 0 && path->count > 2
                   ? warn_of_clockwise_facade(importer, feature, err)
                   : XPSC_OK;
    /* Real curves have harmless loops at their cusps, so are searched only if they may be cut. */
    if (!feature->from_tile && (importer->folder || !xpi_has_curves(*path)))
        XPI_TRY(warn_of_crossing(importer, feature, *path, err));
    *reversed = outline ? area < 0 : area > 0;
    if (!*reversed)
        return XPSC_OK;
    XPI_TRY(xpsc_path_reverse(importer->context, *path, next_stage(importer), err));
    return stage_result(importer, path, err);
}

static xpsc_status finish_path(xpi_importer *importer, const xpi_import_feature *feature,
                               const xpi_import_form *form, size_t index, xpsc_path path,
                               xpsc_error *err)
{
    bool reversed = false;
    if (form->geometry == XPSC_GEOMETRY_AREA && !feature->verbatim)
        XPI_TRY(wind(importer, feature, form, index, &path, &reversed, err));
    if (feature->textures && reversed)
        XPI_TRY(xpsc_path_reverse(importer->context, feature->textures[index], importer->textures,
                                  err));
    else if (feature->textures)
        xpsc_path_add(importer->textures, feature->textures[index]);
    else if (form->geometry != XPSC_GEOMETRY_POINTS)
        XPI_TRY(xpi_import_redraw(importer, &path, form, err));
    xpsc_path_add(importer->paths, path);
    return XPSC_OK;
}

xpsc_status xpi_import_shape(xpi_importer *importer, const xpi_import_feature *feature,
                             const xpi_import_form *form, const xpsc_path **paths, size_t *count,
                             xpsc_error *err)
{
    bool lost_heights = false;
    xpsc_path_builder_clear(importer->paths);
    xpsc_path_builder_clear(importer->textures);
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        if (!path.count)
            continue;
        XPI_TRY(clean(importer, feature, form, &path, &lost_heights, err));
        XPI_TRY(check_size(feature, form, path, err));
        XPI_TRY(xpi_import_blame(feature, finish_path(importer, feature, form, i, path, err), err));
    }
    /* The z of an exported draped road is its levels, which it also has as members. */
    if (lost_heights && !feature->tile_tags)
        xpi_import_skip(importer, "the heights of features");
    return xpsc_path_builder_paths(importer->paths, paths, count, err);
}
