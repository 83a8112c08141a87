/*
 * A geometry as GeoJSON has it: straight in degrees, rings closed and wound, cut at 180 degrees.
 * Export writes it, and import makes it again to see whether a feature has been edited.
 */
#ifndef XPI_EXCHANGE_GEOJSON_OUTLINE_H
#define XPI_EXCHANGE_GEOJSON_OUTLINE_H

#include "exchange/geojson/parts.h"

#define XPI_GEOJSON_DECIMALS 8
#define XPI_HEIGHT_DECIMALS 4 /* Also of levels, and of the headings of objects. */

/* For the sides of a runway or helipad, which bend in degrees only near a pole. */
#define XPI_RECTANGLE_TOLERANCE 0.05

/* Replace the outline by that of the paths. With `heights`, the tolerance holds for z too. */
xpsc_status xpi_outline_set(const xpsc_context *context, xpi_outline *outline,
                            xpsc_geometry geometry, const xpsc_path *paths, size_t count,
                            double tolerance, bool heights, xpsc_error *err);

/* Turn a part round. Each segment keeps its tag. */
void xpi_outline_reverse(xpi_outline *outline, size_t index);
void xpi_outline_reverse_rings(xpi_outline *outline);

/* Make a part, if it is a ring, run counter-clockwise, or clockwise if it is a hole. */
void xpi_outline_wind(xpi_outline *outline, size_t index);

/* Make a ring, which must repeat its first point, start at another of its points. */
void xpi_outline_start_at(xpi_outline *outline, size_t index, size_t start);

/* The degrees by which rounding may have changed a coordinate, going by how many decimals it has.
 */
double xpi_outline_rounding(const xpi_outline *outline);

/* Whether the two have the same kinds of parts, with as many points in each. */
bool xpi_outline_has_same_parts(const xpi_outline *made, const xpi_outline *found);

/* Of two that have the same parts: whether `found` has the heights of `made`, or none. */
bool xpi_outline_same_heights(const xpi_outline *made, const xpi_outline *found);

/* Whether `found` is `made`, but for rounding and the direction of rings. */
bool xpi_outline_matches(const xpi_outline *made, const xpi_outline *found, bool heights);

#endif
