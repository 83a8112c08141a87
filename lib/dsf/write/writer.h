/*
 * The inside of the DSF writer.
 *
 * Commands are encoded as the items come; pools are encoded when the tile is finished.
 *
 * These functions leave their failure in `writer->error`.
 */
#ifndef XPI_DSF_WRITE_WRITER_H
#define XPI_DSF_WRITE_WRITER_H

#include "dsf/emit.h"
#include "dsf/families.h"
#include "dsf/write/strips.h"
#include "path/knots.h"
#include <xpsc/dsf_write.h>

#define XPI_DSF_FINEST_HEIGHT_STEP 1e-6

typedef struct xpi_dsf_new_pool {
    uint32_t family, count;
    XPI_ARRAY(uint32_t) words;
    XPI_ARRAY(double) values; /* Instead of words, until the family has scales. */
} xpi_dsf_new_pool;

typedef struct xpi_dsf_property {
    xpsc_text name, value;
} xpi_dsf_property;

typedef struct xpi_dsf_new_table {
    XPI_ARRAY(xpsc_text) names;
    xpi_hash_index first_of_name;
    XPI_ARRAY(int) levels;
    xpi_hash_index planned; /* By name and level. */
    uint32_t *numbers;      /* Where each definition went, if the plan has sorted them. */
    uint64_t needed;        /* The highest number that an item has used, plus 1. */
    xpi_place needed_at;    /* That item. */
} xpi_dsf_new_table;

typedef struct xpi_dsf_new_raster {
    xpsc_dsf_raster header;
    xpsc_text samples;
    bool present;
} xpi_dsf_new_raster;

typedef struct xpi_dsf_new_atom {
    uint32_t id, parent; /* The parent is 0 at the top level. */
    xpsc_text payload;
} xpi_dsf_new_atom;

typedef struct xpi_dsf_new_patch {
    uint32_t definition, planes;
    xpi_dsf_patch_style style;
} xpi_dsf_new_patch;

/* The triangles of the current patch that wait to be joined into strips. */
typedef struct xpi_dsf_new_mesh {
    XPI_ARRAY(xpi_strip_triangle) triangles;
    XPI_ARRAY(uint32_t) vertices;
    XPI_ARRAY(double) values; /* Of the vertices, before rounding. */
    xpi_hash_index index;     /* Of those. */
    XPI_ARRAY(size_t) lists;  /* The triangles of each primitive item. */
    xpi_strips strips;
} xpi_dsf_new_mesh;

/* New terrain vertices of one cell that share a range of heights. */
typedef struct xpi_dsf_band {
    uint32_t family;          /* It gets its scales last. */
    uint32_t low, high, bits; /* Of the words for heights: the extremes, and every bit they set. */
} xpi_dsf_band;

/* An exclusion or a definition, to be sorted by rank and otherwise kept in order. */
typedef struct xpi_dsf_ranked {
    int64_t rank;
    size_t number;
    xpsc_text name, value;
} xpi_dsf_ranked;

/* A place where the commands turn to another definition. Tables share the selected number. */
typedef struct xpi_dsf_choice {
    size_t start;
    uint32_t definition;
    uint8_t table, size; /* No command is needed if only the table changes. */
} xpi_dsf_choice;

/* What plan.h gathers. */
typedef struct xpi_dsf_order {
    bool planned, require_all;
    xpi_text_set airports;
    XPI_ARRAY(xpi_dsf_ranked) exclusions;
    XPI_ARRAY(xpi_dsf_choice) choices;
} xpi_dsf_order;

/* A vertex and its handles before rounding: positions, then texture coordinates. */
typedef struct xpi_dsf_vertex {
    xpsc_point at[2], in[2], out[2];
    double z;
    uint32_t tag;
} xpi_dsf_vertex;

struct xpsc_dsf_writer {
    const xpsc_context *context;
    xpsc_sink *sink;
    xpsc_error error;
    xpi_place place; /* Where the current item came from, if that is a line of text. */
    bool finished, warned_of_draping;

    double cell;            /* The degrees that a pool covers, at least: a power of two. */
    double mesh_cell;       /* The same for terrain. */
    double height_step;     /* Metres. */
    double edge[2];         /* The tile's east and north bounds, or NaN. */
    double low[2], high[2]; /* What the bounds must cover, of the points that were rounded. */
    xpsc_dsf_write_report report;

    xpi_arena arena;
    XPI_ARRAY(xpi_dsf_property) properties;
    xpi_dsf_new_table tables[XPSC_DSF_TABLES];
    XPI_ARRAY(xpi_dsf_new_raster) rasters; /* By definition. */
    XPI_ARRAY(xpi_dsf_new_atom) atoms;

