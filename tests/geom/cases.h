/* The test cases of lib/geom. */
#ifndef XPSC_TESTS_GEOM_CASES_H
#define XPSC_TESTS_GEOM_CASES_H

#include "support/support.h"

TCase *cubic_case(void);
TCase *length_case(void);
TCase *flatten_case(void);
TCase *intersect_case(void);
TCase *offset_case(void);
TCase *earth_case(void);
TCase *recipes_case(void);
TCase *ribbon_case(void);
TCase *fit_case(void);
TCase *refusals_case(void);

#endif
