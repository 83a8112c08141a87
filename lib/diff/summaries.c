/* Summing a patch's triangles, and finding the junctions that are out of the ordinary. */
#include "diff/summaries.h"

#include "dsf/format.h"
#include <stdlib.h>
#include <xpsc/terrain.h>

/* Strips are joined by triangles that repeat a vertex, and those draw nothing. */
static void add_triangle(xpi_summed_patch *p, uint64_t a, uint64_t b, uint64_t c)
{
    if (a == b || b == c || c == a)
        return;
    p->digest += xpi_mix(xpi_mix(3 * a, b) + xpi_mix(3 * b, c) + xpi_mix(3 * c, a), 0);
    p->triangles++;
}

void xpi_sum_primitive(xpi_summed_patch *p, const xpsc_dsf_item *item)
{
    const xpsc_dsf_points *points = &item->points;
    uint64_t first = 0, older = 0, last = 0;
    for (size_t i = 0; i < points->count; i++) {
        uint64_t vertex = 0;
        for (size_t plane = 0; plane < points->planes; plane++)
            vertex = xpi_mix_number(vertex, xpi_dsf_point_value(points, i, plane));
        p->box = xpi_box_with(p->box, (xpsc_point){xpi_dsf_point_value(points, i, 0),
                                                   xpi_dsf_point_value(points, i, 1)});
        if (i == 0)
            first = vertex;
        else if (i >= 2 && item->primitive == XPSC_DSF_FAN)
            add_triangle(p, first, last, vertex);
        else if (i >= 2 && item->primitive == XPSC_DSF_STRIP)
            add_triangle(p, i % 2 ? last : older, i % 2 ? older : last, vertex);
        else if (i % 3 == 2)
            add_triangle(p, older, last, vertex);
        older = last;
        last = vertex;
    }
}

void xpi_group_add_patch(xpi_group *group, xpi_entry entry, const xpi_summed_patch *p)
{
    entry.sequence = p->item.flags & XPSC_PATCH_OVERLAY ? XPI_SEQUENCE_PATCHES : XPI_UNORDERED;
    entry.geometry = XPSC_GEOMETRY_AREA;
    xpi_group_number(group, "flags", p->item.flags);
    xpi_group_number(group, "lod_near", p->item.lod_near);
    xpi_group_number(group, "lod_far", p->item.lod_far);
    xpi_group_number(group, "triangles", (double)p->triangles);
    xpi_group_digest(group, "mesh", p->digest);
    xpsc_path_point corners[4] = {{.x = p->box.min.x, .y = p->box.min.y},
                                  {.x = p->box.max.x, .y = p->box.min.y},
                                  {.x = p->box.max.x, .y = p->box.max.y},
                                  {.x = p->box.min.x, .y = p->box.max.y}};
    xpi_group_add_path(group, &entry, (xpsc_path){corners, 4, true}, NULL);
    xpi_group_add(group, entry);
}

static int by_place(const void *first, const void *second)
{
    const xpi_junction_use *a = first, *b = second;
    return a->at.x != b->at.x   ? XPI_ORDER(a->at.x, b->at.x)
           : a->at.y != b->at.y ? XPI_ORDER(a->at.y, b->at.y)
           : a->id != b->id     ? XPI_ORDER(a->id, b->id)
                                : XPI_ORDER(a->offset, b->offset);
}

static int by_id(const void *first, const void *second)
{
    const xpi_junction_use *a = first, *b = second;
    return a->id != b->id ? XPI_ORDER(a->id, b->id) : by_place(a, b);
}

/* A place with several junctions or, sorted the other way, a junction at several places. */
static void add_odd_junctions(xpi_group *group, xpi_junction_use *ends, size_t count,
                              bool sorted_by_place)
{
    qsort(ends, count, sizeof *ends, sorted_by_place ? by_place : by_id);
    for (size_t first = 0, end; first < count; first = end) {
        size_t distinct = 1;
        for (end = first + 1; end < count; end++) {
            bool moved = !xpi_same(ends[end - 1].at, ends[end].at),
                 other = ends[end - 1].id != ends[end].id;
            if (sorted_by_place ? moved : other)
                break;
            distinct += moved || other;
        }
        if (distinct == 1)
            continue;
        xpi_entry entry =
            xpi_group_begin(group, "junction", XPSC_FEATURE_POINT, ends[first].offset);
        xpsc_path_point point = {.x = ends[first].at.x, .y = ends[first].at.y};
        entry.geometry = XPSC_GEOMETRY_POINTS;
        entry.name =
            xpi_group_put(group, xpsc_text_of(sorted_by_place ? "roads meet without joining"
                                                              : "roads join without meeting"));
        xpi_group_number(group, sorted_by_place ? "junctions" : "places", (double)distinct);
        xpi_group_add_path(group, &entry, (xpsc_path){&point, 1, false}, NULL);
        xpi_group_add(group, entry);
    }
}

void xpi_group_add_junctions(xpi_group *group, xpi_junction_use *ends, size_t count)
{
    for (int pass = 0; pass < 2 && count; pass++)
        add_odd_junctions(group, ends, count, pass == 0);
}
