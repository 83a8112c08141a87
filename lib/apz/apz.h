/*
 * apz, a packed apt.dat, as a pair of stages. docs/apz.md specifies the format.
 *
 *     pack.c      cuts the text into blocks       unpack.c   reads blocks, in order or by seeking
 *     rows.c      rows as templates and text      decode.c   columns to text
 *     pairs.c     coordinates as predictions      index.c    the airports of a block, both ways
 *     columns.c   columns in and out of zstd
 */
#ifndef XPI_APZ_APZ_H
#define XPI_APZ_APZ_H

#include "io/packing.h"

#define XPI_APZ_MAGIC "\211APZ"

xpi_unpack_fn xpi_apz_input;
xpi_pack_fn xpi_apz_output;

#endif
