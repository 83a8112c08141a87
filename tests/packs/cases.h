/* The test cases of packs and installations. */
#ifndef XPSC_TESTS_PACKS_CASES_H
#define XPSC_TESTS_PACKS_CASES_H

#include "support/support.h"

TCase *order_case(void);
TCase *airports_case(void);
TCase *resources_case(void);

#endif
