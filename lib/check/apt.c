/* Walking an apt.dat: its structure, its airports and its features. */
#include "check/airport.h"

#include "base/text.h"

#define SHORTEST_SIDE 0.1 /* Metres. */

typedef struct walk {
    xpi_checker *checker;
    xpi_names airports;
    xpi_checked_airport airport;
    uint64_t last_line;
    bool ended, stray_found;
    /* The line of the latest row of each code; a row 10 counts as the row that replaced it. */
    uint64_t latest[XPI_APT_LAST_CODE + 1];
} walk;

static bool airport_has(const walk *w, int32_t code)
{
    return w->latest[code] > w->airport.is.line;
}

static xpsc_status finish_airport(walk *w, xpsc_error *err)
{
    xpi_checker *checker = w->checker;
    xpi_checked_airport *airport = &w->airport;
    xpsc_text id = xpi_id_of(airport);
    xpi_place place = xpi_on_line(checker, w->airport.is.line);
    if (!w->airport.is.line)
        return XPSC_OK;

    int32_t needed = w->airport.is.code == XPSC_APT_AIRPORT    ? XPSC_APT_RUNWAY
                     : w->airport.is.code == XPSC_APT_HELIPORT ? XPSC_APT_HELIPAD
                                                               : XPSC_APT_WATER_RUNWAY;
    if (!airport_has(w, needed))
        xpi_find(checker, XPI_RULE_NO_RUNWAY, place, "%.*s has no %s", XPI_QUOTE(id),
                 needed == XPSC_APT_WATER_RUNWAY ? "water runway" : xpsc_apt_code_name(needed));
    if (checker->options.gateway && airport_has(w, XPSC_APT_RUNWAY) &&
        !airport_has(w, XPSC_APT_BOUNDARY))
        xpi_find(checker, XPI_RULE_NO_BOUNDARY, place, "%.*s has a runway but no boundary",
                 XPI_QUOTE(id));
    if (airport_has(w, XPSC_APT_TRUCK_PARKING) && !airport_has(w, XPSC_APT_TRUCK_EDGE))
        xpi_find(checker, XPI_RULE_NO_TRUCK_ROUTE,
                 xpi_on_line(checker, w->latest[XPSC_APT_TRUCK_PARKING]),
                 "%.*s has truck parking but no route for vehicles", XPI_QUOTE(id));
    if (checker->options.gateway && airport_has(w, XPSC_APT_TRUCK_EDGE) &&
        !airport_has(w, XPSC_APT_TRUCK_PARKING))
        xpi_find_on(
            airport, NO_TRUCKS, w->latest[XPSC_APT_TRUCK_EDGE],
            "%.*s has routes for vehicles but no parking, so it gets none, not even for pushback",
            XPI_QUOTE(id));
    xpi_finish_metadata(airport);
    xpi_finish_flows(airport);
    xpi_finish_runways(airport);
    xpi_finish_frequencies(airport);
    XPI_TRY(xpi_finish_starts(airport, err));
    XPI_TRY(xpi_finish_routes(airport, err));
    return xpi_finish_site(airport, err);
}

/* Empty the airport's arrays, and perhaps free them. */
static void forget(xpi_checked_airport *airport, bool for_good)
{
    const xpsc_context *context = airport->checker->context;
#define FORGET(array)                                                                              \
    (airport->array.count = 0, for_good ? xpi_free(context, airport->array.items) : (void)0)
    FORGET(id), FORGET(strips), FORGET(mentions), FORGET(nodes), FORGET(edges), FORGET(zones);
    FORGET(stands), FORGET(cabins), FORGET(channels), FORGET(parts), FORGET(points);
#undef FORGET
    xpi_names_free(context, &airport->runway_names);
    xpi_names_free(context, &airport->flow_names);
    if (for_good)
        xpi_box_index_free(context, &airport->index);
}

static xpsc_status begin_airport(walk *w, const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_checker *checker = w->checker;
    xpsc_text id = xpi_apt_airport_id(row);
    uint64_t earlier = 0;
    XPI_TRY(finish_airport(w, err));
    forget(&w->airport, false);
    w->airport.is = (struct xpi_airport_facts){xpi_apt_written_code(row), row->line,
                                               .towered = row->code != XPSC_APT_OPAQUE &&
                                                          row->as.airport.tower};
    XPI_TRY(xpi_bytes_append(checker->context, &w->airport.id, id.data, id.size, err));
    if (id.size)
        XPI_TRY(xpi_names_add(checker->context, &w->airports, id, row->line, &earlier, err));
    if (earlier)
        xpi_find(checker, XPI_RULE_DUPLICATE_AIRPORT, xpi_on_line(checker, row->line),
                 "%.*s is already defined on line %" PRIu64, XPI_QUOTE(id), earlier);
    if (row->code != XPSC_APT_OPAQUE)
        xpi_check_names(&w->airport, row);
    return XPSC_OK;
}

