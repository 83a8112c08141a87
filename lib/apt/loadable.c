/* What makes WorldEditor's reader reject a file whose rows all have their fields. */
#include "apt/loadable.h"

#include "base/text.h"
#include <stdio.h>

#define AT(member) offsetof(xpsc_apt_row, as.member)
#define AIRCRAFT "all heavy jets turboprops props helos fighters"
#define OPERATIONS "all arrivals departures"
#define TRUCKS                                                                                     \
    "baggage_loader baggage_train crew_car crew_ferrari crew_limo fuel_jets fuel_liners "          \
    "fuel_props food gpu pushback"

/* A jetway's size is below 10, and 10 more if it docks at the second door. */
#define JETWAY_SIZES 20
#define FIRST_APAPI 7

/* In the order of their row codes. */
static const xpi_apt_vocabulary vocabularies[] = {
    {1100, AT(runway_use.operations), false, true, OPERATIONS},
    {1100, AT(runway_use.aircraft), false, true, AIRCRAFT},
    {1101, AT(flow_pattern.side), false, false, "left right"},
    {1110, AT(runway_use.operations), false, true, OPERATIONS},
    {1110, AT(runway_use.aircraft), false, true, AIRCRAFT},
    {1201, AT(route_node.usage), false, false, "both dest init junc"},
    {1202, AT(edge.direction), false, false, "twoway oneway"},
    {1202, AT(edge.kind), false, false,
     "runway taxiway taxiway_A taxiway_B taxiway_C taxiway_D taxiway_E taxiway_F"},
    {1204, AT(active_zone.kind), false, true, "departure arrival ils"},
    {1206, AT(edge.direction), false, false, "twoway oneway"},
    {1300, AT(start.type), true, true, "gate hangar misc tie_down"},
    {1300, AT(start.aircraft), false, true, AIRCRAFT},
    {1301, AT(start_use.size), true, false, "A B C D E F"},
    {1301, AT(start_use.operation), true, false, "none general_aviation airline cargo military"},
    {1400, AT(truck_parking.type), true, false, TRUCKS},
    {1401, AT(truck_destination.types), true, true, TRUCKS},
};

const xpi_apt_vocabulary *xpi_apt_vocabulary_of(int32_t code, const xpi_apt_field *field)
{
    for (size_t i = 0; i < XPI_COUNT_OF(vocabularies) && vocabularies[i].code <= code; i++)
        if (vocabularies[i].code == code && vocabularies[i].offset == field->offset)
            return &vocabularies[i];
    return NULL;
}

static bool is_listed(const xpi_apt_vocabulary *vocabulary, xpsc_text word)
{
    for (xpsc_text rest = xpsc_text_of(vocabulary->words); rest.size;) {
        xpsc_text known = xpi_text_word(&rest);
        if (vocabulary->fatal ? xpi_text_equal(word, known) : xpi_text_equal_folded(word, known))
            return true;
    }
    return false;
}

bool xpi_apt_next_unknown_word(const xpi_apt_vocabulary *vocabulary, xpsc_text *text,
                               xpsc_text *word)
{
    while (text->size) {
        *word = xpi_text_until(text, vocabulary->several ? '|' : '\n');
        if (word->size && !is_listed(vocabulary, *word))
            return true;
    }
    return false;
}

int32_t xpi_apt_value_since(const xpsc_apt_row *row, const xpi_apt_field *field)
{
    static const xpsc_apt_row blank;
    const void *value = xpi_apt_value(row, field);
    if (field->since)
        return xpi_apt_field_equal(row, &blank, field) ? 0 : field->since;
    if (row->code == XPSC_APT_ROUTE_EDGE && value == &row->as.edge.kind)
        return xpi_text_starts_with(row->as.edge.kind, "taxiway_") ? 1050 : 0;
    if (row->code == XPSC_APT_FIXTURE && value == &row->as.fixture.type)
        return row->as.fixture.type >= FIRST_APAPI ? 1200 : 0;
    if (strcmp(field->name, "surface") == 0 || strcmp(field->name, "shoulder") == 0)
        return *(const int32_t *)value >= 20 ? 1200 : 0;
    return 0;
}

int32_t xpi_apt_version_needed(const xpsc_apt_row *row)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    int32_t needed = schema ? schema->since : 0;
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        int32_t since = xpi_apt_value_since(row, &schema->fields[i]);
        needed = since > needed ? since : needed;
    }
    return needed;
}

/* FLAW(code, remedy, format, ...) fills in `flaw`, and gives true. */
#define FLAW(name, advice, ...)                                                                    \
    (flaw->code = (name), flaw->remedy = (advice),                                                 \
     snprintf(flaw->cause, sizeof flaw->cause, __VA_ARGS__), true)

