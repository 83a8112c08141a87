/* The one table of formats and compressions. Its public side is in <xpsc/io.h>. */
#ifndef XPI_FORMATS_FORMATS_H
#define XPI_FORMATS_FORMATS_H

#include "io/origin.h"

/* For xpi_source_new() and xpi_sink_reopen(). */
extern const xpi_recogniser xpi_formats;

/* As a message has it: "an apt.dat file". */
const char *xpi_format_words(xpsc_format format);

/* identify.c */
xpsc_status xpi_identify(xpsc_source *source, xpsc_format *format, xpsc_error *err);
xpsc_status xpi_refuse_format(xpsc_source *source, const char *wanted, xpsc_error *err);

/* loadable.c */

/* If X-Plane would not load the sink's compression: warn, or refuse to replace an input it loads.
 */
xpsc_status xpi_warn_of_packing(xpsc_sink *sink, xpsc_format format, bool was_loadable,
                                xpsc_error *err);
/* xpsc_sink_guard(), and that refusal, for each input of a sink whose compression is chosen. */
xpsc_status xpi_guard_one_of_many(xpsc_sink *sink, xpsc_source *source, xpsc_error *err);

#endif
