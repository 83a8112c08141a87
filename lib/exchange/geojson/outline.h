/*
 * A geometry as GeoJSON has it: straight in degrees, rings closed and wound, cut at 180 degrees.
 * Export writes it, and import makes it again to see whether a feature has been edited.
 */
#ifndef XPI_EXCHANGE_GEOJSON_OUTLINE_H
#define XPI_EXCHANGE_GEOJSON_OUTLINE_H

#include "exchange/geojson/parts.h"

#define XPI_GEOJSON_DECIMALS 8

/* For the sides of a runway or helipad, which bend in degrees only near a pole. */
#define XPI_RECTANGLE_TOLERANCE 0.05

/* Replace the outline by that of the paths. With `heights`, the tolerance holds for z too. */
xpsc_status xpi_outline_set(const xpsc_context *context, xpi_outline *outline,
                            xpsc_geometry geometry, const xpsc_path *paths, size_t count,
                            double tolerance, bool heights, xpsc_error *err);

/* Twice a ring's signed area, in square degrees. */
double xpi_ring_turn(xpsc_path ring);

/* Whether the two have the same kinds of parts, with as many points in each. */
bool xpi_outline_has_same_parts(const xpi_outline *made, const xpi_outline *found);

/* Whether `found` is `made`, but for rounding and the direction of rings. */
bool xpi_outline_matches(const xpi_outline *made, const xpi_outline *found, bool heights);

#endif
