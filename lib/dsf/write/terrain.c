/* A new tile's terrain: patches, and primitives whose equal vertices share one pool entry. */
#include "dsf/write/writer.h"

static const xpi_dsf_plan vertex_plan = {
    .use = {XPI_USE_LON, XPI_USE_LAT, XPI_USE_HEIGHT, XPI_USE_NORMAL, XPI_USE_NORMAL},
    .terrain = true};

xpsc_status xpi_dsf_add_patch(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    if (item->flags > UINT8_MAX)
        return xpi_dsf_refuse(writer, "use 0 to 255", "a patch's flags cannot be %" PRIu32,
                              item->flags);
    writer->patch = (xpi_dsf_new_patch){item->definition,
                                        (uint32_t)item->points.planes,
                                        {item->flags, item->lod_near, item->lod_far}};
    /* The patch takes its planes from the selected pool, so it waits for its first vertex. */
    writer->in_patch = writer->patch_pending = true;
    return XPSC_OK;
}

static void begin_patch(xpsc_dsf_writer *writer, uint32_t pool)
{
    xpi_dsf_select(writer, XPSC_DSF_TERRAINS, writer->patch.definition, pool);
    xpi_emit_patch(&writer->commands, writer->patch.style);
    writer->patch_pending = false;
}

/* A pool with the patch's number of planes, for commands that have no vertex. */
static xpsc_status empty_pool(xpsc_dsf_writer *writer, xpi_dsf_slot *slot)
{
    xpsc_dsf_points none = {.planes = writer->patch.planes};
    uint32_t family, word;

    XPI_TRY(xpi_dsf_round(writer, &vertex_plan, &none, &word, &family));
    return xpi_dsf_store(writer, family, &word, 0, slot);
}

xpsc_status xpi_dsf_flush_patch(xpsc_dsf_writer *writer)
{
    xpi_dsf_slot slot;

    XPI_TRY(xpi_dsf_flush_triangles(writer));
    if (!writer->patch_pending)
        return XPSC_OK;
    XPI_TRY(empty_pool(writer, &slot));
    begin_patch(writer, slot.pool);
    return XPSC_OK;
}

void xpi_dsf_draw(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive, const xpi_dsf_slot *slots,
                  size_t count)
{
    if (writer->patch_pending)
        begin_patch(writer, slots[0].pool);
    /* Readers take a primitive's planes from the selected pool, even if it spans others. */
    xpi_emit_pool(&writer->commands, slots[0].pool);
    xpi_emit_primitive(&writer->commands, primitive, slots, count, false);
}

/*
 * A list holds 255 vertices. Pieces of a strip overlap by two, and start at even places so that no
 * triangle turns over; pieces of a fan repeat its centre and one more.
 */
void xpi_dsf_draw_in_pieces(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive,
                            xpi_dsf_slot *slots, size_t count)
{
    size_t piece = primitive == XPSC_DSF_STRIP ? XPI_DSF_MAX_LIST - 1 : XPI_DSF_MAX_LIST;
    size_t advance = primitive == XPSC_DSF_TRIANGLES ? piece : piece - 2;

    while (count > XPI_DSF_MAX_LIST) {
        xpi_dsf_draw(writer, primitive, slots, piece);
        if (primitive == XPSC_DSF_FAN)
            slots[advance] = slots[0];
        slots += advance;
        count -= advance;
    }
    xpi_dsf_draw(writer, primitive, slots, count);
}

xpsc_status xpi_dsf_round_vertex(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                 size_t index, uint32_t *words, uint32_t *family)
{
    xpsc_dsf_points vertex = {
        .count = 1,
        .planes = points->planes,
        .values = points->values ? points->values + index * points->planes : NULL,
        .raw = points->raw ? points->raw + index * points->planes : NULL,
        .pool = xpi_dsf_pool_of(points, index),
    };
    return xpi_dsf_round(writer, &vertex_plan, &vertex, words, family);
}

/* Fill `words` and `vertex_families`, and say whether all the vertices have one family. */
static xpsc_status round_vertices(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                  bool *one_family)
{
    size_t planes = points->planes;

    XPI_TRY(XPI_RESERVE(writer->context, writer->words, points->count * planes, &writer->error));
    XPI_TRY(XPI_RESERVE(writer->context, writer->vertex_families, points->count, &writer->error));
    uint32_t *families = writer->vertex_families.items;
    *one_family = true;
    for (size_t i = 0; i < points->count; i++) {
        XPI_TRY(xpi_dsf_round_vertex(writer, points, i, writer->words.items + i * planes,
                                     &families[i]));
        *one_family &= families[i] == families[0];
    }
    return XPSC_OK;
}

xpsc_status xpi_dsf_add_primitive(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    size_t count = item->points.count, planes = item->points.planes;
    xpi_dsf_slot first;
    bool one_family;

    if (!writer->in_patch || planes != writer->patch.planes)
        return xpi_dsf_refuse(writer, "begin the patch first",
                              "a primitive must follow a patch with as many planes");
    if ((unsigned)item->primitive > XPSC_DSF_FAN)
        return xpi_dsf_refuse(writer, "use 0 for triangles, 1 for a strip or 2 for a fan",
                              "%d is not a kind of primitive", (int)item->primitive);
    bool stored = count > 0 && item->points.raw && xpi_dsf_pool_of(&item->points, 0);
    if (item->primitive == XPSC_DSF_TRIANGLES && count > 0 && count % 3 == 0 &&
        (!stored || writer->joins_all)) {
        XPI_TRY(XPI_PUSH(writer->context, writer->mesh.lists, count / 3, &writer->error));
        return xpi_dsf_add_triangles(writer, &item->points, NULL, count / 3);
    }
    XPI_TRY(xpi_dsf_flush_triangles(writer));
    if (count == 0) {
        XPI_TRY(empty_pool(writer, &first));
        xpi_dsf_draw(writer, item->primitive, &first, 0);
        return XPSC_OK;
    }
    XPI_TRY(round_vertices(writer, &item->points, &one_family));
    XPI_TRY(XPI_RESERVE(writer->context, writer->slots, count, &writer->error));
    const uint32_t *words = writer->words.items, *families = writer->vertex_families.items;
    xpi_dsf_slot *slots = writer->slots.items;

    /* Only a range keeps a long primitive whole, and a range cannot share its vertices. */
    if (count > XPI_DSF_MAX_LIST && count <= XPI_DSF_MAX_POOL_POINTS && one_family) {
        XPI_TRY(xpi_dsf_store(writer, families[0], words, count, &first));
        for (size_t i = 0; i < count; i++)
            slots[i] = (xpi_dsf_slot){first.pool, first.index + (uint32_t)i};
        xpi_dsf_draw(writer, item->primitive, slots, count);
        return XPSC_OK;
    }
    for (size_t i = 0; i < count; i++)
        XPI_TRY(xpi_dsf_store_shared(writer, families[i], words + i * planes, &slots[i]));
    xpi_dsf_draw_in_pieces(writer, item->primitive, slots, count);
    return XPSC_OK;
}
