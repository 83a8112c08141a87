/* Walking an apt.dat: its structure, its airports and its features. */
#include "check/airport.h"

#include "base/text.h"

#define SHORTEST_SIDE 0.1 /* Metres. */
#define LONGEST_NAME 30

typedef struct walk {
    xpi_checker *checker;
    xpi_names airports, runways;
    xpi_routes routes;
    xpi_site site;
    xpi_bytes id;
    int32_t airport_code;
    uint64_t airport_line; /* 0 before the first. */
    uint64_t last_line;
    bool ended, stray_found, vc_found;
    /* The line of the latest row of each code; a row 10 counts as the row that replaced it. */
    uint64_t latest[XPI_APT_LAST_CODE + 1];
} walk;

static bool airport_has(const walk *w, int32_t code)
{
    return w->latest[code] > w->airport_line;
}

static xpsc_status finish_airport(walk *w, xpsc_error *err)
{
    xpi_checker *checker = w->checker;
    xpsc_text id = {w->id.items, w->id.count};
    xpi_place place = xpi_on_line(checker, w->airport_line);
    if (!w->airport_line)
        return XPSC_OK;

    int32_t needed = w->airport_code == XPSC_APT_AIRPORT    ? XPSC_APT_RUNWAY
                     : w->airport_code == XPSC_APT_HELIPORT ? XPSC_APT_HELIPAD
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
    xpi_names_free(checker->context, &w->runways);
    XPI_TRY(xpi_routes_finish(checker, &w->routes, err));
    return xpi_site_finish(checker, &w->site, id, w->airport_line, err);
}

static bool is_alphanumeric(xpsc_text text)
{
    for (size_t i = 0; i < text.size; i++) {
        int c = (unsigned char)text.data[i], letter = c | 0x20;
        if (!(c >= '0' && c <= '9') && !(letter >= 'a' && letter <= 'z'))
            return false;
    }
    return true;
}

static size_t count_characters(xpsc_text text)
{
    char scratch[XPI_ESCAPED_MAX];
    size_t count = 0;
    for (; text.size; count++)
        xpi_escape_next(&text, XPSC_ESCAPE_TERMINAL, scratch);
    return count;
}

static void check_names(xpi_checker *checker, const xpsc_apt_row *row)
{
    xpi_place place = xpi_on_line(checker, row->line);
    xpsc_text id = row->as.airport.id, name = xpi_text_trim(row->as.airport.name);
    if (!is_alphanumeric(id))
        xpi_find(checker, XPI_RULE_AIRPORT_ID, place, "the ID '%.*s' has other characters",
                 XPI_QUOTE(id));
    if (name.size == 0)
        xpi_find(checker, XPI_RULE_AIRPORT_NAME, place, "%.*s has no name", XPI_QUOTE(id));
    else if (name.size > LONGEST_NAME && count_characters(name) > LONGEST_NAME)
        xpi_find(checker, XPI_RULE_AIRPORT_NAME, place, "the name of %.*s has %zu characters",
                 XPI_QUOTE(id), count_characters(name));
}

static xpsc_status begin_airport(walk *w, const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_checker *checker = w->checker;
    xpsc_text id = xpi_apt_airport_id(row);
    uint64_t earlier = 0;
    XPI_TRY(finish_airport(w, err));
    w->airport_code = xpi_apt_written_code(row);
    w->airport_line = row->line;
    w->id.count = 0;
    XPI_TRY(xpi_bytes_append(checker->context, &w->id, id.data, id.size, err));
    if (id.size)
        XPI_TRY(xpi_names_add(checker->context, &w->airports, id, row->line, &earlier, err));
    if (earlier)
        xpi_find(checker, XPI_RULE_DUPLICATE_AIRPORT, xpi_on_line(checker, row->line),
                 "%.*s is already defined on line %" PRIu64, XPI_QUOTE(id), earlier);
    if (row->code != XPSC_APT_OPAQUE)
        check_names(checker, row);
    return XPSC_OK;
}

