/* Roots of small polynomials between 0 and 1. Coefficients start with the constant term. */
#ifndef XPI_GEOM_ROOTS_H
#define XPI_GEOM_ROOTS_H

#include "geom/vector.h"

/* The root of a polynomial that is monotone from `low` to `high`, or else the nearer of the two. */
double xpi_monotone_root(const double *terms, size_t degree, double low, double high);

/* Where one coordinate of a cubic turns back. */
size_t xpi_extremes(double p0, double p1, double p2, double p3, double roots[2]);

/*
 * Where the distance of a cubic from `point` is least or greatest or, with `across`, where its
 * direction as seen from there turns back.
 */
size_t xpi_radial_extremes(const xpsc_cubic *curve, xpsc_point point, bool across, double roots[5]);

/* Where a cubic stops or nearly stops, so that its direction swings round, in order. */
size_t xpi_slow_points(const xpi_powers *powers, double roots[2]);

#endif
