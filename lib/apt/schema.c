/* The table of rows. */
#include "apt/schema.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): these join member names */
#define FIELD(name, member, type, digits, since) \
    {name, offsetof(xpsc_apt_row, as.member), XPI_APT_##type, digits, since}
#define INTEGER(record, member)        FIELD(#member, record.member, INTEGER, 0, 0)
#define PADDED(record, member, digits) FIELD(#member, record.member, INTEGER, digits, 0)
#define REAL(record, member, decimals) FIELD(#member, record.member, REAL, decimals, 0)
#define PAIR(record, member)           FIELD(#member, record.member, PAIR, 0, 0)
#define WORD(record, member)           FIELD(#member, record.member, WORD, 0, 0)
#define TEXT(record, member)           FIELD(#member, record.member, TEXT, 0, 0)
#define POSITION(prefix, member) \
    FIELD(prefix "lat", member.lat, LATITUDE, 0, 0), FIELD(prefix "lon", member.lon, LONGITUDE, 0, 0)
#define AT(record) POSITION("", record.at)
#define RUNWAY_END(prefix, end) \
    FIELD(prefix "id", end.id, WORD, 0, 0), \
    POSITION(prefix, end.at), \
    FIELD(prefix "displaced", end.displaced, REAL, 0, 0), \
    FIELD(prefix "overrun", end.overrun, REAL, 0, 0), \
    FIELD(prefix "markings", end.markings, INTEGER, 0, 0), \
    FIELD(prefix "approach_lights", end.approach_lights, INTEGER, 0, 0), \
    FIELD(prefix "touchdown_lights", end.touchdown_lights, INTEGER, 0, 0), \
    FIELD(prefix "reil", end.reil, INTEGER, 0, 0)
/* NOLINTEND(bugprone-macro-parentheses) */

static const xpi_apt_field named[] = {TEXT(named, name)};
static const xpi_apt_field version[] = {TEXT(version, notice)};
static const xpi_apt_field airport[] = {
    INTEGER(airport, elevation_ft), INTEGER(airport, tower), INTEGER(airport, buildings),
    WORD(airport, id), TEXT(airport, name)};
static const xpi_apt_field old_runway[] = {
    AT(old_runway), WORD(old_runway, id), REAL(old_runway, heading, 2),
    REAL(old_runway, length_ft, 0), PAIR(old_runway, displaced_ft), PAIR(old_runway, overrun_ft),
    REAL(old_runway, width_ft, 0), PADDED(old_runway, lights, 6), INTEGER(old_runway, surface),
    INTEGER(old_runway, shoulder), INTEGER(old_runway, markings), REAL(old_runway, roughness, 2),
    INTEGER(old_runway, distance_signs), FIELD("slopes", old_runway.slopes, PAIR, 0, 810)};
static const xpi_apt_field viewpoint[] = {
    AT(viewpoint), REAL(viewpoint, height_ft, 0), FIELD("draw", viewpoint.draw, INTEGER, 0, 715),
    TEXT(viewpoint, name)};
static const xpi_apt_field old_start[] = {
    AT(old_start), REAL(old_start, heading, 1), TEXT(old_start, name)};
static const xpi_apt_field beacon[] = {AT(beacon), INTEGER(beacon, type), TEXT(beacon, name)};
static const xpi_apt_field windsock[] = {AT(windsock), INTEGER(windsock, lit), TEXT(windsock, name)};
static const xpi_apt_field sign[] = {
    AT(sign), REAL(sign, heading, 1), INTEGER(sign, reserved), INTEGER(sign, size),
    TEXT(sign, content)};
static const xpi_apt_field fixture[] = {
    AT(fixture), INTEGER(fixture, type), REAL(fixture, heading, 1), REAL(fixture, angle, 2),
    TEXT(fixture, name)};
static const xpi_apt_field frequency[] = {INTEGER(frequency, frequency), TEXT(frequency, name)};
static const xpi_apt_field runway[] = {
    REAL(runway, width, 2), INTEGER(runway, surface), INTEGER(runway, shoulder),
    REAL(runway, roughness, 2), INTEGER(runway, centre_lights), INTEGER(runway, edge_lights),
    INTEGER(runway, distance_signs),
    RUNWAY_END("end1_", runway.ends[0]), RUNWAY_END("end2_", runway.ends[1])};
static const xpi_apt_field water_runway[] = {
    REAL(water_runway, width, 2), INTEGER(water_runway, buoys),
    FIELD("end1_id", water_runway.ends[0].id, WORD, 0, 0), POSITION("end1_", water_runway.ends[0].at),
    FIELD("end2_id", water_runway.ends[1].id, WORD, 0, 0), POSITION("end2_", water_runway.ends[1].at)};
static const xpi_apt_field helipad[] = {
    WORD(helipad, id), AT(helipad), REAL(helipad, heading, 1), REAL(helipad, length, 2),
    REAL(helipad, width, 2), INTEGER(helipad, surface), INTEGER(helipad, markings),
    INTEGER(helipad, shoulder), REAL(helipad, roughness, 2), INTEGER(helipad, edge_lights)};
static const xpi_apt_field runway_markings[] = {
    INTEGER(runway_markings, colour), INTEGER(runway_markings, size),
    REAL(runway_markings, number_size, 1),
    FIELD("end1_skid", runway_markings.ends[0].skid, REAL, 2, 0),
    FIELD("end1_skid_length", runway_markings.ends[0].skid_length, REAL, 2, 0),
    FIELD("end2_skid", runway_markings.ends[1].skid, REAL, 2, 0),
    FIELD("end2_skid_length", runway_markings.ends[1].skid_length, REAL, 2, 0)};
static const xpi_apt_field pavement[] = {
    INTEGER(pavement, surface), REAL(pavement, roughness, 2), REAL(pavement, texture_heading, 1),
    TEXT(pavement, name)};
static const xpi_apt_field node[] = {AT(node), FIELD("styles", node.styles, STYLES, 0, 0)};
static const xpi_apt_field bezier_node[] = {
    AT(node), POSITION("control_", node.control), FIELD("styles", node.styles, STYLES, 0, 0)};
static const xpi_apt_field control[] = {AT(node)};
static const xpi_apt_field flow_wind[] = {
    WORD(flow_wind, station), PADDED(flow_wind, from, 3), PADDED(flow_wind, to, 3),
    INTEGER(flow_wind, max_speed_kt)};
static const xpi_apt_field flow_ceiling[] = {
    WORD(flow_ceiling, station), INTEGER(flow_ceiling, ceiling_ft)};
static const xpi_apt_field flow_visibility[] = {
    WORD(flow_visibility, station), REAL(flow_visibility, visibility_mi, 1)};
static const xpi_apt_field flow_time[] = {PADDED(flow_time, start, 4), PADDED(flow_time, end, 4)};
static const xpi_apt_field runway_use[] = {
    WORD(runway_use, runway), INTEGER(runway_use, frequency), WORD(runway_use, operations),
    WORD(runway_use, aircraft), PADDED(runway_use, course, 6), PADDED(runway_use, initial, 6),
    TEXT(runway_use, name)};
static const xpi_apt_field flow_pattern[] = {WORD(flow_pattern, runway), WORD(flow_pattern, side)};
static const xpi_apt_field route_node[] = {
    AT(route_node), WORD(route_node, usage), INTEGER(route_node, id), TEXT(route_node, name)};
static const xpi_apt_field route_edge[] = {
    INTEGER(edge, from), INTEGER(edge, to), WORD(edge, direction), WORD(edge, kind), TEXT(edge, name)};
static const xpi_apt_field truck_edge[] = {
    INTEGER(edge, from), INTEGER(edge, to), WORD(edge, direction), TEXT(edge, name)};
static const xpi_apt_field edge_point[] = {AT(edge_point)};
static const xpi_apt_field active_zone[] = {WORD(active_zone, kind), WORD(active_zone, runways)};
static const xpi_apt_field start[] = {
    AT(start), REAL(start, heading, 1), WORD(start, type), WORD(start, aircraft), TEXT(start, name)};
static const xpi_apt_field start_use[] = {
    WORD(start_use, size), WORD(start_use, operation), TEXT(start_use, airlines)};
static const xpi_apt_field metadata[] = {WORD(metadata, key), TEXT(metadata, value)};
static const xpi_apt_field truck_parking[] = {
    AT(truck_parking), REAL(truck_parking, heading, 1), WORD(truck_parking, type),
    INTEGER(truck_parking, cars), TEXT(truck_parking, name)};
static const xpi_apt_field truck_destination[] = {
    AT(truck_destination), REAL(truck_destination, heading, 1), WORD(truck_destination, types),
    TEXT(truck_destination, name)};
static const xpi_apt_field truck_object[] = {WORD(object, path), TEXT(object, more)};
static const xpi_apt_field jetway[] = {
    AT(jetway), REAL(jetway, base_heading, 1), INTEGER(jetway, style), INTEGER(jetway, size),
    REAL(jetway, tunnel_heading, 1), REAL(jetway, tunnel_length, 2), REAL(jetway, cab_heading, 1)};
static const xpi_apt_field jetway_object[] = {TEXT(object, path)};

#define ROW(name, fields, role, since, ...) \
    &(const xpi_apt_schema){name, fields, XPI_COUNT_OF(fields), XPI_APT_ROLE_##role, since, {__VA_ARGS__}}

const xpi_apt_schema *const xpi_apt_version_schema = ROW("version", version, PLAIN, 703, 0);
const xpi_apt_schema *const xpi_apt_comment_schema = ROW("comment", named, PLAIN, 703, 0);

const xpi_apt_schema *const xpi_apt_schemas[XPI_APT_LAST_CODE + 1] = {
    /*           name                       fields             role     since parents */
    [1]    = ROW("airport",                 airport,           AIRPORT,  703, 0),
    [10]   = ROW("old_runway",              old_runway,        PLAIN,    703, 0),
    [14]   = ROW("viewpoint",               viewpoint,         PLAIN,    703, 0),
    [15]   = ROW("old_start",               old_start,         PLAIN,    703, 0),
    [16]   = ROW("seaplane_base",           airport,           AIRPORT,  703, 0),
    [17]   = ROW("heliport",                airport,           AIRPORT,  703, 0),
    [18]   = ROW("beacon",                  beacon,            PLAIN,    703, 0),
    [19]   = ROW("windsock",                windsock,          PLAIN,    703, 0),
    [20]   = ROW("sign",                    sign,              PLAIN,    850, 0),
    [21]   = ROW("fixture",                 fixture,           PLAIN,    850, 0),
    [50]   = ROW("old_weather_frequency",   frequency,         PLAIN,    703, 0),
    [51]   = ROW("old_unicom_frequency",    frequency,         PLAIN,    703, 0),
    [52]   = ROW("old_delivery_frequency",  frequency,         PLAIN,    703, 0),
    [53]   = ROW("old_ground_frequency",    frequency,         PLAIN,    703, 0),
    [54]   = ROW("old_tower_frequency",     frequency,         PLAIN,    703, 0),
    [55]   = ROW("old_approach_frequency",  frequency,         PLAIN,    703, 0),
    [56]   = ROW("old_departure_frequency", frequency,         PLAIN,    703, 0),
    [99]   = &(const xpi_apt_schema){.name = "end", .role = XPI_APT_ROLE_END, .since = 703},
    [100]  = ROW("runway",                  runway,            PLAIN,    850, 0),
    [101]  = ROW("water_runway",            water_runway,      PLAIN,    850, 0),
    [102]  = ROW("helipad",                 helipad,           PLAIN,    850, 0),
    [105]  = ROW("runway_markings",         runway_markings,   PLAIN,   1200, 100),
    [110]  = ROW("pavement",                pavement,          FEATURE,  850, 0),
    [111]  = ROW("node",                    node,              NODE,     850, 0),
    [112]  = ROW("bezier_node",             bezier_node,       NODE,     850, 0),
    [113]  = ROW("ring_end",                node,              NODE,     850, 0),
    [114]  = ROW("bezier_ring_end",         bezier_node,       NODE,     850, 0),
    [115]  = ROW("string_end",              node,              NODE,     850, 0),
    [116]  = ROW("bezier_string_end",       bezier_node,       NODE,     850, 0),
    [117]  = ROW("control",                 control,           NODE,     850, 0),
    [120]  = ROW("line",                    named,             FEATURE,  850, 0),
    [130]  = ROW("boundary",                named,             FEATURE,  850, 0),
    [1000] = ROW("flow",                    named,             PLAIN,   1000, 0),
    [1001] = ROW("flow_wind",               flow_wind,         PLAIN,   1000, 1000),
    [1002] = ROW("flow_ceiling",            flow_ceiling,      PLAIN,   1000, 1000),
    [1003] = ROW("flow_visibility",         flow_visibility,   PLAIN,   1000, 1000),
    [1004] = ROW("flow_time",               flow_time,         PLAIN,   1000, 1000),
    [1050] = ROW("weather_frequency",       frequency,         PLAIN,   1130, 0),
    [1051] = ROW("unicom_frequency",        frequency,         PLAIN,   1130, 0),
    [1052] = ROW("delivery_frequency",      frequency,         PLAIN,   1130, 0),
    [1053] = ROW("ground_frequency",        frequency,         PLAIN,   1130, 0),
    [1054] = ROW("tower_frequency",         frequency,         PLAIN,   1130, 0),
    [1055] = ROW("approach_frequency",      frequency,         PLAIN,   1130, 0),
    [1056] = ROW("departure_frequency",     frequency,         PLAIN,   1130, 0),
    [1100] = ROW("old_runway_use",          runway_use,        PLAIN,   1000, 1000),
    [1101] = ROW("flow_pattern",            flow_pattern,      PLAIN,   1000, 1000),
    [1110] = ROW("runway_use",              runway_use,        PLAIN,   1130, 1000),
    [1200] = ROW("routes",                  named,             PLAIN,   1000, 0),
    [1201] = ROW("route_node",              route_node,        PLAIN,   1000, 0),
    [1202] = ROW("route_edge",              route_edge,        PLAIN,   1000, 0),
    [1203] = ROW("edge_point",              edge_point,        PLAIN,   1000, 1202, 1206),
    [1204] = ROW("active_zone",             active_zone,       PLAIN,   1000, 1202),
    [1205] = ROW("edge_control",            edge_point,        PLAIN,   1100, 1202, 1206),
    [1206] = ROW("truck_edge",              truck_edge,        PLAIN,   1100, 0),
    [1300] = ROW("start",                   start,             PLAIN,   1000, 0),
    [1301] = ROW("start_use",               start_use,         PLAIN,   1050, 1300, 15),
    [1302] = ROW("metadata",                metadata,          PLAIN,   1050, 0),
    [1400] = ROW("truck_parking",           truck_parking,     PLAIN,   1100, 0),
    [1401] = ROW("truck_destination",       truck_destination, PLAIN,   1100, 0),
    [1402] = ROW("truck_object",            truck_object,      PLAIN,   1200, 1400),
    [1500] = ROW("jetway",                  jetway,            PLAIN,   1200, 0),
    [1501] = ROW("jetway_object",           jetway_object,     PLAIN,   1200, 1500),
};
/* clang-format on */

const char *xpsc_apt_code_name(int32_t code)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    return schema ? schema->name : NULL;
}

bool xpi_apt_is_version(int64_t number)
{
    static const int versions[] = {703, 715, 810, 850, 1000, 1050, 1100, 1130, 1200};
    for (size_t i = 0; i < XPI_COUNT_OF(versions); i++)
        if (number == versions[i])
            return true;
    return false;
}

int32_t xpi_apt_accepted_since(int32_t code)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    if (!schema || schema->fields == frequency || schema->fields == metadata)
        return 0;
    return code == XPSC_APT_RUNWAY_USE ? 1000 : schema->since;
}
