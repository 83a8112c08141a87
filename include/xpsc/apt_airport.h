/*
 * One airport of an apt.dat, assembled: every row is with the one that it belongs to, and old rows
 * are in the terms of those that replaced them.
 *
 * Points have longitude as x and latitude as y. Lengths are in metres and headings in true degrees.
 * Every text is followed by a NUL, and is empty if the file does not give it. Lists are in the
 * file's order. Each `source` has all that the file says, for what the members leave out.
 */
#ifndef XPSC_APT_AIRPORT_H
#define XPSC_APT_AIRPORT_H

#include <xpsc/apt_listing.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A row and those that belong to it, such as a flow and its rules, or a truck and its object. */
typedef struct xpsc_airport_row {
    xpsc_apt_row row;
    const xpsc_apt_row *children;
    size_t child_count;
} xpsc_airport_row;

typedef struct xpsc_airport_runway_end {
    xpsc_text id; /**< Such as "09L". */
    xpsc_point at;
    double heading; /**< From this end towards the other. */
    double displaced, overrun;
} xpsc_airport_runway_end;

/** Row 100, 101 or 10. */
typedef struct xpsc_airport_runway {
    xpsc_airport_runway_end ends[2];
    double length, width;
    int32_t surface; /**< See xpsc_apt_surface_name(). A water runway's is 13. */
    const xpsc_airport_row *source;
} xpsc_airport_runway;

/** Row 102 or 10. */
typedef struct xpsc_airport_helipad {
    xpsc_text id;
    xpsc_point at;
    double heading, length, width;
    int32_t surface;
    const xpsc_airport_row *source;
} xpsc_airport_helipad;

/** Row 1300 or 15, with its row 1301. */
typedef struct xpsc_airport_stand {
    xpsc_text name;
    xpsc_point at;
    double heading;
    xpsc_text type;      /**< "gate", "hangar", "tie_down" or, as for every row 15, "misc". */
    xpsc_text aircraft;  /**< Such as "jets|turboprops" or, as for every row 15, "all". */
    xpsc_text size;      /**< "A" to "F". */
    xpsc_text operation; /**< "none", "general_aviation", "airline", "cargo" or "military". */
    xpsc_text airlines;  /**< Codes with blanks between them. */
    const xpsc_airport_row *source;
} xpsc_airport_stand;

/** As in X-Plane, rows 50 to 56 count only in an airport that has none of rows 1050 to 1056. */
typedef struct xpsc_airport_frequency {
    xpsc_apt_service service;
    int64_t khz;
    xpsc_text name;
    const xpsc_airport_row *source;
} xpsc_airport_frequency;

/** Row 1201. */
typedef struct xpsc_airport_node {
    int32_t id;
    xpsc_point at;
    xpsc_text usage, name;
    const size_t *edges; /**< Those that start or end here, as places in the airport's `edges`. */
    size_t edge_count;
    const xpsc_airport_row *source;
} xpsc_airport_node;

/** Row 1202 or 1206, with its rows 1203 and 1204. */
typedef struct xpsc_airport_edge {
    size_t from, to; /**< Places in the airport's `nodes`, not IDs. */
    bool one_way;
    bool for_trucks; /**< Row 1206. */
    xpsc_text kind;  /**< "runway", "taxiway", or "taxiway_A" to "taxiway_F"; empty for trucks. */
    xpsc_text name;
    const xpsc_point *points; /**< The node `from`, any bends, and the node `to`. */
    size_t point_count;
    double length;
    const xpsc_apt_active_zone *zones;
    size_t zone_count;
    const xpsc_airport_row *source;
} xpsc_airport_edge;

/** It owns all that it points to, and may outlive its reader and source, but not their context. */
typedef struct xpsc_airport {
    size_t size;
    int32_t code; /**< This and the next six are as in its xpsc_apt_listing. */
    int32_t elevation_ft;
    xpsc_text id, name;
    xpsc_point position;
    uint64_t offset, line;

    const xpsc_apt_metadata *metadata;
    size_t metadata_count;
    const xpsc_airport_runway *runways;
    size_t runway_count;
    const xpsc_airport_helipad *helipads;
    size_t helipad_count;
    const xpsc_airport_stand *stands;
    size_t stand_count;
    const xpsc_airport_frequency *frequencies;
    size_t frequency_count;
    const xpsc_airport_node *nodes;
    size_t node_count;
    const xpsc_airport_edge *edges;
    size_t edge_count;

    /** Its pavements, lines and boundaries. */
    const xpsc_apt_feature *features;
    size_t feature_count;
    /** Every other line that is not blank or a child, beginning with the airport's own row. */
    const xpsc_airport_row *rows;
    size_t row_count;
} xpsc_airport;

/**
 * Read the next airport, such as the one that xpsc_apt_find_airport() or xpsc_apt_seek() led to.
 * An edge whose node is missing gets the warning "unknown-node", and is only in `rows`.
 *
 * @return As xpsc_apt_next_feature(), with XPSC_END after the last airport.
 */
XPSC_CHECKED xpsc_status xpsc_airport_read(xpsc_apt_reader *reader, xpsc_airport **airport,
                                           xpsc_error *err);
XPSC_API void xpsc_airport_free(xpsc_airport *airport);

/** The value of a key of its metadata, such as "city". NULL if it has no such key. */
XPSC_API const char *xpsc_airport_metadata(const xpsc_airport *airport, const char *key);

#ifdef __cplusplus
}
#endif
#endif
