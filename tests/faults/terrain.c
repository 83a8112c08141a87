/* Faults in reading and writing terrain. */
#include "cases.h"

#include "trial.h"
#include <xpsc/terrain.h>

static xpsc_status find_elevations(trial *on, xpsc_terrain *terrain)
{
    /* So many that they are sorted first. */
    static const xpsc_point positions[1 << 14] = {{-8.75, 47.5}, {-8.25, 47.75}};
    static double metres[COUNT_OF(positions)];

    TRY(xpsc_terrain_elevations(terrain, positions, COUNT_OF(positions), metres, on->err));
    return note(on, metres, 2 * sizeof *metres);
}

static xpsc_status copy_patches(trial *on, xpsc_terrain *terrain)
{
    const xpsc_terrain_patch *patch;

    TRY(xpsc_dsf_writer_new(on->sink, NULL, &on->dsf_writer, on->err));
    TRY(xpsc_dsf_set_tile(on->dsf_writer, -9, 47, on->err));
    for (size_t i = 0; i < xpsc_terrain_patch_count(terrain); i++) {
        TRY(xpsc_terrain_get_patch(terrain, i, &patch, on->err));
        TRY(xpsc_dsf_write_patch(on->dsf_writer, patch, on->err));
    }
    return xpsc_dsf_writer_finish(on->dsf_writer, NULL, on->err);
}

static xpsc_status copy_raster(trial *on, xpsc_terrain *terrain)
{
    on->spoils = true;
    return xpsc_dsf_set_rasters(on->sources[1], on->sink, xpsc_terrain_raster(terrain, 0), 1, NULL,
                                on->err);
}

static xpsc_status use_terrain(trial *on)
{
    static xpsc_status (*const uses[])(trial *, xpsc_terrain *) = {find_elevations, copy_patches,
                                                                   copy_raster};
    xpsc_terrain *terrain;

    TRY(xpsc_terrain_load(on->sources[0], NULL, &terrain, on->err));
    xpsc_status status = uses[on->variant](on, terrain);
    xpsc_terrain_free(terrain);
    return status;
}

static const operation operations[] = {
    {"find elevations", use_terrain, {TILE_TERRAIN}, 0, 0},
    {"copy patches", use_terrain, {TILE_TERRAIN}, 1, 0},
    {"copy a raster", use_terrain, {TILE_TERRAIN, TILE}, 2, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *terrain_case(void)
{
    TCase *tests = tcase_create("terrain");
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}
