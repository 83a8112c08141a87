/*
 * Line a path with boxes, fill a ring with points and follow a visitor through the boxes. Draws
 * the result as SVG on standard output.
 */
#include "picture.h"

static const xpsc_cubic arch = {{0, 0}, {0, 100}, {100, 100}, {100, 0}};

static void draw_volume(const xpsc_volume *volume)
{
    xpsc_point forward = volume->forward, corners[4];
    for (int i = 0; i < 4; i++) {
        double ahead = i < 2 ? volume->extent.x : -volume->extent.x;
        double left = i % 3 ? volume->extent.y : -volume->extent.y;
        corners[i] = (xpsc_point){volume->centre.x + ahead * forward.x - left * forward.y,
                                  volume->centre.y + ahead * forward.y + left * forward.x};
    }
    draw_lines(corners, 4, AREA);
}

/* The visitor cuts across the top of the arch, through several boxes. */
static void follow_visitor(const xpsc_volume *volumes, size_t count)
{
    xpsc_occupancy visitor = {0};
    draw_lines((xpsc_point[]){{-10, 72}, {110, 72}}, 2, FAINT);
    for (int x = -10; x <= 110; x++) {
        xpsc_passage passage =
            xpsc_occupancy_move(&visitor, volumes, count, (xpsc_vector){x, 72, 0});
        if (passage != XPSC_PASSAGE_NONE) {
            draw_dot((xpsc_point){x, 72}, "#d1495b");
            draw_label(x, 79, passage == XPSC_PASSAGE_ENTER ? "enter" : "leave");
        }
    }
}

static void show_volumes(xpsc_path path)
{
    const double spacing = 20, width = 12, height = 4, tolerance = 0.01;
    xpsc_error err;
    xpsc_volume volumes[16];
    xpsc_position stations[16];
    size_t count;
    check(xpsc_path_volumes(path, spacing, width, height, tolerance, volumes, COUNT_OF(volumes),
                            &count, &err),
          &err);
    for (size_t i = 0; i < count; i++)
        draw_volume(&volumes[i]);
    follow_visitor(volumes, count);

    draw_path(path, CURVE);
    check(xpsc_path_stations(path, spacing, tolerance, stations, COUNT_OF(stations), &count, &err),
          &err);
    for (size_t i = 0; i < count; i++)
        draw_dot(stations[i].point, "#1d3557");
}

static void show_fill(xpsc_path outline)
{
    static const xpsc_path_point corners[] = {
        {.x = 35, .y = 15}, {.x = 65, .y = 15}, {.x = 50, .y = 48}};
    xpsc_path rings[] = {outline, {corners, COUNT_OF(corners), true}};
    xpsc_error err;
    xpsc_point points[256];
    size_t count;
    check(xpsc_polygon_fill(NULL, rings, 2, 6.25, 1, points, COUNT_OF(points), &count, &err), &err);
    draw_path(rings[0], CURVE);
    draw_path(rings[1], CURVE);
    for (size_t i = 0; i < count; i++)
        draw_dot(points[i], "#2a9d8f");
}

int main(void)
{
    xpsc_path_point points[4];
    xpsc_path path = xpsc_cubic_as_path(&arch, points);
    begin_picture(-15, -8, 250, 98);
    show_volumes(path);
    puts("<g transform='translate(125)'>");
    path.closed = true;
    show_fill(path);
    puts("</g>");
    return end_picture();
}
