/* Putting the pieces of each airport in order, and leaving out the rows that lost what they need.
 */
#include "build/airports.h"

#include "apt/loadable.h"
#include "io/sink.h"
#include <stdlib.h>

typedef struct ordering {
    xpi_importer *importer;
    xpsc_sink *sink;
    xpsc_text text;
    xpi_apt_history history;
    const xpi_apt_piece *parent; /* The latest piece that is no child. */
    /* Of one airport's taxi network. */
    XPI_ARRAY(xpi_apt_ties) nodes;
    bool has_header, is_new, is_in_order;
    bool edge_is_gone; /* The latest edge was left out, and its children go with it. */
} ordering;

static uint64_t child_order(const xpi_apt_piece *piece)
{
    return piece->ties ? piece->ties->child_order : 0;
}

static int by_order(const void *first, const void *second)
{
    const xpi_apt_piece *a = first, *b = second;
    if (a->airport != b->airport)
        return a->airport < b->airport ? -1 : 1;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    if (a->copy != b->copy)
        return a->copy < b->copy ? -1 : 1;
    if (child_order(a) != child_order(b))
        return child_order(a) < child_order(b) ? -1 : 1;
    return (a->span.start > b->span.start) - (a->span.start < b->span.start);
}

static bool is_child(const xpi_apt_piece *piece)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(piece->code);
    return schema && schema->parents[0];
}

/*
 * A feature that was copied in an editor has the order of its original. The children that name that
 * order stay with the first such parent, and their own copies go to the next.
 */
static void sort_pieces(xpi_apt_piece *first, size_t count)
{
    qsort(first, count, sizeof *first, by_order);
    for (xpi_apt_piece *next = first, *end = first + count; first < end; first = next) {
        uint32_t parents = 0;
        for (; next < end && next->airport == first->airport && next->order == first->order;
             next++) {
            uint64_t order = child_order(next);
            parents += !is_child(next);
            if (!order)
                next->copy = parents - (parents > 0);
            else if (next > first && order != UINT64_MAX && order == child_order(next - 1))
                next->copy = next[-1].copy + (next[-1].copy + 1 < parents);
        }
        if (parents > 1 && child_order(next - 1))
            qsort(first, (size_t)(next - first), sizeof *first, by_order);
    }
}

static int by_id(const void *first, const void *second)
{
    const xpi_apt_ties *a = first, *b = second;
    return (a->nodes[0] > b->nodes[0]) - (a->nodes[0] < b->nodes[0]);
}

static void put_span(const ordering *work, xpi_row_span span)
{
    xpi_put(work->sink, work->text.data + span.start, (size_t)(span.end - span.start));
}

static bool is_edge(int32_t code)
{
    return code == XPSC_APT_ROUTE_EDGE || code == XPSC_APT_TRUCK_EDGE;
}

/* A taxi network has its header, then its nodes, and then its edges with their children. */
static int stage_of(int32_t code)
{
    return xpi_apt_topic_of(code) != XPI_APT_TOPIC_ROUTES ? 0
           : code == XPSC_APT_ROUTES                      ? 1
           : code == XPSC_APT_ROUTE_NODE                  ? 2
                                                          : 3;
}

static xpsc_status survey_network(ordering *work, const xpi_apt_piece *first,
                                  const xpi_apt_piece *end, xpsc_error *err)
{
    int reached = 0;
    work->nodes.count = 0;
    work->has_header = work->is_new = false;
    work->is_in_order = true;
    for (const xpi_apt_piece *piece = first; piece < end; piece++) {
        int stage = stage_of(piece->code);
        work->has_header |= piece->code == XPSC_APT_ROUTES;
        work->is_in_order &= !stage || stage >= reached;
        reached = stage > reached ? stage : reached;
        if (piece->code != XPSC_APT_ROUTE_NODE)
            continue;
        work->is_new |= piece->ties->is_new;
        XPI_TRY(XPI_PUSH(work->importer->context, work->nodes, *piece->ties, err));
    }
    if (work->nodes.count)
        qsort(work->nodes.items, work->nodes.count, sizeof(xpi_apt_ties), by_id);
    for (size_t i = 1; i < work->nodes.count; i++) {
        const xpi_apt_ties *node = &work->nodes.items[i];
        xpi_import_feature about = {.place = node->place, .label = node->label};
        if (by_id(node - 1, node) == 0)
            XPI_TRY(xpi_import_warn(work->importer, err, &about, "duplicate-node",
                                    "give one of them another", "%s has the id %d too",
                                    node[-1].label, (int)node->nodes[0]));
    }
    return XPSC_OK;
}

