/* What the reports share: their job, their words, and the tables that two of them show. */
#ifndef XPI_REPORT_REPORT_H
#define XPI_REPORT_REPORT_H

#include "io/sink.h"
#include "stats/store.h"

enum {
    XPI_LEGACY = XPSC_ENCODING_LEGACY,
    XPI_VC = XPSC_ENCODING_VC
};

/* The three sorts of curves, which are never mixed in a table: each has its own baseline. */
typedef enum xpi_family {
    XPI_FAMILY_APT,
    XPI_FAMILY_ROADS,
    XPI_FAMILY_POLYGONS,
    XPI_FAMILIES
} xpi_family;

typedef struct xpi_report_job {
    const xpsc_context *context;
    const xpsc_stats *stats;
    xpsc_sink *sink;
    xpsc_report_options options;
    xpsc_figures families[XPI_FAMILIES];
    xpi_family chief;                  /* The first that has any vertices, or else the last. */
    xpsc_figures apt_files, dsf_files; /* The sums of whole files. */
} xpi_report_job;

xpsc_status xpi_write_terminal(const xpi_report_job *job, xpsc_error *err);
xpsc_status xpi_write_json(const xpi_report_job *job, xpsc_error *err);
xpsc_status xpi_write_csv(const xpi_report_job *job, xpsc_error *err);
xpsc_status xpi_write_page(const xpi_report_job *job, xpsc_error *err);
xpsc_status xpi_write_chart(const xpi_report_job *job, xpsc_error *err);

/* words.c. All of it is ASCII that needs no escaping in HTML. */

typedef struct xpi_sentence {
    char text[320];
} xpi_sentence;

/* Add to the end of a sentence. */
void xpi_say(xpi_sentence *sentence, const char *format, ...) XPI_PRINTF(2, 3);

/* "+1,234", "-5" or "0" */
xpsc_digits xpi_difference(uint64_t before, uint64_t after);
/* "+21.7%", or "0%" only if they are equal. Empty if `before` is 0. */
xpsc_digits xpi_change(uint64_t before, uint64_t after);
/* "21.7%" */
xpsc_digits xpi_proportion(uint64_t part, uint64_t whole);
/* "+50%", or empty for XPI_NO_CLAIM. */
xpsc_digits xpi_claimed(int percent);

static inline const char *xpi_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* 1 for a loss, -1 for a gain. */
static inline int xpi_tone(uint64_t before, uint64_t after)
{
    return (after > before) - (after < before);
}

static inline double xpi_growth(uint64_t before, uint64_t after)
{
    return (double)after - (double)before;
}

#define XPI_NO_CLAIM 1000

typedef struct xpi_class_words {
    const char *label, *meaning;
    int claim; /* The change in points that the proposal promises, in percent. */
} xpi_class_words;

typedef struct xpi_family_words {
    const char *title, *note;
    const char *before, *after; /* What the two sides of its comparison are. */
} xpi_family_words;

extern const xpi_class_words xpi_classes[XPSC_VERTEX_CLASSES];
extern const xpi_class_words xpi_segments[XPSC_SEGMENT_KINDS];
extern const xpi_family_words xpi_families[XPI_FAMILIES];

xpsc_cost xpi_cost_sum(const xpsc_cost *costs, size_t count);

/* The answer; why; and what was measured. The reason may be empty. */
xpi_sentence xpi_verdict(const xpi_report_job *job);
xpi_sentence xpi_reason(const xpi_report_job *job);
xpi_sentence xpi_report_subject(const xpi_report_job *job);

/* tables.c */

enum {
    XPI_MOST_COLUMNS = 7
};

typedef struct xpi_column {
    const char *heading; /* NULL after the last. */
    int spare;           /* Where room is short the highest goes first, and 0 never does. */
} xpi_column;

typedef struct xpi_table_row {
    xpsc_text label, detail; /* They may come from a file. */
    xpsc_digits cells[XPI_MOST_COLUMNS];
    int tones[XPI_MOST_COLUMNS];
    double bar;
    bool is_total;
} xpi_table_row;

typedef struct xpi_table {
    const char *title, *label_heading;
    xpi_sentence note;
    xpi_column columns[XPI_MOST_COLUMNS + 1];
    const char *bar_heading; /* NULL for no bars. */
    bool bars_are_changes;   /* Losses and gains, and not shares. */
    XPI_ARRAY(xpi_table_row) rows;
} xpi_table;

typedef enum xpi_topic {
    XPI_TOPIC_FILES,
    XPI_TOPIC_CLASSES,  /* Of a family. */
    XPI_TOPIC_SEGMENTS, /* Of a family. */
    XPI_TOPIC_ROADS,
    XPI_TOPIC_FLAG,
    XPI_TOPIC_SHARES, /* Of a level. */
    XPI_TOPIC_CHOICES,
    XPI_TOPIC_LARGEST_PACKS,
    XPI_TOPIC_SAVING_PACKS,
    XPI_TOPIC_LOSSES, /* These three, of a grouping. */
    XPI_TOPIC_GAINS,
    XPI_TOPIC_GROUPS
} xpi_topic;

typedef void xpi_table_fn(const xpi_report_job *job, const xpi_table *table);

/* Make the table of a topic, and `show` it unless it has no rows. */
xpsc_status xpi_show_table(const xpi_report_job *job, xpi_topic topic, size_t of,
                           xpi_table_fn *show, xpsc_error *err);

/* charts.c. Each is an <svg> element that takes the width it is given. */
void xpi_put_claims_chart(xpsc_sink *sink, const xpsc_path_costs *costs);
void xpi_put_causes_chart(xpsc_sink *sink, const xpsc_path_costs *costs);
void xpi_put_mix_chart(xpsc_sink *sink, const xpsc_path_costs *costs);
void xpi_put_class_drawing(xpsc_sink *sink, xpsc_vertex_class value);
extern const char xpi_chart_style[];

#endif
