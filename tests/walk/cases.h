/* The test cases of lib/walk. */
#ifndef XPSC_TESTS_WALK_CASES_H
#define XPSC_TESTS_WALK_CASES_H

#include "support/support.h"

TCase *walk_case(void);
TCase *zips_case(void);

#endif
