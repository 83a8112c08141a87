/* The pieces that every part of a diagram is written with. */
#include "draw/canvas.h"

#include "base/number.h"
#include "draw/picture.h"
#include <stdarg.h>

static void put_point(const xpi_svg_canvas *canvas, char before, xpsc_point point)
{
    char *out = xpi_sink_reserve(canvas->sink, 2 * XPI_NUMBER_MAX + 2);
    if (before)
        *out++ = before;
    out = xpi_format_trimmed(out, point.x, canvas->decimals);
    *out++ = ' ';
    xpi_sink_advance(canvas->sink, xpi_format_trimmed(out, -point.y, canvas->decimals));
}

static void put_colour(const xpi_svg_canvas *canvas, uint32_t colour)
{
    uint32_t light = (3 * (colour >> 16) + 6 * (colour >> 8 & 255) + (colour & 255)) / 10;
    xpi_put_format(canvas->sink, "#%06" PRIx32, canvas->grey ? 0x010101 * light : colour);
}

void xpi_svg_put(const xpi_svg_canvas *canvas, const char *format, ...)
{
    xpsc_sink *sink = canvas->sink;
    va_list values;
    va_start(values, format);
    for (const char *mark; (mark = strchr(format, '%')); format = mark + 2) {
        xpi_put(sink, format, (size_t)(mark - format));
        if (mark[1] == 's')
            xpi_put_string(sink, va_arg(values, const char *));
        else if (mark[1] == 't')
            xpi_put_escaped(sink, va_arg(values, xpsc_text), XPSC_ESCAPE_XML);
        else if (mark[1] == 'u')
            xpi_put_uint(sink, va_arg(values, unsigned));
        else if (mark[1] == 'c')
            put_colour(canvas, va_arg(values, uint32_t));
        else if (mark[1] == 'n')
            xpi_put_number(sink, va_arg(values, double), 3);
        else if (mark[1] == 'x')
            xpi_sink_advance(sink, xpi_format_shortest(xpi_sink_reserve(sink, XPI_NUMBER_MAX),
                                                       va_arg(values, double)));
        else
            put_point(canvas, 0, va_arg(values, xpsc_point));
    }
    va_end(values);
    xpi_put_string(sink, format);
}

void xpi_svg_begin_layer(const xpi_svg_canvas *canvas, const char *label, xpi_svg_layer_use use)
{
    xpi_svg_put(canvas, "<g");
    if (!canvas->bare)
        xpi_svg_put(canvas, " inkscape:groupmode=\"layer\" inkscape:label=\"%t\"%s",
                    xpsc_text_of(label),
                    use == XPI_SVG_EDITABLE ? "" : " sodipodi:insensitive=\"true\"");
    if (use == XPI_SVG_HIDDEN)
        xpi_svg_put(canvas, " style=\"display:none\"");
}

void xpi_svg_put_kind(const xpi_svg_canvas *canvas, const char *kind)
{
    if (!canvas->bare)
        xpi_svg_put(canvas, " data-xpsc-kind=\"%s\"", kind);
}

void xpi_svg_put_place(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    if (item->fixed)
        xpi_svg_put(canvas, " data-xpsc-at=\"%p\"", xpi_place_of(item->points));
}

/* The mark is on a group inside, so that a shape which a user draws on the layer is not lost. */
void xpi_svg_begin_decoration(const xpi_svg_canvas *canvas, const char *label,
                              const char *attributes)
{
    xpi_svg_begin_layer(canvas, label, XPI_SVG_LOCKED);
    xpi_svg_put(canvas, "><g");
    xpi_svg_put_kind(canvas, "decoration");
    xpi_svg_put(canvas, "%s>\n", attributes);
}

void xpi_svg_end_decoration(const xpi_svg_canvas *canvas)
{
    xpi_svg_put(canvas, "</g></g>\n");
}

