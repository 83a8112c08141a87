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

#endif
