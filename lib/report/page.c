/* The HTML report. All of it is written here but the sortable table, which page.js fills. */
#include "report/report.h"

#include "base/number.h"
#include "json/write.h"
#include <math.h>

/* The most columns of figures that fit in half the page. */
#define MOST_IN_HALF 3

static const char style[] =
#include "lib/report/page.css.inc"
    ;
static const char script[] =
#include "lib/report/page.js.inc"
    ;

static const char *class_of_tone(int tone)
{
    return tone > 0 ? "loss" : tone < 0 ? "gain" : "";
}

static void put_element(xpsc_sink *sink, const char *tag, const char *class, xpsc_text text)
{
    if (text.size == 0)
        return;
    xpi_put_format(sink, class ? "<%s class=\"%s\">" : "<%s%s>", tag, class ? class : "");
    xpi_put_escaped(sink, text, XPSC_ESCAPE_XML);
    xpi_put_format(sink, "</%s>", tag);
}

static void begin_section(xpsc_sink *sink, const char *id, const char *title, const char *note,
                          const char *grid)
{
    xpi_put_format(sink, "<section id=\"%s\">", id);
    put_element(sink, "h2", NULL, xpsc_text_of(title));
    put_element(sink, "p", "note", xpsc_text_of(note));
    xpi_put_format(sink, "\n<div class=\"grid %s\">\n", grid);
}

static void end_section(xpsc_sink *sink)
{
    xpi_put_string(sink, "</div></section>\n");
}

/* `longest` is the value of a full bar, or 0 for no bars. */
static void put_row(xpsc_sink *sink, const xpi_table *table, const xpi_table_row *row,
                    double longest)
{
    xpi_put_string(sink, row->is_total ? "<tr class=\"total\"><td>" : "<tr><td>");
    xpi_put_escaped(sink, row->label, XPSC_ESCAPE_XML);
    xpi_put_string(sink, row->detail.size ? " " : "");
    put_element(sink, "small", NULL, row->detail);
    xpi_put_string(sink, "</td>");
    for (size_t c = 0; table->columns[c].heading; c++)
        xpi_put_format(sink, "<td class=\"spare%d %s\">%s</td>", table->columns[c].spare,
                       class_of_tone(row->tones[c]), row->cells[c].text);
    if (longest > 0)
        xpi_put_format(sink, "<td class=\"bar\"><i style=\"width:%s%%\"></i></td>",
                       xpi_number(100 * row->bar / longest, 1).text);
    xpi_put_string(sink, "</tr>\n");
}

/* Changes have charts of their own, so only shares get bars here. */
static void put_table(const xpi_report_job *job, const xpi_table *table)
{
    xpsc_sink *sink = job->sink;
    double longest = 0;
    for (size_t r = 0; r < table->rows.count && table->bar_heading && !table->bars_are_changes; r++)
        longest = fmax(longest, table->rows.items[r].bar);

    bool wide = table->columns[MOST_IN_HALF].heading != NULL;
    xpi_put_string(sink, wide ? "<div class=\"card full\">" : "<div class=\"card\">");
    put_element(sink, "h3", NULL, xpsc_text_of(table->title));
    put_element(sink, "p", "note", xpsc_text_of(table->note.text));
    xpi_put_format(sink, "<div class=\"scroll\"><table><thead><tr><th>%s</th>",
                   table->label_heading ? table->label_heading : "");
    for (const xpi_column *column = table->columns; column->heading; column++)
        xpi_put_format(sink, "<th class=\"spare%d\">%s</th>", column->spare, column->heading);
    xpi_put_string(sink, longest > 0 ? "<th class=\"bar\"></th>" : "");
    xpi_put_string(sink, "</tr></thead><tbody>\n");
    for (size_t r = 0; r < table->rows.count; r++)
        put_row(sink, table, &table->rows.items[r], longest);
    xpi_put_string(sink, "</tbody></table></div></div>\n");
}

