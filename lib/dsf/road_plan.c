/* Planning a road migration, command by command. */
#include "dsf/road_plan.h"
#include "base/context.h"
#include "base/number.h"
#include "dsf/commands.h"
#include "dsf/roads.h"
#include <math.h>

typedef struct planner {
    xpi_road_plan *plan;
    xpsc_encoding encoding;
    xpi_dsf_migration *summary;
    xpi_dsf_walk walk;
    xpsc_dsf_item road; /* All of the current command, which may pass through junctions. */
    XPI_ARRAY(uint32_t) raw;
    XPI_ARRAY(xpi_point_edit) wanted; /* For each of its points. */
} planner;

static xpsc_status gather_road(planner *self, xpsc_error *err)
{
    xpi_dsf_tile *tile = self->plan->tile;
    const xpi_dsf_command *command = &self->walk.command;
    const xpsc_dsf_pool *pool = &command->pool->pool;
    size_t count = command->point_count;
    XPI_TRY(xpi_dsf_use_pool(tile, command->pool, err));
    XPI_TRY(XPI_RESERVE(tile->context, self->raw, count * pool->planes, err));
    XPI_TRY(XPI_RESERVE(tile->context, self->wanted, count, err));
    xpi_dsf_copy_command(command, self->raw.items);
    for (size_t point = 0; point < count; point++)
        self->wanted.items[point] = (xpi_point_edit){.fate = XPI_POINT_KEPT};
    self->road.offset = xpi_dsf_offset(tile, command->start);
    self->road.points = (xpsc_dsf_points){
        .count = count, .planes = pool->planes, .raw = self->raw.items, .pool = pool};
    return xpi_dsf_draped(tile, self->walk.definition, &self->road.draped, err);
}

/* The integers of levels 0 and 1, in a pool that can hold the marks of both encodings. */
static xpsc_status find_levels(const planner *self, uint32_t levels[2], xpsc_error *err)
{
    const xpsc_dsf_scale *scales = self->road.points.pool->scales;
    bool fits = scales[XPI_ROAD_ID].scale == 0;
    for (int level = 0; level < 2 && fits; level++)
        fits = xpi_dsf_quantise(scales[XPI_ROAD_ELEVATION], 32, level, &levels[level]) &&
               fabs(xpi_dsf_value(scales[XPI_ROAD_ELEVATION], 32, levels[level]) - level) <=
                   XPI_ROAD_LEVEL_SLACK;
    if (fits)
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_dsf_walk_place(&self->walk), "road-scales",
                    "write the tile again with the usual scales for roads",
                    "the scales of road pool %" PRIu32
                    " cannot mark a control in the other encoding",
                    self->road.points.pool->index);
}

static xpi_point_edit replacement(const uint32_t position[2], uint32_t elevation, uint32_t id)
{
    return (xpi_point_edit){XPI_POINT_REPLACED, .words = {position[0], position[1], elevation, id}};
}

static xpsc_status check_convertible(const planner *self, const xpi_road_piece *piece,
                                     xpsc_error *err)
{
    if (!self->road.draped)
        return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_dsf_walk_place(&self->walk),
                        XPI_DSF_ABSOLUTE_CURVE,
                        "give a tolerance, to flatten such curves into lines",
                        "a curved road at absolute heights has no legacy form");
    /* A level is about to be overwritten, so it must not be a height that is merely near 1. */
    for (size_t point = piece->from + 1; point < piece->to && !piece->vc; point++) {
        double elevation = xpi_dsf_point_value(&self->road.points, point, XPI_ROAD_ELEVATION);
        if (fabs(elevation - 1) > XPI_ROAD_LEVEL_SLACK)
            return xpi_fail(err, XPSC_E_DATA, xpi_dsf_walk_place(&self->walk), "bad-road-controls",
                            "repair the road, or say that its network is not draped",
                            "a point of a draped road is at level %s, which is neither 0 nor 1",
                            xpi_number(elevation, 3).text);
    }
    return XPSC_OK;
}

static xpsc_status convert_piece(planner *self, const xpi_road_piece *piece, xpsc_error *err)
{
    uint32_t levels[2];
    XPI_TRY(check_convertible(self, piece, err));
    XPI_TRY(find_levels(self, levels, err));
    xpi_point_edit *edits = self->wanted.items + piece->from + 1;
    uint32_t id = piece->vc ? 0 : XPSC_DSF_CONTROL_ID;
    /* A quadratic keeps its level 1 in both encodings. In V/C, that is what marks it. */
    uint32_t mark =
        self->raw.items[(piece->from + 1) * self->road.points.planes + XPI_ROAD_ELEVATION];

    if (!piece->quadratic) {
        for (int side = 0; side < 2; side++)
            edits[side] = replacement(piece->controls[side], levels[piece->vc], id);
    } else if (piece->vc) {
        edits[0] = replacement(piece->lowered, mark, id);
        edits[1].fate = XPI_POINT_DROPPED;
        self->summary->lowered++;
    } else {
        edits[0] = replacement(piece->controls[0], mark, id);
        edits[0].fate = XPI_POINT_DOUBLED;
        memcpy(edits[0].second, piece->controls[1], sizeof edits[0].second);
        self->summary->raised++;
    }
    return XPSC_OK;
}

