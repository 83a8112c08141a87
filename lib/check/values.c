/* The values that the fields of a row may have. */
#include "check/airport.h"

#include "apt/loadable.h"
#include "base/text.h"

#define AT(member) offsetof(xpsc_apt_row, as.member)

/* In the order of its row codes. */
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
    {105, AT(runway_markings.number_size), 0, 18},
    {105, AT(runway_markings.ends[0].skid), 0, 1},
    {105, AT(runway_markings.ends[0].skid_length), 0, 1},
    {105, AT(runway_markings.ends[1].skid), 0, 1},
    {105, AT(runway_markings.ends[1].skid_length), 0, 1},
    {110, AT(pavement.roughness), 0, 1},
    {1001, AT(flow_wind.from), 0, 360},
    {1001, AT(flow_wind.to), 0, 360},
    {1001, AT(flow_wind.max_speed_kt), 0, 999},
    {1004, AT(flow_time.start), 0, 2400},
    {1004, AT(flow_time.end), 0, 2400},
    {1400, AT(truck_parking.cars), 0, 10},
    {1500, AT(jetway.style), 0, 3},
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

static void check_words(xpi_checker *checker, const xpsc_apt_row *row, const xpi_apt_field *field)
{
    const xpi_apt_vocabulary *allowed = xpi_apt_vocabulary_of(row->code, field);
    xpsc_text text = *(const xpsc_text *)xpi_apt_value(row, field), word;
    while (allowed && xpi_apt_next_unknown_word(allowed, &text, &word))
        xpi_find(checker, allowed->fatal ? XPI_RULE_ILLEGAL_VALUE : XPI_RULE_UNKNOWN_WORD,
                 place_of(checker, row, field), "the %s's %s is '%.*s', which is none of: %s",
                 xpsc_apt_code_name(row->code), field->name, XPI_QUOTE(word), allowed->words);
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

void xpi_check_values(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    xpi_checker *checker = airport->checker;
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    int32_t code = row->code;
    bool dated = airport->version && airport->version < XPI_APT_NEWEST_VERSION &&
                 airport->version >= schema->since;
    for (size_t i = 0; i < XPI_COUNT_OF(ranges) && ranges[i].code <= code; i++)
        if (ranges[i].code == code)
            check_range(checker, row, &ranges[i]);
    for (const xpi_apt_field *f = schema->fields; f < schema->fields + schema->field_count; f++) {
        if (f->type == XPI_APT_WORD)
            check_words(checker, row, f);
        if (dated && xpi_apt_value_since(row, f) > airport->version)
            xpi_find(checker, XPI_RULE_ROW_TOO_NEW, place_of(checker, row, f),
                     "this %s of row %" PRId32 " came with version %" PRId32
                     ", but the file is version %" PRId32,
                     f->name, code, xpi_apt_value_since(row, f), airport->version);
    }

    if (code == XPSC_APT_RUNWAY)
        check_surface(checker, row, AT(runway.surface));
    else if (code == XPSC_APT_HELIPAD)
        check_surface(checker, row, AT(helipad.surface));
    else if (code == XPSC_APT_PAVEMENT)
        check_surface(checker, row, AT(pavement.surface));
    else if (code == XPSC_APT_JETWAY)
        check_jetway(checker, row);
}
