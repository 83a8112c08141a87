/* What the rules for apt.dat remember of the airport that is being read. */
#ifndef XPI_CHECK_AIRPORT_H
#define XPI_CHECK_AIRPORT_H

#include "apt/schema.h"

#include "base/names.h"
#include "check/checker.h"
#include <xpsc/features.h>

/* The name of a runway's end: eight times its number, plus its suffix from 0 to 6. 0 is none. */
typedef uint16_t xpi_runway_end;
#define XPI_RUNWAY_ENDS (37 * 8)

/* What is known of a runway's end, or of an active zone. */
enum {
    XPI_ARRIVALS_USE = 1,
    XPI_DEPARTURES_USE = 2,
    XPI_END_EXISTS = 4
};

/* A land runway. */
typedef struct xpi_runway_strip {
    xpsc_point ends[2];
    xpi_runway_end names[2];
    double width, length, displaced[2];
    uint64_t line;
    bool paved;
} xpi_runway_strip;

typedef struct xpi_taxi_node {
    xpsc_point at; /* In degrees until the airport ends, and then in its frame. */
    uint64_t line;
    int32_t id;
    uint32_t edges; /* How many meet here. */
    size_t leader;  /* Towards the node that stands for all those connected to it. */
    size_t tally;   /* Scratch. */
} xpi_taxi_node;

typedef struct xpi_active_zone {
    xpi_runway_end end;
    uint8_t uses;
} xpi_active_zone;

typedef struct xpi_taxi_edge {
    uint64_t line;
    int32_t ids[2];
    xpi_taxi_node *ends[2]; /* Found when the airport ends. */
    size_t first_zone, zone_count;
    xpi_runway_end runway; /* An end of the one that it runs along, or 0. */
    char size;             /* 'A' to 'F', or 0 if it states none. */
    bool trucks;
    bool shaped; /* It has points along it, so its nodes do not say where it runs. */
} xpi_taxi_edge;

typedef struct xpi_stand {
    xpsc_point at;
    uint64_t line;
    char size;    /* As of an edge. */
    bool parking; /* A gate or a tie-down. */
    bool misc;
} xpi_stand;

#define XPI_COMPASS 360

typedef struct xpi_flow {
    uint64_t line; /* 0 if none is being read. */
    uint8_t uses[XPI_RUNWAY_ENDS];
    uint8_t winds[XPI_COMPASS]; /* The most knots from each direction that its rules allow. */
    bool has_winds, has_pattern, conditional;
} xpi_flow;

typedef enum xpi_part_role {
    XPI_PART_NEAR,   /* May lie a little outside the boundaries. */
    XPI_PART_INSIDE, /* Must lie inside one. */
    XPI_PART_BOUNDARY
} xpi_part_role;

/* It starts zeroed but for its checker. */
typedef struct xpi_checked_airport {
    xpi_checker *checker;
    int32_t version; /* Of the file. */
    xpi_bytes id;
    xpi_names runway_names, flow_names;
    XPI_ARRAY(xpi_runway_strip) strips;
    XPI_ARRAY(struct xpi_mention) mentions;
    XPI_ARRAY(xpi_taxi_node) nodes;
    XPI_ARRAY(xpi_taxi_edge) edges;
    XPI_ARRAY(xpi_active_zone) zones;
    XPI_ARRAY(xpi_stand) stands;
    XPI_ARRAY(struct xpi_cabin) cabins;
    XPI_ARRAY(struct xpi_channel) channels;
    XPI_ARRAY(struct xpi_part) parts; /* With their points, kept for the Gateway's rules alone. */
    xpi_path_points points;
    xpi_box_index index; /* Scratch. */
    xpi_flow flow;
    uint8_t covered[XPI_COMPASS]; /* The winds that the flows so far always deal with. */

    /* This part is zeroed for each airport. */
    struct xpi_airport_facts {
        int32_t code;
        uint64_t line; /* 0 before the first. */
        bool towered;  /* Its own row says so. */
        bool placed;   /* It has a frame, at its first position, and a box in that frame. */
        xpi_scaled_frame frame;
        xpsc_box box;
        uint8_t ends[XPI_RUNWAY_ENDS];
        bool unclear_runways; /* One is malformed, misnamed or a row 10. */
        uint64_t last_flow;   /* Its line. */
        size_t zoned_edge;    /* The latest edge for aircraft, plus 1. Active zones belong to it. */
        struct xpi_stated {
            double value;
            uint64_t line; /* 0 if it is absent. */
        } datum[2], transition[2], local_codes[2];
    } is;
} xpi_checked_airport;

