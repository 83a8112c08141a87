/* Taking airports, or kinds of rows, out of an apt.dat. */
#include "edit/airports.h"

#include "apt/raw.h"
#include "apt/reader.h"
#include "base/context.h"
#include "base/text.h"
#include "io/sink.h"

/* A topic as a class of the selection. */
#define CLASS(topic) (UINT32_C(1) << XPI_APT_TOPIC_##topic)
#define ANY_AIRPORT (CLASS(LAND_AIRPORTS) | CLASS(SEAPLANE_BASES) | CLASS(HELIPORTS))
#define ANY_ROW ((CLASS(COUNT) - 1) & ~ANY_AIRPORT)

static const xpi_kind_word kind_list[] = {
    {"airports", "airport", CLASS(LAND_AIRPORTS)},
    {"seaports", "seaport", CLASS(SEAPLANE_BASES)},
    {"heliports", "heliport", CLASS(HELIPORTS)},
    {"runways", "runway", CLASS(RUNWAYS)},
    {"helipads", "helipad", CLASS(HELIPADS)},
    {"pavements", "pavement", CLASS(PAVEMENTS)},
    {"lines", "line", CLASS(LINES)},
    {"boundaries", "boundary", CLASS(BOUNDARIES)},
    {"signs", "sign", CLASS(SIGNS)},
    {"lights", "light", CLASS(LIGHTS)},
    {"windsocks", "windsock", CLASS(WINDSOCKS)},
    {"viewpoints", "viewpoint", CLASS(VIEWPOINTS)},
    {"starts", "start", CLASS(STARTS)},
    {"frequencies", "frequency", CLASS(FREQUENCIES)},
    {"flows", "flow", CLASS(FLOWS)},
    {"routes", "route", CLASS(ROUTES)},
    {"trucks", "truck", CLASS(TRUCKS)},
    {"jetways", "jetway", CLASS(JETWAYS)},
    {"metadata", "metadata", CLASS(METADATA)},
    {NULL, NULL, 0},
};

static const xpi_kinds kinds = {
    kind_list,
    "name airports, seaports, heliports, runways, helipads, pavements, lines, boundaries, signs, "
    "lights, windsocks, viewpoints, starts, frequencies, flows, routes, trucks, jetways or "
    "metadata",
    0, 0};

typedef struct extraction {
    xpi_airports file;
    xpi_selection *selection;
    xpsc_sink *sink;
    xpsc_error *err;
    xpi_bytes held;   /* The airport's lines, until one of them has a position. */
    bool keeps_nodes; /* As was decided for the latest pavement, line or boundary. */
    uint64_t leapt;   /* For xpi_apt_leap(). */
} extraction;

static void put_lines(extraction *work, xpsc_text lines)
{
    if (work->selection->selectors.count == 0) {
        xpi_airports_put(&work->file, work->sink, lines);
        return;
    }
    while (lines.size) {
        xpi_apt_raw_line line = xpi_apt_take_line(&lines);
        xpi_apt_role role = xpi_apt_role_of(line.code);
        bool kept = role == XPI_APT_ROLE_NODE
                        ? work->keeps_nodes
                        : line.code == XPSC_APT_BLANK ||
                              xpi_selects_kind(work->selection, 1u << xpi_apt_line_topic(line),
                                               ANY_ROW, (xpsc_text){0}, 0);
        if (role == XPI_APT_ROLE_FEATURE)
            work->keeps_nodes = kept;
        if (kept)
            xpi_airports_put(&work->file, work->sink, line.whole);
    }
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
           !xpi_apt_find_position(lines, &position.x, &position.y))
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

static bool reaches_box(const xpi_selection *selection, xpsc_box box)
{
    xpsc_point low = selection->options.south_west, high = selection->options.north_east;
    bool east_of = box.max.x >= low.x, west_of = box.min.x <= high.x;
    if (box.min.y > box.max.y)
        return xpi_selects_point(selection, (xpsc_point){0, 0});
    return (low.x < high.x ? east_of && west_of : east_of || west_of) && box.max.y >= low.y &&
           box.min.y <= high.y;
}

/* An airport that is named must be met, even outside the box, to count as found. */
static bool may_be_wanted(void *user, const xpi_landmark *airport)
{
    xpi_selection *selection = user;
    xpsc_text id = airport->name;
    uint32_t number;
    bool matches;
    if (selection->options.airport_count == 0)
        return !selection->options.has_box || reaches_box(selection, airport->box);
    return xpi_capitalise(selection->context, &selection->capitals, &id, NULL) != XPSC_OK ||
           xpi_text_set_find(&selection->ids, id, &number) ||
           (selection->id_patterns.count &&
            (xpi_selects_airport(selection, airport->name, true, &matches, NULL) != XPSC_OK ||
             matches));
}

static xpsc_status extract_airport(extraction *work, bool *taken)
{
    const xpsc_apt_row *row = work->file.row;
    xpsc_status status = XPSC_OK;
    xpsc_text lines;

    XPI_TRY(xpi_selects_airport(work->selection, xpi_apt_airport_id(row), true, taken, work->err));
    *taken = *taken &&
             xpi_selects_kind(work->selection, 1u << xpi_apt_topic_of(xpi_apt_written_code(row)),
                              ANY_AIRPORT, (xpsc_text){0}, 0);
    work->keeps_nodes = !(work->selection->only_classes & ANY_ROW);
    if (*taken && work->selection->options.has_box)
        status = test_box(work, taken);
    else if (*taken)
        xpi_airports_put_row(&work->file, work->sink);

    xpsc_apt_reader *reader = work->file.reader;
    if (status == XPSC_OK && !*taken &&
        xpi_apt_leap(reader, may_be_wanted, work->selection, &work->leapt) != XPSC_OK)
        return xpi_rethrow(&reader->failure, work->err);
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
