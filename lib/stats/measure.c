/* Measuring files and folders: turning each format's own costs into tallies. */
#include "apt/costs.h"
#include "base/context.h"
#include "draw/picture.h"
#include "dsf/costs.h"
#include "io/folder.h"
#include "io/source.h"
#include "stats/store.h"
#include <xpsc/optimize.h>
#include <xpsc/scenery.h>
#include <xpsc/walk.h>

typedef struct meter {
    const xpsc_context *context;
    const xpsc_stats_options *options;
    xpsc_source *source;
    xpi_ledger *ledger;
    xpi_tally tally;
    xpi_bytes scratch;
    /* A pool is named once its planes have been counted. */
    xpi_dsf_part pool;
    char pool_atom[8];
    XPI_ARRAY(uint64_t) plane_bytes;
} meter;

static xpsc_figures figures_of_paths(const xpsc_path_costs *paths)
{
    xpsc_figures figures = {.paths = *paths};
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++)
        figures.vertices += paths->classes[i].count;
    return figures;
}

static xpsc_status add_share(meter *m, xpi_level level, const char *name, uint64_t count,
                             uint64_t bytes, xpsc_error *err)
{
    return xpi_tally_share(m->context, &m->tally, level,
                           (xpi_share){xpsc_text_of(name), count, bytes}, err);
}

static xpsc_figures figures_of_rows(const xpi_apt_cost *cost)
{
    xpsc_figures figures = figures_of_paths(&cost->paths);
    for (size_t i = 0; i < XPI_COUNT_OF(cost->forms); i++)
        figures.forms[i] = (xpsc_form){.points = cost->forms[i].points,
                                       .bytes = cost->forms[i].bytes,
                                       .flag_bytes = cost->forms[i].flag_bytes};
    return figures;
}

static xpsc_status add_airport(void *user, xpsc_text id, xpsc_text name, const xpi_apt_cost *cost,
                               xpsc_error *err)
{
    meter *m = user;
    xpi_measured entry = {
        .name = id, .detail = name, .origin = xpsc_text_of(xpsc_source_name(m->source))};
    xpsc_figures figures = figures_of_rows(cost);
    figures.airports = 1;
    return xpi_ledger_add_airport(m->context, m->ledger, entry, &figures, &m->scratch, err);
}

static xpsc_status measure_apt(meter *m, xpsc_error *err)
{
    const xpi_apt_cost_options options = {
        .packed = m->options->compressed,
        .on_airport = m->options->airports ? add_airport : NULL,
        .user = m,
    };
    xpi_apt_cost_report report;
    XPI_TRY(xpi_apt_costs(m->source, &options, &report, err));

    xpsc_figures *whole = &m->tally.whole;
    *whole = figures_of_rows(&report.total);
    whole->apt_files = 1;
    whole->airports = report.airports;
    for (size_t i = 0; i < XPI_COUNT_OF(whole->forms); i++)
        whole->forms[i].compressed_bytes = report.packed_bytes[i];
    for (size_t part = 0; part < XPI_APT_PARTS; part++)
        m->tally.kinds[XPI_KIND_PAVEMENT + part] = figures_of_rows(&report.parts[part]);

    for (int code = 0; code <= XPI_APT_LAST_CODE; code++) {
        char name[16];
        if (report.codes[code].rows == 0 && report.codes[code].bytes == 0)
            continue;
        snprintf(name, sizeof name, "%d", code);
        XPI_TRY(add_share(m, XPI_LEVEL_ROWS, code ? name : "other", report.codes[code].rows,
                          report.codes[code].bytes, err));
    }
    return XPSC_OK;
}

static xpsc_status end_pool(meter *m, xpsc_error *err)
{
    char pool[48], plane[80];
    if (!m->pool_atom[0])
        return XPSC_OK;
    if (m->options->each_pool)
        snprintf(pool, sizeof pool, "%s %" PRId32, m->pool_atom, m->pool.pool);
    else
        snprintf(pool, sizeof pool, "%s of %zu planes", m->pool_atom, m->plane_bytes.count);
    XPI_TRY(add_share(m, XPI_LEVEL_POOLS, pool, m->pool.points, m->pool.bytes, err));
    for (size_t i = 0; i < m->plane_bytes.count; i++) {
        snprintf(plane, sizeof plane, "%s, plane %zu", pool, i);
        XPI_TRY(
            add_share(m, XPI_LEVEL_PLANES, plane, m->pool.points, m->plane_bytes.items[i], err));
    }
    m->pool_atom[0] = '\0';
    m->plane_bytes.count = 0;
    return XPSC_OK;
}

