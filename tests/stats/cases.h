/* The test cases of lib/stats. */
#ifndef XPSC_TESTS_STATS_CASES_H
#define XPSC_TESTS_STATS_CASES_H

#include "support/support.h"

TCase *sums_case(void);
TCase *words_case(void);

#endif
