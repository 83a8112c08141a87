/* The small languages inside SVG attributes: numbers, lengths, transforms and path data. */
#ifndef XPI_EXCHANGE_SVG_SYNTAX_H
#define XPI_EXCHANGE_SVG_SYNTAX_H

#include "base/error.h"
#include "base/text.h"
#include "geom/vector.h"

/* The element that a message is about. */
typedef struct xpi_svg_site {
    xpi_place place;
    char label[96]; /* Such as `<path id="apron">`. */
} xpi_svg_site;

/* xpi_svg_fail(err, site, code, remedy, format, ...) gives XPSC_E_DATA. */
#define xpi_svg_fail(err, site, code, remedy, format, ...)                                         \
    xpi_fail(err, XPSC_E_DATA, (site)->place, code, remedy, "%s: " format, (site)->label,          \
             __VA_ARGS__)

/* These take what they read off the front of `*text`, and give false if it is not there. */

static inline bool xpi_svg_is_space(char c)
{
    return xpi_is_blank(c) || c == '\n' || c == '\r' || c == '\f';
}

/* Skip white space. Gives whether anything is left. */
bool xpi_svg_more(xpsc_text *text);
/* One character, after any white space. */
bool xpi_svg_take(xpsc_text *text, char wanted);
/* A number, and the comma after it if there is one. */
bool xpi_svg_number(xpsc_text *text, double *value);
bool xpi_svg_numbers(xpsc_text *text, double *values, size_t count);
/* What comes before the next `separator`, or all that is left, without white space around it. */
xpsc_text xpi_svg_until(xpsc_text *text, char separator);
xpsc_text xpi_svg_trim(xpsc_text text);

/* CSS takes its words in any letter case. */
static inline bool xpi_svg_says(xpsc_text text, const char *word)
{
    return xpi_text_equal_folded(text, xpsc_text_of(word));
}

/* A whole text as a length in user units. A percentage is of `whole`. */
bool xpi_svg_length(xpsc_text text, double whole, double *value);

/* An affine map: where the two unit vectors and the origin go. */
typedef struct xpi_svg_matrix {
    xpsc_point x, y, shift;
} xpi_svg_matrix;

static inline xpi_svg_matrix xpi_svg_scaling(double x, double y)
{
    return (xpi_svg_matrix){{x, 0}, {0, y}, {0, 0}};
}

static inline xpi_svg_matrix xpi_svg_translation(double x, double y)
{
    return (xpi_svg_matrix){{1, 0}, {0, 1}, {x, y}};
}

static inline xpsc_point xpi_svg_apply(const xpi_svg_matrix *matrix, xpsc_point point)
{
    return xpi_along(xpi_along(matrix->shift, matrix->x, point.x), matrix->y, point.y);
}

/* First `inner`, then `outer`. */
xpi_svg_matrix xpi_svg_compose(xpi_svg_matrix outer, xpi_svg_matrix inner);
xpi_svg_matrix xpi_svg_rotation(double degrees);
/* False if the matrix flattens the plane. */
bool xpi_svg_invert(xpi_svg_matrix matrix, xpi_svg_matrix *inverse);

/* Make the transform list `text` the innermost part of `*matrix`. */
xpsc_status xpi_svg_transform(const xpi_svg_site *site, xpsc_text text, xpi_svg_matrix *matrix,
                              xpsc_error *err);

/* Draws in user units, into paths in metres. Set the first five members, and zero the rest. */
typedef struct xpi_svg_pen {
    xpsc_path_builder *out;
    xpi_svg_matrix matrix;
    double tolerance; /* For arcs, in metres. */
    uint64_t most_points;
    bool own; /* We wrote the path. */

    xpsc_point at, start;
    bool down;       /* A path is being drawn. */
    uint64_t points; /* Once there are too many, they are only counted. */
} xpi_svg_pen;

/*
 * A ring whose last point is this many metres from its first ends on it. Editors write relative
 * coordinates, whose rounding adds up.
 */
#define XPI_SVG_CLOSING_GAP 0.001

void xpi_svg_move(xpi_svg_pen *pen, xpsc_point to);
void xpi_svg_line(xpi_svg_pen *pen, xpsc_point to);
void xpi_svg_arc(xpi_svg_pen *pen, xpsc_point radii, double rotation, bool large, bool sweep,
                 xpsc_point to);
void xpi_svg_close(xpi_svg_pen *pen);

/* Draw the `d` attribute of a path. */
xpsc_status xpi_svg_path_data(const xpi_svg_site *site, xpsc_text data, xpi_svg_pen *pen,
                              xpsc_error *err);

#endif
