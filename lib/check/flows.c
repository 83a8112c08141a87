/* An airport's traffic flows: their rules, the runways that they use, and the winds they cover. */
#include "check/airport.h"

#include "base/text.h"

#define STRONGEST_WIND 35 /* Knots. Nothing is asked of the flows beyond it. */

static void check_tailwinds(xpi_checked_airport *airport, xpi_runway_end end)
{
    const xpi_flow *flow = &airport->flow;
    int heading = end / 8 * 10;
    double most = 0;
    for (int from = 0; from < XPI_COMPASS; from++)
        most = xpi_max(-flow->winds[from] * cos((from - heading) * XPI_RADIANS), most);
    if (most > (flow->uses[end] & XPI_ARRIVALS_USE ? 10 : 15))
        xpi_find_on(airport, FLOW_WINDS, flow->line,
                    "the flow uses runway %s with up to %s knots of tailwind",
                    xpi_end_name(end).text, xpi_number(most, 0).text);
}

static void check_winds(xpi_checked_airport *airport)
{
    const xpi_flow *flow = &airport->flow;
    bool reached = false;
    for (int from = 0; from < XPI_COMPASS; from++) {
        uint8_t knots = flow->has_winds ? flow->winds[from] : STRONGEST_WIND;
        reached |= knots > airport->covered[from];
        if (!flow->conditional && knots > airport->covered[from])
            airport->covered[from] = knots;
    }
    if (!reached)
        xpi_find_on(airport, FLOW_WINDS, flow->line,
                    "the flow is never chosen, as those before it take all its winds");
    for (xpi_runway_end end = 0; flow->has_winds && end < XPI_RUNWAY_ENDS; end++)
        if (flow->uses[end])
            check_tailwinds(airport, end);
}

static void finish_flow(xpi_checked_airport *airport)
{
    xpi_flow *flow = &airport->flow;
    unsigned uses = flow->uses[0];
    if (!flow->line)
        return;
    for (xpi_runway_end end = 1; end < XPI_RUNWAY_ENDS; end++) {
        xpi_runway_end opposite = flow->uses[end] ? xpi_opposite_end(end) : 0;
        unsigned both = opposite > end ? flow->uses[end] & flow->uses[opposite] : 0;
        uses |= flow->uses[end];
        airport->is.ends[end] |= flow->uses[end];
        if (both)
            xpi_find_on(airport, BAD_FLOW, flow->line, "the flow has %s on both %s and %s",
                        both & XPI_ARRIVALS_USE ? "arrivals" : "departures", xpi_end_name(end).text,
                        xpi_end_name(opposite).text);
    }
    if (uses != (XPI_ARRIVALS_USE | XPI_DEPARTURES_USE))
        xpi_find_on(airport, BAD_FLOW, flow->line, "the flow has no runway for %s",
                    uses & XPI_ARRIVALS_USE     ? "departures"
                    : uses & XPI_DEPARTURES_USE ? "arrivals"
                                                : "arrivals or departures");
    if (!flow->has_pattern)
        xpi_find_on(airport, BAD_FLOW, flow->line, "the flow has no pattern runway (row 1101)");
    flow->uses[0] = 0;
    if (airport->checker->options.gateway)
        check_winds(airport);
    flow->line = 0;
}

static xpsc_status begin_flow(xpi_checked_airport *airport, const xpsc_apt_row *row,
                              xpsc_error *err)
{
    xpsc_text name = xpi_text_trim(row->as.named.name);
    uint64_t earlier = 0;
    finish_flow(airport);
    if (!airport->is.last_flow)
        memset(airport->covered, 0, sizeof airport->covered);
    airport->flow = (xpi_flow){.line = row->line};
    airport->is.last_flow = row->line;
    if (name.size == 0)
        xpi_find_on(airport, BAD_FLOW, row->line, "the flow has no name");
    else
        XPI_TRY(xpi_names_add(airport->checker->context, &airport->flow_names, name, row->line,
                              &earlier, err));
    if (earlier)
        xpi_find_on(airport, BAD_FLOW, row->line,
                    "the flow has the name of the one on line %" PRIu64, earlier);
    return XPSC_OK;
}

