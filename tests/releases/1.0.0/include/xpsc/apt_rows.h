/*
 * The rows of apt.dat, versions 703 to 1200, as typed records. Members are in the order of the
 * row's fields. Lengths are in metres and headings in true degrees unless a name says otherwise.
 */
#ifndef XPSC_APT_ROWS_H
#define XPSC_APT_ROWS_H

#include <xpsc/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/** An exact decimal number of degrees, in units of 1e-16. */
typedef int64_t xpsc_degrees;
#define XPSC_DEGREE INT64_C(10000000000000000)

typedef struct xpsc_apt_position {
    xpsc_degrees lat, lon;
} xpsc_apt_position;

XPSC_API double xpsc_degrees_to_double(xpsc_degrees degrees);

/**
 * A position from doubles, which keep their first 12 decimals. A writer rounds it further. What is
 * not finite or beyond 920 degrees gives a position that every writer refuses.
 */
XPSC_API xpsc_apt_position xpsc_apt_at(double lat, double lon);

/** Row codes, each with the member of xpsc_apt_row's `as` that it uses. */
typedef enum xpsc_apt_code {
    XPSC_APT_NONE = 0,     /**< No row. */
    XPSC_APT_BLANK = -1,   /**< A line with nothing but blanks. */
    XPSC_APT_COMMENT = -2, /**< `named`: what follows a `#` that starts a line. */
    XPSC_APT_ORIGIN = -3,  /**< The file's first line, `I` or `A`. */
    XPSC_APT_VERSION = -4, /**< `version`: its second line. */
    XPSC_APT_OPAQUE = -5, /**< `opaque`: unknown, malformed or after the end. Only `text` has it. */

    XPSC_APT_AIRPORT = 1,        /**< `airport` */
    XPSC_APT_OLD_RUNWAY = 10,    /**< `old_runway` */
    XPSC_APT_VIEWPOINT = 14,     /**< `viewpoint` */
    XPSC_APT_OLD_START = 15,     /**< `old_start` */
    XPSC_APT_SEAPLANE_BASE = 16, /**< `airport` */
    XPSC_APT_HELIPORT = 17,      /**< `airport` */
    XPSC_APT_BEACON = 18,        /**< `beacon` */
    XPSC_APT_WINDSOCK = 19,      /**< `windsock` */
    XPSC_APT_SIGN = 20,          /**< `sign` */
    XPSC_APT_FIXTURE = 21,       /**< `fixture` */
    /** `frequency`, in 10 kHz. Add an xpsc_apt_service. */
    XPSC_APT_OLD_FREQUENCY = 50,
    XPSC_APT_END = 99,
    XPSC_APT_RUNWAY = 100,          /**< `runway` */
    XPSC_APT_WATER_RUNWAY = 101,    /**< `water_runway` */
    XPSC_APT_HELIPAD = 102,         /**< `helipad` */
    XPSC_APT_RUNWAY_MARKINGS = 105, /**< `runway_markings` */
    XPSC_APT_PAVEMENT = 110,        /**< `pavement` */
    XPSC_APT_NODE = 111,            /**< `node`, as are the six that follow */
    XPSC_APT_BEZIER_NODE = 112,
    XPSC_APT_RING_END = 113,
    XPSC_APT_BEZIER_RING_END = 114,
    XPSC_APT_STRING_END = 115,
    XPSC_APT_BEZIER_STRING_END = 116,
    XPSC_APT_CONTROL = 117,          /**< A control point of the V/C encoding. */
    XPSC_APT_LINE = 120,             /**< `named` */
    XPSC_APT_BOUNDARY = 130,         /**< `named` */
    XPSC_APT_FLOW = 1000,            /**< `named` */
    XPSC_APT_FLOW_WIND = 1001,       /**< `flow_wind` */
    XPSC_APT_FLOW_CEILING = 1002,    /**< `flow_ceiling` */
    XPSC_APT_FLOW_VISIBILITY = 1003, /**< `flow_visibility` */
    XPSC_APT_FLOW_TIME = 1004,       /**< `flow_time` */
    /** `frequency`, in kHz. Add an xpsc_apt_service. */
    XPSC_APT_FREQUENCY = 1050,
    XPSC_APT_OLD_RUNWAY_USE = 1100,    /**< `runway_use`, with its frequency in 10 kHz */
    XPSC_APT_FLOW_PATTERN = 1101,      /**< `flow_pattern` */
    XPSC_APT_RUNWAY_USE = 1110,        /**< `runway_use`, with its frequency in kHz */
    XPSC_APT_ROUTES = 1200,            /**< `named` */
    XPSC_APT_ROUTE_NODE = 1201,        /**< `route_node` */
    XPSC_APT_ROUTE_EDGE = 1202,        /**< `edge` */
    XPSC_APT_EDGE_POINT = 1203,        /**< `edge_point` */
    XPSC_APT_ACTIVE_ZONE = 1204,       /**< `active_zone` */
    XPSC_APT_EDGE_CONTROL = 1205,      /**< `edge_point` */
    XPSC_APT_TRUCK_EDGE = 1206,        /**< `edge`, which has no `kind` */
    XPSC_APT_START = 1300,             /**< `start` */
    XPSC_APT_START_USE = 1301,         /**< `start_use` */
    XPSC_APT_METADATA = 1302,          /**< `metadata` */
    XPSC_APT_TRUCK_PARKING = 1400,     /**< `truck_parking` */
    XPSC_APT_TRUCK_DESTINATION = 1401, /**< `truck_destination` */
    XPSC_APT_TRUCK_OBJECT = 1402,      /**< `object` */
    XPSC_APT_JETWAY = 1500,            /**< `jetway` */
    XPSC_APT_JETWAY_OBJECT = 1501      /**< `object`, which has no `more` */
} xpsc_apt_code;

