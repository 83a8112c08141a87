/* An airport's taxi routes as a network: its nodes, its edges, and how they join. */
#include "check/airport.h"

#include "base/text.h"
#include <stdlib.h>

#define DOUBLED 1.0 /* Nodes closer than this many metres were meant to be one. */

typedef xpi_taxi_node node;
typedef xpi_taxi_edge edge;

/* Metres, for each size of aircraft. An edge that states none gets the benefit of the doubt. */
typedef struct measures {
    double shortest;
    double reach; /* A loose end this close to an edge was meant to join it. */
} measures;

static measures measures_of(const edge *e)
{
    static const measures sizes[] = {{7, 2.7},  {7, 3.6},  {10, 5.4},
                                     {20, 8.4}, {20, 8.4}, {20, 9.6}};
    return e->trucks ? (measures){5, 5} : sizes[e->size ? e->size - 'A' : 0];
}

static bool is_usual_name(xpsc_text name)
{
    for (size_t i = 0; i < name.size; i++) {
        int c = (unsigned char)name.data[i];
        bool letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z', digit = c >= '0' && c <= '9';
        if (!(letter && i < 2) && !(digit && i > 0 && i < 3))
            return false;
    }
    return true;
}

static xpsc_status add_edge(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    const xpsc_apt_edge *given = &row->as.edge;
    xpsc_text name = xpi_text_trim(given->name);
    edge made = {row->line,
                 {given->from, given->to},
                 .first_zone = airport->zones.count,
                 .trucks = row->code == XPSC_APT_TRUCK_EDGE};
    if (given->kind.size == strlen("taxiway_A") && xpi_text_starts_with(given->kind, "taxiway_"))
        made.size = given->kind.data[given->kind.size - 1];
    if (made.size < 'A' || made.size > 'F')
        made.size = 0;
    if (xpsc_text_is(given->kind, "runway"))
        XPI_TRY(
            xpi_mention_runway(airport, xpi_text_until(&name, '/'), row->line, &made.runway, err));
    else if (airport->checker->options.gateway && !made.trucks && !is_usual_name(name))
        xpi_find_on(airport, NAME_STYLE, row->line,
                    "the taxiway '%.*s' is not named like A, AB or A12", XPI_QUOTE(name));
    if (!made.trucks)
        airport->is.zoned_edge = airport->edges.count + 1;
    return XPI_PUSH(airport->checker->context, airport->edges, made, err);
}