static void put_head(const xpi_report_job *job)
{
    xpi_put_string(job->sink,
                   "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                   "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
                   "<link rel=\"icon\" href=\"data:,\">\n"
                   "<title>Scenery storage report</title>\n<style>\n");
    xpi_put_string(job->sink, xpi_chart_style);
    xpi_put_string(job->sink, style);
    xpi_put_string(job->sink, "</style>\n</head>\n<body>\n");
}

static void put_figure(xpsc_sink *sink, const char *title, uint64_t before, uint64_t after)
{
    xpi_put_format(sink,
                   "<div class=\"card\"><h3>%s</h3><b class=\"%s\">%s</b>"
                   "<small>%s &rarr; %s</small></div>\n",
                   title, class_of_tone(xpi_tone(before, after)),
                   before ? xpi_change(before, after).text : "0%", xpsc_digits_grouped(before).text,
                   xpsc_digits_grouped(after).text);
}

static void put_summary(const xpi_report_job *job)
{
    const xpsc_figures *whole = &job->stats->total.whole;
    const xpsc_form *legacy = &whole->forms[XPSC_ENCODING_LEGACY];
    const xpsc_form *vc = &whole->forms[XPSC_ENCODING_VC];
    xpsc_sink *sink = job->sink;
    xpi_put_string(sink, "<header><p class=\"eyebrow\">Scenery storage report</p>\n");
    put_element(sink, "h1", NULL, xpsc_text_of(xpi_verdict(job).text));
    put_element(sink, "p", "reason", xpsc_text_of(xpi_reason(job).text));
    put_element(sink, "p", "note", xpsc_text_of(xpi_report_subject(job).text));
    xpi_put_string(sink, "</header>\n<main>\n");

    begin_section(sink, "summary", NULL, NULL, "figures");
    put_figure(sink, "Points in V/C", legacy->points, vc->points);
    put_figure(sink, "Bytes in V/C", legacy->bytes, vc->bytes);
    if (xpi_stats_scope(job->stats) & XPI_COMPRESSED)
        put_figure(sink, "Both compressed", legacy->compressed_bytes, vc->compressed_bytes);
    if (xpi_stats_scope(job->stats) & XPI_OPTIMIZED)
        put_figure(sink, "Optimized instead", legacy->bytes, whole->optimized_bytes);
    end_section(sink);
}

static xpsc_status put_choices(const xpi_report_job *job, xpsc_error *err)
{
    begin_section(job->sink, "choices", "What you can do", job->options.footnote, "");
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_CHOICES, 0, put_table, err));
    if (xpsc_stats_count(job->stats, XPSC_BY_PACK) > 1) {
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_LARGEST_PACKS, 0, put_table, err));
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_SAVING_PACKS, 0, put_table, err));
    }
    end_section(job->sink);
    return XPSC_OK;
}

static void put_failures(const xpi_report_job *job)
{
    const xpi_ledger *ledger = &job->stats->ledger;
    size_t count = ledger->lists[XPI_FAILURES].count;
    if (count == 0)
        return;
    begin_section(job->sink, "failed", NULL, NULL, "");
    xpi_put_format(job->sink,
                   "<div class=\"card failures\"><h3>Left out: %s file%s that could not be "
                   "read</h3><ul>\n",
                   xpsc_digits_grouped(count).text, xpi_plural(count));
    for (size_t i = 0; i < count; i++) {
        xpi_put_string(job->sink, "<li>");
        put_element(job->sink, "code", NULL, ledger->lists[XPI_FAILURES].items[i].name);
        xpi_put_string(job->sink, " ");
        put_element(job->sink, "small", NULL, ledger->lists[XPI_FAILURES].items[i].detail);
        xpi_put_string(job->sink, "</li>\n");
    }
    xpi_put_string(job->sink, "</ul></div>");
    end_section(job->sink);
}

static void put_picture(const xpi_report_job *job)
{
    const xpsc_stats *stats = job->stats;
    if (stats->picture.count == 0 || stats->total.whole.airports != 1)
        return;
    begin_section(job->sink, "picture", "The airport", NULL, "");
    xpi_put_string(job->sink, "<div class=\"card picture\">");
    xpi_put(job->sink, stats->picture.items, stats->picture.count);
    xpi_put_string(job->sink, "</div>");
    end_section(job->sink);
}

