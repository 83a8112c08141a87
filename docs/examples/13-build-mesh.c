/*
 * Build a base mesh from a square grid of heights in metres, whose southern row comes first.
 * Usage: 13-build-mesh WEST SOUTH SAMPLES_IN_A_ROW OUT <HEIGHTS
 */
#include <stdlib.h>
#include <xpsc/terrain.h>

static xpsc_error err;

static void require(bool passed, const char *message)
{
    if (!passed) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static void check(xpsc_status status)
{
    require(status == XPSC_OK, err.message);
}

int main(int argc, char **argv)
{
    require(argc == 5, "usage: 13-build-mesh WEST SOUTH SAMPLES_IN_A_ROW OUT <HEIGHTS");
    int west = (int)strtol(argv[1], NULL, 10), south = (int)strtol(argv[2], NULL, 10);
    uint32_t side = (uint32_t)strtoul(argv[3], NULL, 10);
    require(side >= 2 && side <= 3601, "a row has from 2 to 3601 samples");
    size_t count = (size_t)side * side, corners = 0;
    double *heights = calloc(count, sizeof *heights), *vertices = calloc(count, 5 * sizeof(double));
    uint32_t *triangles = calloc(count, 6 * sizeof *triangles);
    char *samples = calloc(count, 2), word[64], *end;
    require(heights && vertices && triangles && samples, "out of memory");

    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % side, row = i / side;
        require(scanf("%63s", word) == 1, "the grid has too few heights");
        heights[i] = strtod(word, &end);
        require(*end == '\0', "a height is not a number");
        /* The normals can stay 0, since X-Plane takes them from the elevation raster. */
        vertices[5 * i] = west + column / (side - 1.0);
        vertices[5 * i + 1] = south + row / (side - 1.0);
        vertices[5 * i + 2] = heights[i];

        /* The square to the north-east of the vertex, as two clockwise triangles. */
        const uint32_t square[] = {i, i + side, i + side + 1, i, i + side + 1, i + 1};
        for (size_t k = 0; k < 6 && column + 1 < side && row + 1 < side; k++)
            triangles[corners++] = square[k];
    }
    xpsc_terrain_patch ground = {.size = sizeof ground,
                                 .terrain = xpsc_text_of("terrain/grass.ter"),
                                 .flags = XPSC_PATCH_SOLID,
                                 .lod_far = -1,
                                 .planes = 5,
                                 .vertex_count = count,
                                 .vertices = vertices,
                                 .triangle_count = corners / 3,
                                 .triangles = triangles};
    xpsc_dsf_item raster = {.size = sizeof raster,
                            .kind = XPSC_DSF_RASTER,
                            .name = xpsc_text_of("elevation"),
                            .value = {samples, 2 * count},
                            .raster = {.width = side,
                                       .height = side,
                                       .scale = 1,
                                       .flags = XPSC_RASTER_SIGNED | XPSC_RASTER_ON_EDGES,
                                       .version = 1,
                                       .sample_size = 2}};
    check(xpsc_raster_encode(&raster.raster, heights, samples, &err));

    /* 0.16 m is as fine as X-Plane's own meshes, and makes a smaller tile than the default. */
    xpsc_dsf_write_options options = {.size = sizeof options, .precision = 0.16};
    xpsc_sink *sink;
    xpsc_dsf_writer *writer;
    check(xpsc_sink_create(NULL, argv[4], XPSC_EXISTING_REFUSE, &sink, &err));
    check(xpsc_dsf_writer_new(sink, &options, &writer, &err));
    check(xpsc_dsf_set_tile(writer, west, south, &err));
    check(xpsc_dsf_write_patch(writer, &ground, &err));
    check(xpsc_dsf_write(writer, &raster, &err));
    check(xpsc_dsf_writer_finish(writer, NULL, &err));
    check(xpsc_sink_commit(sink, &err));

    xpsc_dsf_writer_free(writer);
    xpsc_sink_free(sink);
    free(heights);
    free(vertices);
    free(triangles);
    free(samples);
    return 0;
}
