/* Ordering a new tile's definitions, and writing the properties that depend on order. */
#include "dsf/write/plan.h"

#include "dsf/write/writer.h"
#include <stdio.h>
#include <stdlib.h>

static xpsc_status define(xpsc_dsf_writer *writer, xpsc_dsf_item *item, int level)
{
    XPI_TRY(xpi_dsf_writer_enter(writer));
    if (item->kind != XPSC_DSF_DEFINITION)
        item->table = item->kind == XPSC_DSF_OBJECT    ? XPSC_DSF_OBJECTS
                      : item->kind == XPSC_DSF_POLYGON ? XPSC_DSF_POLYGONS
                      : item->kind == XPSC_DSF_ROAD    ? XPSC_DSF_NETWORKS
                                                       : XPSC_DSF_TERRAINS;
    xpi_dsf_new_table *table = &writer->tables[item->table];
    if (level < 0 || !xpi_dsf_takes_level(item->table, item->name))
        level = XPI_DSF_NO_LEVEL;
    writer->order.planned = true;

    uint32_t hash = xpi_hash((uint32_t)level, item->name.data, item->name.size);
    xpi_hash_probe probe = xpi_hash_find(&table->planned, hash);
    while (xpi_hash_next(&table->planned, &probe, &item->definition))
        if (table->levels.items[item->definition] == level &&
            xpi_text_equal(table->names.items[item->definition], item->name))
            return XPSC_OK;
    item->definition = (uint32_t)table->names.count;
    XPI_TRY(xpi_dsf_add_definition(writer, item->table, item->name));
    table->levels.items[item->definition] = level;
    return xpi_hash_add(writer->context, &table->planned, hash, item->definition, &writer->error);
}

xpsc_status xpi_dsf_define(xpsc_dsf_writer *writer, xpsc_dsf_item *item, int level, xpsc_error *err)
{
    return xpi_dsf_writer_leave(writer, define(writer, item, level), err);
}

void xpi_dsf_require_all(xpsc_dsf_writer *writer)
{
    writer->order.planned = writer->order.require_all = true;
}

xpsc_status xpi_dsf_add_airport(xpsc_dsf_writer *writer, xpsc_text id, int32_t *filter,
                                xpsc_error *err)
{
    uint32_t number;

    XPI_TRY(xpi_text_set_add(writer->context, &writer->order.airports, id, &number, err));
    *filter = (int32_t)number;
    return XPSC_OK;
}

xpsc_status xpi_dsf_use_airport(xpsc_dsf_writer *writer, xpsc_text id, xpsc_error *err)
{
    xpsc_dsf_item item = {.size = sizeof item, .kind = XPSC_DSF_FILTER, .filter = -1};

    if (id.size)
        XPI_TRY(xpi_dsf_add_airport(writer, id, &item.filter, err));
    return item.filter == writer->filter ? XPSC_OK : xpsc_dsf_write(writer, &item, err);
}

xpsc_status xpi_dsf_add_exclusion(xpsc_dsf_writer *writer, xpsc_text name, xpsc_text value,
                                  xpsc_text airport, xpsc_error *err)
{
    int32_t filter = -1;

    if (airport.size)
        XPI_TRY(xpi_dsf_add_airport(writer, airport, &filter, err));
    xpi_dsf_ranked exclusion = {filter, writer->order.exclusions.count, name, value};
    XPI_TRY(xpi_arena_keep(writer->context, &writer->arena, &exclusion.name, err));
    XPI_TRY(xpi_arena_keep(writer->context, &writer->arena, &exclusion.value, err));
    return XPI_PUSH(writer->context, writer->order.exclusions, exclusion, err);
}

