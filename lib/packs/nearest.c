/*
 * The airports nearest to a position. Chords of the unit sphere, which know no antimeridian and no
 * pole, pick the candidates; only those are measured on the ellipsoid.
 */
#include "packs/installation.h"

#include "geom/vector.h"
#include <math.h>
#include <stdlib.h>
#include <xpsc/earth.h>

#define MEAN_RADIUS 6371008.8
/* Metres in a degree of the ellipsoid vary by 1.01%, so an order by chords errs by no more. */
#define SLACK 1.02

typedef struct near_airport {
    double metres;
    size_t number; /* Among the winners. */
} near_airport;

static void spot_of(xpsc_point position, double spot[3])
{
    double longitude = position.x * XPI_RADIANS, latitude = position.y * XPI_RADIANS;
    spot[0] = cos(latitude) * cos(longitude);
    spot[1] = cos(latitude) * sin(longitude);
    spot[2] = sin(latitude);
}

/* Squared; NaN for an airport with no position. */
static double chord_to(const xpsc_installation *self, size_t number, const double from[3])
{
    const double *to = self->spots.items + 3 * number;
    double x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
    return x * x + y * y + z * z;
}

/* A squared chord within which the nearest `wanted` are sure to lie. */
static double reach_for(const xpsc_installation *self, const double from[3], size_t wanted)
{
    double reach = 1e-6; /* 6 km */
    for (size_t within = 0; reach < 4; within = 0) {
        for (size_t i = 0; i < self->winners.count; i++)
            within += chord_to(self, i, from) <= reach;
        if (within >= wanted)
            break;
        reach *= 4;
    }
    return reach * SLACK * SLACK;
}

static int compare_near(const void *a, const void *b)
{
    const near_airport *one = a, *other = b;
    if (one->metres != other->metres)
        return one->metres < other->metres ? -1 : 1;
    return (one->number > other->number) - (one->number < other->number);
}

static double metres_to(const xpsc_pack_airport *airport, xpsc_point position, double chord)
{
    double metres;
    /* Within a degree of the far side of the Earth, the sphere has to do. */
    return xpsc_earth_distance(position, airport->position, &metres, NULL) == XPSC_OK
               ? metres
               : 2 * MEAN_RADIUS * asin(fmin(1, sqrt(chord) / 2));
}

xpsc_status xpsc_installation_nearest(xpsc_installation *installation, xpsc_point position,
                                      size_t capacity, const xpsc_pack_airport **airports,
                                      double *metres, size_t *count, xpsc_error *err)
{
    xpsc_installation *self = installation;
    const xpsc_pack_airport *const *winners;
    size_t total;
    XPI_NEED(installation && count && (airports || !capacity), err);
    *count = 0;
    if (!isfinite(position.x) || !(fabs(position.y) <= 90))
        return xpi_fail_argument(err, "the position is not on the Earth");
    XPI_TRY(xpsc_installation_airports(self, &winners, &total, err));
    XPI_TRY(XPI_RESERVE(self->context, self->spots, 3 * total, err));
    for (; self->spots.count < 3 * total; self->spots.count += 3)
        spot_of(winners[self->spots.count / 3]->position, self->spots.items + self->spots.count);

    double from[3];
    spot_of(position, from);
    double reach = reach_for(self, from, capacity);
    XPI_ARRAY(near_airport) found = {0};
    xpsc_status status = XPSC_OK;
    for (size_t i = 0; i < total && status == XPSC_OK; i++) {
        double chord = chord_to(self, i, from);
        if (chord <= reach) {
            near_airport candidate = {metres_to(winners[i], position, chord), i};
            status = XPI_PUSH(self->context, found, candidate, err);
        }
    }
    if (found.count > 1)
        qsort(found.items, found.count, sizeof *found.items, compare_near);
    for (; status == XPSC_OK && *count < capacity && *count < found.count; ++*count) {
        airports[*count] = winners[found.items[*count].number];
        if (metres)
            metres[*count] = found.items[*count].metres;
    }
    xpi_free(self->context, found.items);
    return status;
}
