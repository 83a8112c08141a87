/* A diagram for another document to hold. */
#ifndef XPI_DRAW_PICTURE_H
#define XPI_DRAW_PICTURE_H

#include <xpsc/io.h>

/*
 * Write an apt.dat or a tile as one <svg> element that can stand in HTML: it has no prolog, size,
 * IDs or style sheet, and none of what an import would need.
 */
xpsc_status xpi_svg_picture(xpsc_source *source, xpsc_sink *sink, xpsc_error *err);

#endif
