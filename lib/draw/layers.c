/*
 * The layers that can be edited and imported again, where each feature is exactly one element.
 * One element has one stroke, so further paint and lights are drawn on locked layers above.
 */
#include "draw/canvas.h"

#include "apt/styles.h"

/* Beyond this many metres to a pixel, a line's black border would only muddy its colour. */
#define BORDERS_SHOWN_BELOW 0.6

/* The first of a segment's styles that is paint, or a light; or 0. */
static int32_t first_style(const xpi_svg_item *item, uint32_t tag, bool light)
{
    xpsc_apt_styles styles = xpi_svg_styles_of(item, tag);
    for (size_t i = 0; i < styles.count; i++) {
        int32_t style = styles.values[i];
        if (light ? XPSC_APT_STYLE_IS_LIGHT(style) : XPSC_APT_STYLE_IS_PAINT(style))
            return style;
    }
    return 0;
}

/* The paint that a line's own element shows, or 0. */
static int32_t own_style(const xpi_svg_item *item)
{
    uint32_t tag;
    return item->kind == XPSC_FEATURE_LINE && xpi_svg_uniform_tag(item, &tag)
               ? first_style(item, tag, false)
               : 0;
}

static xpi_svg_paint paint_of(const xpi_svg_item *item)
{
    if (item->kind == XPSC_FEATURE_PAVEMENT)
        return xpi_svg_surface_paint(item->surface);
    if (item->kind != XPSC_FEATURE_LINE)
        return xpi_svg_paint_of(item);
    int32_t style = own_style(item);
    return style ? xpi_svg_style_paint(style) : (xpi_svg_paint){.stroke = 0x8b9097, .pixels = 0.2};
}

static void draw_object(xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    xpi_svg_paint paint = xpi_svg_paint_of(item);
    xpi_svg_add_key(canvas, paint, "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0");
    xpi_svg_put(canvas, "<circle cx=\"%n\" cy=\"%n\" r=\"%n\" fill=\"%c\"", item->points->x,
                -item->points->y, xpi_svg_at_least(canvas, 0.6, 0.75), paint.fill);
    xpi_svg_put_attributes(canvas, item);
    xpi_svg_end_element(canvas, "circle", item->name);
}

static void draw_item(xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    if (item->kind == XPSC_FEATURE_OBJECT) {
        draw_object(canvas, item);
        return;
    }
    xpi_svg_put(canvas, "<path");
    xpi_svg_put_paint(canvas, paint_of(item),
                      item->geometry == XPSC_GEOMETRY_AREA && item->layer != XPI_LAYER_PHOTOS);
    xpi_svg_put_attributes(canvas, item);
    xpi_svg_end_path(canvas, item, item->name);
}

/* What a shape that is newly drawn on a layer becomes, or NULL to go by its fill. */
static const char *kind_of_layer(const xpi_svg_canvas *canvas, xpi_svg_layer layer)
{
    switch (layer) {
    case XPI_LAYER_BOUNDARIES:
        return "boundary";
    case XPI_LAYER_LINES:
        return canvas->sheet->has_tile ? NULL : "line";
    case XPI_LAYER_ROADS:
        return "road";
    case XPI_LAYER_EXCLUSIONS:
        return "exclusion";
    default:
        return NULL;
    }
}

void xpi_svg_draw_layer(xpi_svg_canvas *canvas, xpi_svg_layer layer, const char *label)
{
    const xpi_svg_scene *scene = canvas->scene;
    /* In apt.dat, the pavement that comes first lies on top. */
    bool reversed = layer == XPI_LAYER_PAVEMENT;
    const char *kind = kind_of_layer(canvas, layer);
    unsigned decimals = canvas->decimals;
    size_t photos = layer == XPI_LAYER_DRAPED ? scene->counts[XPI_LAYER_PHOTOS] : 0;
    if (!scene->counts[layer] && !photos)
        return;
    xpi_svg_begin_layer(canvas, label, XPI_SVG_EDITABLE);
    if (kind)
        xpi_svg_put(canvas, canvas->bare ? "" : " data-xpsc-default=\"%s\"", kind);
    if (reversed && !canvas->bare)
        xpi_svg_put(canvas, " data-xpsc-order=\"reverse\"");
    else if (canvas->sheet->has_tile && canvas->sheet->editable && layer != XPI_LAYER_BOUNDARIES)
        xpi_svg_put(canvas, " data-xpsc-order=\"numbered\"");
    xpi_svg_put(canvas, ">\n");

    /* A tenth of a millimetre gives back the eight decimals of a degree. */
    canvas->decimals = canvas->bare ? decimals : 4;
    for (size_t i = 0; i < scene->items.count; i++) {
        const xpi_svg_item *item = &scene->items.items[reversed ? scene->items.count - 1 - i : i];
        if (item->layer == layer || (photos && item->layer == XPI_LAYER_PHOTOS))
            draw_item(canvas, item);
    }
    canvas->decimals = decimals;
    xpi_svg_put(canvas, "</g>\n");
}

