/* An airport's taxi routes. Edges may come before their nodes, so all are judged at its end. */
#include "check/airport.h"

#include "base/text.h"
#include <stdlib.h>

#define DOUBLED 1.0 /* Nodes closer than this many metres were meant to be one. */

typedef struct xpi_declared_node {
    xpsc_point at;
    uint64_t line;
    int32_t id;
} node;

typedef struct xpi_route_edge {
    uint64_t line;
    int32_t ends[2];
    double shortest; /* Metres; 0 for an edge with points along it, which has no one length. */
} edge;

/* An edge that states no size of aircraft gets the benefit of the doubt. */
static double shortest_of(const xpsc_apt_row *row)
{
    xpsc_text kind = row->as.edge.kind;
    if (row->code == XPSC_APT_TRUCK_EDGE)
        return 5;
    if (!xpi_text_starts_with(kind, "taxiway_") || kind.size != strlen("taxiway_A"))
        return 7;
    char size = kind.data[kind.size - 1];
    return size == 'C' ? 10 : size >= 'D' && size <= 'F' ? 20 : 7;
}

xpsc_status xpi_routes_add(xpi_checker *checker, xpi_routes *routes, const xpsc_apt_row *row,
                           xpsc_error *err)
{
    if (row->code == XPSC_APT_ROUTE_NODE) {
        node made = {xpi_point_at(row->as.route_node.at), row->line, row->as.route_node.id};
        return XPI_PUSH(checker->context, routes->nodes, made, err);
    }
    if (row->code != XPSC_APT_EDGE_POINT) {
        edge made = {row->line, {row->as.edge.from, row->as.edge.to}, shortest_of(row)};
        return XPI_PUSH(checker->context, routes->edges, made, err);
    }
    if (routes->edges.count)
        routes->edges.items[routes->edges.count - 1].shortest = 0;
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
static void check_numbers(xpi_checker *checker, xpi_routes *routes)
{
    node *nodes = routes->nodes.items;
    size_t kept = 0;
    qsort(nodes, routes->nodes.count, sizeof *nodes, by_id_and_line);
    for (size_t i = 0; i < routes->nodes.count; i++) {
        if (kept && nodes[kept - 1].id == nodes[i].id)
            xpi_find(checker, XPI_RULE_DUPLICATE_NODE, xpi_on_line(checker, nodes[i].line),
                     "node %" PRId32 " is already defined on line %" PRIu64, nodes[i].id,
                     nodes[kept - 1].line);
        else
            nodes[kept++] = nodes[i];
    }
    routes->nodes.count = kept;
}

/* In a pile of nodes any neighbour will do, so the search is short however deep the pile is. */
static const node *find_double(const xpi_routes *routes, const xpi_scaled_frame *frame,
                               size_t index)
{
    enum {
        MOST_NEIGHBOURS = 64
    };
    const node *nodes = routes->nodes.items;
    xpsc_point at = xpi_scaled_project(frame, nodes[index].at);
    xpi_box_search search;
    size_t other;
    xpi_box_search_start(&search, &routes->index, xpi_box_grown(xpi_box_of(at), DOUBLED));
    for (int i = 0; i < MOST_NEIGHBOURS && xpi_box_search_next(&search, &other); i++)
        if (other < index && xpi_distance(at, xpi_scaled_project(frame, nodes[other].at)) < DOUBLED)
            return &nodes[other];
    return NULL;
}

static xpsc_status check_doubles(xpi_checker *checker, xpi_routes *routes, xpsc_error *err)
{
    const node *nodes = routes->nodes.items;
    xpi_scaled_frame frame = xpi_scaled_frame_at(nodes[0].at);
    xpi_box_index_clear(&routes->index);
    for (size_t i = 0; i < routes->nodes.count; i++)
        XPI_TRY(xpi_box_index_add(checker->context, &routes->index,
                                  xpi_box_of(xpi_scaled_project(&frame, nodes[i].at)), err));
    XPI_TRY(xpi_box_index_build(checker->context, &routes->index, XPI_BOXES_SCATTERED, err));
    for (size_t i = 0; i < routes->nodes.count; i++) {
        const node *twin = find_double(routes, &frame, i);
        if (twin)
            xpi_find(checker, XPI_RULE_DOUBLED_NODE, xpi_on_line(checker, nodes[i].line),
                     "node %" PRId32 " is within 1 m of node %" PRId32 " on line %" PRIu64,
                     nodes[i].id, twin->id, twin->line);
    }
    return XPSC_OK;
}

static void check_edge(xpi_checker *checker, const xpi_routes *routes, const edge *e)
{
    xpi_place place = xpi_on_line(checker, e->line);
    const node *ends[2] = {NULL, NULL};
    for (int i = 0; i < 2; i++) {
        node key = {.id = e->ends[i]};
        if (routes->nodes.count)
            ends[i] = bsearch(&key, routes->nodes.items, routes->nodes.count, sizeof key, by_id);
        if (!ends[i] && (i == 0 || e->ends[0] != e->ends[1]))
            xpi_find(checker, XPI_RULE_UNKNOWN_NODE, place,
                     "the edge names node %" PRId32 ", which the airport lacks", key.id);
    }
    if (!ends[0] || !ends[1])
        return;
    double metres = xpi_metres_between(ends[0]->at, ends[1]->at);
    if (metres < e->shortest)
        xpi_find(checker, XPI_RULE_SHORT_EDGE, place,
                 "the edge from node %" PRId32 " to %" PRId32 " is %s m long, and the least for "
                 "its kind is %s m",
                 e->ends[0], e->ends[1], xpi_number(metres, 2).text,
                 xpi_number(e->shortest, 0).text);
}

xpsc_status xpi_routes_finish(xpi_checker *checker, xpi_routes *routes, xpsc_error *err)
{
    if (routes->nodes.count) {
        check_numbers(checker, routes);
        XPI_TRY(check_doubles(checker, routes, err));
    }
    for (size_t i = 0; i < routes->edges.count; i++)
        check_edge(checker, routes, &routes->edges.items[i]);
    routes->nodes.count = routes->edges.count = 0;
    return XPSC_OK;
}

void xpi_routes_free(const xpsc_context *context, xpi_routes *routes)
{
    xpi_free(context, routes->nodes.items);
    xpi_free(context, routes->edges.items);
    xpi_box_index_free(context, &routes->index);
}