static void check_parent(walk *w, int32_t code, uint64_t line)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    xpi_place place = xpi_on_line(w->checker, line);
    uint64_t parent = xpi_apt_latest_parent(code, w->latest);
    parent = parent > w->airport.is.line ? parent : w->airport.is.line;

    if (schema->parents[0] && parent == w->airport.is.line)
        xpi_find(w->checker, XPI_RULE_NO_PARENT, place,
                 "row %" PRId32 " (%s) belongs to a row %d (%s), and the airport has none so far",
                 code, schema->name, schema->parents[0], xpsc_apt_code_name(schema->parents[0]));
    else if (schema->single && w->latest[code] > parent)
        xpi_find(w->checker, XPI_RULE_REPEATED_ROW, place,
                 "row %" PRId32 " (%s) repeats the one on line %" PRIu64, code, schema->name,
                 w->latest[code]);
}

static xpsc_status check_member(xpi_checked_airport *airport, const xpsc_apt_row *row,
                                xpsc_error *err)
{
    xpi_check_values(airport, row);
    if (!airport->is.line)
        return XPSC_OK;
    XPI_TRY(xpi_site_add_row(airport, row, err));
    switch (xpi_apt_topic_of(row->code)) {
    case XPI_APT_TOPIC_RUNWAYS:
    case XPI_APT_TOPIC_HELIPADS:
        return row->code == XPSC_APT_OLD_RUNWAY || row->code == XPSC_APT_RUNWAY_MARKINGS
                   ? XPSC_OK
                   : xpi_check_runway(airport, row, err);
    case XPI_APT_TOPIC_ROUTES:
        return xpi_check_route(airport, row, err);
    case XPI_APT_TOPIC_FLOWS:
        return xpi_check_flow(airport, row, err);
    case XPI_APT_TOPIC_FREQUENCIES:
        return xpi_check_frequency(airport, row, err);
    case XPI_APT_TOPIC_STARTS:
    case XPI_APT_TOPIC_JETWAYS:
        return row->code == XPSC_APT_JETWAY_OBJECT ? XPSC_OK : xpi_check_start(airport, row, err);
    case XPI_APT_TOPIC_SIGNS:
        xpi_check_sign(airport, row);
        return XPSC_OK;
    case XPI_APT_TOPIC_METADATA:
        xpi_check_metadata(airport, row);
        return XPSC_OK;
    default:
        if (row->code == XPSC_APT_TRUCK_OBJECT && airport->checker->options.gateway)
            xpi_find_on(airport, GATEWAY_ITEM, row->line, "the Gateway takes no custom truck");
        return XPSC_OK;
    }
}

/* The reader has reported a malformed row. It still stands as a parent, to keep to one finding. */
static xpsc_status check_row(walk *w, const xpsc_apt_row *row, xpsc_error *err)
{
    int32_t code = xpi_apt_written_code(row);
    xpi_apt_role role = xpi_apt_role_of(code);
    w->last_line = row->line > w->last_line ? row->line : w->last_line;
    if (w->ended || !xpi_apt_schema_of(code) || role == XPI_APT_ROLE_NODE)
        return XPSC_OK;
    w->ended = role == XPI_APT_ROLE_END;
    if (w->ended)
        return XPSC_OK;
    if (role == XPI_APT_ROLE_AIRPORT)
        return begin_airport(w, row, err);

    if (!w->airport.is.line && !w->stray_found) {
        w->stray_found = true;
        xpi_find(w->checker, XPI_RULE_NO_AIRPORT, xpi_on_line(w->checker, row->line),
                 "row %" PRId32 " (%s) belongs to no airport, nor does any up to the first", code,
                 xpsc_apt_code_name(code));
    }
    check_parent(w, code, row->line);
    w->latest[code] = row->line;
    if (row->code == XPSC_APT_OLD_RUNWAY)
        w->latest[xpi_apt_modern_code(row)] = row->line;
    w->airport.is.unclear_runways |= xpi_apt_topic_of(code) == XPI_APT_TOPIC_RUNWAYS &&
                                     (row->code == XPSC_APT_OPAQUE || code == XPSC_APT_OLD_RUNWAY);
    return row->code == XPSC_APT_OPAQUE ? XPSC_OK : check_member(&w->airport, row, err);
}