/* Fill `wanted`, and count the chains. `*changed` tells whether any of them changes. */
static xpsc_status convert_road(planner *self, bool *changed, xpsc_error *err)
{
    xpi_dsf_migration *summary = self->summary;
    size_t count = self->road.points.count;
    bool chain_changed = false;
    summary->chains += count == 1;
    summary->points_before += count;
    for (size_t at = 0; at + 1 < count;) {
        xpi_road_piece piece;
        XPI_TRY(xpi_road_piece_at(&self->road, at, self->plan->tile->name, &piece, err));
        if (xpi_road_piece_is_curved(&piece) && piece.vc != (self->encoding == XPSC_ENCODING_VC)) {
            XPI_TRY(convert_piece(self, &piece, err));
            *changed = chain_changed = true;
        }
        at = piece.to;
        if (at + 1 == count || xpi_road_role_of(&self->road, at) == XPI_ROAD_JUNCTION) {
            summary->chains++;
            summary->chains_changed += chain_changed;
            summary->points_before += at + 1 < count;
            chain_changed = false;
        }
    }
    return XPSC_OK;
}

/* Gives false if an earlier use of one of the points wants something else of it. */
static bool edit_in_place(const planner *self, xpi_pool_plan *pool)
{
    const xpi_dsf_run *run = &self->walk.command.runs[0];
    for (size_t point = 0; point < run->count; point++) {
        xpi_point_edit *edit = &pool->edits.items[xpi_dsf_run_index(run, point)];
        if (edit->fate == XPI_POINT_UNUSED)
            *edit = self->wanted.items[point];
        else if (memcmp(edit, &self->wanted.items[point], sizeof *edit) != 0)
            return false;
    }
    return true;
}

/* Whether a list gets too long, and its points do not lie so that it could become a range. */
static bool outgrows_list(const planner *self)
{
    const xpi_dsf_run *run = &self->walk.command.runs[0];
    size_t size = 0;
    bool in_a_row = true;
    for (size_t point = 0; run->list && point < run->count; point++) {
        size += xpi_point_edit_size(&self->wanted.items[point]);
        in_a_row = in_a_row && xpi_dsf_run_index(run, point) == xpi_dsf_run_index(run, 0) + point;
    }
    return size > XPI_DSF_MAX_LIST && !in_a_row;
}

static xpsc_status move_road(planner *self, xpi_pool_plan *pool, xpsc_error *err)
{
    const xpsc_context *context = self->plan->tile->context;
    const xpi_dsf_run *run = &self->walk.command.runs[0];
    uint64_t count = (uint64_t)pool->edits.count + run->count;
    if (count > UINT32_MAX ||
        count * self->road.points.planes * 4 > xpi_limit(context, XPSC_LIMIT_POOL))
        return xpi_fail_limit(context, XPSC_LIMIT_POOL, xpi_dsf_walk_place(&self->walk), err);
    xpi_moved_road moved = {self->walk.command.start, (uint32_t)pool->edits.count};
    XPI_TRY(XPI_PUSH(context, self->plan->moved, moved, err));
    for (size_t point = 0; point < run->count; point++) {
        XPI_TRY(XPI_PUSH(context, pool->edits, self->wanted.items[point], err));
        XPI_TRY(XPI_PUSH(context, pool->copies, xpi_dsf_run_index(run, point), err));
    }
    return XPSC_OK;
}

static xpsc_status plan_road(planner *self, xpsc_error *err)
{
    const xpsc_dsf_pool *stored = &self->walk.command.pool->pool;
    xpi_pool_plan *pool = &self->plan->pools[stored->index];
    XPI_TRY(gather_road(self, err));
    XPI_TRY(convert_road(self, &pool->changed, err));
    self->plan->changed = self->plan->changed || pool->changed;
    if (!pool->edits.items) {
        XPI_TRY(XPI_RESERVE(self->plan->tile->context, pool->edits, stored->count, err));
        memset(pool->edits.items, 0, stored->count * sizeof *pool->edits.items);
        pool->edits.count = stored->count;
    }
    if (outgrows_list(self) || !edit_in_place(self, pool))
        return move_road(self, pool, err);
    return XPSC_OK;
}

xpsc_status xpi_road_plan_make(xpi_road_plan *plan, xpi_dsf_tile *tile, xpsc_encoding encoding,
                               xpi_dsf_migration *summary, xpsc_error *err)
{
    *plan = (xpi_road_plan){.tile = tile};
    plan->pools =
        xpi_alloc_zeroed(tile->context, tile->pools[XPI_DSF_WIDE].count, sizeof *plan->pools);
    if (!plan->pools)
        return xpi_fail_memory(err);

    planner self = {.plan = plan, .encoding = encoding, .summary = summary};
    xpsc_status status = XPSC_OK;
    xpi_dsf_walk_begin(&self.walk, tile);
    while (status == XPSC_OK && (status = xpi_dsf_walk_next(&self.walk, err)) == XPSC_OK) {
        if (self.walk.command.action == XPI_DO_ROAD && self.walk.command.point_count > 0)
            status = plan_road(&self, err);
    }
    summary->points_after = summary->points_before + summary->raised - summary->lowered;
    xpi_free(tile->context, self.raw.items);
    xpi_free(tile->context, self.wanted.items);
    return status == XPSC_END ? XPSC_OK : status;
}

void xpi_road_plan_free(xpi_road_plan *plan)
{
    const xpi_dsf_tile *tile = plan->tile;
    for (size_t index = 0; plan->pools && index < tile->pools[XPI_DSF_WIDE].count; index++) {
        xpi_free(tile->context, plan->pools[index].edits.items);
        xpi_free(tile->context, plan->pools[index].copies.items);
    }
    xpi_free(tile->context, plan->pools);
    xpi_free(tile->context, plan->moved.items);
}
