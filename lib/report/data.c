/* The reports for programs: JSON and CSV. */
#include "report/report.h"

#include "json/write.h"

static size_t parents_of(const xpi_figure_field *field)
{
    size_t count = 0;
    while (field && count + 1 < XPI_FIELD_DEPTH && field->keys[count + 1])
        count++;
    return count;
}

/* The members of an object. In lines, each innermost object has a line to itself. */
static void put_figures(xpsc_json *json, const xpsc_figures *figures, unsigned scope,
                        xpsc_json_layout layout)
{
    const xpi_figure_field *last = NULL;
    size_t open = 0;
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++) {
        if (!xpi_field_in(field, scope))
            continue;
        size_t parents = parents_of(field), shared = 0;
        while (shared < open && shared < parents &&
               strcmp(last->keys[shared], field->keys[shared]) == 0)
            shared++;
        for (; open > shared; open--)
            xpsc_json_end(json);
        for (; open < parents; open++)
            xpsc_json_object(json, field->keys[open],
                             open + 1 < parents ? layout : XPSC_JSON_INLINE);
        xpsc_json_count(json, field->keys[parents], xpi_figure_value(figures, field));
        last = field;
    }
    for (; open > 0; open--)
        xpsc_json_end(json);
}

static void put_group(xpsc_json *json, const xpi_named_figures *group, xpsc_grouping by,
                      unsigned scope)
{
    xpsc_json_object(json, NULL, XPSC_JSON_INLINE);
    xpsc_json_text(json, "name", group->name);
    if (by == XPSC_BY_AIRPORT)
        xpsc_json_text(json, "title", group->title);
    if (by == XPSC_BY_AIRPORT || by == XPSC_BY_PACK)
        xpsc_json_text(json, "path", group->path);
    if (by == XPSC_BY_PACK)
        xpsc_json_count(json, "could_save_bytes", group->could_save);
    put_figures(json, &group->figures, scope, XPSC_JSON_INLINE);
    xpsc_json_end(json);
}

static void put_kinds(xpsc_json *json, const xpi_tally *tally)
{
    xpsc_json_array(json, "kinds", XPSC_JSON_LINES);
    for (size_t kind = 0; kind < XPI_KINDS; kind++) {
        xpi_named_figures group = {.name = xpsc_text_of(xpi_kind_names[kind]),
                                   .figures = tally->kinds[kind]};
        if (!xpi_figures_are_empty(&group.figures))
            put_group(json, &group, XPSC_BY_KIND, 0);
    }
    xpsc_json_end(json);
}

