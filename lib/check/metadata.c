/* An airport's ID, its name and its metadata. */
#include "check/airport.h"

#include "base/text.h"

#define LONGEST_NAME 30

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static bool is_code(xpsc_text text, bool digits)
{
    for (size_t i = 0; i < text.size; i++)
        if (!is_letter(text.data[i]) && !(digits && is_digit(text.data[i])))
            return false;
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

static bool has_word(xpsc_text text, xpsc_text word)
{
    for (size_t i = 0, end = word.size; end <= text.size; i++, end++)
        if ((i == 0 || !is_letter(text.data[i - 1])) &&
            (end == text.size || !is_letter(text.data[end])) &&
            xpi_text_equal_folded((xpsc_text){text.data + i, word.size}, word))
            return true;
    return false;
}

static const char *fault_of_style(xpsc_text name, xpsc_text id)
{
    static const char *const words[][2] = {{"airport", "has the word Airport"},
                                           {"international", "has International for Intl"},
                                           {"int", "has Int for Intl"},
                                           {"regional", "has Regional for Rgnl"},
                                           {"municipal", "has Municipal for Muni"}};
    size_t capitals = 0, small = 0;
    for (size_t i = 0; i < name.size; i++) {
        capitals += name.data[i] >= 'A' && name.data[i] <= 'Z';
        small += name.data[i] >= 'a' && name.data[i] <= 'z';
    }
    if (capitals > 2 && small == 0)
        return "is all in capitals";
    for (size_t i = 0; i < XPI_COUNT_OF(words); i++)
        if (has_word(name, xpsc_text_of(words[i][0])))
            return words[i][1];
    if (has_word(name, xpsc_text_of("(x)")) || has_word(name, xpsc_text_of("{x}")))
        return "does not mark its closure as [X]";
    /* The island of Niue has the ID NIUE. */
    return id.size <= LONGEST_NAME && has_word(name, id) && !xpsc_text_is(id, "NIUE")
               ? "repeats the ID"
               : NULL;
}

void xpi_check_names(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    xpsc_text id = row->as.airport.id, name = xpi_text_trim(row->as.airport.name);
    if (!is_code(id, true))
        xpi_find_on(airport, AIRPORT_ID, row->line, "the ID '%.*s' has other characters",
                    XPI_QUOTE(id));
    if (name.size == 0)
        xpi_find_on(airport, AIRPORT_NAME, row->line, "%.*s has no name", XPI_QUOTE(id));
    else if (name.size > LONGEST_NAME && count_characters(name) > LONGEST_NAME)
        xpi_find_on(airport, AIRPORT_NAME, row->line, "the name of %.*s has %zu characters",
                    XPI_QUOTE(id), count_characters(name));
    const char *fault = airport->checker->options.gateway ? fault_of_style(name, id) : NULL;
    if (fault)
        xpi_find_on(airport, NAME_STYLE, row->line, "the name of %.*s %s", XPI_QUOTE(id), fault);
}

static bool read_number(xpsc_text text, double *value)
{
    return xpi_parse_double(text.data, xpi_end_of(text), value) == xpi_end_of(text);
}

/* Each of these gives what the value should have been, or NULL if it is that. */
static const char *judge_code(xpsc_text key, xpsc_text value)
{
    static const struct {
        const char *key, *wanted;
        size_t least, most;
        bool digits;
    } codes[] = {
        {"faa_code", "3 to 5 letters and digits", 3, 5, true},
        {"iata_code", "3 letters", 3, 3, false},
        {"icao_code", "4 letters, of which the first is not X", 4, 4, false},
        {"local_code", "3 to 7 letters and digits", 3, 7, true},
        {"local_authority", "3 to 16 letters", 3, 16, false},
        {"region_code", "2 letters or digits", 2, 2, true},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(codes); i++)
        if (xpsc_text_is(key, codes[i].key) &&
            (value.size < codes[i].least || value.size > codes[i].most ||
             !is_code(value, codes[i].digits) ||
             (xpsc_text_is(key, "icao_code") && (value.data[0] | 0x20) == 'x')))
            return codes[i].wanted;
    return NULL;
}

static const char *judge_choice(xpsc_text key, xpsc_text value)
{
    static const char *const choices[][4] = {{"allows_circuits", "0", "1", "0 or 1"},
                                             {"gui_label", "2D", "3D", "2D or 3D"},
                                             {"tower_service_type", "atc", "fiso", "atc or fiso"}};
    for (size_t i = 0; i < XPI_COUNT_OF(choices); i++)
        if (xpsc_text_is(key, choices[i][0]) && !xpsc_text_is(value, choices[i][1]) &&
            !xpsc_text_is(value, choices[i][2]))
            return choices[i][3];
    return judge_code(key, value);
}

static const char *judge_place(xpsc_text key, xpsc_text value, bool gateway)
{
    double number;
    bool city = xpsc_text_is(key, "city"), country = xpsc_text_is(key, "country");
    if (!city && !country && !xpsc_text_is(key, "state"))
        return judge_choice(key, value);
    if ((city ? read_number(value, &number) : is_digit(value.data[0])) ||
        xpi_text_contains(value, "http"))
        return "the name of a place";
    xpsc_text code = xpi_text_word(&value);
    bool coded = code.size == 3;
    for (size_t i = 0; coded && i < code.size; i++)
        coded = code.data[i] >= 'A' && code.data[i] <= 'Z';
    return gateway && country && !coded
               ? "a code of three capitals from ISO 3166, and then the name"
               : NULL;
}

/* Below 1000 it is a flight level. It is kept in feet. */
static const char *judge_transition(xpsc_text value, uint64_t line, struct xpi_stated *kept)
{
    double feet;
    if (!read_number(value, &feet) || feet < 100 || (feet > 300 && feet < 1000) || feet > 30000)
        return "1000 to 30000 feet, or a flight level from 100 to 300, as a bare number";
    *kept = (struct xpi_stated){feet < 1000 ? 100 * feet : feet, line};
    return NULL;
}

void xpi_check_metadata(xpi_checked_airport *airport, const xpsc_apt_row *row)
{
    struct xpi_airport_facts *is = &airport->is;
    xpsc_text key = row->as.metadata.key, value = xpi_text_trim(row->as.metadata.value);
    bool north = xpsc_text_is(key, "datum_lat"), level = xpsc_text_is(key, "transition_level");
    const char *wanted = NULL;
    if (value.size == 0)
        return;
    if (north || xpsc_text_is(key, "datum_lon")) {
        is->datum[north].line = row->line;
        if (!read_number(value, &is->datum[north].value) ||
            fabs(is->datum[north].value) > (north ? 90 : 180)) {
            is->datum[north].value = NAN;
            wanted = north ? "a latitude in degrees" : "a longitude in degrees";
        }
    } else if (level || xpsc_text_is(key, "transition_alt")) {
        wanted = judge_transition(value, row->line, &is->transition[level]);
    } else {
        wanted = judge_place(key, value, airport->checker->options.gateway);
    }
    if (xpsc_text_is(key, "faa_code") || xpsc_text_is(key, "local_code"))
        is->local_codes[key.data[0] == 'l'].line = row->line;
    if (wanted)
        xpi_find_on(airport, BAD_METADATA, row->line, "%.*s is '%.*s', and should be %s",
                    XPI_QUOTE(key), XPI_QUOTE(value), wanted);
}

static void check_datum(xpi_checked_airport *airport)
{
    static const char *const keys[] = {"datum_lon", "datum_lat"};
    const struct xpi_airport_facts *is = &airport->is;
    xpsc_point at = {is->datum[0].value, is->datum[1].value};
    for (int i = 0; i < 2; i++)
        if (is->datum[i].line && !is->datum[1 - i].line)
            xpi_find_on(airport, BAD_METADATA, is->datum[i].line, "%s comes without %s", keys[i],
                        keys[1 - i]);
    if (!is->placed)
        return;

    /* One of the two is enough to tell, if the other is taken to be right. */
    bool stated[2] = {is->datum[0].line && !isnan(at.x), is->datum[1].line && !isnan(at.y)};
    xpsc_point origin = is->frame.exact.origin;
    at = (xpsc_point){stated[0] ? at.x : origin.x, stated[1] ? at.y : origin.y};
    xpsc_point flat = xpi_scaled_project(&is->frame, at);
    xpsc_box near = xpi_box_grown(is->box, XPI_NAUTICAL_MILE);
    bool north = flat.y < near.min.y || flat.y > near.max.y;
    if (north || flat.x < near.min.x || flat.x > near.max.x)
        xpi_find_on(airport, FAR_DATUM, is->datum[stated[north] ? north : !north].line,
                    "the datum of %.*s is at %s, more than a nautical mile from its parts, such as "
                    "the one at %s",
                    XPI_QUOTE(xpi_id_of(airport)), xpi_position(at).text,
                    xpi_position(origin).text);
}

void xpi_finish_metadata(xpi_checked_airport *airport)
{
    const struct xpi_airport_facts *is = &airport->is;
    double layer = is->transition[1].value - is->transition[0].value;
    if (is->datum[0].line || is->datum[1].line)
        check_datum(airport);
    if (is->transition[0].line && is->transition[1].line && (layer < 0 || layer > 3000))
        xpi_find_on(airport, BAD_METADATA, is->transition[1].line,
                    "transition_level is %s feet above transition_alt, and should be 0 to 3000",
                    xpi_number(layer, 0).text);
    if (is->local_codes[0].line && is->local_codes[1].line)
        xpi_find_on(airport, BAD_METADATA, is->local_codes[1].line,
                    "local_code is for an airport that has no faa_code");
}
