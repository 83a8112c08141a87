/* Faults in the feature writer. */
#include "cases.h"

#include "support/converting.h"
#include "trial.h"
#include <xpsc/feature_write.h>

/* A forest with a hole, a road and an exclusion, each across a corner of four tiles. */
static xpsc_status write_across_borders(trial *on, xpsc_feature_writer *writer)
{
    static const char *const properties[][2] = {
        {"definition", "a.for"}, {"definition", "lib/g10/roads.net"}, {"excludes", "obj"}};
    static const xpsc_path_point points[] = {{.x = -0.01, .y = -0.01},   {.x = 0.01, .y = -0.01},
                                             {.x = 0.001, .y = 0.01},    {.x = -0.001, .y = -0.002},
                                             {.x = -0.002, .y = -0.001}, {.x = 0, .y = -0.001}};
    const xpsc_path rings[] = {{points, 3, true}, {points + 3, 3, true}};
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        xpsc_feature feature = {.size = sizeof feature,
                                .kind = i == 2 ? XPSC_FEATURE_EXCLUSION : XPSC_FEATURE_OTHER,
                                .geometry = i == 1 ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA,
                                .paths = rings,
                                .path_count = i ? 1 : 2};
        TRY(xpsc_feature_writer_set(writer, properties[i][0], properties[i][1], on->err));
        TRY(xpsc_feature_write(writer, &feature, NULL, on->err));
    }
    return XPSC_OK;
}

static xpsc_status build_pack(trial *on)
{
    char folder[4096];
    xpsc_feature_writer *writer;
    snprintf(folder, sizeof folder, "%s/Pack", on->folder);
    TRY(xpsc_feature_writer_new_pack(on->context, folder, XPSC_COMPRESSION_NONE,
                                     OPTIONS(.straight = true), &writer, on->err));
    xpsc_status status = on->variant ? xpsc_feature_writer_import(writer, on->sources[0], on->err)
                                     : write_across_borders(on, writer);
    if (status == XPSC_OK)
        status = xpsc_feature_writer_finish(writer, on->err);
    xpsc_feature_writer_free(writer);
    TRY(status);
    size_t files = remove_tree(folder);
    return note(on, &files, sizeof files);
}

static const operation operations[] = {
    {"cut features into a pack", build_pack, {NO_INPUT}, 0, 0},
    {"pack of apt.dat", build_pack, {APT}, 1, 0},
    {"pack of a tile", build_pack, {TILE}, 1, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *building_case(void)
{
    TCase *tests = tcase_create("building");
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}
