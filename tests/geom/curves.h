/* The curves that the tests of geometry share, and slow, plain ways to measure them. */
#ifndef XPSC_TESTS_GEOM_CURVES_H
#define XPSC_TESTS_GEOM_CURVES_H

#include "cases.h"
#include <math.h>

#define PI 3.14159265358979323846
#define QUARTER_HANDLE 0.55228474983079339840 /* 4 (sqrt 2 - 1) / 3 */

extern const xpsc_cubic arch, ess, cusp, backtrack, quarter, loop;

/* Worked values have 12 significant digits. */
#define ASSERT_NEAR(actual, expected, tolerance)                                                   \
    expect_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define ASSERT_VALUE(actual, expected)                                                             \
    ASSERT_NEAR(actual, expected, 1e-10 * fabs((double)(expected)) + 1e-13)
#define ASSERT_POINT(actual, at_x, at_y)                                                           \
    do {                                                                                           \
        ASSERT_VALUE((actual).x, at_x);                                                            \
        ASSERT_VALUE((actual).y, at_y);                                                            \
    } while (0)
#define ASSERT_REFUSED(call) ASSERT_FAILS(call, XPSC_E_ARGUMENT, NULL)

void expect_near(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);

/* A path with its own storage. */
typedef struct drawing {
    xpsc_path_point points[64];
    size_t count;
    bool closed;
} drawing;

/* From text such as "V0,0 C0,1 C1,1,5 V1,0 Z": x, y and perhaps z. Vertices are tagged 1, 2, ... */
xpsc_path draw(drawing *storage, const char *text);

/* About 100 across. One in two has a zero handle, a cusp, a near cusp or points in a row. */
xpsc_cubic random_cubic(test_random *random);
/* Up to `most` lines and such cubics, some of no length. */
xpsc_path random_path(test_random *random, drawing *storage, size_t most, bool closed);
xpsc_point random_point(test_random *random);
/* Spread evenly over the powers of ten between the two. */
double random_tolerance(test_random *random, double low, double high);

/* The one path in a builder that the tests share; asking for the builder empties it. */
xpsc_path_builder *fresh_builder(void);
xpsc_path built_path(void);

double distance_between(xpsc_point a, xpsc_point b);
xpsc_point place_of(const xpsc_path_point *point);
/* From the Bernstein weights, sharing nothing with the library. */
xpsc_point brute_point(const xpsc_cubic *curve, double t);
double brute_length(const xpsc_cubic *curve, double to);
double distance_to_line(xpsc_point from, xpsc_point to, xpsc_point point);
/* To the lines between all the points of a path. */
double distance_to_polyline(xpsc_path path, xpsc_point point);
/* `steps` equal steps in t on each segment. Valid until the next call. */
xpsc_path brute_polyline(xpsc_path path, size_t steps);

#endif
