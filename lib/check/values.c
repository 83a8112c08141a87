/* The values that the fields of a row may have. */
#include "check/airport.h"

#include "base/text.h"

#define AT(member) offsetof(xpsc_apt_row, as.member)

/* Each table is in the order of its row codes. */
typedef struct range {
    uint16_t code, offset;
    double low, high;
} range;

#define RUNWAY_END(end)                                                                            \
    {100, AT(runway.ends[end].markings), 0, 7},                                                    \
        {100, AT(runway.ends[end].approach_lights), 0, 12},                                        \
        {100, AT(runway.ends[end].touchdown_lights), 0, 1},                                        \
    {                                                                                              \
        100, AT(runway.ends[end].reil), 0, 3                                                       \
    }

static const range ranges[] = {
    {18, AT(beacon.type), 0, 4},
    {19, AT(windsock.lit), 0, 1},
    {20, AT(sign.size), 1, 5},
    {21, AT(fixture.type), 1, 8},
    {100, AT(runway.roughness), 0, 1},
    {100, AT(runway.centre_lights), 0, 1},
    {100, AT(runway.edge_lights), 0, 3},
    {100, AT(runway.distance_signs), 0, 1},
    RUNWAY_END(0),
    RUNWAY_END(1),
    {101, AT(water_runway.buoys), 0, 1},
    {102, AT(helipad.roughness), 0, 1},
    {102, AT(helipad.edge_lights), 0, 1},
    {105, AT(runway_markings.size), 0, 2},
    {110, AT(pavement.roughness), 0, 1},
    {1001, AT(flow_wind.from), 0, 360},
    {1001, AT(flow_wind.to), 0, 360},
    {1001, AT(flow_wind.max_speed_kt), 0, 999},
    {1004, AT(flow_time.start), 0, 2400},
    {1004, AT(flow_time.end), 0, 2400},
    {1400, AT(truck_parking.cars), 0, 10},
    {1500, AT(jetway.style), 0, 3},
};

typedef struct vocabulary {
    uint16_t code, offset;
    xpi_rule rule; /* Readers refuse the file for some unknown words, and pass over others. */
    bool several;  /* They may be joined by bars. */
    const char *words;
} vocabulary;

#define ILLEGAL XPI_RULE_ILLEGAL_VALUE
#define UNKNOWN XPI_RULE_UNKNOWN_WORD
#define AIRCRAFT "all heavy jets turboprops props helos fighters"
#define OPERATIONS "all arrivals departures"
#define TRUCKS                                                                                     \
    "baggage_loader baggage_train crew_car crew_ferrari crew_limo fuel_jets fuel_liners "          \
    "fuel_props food gpu pushback"

static const vocabulary vocabularies[] = {
    {1100, AT(runway_use.operations), UNKNOWN, true, OPERATIONS},
    {1100, AT(runway_use.aircraft), UNKNOWN, true, AIRCRAFT},
    {1101, AT(flow_pattern.side), UNKNOWN, false, "left right"},
    {1110, AT(runway_use.operations), UNKNOWN, true, OPERATIONS},
    {1110, AT(runway_use.aircraft), UNKNOWN, true, AIRCRAFT},
    {1201, AT(route_node.usage), UNKNOWN, false, "both dest init junc"},
    {1202, AT(edge.direction), UNKNOWN, false, "twoway oneway"},
    {1202, AT(edge.kind), UNKNOWN, false,
     "runway taxiway taxiway_A taxiway_B taxiway_C taxiway_D taxiway_E taxiway_F"},
    {1204, AT(active_zone.kind), UNKNOWN, true, "departure arrival ils"},
    {1206, AT(edge.direction), UNKNOWN, false, "twoway oneway"},
    {1300, AT(start.type), ILLEGAL, true, "gate hangar misc tie_down"},
    {1300, AT(start.aircraft), UNKNOWN, true, AIRCRAFT},
    {1301, AT(start_use.size), ILLEGAL, false, "A B C D E F"},
    {1301, AT(start_use.operation), ILLEGAL, false, "none general_aviation airline cargo military"},
    {1400, AT(truck_parking.type), ILLEGAL, false, TRUCKS},
    {1401, AT(truck_destination.types), ILLEGAL, true, TRUCKS},
};

/* The field at `offset`, which the row has. */
static const xpi_apt_field *field_at(const xpsc_apt_row *row, size_t offset)
{
    const xpi_apt_field *field = xpi_apt_schema_of(row->code)->fields;
    while (field->offset != offset)
        field++;
    return field;
}

