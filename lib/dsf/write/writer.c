/* The DSF writer's handle: checking what callers pass, and handing each item to its module. */
#include "dsf/write/writer.h"
#include "base/context.h"
#include "base/number.h"
#include "dsf/properties.h"
#include "io/sink.h"
#include <math.h>

#define DEFAULT_PRECISION 0.04
#define DEFAULT_HEIGHT_STEP (1.0 / 32)

/* With smaller cells, a float could not hold the offset of every one. */
#define SMALLEST_CELL (1.0 / 16384)

double xpi_dsf_cell_within(double degrees)
{
    double cell = 1;
    while (cell > SMALLEST_CELL && cell > degrees)
        cell /= 2;
    return cell;
}

/* Rounding moves a point by at most half a step on each axis. */
static double cell_for(double precision)
{
    return xpi_dsf_cell_within(precision * sqrt(2) * UINT16_MAX / XPI_DSF_METRES_PER_DEGREE);
}

static xpsc_status make(xpsc_sink *sink, const xpsc_dsf_write_options *options,
                        xpsc_dsf_writer **writer, xpsc_error *err)
{
    const xpsc_context *context = xpi_sink_context(sink);
    xpsc_dsf_write_options chosen;

    XPI_TRY(xpi_sized_read(&chosen, sizeof chosen, options, err));
    if (chosen.precision != 0 && !(chosen.precision >= 1e-4))
        return xpi_fail_argument(err, "the precision must be at least 0.0001 m");
    if (chosen.height_step != 0 &&
        !(chosen.height_step >= XPI_DSF_FINEST_HEIGHT_STEP && chosen.height_step <= 1e3))
        return xpi_fail_argument(err, "the height step must be from 0.000001 to 1000 m");

    xpsc_dsf_writer *made = xpi_alloc(context, 1, sizeof *made);
    if (!made)
        return xpi_fail_memory(err);
    *made = (xpsc_dsf_writer){
        .context = context,
        .sink = sink,
        .place = xpi_in_file(xpi_sink_name(sink)),
        .cell = cell_for(chosen.precision != 0 ? chosen.precision : DEFAULT_PRECISION),
        .height_step = chosen.height_step != 0 ? chosen.height_step : DEFAULT_HEIGHT_STEP,
        .edge = {NAN, NAN},
        .low = {INFINITY, INFINITY},
        .high = {-INFINITY, -INFINITY},
        .filter = -1,
        .road_family = XPI_DSF_NONE,
        .commands = xpi_emitter_new(context),
    };
    made->mesh_cell = made->cell;
    *writer = made;
    return XPSC_OK;
}

xpsc_status xpsc_dsf_writer_new(xpsc_sink *sink, const xpsc_dsf_write_options *options,
                                xpsc_dsf_writer **writer, xpsc_error *err)
{
    xpsc_error failure;

    XPI_NEED(writer, err);
    *writer = NULL;
    XPI_NEED(sink, err);
    return xpi_sink_outcome(sink, make(sink, options, writer, &failure), &failure, err);
}

