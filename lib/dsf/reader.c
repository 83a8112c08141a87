/* Turning a tile's tables and commands into items, one at a time. */
#include "dsf/reader.h"
#include "dsf/commands.h"
#include "dsf/curves.h"
#include "dsf/roads.h"
#include "io/source.h"

/* The parts of a tile in the order that they are given. The first five tables are stages too. */
enum {
    STAGE_PROPERTIES,
    STAGE_TABLES,
    STAGE_ATOMS = STAGE_TABLES + XPSC_DSF_TABLES,
    STAGE_RASTERS,
    STAGE_COMMANDS
};

struct xpsc_dsf_reader {
    xpi_dsf_tile tile;
    xpsc_error failure;
    int stage;
    size_t position; /* In the stage's list, or among the points of an unfinished command. */
    bool unfinished; /* The walk's command has more objects or roads to give. */
    xpi_dsf_walk walk;

    xpsc_dsf_item item;
    XPI_ARRAY(uint32_t) raw;
    XPI_ARRAY(double) values;
    const xpsc_dsf_pool *pools[XPI_DSF_MAX_LIST];
    uint32_t windings[XPI_DSF_MAX_LIST];
    xpi_dsf_curves curves;
};

xpsc_status xpsc_dsf_reader_new(xpsc_source *source, const xpsc_dsf_read_options *options,
                                xpsc_dsf_reader **reader, xpsc_error *err)
{
    XPI_NEED(reader, err);
    *reader = NULL;
    XPI_NEED(source, err);
    *reader = xpi_alloc_zeroed(xpi_source_context(source), 1, sizeof **reader);
    if (!*reader)
        return xpi_fail_memory(err);
    xpsc_status status = xpi_dsf_tile_load(&(*reader)->tile, source, options, err);
    if (status != XPSC_OK) {
        xpsc_dsf_reader_free(*reader);
        *reader = NULL;
        return status;
    }
    (*reader)->curves.context = (*reader)->tile.context;
    (*reader)->curves.file = (*reader)->tile.name;
    xpsc_dsf_rewind(*reader);
    return XPSC_OK;
}

xpsc_status xpi_dsf_raw_reader(xpsc_source *source, const xpsc_dsf_read_options *options,
                               xpsc_dsf_reader **reader, xpsc_error *err)
{
    XPI_TRY(xpsc_dsf_reader_new(source, options, reader, err));
    (*reader)->tile.options.raw_only = true;
    return XPSC_OK;
}

void xpsc_dsf_reader_free(xpsc_dsf_reader *reader)
{
    if (!reader)
        return;
    const xpsc_context *context = reader->tile.context;
    xpi_dsf_curves_free(&reader->curves);
    xpi_free(context, reader->raw.items);
    xpi_free(context, reader->values.items);
    xpi_dsf_tile_free(&reader->tile);
    xpi_free(context, reader);
}

void xpsc_dsf_rewind(xpsc_dsf_reader *reader)
{
    if (!reader)
        return;
    reader->stage = STAGE_PROPERTIES;
    reader->position = 0;
    reader->unfinished = false;
    reader->item = (xpsc_dsf_item){0};
    xpi_dsf_walk_begin(&reader->walk, &reader->tile);
}

xpi_dsf_tile *xpi_dsf_reader_tile(xpsc_dsf_reader *reader)
{
    return &reader->tile;
}

int xpi_dsf_level(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item)
{
    const int *levels = reader->tile.levels[item->table];
    return levels ? levels[item->definition] : XPI_DSF_NO_LEVEL;
}

xpsc_text xpi_dsf_airport(const xpsc_dsf_reader *reader, const xpsc_dsf_item *item)
{
    return xpi_dsf_tile_airport(&reader->tile, item);
}

bool xpsc_dsf_property(const xpsc_dsf_reader *reader, const char *name, xpsc_text *value)
{
    return reader && name && value && xpi_dsf_tile_property(&reader->tile, name, value);
}

const xpsc_dsf_pool *xpsc_dsf_pool_at(const xpsc_dsf_reader *reader, uint32_t bits, size_t index)
{
    int width = bits == 32 ? XPI_DSF_WIDE : XPI_DSF_NARROW;
    if (!reader || (bits != 16 && bits != 32) || index >= reader->tile.pools[width].count)
        return NULL;
    return &reader->tile.pools[width].items[index].pool;
}

