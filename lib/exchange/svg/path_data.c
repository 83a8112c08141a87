/* Path data: every command becomes lines and cubics. */
#include "exchange/svg/syntax.h"

#include "draw/picture.h"

#define MOST_ARC_PIECES 256

static bool has_room(xpi_svg_pen *pen, unsigned points)
{
    pen->points += points;
    return pen->points <= pen->most_points;
}

static xpsc_point placed(const xpi_svg_pen *pen, xpsc_point point)
{
    return xpi_svg_apply(&pen->matrix, point);
}

void xpi_svg_move(xpi_svg_pen *pen, xpsc_point to)
{
    pen->at = pen->start = to;
    pen->down = true;
    if (has_room(pen, 1))
        xpsc_path_move_to(pen->out, placed(pen, to));
}

/* Drawing on after a close begins a new path at the same place. */
static void lower(xpi_svg_pen *pen)
{
    if (!pen->down)
        xpi_svg_move(pen, pen->at);
}

void xpi_svg_line(xpi_svg_pen *pen, xpsc_point to)
{
    lower(pen);
    pen->at = to;
    if (has_room(pen, 1))
        xpsc_path_line_to(pen->out, placed(pen, to));
}

static void curve(xpi_svg_pen *pen, xpsc_point first, xpsc_point second, xpsc_point to)
{
    lower(pen);
    pen->at = to;
    if (has_room(pen, 3))
        xpsc_path_curve_to(pen->out, placed(pen, first), placed(pen, second), placed(pen, to));
}

void xpi_svg_close(xpi_svg_pen *pen)
{
    if (pen->down && has_room(pen, 0))
        xpsc_path_close(pen->out);
    pen->down = false;
    pen->at = pen->start;
}

/* A cubic strays from a circle's arc by about radius * angle^6 / 55000. */
static unsigned arc_pieces(const xpi_svg_pen *pen, xpsc_point radii, double angle)
{
    double stretch = hypot(xpi_norm(pen->matrix.x), xpi_norm(pen->matrix.y));
    double radius = xpi_max(radii.x, radii.y) * stretch;
    double most = xpi_min(pow(50000 * pen->tolerance / radius, 1.0 / 6), XPI_PI / 2);
    return (unsigned)xpi_clamp(ceil(fabs(angle) / most - 1e-6), 1, MOST_ARC_PIECES);
}

/* Worked in the plane where the ellipse is a unit circle and the chord's middle is the origin. */
void xpi_svg_arc(xpi_svg_pen *pen, xpsc_point radii, double rotation, bool large, bool sweep,
                 xpsc_point to)
{
    if (xpi_same(pen->at, to))
        return;
    xpi_svg_matrix back = xpi_svg_rotation(-rotation);
    radii = (xpsc_point){fabs(radii.x), fabs(radii.y)};
    xpsc_point from = xpi_svg_apply(&back, xpi_times(xpi_sub(pen->at, to), 0.5));
    from = (xpsc_point){from.x / radii.x, from.y / radii.y};
    double half_chord = xpi_norm(from);
    if (!isnormal(half_chord)) {
        xpi_svg_line(pen, to);
        return;
    }
    if (half_chord > 1) {
        radii = xpi_times(radii, half_chord);
        from = xpi_unit(from);
        half_chord = 1;
    }

    double rise = sqrt(1 - half_chord * half_chord), angle = 2 * asin(half_chord);
    xpsc_point centre = xpi_times(xpi_left(xpi_unit(from)), large == sweep ? rise : -rise);
    angle = (large ? 2 * XPI_PI - angle : angle) * (sweep ? 1 : -1);
    xpi_svg_matrix ellipse =
        xpi_svg_compose(xpi_svg_rotation(rotation), xpi_svg_scaling(radii.x, radii.y));
    ellipse.shift = xpi_lerp(pen->at, to, 0.5);
    ellipse.shift = xpi_svg_apply(&ellipse, centre);

    unsigned pieces = arc_pieces(pen, radii, angle);
    xpi_svg_matrix turn = xpi_svg_rotation(angle / pieces / XPI_RADIANS);
    double handle = 4.0 / 3 * tan(angle / pieces / 4);
    xpsc_point here = xpi_sub(from, centre);
    for (unsigned piece = 1; piece <= pieces; piece++) {
        xpsc_point next = xpi_svg_apply(&turn, here);
        curve(pen, xpi_svg_apply(&ellipse, xpi_along(here, xpi_left(here), handle)),
              xpi_svg_apply(&ellipse, xpi_along(next, xpi_left(next), -handle)),
              piece == pieces ? to : xpi_svg_apply(&ellipse, next));
        here = next;
    }
}

typedef struct command {
    char letter; /* In upper case. */
    bool relative;
    double values[7];
} command;

/* How many numbers follow a letter, or -1 if it is no command. */
static int operands_of(char letter)
{
    static const char letters[] = "ZHVMLTSQCA";
    static const int counts[] = {0, 1, 1, 2, 2, 2, 4, 4, 6, 7};
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? counts[found - letters] : -1;
}

