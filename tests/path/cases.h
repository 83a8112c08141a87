/* The test cases of lib/path. */
#ifndef XPSC_TESTS_PATH_CASES_H
#define XPSC_TESTS_PATH_CASES_H

#include "support/support.h"

TCase *builder_case(void);

#endif