XPI_INLINE xpsc_dsf_item *begin_item(xpsc_dsf_reader *reader, xpsc_dsf_kind kind, const void *at)
{
    static const xpsc_dsf_item blank = {.size = sizeof blank};
    reader->item = blank;
    reader->item.kind = kind;
    reader->item.offset = xpi_dsf_offset(&reader->tile, at);
    return &reader->item;
}

static bool give_property(xpsc_dsf_reader *reader)
{
    if (reader->position == reader->tile.properties.count)
        return false;
    const xpsc_text *pair = &reader->tile.properties.items[reader->position];
    xpsc_dsf_item *item = begin_item(reader, XPSC_DSF_PROPERTY, pair[0].data);
    item->name = pair[0];
    item->value = pair[1];
    reader->position += 2;
    return true;
}

static bool give_definition(xpsc_dsf_reader *reader, xpsc_dsf_table table)
{
    if (reader->position == reader->tile.tables[table].count)
        return false;
    xpsc_text name = reader->tile.tables[table].items[reader->position];
    xpsc_dsf_item *item = begin_item(reader, XPSC_DSF_DEFINITION, name.data);
    item->table = table;
    item->definition = (uint32_t)reader->position++;
    item->name = name;
    return true;
}

static bool give_unknown_atom(xpsc_dsf_reader *reader)
{
    while (reader->position < reader->tile.atoms.count) {
        const xpi_dsf_atom *atom = &reader->tile.atoms.items[reader->position++];
        if (!atom->unknown)
            continue;
        xpsc_dsf_item *item = begin_item(reader, XPSC_DSF_ATOM, xpi_dsf_atom_start(atom));
        item->name = (xpsc_text){atom->name, 4};
        item->value = xpi_dsf_payload(atom);
        item->parent = xpsc_text_of(atom->parent == XPI_DSF_HEAD   ? "HEAD"
                                    : atom->parent == XPI_DSF_DEFN ? "DEFN"
                                    : atom->parent == XPI_DSF_GEOD ? "GEOD"
                                    : atom->parent == XPI_DSF_DEMS ? "DEMS"
                                                                   : "");
        return true;
    }
    return false;
}

static bool give_raster(xpsc_dsf_reader *reader)
{
    if (reader->position == reader->tile.rasters.count)
        return false;
    const xpi_dsf_stored_raster *raster = &reader->tile.rasters.items[reader->position];
    xpsc_dsf_item *item = begin_item(reader, XPSC_DSF_RASTER, xpi_dsf_atom_start(raster->info));
    item->table = XPSC_DSF_RASTERS;
    item->definition = (uint32_t)reader->position++;
    item->name = xpi_dsf_raster_name(&reader->tile, item->definition);
    item->raster = raster->header;
    item->value = xpi_dsf_payload(raster->samples);
    return true;
}

/* Gives false once only the commands are left. */
static bool give_heading(xpsc_dsf_reader *reader)
{
    for (; reader->stage < STAGE_COMMANDS; reader->stage++, reader->position = 0) {
        int stage = reader->stage;
        if (stage == STAGE_PROPERTIES ? give_property(reader)
            : stage == STAGE_ATOMS    ? give_unknown_atom(reader)
            : stage == STAGE_RASTERS
                ? give_raster(reader)
                : give_definition(reader, (xpsc_dsf_table)(stage - STAGE_TABLES)))
            return true;
    }
    return false;
}

/* Begin an item of the current command, with room for `count` points. */
static xpsc_status begin_drawn(xpsc_dsf_reader *reader, xpsc_dsf_kind kind, xpsc_dsf_table table,
                               size_t count, xpsc_error *err)
{
    const xpi_dsf_walk *walk = &reader->walk;
    xpi_dsf_stored_pool *stored = walk->command.pool;
    xpsc_dsf_item *item = begin_item(reader, kind, walk->command.start);
    item->table = table;
    item->definition = table == XPSC_DSF_TERRAINS ? walk->patch.definition : walk->definition;
    item->name = reader->tile.tables[table].items[item->definition];
    item->filter = walk->filter;

    size_t words = count * stored->pool.planes;
    if (count > 0)
        XPI_TRY(xpi_dsf_use_pool(&reader->tile, stored, err));
    XPI_TRY(XPI_RESERVE(reader->tile.context, reader->raw, words, err));
    if (!reader->tile.options.raw_only)
        XPI_TRY(XPI_RESERVE(reader->tile.context, reader->values, words, err));
    item->points = (xpsc_dsf_points){.count = count,
                                     .planes = stored->pool.planes,
                                     .values = reader->values.items,
                                     .raw = reader->raw.items,
                                     .pool = &stored->pool};
    return XPSC_OK;
}

