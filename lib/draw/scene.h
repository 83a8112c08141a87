/*
 * What is to be drawn. Features come in file order but are drawn layer by layer, at a scale that
 * depends on them all, so they are held: a sheet has one scene for each airport, or one for a tile.
 */
#ifndef XPI_DRAW_SCENE_H
#define XPI_DRAW_SCENE_H

#include "base/memory.h"
#include "features/losses.h"
#include <xpsc/convert.h>
#include <xpsc/earth.h>

#define XPI_SVG_MOST_SCENES 1000

/* From the bottom up. */
typedef enum xpi_svg_layer {
    XPI_LAYER_BOUNDARIES,
    XPI_LAYER_PHOTOS,
    XPI_LAYER_DRAPED,
    XPI_LAYER_FORESTS,
    XPI_LAYER_PAVEMENT,
    XPI_LAYER_RUNWAYS,
    XPI_LAYER_LINES,
    XPI_LAYER_ROADS,
    XPI_LAYER_BUILDINGS,
    XPI_LAYER_OBJECTS,
    XPI_LAYER_POINTS,
    XPI_LAYER_ROUTES,
    XPI_LAYER_EXCLUSIONS,
    /* In a comparison: the first file, and the differences. */
    XPI_LAYER_BEFORE,
    XPI_LAYER_REMOVED,
    XPI_LAYER_WAS,
    XPI_LAYER_IS,
    XPI_LAYER_ADDED,
    XPI_LAYERS
} xpi_svg_layer;

typedef struct xpi_svg_runway {
    double width;
    struct {
        xpsc_point at;
        double displaced, overrun;
        int32_t markings;
    } ends[2];
} xpi_svg_runway;

typedef struct xpi_svg_item {
    xpi_svg_layer layer;
    xpsc_feature_kind kind;
    xpsc_geometry geometry;
    /* Degrees at first, and metres once the scene is placed. All paths share `points`. */
    xpsc_path *paths;
    xpsc_path_point *points;
    size_t path_count, point_count;
    uint8_t *classes; /* If asked for: the xpsc_vertex_class of each point that is a vertex. */
    xpsc_text name, airport;
    double heading;

    bool fixed; /* It shows a row, which an import takes as it was. */
    int32_t code, surface;
    double roughness;
    xpsc_apt_styles *styles;
    size_t style_count;
    xpi_svg_runway *runway;

    bool of_tile, walls, has_density_level;
    int32_t density_level;
    uint32_t parameter, subtype;
    uint64_t draw_order;
    xpsc_dsf_height height;
    xpsc_dsf_pool pool;  /* With no planes for a road or an exclusion. */
    xpsc_text exclusion; /* Its value in the tile. */
    xpsc_point *texture; /* For each point, or NULL. */
} xpi_svg_item;

typedef struct xpi_svg_scene {
    xpsc_text id, name;
    bool has_header; /* That of an airport, which gives the elevation. */
    int32_t elevation_ft;
    xpi_bytes rows; /* If asked for: the lines of its apt.dat that are no part of a chain. */
    XPI_ARRAY(xpi_svg_item) items;
    uint64_t added, removed, changed;
    bool has_overlay; /* Tiles were read over its airport, whose box in degrees is `site`. */
    xpsc_box site;

    /* Set by xpi_svg_place_scene(). */
    xpsc_frame frame;
    xpsc_box bounds;
    size_t counts[XPI_LAYERS];
} xpi_svg_scene;

/* Set `context` and `file`, and zero the rest. */
typedef struct xpi_svg_sheet {
    const xpsc_context *context;
    const char *file;
    bool editable;             /* Keep all that an import needs. */
    bool classify;             /* Keep the vertices' classes. */
    const char *compared_with; /* In a comparison, the name of the first file. */

    bool has_tile;
    uint64_t
        features; /* Of all files so far. It numbers the items of several tiles in one order. */
    xpsc_text version; /* If editable: that line, whose notice a licence may require. */
    XPI_ARRAY(xpsc_text) properties; /* If editable: the name and the value of each. */
    xpi_arena arena;
    uint64_t size;
    XPI_ARRAY(xpi_svg_scene) scenes;
    xpi_losses losses;
} xpi_svg_sheet;

void xpi_svg_sheet_free(xpi_svg_sheet *sheet);

/* The scene is valid until the next is added. */
xpsc_status xpi_svg_add_scene(xpi_svg_sheet *sheet, xpsc_text id, xpi_svg_scene **scene,
                              xpsc_error *err);
/* The scene with this ID in any letter case, or NULL. */
xpi_svg_scene *xpi_svg_find_scene(const xpi_svg_sheet *sheet, xpsc_text id);

/* Count `size` more bytes as held, within the limit. */
xpsc_status xpi_svg_account(xpi_svg_sheet *sheet, size_t size, xpsc_error *err);
/* Point `*text` at a copy that the sheet holds. */
xpsc_status xpi_svg_hold_text(xpi_svg_sheet *sheet, xpsc_text *text, xpsc_error *err);

/*
 * Add a copy of a feature's shape and attributes. Only a tile's item needs `traits`. `layer` is
 * XPI_LAYERS for the one that suits it.
 */
xpsc_status xpi_svg_add_feature(xpi_svg_sheet *sheet, xpi_svg_scene *scene,
                                const xpsc_feature *feature, const xpsc_feature_traits *traits,
                                xpi_svg_layer layer, xpsc_error *err);

typedef enum xpi_svg_reading {
    XPI_READ_ALL,     /* Each airport begins a scene. */
    XPI_READ_OVERLAY, /* Each item of a tile joins the scene of its airport, or the nearest. */
    XPI_READ_AFTER, /* Only into the scenes that are there; if there are none, the first airport. */
    XPI_READ_BEFORE /* The same, onto XPI_LAYER_BEFORE. */
} xpi_svg_reading;

/* read.c */
xpsc_status xpi_svg_read_scenery(xpi_svg_sheet *sheet, xpsc_source *source,
                                 const xpsc_convert_options *options, xpi_svg_reading reading,
                                 xpsc_error *err);

/* palette.c. The item is still in degrees. */
xpi_svg_layer xpi_svg_layer_of(const xpi_svg_item *item);

/* The box around an item's vertices and controls. */
xpsc_box xpi_svg_points_box(const xpi_svg_item *item);

/* Choose a scene's frame, and put its items into it. */
xpsc_status xpi_svg_place_scene(xpi_svg_sheet *sheet, xpi_svg_scene *scene, xpsc_error *err);

/* page.c: place and write every scene. `bare` is as for xpi_svg_picture(). */
xpsc_status xpi_svg_write_sheet(xpi_svg_sheet *sheet, xpsc_sink *sink,
                                const xpsc_convert_options *options, bool bare, xpsc_error *err);

#endif
