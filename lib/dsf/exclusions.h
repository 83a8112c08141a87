/* The value of an exclusion: a box, which from X-Plane 12 a polygon may follow. */
#ifndef XPI_DSF_EXCLUSIONS_H
#define XPI_DSF_EXCLUSIONS_H

#include "base/memory.h"
#include "dsf/properties.h"
#include <xpsc/geom.h>

/* "obj" and the like, from the name of a property whose key is XPI_DSF_EXCLUSION. */
xpsc_text xpi_dsf_exclusion_kind(xpsc_text name);

/*
 * Read west, south, east and north, which slashes or else commas part, and blanks may pad. `*rest`
 * is the polygon, or empty.
 */
bool xpi_dsf_parse_exclusion(xpsc_text value, xpsc_box *box, xpsc_text *rest);

/* Take a corner off the polygon. If this gives false and something is left, that is malformed. */
bool xpi_dsf_next_corner(xpsc_text *rest, xpsc_point *corner);

/* Replace `value` by WorldEditor's form. A box has no corners, and a polygon none twice. */
xpsc_status xpi_dsf_format_exclusion(const xpsc_context *context, xpi_bytes *value, xpsc_box box,
                                     const xpsc_point *corners, size_t count, xpsc_error *err);

#endif
