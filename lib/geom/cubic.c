/* What can be known of one cubic exactly: points, directions, parts, bounds, area and winding. */
#include "geom/roots.h"
#include "geom/segments.h"

/* The calls that cannot fail take NULL for a curve that is all at 0. */
static const xpsc_cubic *or_zero(const xpsc_cubic *curve)
{
    static const xpsc_cubic zero;
    return curve ? curve : &zero;
}

xpsc_cubic xpsc_cubic_line(xpsc_point from, xpsc_point to)
{
    return xpi_cubic_line(from, to);
}

xpsc_point xpsc_cubic_point(const xpsc_cubic *curve, double t)
{
    return xpi_cubic_point(or_zero(curve), t);
}

/* Unlike xpi_velocity(), this is exactly 0 at both ends if their handles are. */
xpsc_point xpsc_cubic_derivative(const xpsc_cubic *curve, double t)
{
    curve = or_zero(curve);
    double u = 1 - t;
    xpsc_point sum = xpi_times(xpi_sub(curve->p1, curve->p0), 3 * u * u);
    sum = xpi_along(sum, xpi_sub(curve->p2, curve->p1), 6 * u * t);
    return xpi_along(sum, xpi_sub(curve->p3, curve->p2), 3 * t * t);
}

double xpi_cubic_size(const xpsc_cubic *curve)
{
    xpsc_box box = xpi_control_box(curve);
    return (box.max.x - box.min.x) + (box.max.y - box.min.y);
}

double xpi_cubic_rounding(const xpsc_cubic *curve)
{
    return 1e-15 * (fabs(curve->p0.x) + fabs(curve->p0.y) + xpi_cubic_size(curve));
}

/* Whether a derivative is too small to have a direction. */
static bool vanishes(const xpsc_cubic *curve, xpsc_point derivative)
{
    return fabs(derivative.x) + fabs(derivative.y) <= 1e-14 * xpi_cubic_size(curve);
}

static xpsc_point start_tangent(const xpsc_cubic *curve)
{
    xpsc_point towards = !xpi_same(curve->p1, curve->p0)   ? curve->p1
                         : !xpi_same(curve->p2, curve->p0) ? curve->p2
                                                           : curve->p3;
    return xpi_unit(xpi_sub(towards, curve->p0));
}

xpsc_point xpsc_cubic_tangent(const xpsc_cubic *curve, double t)
{
    curve = or_zero(curve);
    if (t == 0)
        return start_tangent(curve);
    if (t == 1) {
        xpsc_cubic reversed = xpsc_cubic_reverse(curve);
        return xpi_sub((xpsc_point){0, 0}, start_tangent(&reversed));
    }
    xpsc_point direction = xpsc_cubic_derivative(curve, t);
    if (vanishes(curve, direction)) {
        xpi_powers powers = xpi_powers_of(curve);
        if (t > 1 - 1e-6 && xpi_same(curve->p2, curve->p3) && !xpi_cubic_is_point(curve))
            return xpi_unit(
                xpi_sub(curve->p3, xpi_same(curve->p1, curve->p3) ? curve->p0 : curve->p1));
        direction = xpi_acceleration(&powers, t);
        if (vanishes(curve, direction))
            direction = powers.c;
    }
    return xpi_unit(direction);
}

double xpsc_cubic_curvature(const xpsc_cubic *curve, double t)
{
    curve = or_zero(curve);
    xpsc_point velocity = xpsc_cubic_derivative(curve, t);
    if (vanishes(curve, velocity))
        return 0;
    xpi_powers powers = xpi_powers_of(curve);
    return xpi_cross(xpi_unit(velocity), xpi_acceleration(&powers, t)) /
           xpi_dot(velocity, velocity);
}

xpsc_cubic xpsc_cubic_part(const xpsc_cubic *curve, double from, double to)
{
    curve = or_zero(curve);
    if (from == 0 && to == 1)
        return *curve;
    xpsc_point start = xpi_cubic_point(curve, from), end = xpi_cubic_point(curve, to);
    double third = (to - from) / 3;
    return (xpsc_cubic){start, xpi_along(start, xpsc_cubic_derivative(curve, from), third),
                        xpi_along(end, xpsc_cubic_derivative(curve, to), -third), end};
}

void xpsc_cubic_split(const xpsc_cubic *curve, double t, xpsc_cubic *before, xpsc_cubic *after)
{
    if (!curve || !before || !after)
        return;
    xpsc_cubic whole = *curve;
    xpsc_point first = xpi_lerp(whole.p0, whole.p1, t), middle = xpi_lerp(whole.p1, whole.p2, t);
    xpsc_point last = xpi_lerp(whole.p2, whole.p3, t);
    xpsc_point in = xpi_lerp(first, middle, t), out = xpi_lerp(middle, last, t);
    xpsc_point cut = t == 1 ? whole.p3 : xpi_lerp(in, out, t);
    *before = (xpsc_cubic){whole.p0, first, in, cut};
    *after = (xpsc_cubic){cut, out, last, whole.p3};
}

xpsc_cubic xpsc_cubic_reverse(const xpsc_cubic *curve)
{
    curve = or_zero(curve);
    return (xpsc_cubic){curve->p3, curve->p2, curve->p1, curve->p0};
}

