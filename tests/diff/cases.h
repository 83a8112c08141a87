/* The test cases of lib/diff. */
#ifndef XPSC_TESTS_DIFF_CASES_H
#define XPSC_TESTS_DIFF_CASES_H

#include "support/support.h"

TCase *changes_case(void);
TCase *packs_case(void);
TCase *noticed_case(void);

#endif
