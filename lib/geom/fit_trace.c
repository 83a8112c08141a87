/* The input of a fit: its vertices in the tolerance's units, and which of them must be kept. */
#include "geom/earth.h"
#include "geom/fit_parts.h"
#include <float.h>

#define DEFAULT_CORNER_ANGLE 30.0

/* A corner must still look like one from this many tolerances away, or it is noise. */
#define CORNER_WINDOW 4.0

static xpsc_vector unit3(xpsc_vector a)
{
    double norm = xpi_norm3(a);
    return norm > 0 ? xpi_times3(a, 1 / norm) : (xpsc_vector){0, 0, 0};
}

/*
 * Scaling degrees keeps cubics and mirrored handles what they are. The factors are the largest that
 * the path meets, so no distance comes out short.
 */
static xpsc_point metres_per_degree(xpsc_path path)
{
    double south = 90, north = -90;
    for (size_t i = 0; i < path.count; i++) {
        south = xpi_min(south, path.points[i].y);
        north = xpi_max(north, path.points[i].y);
    }
    return (xpsc_point){xpsc_earth_scale(xpi_clamp(0, south, north)).x,
                        xpsc_earth_scale(xpi_min(xpi_max(-south, north), 90)).y};
}

xpsc_vector xpi_trace_place(const xpi_trace *trace, const xpsc_path_point *point, double *last)
{
    *last = trace->settings.on_earth ? xpi_longitude_near(point->x, *last) : point->x;
    xpsc_point away = {*last - trace->origin.x, point->y - trace->origin.y};
    return xpi_lifted(xpi_scaled(away, trace->scale), point->z);
}

static double rough_length(const xpi_trace_node *node)
{
    xpi_arc arc = xpi_arc_after(node);
    if (!node->curved)
        return xpi_norm3(arc.a);
    /* Three-point Gauss-Legendre. */
    return (5 * xpi_norm3(xpi_arc_velocity(&arc, 0.1127016654)) +
            8 * xpi_norm3(xpi_arc_velocity(&arc, 0.5)) +
            5 * xpi_norm3(xpi_arc_velocity(&arc, 0.8872983346))) /
           18;
}

static void read_nodes(xpi_trace *trace, xpsc_path path)
{
    xpi_trace_node *node = trace->nodes.items;
    double last = trace->origin.x;
    *node = (xpi_trace_node){.at = xpi_trace_place(trace, path.points, &last)};
    for (size_t i = 0; i + 1 < path.count + path.closed; node++) {
        const xpsc_path_point *from = &path.points[i];
        xpsc_vector control = {0, 0, 0};
        node->curved = i + 1 < path.count && from[1].role == XPSC_CONTROL;
        if (node->curved) {
            node->out = xpi_sub3(xpi_trace_place(trace, from + 1, &last), node->at);
            control = xpi_trace_place(trace, from + 2, &last);
        }
        i += node->curved ? 3 : 1;
        const xpsc_path_point *to = &path.points[i < path.count ? i : 0];
        node[1] = (xpi_trace_node){
            .at = xpi_trace_place(trace, to, &last),
            .index = (uint32_t)(to - path.points),
            .kept = to->tag != from->tag,
        };
        if (node->curved)
            node[1].in = xpi_sub3(control, node[1].at);
        node[1].distance = node->distance + rough_length(node);
    }
    trace->nodes.count = (size_t)(node - trace->nodes.items) + 1;
    if (path.closed) {
        trace->nodes.items[0].in = node->in;
        node->out = trace->nodes.items[0].out;
    }
}

uint32_t xpi_trace_find(const xpi_trace *trace, uint32_t first, uint32_t last, double distance)
{
    while (first < last) {
        uint32_t middle = last - (last - first) / 2;
        if (trace->nodes.items[middle].distance <= distance)
            first = middle;
        else
            last = middle - 1;
    }
    return first;
}

xpsc_vector xpi_trace_point(const xpi_trace *trace, uint32_t first, uint32_t last, double distance)
{
    const xpi_trace_node *node =
        &trace->nodes.items[xpi_trace_find(trace, first, last - 1, distance)];
    double length = node[1].distance - node->distance;
    xpi_arc arc = xpi_arc_after(node);
    return xpi_arc_point(&arc,
                         length > 0 ? xpi_clamp((distance - node->distance) / length, 0, 1) : 0);
}

