/* Turning the curves of absolute-height roads, which have no legacy form, into lines. */
#ifndef XPI_EDIT_FLATTEN_ROADS_H
#define XPI_EDIT_FLATTEN_ROADS_H

#include <xpsc/dsf.h>

typedef struct xpi_flattening {
    uint64_t roads;
    uint64_t points_before, points_after; /* Of those roads. */
    uint64_t bytes_before;                /* Of the whole tile, unpacked. */
} xpi_flattening;

/* The tolerance is in metres, in space, and counts rounding. The caller commits the sink. */
xpsc_status xpi_flatten_roads(xpsc_source *source, xpsc_sink *sink, double tolerance,
                              const xpsc_dsf_read_options *options, xpi_flattening *result,
                              xpsc_error *err);

#endif
