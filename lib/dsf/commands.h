/* Walking a tile's command stream, with every operand checked against its pools and tables. */
#ifndef XPI_DSF_COMMANDS_H
#define XPI_DSF_COMMANDS_H

#include "dsf/tile.h"

/* What a command does, whichever opcode it has. */
typedef enum xpi_dsf_action {
    XPI_DO_STATE, /* Only changes the walk's state. */
    XPI_DO_FILTER,
    XPI_DO_COMMENT,
    XPI_DO_OBJECTS,
    XPI_DO_ROAD,
    XPI_DO_POLYGON,
    XPI_DO_PATCH,
    XPI_DO_PRIMITIVE
} xpi_dsf_action;

/* Some points: a range, or a list that is still in the file. */
typedef struct xpi_dsf_run {
    const uint8_t *list; /* NULL for a range. */
    uint32_t count;
    uint32_t base; /* The start of a range, or what is added to each index of a list. */
    enum {
        XPI_LIST16,
        XPI_LIST32,
        XPI_LIST_CROSS /* Pairs of a 16-bit pool and a 16-bit index. */
    } form;
} xpi_dsf_run;

typedef struct xpi_dsf_command {
    xpi_dsf_opcode opcode;
    xpi_dsf_action action;
    const uint8_t *start, *end;
    xpi_dsf_stored_pool *pool; /* Of its first point, and not yet decoded. */
    uint32_t parameter;        /* Of a polygon. */
    xpsc_text comment;
    size_t point_count;
    size_t run_count; /* A polygon has one run for each winding; others have one. */
    xpi_dsf_run runs[XPI_DSF_MAX_LIST];
} xpi_dsf_command;

typedef struct xpi_dsf_patch {
    const xpi_dsf_stored_pool *pool; /* NULL before the first patch. */
    uint32_t definition, flags;
    float lod_near, lod_far;
} xpi_dsf_patch;

typedef struct xpi_dsf_walk {
    xpi_dsf_tile *tile;
    const uint8_t *next, *end;
    uint64_t work; /* Commands and points since progress was last reported. */
    uint64_t most_points, most_words;

    uint32_t pool, definition, subtype, junction_offset;
    bool has_pool, has_definition, has_subtype, has_junction_offset;
    int32_t filter;
    bool above_ground;
    xpi_dsf_patch patch;
    xpi_dsf_command command; /* The one last taken. */
} xpi_dsf_walk;

void xpi_dsf_walk_begin(xpi_dsf_walk *walk, xpi_dsf_tile *tile);

/* Take the next command, or give XPSC_END. */
xpsc_status xpi_dsf_walk_next(xpi_dsf_walk *walk, xpsc_error *err);

static inline xpi_place xpi_dsf_walk_place(const xpi_dsf_walk *walk)
{
    return xpi_dsf_place(walk->tile, walk->tile->commands, walk->command.start);
}

/* The place in its pool of a run's point. */
XPI_INLINE uint32_t xpi_dsf_run_index(const xpi_dsf_run *run, size_t point)
{
    if (!run->list)
        return run->base + (uint32_t)point;
    if (run->form == XPI_LIST16)
        return run->base + xpi_load16(run->list + 2 * point);
    return run->form == XPI_LIST32 ? xpi_load32(run->list + 4 * point)
                                   : xpi_load16(run->list + 4 * point + 2);
}

/* The number of the pool that a point of a list across pools is in. */
XPI_INLINE uint32_t xpi_dsf_run_pool(const xpi_dsf_run *run, size_t point)
{
    return xpi_load16(run->list + 4 * point);
}

/* Copy the integers of some of a run's points from a decoded pool, and give the copy's end. */
XPI_INLINE uint32_t *xpi_dsf_copy_run(const xpi_dsf_stored_pool *pool, const xpi_dsf_run *run,
                                      size_t first, size_t count, uint32_t *out)
{
    for (size_t point = first; point < first + count; point++)
        out = xpi_dsf_copy_point(pool, xpi_dsf_run_index(run, point), out);
    return out;
}

/* The same for all the points of a command that has one pool. */
static inline void xpi_dsf_copy_command(const xpi_dsf_command *command, uint32_t *out)
{
    for (const xpi_dsf_run *run = command->runs; run < command->runs + command->run_count; run++)
        out = xpi_dsf_copy_run(command->pool, run, 0, run->count, out);
}

static inline xpsc_dsf_primitive xpi_dsf_primitive_of(xpi_dsf_opcode opcode)
{
    return (xpsc_dsf_primitive)((opcode - XPI_OP_TRIANGLES) / 3);
}

static inline size_t xpi_dsf_triangle_count(xpsc_dsf_primitive primitive, size_t vertices)
{
    return primitive == XPSC_DSF_TRIANGLES || vertices < 3 ? vertices / 3 : vertices - 2;
}

#endif
