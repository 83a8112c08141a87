/* Choosing a report, and the sums that they all start from. */
#include "report/report.h"

#include "base/context.h"

enum {
    USUAL_TOP = 10,
    USUAL_WIDTH = 80,
    LEAST_WIDTH = 40,
    MOST_WIDTH = 1000
};

static void add_up(xpi_report_job *job)
{
    const xpsc_figures *kinds = job->stats->total.kinds;
    for (size_t kind = XPI_KIND_PAVEMENT; kind <= XPI_KIND_OTHER_ROWS; kind++)
        xpi_figures_add(&job->families[XPI_FAMILY_APT], &kinds[kind]);
    job->families[XPI_FAMILY_ROADS] = kinds[XPI_KIND_ROAD];
    job->families[XPI_FAMILY_POLYGONS] = kinds[XPI_KIND_POLYGON];
    while (job->families[job->chief].vertices == 0 && job->chief + 1 < XPI_FAMILIES)
        job->chief++;

    for (size_t i = 0, count = xpsc_stats_count(job->stats, XPSC_BY_FILE); i < count; i++) {
        xpsc_figures file = xpi_stats_group(job->stats, XPSC_BY_FILE, i).figures;
        xpi_figures_add(file.dsf_files ? &job->dsf_files : &job->apt_files, &file);
    }
}

static xpsc_status write_report(xpi_report_job *job, const xpsc_report_options *given,
                                xpsc_error *err)
{
    static xpsc_status (*const writers[])(const xpi_report_job *, xpsc_error *) = {
        [XPSC_REPORT_TABLE] = xpi_write_terminal, [XPSC_REPORT_JSON] = xpi_write_json,
        [XPSC_REPORT_CSV] = xpi_write_csv,        [XPSC_REPORT_HTML] = xpi_write_page,
        [XPSC_REPORT_SVG] = xpi_write_chart,
    };
    xpsc_report_options *options = &job->options;
    XPI_TRY(xpi_sized_read(options, sizeof *options, given, err));
    if ((unsigned)options->format >= XPI_COUNT_OF(writers) || (unsigned)options->by > XPSC_BY_PACK)
        return xpi_fail_argument(err, "the report's format or grouping is unknown");
    if (job->stats->spoilt)
        return xpi_fail_memory(err);
    if (options->by == XPSC_BY_AIRPORT && !xpi_stats_has_all_airports(job->stats))
        return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_nowhere(), "airports-not-kept",
                        "measure and save every part with its airports",
                        "some files were measured without keeping their airports");

    options->top = options->top ? options->top : USUAL_TOP;
    options->width = options->width ? options->width : USUAL_WIDTH;
    options->width = options->width < LEAST_WIDTH ? LEAST_WIDTH : options->width;
    options->width = options->width > MOST_WIDTH ? MOST_WIDTH : options->width;
    add_up(job);
    XPI_TRY(writers[options->format](job, err));
    return xpi_sink_status(job->sink, err);
}

xpsc_status xpsc_stats_write(const xpsc_stats *stats, xpsc_sink *sink,
                             const xpsc_report_options *options, xpsc_error *err)
{
    XPI_NEED(stats && sink, err);
    xpi_report_job job = {.context = xpi_sink_context(sink), .stats = stats, .sink = sink};
    xpsc_error failure;
    return xpi_sink_outcome(sink, write_report(&job, options, &failure), &failure, err);
}
