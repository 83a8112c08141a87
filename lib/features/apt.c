/* An apt.dat's rows and chains as features. */
#include "features/reader.h"

#include "apt/schema.h"
#include "base/digits.h"
#include "geom/segments.h"

static xpsc_text text_of_bytes(const xpi_bytes *bytes)
{
    return (xpsc_text){bytes->items, bytes->count};
}

static xpsc_status begin_airport(xpsc_feature_reader *reader, const xpsc_apt_row *row,
                                 xpsc_error *err)
{
    if (reader->one_airport && reader->in_airport) {
        reader->ended = true;
        return XPSC_END;
    }
    reader->in_airport = true;
    reader->feature.kind = XPSC_FEATURE_AIRPORT;
    reader->nodes.count = reader->airport.count = 0;
    xpi_free(reader->context, reader->node_index.slots);
    reader->node_index = (xpi_hash_index){0};
    xpsc_text id = xpi_apt_airport_id(row);
    return xpi_bytes_append(reader->context, &reader->airport, id.data, id.size, err);
}

static xpi_route_node *find_node(const xpsc_feature_reader *reader, int32_t id)
{
    xpi_hash_probe probe = xpi_hash_find(&reader->node_index, xpi_hash(0, &id, sizeof id));
    for (uint32_t number; xpi_hash_next(&reader->node_index, &probe, &number);)
        if (reader->nodes.items[number].id == id)
            return &reader->nodes.items[number];
    return NULL;
}

/* Of several nodes with one ID, the last counts. */
static xpsc_status add_node(xpsc_feature_reader *reader, int32_t id, xpsc_error *err)
{
    xpi_route_node node = {id, xpi_place_of(reader->points)}, *known = find_node(reader, id);
    if (known) {
        *known = node;
        return XPSC_OK;
    }
    XPI_TRY(XPI_PUSH(reader->context, reader->nodes, node, err));
    return xpi_hash_add(reader->context, &reader->node_index, xpi_hash(0, &id, sizeof id),
                        reader->nodes.count - 1, err);
}

static void join_nodes(xpsc_feature_reader *reader, const xpsc_apt_edge *edge)
{
    const xpi_route_node *from = find_node(reader, edge->from), *to = find_node(reader, edge->to);
    if (!from || !to)
        return;
    reader->points[0] = (xpsc_path_point){.x = from->at.x, .y = from->at.y};
    reader->points[1] = (xpsc_path_point){.x = to->at.x, .y = to->at.y};
    reader->feature.kind = XPSC_FEATURE_ROUTE;
    xpi_feature_shape(reader, XPSC_GEOMETRY_LINES, 2);
}

static xpsc_status name_after_ends(xpsc_feature_reader *reader, xpsc_text first, xpsc_text second,
                                   xpsc_error *err)
{
    reader->name.count = 0;
    XPI_TRY(xpi_bytes_append(reader->context, &reader->name, first.data, first.size, err));
    XPI_TRY(xpi_bytes_append(reader->context, &reader->name, "/", 1, err));
    XPI_TRY(xpi_bytes_append(reader->context, &reader->name, second.data, second.size, err));
    reader->feature.name = text_of_bytes(&reader->name);
    return XPSC_OK;
}

/* Row 10 pads its ID with x, and names only one end: "09L" stands for "09L/27R". */
static xpsc_status name_old_runway(xpsc_feature_reader *reader, xpsc_text id, xpsc_error *err)
{
    while (id.size && id.data[id.size - 1] == 'x')
        id.size--;
    reader->feature.name = id;
    if (id.size < 2 || id.size > 3 || !xpi_is_digit(id.data[0]) || !xpi_is_digit(id.data[1]))
        return XPSC_OK;
    int number = ((id.data[0] - '0') * 10 + (id.data[1] - '0') + 17) % 36 + 1;
    int side = id.size == 3 ? id.data[2] : 0;
    char other[] = {(char)('0' + number / 10), (char)('0' + number % 10),
                    (char)(side == 'L'   ? 'R'
                           : side == 'R' ? 'L'
                                         : side)};
    return name_after_ends(reader, id, (xpsc_text){other, id.size}, err);
}

