/* The operations in which faults are injected. */
#ifndef XPSC_TESTS_FAULTS_CASES_H
#define XPSC_TESTS_FAULTS_CASES_H

#include "support/support.h"

TCase *files_case(void);
TCase *handles_case(void);

#endif
