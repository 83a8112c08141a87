/* Paths with their textures, while they are being cut, and their division at one line. */
#ifndef XPI_BUILD_FIGURE_H
#define XPI_BUILD_FIGURE_H

#include "build/cut.h"

typedef struct xpi_strand {
    size_t first, count;
    bool closed;
    bool cut[2];
} xpi_strand;

/* It starts zeroed, but for `textured`. */
typedef struct xpi_figure {
    bool textured;
    xpi_path_points layers[2]; /* Positions; and textures, point for point. */
    XPI_ARRAY(xpi_strand) strands;
} xpi_figure;

static inline xpsc_path xpi_strand_path(const xpi_figure *figure, size_t layer, size_t index)
{
    const xpi_strand *strand = &figure->strands.items[index];
    return (xpsc_path){figure->layers[layer].items + strand->first, strand->count, strand->closed};
}

/* Begin a strand with no points. */
xpsc_status xpi_figure_begin(const xpsc_context *context, xpi_figure *figure, xpi_strand strand,
                             xpsc_error *err);
/* Add a point to the last strand. `texture` is used only if the figure is textured. */
xpsc_status xpi_figure_add(const xpsc_context *context, xpi_figure *figure,
                           const xpsc_path_point *position, const xpsc_path_point *texture,
                           xpsc_error *err);
/* The same for `count` of another figure's points, from number `first`. */
xpsc_status xpi_figure_copy(const xpsc_context *context, xpi_figure *to, const xpi_figure *from,
                            size_t first, size_t count, xpsc_error *err);
void xpi_figure_free(const xpsc_context *context, xpi_figure *figure);

static inline xpsc_point xpi_snapped(xpsc_point at, double snap)
{
    xpsc_point near = {round(at.x), round(at.y)};
    return (xpsc_point){fabs(at.x - near.x) <= snap ? near.x : at.x,
                        fabs(at.y - near.y) <= snap ? near.y : at.y};
}

/* A meridian or a parallel. */
typedef struct xpi_border {
    bool parallel;
    double at;
} xpi_border;

/* Add to `sides` what lies west or south of the border, and what lies east or north. */
xpsc_status xpi_figure_divide(const xpi_cutting *cutting, const xpi_figure *figure,
                              xpi_border border, xpi_figure sides[2], xpsc_error *err);

#endif
