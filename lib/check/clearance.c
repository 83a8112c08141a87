/* What lies on and around each runway: its own route, active zones, starts and vehicles. */
#include "check/airport.h"

/* WorldEditor measures on a sphere, so what it just accepts may be this many metres off here. */
#define SLACK 1.0

typedef xpi_taxi_edge edge;

/* A runway's own axes: x runs along it from its first end, and y across. */
typedef struct runway {
    xpi_checked_airport *airport;
    const xpi_runway_strip *strip;
    xpsc_point origin, forward;
    double length;
} runway;

static xpsc_point seen_from(const runway *r, xpsc_point place)
{
    xpsc_point away = xpi_sub(place, r->origin);
    return (xpsc_point){xpi_dot(r->forward, away), xpi_cross(r->forward, away)};
}

/* The runway with margins at each end and at its sides. */
static xpsc_box with_margins(const runway *r, const double ends[2], double sides)
{
    double half = r->strip->width / 2 + sides;
    return xpi_box_grown((xpsc_box){{-ends[0], -half}, {r->length + ends[1], half}}, -SLACK);
}

static bool enters(const runway *r, const edge *e, xpsc_box box)
{
    xpsc_point from = seen_from(r, e->ends[0]->at), to = seen_from(r, e->ends[1]->at);
    xpsc_box around = xpi_box_with(xpi_box_of(from), to);
    if (e->shaped || !xpi_boxes_meet(&around, &box))
        return false;
    xpsc_point along = xpi_sub(to, from), middle = xpi_lerp(box.min, box.max, 0.5);
    xpsc_point half = xpi_sub(box.max, middle);
    return fabs(xpi_cross(along, xpi_sub(middle, from))) <=
           fabs(along.x) * half.y + fabs(along.y) * half.x;
}

static bool runs_along(const runway *r, const edge *e)
{
    return e->runway && (e->runway == r->strip->names[0] || e->runway == r->strip->names[1]);
}

static const char *fault_of_course(const runway *r, xpsc_point from, xpsc_point to)
{
    if (xpi_min(from.x, to.x) < -2 - SLACK || xpi_max(from.x, to.x) > r->length + 2 + SLACK)
        return "goes beyond the end of";
    if (xpi_max(fabs(from.y), fabs(to.y)) > xpi_min(5, r->strip->width / 2) + SLACK)
        return "is off the centre line of";
    return fabs(to.x - from.x) < 0.994 * xpi_distance(from, to) ? "is not parallel to" : NULL;
}

/* One chain of edges must run straight down most of the runway. Gives whether it has any. */
static bool check_own_route(const runway *r)
{
    xpi_checked_airport *airport = r->airport;
    const edge *edges = airport->edges.items, *end = edges + airport->edges.count;
    xpi_number_text name = xpi_end_name(r->strip->names[0]);
    size_t count = 0, nodes = 0;
    double covered = 0, least = INFINITY, most = -INFINITY;
    bool forks = false;
    for (const edge *e = edges; e < end; e++)
        e->ends[0]->tally = e->ends[1]->tally = 0;
    for (const edge *e = edges; e < end; e++) {
        if (!runs_along(r, e))
            continue;
        xpsc_point from = seen_from(r, e->ends[0]->at), to = seen_from(r, e->ends[1]->at);
        const char *fault = fault_of_course(r, from, to);
        if (fault) {
            xpi_find_on(airport, RUNWAY_ROUTE, e->line, "the edge %s runway %s", fault, name.text);
            return true;
        }
        for (int i = 0; i < 2; i++) {
            nodes += e->ends[i]->tally == 0;
            forks |= ++e->ends[i]->tally > 2;
        }
        count++;
        covered += fabs(to.x - from.x);
        least = xpi_min(xpi_min(from.x, to.x), least);
        most = xpi_max(xpi_max(from.x, to.x), most);
    }
    const char *fault = forks                               ? "forks"
                        : nodes > count + 1                 ? "has a gap"
                        : covered > most - least + SLACK    ? "turns back"
                        : covered < 0.8 * r->length - SLACK ? "covers less than 80% of it"
                                                            : NULL;
    if (count && fault)
        xpi_find_on(airport, RUNWAY_ROUTE, r->strip->line, "the route along runway %s %s",
                    name.text, fault);
    return count > 0;
}

static bool is_marked(const xpi_checked_airport *airport, const edge *e, xpi_runway_end end,
                      unsigned use)
{
    for (size_t i = e->first_zone; i < e->first_zone + e->zone_count; i++)
        if (airport->zones.items[i].end == end && airport->zones.items[i].uses & use)
            return true;
    return false;
}

