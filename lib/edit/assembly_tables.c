/*
 * The definitions of an assembled tile.
 *
 * A requirement of 3/40 makes the definitions from number 40 on load at any density from 3 up.
 * So each definition is given the level that its own tile meant, the table is ordered by level,
 * and the properties are written anew.
 */
#include "base/number.h"
#include "base/text.h"
#include "dsf/properties.h"
#include "edit/assembly.h"
#include <stdio.h>

const xpi_requirement *xpi_requirement_named(xpsc_text name)
{
    static const xpi_requirement requirements[] = {
        {XPSC_DSF_OBJECTS, 0}, {XPSC_DSF_OBJECTS, 1}, {XPSC_DSF_POLYGONS, 0}};
    xpi_dsf_key key = xpi_dsf_key_of(name);
    return xpi_dsf_is_requirement(key) ? &requirements[key - XPI_DSF_REQUIRE_OBJECT] : NULL;
}

xpsc_status xpi_assembly_key(xpi_assembly *work, uint32_t number, xpsc_text name, xpsc_text value,
                             xpsc_text *key)
{
    work->key.count = 0;
    XPI_TRY(xpi_bytes_append(work->context, &work->key, &number, sizeof number, work->err));
    XPI_TRY(xpi_bytes_append(work->context, &work->key, name.data, name.size, work->err));
    XPI_TRY(xpi_bytes_append(work->context, &work->key, "", 1, work->err));
    XPI_TRY(xpi_bytes_append(work->context, &work->key, value.data, value.size, work->err));
    *key = (xpsc_text){work->key.items, work->key.count};
    return XPSC_OK;
}

static void apply_requirement(xpi_input_tile *tile, const xpi_input_property *property)
{
    const xpi_requirement *requirement = xpi_requirement_named(property->name);
    const char *end = xpi_end_of(property->value);
    int64_t level, first;

    const char *slash = requirement ? xpi_parse_int(property->value.data, end, &level) : NULL;
    if (!slash || slash == end || *slash != '/' || !xpi_parse_int(slash + 1, end, &first) ||
        level < 0 || first < 0 || (uint64_t)first >= tile->definitions[requirement->table].count)
        return;
    uint8_t *known = &tile->definitions[requirement->table].items[first].levels[requirement->slot];
    if (level < *known)
        *known = (uint8_t)level;
}

static void find_levels(xpi_input_tile *tile)
{
    for (size_t i = 0; i < tile->properties.count; i++)
        apply_requirement(tile, &tile->properties.items[i]);
    for (size_t table = 0; table < XPI_DRAWN_TABLES; table++) {
        xpi_input_definition *definitions = tile->definitions[table].items;
        for (size_t i = 1; i < tile->definitions[table].count; i++)
            for (size_t slot = 0; slot < 2; slot++)
                if (definitions[i - 1].levels[slot] < definitions[i].levels[slot])
                    definitions[i].levels[slot] = definitions[i - 1].levels[slot];
    }
}

/* A definition that nothing ever used stays, unless its table has lost all of its items. */
static bool is_needed(const xpi_input_tile *tile, size_t table, const xpi_input_definition *entry)
{
    return entry->kept || (!entry->dropped && (tile->kept[table] || !tile->dropped[table]));
}

static unsigned rank_of(const xpi_input_definition *entry)
{
    return (unsigned)entry->levels[0] + entry->levels[1];
}

static xpsc_status add_definition(xpi_assembly *work, xpsc_dsf_table table, xpi_text_set *known,
                                  xpi_input_definition *entry)
{
    xpsc_dsf_item item = {
        .size = sizeof item, .kind = XPSC_DSF_DEFINITION, .table = table, .name = entry->name};
    xpsc_text key;

    XPI_TRY(xpi_assembly_key(work, entry->levels[0] * 256u + entry->levels[1], entry->name,
                             xpsc_text_of(""), &key));
    XPI_TRY(xpi_text_set_add(work->context, known, key, &entry->number, work->err));
    if (entry->number < work->tables[table].count)
        return XPSC_OK;
    XPI_TRY(XPI_PUSH(work->context, work->tables[table], *entry, work->err));
    return xpsc_dsf_write(work->writer, &item, work->err);
}

/* Each input's ranks only fall, so taking one rank at a time from all keeps their own orders. */
static xpsc_status join_table(xpi_assembly *work, xpsc_dsf_table table, xpi_text_set *known)
{
    for (size_t i = 0; i < work->tile_count; i++)
        work->tiles[i].joined = 0;
    for (int rank = 2 * XPI_NEVER_REQUIRED; rank >= 0; rank--) {
        for (xpi_input_tile *tile = work->tiles; tile < work->tiles + work->tile_count; tile++) {
            for (; tile->joined < tile->definitions[table].count; tile->joined++) {
                xpi_input_definition *entry = &tile->definitions[table].items[tile->joined];
                if (rank_of(entry) != (unsigned)rank)
                    break;
                entry->number = UINT32_MAX;
                if (is_needed(tile, table, entry))
                    XPI_TRY(add_definition(work, table, known, entry));
            }
        }
    }
    const xpi_input_tile *first = &work->tiles[0];
    work->unchanged[table] = work->tables[table].count == first->definitions[table].count;
    for (size_t i = 0; i < first->definitions[table].count; i++)
        work->unchanged[table] &= first->definitions[table].items[i].number == i;
    return XPSC_OK;
}

xpsc_status xpi_assemble_tables(xpi_assembly *work)
{
    for (size_t i = 0; i < work->tile_count; i++)
        find_levels(&work->tiles[i]);
    for (int table = 0; table < XPI_DRAWN_TABLES; table++) {
        xpi_text_set known = {0};
        xpsc_status status = join_table(work, (xpsc_dsf_table)table, &known);
        xpi_text_set_free(work->context, &known);
        XPI_TRY(status);
    }
    size_t networks = work->tables[XPSC_DSF_NETWORKS].count;
    if (networks <= 1 || work->tile_count == 1)
        return XPSC_OK;
    return xpi_warn(work->context, work->err, xpi_in_file(work->tiles[0].name), "several-networks",
                    "first drop the roads of all but one",
                    "the result has %zu road networks, but X-Plane allows one in a tile", networks);
}

xpsc_status xpi_write_requirement(xpi_assembly *work, xpsc_text name)
{
    const xpi_requirement *requirement = xpi_requirement_named(name);
    xpsc_dsf_item item = {.size = sizeof item, .name = name};
    unsigned level = XPI_NEVER_REQUIRED;
    char value[32];

    for (size_t i = 0; i < work->tables[requirement->table].count; i++) {
        unsigned next = work->tables[requirement->table].items[i].levels[requirement->slot];
        if (next >= level)
            continue;
        level = next;
        snprintf(value, sizeof value, "%u/%zu", level, i);
        item.value = xpsc_text_of(value);
        XPI_TRY(xpsc_dsf_write(work->writer, &item, work->err));
    }
    return XPSC_OK;
}
