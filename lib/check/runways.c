/* The names, sizes and lights of runways and helipads, and the rows that name a runway's end. */
#include "check/airport.h"

#include "base/text.h"
#include <stdio.h>

/* In the order of an xpi_runway_end. */
static const char suffixes[] = " LRCSTW";

enum {
    LEFT = 1,
    RIGHT = 2,
    TRUE_NORTH = 5,
    TRANSPARENT = 15, /* A surface. */
    HIGH_INTENSITY = 3
};

typedef struct xpi_mention {
    uint64_t line;
    xpi_runway_end end;
    char name[14];
} mention;

static size_t count_digits(xpsc_text text, size_t from)
{
    size_t end = from;
    while (end < text.size && text.data[end] >= '0' && text.data[end] <= '9')
        end++;
    return end - from;
}

static xpi_runway_end end_of(xpsc_text id)
{
    size_t digits = count_digits(id, 0);
    if (digits == 0 || digits > 2 || id.size > digits + 1)
        return 0;
    int number = id.data[digits - 1] - '0' + (digits == 2 ? 10 * (id.data[0] - '0') : 0);
    const char *suffix =
        id.size > digits ? memchr(suffixes, id.data[digits], sizeof suffixes - 1) : suffixes;
    return number && number <= 36 && suffix ? (xpi_runway_end)(8 * number + (suffix - suffixes))
                                            : 0;
}

xpi_runway_end xpi_opposite_end(xpi_runway_end end)
{
    int number = end / 8, suffix = end % 8;
    return (xpi_runway_end)(8 * (number > 18 ? number - 18 : number + 18) + (suffix == LEFT ? RIGHT
                                                                             : suffix == RIGHT
                                                                                 ? LEFT
                                                                                 : suffix));
}

xpi_number_text xpi_end_name(xpi_runway_end end)
{
    xpi_number_text name;
    snprintf(name.text, sizeof name.text, "%02d%.*s", end / 8, end % 8 > 0, &suffixes[end % 8]);
    return name;
}

xpsc_status xpi_mention_runway(xpi_checked_airport *airport, xpsc_text name, uint64_t line,
                               xpi_runway_end *end, xpsc_error *err)
{
    mention made = {line, .end = end_of(name)};
    *end = made.end;
    if (airport->is.ends[made.end] & XPI_END_EXISTS)
        return XPSC_OK;
    snprintf(made.name, sizeof made.name, "%.*s", XPI_QUOTE(name));
    return XPI_PUSH(airport->checker->context, airport->mentions, made, err);
}

void xpi_finish_runways(xpi_checked_airport *airport)
{
    uint64_t reported = 0;
    for (size_t i = 0; i < airport->mentions.count && !airport->is.unclear_runways; i++) {
        const mention *m = &airport->mentions.items[i];
        if (airport->is.ends[m->end] & XPI_END_EXISTS || m->line == reported)
            continue;
        xpi_find_on(airport, UNKNOWN_RUNWAY, m->line,
                    "the row names runway '%s', which the airport lacks", m->name);
        reported = m->line;
    }
}

static const char *naming_fault(const xpi_runway_strip *runway, bool one_way)
{
    xpi_runway_end low = runway->names[0], high = runway->names[1];
    if (!low || (!high && !one_way))
        return "has an end that is not 1 to 36 with at most one of L, R, C, S, T and W";
    if (one_way)
        return NULL;
    if (low / 8 == high / 8 + 18)
        return "has its high end first";
    if (high / 8 != low / 8 + 18)
        return "has numbers that are not 18 apart";
    return high == xpi_opposite_end(low) ? NULL : "has suffixes that do not match";
}

/*
 * A runway is named for its magnetic heading. That is not known here, but below 60 degrees of
 * latitude it is never a quarter turn from the true one. With a T, it is the true or grid heading.
 */
static bool is_misaligned(const xpi_runway_strip *runway, double *heading)
{
    xpsc_point from = runway->ends[0];
    xpi_scaled_frame frame = xpi_scaled_frame_at(from);
    xpsc_point along = xpi_scaled_project(&frame, runway->ends[1]);
    int named = runway->names[0] / 8 * 10;
    *heading = fmod(atan2(along.x, along.y) / XPI_RADIANS + 360, 360);
    double off = fabs(remainder(*heading - named, 360));
    if (runway->names[0] % 8 != TRUE_NORTH)
        return off > 90 && fabs(from.y) < 60;
    return off > 10 &&
           fabs(remainder(*heading - (from.y > 0 ? from.x : -from.x) - named, 360)) > 10;
}

/* Gives whether the name was free. 9 and 09 are one name. */
static xpsc_status claim(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_text id,
                         bool *fresh, xpsc_error *err)
{
    xpsc_text key = id.size > 1 && id.data[0] == '0' ? (xpsc_text){id.data + 1, id.size - 1} : id;
    uint64_t earlier = 0;
    if (!xpsc_text_is(id, "xxx"))
        XPI_TRY(xpi_names_add(airport->checker->context, &airport->runway_names, key, row->line,
                              &earlier, err));
    *fresh = !earlier || earlier == row->line;
    if (!*fresh)
        xpi_find_on(airport, DUPLICATE_RUNWAY, row->line,
                    "the name %.*s is already used on line %" PRIu64, XPI_QUOTE(id), earlier);
    return XPSC_OK;
}

