/* An area of few points, such as a building. A tile may have a million, so each is kept small. */
#ifndef XPI_SURVEY_PLOT_H
#define XPI_SURVEY_PLOT_H

#include "base/memory.h"
#include <xpsc/features.h>

#define XPI_PLOT_POINTS 64

typedef struct xpi_plot xpi_plot;

size_t xpi_count_points(const xpsc_feature *feature);

/* The area has from 1 to XPI_PLOT_POINTS points, is small, and is not at a pole. */
xpsc_status xpi_plot_new(const xpsc_context *context, xpi_arena *arena, const xpsc_feature *feature,
                         const xpi_plot **plot, xpsc_error *err);
bool xpi_plot_holds(const xpi_plot *p, xpsc_point position);

#endif
