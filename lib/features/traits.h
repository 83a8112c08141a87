/* What a feature means beyond its shape, worked out from its item or row, and the way back. */
#ifndef XPI_FEATURES_TRAITS_H
#define XPI_FEATURES_TRAITS_H

#include "geom/segments.h"
#include <xpsc/features.h>

/* All but the draw order and the density level, which only its reader knows. */
xpsc_feature_traits xpi_traits_of(const xpsc_feature *feature);

/* A .pol's parameter is whole degrees, plus 360 for each 128th of a degree. */
double xpi_heading_of_parameter(uint32_t parameter);
uint32_t xpi_parameter_of_heading(double heading);

/*
 * The ring of an exclusion's property: its polygon, or else its box, counter-clockwise from the
 * south-west. It has no points if the value is malformed or off the map.
 */
xpsc_status xpi_exclusion_ring(const xpsc_context *context, xpsc_text value, xpi_path_points *ring,
                               xpsc_error *err);

#endif
