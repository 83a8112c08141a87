/* Passing over airports without parsing them. */
#ifndef XPI_APT_SKIM_H
#define XPI_APT_SKIM_H

#include "io/lines.h"
#include <xpsc/apt.h>

/* Take the lines of a window that is not empty, up to an airport row or the 99. */
void xpi_apt_skim_window(xpi_lines *lines);

/*
 * Take some whole lines as they are, valid until the next call on the reader. Gives XPSC_END when
 * the next line is an airport row or the 99, or there is none; read that with xpsc_apt_next().
 * Call it between chains, and once the file's header lines have been read.
 */
xpsc_status xpi_apt_skim(xpsc_apt_reader *reader, xpsc_text *lines, xpsc_error *err);

#endif
