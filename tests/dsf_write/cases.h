/* The test cases of lib/dsf/write and lib/dsf/text. */
#ifndef XPSC_TESTS_DSF_WRITE_CASES_H
#define XPSC_TESTS_DSF_WRITE_CASES_H

#include "support/support.h"

TCase *editing_case(void);
TCase *limits_case(void);
TCase *paths_case(void);
TCase *random_case(void);
TCase *text_case(void);

#endif
