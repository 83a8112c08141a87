/* The geometry of elements: basic shapes as paths, and viewports as transforms. */
#include "exchange/svg/document.h"

typedef struct shape {
    const xpi_svg_site *site;
    const xpi_svg_element *element;
    xpsc_point viewport;
    xpi_svg_pen *pen;
    xpsc_error *err;
} shape;

/* Leaves `*value` as it is if the attribute is absent. */
static xpsc_status get_length(const shape *in, const char *name, double whole, double *value)
{
    xpsc_text text = xpi_svg_trim(xpi_svg_get(in->element, name));
    if (!text.size || xpsc_text_is(text, "auto") || xpi_svg_length(text, whole, value))
        return XPSC_OK;
    return xpi_svg_fail(in->err, in->site, "svg-length", "give it as a plain number",
                        "%s=\"%.*s\" is not a length that can be worked out", name,
                        XPI_QUOTE(text));
}

static xpsc_status get_pair(const shape *in, const char *x, const char *y, xpsc_point *pair)
{
    XPI_TRY(get_length(in, x, in->viewport.x, &pair->x));
    return get_length(in, y, in->viewport.y, &pair->y);
}

static xpsc_status require_size(const shape *in, xpsc_point size)
{
    if (size.x < 0 || size.y < 0)
        return xpi_svg_fail(in->err, in->site, "svg-length", "make it positive", "%s",
                            "a size is negative");
    return XPSC_OK;
}

/* One radius stands for both. */
static xpsc_status get_radii(const shape *in, xpsc_point *radii)
{
    xpsc_point given = {NAN, NAN};
    XPI_TRY(get_pair(in, "rx", "ry", &given));
    *radii = (xpsc_point){isnan(given.x) ? given.y : given.x, isnan(given.y) ? given.x : given.y};
    if (isnan(radii->x))
        *radii = (xpsc_point){0, 0};
    return require_size(in, *radii);
}

static void side_to(xpi_svg_pen *pen, xpsc_point to, double length)
{
    if (length > 0)
        xpi_svg_line(pen, to);
}

/* With the largest radii, this is an ellipse. */
static void draw_rounded(xpi_svg_pen *pen, xpsc_point min, xpsc_point size, xpsc_point radii)
{
    if (size.x == 0 || size.y == 0)
        return;
    radii = (xpsc_point){xpi_min(radii.x, size.x / 2), xpi_min(radii.y, size.y / 2)};
    if (radii.x == 0 || radii.y == 0)
        radii = (xpsc_point){0, 0};
    xpsc_point max = xpi_add(min, size), sides = xpi_along(size, radii, -2);
    xpsc_point low = xpi_add(min, radii), high = xpi_sub(max, radii);

    xpi_svg_move(pen, (xpsc_point){low.x, min.y});
    side_to(pen, (xpsc_point){high.x, min.y}, sides.x);
    xpi_svg_arc(pen, radii, 0, false, true, (xpsc_point){max.x, low.y});
    side_to(pen, (xpsc_point){max.x, high.y}, sides.y);
    xpi_svg_arc(pen, radii, 0, false, true, (xpsc_point){high.x, max.y});
    side_to(pen, (xpsc_point){low.x, max.y}, sides.x);
    xpi_svg_arc(pen, radii, 0, false, true, (xpsc_point){min.x, high.y});
    side_to(pen, (xpsc_point){min.x, low.y}, sides.y);
    xpi_svg_arc(pen, radii, 0, false, true, pen->start);
    xpi_svg_close(pen);
}

static xpsc_status draw_rect(const shape *in)
{
    xpsc_point min = {0, 0}, size = {0, 0}, radii;
    XPI_TRY(get_pair(in, "x", "y", &min));
    XPI_TRY(get_pair(in, "width", "height", &size));
    XPI_TRY(require_size(in, size));
    XPI_TRY(get_radii(in, &radii));
    draw_rounded(in->pen, min, size, radii);
    return XPSC_OK;
}

