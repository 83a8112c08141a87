/* Arc length, for the plane and for the Earth. */
#ifndef XPI_GEOM_LENGTH_H
#define XPI_GEOM_LENGTH_H

#include "geom/vector.h"

/* Factors on x and y that change with the distance d in y from the curve's start. */
typedef struct xpi_stretch {
    double shift;        /* Added to d first. */
    xpsc_point terms[4]; /* Of a polynomial in d, the constant first. */
} xpi_stretch;

XPI_INLINE xpsc_point xpi_stretch_at(const xpi_stretch *stretch, double d)
{
    const xpsc_point *terms = stretch->terms;
    d += stretch->shift;
    return xpi_along(terms[0], xpi_along(terms[1], xpi_along(terms[2], terms[3], d), d), d);
}

/* The length of a cubic whose velocity is stretched. */
double xpi_stretched_length(const xpi_powers *powers, const xpi_stretch *stretch, double tolerance);

/* The length of a span of a segment, heights included. The tolerance is for the whole segment. */
double xpi_length_in_space(const xpsc_segment *segment, double from, double to, double tolerance);

/* Walks along a path by distance, measuring each part of it once. */
typedef struct xpi_ruler {
    xpsc_path path;
    size_t cursor;
    xpsc_segment segment; /* The one that the last position was on. */
    double start, length; /* Of that segment. */
    double t, travelled;  /* The last position, within that segment. */
    double tolerance;     /* For each segment, and for each step within one. */
} xpi_ruler;

/* The path is valid and not empty. */
void xpi_ruler_start(xpi_ruler *ruler, xpsc_path path, double tolerance);

/* `length` is no less than in the call before. */
xpsc_position xpi_ruler_at(xpi_ruler *ruler, double length);

#endif