/* The unit direction in which a segment leaves `at`: towards the first control that is off it. */
static xpsc_vector leaving(xpsc_vector at, xpsc_vector handle, xpsc_vector far_handle,
                           xpsc_vector far)
{
    xpsc_vector chord = xpi_sub3(far, at), second = xpi_add3(chord, far_handle);
    return unit3(!xpi_is_zero3(handle) ? handle : !xpi_is_zero3(second) ? second : chord);
}

/* Whether the turn at a node, seen from a few tolerances away, has a cosine below `limit`. */
static bool turns_from_afar(const xpi_trace *trace, const xpi_trace_node *node, double limit)
{
    uint32_t last = (uint32_t)trace->nodes.count - 1;
    double window = CORNER_WINDOW * trace->settings.tolerance;
    xpsc_vector before = xpi_trace_point(trace, 0, last, node->distance - window);
    xpsc_vector after = xpi_trace_point(trace, 0, last, node->distance + window);
    return xpi_dot3(unit3(xpi_sub3(node->at, before)), unit3(xpi_sub3(after, node->at))) < limit;
}

/* Find the heading of `node`, or that it is a corner. `before` starts the segment that arrives. */
static void judge(const xpi_trace *trace, const xpi_trace_node *before, xpi_trace_node *node,
                  double limit)
{
    xpsc_vector in = xpi_times3(leaving(before[1].at, before[1].in, before->out, before->at), -1);
    xpsc_vector out = leaving(node->at, node->out, node[1].in, node[1].at);
    if (xpi_dot3(in, out) < limit && turns_from_afar(trace, node, limit)) {
        node->kept = true;
    } else if (before->curved != node->curved) {
        node->heading = node->curved ? in : out;
    } else {
        /* The tangent of the parabola through the three vertices. */
        node->heading = unit3(xpi_along3(xpi_times3(in, node[1].distance - node->distance), out,
                                         before[1].distance - before->distance));
    }
}

/* Of several vertices in one place, the last is judged. */
static void find_corners(xpi_trace *trace)
{
    double angle = trace->settings.corner_angle;
    double limit =
        angle >= 180 ? -2 : cos((angle > 0 ? angle : DEFAULT_CORNER_ANGLE) * XPI_RADIANS);
    xpi_trace_node *nodes = trace->nodes.items, *end = &nodes[trace->nodes.count - 1];
    const xpi_trace_node *before = NULL;
    for (xpi_trace_node *node = nodes; node < end; node++) {
        if (node[1].distance == node->distance)
            continue;
        if (before)
            judge(trace, before, node, limit);
        before = node;
    }
    if (trace->closed && before && nodes[1].distance > 0) {
        judge(trace, before, nodes, limit);
        end->heading = nodes->heading;
    }
}

static void find_stops(xpi_trace *trace)
{
    uint32_t stop = (uint32_t)trace->nodes.count - 1;
    for (uint32_t i = stop; i-- > 0;) {
        trace->nodes.items[i].stop = stop;
        if (trace->nodes.items[i].kept)
            stop = i;
    }
}

void xpi_trace_keep_thirds(xpi_trace *trace)
{
    size_t segments = trace->nodes.count - 1;
    trace->nodes.items[segments / 3].kept = true;
    trace->nodes.items[2 * segments / 3].kept = true;
    find_stops(trace);
}

xpsc_status xpi_trace_set(const xpsc_context *context, xpi_trace *trace, xpsc_path path,
                          const xpi_fit_settings *settings, xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, trace->nodes, path.count + 1, err));
    trace->settings = *settings;
    trace->closed = path.closed;
    trace->origin = xpi_place_of(path.points);
    trace->scale = settings->on_earth ? metres_per_degree(path) : (xpsc_point){1, 1};
    trace->grid =
        xpi_lifted(xpi_scaled(xpi_from_above(settings->grid), trace->scale), settings->grid.z);
    trace->flat = true;
    double largest = 0;
    for (size_t i = 0; i < path.count; i++) {
        const xpsc_path_point *point = &path.points[i];
        largest = xpi_max(largest, fabs(point->x) * trace->scale.x +
                                       fabs(point->y) * trace->scale.y + fabs(point->z));
        trace->flat &= point->z == path.points[0].z;
    }
    trace->noise = 8 * DBL_EPSILON * largest;
    read_nodes(trace, path);
    find_corners(trace);
    find_stops(trace);
    return XPSC_OK;
}
