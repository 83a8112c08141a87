/*
 * Encoding commands. The writer, the migration and the optimiser each decide where points lie, and
 * all spell their commands through this.
 */
#ifndef XPI_DSF_EMIT_H
#define XPI_DSF_EMIT_H

#include "base/memory.h"
#include "dsf/format.h"

/* Where a point lies. */
typedef struct xpi_dsf_slot {
    uint32_t pool, index;
} xpi_dsf_slot;

typedef struct xpi_dsf_patch_style {
    uint32_t flags;
    float lod_near, lod_far;
} xpi_dsf_patch_style;

/* It ends with xpi_free(context, emitter.bytes.items). */
typedef struct xpi_emitter {
    const xpsc_context *context;
    xpi_bytes bytes;
    bool out_of_memory; /* Then `bytes` are of no use. */

    /* What a reader of `bytes` would have selected, or -1. */
    int64_t pool, definition, subtype;
    uint32_t junction_offset;
    bool has_style;
    xpi_dsf_patch_style style;

    /* The last object command, which the next objects may extend. */
    struct {
        size_t start, stop;
        uint32_t first, end;
    } objects;
} xpi_emitter;

xpi_emitter xpi_emitter_new(const xpsc_context *context);

static inline xpsc_status xpi_emitter_status(const xpi_emitter *emitter, xpsc_error *err)
{
    return emitter->out_of_memory ? xpi_fail_memory(err) : XPSC_OK;
}

/* Commands that are encoded already. What they select is not noticed. */
void xpi_emit_bytes(xpi_emitter *emitter, const void *commands, size_t size);

/* These three write nothing if the value is already selected. */
void xpi_emit_pool(xpi_emitter *emitter, uint32_t pool);
void xpi_emit_definition(xpi_emitter *emitter, uint32_t definition);
void xpi_emit_subtype(xpi_emitter *emitter, uint32_t subtype);

void xpi_emit_comment(xpi_emitter *emitter, xpsc_text comment);
void xpi_emit_setting(xpi_emitter *emitter, uint32_t type, int32_t value);
void xpi_emit_objects(xpi_emitter *emitter, uint32_t first, uint32_t end);
/* `windings` are counts of points, which lie in a row from `first`. */
void xpi_emit_polygon(xpi_emitter *emitter, uint32_t parameter, uint32_t first,
                      const uint32_t *windings, size_t count);

void xpi_emit_junction_offset(xpi_emitter *emitter, uint32_t offset);
/* Whether the junction offset lets a road command name the points from `low` to `high`. */
static inline bool xpi_emitter_reaches(const xpi_emitter *emitter, uint32_t low, uint32_t high)
{
    return low >= emitter->junction_offset && high - emitter->junction_offset <= UINT16_MAX;
}
void xpi_emit_road_range(xpi_emitter *emitter, uint32_t first, uint32_t end);
/* A `wide` list does not use the junction offset. */
void xpi_emit_road_list(xpi_emitter *emitter, const uint32_t *indices, size_t count, bool wide);

void xpi_emit_patch(xpi_emitter *emitter, xpi_dsf_patch_style style);
/*
 * The shortest command for vertices that are a range or number at most 255. Unless they span pools,
 * theirs is the selected one. With `spanning`, they are written as if they did.
 */
void xpi_emit_primitive(xpi_emitter *emitter, xpsc_dsf_primitive primitive,
                        const xpi_dsf_slot *slots, size_t count, bool spanning);

#endif