void xpsc_dsf_writer_free(xpsc_dsf_writer *writer)
{
    if (!writer)
        return;
    const xpsc_context *context = writer->context;
    for (size_t width = 0; width < 2; width++) {
        for (size_t i = 0; i < writer->pools[width].count; i++) {
            xpi_free(context, writer->pools[width].items[i].words.items);
            xpi_free(context, writer->pools[width].items[i].values.items);
        }
        xpi_free(context, writer->pools[width].items);
    }
    for (size_t i = 0; i < XPSC_DSF_TABLES; i++) {
        xpi_free(context, writer->tables[i].names.items);
        xpi_free(context, writer->tables[i].first_of_name.slots);
        xpi_free(context, writer->tables[i].levels.items);
        xpi_free(context, writer->tables[i].planned.slots);
    }
    void *blocks[] = {
        writer->properties.items,      writer->rasters.items,
        writer->atoms.items,           writer->families.all.items,
        writer->families.index.slots,  writer->vertex_index.slots,
        writer->bands.items,           writer->band_keys.all.items,
        writer->band_keys.index.slots, writer->unnumbered.items,
        writer->commands.bytes.items,  writer->words.items,
        writer->windings.items,        writer->slots.items,
        writer->values.items,          writer->vertices.items,
        writer->vertex_families.items, writer->order.exclusions.items,
        writer->order.choices.items,   writer->mesh.triangles.items,
        writer->mesh.vertices.items,   writer->mesh.values.items,
        writer->mesh.lists.items,      writer->mesh.index.slots,
        writer->mesh.strips.all.items, writer->mesh.strips.vertices.items,
    };
    for (size_t i = 0; i < XPI_COUNT_OF(blocks); i++)
        xpi_free(context, blocks[i]);
    xpi_text_set_free(context, &writer->order.airports);
    xpi_arena_free(context, &writer->arena);
    xpi_free(context, writer);
}

xpsc_status xpi_dsf_writer_enter(xpsc_dsf_writer *writer)
{
    if (writer->error.status == XPSC_OK && writer->finished)
        return xpi_fail_argument(&writer->error, "the tile is already finished");
    return writer->error.status;
}

xpsc_status xpi_dsf_writer_leave(xpsc_dsf_writer *writer, xpsc_status status, xpsc_error *err)
{
    if (XPI_LIKELY(status == XPSC_OK && (status = xpi_dsf_check_commands(writer)) == XPSC_OK))
        return XPSC_OK;
    /* An item that came from a line of text is the file's fault, not the caller's. */
    if (status == XPSC_E_ARGUMENT && writer->error.line)
        writer->error.status = XPSC_E_DATA;
    if (!writer->finished)
        xpi_sink_fail(writer->sink, &writer->error);
    return xpi_rethrow(&writer->error, err);
}

static xpsc_status check_pool(xpsc_dsf_writer *writer, const xpsc_dsf_pool *pool, size_t planes,
                              uint32_t bits)
{
    if (pool && (pool->bits != bits || pool->planes != planes || !pool->scales))
        return xpi_dsf_refuse(writer, "pass the pool that the points came from, or none",
                              "these points need a pool of %" PRIu32 " bits and %zu planes", bits,
                              planes);
    return XPSC_OK;
}

static xpsc_status check_points(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                size_t fewest_planes)
{
    const xpsc_dsf_points *points = &item->points;
    uint32_t bits = item->kind == XPSC_DSF_ROAD ? 32 : 16;
    bool unpooled = !points->pools && !points->pool;

    if (points->planes < fewest_planes || points->planes > XPI_DSF_MAX_PLANES)
        return xpi_dsf_refuse(writer, "correct the number of planes",
                              "this item takes %zu to 255 planes, not %zu", fewest_planes,
                              points->planes);
    if (points->count > SIZE_MAX / sizeof(double) / XPI_DSF_MAX_PLANES)
        return xpi_fail_memory(&writer->error);
    if (points->pools && item->kind != XPSC_DSF_PRIMITIVE)
        return xpi_dsf_refuse(writer, "set `pools` to NULL", "only a primitive can span pools");
    XPI_TRY(check_pool(writer, points->pool, points->planes, bits));
    for (size_t i = 0; points->pools && i < points->count; i++) {
        XPI_TRY(check_pool(writer, points->pools[i], points->planes, bits));
        unpooled |= !points->pools[i];
    }
    if (points->count && !points->values && (!points->raw || unpooled))
        return xpi_dsf_refuse(writer, "set `values`, or `raw` and `pool`",
                              "the item's points have no coordinates");
    return XPSC_OK;
}

