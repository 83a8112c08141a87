/*
 * Carrying out a road plan: new road pools, road commands with new indices, and every other byte
 * of the tile as it was.
 *
 * A road that no longer fits in 16 bits from the junction offset needs one more offset command.
 * That is preceded by another, which sets the offset to -1 and does nothing. No other writer makes
 * such a pair, so the way back knows to take it out, and returns the tile byte for byte.
 */
#include "dsf/migrate.h"
#include "dsf/commands.h"
#include "dsf/emit.h"
#include "dsf/output.h"
#include "dsf/planes.h"
#include "dsf/road_plan.h"
#include "dsf/roads.h"
#include "dsf/summary.h"

#define OFFSET_COMMAND_SIZE 5

/* A pool that the plan changes. */
typedef struct new_pool {
    uint32_t *places; /* Where each planned point now starts, and last the new count. */
    uint32_t *words;
    xpi_bytes atom;
    xpsc_text payload;
} new_pool;

typedef struct editor {
    xpi_dsf_tile *tile;
    xpi_road_plan plan;
    xpi_dsf_migration *summary;
    xpi_arena arena;
    new_pool *pools;
    xpi_dsf_walk walk;
    size_t next_moved;

    const uint8_t *starts[XPI_DSF_MAX_PLANES + 1]; /* Of the planes of the pool being rebuilt. */

    xpi_emitter commands;
    size_t unmapped_operand; /* Of an offset command that waits to learn its pool, or 0. */
} editor;

static xpsc_status place_points(editor *self, const xpi_dsf_stored_pool *stored, xpsc_error *err)
{
    const xpi_pool_plan *plan = &self->plan.pools[stored->pool.index];
    const xpsc_context *context = self->tile->context;
    new_pool *pool = &self->pools[stored->pool.index];
    size_t planes = stored->pool.planes, planned = plan->edits.count;
    pool->places = xpi_arena_alloc(context, &self->arena, planned + 1, sizeof *pool->places);
    if (!pool->places)
        return xpi_fail_memory(err);
    uint64_t count = 0;
    for (size_t point = 0; point < planned; point++) {
        pool->places[point] = (uint32_t)count;
        count += xpi_point_edit_size(&plan->edits.items[point]);
    }
    pool->places[planned] = (uint32_t)count;
    if (count <= UINT32_MAX)
        pool->words =
            xpi_arena_alloc(context, &self->arena, (size_t)count, planes * sizeof(uint32_t));
    if (!pool->words)
        return xpi_fail_memory(err);

    for (size_t point = 0; point < planned; point++) {
        const xpi_point_edit *edit = &plan->edits.items[point];
        uint32_t *out = pool->words + pool->places[point] * planes;
        if (edit->fate == XPI_POINT_DROPPED)
            continue;
        size_t stored_count = stored->pool.count;
        xpi_dsf_copy_point(
            stored, point < stored_count ? point : plan->copies.items[point - stored_count], out);
        if (edit->fate == XPI_POINT_REPLACED || edit->fate == XPI_POINT_DOUBLED)
            memcpy(out, edit->words, sizeof edit->words);
        if (edit->fate == XPI_POINT_DOUBLED) {
            memcpy(out + planes, out, planes * sizeof *out);
            memcpy(out + planes, edit->second, sizeof edit->second);
        }
    }
    return XPSC_OK;
}

/* Each plane keeps its mode. */
static uint8_t *put_plane(void *user, uint8_t *out, const xpsc_dsf_pool *pool,
                          const uint32_t *words, uint32_t plane)
{
    editor *self = user;
    uint8_t *end =
        xpi_plane_encode(out, words, pool->count, pool->planes, 32, *self->starts[plane]);
    if (plane == XPI_ROAD_ID)
        self->summary->junction_bytes += (uint64_t)(end - out);
    return end;
}

/* Bytes after the last plane stay. */
static xpsc_status rebuild_pool(editor *self, const xpi_dsf_stored_pool *stored, xpsc_error *err)
{
    const uint8_t **starts = self->starts;
    const xpi_pool_plan *plan = &self->plan.pools[stored->pool.index];
    new_pool *pool = &self->pools[stored->pool.index];
    size_t planes = stored->pool.planes;
    XPI_TRY(xpi_dsf_find_planes(self->tile, stored, starts, err));
    if (!plan->changed) {
        if (planes > XPI_ROAD_ID)
            self->summary->junction_bytes +=
                (uint64_t)(starts[XPI_ROAD_ID + 1] - starts[XPI_ROAD_ID]);
        pool->payload = xpi_dsf_payload(stored->atom);
        return XPSC_OK;
    }
    XPI_TRY(place_points(self, stored, err));
    xpsc_dsf_pool format = stored->pool;
    format.count = pool->places[plan->edits.count];
    size_t rest = (size_t)(stored->atom->data + stored->atom->size - starts[planes]);
    XPI_TRY(xpi_dsf_append_pool(self->tile->context, &pool->atom, &format, pool->words, put_plane,
                                self, err));
    XPI_TRY(xpi_bytes_append(self->tile->context, &pool->atom, starts[planes], rest, err));
    pool->payload = (xpsc_text){pool->atom.items + XPI_DSF_ATOM_HEADER_SIZE,
                                pool->atom.count - XPI_DSF_ATOM_HEADER_SIZE};
    return XPSC_OK;
}