static void coordinate_range(double p0, double p1, double p2, double p3, double *low, double *high)
{
    *low = xpi_min(p0, p3);
    *high = xpi_max(p0, p3);
    if (xpi_min(p1, p2) >= *low && xpi_max(p1, p2) <= *high)
        return;
    double roots[2];
    size_t count = xpi_extremes(p0, p1, p2, p3, roots);
    for (size_t i = 0; i < count; i++) {
        double value = xpi_bezier(p0, p1, p2, p3, roots[i]);
        *low = xpi_min(*low, value);
        *high = xpi_max(*high, value);
    }
}

xpsc_box xpsc_cubic_bounds(const xpsc_cubic *curve)
{
    curve = or_zero(curve);
    xpsc_box box;
    coordinate_range(curve->p0.x, curve->p1.x, curve->p2.x, curve->p3.x, &box.min.x, &box.max.x);
    coordinate_range(curve->p0.y, curve->p1.y, curve->p2.y, curve->p3.y, &box.min.y, &box.max.y);
    return box;
}

double xpsc_cubic_area(const xpsc_cubic *curve)
{
    curve = or_zero(curve);
    xpsc_point a = xpi_sub(curve->p1, curve->p0), b = xpi_sub(curve->p2, curve->p0);
    xpsc_point c = xpi_sub(curve->p3, curve->p0);
    return 3 * (xpi_cross(a, b) + xpi_cross(a, c) + 2 * xpi_cross(b, c)) / 20;
}

xpsc_position xpsc_cubic_nearest(const xpsc_cubic *curve, xpsc_point point)
{
    curve = or_zero(curve);
    double candidates[6];
    size_t count = xpi_radial_extremes(curve, point, false, candidates);
    candidates[count++] = 1;

    xpsc_position best = {.point = curve->p0};
    double least = xpi_distance_squared(curve->p0, point);
    for (size_t i = 0; i < count; i++) {
        xpsc_point place = xpi_cubic_point(curve, candidates[i]);
        double squared = xpi_distance_squared(place, point);
        if (squared < least) {
            least = squared;
            best = (xpsc_position){.t = candidates[i], .point = place};
        }
    }
    return best;
}

xpsc_position xpi_segment_nearest(const xpsc_cubic *curve, bool curved, xpsc_point point)
{
    if (curved)
        return xpsc_cubic_nearest(curve, point);
    double t = xpi_line_nearest(curve->p0, curve->p3, point);
    return (xpsc_position){.t = t, .point = t == 1 ? curve->p3 : xpi_lerp(curve->p0, curve->p3, t)};
}

/* The distance from the chord usually decides, which saves solving a quintic. */
bool xpi_segment_is_near(const xpsc_cubic *curve, bool curved, xpsc_point point, double distance)
{
    double to_chord = xpi_distance(xpi_segment_nearest(curve, false, point).point, point);
    double slack = curved ? sqrt(xpi_flatness_squared(curve)) : 0;
    if (fabs(to_chord - distance) >= slack)
        return to_chord <= distance;
    return xpi_distance(xpsc_cubic_nearest(curve, point).point, point) <= distance;
}

/* +1 for going up through the height `y`, -1 for going down. Being on it counts as below. */
static int passage(double from, double to, double y)
{
    return (to > y) - (from > y);
}

static int curve_winding(const xpsc_cubic *curve, xpsc_point point)
{
    xpsc_box box = xpi_control_box(curve);
    if (point.y < box.min.y || point.y >= box.max.y || point.x > box.max.x)
        return 0;
    if (point.x < box.min.x)
        return passage(curve->p0.y, curve->p3.y, point.y);

    double ends[3];
    size_t count = xpi_extremes(curve->p0.y, curve->p1.y, curve->p2.y, curve->p3.y, ends);
    ends[count++] = 1;
    xpi_powers powers = xpi_powers_of(curve);
    double terms[4] = {curve->p0.y - point.y, powers.a.y, powers.b.y, powers.c.y};
    double start = 0, start_y = curve->p0.y;
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        double end_y = xpi_cubic_point(curve, ends[i]).y;
        int direction = passage(start_y, end_y, point.y);
        if (direction &&
            xpi_cubic_point(curve, xpi_monotone_root(terms, 3, start, ends[i])).x > point.x)
            winding += direction;
        start = ends[i];
        start_y = end_y;
    }
    return winding;
}

int xpi_segment_winding(const xpsc_cubic *curve, bool curved, xpsc_point point)
{
    if (curved)
        return curve_winding(curve, point);
    int direction = passage(curve->p0.y, curve->p3.y, point.y);
    double side = xpi_cross(xpi_sub(curve->p3, curve->p0), xpi_sub(point, curve->p0));
    return direction * side > 0 ? direction : 0;
}

xpsc_path xpsc_cubic_as_path(const xpsc_cubic *curve, xpsc_path_point points[4])
{
    if (!curve || !points)
        return (xpsc_path){0};
    points[0] = xpi_vertex_at(curve->p0, 0, 0);
    points[1] = xpi_control_at(curve->p1, 0);
    points[2] = xpi_control_at(curve->p2, 0);
    points[3] = xpi_vertex_at(curve->p3, 0, 0);
    return (xpsc_path){points, 4, false};
}
