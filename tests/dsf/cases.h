/* The test cases of lib/dsf. */
#ifndef XPSC_TESTS_DSF_CASES_H
#define XPSC_TESTS_DSF_CASES_H

#include "support/support.h"

TCase *planes_case(void);
TCase *reader_case(void);
TCase *damage_case(void);
TCase *curves_case(void);
TCase *migrate_case(void);
TCase *optimize_case(void);
TCase *text_case(void);

#endif