static xpsc_status draw_ellipse(const shape *in)
{
    xpsc_point centre = {0, 0}, radii = {0, 0};
    XPI_TRY(get_pair(in, "cx", "cy", &centre));
    if (xpi_svg_is(in->element, "circle")) {
        XPI_TRY(get_length(in, "r", xpi_norm(in->viewport) / sqrt(2), &radii.x));
        radii.y = radii.x;
        XPI_TRY(require_size(in, radii));
    } else {
        XPI_TRY(get_radii(in, &radii));
    }
    draw_rounded(in->pen, xpi_sub(centre, radii), xpi_times(radii, 2), radii);
    return XPSC_OK;
}

static xpsc_status draw_line(const shape *in)
{
    xpsc_point from = {0, 0}, to = {0, 0};
    XPI_TRY(get_pair(in, "x1", "y1", &from));
    XPI_TRY(get_pair(in, "x2", "y2", &to));
    xpi_svg_move(in->pen, from);
    xpi_svg_line(in->pen, to);
    return XPSC_OK;
}

static xpsc_status draw_points(const shape *in)
{
    xpsc_text points = xpi_svg_get(in->element, "points");
    while (xpi_svg_more(&points)) {
        xpsc_text from = points;
        double pair[2];
        if (!xpi_svg_numbers(&points, pair, 2))
            return xpi_svg_fail(in->err, in->site, "svg-path", "give an x and a y for each point",
                                "the points are malformed from \"%.*s\"", XPI_QUOTE(from));
        (in->pen->down ? xpi_svg_line : xpi_svg_move)(in->pen, (xpsc_point){pair[0], pair[1]});
    }
    if (xpi_svg_is(in->element, "polygon"))
        xpi_svg_close(in->pen);
    return XPSC_OK;
}

xpsc_status xpi_svg_draw_shape(const xpi_svg_site *site, const xpi_svg_element *element,
                               xpsc_point viewport, xpi_svg_pen *pen, xpsc_error *err)
{
    shape in = {site, element, viewport, pen, err};
    if (xpi_svg_is(element, "path"))
        return xpi_svg_path_data(site, xpi_svg_get(element, "d"), pen, err);
    if (xpi_svg_is(element, "rect"))
        return draw_rect(&in);
    if (xpi_svg_is(element, "circle") || xpi_svg_is(element, "ellipse"))
        return draw_ellipse(&in);
    return xpi_svg_is(element, "line") ? draw_line(&in) : draw_points(&in);
}

static bool get_view_box(const xpi_svg_element *element, double box[4])
{
    xpsc_text text = xpi_svg_get(element, "viewBox");
    return xpi_svg_numbers(&text, box, 4) && box[2] > 0 && box[3] > 0;
}

xpsc_point xpi_svg_root_viewport(const xpi_svg_element *root)
{
    double box[4];
    xpsc_point size;
    if (get_view_box(root, box))
        return (xpsc_point){box[2], box[3]};
    if (xpi_svg_length(xpi_svg_get(root, "width"), NAN, &size.x) &&
        xpi_svg_length(xpi_svg_get(root, "height"), NAN, &size.y))
        return size;
    return (xpsc_point){NAN, NAN};
}

/* One or two lengths or words, such as "center" or "top left". */
static bool read_origin(xpsc_text text, xpsc_point viewport, xpsc_point *origin)
{
    static const char *const words[][2] = {
        {"left", "0"}, {"top", "0"}, {"center", "50%"}, {"right", "100%"}, {"bottom", "100%"}};
    xpsc_text given[2];
    bool swapped = false;
    for (size_t i = 0; i < 2; i++) {
        given[i] = xpi_text_word(&text);
        given[i] = given[i].size ? given[i] : xpsc_text_of("center");
        swapped |= xpi_svg_says(given[i], i ? "left" : "top") ||
                   xpi_svg_says(given[i], i ? "right" : "bottom");
        for (size_t j = 0; j < XPI_COUNT_OF(words); j++)
            if (xpi_svg_says(given[i], words[j][0]))
                given[i] = xpsc_text_of(words[j][1]);
    }
    return xpi_svg_length(given[swapped], viewport.x, &origin->x) &&
           xpi_svg_length(given[!swapped], viewport.y, &origin->y);
}