/** The last digit of a frequency row's code. */
typedef enum xpsc_apt_service {
    XPSC_APT_WEATHER = 0,
    XPSC_APT_UNICOM = 1,
    XPSC_APT_DELIVERY = 2,
    XPSC_APT_GROUND = 3,
    XPSC_APT_TOWER = 4,
    XPSC_APT_APPROACH = 5,
    XPSC_APT_DEPARTURE = 6
} xpsc_apt_service;

/** The name of a row code, such as "windsock", or NULL if it is unknown. */
XPSC_API const char *xpsc_apt_code_name(int32_t code);

typedef struct xpsc_apt_version {
    int32_t number;
    xpsc_text notice; /**< Who made the file. Some licences require it to be kept. */
} xpsc_apt_version;

typedef struct xpsc_apt_opaque {
    int32_t code; /**< The number that starts the line, or 0. */
} xpsc_apt_opaque;

typedef struct xpsc_apt_named {
    xpsc_text name;
} xpsc_apt_named;

typedef struct xpsc_apt_airport {
    int32_t elevation_ft, tower, buildings;
    xpsc_text id, name;
} xpsc_apt_airport;

/** Row 10's "0250.0100": two whole numbers, for the named end and the other. */
typedef struct xpsc_apt_pair {
    int32_t named, other;
} xpsc_apt_pair;

/** A runway, helipad (id "H1x") or taxiway (id "xxx") as a rectangle about its centre. */
typedef struct xpsc_apt_old_runway {
    xpsc_apt_position at;
    xpsc_text id;
    double heading, length_ft;
    xpsc_apt_pair displaced_ft, overrun_ft;
    double width_ft;
    int32_t lights; /**< Six digits, three for each end. */
    int32_t surface, shoulder, markings;
    double roughness;
    int32_t distance_signs;
    xpsc_apt_pair slopes; /**< Hundredths of a degree; 0 means 3 degrees. */
} xpsc_apt_old_runway;

typedef struct xpsc_apt_viewpoint {
    xpsc_apt_position at;
    double height_ft;
    int32_t draw;
    xpsc_text name;
} xpsc_apt_viewpoint;

typedef struct xpsc_apt_old_start {
    xpsc_apt_position at;
    double heading;
    xpsc_text name;
} xpsc_apt_old_start;