static xpsc_status check_strip(xpi_checked_airport *airport, const xpsc_apt_row *row,
                               const xpi_runway_strip *runway, const xpsc_text ids[2],
                               xpsc_error *err)
{
    const double narrowest = 5, shortest = 100;
    const char *fault = naming_fault(runway, xpsc_text_is(ids[1], "xxx"));
    double displaced = runway->displaced[0] + runway->displaced[1], heading;
    if (fault)
        xpi_find_on(airport, RUNWAY_NAME, row->line, "runway %.*s/%.*s %s", XPI_QUOTE(ids[0]),
                    XPI_QUOTE(ids[1]), fault);
    else if (runway->length > 0 && is_misaligned(runway, &heading))
        xpi_find_on(airport, RUNWAY_HEADING, row->line,
                    "runway %.*s has a true heading of %s degrees", XPI_QUOTE(ids[0]),
                    xpi_number(heading, 0).text);
    if (runway->width < narrowest || runway->length < shortest)
        xpi_find_on(airport, RUNWAY_SIZE, row->line,
                    "runway %.*s/%.*s is %s m by %s m, and the least is 100 m by 5 m",
                    XPI_QUOTE(ids[0]), XPI_QUOTE(ids[1]), xpi_number(runway->length, 2).text,
                    xpi_number(runway->width, 2).text);
    if (displaced > runway->length)
        xpi_find_on(airport, DISPLACED_THRESHOLDS, row->line,
                    "the thresholds of runway %.*s/%.*s are displaced by %s m of its %s m",
                    XPI_QUOTE(ids[0]), XPI_QUOTE(ids[1]), xpi_number(displaced, 1).text,
                    xpi_number(runway->length, 1).text);
    bool fresh = true;
    for (int end = 0; end < 2 && fresh; end++) {
        XPI_TRY(claim(airport, row, ids[end], &fresh, err));
        airport->is.ends[runway->names[end]] |= runway->names[end] ? XPI_END_EXISTS : 0;
    }
    airport->is.unclear_runways |= fault || !fresh;
    return XPSC_OK;
}

static const char *lighting_fault(const xpsc_apt_runway *runway)
{
    const xpsc_apt_runway_end *ends = runway->ends;
    bool approach = ends[0].approach_lights || ends[1].approach_lights;
    bool touchdown = ends[0].touchdown_lights || ends[1].touchdown_lights;
    if (runway->edge_lights < HIGH_INTENSITY &&
        (approach || touchdown || (runway->centre_lights && runway->edge_lights)))
        return "has approach, touchdown or centre lights, and so needs edge lights of high "
               "intensity";
    return approach && (!ends[0].reil || !ends[1].reil)
               ? "has approach lights, but lacks identifier lights at an end"
               : NULL;
}

static xpsc_status check_helipad(xpi_checked_airport *airport, const xpsc_apt_row *row,
                                 xpsc_error *err)
{
    const xpsc_apt_helipad *pad = &row->as.helipad;
    xpsc_text id = pad->id;
    if (id.size < 2 || id.size > 3 || id.data[0] != 'H' || count_digits(id, 1) != id.size - 1)
        xpi_find_on(airport, HELIPAD_NAME, row->line, "a helipad is named '%.*s'", XPI_QUOTE(id));
    if (pad->length < 1 || pad->width < 1)
        xpi_find_on(airport, RUNWAY_SIZE, row->line,
                    "helipad %.*s is %s m by %s m, and the least is 1 m by 1 m", XPI_QUOTE(id),
                    xpi_number(pad->length, 2).text, xpi_number(pad->width, 2).text);
    bool fresh;
    return claim(airport, row, id, &fresh, err);
}

xpsc_status xpi_check_runway(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    if (row->code == XPSC_APT_HELIPAD)
        return check_helipad(airport, row, err);
    const xpsc_apt_runway *land = &row->as.runway;
    const xpsc_apt_water_runway *water = &row->as.water_runway;
    bool dry = row->code == XPSC_APT_RUNWAY, gateway = airport->checker->options.gateway;
    xpi_runway_strip runway = {.width = dry ? land->width : water->width, .line = row->line};
    xpsc_text ids[2];
    for (int end = 0; end < 2; end++) {
        ids[end] = dry ? land->ends[end].id : water->ends[end].id;
        runway.names[end] = end_of(ids[end]);
        runway.ends[end] = xpi_point_at(dry ? land->ends[end].at : water->ends[end].at);
        runway.displaced[end] = dry ? land->ends[end].displaced : 0;
    }
    runway.length = xpi_metres_between(runway.ends[0], runway.ends[1]);
    XPI_TRY(check_strip(airport, row, &runway, ids, err));
    if (!dry)
        return XPSC_OK;

    const char *fault = gateway && airport->version >= 1200 ? lighting_fault(land) : NULL;
    if (fault)
        xpi_find_on(airport, RUNWAY_LIGHTS, row->line, "runway %.*s/%.*s %s", XPI_QUOTE(ids[0]),
                    XPI_QUOTE(ids[1]), fault);
    if (gateway && land->surface == TRANSPARENT)
        xpi_find_on(airport, GATEWAY_ITEM, row->line, "the Gateway takes no transparent runway");
    runway.paved = land->surface <= 2 || land->surface >= 20;
    return XPI_PUSH(airport->checker->context, airport->strips, runway, err);
}