static inline xpi_place xpi_on_line(const xpi_checker *checker, uint64_t line)
{
    return xpi_at_line(checker->file, line, 0);
}

/* xpi_find_on(airport, RULE, line, format, ...) */
#define xpi_find_on(airport, rule, line, ...)                                                      \
    xpi_find((airport)->checker, XPI_RULE_##rule, xpi_on_line((airport)->checker, line),           \
             __VA_ARGS__)

static inline xpsc_point xpi_point_at(xpsc_apt_position at)
{
    return (xpsc_point){xpsc_degrees_to_double(at.lon), xpsc_degrees_to_double(at.lat)};
}

static inline xpsc_text xpi_id_of(const xpi_checked_airport *airport)
{
    return (xpsc_text){airport->id.items, airport->id.count};
}

/*
 * The rules of each topic take its rows one by one. Most also judge them together when the airport
 * ends, since a row may come before one that it refers to.
 */

/* values.c: the fields of any row. */
void xpi_check_values(xpi_checked_airport *airport, const xpsc_apt_row *row);

/* signs.c: row 20. */
void xpi_check_sign(xpi_checked_airport *airport, const xpsc_apt_row *row);

/* metadata.c: the airport's own row, and row 1302. */
void xpi_check_names(xpi_checked_airport *airport, const xpsc_apt_row *row);
void xpi_check_metadata(xpi_checked_airport *airport, const xpsc_apt_row *row);
void xpi_finish_metadata(xpi_checked_airport *airport);

/* runways.c: rows 100, 101 and 102, and the names of their ends. */
xpsc_status xpi_check_runway(xpi_checked_airport *airport, const xpsc_apt_row *row,
                             xpsc_error *err);
/* Read the name of an end that the airport must have. */
xpsc_status xpi_mention_runway(xpi_checked_airport *airport, xpsc_text name, uint64_t line,
                               xpi_runway_end *end, xpsc_error *err);
void xpi_finish_runways(xpi_checked_airport *airport);
xpi_runway_end xpi_opposite_end(xpi_runway_end end);
xpi_number_text xpi_end_name(xpi_runway_end end);

/* flows.c: rows 1000 to 1004 and 1100 to 1110. */
xpsc_status xpi_check_flow(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err);
void xpi_finish_flows(xpi_checked_airport *airport);

/* frequencies.c: their rows, and the runway uses that name one. */
xpsc_status xpi_check_frequency(xpi_checked_airport *airport, const xpsc_apt_row *row,
                                xpsc_error *err);
void xpi_finish_frequencies(xpi_checked_airport *airport);

/* starts.c: rows 15, 1300, 1301 and 1500. */
xpsc_status xpi_check_start(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err);
xpsc_status xpi_finish_starts(xpi_checked_airport *airport, xpsc_error *err);

/* routes.c: rows 1201 to 1206. Finishing leaves only the edges that have both their nodes. */
xpsc_status xpi_check_route(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err);
xpsc_status xpi_finish_routes(xpi_checked_airport *airport, xpsc_error *err);

/* clearance.c: the finished routes, and the starts, against each runway. */
void xpi_check_clearance(xpi_checked_airport *airport);

/* site.c: where the parts lie. */
xpsc_status xpi_site_add(xpi_checked_airport *airport, xpi_part_role role, const xpsc_apt_row *row,
                         xpsc_path path, xpsc_error *err);
/* Add a row's point or rectangle, if it has one. */
xpsc_status xpi_site_add_row(xpi_checked_airport *airport, const xpsc_apt_row *row,
                             xpsc_error *err);
xpsc_status xpi_finish_site(xpi_checked_airport *airport, xpsc_error *err);

#endif
