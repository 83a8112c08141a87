/* The stages that unpack and pack gzip and 7z. */
#ifndef XPI_IO_PACKING_H
#define XPI_IO_PACKING_H

#include "io/origin.h"
#include "io/sink.h"

xpi_unpack_fn xpi_gzip_input, xpi_7z_input;
xpi_pack_fn xpi_gzip_output, xpi_7z_output;

/* The stage that packs what the sink is given, or NULL. */
xpi_output *xpi_sink_packer(const xpsc_sink *sink);

#endif
