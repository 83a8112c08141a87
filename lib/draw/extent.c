/* Choosing a scene's frame and extent. One stray row must not shrink an airport to a dot. */
#include "draw/scene.h"

#include "draw/picture.h"
#include "geom/earth.h"
#include <stdlib.h>

/* Degrees of arc from the origin. Towards 90 the plane folds over. */
#define REACH 45.0

/* How far from an airport's middle its shapes can be, and from those its minor items, in metres. */
#define AIRPORT_RADIUS 50000.0
#define MINOR_MARGIN 2000.0

static int by_value(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return round(values[count / 2] * 1e4) / 1e4;
}

static bool is_on_earth(const xpsc_path_point *point)
{
    return fabs(point->x) <= 720 && fabs(point->y) <= (point->role == XPSC_VERTEX ? 90 : 180) &&
           isfinite(point->z);
}

static xpsc_status choose_frame(const xpsc_context *context, xpi_svg_scene *scene, xpsc_error *err)
{
    size_t room = scene->items.count, count = 0;
    double *east = xpi_alloc(context, room, 2 * sizeof *east);
    if (!east)
        return xpi_fail_memory(err);
    double *north = east + room;
    for (size_t i = 0; i < room; i++) {
        const xpsc_path_point *point = scene->items.items[i].points;
        if (is_on_earth(point)) {
            east[count] = count ? xpi_longitude_near(point->x, east[0]) : point->x;
            north[count++] = point->y;
        }
    }
    xpsc_point origin = {0, 0};
    if (count)
        origin = (xpsc_point){xpi_longitude_near(median(east, count), 0), median(north, count)};
    scene->frame = xpi_frame_at(origin);
    xpi_free(context, east);
    return XPSC_OK;
}

static bool project(const xpsc_frame *frame, xpi_svg_item *item)
{
    for (size_t i = 0; i < item->point_count; i++)
        if (!is_on_earth(&item->points[i]) ||
            !xpi_is_within(frame->origin, xpi_place_of(&item->points[i]), REACH))
            return false;
    xpsc_frame_project_path(frame, (xpsc_path){item->points, item->point_count, false},
                            item->points);
    for (int i = 0; item->runway && i < 2; i++)
        item->runway->ends[i].at = xpsc_frame_project(frame, item->runway->ends[i].at);
    return true;
}

xpsc_box xpi_svg_points_box(const xpi_svg_item *item)
{
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < item->point_count; i++)
        box = xpi_box_with(box, xpi_place_of(&item->points[i]));
    return box;
}

static xpsc_box bounds_of(const xpi_svg_item *item)
{
    xpsc_box bounds = xpi_box_empty();
    for (size_t i = 0; i < item->path_count; i++)
        bounds = xpi_box_union(bounds, xpsc_path_bounds(item->paths[i]));
    return bounds;
}

/* Points, exclusions and an airport's overlay widen the map only if they are near the rest. */
static bool is_minor(const xpi_svg_scene *scene, const xpi_svg_item *item)
{
    return item->kind == XPSC_FEATURE_POINT || item->kind == XPSC_FEATURE_ROUTE ||
           item->kind == XPSC_FEATURE_EXCLUSION || (item->of_tile && scene->has_overlay);
}

/* Take in those minor items, or those others, that lie within `window`. */
static void take_in(xpi_svg_scene *scene, bool minor, xpsc_box window)
{
    for (size_t i = 0; i < scene->items.count; i++) {
        const xpi_svg_item *item = &scene->items.items[i];
        if (is_minor(scene, item) != minor)
            continue;
        xpsc_box bounds = bounds_of(item);
        if ((item->of_tile && !minor) || item->layer > XPI_LAYER_BEFORE ||
            xpi_svg_box_holds(window, bounds))
            scene->bounds = xpi_box_union(scene->bounds, bounds);
    }
}

/* Some boundaries take in far more land than their airport. Those run off the map. */
static void crop_boundaries(xpi_svg_scene *scene)
{
    xpsc_box core = xpi_box_empty(), *bounds = &scene->bounds;
    for (size_t i = 0; i < scene->items.count; i++)
        if (scene->items.items[i].layer != XPI_LAYER_BOUNDARIES &&
            xpi_svg_box_holds(*bounds, bounds_of(&scene->items.items[i])))
            core = xpi_box_union(core, bounds_of(&scene->items.items[i]));
    double size = xpi_distance(core.min, core.max);
    if (!scene->counts[XPI_LAYER_RUNWAYS] ||
        !(xpi_distance(bounds->min, bounds->max) > 1.6 * size + 200))
        return;
    *bounds = xpi_box_grown(core, size / 40);
}

xpsc_status xpi_svg_place_scene(xpi_svg_sheet *sheet, xpi_svg_scene *scene, xpsc_error *err)
{
    XPI_TRY(choose_frame(sheet->context, scene, err));
    size_t kept = 0;
    for (size_t i = 0; i < scene->items.count; i++) {
        xpi_svg_item *item = &scene->items.items[i];
        if (project(&scene->frame, item)) {
            scene->counts[item->layer]++;
            scene->items.items[kept++] = *item;
        } else {
            xpi_lose(&sheet->losses, "features on the far side of the Earth from the rest");
        }
    }
    scene->items.count = kept;

    xpsc_box middle = xpi_box_of((xpsc_point){0, 0});
    xpsc_box window = xpi_box_grown(middle, AIRPORT_RADIUS);
    scene->bounds = xpi_box_empty();
    take_in(scene, false, window);
    if (scene->bounds.min.y > scene->bounds.max.y)
        take_in(scene, false, xpi_box_grown(middle, INFINITY));
    else
        window = xpi_box_grown(scene->bounds, MINOR_MARGIN);
    take_in(scene, true, window);
    if (scene->bounds.min.y > scene->bounds.max.y)
        take_in(scene, true, xpi_box_grown(middle, INFINITY));
    if (scene->bounds.min.y > scene->bounds.max.y)
        scene->bounds = middle;
    if (sheet->scenes.count == 1 && !sheet->compared_with && scene->counts[XPI_LAYER_BOUNDARIES])
        crop_boundaries(scene);
    return XPSC_OK;
}
