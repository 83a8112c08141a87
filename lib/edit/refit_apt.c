/* Refitting the chains of an apt.dat file. */
#include "apt/rewrite.h"
#include "apt/schema.h"
#include "base/decimal.h"
#include "edit/refit.h"
#include "geom/crossings.h"
#include "geom/earth.h"
#include "geom/fit.h"
#include "io/source.h"
#include <xpsc/apt.h>

/* New controls have as many decimals as their chain, within these bounds. */
#define FEWEST_DECIMALS 6
#define MOST_DECIMALS 12

/* In metres, what the writer's rounding to MOST_DECIMALS can add to a control that has more. */
#define LAST_ROUNDING 3e-7

#define METRES_PER_DEGREE 111000.0

/* A polygon whose rings come to cross is fitted again at a quarter of the tolerance. */
#define ATTEMPTS 3

typedef struct refitter {
    const xpsc_context *context;
    double tolerance;
    xpsc_encoding encoding; /* For a feature with no curves: the file's. */
    xpsc_apt_reader *reader;
    xpsc_apt_writer *writer;
    xpi_fitter *fitter;
    xpsc_path_builder *fitted;
    /* For comparing the rings of a polygon. */
    xpi_path_points unwrapped;
    XPI_ARRAY(xpsc_path) rings;
    xpi_shape shape;
    xpi_refitting result;
} refitter;

static double grid_of(const xpsc_apt_position *exact, size_t count)
{
    unsigned decimals = FEWEST_DECIMALS;
    for (size_t i = 0; i < count && decimals < MOST_DECIMALS; i++) {
        unsigned lat = xpi_decimal_places(exact[i].lat), lon = xpi_decimal_places(exact[i].lon);
        decimals = lat > decimals ? lat : decimals;
        decimals = lon > decimals ? lon : decimals;
    }
    return pow(10, -xpi_min(decimals, MOST_DECIMALS));
}

static xpsc_fit_target target_of(const refitter *self, const xpsc_apt_feature *feature)
{
    if (feature->encoding == XPSC_ENCODING_VC)
        return XPSC_FIT_VC;
    for (size_t i = 0; i < feature->path_count; i++)
        for (size_t j = 0; j < feature->paths[i].count; j++)
            if (feature->paths[i].points[j].role == XPSC_CONTROL)
                return XPSC_FIT_APT;
    return self->encoding == XPSC_ENCODING_VC ? XPSC_FIT_VC : XPSC_FIT_APT;
}

/* Fit every chain of `feature`, and give `result` those paths. */
static xpsc_status fit_chains(refitter *self, const xpsc_apt_feature *feature, double tolerance,
                              xpsc_apt_feature *result, xpi_refitting *gain, xpsc_error *err)
{
    xpi_fit_settings settings = {
        .tolerance = tolerance - LAST_ROUNDING,
        .target = target_of(self, feature),
        .on_earth = true,
    };
    *gain = (xpi_refitting){0};
    xpsc_path_builder_clear(self->fitted);
    for (size_t i = 0; i < feature->path_count; i++) {
        xpi_fitted fitted = {.path = feature->paths[i]};
        settings.grid.x = settings.grid.y = grid_of(feature->exact[i], fitted.path.count);
        if (settings.tolerance > 0 && (fitted.path.closed || feature->header.code == XPSC_APT_LINE))
            XPI_TRY(xpi_fit(self->fitter, feature->paths[i], &settings, &fitted, err));
        xpsc_path_add(self->fitted, fitted.path);
        gain->chains_changed += fitted.piece_count > 0;
        gain->points_saved += fitted.saved;
        gain->deviation = xpi_max(gain->deviation, fitted.deviation);
    }
    return xpsc_path_builder_paths(self->fitted, &result->paths, &result->path_count, err);
}

/* How the rings of a polygon lie to each other. */
typedef struct layout {
    xpi_crossings crossings;
    size_t holes_inside;
} layout;

static xpsc_status unwrap_rings(refitter *self, const xpsc_apt_feature *polygon, xpsc_error *err)
{
    size_t total = 0;
    for (size_t i = 0; i < polygon->path_count; i++)
        total += polygon->paths[i].count;
    XPI_TRY(XPI_RESERVE(self->context, self->unwrapped, total, err));
    XPI_TRY(XPI_RESERVE(self->context, self->rings, polygon->path_count, err));
    xpsc_path_point *points = self->unwrapped.items;
    for (size_t i = 0; i < polygon->path_count; i++) {
        xpsc_path ring = polygon->paths[i];
        memcpy(points, ring.points, ring.count * sizeof *points);
        xpi_unwrap(points, ring.count, polygon->paths[0].points[0].x);
        self->rings.items[i] = (xpsc_path){points, ring.count, true};
        points += ring.count;
    }
    return XPSC_OK;
}

