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

#define ROW(name_, fields_, role_, topic_, since_, ...) \
    &(const xpi_apt_schema){.name = #name_, .fields = fields_, .field_count = XPI_COUNT_OF(fields_), \
                            .role = XPI_APT_ROLE_##role_, .topic = XPI_APT_TOPIC_##topic_, .since = since_, \
                            .rank = __VA_ARGS__}
#define UNDER(...) .parents = {__VA_ARGS__}
#define NOW(code)  .successor = code
#define SINGLE     .single = true
#define ORDERED    .ordered = true

const xpi_apt_schema *const xpi_apt_version_schema = ROW(version, version, PLAIN, NONE, 703, 0);
const xpi_apt_schema *const xpi_apt_comment_schema = ROW(comment, named, PLAIN, NONE, 703, 0);

const xpi_apt_schema *const xpi_apt_schemas[XPI_APT_LAST_CODE + 1] = {
    /*           name                     fields             role     topic          since rank */
    [1]    = ROW(airport,                 airport,           AIRPORT, LAND_AIRPORTS,   703,  0),
    [10]   = ROW(old_runway,              old_runway,        PLAIN,   RUNWAYS,         703,  5),
    [14]   = ROW(viewpoint,               viewpoint,         PLAIN,   VIEWPOINTS,      703, 13, SINGLE),
    [15]   = ROW(old_start,               old_start,         PLAIN,   STARTS,          703, 14, NOW(1300)),
    [16]   = ROW(seaplane_base,           airport,           AIRPORT, SEAPLANE_BASES,  703,  0),
    [17]   = ROW(heliport,                airport,           AIRPORT, HELIPORTS,       703,  0),
    [18]   = ROW(beacon,                  beacon,            PLAIN,   LIGHTS,          703, 16, SINGLE),
    [19]   = ROW(windsock,                windsock,          PLAIN,   WINDSOCKS,       703, 17),
    [20]   = ROW(sign,                    sign,              PLAIN,   SIGNS,           850, 12),
    [21]   = ROW(fixture,                 fixture,           PLAIN,   LIGHTS,          850, 11),
    [50]   = ROW(old_weather_frequency,   frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1050)),
    [51]   = ROW(old_unicom_frequency,    frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1051)),
    [52]   = ROW(old_delivery_frequency,  frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1052)),
    [53]   = ROW(old_ground_frequency,    frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1053)),
    [54]   = ROW(old_tower_frequency,     frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1054)),
    [55]   = ROW(old_approach_frequency,  frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1055)),
    [56]   = ROW(old_departure_frequency, frequency,         PLAIN,   FREQUENCIES,     703, 18, NOW(1056)),
    [99]   = &(const xpi_apt_schema){.name = "end", .role = XPI_APT_ROLE_END, .since = 703, .rank = 37},
    [100]  = ROW(runway,                  runway,            PLAIN,   RUNWAYS,         850,  2),
    [101]  = ROW(water_runway,            water_runway,      PLAIN,   RUNWAYS,         850,  4),
    [102]  = ROW(helipad,                 helipad,           PLAIN,   HELIPADS,        850,  6),
    [105]  = ROW(runway_markings,         runway_markings,   PLAIN,   RUNWAYS,        1200,  3, UNDER(100), SINGLE),
    [110]  = ROW(pavement,                pavement,          FEATURE, PAVEMENTS,       850,  7, ORDERED),
    [111]  = ROW(node,                    node,              NODE,    NONE,            850, 10),
    [112]  = ROW(bezier_node,             bezier_node,       NODE,    NONE,            850, 10),
    [113]  = ROW(ring_end,                node,              NODE,    NONE,            850, 10),
    [114]  = ROW(bezier_ring_end,         bezier_node,       NODE,    NONE,            850, 10),
    [115]  = ROW(string_end,              node,              NODE,    NONE,            850, 10),
    [116]  = ROW(bezier_string_end,       bezier_node,       NODE,    NONE,            850, 10),
    [117]  = ROW(control,                 control,           NODE,    NONE,            850, 10),
    [120]  = ROW(line,                    named,             FEATURE, LINES,           850,  9),
    [130]  = ROW(boundary,                named,             FEATURE, BOUNDARIES,      850,  8),
    [1000] = ROW(flow,                    named,             PLAIN,   FLOWS,          1000, 19, ORDERED),
    [1001] = ROW(flow_wind,               flow_wind,         PLAIN,   FLOWS,          1000, 20, UNDER(1000)),
    [1002] = ROW(flow_ceiling,            flow_ceiling,      PLAIN,   FLOWS,          1000, 21, UNDER(1000), SINGLE),
    [1003] = ROW(flow_visibility,         flow_visibility,   PLAIN,   FLOWS,          1000, 22, UNDER(1000), SINGLE),
    [1004] = ROW(flow_time,               flow_time,         PLAIN,   FLOWS,          1000, 23, UNDER(1000)),
    [1050] = ROW(weather_frequency,       frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1051] = ROW(unicom_frequency,        frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1052] = ROW(delivery_frequency,      frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1053] = ROW(ground_frequency,        frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1054] = ROW(tower_frequency,         frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1055] = ROW(approach_frequency,      frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1056] = ROW(departure_frequency,     frequency,         PLAIN,   FREQUENCIES,    1130, 18),
    [1100] = ROW(old_runway_use,          runway_use,        PLAIN,   FLOWS,          1000, 25, UNDER(1000), ORDERED, NOW(1110)),
    [1101] = ROW(flow_pattern,            flow_pattern,      PLAIN,   FLOWS,          1000, 24, UNDER(1000), SINGLE),
    [1110] = ROW(runway_use,              runway_use,        PLAIN,   FLOWS,          1130, 25, UNDER(1000), ORDERED),
    [1200] = ROW(routes,                  named,             PLAIN,   ROUTES,         1000, 26),
    [1201] = ROW(route_node,              route_node,        PLAIN,   ROUTES,         1000, 27),
    [1202] = ROW(route_edge,              route_edge,        PLAIN,   ROUTES,         1000, 28),
    [1203] = ROW(edge_point,              edge_point,        PLAIN,   ROUTES,         1000, 30, UNDER(1202, 1206), ORDERED),
    [1204] = ROW(active_zone,             active_zone,       PLAIN,   ROUTES,         1000, 31, UNDER(1202)),
    [1205] = ROW(edge_control,            edge_point,        PLAIN,   ROUTES,         1100, 30, UNDER(1202, 1206), ORDERED),
    [1206] = ROW(truck_edge,              truck_edge,        PLAIN,   ROUTES,         1100, 29),
    [1300] = ROW(start,                   start,             PLAIN,   STARTS,         1000, 14),
    [1301] = ROW(start_use,               start_use,         PLAIN,   STARTS,         1050, 15, UNDER(1300, 15), SINGLE),
    [1302] = ROW(metadata,                metadata,          PLAIN,   METADATA,       1050,  1),
    [1400] = ROW(truck_parking,           truck_parking,     PLAIN,   TRUCKS,         1100, 32),
    [1401] = ROW(truck_destination,       truck_destination, PLAIN,   TRUCKS,         1100, 34),
    [1402] = ROW(truck_object,            truck_object,      PLAIN,   TRUCKS,         1200, 33, UNDER(1400), SINGLE),
    [1500] = ROW(jetway,                  jetway,            PLAIN,   JETWAYS,        1200, 35),
    [1501] = ROW(jetway_object,           jetway_object,     PLAIN,   JETWAYS,        1200, 36, UNDER(1500), SINGLE),
};
/* NOLINTEND(bugprone-macro-parentheses) */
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

/* WorldEditor goes by the first letter too. Some files write a taxiway's ID in capitals. */
int32_t xpi_apt_old_runway_code(xpsc_text id, int64_t surface)
{
    int first = id.size ? id.data[0] : 0;
    if (first == 'x' || first == 'X')
        return XPSC_APT_PAVEMENT;
    if (first == 'H')
        return XPSC_APT_HELIPAD;
    return surface == XPI_APT_WATER ? XPSC_APT_WATER_RUNWAY : XPSC_APT_RUNWAY;
}

int32_t xpi_apt_modern_code(const xpsc_apt_row *row)
{
    if (row->code == XPSC_APT_OLD_RUNWAY)
        return xpi_apt_old_runway_code(row->as.old_runway.id, row->as.old_runway.surface);
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    return schema && schema->successor ? schema->successor : row->code;
}