void xpi_svg_put_segment(const xpi_svg_canvas *canvas, const xpsc_segment *segment)
{
    if (segment->curved) {
        put_point(canvas, 'C', segment->curve.p1);
        put_point(canvas, ' ', segment->curve.p2);
    }
    put_point(canvas, segment->curved ? ' ' : 'L', segment->curve.p3);
}

/*
 * Z draws the closing line, unless that is so short that a reader would take its start for its end.
 */
static bool is_implied(xpsc_path path, size_t cursor, const xpsc_segment *segment)
{
    return cursor == path.count && !segment->curved &&
           (path.count == 1 ||
            xpi_distance(segment->curve.p0, segment->curve.p3) > 2 * XPI_SVG_OWN_CLOSING_GAP);
}

static void put_path(const xpi_svg_canvas *canvas, xpsc_path path)
{
    xpsc_segment segment;
    put_point(canvas, 'M', xpi_place_of(path.points));
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);)
        if (!is_implied(path, cursor, &segment))
            xpi_svg_put_segment(canvas, &segment);
    if (path.closed)
        xpi_svg_put(canvas, "Z");
}

void xpi_svg_put_shape(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    /* A round cap makes a dot of a ring with one point. */
    if (item->geometry == XPSC_GEOMETRY_POINTS)
        for (size_t i = 0; i < item->point_count; i++)
            put_path(canvas, (xpsc_path){&item->points[i], 1, true});
    else
        for (size_t i = 0; i < item->path_count; i++)
            put_path(canvas, item->paths[i]);
}

void xpi_svg_add_key(xpi_svg_canvas *canvas, xpi_svg_paint paint, const char *symbol)
{
    if (!paint.legend || canvas->key_count == XPI_SVG_MOST_KEYS)
        return;
    for (size_t i = 0; i < canvas->key_count; i++)
        if (strcmp(canvas->keys[i].paint.legend, paint.legend) == 0)
            return;
    canvas->keys[canvas->key_count++] = (xpi_svg_key){paint, symbol};
}

static void put_stroke(const xpi_svg_canvas *canvas, xpi_svg_paint paint)
{
    double width = xpi_svg_at_least(canvas, paint.metres, paint.pixels);
    xpi_svg_put(canvas, " stroke=\"%c\" stroke-width=\"%n\"", paint.stroke, width);
    if (paint.dash > 0) {
        double stretch = xpi_max(2.5 * width / paint.gap, 1);
        xpi_svg_put(canvas, " stroke-dasharray=\"%n %n\" stroke-linecap=\"butt\"",
                    paint.dash * stretch, paint.gap * stretch);
    } else if (paint.gap > 0) {
        xpi_svg_put(canvas, " stroke-dasharray=\"0.01 %n\"", xpi_max(paint.gap, 3 * width));
    }
}

void xpi_svg_put_paint(xpi_svg_canvas *canvas, xpi_svg_paint paint, bool filled)
{
    xpi_svg_add_key(canvas, paint, NULL);
    if (filled && paint.fill)
        xpi_svg_put(canvas, " fill=\"%c\"", paint.fill);
    else
        xpi_svg_put(canvas, " fill=\"none\"");
    if (filled && paint.opacity > 0)
        xpi_svg_put(canvas, " fill-opacity=\"%n\"", paint.opacity);
    if (paint.stroke)
        put_stroke(canvas, paint);
}

void xpi_svg_end_element(const xpi_svg_canvas *canvas, const char *element, xpsc_text name)
{
    if (name.size)
        xpi_svg_put(canvas, "><title>%t</title></%s>\n", name, element);
    else
        xpi_svg_put(canvas, "/>\n");
}

void xpi_svg_end_path(const xpi_svg_canvas *canvas, const xpi_svg_item *item, xpsc_text name)
{
    xpi_svg_put(canvas, " d=\"");
    xpi_svg_put_shape(canvas, item);
    xpi_svg_put(canvas, "\"");
    xpi_svg_end_element(canvas, "path", name);
}
