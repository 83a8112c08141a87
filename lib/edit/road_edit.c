/* Copying a tile with some of its roads redrawn. */
#include "edit/road_edit.h"
#include "base/context.h"
#include "dsf/reader.h"
#include "dsf/summary.h"
#include "io/source.h"
#include <xpsc/dsf_write.h>

bool xpi_road_has(const xpsc_dsf_item *road, xpi_road_role role)
{
    for (size_t i = 0; i < road->points.count; i++)
        if (xpi_road_role_of(road, i) == role)
            return true;
    return false;
}

xpsc_status xpi_road_path(xpi_road_edit *edit, xpsc_path *path, xpsc_error *err)
{
    XPI_TRY(xpi_dsf_curves_read(&edit->curves, edit->road, err));
    *path = edit->curves.paths[0];
    for (size_t i = 0; i < path->count; i++) {
        xpsc_path_point *point = &edit->curves.path_points.items[i];
        point->tag = 0;
        point->z = edit->road->draped ? 0 : point->z;
    }
    return XPSC_OK;
}

xpsc_status xpi_road_keep(xpi_road_edit *edit, size_t first, size_t end, xpsc_error *err)
{
    const xpsc_dsf_points *stored = &edit->road->points;
    size_t count = (end - first) * stored->planes;
    XPI_TRY(XPI_RESERVE(edit->context, edit->words, edit->words.count + count, err));
    memcpy(edit->words.items + edit->words.count, stored->raw + first * stored->planes,
           count * sizeof *stored->raw);
    edit->words.count += count;
    return XPSC_OK;
}

xpsc_status xpi_road_add(xpi_road_edit *edit, xpsc_point place, double elevation, uint32_t id,
                         xpsc_error *err)
{
    const xpsc_dsf_pool *pool = edit->road->points.pool;
    const double values[XPI_ROAD_PLANES] = {place.x, place.y, elevation, id};
    XPI_TRY(XPI_RESERVE(edit->context, edit->words, edit->words.count + pool->planes, err));
    uint32_t *words = edit->words.items + edit->words.count;
    memcpy(words, words - pool->planes, pool->planes * sizeof *words);
    for (size_t plane = 0; plane < XPI_ROAD_PLANES; plane++)
        edit->out_of_range |=
            !xpi_dsf_quantise(pool->scales[plane], 32, values[plane], &words[plane]);
    edit->out_of_range |= xpi_dsf_value(pool->scales[XPI_ROAD_ID], 32, words[XPI_ROAD_ID]) != id;
    edit->words.count += pool->planes;
    return XPSC_OK;
}

typedef struct copy {
    xpsc_dsf_reader *reader;
    xpsc_dsf_writer *writer;
    xpi_road_edit edit;
    xpi_road_edit_fn *redraw;
    void *user;
} copy;

static xpsc_status copy_road(copy *self, const xpsc_dsf_item *road, xpsc_error *err)
{
    xpi_road_edit *edit = &self->edit;
    edit->road = road;
    edit->step =
        (xpsc_vector){fabs(xpi_dsf_step(road->points.pool, XPI_ROAD_LON)),
                      fabs(xpi_dsf_step(road->points.pool, XPI_ROAD_LAT)),
                      road->draped ? 0 : fabs(xpi_dsf_step(road->points.pool, XPI_ROAD_ELEVATION))};
    edit->words.count = 0;
    edit->out_of_range = false;
    XPI_TRY(self->redraw(self->user, edit, err));

    xpsc_dsf_item result = *road;
    if (edit->words.count > 0) {
        result.points.raw = edit->words.items;
        result.points.count = edit->words.count / road->points.planes;
    }
    return xpsc_dsf_write(self->writer, &result, err);
}

static xpsc_status copy_items(copy *self, xpsc_error *err)
{
    const xpsc_dsf_item *item;
    xpi_dsf_counts counts;
    xpsc_status status;

    XPI_TRY(xpi_dsf_count_tile(xpi_dsf_reader_tile(self->reader), &counts, err));
    self->edit.tile_is_vc = counts.vc_controls > 0;
    self->edit.tile_size = counts.bytes;
    while ((status = xpsc_dsf_next(self->reader, &item, err)) == XPSC_OK)
        XPI_TRY(item->kind == XPSC_DSF_ROAD && item->points.count >= 2
                    ? copy_road(self, item, err)
                    : xpsc_dsf_write(self->writer, item, err));
    return status == XPSC_END ? xpsc_dsf_writer_finish(self->writer, NULL, err) : status;
}

xpsc_status xpi_edit_roads(xpsc_source *source, xpsc_sink *sink,
                           const xpsc_dsf_read_options *options, xpi_road_edit_fn *redraw,
                           void *user, xpsc_error *err)
{
    const xpsc_context *context = xpi_source_context(source);
    const char *file = xpsc_source_name(source);
    copy self = {
        .edit = {.context = context, .file = file, .curves = {.context = context, .file = file}},
        .redraw = redraw,
        .user = user,
    };
    xpsc_status status = xpi_dsf_raw_reader(source, options, &self.reader, err);
    if (status == XPSC_OK)
        status = xpsc_dsf_writer_new(sink, NULL, &self.writer, err);
    if (status == XPSC_OK)
        status = copy_items(&self, err);
    xpsc_dsf_writer_free(self.writer);
    xpsc_dsf_reader_free(self.reader);
    xpi_dsf_curves_free(&self.edit.curves);
    xpi_free(context, self.edit.words.items);
    return status;
}
