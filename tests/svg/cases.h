/* The test cases of lib/draw and lib/exchange/svg. */
#ifndef XPSC_TESTS_SVG_CASES_H
#define XPSC_TESTS_SVG_CASES_H

#include "support/support.h"

TCase *svg_syntax_case(void);
TCase *svg_in_case(void);
TCase *svg_out_case(void);

#endif
