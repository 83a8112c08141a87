/*
 * <xpsc/fit.h> for the rest of the library: with memory that is reused, with controls on a file's
 * grid, and without checking the path, which must be valid.
 */
#ifndef XPI_GEOM_FIT_H
#define XPI_GEOM_FIT_H

#include "geom/segments.h"
#include <xpsc/fit.h>
#include <xpsc/recipes.h>

typedef struct xpi_fit_settings {
    double tolerance;
    xpsc_fit_target target;
    double corner_angle; /* 0 for the default. */
    bool on_earth;       /* x and y are degrees. */
    bool quadratics;     /* With XPSC_FIT_VC: a quadratic is stored with one control. */
    /* A new control lies a whole number of these steps from its vertex. 0 for anywhere. */
    xpsc_vector grid;
} xpi_fit_settings;

typedef enum xpi_piece_kind {
    XPI_PIECE_COPY, /* The input's own segment. */
    XPI_PIECE_LINE,
    XPI_PIECE_QUADRATIC, /* Given as the cubic that it is. */
    XPI_PIECE_CUBIC
} xpi_piece_kind;

/* One segment of a result. */
typedef struct xpi_fit_piece {
    xpi_piece_kind kind;
    uint32_t from, to;   /* Its vertices, in the input's points. */
    xpsc_vector out, in; /* A new curve's controls, each less its vertex. */
} xpi_fit_piece;

/* Valid until the fitter is next used. */
typedef struct xpi_fitted {
    xpsc_path path;              /* The input itself, if it could not be made smaller. */
    const xpi_fit_piece *pieces; /* None in that case. */
    size_t piece_count;
    uint32_t saved; /* Points of the target form. */
    double deviation;
} xpi_fitted;

typedef struct xpi_fitter xpi_fitter;

xpsc_status xpi_fitter_new(const xpsc_context *context, xpi_fitter **fitter, xpsc_error *err);
void xpi_fitter_free(xpi_fitter *fitter);

xpsc_status xpi_fit(xpi_fitter *fitter, xpsc_path path, const xpi_fit_settings *settings,
                    xpi_fitted *fitted, xpsc_error *err);

#endif
