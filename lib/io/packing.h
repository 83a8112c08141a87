/* The stages that unpack and pack gzip and 7z. Each takes its context and name from `inner`. */
#ifndef XPI_IO_PACKING_H
#define XPI_IO_PACKING_H

#include "io/sink.h"
#include "io/source.h"

xpsc_status xpi_gzip_input(xpi_input *inner, xpi_input **input, xpsc_error *err);
xpsc_status xpi_gzip_output(xpi_output *inner, xpi_output **output, xpsc_error *err);

xpsc_status xpi_7z_input(xpi_input *inner, xpi_input **input, xpsc_error *err);
xpsc_status xpi_7z_output(xpi_output *inner, xpi_output **output, xpsc_error *err);

#endif
