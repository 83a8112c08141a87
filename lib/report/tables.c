/* The contents of the tables that the terminal and the page both show. */
#include "report/maker.h"

#include "base/number.h"
#include "base/text.h"
#include <stdlib.h>
#include <xpsc/apt_rows.h>

#define SHARES_SHOWN 6

typedef xpi_table_maker maker;

void xpi_put_cell(maker *m, xpsc_digits words, int tone)
{
    m->row.cells[m->filled] = words;
    m->row.tones[m->filled++] = tone;
}

void xpi_put_count(maker *m, uint64_t count)
{
    xpi_put_cell(m, xpsc_digits_grouped(count), 0);
}

void xpi_put_change(maker *m, uint64_t before, uint64_t after)
{
    xpi_put_cell(m, xpi_change(before, after), xpi_tone(before, after));
}

static void put_comparison(maker *m, uint64_t before, uint64_t after)
{
    xpi_put_count(m, before);
    xpi_put_count(m, after);
    xpi_put_change(m, before, after);
}

void xpi_end_row(maker *m, xpsc_text label)
{
    m->row.label = label;
    if (m->status == XPSC_OK)
        m->status = XPI_PUSH(m->job->context, m->table.rows, m->row, m->err);
    m->row = (xpi_table_row){0};
    m->filled = 0;
}

static void compare(maker *m, const char *label, uint64_t before, uint64_t after)
{
    if (before == 0 && after == 0)
        return;
    put_comparison(m, before, after);
    m->row.bar = before ? xpi_growth(before, after) / (double)before : 0;
    xpi_end_row(m, xpsc_text_of(label));
}

static void make_files(maker *m)
{
    static const char *const labels[2][3] = {{"apt.dat points", "apt.dat bytes", "apt.dat in gzip"},
                                             {"DSF points", "DSF bytes", "DSF in 7z"}};
    const xpsc_figures *formats[] = {&m->job->apt_files, &m->job->dsf_files};
    uint64_t vc_only = m->job->dsf_files.vc_only_files;
    m->table = (xpi_table){
        .title = "Whole files, as a migration writes them",
        .columns = {{"legacy", 0}, {"V/C", 1}, {"change", 0}},
        .bar_heading = "",
        .bars_are_changes = true,
    };
    if (vc_only)
        snprintf(m->table.note.text, sizeof m->table.note.text,
                 "Curved absolute-height roads have no legacy form, so both sides have the V/C "
                 "size of %s tile%s.",
                 xpsc_digits_grouped(vc_only).text, xpi_plural(vc_only));
    for (size_t i = 0; i < XPI_COUNT_OF(formats); i++) {
        const xpsc_form *forms = formats[i]->forms;
        compare(m, labels[i][0], forms[XPI_LEGACY].points, forms[XPI_VC].points);
        compare(m, labels[i][1], forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes);
        if (xpi_stats_scope(m->job->stats) & XPI_COMPRESSED)
            compare(m, labels[i][2], forms[XPI_LEGACY].compressed_bytes,
                    forms[XPI_VC].compressed_bytes);
        if (xpi_stats_scope(m->job->stats) & XPI_PACKED)
            compare(m, "apt.dat in apz", formats[i]->packed_bytes[XPI_LEGACY],
                    formats[i]->packed_bytes[XPI_VC]);
    }
}

/* Why lines miss their claim, and why this table's total is not the verdict's. */
static void explain_totals(maker *m, xpsc_cost sum)
{
    const xpsc_form *forms = m->job->families[XPI_FAMILY_APT].forms;
    xpi_say(&m->table.note, "The claim for lines holds only for DSF polygons.");
    if (forms[XPI_VC].points != sum.vc_points)
        xpi_say(
            &m->table.note,
            " This total is %s. A lossless migration also keeps redundant rows, which makes it %s.",
            xpi_change(sum.legacy_points, sum.vc_points).text,
            xpi_change(forms[XPI_LEGACY].points, forms[XPI_VC].points).text);
}

static void make_costs(maker *m, xpi_family family, bool segments)
{
    const xpsc_path_costs *paths = &m->job->families[family].paths;
    const xpsc_cost *costs = segments ? paths->segments : paths->classes;
    const xpi_class_words *words = segments ? xpi_segments : xpi_classes;
    size_t count = segments ? XPSC_SEGMENT_KINDS : XPSC_VERTEX_CLASSES;
    xpsc_cost sum = xpi_cost_sum(costs, count);
    m->table = (xpi_table){
        .label_heading = segments ? "segment kind" : "vertex class",
        .columns = {{"count", 1},
                    {xpi_families[family].before, 2},
                    {xpi_families[family].after, 2},
                    {"change", 0},
                    {"claim", 0}},
        .bar_heading = "points",
        .bars_are_changes = true,
    };
    if (segments && family == XPI_FAMILY_APT)
        explain_totals(m, sum);
    for (size_t i = 0; i <= count && sum.count; i++) {
        const xpsc_cost *cost = i < count ? &costs[i] : &sum;
        xpi_put_count(m, cost->count);
        put_comparison(m, cost->legacy_points, cost->vc_points);
        xpi_put_cell(m, xpi_claimed(i < count ? words[i].claim : XPI_NO_CLAIM), 0);
        m->row.bar = xpi_growth(cost->legacy_points, cost->vc_points);
        m->row.is_total = i == count;
        xpi_end_row(m, xpsc_text_of(i < count ? words[i].label : "all"));
    }
}

