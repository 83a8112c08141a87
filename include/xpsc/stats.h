/*
 * What scenery costs in each encoding, and reports about it. Statistics are accumulators: measure
 * files into them, merge them, save them as JSON and read that back, and the sums stay exact.
 */
#ifndef XPSC_STATS_H
#define XPSC_STATS_H

#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

/** What xpsc_migrate() writes for one encoding. The sizes are counted from its real output. */
typedef struct xpsc_form {
    uint64_t points; /**< Coordinate pairs of chains, roads and polygons. */
    uint64_t bytes;
    /** Codes and line ends of rows 117; in a tile, the planes of junction IDs. */
    uint64_t flag_bytes;
    uint64_t compressed_bytes; /**< In gzip for apt.dat and 7z for DSF, if that was asked for. */
} xpsc_form;

typedef struct xpsc_figures {
    size_t size;
    uint64_t airports, vertices;
    /**
     * One control per vertex against the shortest V/C stream. In a tile one side is a what-if: the
     * first for roads, the second for polygons.
     */
    xpsc_path_costs paths;
    struct {
        uint64_t lines, quadratics, cubics, shipping_points, vc_points;
    } roads;
    xpsc_form forms[2]; /**< By xpsc_encoding. */

    /* These, and `compressed_bytes`, belong to whole files: they are 0 for an airport or a kind. */
    uint64_t apt_files, dsf_files;
    uint64_t vc_only_files; /**< Tiles with no legacy form, which count as they are in both. */
    uint64_t stored_bytes;  /**< As the files were found, compressed or not. */
    uint64_t optimized_bytes, optimized_compressed_bytes; /**< If they were asked for. */
    /** The apt.dat files in apz, by xpsc_encoding, if that was asked for. Tiles add nothing. */
    uint64_t packed_bytes[2];
} xpsc_figures;

typedef struct xpsc_stats_options {
    size_t size;
    bool airports;   /**< Keep the figures of each airport. */
    bool compressed; /**< Also compress both forms, which takes many times longer. */
    bool optimized;  /**< Also measure what xpsc_optimize() writes, which takes longer still. */
    bool each_pool;  /**< List pools one by one, instead of summing those of one shape. */
    bool picture;    /**< Let xpsc_stats_add_paths() draw a lone airport for the HTML page. */
    bool rescue;     /**< A tile's wrong MD5 is a warning, not an error. */
    const xpsc_dsf_read_options *dsf; /**< How to read tiles. It is copied, and may be NULL. */
    bool packed;                      /**< Also pack both forms of each apt.dat as apz. */
} xpsc_stats_options;

/** Holds a few hundred bytes for each file, and about a hundred for each airport that it keeps. */
typedef struct xpsc_stats xpsc_stats;

XPSC_CHECKED xpsc_status xpsc_stats_new(const xpsc_context *context,
                                        const xpsc_stats_options *options, xpsc_stats **stats,
                                        xpsc_error *err);
XPSC_API void xpsc_stats_free(xpsc_stats *stats);

/**
 * Add an apt.dat, a tile, or all the files of a saved XPSC_REPORT_JSON. Bad input adds nothing.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if it is none of these; what the format's reader returns. After
 *         XPSC_E_MEMORY from this or the next two calls, `stats` may only be good for freeing.
 */
XPSC_CHECKED xpsc_status xpsc_stats_add(xpsc_stats *stats, xpsc_source *source, xpsc_error *err);

/**
 * Add files and folders as xpsc_walk() finds them, on the context's threads. A bad file goes to the
 * diagnostic callback and is named in the reports, but adds nothing and is not a failure.
 *
 * @param standard_input  If not NULL, what the path "-" stands for.
 * @param failures        Receives the number of bad files. May be NULL.
 */
XPSC_CHECKED xpsc_status xpsc_stats_add_paths(xpsc_stats *stats, const char *const *paths,
                                              size_t count, FILE *standard_input,
                                              uint64_t *failures, xpsc_error *err);

/**
 * The same for the packs of an X-Plane folder, or of any other root that xpsc_installation_open()
 * takes, wherever its scenery_packs.ini says that they are. Disabled packs count too.
 */
XPSC_CHECKED xpsc_status xpsc_stats_add_packs(xpsc_stats *stats, const char *root,
                                              uint64_t *failures, xpsc_error *err);

/** Add a copy of all that `other` holds, after what `stats` does. They must not be the same. */
XPSC_CHECKED xpsc_status xpsc_stats_merge(xpsc_stats *stats, const xpsc_stats *other,
                                          xpsc_error *err);

typedef enum xpsc_grouping {
    XPSC_BY_NOTHING = 0, /**< One group, named "total". */
    XPSC_BY_FILE = 1,
    XPSC_BY_AIRPORT = 2, /**< The airports of apt.dat files that were kept, by ID. */
    /**
     * Those present of "pavement", "line", "boundary" and "other_rows" in apt.dat; and of "road",
     * "polygon" and "tile" in DSF, where the first two have the points and the last the bytes.
     */
    XPSC_BY_KIND = 3,
    /** The folder that holds a file's "Earth nav data", or else the file's own folder. */
    XPSC_BY_PACK = 4
} xpsc_grouping;

XPSC_API size_t xpsc_stats_count(const xpsc_stats *stats, xpsc_grouping by);

/**
 * One group, in the order they were added. `name` lasts as long as `stats`. Either result may be
 * NULL.
 *
 * @return XPSC_OK, or XPSC_END if `index` is not below xpsc_stats_count().
 */
XPSC_CHECKED xpsc_status xpsc_stats_get(const xpsc_stats *stats, xpsc_grouping by, size_t index,
                                        xpsc_text *name, xpsc_figures *figures);

typedef enum xpsc_report_format {
    XPSC_REPORT_TABLE = 0, /**< For a terminal. */
    XPSC_REPORT_JSON = 1,
    XPSC_REPORT_CSV = 2,
    XPSC_REPORT_HTML = 3, /**< One page that needs no other file. */
    XPSC_REPORT_SVG = 4   /**< One chart: the proposal's claims against the measurement. */
} xpsc_report_format;

typedef struct xpsc_report_options {
    size_t size;
    xpsc_report_format format;
    xpsc_grouping by;
    size_t top; /**< How many gains and losses a table lists. Default 10; SIZE_MAX for all rows. */
    unsigned width; /**< Of the terminal. Default 80; at least 40 are used. */
    bool color;     /**< The terminal takes ANSI colours. */
    bool unicode;   /**< The terminal takes UTF-8 block characters. */
    /** How many columns one UTF-8 character beyond ASCII fills in the terminal. Default 1. */
    size_t (*columns_of)(xpsc_text character);
    const char
        *footnote; /**< A last paragraph for the tables, or a note on the page. May be NULL. */
    bool details;  /**< Every table, and not just one screen. The page always has them all. */
} xpsc_report_options;

/**
 * Write a report. The caller commits the sink; a failure spoils it.
 *
 * @return XPSC_OK; XPSC_E_NOT_FOUND for XPSC_BY_AIRPORT if some airports were not kept; a failure
 *         of the sink.
 */
XPSC_CHECKED xpsc_status xpsc_stats_write(const xpsc_stats *stats, xpsc_sink *sink,
                                          const xpsc_report_options *options, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