static const int32_t *missing_node(const ordering *work, const xpi_apt_ties *edge)
{
    for (const int32_t *id = edge->nodes; id < edge->nodes + 2; id++)
        if (!work->nodes.count || !bsearch(&(xpi_apt_ties){.nodes = {*id}}, work->nodes.items,
                                           work->nodes.count, sizeof *edge, by_id))
            return id;
    return NULL;
}

static xpsc_status put_piece(ordering *work, const xpi_apt_piece *piece, xpsc_error *err)
{
    const xpi_apt_ties *ties = piece->ties;
    xpi_import_feature about = {0};
    if (ties)
        about = (xpi_import_feature){.place = ties->place, .label = ties->label};
    const xpi_apt_piece *parent = work->parent;
    if (!is_child(piece))
        work->parent = piece;
    else if (child_order(piece) &&
             !(parent && parent->airport == piece->airport && parent->order == piece->order &&
               xpi_apt_is_child_of(piece->code, parent->code)))
        return xpi_import_warn(work->importer, err, &about, "not-carried",
                               "delete it too, or restore that",
                               "it is left out, since the %s that it belongs to is gone",
                               xpsc_apt_code_name(xpi_apt_schema_of(piece->code)->parents[0]));
    if (is_edge(piece->code)) {
        const int32_t *missing = missing_node(work, ties);
        work->edge_is_gone = missing;
        if (missing)
            return xpi_import_warn(
                work->importer, err, &about, "not-carried", "add the node, or delete the edge",
                "it is left out, since the airport has no route_node %d", (int)*missing);
    } else if (work->edge_is_gone && xpi_apt_is_child_of(piece->code, XPSC_APT_ROUTE_EDGE)) {
        return XPSC_OK;
    }
    xpi_apt_flaw flaw;
    if (xpi_apt_follow_row(&work->history, piece->code, &flaw) && ties)
        return xpi_import_warn(work->importer, err, &about, "not-carried", flaw.remedy,
                               "it is left out, since %s", flaw.cause);
    put_span(work, piece->span);
    return XPSC_OK;
}

static xpsc_status put_network(ordering *work, const xpi_apt_piece *first, const xpi_apt_piece *end,
                               xpsc_error *err)
{
    for (int stage = 1; stage <= 3; stage++)
        for (const xpi_apt_piece *piece = first; piece < end; piece++)
            if (stage_of(piece->code) == stage)
                XPI_TRY(put_piece(work, piece, err));
    return XPSC_OK;
}

static xpsc_status put_airport(ordering *work, const xpi_new_airport *airport,
                               const xpi_apt_piece *first, const xpi_apt_piece *end,
                               xpsc_error *err)
{
    XPI_TRY(survey_network(work, first, end, err));
    xpi_apt_follow_row(&work->history, XPSC_APT_AIRPORT, &(xpi_apt_flaw){0});
    put_span(work, airport->header);
    bool network_has_begun = work->edge_is_gone = false;
    for (const xpi_apt_piece *piece = first; piece < end; piece++) {
        bool of_network = stage_of(piece->code);
        if (of_network && !network_has_begun) {
            network_has_begun = true;
            if (!work->has_header && (work->is_new || (airport->named.file && work->nodes.count)))
                xpi_put_format(work->sink, "%d\n", XPSC_APT_ROUTES);
            if (!work->is_in_order)
                XPI_TRY(put_network(work, piece, end, err));
        }
        if (!of_network || work->is_in_order)
            XPI_TRY(put_piece(work, piece, err));
    }
    xpi_put(work->sink, "\n", 1);
    return XPSC_OK;
}

xpsc_status xpi_put_airports(xpi_importer *importer, xpsc_text text, xpsc_sink *sink,
                             xpsc_error *err)
{
    xpi_apt_builder *apt = importer->apt;
    XPI_TRY(XPI_RESERVE(importer->context, apt->pieces, 1, err));
    sort_pieces(apt->pieces.items, apt->pieces.count);

    ordering work = {.importer = importer, .sink = sink, .text = text};
    const xpi_apt_piece *next = apt->pieces.items, *end = next + apt->pieces.count;
    xpsc_status status = XPSC_OK;
    put_span(&work, apt->preamble);
    for (size_t i = 0; status == XPSC_OK && i < apt->airports.count; i++) {
        const xpi_apt_piece *first = next;
        while (next < end && next->airport == i)
            next++;
        status = put_airport(&work, &apt->airports.items[i], first, next, err);
    }
    xpi_put_format(sink, "%d\n", XPSC_APT_END);
    xpi_free(importer->context, work.nodes.items);
    return status == XPSC_OK ? xpi_sink_status(sink, err) : status;
}
