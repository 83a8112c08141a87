/* Taking airports, or kinds of rows, out of an apt.dat. */
#include "edit/airports.h"

#include "apt/schema.h"
#include "base/context.h"
#include "base/number.h"
#include "base/text.h"
#include "io/sink.h"
#include <math.h>

enum {
    LAND_AIRPORTS = 1 << 0,
    SEAPLANE_BASES = 1 << 1,
    HELIPORTS = 1 << 2,
    RUNWAYS = 1 << 3,
    HELIPADS = 1 << 4,
    PAVEMENTS = 1 << 5,
    LINES = 1 << 6,
    BOUNDARIES = 1 << 7,
    SIGNS = 1 << 8,
    LIGHTS = 1 << 9,
    WINDSOCKS = 1 << 10,
    VIEWPOINTS = 1 << 11,
    STARTS = 1 << 12,
    FREQUENCIES = 1 << 13,
    FLOWS = 1 << 14,
    ROUTES = 1 << 15,
    TRUCKS = 1 << 16,
    JETWAYS = 1 << 17,
    METADATA = 1 << 18,
    UNKNOWN_ROWS = 1 << 19,

    ANY_AIRPORT = LAND_AIRPORTS | SEAPLANE_BASES | HELIPORTS,
    ANY_ROW = (2 * UNKNOWN_ROWS - 1) & ~ANY_AIRPORT
};

static const xpi_kind_word kind_list[] = {
    {"airports", "airport", LAND_AIRPORTS},
    {"seaports", "seaport", SEAPLANE_BASES},
    {"heliports", "heliport", HELIPORTS},
    {"runways", "runway", RUNWAYS},
    {"helipads", "helipad", HELIPADS},
    {"pavements", "pavement", PAVEMENTS},
    {"lines", "line", LINES},
    {"boundaries", "boundary", BOUNDARIES},
    {"signs", "sign", SIGNS},
    {"lights", "light", LIGHTS},
    {"windsocks", "windsock", WINDSOCKS},
    {"viewpoints", "viewpoint", VIEWPOINTS},
    {"starts", "start", STARTS},
    {"frequencies", "frequency", FREQUENCIES},
    {"flows", "flow", FLOWS},
    {"routes", "route", ROUTES},
    {"trucks", "truck", TRUCKS},
    {"jetways", "jetway", JETWAYS},
    {"metadata", "metadata", METADATA},
    {NULL, NULL, 0},
};

static const xpi_kinds kinds = {
    kind_list,
    "name airports, seaports, heliports, runways, helipads, pavements, lines, boundaries, signs, "
    "lights, windsocks, viewpoints, starts, frequencies, flows, routes, trucks, jetways or "
    "metadata",
    0, 0};

static uint32_t class_of(int64_t code)
{
    static const struct {
        int16_t first, last;
        uint32_t class_bit;
    } ranges[] = {
        {1, 1, LAND_AIRPORTS},     {10, 10, RUNWAYS},        {14, 14, VIEWPOINTS},
        {15, 15, STARTS},          {16, 16, SEAPLANE_BASES}, {17, 17, HELIPORTS},
        {18, 18, LIGHTS},          {19, 19, WINDSOCKS},      {20, 20, SIGNS},
        {21, 21, LIGHTS},          {50, 56, FREQUENCIES},    {100, 101, RUNWAYS},
        {102, 102, HELIPADS},      {105, 105, RUNWAYS},      {110, 110, PAVEMENTS},
        {120, 120, LINES},         {130, 130, BOUNDARIES},   {1000, 1004, FLOWS},
        {1050, 1056, FREQUENCIES}, {1100, 1110, FLOWS},      {1200, 1206, ROUTES},
        {1300, 1301, STARTS},      {1302, 1302, METADATA},   {1400, 1402, TRUCKS},
        {1500, 1501, JETWAYS},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(ranges); i++)
        if (code >= ranges[i].first && code <= ranges[i].last)
            return ranges[i].class_bit;
    return UNKNOWN_ROWS;
}

typedef struct extraction {
    xpi_airports file;
    xpi_selection *selection;
    xpsc_sink *sink;
    xpsc_error *err;
    xpi_bytes held;   /* The airport's lines, until one of them has a position. */
    bool keeps_nodes; /* As was decided for the latest pavement, line or boundary. */
} extraction;

/* Take one line, with its end, off the front. `*fields` is what follows its code. */
static xpsc_text take_line(xpsc_text *lines, int64_t *code, xpsc_text *fields)
{
    const char *start = lines->data, *end = start + lines->size, *at = start;

    while (at < end && *at != '\n' && *at != '\r')
        at++;
    *fields = xpi_text_between(start, at);
    at += end - at >= 2 && at[0] == '\r' && at[1] == '\n' ? 2 : at < end;
    *lines = xpi_text_between(at, end);

    xpsc_text word = xpi_text_word(fields);
    if (word.size == 0 || *word.data == '#')
        *code = XPSC_APT_BLANK;
    else if (xpi_parse_int(word.data, xpi_end_of(word), code) != xpi_end_of(word))
        *code = XPSC_APT_OPAQUE;
    return xpi_text_between(start, at);
}

/* Row 10 is a runway, a helipad or a taxiway, by its ID. */
static uint32_t class_of_row(int64_t code, xpsc_text fields)
{
    xpsc_text id = {0};

    for (int field = 0; code == XPSC_APT_OLD_RUNWAY && field < 3; field++)
        id = xpi_text_word(&fields);
    if (id.size && *id.data == 'H')
        return HELIPADS;
    return xpsc_text_is(id, "xxx") ? PAVEMENTS : class_of(code);
}

