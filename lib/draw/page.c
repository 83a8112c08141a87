/* A whole drawing: one page for an airport or a tile, and a grid of pages for several airports. */
#include "draw/canvas.h"

#include "base/context.h"
#include "base/text.h"

/* The map, in pixels. It shrinks to fit what it shows, unless it is one of several. */
#define MAP_WIDTH 1336.0
#define MAP_HEIGHT 1000.0
#define LEAST_MAP_WIDTH 900.0
#define LEAST_MAP_HEIGHT 280.0
#define PADDING 48.0

#define FINEST_PIXEL 0.05 /* Metres. */

static void fit_map(xpi_svg_canvas *canvas, bool shrink)
{
    xpsc_box bounds = canvas->scene->bounds;
    xpsc_point size = xpi_sub(bounds.max, bounds.min), map = {MAP_WIDTH, MAP_HEIGHT};
    double pixel = xpi_max(size.x / (map.x - 2 * PADDING), size.y / (map.y - 2 * PADDING));
    canvas->pixel = pixel = xpi_max(ceil(pixel * 1000) / 1000, FINEST_PIXEL);
    canvas->boldness = xpi_clamp(1.35 / pow(pixel, 0.33), 0.85, 1.5);
    if (shrink)
        map = (xpsc_point){xpi_max(ceil(size.x / pixel) + 2 * PADDING, LEAST_MAP_WIDTH),
                           xpi_max(ceil(size.y / pixel) + 2 * PADDING, LEAST_MAP_HEIGHT)};
    xpsc_point corner = xpi_along(xpi_lerp(bounds.min, bounds.max, 0.5), map, -pixel / 2);
    corner = (xpsc_point){round(corner.x), round(corner.y)};
    canvas->map = (xpsc_box){corner, xpi_along(corner, map, pixel)};
}

static xpsc_point page_pixels(const xpi_svg_canvas *canvas)
{
    xpsc_box page = xpi_svg_page(canvas);
    return xpi_times(xpi_sub(page.max, page.min), 1 / canvas->pixel);
}

/*
 * A small apt.dat, with the number of elements that show its rows. Its lines end in U+2028, which
 * no escaped text holds: Inkscape saves a line feed in a way that turns it into a blank.
 */
static void put_rows(const xpi_svg_canvas *canvas)
{
    const xpi_svg_scene *scene = canvas->scene;
    xpsc_text version = canvas->sheet->version, rows = {scene->rows.items, scene->rows.count};
    unsigned shown = 0;
    for (size_t i = 0; i < scene->items.count; i++)
        shown += scene->items.items[i].fixed;
    xpi_svg_put(canvas, " data-xpsc-shown=\"%u\" data-xpsc-rows=\"I&#8232;%t&#8232;", shown,
                version.size ? version : xpsc_text_of("1200"));
    while (rows.size)
        xpi_svg_put(canvas, "%t&#8232;", xpi_text_until(&rows, '\n'));
    xpi_svg_put(canvas, "99\"");
}

/* Names and values, each ended in the same way. Only the first frame has any. */
static void put_properties(const xpi_svg_canvas *canvas)
{
    const xpi_svg_sheet *sheet = canvas->sheet;
    xpi_svg_put(canvas, " data-xpsc-properties=\"");
    for (size_t i = 0; canvas->scene == sheet->scenes.items && i < sheet->properties.count; i++)
        xpi_svg_put(canvas, "%t&#8232;", sheet->properties.items[i]);
    xpi_svg_put(canvas, "\"");
}

/*
 * The frame is a path through three corners of the map, with their places in metres. An editor that
 * moves or scales the whole drawing, as Inkscape does when the page is resized, takes it along.
 */
