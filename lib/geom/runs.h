/*
 * A path as runs whose direction never jumps, and the corners between them: for offsets and meshes.
 */
#ifndef XPI_GEOM_RUNS_H
#define XPI_GEOM_RUNS_H

#include "geom/segments.h"

typedef XPI_ARRAY(xpsc_segment) xpi_runs;

/* Append the segments that have a length seen from above, cut wherever they nearly stop. */
xpsc_status xpi_runs_of(const xpsc_context *context, xpsc_path path, xpi_runs *runs,
                        xpsc_error *err);

/*
 * Where the sides that lie 1 to the left of two unit directions meet, relative to the corner.
 * False if that is further away than `limit`.
 */
bool xpi_mitre(xpsc_point before, xpsc_point after, double limit, xpsc_point *mitre);

#endif
