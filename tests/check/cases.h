/* The test cases of lib/check. */
#ifndef XPSC_TESTS_CHECK_CASES_H
#define XPSC_TESTS_CHECK_CASES_H

#include "support/support.h"

TCase *rules_case(void);
TCase *tiles_case(void);
TCase *traffic_case(void);

#endif