static void add_wind(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    const xpsc_apt_flow_wind *wind = &row->as.flow_wind;
    int from = (int)xpi_clamp(wind->from, 0, XPI_COMPASS - 1),
        to = (int)xpi_clamp(wind->to, 0, XPI_COMPASS - 1);
    uint8_t knots = (uint8_t)xpi_clamp(wind->max_speed_kt, 1, STRONGEST_WIND);
    if (wind->from == wind->to || wind->from == XPI_COMPASS || wind->max_speed_kt == 0)
        xpi_find_on(airport, BAD_FLOW, row->line, "the wind rule %s",
                    wind->from == wind->to      ? "starts and ends at one direction"
                    : wind->from == XPI_COMPASS ? "starts at 360 rather than 0"
                                                : "allows no more than 0 knots");
    airport->flow.has_winds = true;
    for (int i = from; i <= (from < to ? to : to + XPI_COMPASS); i++)
        if (airport->flow.winds[i % XPI_COMPASS] < knots)
            airport->flow.winds[i % XPI_COMPASS] = knots;
}

static void add_time(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    int64_t start = row->as.flow_time.start, end = row->as.flow_time.end;
    airport->flow.conditional |= start > 0 || end < 2359;
    if (start == end || start == 2400 || start % 100 > 59 || end % 100 > 59)
        xpi_find_on(airport, BAD_FLOW, row->line, "%04d to %04d is no span of hours and minutes",
                    (int)start, (int)end);
    else if (airport->checker->options.gateway && end + (start < end ? 0 : 2400) - start < 100)
        xpi_find_on(airport, UNLIKELY_VALUE, row->line, "the time rule lasts less than an hour");
}

static void add_weather(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    bool ceiling = row->code == XPSC_APT_FLOW_CEILING;
    double value =
        ceiling ? row->as.flow_ceiling.ceiling_ft : row->as.flow_visibility.visibility_mi;
    airport->flow.conditional |= value >= 0.1;
    if (value < 0)
        xpi_find_on(airport, BAD_FLOW, row->line, "the flow's %s is negative",
                    ceiling ? "ceiling" : "visibility");
    else if (airport->checker->options.gateway && value > (ceiling ? 10000 : 20))
        xpi_find_on(airport, UNLIKELY_VALUE, row->line, "the flow needs %s",
                    ceiling ? "a ceiling above 10,000 feet" : "a visibility beyond 20 miles");
}

static xpsc_status add_use(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    xpsc_text operations = row->as.runway_use.operations;
    xpi_runway_end end;
    XPI_TRY(xpi_mention_runway(airport, row->as.runway_use.runway, row->line, &end, err));
    while (operations.size) {
        xpsc_text word = xpi_text_until(&operations, '|');
        /* Any other word has been reported, and gets the benefit of the doubt. */
        if (!xpi_text_equal_folded(word, xpsc_text_of("departures")))
            airport->flow.uses[end] |= XPI_ARRIVALS_USE;
        if (!xpi_text_equal_folded(word, xpsc_text_of("arrivals")))
            airport->flow.uses[end] |= XPI_DEPARTURES_USE;
    }
    return xpi_check_frequency(airport, row, err);
}

xpsc_status xpi_check_flow(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_runway_end end;
    if (row->code == XPSC_APT_FLOW)
        return begin_flow(airport, row, err);
    if (!airport->flow.line)
        return XPSC_OK;
    switch (row->code) {
    case XPSC_APT_FLOW_WIND:
        add_wind(airport, row);
        return XPSC_OK;
    case XPSC_APT_FLOW_TIME:
        add_time(airport, row);
        return XPSC_OK;
    case XPSC_APT_FLOW_CEILING:
    case XPSC_APT_FLOW_VISIBILITY:
        add_weather(airport, row);
        return XPSC_OK;
    case XPSC_APT_FLOW_PATTERN:
        airport->flow.has_pattern = true;
        return xpi_mention_runway(airport, row->as.flow_pattern.runway, row->line, &end, err);
    default:
        return add_use(airport, row, err);
    }
}

void xpi_finish_flows(xpi_checked_airport *airport)
{
    int weakest = 0;
    finish_flow(airport);
    if (!airport->is.last_flow || !airport->checker->options.gateway)
        return;
    for (int from = 1; from < XPI_COMPASS; from++)
        weakest = airport->covered[from] < airport->covered[weakest] ? from : weakest;
    if (airport->covered[weakest] < STRONGEST_WIND)
        xpi_find_on(airport, FLOW_WINDS, airport->is.last_flow,
                    "no flow is sure to take a wind from %03d degrees above %d knots", weakest,
                    airport->covered[weakest]);
}
