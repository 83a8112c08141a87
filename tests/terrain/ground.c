/* Making meshes in memory and loading them again. */
#include "ground.h"

void ground_begin(ground *tile)
{
    *tile = (ground){.sink = memory_sink(NULL)};
    ASSERT_OK(xpsc_dsf_writer_new(tile->sink, NULL, &tile->writer, &test_error));
    ASSERT_OK(xpsc_dsf_set_tile(tile->writer, 12, 47, &test_error));
}

void ground_end(ground *tile, const xpsc_context *context)
{
    if (tile->writer)
        ASSERT_OK(xpsc_dsf_writer_finish(tile->writer, NULL, &test_error));
    ASSERT_OK(xpsc_sink_commit(tile->sink, &test_error));
    xpsc_source *source = source_of_bytes(context, xpsc_sink_data(tile->sink));
    ASSERT_OK(xpsc_terrain_load(source, NULL, &tile->terrain, &test_error));
    xpsc_source_free(source);
}

void ground_free(ground *tile)
{
    xpsc_terrain_free(tile->terrain);
    xpsc_dsf_writer_free(tile->writer);
    xpsc_sink_free(tile->sink);
}

xpsc_terrain_patch patch_of(const double *vertices, size_t vertex_count, const uint32_t *triangles,
                            size_t triangle_count)
{
    return (xpsc_terrain_patch){.size = sizeof(xpsc_terrain_patch),
                                .terrain = xpsc_text_of("a.ter"),
                                .flags = XPSC_PATCH_SOLID,
                                .lod_far = -1,
                                .planes = 5,
                                .vertex_count = vertex_count,
                                .vertices = vertices,
                                .triangle_count = triangle_count,
                                .triangles = triangles};
}

static double moved(test_random *random, uint32_t step, uint32_t side)
{
    return (step + (step % side ? random_between(random, -0.2, 0.2) : 0)) / side;
}

xpsc_terrain_patch random_patch(test_random *random, uint32_t side)
{
    uint32_t across = side + 1, count = 0;
    double *vertices = calloc((size_t)across * across, 5 * sizeof *vertices);
    uint32_t(*triangles)[3] = calloc((size_t)2 * side * side, sizeof *triangles);

    REQUIRE(vertices && triangles);
    for (uint32_t i = 0; i < across * across; i++) {
        vertices[5 * i] = 12 + moved(random, i % across, side);
        vertices[5 * i + 1] = 47 + moved(random, i / across, side);
        vertices[5 * i + 2] = i / 32.0;
        if (i % across == side || i / across == side)
            continue;
        const uint32_t around[] = {i, i + across, i + across + 1, i + 1};
        for (size_t first = random_below(random, 2); first < 4; first += 2) {
            size_t at = random_below(random, count + 1);
            memmove(triangles[count++], triangles[at], sizeof *triangles);
            for (size_t k = 0; k < 3; k++)
                triangles[at][k] = around[(first + k) % 4];
        }
    }
    return patch_of(vertices, (size_t)across * across, triangles[0], count);
}

void free_patch(xpsc_terrain_patch *patch)
{
    free((void *)patch->vertices);
    free((void *)patch->triangles);
}
