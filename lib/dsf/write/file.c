/* Laying out a finished tile's atoms, in the order that DSFTool uses. */
#include "base/context.h"
#include "dsf/output.h"
#include "dsf/write/writer.h"

/* Append the caller's atoms that belong in `parent`. */
static xpsc_status append_unknown(xpsc_dsf_writer *writer, xpi_bytes *bytes, uint32_t parent)
{
    for (size_t i = 0; i < writer->atoms.count; i++) {
        const xpi_dsf_new_atom *atom = &writer->atoms.items[i];
        if (atom->parent == parent)
            XPI_TRY(xpi_dsf_append_atom(writer->context, bytes, atom->id, atom->payload,
                                        &writer->error));
    }
    return XPSC_OK;
}

/* The writer's strings are kept with their NUL. */
static xpsc_status append_string(xpsc_dsf_writer *writer, xpi_bytes *bytes, xpsc_text string)
{
    return xpi_bytes_append(writer->context, bytes, string.data, string.size + 1, &writer->error);
}

static xpsc_status append_properties(xpsc_dsf_writer *writer, xpi_bytes *bytes)
{
    size_t start;

    XPI_TRY(xpi_dsf_begin_atom(writer->context, bytes, XPI_DSF_PROP, &start, &writer->error));
    for (size_t i = 0; i < writer->properties.count; i++) {
        XPI_TRY(append_string(writer, bytes, writer->properties.items[i].name));
        XPI_TRY(append_string(writer, bytes, writer->properties.items[i].value));
    }
    return xpi_dsf_end_atom(bytes, start, &writer->error);
}

static xpsc_status append_tables(xpsc_dsf_writer *writer, xpi_bytes *bytes)
{
    for (xpsc_dsf_table table = 0; table < XPSC_DSF_TABLES; table++) {
        size_t start;
        XPI_TRY(xpi_dsf_begin_atom(writer->context, bytes, xpi_dsf_table_id(table), &start,
                                   &writer->error));
        /* Rasters pair with names by order, so a name without one would shift those after it. */
        for (size_t i = 0; i < writer->tables[table].names.count; i++)
            if (table != XPSC_DSF_RASTERS || i >= writer->rasters.count ||
                writer->rasters.items[i].present)
                XPI_TRY(append_string(writer, bytes, writer->tables[table].names.items[i]));
        XPI_TRY(xpi_dsf_end_atom(bytes, start, &writer->error));
    }
    return XPSC_OK;
}

static xpsc_status append_pools(xpsc_dsf_writer *writer, xpi_bytes *bytes)
{
    uint8_t room[8 * XPI_DSF_MAX_PLANES];
    uint64_t done = 0;

    for (size_t width = 0; width < 2; width++) {
        for (size_t i = 0; i < writer->pools[width].count; i++) {
            xpi_dsf_new_pool *pool = &writer->pools[width].items[i];
            xpsc_dsf_pool format = writer->families.all.items[pool->family].format;

            format.count = pool->count;
            XPI_TRY(xpi_progress(writer->context, xpi_sink_name(writer->sink), done,
                                 writer->report.points, &writer->error));
            XPI_TRY(xpi_dsf_append_pool(writer->context, bytes, &format, pool->words.items, NULL,
                                        NULL, &writer->error));
            done += pool->count;
            xpi_free(writer->context, pool->words.items);
            pool->words.items = NULL;
        }
    }
    for (size_t width = 0; width < 2; width++) {
        for (size_t i = 0; i < writer->pools[width].count; i++) {
            uint32_t family = writer->pools[width].items[i].family;
            xpsc_text scales =
                xpi_dsf_store_scales(room, &writer->families.all.items[family].format);
            XPI_TRY(xpi_dsf_append_atom(writer->context, bytes, width ? XPI_DSF_SC32 : XPI_DSF_SCAL,
                                        scales, &writer->error));
        }
    }
    return XPSC_OK;
}

static xpsc_status append_nest(xpsc_dsf_writer *writer, xpi_bytes *bytes, uint32_t id,
                               xpsc_status (*content)(xpsc_dsf_writer *, xpi_bytes *))
{
    size_t start;

    XPI_TRY(xpi_dsf_begin_atom(writer->context, bytes, id, &start, &writer->error));
    XPI_TRY(content(writer, bytes));
    XPI_TRY(append_unknown(writer, bytes, id));
    return xpi_dsf_end_atom(bytes, start, &writer->error);
}

/* Samples are large, so they go straight to the output. `unknown` are atoms to follow them. */
static void put_rasters(const xpsc_dsf_writer *writer, xpi_dsf_output *output, xpsc_text unknown)
{
    uint64_t size = unknown.size;

    for (size_t i = 0; i < writer->rasters.count; i++)
        if (writer->rasters.items[i].present)
            size += xpi_dsf_raster_size(writer->rasters.items[i].samples);
    if (size > 0)
        xpi_dsf_put_header(output, XPI_DSF_DEMS, size);
    for (size_t i = 0; i < writer->rasters.count; i++)
        if (writer->rasters.items[i].present)
            xpi_dsf_put_raster(output, &writer->rasters.items[i].header,
                               writer->rasters.items[i].samples);
    xpi_dsf_put(output, unknown.data, unknown.size);
}

static xpsc_status put_atoms(xpsc_dsf_writer *writer, xpi_bytes *bytes)
{
    xpi_dsf_output output;

    XPI_TRY(append_nest(writer, bytes, XPI_DSF_HEAD, append_properties));
    XPI_TRY(append_nest(writer, bytes, XPI_DSF_DEFN, append_tables));
    XPI_TRY(append_nest(writer, bytes, XPI_DSF_GEOD, append_pools));
    xpi_dsf_output_begin(&output, writer->sink);
    xpi_dsf_put(&output, bytes->items, bytes->count);
    xpi_dsf_put_atom(&output, XPI_DSF_CMDS, writer->commands.bytes.items,
                     writer->commands.bytes.count);
    bytes->count = 0;
    XPI_TRY(append_unknown(writer, bytes, XPI_DSF_DEMS));
    put_rasters(writer, &output, (xpsc_text){bytes->items, bytes->count});
    bytes->count = 0;
    XPI_TRY(append_unknown(writer, bytes, 0));
    xpi_dsf_put(&output, bytes->items, bytes->count);
    return xpi_dsf_output_end(&output, &writer->error);
}

xpsc_status xpi_dsf_put_tile(xpsc_dsf_writer *writer)
{
    xpi_bytes bytes = {0};
    xpsc_status status = put_atoms(writer, &bytes);

    xpi_free(writer->context, bytes.items);
    return status;
}
