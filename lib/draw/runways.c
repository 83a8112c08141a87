/* Runways and helipads: their surfaces, their markings, and a label beyond each end. */
#include "draw/canvas.h"

#include "base/text.h"

#define MOST_LABELS 128

/* One end of a runway, as a pilot who lands on it sees it. */
typedef struct approach {
    xpsc_point at, ahead;
    double length, width, displaced, overrun;
    int32_t markings;
    xpsc_text id;
} approach;

static approach approach_of(const xpi_svg_item *item, int end)
{
    const xpi_svg_runway *runway = item->runway;
    xpsc_point along = xpi_sub(runway->ends[!end].at, runway->ends[end].at);
    xpsc_text rest = item->name, first = xpi_text_trim(xpi_text_until(&rest, '/'));
    double length = xpi_norm(along);
    return (approach){.at = runway->ends[end].at,
                      .ahead = xpi_unit(along),
                      .length = length,
                      .width = xpi_clamp(runway->width, 0, 1000),
                      .displaced = xpi_clamp(runway->ends[end].displaced, 0, length / 2),
                      .overrun = xpi_clamp(runway->ends[end].overrun, 0, 1000),
                      .markings = xpi_svg_is_paved(item->surface) ? runway->ends[end].markings : 0,
                      .id = end ? rest : first};
}

/* Begin a group whose origin is `along` metres from the end, with the runway ahead as -y. */
static void begin_local(const xpi_svg_canvas *canvas, const approach *end, double along)
{
    xpi_svg_put(canvas, "<g transform=\"translate(%p) rotate(%n)\">",
                xpi_along(end->at, end->ahead, along),
                atan2(end->ahead.x, end->ahead.y) / XPI_RADIANS);
}

/* Path data for a bar on each side of the centre line. */
static void put_bars(const xpi_svg_canvas *canvas, double inner, double width, double along,
                     double length)
{
    for (int side = -1; side <= 1; side += 2)
        xpi_svg_put(canvas, "M%n %nh%nv%nh%nz", side * inner, -along, side * width, -length,
                    -side * width);
}

/* Sizes are those on a runway 45 m wide, times `unit`. */
static void draw_bars(const xpi_svg_canvas *canvas, const approach *end, double unit)
{
    double room = end->length / 2 - end->displaced;
    bool precision = end->markings >= 3 && end->markings % 2 == 1;
    xpi_svg_put(canvas, "<path d=\"");
    if (end->displaced > 0)
        put_bars(canvas, 0, end->width / 2, 0, 3 * unit);
    for (int i = 0; end->markings >= 2 && i < 4; i++)
        put_bars(canvas, (2.5 + 4.7 * i) * unit, 2.7 * unit, 6 * unit, 36 * unit);
    if (end->markings >= 2 && room > 450)
        put_bars(canvas, 9 * unit, 8 * unit, 300, 45);
    for (int along = 150; precision && along <= 900 && along + 50 < room; along += 150)
        for (int i = 0; along != 300 && i < (along < 300 ? 3 : along < 700 ? 2 : 1); i++)
            put_bars(canvas, (9 + 3.3 * i) * unit, 1.8 * unit, along, 22.5);
    xpi_svg_put(canvas, "\"/>");
}

/* The letter is painted before the number. Gives how far the two reach. */
static double draw_number(const xpi_svg_canvas *canvas, const approach *end, double unit)
{
    double along = (end->markings >= 2 ? 54 : 12) * unit;
    xpsc_text number = {end->id.data, end->id.size < 2 ? end->id.size : 2};
    xpsc_text parts[] = {{end->id.data + number.size, end->id.size == 3}, number};
    for (size_t i = 0; i < XPI_COUNT_OF(parts); i++) {
        if (!parts[i].size)
            continue;
        xpi_svg_put(canvas, "<text transform=\"translate(0 %n) scale(%n %n)\" x=\"%n\">%t</text>",
                    -along, 1.1 * unit, 1.6 * unit, i ? -5.6 * (double)number.size : -6.7,
                    parts[i]);
        along += 31 * unit;
    }
    return along;
}

