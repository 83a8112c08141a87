/* The test cases of lib/io. */
#ifndef XPSC_TESTS_IO_CASES_H
#define XPSC_TESTS_IO_CASES_H

#include "support/support.h"

TCase *lines_case(void);
TCase *sources_case(void);
TCase *sinks_case(void);
TCase *replacement_case(void);

#endif
