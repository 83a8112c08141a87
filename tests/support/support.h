/* What the unit tests share. */
#ifndef XPSC_TESTS_SUPPORT_H
#define XPSC_TESTS_SUPPORT_H

#include <check.h>
#include <stdlib.h>
#include <string.h>
#include <xpsc/xpsc.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Run one test case from each function, up to a NULL. Gives main's exit status. */
int run_cases(const char *name, TCase *(*const cases[])(void));

/* Calls in tests pass `&test_error`, so that a failed assertion can show the message. */
extern xpsc_error test_error;

void expect_status(xpsc_status actual, xpsc_status expected, const char *code, const char *call,
                   const char *file, int line);
_Noreturn void fail_at(const char *condition, const char *file, int line);

#define ASSERT_OK(call) expect_status(call, XPSC_OK, NULL, #call, __FILE__, __LINE__)
/* `code` is the diagnostic code that `test_error` must hold, or NULL for any. */
#define ASSERT_FAILS(call, status, code)                                                           \
    expect_status(call, status, code, #call, __FILE__, __LINE__)
/* For inner loops: unlike ck_assert, it costs no system call when it holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(#condition, __FILE__, __LINE__))

/* A seeded random stream: (test_random){seed}. */
typedef struct test_random {
    uint64_t state;
} test_random;
uint64_t random_bits(test_random *random);
uint64_t random_below(test_random *random, uint64_t bound);
double random_between(test_random *random, double low, double high);

/* A context that records its diagnostics. */
typedef struct test_log {
    xpsc_context *context;
    size_t count;
    char codes[4096]; /* Separated by blanks, as far as they fit. */
    xpsc_diagnostic last;
} test_log;
void log_open(test_log *log);
void log_close(test_log *log);

/* A source named "test" over a string or bytes that outlive it. */
xpsc_source *source_of(const xpsc_context *context, const char *text);
xpsc_source *source_of_bytes(const xpsc_context *context, xpsc_text bytes);
/* The path of a file in data/, until the next call, and a source over one. */
const char *sample_path(const char *name);
xpsc_source *sample_source(const xpsc_context *context, const char *name);

xpsc_sink *memory_sink(const xpsc_context *context);
/*
 * Commit and free a memory sink. Gives its bytes with a NUL added, to free(); `size` may be NULL.
 */
char *sink_result(xpsc_sink *sink, size_t *size);

/* A new, empty folder. */
char *scratch_folder(void);
/* Remove the files and empty folders in a folder, and give their number. */
size_t empty_folder(const char *path);
/* Empty it, remove it and free its path. */
void remove_scratch_folder(char *path);

#endif