static void draw_markings(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    xpsc_point reach[2];
    approach end;
    bool marked = false;
    for (int i = 0; i < 2; i++) {
        end = approach_of(item, i);
        double unit = xpi_min(end.width / 45, end.length / 500), along = end.displaced;
        if (end.markings > 0 && end.id.size) {
            begin_local(canvas, &end, along);
            draw_bars(canvas, &end, unit);
            along += draw_number(canvas, &end, unit);
            xpi_svg_put(canvas, "</g>\n");
            marked = true;
        }
        reach[i] = xpi_along(end.at, end.ahead, xpi_min(along, end.length / 2));
    }
    double dash = xpi_svg_at_least(canvas, xpi_min(30, end.width), 5);
    if (marked)
        xpi_svg_put(canvas,
                    "<path d=\"M%pL%p\" stroke=\"#ffffff\" stroke-width=\"%n\" "
                    "stroke-dasharray=\"%n %n\" stroke-linecap=\"butt\"/>\n",
                    reach[0], reach[1], xpi_svg_at_least(canvas, end.width / 35, 0.6), dash,
                    dash * 2 / 3);
}

static void draw_overrun(const xpi_svg_canvas *canvas, const xpi_svg_item *item, int which)
{
    approach end = approach_of(item, which);
    double half = end.width / 2, step = xpi_max(30, end.width * 2 / 3);
    if (!(end.overrun > 0) || !xpi_svg_is_paved(item->surface))
        return;
    begin_local(canvas, &end, 0);
    xpi_svg_put(canvas, "<path d=\"M%n 0v%nh%nV0z\" fill=\"%c\"/><path d=\"", -half, end.overrun,
                end.width, 0x666a70);
    for (int i = 0; 4 + i * step + half <= end.overrun; i++)
        xpi_svg_put(canvas, "M%n %nl%n %n %n %n", -half * 0.9, 4 + i * step + half * 0.9,
                    half * 0.9, -half * 0.9, half * 0.9, half * 0.9);
    xpi_svg_put(canvas, "\" fill=\"none\" stroke=\"%c\" stroke-width=\"%n\"/></g>\n", 0xf2c200,
                xpi_svg_at_least(canvas, 0.9, 0.5));
}

static void draw_helipad_marking(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    approach end = approach_of(item, 0);
    double size = xpi_min(end.length, end.width) / 6;
    begin_local(canvas, &end, end.length / 2);
    xpi_svg_put(canvas,
                "<g transform=\"scale(%n)\" fill=\"none\" stroke=\"#ffffff\" stroke-width=\"0.35\">"
                "<circle r=\"2.4\"/><path d=\"M-.8-1.2v2.4M.8-1.2v2.4M-.8 0H.8\"/></g></g>\n",
                size);
}

static uint32_t darker(uint32_t colour, unsigned percent)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        result |= (colour >> shift & 0xff) * percent / 100 << shift;
    return result;
}

/* A shade darker than the same surface elsewhere, as wheels leave it. */
static void draw_surface(xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    bool water = item->kind == XPSC_FEATURE_WATER_RUNWAY;
    xpi_svg_paint paint = xpi_svg_surface_paint(water ? 13 : item->surface);
    xpi_svg_add_key(canvas, paint, NULL);
    paint.fill = darker(paint.fill, xpi_svg_is_paved(item->surface) ? 62 : 94);
    paint.stroke = darker(paint.fill, xpi_svg_is_paved(item->surface) ? 45 : 80);
    paint.opacity = paint.opacity > 0 ? 0.85 : 0;
    paint.pixels = 0.7;
    xpi_svg_put(canvas, "<path");
    xpi_svg_put_paint(canvas, paint, true);
    xpi_svg_put_kind(canvas, xpsc_feature_kind_name(item->kind));
    xpi_svg_put_place(canvas, item);
    xpi_svg_end_path(canvas, item, item->name);
}

