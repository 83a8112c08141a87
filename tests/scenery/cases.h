/* The test cases of lib/scenery. */
#ifndef XPSC_TESTS_SCENERY_CASES_H
#define XPSC_TESTS_SCENERY_CASES_H

#include "support/support.h"

TCase *features_case(void);
TCase *walk_case(void);

#endif
