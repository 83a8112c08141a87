/* The inside of an importer, shared by its two outputs. */
#ifndef XPI_BUILD_IMPORTER_H
#define XPI_BUILD_IMPORTER_H

#include "build/import.h"
#include "features/losses.h"
#include "geom/segments.h"
#include <xpsc/dsf_write.h>
#include <xpsc/fit.h>

struct xpi_importer {
    const xpsc_context *context;
    const char *name; /* Of the source. */
    xpsc_sink *sink;
    const xpsc_convert_options *options;
    double tolerance; /* What the options' tolerance leaves after the output's rounding. */
    xpi_losses losses;
    uint64_t taken;

    xpi_path_points scratch;
    xpsc_path_builder *stages[2], *paths, *textures;

    struct xpi_apt_builder *apt; /* One of these two is there. */
    struct xpi_tile_builder *dsf;
};

/* What an output wants of a feature's paths. */
typedef struct xpi_import_form {
    xpsc_geometry geometry;
    xpsc_fit_target target;
    bool fit;
    bool tags, heights; /* They mean something; otherwise they become 0. */
    double wrap_beyond; /* The longitude past which a vertex is moved by a whole turn. */
} xpi_import_form;

/* Check a feature's paths and put them, and any textures, in that form in `paths`. */
xpsc_status xpi_import_shape(xpi_importer *importer, const xpi_import_feature *feature,
                             const xpi_import_form *form, const xpsc_path **paths, size_t *count,
                             xpsc_error *err);

/* Flatten the path if the target has no curves, and fit it if asked; valid until the next call. */
xpsc_status xpi_import_redraw(xpi_importer *importer, xpsc_path *path, xpsc_fit_target target,
                              bool fit, xpsc_error *err);

/* Choose the kind and definition in a tile. The kind is OTHER if the feature is left out. */
xpsc_status xpi_import_definition(xpi_importer *importer, const xpi_import_feature *feature,
                                  xpsc_feature_kind *kind, xpsc_text *name, xpsc_error *err);

xpsc_status xpi_apt_builder_new(xpi_importer *importer, xpsc_error *err);
void xpi_apt_builder_free(xpi_importer *importer);
xpsc_status xpi_apt_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                    xpsc_error *err);
xpsc_status xpi_apt_builder_finish(xpi_importer *importer, xpsc_error *err);

xpsc_status xpi_tile_builder_new(xpi_importer *importer, xpsc_error *err);
void xpi_tile_builder_free(xpi_importer *importer);
xpsc_status xpi_tile_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                     xpsc_error *err);
xpsc_status xpi_tile_builder_finish(xpi_importer *importer, xpsc_error *err);

#endif
