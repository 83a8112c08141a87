/* What the tests of conversions share. */
#ifndef XPSC_TESTS_SUPPORT_CONVERTING_H
#define XPSC_TESTS_SUPPORT_CONVERTING_H

#include "support/support.h"

/* An apt.dat of one airport, XAMP, with these rows. */
#define AIRPORT_WITH(rows) "I\n1200 test\n1 10 0 0 XAMP Example\n" rows "99\n"

#define OPTIONS(...) (&(xpsc_convert_options){.size = sizeof(xpsc_convert_options), __VA_ARGS__})

/* DSFTool or WorldEditor's reader must accept this, if XPSC_PEER_DSFTOOL or _APTIO names it. */
void ask_peer(xpsc_text scenery, xpsc_format format);
void ask_peer_about_file(const char *path, xpsc_format format);

/* A test sets this while it imports what they refuse, to see that a faulty original is kept. */
extern bool peers_would_refuse;

/*
 * `*output`, to free(), has a NUL after its bytes; it is empty after a failure. The peers are asked
 * about whatever an importer writes in the legacy encoding.
 */
xpsc_status try_converting(const xpsc_context *context, xpsc_text input, xpsc_format format,
                           const xpsc_convert_options *options, xpsc_text *output);

/* The same where it must work, with a result to free(). A tile is given as DSFTool's text. */
char *converted(const char *input, xpsc_format format, const xpsc_convert_options *options);

/* A copy to free() in which the first `old`, which must be there, is replaced. */
char *replaced(const char *text, const char *old, const char *replacement);

size_t occurrences(const char *text, const char *part);

/* Remove a folder with all that is below it, and give the number of files. */
size_t remove_tree(const char *path);

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no '%s' in: %.1500s", part, text)

#endif
