/* The test cases of lib/edit. */
#ifndef XPSC_TESTS_EDIT_CASES_H
#define XPSC_TESTS_EDIT_CASES_H

#include "support/support.h"

TCase *refit_case(void);

#endif
