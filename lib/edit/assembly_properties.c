/* The properties of an assembled tile. The writer plans those that depend on order. */
#include "base/number.h"
#include "base/text.h"
#include "dsf/properties.h"
#include "edit/assembly.h"

typedef struct gathering {
    xpi_assembly *work;
    bool has_mesh;
    xpi_text_set names;            /* Of the other properties. */
    XPI_ARRAY(size_t) first_tiles; /* For each of `names`, the tile whose values count. */
    xpi_text_set seen;             /* Airports, names and values. */
    size_t seen_earlier;           /* How many of those came from earlier tiles. */
    xpi_bytes key;
} gathering;

static xpsc_status put(xpi_assembly *work, xpi_input_property property)
{
    xpsc_dsf_item item = {.size = sizeof item, .name = property.name, .value = property.value};
    return xpsc_dsf_write(work->writer, &item, work->err);
}

/* Whether no earlier tile has the property. */
static xpsc_status is_new(gathering *all, xpi_input_property property, bool *result)
{
    const xpsc_text parts[] = {property.airport, property.name, property.value};
    uint32_t number;

    all->key.count = 0;
    for (size_t i = 0; i < XPI_COUNT_OF(parts); i++) {
        XPI_TRY(xpi_bytes_append(all->work->context, &all->key, parts[i].data, parts[i].size,
                                 all->work->err));
        XPI_TRY(xpi_bytes_append(all->work->context, &all->key, "", 1, all->work->err));
    }
    XPI_TRY(xpi_text_set_add(all->work->context, &all->seen,
                             (xpsc_text){all->key.items, all->key.count}, &number, all->work->err));
    *result = number >= all->seen_earlier;
    return XPSC_OK;
}

/*
 * Whether a later tile's value can differ without a warning. Bounds are compared as numbers, and
 * the writer corrects the requirements.
 */
static bool may_differ(xpsc_text name)
{
    xpi_dsf_key key = xpi_dsf_key_of(name);
    return xpi_dsf_is_bound(key) || xpi_dsf_is_requirement(key) || key == XPI_DSF_AUTHORSHIP ||
           xpi_text_starts_with(name, "laminar/");
}

static xpsc_status gather_other(gathering *all, size_t index, xpi_input_property property)
{
    xpi_assembly *work = all->work;
    uint32_t number;
    bool new_value;

    if (all->has_mesh && xpi_dsf_key_of(property.name) == XPI_DSF_OVERLAY)
        return XPSC_OK;
    XPI_TRY(xpi_text_set_add(work->context, &all->names, property.name, &number, work->err));
    if (number == all->first_tiles.count)
        XPI_TRY(XPI_PUSH(work->context, all->first_tiles, index, work->err));
    XPI_TRY(is_new(all, property, &new_value));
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

    all->seen_earlier = all->seen.texts.count;
    for (size_t i = 0; i < tile->properties.count; i++) {
        xpi_input_property property = tile->properties.items[i];
        xpi_dsf_key key = xpi_dsf_key_of(property.name);
        int32_t filter;
        bool wanted;

        if (key == XPI_DSF_AIRPORT_FILTER) {
            XPI_TRY(xpi_dsf_add_airport(work->writer, property.value, &filter, work->err));
            XPI_TRY(XPI_PUSH(work->context, tile->filters, filter, work->err));
            work->filter_count += filter == work->filter_count;
        } else if (key == XPI_DSF_EXCLUSION) {
            XPI_TRY(is_new(all, property, &wanted));
            if (wanted)
                XPI_TRY(xpi_dsf_add_exclusion(work->writer, property.name, property.value,
                                              property.airport, work->err));
        } else {
            XPI_TRY(gather_other(all, index, property));
        }
    }
    return XPSC_OK;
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
    return XPSC_OK;
}

xpsc_status xpi_assemble_properties(xpi_assembly *work)
{
    gathering all = {.work = work};
    xpsc_status status = gather(&all);

    xpi_text_set_free(work->context, &all.names);
    xpi_text_set_free(work->context, &all.seen);
    xpi_free(work->context, all.first_tiles.items);
    xpi_free(work->context, all.key.items);
    return status;
}
