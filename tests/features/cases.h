/* The test cases of lib/features. */
#ifndef XPSC_TESTS_FEATURES_CASES_H
#define XPSC_TESTS_FEATURES_CASES_H

#include "support/support.h"

TCase *features_case(void);

#endif
