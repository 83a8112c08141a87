/*
 * What a file costs in each encoding. Bytes are those of the real migration, into counting sinks.
 */
#include "apt/costs.h"

#include "apt/pass.h"
#include "apt/recode.h"
#include "base/context.h"
#include "io/packing.h"
#include "path/costs.h"

typedef struct meter {
    xpsc_apt_reader *reader;
    xpi_apt_cost_options options;
    xpi_apt_cost_report *report;
    xpsc_context quiet; /* The recoders' warnings are about a migration that nobody asked for. */
    xpi_apt_recoder recoders[2];
    xpi_apt_curves curves;

    /* What has been measured since the last change of part, and in the airport before that. */
    xpi_apt_part part, feature;
    xpsc_path_costs paths;
    uint64_t positions[2];
    xpi_apt_cost airport;
    bool in_airport;
    xpi_arena names;
    xpsc_text id, name;
} meter;

static void add_cost(xpi_apt_cost *total, const xpi_apt_cost *part)
{
    xpi_apt_add_counts(total, part, 0, sizeof *total);
}

static void close_part(meter *work)
{
    xpi_apt_cost cost = {.paths = work->paths};
    for (size_t i = 0; i < 2; i++) {
        uint64_t position = xpi_sink_position(work->recoders[i].sink);
        cost.forms[i] = work->recoders[i].written;
        cost.forms[i].bytes = position - work->positions[i];
        work->recoders[i].written = (xpi_apt_form){0};
        work->positions[i] = position;
    }
    work->paths = (xpsc_path_costs){0};
    add_cost(&work->report->parts[work->part], &cost);
    add_cost(&work->airport, &cost);
}

static void enter_part(meter *work, xpi_apt_part part)
{
    if (part != work->part)
        close_part(work);
    work->part = part;
}

static xpsc_status close_airport(meter *work, xpsc_error *err)
{
    close_part(work);
    add_cost(&work->report->total, &work->airport);
    if (work->in_airport && work->options.on_airport)
        XPI_TRY(work->options.on_airport(work->options.user, work->id, work->name, &work->airport,
                                         err));
    work->airport = (xpi_apt_cost){0};
    work->in_airport = false;
    work->feature = XPI_APT_LINES;
    return XPSC_OK;
}

static xpsc_status open_airport(meter *work, const xpsc_apt_row *row, xpsc_error *err)
{
    work->report->airports++;
    work->in_airport = true;
    work->id = xpi_apt_airport_id(row);
    work->name = row->code == XPSC_APT_OPAQUE ? xpsc_text_of("") : row->as.airport.name;
    xpi_arena_reset(&work->quiet, &work->names);
    XPI_TRY(xpi_arena_keep(&work->quiet, &work->names, &work->id, err));
    return xpi_arena_keep(&work->quiet, &work->names, &work->name, err);
}

static void count_line(xpi_apt_cost_report *report, int32_t code, size_t bytes)
{
    report->codes[code > 0 ? code : 0].rows++;
    report->codes[code > 0 ? code : 0].bytes += bytes;
}

static xpsc_status measure_row(meter *work, const xpsc_apt_row *row, xpsc_error *err)
{
    int32_t code = xpi_apt_written_code(row);
    xpi_apt_role role = xpi_apt_role_of(code);
    xpsc_text text = xpi_apt_step_text(row, NULL);
    if (role == XPI_APT_ROLE_AIRPORT || role == XPI_APT_ROLE_END)
        XPI_TRY(close_airport(work, err));
    if (role == XPI_APT_ROLE_AIRPORT)
        XPI_TRY(open_airport(work, row, err));
    if (role == XPI_APT_ROLE_FEATURE)
        work->feature = code == XPSC_APT_PAVEMENT ? XPI_APT_PAVEMENTS
                        : code == XPSC_APT_LINE   ? XPI_APT_LINES
                                                  : XPI_APT_BOUNDARIES;
    enter_part(work, role == XPI_APT_ROLE_FEATURE ? work->feature : XPI_APT_OTHER_ROWS);
    count_line(work->report, row->code, text.size);
    for (size_t i = 0; i < 2; i++)
        xpi_put_text(work->recoders[i].sink, text);
    return XPSC_OK;
}