/* Only a row that has a finding pays for the search of its column. */
static xpi_place place_of(const xpi_checker *checker, const xpsc_apt_row *row,
                          const xpi_apt_field *field)
{
    xpsc_text rest = row->text, word = xpi_text_word(&rest);
    for (const xpi_apt_field *f = xpi_apt_schema_of(row->code)->fields; f <= field; f++)
        word = xpi_text_word(&rest);
    return xpi_at_line(checker->file, row->line, (size_t)(word.data - row->text.data) + 1);
}

static void check_range(xpi_checker *checker, const xpsc_apt_row *row, const range *allowed)
{
    const xpi_apt_field *field = field_at(row, allowed->offset);
    const void *stored = xpi_apt_value(row, field);
    double value = field->type == XPI_APT_REAL ? *(const double *)stored : *(const int32_t *)stored;
    if (value < allowed->low || value > allowed->high)
        xpi_find(checker, XPI_RULE_OUT_OF_RANGE, place_of(checker, row, field),
                 "the %s's %s is %s, outside %s to %s", xpsc_apt_code_name(row->code), field->name,
                 xpi_number(value, 6).text, xpi_number(allowed->low, 0).text,
                 xpi_number(allowed->high, 0).text);
}

static bool is_listed(xpsc_text word, const char *words)
{
    for (xpsc_text rest = xpsc_text_of(words); rest.size;)
        if (xpi_text_equal_folded(word, xpi_text_word(&rest)))
            return true;
    return false;
}

static void check_words(xpi_checker *checker, const xpsc_apt_row *row, const vocabulary *allowed)
{
    const xpi_apt_field *field = field_at(row, allowed->offset);
    xpsc_text text = *(const xpsc_text *)xpi_apt_value(row, field);
    while (text.size) {
        xpsc_text word = xpi_text_until(&text, allowed->several ? '|' : '\n');
        if (word.size && !is_listed(word, allowed->words))
            xpi_find(checker, allowed->rule, place_of(checker, row, field),
                     "the %s's %s is '%.*s', which is none of: %s", xpsc_apt_code_name(row->code),
                     field->name, XPI_QUOTE(word), allowed->words);
    }
}

static void check_surface(xpi_checker *checker, const xpsc_apt_row *row, size_t offset)
{
    const xpi_apt_field *field = field_at(row, offset);
    int32_t surface = *(const int32_t *)xpi_apt_value(row, field);
    bool known = (surface >= 1 && surface <= 5) || (surface >= 12 && surface <= 15) ||
                 (surface >= 20 && surface <= 38) || (surface >= 50 && surface <= 57);
    if (!known || (surface == XPI_APT_WATER && row->code != XPSC_APT_HELIPAD))
        xpi_find(checker, XPI_RULE_BAD_SURFACE, place_of(checker, row, field),
                 "the %s's surface is %" PRId32 ", which is %s", xpsc_apt_code_name(row->code),
                 surface, known ? "water" : "unknown");
}

static void check_jetway(xpi_checker *checker, const xpsc_apt_row *row)
{
    int32_t size = row->as.jetway.size;
    if (size < 0 || size > 13 || size % 10 > 3)
        xpi_find(checker, XPI_RULE_ILLEGAL_VALUE,
                 place_of(checker, row, field_at(row, AT(jetway.size))),
                 "the jetway's size is %" PRId32 ", which is none of: 0 1 2 3 10 11 12 13", size);
}

void xpi_check_values(xpi_checker *checker, const xpsc_apt_row *row)
{
    int32_t code = row->code;
    for (size_t i = 0; i < XPI_COUNT_OF(ranges) && ranges[i].code <= code; i++)
        if (ranges[i].code == code)
            check_range(checker, row, &ranges[i]);
    for (size_t i = 0; i < XPI_COUNT_OF(vocabularies) && vocabularies[i].code <= code; i++)
        if (vocabularies[i].code == code)
            check_words(checker, row, &vocabularies[i]);

    if (code == XPSC_APT_RUNWAY)
        check_surface(checker, row, AT(runway.surface));
    else if (code == XPSC_APT_HELIPAD)
        check_surface(checker, row, AT(helipad.surface));
    else if (code == XPSC_APT_PAVEMENT)
        check_surface(checker, row, AT(pavement.surface));
    else if (code == XPSC_APT_JETWAY)
        check_jetway(checker, row);
}