static void check_parent(walk *w, int32_t code, uint64_t line)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    xpi_place place = xpi_on_line(w->checker, line);
    uint64_t parent = xpi_apt_latest_parent(code, w->latest);
    parent = parent > w->airport_line ? parent : w->airport_line;

    if (schema->parents[0] && parent == w->airport_line)
        xpi_find(w->checker, XPI_RULE_NO_PARENT, place,
                 "row %" PRId32 " (%s) belongs to a row %d (%s), and the airport has none so far",
                 code, schema->name, schema->parents[0], xpsc_apt_code_name(schema->parents[0]));
    else if (schema->single && w->latest[code] > parent)
        xpi_find(w->checker, XPI_RULE_REPEATED_ROW, place,
                 "row %" PRId32 " (%s) repeats the one on line %" PRIu64, code, schema->name,
                 w->latest[code]);
}

static xpsc_status check_member(walk *w, const xpsc_apt_row *row, xpsc_error *err)
{
    xpi_check_values(w->checker, row);
    if (!w->airport_line)
        return XPSC_OK;
    XPI_TRY(xpi_site_add_row(w->checker, &w->site, row, err));
    switch (row->code) {
    case XPSC_APT_OLD_RUNWAY:
        w->latest[xpi_apt_modern_code(row)] = row->line;
        return XPSC_OK;
    case XPSC_APT_RUNWAY:
    case XPSC_APT_WATER_RUNWAY:
    case XPSC_APT_HELIPAD:
        return xpi_check_runway(w->checker, &w->runways, row, err);
    case XPSC_APT_ROUTE_NODE:
    case XPSC_APT_ROUTE_EDGE:
    case XPSC_APT_EDGE_POINT:
    case XPSC_APT_TRUCK_EDGE:
        return xpi_routes_add(w->checker, &w->routes, row, err);
    default:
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

    if (!w->airport_line && !w->stray_found) {
        w->stray_found = true;
        xpi_find(w->checker, XPI_RULE_NO_AIRPORT, xpi_on_line(w->checker, row->line),
                 "row %" PRId32 " (%s) belongs to no airport, nor does any up to the first", code,
                 xpsc_apt_code_name(code));
    }
    check_parent(w, code, row->line);
    w->latest[code] = row->line;
    return row->code == XPSC_APT_OPAQUE ? XPSC_OK : check_member(w, row, err);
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
        .owner = xpsc_text_of(!area                       ? "the line"
                              : code == XPSC_APT_PAVEMENT ? "the pavement"
                                                          : "the boundary"),
        .place = xpi_on_line(checker, feature->header.line),
        .lines = feature->lines[index],
    };
    if (!xpi_check_vertices(checker, &chain, area ? 3 : 2) || !area)
        return XPSC_OK;
    if (!chain.path.closed) {
        xpi_find(checker, XPI_RULE_OPEN_RING,
                 xpi_on_line(checker, chain.lines[chain.path.count - 1]),
                 "%s of %s ends as an open string", chain.noun, chain.owner.data);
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
    if (checker->options.gateway && feature->encoding == XPSC_ENCODING_VC && !w->vc_found) {
        w->vc_found = true;
        xpi_find(checker, XPI_RULE_GATEWAY_ENCODING, xpi_on_line(checker, header->line),
                 "the file has V/C curves, which X-Plane does not load");
    }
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
        if (w->airport_line && header->code > 0)
            XPI_TRY(xpi_site_add(checker, &w->site, role, header, path, err));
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
    walk w = {.checker = checker};
    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    xpsc_status status = XPSC_OK;
    xpi_check_path(checker, NULL);
    while (status == XPSC_OK &&
           (status = xpsc_apt_next_feature(reader, &feature, &row, err)) == XPSC_OK)
        status = feature ? check_feature(&w, feature, err) : check_row(&w, row, err);
    if (status == XPSC_END && (status = finish_airport(&w, err)) == XPSC_OK && !w.ended)
        xpi_find(checker, XPI_RULE_MISSING_END, xpi_on_line(checker, w.last_line),
                 "the file ends without row 99");
    xpsc_apt_reader_free(reader);
    xpi_names_free(context, &w.airports);
    xpi_names_free(context, &w.runways);
    xpi_routes_free(context, &w.routes);
    xpi_site_free(context, &w.site);
    xpi_free(context, w.id.items);
    return status;
}