static bool find_illegal_word(const xpsc_apt_row *row, xpi_apt_flaw *flaw)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        const xpi_apt_field *field = &schema->fields[i];
        const xpi_apt_vocabulary *allowed =
            field->type == XPI_APT_WORD ? xpi_apt_vocabulary_of(row->code, field) : NULL;
        if (!allowed || !allowed->fatal)
            continue;
        xpsc_text text = *(const xpsc_text *)xpi_apt_value(row, field), word;
        if (xpi_apt_next_unknown_word(allowed, &text, &word))
            return FLAW("illegal-value", "use one of those",
                        "the %s's %s is '%.*s', which is none of: %s", schema->name, field->name,
                        XPI_QUOTE(word), allowed->words);
    }
    return false;
}

bool xpi_apt_find_flaw(const xpsc_apt_row *row, xpi_apt_flaw *flaw)
{
    if (row->code == XPSC_APT_COMMENT)
        return FLAW("comment-row", "leave it out, or put its text in a row 1302",
                    "a line is a comment");
    if (row->code == XPSC_APT_OPAQUE)
        return FLAW("unknown-row", "correct the line, or leave it out",
                    "the line '%.*s' is not a row that is understood", XPI_QUOTE(row->text));
    if (xpi_apt_role_of(row->code) == XPI_APT_ROLE_AIRPORT && row->as.airport.name.size == 0)
        return FLAW("airport-name", "give it a name", "%.*s has no name",
                    XPI_QUOTE(row->as.airport.id));
    if (row->code == XPSC_APT_JETWAY && row->as.jetway.size >= JETWAY_SIZES)
        return FLAW("illegal-value", "use 0 to 3, or 10 to 13 for the second door",
                    "the jetway's size is %d", (int)row->as.jetway.size);
    if (row->code == XPSC_APT_JETWAY_OBJECT && row->as.object.path.size == 0)
        return FLAW("missing-field", "give the path of an object, or leave the row out",
                    "the jetway_object has no path");
    if (row->code == XPSC_APT_TRUCK_OBJECT && xpi_text_trim(row->as.object.more).size)
        return FLAW("extra-text", "give one path, with no blank in it",
                    "the truck_object has more than a path");
    return find_illegal_word(row, flaw);
}

bool xpi_apt_is_too_new(const xpsc_apt_row *row, int32_t version, xpi_apt_flaw *flaw)
{
    return version && version < xpi_apt_accepted_since(row->code) &&
           FLAW("row-too-new", "write a newer version, or leave it out", "version %d has no row %d",
                (int)version, (int)row->code);
}

bool xpi_apt_follow_row(xpi_apt_history *history, int32_t code, xpi_apt_flaw *flaw)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    if (!schema || schema->role == XPI_APT_ROLE_END)
        return false;
    uint64_t earlier = history->latest[code], parent = xpi_apt_latest_parent(code, history->latest);
    history->latest[code] = ++history->rows;
    if (schema->role == XPI_APT_ROLE_AIRPORT)
        history->airport = history->rows;
    else if (schema->role == XPI_APT_ROLE_FEATURE)
        history->feature = history->rows;

    if (!history->airport)
        return history->rows == 1 &&
               FLAW("no-airport", "put a row 1, 16 or 17 before it",
                    "row %d (%s) belongs to no airport", (int)code, schema->name);
    if (schema->role == XPI_APT_ROLE_NODE && history->feature < history->airport) {
        history->feature = history->rows; /* One flaw stands for all the nodes that follow. */
        return FLAW("orphan-node", "put a row 110, 120 or 130 before it",
                    "a node belongs to no pavement, line or boundary");
    }
    if (schema->parents[0] && parent < history->airport)
        return FLAW("no-parent", "put that row before it, or leave this one out",
                    "row %d (%s) belongs to a row %d (%s), and the airport has none so far",
                    (int)code, schema->name, schema->parents[0],
                    xpsc_apt_code_name(schema->parents[0]));
    /* Of other rows that repeat, the last one wins. */
    if (code == XPSC_APT_START_USE && earlier > parent)
        return FLAW("repeated-row", "keep one of them", "a start has two rows 1301 (%s)",
                    schema->name);
    /* An edge for vehicles does not do as the first. */
    if (code == XPSC_APT_EDGE_POINT && history->latest[XPSC_APT_ROUTE_EDGE] < history->airport)
        return FLAW("no-parent", "put an edge for aircraft first",
                    "row 1203 (%s) comes before the airport's first row 1202", schema->name);
    return false;
}
