/*
 * Laying a tile's points out afresh. Points that lie in the order of their use have small
 * differences, and ranges can name them. Integers and scales are only copied, so no value moves.
 */
#include "base/context.h"
#include "base/hash.h"
#include "dsf/commands.h"
#include "dsf/optimize/optimize.h"
#include "dsf/roads.h"

enum {
    /* Roads that are joined into one command still fit in one after migration doubles them. */
    JOINED_ROAD_MAX = 16384,
    COMMAND_MAX = 4 + 4 * XPI_DSF_MAX_LIST
};

#define NONE UINT32_MAX

/* Where the points of a stored pool go. */
typedef struct destination {
    uint32_t leader; /* The first stored pool with the same scales. */
    uint32_t open;   /* For a leader: the arranged pool that is being filled, or NONE. */
    /*
     * Terrain shares its vertices, so it keeps its pools apart, and remembers each point's place.
     */
    uint32_t terrain;
    uint32_t *places;
} destination;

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
    destination *destinations[2];
    uint64_t words_left;        /* Unsharing points must not let a small tile grow without bound. */
    XPI_ARRAY(uint32_t) points; /* The current command's. */
    XPI_ARRAY(span) polygons;
    xpi_hash_index polygon_index;

    /* The state of the commands written so far. */
    uint32_t pool, definition, subtype, junction_offset;
    xpi_dsf_action held_action; /* Objects or a road that the next command may extend. */
    span held;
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

static xpsc_status find_leaders(arranger *self, int width, xpi_hash_index *index, xpsc_error *err)
{
    const xpi_dsf_stored_pool *pools = self->tile->pools[width].items;
    size_t count = self->tile->pools[width].count;
    self->destinations[width] =
        xpi_arena_alloc(self->tile->context, &self->arena, count, sizeof(destination));
    if (!self->destinations[width])
        return xpi_fail_memory(err);
    for (uint32_t number = 0; number < count; number++) {
        const xpsc_dsf_pool *pool = &pools[number].pool;
        size_t size = pool->planes * sizeof *pool->scales;
        uint32_t hash = xpi_hash(0, pool->scales, size), other, leader = number;
        xpi_hash_probe probe = xpi_hash_find(index, hash);
        while (leader == number && xpi_hash_next(index, &probe, &other)) {
            if (pools[other].pool.planes == pool->planes &&
                memcmp((const char *)pools[other].pool.scales, (const char *)pool->scales, size) ==
                    0)
                leader = other;
        }
        if (leader == number)
            XPI_TRY(xpi_hash_add(self->tile->context, index, hash, number, err));
        self->destinations[width][number] = (destination){leader, NONE, NONE, NULL};
        self->words_left += 4 * (uint64_t)pool->count * pool->planes;
    }
    return XPSC_OK;
}

static xpsc_status put(arranger *self, const uint8_t *start, const uint8_t *end, xpsc_error *err)
{
    return xpi_bytes_append(self->tile->context, &self->result->commands, start,
                            (size_t)(end - start), err);
}

static xpsc_status put_held(arranger *self, xpsc_error *err)
{
    uint8_t command[COMMAND_MAX], *out = command;
    uint32_t first = self->held.first, end = first + self->held.count;
    if (self->held_action == XPI_DO_OBJECTS) {
        *out++ = end == first + 1 ? XPI_OP_OBJECT : XPI_OP_OBJECT_RANGE;
        out = xpi_store16(out, first);
        out = end == first + 1 ? out : xpi_store16(out, end);
    } else if (self->held_action == XPI_DO_ROAD) {
        if (first < self->junction_offset || end - self->junction_offset > UINT16_MAX) {
            *out++ = XPI_OP_JUNCTION_OFFSET;
            out = xpi_store32(out, first);
            self->junction_offset = first;
        }
        *out++ = XPI_OP_ROAD_RANGE;
        out = xpi_store16(xpi_store16(out, first - self->junction_offset),
                          end - self->junction_offset);
    }
    self->held_action = XPI_DO_STATE;
    return put(self, command, out, err);
}

