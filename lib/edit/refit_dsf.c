/* Refitting the roads of a tile. */
#include "edit/refit.h"
#include "edit/road_edit.h"
#include "geom/fit.h"
#include "geom/space.h"
#include "io/source.h"

typedef struct refitter {
    double tolerance;
    xpi_fitter *fitter;
    xpi_refitting result;
} refitter;

/* Whether the points between the junctions say nothing that a path does not. */
static bool holds_only_shape(const xpsc_dsf_item *road)
{
    const xpsc_dsf_points *points = &road->points;
    for (size_t i = 1; road->draped && i + 1 < points->count; i++)
        if (xpi_road_role_of(road, i) == XPI_ROAD_VERTEX &&
            !xpi_road_is_level(xpi_dsf_point_value(points, i, XPI_ROAD_ELEVATION), 0))
            return false;
    return points->planes == XPI_ROAD_PLANES;
}

static xpsc_status add_control(xpi_road_edit *edit, const xpsc_path_point *vertex,
                               xpsc_vector handle, bool vc, xpsc_error *err)
{
    xpsc_point place = xpi_add(xpi_place_of(vertex), xpi_from_above(handle));
    return vc ? xpi_road_add(edit, place, vertex->z + handle.z, XPSC_DSF_CONTROL_ID, err)
              : xpi_road_add(edit, place, 1, 0, err);
}

static xpsc_status store(xpi_road_edit *edit, const xpi_fitted *fitted, bool vc, xpsc_error *err)
{
    const xpsc_path_point *points = edit->curves.path_points.items;
    const xpi_point *stored = edit->curves.points.items;
    for (size_t i = 0; i < fitted->piece_count; i++) {
        const xpi_fit_piece *piece = &fitted->pieces[i];
        size_t first = stored[piece->from].knot;
        XPI_TRY(xpi_road_keep(
            edit, first, piece->kind == XPI_PIECE_COPY ? stored[piece->to].knot : first + 1, err));
        if (piece->kind == XPI_PIECE_QUADRATIC)
            XPI_TRY(add_control(edit, &points[piece->from], xpi_times3(piece->out, 1.5), vc, err));
        if (piece->kind == XPI_PIECE_CUBIC) {
            XPI_TRY(add_control(edit, &points[piece->from], piece->out, vc, err));
            XPI_TRY(add_control(edit, &points[piece->to], piece->in, vc, err));
        }
    }
    return xpi_road_keep(edit, edit->road->points.count - 1, edit->road->points.count, err);
}

/* Fit the road, and leave its new points in `edit` if they are fewer and the pool holds them. */
static xpsc_status try_fit(refitter *self, xpi_road_edit *edit, xpsc_path path, bool vc,
                           bool curves, xpsc_error *err)
{
    xpi_fit_settings settings = {
        .tolerance = self->tolerance,
        .target = curves ? XPSC_FIT_VC : XPSC_FIT_LINES,
        .on_earth = true,
        .quadratics = !vc,
        .grid = edit->step,
    };
    xpi_fitted fitted;
    edit->out_of_range = false;
    XPI_TRY(xpi_fit(self->fitter, path, &settings, &fitted, err));
    if (fitted.piece_count == 0)
        return XPSC_OK;
    XPI_TRY(store(edit, &fitted, vc, err));
    size_t before = edit->road->points.count, after = edit->words.count / XPI_ROAD_PLANES;
    if (edit->out_of_range || after >= before) {
        edit->words.count = 0;
        return XPSC_OK;
    }
    self->result.chains_changed++;
    self->result.points_saved += before - after;
    self->result.deviation = xpi_max(self->result.deviation, fitted.deviation);
    return XPSC_OK;
}

static xpsc_status refit_road(void *user, xpi_road_edit *edit, xpsc_error *err)
{
    refitter *self = user;
    xpsc_path path;
    self->result.chains++;
    /* A road with malformed controls has no shape to keep, so it keeps its points. */
    if (!holds_only_shape(edit->road))
        return XPSC_OK;
    xpsc_status status = xpi_road_path(edit, &path, err);
    if (status != XPSC_OK)
        return status == XPSC_E_DATA ? XPSC_OK : status;

    bool vc = xpi_road_has(edit->road, XPI_ROAD_VC_CONTROL) ||
              (edit->tile_is_vc && !xpi_road_has(edit->road, XPI_ROAD_LEGACY_CONTROL));
    XPI_TRY(try_fit(self, edit, path, vc, vc || edit->road->draped, err));
    /* Near the tile's edge a control may not fit in the pool. */
    return edit->out_of_range ? try_fit(self, edit, path, vc, false, err) : XPSC_OK;
}

xpsc_status xpi_refit_dsf(xpsc_source *source, xpsc_sink *sink, double tolerance,
                          const xpsc_dsf_read_options *options, xpi_refitting *result,
                          xpsc_error *err)
{
    refitter self = {.tolerance = tolerance};
    XPI_TRY(xpi_fitter_new(xpi_source_context(source), &self.fitter, err));
    xpsc_status status = xpi_edit_roads(source, sink, options, refit_road, &self, err);
    xpi_fitter_free(self.fitter);
    *result = self.result;
    return status;
}