/* Most rows end with their name. */
static xpsc_text last_text(const xpsc_apt_row *row)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    if (!schema || !schema->field_count)
        return (xpsc_text){0};
    const xpi_apt_field *last = &schema->fields[schema->field_count - 1];
    return last->type == XPI_APT_TEXT ? xpi_text_trim(*(const xpsc_text *)xpi_apt_value(row, last))
                                      : (xpsc_text){0};
}

static xpsc_status take_row(xpsc_feature_reader *reader, const xpsc_apt_row *row, xpsc_error *err)
{
    xpsc_feature *feature = &reader->feature;
    feature->row = row;
    feature->name = last_text(row);
    if (!reader->past_end && xpi_apt_role_of(xpi_apt_written_code(row)) == XPI_APT_ROLE_AIRPORT)
        return begin_airport(reader, row, err);

    size_t count = xpi_row_shape(row, feature, reader->points);
    if (count)
        xpi_feature_shape(reader, count == 1 ? XPSC_GEOMETRY_POINTS : XPSC_GEOMETRY_AREA, count);
    switch (row->code) {
    case XPSC_APT_RUNWAY:
        return name_after_ends(reader, row->as.runway.ends[0].id, row->as.runway.ends[1].id, err);
    case XPSC_APT_WATER_RUNWAY:
        return name_after_ends(reader, row->as.water_runway.ends[0].id,
                               row->as.water_runway.ends[1].id, err);
    case XPSC_APT_OLD_RUNWAY:
        return name_old_runway(reader, row->as.old_runway.id, err);
    case XPSC_APT_HELIPAD:
        feature->name = row->as.helipad.id;
        return XPSC_OK;
    case XPSC_APT_ROUTE_NODE:
        return add_node(reader, row->as.route_node.id, err);
    case XPSC_APT_ROUTE_EDGE:
    case XPSC_APT_TRUCK_EDGE:
        join_nodes(reader, &row->as.edge);
        return XPSC_OK;
    default:
        return XPSC_OK;
    }
}

xpsc_feature_kind xpi_chains_kind(const xpsc_apt_feature *chains)
{
    int32_t code = xpi_apt_written_code(&chains->header);
    return code == XPSC_APT_PAVEMENT   ? XPSC_FEATURE_PAVEMENT
           : code == XPSC_APT_BOUNDARY ? XPSC_FEATURE_BOUNDARY
                                       : XPSC_FEATURE_LINE;
}

static void take_chains(xpsc_feature_reader *reader, const xpsc_apt_feature *chains)
{
    xpsc_feature *feature = &reader->feature;
    feature->kind = xpi_chains_kind(chains);
    if (chains->path_count)
        feature->geometry =
            feature->kind == XPSC_FEATURE_LINE ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA;
    feature->paths = chains->paths;
    feature->path_count = chains->path_count;
    feature->name = last_text(&chains->header);
    if (chains->header.code == XPSC_APT_PAVEMENT)
        feature->surface = chains->header.as.pavement.surface;
    feature->row = &chains->header;
    feature->apt = chains;
    reader->others = chains->others;
    reader->other_count = chains->other_count;
}

static bool is_left_out(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_BLANK || row->code == XPSC_APT_COMMENT ||
           row->code == XPSC_APT_ORIGIN || row->code == XPSC_APT_END;
}

xpsc_status xpi_next_apt_feature(xpsc_feature_reader *reader, xpsc_error *err)
{
    const xpsc_apt_feature *chains = NULL;
    const xpsc_apt_row *row = NULL;
    while (!chains && (!row || is_left_out(row))) {
        if (reader->ended)
            return XPSC_END;
        if (reader->other_count) {
            reader->other_count--;
            row = reader->others++;
        } else {
            XPI_TRY(xpsc_apt_next_feature(reader->apt, &chains, &row, err));
        }
        reader->comments += row && row->code == XPSC_APT_COMMENT;
        if (row && row->code == XPSC_APT_END) {
            reader->past_end = true;
            reader->airport.count = 0;
            reader->ended = reader->one_airport;
        }
    }
    if (chains)
        take_chains(reader, chains);
    else
        XPI_TRY(take_row(reader, row, err));
    reader->feature.airport = text_of_bytes(&reader->airport);
    return XPSC_OK;
}

bool xpi_feature_is_past_end(const xpsc_feature_reader *reader)
{
    return reader->past_end;
}

uint64_t xpi_feature_comments_passed(const xpsc_feature_reader *reader)
{
    return reader->comments;
}
