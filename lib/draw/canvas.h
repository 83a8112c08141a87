/*
 * Writing one scene. Its user unit is the metre. Points are given with y north, and written with y
 * down as SVG has it. Sizes in pixels are those of the page at its natural size.
 */
#ifndef XPI_DRAW_CANVAS_H
#define XPI_DRAW_CANVAS_H

#include "draw/scene.h"
#include "geom/segments.h"
#include "io/sink.h"

/* Colours are 0xRRGGBB. 0 is none, so nothing is quite black. */
enum {
    XPI_PAPER = 0xfbfaf6,
    XPI_GROUND = 0xefede3,
    XPI_INK = 0x22272e,
    XPI_FAINT_INK = 0x737a82,
    XPI_WHITE = 0xffffff
};

typedef struct xpi_svg_paint {
    const char *legend; /* In static storage, or NULL. */
    uint32_t fill, stroke;
    double opacity; /* Of the fill; 0 means 1. */
    /* The stroke is this many metres wide, or this many pixels if that is more. */
    double metres, pixels;
    /* Metres, stretched with a stroke that is wider than life. A gap without a dash gives dots. */
    double dash, gap;
} xpi_svg_paint;

/* palette.c: an item of a tile, or a boundary. */
xpi_svg_paint xpi_svg_paint_of(const xpi_svg_item *item);
xpi_svg_paint xpi_svg_surface_paint(int32_t surface);
/* A painted line or a row of lights. */
xpi_svg_paint xpi_svg_style_paint(int32_t style);
/* Whether a runway of this surface can have markings. */
bool xpi_svg_is_paved(int32_t surface);

#define XPI_SVG_MOST_KEYS 32

/* An entry of the legend: a sample of paint, or a symbol given as path data in pixels. */
typedef struct xpi_svg_key {
    xpi_svg_paint paint;
    const char *symbol;
} xpi_svg_key;

typedef struct xpi_svg_canvas {
    xpsc_sink *sink;
    const xpi_svg_sheet *sheet;
    const xpi_svg_scene *scene;
    const xpsc_convert_options *options;
    bool bare;       /* Leave out what only an editor or an import needs. */
    bool grey;       /* Write each colour as the grey that is as bright. */
    double pixel;    /* In metres. */
    double boldness; /* There is room for heavier lines and symbols on a small airport. */
    xpsc_box map;    /* In metres. */
    unsigned decimals;

    xpi_svg_key keys[XPI_SVG_MOST_KEYS];
    size_t key_count;
} xpi_svg_canvas;

/* Runs the statement that follows for each item of a layer that is not empty, in file order. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared cannot be parenthesised */
#define XPI_SVG_EACH(item, canvas, wanted)                                                         \
    for (const xpi_svg_item *item = (canvas)->scene->items.items,                                  \
                            *stop = (item) + (canvas)->scene->items.count;                         \
         (item) < stop; (item)++)                                                                  \
        if ((item)->layer == (wanted))
/* NOLINTEND(bugprone-macro-parentheses) */

/* The size to draw a thing at: its true one, unless that is too small to see. */
static inline double xpi_svg_at_least(const xpi_svg_canvas *canvas, double metres, double pixels)
{
    return xpi_max(metres, pixels * canvas->pixel * canvas->boldness);
}

/*
 * As printf, with its own conversions: %s a string, %t an xpsc_text to be escaped, %u an unsigned,
 * %c a colour, %n a double to three decimals, %x one to its last digit, and %p an xpsc_point.
 */
void xpi_svg_put(const xpi_svg_canvas *canvas, const char *format, ...);

typedef enum xpi_svg_layer_use {
    XPI_SVG_EDITABLE,
    XPI_SVG_LOCKED, /* It shows what an import cannot take back. */
    XPI_SVG_HIDDEN  /* The same, and switched off. */
} xpi_svg_layer_use;

/* Begin a layer, and leave its tag open for more attributes. */
void xpi_svg_begin_layer(const xpi_svg_canvas *canvas, const char *label, xpi_svg_layer_use use);

/*
 * Begin and end a locked layer of which an import takes no notice. `attributes` go on its content.
 */
void xpi_svg_begin_decoration(const xpi_svg_canvas *canvas, const char *label,
                              const char *attributes);
void xpi_svg_end_decoration(const xpi_svg_canvas *canvas);

/* The attribute that tells an import what an element is. */
void xpi_svg_put_kind(const xpi_svg_canvas *canvas, const char *kind);

/* For an item that shows a row: where its path starts, so that an import can tell if it moved. */
void xpi_svg_put_place(const xpi_svg_canvas *canvas, const xpi_svg_item *item);

/* Path data, which goes between the quotes of `d`. */
void xpi_svg_put_segment(const xpi_svg_canvas *canvas, const xpsc_segment *segment);
void xpi_svg_put_shape(const xpi_svg_canvas *canvas, const xpi_svg_item *item);

/* The attributes of a paint, which also joins the legend. Without `filled`, only its stroke. */
void xpi_svg_put_paint(xpi_svg_canvas *canvas, xpi_svg_paint paint, bool filled);
void xpi_svg_add_key(xpi_svg_canvas *canvas, xpi_svg_paint paint, const char *symbol);

/* End the open tag of `element`, with a name as its tooltip. A path first gets its shape. */
void xpi_svg_end_path(const xpi_svg_canvas *canvas, const xpi_svg_item *item, xpsc_text name);
void xpi_svg_end_element(const xpi_svg_canvas *canvas, const char *element, xpsc_text name);

/* layers.c: a layer of pavements, lines, boundaries or a tile's items. */
void xpi_svg_draw_layer(xpi_svg_canvas *canvas, xpi_svg_layer layer, const char *label);
/* What the paths of those layers cannot show by themselves. */
void xpi_svg_draw_photos(xpi_svg_canvas *canvas);
void xpi_svg_draw_borders(xpi_svg_canvas *canvas);
void xpi_svg_draw_paint_and_lights(xpi_svg_canvas *canvas);

/* attributes.c: all that an import needs beside an item's shape. */
void xpi_svg_put_attributes(const xpi_svg_canvas *canvas, const xpi_svg_item *item);
/* The tag of every segment, or false if they differ. */
bool xpi_svg_uniform_tag(const xpi_svg_item *item, uint32_t *tag);
xpsc_apt_styles xpi_svg_styles_of(const xpi_svg_item *item, uint32_t tag);

/* runways.c */
void xpi_svg_draw_runways(xpi_svg_canvas *canvas);
void xpi_svg_draw_runway_labels(xpi_svg_canvas *canvas);

/* symbols.c */
void xpi_svg_draw_points(xpi_svg_canvas *canvas);
void xpi_svg_draw_routes(xpi_svg_canvas *canvas);

/* debug.c */
void xpi_svg_draw_vertices(xpi_svg_canvas *canvas);
xpsc_status xpi_svg_draw_zones(xpi_svg_canvas *canvas, xpsc_error *err);

/* changes.c */
void xpi_svg_draw_changes(xpi_svg_canvas *canvas);

/* margins.c */
xpsc_box xpi_svg_page(const xpi_svg_canvas *canvas);
void xpi_svg_draw_paper(const xpi_svg_canvas *canvas);
void xpi_svg_draw_margins(const xpi_svg_canvas *canvas);
/* The largest of 1, 2 or 5 times a power of ten that is at most `most`. */
double xpi_svg_round_length(double most);

#endif
