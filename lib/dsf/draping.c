/* Telling draped networks from those at absolute heights, which a tile does not record. */
#include "dsf/commands.h"
#include "dsf/roads.h"
#include <math.h>

xpsc_dsf_draping xpi_road_draping(xpsc_text name)
{
    if (xpsc_text_is(name, "lib/g10/roads.net") || xpsc_text_is(name, "lib/g10/roads_EU.net"))
        return XPSC_DSF_DRAPING_DRAPED;
    if (xpsc_text_is(name, "lib/g8/roads.net"))
        return XPSC_DSF_DRAPING_ABSOLUTE;
    return XPSC_DSF_DRAPING_GUESS;
}

/* Junctions are at small whole levels, and other points at 0 or, for one or two controls, 1. */
static bool looks_draped(const xpi_dsf_stored_pool *pool, const xpi_dsf_run *run)
{
    size_t controls = 0;
    for (size_t point = 0; point < run->count; point++) {
        uint32_t index = xpi_dsf_run_index(run, point);
        double elevation = xpi_dsf_pool_value(pool, index, XPI_ROAD_ELEVATION);
        double level = floor(elevation + 0.5);
        xpi_road_role role =
            xpi_road_role_from(xpi_dsf_pool_value(pool, index, XPI_ROAD_ID), elevation, true);
        controls = xpi_road_is_control(role) ? controls + 1 : 0;
        if (fabs(elevation - level) > XPI_ROAD_LEVEL_SLACK || level < 0 || controls > 2 ||
            level > (role == XPI_ROAD_JUNCTION ? XPI_ROAD_HIGHEST_LEVEL : 1))
            return false;
    }
    return true;
}

/* Clear the flag of each network without a known name whose elevations must be heights. */
static xpsc_status guess_by_elevations(xpi_dsf_tile *tile, bool *draped, xpsc_error *err)
{
    xpi_dsf_walk walk;
    xpsc_status status;
    xpi_dsf_walk_begin(&walk, tile);
    while ((status = xpi_dsf_walk_next(&walk, err)) == XPSC_OK) {
        if (walk.command.action != XPI_DO_ROAD || !draped[walk.definition] ||
            xpi_road_draping(tile->tables[XPSC_DSF_NETWORKS].items[walk.definition]) !=
                XPSC_DSF_DRAPING_GUESS)
            continue;
        XPI_TRY(xpi_dsf_use_pool(tile, walk.command.pool, err));
        draped[walk.definition] = looks_draped(walk.command.pool, &walk.command.runs[0]);
    }
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status guess(xpi_dsf_tile *tile, xpsc_error *err)
{
    const xpi_dsf_strings *networks = &tile->tables[XPSC_DSF_NETWORKS];
    bool *draped = xpi_arena_alloc(tile->context, &tile->arena, networks->count, sizeof *draped);
    if (!draped)
        return xpi_fail_memory(err);
    bool all_known = true;
    for (size_t network = 0; network < networks->count; network++) {
        xpsc_dsf_draping draping = xpi_road_draping(networks->items[network]);
        draped[network] = draping != XPSC_DSF_DRAPING_ABSOLUTE;
        all_known = all_known && draping != XPSC_DSF_DRAPING_GUESS;
    }
    if (!all_known)
        XPI_TRY(guess_by_elevations(tile, draped, err));
    tile->draped = draped;
    return XPSC_OK;
}

xpsc_status xpi_dsf_draped(xpi_dsf_tile *tile, uint32_t network, bool *draped, xpsc_error *err)
{
    if (tile->options.draping != XPSC_DSF_DRAPING_GUESS) {
        *draped = tile->options.draping == XPSC_DSF_DRAPING_DRAPED;
        return XPSC_OK;
    }
    if (!tile->draped)
        XPI_TRY(guess(tile, err));
    *draped = tile->draped[network];
    return XPSC_OK;
}
