/*
 * Comparing two scenery files by what they mean. Spelling, the encoding of curves and text,
 * redundant rows, compression, pool layout and the order of airports do not count.
 */
#ifndef XPSC_DIFF_H
#define XPSC_DIFF_H

#include <xpsc/features.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum xpsc_change_type {
    XPSC_ADDED = 0,
    XPSC_REMOVED = 1,
    XPSC_CHANGED = 2
} xpsc_change_type;

/** An item as one of the two files has it. */
typedef struct xpsc_change_side {
    xpsc_text name; /**< Its own name, a metadata key, a property or a DSF definition. */
    uint64_t line;  /**< In an apt.dat; otherwise 0. */
    int64_t offset; /**< In an unpacked tile; otherwise -1. */
    xpsc_geometry geometry;
    /**
     * Longitude and latitude, without segments of no length; tags have no meaning. An airport that
     * was added or removed has the paths of all it holds, and a terrain patch has its box.
     */
    const xpsc_path *paths;
    size_t path_count;
} xpsc_change_side;

/** Something other than the shape that differs, such as "surface", "styles" or "order". */
typedef struct xpsc_field_change {
    const char *name;
    xpsc_text before, after; /**< Empty where the item lacks it. */
} xpsc_field_change;

/** Which way an item moved in an order that matters. */
typedef enum xpsc_order_change {
    XPSC_ORDER_KEPT = 0,
    XPSC_ORDER_EARLIER = 1,
    XPSC_ORDER_LATER = 2
} xpsc_order_change;

typedef struct xpsc_change {
    size_t size;
    xpsc_change_type type;
    xpsc_feature_kind kind;
    const char *item;  /**< More exact than `kind`: "windsock", "metadata", "raster". */
    xpsc_text airport; /**< The ID of its airport, or of the one that filters it. May be empty. */
    const xpsc_change_side *before; /**< NULL if it was added. */
    const xpsc_change_side *after;  /**< NULL if it was removed. */

    /** Whether the shape of a changed item differs by more than the tolerance. */
    bool moved;
    /**
     * If it moved, how far: the most that a vertex or control did or, if they do not correspond one
     * to one or there is a tolerance, the greatest distance between the two shapes.
     */
    double metres;
    const xpsc_field_change *fields;
    size_t field_count;

    /** In a comparison of packs: the file's path within the pack. Otherwise NULL. */
    const char *file;
    /** If it has the field "order": the name of an item that it passed and overlaps, or empty. */
    xpsc_text passed;
    /** How many of the items after it moved with it, and so get no change of their own. */
    uint64_t followers;
    xpsc_order_change order;
} xpsc_change;

/** Receives each change, valid during the call. Returning false ends the comparison early. */
typedef bool xpsc_change_fn(void *user, const xpsc_change *change);

typedef struct xpsc_diff_options {
    size_t size;
    /** Shapes that stay within this many metres of each other are equal. 0 compares exactly. */
    double tolerance;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
} xpsc_diff_options;

typedef struct xpsc_diff_summary {
    size_t size;
    uint64_t added, removed, changed; /**< A whole airport counts as one. */
    double greatest_metres;           /**< Among the changes. */
} xpsc_diff_summary;

/**
 * Compare two apt.dat files or two tiles. The changes of one airport come together. Either source
 * may be NULL, for a file with nothing in it; `options`, `changed` and `summary` may be NULL too.
 *
 * Two tiles are held whole. Of two apt.dat files, only airports that wait for their counterpart are
 * held, and beyond a few megabytes they wait in a temporary file.
 *
 * @return XPSC_OK, whether or not they differ; XPSC_E_FORMAT unless they are scenery of one format;
 *         XPSC_E_ARGUMENT for a tolerance that is negative or not finite; what a reader returns.
 */
XPSC_CHECKED xpsc_status xpsc_diff(xpsc_source *before, xpsc_source *after,
                                   const xpsc_diff_options *options, xpsc_change_fn *changed,
                                   void *user, xpsc_diff_summary *summary, xpsc_error *err);

/**
 * Compare two scenery packs, each a folder or a zip. Files are paired by their path within the
 * pack, in any letter case; a folder around the pack does not count. Scenery is compared as by
 * xpsc_diff(). A file that only one pack has is one change with the item "file", and so is any
 * other file whose bytes differ. Scenery that cannot be read gets the warning "not-compared", and
 * is compared by its bytes.
 *
 * @return XPSC_OK, whether or not they differ; XPSC_E_ARGUMENT; XPSC_E_IO; XPSC_E_DATA for a
 *         damaged zip; XPSC_E_MEMORY; XPSC_E_CANCELLED.
 */
XPSC_CHECKED xpsc_status xpsc_diff_packs(const xpsc_context *context, const char *before,
                                         const char *after, const xpsc_diff_options *options,
                                         xpsc_change_fn *changed, void *user,
                                         xpsc_diff_summary *summary, xpsc_error *err);

/**
 * As xpsc_diff(), and also draw the two files over each other, with the changes marked. Of apt.dat,
 * the airports that changed are drawn, or the first if none did. The caller commits the sink; a
 * failure spoils it.
 */
XPSC_CHECKED xpsc_status xpsc_diff_svg(xpsc_source *before, xpsc_source *after, xpsc_sink *sink,
                                       const xpsc_diff_options *options, xpsc_change_fn *changed,
                                       void *user, xpsc_diff_summary *summary, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
