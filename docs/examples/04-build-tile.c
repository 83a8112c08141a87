/* Build an overlay from nothing: an object, a curved apron and a road. Usage: 04-build-tile OUT */
#include <stdlib.h>
#include <xpsc/xpsc.h>

static xpsc_error err;

static void check(xpsc_status status)
{
    if (status != XPSC_OK) {
        fprintf(stderr, "%s: %s; %s\n", err.file, err.message, err.remedy);
        exit(1);
    }
}

/* Items name their definitions, and the writer makes the tables. */
static xpsc_dsf_item new_item(xpsc_dsf_kind kind, const char *definition)
{
    return (xpsc_dsf_item){
        .size = sizeof(xpsc_dsf_item), .kind = kind, .name = xpsc_text_of(definition)};
}

static void write_drawing(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                          xpsc_path_builder *drawing)
{
    const xpsc_path *paths;
    size_t count;

    check(xpsc_path_builder_paths(drawing, &paths, &count, &err));
    check(xpsc_dsf_write_paths(writer, item, paths, NULL, count, XPSC_ENCODING_LEGACY, &err));
    xpsc_path_builder_clear(drawing);
}

int main(int argc, char **argv)
{
    xpsc_sink *sink;
    xpsc_dsf_writer *writer;
    xpsc_path_builder *drawing;

    if (argc != 2)
        return 2;
    check(xpsc_sink_create(NULL, argv[1], XPSC_EXISTING_REFUSE, &sink, &err));
    check(xpsc_dsf_writer_new(sink, NULL, &writer, &err));
    check(xpsc_path_builder_new(NULL, &drawing, &err));
    check(xpsc_dsf_set_tile(writer, -9, 47, &err));
    check(xpsc_dsf_set_property(writer, "sim/overlay", "1", &err));

    const double place[] = {-8.249, 47.751, 90}; /* Longitude, latitude, heading. */
    xpsc_dsf_item hut = new_item(XPSC_DSF_OBJECT, "objects/hut.obj");
    hut.points = (xpsc_dsf_points){.count = 1, .planes = 3, .values = place};
    check(xpsc_dsf_write(writer, &hut, &err));

    xpsc_dsf_item apron = new_item(XPSC_DSF_POLYGON, "ground/concrete.pol");
    xpsc_path_move_to(drawing, (xpsc_point){-8.250, 47.750});
    xpsc_path_line_to(drawing, (xpsc_point){-8.248, 47.750});
    xpsc_path_curve_to(drawing, (xpsc_point){-8.248, 47.752}, (xpsc_point){-8.250, 47.752},
                       (xpsc_point){-8.250, 47.750});
    xpsc_path_close(drawing);
    write_drawing(writer, &apron, drawing);

    /* Two chains. Ends that share a position get one junction. */
    xpsc_dsf_item road = new_item(XPSC_DSF_ROAD, "lib/g10/roads.net");
    road.subtype = 40;
    road.draped = true;
    xpsc_path_move_to(drawing, (xpsc_point){-8.249, 47.750});
    xpsc_path_line_to(drawing, (xpsc_point){-8.249, 47.749});
    xpsc_path_move_to(drawing, (xpsc_point){-8.249, 47.749});
    xpsc_path_curve_to(drawing, (xpsc_point){-8.249, 47.747}, (xpsc_point){-8.246, 47.748},
                       (xpsc_point){-8.245, 47.746});
    write_drawing(writer, &road, drawing);

    xpsc_dsf_write_report report = {.size = sizeof report};
    check(xpsc_dsf_writer_finish(writer, &report, &err));
    check(xpsc_sink_commit(sink, &err));
    printf("rounding moved no point more than %.3f m\n", report.position_error);

    xpsc_path_builder_free(drawing);
    xpsc_dsf_writer_free(writer);
    xpsc_sink_free(sink);
    return 0;
}