static void check_gateway_boundary(xpi_checker *checker, const xpi_subject *ring)
{
    const double least = 30;
    bool curved = false, dense = false;
    xpsc_segment side;
    for (size_t cursor = 0; xpi_next_segment(ring->path, &cursor, &side);) {
        xpi_place place = xpi_on_line(checker, ring->lines[side.index]);
        double metres = xpi_metres_between(side.curve.p0, side.curve.p3);
        if (side.curved && !curved)
            xpi_find(checker, XPI_RULE_CURVED_BOUNDARY, place, "the boundary has curves");
        if (metres < least && !dense)
            xpi_find(checker, XPI_RULE_DENSE_BOUNDARY, place,
                     "the boundary has vertices %s m apart", xpi_number(metres, 2).text);
        curved |= side.curved;
        dense |= metres < least;
    }
}

static xpsc_status check_chain(xpi_checker *checker, const xpsc_apt_feature *feature, size_t index,
                               xpsc_error *err)
{
    int32_t code = xpi_apt_written_code(&feature->header);
    bool area = code == XPSC_APT_PAVEMENT || code == XPSC_APT_BOUNDARY;
    xpi_subject chain = {
        .path = feature->paths[index],
        .noun = !area   ? "a chain"
                : index ? "a hole"
                        : "the outline",
        .owner = !area                       ? "the line"
                 : code == XPSC_APT_PAVEMENT ? "the pavement"
                                             : "the boundary",
        .place = xpi_on_line(checker, feature->header.line),
        .lines = feature->lines[index],
    };
    if (!xpi_check_vertices(checker, &chain, area ? 3 : 2) || !area)
        return XPSC_OK;
    if (!chain.path.closed) {
        xpi_find(checker, XPI_RULE_OPEN_RING,
                 xpi_on_line(checker, chain.lines[chain.path.count - 1]),
                 "%s of %s ends as an open string", chain.noun, chain.owner);
        return XPSC_OK;
    }
    if (checker->options.gateway && code == XPSC_APT_BOUNDARY)
        check_gateway_boundary(checker, &chain);
    return xpi_check_ring(checker, &chain, index > 0, SHORTEST_SIDE, err);
}

static xpsc_status check_feature(walk *w, const xpsc_apt_feature *feature, xpsc_error *err)
{
    xpi_checker *checker = w->checker;
    const xpsc_apt_row *header = &feature->header;
    XPI_TRY(check_row(w, header, err));
    if (feature->encoding == XPSC_ENCODING_VC)
        xpi_check_encoding(checker, xpi_on_line(checker, header->line), "the file has V/C curves");
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        if (path.count == 0)
            continue;
        w->last_line =
            feature
                ->lines[i][path.count - (path.points[path.count - 1].role == XPSC_CONTROL ? 3 : 1)];
        XPI_TRY(check_chain(checker, feature, i, err));
        xpi_part_role role = i > 0                               ? XPI_PART_NEAR
                             : header->code == XPSC_APT_BOUNDARY ? XPI_PART_BOUNDARY
                             : header->code == XPSC_APT_PAVEMENT ? XPI_PART_INSIDE
                                                                 : XPI_PART_NEAR;
        if (w->airport.is.line && header->code > 0)
            XPI_TRY(xpi_site_add(&w->airport, role, header, path, err));
    }
    for (size_t i = 0; i < feature->other_count; i++)
        XPI_TRY(check_row(w, &feature->others[i], err));
    return XPSC_OK;
}

xpsc_status xpi_check_apt(xpi_checker *checker, xpsc_source *source, xpsc_error *err)
{
    const xpsc_context *context = checker->context;
    xpsc_apt_read_options options = {.size = sizeof options, .keep_going = true};
    xpsc_apt_reader *reader;
    XPI_TRY(xpsc_apt_reader_new(source, &options, &reader, err));
    walk w = {.checker = checker, .airport.checker = checker};
    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    xpsc_status status = XPSC_OK;
    xpi_check_path(checker, NULL);
    while (status == XPSC_OK &&
           (status = xpsc_apt_next_feature(reader, &feature, &row, err)) == XPSC_OK) {
        w.airport.version = xpsc_apt_reader_version(reader);
        status = feature ? check_feature(&w, feature, err) : check_row(&w, row, err);
    }
    if (status == XPSC_END && (status = finish_airport(&w, err)) == XPSC_OK && !w.ended)
        xpi_find(checker, XPI_RULE_MISSING_END, xpi_on_line(checker, w.last_line),
                 "the file ends without row 99");
    xpsc_apt_reader_free(reader);
    xpi_names_free(context, &w.airports);
    forget(&w.airport, true);
    return status;
}
