/* An assembled airport's runways, stands, frequencies and taxi network, made from its rows. */
#include "apt/airport.h"

#include "base/hash.h"
#include "geom/earth.h"
#include <stdio.h>

typedef struct lister {
    xpi_airport *airport;
    xpsc_airport *view;
    const char *file;
    xpsc_error *err;
    bool new_frequencies;
    xpi_hash_index ids; /* Of the nodes. */

    /* The view's lists, each with room for all the rows of its topic. */
    xpsc_apt_metadata *metadata;
    xpsc_airport_runway *runways;
    xpsc_airport_helipad *helipads;
    xpsc_airport_stand *stands;
    xpsc_airport_frequency *frequencies;
    xpsc_airport_node *nodes;
    xpsc_airport_edge *edges;
} lister;

/* Point `array` at room for `count` items, or return. */
#define MAKE(array, count)                                                                         \
    do {                                                                                           \
        (array) = xpi_arena_alloc(work->airport->context, &work->airport->arena, count,            \
                                  sizeof *(array));                                                \
        if (!(array))                                                                              \
            return xpi_fail_memory(work->err);                                                     \
    } while (0)

/* A row's last text has the line's trailing blanks. */
static xpsc_status trim(lister *work, xpsc_text *text)
{
    xpsc_text trimmed = xpi_text_trim(*text);
    if (trimmed.size == text->size)
        return XPSC_OK;
    *text = trimmed;
    return xpi_arena_keep(work->airport->context, &work->airport->arena, text, work->err);
}

/* NaN for points on opposite sides of the Earth. */
static double distance(xpsc_point from, xpsc_point to)
{
    double metres;
    return xpsc_earth_distance(from, to, &metres, NULL) == XPSC_OK ? metres : NAN;
}

/* Row 10 names one end, as "09x" or "27L". The other is half a turn on, and on the other side. */
static xpsc_status name_old_ends(lister *work, xpsc_text id, xpsc_airport_runway_end ends[2])
{
    char other[16] = "";
    int number = 0;
    size_t digits = 0;
    while (id.size > 1 && id.data[id.size - 1] == 'x')
        id.size--;
    for (; digits < id.size && digits < 2 && id.data[digits] >= '0' && id.data[digits] <= '9';
         digits++)
        number = 10 * number + id.data[digits] - '0';
    const char *side = digits < id.size ? id.data + digits : "";
    if (number >= 1 && number <= 36)
        snprintf(other, sizeof other, "%02d%.1s", (number + 17) % 36 + 1,
                 *side == 'L'   ? "R"
                 : *side == 'R' ? "L"
                                : side);
    ends[0].id = id;
    ends[1].id = xpsc_text_of(other);
    XPI_TRY(xpi_arena_keep(work->airport->context, &work->airport->arena, &ends[0].id, work->err));
    return xpi_arena_keep(work->airport->context, &work->airport->arena, &ends[1].id, work->err);
}

static xpsc_airport_runway_end end_of(const xpsc_apt_row *row, size_t index)
{
    if (row->code == XPSC_APT_RUNWAY) {
        const xpsc_apt_runway_end *end = &row->as.runway.ends[index];
        return (xpsc_airport_runway_end){end->id, xpi_apt_point_of(end->at), 0, end->displaced,
                                         end->overrun};
    }
    if (row->code == XPSC_APT_WATER_RUNWAY)
        return (xpsc_airport_runway_end){.id = row->as.water_runway.ends[index].id,
                                         .at =
                                             xpi_apt_point_of(row->as.water_runway.ends[index].at)};

    const xpsc_apt_old_runway *old = &row->as.old_runway;
    xpsc_frame frame = xpi_frame_at(xpi_apt_point_of(old->at));
    xpsc_point ahead = {sin(old->heading * XPI_RADIANS), cos(old->heading * XPI_RADIANS)};
    double along = (index ? 0.5 : -0.5) * old->length_ft * XPI_METRES_PER_FOOT;
    return (xpsc_airport_runway_end){
        .at = xpsc_frame_unproject(&frame, xpi_times(ahead, along)),
        .displaced =
            (index ? old->displaced_ft.other : old->displaced_ft.named) * XPI_METRES_PER_FOOT,
        .overrun = (index ? old->overrun_ft.other : old->overrun_ft.named) * XPI_METRES_PER_FOOT,
    };
}

static xpsc_status add_runway(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_row *row = &source->row;
    xpsc_airport_runway *runway = &work->runways[work->view->runway_count++];
    *runway = (xpsc_airport_runway){.ends = {end_of(row, 0), end_of(row, 1)}, .source = source};
    runway->length = distance(runway->ends[0].at, runway->ends[1].at);
    for (size_t i = 0; i < 2; i++) {
        xpsc_frame frame = xpi_frame_at(runway->ends[i].at);
        xpsc_point ahead = xpsc_frame_project(&frame, runway->ends[1 - i].at);
        runway->ends[i].heading = fmod(atan2(ahead.x, ahead.y) / XPI_RADIANS + 360, 360);
    }
    if (row->code != XPSC_APT_OLD_RUNWAY) {
        bool water = row->code == XPSC_APT_WATER_RUNWAY;
        runway->width = water ? row->as.water_runway.width : row->as.runway.width;
        runway->surface = water ? XPI_APT_WATER : row->as.runway.surface;
        return XPSC_OK;
    }
    runway->width = row->as.old_runway.width_ft * XPI_METRES_PER_FOOT;
    runway->surface = row->as.old_runway.surface;
    return name_old_ends(work, row->as.old_runway.id, runway->ends);
}

