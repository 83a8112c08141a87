/* The builder of tiles. Features become items, which are held until their tile is written. */
#ifndef XPI_BUILD_TILES_H
#define XPI_BUILD_TILES_H

#include "build/cut.h"
#include "build/held.h"
#include "build/importer.h"
#include "build/levels.h"

#define XPI_OVERHANG 0.25 /* Degrees that X-Plane lets a polygon reach beyond its tile. */

typedef struct xpi_tile_property {
    xpsc_text name, value;
    xpsc_text airport; /* Matters only for an exclusion that is malformed. */
    xpi_place place;
    const char *label;
} xpi_tile_property;

typedef struct xpi_tile_builder {
    xpi_held_store store;
    double precision; /* Metres that rounding may move a point. */
    double snap;      /* The same in degrees. */
    bool has_levels;  /* The input says what its density levels are. */

    /* Of an output that is one tile. */
    bool named, declared[2]; /* Whether the sink's name, or properties, gave the corner. */
    xpsc_point corner;
    xpsc_box bounds, excluded;
    XPI_ARRAY(xpi_tile_property) properties;

    /* Of the input's raw properties. */
    xpi_text_set filters;
    xpsc_text last_filter;
    xpi_old_levels old_levels;

    xpi_bytes text;
    xpi_path_points ring;
    XPI_ARRAY(xpsc_point) corners;
} xpi_tile_builder;

/* A feature on its way to being held. */
typedef struct xpi_tile_feature {
    xpi_importer *importer;
    xpi_import_feature feature;
    xpi_import_form form;
    xpi_held item; /* All but its paths. */
    /* Holds one part, if that takes more than xpi_hold_part(). */
    xpsc_status (*hold)(struct xpi_tile_feature *work, const xpi_tile_part *part, xpsc_error *err);
    bool whole; /* It cannot be cut. */
    size_t parts;
} xpi_tile_feature;

/* Whether a feature of a pack will have to be cut, or else placed by its middle. */
bool xpi_crosses_tiles(const xpi_tile_feature *work);

/* Put the feature in its form, find its tiles, and hold its parts. */
xpsc_status xpi_place_feature(xpi_tile_feature *work, xpsc_error *err);
xpsc_status xpi_hold_part(xpi_tile_feature *work, const xpi_tile_part *part, xpsc_error *err);

/* Something that X-Plane's tiles do not allow is an error, or only a warning if a tile had it. */
xpsc_status xpi_tile_objection(const xpi_importer *importer, const xpi_import_feature *feature,
                               const char *code, const char *remedy, const char *cause,
                               xpsc_error *err);

xpsc_status xpi_add_polygon(xpi_tile_feature *work, xpsc_error *err);
xpsc_status xpi_add_exclusions(xpi_tile_feature *work, xpsc_error *err);

/* Write the items of `held`, which may be NULL, as the tile with this south-west corner. */
xpsc_status xpi_write_tile(xpi_importer *importer, xpi_held_tile *held, int west, int south,
                           xpsc_sink *sink, xpsc_error *err);

#endif
