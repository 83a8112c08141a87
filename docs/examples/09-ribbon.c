/* Make a road mesh along a path, and draw its triangles as SVG on standard output. */
#include "picture.h"

static void draw_road(xpsc_path_builder *builder)
{
    xpsc_path_move_to(builder, (xpsc_point){0, 0});
    xpsc_path_curve_to(builder, (xpsc_point){0, 90}, (xpsc_point){70, 80}, (xpsc_point){80, 40});
    xpsc_path_curve_to(builder, (xpsc_point){87.5, 10}, (xpsc_point){100, 5}, (xpsc_point){120, 5});
    xpsc_path_line_to(builder, (xpsc_point){160, 5});
    xpsc_path_line_to(builder, (xpsc_point){160, 65});
    xpsc_path_line_to(builder, (xpsc_point){215, 30});
}

static void draw_mesh(const xpsc_mesh *mesh)
{
    size_t vertex_count, index_count;
    const xpsc_mesh_vertex *vertices = xpsc_mesh_vertices(mesh, &vertex_count);
    const uint32_t *indices = xpsc_mesh_indices(mesh, &index_count);
    for (size_t i = 0; i < index_count; i += 3) {
        xpsc_point corners[3];
        for (size_t j = 0; j < 3; j++)
            corners[j] = (xpsc_point){vertices[indices[i + j]].position.x,
                                      vertices[indices[i + j]].position.y};
        draw_lines(corners, 3, AREA);
    }

    char label[32];
    snprintf(label, sizeof label, "v = %.1f", vertices[vertex_count - 1].v);
    draw_label(0, -8, "v = 0");
    draw_label(215, 16, label);
}

int main(void)
{
    xpsc_error err;
    xpsc_path_builder *builder;
    const xpsc_path *road;
    size_t count;
    check(xpsc_path_builder_new(NULL, &builder, &err), &err);
    draw_road(builder);
    check(xpsc_path_builder_paths(builder, &road, &count, &err), &err);

    xpsc_mesh *mesh;
    xpsc_ribbon_options options = {.size = sizeof options, .width = 14, .tolerance = 0.4};
    check(xpsc_mesh_new(NULL, &mesh, &err), &err);
    check(xpsc_mesh_add_ribbon(mesh, *road, &options, &err), &err);

    begin_picture(-15, -14, 250, 98);
    draw_mesh(mesh);
    draw_path(*road, FAINT);

    xpsc_mesh_free(mesh);
    xpsc_path_builder_free(builder);
    return end_picture();
}