static xpsc_status add_part(void *user, const xpi_dsf_part *part, xpsc_error *err)
{
    meter *m = user;
    if (part->plane >= 0)
        return XPI_PUSH(m->context, m->plane_bytes, part->bytes, err);
    XPI_TRY(end_pool(m, err));
    if (part->pool >= 0) {
        m->pool = *part;
        snprintf(m->pool_atom, sizeof m->pool_atom, "%s", part->atom);
    }
    return add_share(m, XPI_LEVEL_ATOMS, part->atom, 1, part->bytes, err);
}

static void tally_tile(xpi_tally *tally, const xpi_dsf_cost_report *report)
{
    xpsc_figures *roads = &tally->kinds[XPI_KIND_ROAD], *polygons = &tally->kinds[XPI_KIND_POLYGON];
    *polygons = figures_of_paths(&report->polygons);
    *roads = figures_of_paths(&report->roads);
    roads->roads.lines = report->lines;
    roads->roads.quadratics = report->quadratics;
    roads->roads.cubics = report->cubics;
    roads->roads.shipping_points = report->forms[XPSC_ENCODING_LEGACY].road_points;
    roads->roads.vc_points = report->forms[XPSC_ENCODING_VC].road_points;

    for (size_t i = 0; i < XPI_COUNT_OF(report->forms); i++) {
        const xpi_dsf_form *form = &report->forms[i];
        roads->forms[i].points = form->road_points;
        polygons->forms[i].points = form->points - form->road_points;
        tally->kinds[XPI_KIND_TILE].forms[i] =
            (xpsc_form){.bytes = form->bytes, .flag_bytes = form->junction_bytes};
        tally->whole.forms[i].compressed_bytes = form->packed_bytes;
    }
    for (size_t kind = XPI_KIND_ROAD; kind <= XPI_KIND_TILE; kind++)
        xpi_figures_add(&tally->whole, &tally->kinds[kind]);
    tally->whole.dsf_files = 1;
    tally->whole.vc_only_files = !report->forms[XPSC_ENCODING_LEGACY].possible;
}

static xpsc_status measure_tile(meter *m, xpsc_error *err)
{
    const xpi_dsf_cost_options options = {
        .read = m->options->dsf, .packed = m->options->compressed, .on_part = add_part, .user = m};
    xpi_dsf_cost_report report;
    XPI_TRY(xpi_dsf_costs(m->source, &options, &report, err));
    tally_tile(&m->tally, &report);
    return end_pool(m, err);
}

