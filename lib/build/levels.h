/*
 * The density levels in GeoJSON that release 1.0 wrote. It has a tile's requirements as they were,
 * "from this level, the definitions from this number on", but not the numbers of the definitions.
 * Those are worked out from the order of the features, as far as WorldEditor's habits allow.
 */
#ifndef XPI_BUILD_LEVELS_H
#define XPI_BUILD_LEVELS_H

#include "base/hash.h"
#include "build/import.h"
#include "dsf/properties.h"

typedef struct xpi_old_requirement {
    xpi_dsf_key key;
    int32_t level;
    uint32_t first;
} xpi_old_requirement;

/* The definitions of objects, or of facades. They come by airport and kind of height, and then by
 * number. */
typedef struct xpi_old_numbering {
    xpi_text_set names;
    XPI_ARRAY(uint32_t) numbers; /* The latest definition with each name. */
    uint32_t count;
    uint32_t last_name;
    const char *last_airport;
    xpsc_dsf_height last_height;
    bool regrouped;
} xpi_old_numbering;

/* It starts zeroed, for each input. */
typedef struct xpi_old_levels {
    bool has_bounds;   /* The file has a whole tile's properties, so it lacks no requirement. */
    bool newer;        /* Its features have levels or a draw order of their own. */
    bool world_editor; /* It wrote the tile. */
    bool guessed, defaulted;
    XPI_ARRAY(xpi_old_requirement) requirements;

    xpi_old_numbering objects, facades;
    xpi_text_set other_polygons;
} xpi_old_levels;

xpsc_status xpi_old_levels_note(const xpsc_context *context, xpi_old_levels *old, xpsc_text name,
                                xpsc_text value, xpsc_error *err);

/* Whether features without a level of their own take it from here. */
bool xpi_old_levels_apply(const xpi_old_levels *old);

/* Give the level of the next object or polygon. Each `airport` always has the same address. */
xpsc_status xpi_old_level(const xpsc_context *context, xpi_old_levels *old, xpsc_feature_kind kind,
                          xpsc_text definition, const char *airport, xpsc_dsf_height height,
                          int32_t *level, xpsc_error *err);

/* At the end of the input, warn if any level was a guess. */
xpsc_status xpi_old_levels_report(const xpsc_context *context, const xpi_old_levels *old,
                                  const char *file, xpsc_error *err);

/* Also makes it ready for the next input. */
void xpi_old_levels_clear(const xpsc_context *context, xpi_old_levels *old);

#endif