/* Orthophotos keep their places among the draped polygons, but their colour lies below them all. */
void xpi_svg_draw_photos(xpi_svg_canvas *canvas)
{
    if (!canvas->scene->counts[XPI_LAYER_PHOTOS])
        return;
    xpi_svg_begin_decoration(canvas, "Orthophotos", "");
    XPI_SVG_EACH(item, canvas, XPI_LAYER_PHOTOS)
    {
        xpi_svg_put(canvas, "<path");
        xpi_svg_put_paint(canvas, xpi_svg_paint_of(item), true);
        xpi_svg_end_path(canvas, item, (xpsc_text){0});
    }
    xpi_svg_end_decoration(canvas);
}

typedef enum coat {
    BORDER,
    PAINT,
    LIGHTS
} coat;

static const char *const labels[] = {
    [BORDER] = "Line borders", [PAINT] = "Edge lines and changing paint", [LIGHTS] = "Lights"};

/* From far away, lights would tint a whole taxiway. */
static const char *attributes_of(const xpi_svg_canvas *canvas, coat which)
{
    return which == LIGHTS && canvas->pixel > 3 ? " stroke-opacity=\"0.4\"" : "";
}

/* The style that a coat shows on a segment, or 0. */
static int32_t style_in(coat which, const xpi_svg_item *item, uint32_t tag)
{
    int32_t style = first_style(item, tag, which == LIGHTS);
    return which != BORDER || xpi_style_stroke(style).bordered ? style : 0;
}

static void begin_run(xpi_svg_canvas *canvas, coat which, int32_t style, xpsc_point start)
{
    xpi_svg_paint paint = xpi_svg_style_paint(style);
    if (which == BORDER)
        paint = (xpi_svg_paint){
            .stroke = XPI_INK, .metres = paint.metres + 0.3, .pixels = paint.pixels + 0.6};
    xpi_svg_put(canvas, "<path");
    xpi_svg_put_paint(canvas, paint, false);
    xpi_svg_put(canvas, " d=\"M%p", start);
}

/* One element for each run of segments in one style. The first begins the layer. */
static void draw_runs(xpi_svg_canvas *canvas, coat which, const xpi_svg_item *item, xpsc_path path,
                      bool *begun)
{
    int32_t current = 0;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        int32_t style = style_in(which, item, segment.tag);
        if (current && style != current)
            xpi_svg_put(canvas, "\"/>\n");
        if (style && !*begun) {
            xpi_svg_begin_decoration(canvas, labels[which], attributes_of(canvas, which));
            *begun = true;
        }
        if (style && style != current)
            begin_run(canvas, which, style, segment.curve.p0);
        if (style)
            xpi_svg_put_segment(canvas, &segment);
        current = style;
    }
    if (current)
        xpi_svg_put(canvas, "\"/>\n");
}

static void draw_coat(xpi_svg_canvas *canvas, coat which)
{
    bool begun = false;
    for (size_t i = 0; i < canvas->scene->items.count; i++) {
        const xpi_svg_item *item = &canvas->scene->items.items[i];
        if (!item->style_count || item->layer >= XPI_LAYER_BEFORE ||
            (which == PAINT && own_style(item)))
            continue;
        for (size_t j = 0; j < item->path_count; j++)
            draw_runs(canvas, which, item, item->paths[j], &begun);
    }
    if (begun)
        xpi_svg_end_decoration(canvas);
}

void xpi_svg_draw_borders(xpi_svg_canvas *canvas)
{
    if (canvas->pixel < BORDERS_SHOWN_BELOW)
        draw_coat(canvas, BORDER);
}

void xpi_svg_draw_paint_and_lights(xpi_svg_canvas *canvas)
{
    draw_coat(canvas, PAINT);
    draw_coat(canvas, LIGHTS);
}