/* The size of the file once it is migrated to `*encoding`, or if that is NULL optimised. */
static xpsc_status rewritten_size(const meter *m, const xpsc_encoding *encoding,
                                  xpsc_compression compression, uint64_t *size, xpsc_error *err)
{
    const xpsc_optimize_options options = {.size = sizeof options, .dsf = m->options->dsf};
    xpsc_sink *sink;
    XPI_TRY(xpi_source_reread(m->source, err));
    XPI_TRY(xpsc_sink_to_callback(xpi_source_context(m->source), xpsc_source_name(m->source), NULL,
                                  NULL, &sink, err));
    xpsc_status status = xpsc_sink_compress(sink, compression, err);
    if (status == XPSC_OK)
        status = encoding ? xpsc_migrate(m->source, sink, *encoding, NULL, NULL, err)
                          : xpsc_optimize(m->source, sink, &options, NULL, err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    *size = xpsc_sink_size(sink);
    xpsc_sink_free(sink);
    return status;
}

static xpsc_status measure_scenery(meter *m, xpsc_format format, xpsc_error *err)
{
    bool apt = format == XPSC_FORMAT_APT;
    XPI_TRY(apt ? measure_apt(m, err) : measure_tile(m, err));
    xpsc_figures *whole = &m->tally.whole;
    whole->stored_bytes = xpi_source_stored_size(m->source);
    if (m->options->optimized)
        XPI_TRY(rewritten_size(m, NULL, XPSC_COMPRESSION_NONE, &whole->optimized_bytes, err));
    if (m->options->optimized && m->options->compressed)
        XPI_TRY(rewritten_size(m, NULL, apt ? XPSC_COMPRESSION_GZIP : XPSC_COMPRESSION_7Z,
                               &whole->optimized_compressed_bytes, err));
    for (xpsc_encoding each = XPSC_ENCODING_LEGACY; each <= XPSC_ENCODING_VC; each++)
        if (m->options->packed && apt)
            XPI_TRY(
                rewritten_size(m, &each, XPSC_COMPRESSION_APZ, &whole->packed_bytes[each], err));
    m->ledger->lacks = XPI_ON_REQUEST & ~xpi_scope_asked(m->options);
    return xpi_ledger_add_file(m->context, m->ledger, xpsc_text_of(xpsc_source_name(m->source)),
                               &m->tally, err);
}

/* The ledger's memory comes from the source's context. */
static xpsc_status measure(xpsc_source *source, const xpsc_stats_options *options,
                           xpi_ledger *ledger, xpsc_error *err)
{
    xpsc_format format;
    if (options->optimized || options->packed)
        XPI_TRY(xpi_source_keep(source, err));
    XPI_TRY(xpsc_source_identify(source, &format, NULL, err));
    if (format == XPSC_FORMAT_GEOJSON || format == XPSC_FORMAT_HERMITE)
        return xpi_stats_read_saved(source, options, ledger, err);
    if (format != XPSC_FORMAT_APT && format != XPSC_FORMAT_DSF)
        return xpi_source_refuse(source, "an apt.dat file or a DSF tile", err);

    meter m = {
        .context = xpi_source_context(source),
        .options = options,
        .source = source,
        .ledger = ledger,
    };
    xpsc_status status = measure_scenery(&m, format, err);
    xpi_tally_free(m.context, &m.tally);
    xpi_free(m.context, m.scratch.items);
    xpi_free(m.context, m.plane_bytes.items);
    return status;
}

xpsc_status xpsc_stats_add(xpsc_stats *stats, xpsc_source *source, xpsc_error *err)
{
    XPI_NEED(stats && source, err);
    xpi_ledger ledger = {0};
    xpsc_status status = measure(source, &stats->options, &ledger, err);
    if (status == XPSC_OK)
        status = xpi_stats_absorb(stats, &ledger, err);
    xpi_ledger_free(xpi_source_context(source), &ledger);
    return status;
}

typedef struct gathering {
    xpsc_stats *stats;
    char *lone_airport; /* The path of the file that has the first airport and no other. */
} gathering;

static xpsc_status measure_file(void *user, const xpsc_walk_file *file, const xpsc_context *context,
                                xpsc_source *source, xpsc_error *err)
{
    const gathering *g = user;
    (void)context;
    return measure(source, &g->stats->options, file->result, err);
}

static xpsc_status take_file(void *user, const xpsc_walk_file *file, const xpsc_error *failure,
                             xpsc_error *err)
{
    gathering *g = user;
    xpsc_stats *stats = g->stats;
    if (failure) {
        xpi_measured entry = {.name = xpsc_text_of(file->path),
                              .detail = xpsc_text_of(failure->message),
                              .origin = xpsc_text_of(failure->code)};
        return xpi_ledger_add(stats->context, &stats->ledger, XPI_FAILURES, entry, err);
    }
    bool first = stats->total.whole.airports == 0;
    XPI_TRY(xpi_stats_absorb(stats, file->result, err));
    if (!stats->options.picture || !first || stats->total.whole.airports != 1)
        return XPSC_OK;
    g->lone_airport = xpi_copy_string(stats->context, xpsc_text_of(file->path));
    return g->lone_airport ? XPSC_OK : xpi_fail_memory(err);
}

static void release_file(void *user, void *ledger)
{
    xpi_ledger_free(((const gathering *)user)->stats->context, ledger);
}

/* A pipe, a saved result or an airport that cannot be drawn just leaves the page without it. */
static xpsc_status draw_airport(xpsc_stats *stats, const char *path, xpsc_error *err)
{
    const xpsc_context again = xpi_quiet_context(stats->context);
    xpsc_source *source = NULL;
    xpsc_sink *sink = NULL;
    xpi_path_facts facts;
    if (xpi_os_examine(path, &facts) != 0 || facts.kind != XPI_PATH_FILE)
        return XPSC_OK;

    xpsc_status status = xpsc_source_open(&again, path, &source, err);
    if (status == XPSC_OK)
        status = xpsc_sink_to_memory(&again, path, &sink, err);
    if (status == XPSC_OK)
        status = xpi_svg_picture(source, sink, err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    if (status == XPSC_OK) {
        xpsc_text drawn = xpsc_sink_data(sink);
        status = xpi_bytes_append(stats->context, &stats->picture, drawn.data, drawn.size, err);
    }
    xpsc_sink_free(sink);
    xpsc_source_free(source);
    return status == XPSC_E_MEMORY || status == XPSC_E_CANCELLED ? status : XPSC_OK;
}

xpsc_status xpsc_stats_add_paths(xpsc_stats *stats, const char *const *paths, size_t count,
                                 FILE *standard_input, uint64_t *failures, xpsc_error *err)
{
    XPI_NEED(stats, err);
    gathering g = {.stats = stats};
    const xpsc_walk_visitor visitor = {
        .size = sizeof visitor,
        .user = &g,
        .result_size = sizeof(xpi_ledger),
        .work = measure_file,
        .done = take_file,
        .release = release_file,
        .standard_input = standard_input,
    };
    xpsc_status status = xpsc_walk(stats->context, paths, count, &visitor, failures, err);
    if (status == XPSC_OK && g.lone_airport && stats->total.whole.airports == 1)
        status = draw_airport(stats, g.lone_airport, err);
    xpi_free(stats->context, g.lone_airport);
    return status;
}
