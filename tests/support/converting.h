/* What the tests of conversions share. */
#ifndef XPSC_TESTS_SUPPORT_CONVERTING_H
#define XPSC_TESTS_SUPPORT_CONVERTING_H

#include "support/support.h"

/* An apt.dat of one airport, XAMP, with these rows. */
#define AIRPORT_WITH(rows) "I\n1200 test\n1 10 0 0 XAMP Example\n" rows "99\n"

#define OPTIONS(...) (&(xpsc_convert_options){.size = sizeof(xpsc_convert_options), __VA_ARGS__})

/* `*output`, to free(), has a NUL after its bytes; it is empty after a failure. */
xpsc_status try_converting(const xpsc_context *context, xpsc_text input, xpsc_format format,
                           const xpsc_convert_options *options, xpsc_text *output);

/* The same where it must work, with a result to free(). A tile is given as DSFTool's text. */
char *converted(const char *input, xpsc_format format, const xpsc_convert_options *options);

/* A copy to free() in which the first `old`, which must be there, is replaced. */
char *replaced(const char *text, const char *old, const char *replacement);

size_t occurrences(const char *text, const char *part);

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no '%s' in: %.1500s", part, text)

#endif
