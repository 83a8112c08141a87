/* The parts of a new tile that are not commands: properties, definitions, rasters and atoms. */
#include "base/number.h"
#include "dsf/levels.h"
#include "dsf/tile.h"
#include "dsf/write/writer.h"
#include <math.h>
#include <stdio.h>

static xpsc_status keep_string(xpsc_dsf_writer *writer, xpsc_text *text)
{
    if (text->size && memchr(text->data, 0, text->size))
        return xpi_dsf_refuse(writer, "remove it", "the string \"%.*s\" holds a NUL byte",
                              XPI_QUOTE(*text));
    return xpi_arena_keep(writer->context, &writer->arena, text, &writer->error);
}

static bool number_of(xpsc_text text, double *value)
{
    return text.size && xpi_parse_double(text.data, text.data + text.size, value);
}

bool xpi_dsf_writer_bounds(const xpsc_dsf_writer *writer, double bounds[4])
{
    for (size_t side = 0; side < 4; side++) {
        size_t i = 0;
        while (i < writer->properties.count &&
               xpi_dsf_key_of(writer->properties.items[i].name) != side)
            i++;
        if (i == writer->properties.count ||
            !number_of(writer->properties.items[i].value, &bounds[side]))
            return false;
    }
    return true;
}

xpsc_status xpi_dsf_insert_property(xpsc_dsf_writer *writer, size_t at, xpsc_text name,
                                    xpsc_text value)
{
    XPI_TRY(keep_string(writer, &name));
    XPI_TRY(keep_string(writer, &value));
    XPI_TRY(XPI_RESERVE(writer->context, writer->properties, writer->properties.count + 1,
                        &writer->error));
    xpi_dsf_property *place = writer->properties.items + at;
    memmove(place + 1, place, (writer->properties.count++ - at) * sizeof *place);
    *place = (xpi_dsf_property){name, value};

    for (size_t axis = 0; axis < 2; axis++)
        if (xpi_dsf_key_of(name) == XPI_DSF_EAST + axis && !number_of(value, &writer->edge[axis]))
            writer->edge[axis] = NAN;
    return XPSC_OK;
}

xpsc_status xpi_dsf_add_property(xpsc_dsf_writer *writer, xpsc_text name, xpsc_text value)
{
    return xpi_dsf_insert_property(writer, writer->properties.count, name, value);
}

static xpsc_status set_property(xpsc_dsf_writer *writer, const char *name, const char *value)
{
    size_t kept = 0, first = SIZE_MAX;

    XPI_TRY(xpi_dsf_writer_enter(writer));
    XPI_NEED(name, &writer->error);
    if (!*name)
        return xpi_fail_argument(&writer->error, "a property needs a name");
    for (size_t i = 0; i < writer->properties.count; i++) {
        if (!xpsc_text_is(writer->properties.items[i].name, name))
            writer->properties.items[kept++] = writer->properties.items[i];
        else if (first == SIZE_MAX)
            first = i;
    }
    writer->properties.count = kept;
    if (!value)
        return XPSC_OK;
    return xpi_dsf_insert_property(writer, first < kept ? first : kept, xpsc_text_of(name),
                                   xpsc_text_of(value));
}

xpsc_status xpsc_dsf_set_property(xpsc_dsf_writer *writer, const char *name, const char *value,
                                  xpsc_error *err)
{
    XPI_NEED(writer, err);
    return xpi_dsf_writer_leave(writer, set_property(writer, name, value), err);
}

xpsc_status xpsc_dsf_set_tile(xpsc_dsf_writer *writer, int west, int south, xpsc_error *err)
{
    XPI_NEED(writer, err);
    xpsc_status status = xpi_dsf_writer_enter(writer);
    if (status == XPSC_OK && (west < -180 || west > 179 || south < -90 || south > 89))
        status = xpi_fail_argument(&writer->error, "no tile starts at longitude %d, latitude %d",
                                   west, south);
    for (xpi_dsf_key side = XPI_DSF_WEST; status == XPSC_OK && xpi_dsf_is_bound(side); side++)
        status =
            set_property(writer, xpi_dsf_key_name(side),
                         xpi_number((side % 2 ? south : west) + (side >= XPI_DSF_EAST), 0).text);
    return xpi_dsf_writer_leave(writer, status, err);
}

static xpsc_status exclude(xpsc_dsf_writer *writer, const char *kind, xpsc_point low,
                           xpsc_point high)
{
    const char *name = xpi_dsf_exclusion_name(xpsc_text_of(kind));
    char value[4 * XPI_NUMBER_MAX];
    size_t at = 0;

    XPI_TRY(xpi_dsf_writer_enter(writer));
    XPI_NEED(kind, &writer->error);
    if (!name)
        return xpi_fail_argument(&writer->error, "an exclusion is of " XPI_DSF_EXCLUSION_KINDS);
    if (!(-180 <= low.x && low.x <= high.x && high.x <= 180 && -90 <= low.y && low.y <= high.y &&
          high.y <= 90))
        return xpi_fail_argument(&writer->error,
                                 "an exclusion runs from south-west to north-east, in degrees");
    snprintf(value, sizeof value, "%s/%s/%s/%s", xpi_number(low.x, 7).text,
             xpi_number(low.y, 7).text, xpi_number(high.x, 7).text, xpi_number(high.y, 7).text);

    /* An exclusion that follows a filter belongs to that airport. */
    while (at < writer->properties.count &&
           xpi_dsf_key_of(writer->properties.items[at].name) != XPI_DSF_AIRPORT_FILTER)
        at++;
    return xpi_dsf_insert_property(writer, at, xpsc_text_of(name), xpsc_text_of(value));
}

