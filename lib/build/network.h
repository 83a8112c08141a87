/* Joining separate roads into a network: cut where they meet, with one junction at each meeting. */
#ifndef XPI_BUILD_NETWORK_H
#define XPI_BUILD_NETWORK_H

#include "geom/segments.h"

/* Metres within which roads meet. It allows for coordinates rounded to seven decimals. */
#define XPI_MEETING_DISTANCE 0.02

typedef struct xpi_network_road {
    size_t first, count; /* In the network's points. */
    size_t owner;        /* The caller's number, which the parts of a cut road inherit. */
    /*
     * It comes from a finished network, and the tags of its ends are that network's junction IDs.
     * Two such roads meet only where those IDs say so.
     */
    bool numbered;
    bool fixed;  /* Its ends do not move, and it may end where it starts. */
    bool cut[2]; /* Whether its start and its end were made by cutting. */
    int layer;   /* Roads that share an inner vertex meet there only if this is the same. */
} xpi_network_road;

/* It starts zeroed. */
typedef struct xpi_network {
    xpi_path_points points;
    XPI_ARRAY(xpi_network_road) roads;
} xpi_network;

/* Add a path of at least two points as `road`. A ring becomes a road that ends where it starts. */
xpsc_status xpi_network_add(const xpsc_context *context, xpi_network *network,
                            xpi_network_road road, xpsc_path path, xpsc_error *err);

/*
 * Roads meet where one ends on another, and where they share a vertex; a mere crossing is a bridge.
 * Afterwards each road runs from one junction to another, and its ends are tagged with IDs from 1.
 */
xpsc_status xpi_network_join(const xpsc_context *context, const char *name, xpi_network *network,
                             xpsc_error *err);

static inline xpsc_path xpi_network_path(const xpi_network *network, const xpi_network_road *road)
{
    return (xpsc_path){network->points.items + road->first, road->count, false};
}

void xpi_network_free(const xpsc_context *context, xpi_network *network);

#endif