static xpsc_status add_helipad(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_helipad *pad = &source->row.as.helipad;
    const xpsc_apt_old_runway *old = &source->row.as.old_runway;
    xpsc_airport_helipad *made = &work->helipads[work->view->helipad_count++];
    if (source->row.code == XPSC_APT_HELIPAD) {
        *made = (xpsc_airport_helipad){
            pad->id, xpi_apt_point_of(pad->at), pad->heading, pad->length, pad->width, pad->surface,
            source};
        return XPSC_OK;
    }
    *made = (xpsc_airport_helipad){old->id,
                                   xpi_apt_point_of(old->at),
                                   old->heading,
                                   old->length_ft * XPI_METRES_PER_FOOT,
                                   old->width_ft * XPI_METRES_PER_FOOT,
                                   old->surface,
                                   source};
    made->id.size -= made->id.data[made->id.size - 1] == 'x';
    return xpi_arena_keep(work->airport->context, &work->airport->arena, &made->id, work->err);
}

static xpsc_status add_stand(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_old_start *old = &source->row.as.old_start;
    xpsc_apt_start start = source->row.as.start;
    xpsc_apt_start_use use = {{"", 0}, {"", 0}, {"", 0}};
    if (source->row.code == XPSC_APT_OLD_START)
        start = (xpsc_apt_start){old->at, old->heading, xpsc_text_of("misc"), xpsc_text_of("all"),
                                 old->name};
    for (size_t i = 0; i < source->child_count; i++)
        if (source->children[i].code == XPSC_APT_START_USE)
            use = source->children[i].as.start_use;
    XPI_TRY(trim(work, &start.name));
    XPI_TRY(trim(work, &use.airlines));
    work->stands[work->view->stand_count++] =
        (xpsc_airport_stand){start.name,     xpi_apt_point_of(start.at),
                             start.heading,  start.type,
                             start.aircraft, use.size,
                             use.operation,  use.airlines,
                             source};
    return XPSC_OK;
}

static xpsc_status add_frequency(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_row *row = &source->row;
    bool old = row->code < XPSC_APT_FREQUENCY;
    if (old && work->new_frequencies)
        return XPSC_OK;
    xpsc_airport_frequency *made = &work->frequencies[work->view->frequency_count++];
    *made = (xpsc_airport_frequency){(xpsc_apt_service)(row->code % 10),
                                     (int64_t)row->as.frequency.frequency * (old ? 10 : 1),
                                     row->as.frequency.name, source};
    return trim(work, &made->name);
}

/* Of nodes that share an ID, edges lead to the first. */
static bool find_node(const lister *work, int32_t id, size_t *place)
{
    xpi_hash_probe probe = xpi_hash_find(&work->ids, xpi_hash(0, &id, sizeof id));
    for (uint32_t number; xpi_hash_next(&work->ids, &probe, &number);) {
        *place = number;
        if (work->nodes[number].id == id)
            return true;
    }
    return false;
}

static xpsc_status add_node(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_route_node *node = &source->row.as.route_node;
    size_t place = work->view->node_count++, earlier;
    work->nodes[place] = (xpsc_airport_node){.id = node->id,
                                             .at = xpi_apt_point_of(node->at),
                                             .usage = node->usage,
                                             .name = node->name,
                                             .source = source};
    if (!find_node(work, node->id, &earlier))
        XPI_TRY(xpi_hash_add(work->airport->context, &work->ids,
                             xpi_hash(0, &node->id, sizeof node->id), place, work->err));
    return trim(work, &work->nodes[place].name);
}

