/* Arithmetic on points, boxes and cubics, inlined for the loops that live on it. */
#ifndef XPI_GEOM_VECTOR_H
#define XPI_GEOM_VECTOR_H

#include "base/compiler.h"
#include <math.h>
#include <xpsc/geom.h>

#define XPI_PI 3.14159265358979323846
#define XPI_RADIANS (XPI_PI / 180) /* In a degree. */

/* -1, 0 or 1, for sorting. */
#define XPI_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Unlike fmin() and fmax(), these compile to one instruction. They give `b` if either is NaN. */
XPI_INLINE double xpi_min(double a, double b)
{
    return a < b ? a : b;
}

XPI_INLINE double xpi_max(double a, double b)
{
    return a > b ? a : b;
}

XPI_INLINE double xpi_clamp(double value, double low, double high)
{
    return xpi_min(xpi_max(value, low), high);
}

XPI_INLINE xpsc_point xpi_add(xpsc_point a, xpsc_point b)
{
    return (xpsc_point){a.x + b.x, a.y + b.y};
}

XPI_INLINE xpsc_point xpi_sub(xpsc_point a, xpsc_point b)
{
    return (xpsc_point){a.x - b.x, a.y - b.y};
}

XPI_INLINE xpsc_point xpi_times(xpsc_point a, double factor)
{
    return (xpsc_point){a.x * factor, a.y * factor};
}

XPI_INLINE xpsc_point xpi_scaled(xpsc_point a, xpsc_point factors)
{
    return (xpsc_point){a.x * factors.x, a.y * factors.y};
}

/* from + direction * amount */
XPI_INLINE xpsc_point xpi_along(xpsc_point from, xpsc_point direction, double amount)
{
    return xpi_add(from, xpi_times(direction, amount));
}

XPI_INLINE xpsc_point xpi_lerp(xpsc_point from, xpsc_point to, double t)
{
    return xpi_along(from, xpi_sub(to, from), t);
}

XPI_INLINE double xpi_dot(xpsc_point a, xpsc_point b)
{
    return a.x * b.x + a.y * b.y;
}

XPI_INLINE double xpi_cross(xpsc_point a, xpsc_point b)
{
    return a.x * b.y - a.y * b.x;
}

XPI_INLINE double xpi_norm(xpsc_point a)
{
    return sqrt(xpi_dot(a, a));
}

XPI_INLINE double xpi_distance(xpsc_point a, xpsc_point b)
{
    return xpi_norm(xpi_sub(a, b));
}

XPI_INLINE double xpi_distance_squared(xpsc_point a, xpsc_point b)
{
    return xpi_dot(xpi_sub(a, b), xpi_sub(a, b));
}

