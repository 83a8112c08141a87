/* The report for a terminal: prose wrapped, and tables and their bars fitted, to its width. */
#include "report/report.h"

#include "base/text.h"
#include <math.h>

enum {
    GAP = 2,
    LEAST_LABEL = 18,
    USUAL_LABEL = 30,
    LEAST_BAR = 8,
    MOST_BAR = 32,
    MOST_PROSE = 100
};

/* ANSI styles. Red and blue can be told apart by more people than red and green. */
#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define LOSS "31"
#define GAIN "36"

static const char *style_of(int tone)
{
    return tone > 0 ? LOSS : tone < 0 ? GAIN : PLAIN;
}

/* Blanks are owed until something follows them, so that no line ends in one. */
typedef struct pen {
    const xpi_report_job *job;
    size_t column, owed;
} pen;

static void move_to(pen *p, size_t column)
{
    p->owed = column > p->column ? column - p->column : 0;
}

static void new_line(pen *p)
{
    xpi_put_string(p->job->sink, "\n");
    p->column = p->owed = 0;
}

static void begin_style(pen *p, const char *style)
{
    xpi_put_format(p->job->sink, "%*s", (int)p->owed, "");
    p->column += p->owed;
    p->owed = 0;
    if (p->job->options.color && *style)
        xpi_put_format(p->job->sink, "\033[%sm", style);
}

static void end_style(const pen *p, const char *style)
{
    if (p->job->options.color && *style)
        xpi_put_string(p->job->sink, "\033[0m");
}

/* Take one character off `*text`, and give the columns that it fills once it is escaped. */
static size_t take_character(const xpi_report_job *job, xpsc_text *text)
{
    char escaped[XPI_ESCAPED_MAX];
    size_t size = (size_t)(xpi_escape_next(text, XPSC_ESCAPE_TERMINAL, escaped) - escaped);
    if ((unsigned char)escaped[0] < 0x80)
        return size;
    return job->options.columns_of ? job->options.columns_of((xpsc_text){escaped, size}) : 1;
}

static size_t width_of(const xpi_report_job *job, xpsc_text text)
{
    size_t width = 0;
    while (text.size)
        width += take_character(job, &text);
    return width;
}

static void write_text(pen *p, xpsc_text text, const char *style)
{
    if (text.size == 0)
        return;
    begin_style(p, style);
    xpi_put_escaped(p->job->sink, text, XPSC_ESCAPE_TERMINAL);
    end_style(p, style);
    p->column += width_of(p->job, text);
}

/* Take as much off the front of `*text` as fits in `width` columns. */
static xpsc_text take_start(const xpi_report_job *job, xpsc_text *text, size_t width)
{
    const char *start = text->data;
    size_t size = text->size, used = 0;
    for (xpsc_text rest = *text; rest.size && (used += take_character(job, &rest)) <= width;)
        *text = rest;
    return (xpsc_text){start, size - text->size};
}

/* A path says most at its end, so a label that is too long loses its start. */
static void write_label(pen *p, xpsc_text label, size_t room, const char *style)
{
    size_t width = width_of(p->job, label);
    if (width > room) {
        write_text(p, xpsc_text_of("..."), style);
        while (width + 3 > room)
            width -= take_character(p->job, &label);
    }
    write_text(p, label, style);
}

static void write_paragraph(const xpi_report_job *job, xpsc_text text, const char *style)
{
    size_t width = job->options.width < MOST_PROSE ? job->options.width : MOST_PROSE;
    pen p = {.job = job};
    while (text.size) {
        xpsc_text rest = text, line = take_start(job, &rest, width);
        size_t size = line.size;
        while (rest.size && size && text.data[size] != ' ')
            size--;
        line.size = size ? size : line.size;
        write_text(&p, line, style);
        new_line(&p);
        text = xpi_text_trim((xpsc_text){text.data + line.size, text.size - line.size});
    }
}

static void write_heading(const xpi_report_job *job, const char *title, const char *note)
{
    xpi_put_string(job->sink, "\n");
    write_paragraph(job, xpsc_text_of(title), BOLD);
    write_paragraph(job, xpsc_text_of(note), DIM);
}

typedef struct layout {
    size_t label;
    size_t widths[XPI_MOST_COLUMNS]; /* 0 for a column that is left out. */
    size_t bar_start, bar_width;
    size_t left;  /* How much of the bar's width is for gains. */
    double scale; /* Columns for one unit. */
} layout;

