/* What the rules for a tile remember until its end. */
#ifndef XPI_CHECK_TILE_H
#define XPI_CHECK_TILE_H

#include "check/checker.h"
#include "dsf/format.h"

/* The one definition that roads, or beaches, may use; and whether another was reported. */
typedef struct xpi_sole {
    xpsc_text name;
    bool doubled;
} xpi_sole;

typedef struct xpi_checked_tile {
    xpi_checker *checker;
    xpsc_dsf_reader *reader;
    xpsc_box bounds; /* Without limit if the tile does not give them. */
    int64_t filters;
    xpi_sole network, beach;
    XPI_ARRAY(struct xpi_road_end) road_ends;
    bool has_patches;
    bool heights_known;  /* It has an elevation raster, or the lack of one has been reported. */
    double drawn, solid; /* The areas of terrain, in square degrees. */
} xpi_checked_tile;

static inline xpi_place xpi_at_command(const xpi_checker *checker, uint64_t offset)
{
    return xpi_at_offset(checker->file, offset, "CMDS");
}

static inline xpsc_point xpi_point_of(const xpsc_dsf_item *item, size_t index)
{
    return (xpsc_point){xpi_dsf_point_value(&item->points, index, 0),
                        xpi_dsf_point_value(&item->points, index, 1)};
}

/* tile.c */

/* xpi_find_item(tile, RULE, item, format, ...): the message goes on from the item's label. */
#define xpi_find_item(tile, rule, ...) xpi_find_about(tile, XPI_RULE_##rule, __VA_ARGS__)
XPI_COLD void xpi_find_about(xpi_checked_tile *tile, xpi_rule rule, const xpsc_dsf_item *item,
                             const char *format, ...) XPI_PRINTF(4, 5);
void xpi_find_planes(xpi_checked_tile *tile, xpi_rule rule, const xpsc_dsf_item *item,
                     const char *usual);
void xpi_check_sole(xpi_checked_tile *tile, xpi_sole *sole, const xpsc_dsf_item *item);
/* The box around the item may leave the tile by `margin` degrees. */
void xpi_check_inside(xpi_checked_tile *tile, const xpsc_dsf_item *item, xpsc_box box,
                      double margin);

/* items.c */
void xpi_check_object(xpi_checked_tile *tile, const xpsc_dsf_item *object);
xpsc_status xpi_check_polygon(xpi_checked_tile *tile, const xpsc_dsf_item *polygon,
                              xpsc_error *err);

/* network.c */
xpsc_status xpi_check_road(xpi_checked_tile *tile, const xpsc_dsf_item *road, xpsc_error *err);
void xpi_finish_roads(xpi_checked_tile *tile);

/* terrain.c: rasters, patches and their primitives. */
void xpi_check_terrain(xpi_checked_tile *tile, const xpsc_dsf_item *item);
void xpi_finish_terrain(xpi_checked_tile *tile);

#endif
