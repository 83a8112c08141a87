/* Exact conversion between one control per vertex and the V/C stream. */
#include "path/knots.h"

static bool is_plain(const xpi_node *node)
{
    return xpi_xy_equal(node->control, node->at);
}

/* The knot of a run: its first node gives the incoming handle, and its last the outgoing. */
static xpi_knot knot_of_run(const xpi_node *nodes, size_t first, size_t last)
{
    return (xpi_knot){
        .at = nodes[first].at,
        .in = xpi_xy_mirror(nodes[first].control, nodes[first].at),
        .out = nodes[last].control,
        .first = (uint32_t)first,
        .last = (uint32_t)last,
    };
}

static size_t run_end(const xpi_node *nodes, size_t count, size_t last, xpi_merge_rule rule)
{
    while (last + 1 < count && xpi_xy_equal(nodes[last + 1].at, nodes[last].at) &&
           (rule == XPI_MERGE_ALL || is_plain(&nodes[last + 1]) != is_plain(&nodes[last])))
        last++;
    return last;
}

/* Whether splitting the knot of a run of several nodes gives those nodes back. */
static bool is_reversible(const xpi_node *nodes, size_t count, bool closed, const xpi_knot *knot)
{
    xpi_xy controls[3];
    size_t length = knot->last - knot->first + 1;
    if (!closed && (knot->first == 0 || knot->last + 1 == count))
        return false; /* Each end of an open path is written as one node. */
    if (xpi_knot_split(knot, XPI_KNOT_INNER, controls) != length)
        return false;
    for (size_t i = 0; i < length; i++) {
        const xpi_node *node = &nodes[knot->first + i];
        if (!xpi_xy_equal(node->control, controls[i]) || (node->marked && i + 1 < length))
            return false;
    }
    return true;
}

size_t xpi_knots_from_nodes(const xpi_node *nodes, size_t count, bool closed, xpi_merge_rule rule,
                            xpi_knot *knots)
{
    size_t made = 0;
    for (size_t first = 0, last; first < count; first = last + 1) {
        last = run_end(nodes, count, first, rule);
        knots[made] = knot_of_run(nodes, first, last);
        if (last == first || rule != XPI_MERGE_REVERSIBLE ||
            is_reversible(nodes, count, closed, &knots[made]))
            made++;
        else
            for (size_t i = first; i <= last; i++)
                knots[made++] = knot_of_run(nodes, i, i);
    }
    if (made == 0)
        return 0;

    xpi_knot *head = &knots[0], *tail = &knots[made - 1];
    if (!closed) {
        head->in = head->at;
        tail->out = tail->at;
    } else if (rule == XPI_MERGE_ALL && made > 1 && xpi_xy_equal(head->at, tail->at)) {
        head->in = tail->in;
        head->first = tail->first;
        made--;
    }
    return made;
}

size_t xpi_knot_split(const xpi_knot *knot, xpi_knot_place place, xpi_xy controls[3])
{
    xpi_xy mirrored = xpi_xy_mirror(knot->in, knot->at);
    size_t count = 0;
    if (place != XPI_KNOT_INNER || xpi_xy_equal(mirrored, knot->out)) {
        controls[0] = place == XPI_KNOT_LAST ? mirrored : knot->out;
        return 1;
    }
    if (!xpi_xy_equal(knot->in, knot->at))
        controls[count++] = mirrored;
    controls[count++] = knot->at;
    if (!xpi_xy_equal(knot->out, knot->at))
        controls[count++] = knot->out;
    return count;
}

size_t xpi_knots_to_points(const xpi_knot *knots, size_t count, bool closed, xpi_point *points)
{
    size_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        points[made++] = (xpi_point){knots[i].at, XPSC_VERTEX, i};
        if ((next || closed) && xpi_is_curved(&knots[i], &knots[next])) {
            points[made++] = (xpi_point){knots[i].out, XPSC_CONTROL, i};
            points[made++] = (xpi_point){knots[next].in, XPSC_CONTROL, next};
        }
    }
    return made;
}

size_t xpi_points_fault(const xpi_point *points, size_t count, bool closed, size_t *controls)
{
    for (size_t first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && points[end].role == XPSC_CONTROL;)
            end++;
        *controls = end - first;
        if (*controls && (*controls != 2 || first == 0 || (end == count && !closed)))
            return first;
    }
    *controls = 0;
    return count;
}

size_t xpi_knots_from_points(const xpi_point *points, size_t count, bool closed, xpi_knot *knots)
{
    size_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].role == XPSC_CONTROL)
            continue;
        const xpi_point *before = &points[i ? i - 1 : closed ? count - 1 : 0];
        const xpi_point *after = &points[i + 1 < count ? i + 1 : i];
        knots[made++] = (xpi_knot){
            .at = points[i].at,
            .in = before->role == XPSC_CONTROL ? before->at : points[i].at,
            .out = after->role == XPSC_CONTROL ? after->at : points[i].at,
            .first = i,
            .last = i,
        };
    }
    return made;
}
