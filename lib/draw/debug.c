/* The debug views: vertices and handles by cost class, and the boxes and fill points of zones. */
#include "draw/canvas.h"

#include "base/context.h"
#include <xpsc/recipes.h>

#define DEFAULT_ZONE_WIDTH 10.0

/* Boxes and points in one scene. */
#define MOST_ZONE_MARKS 2000000

static const xpi_svg_paint classes[XPSC_VERTEX_CLASSES] = {
    [XPSC_CLASS_LINE] = {.legend = "line", .fill = 0x3b4048},
    [XPSC_CLASS_NON_SPLIT] = {.legend = "non_split", .fill = 0x0072b2},
    [XPSC_CLASS_SPLIT] = {.legend = "split", .fill = 0xd5261e},
    [XPSC_CLASS_TRANSITION] = {.legend = "transition", .fill = 0xe68a00},
    [XPSC_CLASS_PLAIN_BESIDE_CURVE] = {.legend = "plain_beside_curve", .fill = 0x009e73},
    [XPSC_CLASS_ONE_HANDLE] = {.legend = "one_handle", .fill = 0xc04bb5},
    [XPSC_CLASS_STRING_END] = {.legend = "string_end", .fill = 0x3bb4e9},
};

typedef enum part {
    HANDLE,
    CONTROL,
    VERTEX
} part;

static void put_handle(const xpi_svg_canvas *canvas, part which, const xpsc_path_point *vertex,
                       const xpsc_path_point *control)
{
    if (control->role != XPSC_CONTROL || xpi_same(xpi_place_of(vertex), xpi_place_of(control)))
        return;
    xpi_svg_put(canvas, which == HANDLE ? "M%pL%p" : "M%pZ", xpi_place_of(control),
                xpi_place_of(vertex));
}

static void put_parts(const xpi_svg_canvas *canvas, const xpi_svg_item *item, unsigned class,
                      part which)
{
    for (size_t i = 0; i < item->path_count; i++) {
        xpsc_path path = item->paths[i];
        const uint8_t *found = item->classes + (path.points - item->points);
        for (size_t j = 0; j < path.count; j++) {
            const xpsc_path_point *vertex = &path.points[j];
            if (vertex->role != XPSC_VERTEX || found[j] != class)
                continue;
            if (which == VERTEX) {
                xpi_svg_put(canvas, "M%pZ", xpi_place_of(vertex));
            } else {
                put_handle(canvas, which, vertex, &path.points[(j ? j : path.count) - 1]);
                put_handle(canvas, which, vertex, &path.points[(j + 1) % path.count]);
            }
        }
    }
}

static bool has_class(const xpi_svg_item *item, unsigned class)
{
    for (size_t i = 0; item->classes && i < item->point_count; i++)
        if (item->points[i].role == XPSC_VERTEX && item->classes[i] == class)
            return true;
    return false;
}

static void draw_class(xpi_svg_canvas *canvas, unsigned class, double size)
{
    static const double widths[] = {[HANDLE] = 0.2, [CONTROL] = 0.55, [VERTEX] = 1};
    bool handles = class != XPSC_CLASS_LINE && class != XPSC_CLASS_PLAIN_BESIDE_CURVE;
    xpi_svg_add_key(canvas, classes[class], "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0");
    xpi_svg_put(canvas, "<g class=\"%s\" stroke=\"%c\">\n", classes[class].legend,
                classes[class].fill);
    for (size_t i = 0; i < canvas->scene->items.count; i++) {
        const xpi_svg_item *item = &canvas->scene->items.items[i];
        if (!has_class(item, class))
            continue;
        for (int which = handles ? HANDLE : VERTEX; which <= VERTEX; which++) {
            xpi_svg_put(canvas, "<path stroke-width=\"%n\" d=\"", size * widths[which]);
            put_parts(canvas, item, class, (part)which);
            xpi_svg_put(canvas, "\"/>\n");
        }
    }
    xpi_svg_put(canvas, "</g>\n");
}

void xpi_svg_draw_vertices(xpi_svg_canvas *canvas)
{
    size_t points = 1;
    for (size_t i = 0; i < canvas->scene->items.count; i++)
        points += canvas->scene->items.items[i].point_count;
    /* The more there are, the smaller they must be to stay apart. */
    double size = xpi_clamp(150 / sqrt((double)points), 1.4, 5) * canvas->pixel;
    xpi_svg_begin_decoration(canvas, "Vertices and handles", " fill=\"none\"");
    for (unsigned class = 0; class < XPSC_VERTEX_CLASSES; class ++)
        draw_class(canvas, class, size);
    xpi_svg_end_decoration(canvas);
}

typedef struct zoning {
    xpi_svg_canvas *canvas;
    const xpsc_context *context;
    double spacing, width;
    size_t marks;
    XPI_ARRAY(xpsc_volume) volumes;
    XPI_ARRAY(xpsc_point) points;
} zoning;

/* After a call that found `needed` boxes or points. XPSC_E_SPACE is no failure: it is called again.
 */
