/* An airport's single points, each as a symbol, and its routing network. */
#include "draw/canvas.h"

typedef struct symbol {
    int32_t code;
    const char *legend;
    const char *outline; /* About 10 units across, and facing -y. */
    uint32_t fill, stroke;
    double metres, pixels; /* Its size is the larger of these. */
} symbol;

#define START "M0-5L4 5L0 2.5L-4 5Z"
#define DOT "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0"

/* The last is for every other row. Those further down are drawn first. */
static const symbol symbols[] = {
    {XPSC_APT_VIEWPOINT, "Tower", "M-2.5 5l1-6-2.5-3 4-1.5 4 1.5-2.5 3 1 6z", XPI_INK, XPI_WHITE, 0,
     13},
    {XPSC_APT_BEACON, "Beacon", "M0-5.5l1.6 3.7 4 .4-3 2.7.9 3.9L0 3.1l-3.5 2.1.9-3.9-3-2.7 4-.4z",
     0x7a4fb0, XPI_WHITE, 0, 11},
    {XPSC_APT_WINDSOCK, "Windsock", "M-4 5V-5l9 1.8v1.6L-2.6 0v5z", 0xee6c1d, XPI_WHITE, 0, 10},
    {XPSC_APT_START, "Start", START, 0x2b7bd1, XPI_WHITE, 8, 5.5},
    {XPSC_APT_OLD_START, "Start", START, 0x2b7bd1, XPI_WHITE, 8, 5.5},
    {XPSC_APT_FIXTURE, "Approach or guard lights", "M-5-1.5h10v3H-5z", 0xd62f2f, XPI_WHITE, 8, 4},
    {XPSC_APT_SIGN, "Sign", "M-5-2h10v4H-5z", 0xf2c200, XPI_INK, 3, 2.6},
    {0, "Vehicle or jetway", DOT, 0x3aa6a0, 0, 2, 2.2},
};

static const symbol *symbol_of(const xpi_svg_item *item)
{
    const symbol *found = symbols;
    while (found->code && found->code != item->code)
        found++;
    return found;
}

static void draw_symbol(xpi_svg_canvas *canvas, const xpi_svg_item *item, const symbol *mark)
{
    xpi_svg_add_key(canvas, (xpi_svg_paint){mark->legend, mark->fill, mark->stroke, .pixels = 1},
                    mark->outline);
    xpi_svg_put(
        canvas, "<path transform=\"translate(%p) rotate(%n) scale(%n)\" d=\"M0 0%s\" fill=\"%c\"",
        xpi_place_of(item->points), mark->code ? item->heading : 0,
        xpi_svg_at_least(canvas, mark->metres, mark->pixels) / 10, mark->outline, mark->fill);
    xpi_svg_put_place(canvas, item);
    if (mark->stroke)
        xpi_svg_put(canvas, " stroke=\"%c\"", mark->stroke);
    xpi_svg_end_element(canvas, "path", item->name);
}

void xpi_svg_draw_points(xpi_svg_canvas *canvas)
{
    if (!canvas->scene->counts[XPI_LAYER_POINTS])
        return;
    xpi_svg_begin_layer(canvas, "Signs, starts and other points", XPI_SVG_LOCKED);
    xpi_svg_put(canvas, "><g stroke-width=\"0.7\"");
    xpi_svg_put_kind(canvas, "point");
    xpi_svg_put(canvas, ">\n");
    for (size_t i = XPI_COUNT_OF(symbols); i-- > 0;) {
        XPI_SVG_EACH(item, canvas, XPI_LAYER_POINTS)
        {
            if (symbol_of(item) == &symbols[i])
                draw_symbol(canvas, item, &symbols[i]);
        }
    }
    xpi_svg_put(canvas, "</g></g>\n");
}

/* Routes lie along the painted lines, and would hide them. */
void xpi_svg_draw_routes(xpi_svg_canvas *canvas)
{
    if (!canvas->scene->counts[XPI_LAYER_ROUTES] || canvas->bare)
        return;
    xpi_svg_begin_layer(canvas, "Taxi routes", XPI_SVG_HIDDEN);
    xpi_svg_put(canvas, "><g fill=\"none\" stroke=\"%c\" stroke-width=\"%n\"", 0xc2399b,
                canvas->pixel);
    xpi_svg_put_kind(canvas, "route");
    xpi_svg_put(canvas, ">\n");
    XPI_SVG_EACH(item, canvas, XPI_LAYER_ROUTES)
    {
        xpi_svg_put(canvas, "<path");
        xpi_svg_put_place(canvas, item);
        xpi_svg_put(canvas, " d=\"");
        xpi_svg_put_shape(canvas, item);
        xpi_svg_put(canvas,
                    item->geometry == XPSC_GEOMETRY_POINTS ? "\" stroke-width=\"%n\"" : "\"",
                    3 * canvas->pixel);
        xpi_svg_end_element(canvas, "path", item->name);
    }
    xpi_svg_put(canvas, "</g></g>\n");
}