/* Write what is held, and bring the state to `pool` and to what the current command needs. */
static xpsc_status put_state(arranger *self, uint32_t pool, xpsc_error *err)
{
    const xpi_dsf_walk *walk = &self->walk;
    uint8_t command[COMMAND_MAX], *out = command;
    XPI_TRY(put_held(self, err));
    if (pool != self->pool) {
        *out++ = XPI_OP_POOL;
        out = xpi_store16(out, self->pool = pool);
    }
    if (walk->command.action != XPI_DO_PRIMITIVE && walk->definition != self->definition) {
        self->definition = walk->definition;
        int longer = (self->definition > UINT8_MAX) + (self->definition > UINT16_MAX);
        *out++ = (uint8_t)(XPI_OP_DEFINITION8 + longer);
        xpi_store32(out, self->definition);
        out += 1 << longer;
    }
    if (walk->command.action == XPI_DO_ROAD && walk->subtype != self->subtype) {
        *out++ = XPI_OP_SUBTYPE;
        *out++ = (uint8_t)(self->subtype = walk->subtype);
    }
    return put(self, command, out, err);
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

    destination *destinations = self->destinations[width_of(pool)];
    uint32_t *open = &destinations[destinations[pool->index].leader].open;
    if (*open == NONE || !has_room(self, &arranged(self, pool, *open)->pool, command->point_count))
        XPI_TRY(add_pool(self, pool, open, err));
    *place = (span){*open, arranged(self, pool, *open)->pool.count, (uint32_t)command->point_count};
    return XPSC_OK;
}

/*
 * Whether a road starts at the junction on which the held one ends, so one command can draw both.
 */
static bool continues_road(const arranger *self, const xpi_arranged_pool *pool, span place)
{
    const uint32_t *start = self->points.items;
    size_t planes = pool->pool.planes;
    uint64_t total = (uint64_t)self->held.count + place.count;
    return self->walk.subtype == self->subtype && self->held.count > 1 && place.count > 1 &&
           total <= JOINED_ROAD_MAX && total <= self->walk.most_points &&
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
    bool road = command->action == XPI_DO_ROAD;
    if (self->held_action == command->action && self->held.pool == place.pool &&
        self->definition == self->walk.definition && (!road || continues_road(self, pool, place))) {
        self->held.count += place.count - road;
        return append(self, pool, self->points.items + (road ? pool->pool.planes : 0),
                      place.count - road, err);
    }
    XPI_TRY(put_state(self, place.pool, err));
    self->held_action = command->action;
    self->held = place;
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
    uint8_t command[COMMAND_MAX], *out = command;
    span place;
    XPI_TRY(gather(self, &place, err));
    XPI_TRY(place_polygon(self, &place, err));
    XPI_TRY(put_state(self, place.pool, err));
    *out++ = polygon->run_count == 1 ? XPI_OP_POLYGON_RANGE : XPI_OP_NESTED_RANGE;
    out = xpi_store16(out, polygon->parameter);
    if (polygon->run_count != 1)
        *out++ = (uint8_t)polygon->run_count;
    out = xpi_store16(out, place.first);
    for (size_t winding = 0; winding < polygon->run_count; winding++)
        out = xpi_store16(out, place.first += polygon->runs[winding].count);
    return put(self, command, out, err);
}

static xpsc_status terrain_destination(arranger *self, xpi_dsf_stored_pool *stored,
                                       destination **found, xpsc_error *err)
{
    destination *own = *found = &self->destinations[XPI_DSF_NARROW][stored->pool.index];
    if (own->places)
        return XPSC_OK;
    XPI_TRY(xpi_dsf_use_pool(self->tile, stored, err));
    XPI_TRY(add_pool(self, &stored->pool, &own->terrain, err));
    own->places =
        xpi_arena_alloc(self->tile->context, &self->arena, stored->pool.count, sizeof *own->places);
    if (!own->places)
        return xpi_fail_memory(err);
    memset(own->places, 0xff, stored->pool.count * sizeof *own->places);
    return XPSC_OK;
}

