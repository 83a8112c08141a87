/*
 * Checking and counting a whole tile without making its items. Every plane is decoded into the
 * same small buffer, which stays in the cache; only the roads' junction IDs are kept.
 */
#include "dsf/summary.h"
#include "base/text.h"
#include "dsf/commands.h"
#include "dsf/output.h"
#include "dsf/properties.h"
#include "dsf/roads.h"
#include <xpsc/dsf_write.h>

typedef struct counter {
    xpi_dsf_tile *tile;
    xpi_dsf_counts *counts;
    XPI_ARRAY(uint32_t) plane;
    xpi_dsf_roles roles;
} counter;

static void keep_roles(const counter *self, const xpsc_dsf_pool *pool)
{
    uint8_t *roles = self->roles.pools.items[pool->index];
    xpsc_dsf_scale scale = pool->scales[XPI_ROAD_ID];
    const uint32_t *ids = self->plane.items;
    for (size_t point = 0, count = pool->count; point < count; point++)
        roles[point] = (uint8_t)xpi_road_role_from(xpi_dsf_value(scale, 32, ids[point]), 0, false);
}

static xpsc_status check_pool(counter *self, const xpi_dsf_stored_pool *stored, xpsc_error *err)
{
    const xpsc_dsf_pool *pool = &stored->pool;
    const uint8_t *next = stored->planes;
    if (pool->bits == 32)
        XPI_TRY(xpi_dsf_roles_add(self->tile->context, &self->roles,
                                  pool->planes > XPI_ROAD_ID ? pool->count : 0, err));
    for (uint32_t plane = 0; plane < pool->planes; plane++) {
        XPI_TRY(XPI_RESERVE(self->tile->context, self->plane, pool->count, err));
        XPI_TRY(xpi_dsf_decode_plane(self->tile, stored, &next, self->plane.items, err));
        if (pool->bits == 32 && plane == XPI_ROAD_ID)
            keep_roles(self, pool);
    }
    return XPSC_OK;
}

static void count_road(counter *self, const xpi_dsf_command *command)
{
    /* The walk has checked that the pool is there, which an analyser cannot see. */
    if (!self->roles.pools.items)
        return;
    const uint8_t *roles = self->roles.pools.items[command->pool->pool.index];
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
        counts->triangles += xpi_dsf_triangle_count(xpi_dsf_primitive_of(command->opcode), points);
        break;
    default:
        break;
    }
}

static void count_tables(const xpi_dsf_tile *tile, xpi_dsf_counts *counts)
{
    xpsc_text overlay;
    *counts = (xpi_dsf_counts){
        .bytes = tile->bytes.count,
        .properties = tile->properties.count / 2,
        .rasters = tile->rasters.count,
        .overlay = xpi_dsf_tile_property(tile, xpi_dsf_key_name(XPI_DSF_OVERLAY), &overlay) &&
                   xpsc_text_is(overlay, "1")};
    for (size_t table = 0; table < XPSC_DSF_TABLES; table++)
        counts->definitions += tile->tables[table].count;
}

/* Skimming has already decoded the pools. */
static xpsc_status count(counter *self, bool skimmed, xpsc_error *err)
{
    xpi_dsf_tile *tile = self->tile;
    count_tables(tile, self->counts);
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++) {
            const xpi_dsf_stored_pool *stored = &tile->pools[width].items[index];
            if (!skimmed)
                XPI_TRY(check_pool(self, stored, err));
            self->counts->pools++;
            self->counts->pool_points += stored->pool.count;
        }
    }
    xpi_dsf_walk walk;
    xpsc_status status;
    xpi_dsf_walk_begin(&walk, tile);
    while ((status = xpi_dsf_walk_next(&walk, err)) == XPSC_OK)
        count_command(self, &walk.command);
    return status == XPSC_END ? XPSC_OK : status;
}

static void free_counter(counter *self)
{
    xpi_free(self->tile->context, self->plane.items);
    xpi_free(self->tile->context, self->roles.pools.items);
    xpi_arena_free(self->tile->context, &self->roles.arena);
}

xpsc_status xpi_dsf_count_tile(xpi_dsf_tile *tile, xpi_dsf_counts *counts, xpsc_error *err)
{
    counter self = {.tile = tile, .counts = counts};
    xpsc_status status = count(&self, false, err);
    free_counter(&self);
    return status;
}

static xpsc_status read_and_count(counter *self, xpsc_source *source, xpsc_error *err)
{
    xpsc_status skim = xpi_dsf_skim(self->tile, source, &self->roles, err);
    if (skim != XPSC_OK && skim != XPSC_END)
        return skim;
    XPI_TRY(skim == XPSC_OK ? xpi_dsf_tile_index(self->tile, err)
                            : xpi_dsf_tile_read(self->tile, source, err));
    return count(self, skim == XPSC_OK, err);
}

xpsc_status xpi_dsf_count(xpsc_source *source, const xpsc_dsf_read_options *options,
                          xpi_dsf_counts *counts, xpsc_error *err)
{
    xpi_dsf_tile tile;
    counter self = {.tile = &tile, .counts = counts};
    xpsc_status status = xpi_dsf_tile_begin(&tile, source, options, err);
    if (status == XPSC_OK)
        status = read_and_count(&self, source, err);
    free_counter(&self);
    xpi_dsf_tile_free(&tile);
    return status;
}

xpsc_status xpsc_dsf_copy(xpsc_source *source, xpsc_sink *sink,
                          const xpsc_dsf_read_options *options, xpsc_error *err)
{
    xpi_dsf_tile tile = {0};
    xpi_dsf_counts counts;
    xpsc_error failure;
    XPI_NEED(source && sink, err);
    xpsc_status status = xpsc_sink_guard(sink, source, &failure);
    if (status == XPSC_OK)
        status = xpi_dsf_tile_load(&tile, source, options, &failure);
    if (status == XPSC_OK)
        status = xpi_dsf_count_tile(&tile, &counts, &failure);
    if (status == XPSC_OK)
        status = xpi_dsf_put_whole(
            sink,
            xpi_text_between(tile.bytes.items + XPI_DSF_HEADER_SIZE,
                             tile.bytes.items + tile.bytes.count - XPI_DSF_DIGEST_SIZE),
            &failure);
    xpi_dsf_tile_free(&tile);
    return xpi_sink_outcome(sink, status, &failure, err);
}