static xpsc_status classify(meter *work, const xpi_apt_chain *chain, xpsc_error *err)
{
    const xpi_node *nodes;
    size_t count;
    XPI_TRY(xpi_apt_nodes_of(&work->quiet, &work->curves, chain, &nodes, &count, err));
    XPI_TRY(XPI_RESERVE(&work->quiet, work->curves.knots, count, err));
    xpi_knot *knots = work->curves.knots.items;
    size_t merged = xpi_knots_from_nodes(nodes, count, chain->closed, XPI_MERGE_ALTERNATING, knots);
    xpi_costs_add_chain(&work->paths, nodes, count, knots, merged, chain->closed);
    return XPSC_OK;
}

static xpsc_status measure_chain(meter *work, const xpi_apt_chain *chain, xpsc_error *err)
{
    enter_part(work, work->feature);
    for (size_t i = 0; i < chain->count; i++) {
        const xpi_apt_node_row *row = &chain->rows.items[i];
        count_line(work->report, row->code, row->size + row->ending);
    }
    for (size_t i = 0; i < chain->others.count; i++) {
        const xpsc_apt_row *row = &chain->others.items[i];
        count_line(work->report, row->code, row->text.size + row->ending.size);
    }

    if (!chain->broken)
        XPI_TRY(classify(work, chain, err));
    XPI_TRY(xpi_apt_recode(&work->recoders[0], chain, err));
    return xpi_apt_recode(&work->recoders[1], chain, err);
}

static xpsc_status measure(meter *work, xpsc_error *err)
{
    const xpsc_apt_row *row;
    const xpi_apt_chain *chain;
    xpsc_status status;
    for (size_t i = 0; i < 2; i++) {
        xpi_apt_recoder *recoder = &work->recoders[i];
        *recoder = (xpi_apt_recoder){
            .context = &work->quiet, .name = work->reader->name, .encoding = (xpsc_encoding)i};
        XPI_TRY(
            xpsc_sink_to_callback(&work->quiet, recoder->name, NULL, NULL, &recoder->sink, err));
        if (work->options.packed)
            XPI_TRY(xpi_sink_pack(recoder->sink, XPSC_COMPRESSION_GZIP, xpi_gzip_output, err));
    }

    while ((status = xpi_apt_step(work->reader, &row, &chain, err)) == XPSC_OK)
        XPI_TRY(chain ? measure_chain(work, chain, err) : measure_row(work, row, err));
    XPI_TRY(status == XPSC_END ? close_airport(work, err) : status);

    for (size_t i = 0; i < 2; i++) {
        XPI_TRY(xpsc_sink_commit(work->recoders[i].sink, err));
        work->report->packed_bytes[i] =
            work->options.packed ? xpsc_sink_size(work->recoders[i].sink) : 0;
    }
    return XPSC_OK;
}

static xpsc_status measure_run(const void *user, xpsc_apt_reader *reader, xpsc_sink *sink,
                               void *tally, xpsc_error *err)
{
    meter work = {
        .reader = reader,
        .options = *(const xpi_apt_cost_options *)user,
        .report = tally,
        .quiet = xpi_quiet_context(reader->context),
        .part = XPI_APT_OTHER_ROWS,
        .feature = XPI_APT_LINES,
    };
    (void)sink;
    xpsc_status status = measure(&work, err);
    for (size_t i = 0; i < 2; i++) {
        xpsc_sink_free(work.recoders[i].sink);
        xpi_apt_curves_free(&work.quiet, &work.recoders[i].curves);
    }
    xpi_apt_curves_free(&work.quiet, &work.curves);
    xpi_arena_free(&work.quiet, &work.names);
    return status;
}

xpsc_status xpi_apt_costs(xpsc_source *source, const xpi_apt_cost_options *options,
                          xpi_apt_cost_report *report, xpsc_error *err)
{
    xpi_apt_pass pass = {
        .run = measure_run, .user = options, .total = report, .tally_size = sizeof *report};
    /* A gzip stream and a caller's callback both need the airports in order. */
    pass.whole = options->packed || options->on_airport;
    memset(report, 0, sizeof *report);
    return xpi_apt_run_pass(source, NULL, &pass, err);
}
