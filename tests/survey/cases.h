/* The test cases of lib/survey. */
#ifndef XPSC_TESTS_SURVEY_CASES_H
#define XPSC_TESTS_SURVEY_CASES_H

#include "support/support.h"

TCase *measure_case(void);
TCase *zones_case(void);

#endif
