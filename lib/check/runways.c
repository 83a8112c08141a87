/* The names and sizes of runways and helipads. */
#include "check/airport.h"

typedef struct strip {
    xpsc_text ids[2];
    xpsc_apt_position ends[2];
    double width, displaced;
} strip;

/* A runway end's name. The number is 0 if it is none. */
typedef struct designator {
    int number;
    char suffix[2];
} designator;

static size_t count_digits(xpsc_text text, size_t from)
{
    size_t end = from;
    while (end < text.size && text.data[end] >= '0' && text.data[end] <= '9')
        end++;
    return end - from;
}

static designator designator_of(xpsc_text id)
{
    designator made = {0};
    size_t digits = count_digits(id, 0);
    if (digits == 0 || digits > 2 || id.size > digits + 1)
        return made;
    if (id.size > digits)
        made.suffix[0] = id.data[digits];
    for (size_t i = 0; i < digits; i++)
        made.number = 10 * made.number + (id.data[i] - '0');
    if (made.number > 36 || !strchr("LRCSTW", made.suffix[0]))
        made.number = 0;
    return made;
}

static const char *naming_fault(const strip *runway)
{
    designator low = designator_of(runway->ids[0]), high = designator_of(runway->ids[1]);
    bool one_way = xpsc_text_is(runway->ids[1], "xxx");
    if (!low.number || (!high.number && !one_way))
        return "has an end that is not 1 to 36 with at most one of L, R, C, S, T and W";
    if (one_way)
        return NULL;
    if (low.number == high.number + 18)
        return "has its high end first";
    if (high.number != low.number + 18)
        return "has numbers that are not 18 apart";
    int opposite = low.suffix[0] == 'L' ? 'R' : low.suffix[0] == 'R' ? 'L' : low.suffix[0];
    return high.suffix[0] == opposite ? NULL : "has suffixes that do not match";
}

/* Gives whether the name was free. 9 and 09 are one name. */
static xpsc_status claim(xpi_checker *checker, xpi_names *names, const xpsc_apt_row *row,
                         xpsc_text id, bool *fresh, xpsc_error *err)
{
    xpsc_text key = id.size > 1 && id.data[0] == '0' ? (xpsc_text){id.data + 1, id.size - 1} : id;
    uint64_t earlier = 0;
    if (!xpsc_text_is(id, "xxx"))
        XPI_TRY(xpi_names_add(checker->context, names, key, row->line, &earlier, err));
    *fresh = !earlier || earlier == row->line;
    if (!*fresh)
        xpi_find(checker, XPI_RULE_DUPLICATE_RUNWAY, xpi_on_line(checker, row->line),
                 "the name %.*s is already used on line %" PRIu64, XPI_QUOTE(id), earlier);
    return XPSC_OK;
}

static xpsc_status check_strip(xpi_checker *checker, xpi_names *names, const xpsc_apt_row *row,
                               const strip *runway, xpsc_error *err)
{
    const double narrowest = 5, shortest = 100;
    xpi_place place = xpi_on_line(checker, row->line);
    xpsc_text low = runway->ids[0], high = runway->ids[1];
    const char *fault = naming_fault(runway);
    double length =
        xpi_metres_between(xpi_point_at(runway->ends[0]), xpi_point_at(runway->ends[1]));
    if (fault)
        xpi_find(checker, XPI_RULE_RUNWAY_NAME, place, "runway %.*s/%.*s %s", XPI_QUOTE(low),
                 XPI_QUOTE(high), fault);
    if (runway->width < narrowest || length < shortest)
        xpi_find(checker, XPI_RULE_RUNWAY_SIZE, place,
                 "runway %.*s/%.*s is %s m by %s m, and the least is 100 m by 5 m", XPI_QUOTE(low),
                 XPI_QUOTE(high), xpi_number(length, 2).text, xpi_number(runway->width, 2).text);
    if (runway->displaced > length)
        xpi_find(checker, XPI_RULE_DISPLACED_THRESHOLDS, place,
                 "the thresholds of runway %.*s/%.*s are displaced by %s m of its %s m",
                 XPI_QUOTE(low), XPI_QUOTE(high), xpi_number(runway->displaced, 1).text,
                 xpi_number(length, 1).text);
    bool fresh;
    XPI_TRY(claim(checker, names, row, low, &fresh, err));
    return fresh ? claim(checker, names, row, high, &fresh, err) : XPSC_OK;
}

static xpsc_status check_helipad(xpi_checker *checker, xpi_names *names, const xpsc_apt_row *row,
                                 xpsc_error *err)
{
    const xpsc_apt_helipad *pad = &row->as.helipad;
    xpi_place place = xpi_on_line(checker, row->line);
    xpsc_text id = pad->id;
    if (id.size < 2 || id.size > 3 || id.data[0] != 'H' || count_digits(id, 1) != id.size - 1)
        xpi_find(checker, XPI_RULE_HELIPAD_NAME, place, "a helipad is named '%.*s'", XPI_QUOTE(id));
    if (pad->length < 1 || pad->width < 1)
        xpi_find(checker, XPI_RULE_RUNWAY_SIZE, place,
                 "helipad %.*s is %s m by %s m, and the least is 1 m by 1 m", XPI_QUOTE(id),
                 xpi_number(pad->length, 2).text, xpi_number(pad->width, 2).text);
    bool fresh;
    return claim(checker, names, row, id, &fresh, err);
}

xpsc_status xpi_check_runway(xpi_checker *checker, xpi_names *names, const xpsc_apt_row *row,
                             xpsc_error *err)
{
    if (row->code == XPSC_APT_HELIPAD)
        return check_helipad(checker, names, row, err);
    const xpsc_apt_runway *land = &row->as.runway;
    const xpsc_apt_water_runway *water = &row->as.water_runway;
    bool dry = row->code == XPSC_APT_RUNWAY;
    strip runway = {.width = dry ? land->width : water->width};
    for (int end = 0; end < 2; end++) {
        runway.ids[end] = dry ? land->ends[end].id : water->ends[end].id;
        runway.ends[end] = dry ? land->ends[end].at : water->ends[end].at;
        runway.displaced += dry ? land->ends[end].displaced : 0;
    }
    return check_strip(checker, names, row, &runway, err);
}
