/* The test cases of meshes, rasters and elevations. */
#ifndef XPSC_TESTS_TERRAIN_CASES_H
#define XPSC_TESTS_TERRAIN_CASES_H

#include "support/support.h"

TCase *meshes_case(void);
TCase *elevations_case(void);
TCase *rasters_case(void);

#endif
