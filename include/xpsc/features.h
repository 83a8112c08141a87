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
    XPSC_FEATURE_TERRAIN = 13, /**< A patch or one of its primitives. It has no paths. */
    /**
     * Hides lower scenery within its one ring. Its name says what: "obj", "fac", "for", "bch",
     * "net", "lin", "pol" or "str". A reader gives this kind only with XPSC_FEATURES_INTERPRET.
     */
    XPSC_FEATURE_EXCLUSION = 14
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

/** This never grows. Further facts are in xpsc_feature_traits. */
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

/** The density level of an item that X-Plane may thin out at any setting. */
#define XPSC_NO_DENSITY_LEVEL (-1)

/**
 * What a feature means beyond its xpsc_feature. A reader leaves zero what does not apply; a writer
 * takes the default for what is zero.
 */
typedef struct xpsc_feature_traits {
    size_t size;
    /** Its place in the file, from 1. A writer sorts by it, and puts features without one last. */
    uint64_t draw_order;
    /**
     * Of an .obj, .agp or .fac: the lowest setting of X-Plane's object density, up to 6, at which
     * it is always shown, or XPSC_NO_DENSITY_LEVEL. Default 1.
     */
    const int32_t *density_level;
    const uint32_t *parameter; /**< Of a tile's polygon. Default: by its definition. */
    const uint32_t *subtype;   /**< Of a road. */
    double heading;            /**< Of an object, or of the texture of a .pol or a pavement. */
    double levels[2];          /**< The stacking levels at the ends of a draped road. */
    /** What z is measured from, for an object or for a road that is not draped. */
    xpsc_dsf_height height;
    bool walls; /**< The tags of a facade's paths choose its walls, even if all of them are 0. */
} xpsc_feature_traits;

/**
 * Give a tile's properties as what they mean. Exclusions become features with a ring. Airport
 * filters and density requirements are left out, since each feature has its own.
 */
#define XPSC_FEATURES_INTERPRET UINT64_C(1)

typedef struct xpsc_feature_options {
    size_t size;
    /**
     * Give only this airport of an apt.dat. Of a tile, give only the items and exclusions under
     * its filter, with the other properties and the definitions.
     */
    const char *airport;
    const xpsc_dsf_read_options *dsf; /**< May be NULL. */
    uint64_t flags;                   /**< 0 or XPSC_FEATURES_INTERPRET. */
} xpsc_feature_options;

typedef struct xpsc_feature_reader xpsc_feature_reader;

/**
 * Read an apt.dat or a tile.
 *
 * @return XPSC_OK; XPSC_E_FORMAT if it is neither; XPSC_E_NOT_FOUND if it lacks the airport; what
 *         the format's reader returns.
 */
XPSC_CHECKED xpsc_status xpsc_feature_reader_new(xpsc_source *source,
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
XPSC_CHECKED xpsc_status xpsc_feature_next(xpsc_feature_reader *reader,
                                           const xpsc_feature **feature, xpsc_error *err);

/** Fill in the traits of the feature that was given last. They are valid as long as it is. */
XPSC_CHECKED xpsc_status xpsc_feature_get_traits(const xpsc_feature_reader *reader,
                                                 xpsc_feature_traits *traits, xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