/* An arc's flags are single digits, which need nothing after them. */
static bool take_flag(xpsc_text *data, double *value)
{
    bool set = xpi_svg_take(data, '1');
    if (!set && !xpi_svg_take(data, '0'))
        return false;
    *value = set;
    xpi_svg_take(data, ',');
    return true;
}

/* Read the command that follows `*next`. Without a letter, it is of the same kind. */
static bool take_command(xpsc_text *data, command *next)
{
    char letter = *data->data;
    bool lower_case = letter >= 'a' && letter <= 'z';
    char upper = (char)(lower_case ? letter - 'a' + 'A' : letter);
    if (operands_of(upper) >= 0) {
        if (!next->letter && upper != 'M')
            return false;
        xpi_svg_take(data, letter);
        *next = (command){.letter = upper, .relative = lower_case};
    } else if (operands_of(next->letter) <= 0) {
        return false;
    } else if (next->letter == 'M') {
        next->letter = 'L';
    }
    for (int i = 0; i < operands_of(next->letter); i++) {
        bool flag = next->letter == 'A' && (i == 3 || i == 4);
        if (!(flag ? take_flag : xpi_svg_number)(data, &next->values[i]))
            return false;
    }
    return true;
}

static xpsc_point operand(const xpi_svg_pen *pen, const command *step, int index)
{
    xpsc_point point = {step->values[index], step->values[index + 1]};
    return step->relative ? xpi_add(pen->at, point) : point;
}

static xpsc_point end_of(const xpi_svg_pen *pen, const command *step)
{
    if (step->letter == 'H')
        return (xpsc_point){step->values[0] + (step->relative ? pen->at.x : 0), pen->at.y};
    if (step->letter == 'V')
        return (xpsc_point){pen->at.x, step->values[0] + (step->relative ? pen->at.y : 0)};
    return operand(pen, step, operands_of(step->letter) - 2);
}

/*
 * The last controls, which the smooth commands mirror. After another kind they are the pen's place.
 */
typedef struct handles {
    xpsc_point cubic, quadratic;
} handles;

static handles draw(xpi_svg_pen *pen, const command *step, xpsc_point to, handles last)
{
    const double *values = step->values;
    xpsc_point from = pen->at;
    handles next = {to, to};
    switch (step->letter) {
    case 'M':
        xpi_svg_move(pen, to);
        break;
    case 'C':
        next.cubic = operand(pen, step, 2);
        curve(pen, operand(pen, step, 0), next.cubic, to);
        break;
    case 'S':
        next.cubic = operand(pen, step, 0);
        curve(pen, xpi_lerp(from, last.cubic, -1), next.cubic, to);
        break;
    case 'Q':
    case 'T':
        next.quadratic =
            step->letter == 'Q' ? operand(pen, step, 0) : xpi_lerp(from, last.quadratic, -1);
        curve(pen, xpi_lerp(from, next.quadratic, 2.0 / 3), xpi_lerp(to, next.quadratic, 2.0 / 3),
              to);
        break;
    case 'A':
        xpi_svg_arc(pen, (xpsc_point){values[0], values[1]}, values[2], values[3] != 0,
                    values[4] != 0, to);
        break;
    default:
        xpi_svg_line(pen, to);
    }
    return next;
}

static bool ends_ring(const xpi_svg_pen *pen, xpsc_point to, xpsc_text rest)
{
    return (xpi_svg_take(&rest, 'z') || xpi_svg_take(&rest, 'Z')) &&
           xpi_distance(placed(pen, to), placed(pen, pen->start)) <=
               (pen->own ? XPI_SVG_OWN_CLOSING_GAP : XPI_SVG_CLOSING_GAP);
}

xpsc_status xpi_svg_path_data(const xpi_svg_site *site, xpsc_text data, xpi_svg_pen *pen,
                              xpsc_error *err)
{
    command step = {0};
    handles last = {{0, 0}, {0, 0}};
    if (xpsc_text_is(xpi_svg_trim(data), "none"))
        return XPSC_OK;
    for (size_t size = data.size; xpi_svg_more(&data) && pen->points <= pen->most_points;) {
        xpsc_text from = data;
        if (!take_command(&data, &step))
            return xpi_svg_fail(err, site, "svg-path",
                                "start with M, and give each command all of its numbers",
                                "the path data is malformed from character %zu, \"%.*s\"",
                                size - from.size + 1, XPI_QUOTE(from));
        if (step.letter == 'Z') {
            xpi_svg_close(pen);
            last = (handles){pen->at, pen->at};
            continue;
        }
        xpsc_point to = end_of(pen, &step);
        bool snap = step.letter != 'M' && step.letter != 'A' && ends_ring(pen, to, data);
        last = draw(pen, &step, snap ? pen->start : to, last);
    }
    return XPSC_OK;
}
