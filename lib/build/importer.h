/*
 * The inside of an importer, which is what a feature writer is. Features go to the builder of an
 * apt.dat or to the builder of tiles; a pack has both.
 */
#ifndef XPI_BUILD_IMPORTER_H
#define XPI_BUILD_IMPORTER_H

#include "base/hash.h"
#include "build/import.h"
#include "features/losses.h"
#include "geom/segments.h"
#include "geom/shape.h"
#include <xpsc/feature_write.h>
#include <xpsc/fit.h>

struct xpsc_feature_writer {
    const xpsc_context *context;
    xpsc_convert_options options; /* With every default filled in. */
    xpsc_error failure;
    bool finished;

    xpsc_sink *sink; /* NULL for a pack, which has the next two instead. */
    const char *folder;
    xpsc_compression compression;

    xpi_text_set texts; /* Names that must last until the end. */
    const char *name;   /* Of the input, or else of the output. */
    xpsc_format input_format;
    uint64_t inputs;    /* Those that have begun. A run of xpsc_feature_write() counts as one. */
    uint64_t written;   /* The calls of that. */
    xpi_bytes settings; /* For the next: keys and values, each with a NUL. */
    xpi_losses losses;
    bool has_lost, has_taken;
    bool has_clockwise; /* The input has been warned of a facade that runs that way. */

    xpi_path_points scratch, projected;
    xpi_shape shape;
    xpsc_path_builder *stages[2], *paths, *textures;

    struct xpi_apt_builder *apt;
    struct xpi_tile_builder *dsf;
};

static inline bool xpi_is_airport_kind(xpsc_feature_kind kind)
{
    return kind && kind < XPSC_FEATURE_OBJECT;
}

/* The folder, or the name of the sink. */
const char *xpi_output_name(const xpi_importer *importer);

/* Point `*text` at a NUL-terminated copy, which is the same for equal texts. */
xpsc_status xpi_import_keep(xpi_importer *importer, xpsc_text *text, xpsc_error *err);

/* The feature's place, with a name that outlives its source. */
xpi_place xpi_import_place(const xpi_importer *importer, const xpi_import_feature *feature);

/* Fail unless `id` can be an airport's. */
xpsc_status xpi_import_check_airport(const xpi_import_feature *feature, xpsc_text id,
                                     xpsc_error *err);

/* Fail if the feature has a bad property that `format` has a use for. */
xpsc_status xpi_import_settle_doubt(const xpi_import_feature *feature, xpsc_format format,
                                    xpsc_error *err);

/* What the output is sorted by: the input, and then the feature's draw order. */
uint64_t xpi_import_order(const xpi_importer *importer, uint64_t draw_order);

/* End the input so far, and begin one that is drawn after it. */
xpsc_status xpi_import_begin_input(xpi_importer *importer, const char *name, xpsc_format format,
                                   xpsc_error *err);
/* Give the warnings about the input so far. */
xpsc_status xpi_import_end_input(xpi_importer *importer, xpsc_error *err);

/* Add the features of an apt.dat or a tile. */
xpsc_status xpi_import_scenery(xpi_importer *importer, xpsc_source *source, xpsc_error *err);

/* xpsc_feature_writer_new(), with a context that need not be the sink's. */
xpsc_status xpi_importer_new(const xpsc_context *context, xpsc_sink *sink, xpsc_format format,
                             const xpsc_convert_options *options, xpi_importer **importer,
                             xpsc_error *err);

/* Begin and end a public call. A failure is kept, handed to the caller, and spoils the sink. */
xpsc_status xpi_importer_enter(xpi_importer *importer);
xpsc_status xpi_importer_leave(xpi_importer *importer, xpsc_status status, xpsc_error *err);

/* What an output wants of a feature's paths. */
typedef struct xpi_import_form {
    xpsc_geometry geometry;
    xpsc_fit_target target;
    bool fit;
    bool facade;        /* Its rings may be fences: any direction, and two points, will do. */
    bool tags, heights; /* They mean something; otherwise they become 0. */
    double wrap_beyond; /* The longitude past which a vertex is moved by a whole turn. */
    double tolerance;   /* What the options' tolerance leaves after the output's rounding. */
} xpi_import_form;

/* Check a feature's paths and put them, and any textures, in that form in `paths`. */
xpsc_status xpi_import_shape(xpi_importer *importer, const xpi_import_feature *feature,
                             const xpi_import_form *form, const xpsc_path **paths, size_t *count,
                             xpsc_error *err);

/* Flatten the path if the target has no curves, and fit it if asked; valid until the next call. */
xpsc_status xpi_import_redraw(xpi_importer *importer, xpsc_path *path, const xpi_import_form *form,
                              xpsc_error *err);

/* Choose the kind and definition in a tile. The kind is OTHER if the feature is left out. */
xpsc_status xpi_import_definition(xpi_importer *importer, const xpi_import_feature *feature,
                                  xpsc_feature_kind *kind, xpsc_text *name, xpsc_error *err);

xpsc_status xpi_apt_builder_new(xpi_importer *importer, xpsc_error *err);
void xpi_apt_builder_free(xpi_importer *importer);
xpsc_status xpi_apt_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                    xpsc_error *err);
bool xpi_apt_builder_is_empty(const xpi_importer *importer);
xpsc_status xpi_apt_builder_finish(xpi_importer *importer, xpsc_sink *sink, xpsc_error *err);

xpsc_status xpi_tile_builder_new(xpi_importer *importer, xpsc_error *err);
void xpi_tile_builder_free(xpi_importer *importer);
xpsc_status xpi_tile_builder_feature(xpi_importer *importer, const xpi_import_feature *feature,
                                     xpsc_error *err);
xpsc_status xpi_tile_builder_end_input(xpi_importer *importer, xpsc_error *err);
/* For an output that is one tile. */
xpsc_status xpi_tile_builder_finish(xpi_importer *importer, xpsc_error *err);

/* pack.c: fail if the pack may not be written; and write it. */
xpsc_status xpi_pack_check(xpi_importer *importer, xpsc_error *err);
xpsc_status xpi_pack_finish(xpi_importer *importer, xpsc_error *err);

#endif
