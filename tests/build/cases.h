/* The test cases of the builder of scenery. */
#ifndef XPSC_TESTS_BUILD_CASES_H
#define XPSC_TESTS_BUILD_CASES_H

#include "support/support.h"

TCase *tiles_case(void);
TCase *airports_case(void);
TCase *trips_case(void);
TCase *cutting_case(void);
TCase *packs_case(void);

#endif
