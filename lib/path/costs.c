/* The vertex classes and segment kinds of the statistics. */
#include "path/costs.h"

const char *xpsc_vertex_class_name(xpsc_vertex_class value)
{
    static const char *const names[XPSC_VERTEX_CLASSES] = {
        "line",       "non_split",  "split", "transition", "plain_beside_curve",
        "one_handle", "string_end",
    };
    return (unsigned)value < XPSC_VERTEX_CLASSES ? names[value] : NULL;
}

const char *xpsc_segment_kind_name(xpsc_segment_kind value)
{
    static const char *const names[XPSC_SEGMENT_KINDS] = {"line", "non_split", "split"};
    return (unsigned)value < XPSC_SEGMENT_KINDS ? names[value] : NULL;
}

typedef struct vertex {
    xpsc_vertex_class class;
    bool curved_before, curved_after;
} vertex;

static vertex classify(const xpi_knot *knots, size_t count, bool closed, size_t index)
{
    const xpi_knot *knot = &knots[index];
    bool first = index == 0, last = index + 1 == count;
    int handles = !xpi_xy_equal(knot->in, knot->at) + !xpi_xy_equal(knot->out, knot->at);
    vertex v = {
        .curved_before =
            (closed || !first) && xpi_is_curved(&knots[first ? count - 1 : index - 1], knot),
        .curved_after = (closed || !last) && xpi_is_curved(knot, &knots[last ? 0 : index + 1]),
    };

    if (handles == 0)
        v.class =
            v.curved_before || v.curved_after ? XPSC_CLASS_PLAIN_BESIDE_CURVE : XPSC_CLASS_LINE;
    else if (!closed && (first || last))
        v.class = XPSC_CLASS_STRING_END;
    else if (handles == 1)
        v.class = v.curved_before && v.curved_after ? XPSC_CLASS_ONE_HANDLE : XPSC_CLASS_TRANSITION;
    else if (xpi_xy_equal(xpi_xy_mirror(knot->in, knot->at), knot->out))
        v.class = XPSC_CLASS_NON_SPLIT;
    else
        v.class = XPSC_CLASS_SPLIT;
    return v;
}

xpsc_vertex_class xpi_knot_class(const xpi_knot *knots, size_t count, bool closed, size_t index)
{
    return classify(knots, count, closed, index).class;
}

static bool needs_duplicates(xpsc_vertex_class class)
{
    return class == XPSC_CLASS_SPLIT || class == XPSC_CLASS_TRANSITION ||
           class == XPSC_CLASS_ONE_HANDLE;
}

static uint64_t stored_points(const xpi_node *nodes, size_t count, const xpi_knot *knot)
{
    uint64_t points = nodes[knot->last].points;
    for (size_t i = knot->first; i != knot->last; i = i + 1 < count ? i + 1 : 0)
        points += nodes[i].points;
    return points;
}

/* A Bezier node that opens a run is there for the arriving segment, whose handle it carries. */
static uint64_t arriving_points(const xpi_node *nodes, const xpi_knot *knot)
{
    const xpi_node *opening = &nodes[knot->first];
    return knot->first != knot->last && !xpi_xy_equal(opening->control, opening->at)
               ? opening->points
               : 0;
}

static void add(xpsc_cost *total, xpsc_cost part)
{
    total->count += part.count;
    total->legacy_points += part.legacy_points;
    total->vc_points += part.vc_points;
}

void xpi_costs_add_chain(xpsc_path_costs *costs, const xpi_node *nodes, size_t node_count,
                         const xpi_knot *knots, size_t knot_count, bool closed)
{
    if (knot_count == 0)
        return;
    costs->chains++;

    vertex here = classify(knots, knot_count, closed, 0);
    for (size_t i = 0; i < knot_count; i++) {
        size_t next = i + 1 < knot_count ? i + 1 : 0;
        uint64_t stored = stored_points(nodes, node_count, &knots[i]);
        add(&costs->classes[here.class],
            (xpsc_cost){1, stored, 1u + here.curved_before + here.curved_after});
        if (next == 0 && !closed)
            break;

        vertex there = classify(knots, knot_count, closed, next);
        xpsc_cost segment = {1, stored, here.curved_after ? 3 : 1};
        if (i > 0 || closed)
            segment.legacy_points -= arriving_points(nodes, &knots[i]);
        if (closed || next + 1 < knot_count) {
            segment.legacy_points += arriving_points(nodes, &knots[next]);
        } else {
            segment.legacy_points += stored_points(nodes, node_count, &knots[next]);
            segment.vc_points++;
        }
        bool split = needs_duplicates(here.class) || needs_duplicates(there.class);
        add(&costs->segments[!here.curved_after ? XPSC_SEGMENT_LINE
                             : split            ? XPSC_SEGMENT_SPLIT
                                                : XPSC_SEGMENT_NON_SPLIT],
            segment);
        here = there;
    }
}