static xpsc_status add_item(xpsc_dsf_writer *writer, xpsc_dsf_item *item)
{
    if (item->kind != XPSC_DSF_PRIMITIVE)
        XPI_TRY(xpi_dsf_flush_patch(writer));
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        return xpi_dsf_add_property(writer, item->name, item->value);
    case XPSC_DSF_DEFINITION:
        return xpi_dsf_add_definition(writer, item->table, item->name);
    case XPSC_DSF_RASTER:
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_RASTERS, item));
        return xpi_dsf_add_raster(writer, item);
    case XPSC_DSF_FILTER:
        xpi_emit_setting(&writer->commands, XPI_DSF_SETTING_FILTER, item->filter);
        writer->filter = item->filter;
        return XPSC_OK;
    case XPSC_DSF_OBJECT:
        XPI_TRY(check_points(writer, item, 3));
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_OBJECTS, item));
        return xpi_dsf_add_object(writer, item);
    case XPSC_DSF_POLYGON:
        XPI_TRY(check_points(writer, item, 2));
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_POLYGONS, item));
        return xpi_dsf_add_polygon(writer, item);
    case XPSC_DSF_ROAD:
        XPI_TRY(check_points(writer, item, XPI_ROAD_PLANES));
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_NETWORKS, item));
        return xpi_dsf_add_road(writer, item, false);
    case XPSC_DSF_PATCH:
        XPI_TRY(check_points(writer, item, 2));
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_TERRAINS, item));
        return xpi_dsf_add_patch(writer, item);
    case XPSC_DSF_PRIMITIVE:
        XPI_TRY(check_points(writer, item, 2));
        return xpi_dsf_add_primitive(writer, item);
    case XPSC_DSF_COMMENT:
        return xpi_dsf_add_comment(writer, item->value);
    case XPSC_DSF_ATOM:
        return xpi_dsf_add_atom(writer, item);
    }
    return xpi_dsf_refuse(writer, "set the item's kind", "%d is not a kind of item",
                          (int)item->kind);
}

static xpsc_status take_item(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                             xpsc_dsf_item *ours)
{
    XPI_TRY(xpi_dsf_writer_enter(writer));
    XPI_NEED(item, &writer->error);
    return xpi_sized_read(ours, sizeof *ours, item, &writer->error);
}

xpsc_status xpsc_dsf_write(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, xpsc_error *err)
{
    xpsc_dsf_item ours;

    XPI_NEED(writer, err);
    xpsc_status status = take_item(writer, item, &ours);
    if (status == XPSC_OK)
        status = add_item(writer, &ours);
    return xpi_dsf_writer_leave(writer, status, err);
}

static xpsc_status add_paths(xpsc_dsf_writer *writer, xpsc_dsf_item *item, const xpsc_path *paths,
                             const xpsc_path *textures, size_t count, xpsc_encoding encoding)
{
    XPI_NEED(paths || count == 0, &writer->error);
    if (encoding != XPSC_ENCODING_LEGACY && encoding != XPSC_ENCODING_VC)
        return xpi_fail_argument(&writer->error, "%d is not an encoding", (int)encoding);
    if (item->kind == XPSC_DSF_POLYGON && encoding == XPSC_ENCODING_VC)
        return xpi_fail(&writer->error, XPSC_E_VC_POLYGON, writer->place, "vc-polygon",
                        "write polygons in the legacy encoding",
                        "a DSF polygon has no V/C form; only roads have one");
    if (item->kind != XPSC_DSF_POLYGON && (item->kind != XPSC_DSF_ROAD || textures))
        return xpi_dsf_refuse(writer, "set the item's kind",
                              "only polygons and roads take paths, and only polygons textures");
    for (size_t i = 0; i < count; i++) {
        XPI_TRY(xpsc_path_validate(paths[i], &writer->error));
        if (textures)
            XPI_TRY(xpsc_path_validate(textures[i], &writer->error));
    }

    XPI_TRY(xpi_dsf_flush_patch(writer));
    if (item->kind == XPSC_DSF_POLYGON) {
        XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_POLYGONS, item));
        return xpi_dsf_add_polygon_paths(writer, item, paths, textures, count);
    }
    XPI_TRY(xpi_dsf_resolve(writer, XPSC_DSF_NETWORKS, item));
    for (size_t i = 0; i < count; i++)
        XPI_TRY(xpi_dsf_add_road_path(writer, item, paths[i], encoding));
    return XPSC_OK;
}