static void make_roads(maker *m)
{
    const xpsc_figures *all = &m->job->families[XPI_FAMILY_ROADS];
    m->table = (xpi_table){
        .title = "DSF roads, as a migration writes them",
        .columns = {{"shipping", 0}, {"V/C", 1}, {"change", 0}},
    };
    snprintf(m->table.note.text, sizeof m->table.note.text,
             "Their segments: %s straight, %s quadratic and %s cubic. V/C raises each quadratic to "
             "a cubic.",
             xpsc_digits_grouped(all->roads.lines).text,
             xpsc_digits_grouped(all->roads.quadratics).text,
             xpsc_digits_grouped(all->roads.cubics).text);
    compare(m, "road points", all->roads.shipping_points, all->roads.vc_points);
}

static void make_flag(maker *m)
{
    static const char *const labels[] = {"row code 117", "junction plane"};
    const xpsc_figures *formats[] = {&m->job->apt_files, &m->job->dsf_files};
    m->table = (xpi_table){
        .title = "The cost of the flag, in bytes",
        .columns = {{"legacy", 1}, {"V/C", 0}, {"of the file", 0}},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(formats); i++) {
        const xpsc_form *forms = formats[i]->forms;
        if (forms[XPI_VC].flag_bytes == 0)
            continue;
        xpi_put_count(m, forms[XPI_LEGACY].flag_bytes);
        xpi_put_count(m, forms[XPI_VC].flag_bytes);
        xpi_put_cell(m, xpi_proportion(forms[XPI_VC].flag_bytes, forms[XPI_VC].bytes), 0);
        xpi_end_row(m, xpsc_text_of(labels[i]));
    }
}

static const char *explain_share(xpi_level level, xpsc_text name)
{
    static const char *const atoms[][2] = {
        {"POOL", "16-bit pools"},  {"PO32", "32-bit pools"},  {"CMDS", "commands"},
        {"DEMD", "rasters"},       {"SCAL", "pool ranges"},   {"SC32", "pool ranges"},
        {"PROP", "properties"},    {"OBJT", "object names"},  {"POLY", "polygon names"},
        {"TERT", "terrain names"}, {"NETW", "network names"}, {"file", "header and MD5"},
    };
    int64_t code;
    if (level == XPI_LEVEL_ROWS && xpi_parse_int(name.data, xpi_end_of(name), &code) && code > 0 &&
        code <= INT32_MAX)
        return xpsc_apt_code_name((int32_t)code);
    for (size_t i = 0; level == XPI_LEVEL_ATOMS && i < XPI_COUNT_OF(atoms); i++)
        if (xpsc_text_is(name, atoms[i][0]))
            return atoms[i][1];
    return NULL;
}

static void put_share(maker *m, xpi_share share, uint64_t all)
{
    xpi_put_count(m, share.count);
    xpi_put_count(m, share.bytes);
    xpi_put_cell(m, xpi_proportion(share.bytes, all), 0);
    m->row.bar = (double)share.bytes;
    xpi_end_row(m, share.name);
}

static void make_shares(maker *m, xpi_level level)
{
    static const char *const headings[XPI_LEVELS][2] = {
        {"row code", "rows"}, {"atom", "atoms"}, {"pool", "points"}, {"plane", "points"}};
    const xpi_tally *total = &m->job->stats->total;
    const xpi_shares *file =
        &total->levels[level == XPI_LEVEL_ROWS ? level : XPI_LEVEL_ATOMS].shares;
    xpi_share rest = {.name = xpsc_text_of("the rest")};
    xpi_shares sorted = {0};
    uint64_t all = 0;
    m->table = (xpi_table){
        .label_heading = headings[level][0],
        .columns = {{headings[level][1], 2}, {"bytes", 0}, {"share", 0}},
        .bar_heading = "",
    };
    for (size_t i = 0; i < file->count; i++)
        all = xpi_figure_sum(all, file->items[i].bytes);

    m->status = xpi_tally_sorted(m->job->context, total, level, &sorted, m->err);
    for (size_t i = 0; i < sorted.count; i++) {
        if (i < SHARES_SHOWN || sorted.count == SHARES_SHOWN + 1) {
            m->row.detail = xpsc_text_of(explain_share(level, sorted.items[i].name));
            put_share(m, sorted.items[i], all);
        } else {
            rest.count = xpi_figure_sum(rest.count, sorted.items[i].count);
            rest.bytes = xpi_figure_sum(rest.bytes, sorted.items[i].bytes);
        }
    }
    if (rest.bytes)
        put_share(m, rest, all);
    xpi_free(m->job->context, sorted.items);
}

