/*
 * Checking and counting a whole tile without making its items. Every plane is decoded into the
 * same small buffer, which stays in the cache; only the roads' junction IDs are kept.
 */
#include "dsf/summary.h"
#include "dsf/commands.h"
#include "dsf/output.h"
#include "dsf/roads.h"

typedef struct counter {
    xpi_dsf_tile *tile;
    xpi_dsf_counts *counts;
    XPI_ARRAY(uint32_t) plane;
    xpi_arena arena;
    uint8_t **roles; /* For each road pool, an xpi_road_role for each point, by its ID alone. */
} counter;

static xpsc_status keep_roles(counter *self, const xpsc_dsf_pool *pool, xpsc_error *err)
{
    uint8_t *roles = xpi_arena_alloc(self->tile->context, &self->arena, pool->count, 1);
    if (!roles)
        return xpi_fail_memory(err);
    xpsc_dsf_scale scale = pool->scales[XPI_ROAD_ID];
    const uint32_t *ids = self->plane.items;
    for (size_t point = 0, count = pool->count; point < count; point++)
        roles[point] = (uint8_t)xpi_road_role_from(xpi_dsf_value(scale, 32, ids[point]), 0, false);
    self->roles[pool->index] = roles;
    return XPSC_OK;
}

static xpsc_status count_pool(counter *self, const xpi_dsf_stored_pool *stored, xpsc_error *err)
{
    const xpsc_dsf_pool *pool = &stored->pool;
    const uint8_t *next = xpi_dsf_first_plane(stored);
    for (uint32_t plane = 0; plane < pool->planes; plane++) {
        XPI_TRY(XPI_RESERVE(self->tile->context, self->plane, pool->count, err));
        XPI_TRY(xpi_dsf_decode_plane(self->tile, stored, &next, self->plane.items, err));
        if (pool->bits == 32 && plane == XPI_ROAD_ID)
            XPI_TRY(keep_roles(self, pool, err));
    }
    self->counts->pools++;
    self->counts->pool_points += pool->count;
    return XPSC_OK;
}

static void count_road(counter *self, const xpi_dsf_command *command)
{
    const uint8_t *roles = self->roles[command->pool->pool.index];
    const xpi_dsf_run *run = &command->runs[0];
    uint64_t chains = run->count > 0, controls = 0;
    for (size_t point = 0; point < run->count; point++) {
        uint8_t role = roles[xpi_dsf_run_index(run, point)];
        chains += role == XPI_ROAD_JUNCTION && point > 0 && point + 1 < run->count;
        controls += role == XPI_ROAD_VC_CONTROL;
    }
    self->counts->road_chains += chains;
    self->counts->vc_controls += controls;
}

static void count_command(counter *self, const xpi_dsf_command *command)
{
    xpi_dsf_counts *counts = self->counts;
    size_t points = command->point_count;
    switch (command->action) {
    case XPI_DO_OBJECTS:
        counts->objects += points;
        break;
    case XPI_DO_ROAD:
        count_road(self, command);
        break;
    case XPI_DO_POLYGON:
        counts->polygons++;
        counts->windings += command->run_count;
        break;
    case XPI_DO_PATCH:
        counts->patches++;
        break;
    case XPI_DO_PRIMITIVE:
        if (points >= 3)
            counts->triangles += xpi_dsf_primitive_of(command->opcode) == XPSC_DSF_TRIANGLES
                                     ? points / 3
                                     : points - 2;
        break;
    default:
        break;
    }
}

static xpsc_status count_body(counter *self, xpsc_error *err)
{
    xpi_dsf_tile *tile = self->tile;
    self->roles = xpi_arena_alloc(tile->context, &self->arena, tile->pools[XPI_DSF_WIDE].count,
                                  sizeof *self->roles);
    if (!self->roles)
        return xpi_fail_memory(err);
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++)
            XPI_TRY(count_pool(self, &tile->pools[width].items[index], err));
    }
    xpi_dsf_walk walk;
    xpsc_status status;
    xpi_dsf_walk_begin(&walk, tile);
    while ((status = xpi_dsf_walk_next(&walk, err)) == XPSC_OK)
        count_command(self, &walk.command);
    return status == XPSC_END ? XPSC_OK : status;
}

xpsc_status xpi_dsf_count_tile(xpi_dsf_tile *tile, xpi_dsf_counts *counts, xpsc_error *err)
{
    xpsc_text overlay;
    *counts = (xpi_dsf_counts){.bytes = tile->bytes.count,
                               .properties = tile->properties.count / 2,
                               .rasters = tile->rasters.count,
                               .overlay = xpi_dsf_tile_property(tile, "sim/overlay", &overlay) &&
                                          xpsc_text_is(overlay, "1")};
    for (size_t table = 0; table < XPSC_DSF_TABLES; table++)
        counts->definitions += tile->tables[table].count;

    counter self = {.tile = tile, .counts = counts};
    xpsc_status status = count_body(&self, err);
    xpi_free(tile->context, self.plane.items);
    xpi_arena_free(tile->context, &self.arena);
    return status;
}

xpsc_status xpi_dsf_count(xpsc_source *source, const xpsc_dsf_read_options *options,
                          xpi_dsf_counts *counts, xpsc_error *err)
{
    xpi_dsf_tile tile;
    xpsc_status status = xpi_dsf_tile_load(&tile, source, options, err);
    if (status == XPSC_OK)
        status = xpi_dsf_count_tile(&tile, counts, err);
    xpi_dsf_tile_free(&tile);
    return status;
}

xpsc_status xpi_dsf_copy(xpsc_source *source, xpsc_sink *sink, const xpsc_dsf_read_options *options,
                         xpsc_error *err)
{
    xpi_dsf_tile tile;
    xpi_dsf_counts counts;
    xpsc_status status = xpi_dsf_tile_load(&tile, source, options, err);
    if (status == XPSC_OK)
        status = xpi_dsf_count_tile(&tile, &counts, err);
    if (status == XPSC_OK) {
        xpi_dsf_output output;
        xpi_dsf_output_begin(&output, sink);
        xpi_dsf_put(&output, tile.bytes.items + XPI_DSF_HEADER_SIZE,
                    tile.bytes.count - XPI_DSF_HEADER_SIZE - XPI_DSF_DIGEST_SIZE);
        status = xpi_dsf_output_end(&output, err);
    }
    xpi_dsf_tile_free(&tile);
    return status;
}