static size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t width_of_cells(const layout *l)
{
    size_t width = 0;
    for (size_t c = 0; c < XPI_MOST_COLUMNS; c++)
        width += l->widths[c] ? GAP + l->widths[c] : 0;
    return width;
}

static void scale_bars(const xpi_table *table, layout *l)
{
    double least = 0, most = 0;
    for (size_t r = 0; r < table->rows.count; r++) {
        least = fmin(least, table->rows.items[r].bar);
        most = fmax(most, table->rows.items[r].bar);
    }
    if (least == most || l->bar_width < LEAST_BAR || !table->bar_heading) {
        l->bar_width = 0;
        return;
    }
    /* One column is the axis, and one is lost to rounding. */
    l->scale = (double)(l->bar_width - 2) / (most - least);
    l->left = (size_t)ceil(-least * l->scale);
}

static layout lay_out(const xpi_report_job *job, const xpi_table *table)
{
    size_t width = job->options.width;
    layout l = {.label = LEAST_LABEL};
    for (size_t c = 0; table->columns[c].heading; c++)
        l.widths[c] = strlen(table->columns[c].heading);
    for (size_t r = 0; r < table->rows.count; r++) {
        const xpi_table_row *row = &table->rows.items[r];
        l.label = larger(l.label, width_of(job, row->label) +
                                      (row->detail.size ? 1 + width_of(job, row->detail) : 0));
        for (size_t c = 0; table->columns[c].heading; c++)
            l.widths[c] = larger(l.widths[c], strlen(row->cells[c].text));
    }
    for (int spare = 3; spare > 0 && smaller(l.label, USUAL_LABEL) + width_of_cells(&l) > width;
         spare--)
        for (size_t c = 0; table->columns[c].heading; c++)
            l.widths[c] = table->columns[c].spare == spare ? 0 : l.widths[c];

    size_t cells = width_of_cells(&l), room = width > cells ? width - cells : 0;
    l.label = smaller(l.label, larger(room, LEAST_BAR));
    l.bar_start = l.label + cells + GAP;
    l.bar_width = width > l.bar_start ? smaller(width - l.bar_start, MOST_BAR) : 0;
    scale_bars(table, &l);
    return l;
}

static void write_blocks(pen *p, double length, bool leftward, const char *style)
{
    static const char *const eighths[] = {"\u258f", "\u258e", "\u258d", "\u258c",
                                          "\u258b", "\u258a", "\u2589"};
    bool unicode = p->job->options.unicode, fine = unicode && !leftward;
    size_t whole = (size_t)(fine ? length : length + 0.5);
    size_t part = fine ? (size_t)(8 * (length - (double)whole)) : 0;
    if (whole + part == 0)
        return;
    begin_style(p, style);
    for (size_t i = 0; i < whole; i++)
        xpi_put_string(p->job->sink, unicode ? "\u2588" : "#");
    if (part)
        xpi_put_string(p->job->sink, eighths[part - 1]);
    end_style(p, style);
    p->column += whole + (part > 0);
}

static void write_bar(pen *p, const xpi_table *table, const layout *l, double value)
{
    double length = fabs(value) * l->scale;
    move_to(p, l->bar_start);
    if (table->bars_are_changes) {
        if (value < 0) {
            move_to(p, l->bar_start + l->left - smaller((size_t)(length + 0.5), l->left));
            write_blocks(p, length, true, GAIN);
        }
        move_to(p, l->bar_start + l->left);
        write_text(p, xpsc_text_of(p->job->options.unicode ? "\u2502" : "|"), DIM);
    }
    if (value > 0)
        write_blocks(p, length, false, table->bars_are_changes ? LOSS : DIM);
}

/* A row, or if that is NULL the headings. */
static void write_row(pen *p, const xpi_table *table, const layout *l, const xpi_table_row *row)
{
    const char *style = !row ? DIM : row->is_total ? BOLD : PLAIN;
    write_label(p, row ? row->label : xpsc_text_of(table->label_heading), l->label, style);
    if (row && p->column + 1 < l->label) {
        xpsc_text detail = row->detail;
        move_to(p, p->column + 1);
        write_text(p, xpi_text_trim(take_start(p->job, &detail, l->label - p->column - 1)), DIM);
    }
    for (size_t c = 0, end = l->label; table->columns[c].heading; c++) {
        const char *text = row ? row->cells[c].text : table->columns[c].heading;
        if (l->widths[c] == 0)
            continue;
        end += GAP + l->widths[c];
        move_to(p, end - strlen(text));
        write_text(p, xpsc_text_of(text), row && row->tones[c] ? style_of(row->tones[c]) : style);
    }
    move_to(p, l->bar_start);
    if (l->bar_width && row)
        write_bar(p, table, l, row->bar);
    else if (l->bar_width)
        write_text(p, xpsc_text_of(table->bar_heading), DIM);
    new_line(p);
}

