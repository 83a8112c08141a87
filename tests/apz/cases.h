/* The test cases of apz. */
#ifndef XPSC_TESTS_APZ_CASES_H
#define XPSC_TESTS_APZ_CASES_H

#include "support/support.h"

TCase *trip_case(void);
TCase *damage_case(void);
TCase *index_case(void);

#endif
