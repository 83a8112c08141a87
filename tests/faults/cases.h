/* The operations in which faults are injected. */
#ifndef XPSC_TESTS_FAULTS_CASES_H
#define XPSC_TESTS_FAULTS_CASES_H

#include "support/support.h"

TCase *airports_case(void);
TCase *building_case(void);
TCase *apz_case(void);
TCase *files_case(void);
TCase *handles_case(void);
TCase *packs_case(void);
TCase *terrain_case(void);

#endif
