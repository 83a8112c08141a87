/*
 * Roots of small polynomials, by Yuksel's method: between two roots of its derivative a polynomial
 * is monotone, so Newton's steps can be kept inside a bracket.
 */
#include "geom/roots.h"

/* Bisection alone would exhaust a double in fewer. */
#define MAX_STEPS 100

static double value_at(const double *terms, size_t degree, double t, double *slope)
{
    double value = terms[degree];
    *slope = 0;
    for (size_t i = degree; i-- > 0;) {
        *slope = *slope * t + value;
        value = value * t + terms[i];
    }
    return value;
}

double xpi_monotone_root(const double *terms, size_t degree, double low, double high)
{
    double slope;
    double at_low = value_at(terms, degree, low, &slope);
    double at_high = value_at(terms, degree, high, &slope);
    if (at_low == 0 || at_high == 0 || (at_low < 0) == (at_high < 0))
        return fabs(at_low) <= fabs(at_high) ? low : high;

    double t = (low + high) / 2;
    for (int step = 0; step < MAX_STEPS && high - low > 1e-16; step++) {
        double value = value_at(terms, degree, t, &slope);
        if (value == 0)
            break;
        if ((value < 0) == (at_low < 0))
            low = t;
        else
            high = t;
        double next = t - value / slope;
        if (fabs(next - t) < 1e-14)
            return xpi_clamp(next, low, high);
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static size_t keep_inner(double first, double second, double roots[2])
{
    size_t count = 0;
    if (first > 0 && first < 1)
        roots[count++] = first;
    if (second > 0 && second < 1 && second != first)
        roots[count++] = second;
    if (count == 2 && first > second) {
        roots[0] = second;
        roots[1] = first;
    }
    return count;
}

static size_t quadratic_roots(const double terms[3], double roots[2])
{
    double discriminant = terms[1] * terms[1] - 4 * terms[2] * terms[0];
    if (!(discriminant > 0))
        return 0;
    /* This form never subtracts nearly equal numbers, and covers the linear case. */
    double q = -(terms[1] + copysign(sqrt(discriminant), terms[1])) / 2;
    return keep_inner(terms[0] / q, terms[2] != 0 ? q / terms[2] : -1, roots);
}

/* Replace the `count` roots of the derivative by those of the polynomial. */
static size_t roots_between(const double *terms, size_t degree, double *roots, size_t count)
{
    double slope, low = 0, at_low = terms[0];
    size_t found = 0;
    for (size_t i = 0; i <= count; i++) {
        double high = i < count ? roots[i] : 1;
        double at_high = value_at(terms, degree, high, &slope);
        if ((at_low < 0) != (at_high < 0)) {
            double root = xpi_monotone_root(terms, degree, low, high);
            if (root > 0 && root < 1)
                roots[found++] = root;
        }
        low = high;
        at_low = at_high;
    }
    return found;
}

/* The sign changes of a quintic strictly between 0 and 1, in order. */
static size_t quintic_roots(const double terms[6], double roots[5])
{
    double of_degree[6][6] = {{0}};
    memcpy(of_degree[5], terms, sizeof of_degree[5]);
    for (size_t d = 5; d > 2; d--)
        for (size_t i = 1; i <= d; i++)
            of_degree[d - 1][i - 1] = (double)i * of_degree[d][i];

    size_t count = quadratic_roots(of_degree[2], roots);
    for (size_t d = 3; d <= 5; d++)
        count = roots_between(of_degree[d], d, roots, count);
    return count;
}

size_t xpi_extremes(double p0, double p1, double p2, double p3, double roots[2])
{
    double first = p1 - p0, second = p2 - p1, third = p3 - p2;
    double terms[3] = {first, 2 * (second - first), first - 2 * second + third};
    return quadratic_roots(terms, roots);
}

/* The roots of (B - point) . B', or with `across` of (B - point) x B'. */
size_t xpi_radial_extremes(const xpsc_cubic *curve, xpsc_point point, bool across, double roots[5])
{
    xpi_powers p = xpi_powers_of(curve);
    xpsc_point place[4] = {xpi_sub(curve->p0, point), p.a, p.b, p.c};
    double terms[6] = {0};
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 1; j < 4; j++)
            terms[i + j - 1] +=
                (double)j * (across ? xpi_cross(place[i], place[j]) : xpi_dot(place[i], place[j]));
    return quintic_roots(terms, roots);
}

static xpsc_point complex_product(xpsc_point a, xpsc_point b)
{
    return (xpsc_point){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};
}

static xpsc_point complex_square_root(xpsc_point a)
{
    double larger = sqrt((xpi_norm(a) + fabs(a.x)) / 2);
    if (larger == 0)
        return (xpsc_point){0, 0};
    double smaller = a.y / (2 * larger);
    return a.x >= 0 ? (xpsc_point){larger, smaller} : (xpsc_point){smaller, larger};
}

/* The real part of a / b, or -1 if it is far from real or would only cut a sliver off an end. */
static double nearly_real_quotient(xpsc_point a, xpsc_point b)
{
    double squared = xpi_dot(b, b);
    if (!(fabs(xpi_cross(b, a)) < 0.2 * squared))
        return -1;
    double real = xpi_dot(a, b) / squared;
    return real > 1e-9 && real < 1 - 1e-9 ? real : -1;
}

/* Taken as a complex number the velocity is a quadratic, which is small only near its roots. */
size_t xpi_slow_points(const xpi_powers *powers, double roots[2])
{
    xpsc_point constant = powers->a, half_linear = powers->b, square = xpi_times(powers->c, 3);
    xpsc_point root = complex_square_root(
        xpi_sub(complex_product(half_linear, half_linear), complex_product(square, constant)));
    xpsc_point q =
        xpi_times(xpi_along(half_linear, root, xpi_dot(half_linear, root) < 0 ? -1 : 1), -1);
    return keep_inner(nearly_real_quotient(constant, q), nearly_real_quotient(q, square), roots);
}