/* Where a point of the current command's pool now starts. */
static uint32_t place_of(const editor *self, uint32_t index)
{
    const new_pool *pool = &self->pools[self->walk.command.pool->pool.index];
    return pool->places ? pool->places[index] : index;
}

/* An offset moves with the point that it names, in the pool of the first road after it. */
static void map_offset(editor *self)
{
    uint32_t *offset = &self->commands.junction_offset;
    if (self->unmapped_operand == 0)
        return;
    if (*offset <= self->walk.command.pool->pool.count)
        *offset = place_of(self, *offset);
    xpi_store32((uint8_t *)self->commands.bytes.items + self->unmapped_operand, *offset);
    self->unmapped_operand = 0;
}

/*
 * Make sure that `low` to `high`, which span at most 16 bits, can be written as operands. A stored
 * offset may rely on sums that wrap.
 */
static void reach(editor *self, uint32_t low, uint32_t high)
{
    uint32_t offset = self->commands.junction_offset;
    if (low - offset <= UINT16_MAX && high - offset <= UINT16_MAX)
        return;
    xpi_emit_junction_offset(&self->commands, UINT32_MAX);
    xpi_emit_junction_offset(&self->commands, low);
}

static void put_list(editor *self, const uint32_t *indices, size_t count)
{
    uint32_t low = UINT32_MAX, high = 0;
    for (size_t point = 0; point < count; point++) {
        low = indices[point] < low ? indices[point] : low;
        high = indices[point] > high ? indices[point] : high;
    }
    bool wide = self->walk.command.opcode == XPI_OP_ROAD32 || high - low > UINT16_MAX;
    if (!wide)
        reach(self, low, high);
    xpi_emit_road_list(&self->commands, indices, count, wide);
}

/* The end of the longest range from `first` that fits in one command and stops on a junction. */
static xpsc_status cut_range(const editor *self, uint32_t first, uint32_t *end, xpsc_error *err)
{
    const xpsc_dsf_pool *pool = &self->walk.command.pool->pool;
    const uint32_t *words = self->pools[pool->index].words;
    for (*end = first + UINT16_MAX; *end > first + 1; --*end) {
        if (xpi_road_is_junction(words[(size_t)(*end - 1) * pool->planes + XPI_ROAD_ID]))
            return XPSC_OK;
    }
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_dsf_walk_place(&self->walk), "road-too-long",
                    "divide the road with a junction",
                    "a road would have more than the 65535 points that one command can hold");
}

static xpsc_status put_range(editor *self, uint32_t first, uint32_t end, xpsc_error *err)
{
    for (;;) {
        uint32_t stop = end;
        if (end - first > UINT16_MAX)
            XPI_TRY(cut_range(self, first, &stop, err));
        reach(self, first, stop);
        xpi_emit_road_range(&self->commands, first, stop);
        if (stop == end)
            return XPSC_OK;
        first = stop - 1;
    }
}

static xpsc_status put_road(editor *self, xpsc_error *err)
{
    xpi_dsf_run run = self->walk.command.runs[0];
    bool listed = run.list != NULL;
    if (self->next_moved < self->plan.moved.count &&
        self->plan.moved.items[self->next_moved].command == self->walk.command.start)
        run = (xpi_dsf_run){.base = self->plan.moved.items[self->next_moved++].first,
                            .count = run.count};
    map_offset(self);

    uint32_t indices[2 * XPI_DSF_MAX_LIST];
    size_t count = 0;
    for (size_t point = 0; listed && point < run.count; point++) {
        uint32_t index = xpi_dsf_run_index(&run, point);
        for (uint32_t place = place_of(self, index); place < place_of(self, index + 1); place++)
            indices[count++] = place;
    }
    if (listed && count <= XPI_DSF_MAX_LIST) {
        put_list(self, indices, count);
        return XPSC_OK;
    }
    /* The plan has seen to it that the points of a list that is too long lie in a row. */
    uint32_t first = xpi_dsf_run_index(&run, 0);
    return put_range(self, place_of(self, first), place_of(self, first + run.count), err);
}

/* Whether the current command begins a pair that an earlier migration put in. */
static bool is_added_pair(const xpi_dsf_walk *walk)
{
    return walk->command.opcode == XPI_OP_JUNCTION_OFFSET && walk->junction_offset == UINT32_MAX &&
           walk->end - walk->next > OFFSET_COMMAND_SIZE &&
           walk->next[0] == XPI_OP_JUNCTION_OFFSET &&
           (walk->next[OFFSET_COMMAND_SIZE] == XPI_OP_ROAD ||
            walk->next[OFFSET_COMMAND_SIZE] == XPI_OP_ROAD_RANGE);
}

