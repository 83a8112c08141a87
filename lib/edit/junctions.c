/*
 * Renumbering junctions, whose IDs must run from 1 without gaps. Roads from different tiles join
 * where their junctions have exactly the same position.
 */
#include "dsf/roads.h"
#include "edit/assembly.h"
#include <stdlib.h>

xpsc_status xpi_junctions_note(xpi_assembly *work, xpi_input_tile *tile, const xpsc_dsf_item *road)
{
    for (size_t i = 0; i < road->points.count; i++) {
        xpi_junction junction = {.id = xpi_road_id(road, i)};
        if (!xpi_road_is_junction(junction.id))
            continue;
        junction.at.x = xpi_dsf_point_value(&road->points, i, XPI_ROAD_LON);
        junction.at.y = xpi_dsf_point_value(&road->points, i, XPI_ROAD_LAT);
        XPI_TRY(XPI_PUSH(work->context, tile->junctions, junction, work->err));
    }
    return XPSC_OK;
}

static int by_id(const void *one, const void *other)
{
    const xpi_junction *a = one, *b = other;
    return (a->id > b->id) - (a->id < b->id);
}

/* A faulty tile may give one ID two positions. Ordering those too keeps the result the same. */
static int by_id_and_position(const void *one, const void *other)
{
    const xpi_junction *a = one, *b = other;

    if (a->id != b->id)
        return by_id(a, b);
    if (a->at.x != b->at.x)
        return a->at.x < b->at.x ? -1 : 1;
    return (a->at.y > b->at.y) - (a->at.y < b->at.y);
}

static void sort_distinct(xpi_input_tile *tile)
{
    xpi_junction *junctions = tile->junctions.items;
    size_t count = 0;

    if (tile->junctions.count)
        qsort(junctions, tile->junctions.count, sizeof *junctions, by_id_and_position);
    for (size_t i = 0; i < tile->junctions.count; i++)
        if (count == 0 || junctions[i].id != junctions[count - 1].id)
            junctions[count++] = junctions[i];
    tile->junctions.count = count;
}

typedef struct numbering {
    xpi_text_set positions; /* Of the junctions in earlier tiles. */
    XPI_ARRAY(uint32_t) ids;
    uint32_t highest;
} numbering;

static xpsc_text key_of(const xpi_junction *junction)
{
    return (xpsc_text){(const char *)&junction->at, sizeof junction->at};
}

static xpsc_status number_tile(xpi_assembly *work, numbering *numbers, size_t index)
{
    xpi_input_tile *tile = &work->tiles[index];
    bool as_they_are = index == 0 && !tile->dropped[XPSC_DSF_NETWORKS];
    uint32_t known;

    sort_distinct(tile);
    for (size_t i = 0; i < tile->junctions.count; i++) {
        xpi_junction *junction = &tile->junctions.items[i];
        if (as_they_are)
            junction->new_id = numbers->highest = junction->id;
        else if (numbers->ids.items &&
                 xpi_text_set_find(&numbers->positions, key_of(junction), &known))
            junction->new_id = numbers->ids.items[known];
        else if ((junction->new_id = ++numbers->highest) == XPSC_DSF_CONTROL_ID)
            return xpi_fail(work->err, XPSC_E_UNSUPPORTED, xpi_in_file(tile->name), "beyond-format",
                            "name the tile with the highest junction IDs last",
                            "no IDs are left for this tile's junctions");
    }
    for (size_t i = 0; index + 1 < work->tile_count && i < tile->junctions.count; i++) {
        const xpi_junction *junction = &tile->junctions.items[i];
        XPI_TRY(xpi_text_set_add(work->context, &numbers->positions, key_of(junction), &known,
                                 work->err));
        if (known == numbers->ids.count)
            XPI_TRY(XPI_PUSH(work->context, numbers->ids, junction->new_id, work->err));
    }
    return XPSC_OK;
}

xpsc_status xpi_junctions_number(xpi_assembly *work)
{
    numbering numbers = {0};
    xpsc_status status = XPSC_OK;

    for (size_t i = 0; i < work->tile_count && status == XPSC_OK; i++)
        status = number_tile(work, &numbers, i);
    xpi_text_set_free(work->context, &numbers.positions);
    xpi_free(work->context, numbers.ids.items);
    return status;
}

uint32_t xpi_junction_id(const xpi_input_tile *tile, const xpsc_dsf_item *road, size_t point)
{
    xpi_junction wanted = {.id = xpi_road_id(road, point)};
    const xpi_junction *found = NULL;

    if (xpi_road_is_junction(wanted.id) && tile->junctions.count)
        found =
            bsearch(&wanted, tile->junctions.items, tile->junctions.count, sizeof wanted, by_id);
    return found ? found->new_id : wanted.id;
}
