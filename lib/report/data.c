/* The reports for programs: JSON and CSV. */
#include "report/report.h"

static void put_string(xpsc_sink *sink, const char *key, xpsc_text value)
{
    xpi_put_format(sink, "\"%s\": \"", key);
    xpi_put_escaped(sink, value, XPSC_ESCAPE_JSON);
    xpi_put_string(sink, "\"");
}

/* Start an item: on a line of its own at `depth`, or if that is 0 on the same line. */
static void begin_item(xpsc_sink *sink, bool first, size_t depth)
{
    if (!first)
        xpi_put_string(sink, depth ? "," : ", ");
    if (depth)
        xpi_put_format(sink, "\n%*s", 2 * (int)depth, "");
}

static size_t parents_of(const xpi_figure_field *field)
{
    size_t count = 0;
    while (field && count + 1 < XPI_FIELD_DEPTH && field->keys[count + 1])
        count++;
    return count;
}

/* The members of an object. With a `depth`, each innermost object has a line to itself. */
static void put_figures(xpsc_sink *sink, const xpsc_figures *figures, unsigned scope, size_t depth)
{
    const xpi_figure_field *last = NULL;
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++) {
        if (!xpi_field_in(field, scope))
            continue;
        size_t open = parents_of(last), parents = parents_of(field), shared = 0;
        while (last && shared < open && shared < parents &&
               strcmp(last->keys[shared], field->keys[shared]) == 0)
            shared++;
        for (size_t level = open; level-- > shared;) {
            begin_item(sink, true, depth && level + 1 < open ? depth + level : 0);
            xpi_put_string(sink, "}");
        }
        for (size_t level = shared; level <= parents; level++) {
            bool own_line = depth && (level == 0 || level < parents);
            begin_item(sink, !last || level > shared, own_line ? depth + level : 0);
            xpi_put_string(sink, "\"");
            xpi_put_string(sink, field->keys[level]);
            xpi_put_string(sink, level < parents ? "\": {" : "\": ");
        }
        xpi_put_uint(sink, xpi_figure(figures, field));
        last = field;
    }
    for (size_t level = parents_of(last); level > 0; level--)
        xpi_put_string(sink, "}");
}

static void begin_list(xpsc_sink *sink, const char *key, bool first, size_t depth)
{
    begin_item(sink, first, depth);
    xpi_put_format(sink, "\"%s\": [", key);
}

static void end_list(xpsc_sink *sink, size_t count, size_t depth)
{
    begin_item(sink, true, count ? depth : 0);
    xpi_put_string(sink, "]");
}

static void put_group(xpsc_sink *sink, const xpi_named_figures *group, bool airport, unsigned scope)
{
    xpi_put_string(sink, "{");
    put_string(sink, "name", group->name);
    if (airport) {
        xpi_put_string(sink, ", ");
        put_string(sink, "title", group->title);
        xpi_put_string(sink, ", ");
        put_string(sink, "path", group->path);
    }
    xpi_put_string(sink, ", ");
    put_figures(sink, &group->figures, scope, 0);
    xpi_put_string(sink, "}");
}

static void put_kinds(xpsc_sink *sink, const xpi_tally *tally, size_t depth)
{
    size_t count = 0;
    begin_list(sink, "kinds", false, depth);
    for (size_t kind = 0; kind < XPI_KINDS; kind++) {
        xpi_named_figures group = {.name = xpsc_text_of(xpi_kind_names[kind]),
                                   .figures = tally->kinds[kind]};
        if (xpi_figures_are_empty(&group.figures))
            continue;
        begin_item(sink, count++ == 0, depth + 1);
        put_group(sink, &group, false, 0);
    }
    end_list(sink, count, depth);
}

static void put_shares(xpsc_sink *sink, xpi_level level, const xpi_shares *shares, size_t depth)
{
    begin_list(sink, xpi_level_names[level], level == 0, depth);
    for (size_t i = 0; i < shares->count; i++) {
        begin_item(sink, i == 0, depth + 1);
        xpi_put_string(sink, "{");
        put_string(sink, "name", shares->items[i].name);
        xpi_put_format(sink, ", \"count\": %" PRIu64 ", \"bytes\": %" PRIu64 "}",
                       shares->items[i].count, shares->items[i].bytes);
    }
    end_list(sink, shares->count, depth);
}

/* The members of a file or of the total, and the brace that ends them. */
static xpsc_status put_tally(const xpi_report_job *job, const xpi_tally *tally, size_t depth,
                             xpsc_error *err)
{
    xpsc_sink *sink = job->sink;
    xpi_shares sorted = {0};
    xpsc_status status = XPSC_OK;
    put_figures(sink, &tally->whole, xpi_stats_scope(job->stats), depth);
    put_kinds(sink, tally, depth);
    begin_item(sink, false, depth);
    xpi_put_string(sink, "\"storage\": {");
    for (xpi_level level = 0; level < XPI_LEVELS && status == XPSC_OK; level++) {
        status = xpi_tally_sorted(job->context, tally, level, &sorted, err);
        put_shares(sink, level, &sorted, depth + 1);
    }
    xpi_free(job->context, sorted.items);
    for (size_t closed = 0; closed < 2; closed++) {
        begin_item(sink, true, depth - closed);
        xpi_put_string(sink, "}");
    }
    return status;
}

