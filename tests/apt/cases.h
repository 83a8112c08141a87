/* The test cases of lib/apt. */
#ifndef XPSC_TESTS_APT_CASES_H
#define XPSC_TESTS_APT_CASES_H

#include "support/support.h"

TCase *airport_case(void);
TCase *document_case(void);
TCase *editing_case(void);
TCase *kinds_case(void);
TCase *listing_case(void);
TCase *migrate_case(void);
TCase *pass_case(void);
TCase *quick_case(void);
TCase *reader_case(void);
TCase *saving_case(void);
TCase *schema_case(void);
TCase *writer_case(void);

#endif