static void put_lines(extraction *work, xpsc_text lines)
{
    if (work->selection->selectors.count == 0) {
        xpi_airports_put(&work->file, work->sink, lines);
        return;
    }
    while (lines.size) {
        int64_t code;
        xpsc_text fields, line = take_line(&lines, &code, &fields);
        xpi_apt_role role = xpi_apt_role_of(code);
        bool kept = role == XPI_APT_ROLE_NODE
                        ? work->keeps_nodes
                        : code == XPSC_APT_BLANK ||
                              xpi_selects_kind(work->selection, class_of_row(code, fields), ANY_ROW,
                                               (xpsc_text){0}, 0);
        if (role == XPI_APT_ROLE_FEATURE)
            work->keeps_nodes = kept;
        if (kept)
            xpi_airports_put(&work->file, work->sink, line);
    }
}

static bool take_degrees(xpsc_text *fields, double most, double *value)
{
    xpsc_text word = xpi_text_word(fields);
    return word.size && xpi_parse_double(word.data, xpi_end_of(word), value) == xpi_end_of(word) &&
           fabs(*value) <= most;
}

static bool find_position(xpsc_text lines, xpsc_point *position)
{
    while (lines.size) {
        int64_t code;
        xpsc_text fields;
        xpsc_point found;

        take_line(&lines, &code, &fields);
        const xpi_apt_schema *schema = xpi_apt_schema_of(code);
        size_t field = 0, count = schema ? schema->field_count : 0;
        for (; field < count && schema->fields[field].type != XPI_APT_LATITUDE; field++)
            xpi_text_word(&fields);
        if (field < count && take_degrees(&fields, 90, &found.y) &&
            take_degrees(&fields, 180, &found.x)) {
            *position = found;
            return true;
        }
    }
    return false;
}

static xpsc_status hold(extraction *work, xpsc_text lines)
{
    const xpsc_context *context = work->selection->context;

    if (work->held.count + lines.size > xpi_limit(context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(work->selection->file),
                              work->err);
    return xpi_bytes_append(context, &work->held, lines.data, lines.size, work->err);
}

/*
 * Read as far as the airport's first position, and put those lines if it is in the box. An airport
 * with no position stands at 0, 0, so that some box has it. Gives XPSC_END if that was all of it.
 */
static xpsc_status test_box(extraction *work, bool *inside)
{
    const xpsc_apt_row *row = work->file.row;
    xpsc_point position = {0, 0};
    xpsc_status status;
    xpsc_text lines;

    work->held.count = 0;
    XPI_TRY(hold(work, xpi_text_skip_bom(row->text)));
    XPI_TRY(hold(work, row->ending));
    size_t row_size = work->held.count;
    while ((status = xpi_airports_lines(&work->file, &lines, work->err)) == XPSC_OK &&
           !find_position(lines, &position))
        XPI_TRY(hold(work, lines));
    if (status != XPSC_OK && status != XPSC_END)
        return status;

    *inside = xpi_selects_point(work->selection, position);
    if (*inside) {
        xpi_airports_put(&work->file, work->sink, (xpsc_text){work->held.items, row_size});
        put_lines(work, (xpsc_text){work->held.items + row_size, work->held.count - row_size});
        if (status == XPSC_OK)
            put_lines(work, lines);
    }
    return status;
}

static xpsc_status extract_airport(extraction *work, bool *taken)
{
    const xpsc_apt_row *row = work->file.row;
    xpsc_status status = XPSC_OK;
    xpsc_text lines;

    XPI_TRY(xpi_selects_airport(work->selection, xpi_apt_airport_id(row), true, taken, work->err));
    *taken = *taken && xpi_selects_kind(work->selection, class_of(xpi_apt_written_code(row)),
                                        ANY_AIRPORT, (xpsc_text){0}, 0);
    work->keeps_nodes = !(work->selection->only_classes & ANY_ROW);
    if (*taken && work->selection->options.has_box)
        status = test_box(work, taken);
    else if (*taken)
        xpi_airports_put_row(&work->file, work->sink);

    while (status == XPSC_OK &&
           (status = xpi_airports_lines(&work->file, &lines, work->err)) == XPSC_OK)
        if (*taken)
            put_lines(work, lines);
    return status == XPSC_END ? xpi_sink_status(work->sink, work->err) : status;
}

static xpsc_status extract_airports(extraction *work, xpsc_edit_summary *summary)
{
    XPI_TRY(xpi_selection_init(work->selection, &kinds, work->err));
    XPI_TRY(xpi_airports_begin(&work->file, work->sink, true, work->err));
    /* An input with no header gets one, or an empty result would not be an apt.dat. */
    if (xpi_sink_position(work->sink) == 0)
        xpi_put_format(work->sink, "I%s%d%s", work->file.newline, XPI_APT_NEWEST_VERSION,
                       work->file.newline);
    while (work->file.row && !xpi_selection_is_spent(work->selection)) {
        bool taken;
        XPI_TRY(extract_airport(work, &taken));
        summary->airports += taken;
    }
    XPI_TRY(xpi_selection_finish(work->selection, work->err));
    xpi_put_format(work->sink, "99%s", work->file.newline);
    return xpi_sink_status(work->sink, work->err);
}

xpsc_status xpi_extract_apt(xpsc_source *source, xpsc_sink *sink, xpi_selection *selection,
                            xpsc_edit_summary *summary, xpsc_error *err)
{
    extraction work = {
        .file = {.source = source}, .selection = selection, .sink = sink, .err = err};
    xpsc_status status = extract_airports(&work, summary);

    xpsc_apt_reader_free(work.file.reader);
    xpi_free(selection->context, work.held.items);
    return status;
}
