/*
 * Laying a tile's points out afresh. Points that lie in the order of their use have small
 * differences, and ranges can name them. Integers and scales are only copied, so no value moves.
 */
#include "base/context.h"
#include "dsf/commands.h"
#include "dsf/emit.h"
#include "dsf/families.h"
#include "dsf/optimize/optimize.h"
#include "dsf/roads.h"

/* Roads that are joined into one command still fit in one after migration doubles them. */
#define JOINED_ROAD_MAX 16384

/* Terrain shares its vertices, so each stored pool gets one of its own. */
typedef struct terrain_pool {
    uint32_t number;
    uint32_t *places; /* Of each stored point, or XPI_DSF_NONE. NULL until the pool is used. */
} terrain_pool;

/* Points in a row in an arranged pool. */
typedef struct span {
    uint32_t pool, first, count;
} span;

typedef struct arranger {
    xpi_dsf_tile *tile;
    xpi_arrangement *result;
    bool share;
    xpi_dsf_walk walk;
    xpi_arena arena;
    xpi_dsf_families families;
    terrain_pool *terrain;      /* For each 16-bit pool. */
    uint64_t words_left;        /* Unsharing points must not let a small tile grow without bound. */
    XPI_ARRAY(uint32_t) points; /* The current command's. */
    XPI_ARRAY(xpi_dsf_slot) slots;
    XPI_ARRAY(span) polygons;
    xpi_hash_index polygon_index;

    xpi_emitter commands;
    span road; /* Not written yet, since the next may extend it. */
} arranger;

void xpi_arrangement_free(const xpsc_context *context, xpi_arrangement *arrangement)
{
    for (size_t width = 0; width < XPI_COUNT_OF(arrangement->pools); width++) {
        for (size_t index = 0; index < arrangement->pools[width].count; index++)
            xpi_free(context, arrangement->pools[width].items[index].words.items);
        xpi_free(context, arrangement->pools[width].items);
    }
    xpi_free(context, arrangement->commands.items);
    *arrangement = (xpi_arrangement){0};
}

static int width_of(const xpsc_dsf_pool *pool)
{
    return pool->bits == 32 ? XPI_DSF_WIDE : XPI_DSF_NARROW;
}

static xpi_arranged_pool *arranged(const arranger *self, const xpsc_dsf_pool *like, uint32_t number)
{
    return &self->result->pools[width_of(like)].items[number];
}

static xpsc_status add_pool(arranger *self, const xpsc_dsf_pool *like, uint32_t *number,
                            xpsc_error *err)
{
    xpi_arranged_pool pool = {.pool = *like};
    pool.pool.count = 0;
    pool.pool.index = *number = (uint32_t)self->result->pools[width_of(like)].count;
    if (*number > UINT16_MAX)
        return XPSC_END;
    return XPI_PUSH(self->tile->context, self->result->pools[width_of(like)], pool, err);
}

static bool has_room(const arranger *self, const xpsc_dsf_pool *pool, size_t count)
{
    uint64_t total = (uint64_t)pool->count + count;
    return total <= (pool->bits == 16 ? XPI_DSF_MAX_POOL_POINTS : INT32_MAX) &&
           total * pool->planes * 4 <= xpi_limit(self->tile->context, XPSC_LIMIT_POOL);
}

static xpsc_status append(arranger *self, xpi_arranged_pool *pool, const uint32_t *points,
                          size_t count, xpsc_error *err)
{
    size_t words = count * pool->pool.planes;
    if (!has_room(self, &pool->pool, count) || words > self->words_left)
        return XPSC_END;
    XPI_TRY(XPI_RESERVE(self->tile->context, pool->words, pool->words.count + words, err));
    memcpy(pool->words.items + pool->words.count, points, words * sizeof *points);
    pool->words.count += words;
    pool->pool.count += (uint32_t)count;
    self->words_left -= words;
    return XPSC_OK;
}

