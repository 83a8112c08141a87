/* Encoding commands. */
#include "dsf/emit.h"

xpi_emitter xpi_emitter_new(const xpsc_context *context)
{
    return (xpi_emitter){.context = context,
                         .pool = -1,
                         .definition = -1,
                         .subtype = -1,
                         .junction_offset = UINT32_MAX,
                         .objects.stop = SIZE_MAX};
}

/* Append the low 1, 2 or 4 bytes of a number. */
XPI_INLINE void put(xpi_emitter *emitter, uint32_t number, size_t size)
{
    xpi_bytes *bytes = &emitter->bytes;

    if (XPI_RESERVE(emitter->context, *bytes, bytes->count + 4, NULL) != XPSC_OK) {
        emitter->out_of_memory = true;
        return;
    }
    xpi_store32((uint8_t *)bytes->items + bytes->count, number);
    bytes->count += size;
}

static void put_command(xpi_emitter *emitter, uint32_t opcode, uint32_t operand, size_t size)
{
    put(emitter, opcode, 1);
    put(emitter, operand, size);
}

/* The shortest of three commands whose first operand has 8, 16 or 32 bits. */
static void put_sized(xpi_emitter *emitter, xpi_dsf_opcode shortest, uint32_t operand)
{
    unsigned form = (unsigned)(operand > UINT8_MAX) + (operand > UINT16_MAX);
    put_command(emitter, shortest + form, operand, (size_t)1 << form);
}

static void put_range(xpi_emitter *emitter, uint32_t opcode, uint32_t first, uint32_t end)
{
    put_command(emitter, opcode, first, 2);
    put(emitter, end, 2);
}

void xpi_emit_bytes(xpi_emitter *emitter, const void *commands, size_t size)
{
    if (xpi_bytes_append(emitter->context, &emitter->bytes, commands, size, NULL) != XPSC_OK)
        emitter->out_of_memory = true;
}

void xpi_emit_pool(xpi_emitter *emitter, uint32_t pool)
{
    if (emitter->pool != pool)
        put_command(emitter, XPI_OP_POOL, pool, 2);
    emitter->pool = pool;
}

void xpi_emit_definition(xpi_emitter *emitter, uint32_t definition)
{
    if (emitter->definition != definition)
        put_sized(emitter, XPI_OP_DEFINITION8, definition);
    emitter->definition = definition;
}

void xpi_emit_subtype(xpi_emitter *emitter, uint32_t subtype)
{
    if (emitter->subtype != subtype)
        put_command(emitter, XPI_OP_SUBTYPE, subtype, 1);
    emitter->subtype = subtype;
}

void xpi_emit_comment(xpi_emitter *emitter, xpsc_text comment)
{
    put_sized(emitter, XPI_OP_COMMENT8, (uint32_t)comment.size);
    xpi_emit_bytes(emitter, comment.data, comment.size);
}

void xpi_emit_setting(xpi_emitter *emitter, uint32_t type, int32_t value)
{
    put_sized(emitter, XPI_OP_COMMENT8, XPI_DSF_SETTING_SIZE);
    put(emitter, type, 2);
    put(emitter, (uint32_t)value, 4);
}

void xpi_emit_objects(xpi_emitter *emitter, uint32_t first, uint32_t end)
{
    if (emitter->objects.stop == emitter->bytes.count && emitter->objects.end == first) {
        emitter->bytes.count = emitter->objects.start;
        first = emitter->objects.first;
    }
    emitter->objects.start = emitter->bytes.count;
    if (end == first + 1)
        put_command(emitter, XPI_OP_OBJECT, first, 2);
    else
        put_range(emitter, XPI_OP_OBJECT_RANGE, first, end);
    emitter->objects.stop = emitter->bytes.count;
    emitter->objects.first = first;
    emitter->objects.end = end;
}

void xpi_emit_polygon(xpi_emitter *emitter, uint32_t parameter, uint32_t first,
                      const uint32_t *windings, size_t count)
{
    put_command(emitter, count == 1 ? XPI_OP_POLYGON_RANGE : XPI_OP_NESTED_RANGE, parameter, 2);
    if (count != 1)
        put(emitter, (uint32_t)count, 1);
    put(emitter, first, 2);
    for (size_t i = 0; i < count; i++)
        put(emitter, first += windings[i], 2);
}

void xpi_emit_junction_offset(xpi_emitter *emitter, uint32_t offset)
{
    put_command(emitter, XPI_OP_JUNCTION_OFFSET, offset, 4);
    emitter->junction_offset = offset;
}

void xpi_emit_road_range(xpi_emitter *emitter, uint32_t first, uint32_t end)
{
    uint32_t offset = emitter->junction_offset;
    put_range(emitter, XPI_OP_ROAD_RANGE, first - offset, end - offset);
}

void xpi_emit_road_list(xpi_emitter *emitter, const uint32_t *indices, size_t count, bool wide)
{
    put_command(emitter, wide ? XPI_OP_ROAD32 : XPI_OP_ROAD, (uint32_t)count, 1);
    for (size_t i = 0; i < count; i++)
        put(emitter, indices[i] - (wide ? 0 : emitter->junction_offset), wide ? 4 : 2);
}

void xpi_emit_patch(xpi_emitter *emitter, xpi_dsf_patch_style style)
{
    if (!emitter->has_style || style.lod_near != emitter->style.lod_near ||
        style.lod_far != emitter->style.lod_far) {
        uint8_t command[10] = {XPI_OP_PATCH_FLAGS_LOD, (uint8_t)style.flags};
        xpi_store_float(xpi_store_float(command + 2, style.lod_near), style.lod_far);
        xpi_emit_bytes(emitter, command, sizeof command);
    } else if (style.flags != emitter->style.flags) {
        put_command(emitter, XPI_OP_PATCH_FLAGS, style.flags, 1);
    } else {
        put(emitter, XPI_OP_PATCH, 1);
    }
    emitter->style = style;
    emitter->has_style = true;
}

void xpi_emit_primitive(xpi_emitter *emitter, xpsc_dsf_primitive primitive,
                        const xpi_dsf_slot *slots, size_t count, bool spanning)
{
    uint32_t shift = 3 * (uint32_t)primitive;
    bool in_a_row = count > 0;

    for (size_t i = 1; i < count; i++) {
        spanning |= slots[i].pool != slots[0].pool;
        in_a_row &= slots[i].index == slots[0].index + i;
    }
    if (in_a_row && !spanning) {
        put_range(emitter, XPI_OP_TRIANGLES_RANGE + shift, slots[0].index,
                  slots[0].index + (uint32_t)count);
        return;
    }
    put_command(emitter, (spanning ? XPI_OP_TRIANGLES_CROSS : XPI_OP_TRIANGLES) + shift,
                (uint32_t)count, 1);
    for (size_t i = 0; i < count; i++) {
        if (spanning)
            put(emitter, slots[i].pool, 2);
        put(emitter, slots[i].index, 2);
    }
}
