/* Turn an Unreal spline into a path and back, and draw it as SVG on standard output. */
#include "picture.h"

static const xpsc_hermite_point spline[] = {
    {.position = {0, 0, 0}, .leave = {0, 75, 0}},
    {.position = {100, 20, 0}, .arrive = {45, -60, 0}, .leave = {30, -40, 0}},
    {.position = {200, 50, 0}, .arrive = {60, 30, 0}},
};

int main(void)
{
    xpsc_error err;
    xpsc_path_builder *builder;
    const xpsc_path *path;
    size_t count;
    check(xpsc_path_builder_new(NULL, &builder, &err), &err);
    check(xpsc_path_from_hermite(NULL, spline, COUNT_OF(spline), false, builder, &err), &err);
    check(xpsc_path_builder_paths(builder, &path, &count, &err), &err);

    xpsc_hermite_point back[COUNT_OF(spline)];
    check(xpsc_path_to_hermite(*path, back, COUNT_OF(back), &count, &err), &err);

    begin_picture(-15, -28, 240, 112);
    for (size_t i = 0; i + 1 < count; i++) {
        xpsc_vector at = back[i].position, leave = back[i].leave;
        draw_lines((xpsc_point[]){{at.x, at.y}, {at.x + leave.x, at.y + leave.y}}, 2, FAINT);
    }
    draw_path(*path, CURVE);
    xpsc_segment segment;
    for (size_t cursor = 0; xpsc_path_next_segment(*path, &cursor, &segment);) {
        draw_handle(segment.curve.p0, segment.curve.p1);
        draw_handle(segment.curve.p3, segment.curve.p2);
    }
    draw_label(18, 72, "leave tangent");
    draw_label(0, 29, "handle");

    xpsc_path_builder_free(builder);
    return end_picture();
}