static void put_shares(xpsc_json *json, xpi_level level, const xpi_shares *shares)
{
    xpsc_json_array(json, xpi_level_names[level], XPSC_JSON_LINES);
    for (size_t i = 0; i < shares->count; i++) {
        xpsc_json_object(json, NULL, XPSC_JSON_INLINE);
        xpsc_json_text(json, "name", shares->items[i].name);
        xpsc_json_count(json, "count", shares->items[i].count);
        xpsc_json_count(json, "bytes", shares->items[i].bytes);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
}

/* The members of a file or of the total, and the brace that ends them. */
static xpsc_status put_tally(const xpi_report_job *job, xpsc_json *json, const xpi_tally *tally,
                             xpsc_error *err)
{
    xpi_shares sorted = {0};
    xpsc_status status = XPSC_OK;
    put_figures(json, &tally->whole, xpi_stats_scope(job->stats), XPSC_JSON_LINES);
    put_kinds(json, tally);
    xpsc_json_object(json, "storage", XPSC_JSON_LINES);
    for (xpi_level level = 0; level < XPI_LEVELS && status == XPSC_OK; level++) {
        status = xpi_tally_sorted(job->context, tally, level, &sorted, err);
        put_shares(json, level, &sorted);
    }
    xpi_free(job->context, sorted.items);
    xpsc_json_end(json);
    xpsc_json_end(json);
    return status;
}

static xpsc_status put_files(const xpi_report_job *job, xpsc_json *json, xpsc_error *err)
{
    xpsc_json_array(json, "files", XPSC_JSON_LINES);
    for (size_t i = 0; i < job->stats->ledger.lists[XPI_FILES].count; i++) {
        const xpi_measured *file = &job->stats->ledger.lists[XPI_FILES].items[i];
        xpi_tally tally = {0};
        xpsc_json_object(json, NULL, XPSC_JSON_LINES);
        xpsc_json_text(json, "path", file->name);
        xpsc_status status = xpi_tally_add_packed(job->context, &tally, file->packed.data, err);
        if (status == XPSC_OK)
            status = put_tally(job, json, &tally, err);
        xpi_tally_free(job->context, &tally);
        XPI_TRY(status);
    }
    xpsc_json_end(json);
    return XPSC_OK;
}

static void put_failures(xpsc_json *json, const xpi_ledger *ledger)
{
    xpsc_json_array(json, "failed", XPSC_JSON_LINES);
    for (size_t i = 0; i < ledger->lists[XPI_FAILURES].count; i++) {
        const xpi_measured *failure = &ledger->lists[XPI_FAILURES].items[i];
        xpsc_json_object(json, NULL, XPSC_JSON_INLINE);
        xpsc_json_text(json, "path", failure->name);
        xpsc_json_text(json, "code", failure->origin);
        xpsc_json_text(json, "message", failure->detail);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
}

static unsigned scope_of_groups(const xpsc_stats *stats, xpsc_grouping by)
{
    return by == XPSC_BY_AIRPORT || by == XPSC_BY_KIND ? 0 : xpi_stats_scope(stats);
}

static void put_groups(xpsc_json *json, const xpsc_stats *stats, xpsc_grouping by)
{
    xpsc_json_string(json, "by", xpi_grouping_name(by));
    xpsc_json_array(json, "groups", XPSC_JSON_LINES);
    for (size_t i = 0, count = xpsc_stats_count(stats, by); i < count; i++) {
        xpi_named_figures group = xpi_stats_group(stats, by, i);
        put_group(json, &group, by, scope_of_groups(stats, by));
    }
    xpsc_json_end(json);
}

xpsc_status xpi_write_json(const xpi_report_job *job, xpsc_error *err)
{
    xpsc_json json = {.sink = job->sink};
    xpsc_json_object(&json, NULL, XPSC_JSON_LINES);
    xpsc_json_count(&json, XPI_SAVED_KEY, XPI_SAVED_VERSION);
    XPI_TRY(put_files(job, &json, err));
    put_failures(&json, &job->stats->ledger);
    if (job->options.by != XPSC_BY_NOTHING)
        put_groups(&json, job->stats, job->options.by);
    xpsc_json_object(&json, "total", XPSC_JSON_LINES);
    XPI_TRY(put_tally(job, &json, &job->stats->total, err));
    xpsc_json_end(&json);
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
            xpi_put_uint(sink, xpi_figure_value(figures, field));
        for (size_t level = 0; !figures && level <= parents_of(field); level++)
            xpi_put_format(sink, "%s%s", level ? "." : "", field->keys[level]);
    }
    xpi_put_string(sink, "\n");
}

xpsc_status xpi_write_csv(const xpi_report_job *job, xpsc_error *err)
{
    xpsc_grouping by = job->options.by == XPSC_BY_NOTHING ? XPSC_BY_FILE : job->options.by;
    unsigned scope = scope_of_groups(job->stats, by);
    xpi_put_string(job->sink, by == XPSC_BY_AIRPORT ? "name,title,path"
                              : by == XPSC_BY_PACK  ? "name,path,could_save_bytes"
                                                    : "name");
    put_csv_figures(job->sink, NULL, scope);
    for (size_t i = 0, count = xpsc_stats_count(job->stats, by); i < count; i++) {
        xpi_named_figures group = xpi_stats_group(job->stats, by, i);
        xpi_put_escaped(job->sink, group.name, XPSC_ESCAPE_CSV);
        if (by == XPSC_BY_AIRPORT) {
            xpi_put_string(job->sink, ",");
            xpi_put_escaped(job->sink, group.title, XPSC_ESCAPE_CSV);
        }
        if (by == XPSC_BY_AIRPORT || by == XPSC_BY_PACK) {
            xpi_put_string(job->sink, ",");
            xpi_put_escaped(job->sink, group.path, XPSC_ESCAPE_CSV);
        }
        if (by == XPSC_BY_PACK)
            xpi_put_format(job->sink, ",%" PRIu64, group.could_save);
        put_csv_figures(job->sink, &group.figures, scope);
    }
    return xpi_sink_status(job->sink, err);
}
