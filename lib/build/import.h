/*
 * What all importers share. An importer of one format hands over features in longitude and
 * latitude; this checks them, fills in the defaults, fits curves and writes apt.dat or a tile.
 */
#ifndef XPI_BUILD_IMPORT_H
#define XPI_BUILD_IMPORT_H

#include "apt/styles.h"
#include "base/error.h"
#include <xpsc/convert.h>

static inline bool xpi_has_curves(xpsc_path path)
{
    for (size_t i = 0; i < path.count; i++)
        if (path.points[i].role == XPSC_CONTROL)
            return true;
    return false;
}

/* Start from a zeroed one. Zero or empty members take the options' defaults. */
typedef struct xpi_import_feature {
    xpi_place place;
    const char *label; /* Starts each message about it, such as `feature 3 ("apron")`. */

    /* PAVEMENT, LINE, BOUNDARY, OBJECT, POLYGON, ROAD or EXCLUSION. OTHER makes no choice. */
    xpsc_feature_kind kind;
    xpsc_geometry geometry;
    /* Rings run either way, the outline first. Longitudes may pass 180. */
    const xpsc_path *paths;
    size_t path_count;
    /* The paths are polylines that stand for curves: fit them. Otherwise they stay as they are. */
    bool fit;
    /*
     * The paths have the points of scenery like the output, in their order, though perhaps moved:
     * do not wind, merge or part them, or refuse them for having too few.
     */
    bool verbatim;

    /* The output is sorted by it. Equal numbers keep their order, and 0 comes last. */
    uint64_t draw_order;
    /* Of a child row: its parent's draw order, or 0. It follows that row, or is left out. */
    uint64_t parent_order;
    /* In a tile, the airport becomes a filter. */
    xpsc_text name, airport;
    double heading; /* Of an object or a pavement's texture. */

    /* For apt.dat. */
    int32_t surface;
    const double *roughness;
    const xpsc_apt_styles *styles; /* By the paths' tags. With none, tags are ignored. */
    size_t style_count;
    /* The feature that the paths and styles are exactly those of. Its spelling is kept. */
    const xpsc_apt_feature *original;

    /* For a tile. */
    xpsc_text definition;
    /*
     * It was exported from a tile, and may have been edited since. Its airport keeps its letter
     * case, and what a new feature would be refused for, but the tile can hold, is kept.
     */
    bool from_tile;
    const int32_t *density_level; /* As in xpsc_feature_traits. */
    bool walls;                   /* A facade gets a wall plane even if all its tags are 0. */
    const uint32_t *parameter;
    const uint32_t *subtype;
    double levels[2]; /* At the ends of a draped road. */
    /* MSL or AGL: z is an object's height, or that of a road which is not draped. */
    xpsc_dsf_height height;
    bool tile_tags;            /* Tags are walls or junction IDs, and a polygon's z counts. */
    const xpsc_path *textures; /* As xpsc_dsf_write_paths() takes them. */
    const xpsc_dsf_pool *pool; /* The grid that a polygon, object or road was on. */

    /* For an exclusion, which is the outline of its paths. A rectangle becomes a plain box. */
    xpsc_text excludes;  /* Such as "obj" or "obj,fac". */
    xpsc_text exclusion; /* The property's value as it was; kept if it still has this shape. */

    /*
     * The first bad property that only an apt.dat has a use for, and the same for a tile. In a
     * pack, it is a fault only if the feature goes there.
     */
    struct {
        const char *key;
        xpsc_text value;
    } doubts[2];
} xpi_import_feature;

typedef struct xpsc_feature_writer xpi_importer;

/* Check a caller's options, which may be NULL, and fill in the defaults. */
xpsc_status xpi_complete_options(xpsc_convert_options *options, const xpsc_convert_options *given,
                                 xpsc_error *err);

/* Whether the output has an apt.dat, or tiles. A pack has both. */
bool xpi_import_takes(const xpi_importer *importer, xpsc_format format);

/* Room for what a feature's members point to after xpi_import_set(). */
typedef struct xpi_import_values {
    double roughness;
    uint32_t parameter, subtype;
    int32_t density_level;
    xpi_style_list style_list;
    xpsc_apt_styles styles;
} xpi_import_values;

/*
 * Set a member from a property: kind, name, airport, heading, texture_heading, surface, roughness,
 * style, definition, parameter, subtype, level, start_level, end_level, height_mode, draw_order,
 * density_level (0 to 6, or "none") or excludes. Other keys,
 * empty values and keys that the output has no use for are passed over. `value` must outlive the
 * feature, whose place and label are already set. A style applies to all segments.
 */
xpsc_status xpi_import_set(const xpi_importer *importer, xpi_import_feature *feature,
                           xpi_import_values *values, xpsc_text key, xpsc_text value,
                           xpsc_error *err);

/* Whether a key is one of those. */
bool xpi_import_knows(xpsc_text key);

/* The kind with this name, of those that xpi_import() takes; otherwise XPSC_FEATURE_OTHER. */
xpsc_feature_kind xpi_import_kind(xpsc_text name);

/* Read the value of a property as a number. */
xpsc_status xpi_import_number(const xpi_import_feature *feature, xpsc_text key, xpsc_text value,
                              double *number, xpsc_error *err);

/* xpi_import_fail(err, feature, code, remedy, format, ...): the feature is bad data. */
#define xpi_import_fail(err, feature, code, remedy, ...)                                           \
    (xpi_describe(err, XPSC_E_DATA, xpi_nowhere(), code, remedy, __VA_ARGS__),                     \
     xpi_import_blame(feature, XPSC_E_DATA, err), XPSC_E_DATA)

/* xpi_import_warn(importer, err, feature, code, remedy, format, ...): as xpi_warn(), naming it. */
XPI_COLD xpsc_status xpi_import_warn(const xpi_importer *importer, xpsc_error *err,
                                     const xpi_import_feature *feature, const char *code,
                                     const char *remedy, const char *format, ...) XPI_PRINTF(6, 7);

/* If `status` is a failure that the feature caused, make `err` name it. Gives the new status. */
xpsc_status xpi_import_blame(const xpi_import_feature *feature, xpsc_status status,
                             xpsc_error *err);

/* Fail unless the feature's vertices are longitudes and latitudes. xpi_import() does this too. */
xpsc_status xpi_import_check_positions(const xpi_import_feature *feature, xpsc_error *err);

/* A feature that the output has no form for is counted, and is no failure. */
xpsc_status xpi_import(xpi_importer *importer, const xpi_import_feature *feature, xpsc_error *err);

/*
 * Add a row of apt.dat that is no part of a chain; of `about`, only the place, label, airport and
 * orders are used. A child row with no order follows the latest row that could be its parent. An
 * airport row may come after that airport's features.
 */
xpsc_status xpi_import_row(xpi_importer *importer, const xpi_import_feature *about,
                           const xpsc_apt_row *row, xpsc_error *err);

/*
 * Add a property to a tile. Those that release 1.0 exported as they were keep their meaning: an
 * exclusion is under the airport of `about`, or else under the filter that came last, and density
 * requirements give levels to the features that have none, as far as those can be told.
 */
xpsc_status xpi_import_property(xpi_importer *importer, const xpi_import_feature *about,
                                xpsc_text name, xpsc_text value, xpsc_error *err);

/*
 * Count something that is left out. `what` is a plural in static storage, such as "text elements".
 */
void xpi_import_skip(xpi_importer *importer, const char *what);

#endif