static int by_rank(const void *one, const void *other)
{
    const xpi_dsf_ranked *a = one, *b = other;

    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* An exclusion belongs to the filter before it, so those of no airport come first. */
static xpsc_status write_airports(xpsc_dsf_writer *writer)
{
    xpi_dsf_order *order = &writer->order;
    xpsc_text filter_name = xpsc_text_of(XPI_DSF_FILTER_NAME);
    size_t next = 0;

    if (order->exclusions.count)
        qsort(order->exclusions.items, order->exclusions.count, sizeof(xpi_dsf_ranked), by_rank);
    for (int64_t filter = -1; filter < (int64_t)order->airports.texts.count; filter++) {
        if (filter >= 0)
            XPI_TRY(xpi_dsf_add_property(writer, filter_name, order->airports.texts.items[filter]));
        for (; next < order->exclusions.count && order->exclusions.items[next].rank == filter;
             next++)
            XPI_TRY(xpi_dsf_add_property(writer, order->exclusions.items[next].name,
                                         order->exclusions.items[next].value));
    }
    return XPSC_OK;
}

/*
 * Put the sparsest definitions first, and note each one's new number. Only those that take a level
 * change places, since the order of the others may decide which is drawn on top.
 */
static xpsc_status sort_table(xpsc_dsf_writer *writer, xpsc_dsf_table which)
{
    xpi_dsf_new_table *table = &writer->tables[which];
    size_t count = 0, total = table->names.count;
    xpi_dsf_ranked *sorted =
        xpi_arena_alloc(writer->context, &writer->arena, total, sizeof *sorted);

    table->numbers =
        xpi_arena_alloc(writer->context, &writer->arena, total, sizeof *table->numbers);
    if (!sorted || !table->numbers)
        return xpi_fail_memory(&writer->error);
    for (size_t i = 0; i < total; i++)
        if (xpi_dsf_takes_level(which, table->names.items[i]))
            sorted[count++] = (xpi_dsf_ranked){.rank = -(int64_t)(uint32_t)table->levels.items[i],
                                               .number = i,
                                               .name = table->names.items[i]};
    qsort(sorted, count, sizeof *sorted, by_rank);
    for (size_t i = 0; i < total; i++) {
        if (!xpi_dsf_takes_level(which, table->names.items[i])) {
            table->numbers[i] = (uint32_t)i;
            continue;
        }
        table->numbers[sorted->number] = (uint32_t)i;
        table->names.items[i] = sorted->name;
        table->levels.items[i] = (int)(uint32_t)-sorted++->rank;
    }
    return XPSC_OK;
}

/*
 * Write one requirement for a sorted table in place of the caller's. It is left out if it was not
 * there and governs nothing.
 */
static xpsc_status write_requirement(xpsc_dsf_writer *writer, xpsc_dsf_table which, xpi_dsf_key key)
{
    const xpi_dsf_new_table *table = &writer->tables[which];
    size_t before = writer->properties.count, kept = 0, at = SIZE_MAX, first = 0;
    int level = XPI_DSF_NO_LEVEL;
    char value[32];

    for (size_t i = 0; i < before; i++) {
        if (xpi_dsf_key_of(writer->properties.items[i].name) != key)
            writer->properties.items[kept++] = writer->properties.items[i];
        else if (at == SIZE_MAX)
            at = i;
    }
    writer->properties.count = kept;
    at = at < kept ? at : kept;
    bool wanted = kept < before || writer->order.require_all;
    for (size_t i = 0; i < table->names.count; i++)
        wanted |= xpi_dsf_requirement_for(which, table->names.items[i]) == key;

    for (size_t i = 0; wanted && i < table->names.count; i++) {
        if (!xpi_dsf_takes_level(which, table->names.items[i]))
            continue;
        if (table->levels.items[i] != level) {
            level = table->levels.items[i];
            snprintf(value, sizeof value, "%d/%zu", level, first);
            XPI_TRY(xpi_dsf_insert_property(writer, at++, xpsc_text_of(xpi_dsf_key_name(key)),
                                            xpsc_text_of(value)));
        }
        first = i + 1;
    }
    return XPSC_OK;
}

static xpsc_status plan_table(xpsc_dsf_writer *writer, xpsc_dsf_table which)
{
    _Static_assert(sizeof(xpi_dsf_property) == 2 * sizeof(xpsc_text), "a name and then a value");
    const xpi_dsf_new_table *table = &writer->tables[which];
    int *said;

    XPI_TRY(xpi_dsf_find_levels(writer->context,
                                (const xpsc_text *)(void *)writer->properties.items,
                                2 * writer->properties.count, which, table->names.items,
                                table->names.count, &said, &writer->error));
    bool right = !table->names.count ||
                 memcmp(said, table->levels.items, table->names.count * sizeof *said) == 0;
    xpi_free(writer->context, said);
    if (right)
        return XPSC_OK;
    XPI_TRY(sort_table(writer, which));
    if (which == XPSC_DSF_POLYGONS)
        return write_requirement(writer, which, XPI_DSF_REQUIRE_FACADE);
    XPI_TRY(write_requirement(writer, which, XPI_DSF_REQUIRE_AGPOINT));
    return write_requirement(writer, which, XPI_DSF_REQUIRE_OBJECT);
}

static xpsc_status require_absent_kinds(xpsc_dsf_writer *writer)
{
    bool present[XPI_DSF_OTHER_KEY + 1] = {false};

    for (size_t i = 0; i < writer->properties.count; i++)
        present[xpi_dsf_key_of(writer->properties.items[i].name)] = true;
    for (xpsc_dsf_table table = XPSC_DSF_OBJECTS; table <= XPSC_DSF_POLYGONS; table++)
        for (size_t i = 0; i < writer->tables[table].names.count; i++)
            present[xpi_dsf_requirement_for(table, writer->tables[table].names.items[i])] = true;
    for (xpi_dsf_key key = XPI_DSF_REQUIRE_OBJECT; xpi_dsf_is_requirement(key); key++)
        if (!present[key])
            XPI_TRY(xpi_dsf_add_property(writer, xpsc_text_of(xpi_dsf_key_name(key)),
                                         xpsc_text_of("1/0")));
    return XPSC_OK;
}

/* Copy the commands, selecting each definition by its new number. */
static xpsc_status renumber_commands(xpsc_dsf_writer *writer)
{
    xpi_bytes old = writer->commands.bytes;
    size_t copied = 0;

    writer->commands = xpi_emitter_new(writer->context);
    for (size_t i = 0; i < writer->order.choices.count; i++) {
        const xpi_dsf_choice *choice = &writer->order.choices.items[i];
        const uint32_t *numbers = writer->tables[choice->table].numbers;
        xpi_emit_bytes(&writer->commands, old.items + copied, choice->start - copied);
        xpi_emit_definition(&writer->commands,
                            numbers ? numbers[choice->definition] : choice->definition);
        copied = choice->start + choice->size;
    }
    if (copied < old.count)
        xpi_emit_bytes(&writer->commands, old.items + copied, old.count - copied);
    xpi_free(writer->context, old.items);
    return xpi_dsf_check_commands(writer);
}

xpsc_status xpi_dsf_finish_plan(xpsc_dsf_writer *writer)
{
    if (writer->order.planned) {
        XPI_TRY(plan_table(writer, XPSC_DSF_OBJECTS));
        XPI_TRY(plan_table(writer, XPSC_DSF_POLYGONS));
    }
    if (writer->order.require_all)
        XPI_TRY(require_absent_kinds(writer));
    if (writer->tables[XPSC_DSF_OBJECTS].numbers || writer->tables[XPSC_DSF_POLYGONS].numbers)
        XPI_TRY(renumber_commands(writer));
    return write_airports(writer);
}
