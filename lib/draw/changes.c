/* The layers of a comparison, which lie over a grey diagram of the second file. */
#include "draw/canvas.h"

/* A change that is smaller than this many pixels gets a ring, so that it can be found. */
#define SMALL 14

static void draw_ring(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    xpsc_box box = xpi_svg_points_box(item);
    xpsc_point middle = xpi_lerp(box.min, box.max, 0.5);
    if (xpi_distance(box.min, box.max) < SMALL * canvas->pixel)
        xpi_svg_put(canvas, "<circle cx=\"%n\" cy=\"%n\" r=\"%n\" stroke-width=\"%n\"/>\n",
                    middle.x, -middle.y, SMALL * 0.7 * canvas->pixel, 1.2 * canvas->pixel);
}

static void draw_marks(xpi_svg_canvas *canvas, xpi_svg_layer layer, xpi_svg_paint paint)
{
    if (!canvas->scene->counts[layer])
        return;
    xpi_svg_begin_decoration(canvas, paint.legend, "");
    xpi_svg_put(canvas, "<g");
    xpi_svg_put_paint(canvas, paint, true);
    xpi_svg_put(canvas, ">\n");
    XPI_SVG_EACH(item, canvas, layer)
    {
        if (layer == XPI_LAYER_BEFORE &&
            (item->kind == XPSC_FEATURE_ROUTE || item->geometry == XPSC_GEOMETRY_POINTS))
            continue;
        xpi_svg_put(canvas, item->geometry == XPSC_GEOMETRY_AREA ? "<path" : "<path fill=\"none\"");
        xpi_svg_end_path(canvas, item, item->name);
        if (layer != XPI_LAYER_BEFORE)
            draw_ring(canvas, item);
    }
    xpi_svg_put(canvas, "</g>");
    xpi_svg_end_decoration(canvas);
}

void xpi_svg_draw_changes(xpi_svg_canvas *canvas)
{
    /* The old shape is the wider, so that it shows as a halo where only an attribute changed. */
    static const xpi_svg_paint paints[] = {
        {"First file", 0, 0x858585, .pixels = 0.4},
        {"Removed", 0xd5261e, 0xd5261e, 0.15, .pixels = 2},
        {"Changed from", 0, 0xf0a020, .pixels = 3.2},
        {"Changed to", 0x0b62c4, 0x0b62c4, 0.1, .pixels = 1.3},
        {"Added", 0x129a4a, 0x129a4a, 0.15, .pixels = 2},
    };
    canvas->key_count = 0;
    canvas->grey = false;
    for (size_t i = 0; i < XPI_COUNT_OF(paints); i++)
        draw_marks(canvas, (xpi_svg_layer)(XPI_LAYER_BEFORE + i), paints[i]);
    canvas->grey = true;
}