xpsc_status xpsc_dsf_write_paths(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                 const xpsc_path *paths, const xpsc_path *textures, size_t count,
                                 xpsc_encoding encoding, xpsc_error *err)
{
    xpsc_dsf_item ours;

    XPI_NEED(writer, err);
    xpsc_status status = take_item(writer, item, &ours);
    if (status == XPSC_OK)
        status = add_paths(writer, &ours, paths, textures, count, encoding);
    return xpi_dsf_writer_leave(writer, status, err);
}

static xpsc_status check_definitions(xpsc_dsf_writer *writer)
{
    static const char *const names[XPSC_DSF_TABLES] = {"terrain", "object", "polygon", "network",
                                                       "raster"};
    for (size_t i = 0; i < XPSC_DSF_TABLES; i++) {
        const xpi_dsf_new_table *table = &writer->tables[i];
        if (table->needed > table->names.count)
            return xpi_fail(&writer->error, XPSC_E_ARGUMENT, table->needed_at, "no-such-definition",
                            "add the definition, or correct the number; they count from 0",
                            "%s definition %" PRIu64 " is used, but the tile has only %zu",
                            names[i], table->needed - 1, table->names.count);
    }
    return XPSC_OK;
}

static xpsc_status check_bounds(xpsc_dsf_writer *writer)
{
    static const double slack = 1e-6;
    double bounds[4];

    if (!xpi_dsf_writer_bounds(writer, bounds))
        return xpi_warn(writer->context, &writer->error, writer->place, "missing-bounds",
                        "set the properties " XPI_DSF_BOUND_NAMES,
                        "the tile lacks its bounds, so X-Plane will not load it");
    for (size_t axis = 0; axis < 2; axis++)
        if (writer->low[axis] < bounds[axis] - slack ||
            writer->high[axis] > bounds[2 + axis] + slack)
            return xpi_warn(writer->context, &writer->error, writer->place, "outside-tile",
                            "put each item in its own tile, and longitude before latitude",
                            "some points lie outside the tile's %s, %s to %s",
                            axis ? "latitudes" : "longitudes", xpi_number(bounds[axis], 0).text,
                            xpi_number(bounds[2 + axis], 0).text);
    return XPSC_OK;
}

static xpsc_status finish(xpsc_dsf_writer *writer)
{
    XPI_TRY(xpi_dsf_writer_enter(writer));
    XPI_TRY(xpi_dsf_flush_patch(writer));
    XPI_TRY(xpi_dsf_check_commands(writer));
    XPI_TRY(check_definitions(writer));
    XPI_TRY(xpi_dsf_finish_plan(writer));
    XPI_TRY(check_bounds(writer));
    XPI_TRY(xpi_dsf_finish_roads(writer));
    XPI_TRY(xpi_dsf_finish_bands(writer));
    XPI_TRY(xpi_dsf_put_tile(writer));
    writer->finished = true;
    writer->report.pools = writer->pools[0].count + writer->pools[1].count;
    return XPSC_OK;
}

xpsc_status xpsc_dsf_writer_finish(xpsc_dsf_writer *writer, xpsc_dsf_write_report *report,
                                   xpsc_error *err)
{
    XPI_NEED(writer, err);
    XPI_TRY(xpi_sized_check(report, err));
    XPI_TRY(xpi_dsf_writer_leave(writer, finish(writer), err));
    xpi_sized_write(report, &writer->report, sizeof writer->report);
    return XPSC_OK;
}
