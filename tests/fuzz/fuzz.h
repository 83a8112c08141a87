/* What the fuzz targets share. A broken promise aborts, which libFuzzer reports as a finding. */
#ifndef XPSC_TESTS_FUZZ_H
#define XPSC_TESTS_FUZZ_H

#include <stdlib.h>
#include <string.h>
#include <xpsc/xpsc.h>

/* Has small limits, and checks every diagnostic. */
extern xpsc_context *fuzz_context;
extern xpsc_error fuzz_error;

_Noreturn void broken(const char *promise, const char *file, int line);
#define PROMISE(condition) ((condition) ? (void)0 : broken(#condition, __FILE__, __LINE__))

/* Whether a call worked. If not, `fuzz_error` must blame the input and say what is wrong. */
bool accepted(xpsc_status status);

/* A result may outgrow the small limits that its input kept; nothing else may go wrong with it. */
#define WORKS(call) works(call, #call, __FILE__, __LINE__)
bool works(xpsc_status status, const char *call, const char *file, int line);

/* These last until the end of the input. */
xpsc_source *reading(xpsc_text bytes);
xpsc_sink *writing(void);

/* Commit a sink, and give its bytes. */
xpsc_text written(xpsc_sink *sink);
bool same_bytes(xpsc_text one, xpsc_text other);

/* scenery.c: what can be asked of either format. */
bool is_readable(xpsc_text scenery);
void inspect(xpsc_text scenery);
void rewrite(xpsc_text scenery);
void expect_same_meaning(xpsc_text before, xpsc_text after);

void fuzz_apt(xpsc_text input);
void fuzz_apt_trip(xpsc_text input);
void fuzz_apz(xpsc_text input);
void fuzz_dsf(xpsc_text input);
void fuzz_dsf_trip(xpsc_text input);
void fuzz_dsf_text(xpsc_text input);
void fuzz_import(xpsc_text input);
void fuzz_stats(xpsc_text input);
void fuzz_ini(xpsc_text input);
void fuzz_library(xpsc_text input);

#endif
