/* Which layer an item is on, and what it looks like. */
#ifndef XPI_DRAW_PALETTE_H
#define XPI_DRAW_PALETTE_H

#include "draw/scene.h"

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

/* The item is still in degrees. */
xpi_svg_layer xpi_svg_layer_of(const xpi_svg_item *item);

/* An item of a tile, or a boundary. */
xpi_svg_paint xpi_svg_paint_of(const xpi_svg_item *item);
xpi_svg_paint xpi_svg_surface_paint(int32_t surface);
/* A painted line or a row of lights. */
xpi_svg_paint xpi_svg_style_paint(int32_t style);

/* Whether a runway of this surface can have markings. */
bool xpi_svg_is_paved(int32_t surface);

/* `percent` of the colour's brightness. */
uint32_t xpi_svg_darker(uint32_t colour, unsigned percent);

#endif