static void put_charts(xpsc_sink *sink, const xpsc_figures *family)
{
    xpi_put_string(sink, "<div class=\"card\"><h3>Change in points: measured <small>(bar)</small> "
                         "and claimed <small>(ring)</small></h3>");
    xpi_put_claims_chart(sink, &family->paths);
    xpi_put_string(sink, "</div>\n<div class=\"card\"><h3>Points added and saved</h3>");
    xpi_put_causes_chart(sink, &family->paths);
    xpi_put_string(sink, "</div>\n<div class=\"card full\"><h3>Class mix</h3>");
    xpi_put_mix_chart(sink, &family->paths);
    xpi_put_string(sink, "<ul class=\"legend\">");
    for (size_t i = 0; i < XPSC_VERTEX_CLASSES; i++)
        xpi_put_format(sink, "<li><i class=\"class%zu\"></i>%s <small>%s</small></li>", i,
                       xpi_classes[i].label,
                       xpi_proportion(family->paths.classes[i].count, family->vertices).text);
    xpi_put_string(sink, "</ul></div>\n");
}

static xpsc_status put_family(const xpi_report_job *job, xpi_family family, xpsc_error *err)
{
    static const char *const ids[XPI_FAMILIES] = {"airports", "roads", "polygons"};
    if (job->families[family].vertices == 0)
        return XPSC_OK;
    begin_section(job->sink, ids[family], xpi_families[family].title, xpi_families[family].note,
                  "");
    put_charts(job->sink, &job->families[family]);
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_CLASSES, family, put_table, err));
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_SEGMENTS, family, put_table, err));
    end_section(job->sink);
    return XPSC_OK;
}

static void put_classes(xpsc_sink *sink)
{
    static const char *const points[XPSC_VERTEX_CLASSES] = {
        "1 &rarr; 1",      "2 &rarr; 3", "5 &rarr; 3", "3 &rarr; 2",
        "1 &rarr; 2 or 3", "3 &rarr; 3", "2 &rarr; 2",
    };
    begin_section(sink, "classes", "The seven classes of vertex",
                  "The dot is the vertex, and each ring a control that V/C stores for it. The "
                  "numbers are its points in apt.dat: legacy, then V/C.",
                  "classes");
    for (xpsc_vertex_class i = 0; i < XPSC_VERTEX_CLASSES; i++) {
        xpi_put_string(sink, "<div class=\"card\">");
        xpi_put_class_drawing(sink, i);
        xpi_put_format(sink, "<h3>%s <small>%s</small></h3><p class=\"note\">%s</p></div>\n",
                       xpi_classes[i].label, points[i], xpi_classes[i].meaning);
    }
    end_section(sink);
}

static xpsc_status put_files(const xpi_report_job *job, xpsc_error *err)
{
    static const xpi_topic topics[] = {XPI_TOPIC_FILES, XPI_TOPIC_ROADS, XPI_TOPIC_FLAG};
    begin_section(job->sink, "files", "Whole files", NULL, "");
    for (size_t i = 0; i < XPI_COUNT_OF(topics); i++)
        XPI_TRY(xpi_show_table(job, topics[i], 0, put_table, err));
    end_section(job->sink);
    return XPSC_OK;
}

static xpsc_status put_storage(const xpi_report_job *job, xpsc_error *err)
{
    begin_section(job->sink, "storage", "Where the bytes go",
                  "In the files as they are stored, but uncompressed.", "");
    for (size_t level = 0; level < XPI_LEVELS; level++)
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_SHARES, level, put_table, err));
    end_section(job->sink);
    return XPSC_OK;
}

