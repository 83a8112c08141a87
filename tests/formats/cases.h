/* The test cases of lib/formats. */
#ifndef XPSC_TESTS_FORMATS_CASES_H
#define XPSC_TESTS_FORMATS_CASES_H

#include "support/support.h"

TCase *recognise_case(void);

#endif