static void draw_frame(const xpi_svg_canvas *canvas)
{
    const xpi_svg_scene *scene = canvas->scene;
    xpsc_point min = canvas->map.min, max = {floor(canvas->map.max.x), floor(canvas->map.max.y)};
    xpi_svg_begin_layer(canvas, "Frame (places the drawing on the Earth)", XPI_SVG_LOCKED);
    xpi_svg_put(canvas,
                "><path data-xpsc-kind=\"frame\" data-xpsc-origin=\"%x %x\" "
                "data-xpsc-metres=\"%n %n %n %n\"",
                scene->frame.origin.x, scene->frame.origin.y, min.x, min.y, max.x, max.y);
    if (scene->id.size)
        xpi_svg_put(canvas, " data-xpsc-airport=\"%t\"", scene->id);
    if (scene->rows.count)
        put_rows(canvas);
    if (canvas->sheet->has_tile && canvas->sheet->editable)
        put_properties(canvas);
    xpi_svg_put(canvas, " fill=\"none\" d=\"M%pL%pL%p\"/></g>\n", (xpsc_point){min.x, max.y}, min,
                (xpsc_point){max.x, min.y});
}

static void draw_scenery(xpi_svg_canvas *canvas)
{
    xpi_svg_draw_layer(canvas, XPI_LAYER_BOUNDARIES, "Boundaries");
    xpi_svg_draw_photos(canvas);
    xpi_svg_draw_layer(canvas, XPI_LAYER_DRAPED, "Draped polygons");
    xpi_svg_draw_layer(canvas, XPI_LAYER_FORESTS, "Forests");
    xpi_svg_draw_layer(canvas, XPI_LAYER_PAVEMENT, "Pavement");
    xpi_svg_draw_runways(canvas);
    xpi_svg_draw_borders(canvas);
    xpi_svg_draw_layer(canvas, XPI_LAYER_LINES, "Lines");
    xpi_svg_draw_paint_and_lights(canvas);
    xpi_svg_draw_layer(canvas, XPI_LAYER_ROADS, "Roads");
    xpi_svg_draw_layer(canvas, XPI_LAYER_BUILDINGS, "Buildings");
    xpi_svg_draw_layer(canvas, XPI_LAYER_OBJECTS, "Objects");
    xpi_svg_draw_points(canvas);
    xpi_svg_draw_routes(canvas);
    xpi_svg_draw_layer(canvas, XPI_LAYER_EXCLUSIONS, "Exclusions");
}

/* A sheet of paper that is not quite opaque, so that what is drawn over it stands out. */
static void draw_veil(xpi_svg_canvas *canvas, double opacity)
{
    xpsc_box map = canvas->map;
    canvas->key_count = 0;
    xpi_svg_begin_decoration(canvas, "Veil", " pointer-events=\"none\"");
    xpi_svg_put(canvas, "<path d=\"M%pH%nV%nH%nZ\" fill=\"%c\" fill-opacity=\"%n\"/>", map.min,
                map.max.x, -map.max.y, map.min.x, XPI_PAPER, opacity);
    xpi_svg_end_decoration(canvas);
}

static xpsc_status draw_page(xpi_svg_canvas *canvas, xpsc_error *err)
{
    unsigned views = canvas->options->views;
    canvas->grey = canvas->sheet->compared_with;
    xpi_svg_draw_paper(canvas);
    draw_scenery(canvas);
    if (views || canvas->sheet->compared_with)
        draw_veil(canvas, 0.7);
    if (views & XPSC_VIEW_ZONES)
        XPI_TRY(xpi_svg_draw_zones(canvas, err));
    if (views & XPSC_VIEW_VERTICES)
        xpi_svg_draw_vertices(canvas);
    if (canvas->sheet->compared_with)
        xpi_svg_draw_changes(canvas);
    xpi_svg_draw_runway_labels(canvas);
    canvas->grey = false;
    xpi_svg_draw_margins(canvas);
    if (!canvas->bare)
        draw_frame(canvas);
    return xpi_sink_status(canvas->sink, err);
}

/* `corner` is the upper left one of what is shown, and `size` is in user units. */
static void begin_document(const xpi_svg_canvas *canvas, xpsc_point pixels, xpsc_point corner,
                           xpsc_point size)
{
    if (canvas->bare)
        xpi_svg_put(canvas, "<svg role=\"img\" aria-label=\"Diagram\"");
    else
        xpi_svg_put(canvas,
                    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                    "<svg xmlns=\"http://www.w3.org/2000/svg\"\n"
                    " xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\"\n"
                    " xmlns:sodipodi=\"http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd\"\n"
                    " width=\"%n\" height=\"%n\"",
                    pixels.x, pixels.y);
    xpi_svg_put(canvas,
                " viewBox=\"%n %n %n %n\"\n font-family=\"Helvetica, Arial, sans-serif\" "
                "fill-rule=\"evenodd\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
                corner.x, -corner.y, size.x, size.y);
}