static void write_table(const xpi_report_job *job, const xpi_table *table)
{
    layout l = lay_out(job, table);
    pen p = {.job = job};
    write_heading(job, table->title, NULL);
    write_row(&p, table, &l, NULL);
    for (size_t r = 0; r < table->rows.count; r++)
        write_row(&p, table, &l, &table->rows.items[r]);
    write_paragraph(job, xpsc_text_of(table->note.text), DIM);
}

static void write_failures(const xpi_report_job *job)
{
    const xpi_ledger *ledger = &job->stats->ledger;
    pen p = {.job = job};
    if (ledger->lists[XPI_FAILURES].count)
        write_heading(job, "Left out, because they could not be read", NULL);
    for (size_t i = 0; i < ledger->lists[XPI_FAILURES].count; i++) {
        write_label(&p, ledger->lists[XPI_FAILURES].items[i].name, job->options.width, LOSS);
        new_line(&p);
    }
}

static xpsc_status write_details(const xpi_report_job *job, xpsc_error *err)
{
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_FILES, 0, write_table, err));
    for (size_t family = 0; family < XPI_FAMILIES; family++) {
        if (family == XPI_FAMILY_ROADS)
            XPI_TRY(xpi_show_table(job, XPI_TOPIC_ROADS, 0, write_table, err));
        if (job->families[family].vertices == 0)
            continue;
        write_heading(job, xpi_families[family].title, xpi_families[family].note);
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_CLASSES, family, write_table, err));
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_SEGMENTS, family, write_table, err));
    }
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_FLAG, 0, write_table, err));
    if (xpsc_stats_count(job->stats, XPSC_BY_FILE))
        write_heading(job, "Where the bytes go, as stored but uncompressed", NULL);
    for (size_t level = 0; level < XPI_LEVELS; level++)
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_SHARES, level, write_table, err));
    return XPSC_OK;
}

/* For one screen: the three kinds of segment that the proposal makes claims about. */
static xpsc_status write_segments(const xpi_report_job *job, xpsc_error *err)
{
    if (job->chief != XPI_FAMILY_APT && job->families[job->chief].vertices)
        write_heading(job, xpi_families[job->chief].title, xpi_families[job->chief].note);
    return xpi_show_table(job, XPI_TOPIC_SEGMENTS, job->chief, write_table, err);
}

static xpsc_status write_groups(const xpi_report_job *job, xpsc_error *err)
{
    xpsc_grouping by = job->options.by;
    if (by == XPSC_BY_PACK) {
        XPI_TRY(xpi_show_table(job, XPI_TOPIC_LARGEST_PACKS, 0, write_table, err));
        return xpi_show_table(job, XPI_TOPIC_SAVING_PACKS, 0, write_table, err);
    }
    if ((xpsc_stats_count(job->stats, by) + 1) / 2 <= job->options.top)
        return xpi_show_table(job, XPI_TOPIC_GROUPS, by, write_table, err);
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_LOSSES, by, write_table, err));
    return xpi_show_table(job, XPI_TOPIC_GAINS, by, write_table, err);
}

xpsc_status xpi_write_terminal(const xpi_report_job *job, xpsc_error *err)
{
    write_paragraph(job, xpsc_text_of(xpi_verdict(job).text), BOLD);
    write_paragraph(job, xpsc_text_of(xpi_reason(job).text), PLAIN);
    write_paragraph(job, xpsc_text_of(xpi_report_subject(job).text), DIM);
    XPI_TRY(xpi_show_table(job, XPI_TOPIC_CHOICES, 0, write_table, err));
    if (job->options.by != XPSC_BY_NOTHING)
        XPI_TRY(write_groups(job, err));
    if (job->options.details)
        XPI_TRY(write_details(job, err));
    else if (job->options.by == XPSC_BY_NOTHING)
        XPI_TRY(write_segments(job, err));
    write_failures(job);
    if (job->options.footnote)
        write_heading(job, NULL, job->options.footnote);
    return XPSC_OK;
}
