/*
 * Edit a tile: drop its lamps, turn its hangars round, add a mast, set a property and an exclusion,
 * and take the elevation raster from another tile. All else keeps its stored integers.
 *
 * Usage: 05-edit-tile IN DONOR OUT
 */
#include <stdlib.h>
#include <string.h>
#include <xpsc/xpsc.h>

static xpsc_error err;

/* Gives false at the end of a tile. */
static bool check(xpsc_status status)
{
    if (status != XPSC_OK && status != XPSC_END) {
        fprintf(stderr, "%s: %s; %s\n", err.file, err.message, err.remedy);
        exit(1);
    }
    return status == XPSC_OK;
}

typedef void item_fn(xpsc_dsf_writer *writer, const xpsc_dsf_item *item);

static void for_each_item(const char *path, xpsc_dsf_writer *writer, item_fn *visit)
{
    xpsc_source *source;
    xpsc_dsf_reader *reader;
    const xpsc_dsf_item *item;

    check(xpsc_source_open(NULL, path, &source, &err));
    check(xpsc_dsf_reader_new(source, NULL, &reader, &err));
    while (check(xpsc_dsf_next(reader, &item, &err)))
        visit(writer, item);
    xpsc_dsf_reader_free(reader);
    xpsc_source_free(source);
}

static void edit(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    bool object = item->kind == XPSC_DSF_OBJECT && item->points.planes <= 4;
    xpsc_dsf_item changed = *item;
    double values[4];

    if (object && xpsc_text_is(item->name, "objects/lamp.obj"))
        return;
    if (object && xpsc_text_is(item->name, "objects/hangar.obj")) {
        /* Only the value that differs from its integer is rounded anew. */
        memcpy(values, item->points.values, item->points.planes * sizeof *values);
        values[2] += 180;
        changed.points.values = values;
    }
    check(xpsc_dsf_write(writer, &changed, &err));
}

static void take_elevation(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    if (item->kind == XPSC_DSF_RASTER && xpsc_text_is(item->name, "elevation"))
        check(xpsc_dsf_write(writer, item, &err));
}

int main(int argc, char **argv)
{
    xpsc_sink *sink;
    xpsc_dsf_writer *writer;

    if (argc != 4)
        return 2;
    /* Nothing is replaced until the commit, so OUT may be IN. */
    check(xpsc_sink_create(NULL, argv[3], XPSC_EXISTING_REPLACE, &sink, &err));
    check(xpsc_dsf_writer_new(sink, NULL, &writer, &err));
    for_each_item(argv[1], writer, edit);
    for_each_item(argv[2], writer, take_elevation);

    /* The tile may have ended under an airport's filter. */
    xpsc_dsf_item no_filter = {.size = sizeof no_filter, .kind = XPSC_DSF_FILTER, .filter = -1};
    const double place[] = {-8.5, 47.5, 0, 12}; /* Longitude, latitude, heading, height. */
    xpsc_dsf_item mast = {
        .size = sizeof mast,
        .kind = XPSC_DSF_OBJECT,
        .name = xpsc_text_of("objects/mast.obj"),
        .height = XPSC_DSF_AGL,
        .points = {.count = 1, .planes = 4, .values = place},
    };
    check(xpsc_dsf_write(writer, &no_filter, &err));
    check(xpsc_dsf_write(writer, &mast, &err));
    check(xpsc_dsf_set_property(writer, "sim/creation_agent", "05-edit-tile", &err));
    check(xpsc_dsf_exclude(writer, "obj", (xpsc_point){-8.51, 47.49}, (xpsc_point){-8.49, 47.51},
                           &err));

    check(xpsc_dsf_writer_finish(writer, NULL, &err));
    check(xpsc_sink_commit(sink, &err));
    xpsc_dsf_writer_free(writer);
    xpsc_sink_free(sink);
    return 0;
}