static xpsc_status survey(refitter *self, const xpsc_apt_feature *polygon, layout *found,
                          xpsc_error *err)
{
    XPI_TRY(unwrap_rings(self, polygon, err));
    const xpsc_path *rings = self->rings.items;
    XPI_TRY(xpi_count_crossings(self->context, &self->shape, rings, polygon->path_count,
                                self->tolerance / METRES_PER_DEGREE, &found->crossings, err));
    /* A fit keeps each ring's first vertex, but may move the outline past a small hole. */
    XPI_TRY(xpi_shape_set_polygon(self->context, &self->shape, rings, 1, err));
    found->holes_inside = 0;
    for (size_t i = 1; i < polygon->path_count; i++)
        found->holes_inside += xpi_shape_contains(&self->shape, xpi_place_of(rings[i].points));
    return XPSC_OK;
}

static xpsc_status keeps_layout(refitter *self, const xpsc_apt_feature *original,
                                const xpsc_apt_feature *result, bool *kept, xpsc_error *err)
{
    layout before, after;
    *kept = original->header.code == XPSC_APT_LINE || original->path_count == 1;
    if (*kept)
        return XPSC_OK;
    XPI_TRY(survey(self, original, &before, err));
    XPI_TRY(survey(self, result, &after, err));
    *kept = after.crossings <= before.crossings && after.crossings != XPI_TOO_MANY_CROSSINGS &&
            after.holes_inside == before.holes_inside;
    return XPSC_OK;
}

static xpsc_status refit_feature(refitter *self, const xpsc_apt_feature *feature, xpsc_error *err)
{
    bool known = xpi_apt_role_of(feature->header.code) == XPI_APT_ROLE_FEATURE;
    double tolerance = self->tolerance;
    self->result.chains += feature->path_count;
    for (int attempt = 0; known && attempt < ATTEMPTS; attempt++) {
        xpsc_apt_feature result = *feature;
        xpi_refitting gain;
        bool kept;
        XPI_TRY(fit_chains(self, feature, tolerance, &result, &gain, err));
        if (gain.chains_changed == 0)
            break;
        XPI_TRY(keeps_layout(self, feature, &result, &kept, err));
        if (kept) {
            self->result.chains_changed += gain.chains_changed;
            self->result.points_saved += gain.points_saved;
            self->result.deviation =
                xpi_clamp(gain.deviation + LAST_ROUNDING, self->result.deviation, self->tolerance);
            return xpsc_apt_write_feature(self->writer, &result, err);
        }
        tolerance /= 4;
    }
    return xpsc_apt_write_feature(self->writer, feature, err);
}

/* A file is V/C if it has one control row, and that may come after its first polylines. */
static xpsc_status find_encoding(refitter *self, xpsc_source *source, xpsc_error *err)
{
    xpsc_contents contents = {.size = sizeof contents};
    xpi_source_mute(source, true);
    xpsc_status status = xpi_apt_count(source, NULL, &contents, err);
    xpi_source_mute(source, false);
    XPI_TRY(status);
    self->encoding = contents.vc_controls ? XPSC_ENCODING_VC : XPSC_ENCODING_LEGACY;
    return xpi_source_rewind(source, err);
}

static xpsc_status refit_file(refitter *self, xpsc_source *source, xpsc_sink *sink, xpsc_error *err)
{
    XPI_TRY(find_encoding(self, source, err));
    xpsc_apt_write_options options = {
        .size = sizeof options,
        .encoding = self->encoding,
        .keep_encoding = true,
        .decimals = MOST_DECIMALS,
    };
    XPI_TRY(xpi_fitter_new(self->context, &self->fitter, err));
    XPI_TRY(xpsc_path_builder_new(self->context, &self->fitted, err));
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &self->reader, err));
    XPI_TRY(xpsc_apt_writer_new(sink, &options, &self->writer, err));

    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    xpsc_status status;
    while ((status = xpsc_apt_next_feature(self->reader, &feature, &row, err)) == XPSC_OK)
        XPI_TRY(feature ? refit_feature(self, feature, err)
                        : xpsc_apt_write(self->writer, row, err));
    return status == XPSC_END ? xpsc_apt_writer_finish(self->writer, err) : status;
}

xpsc_status xpi_refit_apt(xpsc_source *source, xpsc_sink *sink, double tolerance,
                          xpi_refitting *result, xpsc_error *err)
{
    refitter self = {.context = xpi_source_context(source), .tolerance = tolerance};
    xpsc_status status = refit_file(&self, source, sink, err);
    xpsc_apt_writer_free(self.writer);
    xpsc_apt_reader_free(self.reader);
    xpsc_path_builder_free(self.fitted);
    xpi_fitter_free(self.fitter);
    xpi_free(self.context, self.unwrapped.items);
    xpi_free(self.context, self.rings.items);
    xpi_shape_free(self.context, &self.shape);
    *result = self.result;
    return status;
}
