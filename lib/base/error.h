/*
 * Raising errors and warnings. A message states the cause in lower case with no full stop; a
 * remedy is an imperative in the same style. Formats never use %f, %g or %e, which follow the
 * locale: see xpi_number() in base/number.h.
 */
#ifndef XPI_BASE_ERROR_H
#define XPI_BASE_ERROR_H

#include "base/compiler.h"
#include <inttypes.h>
#include <xpsc/base.h>

/* Return from the calling function unless `call` gives XPSC_OK. */
#define XPI_TRY(call)                                                                              \
    do {                                                                                           \
        xpsc_status xpi_tried = (call);                                                            \
        if (XPI_UNLIKELY(xpi_tried != XPSC_OK))                                                    \
            return xpi_tried;                                                                      \
    } while (0)

typedef struct xpi_place {
    const char *file; /* May be NULL. */
    uint64_t line;
    uint32_t column;
    int64_t offset;
    const char *atom; /* May be NULL. */
} xpi_place;

static inline xpi_place xpi_in_file(const char *file)
{
    return (xpi_place){.file = file, .offset = -1};
}

static inline xpi_place xpi_nowhere(void)
{
    return xpi_in_file(NULL);
}

static inline xpi_place xpi_at_line(const char *file, uint64_t line, size_t column)
{
    return (xpi_place){.file = file, .line = line, .column = (uint32_t)column, .offset = -1};
}

static inline xpi_place xpi_at_offset(const char *file, uint64_t offset, const char *atom)
{
    return (xpi_place){.file = file, .offset = (int64_t)offset, .atom = atom};
}

XPI_COLD void xpi_describe(xpsc_diagnostic *diagnostic, xpsc_status status, xpi_place place,
                           const char *code, const char *remedy, const char *format, ...)
    XPI_PRINTF(6, 7);

/*
 * xpi_fail(err, status, place, code, remedy, format, ...) fills `err`, if there is one, and gives
 * `status`. These are macros so that compilers and analysers can see the result.
 */
#define xpi_fail(err, status, ...) (xpi_describe(err, status, __VA_ARGS__), (xpsc_status)(status))

/* xpi_fail_argument(err, format, ...): the caller broke a function's contract. */
#define xpi_fail_argument(err, ...)                                                                \
    xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "bad-argument", "correct the value", __VA_ARGS__)

/* The start of every public call: refuse a NULL that its header does not allow. */
#define XPI_NEED(pointers, err)                                                                    \
    do {                                                                                           \
        if (XPI_UNLIKELY(!(pointers)))                                                             \
            return xpi_fail_argument(err, "%s was given NULL, but needs %s", __func__, #pointers); \
    } while (0)

#define xpi_fail_memory(err)                                                                       \
    xpi_fail(err, XPSC_E_MEMORY, xpi_nowhere(), "out-of-memory",                                   \
             "free some memory, or work on a smaller file", "out of memory")

XPI_COLD void xpi_describe_limit(const xpsc_context *context, xpsc_limit limit, xpi_place place,
                                 xpsc_error *err);

/* The input passed one of the context's limits. */
#define xpi_fail_limit(context, limit, place, err)                                                 \
    (xpi_describe_limit(context, limit, place, err), XPSC_E_LIMIT)

/* Pass a warning to the callback and give XPSC_OK; in a strict context, fail with it instead. */
XPI_COLD xpsc_status xpi_warn(const xpsc_context *context, xpsc_error *err, xpi_place place,
                              const char *code, const char *remedy, const char *format, ...)
    XPI_PRINTF(6, 7);

/* Pass a finished diagnostic to the callback, if there is one. */
void xpi_report(const xpsc_context *context, const xpsc_diagnostic *diagnostic);

/* Hand a handle's kept failure to the caller, and give its status. */
static inline xpsc_status xpi_rethrow(const xpsc_error *kept, xpsc_error *err)
{
    if (err && err != kept && kept->status != XPSC_OK)
        *err = *kept;
    return kept->status;
}

/* The arguments for "%.*s" that quote the start of a text. */
#define XPI_QUOTE(text) (int)((text).size < 48 ? (text).size : 48), ((text).data ? (text).data : "")

#endif
