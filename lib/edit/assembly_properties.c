/*
 * The properties of an assembled tile. An exclusion belongs to the airport filter before it, so
 * exclusions and filters are gathered by airport and written last.
 */
#include "base/number.h"
#include "base/text.h"
#include "dsf/properties.h"
#include "edit/assembly.h"
#include <stdlib.h>

typedef struct gathered {
    xpi_input_property property;
    uint32_t group; /* 0 for no airport, and otherwise its filter plus 1. */
    size_t order;
} gathered;

typedef struct gathering {
    xpi_assembly *work;
    bool has_mesh;
    xpi_text_set names;             /* Of the other properties. */
    XPI_ARRAY(size_t) first_tiles;  /* For each of `names`, the tile whose values count. */
    xpi_text_set seen;              /* Groups, names and values. */
    XPI_ARRAY(gathered) exclusions; /* And filters. */
} gathering;

static xpsc_status put(xpi_assembly *work, xpi_input_property property)
{
    xpsc_dsf_item item = {.size = sizeof item, .name = property.name, .value = property.value};
    return xpsc_dsf_write(work->writer, &item, work->err);
}

static xpsc_status is_new(gathering *all, uint32_t group, xpi_input_property property, bool *result)
{
    size_t before = all->seen.texts.count;
    xpsc_text key;
    uint32_t number;

    XPI_TRY(xpi_assembly_key(all->work, group, property.name, property.value, &key));
    XPI_TRY(xpi_text_set_add(all->work->context, &all->seen, key, &number, all->work->err));
    *result = number == before;
    return XPSC_OK;
}

/* Whether a later tile's value can differ without a word. Bounds are compared as numbers. */
static bool may_differ(xpsc_text name)
{
    return xpi_dsf_is_bound(xpi_dsf_key_of(name)) || xpi_dsf_key_of(name) == XPI_DSF_AUTHORSHIP ||
           xpi_text_starts_with(name, "laminar/");
}

static xpsc_status gather_other(gathering *all, size_t index, xpi_input_property property)
{
    xpi_assembly *work = all->work;
    const xpi_requirement *requirement = xpi_requirement_named(property.name);
    uint32_t number;
    bool new_value;

    if (all->has_mesh && xpi_dsf_key_of(property.name) == XPI_DSF_OVERLAY)
        return XPSC_OK;
    XPI_TRY(xpi_text_set_add(work->context, &all->names, property.name, &number, work->err));
    bool new_name = number == all->first_tiles.count;
    if (new_name)
        XPI_TRY(XPI_PUSH(work->context, all->first_tiles, index, work->err));
    if (requirement && !work->unchanged[requirement->table])
        return new_name ? xpi_write_requirement(work, property.name) : XPSC_OK;
    if (requirement)
        return index == 0 ? put(work, property) : XPSC_OK;

    XPI_TRY(is_new(all, 0, property, &new_value));
    if (all->first_tiles.items[number] == index)
        return put(work, property);
    if (!new_value || may_differ(property.name))
        return XPSC_OK;
    return xpi_warn(work->context, work->err, xpi_in_file(work->tiles[index].name),
                    "duplicate-property", "to keep this value instead, name its tile first",
                    "%.*s \"%.*s\" is left out: an earlier tile has another value",
                    XPI_QUOTE(property.name), XPI_QUOTE(property.value));
}

static xpsc_status gather_tile(gathering *all, size_t index)
{
    xpi_assembly *work = all->work;
    xpi_input_tile *tile = &work->tiles[index];
    uint32_t group = 0;

    for (size_t i = 0; i < tile->properties.count; i++) {
        xpi_input_property property = tile->properties.items[i];
        xpi_dsf_key key = xpi_dsf_key_of(property.name);
        bool wanted;

        if (key == XPI_DSF_AIRPORT_FILTER) {
            XPI_TRY(
                xpi_text_set_add(work->context, &work->filters, property.value, &group, work->err));
            XPI_TRY(XPI_PUSH(work->context, tile->filters, group, work->err));
            group++;
        } else if (key != XPI_DSF_EXCLUSION) {
            XPI_TRY(gather_other(all, index, property));
            continue;
        }
        XPI_TRY(is_new(all, group, property, &wanted));
        /* Only a later tile's repeats are dropped, so that the first comes through as it is. */
        if (wanted || (index == 0 && key == XPI_DSF_EXCLUSION))
            XPI_TRY(XPI_PUSH(work->context, all->exclusions,
                             ((gathered){property, group, all->exclusions.count}), work->err));
    }
    return XPSC_OK;
}

static int by_group(const void *one, const void *other)
{
    const gathered *a = one, *b = other;

    if (a->group != b->group)
        return a->group < b->group ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static bool same_bound(const xpi_input_tile *one, const xpi_input_tile *other, const char *name)
{
    xpsc_text a, b;
    double first, second;

    if (!xpsc_dsf_property(one->reader, name, &a) || !xpsc_dsf_property(other->reader, name, &b))
        return true;
    return xpi_text_equal(a, b) ||
           (xpi_parse_double(a.data, xpi_end_of(a), &first) &&
            xpi_parse_double(b.data, xpi_end_of(b), &second) && first == second);
}

static xpsc_status check_tile(gathering *all, const xpi_input_tile *tile)
{
    xpi_assembly *work = all->work;
    bool has_mesh = tile->kept[XPSC_DSF_TERRAINS];

    for (xpi_dsf_key side = XPI_DSF_WEST; xpi_dsf_is_bound(side); side++)
        if (!same_bound(work->tiles, tile, xpi_dsf_key_name(side)))
            return xpi_fail(work->err, XPSC_E_UNSUPPORTED, xpi_in_file(tile->name), "other-tile",
                            "merge only tiles of the same square degree",
                            "its %s differs from that of %s", xpi_dsf_key_name(side),
                            work->tiles[0].name);
    if (has_mesh && all->has_mesh)
        return xpi_warn(work->context, work->err, xpi_in_file(tile->name), "several-meshes",
                        "unless they are parts of one mesh, first extract the overlay of one",
                        "an earlier tile has terrain too, and the result has both");
    all->has_mesh |= has_mesh;
    return XPSC_OK;
}

static xpsc_status gather(gathering *all)
{
    xpi_assembly *work = all->work;

    for (size_t i = 0; i < work->tile_count; i++)
        XPI_TRY(check_tile(all, &work->tiles[i]));
    for (size_t i = 0; i < work->tile_count; i++)
        XPI_TRY(gather_tile(all, i));
    if (!all->has_mesh && work->tiles[0].dropped[XPSC_DSF_TERRAINS])
        XPI_TRY(
            xpsc_dsf_set_property(work->writer, xpi_dsf_key_name(XPI_DSF_OVERLAY), "1", work->err));
    if (all->exclusions.count)
        qsort(all->exclusions.items, all->exclusions.count, sizeof(gathered), by_group);
    for (size_t i = 0; i < all->exclusions.count; i++)
        XPI_TRY(put(work, all->exclusions.items[i].property));
    return XPSC_OK;
}

xpsc_status xpi_assemble_properties(xpi_assembly *work)
{
    gathering all = {.work = work};
    xpsc_status status = gather(&all);

    xpi_text_set_free(work->context, &all.names);
    xpi_text_set_free(work->context, &all.seen);
    xpi_free(work->context, all.first_tiles.items);
    xpi_free(work->context, all.exclusions.items);
    return status;
}