static xpsc_status write_single(xpi_svg_canvas *canvas, xpsc_error *err)
{
    fit_map(canvas, true);
    xpsc_box page = xpi_svg_page(canvas);
    begin_document(canvas, page_pixels(canvas), (xpsc_point){page.min.x, page.max.y},
                   xpi_sub(page.max, page.min));
    if (!canvas->bare)
        return draw_page(canvas, err);

    /* HTML may give the picture more room than its page, and would show what lies beyond that. */
    xpsc_point corner = {page.min.x, page.max.y}, size = xpi_sub(page.max, page.min);
    xpi_svg_put(canvas,
                "<svg x=\"%n\" y=\"%n\" width=\"%n\" height=\"%n\" viewBox=\"%p %n %n\" "
                "style=\"width:%npx;height:%npx;max-height:none\">\n",
                corner.x, -corner.y, size.x, size.y, corner, size.x, size.y, size.x, size.y);
    XPI_TRY(draw_page(canvas, err));
    xpi_svg_put(canvas, "</svg>");
    return XPSC_OK;
}

/* Each airport has its own frame and scale, since they may be anywhere on the Earth. */
static xpsc_status write_grid(xpi_svg_canvas *canvas, xpsc_error *err)
{
    const xpi_svg_sheet *sheet = canvas->sheet;
    size_t count = sheet->scenes.count, columns = (size_t)ceil(sqrt((double)count));
    size_t rows = (count + columns - 1) / columns;
    fit_map(canvas, false);
    xpsc_point cell = page_pixels(canvas), size = {cell.x * (double)columns, cell.y * (double)rows};
    begin_document(canvas, xpi_times(size, xpi_min(2.0 / (double)columns, 1)), (xpsc_point){0, 0},
                   size);
    xpi_svg_begin_decoration(canvas, "Sheet", "");
    xpi_svg_put(canvas, "<rect width=\"%n\" height=\"%n\" fill=\"%c\"/>", size.x, size.y,
                XPI_PAPER);
    xpi_svg_end_decoration(canvas);

    for (size_t i = 0; i < count; i++) {
        size_t row = i / columns, column = i % columns;
        canvas->scene = &sheet->scenes.items[i];
        canvas->key_count = 0;
        fit_map(canvas, false);
        xpsc_box page = xpi_svg_page(canvas);
        xpi_svg_begin_layer(canvas, canvas->scene->id.data, XPI_SVG_EDITABLE);
        xpi_svg_put(canvas, " transform=\"translate(%n %n) scale(%x) translate(%n %n)\">\n",
                    cell.x * (double)column, cell.y * (double)row, 1 / canvas->pixel, -page.min.x,
                    page.max.y);
        XPI_TRY(draw_page(canvas, err));
        xpi_svg_put(canvas, "</g>\n");
        XPI_TRY(xpi_progress(sheet->context, sheet->file, i + 1, count, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_svg_write_sheet(xpi_svg_sheet *sheet, xpsc_sink *sink,
                                const xpsc_convert_options *options, bool bare, xpsc_error *err)
{
    xpi_svg_scene *blank;
    if (!sheet->scenes.count)
        XPI_TRY(xpi_svg_add_scene(sheet, (xpsc_text){0}, &blank, err));
    for (size_t i = 0; i < sheet->scenes.count; i++)
        XPI_TRY(xpi_svg_place_scene(sheet, &sheet->scenes.items[i], err));
    xpi_svg_canvas canvas = {.sink = sink,
                             .sheet = sheet,
                             .scene = sheet->scenes.items,
                             .options = options,
                             .bare = bare,
                             .decimals = 2};
    XPI_TRY(sheet->scenes.count == 1 ? write_single(&canvas, err) : write_grid(&canvas, err));
    xpi_svg_put(&canvas, "</svg>\n");
    return xpi_sink_status(sink, err);
}