typedef struct xpsc_apt_beacon {
    xpsc_apt_position at;
    int32_t type;
    xpsc_text name;
} xpsc_apt_beacon;

typedef struct xpsc_apt_windsock {
    xpsc_apt_position at;
    int32_t lit;
    xpsc_text name;
} xpsc_apt_windsock;

typedef struct xpsc_apt_sign {
    xpsc_apt_position at;
    double heading;
    int32_t reserved, size;
    xpsc_text content;
} xpsc_apt_sign;

/** A VASI, a PAPI or runway guard lights. The name starts with the runway that it serves. */
typedef struct xpsc_apt_fixture {
    xpsc_apt_position at;
    int32_t type;
    double heading, angle;
    xpsc_text name;
} xpsc_apt_fixture;

typedef struct xpsc_apt_frequency {
    int32_t frequency; /**< In the unit of the row's code. */
    xpsc_text name;
} xpsc_apt_frequency;

typedef struct xpsc_apt_runway_end {
    xpsc_text id;
    xpsc_apt_position at;
    double displaced, overrun;
    int32_t markings, approach_lights, touchdown_lights, reil;
} xpsc_apt_runway_end;

typedef struct xpsc_apt_runway {
    double width;
    int32_t surface, shoulder;
    double roughness;
    int32_t centre_lights, edge_lights, distance_signs;
    xpsc_apt_runway_end ends[2];
} xpsc_apt_runway;

typedef struct xpsc_apt_water_runway {
    double width;
    int32_t buoys;
    struct {
        xpsc_text id;
        xpsc_apt_position at;
    } ends[2];
} xpsc_apt_water_runway;

typedef struct xpsc_apt_helipad {
    xpsc_text id;
    xpsc_apt_position at;
    double heading, length, width;
    int32_t surface, markings, shoulder;
    double roughness;
    int32_t edge_lights;
} xpsc_apt_helipad;

typedef struct xpsc_apt_runway_markings {
    int32_t colour, size;
    double number_size;
    struct {
        double skid, skid_length;
    } ends[2];
} xpsc_apt_runway_markings;

typedef struct xpsc_apt_pavement {
    int32_t surface;
    double roughness, texture_heading;
    xpsc_text name;
} xpsc_apt_pavement;

/** The styles of the segment that leaves a node, as they are written. */
typedef struct xpsc_apt_styles {
    const int32_t *values;
    size_t count;
} xpsc_apt_styles;

/** A style's value decides its kind, whatever its place in the list. */
#define XPSC_APT_STYLE_IS_PAINT(value) ((value) > 0 && (value) < 100)
#define XPSC_APT_STYLE_IS_LIGHT(value) ((value) > 100)

typedef struct xpsc_apt_node {
    xpsc_apt_position at;
    xpsc_apt_position control; /**< Of 112, 114 and 116. Other rows are read with `at` here. */
    xpsc_apt_styles styles;
} xpsc_apt_node;

typedef struct xpsc_apt_flow_wind {
    xpsc_text station;
    int32_t from, to; /**< Magnetic degrees. */
    int32_t max_speed_kt;
} xpsc_apt_flow_wind;

typedef struct xpsc_apt_flow_ceiling {
    xpsc_text station;
    int32_t ceiling_ft;
} xpsc_apt_flow_ceiling;

typedef struct xpsc_apt_flow_visibility {
    xpsc_text station;
    double visibility_mi;
} xpsc_apt_flow_visibility;

typedef struct xpsc_apt_flow_time {
    int32_t start, end; /**< UTC as HHMM. */
} xpsc_apt_flow_time;

typedef struct xpsc_apt_runway_use {
    xpsc_text runway;
    int32_t frequency;
    xpsc_text operations, aircraft;
    int32_t course, initial; /**< Heading ranges, as low * 1000 + high. */
    xpsc_text name;
} xpsc_apt_runway_use;

typedef struct xpsc_apt_flow_pattern {
    xpsc_text runway, side;
} xpsc_apt_flow_pattern;

