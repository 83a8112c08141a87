/* Parsing and checking commands. Nothing here decodes a pool. */
#include "dsf/commands.h"
#include "base/context.h"

enum {
    WORK_PER_REPORT = 1 << 20
};

/* FAIL(walk, err, code, format, ...): the current command is wrong. */
#define FAIL(walk, err, code, ...)                                                                 \
    xpi_fail(err, XPSC_E_DATA, xpi_dsf_walk_place(walk), code, XPI_DSF_REMEDY, __VA_ARGS__)

void xpi_dsf_walk_begin(xpi_dsf_walk *walk, xpi_dsf_tile *tile)
{
    *walk = (xpi_dsf_walk){.tile = tile,
                           .next = tile->commands->data,
                           .end = tile->commands->data + tile->commands->size,
                           .most_points = xpi_limit(tile->context, XPSC_LIMIT_CHAIN),
                           .most_words = xpi_limit(tile->context, XPSC_LIMIT_POOL) / 4,
                           .junction_offset = UINT32_MAX,
                           .filter = -1,
                           .patch = {.flags = 0xff, .lod_near = -1, .lod_far = -1}};
}

/* Consume `size` bytes of operands. */
XPI_INLINE xpsc_status take(xpi_dsf_walk *walk, size_t size, const uint8_t **bytes, xpsc_error *err)
{
    if (XPI_UNLIKELY((size_t)(walk->end - walk->next) < size))
        return FAIL(walk, err, "truncated-command", "command %d runs past the end of the commands",
                    (int)walk->command.opcode);
    *bytes = walk->next;
    walk->next += size;
    return XPSC_OK;
}

/* Consume a number of 1, 2 or 4 bytes. */
XPI_INLINE xpsc_status take_number(xpi_dsf_walk *walk, size_t size, uint32_t *number,
                                   xpsc_error *err)
{
    const uint8_t *bytes;
    XPI_TRY(take(walk, size, &bytes, err));
    *number = size == 1 ? bytes[0] : size == 2 ? xpi_load16(bytes) : xpi_load32(bytes);
    return XPSC_OK;
}

XPI_INLINE xpsc_status check_index(const xpi_dsf_walk *walk, const xpsc_dsf_pool *pool,
                                   uint64_t index, xpsc_error *err)
{
    if (XPI_LIKELY(index < pool->count))
        return XPSC_OK;
    return FAIL(walk, err, "bad-index",
                "point %" PRIu64 " is outside %" PRIu32 "-bit pool %" PRIu32 ", which has %" PRIu32
                " points",
                index, pool->bits, pool->index, pool->count);
}

XPI_INLINE xpsc_status find_pool(const xpi_dsf_walk *walk, int width, uint32_t index,
                                 xpi_dsf_stored_pool **pool, xpsc_error *err)
{
    size_t count = walk->tile->pools[width].count;
    if (XPI_UNLIKELY(index >= count))
        return FAIL(walk, err, "bad-pool-number",
                    "there is no %d-bit pool %" PRIu32 "; the tile has %zu",
                    width == XPI_DSF_WIDE ? 32 : 16, index, count);
    *pool = &walk->tile->pools[width].items[index];
    return XPSC_OK;
}

/* Begin a command that draws a definition of `table` from the selected pool. */
XPI_INLINE xpsc_status begin_item(xpi_dsf_walk *walk, xpi_dsf_action action, xpsc_dsf_table table,
                                  uint32_t least_planes, xpsc_error *err)
{
    static const char *const things[] = {"terrain", "object", "polygon", "network"};
    xpi_dsf_command *command = &walk->command;
    size_t definitions = walk->tile->tables[table].count;
    command->action = action;
    if (!walk->has_pool)
        return FAIL(walk, err, "no-pool", "command %d comes before any pool is selected",
                    (int)command->opcode);
    if (!walk->has_definition)
        return FAIL(walk, err, "no-definition", "command %d comes before any definition is set",
                    (int)command->opcode);
    if (walk->definition >= definitions)
        return FAIL(walk, err, "bad-definition",
                    "there is no %s definition %" PRIu32 "; the tile has %zu", things[table],
                    walk->definition, definitions);
    int width = action == XPI_DO_ROAD ? XPI_DSF_WIDE : XPI_DSF_NARROW;
    XPI_TRY(find_pool(walk, width, walk->pool, &command->pool, err));
    if (command->pool->pool.planes < least_planes)
        return FAIL(walk, err, "too-few-planes",
                    "pool %" PRIu32 " has %" PRIu32 " planes, and %s points need %" PRIu32,
                    walk->pool, command->pool->pool.planes, things[table], least_planes);
    return XPSC_OK;
}

