/* Turning the curves of absolute-height roads into lines. */
#include "edit/flatten_roads.h"
#include "base/context.h"
#include "base/number.h"
#include "edit/road_edit.h"
#include "geom/earth.h"
#include "geom/space.h"
#include "io/source.h"

typedef struct flattener {
    double tolerance;
    xpi_path_points line;
    xpi_flattening result;
} flattener;

/* FAIL(edit, err, status, code, remedy, format, ...) */
#define FAIL(edit, err, status, ...)                                                               \
    xpi_fail(err, status, xpi_at_offset((edit)->file, (edit)->road->offset, "CMDS"), __VA_ARGS__)

/* Append the points that lie between the ends of one curve. */
static xpsc_status flatten_curve(flattener *self, xpi_road_edit *edit, xpsc_path curve,
                                 double tolerance, xpsc_error *err)
{
    self->line.count = 0;
    XPI_TRY(xpi_earth_flatten(edit->context, curve, tolerance, true, &self->line, err));
    for (size_t i = 1; i + 1 < self->line.count; i++) {
        const xpsc_path_point *point = &self->line.items[i];
        XPI_TRY(xpi_road_add(edit, xpi_place_of(point), point->z, 0, err));
    }
    if (edit->words.count / edit->road->points.planes > xpi_limit(edit->context, XPSC_LIMIT_CHAIN))
        return xpi_fail_limit(edit->context, XPSC_LIMIT_CHAIN,
                              xpi_at_offset(edit->file, edit->road->offset, "CMDS"), err);
    return XPSC_OK;
}

static xpsc_status flatten_road(void *user, xpi_road_edit *edit, xpsc_error *err)
{
    flattener *self = user;
    if (edit->road->draped || !xpi_road_has(edit->road, XPI_ROAD_VC_CONTROL))
        return XPSC_OK;
    xpsc_vector step = {edit->step.x * XPI_DSF_METRES_PER_DEGREE,
                        edit->step.y * XPI_DSF_METRES_PER_DEGREE, edit->step.z};
    double rounding = xpi_norm3(step) / 2;
    if (!(self->tolerance >= 2 * rounding))
        return FAIL(edit, err, XPSC_E_ARGUMENT, "tolerance-too-fine", "use a larger tolerance",
                    "the tile stores this road in steps of %s m, which is beyond the tolerance",
                    xpi_number(2 * rounding, 6).text);

    xpsc_path path;
    XPI_TRY(xpi_road_path(edit, &path, err));
    for (size_t i = 0; i < path.count; i++) {
        if (path.points[i].role == XPSC_CONTROL)
            continue;
        size_t stored = edit->curves.points.items[i].knot;
        XPI_TRY(xpi_road_keep(edit, stored, stored + 1, err));
        if (i + 1 < path.count && path.points[i + 1].role == XPSC_CONTROL)
            XPI_TRY(flatten_curve(self, edit, (xpsc_path){&path.points[i], 4, false},
                                  self->tolerance - rounding, err));
    }
    if (edit->out_of_range)
        return FAIL(edit, err, XPSC_E_UNSUPPORTED, "out-of-pool", "keep the tile in V/C",
                    "a flattened road would leave the range of its pool");
    self->result.roads++;
    self->result.bytes_before = edit->tile_size;
    self->result.points_before += edit->road->points.count;
    self->result.points_after += edit->words.count / edit->road->points.planes;
    return XPSC_OK;
}

xpsc_status xpi_flatten_roads(xpsc_source *source, xpsc_sink *sink, double tolerance,
                              const xpsc_dsf_read_options *options, xpi_flattening *result,
                              xpsc_error *err)
{
    flattener self = {.tolerance = tolerance};
    xpsc_status status = xpi_edit_roads(source, sink, options, flatten_road, &self, err);
    xpi_free(xpi_source_context(source), self.line.items);
    *result = self.result;
    return status;
}