static xpsc_status count_marks(zoning *zones, xpsc_status status, size_t needed, xpsc_error *err)
{
    if (status != XPSC_OK && status != XPSC_E_SPACE && status != XPSC_E_LIMIT)
        return status;
    if (status == XPSC_E_LIMIT || zones->marks + needed > MOST_ZONE_MARKS)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_in_file(zones->canvas->sheet->file),
                        "too-many-points", "give a larger spacing",
                        "the zones pass the limit of %d boxes and points", MOST_ZONE_MARKS);
    zones->marks += status == XPSC_OK ? needed : 0;
    return xpi_progress(zones->context, zones->canvas->sheet->file, zones->marks, 0, err);
}

static xpsc_status draw_boxes(zoning *zones, xpsc_path path, xpsc_error *err)
{
    for (xpsc_status status = XPSC_E_SPACE; status == XPSC_E_SPACE;) {
        XPI_TRY(XPI_RESERVE(zones->context, zones->volumes, zones->volumes.count, err));
        status = xpsc_path_volumes(path, zones->spacing, zones->width, 1,
                                   zones->canvas->options->tolerance, zones->volumes.items,
                                   zones->volumes.capacity, &zones->volumes.count, err);
        XPI_TRY(count_marks(zones, status, zones->volumes.count, err));
    }
    xpi_svg_put(zones->canvas, "<path class=\"boxes\" d=\"");
    for (size_t i = 0; i < zones->volumes.count; i++) {
        const xpsc_volume *box = &zones->volumes.items[i];
        xpsc_point middle = {box->centre.x, box->centre.y};
        xpsc_point front = xpi_along(middle, box->forward, box->extent.x);
        xpsc_point back = xpi_along(middle, box->forward, -box->extent.x);
        xpsc_point side = xpi_times(xpi_left(box->forward), box->extent.y);
        xpi_svg_put(zones->canvas, "M%p %p %p %pZ", xpi_add(front, side), xpi_add(back, side),
                    xpi_sub(back, side), xpi_sub(front, side));
    }
    xpi_svg_put(zones->canvas, "\"/>\n");
    return XPSC_OK;
}

static xpsc_status draw_fill(zoning *zones, const xpi_svg_item *item, xpsc_error *err)
{
    xpi_svg_canvas *canvas = zones->canvas;
    for (xpsc_status status = XPSC_E_SPACE; status == XPSC_E_SPACE;) {
        XPI_TRY(XPI_RESERVE(zones->context, zones->points, zones->points.count, err));
        status = xpsc_polygon_fill(zones->context, item->paths, item->path_count, zones->spacing,
                                   0.001, zones->points.items, zones->points.capacity,
                                   &zones->points.count, err);
        XPI_TRY(count_marks(zones, status, zones->points.count, err));
    }
    if (!zones->points.count)
        return XPSC_OK;
    xpi_svg_put(canvas, "<path class=\"fill\" stroke=\"#00a0b8\" stroke-width=\"%n\" d=\"",
                xpi_min(zones->spacing / 3, 3 * canvas->pixel));
    for (size_t i = 0; i < zones->points.count; i++)
        xpi_svg_put(canvas, "M%pZ", zones->points.items[i]);
    xpi_svg_put(canvas, "\"/>\n");
    return XPSC_OK;
}

static xpsc_status draw_zones(zoning *zones, xpsc_error *err)
{
    const xpi_svg_scene *scene = zones->canvas->scene;
    for (size_t i = 0; i < scene->items.count; i++) {
        const xpi_svg_item *item = &scene->items.items[i];
        if (item->layer == XPI_LAYER_BOUNDARIES || item->layer == XPI_LAYER_PHOTOS ||
            item->layer == XPI_LAYER_ROUTES)
            continue;
        if (item->geometry == XPSC_GEOMETRY_AREA)
            XPI_TRY(draw_fill(zones, item, err));
        for (size_t j = 0; item->geometry == XPSC_GEOMETRY_LINES && j < item->path_count; j++)
            XPI_TRY(draw_boxes(zones, item->paths[j], err));
    }
    return XPSC_OK;
}

xpsc_status xpi_svg_draw_zones(xpi_svg_canvas *canvas, xpsc_error *err)
{
    const xpsc_convert_options *options = canvas->options;
    zoning zones = {.canvas = canvas,
                    .context = canvas->sheet->context,
                    .spacing = options->spacing > 0 ? options->spacing
                                                    : xpi_svg_round_length(16 * canvas->pixel),
                    .width = options->width > 0 ? options->width : DEFAULT_ZONE_WIDTH};
    xpi_svg_begin_decoration(canvas, "Zones", "");
    xpi_svg_put(canvas, "<g");
    xpi_svg_put_paint(canvas, (xpi_svg_paint){"Zone box", 0xc2399b, 0xc2399b, 0.12, .pixels = 0.5},
                      true);
    xpi_svg_put(canvas, " fill-rule=\"nonzero\">\n");
    xpi_svg_add_key(canvas, (xpi_svg_paint){.legend = "Fill point", .fill = 0x00a0b8},
                    "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0");
    xpsc_status status = draw_zones(&zones, err);
    xpi_svg_put(canvas, "</g>");
    xpi_svg_end_decoration(canvas);
    xpi_free(zones.context, zones.volumes.items);
    xpi_free(zones.context, zones.points.items);
    return status;
}
