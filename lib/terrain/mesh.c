/* Loading a tile's triangles, and giving or taking a patch as an indexed array. */
#include "base/context.h"
#include "dsf/write/writer.h"
#include "io/source.h"
#include "terrain/terrain.h"

static uint32_t corner_at(const xpi_dsf_command *command, size_t point)
{
    const xpi_dsf_run *run = &command->runs[0];
    uint32_t pool =
        run->form == XPI_LIST_CROSS ? xpi_dsf_run_pool(run, point) : command->pool->pool.index;
    return pool << 16 | xpi_dsf_run_index(run, point);
}

static xpsc_status add_triangles(xpsc_terrain *terrain, const xpi_dsf_walk *walk, xpsc_error *err)
{
    const xpsc_context *context = terrain->tile.context;
    const xpi_dsf_command *command = &walk->command;
    xpsc_dsf_primitive primitive = xpi_dsf_primitive_of(command->opcode);
    size_t count = xpi_dsf_triangle_count(primitive, command->point_count);
    uint64_t total = (uint64_t)terrain->triangles.count + count;

    /* Five bytes of a range can draw thousands, so triangles count as unpacked bytes. */
    if (total > UINT32_MAX / 3 ||
        total * sizeof(xpi_terrain_triangle) > xpi_limit(context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_dsf_walk_place(walk), err);
    XPI_TRY(XPI_RESERVE(context, terrain->triangles, (size_t)total, err));
    for (size_t i = 0; i < count; i++) {
        size_t points[3] = {3 * i, 3 * i + 1, 3 * i + 2};
        if (primitive != XPSC_DSF_TRIANGLES) {
            /* Every other triangle of a strip is listed the other way round. */
            points[0] = primitive == XPSC_DSF_FAN ? 0 : i + i % 2;
            points[1] = primitive == XPSC_DSF_FAN ? i + 1 : i + 1 - i % 2;
            points[2] = i + 2;
        }
        terrain->triangles.items[terrain->triangles.count++] =
            (xpi_terrain_triangle){{corner_at(command, points[0]), corner_at(command, points[1]),
                                    corner_at(command, points[2])}};
    }
    terrain->parts.items[terrain->parts.count - 1].triangles.count += (uint32_t)count;
    return XPSC_OK;
}

static xpsc_status load(xpsc_terrain *terrain, xpsc_source *source,
                        const xpsc_dsf_read_options *options, xpsc_error *err)
{
    xpi_dsf_tile *tile = &terrain->tile;
    xpi_dsf_walk walk;
    xpsc_status status;

    XPI_TRY(xpi_dsf_tile_load(tile, source, options, err));
    xpsc_text name = xpsc_text_of(tile->name);
    XPI_TRY(xpi_arena_keep(tile->context, &terrain->arena, &name, err));
    tile->name = name.data;
    XPI_TRY(xpi_terrain_find_rasters(terrain, err));
    terrain->pools =
        xpi_alloc_zeroed(tile->context, tile->pools[XPI_DSF_NARROW].count, sizeof *terrain->pools);
    if (!terrain->pools)
        return xpi_fail_memory(err);

    xpi_dsf_walk_begin(&walk, tile);
    while ((status = xpi_dsf_walk_next(&walk, err)) == XPSC_OK) {
        xpi_terrain_part part = {walk.patch, {(uint32_t)terrain->triangles.count, 0}};
        if (walk.command.action == XPI_DO_PATCH)
            XPI_TRY(XPI_PUSH(tile->context, terrain->parts, part, err));
        else if (walk.command.action == XPI_DO_PRIMITIVE && terrain->parts.items)
            XPI_TRY(add_triangles(terrain, &walk, err));
    }
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpsc_terrain_load(xpsc_source *source, const xpsc_dsf_read_options *options,
                              xpsc_terrain **terrain, xpsc_error *err)
{
    XPI_NEED(terrain, err);
    *terrain = NULL;
    XPI_NEED(source, err);
    xpsc_terrain *made = xpi_alloc_zeroed(xpi_source_context(source), 1, sizeof *made);
    if (!made)
        return xpi_fail_memory(err);
    xpsc_status status = load(made, source, options, err);
    if (status == XPSC_OK)
        *terrain = made;
    else
        xpsc_terrain_free(made);
    return status;
}

void xpsc_terrain_free(xpsc_terrain *terrain)
{
    if (!terrain)
        return;
    const xpsc_context *context = terrain->tile.context;
    for (size_t i = 0; terrain->pools && i < terrain->tile.pools[XPI_DSF_NARROW].count; i++) {
        xpi_free(context, terrain->pools[i].places);
        xpi_free(context, terrain->pools[i].numbers);
    }
    void *blocks[] = {terrain->rasters.items, terrain->parts.items,   terrain->triangles.items,
                      terrain->pools,         terrain->corners.items, terrain->numbers.items,
                      terrain->values.items,  terrain->groups.items};
    for (size_t i = 0; i < XPI_COUNT_OF(blocks); i++)
        xpi_free(context, blocks[i]);
    xpi_box_index_free(context, &terrain->index);
    xpi_arena_free(context, &terrain->arena);
    xpi_dsf_tile_free(&terrain->tile);
    xpi_free(context, terrain);
}

xpsc_status xpi_terrain_height(xpsc_terrain *terrain, uint32_t corner, double *metres,
                               xpsc_error *err)
{
    const xpi_dsf_stored_pool *pool = xpi_terrain_pool_of(terrain, corner);
    size_t index = corner & UINT16_MAX;

    *metres = pool->pool.planes > 2 ? xpi_dsf_pool_value(pool, index, 2) : NAN;
    if (!xpi_dsf_is_from_raster(*metres))
        return XPSC_OK;
    *metres = NAN;
    if (terrain->elevation) {
        /* Rounding may have put a vertex of the tile's edge just outside it. */
        xpsc_box box = terrain->elevation->bounds;
        xpsc_point place = {xpi_clamp(xpi_dsf_pool_value(pool, index, 0), box.min.x, box.max.x),
                            xpi_clamp(xpi_dsf_pool_value(pool, index, 1), box.min.y, box.max.y)};
        *metres = xpi_raster_at(terrain->elevation, place, false);
    }
    if (!isnan(*metres) || terrain->warned_of_elevation)
        return XPSC_OK;
    XPI_TRY(xpi_warn(terrain->tile.context, err, xpi_in_file(terrain->tile.name), "no-elevation",
                     "add the elevation raster to the tile, and check its bounds",
                     "some terrain takes its heights from an elevation raster, which gives none"));
    terrain->warned_of_elevation = true;
    return XPSC_OK;
}

size_t xpsc_terrain_patch_count(const xpsc_terrain *terrain)
{
    return terrain ? terrain->parts.count : 0;
}

/* Give a corner its number in the patch. One is current only if `corners` leads back to it. */
static xpsc_status number_corner(xpsc_terrain *terrain, uint32_t corner, xpsc_error *err)
{
    const xpsc_context *context = terrain->tile.context;
    xpi_dsf_stored_pool *stored = xpi_terrain_pool_of(terrain, corner);
    uint32_t **numbers = &terrain->pools[corner >> 16].numbers;

    XPI_TRY(xpi_dsf_use_pool(&terrain->tile, stored, err));
    if (!*numbers && !(*numbers = xpi_alloc_zeroed(context, stored->pool.count, sizeof **numbers)))
        return xpi_fail_memory(err);
    uint32_t *number = &(*numbers)[corner & UINT16_MAX];
    if (*number >= terrain->corners.count || terrain->corners.items[*number] != corner) {
        *number = (uint32_t)terrain->corners.count;
        XPI_TRY(XPI_PUSH(context, terrain->corners, corner, err));
    }
    return XPI_PUSH(context, terrain->numbers, *number, err);
}

/* The vertices, and after them the elevations. */
static xpsc_status fill_values(xpsc_terrain *terrain, size_t planes, xpsc_error *err)
{
    size_t count = terrain->corners.count;

    XPI_TRY(XPI_RESERVE(terrain->tile.context, terrain->values, count * (planes + 1), err));
    double *vertex = terrain->values.items, *elevations = vertex + count * planes;
    for (size_t i = 0; i < count; i++) {
        uint32_t corner = terrain->corners.items[i];
        for (size_t plane = 0; plane < planes; plane++)
            *vertex++ = xpi_dsf_pool_value(xpi_terrain_pool_of(terrain, corner),
                                           corner & UINT16_MAX, plane);
        XPI_TRY(xpi_terrain_height(terrain, corner, &elevations[i], err));
    }
    return XPSC_OK;
}

xpsc_status xpsc_terrain_get_patch(xpsc_terrain *terrain, size_t index,
                                   const xpsc_terrain_patch **patch, xpsc_error *err)
{
    XPI_NEED(patch, err);
    *patch = NULL;
    XPI_NEED(terrain, err);
    if (index >= terrain->parts.count)
        return XPSC_END;
    const xpi_dsf_patch *stored = &terrain->parts.items[index].patch;
    xpi_terrain_span span = terrain->parts.items[index].triangles;
    size_t planes = stored->pool->pool.planes;

    terrain->corners.count = terrain->numbers.count = 0;
    for (size_t i = span.first; i < span.first + span.count; i++)
        for (size_t k = 0; k < 3; k++)
            XPI_TRY(number_corner(terrain, terrain->triangles.items[i].corners[k], err));
    XPI_TRY(fill_values(terrain, planes, err));
    terrain->patch = (xpsc_terrain_patch){
        .size = sizeof terrain->patch,
        .terrain = terrain->tile.tables[XPSC_DSF_TERRAINS].items[stored->definition],
        .flags = stored->flags,
        .lod_near = stored->lod_near,
        .lod_far = stored->lod_far,
        .planes = planes,
        .vertex_count = terrain->corners.count,
        .vertices = terrain->values.items,
        .elevations = terrain->values.items + terrain->corners.count * planes,
        .triangle_count = span.count,
        .triangles = terrain->numbers.items,
    };
    *patch = &terrain->patch;
    return XPSC_OK;
}

static xpsc_status write_patch(xpsc_dsf_writer *writer, const xpsc_terrain_patch *given)
{
    xpsc_terrain_patch patch;

    XPI_TRY(xpi_dsf_writer_enter(writer));
    XPI_NEED(given, &writer->error);
    XPI_TRY(xpi_sized_read(&patch, sizeof patch, given, &writer->error));
    XPI_NEED(patch.triangle_count == 0 || (patch.vertices && patch.triangles), &writer->error);
    xpsc_dsf_item item = {.size = sizeof item,
                          .kind = XPSC_DSF_PATCH,
                          .name = patch.terrain,
                          .points.planes = patch.planes,
                          .flags = patch.flags,
                          .lod_near = patch.lod_near,
                          .lod_far = patch.lod_far};
    XPI_TRY(xpsc_dsf_write(writer, &item, NULL));
    xpsc_dsf_points vertices = {patch.vertex_count, patch.planes, .values = patch.vertices};
    return xpi_dsf_add_triangles(writer, &vertices, patch.triangles, patch.triangle_count);
}

xpsc_status xpsc_dsf_write_patch(xpsc_dsf_writer *writer, const xpsc_terrain_patch *patch,
                                 xpsc_error *err)
{
    XPI_NEED(writer, err);
    return xpi_dsf_writer_leave(writer, write_patch(writer, patch), err);
}
