/* Where aircraft start and park, and the jetways that serve them. */
#include "check/airport.h"

#include "base/text.h"
#include "features/reader.h"

#define SECOND_DOOR 10 /* A jetway's size is this much higher if it docks there. */
#define ONE_STAND 15.0 /* Cabins within this many metres serve one aircraft. */
#define MOST_AIRLINES 25

typedef struct xpi_cabin {
    xpsc_point base, tunnel; /* In degrees, and from there in metres. */
    uint64_t line;
    bool second_door;
} cabin;

static void check_airlines(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    size_t count = 0;
    for (xpsc_text rest = xpi_text_trim(row->as.start_use.airlines); rest.size; count++) {
        xpsc_text code = xpi_text_word(&rest);
        bool valid = code.size == 3;
        for (size_t i = 0; valid && i < code.size; i++)
            valid = (code.data[i] | 0x20) >= 'a' && (code.data[i] | 0x20) <= 'z';
        if (!valid) {
            xpi_find_on(airport, BAD_AIRLINES, row->line, "the airline '%.*s' is not three letters",
                        XPI_QUOTE(code));
            return;
        }
    }
    if (count > MOST_AIRLINES && airport->checker->options.gateway)
        xpi_find_on(airport, GATEWAY_ITEM, row->line,
                    "the start has %zu airlines, and the Gateway takes %d", count, MOST_AIRLINES);
}

static void check_use(xpi_checked_airport *airport, const xpsc_apt_row *row, xpi_stand *stand)
{
    const xpsc_apt_start_use *use = &row->as.start_use;
    stand->size = use->size.data[0];
    if (!stand->parking &&
        (!xpsc_text_is(use->operation, "none") || xpi_text_trim(use->airlines).size))
        xpi_find_on(airport, START_USE, row->line,
                    "a start that is no gate or tie-down has an operation or airlines");
    check_airlines(airport, row);
}

xpsc_status xpi_check_start(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    const xpsc_context *context = airport->checker->context;
    if (row->code == XPSC_APT_JETWAY) {
        const xpsc_apt_jetway *jetway = &row->as.jetway;
        double heading = jetway->base_heading * XPI_RADIANS;
        cabin made = {xpi_point_at(jetway->at),
                      xpi_times((xpsc_point){sin(heading), cos(heading)}, jetway->tunnel_length),
                      row->line, jetway->size >= SECOND_DOOR && jetway->size < 2 * SECOND_DOOR};
        return XPI_PUSH(context, airport->cabins, made, err);
    }
    if (row->code == XPSC_APT_START_USE) {
        if (airport->stands.count)
            check_use(airport, row, &airport->stands.items[airport->stands.count - 1]);
        return XPSC_OK;
    }
    bool old = row->code == XPSC_APT_OLD_START;
    xpsc_text type = old ? xpsc_text_of("misc") : row->as.start.type;
    xpi_stand made = {xpi_point_at(old ? row->as.old_start.at : row->as.start.at), row->line,
                      .parking =
                          xpi_text_contains(type, "gate") || xpi_text_contains(type, "tie_down"),
                      .misc = xpi_text_contains(type, "misc")};
    return XPI_PUSH(context, airport->stands, made, err);
}

static void check_sizes(xpi_checked_airport *airport)
{
    char largest = 'B';
    for (size_t i = 0; i < airport->strips.count; i++) {
        const xpi_runway_strip *strip = &airport->strips.items[i];
        double length = strip->length / XPI_METRES_PER_FOOT,
               width = strip->width / XPI_METRES_PER_FOOT;
        if (strip->paved && length >= 6000 && width >= 100)
            largest = 'F';
        else if (strip->paved && length >= 3000 && width >= 70 && largest < 'D')
            largest = 'D';
    }
    for (size_t i = 0; i < airport->stands.count; i++) {
        const xpi_stand *stand = &airport->stands.items[i];
        if (stand->parking && stand->size > largest && stand->size <= 'F')
            xpi_find_on(airport, UNLIKELY_VALUE, stand->line,
                        "the start is of size %c, but the runways suit no more than %c",
                        stand->size, largest);
    }
}

static xpsc_point place_of(const xpi_checked_airport *airport, const cabin *c)
{
    return xpi_add(xpi_scaled_project(&airport->is.frame, c->base), c->tunnel);
}

static void check_second_door(xpi_checked_airport *airport, const cabin *own)
{
    xpsc_point at = place_of(airport, own);
    const cabin *neighbours[2] = {NULL, NULL}; /* For the first door, and the second. */
    xpi_box_search search;
    xpi_box_search_start(&search, &airport->index, xpi_box_grown(xpi_box_of(at), ONE_STAND));
    for (size_t i, seen = 0; seen++ < XPI_MOST_NEIGHBOURS && xpi_box_search_next(&search, &i);) {
        const cabin *other = &airport->cabins.items[i];
        if (other != own && xpi_distance(at, place_of(airport, other)) < ONE_STAND)
            neighbours[other->second_door] = other;
    }
    if (!neighbours[0])
        xpi_find_on(airport, JETWAY_DOOR, own->line,
                    "the jetway docks at the second door, and none within 15 m at the first");
    else if (neighbours[1] && neighbours[1] < own)
        xpi_find_on(airport, JETWAY_DOOR, own->line,
                    "the jetway docks at the second door, as does the one on line %" PRIu64,
                    neighbours[1]->line);
}

xpsc_status xpi_finish_starts(xpi_checked_airport *airport, xpsc_error *err)
{
    const xpsc_context *context = airport->checker->context;
    const cabin *cabins = airport->cabins.items;
    if (!airport->checker->options.gateway)
        return XPSC_OK;
    if (airport->is.code == XPSC_APT_AIRPORT && !airport->is.unclear_runways)
        check_sizes(airport);
    if (airport->cabins.count == 0 || !airport->is.placed)
        return XPSC_OK;
    xpi_box_index_clear(&airport->index);
    for (size_t i = 0; i < airport->cabins.count; i++)
        XPI_TRY(xpi_box_index_add(context, &airport->index,
                                  xpi_box_of(place_of(airport, &cabins[i])), err));
    XPI_TRY(xpi_box_index_build(context, &airport->index, XPI_BOXES_SCATTERED, err));
    for (size_t i = 0; i < airport->cabins.count; i++)
        if (cabins[i].second_door)
            check_second_door(airport, &cabins[i]);
    return XPSC_OK;
}