static xpsc_status put_files(const xpi_report_job *job, xpsc_error *err)
{
    size_t count = job->stats->ledger.lists[XPI_FILES].count;
    begin_list(job->sink, "files", false, 1);
    for (size_t i = 0; i < count; i++) {
        const xpi_measured *file = &job->stats->ledger.lists[XPI_FILES].items[i];
        xpi_tally tally = {0};
        begin_item(job->sink, i == 0, 2);
        xpi_put_string(job->sink, "{");
        begin_item(job->sink, true, 3);
        put_string(job->sink, "path", file->name);
        xpi_put_string(job->sink, ",");
        xpsc_status status = xpi_tally_add_packed(job->context, &tally, file->packed.data, err);
        if (status == XPSC_OK)
            status = put_tally(job, &tally, 3, err);
        xpi_tally_free(job->context, &tally);
        XPI_TRY(status);
    }
    end_list(job->sink, count, 1);
    return XPSC_OK;
}

static void put_failures(xpsc_sink *sink, const xpi_ledger *ledger)
{
    size_t count = ledger->lists[XPI_FAILURES].count;
    begin_list(sink, "failed", false, 1);
    for (size_t i = 0; i < count; i++) {
        const xpi_measured *failure = &ledger->lists[XPI_FAILURES].items[i];
        begin_item(sink, i == 0, 2);
        xpi_put_string(sink, "{");
        put_string(sink, "path", failure->name);
        xpi_put_string(sink, ", ");
        put_string(sink, "code", failure->origin);
        xpi_put_string(sink, ", ");
        put_string(sink, "message", failure->detail);
        xpi_put_string(sink, "}");
    }
    end_list(sink, count, 1);
}

static unsigned scope_of_groups(const xpsc_stats *stats, xpsc_grouping by)
{
    return by == XPSC_BY_FILE || by == XPSC_BY_NOTHING ? xpi_stats_scope(stats) : 0;
}

static void put_groups(xpsc_sink *sink, const xpsc_stats *stats, xpsc_grouping by)
{
    size_t count = xpsc_stats_count(stats, by);
    begin_item(sink, false, 1);
    put_string(sink, "by", xpsc_text_of(xpi_grouping_name(by)));
    begin_list(sink, "groups", false, 1);
    for (size_t i = 0; i < count; i++) {
        xpi_named_figures group = xpi_stats_group(stats, by, i);
        begin_item(sink, i == 0, 2);
        put_group(sink, &group, by == XPSC_BY_AIRPORT, scope_of_groups(stats, by));
    }
    end_list(sink, count, 1);
}

xpsc_status xpi_write_json(const xpi_report_job *job, xpsc_error *err)
{
    xpi_put_format(job->sink, "{\n  \"%s\": %d", XPI_SAVED_KEY, XPI_SAVED_VERSION);
    XPI_TRY(put_files(job, err));
    put_failures(job->sink, &job->stats->ledger);
    if (job->options.by != XPSC_BY_NOTHING)
        put_groups(job->sink, job->stats, job->options.by);
    xpi_put_string(job->sink, ",\n  \"total\": {");
    XPI_TRY(put_tally(job, &job->stats->total, 2, err));
    xpi_put_string(job->sink, "\n}\n");
    return XPSC_OK;
}

/* The figures of a row, or if they are NULL their keys. */
static void put_csv_figures(xpsc_sink *sink, const xpsc_figures *figures, unsigned scope)
{
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++) {
        if (!xpi_field_in(field, scope))
            continue;
        xpi_put_string(sink, ",");
        if (figures)
            xpi_put_uint(sink, xpi_figure(figures, field));
        for (size_t level = 0; !figures && level <= parents_of(field); level++)
            xpi_put_format(sink, "%s%s", level ? "." : "", field->keys[level]);
    }
    xpi_put_string(sink, "\n");
}

xpsc_status xpi_write_csv(const xpi_report_job *job, xpsc_error *err)
{
    xpsc_grouping by = job->options.by == XPSC_BY_NOTHING ? XPSC_BY_FILE : job->options.by;
    unsigned scope = scope_of_groups(job->stats, by);
    xpi_put_string(job->sink, by == XPSC_BY_AIRPORT ? "name,title,path" : "name");
    put_csv_figures(job->sink, NULL, scope);
    for (size_t i = 0, count = xpsc_stats_count(job->stats, by); i < count; i++) {
        xpi_named_figures group = xpi_stats_group(job->stats, by, i);
        xpi_put_escaped(job->sink, group.name, XPSC_ESCAPE_CSV);
        if (by == XPSC_BY_AIRPORT) {
            xpi_put_string(job->sink, ",");
            xpi_put_escaped(job->sink, group.title, XPSC_ESCAPE_CSV);
            xpi_put_string(job->sink, ",");
            xpi_put_escaped(job->sink, group.path, XPSC_ESCAPE_CSV);
        }
        put_csv_figures(job->sink, &group.figures, scope);
    }
    return xpi_sink_status(job->sink, err);
}
