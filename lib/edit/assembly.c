/* The two passes over the tiles that are being assembled. */
#include "edit/assembly.h"
#include "dsf/reader.h"

#include "base/context.h"
#include "dsf/format.h"

static bool is_drawn(xpsc_dsf_kind kind)
{
    return kind == XPSC_DSF_OBJECT || kind == XPSC_DSF_POLYGON || kind == XPSC_DSF_ROAD ||
           kind == XPSC_DSF_PATCH || kind == XPSC_DSF_PRIMITIVE;
}

static xpsc_status next_item(xpi_assembly *work, xpi_input_tile *tile, const xpsc_dsf_item **item,
                             bool *kept)
{
    *kept = true;
    XPI_TRY(xpsc_dsf_next(tile->reader, item, work->err));
    return work->test ? work->test(work->user, *item, kept, work->err) : XPSC_OK;
}

static xpsc_status survey_item(xpi_assembly *work, xpi_input_tile *tile, const xpsc_dsf_item *item,
                               bool kept)
{
    if (item->kind == XPSC_DSF_PROPERTY && kept)
        return XPI_PUSH(
            work->context, tile->properties,
            ((xpi_input_property){item->name, item->value, xpi_dsf_airport(tile->reader, item)}),
            work->err);
    if (item->kind == XPSC_DSF_DEFINITION && item->table < XPI_DRAWN_TABLES) {
        xpi_input_definition definition = {.name = item->name,
                                           .level = xpi_dsf_level(tile->reader, item)};
        return XPI_PUSH(work->context, tile->definitions[item->table], definition, work->err);
    }
    if (!is_drawn(item->kind))
        return XPSC_OK;
    xpi_input_definition *definition = &tile->definitions[item->table].items[item->definition];
    *(kept ? &definition->kept : &definition->dropped) = true;
    (kept ? tile->kept : tile->dropped)[item->table] = true;
    return kept && item->kind == XPSC_DSF_ROAD ? xpi_junctions_note(work, tile, item) : XPSC_OK;
}

static xpsc_status survey(xpi_assembly *work, xpi_input_tile *tile)
{
    const xpsc_dsf_item *item;
    xpsc_status status;
    bool kept;

    while ((status = next_item(work, tile, &item, &kept)) == XPSC_OK)
        XPI_TRY(survey_item(work, tile, item, kept));
    xpsc_dsf_rewind(tile->reader);
    return status == XPSC_END ? XPSC_OK : status;
}

typedef struct copier {
    xpi_assembly *work;
    xpi_input_tile *tile;
    uint64_t items;
    int32_t filter;
    xpsc_dsf_item patch; /* One that is not kept for itself, but may be for a primitive. */
    bool patch_waits;
    XPI_ARRAY(uint32_t) raw;
    xpi_text_set raster_names;
    XPI_ARRAY(xpsc_dsf_item) rasters;
} copier;

static xpsc_status follow_filter(copier *copy, int32_t old)
{
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_FILTER, .filter = old};

    /* A number that names no airport must not come to name one. */
    if (old >= 0 && (size_t)old < copy->tile->filters.count)
        item.filter = copy->tile->filters.items[old];
    else if (old >= 0 && old < copy->work->filter_count)
        item.filter = copy->work->filter_count;
    if (item.filter == copy->filter)
        return XPSC_OK;
    copy->filter = item.filter;
    return xpsc_dsf_write(copy->work->writer, &item, copy->work->err);
}

static xpsc_status copy_road(copier *copy, xpsc_dsf_item *road)
{
    xpsc_dsf_scale scales[XPI_DSF_MAX_PLANES];
    xpsc_dsf_pool pool = *road->points.pool;
    size_t planes = road->points.planes, size = road->points.count * planes;

    XPI_TRY(XPI_RESERVE(copy->work->context, copy->raw, size + 1, copy->work->err));
    memcpy(copy->raw.items, road->points.raw, size * sizeof *copy->raw.items);
    for (size_t i = 0; i < road->points.count; i++)
        copy->raw.items[i * planes + XPI_ROAD_ID] = xpi_junction_id(copy->tile, road, i);
    memcpy(scales, pool.scales, planes * sizeof *scales);
    scales[XPI_ROAD_ID] = (xpsc_dsf_scale){0, 0};
    pool.scales = scales;

    xpsc_dsf_item renumbered = *road;
    renumbered.points.raw = copy->raw.items;
    renumbered.points.pool = &pool;
    return xpsc_dsf_write(copy->work->writer, &renumbered, copy->work->err);
}

static xpsc_status copy_drawn(copier *copy, xpsc_dsf_item item)
{
    XPI_TRY(follow_filter(copy, item.filter));
    item.definition = copy->tile->definitions[item.table].items[item.definition].number;
    item.name = (xpsc_text){0};
    copy->items += item.kind != XPSC_DSF_PRIMITIVE;
    if (item.kind == XPSC_DSF_ROAD)
        return copy_road(copy, &item);
    return xpsc_dsf_write(copy->work->writer, &item, copy->work->err);
}