xpsc_status xpi_svg_apply_transform(const xpi_svg_site *site, const xpi_svg_element *element,
                                    xpi_svg_style *style, xpsc_point viewport,
                                    xpi_svg_matrix *matrix, xpsc_error *err)
{
    xpsc_text about = style->values[XPI_SVG_TRANSFORM_ORIGIN];
    xpsc_text box = style->values[XPI_SVG_TRANSFORM_BOX];
    xpi_svg_matrix own = xpi_svg_scaling(1, 1);
    xpsc_point origin = {0, 0};
    XPI_TRY(xpi_svg_transform(site, xpi_svg_get(element, "transform"), &own, err));
    bool only_shifts = own.x.x == 1 && own.x.y == 0 && own.y.x == 0 && own.y.y == 1;
    if (!only_shifts && box.size && !xpi_svg_says(box, "view-box")) {
        style->unread = xpsc_text_of("transform-box");
    } else if (!only_shifts && about.size && !read_origin(about, viewport, &origin)) {
        style->unread = xpsc_text_of("transform-origin");
        origin = (xpsc_point){0, 0};
    }
    own = xpi_svg_compose(own, xpi_svg_translation(-origin.x, -origin.y));
    own.shift = xpi_add(own.shift, origin);
    *matrix = xpi_svg_compose(*matrix, own);
    return XPSC_OK;
}

xpsc_status xpi_svg_shift(const xpi_svg_site *site, const xpi_svg_element *element,
                          xpsc_point viewport, xpi_svg_matrix *matrix, xpsc_error *err)
{
    xpsc_point shift = {0, 0};
    XPI_TRY(get_pair(&(shape){site, element, viewport, NULL, err}, "x", "y", &shift));
    *matrix = xpi_svg_compose(*matrix, xpi_svg_translation(shift.x, shift.y));
    return XPSC_OK;
}

/* How much of the spare room goes before the content. */
static double alignment(xpsc_text aspect, const char *first, const char *last)
{
    if (xpi_text_contains(aspect, first))
        return 0;
    return xpi_text_contains(aspect, last) ? 1 : 0.5;
}

static xpi_svg_matrix fit_view_box(const double box[4], xpsc_point size, xpsc_text aspect)
{
    xpsc_point scale = {size.x / box[2], size.y / box[3]};
    if (!xpi_text_contains(aspect, "none"))
        scale.x = scale.y = xpi_text_contains(aspect, "slice") ? xpi_max(scale.x, scale.y)
                                                               : xpi_min(scale.x, scale.y);
    xpi_svg_matrix fit = xpi_svg_scaling(scale.x, scale.y);
    fit.shift.x =
        (size.x - box[2] * scale.x) * alignment(aspect, "xMin", "xMax") - box[0] * scale.x;
    fit.shift.y =
        (size.y - box[3] * scale.y) * alignment(aspect, "YMin", "YMax") - box[1] * scale.y;
    return fit;
}

xpsc_status xpi_svg_enter_viewport(const xpi_svg_site *site, const xpi_svg_element *element,
                                   const xpi_svg_element *user, xpsc_point *viewport,
                                   xpi_svg_matrix *matrix, xpsc_error *err)
{
    xpsc_point size = *viewport;
    double box[4];
    XPI_TRY(xpi_svg_shift(site, element, *viewport, matrix, err));
    XPI_TRY(get_pair(&(shape){site, element, *viewport, NULL, err}, "width", "height", &size));
    if (user)
        XPI_TRY(get_pair(&(shape){site, user, *viewport, NULL, err}, "width", "height", &size));
    *viewport = size;
    if (!get_view_box(element, box))
        return XPSC_OK;
    if (isnan(size.x) || isnan(size.y))
        return xpi_svg_fail(err, site, "svg-length", "give it a width and a height", "%s",
                            "it has a viewBox, but no size to fit that to");
    *matrix = xpi_svg_compose(*matrix,
                              fit_view_box(box, size, xpi_svg_get(element, "preserveAspectRatio")));
    *viewport = (xpsc_point){box[2], box[3]};
    return XPSC_OK;
}