XPI_INLINE void add_run(xpi_dsf_command *command, xpi_dsf_run run)
{
    command->runs[command->run_count++] = run;
    command->point_count += run.count;
}

XPI_INLINE xpsc_status add_range(xpi_dsf_walk *walk, uint32_t first, uint32_t end, uint32_t offset,
                                 xpsc_error *err)
{
    xpi_dsf_run run = {.base = first + offset, .count = end > first ? end - first : 0};
    if (run.count > 0)
        XPI_TRY(
            check_index(walk, &walk->command.pool->pool, (uint64_t)run.base + run.count - 1, err));
    add_run(&walk->command, run);
    return XPSC_OK;
}

XPI_INLINE xpsc_status take_range(xpi_dsf_walk *walk, uint32_t offset, xpsc_error *err)
{
    const uint8_t *bounds;
    XPI_TRY(take(walk, 4, &bounds, err));
    return add_range(walk, xpi_load16(bounds), xpi_load16(bounds + 2), offset, err);
}

/* `run` has the list's form and base. */
XPI_INLINE xpsc_status take_list(xpi_dsf_walk *walk, xpi_dsf_run run, xpsc_error *err)
{
    XPI_TRY(take_number(walk, 1, &run.count, err));
    XPI_TRY(take(walk, run.count * (run.form == XPI_LIST16 ? 2 : 4), &run.list, err));
    for (size_t point = 0; point < run.count; point++)
        XPI_TRY(check_index(walk, &walk->command.pool->pool, xpi_dsf_run_index(&run, point), err));
    add_run(&walk->command, run);
    return XPSC_OK;
}

static xpsc_status take_objects(xpi_dsf_walk *walk, xpsc_error *err)
{
    uint32_t index;
    XPI_TRY(begin_item(walk, XPI_DO_OBJECTS, XPSC_DSF_OBJECTS, 3, err));
    if (walk->command.opcode == XPI_OP_OBJECT_RANGE)
        return take_range(walk, 0, err);
    XPI_TRY(take_number(walk, 2, &index, err));
    return add_range(walk, index, index + 1, 0, err);
}

static xpsc_status warn_of_unset(const xpi_dsf_walk *walk, bool *warned, const char *consequence,
                                 xpsc_error *err)
{
    if (*warned)
        return XPSC_OK;
    *warned = true;
    return xpi_warn(walk->tile->context, err, xpi_dsf_walk_place(walk), "unset-road-state",
                    "export the tile again", "a road comes before any %s", consequence);
}

static xpsc_status take_road(xpi_dsf_walk *walk, xpsc_error *err)
{
    XPI_TRY(begin_item(walk, XPI_DO_ROAD, XPSC_DSF_NETWORKS, XPI_ROAD_PLANES, err));
    if (!walk->has_subtype)
        XPI_TRY(warn_of_unset(walk, &walk->tile->warned_of_subtype,
                              "subtype is set, and is given subtype 0", err));
    if (walk->command.opcode == XPI_OP_ROAD32)
        return take_list(walk, (xpi_dsf_run){.form = XPI_LIST32}, err);
    if (!walk->has_junction_offset)
        XPI_TRY(warn_of_unset(walk, &walk->tile->warned_of_offset,
                              "junction offset is set; as in DSFTool, the offset is -1", err));
    if (walk->command.opcode == XPI_OP_ROAD_RANGE)
        return take_range(walk, walk->junction_offset, err);
    return take_list(walk, (xpi_dsf_run){.form = XPI_LIST16, .base = walk->junction_offset}, err);
}

