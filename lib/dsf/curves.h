/* The roads and polygons of a tile as knots and as V/C paths. */
#ifndef XPI_DSF_CURVES_H
#define XPI_DSF_CURVES_H

#include "base/memory.h"
#include "dsf/format.h"
#include "path/knots.h"

/* Room that is reused from item to item. It starts zeroed but for `context` and `file`. */
typedef struct xpi_dsf_curves {
    const xpsc_context *context;
    const char *file;
    XPI_ARRAY(xpi_node) nodes;
    XPI_ARRAY(xpi_knot) knots;
    XPI_ARRAY(xpi_point) points;

    XPI_ARRAY(xpsc_path_point) path_points, texture_points;
    xpsc_path paths[XPI_DSF_MAX_LIST], textures[XPI_DSF_MAX_LIST];
    size_t path_count;
    bool textured;
} xpi_dsf_curves;

void xpi_dsf_curves_free(xpi_dsf_curves *curves);

/* These take items with pool integers, as a reader gives them. */

/* Fill `paths`, and `textures` if it is `textured`, as xpsc_dsf_paths() describes. */
xpsc_status xpi_dsf_curves_read(xpi_dsf_curves *curves, const xpsc_dsf_item *item, xpsc_error *err);

/* Fill `nodes` and `knots` from the `count` points at `first` of a polygon with controls. */
xpsc_status xpi_dsf_winding_knots(xpi_dsf_curves *curves, const xpsc_dsf_points *points,
                                  const xpsc_dsf_layout *layout, size_t first, size_t count,
                                  xpsc_error *err);

/* Fill `points` from a road, raising its quadratics. Each `knot` is the index of a stored point. */
xpsc_status xpi_dsf_road_points(xpi_dsf_curves *curves, const xpsc_dsf_item *road, xpsc_error *err);

#endif