static xpsc_status give_object(xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpi_dsf_command *command = &reader->walk.command;
    XPI_TRY(begin_drawn(reader, XPSC_DSF_OBJECT, XPSC_DSF_OBJECTS, 1, err));
    xpi_dsf_copy_run(command->pool, &command->runs[0], reader->position++, 1, reader->raw.items);
    if (reader->item.points.planes == 4)
        reader->item.height = reader->walk.above_ground ? XPSC_DSF_AGL : XPSC_DSF_MSL;
    reader->unfinished = reader->position < command->point_count;
    return XPSC_OK;
}

/*
 * Roads are often sorted by subtype while their points are not, so each begins with a cache miss in
 * every plane. If the next command looks like a road, start those loads now.
 */
XPI_INLINE void prefetch_next_road(const xpi_dsf_walk *walk)
{
    const xpi_dsf_stored_pool *stored = walk->command.pool;
    const uint8_t *next = walk->next;
    size_t index = walk->junction_offset, count = stored->pool.count;

    if (walk->end - next < 10)
        return;
    if (*next == XPI_OP_JUNCTION_OFFSET) {
        index = xpi_load32(next + 1);
        next += 5;
    }
    size_t last = index + xpi_load16(next + 3) - 1;
    index += xpi_load16(next + 1);
    for (size_t plane = 0;
         *next == XPI_OP_ROAD_RANGE && index <= last && last < count && plane < XPI_ROAD_PLANES;
         plane++) {
        XPI_PREFETCH((const uint32_t *)stored->words + plane * count + index);
        XPI_PREFETCH((const uint32_t *)stored->words + plane * count + last);
    }
}

/* One command may pass through junctions. Each ends a road, and begins the next. */
static xpsc_status give_road(xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpi_dsf_command *command = &reader->walk.command;
    const xpi_dsf_run *run = &command->runs[0];
    XPI_TRY(xpi_dsf_use_pool(&reader->tile, command->pool, err));
    prefetch_next_road(&reader->walk);
    size_t first = reader->position, last = run->count > 1 ? first + 1 : first;
    while (last + 1 < run->count && !xpi_road_is_junction(xpi_dsf_pool_value(
                                        command->pool, xpi_dsf_run_index(run, last), XPI_ROAD_ID)))
        last++;

    XPI_TRY(begin_drawn(reader, XPSC_DSF_ROAD, XPSC_DSF_NETWORKS, last - first + 1, err));
    xpi_dsf_copy_run(command->pool, run, first, last - first + 1, reader->raw.items);
    reader->item.subtype = reader->walk.subtype;
    reader->position = last;
    reader->unfinished = last + 1 < run->count;
    return xpi_dsf_draped(&reader->tile, reader->item.definition, &reader->item.draped, err);
}

static xpsc_status give_polygon(xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpi_dsf_command *command = &reader->walk.command;
    XPI_TRY(begin_drawn(reader, XPSC_DSF_POLYGON, XPSC_DSF_POLYGONS, command->point_count, err));
    xpi_dsf_copy_command(command, reader->raw.items);
    for (size_t winding = 0; winding < command->run_count; winding++)
        reader->windings[winding] = command->runs[winding].count;
    reader->item.parameter = command->parameter;
    reader->item.windings = reader->windings;
    reader->item.winding_count = command->run_count;
    return XPSC_OK;
}

static xpsc_status give_patch(xpsc_dsf_reader *reader, xpsc_dsf_kind kind, xpsc_error *err)
{
    const xpi_dsf_walk *walk = &reader->walk;
    XPI_TRY(begin_drawn(reader, kind, XPSC_DSF_TERRAINS, walk->command.point_count, err));
    reader->item.flags = walk->patch.flags;
    reader->item.lod_near = walk->patch.lod_near;
    reader->item.lod_far = walk->patch.lod_far;
    return XPSC_OK;
}

