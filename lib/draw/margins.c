/* What surrounds the map: paper and grid, title, north arrow, scale bar and legend. */
#include "draw/canvas.h"

#include "io/folder.h"

/* In pixels. The page is the map with its margins. */
enum {
    SIDE_MARGIN = 32,
    TOP_MARGIN = 96,
    ROW_HEIGHT = 22,
    SCALE_ROOM = 250 /* The legend starts to the right of this. */
};

static unsigned legend_rows(const xpi_svg_canvas *canvas)
{
    return canvas->map.max.x - canvas->map.min.x < 1200 * canvas->pixel ? 3 : 2;
}

xpsc_box xpi_svg_page(const xpi_svg_canvas *canvas)
{
    xpsc_point below = {SIDE_MARGIN, 24 + ROW_HEIGHT * legend_rows(canvas)};
    xpsc_point above = {SIDE_MARGIN, TOP_MARGIN};
    return (xpsc_box){xpi_along(canvas->map.min, below, -canvas->pixel),
                      xpi_along(canvas->map.max, above, canvas->pixel)};
}

double xpi_svg_round_length(double most)
{
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

/* That of the scale bar, and of the grid's squares. */
static double scale_length(const xpi_svg_canvas *canvas)
{
    return xpi_svg_round_length(200 * canvas->pixel);
}

static void draw_box(const xpi_svg_canvas *canvas, xpsc_box box, uint32_t colour)
{
    xpi_svg_put(canvas, "<rect x=\"%n\" y=\"%n\" width=\"%n\" height=\"%n\" fill=\"%c\"/>\n",
                box.min.x, -box.max.y, box.max.x - box.min.x, box.max.y - box.min.y, colour);
}

void xpi_svg_draw_paper(const xpi_svg_canvas *canvas)
{
    xpsc_box map = canvas->map;
    double step = scale_length(canvas);
    xpsc_point first = {ceil(map.min.x / step) * step, ceil(map.min.y / step) * step};
    xpi_svg_begin_decoration(canvas, "Paper", "");
    draw_box(canvas, xpi_svg_page(canvas), XPI_PAPER);
    draw_box(canvas, map, XPI_GROUND);
    xpi_svg_put(canvas, "<path fill=\"none\" stroke=\"%c\" stroke-width=\"%n\" d=\"", 0xe2dfd1,
                canvas->pixel);
    for (int i = 0; first.x + i * step < map.max.x; i++)
        xpi_svg_put(canvas, "M%pV%n", (xpsc_point){first.x + i * step, map.min.y}, -map.max.y);
    for (int i = 0; first.y + i * step < map.max.y; i++)
        xpi_svg_put(canvas, "M%pH%n", (xpsc_point){map.min.x, first.y + i * step}, map.max.x);
    xpi_svg_put(canvas, "\"/>\n");
    xpi_svg_end_decoration(canvas);
}

static void put_count(const xpi_svg_canvas *canvas, uint64_t count, const char *thing)
{
    if (count)
        xpi_svg_put(canvas, " &#183; %u %s%s", (unsigned)count, thing, count == 1 ? "" : "s");
}

static void put_counts(const xpi_svg_canvas *canvas)
{
    const xpi_svg_scene *scene = canvas->scene;
    uint64_t kinds[XPSC_FEATURE_EXCLUSION + 1] = {0};
    for (size_t i = 0; i < scene->items.count; i++)
        kinds[scene->items.items[i].kind]++;
    put_count(canvas, kinds[XPSC_FEATURE_RUNWAY] + kinds[XPSC_FEATURE_WATER_RUNWAY], "runway");
    put_count(canvas, kinds[XPSC_FEATURE_HELIPAD], "helipad");
    put_count(canvas, kinds[XPSC_FEATURE_PAVEMENT], "pavement");
    put_count(canvas, kinds[XPSC_FEATURE_LINE], "line");
    put_count(canvas, kinds[XPSC_FEATURE_POLYGON], "polygon");
    put_count(canvas, kinds[XPSC_FEATURE_ROAD], "road");
    put_count(canvas, kinds[XPSC_FEATURE_OBJECT], "object");
}

/* The end of a path, from the last folder or name in which it differs from the other. */
static xpsc_text telling_end(const char *path, const char *other)
{
    const char *start = path + strlen(path), *twin = other + strlen(other);
    while (start > path && twin > other && start[-1] == twin[-1])
        start--, twin--;
    start -= start > path;
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    return xpsc_text_of(start);
}

static void put_summary(const xpi_svg_canvas *canvas)
{
    const xpi_svg_scene *scene = canvas->scene;
    const xpi_svg_sheet *sheet = canvas->sheet;
    xpsc_point origin = scene->frame.origin;
    if (sheet->compared_with) {
        xpi_svg_put(canvas, "%t &#8594; %t &#183; %u added &#183; %u removed &#183; %u changed",
                    telling_end(sheet->compared_with, sheet->file),
                    telling_end(sheet->file, sheet->compared_with), (unsigned)scene->added,
                    (unsigned)scene->removed, (unsigned)scene->changed);
    } else if (!scene->items.count) {
        xpi_svg_put(canvas, "Nothing here has a position");
    } else {
        xpi_svg_put(canvas, "%n&#176; %s, %n&#176; %s", fabs(origin.y), origin.y < 0 ? "S" : "N",
                    fabs(origin.x), origin.x < 0 ? "W" : "E");
        if (scene->has_header)
            xpi_svg_put(canvas, " &#183; elevation %n ft", (double)scene->elevation_ft);
        put_counts(canvas);
    }
}

/* From here on the unit is the pixel, and the origin is the map's upper left corner. */
static void draw_title(const xpi_svg_canvas *canvas, double width)
{
    const xpi_svg_scene *scene = canvas->scene;
    xpsc_text id = scene->id.size ? scene->id : xpsc_text_of(xpi_base_name(canvas->sheet->file));
    double size = xpi_clamp(1.5 * width / (double)(id.size + scene->name.size + 4), 10, 28);
    xpi_svg_put(canvas,
                "<text y=\"-44\" font-size=\"%n\"><tspan font-weight=\"bold\">%t</tspan>"
                "<tspan dx=\"12\">%t</tspan></text>\n<text y=\"-19\" font-size=\"14\" fill=\"%c\">",
                size, id, scene->name, XPI_FAINT_INK);
    put_summary(canvas);
    xpi_svg_put(canvas,
                "</text>\n<g transform=\"translate(%n -34)\"><path d=\"M0-16L8 16L0 9L-8 16Z\" "
                "fill=\"none\" stroke=\"%c\"/><path d=\"M0-16V9L-8 16Z\"/>"
                "<text y=\"-22\" font-size=\"13\" font-weight=\"bold\" text-anchor=\"middle\">N"
                "</text></g>\n",
                width - 10, XPI_INK);
}

static void draw_scale_bar(const xpi_svg_canvas *canvas, double top)
{
    double metres = scale_length(canvas), length = metres / canvas->pixel;
    bool long_way = metres >= 1000;
    xpi_svg_put(canvas,
                "<g class=\"scale-bar\" transform=\"translate(0 %n)\">"
                "<rect width=\"%n\" height=\"6\" fill=\"#ffffff\" stroke=\"%c\"/>"
                "<path d=\"M0 0h%nv6H0zM%n 0h%nv6h%nz\"/><text y=\"23\">0</text>"
                "<text x=\"%n\" y=\"23\" text-anchor=\"middle\">%n %s</text></g>\n",
                top, length, XPI_INK, length / 4, length / 2, length / 4, -length / 4, length,
                long_way ? metres / 1000 : metres, long_way ? "km" : "m");
}

static void draw_key(const xpi_svg_canvas *canvas, const xpi_svg_key *key, xpsc_point at)
{
    const xpi_svg_paint *paint = &key->paint;
    xpi_svg_put(canvas, "<g transform=\"translate(%n %n)\">", at.x + 9, at.y);
    if (key->symbol)
        xpi_svg_put(canvas, "<path d=\"%s\" fill=\"%c\" transform=\"scale(1.2)\"/>", key->symbol,
                    paint->fill);
    else if (paint->fill)
        xpi_svg_put(canvas,
                    "<path d=\"M-9-6H9V6H-9z\" fill=\"%c\" fill-opacity=\"%n\" stroke=\"%c\"/>",
                    paint->fill, paint->opacity > 0 ? paint->opacity : 1, paint->stroke);
    else
        xpi_svg_put(canvas, "<path d=\"M-8 0H8\" stroke=\"%c\" stroke-width=\"2.5\"%s/>",
                    paint->stroke == XPI_WHITE ? 0xf2c200 : paint->stroke,
                    paint->gap > 0 && paint->dash == 0 ? " stroke-dasharray=\"0.01 5\"" : "");
    xpi_svg_put(canvas, "<text x=\"15\" y=\"4\">%s</text></g>\n", paint->legend);
}

static void draw_legend(const xpi_svg_canvas *canvas, double width, double top)
{
    double x = SCALE_ROOM;
    for (size_t i = 0, row = 0; i < canvas->key_count; i++) {
        double room = 42 + 6 * (double)strlen(canvas->keys[i].paint.legend);
        if (x + room > width + 18) {
            x = SCALE_ROOM;
            row++;
        }
        if (row == legend_rows(canvas))
            break;
        draw_key(canvas, &canvas->keys[i], (xpsc_point){x, top + ROW_HEIGHT * (double)row});
        x += room;
    }
}

void xpi_svg_draw_margins(const xpi_svg_canvas *canvas)
{
    xpsc_point size = xpi_times(xpi_sub(canvas->map.max, canvas->map.min), 1 / canvas->pixel);
    xpsc_box page = xpi_svg_page(canvas), map = canvas->map;
    xpi_svg_begin_decoration(canvas, "Title, scale and legend", "");
    /* Paper again, over whatever runs off the map. */
    xpi_svg_put(canvas, "<path d=\"M%pH%nV%nH%nZM%pH%nV%nH%nZ\" fill=\"%c\"/>\n", page.min,
                page.max.x, -page.max.y, page.min.x, map.min, map.max.x, -map.max.y, map.min.x,
                XPI_PAPER);
    xpi_svg_put(canvas,
                "<g transform=\"translate(%p) scale(%x)\" font-size=\"12\" fill=\"%c\">\n"
                "<rect width=\"%n\" height=\"%n\" fill=\"none\" stroke=\"#c9c6b8\"/>\n",
                (xpsc_point){canvas->map.min.x, canvas->map.max.y}, canvas->pixel, XPI_INK, size.x,
                size.y);
    draw_title(canvas, size.x);
    draw_scale_bar(canvas, size.y + 22);
    draw_legend(canvas, size.x, size.y + 25);
    xpi_svg_put(canvas, "</g>");
    xpi_svg_end_decoration(canvas);
}
