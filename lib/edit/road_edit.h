/* Copying a tile with some of its roads redrawn. All else keeps its order and stored integers. */
#ifndef XPI_EDIT_ROAD_EDIT_H
#define XPI_EDIT_ROAD_EDIT_H

#include "dsf/curves.h"
#include "dsf/roads.h"
#include "geom/segments.h"
#include "geom/space.h"

/* One road, and the points that are to replace its own. */
typedef struct xpi_road_edit {
    const xpsc_context *context;
    const char *file;
    bool tile_is_vc;    /* Some road of the tile has a V/C control. */
    uint64_t tile_size; /* Unpacked. */
    const xpsc_dsf_item *road;
    xpsc_vector step; /* Of its pool, in degrees and metres. */

    /* Filled by xpi_road_path(). The `knot` of each of `curves.points` is its stored point. */
    xpi_dsf_curves curves;

    XPI_ARRAY(uint32_t) words; /* Left empty, the road stays as it is. */
    bool out_of_range;         /* The pool could not hold some new point. */
} xpi_road_edit;

typedef xpsc_status xpi_road_edit_fn(void *user, xpi_road_edit *edit, xpsc_error *err);

/* Call `redraw` for each road of two or more points. The caller commits the sink. */
xpsc_status xpi_edit_roads(xpsc_source *source, xpsc_sink *sink,
                           const xpsc_dsf_read_options *options, xpi_road_edit_fn *redraw,
                           void *user, xpsc_error *err);

/* Whether the road has a point in this role. */
bool xpi_road_has(const xpsc_dsf_item *road, xpi_road_role role);

/*
 * The road's shape, in degrees, with heights unless it is draped. Fails if its controls break their
 * encoding's rules.
 */
xpsc_status xpi_road_path(xpi_road_edit *edit, xpsc_path *path, xpsc_error *err);

/* Append the road's own points from `first` to before `end`. */
xpsc_status xpi_road_keep(xpi_road_edit *edit, size_t first, size_t end, xpsc_error *err);

/* Append a new point. Any planes beyond the usual four are those of the point before it. */
xpsc_status xpi_road_add(xpi_road_edit *edit, xpsc_point place, double elevation, uint32_t id,
                         xpsc_error *err);

#endif
