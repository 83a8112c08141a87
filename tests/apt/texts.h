/* Small apt.dat texts, and what the library makes of them. */
#ifndef XPSC_TESTS_APT_TEXTS_H
#define XPSC_TESTS_APT_TEXTS_H

#include "cases.h"

#define HEAD "I\n1200 test\n1 0 0 0 TEST Test\n"

/* Each result is to free(). `context` and `summary` may be NULL. */
char *migrated(const xpsc_context *context, const char *text, xpsc_encoding encoding, bool tidy,
               xpsc_migration *summary);
/* Through the reader and the writer, row by row or feature by feature. */
char *copied_by_rows(const char *text);
char *copied_by_features(const char *text, const xpsc_apt_write_options *options);

/* The outcome of reading every row. */
xpsc_status read_all(const xpsc_context *context, const char *text, size_t size);

/* Compare, and free `actual`. */
void expect_text(char *actual, const char *expected);

/*
 * A file of random chains in one of several spellings, with runs, loops and unused handles, near
 * places where signs and numbers of digits change. It has no control that migration drops.
 */
char *random_file(test_random *random);

/* What a document saves, to free(). */
char *saved_text(xpsc_apt_document *document);

#endif