static void put_road(arranger *self)
{
    uint32_t first = self->road.first, end = first + self->road.count;
    if (self->road.count == 0)
        return;
    if (!xpi_emitter_reaches(&self->commands, first, end))
        xpi_emit_junction_offset(&self->commands, first);
    xpi_emit_road_range(&self->commands, first, end);
    self->road.count = 0;
}

/* Write the waiting road, and select `pool` and the current command's definition. */
static void put_state(arranger *self, uint32_t pool)
{
    put_road(self);
    xpi_emit_pool(&self->commands, pool);
    xpi_emit_definition(&self->commands, self->walk.definition);
}

/* Copy the command's points to `points`, and find the pool that they go to. */
static xpsc_status gather(arranger *self, span *place, xpsc_error *err)
{
    const xpi_dsf_command *command = &self->walk.command;
    const xpsc_dsf_pool *pool = &command->pool->pool;
    XPI_TRY(xpi_dsf_use_pool(self->tile, command->pool, err));
    XPI_TRY(
        XPI_RESERVE(self->tile->context, self->points, command->point_count * pool->planes, err));
    xpi_dsf_copy_command(command, self->points.items);

    uint32_t family;
    XPI_TRY(xpi_dsf_find_family(self->tile->context, &self->families, &self->arena, pool, &family,
                                err));
    uint32_t *open = &self->families.all.items[family].open;
    if (*open == XPI_DSF_NONE ||
        !has_room(self, &arranged(self, pool, *open)->pool, command->point_count))
        XPI_TRY(add_pool(self, pool, open, err));
    *place = (span){*open, arranged(self, pool, *open)->pool.count, (uint32_t)command->point_count};
    return XPSC_OK;
}

/* Whether a road starts where the waiting one ends, so that one command can draw both. */
static bool continues_road(const arranger *self, const xpi_arranged_pool *pool, span place)
{
    const uint32_t *start = self->points.items;
    size_t planes = pool->pool.planes;
    uint64_t total = (uint64_t)self->road.count + place.count;
    return self->road.pool == place.pool && self->walk.definition == self->commands.definition &&
           self->walk.subtype == self->commands.subtype && self->road.count > 1 &&
           place.count > 1 && total <= JOINED_ROAD_MAX && total <= self->walk.most_points &&
           xpi_road_is_junction(
               xpi_dsf_value(pool->pool.scales[XPI_ROAD_ID], 32, start[XPI_ROAD_ID])) &&
           memcmp(start, pool->words.items + pool->words.count - planes, planes * sizeof *start) ==
               0;
}

static xpsc_status arrange_objects_or_road(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *command = &self->walk.command;
    span place;
    if (command->point_count == 0)
        return XPSC_OK;
    XPI_TRY(gather(self, &place, err));
    xpi_arranged_pool *pool = arranged(self, &command->pool->pool, place.pool);
    if (command->action == XPI_DO_OBJECTS) {
        put_state(self, place.pool);
        xpi_emit_objects(&self->commands, place.first, place.first + place.count);
    } else if (continues_road(self, pool, place)) {
        self->road.count += place.count - 1;
        return append(self, pool, self->points.items + pool->pool.planes, place.count - 1, err);
    } else {
        put_state(self, place.pool);
        xpi_emit_subtype(&self->commands, self->walk.subtype);
        self->road = place;
    }
    return append(self, pool, self->points.items, place.count, err);
}