static xpsc_status add_zones(xpi_checked_airport *airport, const xpsc_apt_row *row, edge *e,
                             xpsc_error *err)
{
    xpsc_text kind = row->as.active_zone.kind;
    xpi_active_zone made = {.uses =
                                (xpi_text_contains(kind, "arrival") ? XPI_ARRIVALS_USE : 0) |
                                (xpi_text_contains(kind, "departure") ? XPI_DEPARTURES_USE : 0)};
    for (xpsc_text rest = row->as.active_zone.runways; rest.size; e->zone_count++) {
        XPI_TRY(xpi_mention_runway(airport, xpi_text_until(&rest, ','), row->line, &made.end, err));
        XPI_TRY(XPI_PUSH(airport->checker->context, airport->zones, made, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_check_route(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    edge *last = airport->edges.count ? &airport->edges.items[airport->edges.count - 1] : NULL;
    if (row->code == XPSC_APT_ROUTE_NODE) {
        node made = {xpi_point_at(row->as.route_node.at), row->line, .id = row->as.route_node.id};
        return XPI_PUSH(airport->checker->context, airport->nodes, made, err);
    }
    if (row->code == XPSC_APT_ROUTE_EDGE || row->code == XPSC_APT_TRUCK_EDGE)
        return add_edge(airport, row, err);
    if (row->code == XPSC_APT_ACTIVE_ZONE && airport->is.zoned_edge)
        return add_zones(airport, row, &airport->edges.items[airport->is.zoned_edge - 1], err);
    if (last && (row->code == XPSC_APT_EDGE_POINT || row->code == XPSC_APT_EDGE_CONTROL))
        last->shaped = true;
    return XPSC_OK;
}

static int by_id(const void *first, const void *second)
{
    const node *a = first, *b = second;
    return XPI_ORDER(a->id, b->id);
}

static int by_id_and_line(const void *first, const void *second)
{
    const node *a = first, *b = second;
    return a->id != b->id ? by_id(a, b) : XPI_ORDER(a->line, b->line);
}

/* Sort the nodes, and keep the first of each number. */
static void check_numbers(xpi_checked_airport *airport)
{
    node *nodes = airport->nodes.items;
    size_t kept = 0;
    qsort(nodes, airport->nodes.count, sizeof *nodes, by_id_and_line);
    for (size_t i = 0; i < airport->nodes.count; i++) {
        if (kept && nodes[kept - 1].id == nodes[i].id) {
            xpi_find_on(airport, DUPLICATE_NODE, nodes[i].line,
                        "node %" PRId32 " is already defined on line %" PRIu64, nodes[i].id,
                        nodes[kept - 1].line);
            continue;
        }
        nodes[kept] = nodes[i];
        nodes[kept].leader = kept;
        kept++;
    }
    airport->nodes.count = kept;
}

static void check_double(xpi_checked_airport *airport, const node *own)
{
    xpi_box_search search;
    xpi_box_search_start(&search, &airport->index, xpi_box_grown(xpi_box_of(own->at), DOUBLED));
    for (size_t i, seen = 0; seen++ < XPI_MOST_NEIGHBOURS && xpi_box_search_next(&search, &i);) {
        const node *twin = &airport->nodes.items[i];
        if (twin < own && xpi_distance(own->at, twin->at) < DOUBLED) {
            xpi_find_on(airport, DOUBLED_NODE, own->line,
                        "node %" PRId32 " is within 1 m of node %" PRId32 " on line %" PRIu64,
                        own->id, twin->id, twin->line);
            return;
        }
    }
}

static xpsc_status check_nodes(xpi_checked_airport *airport, xpsc_error *err)
{
    const xpsc_context *context = airport->checker->context;
    node *nodes = airport->nodes.items;
    check_numbers(airport);
    xpi_box_index_clear(&airport->index);
    for (size_t i = 0; i < airport->nodes.count; i++) {
        nodes[i].at = xpi_scaled_project(&airport->is.frame, nodes[i].at);
        XPI_TRY(xpi_box_index_add(context, &airport->index, xpi_box_of(nodes[i].at), err));
    }
    XPI_TRY(xpi_box_index_build(context, &airport->index, XPI_BOXES_SCATTERED, err));
    for (size_t i = 0; i < airport->nodes.count; i++)
        check_double(airport, &nodes[i]);
    return XPSC_OK;
}

static node *leader_of(const xpi_checked_airport *airport, node *member)
{
    node *nodes = airport->nodes.items;
    for (; &nodes[member->leader] != member; member = &nodes[member->leader])
        member->leader = nodes[member->leader].leader;
    return member;
}

/* Find an edge's nodes, and give whether it has both. */
static bool join(xpi_checked_airport *airport, edge *e)
{
    for (int i = 0; i < 2; i++) {
        node key = {.id = e->ids[i]};
        if (airport->nodes.count)
            e->ends[i] =
                bsearch(&key, airport->nodes.items, airport->nodes.count, sizeof key, by_id);
        if (!e->ends[i] && (i == 0 || e->ids[0] != e->ids[1]))
            xpi_find_on(airport, UNKNOWN_NODE, e->line,
                        "the edge names node %" PRId32 ", which the airport lacks", key.id);
    }
    if (!e->ends[0] || !e->ends[1])
        return false;
    e->ends[0]->edges++;
    e->ends[1]->edges++;
    if (!e->trucks) {
        size_t leader = leader_of(airport, e->ends[0])->leader;
        leader_of(airport, e->ends[1])->leader = leader;
    }
    double metres = xpi_distance(e->ends[0]->at, e->ends[1]->at);
    if (!e->shaped && metres < measures_of(e).shortest)
        xpi_find_on(airport, SHORT_EDGE, e->line,
                    "the edge from node %" PRId32 " to %" PRId32 " is %s m long, and the least for "
                    "its kind is %s m",
                    e->ids[0], e->ids[1], xpi_number(metres, 2).text,
                    xpi_number(measures_of(e).shortest, 0).text);
    return true;
}

/* The largest connected set of edges for aircraft is the network, and any other is cut off. */
static void check_connections(xpi_checked_airport *airport)
{
    const edge *edges = airport->edges.items, *end = edges + airport->edges.count;
    const node *largest = NULL;
    for (const edge *e = edges; e < end; e++) {
        node *leader = leader_of(airport, e->ends[0]);
        leader->tally += !e->trucks;
        largest = largest && largest->tally >= leader->tally ? largest : leader;
    }
    for (const edge *e = edges; e < end; e++) {
        node *leader = leader_of(airport, e->ends[0]);
        if (e->trucks || leader == largest || leader->tally == 0)
            continue;
        xpi_find_on(airport, CUT_OFF_ROUTE, e->line,
                    "the edge is in a set of %zu with no connection to the other routes",
                    leader->tally);
        leader->tally = 0;
    }
}

static bool is_astride(const edge *a, const edge *b)
{
    xpsc_point from = a->ends[0]->at, along = xpi_sub(a->ends[1]->at, from);
    return xpi_cross(along, xpi_sub(b->ends[0]->at, from)) *
               xpi_cross(along, xpi_sub(b->ends[1]->at, from)) <
           0;
}

/* Gives whether `other` crosses the edge, or has a loose end beside it. */
static bool check_meeting(xpi_checked_airport *airport, const edge *e, const edge *other)
{
    for (int i = 0; i < 4; i++)
        if (xpi_distance(e->ends[i / 2]->at, other->ends[i % 2]->at) < DOUBLED)
            return false;
    if (is_astride(e, other) && is_astride(other, e)) {
        if (other < e)
            xpi_find_on(airport, UNJOINED_EDGES, e->line,
                        "the edge crosses the one on line %" PRIu64 " without a node", other->line);
        return other < e;
    }
    for (int i = 0; i < 2; i++) {
        const node *loose = other->ends[i];
        xpsc_point from = e->ends[0]->at, to = e->ends[1]->at;
        double metres =
            xpi_distance(xpi_lerp(from, to, xpi_line_nearest(from, to, loose->at)), loose->at);
        if (loose->edges == 1 && metres < measures_of(e).reach) {
            xpi_find_on(airport, UNJOINED_EDGES, e->line,
                        "a route ends at node %" PRId32 ", %s m from this edge, without joining it",
                        loose->id, xpi_number(metres, 1).text);
            return true;
        }
    }
    return false;
}

static xpsc_box box_of(const edge *e)
{
    return xpi_box_with(xpi_box_of(e->ends[0]->at), e->ends[1]->at);
}

static xpsc_status check_meetings(xpi_checked_airport *airport, xpsc_error *err)
{
    const xpsc_context *context = airport->checker->context;
    const edge *edges = airport->edges.items, *end = edges + airport->edges.count;
    xpi_box_index_clear(&airport->index);
    for (const edge *e = edges; e < end; e++)
        XPI_TRY(xpi_box_index_add(context, &airport->index, box_of(e), err));
    XPI_TRY(xpi_box_index_build(context, &airport->index, XPI_BOXES_SCATTERED, err));
    for (const edge *e = edges; e < end; e++) {
        xpi_box_search search;
        xpi_box_search_start(&search, &airport->index,
                             xpi_box_grown(box_of(e), measures_of(e).reach));
        bool done = e->shaped;
        for (size_t i, seen = 0;
             !done && seen++ < XPI_MOST_NEIGHBOURS && xpi_box_search_next(&search, &i);)
            done = !edges[i].shaped && check_meeting(airport, e, &edges[i]);
    }
    return XPSC_OK;
}

static void check_zone_ends(xpi_checked_airport *airport, const edge *e)
{
    const node *loose = e->ends[e->ends[0]->edges > 1];
    for (size_t i = 0; loose->edges == 1 && !e->runway && i < e->zone_count; i++) {
        if (airport->zones.items[e->first_zone + i].uses & XPI_ARRIVALS_USE) {
            xpi_find_on(airport, ACTIVE_ZONE, e->line,
                        "the edge is in an active zone, and leads nowhere from node %" PRId32,
                        loose->id);
            return;
        }
    }
}

xpsc_status xpi_finish_routes(xpi_checked_airport *airport, xpsc_error *err)
{
    edge *edges = airport->edges.items;
    size_t kept = 0;
    if (airport->nodes.count)
        XPI_TRY(check_nodes(airport, err));
    for (size_t i = 0; i < airport->edges.count; i++)
        if (join(airport, &edges[i]))
            edges[kept++] = edges[i];

    /* A missing edge would make others look cut off. */
    bool whole = kept == airport->edges.count;
    airport->edges.count = kept;
    if (!whole || kept == 0)
        return XPSC_OK;
    check_connections(airport);
    for (size_t i = 0; i < kept; i++)
        check_zone_ends(airport, &edges[i]);
    xpi_check_clearance(airport);
    return check_meetings(airport, err);
}