    xpi_dsf_families families;
    xpi_hash_index vertex_index;
    XPI_ARRAY(xpi_dsf_band) bands;
    xpi_dsf_families band_keys; /* Their scales, but for height the step and a rank. */
    uint32_t road_family;       /* Of the roads that came as doubles. It gets its scales last. */
    XPI_ARRAY(xpi_dsf_new_pool) pools[2]; /* Of 16 and of 32 bits. */
    uint64_t held;                        /* The bytes that the pools would take, unencoded. */
    XPI_ARRAY(xpi_dsf_slot) unnumbered;   /* Junctions that still need an ID. */

    xpi_emitter commands;
    bool agl; /* The height mode and the filter that they have set. */
    int32_t filter;
    xpi_dsf_order order;
    xpi_dsf_new_patch patch;
    bool in_patch, patch_pending;
    xpi_dsf_new_mesh mesh;
    bool joins_all; /* Even triangles that come with their integers become strips. */

    /* Scratch for one item. */
    XPI_ARRAY(uint32_t) words, windings, vertex_families;
    XPI_ARRAY(xpi_dsf_slot) slots;
    XPI_ARRAY(double) values;
    XPI_ARRAY(xpi_dsf_vertex) vertices;
};

/* xpi_dsf_refuse(writer, remedy, format, ...): the item is malformed. */
#define xpi_dsf_refuse(writer, ...)                                                                \
    xpi_fail(&(writer)->error, XPSC_E_ARGUMENT, (writer)->place, "bad-item", __VA_ARGS__)

/* xpi_dsf_too_large(writer, remedy, format, ...): the format has no room for the item. */
#define xpi_dsf_too_large(writer, ...)                                                             \
    xpi_fail(&(writer)->error, XPSC_E_UNSUPPORTED, (writer)->place, "beyond-format", __VA_ARGS__)

/* writer.c */

/* The largest value for `cell` that is at most `degrees`, or the smallest there is. */
double xpi_dsf_cell_within(double degrees);

/* Every public call starts with the first, and passes its result through the second. */
xpsc_status xpi_dsf_writer_enter(xpsc_dsf_writer *writer);
xpsc_status xpi_dsf_writer_leave(xpsc_dsf_writer *writer, xpsc_status status, xpsc_error *err);

/* tables.c */

xpsc_status xpi_dsf_insert_property(xpsc_dsf_writer *writer, size_t at, xpsc_text name,
                                    xpsc_text value);
xpsc_status xpi_dsf_add_property(xpsc_dsf_writer *writer, xpsc_text name, xpsc_text value);
xpsc_status xpi_dsf_add_definition(xpsc_dsf_writer *writer, xpsc_dsf_table table, xpsc_text name);
xpsc_status xpi_dsf_add_raster(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);
xpsc_status xpi_dsf_add_atom(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);

/* Set the item's `table` and `definition`, and its `name` if that is known yet. */
xpsc_status xpi_dsf_resolve(xpsc_dsf_writer *writer, xpsc_dsf_table table, xpsc_dsf_item *item);

/* West, south, east and north. Gives false if one is missing or is not a number. */
bool xpi_dsf_writer_bounds(const xpsc_dsf_writer *writer, double bounds[4]);

/* pools.c */

xpsc_status xpi_dsf_family_of(xpsc_dsf_writer *writer, const xpsc_dsf_pool *format,
                              uint32_t *family);

/* Make sure that the family's open pool has room for `count` points, and say where they go. */
xpsc_status xpi_dsf_room(xpsc_dsf_writer *writer, uint32_t family, size_t count,
                         xpi_dsf_slot *first);

/* Store points side by side. */
xpsc_status xpi_dsf_store(xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                          size_t count, xpi_dsf_slot *first);

bool xpi_dsf_find_shared(const xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                         xpi_dsf_slot *slot);
/* Store one 16-bit point, unless an equal one was stored in this way before. */
xpsc_status xpi_dsf_store_shared(xpsc_dsf_writer *writer, uint32_t family, const uint32_t *words,
                                 xpi_dsf_slot *slot);

/* rounding.c */

typedef enum xpi_plane_use {
    XPI_USE_OTHER,
    XPI_USE_LON,
    XPI_USE_LAT, /* Always straight after a longitude. */
    XPI_USE_HEADING,
    XPI_USE_HEIGHT,
    XPI_USE_NORMAL,
    XPI_USE_TAG
} xpi_plane_use;

#define XPI_DSF_PLANNED 8

/* What an item's first planes hold. Any further ones are XPI_USE_OTHER. */
typedef struct xpi_dsf_plan {
    uint8_t use[XPI_DSF_PLANNED];
    /* A later plane that must have the same scale, or 0: a plain vertex equals its control. */
    uint8_t twin[XPI_DSF_PLANNED];
    double margin; /* The degrees by which points may lie outside the tile. */
    bool terrain;
} xpi_dsf_plan;

