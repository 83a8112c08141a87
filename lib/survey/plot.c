/* Small areas, kept as bare points and tested without an index. */
#include "survey/plot.h"

#include "geom/earth.h"

struct xpi_plot {
    uint64_t controls, ring_ends; /* A bit for each point. */
    xpsc_point points[];
};

size_t xpi_count_points(const xpsc_feature *feature)
{
    size_t count = 0;
    for (size_t i = 0; i < feature->path_count; i++)
        count += feature->paths[i].count;
    return count;
}

xpsc_status xpi_plot_new(const xpsc_context *context, xpi_arena *arena, const xpsc_feature *feature,
                         const xpi_plot **plot, xpsc_error *err)
{
    xpi_plot *made = xpi_arena_alloc(
        context, arena, 1, sizeof *made + xpi_count_points(feature) * sizeof *made->points);
    if (!made)
        return xpi_fail_memory(err);
    made->controls = made->ring_ends = 0;
    for (size_t i = 0, next = 0; i < feature->path_count; i++) {
        xpsc_path ring = feature->paths[i];
        for (size_t k = 0; k < ring.count; k++, next++) {
            made->points[next] = (xpsc_point){
                xpi_longitude_near(ring.points[k].x, feature->paths->points->x), ring.points[k].y};
            made->controls |= (uint64_t)(ring.points[k].role == XPSC_CONTROL) << next;
            made->ring_ends |= (uint64_t)(k + 1 == ring.count) << next;
        }
    }
    *plot = made;
    return XPSC_OK;
}

bool xpi_plot_holds(const xpi_plot *p, xpsc_point position)
{
    xpsc_path_point points[XPI_PLOT_POINTS];
    xpsc_path rings[XPI_PLOT_POINTS];
    size_t count = 0;
    for (size_t i = 0, first = 0; i < XPI_PLOT_POINTS && p->ring_ends >> i; i++) {
        points[i] = p->controls >> i & 1 ? xpi_control_at(p->points[i], 0)
                                         : xpi_vertex_at(p->points[i], 0, 0);
        if (p->ring_ends >> i & 1) {
            rings[count++] = (xpsc_path){points + first, i + 1 - first, true};
            first = i + 1;
        }
    }
    position.x = xpi_longitude_near(position.x, p->points->x);
    return xpsc_polygon_contains(rings, count, position);
}
