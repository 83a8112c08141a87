/* Any scenery file as one stream of features: things with a kind, a name and perhaps a shape. */
#ifndef XPSC_FEATURES_H
#define XPSC_FEATURES_H

#include <xpsc/apt.h>
#include <xpsc/dsf.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum xpsc_feature_kind {
    /**
     * Has no position: a frequency, a flow, a malformed row, a tile's property. An apt.dat's first
     * line, blank lines, comments and final 99 are left out.
     */
    XPSC_FEATURE_OTHER = 0,
    XPSC_FEATURE_AIRPORT = 1,      /**< Begins an airport. It has no position of its own. */
    XPSC_FEATURE_RUNWAY = 2,       /**< Row 100, or a row 10 that is one. */
    XPSC_FEATURE_WATER_RUNWAY = 3, /**< Row 101, or a row 10 that is one. */
    XPSC_FEATURE_HELIPAD = 4,      /**< Row 102, or a row 10 that is one. */
    XPSC_FEATURE_PAVEMENT = 5,     /**< Row 110, or a row 10 that is a taxiway. */
    XPSC_FEATURE_LINE = 6,         /**< Row 120, or nodes with no header. */
    XPSC_FEATURE_BOUNDARY = 7,
    XPSC_FEATURE_POINT = 8, /**< Any other row with a position: a sign, a start, a route node. */
    XPSC_FEATURE_ROUTE = 9, /**< A routing edge whose two nodes came before it. */
    XPSC_FEATURE_OBJECT = 10,
    XPSC_FEATURE_POLYGON = 11,
    XPSC_FEATURE_ROAD = 12,
    XPSC_FEATURE_TERRAIN = 13 /**< A patch or one of its primitives. It has no paths. */
} xpsc_feature_kind;

/** Such as "water_runway", or NULL if the value is unknown. */
XPSC_API const char *xpsc_feature_kind_name(xpsc_feature_kind kind);

/** What a feature's paths stand for. */
typedef enum xpsc_geometry {
    XPSC_GEOMETRY_NONE = 0,
    XPSC_GEOMETRY_POINTS = 1, /**< Each vertex stands alone. */
    XPSC_GEOMETRY_LINES = 2,
    XPSC_GEOMETRY_AREA = 3 /**< Rings: the outline first, whatever its direction, then holes. */
} xpsc_geometry;

typedef struct xpsc_feature {
    size_t size;
    xpsc_feature_kind kind;
    xpsc_geometry geometry;
    /**
     * Longitude and latitude as they are stored, so not unwrapped at 180 degrees. A runway, helipad
     * or row 10 is its rectangle, counter-clockwise from the right of its first end. A faulty
     * area may have open paths, which a line closes.
     */
    const xpsc_path *paths;
    size_t path_count;

    xpsc_text name;    /**< Its own, such as "09/27", or its DSF definition. */
    xpsc_text airport; /**< The ID of its airport, or of the one that filters it. May be empty. */
    int32_t surface;   /**< An apt.dat surface code, or 0. */
    /** Of a rectangle: the middles of its two ends, and its width in metres. Otherwise zero. */
    xpsc_point ends[2];
    double width;

    /* Where it came from. Those that do not apply are NULL. */
    const xpsc_apt_row *row;     /**< Its row, or the header of `apt`. */
    const xpsc_apt_feature *apt; /**< Has the styles that the paths' tags stand for. */
    const xpsc_dsf_item *item;
    const xpsc_path *textures; /**< As xpsc_dsf_paths() gives them. */
} xpsc_feature;

typedef struct xpsc_feature_options {
    size_t size;
    const char *airport;              /**< Give only this airport of an apt.dat. */
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
} xpsc_feature_options;

typedef struct xpsc_feature_reader xpsc_feature_reader;

/**
 * Read an apt.dat or a tile.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if it is neither; XPSC_E_NOT_FOUND if it lacks the airport; what
 *         the format's reader returns.
 */
XPSC_API xpsc_status xpsc_feature_reader_new(xpsc_source *source,
                                             const xpsc_feature_options *options,
                                             xpsc_feature_reader **reader, xpsc_error *err);
XPSC_API void xpsc_feature_reader_free(xpsc_feature_reader *reader);

/**
 * Give the next feature in file order, valid until the next call. A row that stands among the nodes
 * of a chain comes after that chain's feature.
 *
 * @return XPSC_OK; XPSC_END; a failure of xpsc_apt_next() or xpsc_dsf_next(); XPSC_E_DATA for a
 *         road with a forbidden number of controls.
 */
XPSC_API xpsc_status xpsc_feature_next(xpsc_feature_reader *reader, const xpsc_feature **feature,
                                       xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