/* Give one vertex of the current primitive a place: its earlier one, unless it must be `fresh`. */
static xpsc_status place_vertex(arranger *self, size_t point, bool fresh, span *place,
                                xpsc_error *err)
{
    const xpi_dsf_run *run = &self->walk.command.runs[0];
    xpi_dsf_stored_pool *stored =
        run->form == XPI_LIST_CROSS
            ? &self->tile->pools[XPI_DSF_NARROW].items[xpi_dsf_run_pool(run, point)]
            : self->walk.command.pool;
    uint32_t index = xpi_dsf_run_index(run, point), words[XPI_DSF_MAX_PLANES];
    destination *own;
    XPI_TRY(terrain_destination(self, stored, &own, err));
    if (fresh || own->places[index] == NONE) {
        xpi_arranged_pool *pool = arranged(self, &stored->pool, own->terrain);
        own->places[index] = pool->pool.count;
        xpi_dsf_copy_point(stored, index, words);
        XPI_TRY(append(self, pool, words, 1, err));
    }
    *place = (span){own->terrain, own->places[index], 1};
    return XPSC_OK;
}

static xpsc_status arrange_primitive(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *primitive = &self->walk.command;
    uint32_t count = (uint32_t)primitive->point_count;
    span places[XPI_DSF_MAX_LIST] = {{0}};
    bool one_pool = count > 0, in_a_row = true;
    for (uint32_t point = 0; point < count; point++) {
        span place;
        XPI_TRY(place_vertex(self, point, count > XPI_DSF_MAX_LIST, &place, err));
        if (point < XPI_DSF_MAX_LIST)
            places[point] = place;
        one_pool = one_pool && place.pool == places[0].pool;
        in_a_row = in_a_row && place.first == places[0].first + point;
    }
    XPI_TRY(put_state(self, one_pool ? places[0].pool : self->pool, err));

    uint8_t command[COMMAND_MAX], *out = command;
    int form = !one_pool  ? XPI_OP_TRIANGLES_CROSS
               : in_a_row ? XPI_OP_TRIANGLES_RANGE
                          : XPI_OP_TRIANGLES;
    *out++ = (uint8_t)(form + 3 * (int)xpi_dsf_primitive_of(primitive->opcode));
    if (form == XPI_OP_TRIANGLES_RANGE)
        return put(self, command,
                   xpi_store16(xpi_store16(out, places[0].first), places[0].first + count), err);
    *out++ = (uint8_t)count;
    for (size_t point = 0; point < count; point++)
        out =
            xpi_store16(one_pool ? out : xpi_store16(out, places[point].pool), places[point].first);
    return put(self, command, out, err);
}

static xpsc_status arrange_command(arranger *self, xpsc_error *err)
{
    const xpi_dsf_command *command = &self->walk.command;
    destination *own;
    switch (command->action) {
    case XPI_DO_OBJECTS:
    case XPI_DO_ROAD:
        return arrange_objects_or_road(self, err);
    case XPI_DO_POLYGON:
        return arrange_polygon(self, err);
    case XPI_DO_PRIMITIVE:
        return arrange_primitive(self, err);
    case XPI_DO_PATCH:
        XPI_TRY(terrain_destination(self, command->pool, &own, err));
        XPI_TRY(put_state(self, own->terrain, err));
        return put(self, command->start, command->end, err);
    default:
        /* Comments stay, with the filters and height modes that they set. Other state is redone. */
        if (command->opcode < XPI_OP_COMMENT8)
            return XPSC_OK;
        XPI_TRY(put_held(self, err));
        return put(self, command->start, command->end, err);
    }
}

static xpsc_status arrange_in_order(arranger *self, xpsc_error *err)
{
    xpsc_status status;
    for (int width = XPI_DSF_NARROW; width <= XPI_DSF_WIDE; width++) {
        xpi_hash_index index = {0};
        status = find_leaders(self, width, &index, err);
        xpi_free(self->tile->context, index.slots);
        XPI_TRY(status);
    }
    self->pool = self->definition = self->subtype = self->junction_offset = NONE;
    xpi_dsf_walk_begin(&self->walk, self->tile);
    while ((status = xpi_dsf_walk_next(&self->walk, err)) == XPSC_OK)
        XPI_TRY(arrange_command(self, err));
    return status == XPSC_END ? put_held(self, err) : status;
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
    arranger self = {.tile = tile, .result = arrangement, .share = kind == XPI_ARRANGE_SHARED};
    xpsc_status status = arrange_in_order(&self, err);
    xpi_arena_free(tile->context, &self.arena);
    xpi_free(tile->context, self.points.items);
    xpi_free(tile->context, self.polygons.items);
    xpi_free(tile->context, self.polygon_index.slots);
    return status;
}
