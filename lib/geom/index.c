/* A packed R-tree: boxes in an order that keeps neighbours together, grouped level by level. */
#include "geom/index.h"
#include <stdlib.h>

void xpi_box_index_clear(xpi_box_index *index)
{
    index->boxes.count = index->order.count = 0;
    index->levels = 0;
}

void xpi_box_index_free(const xpsc_context *context, xpi_box_index *index)
{
    xpi_free(context, index->boxes.items);
    xpi_free(context, index->order.items);
    *index = (xpi_box_index){0};
}

/* The place of a cell of a 65536 by 65536 grid along Hilbert's curve. */
static uint32_t hilbert(uint32_t x, uint32_t y)
{
    uint32_t place = 0;
    for (uint32_t bit = 1U << 15; bit; bit >>= 1) {
        bool right = x & bit, upper = y & bit;
        place = 4 * place + (right ? 3U - upper : upper);
        if (!upper) {
            uint32_t old_x = x;
            x = right ? ~y : y;
            y = right ? ~old_x : old_x;
        }
    }
    return place;
}

/* NaN, from an empty box or a range of nothing, gives 0. */
static uint32_t cell_of(double min, double max, double low, double high)
{
    return (uint32_t)xpi_clamp(((min + max) / 2 - low) / (high - low) * 65535, 0, 65535);
}

static int compare_keys(const void *a, const void *b)
{
    return XPI_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

static xpsc_status sort_boxes(const xpsc_context *context, xpi_box_index *index, xpsc_error *err)
{
    size_t count = index->boxes.count;
    XPI_TRY(XPI_RESERVE(context, index->order, count, err));
    XPI_TRY(XPI_RESERVE(context, index->boxes, 2 * count, err));
    xpsc_box *boxes = index->boxes.items, *unsorted = boxes + count, all = xpi_box_empty();
    for (size_t i = 0; i < count; i++) {
        unsorted[i] = boxes[i];
        all = xpi_box_union(boxes[i], all);
    }
    for (size_t i = 0; i < count; i++) {
        uint64_t place = hilbert(cell_of(boxes[i].min.x, boxes[i].max.x, all.min.x, all.max.x),
                                 cell_of(boxes[i].min.y, boxes[i].max.y, all.min.y, all.max.y));
        index->order.items[i] = place << 32 | i;
    }
    index->order.count = count;
    qsort(index->order.items, count, sizeof *index->order.items, compare_keys);
    for (size_t i = 0; i < count; i++)
        boxes[i] = unsorted[(uint32_t)index->order.items[i]];
    return XPSC_OK;
}

xpsc_status xpi_box_index_build(const xpsc_context *context, xpi_box_index *index,
                                xpi_box_order order, xpsc_error *err)
{
    if (index->boxes.count >= UINT32_MAX)
        return xpi_fail_memory(err);
    if (order == XPI_BOXES_SCATTERED && index->boxes.count > XPI_INDEX_FANOUT)
        XPI_TRY(sort_boxes(context, index, err));

    unsigned levels = 1;
    index->starts[0] = 0;
    index->starts[1] = index->boxes.count;
    for (; index->starts[levels] - index->starts[levels - 1] > XPI_INDEX_FANOUT; levels++) {
        size_t end = index->starts[levels];
        for (size_t first = index->starts[levels - 1]; first < end; first += XPI_INDEX_FANOUT) {
            xpsc_box node = xpi_box_empty();
            for (size_t i = first; i < end && i < first + XPI_INDEX_FANOUT; i++)
                node = xpi_box_union(index->boxes.items[i], node);
            XPI_TRY(XPI_PUSH(context, index->boxes, node, err));
        }
        index->starts[levels + 1] = index->boxes.count;
    }
    index->levels = levels;
    return XPSC_OK;
}

/* Go to the group that starts at `first` on a level, and note its members that meet the window. */
XPI_INLINE void visit_group(xpi_box_search *search, unsigned level, size_t first)
{
    const xpi_box_index *index = search->index;
    size_t start = index->starts[level] + first, count = index->starts[level + 1] - start;
    if (count > XPI_INDEX_FANOUT)
        count = XPI_INDEX_FANOUT;
    unsigned pending = 0;
    for (size_t i = 0; i < count; i++)
        pending |= (unsigned)xpi_boxes_meet(&index->boxes.items[start + i], &search->window) << i;
    search->level = level;
    search->first[level] = first;
    search->pending[level] = pending;
}

void xpi_box_search_start(xpi_box_search *search, const xpi_box_index *index, xpsc_box window)
{
    search->index = index;
    search->window = window;
    search->level = search->pending[0] = 0;
    if (index->levels)
        visit_group(search, index->levels - 1, 0);
}

bool xpi_box_search_next(xpi_box_search *search, size_t *item)
{
    const xpi_box_index *index = search->index;
    for (;;) {
        unsigned level = search->level, pending = search->pending[level];
        if (!pending) {
            if (level + 1 >= index->levels)
                return false;
            search->level++;
            continue;
        }
        search->pending[level] = pending & (pending - 1);
        size_t member = search->first[level] + xpi_lowest_bit(pending);
        if (level == 0) {
            *item = index->order.count ? (uint32_t)index->order.items[member] : member;
            return true;
        }
        visit_group(search, level - 1, member * XPI_INDEX_FANOUT);
    }
}
