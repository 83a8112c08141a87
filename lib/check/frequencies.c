/* An airport's radio frequencies, and what its tower needs. */
#include "check/airport.h"

#include <stdlib.h>

/* In kHz. */
#define NAVIGATION_BAND 108000
#define AIR_BAND 118000
#define AIR_BAND_END 137000
#define MILITARY_BAND 200000
#define MILITARY_BAND_END 1000000
#define EMERGENCY 121500
#define SPACING 25

enum {
    RUNWAY_USE = XPSC_APT_DEPARTURE + 1, /* Not a service: it names a departure frequency. */
    SERVICES
};

typedef struct xpi_channel {
    int64_t khz;
    uint64_t line;
    int service;
    bool old;
} channel;

static const char *const names[SERVICES] = {"weather", "Unicom",   "delivery", "ground",
                                            "tower",   "approach", "departure"};

xpsc_status xpi_check_frequency(xpi_checked_airport *airport, const xpsc_apt_row *row,
                                xpsc_error *err)
{
    int32_t code = xpi_apt_modern_code(row);
    bool use = code == XPSC_APT_RUNWAY_USE;
    channel made = {use ? row->as.runway_use.frequency : row->as.frequency.frequency, row->line,
                    use ? RUNWAY_USE : code - XPSC_APT_FREQUENCY, code != row->code};
    if (made.old) { /* Its unit is 10 kHz, so 118.725 is written 11872. */
        made.khz *= 10;
        made.khz += made.khz % SPACING == 20 ? 5 : 0;
    }
    return XPI_PUSH(airport->checker->context, airport->channels, made, err);
}

static int by_frequency(const void *first, const void *second)
{
    const channel *a = first, *b = second;
    return a->khz != b->khz           ? XPI_ORDER(a->khz, b->khz)
           : a->service != b->service ? XPI_ORDER(a->service, b->service)
                                      : XPI_ORDER(a->line, b->line);
}

/* X-Plane speaks on these itself, so each needs a frequency of its own. */
static bool is_simulated(int service)
{
    return service == XPSC_APT_WEATHER ||
           (service >= XPSC_APT_DELIVERY && service <= XPSC_APT_TOWER);
}

static const char *fault_of(const xpi_checked_airport *airport, const channel *c)
{
    xpsc_point at = airport->is.frame.exact.origin;
    if (c->khz >= MILITARY_BAND && c->khz < MILITARY_BAND_END)
        return NULL;
    if (c->khz < (c->service == XPSC_APT_WEATHER ? NAVIGATION_BAND : AIR_BAND) ||
        c->khz >= AIR_BAND_END)
        return "is in no band for aircraft";
    if (llabs(c->khz - EMERGENCY) < SPACING)
        return "is too close to the emergency frequency";
    if (c->khz % 5 != 0 || c->khz % SPACING == 20)
        return "is not a channel";
    bool in_europe = at.y >= 34 && at.x >= -11 && at.x <= 35;
    return airport->checker->options.gateway && airport->is.placed && c->khz % SPACING && !in_europe
               ? "is an 8.33 kHz channel, outside Europe"
               : NULL;
}

static bool has_parking(const xpi_checked_airport *airport)
{
    for (size_t i = 0; i < airport->stands.count; i++)
        if (airport->stands.items[i].parking)
            return true;
    return false;
}

/* `lines` has one for each service that the airport offers, and `heard` says which are on VHF. */
static void check_services(xpi_checked_airport *airport, const uint64_t *lines, const bool *heard)
{
    for (int service = XPSC_APT_DELIVERY; service <= XPSC_APT_TOWER; service++) {
        if (lines[service] && !heard[service])
            xpi_find_on(airport, ATC_SERVICE, lines[service],
                        "%s has no frequency from 118 to 137 MHz", names[service]);
        else if (lines[service] && !lines[XPSC_APT_TOWER])
            xpi_find_on(airport, ATC_SERVICE, lines[service],
                        "%.*s has a %s frequency but none for a tower",
                        XPI_QUOTE(xpi_id_of(airport)), names[service]);
    }
    if (lines[XPSC_APT_TOWER] && airport->version >= 1050 && !has_parking(airport))
        xpi_find_on(airport, NO_PARKING, lines[XPSC_APT_TOWER],
                    "%.*s has a tower, but no start that is a gate or a tie-down",
                    XPI_QUOTE(xpi_id_of(airport)));
}

void xpi_finish_frequencies(xpi_checked_airport *airport)
{
    const channel *channels = airport->channels.items, *taken = NULL, *departure = NULL;
    size_t count = airport->channels.count;
    uint64_t lines[SERVICES] = {0};
    bool heard[SERVICES] = {false}, modern = false;
    if (count == 0)
        return;
    qsort(airport->channels.items, count, sizeof *channels, by_frequency);
    for (size_t i = 0; i < count; i++)
        modern |= !channels[i].old && channels[i].service != RUNWAY_USE;

    for (const channel *c = channels; c < channels + count; c++) {
        double mhz = (double)c->khz / 1000;
        if (c->service == RUNWAY_USE) {
            if (airport->checker->options.gateway && airport->is.towered &&
                !(departure && departure->khz == c->khz))
                xpi_find_on(airport, BAD_FREQUENCY, c->line,
                            "%s MHz is none of the airport's departure frequencies",
                            xpsc_digits_fixed(mhz, 3).text);
            continue;
        }
        if (c->old && modern) /* X-Plane then reads the newer rows alone. */
            continue;
        const char *fault = fault_of(airport, c);
        if (fault)
            xpi_find_on(airport, BAD_FREQUENCY, c->line, "the %s frequency %s MHz %s",
                        names[c->service], xpsc_digits_fixed(mhz, 3).text, fault);
        else if (is_simulated(c->service) && taken && taken->khz == c->khz)
            xpi_find_on(airport, BAD_FREQUENCY, c->line,
                        "the %s frequency %s MHz is also for %s, on line %" PRIu64,
                        names[c->service], xpsc_digits_fixed(mhz, 3).text, names[taken->service],
                        taken->line);
        taken = is_simulated(c->service) ? c : taken;
        departure = c->service == XPSC_APT_DEPARTURE ? c : departure;
        lines[c->service] = c->line;
        heard[c->service] |= fault || c->khz < AIR_BAND_END;
    }
    check_services(airport, lines, heard);
}