static xpsc_status take_polygon(xpi_dsf_walk *walk, xpsc_error *err)
{
    xpi_dsf_opcode opcode = walk->command.opcode;
    uint32_t windings = 1;
    XPI_TRY(begin_item(walk, XPI_DO_POLYGON, XPSC_DSF_POLYGONS, 2, err));
    XPI_TRY(take_number(walk, 2, &walk->command.parameter, err));
    if (opcode == XPI_OP_NESTED || opcode == XPI_OP_NESTED_RANGE)
        XPI_TRY(take_number(walk, 1, &windings, err));

    if (opcode == XPI_OP_POLYGON || opcode == XPI_OP_NESTED) {
        for (uint32_t winding = 0; winding < windings; winding++)
            XPI_TRY(take_list(walk, (xpi_dsf_run){.form = XPI_LIST16}, err));
        return XPSC_OK;
    }
    const uint8_t *bounds;
    XPI_TRY(take(walk, 2 * (windings + 1), &bounds, err));
    for (uint32_t winding = 0; winding < windings; winding++, bounds += 2)
        XPI_TRY(add_range(walk, xpi_load16(bounds), xpi_load16(bounds + 2), 0, err));
    return XPSC_OK;
}

static xpsc_status take_patch(xpi_dsf_walk *walk, xpsc_error *err)
{
    XPI_TRY(begin_item(walk, XPI_DO_PATCH, XPSC_DSF_TERRAINS, 2, err));
    if (walk->command.opcode != XPI_OP_PATCH)
        XPI_TRY(take_number(walk, 1, &walk->patch.flags, err));
    if (walk->command.opcode == XPI_OP_PATCH_FLAGS_LOD) {
        const uint8_t *distances;
        XPI_TRY(take(walk, 8, &distances, err));
        walk->patch.lod_near = xpi_load_float(distances);
        walk->patch.lod_far = xpi_load_float(distances + 4);
    }
    walk->patch.pool = walk->command.pool;
    walk->patch.definition = walk->definition;
    return XPSC_OK;
}

XPI_INLINE xpsc_status find_patch_pool(const xpi_dsf_walk *walk, uint32_t index,
                                       xpi_dsf_stored_pool **pool, xpsc_error *err)
{
    XPI_TRY(find_pool(walk, XPI_DSF_NARROW, index, pool, err));
    if (XPI_UNLIKELY((*pool)->pool.planes != walk->patch.pool->pool.planes))
        return FAIL(walk, err, "mixed-planes",
                    "pool %" PRIu32 " has %" PRIu32 " planes, but its patch has %" PRIu32, index,
                    (*pool)->pool.planes, walk->patch.pool->pool.planes);
    return XPSC_OK;
}

static xpsc_status take_cross_list(xpi_dsf_walk *walk, xpsc_error *err)
{
    xpi_dsf_run run = {.form = XPI_LIST_CROSS};
    XPI_TRY(take_number(walk, 1, &run.count, err));
    XPI_TRY(take(walk, 4 * run.count, &run.list, err));
    for (size_t point = 0; point < run.count; point++) {
        xpi_dsf_stored_pool *pool;
        XPI_TRY(find_patch_pool(walk, xpi_dsf_run_pool(&run, point), &pool, err));
        XPI_TRY(check_index(walk, &pool->pool, xpi_dsf_run_index(&run, point), err));
    }
    uint32_t first = run.count ? xpi_dsf_run_pool(&run, 0) : walk->patch.pool->pool.index;
    add_run(&walk->command, run);
    return find_patch_pool(walk, first, &walk->command.pool, err);
}

static xpsc_status take_primitive(xpi_dsf_walk *walk, xpsc_error *err)
{
    xpi_dsf_command *command = &walk->command;
    unsigned form = (command->opcode - XPI_OP_TRIANGLES) % 3 + XPI_OP_TRIANGLES;
    command->action = XPI_DO_PRIMITIVE;
    if (!walk->patch.pool)
        return FAIL(walk, err, "no-patch", "triangles come before any patch is begun");
    if (form == XPI_OP_TRIANGLES_CROSS)
        return take_cross_list(walk, err);
    XPI_TRY(find_patch_pool(walk, walk->pool, &command->pool, err));
    if (form == XPI_OP_TRIANGLES_RANGE)
        return take_range(walk, 0, err);
    return take_list(walk, (xpi_dsf_run){.form = XPI_LIST16}, err);
}