/* Add a polygon's points at `place`, or move that to where they already are. */
static xpsc_status place_polygon(arranger *self, span *place, xpsc_error *err)
{
    xpi_arranged_pool *pool = arranged(self, &self->walk.command.pool->pool, place->pool);
    size_t planes = pool->pool.planes, size = place->count * planes * sizeof(uint32_t);
    if (self->share && size > 0) {
        uint32_t hash = xpi_hash(place->pool, self->points.items, size), number;
        xpi_hash_probe probe = xpi_hash_find(&self->polygon_index, hash);
        while (xpi_hash_next(&self->polygon_index, &probe, &number)) {
            span earlier = self->polygons.items[number];
            if (earlier.pool == place->pool && earlier.count == place->count &&
                memcmp(pool->words.items + earlier.first * planes, self->points.items, size) == 0) {
                *place = earlier;
                return XPSC_OK;
            }
        }
        XPI_TRY(xpi_hash_add(self->tile->context, &self->polygon_index, hash, self->polygons.count,
                             err));
        XPI_TRY(XPI_PUSH(self->tile->context, self->polygons, *place, err));
    }
    return append(self, pool, self->points.items, place->count, err);
}

static xpsc_status arrange_polygon(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *polygon = &self->walk.command;
    uint32_t windings[XPI_DSF_MAX_LIST];
    span place;
    XPI_TRY(gather(self, &place, err));
    XPI_TRY(place_polygon(self, &place, err));
    for (size_t winding = 0; winding < polygon->run_count; winding++)
        windings[winding] = polygon->runs[winding].count;
    put_state(self, place.pool);
    xpi_emit_polygon(&self->commands, polygon->parameter, place.first, windings,
                     polygon->run_count);
    return XPSC_OK;
}

static xpsc_status terrain_pool_of(arranger *self, xpi_dsf_stored_pool *stored,
                                   terrain_pool **found, xpsc_error *err)
{
    terrain_pool *own = *found = &self->terrain[stored->pool.index];
    if (own->places)
        return XPSC_OK;
    XPI_TRY(xpi_dsf_use_pool(self->tile, stored, err));
    XPI_TRY(add_pool(self, &stored->pool, &own->number, err));
    own->places =
        xpi_arena_alloc(self->tile->context, &self->arena, stored->pool.count, sizeof *own->places);
    if (!own->places)
        return xpi_fail_memory(err);
    memset(own->places, 0xff, stored->pool.count * sizeof *own->places);
    return XPSC_OK;
}

/* Give one vertex of the current primitive a place: its earlier one, unless it must be `fresh`. */
static xpsc_status place_vertex(arranger *self, size_t point, bool fresh, xpi_dsf_slot *place,
                                xpsc_error *err)
{
    const xpi_dsf_run *run = &self->walk.command.runs[0];
    xpi_dsf_stored_pool *stored =
        run->form == XPI_LIST_CROSS
            ? &self->tile->pools[XPI_DSF_NARROW].items[xpi_dsf_run_pool(run, point)]
            : self->walk.command.pool;
    uint32_t index = xpi_dsf_run_index(run, point), words[XPI_DSF_MAX_PLANES];
    terrain_pool *own;
    XPI_TRY(terrain_pool_of(self, stored, &own, err));
    if (fresh || own->places[index] == XPI_DSF_NONE) {
        xpi_arranged_pool *pool = arranged(self, &stored->pool, own->number);
        own->places[index] = pool->pool.count;
        xpi_dsf_copy_point(stored, index, words);
        XPI_TRY(append(self, pool, words, 1, err));
    }
    *place = (xpi_dsf_slot){own->number, own->places[index]};
    return XPSC_OK;
}

static xpsc_status arrange_primitive(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *primitive = &self->walk.command;
    uint32_t count = (uint32_t)primitive->point_count;
    bool one_pool = count > 0;
    XPI_TRY(XPI_RESERVE(self->tile->context, self->slots, count, err));
    xpi_dsf_slot *slots = self->slots.items;
    for (uint32_t point = 0; point < count; point++) {
        XPI_TRY(place_vertex(self, point, count > XPI_DSF_MAX_LIST, &slots[point], err));
        one_pool = one_pool && slots[point].pool == slots[0].pool;
    }
    put_road(self);
    if (one_pool)
        xpi_emit_pool(&self->commands, slots[0].pool);
    xpi_emit_primitive(&self->commands, xpi_dsf_primitive_of(primitive->opcode), slots, count,
                       !one_pool);
    return XPSC_OK;
}