static int compare_ranks(const void *first, const void *second)
{
    const xpi_rank *a = first, *b = second;
    if (a->first != b->first)
        return a->first > b->first ? -1 : 1;
    if (a->second != b->second)
        return a->second > b->second ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void xpi_put_ranked(maker *m, xpsc_grouping by, xpi_rank (*rank)(const xpi_named_figures *),
                    bool all, void (*put)(maker *, const xpi_named_figures *))
{
    size_t count = xpsc_stats_count(m->job->stats, by);
    xpi_rank *ranks = xpi_alloc(m->job->context, count, sizeof *ranks);
    if (!ranks) {
        m->status = xpi_fail_memory(m->err);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        xpi_named_figures group = xpi_stats_group(m->job->stats, by, i);
        ranks[i] = rank(&group);
        ranks[i].index = i;
    }
    qsort(ranks, count, sizeof *ranks, compare_ranks);
    for (size_t i = 0; i < count && (all || (i < m->job->options.top && ranks[i].first > 0)); i++) {
        xpi_named_figures group = xpi_stats_group(m->job->stats, by, ranks[i].index);
        m->row.bar = ranks[i].first;
        put(m, &group);
    }
    xpi_free(m->job->context, ranks);
}

static xpi_rank rank_by_loss(const xpi_named_figures *group)
{
    const xpsc_form *forms = group->figures.forms;
    return (xpi_rank){.first = xpi_growth(forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes),
                      .second = xpi_growth(forms[XPI_LEGACY].points, forms[XPI_VC].points)};
}

static xpi_rank rank_by_gain(const xpi_named_figures *group)
{
    xpi_rank loss = rank_by_loss(group);
    return (xpi_rank){.first = -loss.first, .second = -loss.second};
}

static void put_group(maker *m, const xpi_named_figures *group)
{
    const xpsc_form *forms = group->figures.forms;
    xpi_put_count(m, forms[XPI_LEGACY].points);
    xpi_put_change(m, forms[XPI_LEGACY].points, forms[XPI_VC].points);
    xpi_put_count(m, forms[XPI_LEGACY].bytes);
    xpi_put_change(m, forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes);
    xpi_put_cell(m, xpi_difference(forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes),
                 xpi_tone(forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes));
    m->row.bar = xpi_growth(forms[XPI_LEGACY].bytes, forms[XPI_VC].bytes);
    m->row.detail = group->title;
    xpi_end_row(m, group->name);
}

static void make_groups(maker *m, xpi_topic topic, xpsc_grouping by)
{
    m->table = (xpi_table){
        .title = topic == XPI_TOPIC_LOSSES  ? "Largest losses"
                 : topic == XPI_TOPIC_GAINS ? "Largest gains"
                                            : "Losses and gains",
        .label_heading = xpi_grouping_name(by),
        .columns = {{"points", 3}, {"change", 2}, {"bytes", 1}, {"change", 0}, {"added", 0}},
        .bar_heading = "",
        .bars_are_changes = true,
    };
    xpi_put_ranked(m, by, topic == XPI_TOPIC_GAINS ? rank_by_gain : rank_by_loss,
                   topic == XPI_TOPIC_GROUPS, put_group);
}

xpsc_status xpi_show_table(const xpi_report_job *job, xpi_topic topic, size_t of,
                           xpi_table_fn *show, xpsc_error *err)
{
    maker m = {.job = job, .err = err};
    switch (topic) {
    case XPI_TOPIC_FILES:
        make_files(&m);
        break;
    case XPI_TOPIC_CLASSES:
    case XPI_TOPIC_SEGMENTS:
        make_costs(&m, (xpi_family)of, topic == XPI_TOPIC_SEGMENTS);
        break;
    case XPI_TOPIC_ROADS:
        make_roads(&m);
        break;
    case XPI_TOPIC_FLAG:
        make_flag(&m);
        break;
    case XPI_TOPIC_SHARES:
        make_shares(&m, (xpi_level)of);
        break;
    case XPI_TOPIC_CHOICES:
        xpi_make_choices(&m);
        break;
    case XPI_TOPIC_LARGEST_PACKS:
    case XPI_TOPIC_SAVING_PACKS:
        xpi_make_packs(&m, topic == XPI_TOPIC_SAVING_PACKS);
        break;
    case XPI_TOPIC_LOSSES:
    case XPI_TOPIC_GAINS:
    case XPI_TOPIC_GROUPS:
        make_groups(&m, topic, (xpsc_grouping)of);
        break;
    }
    if (m.status == XPSC_OK && m.table.rows.count)
        show(job, &m.table);
    xpi_free(job->context, m.table.rows.items);
    return m.status;
}