XPI_INLINE bool xpi_same(xpsc_point a, xpsc_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* (0, 0) stays as it is. */
XPI_INLINE xpsc_point xpi_unit(xpsc_point a)
{
    double norm = xpi_norm(a);
    return norm > 0 ? (xpsc_point){a.x / norm, a.y / norm} : (xpsc_point){0, 0};
}

/* A quarter turn counter-clockwise. */
XPI_INLINE xpsc_point xpi_left(xpsc_point a)
{
    return (xpsc_point){-a.y, a.x};
}

/* The t, from 0 to 1, of the point of a line segment that is nearest to `point`. */
XPI_INLINE double xpi_line_nearest(xpsc_point from, xpsc_point to, xpsc_point point)
{
    xpsc_point chord = xpi_sub(to, from);
    double squared = xpi_dot(chord, chord);
    return squared > 0 ? xpi_clamp(xpi_dot(xpi_sub(point, from), chord) / squared, 0, 1) : 0;
}

XPI_INLINE xpsc_box xpi_box_empty(void)
{
    return (xpsc_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
}

XPI_INLINE xpsc_box xpi_box_union(xpsc_box a, xpsc_box b)
{
    return (xpsc_box){{xpi_min(a.min.x, b.min.x), xpi_min(a.min.y, b.min.y)},
                      {xpi_max(a.max.x, b.max.x), xpi_max(a.max.y, b.max.y)}};
}

XPI_INLINE xpsc_box xpi_box_of(xpsc_point point)
{
    return (xpsc_box){point, point};
}

XPI_INLINE xpsc_box xpi_box_with(xpsc_box box, xpsc_point point)
{
    return xpi_box_union(box, xpi_box_of(point));
}

XPI_INLINE xpsc_box xpi_box_grown(xpsc_box box, double margin)
{
    return (xpsc_box){{box.min.x - margin, box.min.y - margin},
                      {box.max.x + margin, box.max.y + margin}};
}

XPI_INLINE bool xpi_boxes_meet(const xpsc_box *a, const xpsc_box *b)
{
    return (a->min.x <= b->max.x) & (b->min.x <= a->max.x) & (a->min.y <= b->max.y) &
           (b->min.y <= a->max.y);
}

XPI_INLINE double xpi_box_distance_squared(const xpsc_box *box, xpsc_point point)
{
    xpsc_point gap = {xpi_max(xpi_max(box->min.x - point.x, point.x - box->max.x), 0),
                      xpi_max(xpi_max(box->min.y - point.y, point.y - box->max.y), 0)};
    return xpi_dot(gap, gap);
}

/* The box around the four points, and so around the curve. */
XPI_INLINE xpsc_box xpi_control_box(const xpsc_cubic *curve)
{
    return xpi_box_union(xpi_box_with(xpi_box_of(curve->p0), curve->p1),
                         xpi_box_with(xpi_box_of(curve->p2), curve->p3));
}

/* One coordinate of a cubic. Working from the start keeps the digits of a curve far from 0. */
XPI_INLINE double xpi_bezier(double p0, double p1, double p2, double p3, double t)
{
    double u = 1 - t;
    return t == 1 ? p3 : p0 + t * (3 * u * (u * (p1 - p0) + t * (p2 - p0)) + t * t * (p3 - p0));
}

XPI_INLINE xpsc_point xpi_cubic_point(const xpsc_cubic *c, double t)
{
    return (xpsc_point){xpi_bezier(c->p0.x, c->p1.x, c->p2.x, c->p3.x, t),
                        xpi_bezier(c->p0.y, c->p1.y, c->p2.y, c->p3.y, t)};
}

/* A cubic less its start, in powers of t: a t + b t^2 + c t^3. */
typedef struct xpi_powers {
    xpsc_point a, b, c;
} xpi_powers;

XPI_INLINE xpi_powers xpi_powers_of(const xpsc_cubic *curve)
{
    xpsc_point first = xpi_sub(curve->p1, curve->p0), second = xpi_sub(curve->p2, curve->p1);
    xpsc_point bend = xpi_sub(second, first);
    return (xpi_powers){xpi_times(first, 3), xpi_times(bend, 3),
                        xpi_sub(xpi_sub(xpi_sub(curve->p3, curve->p2), second), bend)};
}

XPI_INLINE xpi_powers xpi_powers_scaled(const xpi_powers *p, xpsc_point scale)
{
    return (xpi_powers){xpi_scaled(p->a, scale), xpi_scaled(p->b, scale), xpi_scaled(p->c, scale)};
}

/* An upper bound on how far the curve goes from its start. */
XPI_INLINE double xpi_powers_size(const xpi_powers *p)
{
    return fabs(p->a.x) + fabs(p->a.y) + fabs(p->b.x) + fabs(p->b.y) + fabs(p->c.x) + fabs(p->c.y);
}

XPI_INLINE xpsc_point xpi_displacement(const xpi_powers *p, double t)
{
    return xpi_times(xpi_along(p->a, xpi_along(p->b, p->c, t), t), t);
}

XPI_INLINE xpsc_point xpi_velocity(const xpi_powers *p, double t)
{
    return xpi_along(p->a, xpi_along(xpi_times(p->b, 2), p->c, 3 * t), t);
}

XPI_INLINE xpsc_point xpi_acceleration(const xpi_powers *p, double t)
{
    return xpi_along(xpi_times(p->b, 2), p->c, 6 * t);
}

#endif
