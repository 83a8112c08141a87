/* The inside of an accumulator. */
#ifndef XPI_STATS_STORE_H
#define XPI_STATS_STORE_H

#include "stats/tally.h"

/*
 *             name   detail    origin   packed
 *   file      path   -         -        a tally
 *   airport   ID     its name  path     figures
 *   failure   path   message   code     -
 */
typedef struct xpi_measured {
    xpsc_text name, detail, origin, packed;
} xpi_measured;

typedef enum xpi_list {
    XPI_FILES,
    XPI_AIRPORTS,
    XPI_FAILURES,
    XPI_LISTS
} xpi_list;

/* What was learnt from some files, before it is summed. It starts zeroed. */
typedef struct xpi_ledger {
    XPI_ARRAY(xpi_measured) lists[XPI_LISTS];
    xpi_arena arena;
    unsigned lacks; /* Those of XPI_ON_REQUEST that some file was measured without. */
} xpi_ledger;

/* Add a copy of `entry`. */
xpsc_status xpi_ledger_add(const xpsc_context *context, xpi_ledger *ledger, xpi_list list,
                           xpi_measured entry, xpsc_error *err);
xpsc_status xpi_ledger_add_file(const xpsc_context *context, xpi_ledger *ledger, xpsc_text path,
                                const xpi_tally *tally, xpsc_error *err);
/* `entry` has its three texts. `scratch` is room to work in, which the caller frees. */
xpsc_status xpi_ledger_add_airport(const xpsc_context *context, xpi_ledger *ledger,
                                   xpi_measured entry, const xpsc_figures *figures,
                                   xpi_bytes *scratch, xpsc_error *err);
void xpi_ledger_free(const xpsc_context *context, xpi_ledger *ledger);

typedef struct xpi_named_figures {
    xpsc_text name, title, path; /* Only an airport has a title, and it and a pack a path. */
    xpsc_figures figures;
    uint64_t could_save; /* Bytes, of a pack. */
} xpi_named_figures;

struct xpsc_stats {
    const xpsc_context *context;
    xpsc_stats_options options; /* Its `dsf` is the next member. */
    xpsc_dsf_read_options dsf;
    xpi_ledger ledger;
    xpi_tally total;
    xpi_text_set pack_paths;
    XPI_ARRAY(xpi_named_figures) packs; /* Numbered as their paths are. */
    xpi_bytes picture; /* An <svg> element. It is shown while there is just one airport. */
    bool spoilt;       /* Memory ran out part way through adding. */
};

xpsc_status xpi_stats_absorb(xpsc_stats *stats, const xpi_ledger *ledger, xpsc_error *err);
xpsc_status xpi_stats_add_to_pack(xpsc_stats *stats, xpi_measured file, xpsc_error *err);

static inline unsigned xpi_scope_asked(const xpsc_stats_options *options)
{
    return (options->compressed ? XPI_COMPRESSED : 0u) | (options->optimized ? XPI_OPTIMIZED : 0u) |
           (options->packed ? XPI_PACKED : 0u);
}

/* The scope of the figures that every file has. */
unsigned xpi_stats_scope(const xpsc_stats *stats);

static inline bool xpi_stats_has_all_airports(const xpsc_stats *stats)
{
    return stats->ledger.lists[XPI_AIRPORTS].count >= stats->total.whole.airports;
}

/* `index` is below xpsc_stats_count(). */
xpi_named_figures xpi_stats_group(const xpsc_stats *stats, xpsc_grouping by, size_t index);

/* Such as "file"; "total" for no grouping. */
const char *xpi_grouping_name(xpsc_grouping by);

/* saved.c: add the files of a JSON report. */
xpsc_status xpi_stats_read_saved(xpsc_source *source, const xpsc_stats_options *options,
                                 xpi_ledger *ledger, xpsc_error *err);

/* What marks a JSON report, and its number, which changes only if old readers would go wrong. */
#define XPI_SAVED_KEY "xpsc_stats"
#define XPI_SAVED_VERSION 1

#endif
