/* Filling a table, a cell at a time. */
#ifndef XPI_REPORT_MAKER_H
#define XPI_REPORT_MAKER_H

#include "report/report.h"

/* It keeps its first failure, so that rows can be added without looking. */
typedef struct xpi_table_maker {
    const xpi_report_job *job;
    xpi_table table;
    xpi_table_row row; /* The one being filled. */
    size_t filled;
    xpsc_status status;
    xpsc_error *err;
} xpi_table_maker;

void xpi_put_cell(xpi_table_maker *m, xpsc_digits words, int tone);
void xpi_put_count(xpi_table_maker *m, uint64_t count);
void xpi_put_change(xpi_table_maker *m, uint64_t before, uint64_t after);
void xpi_end_row(xpi_table_maker *m, xpsc_text label);

/* The highest comes first. `first` is also the length of the row's bar. */
typedef struct xpi_rank {
    double first, second;
    size_t index;
} xpi_rank;

/* Give `put` every group in the order of `rank`, or else the top ones that rank above 0. */
void xpi_put_ranked(xpi_table_maker *m, xpsc_grouping by,
                    xpi_rank (*rank)(const xpi_named_figures *), bool all,
                    void (*put)(xpi_table_maker *, const xpi_named_figures *));

/* choices.c */
void xpi_make_choices(xpi_table_maker *m);
void xpi_make_packs(xpi_table_maker *m, bool by_saving);

#endif