static xpsc_status add_edge(lister *work, const xpsc_airport_row *source)
{
    const xpsc_apt_edge *given = &source->row.as.edge;
    xpsc_airport_edge edge = {.one_way = xpsc_text_is(given->direction, "oneway"),
                              .for_trucks = source->row.code == XPSC_APT_TRUCK_EDGE,
                              .kind = given->kind,
                              .name = given->name,
                              .source = source};
    xpsc_apt_active_zone *zones;
    xpsc_point *points;
    bool starts = find_node(work, given->from, &edge.from);
    if (!starts || !find_node(work, given->to, &edge.to))
        return xpi_warn(work->airport->context, work->err,
                        xpi_at_line(work->file, source->row.line, 1), "unknown-node",
                        "add the node, or correct or delete the edge",
                        "the airport has no node %d, so this edge is left out",
                        (int)(starts ? given->to : given->from));

    MAKE(points, source->child_count + 2);
    MAKE(zones, source->child_count);
    points[edge.point_count++] = work->nodes[edge.from].at;
    for (size_t i = 0; i < source->child_count; i++) {
        const xpsc_apt_row *child = &source->children[i];
        if (child->code == XPSC_APT_EDGE_POINT)
            points[edge.point_count++] = xpi_apt_point_of(child->as.edge_point.at);
        else if (child->code == XPSC_APT_ACTIVE_ZONE)
            zones[edge.zone_count++] = child->as.active_zone;
    }
    points[edge.point_count++] = work->nodes[edge.to].at;
    for (size_t i = 1; i < edge.point_count; i++)
        edge.length += distance(points[i - 1], points[i]);
    edge.points = points;
    edge.zones = zones;
    XPI_TRY(trim(work, &edge.name));
    work->nodes[edge.from].edge_count++;
    work->nodes[edge.to].edge_count += edge.to != edge.from;
    work->edges[work->view->edge_count++] = edge;
    return XPSC_OK;
}

/* Tell each node of its edges, which it has counted. */
static xpsc_status link_nodes(lister *work)
{
    size_t *links;
    MAKE(links, 2 * work->view->edge_count);
    for (size_t i = 0, used = 0; i < work->view->node_count; i++) {
        work->nodes[i].edges = links + used;
        used += work->nodes[i].edge_count;
        work->nodes[i].edge_count = 0;
    }
    for (size_t i = 0; i < work->view->edge_count; i++) {
        xpsc_airport_node *from = &work->nodes[work->edges[i].from],
                          *to = &work->nodes[work->edges[i].to];
        links[(size_t)(from->edges - links) + from->edge_count++] = i;
        if (to != from)
            links[(size_t)(to->edges - links) + to->edge_count++] = i;
    }
    return XPSC_OK;
}

static xpsc_status add_row(lister *work, const xpsc_airport_row *source)
{
    int32_t code = xpi_apt_modern_code(&source->row);
    switch (code) {
    case XPSC_APT_METADATA:
        work->metadata[work->view->metadata_count] = source->row.as.metadata;
        return trim(work, &work->metadata[work->view->metadata_count++].value);
    case XPSC_APT_RUNWAY:
    case XPSC_APT_WATER_RUNWAY:
        return add_runway(work, source);
    case XPSC_APT_HELIPAD:
        return add_helipad(work, source);
    case XPSC_APT_START:
        return add_stand(work, source);
    case XPSC_APT_ROUTE_NODE:
        return add_node(work, source);
    default:
        return xpi_apt_topic_of(code) == XPI_APT_TOPIC_FREQUENCIES ? add_frequency(work, source)
                                                                   : XPSC_OK;
    }
}

static xpsc_status make_lists(lister *work)
{
    xpsc_airport *view = work->view;
    size_t counts[XPI_APT_TOPIC_COUNT] = {0};
    for (size_t i = 0; i < view->row_count; i++) {
        const xpsc_apt_row *row = &view->rows[i].row;
        xpi_apt_topic topic = xpi_apt_topic_of(xpi_apt_modern_code(row));
        counts[topic]++;
        work->new_frequencies |=
            topic == XPI_APT_TOPIC_FREQUENCIES && row->code >= XPSC_APT_FREQUENCY;
    }
    MAKE(work->metadata, counts[XPI_APT_TOPIC_METADATA]);
    MAKE(work->runways, counts[XPI_APT_TOPIC_RUNWAYS]);
    MAKE(work->helipads, counts[XPI_APT_TOPIC_HELIPADS]);
    MAKE(work->stands, counts[XPI_APT_TOPIC_STARTS]);
    MAKE(work->frequencies, counts[XPI_APT_TOPIC_FREQUENCIES]);
    MAKE(work->nodes, counts[XPI_APT_TOPIC_ROUTES]);
    MAKE(work->edges, counts[XPI_APT_TOPIC_ROUTES]);
    view->metadata = work->metadata;
    view->runways = work->runways;
    view->helipads = work->helipads;
    view->stands = work->stands;
    view->frequencies = work->frequencies;
    view->nodes = work->nodes;
    view->edges = work->edges;

    for (size_t i = 0; i < view->row_count; i++)
        XPI_TRY(add_row(work, &view->rows[i]));
    /* An edge may come before its nodes. */
    for (size_t i = 0; i < view->row_count; i++)
        if (view->rows[i].row.code == XPSC_APT_ROUTE_EDGE ||
            view->rows[i].row.code == XPSC_APT_TRUCK_EDGE)
            XPI_TRY(add_edge(work, &view->rows[i]));
    return link_nodes(work);
}

xpsc_status xpi_airport_list(xpi_airport *airport, const char *file, xpsc_error *err)
{
    lister work = {.airport = airport, .view = &airport->view, .file = file, .err = err};
    xpsc_status status = make_lists(&work);
    xpi_free(airport->context, work.ids.slots);
    return status;
}