xpsc_status xpsc_dsf_exclude(xpsc_dsf_writer *writer, const char *kind, xpsc_point south_west,
                             xpsc_point north_east, xpsc_error *err)
{
    XPI_NEED(writer, err);
    return xpi_dsf_writer_leave(writer, exclude(writer, kind, south_west, north_east), err);
}

static bool find_definition(const xpi_dsf_new_table *table, xpsc_text name, uint32_t *number)
{
    xpi_hash_probe probe = xpi_hash_find(&table->first_of_name, xpi_hash(0, name.data, name.size));
    while (xpi_hash_next(&table->first_of_name, &probe, number))
        if (xpi_text_equal(table->names.items[*number], name))
            return true;
    return false;
}

xpsc_status xpi_dsf_add_definition(xpsc_dsf_writer *writer, xpsc_dsf_table table, xpsc_text name)
{
    uint32_t earlier;

    if ((unsigned)table >= XPSC_DSF_TABLES)
        return xpi_dsf_refuse(writer, "set the item's table", "%d is not a table", (int)table);
    xpi_dsf_new_table *entries = &writer->tables[table];
    XPI_TRY(keep_string(writer, &name));
    XPI_TRY(XPI_PUSH(writer->context, entries->names, name, &writer->error));
    XPI_TRY(XPI_PUSH(writer->context, entries->levels, XPI_DSF_NO_LEVEL, &writer->error));
    if (find_definition(entries, name, &earlier))
        return XPSC_OK;
    return xpi_hash_add(writer->context, &entries->first_of_name, xpi_hash(0, name.data, name.size),
                        entries->names.count - 1, &writer->error);
}

xpsc_status xpi_dsf_resolve(xpsc_dsf_writer *writer, xpsc_dsf_table table, xpsc_dsf_item *item)
{
    xpi_dsf_new_table *entries = &writer->tables[table];
    bool listed = item->definition < entries->names.count;

    item->table = table;
    if (item->name.size == 0) {
        if (listed) {
            item->name = entries->names.items[item->definition];
        } else if (item->definition >= entries->needed) {
            entries->needed = (uint64_t)item->definition + 1;
            entries->needed_at = writer->place;
        }
        return XPSC_OK;
    }
    if ((listed && xpi_text_equal(entries->names.items[item->definition], item->name)) ||
        find_definition(entries, item->name, &item->definition))
        return XPSC_OK;
    item->definition = (uint32_t)entries->names.count;
    return xpi_dsf_add_definition(writer, table, item->name);
}

xpsc_status xpi_dsf_add_raster(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    xpi_dsf_new_raster raster = {item->raster, item->value, true};
    uint64_t samples = (uint64_t)raster.header.width * raster.header.height;

    if (samples > UINT32_MAX || samples * raster.header.sample_size != item->value.size)
        return xpi_dsf_refuse(writer, "correct the raster's header, or its samples",
                              "a raster of %" PRIu32 " by %" PRIu32
                              " samples of %u bytes does not take %zu bytes",
                              raster.header.width, raster.header.height,
                              (unsigned)raster.header.sample_size, item->value.size);
    if (raster.header.sample_size != 1 && raster.header.sample_size != 2 &&
        raster.header.sample_size != 4)
        return xpi_dsf_refuse(writer, "use 1, 2 or 4", "a raster's samples cannot have %u bytes",
                              (unsigned)raster.header.sample_size);
    /* Rasters may come before their names, but only in turn. */
    if (item->definition > writer->rasters.count &&
        item->definition >= writer->tables[XPSC_DSF_RASTERS].names.count)
        return xpi_dsf_refuse(writer, "set the item's name", "raster %" PRIu32 " has no name",
                              item->definition);
    XPI_TRY(xpi_arena_keep(writer->context, &writer->arena, &raster.samples, &writer->error));
    while (writer->rasters.count <= item->definition)
        XPI_TRY(
            XPI_PUSH(writer->context, writer->rasters, (xpi_dsf_new_raster){0}, &writer->error));
    writer->rasters.items[item->definition] = raster;
    return XPSC_OK;
}

static uint32_t id_of(xpsc_text letters)
{
    uint32_t id = 0;
    for (size_t i = 0; i < letters.size; i++)
        id = id << 8 | (unsigned char)letters.data[i];
    return id;
}

xpsc_status xpi_dsf_add_atom(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    xpi_dsf_new_atom atom = {id_of(item->name), id_of(item->parent), item->value};

    if (item->name.size != 4 || item->parent.size > 4 ||
        !xpi_dsf_is_free_atom(atom.parent, atom.id))
        return xpi_dsf_refuse(
            writer, "use four letters of your own, at the top or in HEAD, DEFN, GEOD or DEMS",
            "an atom \"%.*s\" cannot be added in \"%.*s\"", XPI_QUOTE(item->name),
            XPI_QUOTE(item->parent));
    XPI_TRY(xpi_arena_keep(writer->context, &writer->arena, &atom.payload, &writer->error));
    return XPI_PUSH(writer->context, writer->atoms, atom, &writer->error);
}
