/* The test cases of lib/base. */
#ifndef XPSC_TESTS_BASE_CASES_H
#define XPSC_TESTS_BASE_CASES_H

#include "support/support.h"

TCase *context_case(void);
TCase *escape_case(void);
TCase *number_case(void);
TCase *pipeline_case(void);

#endif
