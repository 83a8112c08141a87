/* A new tile's terrain: patches, and primitives whose equal vertices share one pool entry. */
#include "dsf/write/writer.h"

static const xpi_dsf_plan vertex_plan = {
    .use = {XPI_USE_LON, XPI_USE_LAT, XPI_USE_HEIGHT, XPI_USE_NORMAL, XPI_USE_NORMAL}};

xpsc_status xpi_dsf_add_patch(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    if (item->flags > UINT8_MAX)
        return xpi_dsf_refuse(writer, "use 0 to 255", "a patch's flags cannot be %" PRIu32,
                              item->flags);
    writer->patch =
        (xpi_dsf_new_patch){item->definition, item->flags, (uint32_t)item->points.planes,
                            item->lod_near, item->lod_far};
    /* The patch takes its planes from the selected pool, so it waits for its first vertex. */
    writer->in_patch = writer->patch_pending = true;
    return XPSC_OK;
}

static xpsc_status begin_patch(xpsc_dsf_writer *writer, uint32_t pool)
{
    const xpi_dsf_new_patch *patch = &writer->patch, *last = &writer->last_patch;
    uint8_t *out;

    XPI_TRY(xpi_dsf_select(writer, patch->definition, pool));
    if (!writer->patch_written || patch->lod_near != last->lod_near ||
        patch->lod_far != last->lod_far) {
        XPI_TRY(xpi_dsf_put_command(writer, XPI_OP_PATCH_FLAGS_LOD, 9, &out));
        *out = (uint8_t)patch->flags;
        xpi_store_float(xpi_store_float(out + 1, patch->lod_near), patch->lod_far);
    } else if (patch->flags != last->flags) {
        XPI_TRY(xpi_dsf_put_command(writer, XPI_OP_PATCH_FLAGS, 1, &out));
        *out = (uint8_t)patch->flags;
    } else {
        XPI_TRY(xpi_dsf_put_command(writer, XPI_OP_PATCH, 0, &out));
    }
    writer->last_patch = *patch;
    writer->patch_written = true;
    writer->patch_pending = false;
    return XPSC_OK;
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

    XPI_TRY(empty_pool(writer, &slot));
    return begin_patch(writer, slot.pool);
}

/* Write the shortest command for vertices that are a range, or number at most 255. */
static xpsc_status draw(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive,
                        const xpi_dsf_slot *slots, size_t count)
{
    static const xpi_dsf_opcode opcodes[][3] = {
        {XPI_OP_TRIANGLES, XPI_OP_TRIANGLES_CROSS, XPI_OP_TRIANGLES_RANGE},
        {XPI_OP_STRIP, XPI_OP_STRIP_CROSS, XPI_OP_STRIP_RANGE},
        {XPI_OP_FAN, XPI_OP_FAN_CROSS, XPI_OP_FAN_RANGE},
    };
    bool cross = false, consecutive = count > 0;
    uint8_t *out;

    for (size_t i = 1; i < count; i++) {
        cross |= slots[i].pool != slots[0].pool;
        consecutive &= slots[i].index == slots[0].index + i;
    }
    if (writer->patch_pending)
        XPI_TRY(begin_patch(writer, slots[0].pool));
    /* Readers take a primitive's planes from the selected pool, even if it spans others. */
    XPI_TRY(xpi_dsf_select_pool(writer, slots[0].pool));

    if (consecutive && !cross) {
        XPI_TRY(xpi_dsf_put_command(writer, opcodes[primitive][2], 4, &out));
        xpi_store16(xpi_store16(out, slots[0].index), slots[0].index + (uint32_t)count);
        return XPSC_OK;
    }
    XPI_TRY(
        xpi_dsf_put_command(writer, opcodes[primitive][cross], 1 + count * (cross ? 4 : 2), &out));
    *out++ = (uint8_t)count;
    for (size_t i = 0; i < count; i++) {
        if (cross)
            out = xpi_store16(out, slots[i].pool);
        out = xpi_store16(out, slots[i].index);
    }
    return XPSC_OK;
}

/*
 * A list holds 255 vertices. Pieces of a strip overlap by two, and start at even places so that no
 * triangle turns over; pieces of a fan repeat its centre and one more.
 */
static xpsc_status draw_in_pieces(xpsc_dsf_writer *writer, xpsc_dsf_primitive primitive,
                                  xpi_dsf_slot *slots, size_t count)
{
    size_t piece = primitive == XPSC_DSF_STRIP ? XPI_DSF_MAX_LIST - 1 : XPI_DSF_MAX_LIST;
    size_t advance = primitive == XPSC_DSF_TRIANGLES ? piece : piece - 2;

    while (count > XPI_DSF_MAX_LIST) {
        XPI_TRY(draw(writer, primitive, slots, piece));
        if (primitive == XPSC_DSF_FAN)
            slots[advance] = slots[0];
        slots += advance;
        count -= advance;
    }
    return draw(writer, primitive, slots, count);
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
        xpsc_dsf_points vertex = {
            .count = 1,
            .planes = planes,
            .values = points->values ? points->values + i * planes : NULL,
            .raw = points->raw ? points->raw + i * planes : NULL,
            .pool = xpi_dsf_pool_of(points, i),
        };
        XPI_TRY(xpi_dsf_round(writer, &vertex_plan, &vertex, writer->words.items + i * planes,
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
    if (count == 0) {
        XPI_TRY(empty_pool(writer, &first));
        return draw(writer, item->primitive, &first, 0);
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
        return draw(writer, item->primitive, slots, count);
    }
    for (size_t i = 0; i < count; i++)
        XPI_TRY(xpi_dsf_store_shared(writer, families[i], words + i * planes, &slots[i]));
    return draw_in_pieces(writer, item->primitive, slots, count);
}
