/* Numbers, lengths and transform lists. */
#include "exchange/svg/syntax.h"

#include "base/number.h"
#include "base/text.h"

bool xpi_svg_more(xpsc_text *text)
{
    for (; text->size && xpi_svg_is_space(*text->data); text->size--)
        text->data++;
    return text->size > 0;
}

bool xpi_svg_take(xpsc_text *text, char wanted)
{
    if (!xpi_svg_more(text) || *text->data != wanted)
        return false;
    *text = (xpsc_text){text->data + 1, text->size - 1};
    return true;
}

static bool take_number(xpsc_text *text, double *value)
{
    if (!xpi_svg_more(text))
        return false;
    const char *end = xpi_end_of(*text), *stop = xpi_parse_double(text->data, end, value);
    if (stop)
        *text = xpi_text_between(stop, end);
    return stop != NULL;
}

bool xpi_svg_number(xpsc_text *text, double *value)
{
    if (!take_number(text, value))
        return false;
    xpi_svg_take(text, ',');
    return true;
}

bool xpi_svg_numbers(xpsc_text *text, double *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!xpi_svg_number(text, &values[i]))
            return false;
    return true;
}

xpsc_text xpi_svg_trim(xpsc_text text)
{
    xpi_svg_more(&text);
    while (text.size && xpi_svg_is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

bool xpi_svg_length(xpsc_text text, double whole, double *value)
{
    const struct {
        const char *name;
        double size;
    } units[] = {{"", 1},           {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16},
                 {"mm", 96 / 25.4}, {"cm", 96 / 2.54}, {"in", 96},        {"%", whole / 100}};
    if (!take_number(&text, value))
        return false;
    for (size_t i = 0; i < XPI_COUNT_OF(units); i++) {
        if (xpi_svg_says(xpi_svg_trim(text), units[i].name)) {
            *value *= units[i].size;
            return isfinite(*value);
        }
    }
    return false;
}

xpi_svg_matrix xpi_svg_compose(xpi_svg_matrix outer, xpi_svg_matrix inner)
{
    xpi_svg_matrix linear = {outer.x, outer.y, {0, 0}};
    return (xpi_svg_matrix){xpi_svg_apply(&linear, inner.x), xpi_svg_apply(&linear, inner.y),
                            xpi_svg_apply(&outer, inner.shift)};
}

xpi_svg_matrix xpi_svg_rotation(double degrees)
{
    xpsc_point x = {cos(degrees * XPI_RADIANS), sin(degrees * XPI_RADIANS)};
    return (xpi_svg_matrix){x, xpi_left(x), {0, 0}};
}

bool xpi_svg_invert(xpi_svg_matrix matrix, xpi_svg_matrix *inverse)
{
    double area = xpi_cross(matrix.x, matrix.y);
    if (!isnormal(area))
        return false;
    xpi_svg_matrix linear = {
        {matrix.y.y / area, -matrix.x.y / area}, {-matrix.y.x / area, matrix.x.x / area}, {0, 0}};
    *inverse = xpi_svg_compose(linear, xpi_svg_translation(-matrix.shift.x, -matrix.shift.y));
    return true;
}

/* The matrix of `name` with `count` arguments; those that are absent are 0. */
static bool matrix_of(xpsc_text name, const double v[6], size_t count, xpi_svg_matrix *matrix)
{
    *matrix = xpi_svg_scaling(1, 1);
    if (xpsc_text_is(name, "matrix") && count == 6)
        *matrix = (xpi_svg_matrix){{v[0], v[1]}, {v[2], v[3]}, {v[4], v[5]}};
    else if (xpsc_text_is(name, "translate") && (count == 1 || count == 2))
        *matrix = xpi_svg_translation(v[0], v[1]);
    else if (xpsc_text_is(name, "scale") && (count == 1 || count == 2))
        *matrix = xpi_svg_scaling(v[0], v[count - 1]);
    else if (xpsc_text_is(name, "rotate") && (count == 1 || count == 3))
        *matrix = xpi_svg_compose(
            xpi_svg_translation(v[1], v[2]),
            xpi_svg_compose(xpi_svg_rotation(v[0]), xpi_svg_translation(-v[1], -v[2])));
    else if (xpsc_text_is(name, "skewX") && count == 1)
        matrix->y.x = tan(v[0] * XPI_RADIANS);
    else if (xpsc_text_is(name, "skewY") && count == 1)
        matrix->x.y = tan(v[0] * XPI_RADIANS);
    else
        return false;
    return true;
}

xpsc_status xpi_svg_transform(const xpi_svg_site *site, xpsc_text text, xpi_svg_matrix *matrix,
                              xpsc_error *err)
{
    if (xpsc_text_is(xpi_svg_trim(text), "none"))
        return XPSC_OK;
    while (xpi_svg_more(&text)) {
        xpsc_text from = text, name = xpi_svg_until(&text, '(');
        double values[6] = {0};
        size_t count = 0;
        xpi_svg_matrix step;
        while (count < XPI_COUNT_OF(values) && xpi_svg_number(&text, &values[count]))
            count++;
        if (!xpi_svg_take(&text, ')') || !matrix_of(name, values, count, &step))
            return xpi_svg_fail(
                err, site, "svg-transform",
                "use matrix, translate, scale, rotate, skewX or skewY, without units",
                "\"%.*s\" is not a transform", XPI_QUOTE(from));
        *matrix = xpi_svg_compose(*matrix, step);
        xpi_svg_take(&text, ',');
    }
    return XPSC_OK;
}

xpsc_text xpi_svg_until(xpsc_text *text, char separator)
{
    return xpi_svg_trim(xpi_text_until(text, separator));
}
