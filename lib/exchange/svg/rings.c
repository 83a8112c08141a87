/* Which ring lies in which. Rings that cross each other are taken for separate outlines. */
#include "exchange/svg/reader.h"

#include <stdlib.h>

#define MOST_WORK 200000000 /* Segments looked at. */
#define SAMPLES 5

static int by_size(const void *a, const void *b)
{
    const xpi_svg_ring *first = a, *second = b;
    if (fabs(first->area) != fabs(second->area))
        return fabs(first->area) > fabs(second->area) ? -1 : 1;
    return (first->path > second->path) - (first->path < second->path);
}

/* A hole may touch its outline, so a few points vote. */
static bool lies_in(xpsc_path inner, xpsc_path outer)
{
    int votes = 0;
    for (size_t i = 0; i < SAMPLES; i++) {
        size_t cursor = i * inner.count / SAMPLES;
        xpsc_segment segment;
        while (inner.points[cursor].role != XPSC_VERTEX)
            cursor--;
        if (xpi_next_segment(inner, &cursor, &segment))
            votes += xpsc_path_winding(outer,
                                       xpi_cubic_point(&segment.curve, 0.3 + 0.1 * (double)i)) != 0;
    }
    return 2 * votes > SAMPLES;
}

/* The smallest ring around ring `index`, or NULL. */
static const xpi_svg_ring *parent_of(xpi_svg_rings *rings, const xpsc_path *paths, size_t index)
{
    const xpi_svg_ring *list = rings->list.items, *parent = NULL;
    xpi_box_search search;
    xpi_box_search_start(&search, &rings->index, list[index].bounds);
    for (size_t other; rings->work <= MOST_WORK && xpi_box_search_next(&search, &other);) {
        rings->work++;
        if (other >= index || (parent && &list[other] < parent) ||
            !xpi_svg_box_holds(xpi_box_grown(list[other].bounds, 0.001), list[index].bounds))
            continue;
        rings->work += SAMPLES * paths[list[other].path].count;
        if (lies_in(paths[list[index].path], paths[list[other].path]))
            parent = &list[other];
    }
    return parent;
}

static bool is_filled(int winding, bool even_odd)
{
    return even_odd ? winding % 2 != 0 : winding != 0;
}

static void place(xpi_svg_ring *list, size_t index, const xpi_svg_ring *parent, bool even_odd)
{
    xpi_svg_ring *ring = &list[index];
    int outside = parent ? parent->winding : 0;
    ring->winding = outside + (ring->area < 0 ? -1 : 1);
    ring->outline = !parent || !is_filled(outside, even_odd);
    ring->owner = ring->outline ? index : parent->owner;
    ring->last = index;
    if (!is_filled(ring->winding, even_odd)) {
        xpi_svg_ring *outline = &list[ring->owner];
        list[outline->last].next = index;
        outline->last = index;
    }
}

xpsc_status xpi_svg_sort_rings(const xpsc_context *context, xpi_svg_rings *rings,
                               const xpsc_path *paths, size_t count, bool even_odd, xpsc_error *err)
{
    rings->list.count = 0;
    XPI_TRY(XPI_RESERVE(context, rings->list, count, err));
    xpi_svg_ring *list = rings->list.items;
    for (size_t i = 0; i < count; i++)
        if (paths[i].closed)
            list[rings->list.count++] = (xpi_svg_ring){.path = i,
                                                       .area = xpsc_path_area(paths[i]),
                                                       .bounds = xpsc_path_bounds(paths[i]),
                                                       .next = XPI_NO_RING};
    qsort(list, rings->list.count, sizeof *list, by_size);
    xpi_box_index_clear(&rings->index);
    for (size_t i = 0; i < rings->list.count; i++)
        XPI_TRY(xpi_box_index_add(context, &rings->index, list[i].bounds, err));
    XPI_TRY(xpi_box_index_build(context, &rings->index, XPI_BOXES_SCATTERED, err));

    for (size_t i = 0; i < rings->list.count; i++)
        place(list, i, parent_of(rings, paths, i), even_odd);
    if (rings->work > MOST_WORK)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_nowhere(), "svg-rings", "break the path apart",
                        "it has too many rings within rings to tell outlines from holes");
    return XPSC_OK;
}

void xpi_svg_rings_free(const xpsc_context *context, xpi_svg_rings *rings)
{
    xpi_free(context, rings->list.items);
    xpi_box_index_free(context, &rings->index);
}
