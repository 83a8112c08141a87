/* Copying a tile with some of its roads redrawn. */
#include "edit/road_edit.h"
#include "base/context.h"
#include "dsf/reader.h"
#include "io/source.h"
#include <xpsc/dsf_write.h>

bool xpi_road_has(const xpsc_dsf_item *road, xpi_road_role role)
{
    for (size_t i = 0; i < road->points.count; i++)
        if (xpi_road_role_of(road, i) == role)
            return true;
    return false;
}

/* Append stored point `record` to the path, at the position that two integers give. */
static void add_point(xpi_road_edit *edit, size_t record, const uint32_t *place, xpsc_role role)
{
    const xpsc_dsf_points *stored = &edit->road->points;
    const xpsc_dsf_scale *scales = stored->pool->scales;
    edit->records.items[edit->points.count] = (uint32_t)record;
    edit->points.items[edit->points.count++] = (xpsc_path_point){
        .x = xpi_dsf_value(scales[XPI_ROAD_LON], 32, place[XPI_ROAD_LON]),
        .y = xpi_dsf_value(scales[XPI_ROAD_LAT], 32, place[XPI_ROAD_LAT]),
        .z = edit->road->draped ? 0 : xpi_dsf_point_value(stored, record, XPI_ROAD_ELEVATION),
        .role = role,
    };
}

xpsc_status xpi_road_trace(xpi_road_edit *edit, xpsc_path *path, xpsc_error *err)
{
    const xpsc_dsf_points *stored = &edit->road->points;
    XPI_TRY(XPI_RESERVE(edit->context, edit->points, 2 * stored->count, err));
    XPI_TRY(XPI_RESERVE(edit->context, edit->records, 2 * stored->count, err));
    edit->points.count = 0;
    edit->curved = edit->vc = false;
    add_point(edit, 0, stored->raw, XPSC_VERTEX);
    for (xpi_road_piece piece = {0}; piece.to + 1 < stored->count;) {
        XPI_TRY(xpi_road_piece_at(edit->road, piece.to, edit->file, &piece, err));
        if (xpi_road_piece_is_curved(&piece)) {
            add_point(edit, piece.from + 1, piece.controls[0], XPSC_CONTROL);
            add_point(edit, piece.to - 1, piece.controls[1], XPSC_CONTROL);
            edit->curved = true;
            edit->vc |= piece.vc;
        }
        add_point(edit, piece.to, stored->raw + piece.to * stored->planes, XPSC_VERTEX);
    }
    *path = (xpsc_path){edit->points.items, edit->points.count, false};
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

static xpsc_status survey(copy *self, xpsc_error *err)
{
    const xpsc_dsf_item *item;
    xpsc_status status;
    while ((status = xpsc_dsf_next(self->reader, &item, err)) == XPSC_OK)
        self->edit.tile_is_vc |=
            item->kind == XPSC_DSF_ROAD && xpi_road_has(item, XPI_ROAD_VC_CONTROL);
    xpsc_dsf_rewind(self->reader);
    self->edit.tile_size = xpi_dsf_reader_tile(self->reader)->bytes.count;
    return status == XPSC_END ? XPSC_OK : status;
}

static double step_of(xpsc_dsf_scale scale)
{
    return scale.scale == 0 ? 1 : fabs((double)scale.scale) / UINT32_MAX;
}

static xpsc_status copy_road(copy *self, const xpsc_dsf_item *road, xpsc_error *err)
{
    xpi_road_edit *edit = &self->edit;
    const xpsc_dsf_scale *scales = road->points.pool->scales;
    edit->road = road;
    edit->step = (xpsc_vector){step_of(scales[XPI_ROAD_LON]), step_of(scales[XPI_ROAD_LAT]),
                               road->draped ? 0 : step_of(scales[XPI_ROAD_ELEVATION])};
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
    xpsc_status status;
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
    copy self = {
        .edit = {.context = context, .file = xpsc_source_name(source)},
        .redraw = redraw,
        .user = user,
    };
    xpsc_status status = xpi_dsf_raw_reader(source, options, &self.reader, err);
    if (status == XPSC_OK)
        status = survey(&self, err);
    if (status == XPSC_OK)
        status = xpsc_dsf_writer_new(sink, NULL, &self.writer, err);
    if (status == XPSC_OK)
        status = copy_items(&self, err);
    xpsc_dsf_writer_free(self.writer);
    xpsc_dsf_reader_free(self.reader);
    xpi_free(context, self.edit.points.items);
    xpi_free(context, self.edit.records.items);
    xpi_free(context, self.edit.words.items);
    return status;
}
