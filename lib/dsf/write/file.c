/* Laying out a finished tile's atoms, in the order that DSFTool uses. */
#include "base/context.h"
#include "dsf/output.h"
#include "dsf/write/writer.h"

/* An atom's size comes before its payload, so each part is laid out twice: first only to count. */
typedef struct layout {
    xpsc_dsf_writer *writer;
    xpi_dsf_output *output; /* NULL while counting. */
    uint64_t size;
    const xpi_bytes *pools; /* The pool atoms, encoded. */
    xpsc_dsf_table table;
} layout;

typedef void part_fn(layout *tile);

static void put(layout *tile, const void *data, size_t size)
{
    tile->size += size;
    if (tile->output && size)
        xpi_dsf_put(tile->output, data, size);
}

static void put_header(layout *tile, uint32_t id, uint64_t size)
{
    tile->size += XPI_DSF_ATOM_HEADER_SIZE;
    if (tile->output)
        xpi_dsf_put_header(tile->output, id, size);
}

static void put_atom(layout *tile, uint32_t id, part_fn *payload)
{
    layout counted = *tile;

    counted.output = NULL;
    counted.size = 0;
    payload(&counted);
    put_header(tile, id, counted.size);
    payload(tile);
}

static void put_unknown_atoms(layout *tile, uint32_t parent)
{
    for (size_t i = 0; i < tile->writer->atoms.count; i++) {
        const xpi_dsf_new_atom *atom = &tile->writer->atoms.items[i];
        if (atom->parent == parent) {
            put_header(tile, atom->id, atom->payload.size);
            put(tile, atom->payload.data, atom->payload.size);
        }
    }
}

/* The writer's strings are kept with their NUL. */
static void put_string(layout *tile, xpsc_text string)
{
    put(tile, string.data, string.size + 1);
}

static void put_properties(layout *tile)
{
    for (size_t i = 0; i < tile->writer->properties.count; i++) {
        put_string(tile, tile->writer->properties.items[i].name);
        put_string(tile, tile->writer->properties.items[i].value);
    }
}

static void put_head(layout *tile)
{
    put_atom(tile, XPI_DSF_PROP, put_properties);
    put_unknown_atoms(tile, XPI_DSF_HEAD);
}

static void put_table(layout *tile)
{
    const xpsc_dsf_writer *writer = tile->writer;

    for (size_t i = 0; i < writer->tables[tile->table].names.count; i++) {
        /* Rasters pair with names by order, so a name without one would shift those after it. */
        if (tile->table != XPSC_DSF_RASTERS || i >= writer->rasters.count ||
            writer->rasters.items[i].present)
            put_string(tile, writer->tables[tile->table].names.items[i]);
    }
}

static void put_definitions(layout *tile)
{
    for (int table = 0; table < XPSC_DSF_TABLES; table++) {
        tile->table = (xpsc_dsf_table)table;
        put_atom(tile, xpi_dsf_table_id(tile->table), put_table);
    }
    put_unknown_atoms(tile, XPI_DSF_DEFN);
}

static void put_pools(layout *tile)
{
    const xpsc_dsf_writer *writer = tile->writer;

    put(tile, tile->pools->items, tile->pools->count);
    for (size_t width = 0; width < 2; width++) {
        for (size_t i = 0; i < writer->pools[width].count; i++) {
            const xpsc_dsf_pool *format =
                &writer->families.items[writer->pools[width].items[i].family].format;
            tile->size += XPI_DSF_ATOM_HEADER_SIZE + 8 * format->planes;
            if (tile->output)
                xpi_dsf_put_scales(tile->output, format);
        }
    }
    put_unknown_atoms(tile, XPI_DSF_GEOD);
}

static void put_commands(layout *tile)
{
    put(tile, tile->writer->commands.items, tile->writer->commands.count);
}

static void put_rasters(layout *tile)
{
    for (size_t i = 0; i < tile->writer->rasters.count; i++) {
        const xpi_dsf_new_raster *raster = &tile->writer->rasters.items[i];
        if (!raster->present)
            continue;
        tile->size +=
            2 * XPI_DSF_ATOM_HEADER_SIZE + XPI_DSF_RASTER_HEADER_SIZE + raster->samples.size;
        if (tile->output)
            xpi_dsf_put_raster(tile->output, &raster->header, raster->samples);
    }
    put_unknown_atoms(tile, XPI_DSF_DEMS);
}

static xpsc_status encode_pools(xpsc_dsf_writer *writer, xpi_bytes *bytes)
{
    uint64_t done = 0;

    for (size_t width = 0; width < 2; width++) {
        for (size_t i = 0; i < writer->pools[width].count; i++) {
            xpi_dsf_new_pool *pool = &writer->pools[width].items[i];
            xpsc_dsf_pool format = writer->families.items[pool->family].format;

            format.count = pool->count;
            XPI_TRY(xpi_progress(writer->context, xpi_sink_name(writer->sink), done,
                                 writer->report.points, &writer->error));
            XPI_TRY(xpi_dsf_append_pool(writer->context, bytes, &format, pool->words.items, NULL,
                                        &writer->error));
            done += pool->count;
            xpi_free(writer->context, pool->words.items);
            pool->words.items = NULL;
        }
    }
    return XPSC_OK;
}

static xpsc_status put_atoms(xpsc_dsf_writer *writer, const xpi_bytes *pools)
{
    xpi_dsf_output output;
    layout tile = {.writer = writer, .pools = pools};

    put_rasters(&tile);
    bool has_rasters = tile.size > 0;

    tile.output = &output;
    xpi_dsf_output_begin(&output, writer->sink);
    put_atom(&tile, XPI_DSF_HEAD, put_head);
    put_atom(&tile, XPI_DSF_DEFN, put_definitions);
    put_atom(&tile, XPI_DSF_GEOD, put_pools);
    put_atom(&tile, XPI_DSF_CMDS, put_commands);
    if (has_rasters)
        put_atom(&tile, XPI_DSF_DEMS, put_rasters);
    put_unknown_atoms(&tile, 0);
    return xpi_dsf_output_end(&output, &writer->error);
}

xpsc_status xpi_dsf_put_tile(xpsc_dsf_writer *writer)
{
    xpi_bytes pools = {0};
    xpsc_status status = encode_pools(writer, &pools);

    if (status == XPSC_OK)
        status = put_atoms(writer, &pools);
    xpi_free(writer->context, pools.items);
    return status;
}