static xpsc_status give_primitive(xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpi_dsf_command *command = &reader->walk.command;
    const xpi_dsf_run *run = &command->runs[0];
    XPI_TRY(give_patch(reader, XPSC_DSF_PRIMITIVE, err));
    reader->item.primitive = xpi_dsf_primitive_of(command->opcode);
    uint32_t *out = reader->raw.items;
    if (run->form != XPI_LIST_CROSS) {
        xpi_dsf_copy_run(command->pool, run, 0, run->count, out);
        return XPSC_OK;
    }
    for (size_t point = 0; point < run->count; point++) {
        xpi_dsf_stored_pool *stored =
            &reader->tile.pools[XPI_DSF_NARROW].items[xpi_dsf_run_pool(run, point)];
        XPI_TRY(xpi_dsf_use_pool(&reader->tile, stored, err));
        out = xpi_dsf_copy_run(stored, run, point, 1, out);
        reader->pools[point] = &stored->pool;
    }
    reader->item.points.pools = reader->pools;
    return XPSC_OK;
}

static xpsc_status give_command(xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpi_dsf_command *command = &reader->walk.command;
    for (;;) {
        if (!reader->unfinished) {
            XPI_TRY(xpi_dsf_walk_next(&reader->walk, err));
            reader->position = 0;
        }
        switch (command->action) {
        case XPI_DO_STATE:
            break;
        case XPI_DO_FILTER:
            begin_item(reader, XPSC_DSF_FILTER, command->start)->filter = reader->walk.filter;
            return XPSC_OK;
        case XPI_DO_COMMENT:
            begin_item(reader, XPSC_DSF_COMMENT, command->start)->value = command->comment;
            return XPSC_OK;
        case XPI_DO_OBJECTS:
            if (command->point_count > 0)
                return give_object(reader, err);
            break;
        case XPI_DO_ROAD:
            if (command->point_count > 0)
                return give_road(reader, err);
            break;
        case XPI_DO_POLYGON:
            return give_polygon(reader, err);
        case XPI_DO_PATCH:
            return give_patch(reader, XPSC_DSF_PATCH, err);
        case XPI_DO_PRIMITIVE:
            return give_primitive(reader, err);
        }
    }
}

static void scale_points(const xpsc_dsf_points *points, double *values)
{
    const uint32_t *raw = points->raw;
    size_t planes = points->planes;
    for (size_t point = 0; point < points->count; point++) {
        const xpsc_dsf_pool *pool = xpi_dsf_pool_of(points, point);
        for (size_t plane = 0; plane < planes; plane++)
            *values++ = xpi_dsf_value(pool->scales[plane], pool->bits, *raw++);
    }
}

xpsc_status xpsc_dsf_next(xpsc_dsf_reader *reader, const xpsc_dsf_item **item, xpsc_error *err)
{
    XPI_NEED(item, err);
    *item = NULL;
    XPI_NEED(reader, err);
    if (reader->failure.status != XPSC_OK)
        return xpi_rethrow(&reader->failure, err);
    if (reader->stage == STAGE_COMMANDS || !give_heading(reader)) {
        xpsc_status status = give_command(reader, &reader->failure);
        if (status != XPSC_OK) {
            reader->item = (xpsc_dsf_item){0};
            xpi_rethrow(&reader->failure, err);
            return status;
        }
        if (reader->item.points.values)
            scale_points(&reader->item.points, reader->values.items);
    }
    *item = &reader->item;
    return XPSC_OK;
}

xpsc_status xpsc_dsf_paths(xpsc_dsf_reader *reader, const xpsc_path **paths,
                           const xpsc_path **textures, size_t *count, xpsc_error *err)
{
    XPI_NEED(reader && paths && count, err);
    xpi_dsf_curves *curves = &reader->curves;
    *count = 0;
    XPI_TRY(xpi_rethrow(&reader->failure, err));
    XPI_TRY(xpi_dsf_curves_read(curves, &reader->item, err));
    *paths = curves->paths;
    *count = curves->path_count;
    if (textures)
        *textures = curves->textured ? curves->textures : NULL;
    return XPSC_OK;
}
