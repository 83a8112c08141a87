/* The test cases of GeoJSON, meshes and splines. */
#ifndef XPSC_TESTS_EXCHANGE_CASES_H
#define XPSC_TESTS_EXCHANGE_CASES_H

#include "support/support.h"

TCase *geojson_in_case(void);
TCase *geojson_out_case(void);
TCase *geojson_tile_case(void);
TCase *engines_case(void);

#endif