static xpsc_status arrange_command(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *command = &self->walk.command;
    terrain_pool *own;
    switch (command->action) {
    case XPI_DO_OBJECTS:
    case XPI_DO_ROAD:
        return arrange_objects_or_road(self, err);
    case XPI_DO_POLYGON:
        return arrange_polygon(self, err);
    case XPI_DO_PRIMITIVE:
        return arrange_primitive(self, err);
    case XPI_DO_PATCH:
        XPI_TRY(terrain_pool_of(self, command->pool, &own, err));
        put_state(self, own->number);
        break;
    default:
        /* Comments stay, with the filters and height modes that they set. Other state is redone. */
        if (command->opcode < XPI_OP_COMMENT8)
            return XPSC_OK;
        put_road(self);
    }
    xpi_emit_bytes(&self->commands, command->start, (size_t)(command->end - command->start));
    return XPSC_OK;
}

static xpsc_status arrange_in_order(arranger *self, xpsc_error *err)
{
    xpi_dsf_tile *tile = self->tile;
    xpsc_status status;
    self->terrain =
        xpi_alloc_zeroed(tile->context, tile->pools[XPI_DSF_NARROW].count, sizeof *self->terrain);
    if (!self->terrain)
        return xpi_fail_memory(err);
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++) {
            const xpsc_dsf_pool *pool = &tile->pools[width].items[index].pool;
            self->words_left += 4 * (uint64_t)pool->count * pool->planes;
        }
    }
    xpi_dsf_walk_begin(&self->walk, tile);
    while ((status = xpi_dsf_walk_next(&self->walk, err)) == XPSC_OK)
        XPI_TRY(arrange_command(self, err));
    put_road(self);
    return status == XPSC_END ? xpi_emitter_status(&self->commands, err) : status;
}

static xpsc_status arrange_as_stored(xpi_dsf_tile *tile, xpi_arrangement *result, xpsc_error *err)
{
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++) {
            xpi_dsf_stored_pool *stored = &tile->pools[width].items[index];
            size_t planes = stored->pool.planes;
            XPI_TRY(xpi_dsf_use_pool(tile, stored, err));
            XPI_TRY(XPI_PUSH(tile->context, result->pools[width],
                             (xpi_arranged_pool){.pool = stored->pool}, err));
            xpi_arranged_pool *pool = &result->pools[width].items[index];
            XPI_TRY(XPI_RESERVE(tile->context, pool->words, stored->pool.count * planes, err));
            for (size_t point = 0; planes > 0 && point < stored->pool.count; point++)
                xpi_dsf_copy_point(stored, point, pool->words.items + point * planes);
        }
    }
    return xpi_bytes_append(tile->context, &result->commands, tile->commands->data,
                            tile->commands->size, err);
}

xpsc_status xpi_arrange(xpi_dsf_tile *tile, xpi_arrangement_kind kind, xpi_arrangement *arrangement,
                        xpsc_error *err)
{
    if (kind == XPI_ARRANGE_AS_STORED)
        return arrange_as_stored(tile, arrangement, err);
    arranger self = {.tile = tile,
                     .result = arrangement,
                     .share = kind == XPI_ARRANGE_SHARED,
                     .commands = xpi_emitter_new(tile->context)};
    xpsc_status status = arrange_in_order(&self, err);
    xpi_arena_free(tile->context, &self.arena);
    void *blocks[] = {self.families.all.items, self.families.index.slots, self.terrain,
                      self.points.items,       self.slots.items,          self.polygons.items,
                      self.polygon_index.slots};
    for (size_t i = 0; i < XPI_COUNT_OF(blocks); i++)
        xpi_free(tile->context, blocks[i]);
    arrangement->commands = self.commands.bytes;
    return status;
}