void xpi_svg_draw_runways(xpi_svg_canvas *canvas)
{
    if (!canvas->scene->counts[XPI_LAYER_RUNWAYS])
        return;
    xpi_svg_begin_layer(canvas, "Runways", XPI_SVG_LOCKED);
    xpi_svg_put(canvas, ">\n");
    for (int paved = 0; paved < 2; paved++) {
        XPI_SVG_EACH(item, canvas, XPI_LAYER_RUNWAYS)
        {
            if (xpi_svg_is_paved(item->surface) == paved)
                draw_surface(canvas, item);
        }
    }
    xpi_svg_put(canvas, "</g>\n");

    xpi_svg_begin_decoration(canvas, "Runway markings",
                             " fill=\"#ffffff\" font-weight=\"bold\" font-size=\"20\"");
    XPI_SVG_EACH(item, canvas, XPI_LAYER_RUNWAYS)
    {
        if (item->kind == XPSC_FEATURE_HELIPAD) {
            draw_helipad_marking(canvas, item);
        } else {
            draw_overrun(canvas, item, 0);
            draw_overrun(canvas, item, 1);
            draw_markings(canvas, item);
        }
    }
    xpi_svg_end_decoration(canvas);
}

typedef struct labels {
    xpsc_box taken[MOST_LABELS];
    size_t count;
} labels;

/* Move out along the centre line until the label is clear of the others. */
static xpsc_point place_label(const xpi_svg_canvas *canvas, labels *placed, const approach *end,
                              xpsc_point half)
{
    half = xpi_times(half, canvas->pixel);
    double clear = fabs(end->ahead.x) * half.x + fabs(end->ahead.y) * half.y + 6 * canvas->pixel;
    xpsc_box inside = {xpi_add(canvas->map.min, half), xpi_sub(canvas->map.max, half)}, box;
    xpsc_point at;
    bool crowded = true;
    for (int step = 0; crowded && step < 8; step++) {
        at = xpi_along(end->at, end->ahead, -(end->overrun + clear + 8 * step * canvas->pixel));
        at = (xpsc_point){xpi_clamp(at.x, inside.min.x, inside.max.x),
                          xpi_clamp(at.y, inside.min.y, inside.max.y)};
        box = xpi_box_grown((xpsc_box){xpi_sub(at, half), xpi_add(at, half)}, canvas->pixel / 2);
        crowded = false;
        for (size_t i = 0; i < placed->count; i++)
            crowded |= xpi_boxes_meet(&box, &placed->taken[i]);
    }
    if (placed->count < MOST_LABELS)
        placed->taken[placed->count++] = box;
    return at;
}

static void draw_label(const xpi_svg_canvas *canvas, labels *placed, const approach *end)
{
    if (!end->id.size || xpsc_text_is(end->id, "xxx") ||
        xpi_box_distance_squared(&canvas->map, end->at) > 0)
        return;
    xpsc_point half = {5 + 4 * (double)end->id.size, 9.5};
    xpi_svg_put(canvas,
                "<g transform=\"translate(%p) scale(%x)\"><rect x=\"%n\" y=\"-9.5\" width=\"%n\" "
                "height=\"19\" rx=\"4\" fill=\"%c\" stroke=\"#ffffff\"/>"
                "<text y=\"4.6\">%t</text></g>\n",
                place_label(canvas, placed, end, half), canvas->pixel, -half.x, 2 * half.x,
                0xb3312c, end->id);
}

void xpi_svg_draw_runway_labels(xpi_svg_canvas *canvas)
{
    labels placed = {.count = 0};
    if (!canvas->scene->counts[XPI_LAYER_RUNWAYS])
        return;
    xpi_svg_begin_decoration(
        canvas, "Runway labels",
        " fill=\"#ffffff\" font-size=\"13\" font-weight=\"bold\" text-anchor=\"middle\"");
    XPI_SVG_EACH(item, canvas, XPI_LAYER_RUNWAYS)
    {
        for (int i = 0; i < 2 && item->kind != XPSC_FEATURE_HELIPAD; i++) {
            approach end = approach_of(item, i);
            draw_label(canvas, &placed, &end);
        }
    }
    xpi_svg_end_decoration(canvas);
}
