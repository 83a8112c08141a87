/* Scenery on the ground: how long and large its features are, and which ones a track is in. */
#ifndef XPSC_SURVEY_H
#define XPSC_SURVEY_H

#include <xpsc/earth.h>
#include <xpsc/features.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Sizes on the WGS84 ellipsoid, of the true curves. Heights are ignored. */
typedef struct xpsc_measurement {
    size_t size;
    /** In metres, to 1 mm for each path: along a line, around all rings, or a runway end to end. */
    double length;
    double area;     /**< In square metres, less any holes. 0 for a line. */
    xpsc_box bounds; /**< As xpsc_earth_bounds() gives them. */
} xpsc_measurement;

/** What features are added up by. */
typedef enum xpsc_total_by {
    XPSC_TOTAL_BY_KIND = 0,
    XPSC_TOTAL_BY_SURFACE = 1, /**< Of apt.dat runways, helipads and pavements. */
    XPSC_TOTAL_BY_STYLE = 2,   /**< Of apt.dat paint and lights; the length is that which has it. */
    XPSC_TOTAL_BY_DEFINITION = 3 /**< Of DSF polygons and roads. */
} xpsc_total_by;
#define XPSC_TOTAL_GROUPINGS 4

/** Overlapping features each count in full. */
typedef struct xpsc_total {
    size_t size;
    xpsc_text name;
    uint64_t features;
    double length, area;
} xpsc_total;

/** Measures features, and keeps their totals. */
typedef struct xpsc_survey xpsc_survey;

XPSC_API xpsc_status xpsc_survey_new(const xpsc_context *context, xpsc_survey **survey,
                                     xpsc_error *err);
XPSC_API void xpsc_survey_free(xpsc_survey *survey);

/**
 * Measure a feature. If it is lines or an area, add it to the totals. `measurement` may be NULL.
 *
 * @return XPSC_OK; XPSC_E_MEMORY; XPSC_E_ARGUMENT if a path is not valid; XPSC_E_LIMIT if there
 *         are more than 100,000 totals in one grouping.
 */
XPSC_API xpsc_status xpsc_survey_add(xpsc_survey *survey, const xpsc_feature *feature,
                                     xpsc_measurement *measurement, xpsc_error *err);

/** A total, in the order first met, or NULL past the last. Valid until the next addition. */
XPSC_API const xpsc_total *xpsc_survey_total(const xpsc_survey *survey, xpsc_total_by grouping,
                                             size_t index);

/** A runway, helipad, pavement, boundary or DSF area, or a corridor along a line or road. */
typedef struct xpsc_zone {
    size_t size;
    xpsc_feature_kind kind;
    xpsc_text name, airport;
    /** Its place from 0 among the features read that are lines or areas. Names are not unique. */
    uint64_t feature;
} xpsc_zone;

typedef struct xpsc_zone_options {
    size_t size;
    /** The whole width of the corridors, in metres. Their ends are round. Default: none. */
    double width;
    /** Keep only the zones that meet this box, which may cross the antimeridian. May be NULL. */
    const xpsc_box *within;
} xpsc_zone_options;

typedef struct xpsc_zone_event {
    const xpsc_zone *zone; /**< Lives as long as the zones. */
    bool entered;          /**< Or else left. */
} xpsc_zone_event;

/** Zones under a spatial index, and the ones that one visitor is in. It starts in none. */
typedef struct xpsc_zones xpsc_zones;

/**
 * Make zones of all that is left in `reader`, which may then be freed.
 *
 * @return XPSC_OK; XPSC_E_ARGUMENT if the width is negative or over 100 km; a reader's failure.
 */
XPSC_API xpsc_status xpsc_zones_new(const xpsc_context *context, xpsc_feature_reader *reader,
                                    const xpsc_zone_options *options, xpsc_zones **zones,
                                    xpsc_error *err);
XPSC_API void xpsc_zones_free(xpsc_zones *zones);

XPSC_API size_t xpsc_zones_count(const xpsc_zones *zones);

/**
 * Put the visitor at `position`. The events are the zones left and then those entered, each in file
 * order, and are valid until the next call. Allocates nothing.
 *
 * @return XPSC_OK, or XPSC_E_ARGUMENT if the position is not on the Earth.
 */
XPSC_API xpsc_status xpsc_zones_move(xpsc_zones *zones, xpsc_point position,
                                     const xpsc_zone_event **events, size_t *count,
                                     xpsc_error *err);

#ifdef __cplusplus
}
#endif
#endif