/* Whether value `at`, of `plane`, is still exactly what its stored integer stands for. */
static inline bool xpi_dsf_is_untouched(const xpsc_dsf_points *points, size_t at, size_t plane)
{
    const xpsc_dsf_pool *pool = points->pool;
    return points->raw && pool && points->raw[at] <= xpi_dsf_raw_max(pool->bits) &&
           xpi_dsf_value(pool->scales[plane], pool->bits, points->raw[at]) == points->values[at];
}

xpi_dsf_plan xpi_dsf_polygon_plan(const xpsc_dsf_layout *layout);

/* Fail unless the point's values are finite and on the Earth; note where it lies. */
xpsc_status xpi_dsf_admit(xpsc_dsf_writer *writer, const double *point, size_t planes,
                          double margin);

/* Choose 16-bit scales that reach all the `values` of points that have no `pools`. */
xpsc_status xpi_dsf_choose_scales(xpsc_dsf_writer *writer, const xpi_dsf_plan *plan,
                                  const xpsc_dsf_points *points, xpsc_dsf_scale *scales);

/* Give the 16-bit words and the family of points that have no `pools`. */
xpsc_status xpi_dsf_round(xpsc_dsf_writer *writer, const xpi_dsf_plan *plan,
                          const xpsc_dsf_points *points, uint32_t *words, uint32_t *family);

void xpi_dsf_note_move(xpsc_dsf_writer *writer, xpsc_point wanted, xpsc_point stored);
void xpi_dsf_note_error(xpsc_dsf_writer *writer, xpi_plane_use use, double error);

/* A range that holds both heights, with `step` doubled as often as that takes. */
xpsc_dsf_scale xpi_dsf_height_range(double low, double high, double step);

/* bands.c */

/* Give the family of a vertex that was rounded to `scales`. Those and its height's word may change.
 */
xpsc_status xpi_dsf_join_band(xpsc_dsf_writer *writer, xpsc_dsf_scale *scales, size_t planes,
                              uint32_t *words, uint32_t *family);
/* Give each band its range, and its vertices their final words. */
xpsc_status xpi_dsf_finish_bands(xpsc_dsf_writer *writer);

/* commands.c */

void xpi_dsf_select(xpsc_dsf_writer *writer, xpsc_dsf_table table, uint32_t definition,
                    uint32_t pool);
/* Fail if the commands so far did not fit in memory, or pass the limit. */
xpsc_status xpi_dsf_check_commands(xpsc_dsf_writer *writer);

xpsc_status xpi_dsf_add_comment(xpsc_dsf_writer *writer, xpsc_text comment);
xpsc_status xpi_dsf_add_object(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);
xpsc_status xpi_dsf_add_polygon(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);

/* terrain.c */

xpsc_status xpi_dsf_add_patch(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);
xpsc_status xpi_dsf_add_primitive(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);

/* Write what the patch still holds back, because something else comes next. */
xpsc_status xpi_dsf_flush_patch(xpsc_dsf_writer *writer);

xpsc_status xpi_dsf_round_vertex(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                 size_t index, uint32_t *words, uint32_t *family);
void xpi_dsf_draw_in_pieces(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive,
                            xpi_dsf_slot *slots, size_t count);
/* Write one command of the current patch. */
void xpi_dsf_draw(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive, const xpi_dsf_slot *slots,
                  size_t count);

/* triangles.c */

/* `corners` has three numbers of points for each triangle, or is NULL if those come in turn. */
xpsc_status xpi_dsf_add_triangles(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                  const uint32_t *corners, size_t count);
xpsc_status xpi_dsf_flush_triangles(xpsc_dsf_writer *writer);

/* roads.c */

/* With `number_ends`, an end whose ID is 0 gets one when the tile is finished. */
xpsc_status xpi_dsf_add_road(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, bool number_ends);

/* Round the roads that came as doubles, and number the junctions. */
xpsc_status xpi_dsf_finish_roads(xpsc_dsf_writer *writer);

/* polygon_paths.c and road_paths.c */

xpsc_status xpi_dsf_add_polygon_paths(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                      const xpsc_path *paths, const xpsc_path *textures,
                                      size_t count);
xpsc_status xpi_dsf_add_road_path(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                  xpsc_path path, xpsc_encoding encoding);

/* plan.c */

xpsc_status xpi_dsf_finish_plan(xpsc_dsf_writer *writer);

/* file.c */

xpsc_status xpi_dsf_put_tile(xpsc_dsf_writer *writer);

#endif
