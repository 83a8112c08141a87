/* Build a pack of forests, roads and buildings where four tiles meet. Usage: 12-build-pack FOLDER
 */
#include <stdlib.h>
#include <xpsc/feature_write.h>

static xpsc_error err;
static xpsc_feature_writer *writer;
static xpsc_path_builder *drawing;

static void check(xpsc_status status)
{
    if (status != XPSC_OK) {
        fprintf(stderr, "%s: %s; %s\n", err.file, err.message, err.remedy);
        exit(1);
    }
}

/* Thousandths of a degree from the corner of the four tiles. */
static xpsc_point at(double east, double north)
{
    return (xpsc_point){-8 + east / 1000, 48 + north / 1000};
}

static void draw_square(double east, double north, double side)
{
    xpsc_path_move_to(drawing, at(east, north));
    xpsc_path_line_to(drawing, at(east + side, north));
    xpsc_path_line_to(drawing, at(east + side, north + side));
    xpsc_path_line_to(drawing, at(east, north + side));
    xpsc_path_close(drawing);
}

static void write_drawing(xpsc_feature_kind kind, const char *name)
{
    xpsc_feature feature = {.size = sizeof feature, .kind = kind, .name = xpsc_text_of(name)};
    feature.geometry = kind == XPSC_FEATURE_ROAD ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA;
    check(xpsc_path_builder_paths(drawing, &feature.paths, &feature.path_count, &err));
    check(xpsc_feature_write(writer, &feature, NULL, &err));
    xpsc_path_builder_clear(drawing);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    check(xpsc_feature_writer_new_pack(NULL, argv[1], XPSC_COMPRESSION_NONE, NULL, &writer, &err));
    check(xpsc_path_builder_new(NULL, &drawing, &err));

    /* Hide the default forests, and plant one with a clearing. Both are cut into four. */
    draw_square(-10, -10, 20);
    write_drawing(XPSC_FEATURE_EXCLUSION, "for");
    draw_square(-10, -10, 20);
    draw_square(-4, -4, 8);
    write_drawing(XPSC_FEATURE_POLYGON, "forests/pines.for");

    /* A curved road, and a lane that ends on it. They get a junction there. */
    xpsc_path_move_to(drawing, at(-12, -3));
    xpsc_path_curve_to(drawing, at(-6, -3), at(-4, -2), at(-2, -2));
    xpsc_path_curve_to(drawing, at(2, -2), at(4, 3), at(12, 3));
    xpsc_path_move_to(drawing, at(-2, 3));
    xpsc_path_line_to(drawing, at(-2, -2));
    write_drawing(XPSC_FEATURE_ROAD, "lib/g10/roads.net");

    /* Buildings are never cut. These are 6 m high, and every second one needs density 3. */
    for (int i = 0; i < 8; i++) {
        check(xpsc_feature_writer_set(writer, "parameter", "6", &err));
        check(xpsc_feature_writer_set(writer, "density_level", i % 2 ? "3" : "1", &err));
        draw_square(-1.55 + 0.5 * i, 2, 0.2);
        write_drawing(XPSC_FEATURE_POLYGON, "buildings/house.fac");
    }

    check(xpsc_feature_writer_finish(writer, &err));
    xpsc_path_builder_free(drawing);
    xpsc_feature_writer_free(writer);
    return 0;
}
