/* The definitions of an assembled tile. The writer orders them by level. */
#include "edit/assembly.h"

#include "packs/files.h"

/* A definition that nothing ever used stays, unless its table has lost all of its items. */
static bool is_needed(const xpi_input_tile *tile, size_t table, const xpi_input_definition *entry)
{
    return entry->kept || (!entry->dropped && (tile->kept[table] || !tile->dropped[table]));
}

xpsc_status xpi_assemble_table(xpi_assembly *work, xpsc_dsf_table table)
{
    size_t count = 0;
    xpsc_text network = {0}; /* The first tile's, whose spelling later tiles take. */

    for (xpi_input_tile *tile = work->tiles; tile < work->tiles + work->tile_count; tile++) {
        for (size_t i = 0; i < tile->definitions[table].count; i++) {
            xpi_input_definition *entry = &tile->definitions[table].items[i];
            xpsc_dsf_item item = {.kind = XPSC_DSF_DEFINITION, .table = table, .name = entry->name};
            if (!is_needed(tile, table, entry))
                continue;
            if (table == XPSC_DSF_NETWORKS && !count)
                network = item.name;
            else if (tile > work->tiles && network.size && xpi_is_same_path(network, item.name))
                item.name = network;
            XPI_TRY(xpi_dsf_define(work->writer, &item, entry->level, work->err));
            entry->number = item.definition;
            count += item.definition == count;
        }
    }
    if (table != XPSC_DSF_NETWORKS || count <= 1 || work->tile_count == 1)
        return XPSC_OK;
    return xpi_warn(work->context, work->err, xpi_in_file(work->tiles[0].name), "several-networks",
                    "first drop the roads of all but one",
                    "the result has %zu road networks, but X-Plane allows one in a tile", count);
}