/* Without flows, every runway is used in every way. */
static unsigned uses_of(const runway *r, int side)
{
    const struct xpi_airport_facts *is = &r->airport->is;
    unsigned both = XPI_ARRIVALS_USE | XPI_DEPARTURES_USE;
    return !r->strip->names[side] ? 0
           : is->last_flow        ? is->ends[r->strip->names[side]] & both
                                  : both;
}

/* Aircraft fly low over the ground before the end where they land, and after they take off. */
static xpsc_box active_zone(const runway *r, int side, unsigned use)
{
    const xpi_runway_strip *strip = r->strip;
    double ends[2] = {0, 0}, overflown = strip->paved ? 100 : 50;
    if (use == XPI_ARRIVALS_USE)
        ends[side] = xpi_max(overflown - strip->displaced[side], 0);
    else
        ends[1 - side] = overflown;
    bool small = !strip->paved || strip->length < 1500 || strip->width < 20;
    return with_margins(r, ends, small ? 10 : 30);
}

static void check_active_zones(const runway *r)
{
    xpi_checked_airport *airport = r->airport;
    xpsc_box boxes[4], all = xpi_box_empty();
    for (int i = 0; i < 4; i++) {
        unsigned use = uses_of(r, i / 2) & (i % 2 ? XPI_DEPARTURES_USE : XPI_ARRIVALS_USE);
        boxes[i] = use ? active_zone(r, i / 2, use) : xpi_box_empty();
        all = xpi_box_union(all, boxes[i]);
    }
    for (size_t k = 0; k < airport->edges.count; k++) {
        const edge *e = &airport->edges.items[k];
        bool done = e->trucks || !enters(r, e, all);
        for (int i = 0; i < 4 && !done; i++) {
            xpi_runway_end end = r->strip->names[i / 2];
            done = enters(r, e, boxes[i]) &&
                   !is_marked(airport, e, end, i % 2 ? XPI_DEPARTURES_USE : XPI_ARRIVALS_USE);
            if (done)
                xpi_find_on(airport, ACTIVE_ZONE, e->line,
                            "the edge is close to runway %s, and has no %s zone for it",
                            xpi_end_name(end).text, i % 2 ? "departure" : "arrival");
        }
    }
    for (size_t k = 0; k < airport->stands.count; k++) {
        const xpi_stand *stand = &airport->stands.items[k];
        xpsc_box at = xpi_box_of(seen_from(r, xpi_scaled_project(&airport->is.frame, stand->at)));
        if (!stand->misc && xpi_boxes_meet(&at, &all))
            xpi_find_on(airport, NEAR_RUNWAY, stand->line,
                        "a start whose type is not misc is too close to runway %s",
                        xpi_end_name(r->strip->names[0]).text);
    }
}

static void check_vehicles(const runway *r)
{
    double beyond = r->strip->length > 1500 ? 60 : 30;
    xpsc_box box = with_margins(r, (double[2]){beyond, beyond}, 5 + r->strip->width / 2);
    for (size_t i = 0; i < r->airport->edges.count; i++) {
        const edge *e = &r->airport->edges.items[i];
        if (e->trucks && enters(r, e, box))
            xpi_find_on(r->airport, NEAR_RUNWAY, e->line,
                        "the edge for vehicles is too close to runway %s",
                        xpi_end_name(r->strip->names[0]).text);
    }
}

void xpi_check_clearance(xpi_checked_airport *airport)
{
    bool taxiing = false;
    for (size_t i = 0; i < airport->edges.count; i++)
        taxiing |= !airport->edges.items[i].trucks;
    for (size_t i = 0; i < airport->strips.count && !airport->is.unclear_runways; i++) {
        runway r = {airport, .strip = &airport->strips.items[i]};
        r.origin = xpi_scaled_project(&airport->is.frame, r.strip->ends[0]);
        xpsc_point along =
            xpi_sub(xpi_scaled_project(&airport->is.frame, r.strip->ends[1]), r.origin);
        r.forward = xpi_unit(along);
        r.length = xpi_norm(along);
        if (r.length == 0)
            continue;
        /* Where there are flows, aircraft use only a runway that has both a flow and a route. */
        if (taxiing && (uses_of(&r, 0) || uses_of(&r, 1)) &&
            (check_own_route(&r) || !airport->is.last_flow))
            check_active_zones(&r);
        check_vehicles(&r);
    }
}
