#ifndef XPI_EXCHANGE_GEOJSON_CUT_H
#define XPI_EXCHANGE_GEOJSON_CUT_H

#include "exchange/geojson/parts.h"

/* Cut lines, or one polygon, at 180 degrees, and bring all longitudes within it. */
xpsc_status xpi_outline_cut(const xpsc_context *context, xpi_outline *outline, xpsc_error *err);

#endif
