/* Arithmetic on vectors in space. */
#ifndef XPI_GEOM_SPACE_H
#define XPI_GEOM_SPACE_H

#include "geom/vector.h"
#include <xpsc/recipes.h>

XPI_INLINE xpsc_vector xpi_lifted(xpsc_point point, double z)
{
    return (xpsc_vector){point.x, point.y, z};
}

XPI_INLINE xpsc_point xpi_from_above(xpsc_vector a)
{
    return (xpsc_point){a.x, a.y};
}

XPI_INLINE xpsc_vector xpi_times3(xpsc_vector a, double factor)
{
    return (xpsc_vector){a.x * factor, a.y * factor, a.z * factor};
}

/* from + direction * amount */
XPI_INLINE xpsc_vector xpi_along3(xpsc_vector from, xpsc_vector direction, double amount)
{
    return (xpsc_vector){from.x + direction.x * amount, from.y + direction.y * amount,
                         from.z + direction.z * amount};
}

XPI_INLINE xpsc_vector xpi_sub3(xpsc_vector a, xpsc_vector b)
{
    return (xpsc_vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

XPI_INLINE double xpi_dot3(xpsc_vector a, xpsc_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

XPI_INLINE double xpi_norm3(xpsc_vector a)
{
    return sqrt(xpi_dot3(a, a));
}

/* The square of the distance of `point` from the line segment between 0 and `chord`. */
XPI_INLINE double xpi_gap_squared3(xpsc_vector chord, xpsc_vector point)
{
    double squared = xpi_dot3(chord, chord);
    double t = squared > 0 ? xpi_clamp(xpi_dot3(chord, point) / squared, 0, 1) : 0;
    xpsc_vector gap = xpi_along3(point, chord, -t);
    return xpi_dot3(gap, gap);
}

#endif