typedef struct xpsc_apt_route_node {
    xpsc_apt_position at;
    xpsc_text usage;
    int32_t id;
    xpsc_text name;
} xpsc_apt_route_node;

typedef struct xpsc_apt_edge {
    int32_t from, to;
    xpsc_text direction, kind, name;
} xpsc_apt_edge;

typedef struct xpsc_apt_edge_point {
    xpsc_apt_position at;
} xpsc_apt_edge_point;

typedef struct xpsc_apt_active_zone {
    xpsc_text kind, runways;
} xpsc_apt_active_zone;

typedef struct xpsc_apt_start {
    xpsc_apt_position at;
    double heading;
    xpsc_text type, aircraft, name;
} xpsc_apt_start;

typedef struct xpsc_apt_start_use {
    xpsc_text size, operation, airlines;
} xpsc_apt_start_use;

typedef struct xpsc_apt_metadata {
    xpsc_text key, value;
} xpsc_apt_metadata;

typedef struct xpsc_apt_truck_parking {
    xpsc_apt_position at;
    double heading;
    xpsc_text type;
    int32_t cars;
    xpsc_text name;
} xpsc_apt_truck_parking;

typedef struct xpsc_apt_truck_destination {
    xpsc_apt_position at;
    double heading;
    xpsc_text types, name;
} xpsc_apt_truck_destination;

typedef struct xpsc_apt_object {
    xpsc_text path, more;
} xpsc_apt_object;

typedef struct xpsc_apt_jetway {
    xpsc_apt_position at;
    double base_heading;
    int32_t style, size;
    double tunnel_heading, tunnel_length, cab_heading;
} xpsc_apt_jetway;

/**
 * One line of a file. To make one, zero it and set `code` and the record. To change one, copy it
 * and change the record: a writer keeps the bytes of `text` for every field that is still the same.
 */
typedef struct xpsc_apt_row {
    int32_t code;     /**< An xpsc_apt_code. */
    uint64_t line;    /**< From 1; 0 in a row that was not read. */
    xpsc_text text;   /**< The line as it was read, without its end. */
    xpsc_text ending; /**< LF, CRLF, CR, or nothing on a last line. */
    /** A `name` or other last text runs to the end of the line, trailing blanks included. */
    union {
        xpsc_apt_version version;
        xpsc_apt_opaque opaque;
        xpsc_apt_named named;
        xpsc_apt_airport airport;
        xpsc_apt_old_runway old_runway;
        xpsc_apt_viewpoint viewpoint;
        xpsc_apt_old_start old_start;
        xpsc_apt_beacon beacon;
        xpsc_apt_windsock windsock;
        xpsc_apt_sign sign;
        xpsc_apt_fixture fixture;
        xpsc_apt_frequency frequency;
        xpsc_apt_runway runway;
        xpsc_apt_water_runway water_runway;
        xpsc_apt_helipad helipad;
        xpsc_apt_runway_markings runway_markings;
        xpsc_apt_pavement pavement;
        xpsc_apt_node node;
        xpsc_apt_flow_wind flow_wind;
        xpsc_apt_flow_ceiling flow_ceiling;
        xpsc_apt_flow_visibility flow_visibility;
        xpsc_apt_flow_time flow_time;
        xpsc_apt_runway_use runway_use;
        xpsc_apt_flow_pattern flow_pattern;
        xpsc_apt_route_node route_node;
        xpsc_apt_edge edge;
        xpsc_apt_edge_point edge_point;
        xpsc_apt_active_zone active_zone;
        xpsc_apt_start start;
        xpsc_apt_start_use start_use;
        xpsc_apt_metadata metadata;
        xpsc_apt_truck_parking truck_parking;
        xpsc_apt_truck_destination truck_destination;
        xpsc_apt_object object;
        xpsc_apt_jetway jetway;
        uint64_t reserved[24]; /**< Room for the records of later versions. */
    } as;
} xpsc_apt_row;

#ifdef __cplusplus
}
#endif
#endif
