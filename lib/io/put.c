/* Putting numbers and escaped text into a sink. */
#include "io/sink.h"

#include "base/number.h"
#include "base/text.h"
#include <stdarg.h>

void xpi_put_format(xpsc_sink *sink, const char *format, ...)
{
    char *out = xpi_sink_reserve(sink, XPI_SINK_RESERVE_MAX);
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(out, XPI_SINK_RESERVE_MAX, format, arguments);
    va_end(arguments);

    if (size >= 0 && size < XPI_SINK_RESERVE_MAX) {
        xpi_sink_advance(sink, out + size);
    } else {
        xpsc_error failure;
        xpi_describe(&failure, XPSC_E_LIMIT, xpi_in_file(xpi_sink_name(sink)), "text-too-long",
                     "shorten the longest name", "a piece of text is longer than %d bytes",
                     XPI_SINK_RESERVE_MAX);
        xpi_sink_fail(sink, &failure);
    }
}

void xpi_put_uint(xpsc_sink *sink, uint64_t value)
{
    xpi_sink_advance(sink, xpi_format_uint(xpi_sink_reserve(sink, XPI_NUMBER_MAX), value));
}

void xpi_put_number(xpsc_sink *sink, double value, unsigned decimals)
{
    char *out = xpi_sink_reserve(sink, XPI_NUMBER_MAX);
    xpi_sink_advance(sink, xpi_format_trimmed(out, value, decimals));
}

void xpi_put_escaped(xpsc_sink *sink, xpsc_text text, xpsc_escape escape)
{
    bool quoted = escape == XPSC_ESCAPE_CSV && xpi_csv_needs_quotes(text);
    if (quoted)
        xpi_put_string(sink, "\"");
    if (escape == XPSC_ESCAPE_CSV && xpi_csv_is_formula(text))
        xpi_put_string(sink, "'");
    while (text.size) {
        char *out = xpi_sink_reserve(sink, XPI_ESCAPED_MAX);
        xpi_sink_advance(sink, xpi_escape_next(&text, escape, out));
    }
    if (quoted)
        xpi_put_string(sink, "\"");
}