static xpsc_status put_command(editor *self, xpsc_error *err)
{
    const xpi_dsf_command *command = &self->walk.command;
    if (command->action == XPI_DO_ROAD && command->point_count > 0)
        return put_road(self, err);
    if (is_added_pair(&self->walk))
        return xpi_dsf_walk_next(&self->walk, err);
    if (command->opcode == XPI_OP_JUNCTION_OFFSET) {
        self->commands.junction_offset = self->walk.junction_offset;
        self->unmapped_operand = self->commands.bytes.count + 1;
    }
    xpi_emit_bytes(&self->commands, command->start, (size_t)(command->end - command->start));
    return xpi_emitter_status(&self->commands, err);
}

static xpsc_status rebuild(editor *self, xpsc_error *err)
{
    xpi_dsf_tile *tile = self->tile;
    size_t count = tile->pools[XPI_DSF_WIDE].count;
    self->pools = xpi_alloc_zeroed(tile->context, count, sizeof *self->pools);
    if (!self->pools)
        return xpi_fail_memory(err);
    for (size_t index = 0; index < count; index++)
        XPI_TRY(rebuild_pool(self, &tile->pools[XPI_DSF_WIDE].items[index], err));
    if (!self->plan.changed)
        return xpi_bytes_append(tile->context, &self->commands.bytes, tile->commands->data,
                                tile->commands->size, err);

    xpsc_status status;
    xpi_dsf_walk_begin(&self->walk, tile);
    while ((status = xpi_dsf_walk_next(&self->walk, err)) == XPSC_OK)
        XPI_TRY(put_command(self, err));
    return status == XPSC_END ? xpi_emitter_status(&self->commands, err) : status;
}

static xpsc_status write_tile(const editor *self, xpsc_sink *sink, xpsc_error *err)
{
    const xpi_dsf_tile *tile = self->tile;
    const xpi_dsf_stored_pool *pools = tile->pools[XPI_DSF_WIDE].items;
    size_t pool_count = tile->pools[XPI_DSF_WIDE].count;
    uint64_t growth = 0; /* It wraps if the pools shrink. */
    for (size_t pool = 0; pool < pool_count; pool++)
        growth += (uint64_t)self->pools[pool].payload.size - pools[pool].atom->size;

    xpi_dsf_output output;
    xpi_dsf_output_begin(&output, sink);
    for (size_t index = 0, pool = 0; index < tile->atoms.count; index++) {
        const xpi_dsf_atom *atom = &tile->atoms.items[index];
        xpsc_text payload = xpi_dsf_payload(atom);
        if (atom == tile->commands)
            payload = (xpsc_text){self->commands.bytes.items, self->commands.bytes.count};
        else if (pool < pool_count && atom == pools[pool].atom)
            payload = self->pools[pool++].payload;
        if (atom->nests)
            xpi_dsf_put_header(&output, atom->id,
                               atom->size + (atom->id == XPI_DSF_GEOD ? growth : 0));
        else
            xpi_dsf_put_atom(&output, atom->id, payload.data, payload.size);
    }
    self->summary->bytes_after =
        tile->bytes.count + growth + self->commands.bytes.count - tile->commands->size;
    return xpi_dsf_output_end(&output, err);
}

xpsc_status xpi_dsf_migrate_tile(xpi_dsf_tile *tile, xpsc_sink *sink, xpsc_encoding encoding,
                                 xpi_dsf_migration *summary, xpsc_error *err)
{
    editor self = {.tile = tile, .summary = summary, .commands = xpi_emitter_new(tile->context)};
    *summary = (xpi_dsf_migration){.bytes_before = tile->bytes.count};
    xpsc_status status = xpi_road_plan_make(&self.plan, tile, encoding, summary, err);
    if (status == XPSC_OK)
        status = rebuild(&self, err);
    if (status == XPSC_OK)
        status = write_tile(&self, sink, err);
    xpi_road_plan_free(&self.plan);
    xpi_arena_free(tile->context, &self.arena);
    for (size_t i = 0; self.pools && i < tile->pools[XPI_DSF_WIDE].count; i++)
        xpi_free(tile->context, self.pools[i].atom.items);
    xpi_free(tile->context, self.pools);
    xpi_free(tile->context, self.commands.bytes.items);
    return status;
}

xpsc_status xpi_dsf_migrate(xpsc_source *source, xpsc_sink *sink, xpsc_encoding encoding,
                            const xpsc_dsf_read_options *options, xpi_dsf_migration *summary,
                            xpsc_error *err)
{
    xpi_dsf_tile tile;
    xpi_dsf_counts counts;
    xpsc_status status = xpi_dsf_tile_load(&tile, source, options, err);
    /* The result gets a new MD5, which must not vouch for a damaged pool. */
    if (status == XPSC_OK)
        status = xpi_dsf_count_tile(&tile, &counts, err);
    if (status == XPSC_OK)
        status = xpi_dsf_migrate_tile(&tile, sink, encoding, summary, err);
    xpi_dsf_tile_free(&tile);
    return status;
}
