/*
 * Reading a refitted file beside its original. The fitter has bounded each curve already; this
 * shows that what was written is what it fitted, by sampling both ways and comparing all the rest.
 */
#include "edit/refit.h"

#include "apt/schema.h"
#include "base/text.h"
#include "geom/earth.h"
#include "geom/shape.h"
#include "io/source.h"
#include <math.h>
#include <xpsc/features.h>

#define SAMPLES 4 /* In each segment. */

typedef struct verifier {
    const xpsc_context *context;
    double tolerance;
    xpsc_feature_reader *readers[2];
    XPI_ARRAY(xpsc_path_point) points[2];
    xpi_shape shape;
} verifier;

static bool is_identical(xpsc_path a, xpsc_path b)
{
    for (size_t i = 0; a.count == b.count && i < a.count; i++)
        if (a.points[i].x != b.points[i].x || a.points[i].y != b.points[i].y ||
            a.points[i].role != b.points[i].role)
            return false;
    return a.count == b.count;
}

/* Scaling degrees keeps a cubic exact. The least scale on the path never makes a gap look wider. */
static xpsc_point least_scale(xpsc_path path)
{
    xpsc_box bounds = xpsc_path_bounds(path);
    double furthest = fmin(fmax(fabs(bounds.min.y), fabs(bounds.max.y)), 90);
    return (xpsc_point){xpsc_earth_scale(furthest).x, xpsc_earth_scale(0).y};
}

static xpsc_status to_metres(verifier *self, size_t side, xpsc_path *path, xpsc_path_point origin,
                             xpsc_point scale, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(self->context, self->points[side], path->count, err));
    xpsc_path_point *points =
        memcpy(self->points[side].items, path->points, path->count * sizeof *points);
    xpi_unwrap(points, path->count, origin.x);
    for (size_t i = 0; i < path->count; i++) {
        points[i].x = (points[i].x - origin.x) * scale.x;
        points[i].y = (points[i].y - origin.y) * scale.y;
    }
    path->points = points;
    return XPSC_OK;
}

static bool stays_near(const verifier *self, xpsc_path path)
{
    const double slack = 1.01;
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(path, &cursor, &segment);)
        for (int i = 0; i < SAMPLES; i++)
            if (!xpi_shape_is_near(&self->shape,
                                   xpsc_cubic_point(&segment.curve, (double)i / SAMPLES),
                                   slack * self->tolerance))
                return false;
    return true;
}

static xpsc_status compare_paths(verifier *self, xpsc_path a, xpsc_path b, bool *same,
                                 xpsc_error *err)
{
    *same = a.closed == b.closed && (a.count == 0) == (b.count == 0);
    if (!*same || a.count == 0 || is_identical(a, b))
        return XPSC_OK;
    xpsc_path paths[2] = {a, b};
    xpsc_point scale = least_scale(a);
    for (size_t side = 0; side < 2; side++)
        XPI_TRY(to_metres(self, side, &paths[side], a.points[0], scale, err));
    for (size_t side = 0; *same && side < 2; side++) {
        XPI_TRY(xpi_shape_set(self->context, &self->shape, &paths[side], 1, err));
        *same = stays_near(self, paths[!side]);
    }
    return XPSC_OK;
}

static xpsc_status compare_features(verifier *self, const xpsc_feature *a, const xpsc_feature *b,
                                    bool *same, xpsc_error *err)
{
    *same = a->kind == b->kind && a->path_count == b->path_count &&
            xpi_text_equal(a->name, b->name) &&
            (!a->row || (b->row && xpi_apt_rows_equal(a->row, b->row)));
    for (size_t i = 0; *same && i < a->path_count; i++)
        XPI_TRY(compare_paths(self, a->paths[i], b->paths[i], same, err));
    return XPSC_OK;
}

static xpi_place place_of(const char *name, const xpsc_feature *feature)
{
    if (feature && feature->item)
        return xpi_at_offset(name, feature->item->offset, NULL);
    return xpi_at_line(name, feature && feature->row ? feature->row->line : 0, 0);
}

static xpsc_status compare(verifier *self, const char *name, xpsc_error *err)
{
    for (;;) {
        const xpsc_feature *features[2];
        bool same = false;
        for (size_t side = 0; side < 2; side++) {
            xpsc_status status = xpsc_feature_next(self->readers[side], &features[side], err);
            if (status == XPSC_END)
                features[side] = NULL;
            else
                XPI_TRY(status);
        }
        if (!features[0] && !features[1])
            return XPSC_OK;
        if (features[0] && features[1])
            XPI_TRY(compare_features(self, features[0], features[1], &same, err));
        if (!same)
            return xpi_fail(
                err, XPSC_E_VERIFY, place_of(name, features[0]), "verify-failed",
                "the output is not kept; leave out the tolerance, and report this as a bug",
                "the refitted file, read back, differs here by more than the tolerance");
    }
}

xpsc_status xpi_refit_verify(xpsc_source *original, xpsc_source *refitted, double tolerance,
                             const xpsc_dsf_read_options *options, xpsc_error *err)
{
    const xpsc_feature_options reading = {.size = sizeof reading, .dsf = options};
    verifier self = {.context = xpi_source_context(original), .tolerance = tolerance};
    xpsc_status status = xpsc_feature_reader_new(original, &reading, &self.readers[0], err);
    if (status == XPSC_OK)
        status = xpsc_feature_reader_new(refitted, &reading, &self.readers[1], err);
    if (status == XPSC_OK)
        status = compare(&self, xpsc_source_name(original), err);
    for (size_t side = 0; side < 2; side++) {
        xpsc_feature_reader_free(self.readers[side]);
        xpi_free(self.context, self.points[side].items);
    }
    xpi_shape_free(self.context, &self.shape);
    return status;
}