static xpsc_status copy_raster(copier *copy, xpsc_dsf_item raster)
{
    xpi_assembly *work = copy->work;
    xpsc_dsf_item name = {.size = sizeof name,
                          .kind = XPSC_DSF_DEFINITION,
                          .table = XPSC_DSF_RASTERS,
                          .name = raster.name};

    XPI_TRY(xpi_text_set_add(work->context, &copy->raster_names, raster.name, &raster.definition,
                             work->err));
    if (raster.definition < copy->rasters.count) {
        const xpsc_dsf_item *first = &copy->rasters.items[raster.definition];
        const xpsc_dsf_raster *a = &first->raster, *b = &raster.raster;
        if (xpi_text_equal(first->value, raster.value) && a->width == b->width &&
            a->height == b->height && a->scale == b->scale && a->offset == b->offset &&
            a->flags == b->flags && a->version == b->version && a->sample_size == b->sample_size)
            return XPSC_OK;
        return xpi_warn(work->context, work->err, xpi_in_file(copy->tile->name), "duplicate-raster",
                        "to keep this one instead, name its tile first",
                        "the raster \"%.*s\" is left out: a different one came first",
                        XPI_QUOTE(raster.name));
    }
    copy->items++;
    XPI_TRY(XPI_PUSH(work->context, copy->rasters, raster, work->err));
    XPI_TRY(xpsc_dsf_write(work->writer, &name, work->err));
    return xpsc_dsf_write(work->writer, &raster, work->err);
}

static xpsc_status copy_item(copier *copy, const xpsc_dsf_item *item, bool kept)
{
    if (item->kind == XPSC_DSF_PATCH) {
        copy->patch = *item;
        copy->patch_waits = !kept;
    }
    if (!kept)
        return XPSC_OK;
    if (item->kind == XPSC_DSF_PRIMITIVE && copy->patch_waits) {
        copy->patch_waits = false;
        XPI_TRY(copy_drawn(copy, copy->patch));
    }
    if (is_drawn(item->kind))
        return copy_drawn(copy, *item);
    if (item->kind == XPSC_DSF_RASTER)
        return copy_raster(copy, *item);
    if (item->kind == XPSC_DSF_COMMENT || item->kind == XPSC_DSF_ATOM)
        return xpsc_dsf_write(copy->work->writer, item, copy->work->err);
    return XPSC_OK;
}

static xpsc_status copy_tiles(copier *copy)
{
    xpi_assembly *work = copy->work;

    for (size_t i = 0; i < work->tile_count; i++) {
        const xpsc_dsf_item *item;
        xpsc_status status;
        bool kept;

        copy->tile = &work->tiles[i];
        while ((status = next_item(work, copy->tile, &item, &kept)) == XPSC_OK)
            XPI_TRY(copy_item(copy, item, kept));
        if (status != XPSC_END)
            return status;
    }
    return xpsc_dsf_writer_finish(work->writer, NULL, work->err);
}

static xpsc_status prepare(xpi_assembly *work, xpsc_source *const *sources,
                           const xpsc_dsf_read_options *options, xpsc_sink *sink)
{
    for (size_t i = 0; i < work->tile_count; i++) {
        xpi_input_tile *tile = &work->tiles[i];
        tile->name = xpsc_source_name(sources[i]);
        XPI_TRY(xpi_dsf_raw_reader(sources[i], options, &tile->reader, work->err));
        XPI_TRY(survey(work, tile));
    }
    XPI_TRY(xpsc_dsf_writer_new(sink, NULL, &work->writer, work->err));
    for (xpsc_dsf_table table = 0; table < XPI_DRAWN_TABLES; table++)
        XPI_TRY(xpi_assemble_table(work, table));
    XPI_TRY(xpi_assemble_properties(work));
    return xpi_junctions_number(work);
}

static void free_assembly(xpi_assembly *work)
{
    for (size_t i = 0; i < work->tile_count; i++) {
        xpi_input_tile *tile = &work->tiles[i];
        xpsc_dsf_reader_free(tile->reader);
        xpi_free(work->context, tile->properties.items);
        xpi_free(work->context, tile->filters.items);
        xpi_free(work->context, tile->junctions.items);
        for (size_t table = 0; table < XPI_DRAWN_TABLES; table++)
            xpi_free(work->context, tile->definitions[table].items);
    }
    xpi_free(work->context, work->tiles);
    xpsc_dsf_writer_free(work->writer);
}

xpsc_status xpi_assemble(xpi_assembly *work, xpsc_source *const *sources, size_t count,
                         const xpsc_dsf_read_options *options, xpsc_sink *sink, uint64_t *items)
{
    copier copy = {.work = work, .filter = -1};

    work->tiles = xpi_alloc_zeroed(work->context, count, sizeof *work->tiles);
    if (!work->tiles)
        return xpi_fail_memory(work->err);
    work->tile_count = count;

    xpsc_status status = prepare(work, sources, options, sink);
    if (status == XPSC_OK)
        status = copy_tiles(&copy);
    *items = copy.items;
    xpi_free(work->context, copy.raw.items);
    xpi_free(work->context, copy.rasters.items);
    xpi_text_set_free(work->context, &copy.raster_names);
    free_assembly(work);
    return status;
}