static xpsc_status take_comment(xpi_dsf_walk *walk, xpsc_error *err)
{
    xpi_dsf_command *command = &walk->command;
    const uint8_t *payload;
    uint32_t size;
    XPI_TRY(take_number(walk, (size_t)1 << (command->opcode - XPI_OP_COMMENT8), &size, err));
    XPI_TRY(take(walk, size, &payload, err));
    uint32_t setting = size == XPI_DSF_SETTING_SIZE ? xpi_load16(payload) : 0;
    if (setting == XPI_DSF_SETTING_FILTER) {
        command->action = XPI_DO_FILTER;
        walk->filter = (int32_t)xpi_load32(payload + 2);
    } else if (setting == XPI_DSF_SETTING_AGL) {
        walk->above_ground = xpi_load32(payload + 2) != 0;
    } else {
        command->action = XPI_DO_COMMENT;
        command->comment = (xpsc_text){(const char *)payload, size};
    }
    return XPSC_OK;
}

static xpsc_status take_operands(xpi_dsf_walk *walk, xpsc_error *err)
{
    xpi_dsf_opcode opcode = walk->command.opcode;
    switch (opcode) {
    case XPI_OP_POOL:
        walk->has_pool = true;
        return take_number(walk, 2, &walk->pool, err);
    case XPI_OP_JUNCTION_OFFSET:
        walk->has_junction_offset = true;
        return take_number(walk, 4, &walk->junction_offset, err);
    case XPI_OP_DEFINITION8:
    case XPI_OP_DEFINITION16:
    case XPI_OP_DEFINITION32:
        walk->has_definition = true;
        return take_number(walk, (size_t)1 << (opcode - XPI_OP_DEFINITION8), &walk->definition,
                           err);
    case XPI_OP_SUBTYPE:
        walk->has_subtype = true;
        return take_number(walk, 1, &walk->subtype, err);
    case XPI_OP_OBJECT:
    case XPI_OP_OBJECT_RANGE:
        return take_objects(walk, err);
    case XPI_OP_ROAD:
    case XPI_OP_ROAD_RANGE:
    case XPI_OP_ROAD32:
        return take_road(walk, err);
    case XPI_OP_POLYGON:
    case XPI_OP_POLYGON_RANGE:
    case XPI_OP_NESTED:
    case XPI_OP_NESTED_RANGE:
        return take_polygon(walk, err);
    case XPI_OP_PATCH:
    case XPI_OP_PATCH_FLAGS:
    case XPI_OP_PATCH_FLAGS_LOD:
        return take_patch(walk, err);
    case XPI_OP_COMMENT8:
    case XPI_OP_COMMENT16:
    case XPI_OP_COMMENT32:
        return take_comment(walk, err);
    default:
        if (opcode >= XPI_OP_TRIANGLES && opcode <= XPI_OP_FAN_RANGE)
            return take_primitive(walk, err);
        return FAIL(walk, err, "unknown-opcode", "%d is not a DSF opcode", (int)opcode);
    }
}

xpsc_status xpi_dsf_walk_next(xpi_dsf_walk *walk, xpsc_error *err)
{
    const xpi_dsf_tile *tile = walk->tile;
    xpi_dsf_command *command = &walk->command;
    if (walk->next == walk->end)
        return XPSC_END;
    command->start = walk->next++;
    command->opcode = (xpi_dsf_opcode)*command->start;
    command->action = XPI_DO_STATE;
    command->point_count = command->run_count = 0;
    XPI_TRY(take_operands(walk, err));
    command->end = walk->next;

    /* A range of objects is many items, each of one point. */
    if (command->point_count > 0 && command->action != XPI_DO_OBJECTS) {
        if (command->point_count > walk->most_points)
            return xpi_fail_limit(tile->context, XPSC_LIMIT_CHAIN, xpi_dsf_walk_place(walk), err);
        if ((uint64_t)command->point_count * command->pool->pool.planes > walk->most_words)
            return xpi_fail_limit(tile->context, XPSC_LIMIT_POOL, xpi_dsf_walk_place(walk), err);
    }
    walk->work += 1 + command->point_count;
    if (XPI_LIKELY(walk->work < WORK_PER_REPORT))
        return XPSC_OK;
    walk->work = 0;
    return xpi_progress(tile->context, tile->name, (uint64_t)(walk->next - tile->commands->data),
                        tile->commands->size, err);
}