/* The rows, as toRow() in page.js takes them. */
static void put_view(xpsc_json *json, const xpsc_stats *stats, xpsc_grouping by)
{
    xpsc_json_array(json, xpi_grouping_name(by), XPSC_JSON_COMPACT);
    for (size_t i = 0, count = xpsc_stats_count(stats, by); i < count; i++) {
        xpi_named_figures group = xpi_stats_group(stats, by, i);
        const xpsc_form *legacy = &group.figures.forms[XPSC_ENCODING_LEGACY];
        const xpsc_form *vc = &group.figures.forms[XPSC_ENCODING_VC];
        const uint64_t counts[] = {group.figures.vertices, legacy->points, vc->points,
                                   legacy->bytes, vc->bytes};
        json->new_line = true;
        xpsc_json_array(json, NULL, XPSC_JSON_COMPACT);
        xpsc_json_text(json, NULL, group.name);
        xpsc_json_text(json, NULL, group.title);
        for (size_t j = 0; j < XPI_COUNT_OF(counts); j++)
            xpsc_json_count(json, NULL, counts[j]);
        xpsc_json_end(json);
    }
    xpsc_json_end(json);
}

static void put_explorer(const xpi_report_job *job)
{
    const xpsc_stats *stats = job->stats;
    size_t airports =
        xpi_stats_has_all_airports(stats) ? xpsc_stats_count(stats, XPSC_BY_AIRPORT) : 0;
    size_t files = xpsc_stats_count(stats, XPSC_BY_FILE);
    xpsc_grouping by = job->options.by;
    if (by == XPSC_BY_NOTHING)
        by = files > 1 ? XPSC_BY_FILE : airports > 1 ? XPSC_BY_AIRPORT : XPSC_BY_KIND;

    begin_section(job->sink, "groups", "Losses and gains",
                  "What V/C changes, with the largest loss first. Any heading sorts by its column.",
                  "");
    xpi_put_string(
        job->sink,
        "<noscript>This table needs JavaScript. The CSV report has the same rows.</noscript>\n"
        "<div class=\"card\" id=\"explorer\" hidden><div class=\"controls\"><div "
        "id=\"views\"></div>"
        "<input id=\"filter\" type=\"search\" placeholder=\"Filter by name\" "
        "aria-label=\"Filter by name\"></div>\n"
        "<div class=\"scroll\"><table><thead><tr id=\"headings\"></tr></thead>"
        "<tbody id=\"rows\"></tbody></table></div>\n"
        "<div class=\"controls\"><span id=\"range\" class=\"note\" role=\"status\"></span>"
        "<button id=\"previous\">Previous</button><button id=\"next\">Next</button></div></div>\n"
        "<script type=\"application/json\" id=\"data\">");
    xpsc_json json = {.sink = job->sink};
    xpsc_json_object(&json, NULL, XPSC_JSON_COMPACT);
    xpsc_json_string(&json, "by", xpi_grouping_name(by));
    xpsc_json_object(&json, "views", XPSC_JSON_COMPACT);
    put_view(&json, stats, XPSC_BY_FILE);
    if (airports || by == XPSC_BY_AIRPORT)
        put_view(&json, stats, XPSC_BY_AIRPORT);
    put_view(&json, stats, XPSC_BY_KIND);
    if (by == XPSC_BY_PACK || xpsc_stats_count(stats, XPSC_BY_PACK) > 1)
        put_view(&json, stats, XPSC_BY_PACK);
    xpsc_json_end(&json);
    xpi_put_string(job->sink, "}</script>\n");
    end_section(job->sink);
}

xpsc_status xpi_write_page(const xpi_report_job *job, xpsc_error *err)
{
    put_head(job);
    put_summary(job);
    put_failures(job);
    XPI_TRY(put_choices(job, err));
    XPI_TRY(put_family(job, job->chief, err));
    put_picture(job);
    put_classes(job->sink);
    XPI_TRY(put_files(job, err));
    put_explorer(job);
    XPI_TRY(put_storage(job, err));
    for (xpi_family family = job->chief + 1; family < XPI_FAMILIES; family++)
        XPI_TRY(put_family(job, family, err));
    xpi_put_format(job->sink,
                   "</main>\n<footer>Made by xpsc %s. Sizes are counted from the files that a "
                   "migration would write. X-Plane does not load V/C files.</footer>\n<script>\n",
                   xpsc_version());
    xpi_put_string(job->sink, script);
    xpi_put_string(job->sink, "</script>\n</body>\n</html>\n");
    return XPSC_OK;
}
