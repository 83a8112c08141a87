/* Filling in and delivering diagnostics. */
#include "base/error.h"

#include "base/context.h"
#include <stdarg.h>
#include <stdio.h>

const char *xpsc_status_text(xpsc_status status)
{
    static const char *const texts[] = {
        [XPSC_OK] = "success",
        [XPSC_END] = "end of input",
        [XPSC_E_ARGUMENT] = "bad argument",
        [XPSC_E_MEMORY] = "out of memory",
        [XPSC_E_IO] = "reading or writing failed",
        [XPSC_E_EXISTS] = "the output exists",
        [XPSC_E_FORMAT] = "wrong kind of file",
        [XPSC_E_DATA] = "malformed data",
        [XPSC_E_CHECKSUM] = "wrong checksum",
        [XPSC_E_UNSUPPORTED] = "not supported",
        [XPSC_E_LIMIT] = "a limit was passed",
        [XPSC_E_CANCELLED] = "cancelled",
        [XPSC_E_SPACE] = "the array is too short",
        [XPSC_E_NOT_FOUND] = "not found",
        [XPSC_E_STRICT] = "a warning in strict mode",
        [XPSC_E_VERIFY] = "the output does not match the input",
        [XPSC_E_VC_POLYGON] = "DSF polygons have no V/C encoding",
    };
    return (unsigned)status < XPI_COUNT_OF(texts) ? texts[status] : "unknown status";
}

XPI_PRINTF(6, 0)
static void describe(xpsc_diagnostic *diagnostic, xpsc_status status, xpi_place place,
                     const char *code, const char *remedy, const char *format, va_list arguments)
{
    /* Built apart, since the arguments may point into the diagnostic that is being replaced. */
    xpsc_diagnostic made = {
        .status = status,
        .column = place.column,
        .line = place.line,
        .offset = place.offset,
        .code = code,
    };
    snprintf(made.atom, sizeof made.atom, "%s", place.atom ? place.atom : "");
    snprintf(made.file, sizeof made.file, "%s", place.file ? place.file : "");
    snprintf(made.remedy, sizeof made.remedy, "%s", remedy);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    *diagnostic = made;
}

void xpi_describe(xpsc_diagnostic *diagnostic, xpsc_status status, xpi_place place,
                  const char *code, const char *remedy, const char *format, ...)
{
    va_list arguments;
    if (!diagnostic)
        return;
    va_start(arguments, format);
    describe(diagnostic, status, place, code, remedy, format, arguments);
    va_end(arguments);
}

void xpi_describe_limit(const xpsc_context *context, xpsc_limit limit, xpi_place place,
                        xpsc_error *err)
{
    static const struct {
        const char *name, *subject, *unit;
    } limits[XPI_LIMITS] = {
        [XPSC_LIMIT_LINE] = {"line", "a line", "bytes"},
        [XPSC_LIMIT_CHAIN] = {"chain", "a chain or feature", "points"},
        [XPSC_LIMIT_POOL] = {"pool", "a decoded pool", "bytes"},
        [XPSC_LIMIT_UNPACKED] = {"unpacked", "the unpacked data", "bytes"},
    };
    xpi_describe(err, XPSC_E_LIMIT, place, "limit", "if you trust the file, raise the limit",
                 "%s passes the %s limit of %" PRIu64 " %s", limits[limit].subject,
                 limits[limit].name, xpi_limit(context, limit), limits[limit].unit);
}

void xpi_report(const xpsc_context *context, const xpsc_diagnostic *diagnostic)
{
    context = xpi_context(context);
    if (context->on_diagnostic)
        context->on_diagnostic(context->diagnostic_user, diagnostic);
}

xpsc_status xpi_warn(const xpsc_context *context, xpsc_error *err, xpi_place place,
                     const char *code, const char *remedy, const char *format, ...)
{
    xpsc_diagnostic warning;
    va_list arguments;
    context = xpi_context(context);
    if (!context->strict && !context->on_diagnostic)
        return XPSC_OK;

    va_start(arguments, format);
    describe(&warning, context->strict ? XPSC_E_STRICT : XPSC_OK, place, code, remedy, format,
             arguments);
    va_end(arguments);
    if (!context->strict)
        xpi_report(context, &warning);
    return xpi_rethrow(&warning, err);
}
