/* Scenery as SVG: a file of its own, or a diagram for another document to hold. */
#ifndef XPI_DRAW_PICTURE_H
#define XPI_DRAW_PICTURE_H

#include "geom/vector.h"
#include <xpsc/convert.h>

/*
 * On import, one of our rings whose last point is within this many metres of its first ends on it.
 * Editors write relative coordinates, whose rounding adds up along a long path.
 */
#define XPI_SVG_OWN_CLOSING_GAP 0.03

static inline bool xpi_svg_box_holds(xpsc_box outer, xpsc_box inner)
{
    return xpi_box_distance_squared(&outer, inner.min) == 0 &&
           xpi_box_distance_squared(&outer, inner.max) == 0;
}

/* Write a drawing that can be edited and imported again. The options have a tolerance. */
xpsc_status xpi_svg_export(xpsc_source *source, xpsc_sink *sink,
                           const xpsc_convert_options *options, xpsc_error *err);

/*
 * The same for airports together with their overlays. Add any apt.dat files first, and then the
 * tiles. The name and the options outlive the drawing, and a source need not. If the options name
 * an airport, a tile gives the items under its filter, and those with no filter that lie near it.
 */
typedef struct xpi_svg_drawing xpi_svg_drawing;
xpsc_status xpi_svg_drawing_new(const xpsc_context *context, const char *name,
                                const xpsc_convert_options *options, xpi_svg_drawing **drawing,
                                xpsc_error *err);
xpsc_status xpi_svg_drawing_add(xpi_svg_drawing *drawing, xpsc_source *source, xpsc_error *err);
xpsc_status xpi_svg_drawing_write(xpi_svg_drawing *drawing, xpsc_sink *sink, xpsc_error *err);
void xpi_svg_drawing_free(xpi_svg_drawing *drawing);

/*
 * Write an apt.dat or a tile as one <svg> element that can stand in HTML: it has no prolog, size,
 * IDs or style sheet, and none of what an import would need.
 */
xpsc_status xpi_svg_picture(xpsc_source *source, xpsc_sink *sink, xpsc_error *err);

#endif
