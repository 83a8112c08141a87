/* Made-up text, and its trips through apz. */
#ifndef XPSC_TESTS_APZ_MADE_H
#define XPSC_TESTS_APZ_MADE_H

#include "support/support.h"

/* Those that give a text allocate it, for free_text(). */
void free_text(xpsc_text text);

/* At least `size` bytes of airports called A0, A1 and so on. Untidy ones vary in every spelling. */
xpsc_text made_airports(uint64_t seed, size_t size, bool untidy);

xpsc_text packed(const xpsc_context *context, xpsc_text text);

/* Read until the end or a failure. Whatever is read must be the start of `text`. */
xpsc_status read_back(const xpsc_context *context, xpsc_text file, xpsc_text text);

#endif
