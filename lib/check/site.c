/* Where an airport's parts lie: how far they spread, and whether its boundaries hold them. */
#include "check/airport.h"

#include "features/reader.h"

#define MOST_STEPS 20000000 /* Of testing one airport's parts against its boundaries. */

typedef struct xpi_part {
    size_t first, count; /* In the airport's points. */
    uint64_t line;
    int32_t code;
    xpi_part_role role;
    bool closed, held;
} part;

xpsc_status xpi_site_add(xpi_checked_airport *airport, xpi_part_role role, const xpsc_apt_row *row,
                         xpsc_path path, xpsc_error *err)
{
    if (!airport->is.placed) {
        airport->is.placed = true;
        airport->is.box = xpi_box_empty();
        airport->is.frame = xpi_scaled_frame_at(xpi_place_of(path.points));
    }
    xpsc_box box = airport->is.box;
    for (size_t i = 0; i < path.count; i++)
        if (path.points[i].role == XPSC_VERTEX)
            box = xpi_box_with(
                box, xpi_scaled_project(&airport->is.frame, xpi_place_of(&path.points[i])));
    airport->is.box = box;
    if (!airport->checker->options.gateway || airport->checker->options.no_geometry)
        return XPSC_OK;

    part made = {airport->points.count, path.count, row->line, row->code, role, path.closed, false};
    XPI_TRY(xpi_scaled_project_path(airport->checker->context, &airport->is.frame, path,
                                    &airport->points, &path, err));
    return XPI_PUSH(airport->checker->context, airport->parts, made, err);
}

static bool is_on_the_map(xpsc_point position)
{
    return fabs(position.x) <= 180 && fabs(position.y) <= 90;
}

xpsc_status xpi_site_add_row(xpi_checked_airport *airport, const xpsc_apt_row *row, xpsc_error *err)
{
    xpsc_feature feature = {0};
    xpsc_path_point points[4];
    size_t count = xpi_row_shape(row, &feature, points);

    /* The reader has reported a position that is off the map. */
    if (count == 0 || !is_on_the_map(xpi_place_of(points)) || !is_on_the_map(feature.ends[0]) ||
        !is_on_the_map(feature.ends[1]))
        return XPSC_OK;
    int32_t code = xpi_apt_modern_code(row);
    bool inside = code == XPSC_APT_RUNWAY || code == XPSC_APT_PAVEMENT || code == XPSC_APT_START;
    return xpi_site_add(airport, inside ? XPI_PART_INSIDE : XPI_PART_NEAR, row,
                        (xpsc_path){points, count, count > 1}, err);
}

static void check_span(xpi_checked_airport *airport)
{
    xpsc_text id = xpi_id_of(airport);
    /* WorldEditor makes room for a dry lake and for a landmark. */
    int most = xpsc_text_is(id, "KEDW") || xpsc_text_is(id, "KSEA") ? 21 : 7;
    xpsc_point span =
        xpi_times(xpi_sub(airport->is.box.max, airport->is.box.min), 1 / XPI_NAUTICAL_MILE);
    if (span.x > most || span.y > most)
        xpi_find_on(airport, AIRPORT_SPAN, airport->is.line,
                    "%.*s spans %s by %s nautical miles, and the most is %d", XPI_QUOTE(id),
                    xpi_number(span.x, 2).text, xpi_number(span.y, 2).text, most);
}

static xpsc_path path_of(const xpi_checked_airport *airport, const part *p)
{
    return (xpsc_path){airport->points.items + p->first, p->count, p->closed};
}

static bool note_crossing(void *crossed, const xpsc_intersection *intersection)
{
    (void)intersection;
    *(bool *)crossed = true;
    return false;
}

/* A path is inside if it starts there and never meets the boundary. */
static bool holds(const xpi_shape *boundary, xpsc_path path, uint64_t *steps)
{
    const double tolerance = 0.001;
    bool outside = !xpi_shape_contains(boundary, xpi_place_of(path.points));
    xpsc_segment side;
    for (size_t cursor = 0; !outside && xpi_next_segment(path, &cursor, &side); ++*steps) {
        xpi_box_search search;
        xpi_box_search_start(&search, &boundary->index, xpi_control_box(&side.curve));
        for (size_t i; !outside && *steps < MOST_STEPS && xpi_box_search_next(&search, &i);
             ++*steps)
            if (xpsc_cubic_intersections(&side.curve, &boundary->segments.items[i].curve, tolerance,
                                         note_crossing, &outside, NULL) != XPSC_OK)
                *steps = MOST_STEPS;
    }
    return !outside;
}

/* Mark the parts that some boundary holds, unless that takes MOST_STEPS. */
static xpsc_status mark_held(xpi_checked_airport *airport, uint64_t *steps, xpsc_error *err)
{
    const xpsc_context *context = airport->checker->context;
    part *parts = airport->parts.items;
    xpi_box_index_clear(&airport->index);
    for (size_t i = 0; i < airport->parts.count; i++)
        XPI_TRY(xpi_box_index_add(context, &airport->index,
                                  xpi_box_of(xpi_place_of(path_of(airport, &parts[i]).points)),
                                  err));
    XPI_TRY(xpi_box_index_build(context, &airport->index, XPI_BOXES_SCATTERED, err));

    for (size_t i = 0; i < airport->parts.count && *steps < MOST_STEPS; i++) {
        if (parts[i].role != XPI_PART_BOUNDARY)
            continue;
        xpsc_path outline = path_of(airport, &parts[i]);
        XPI_TRY(xpi_shape_set_polygon(context, &airport->checker->shape, &outline, 1, err));
        xpi_box_search search;
        xpi_box_search_start(&search, &airport->index, airport->checker->shape.bounds);
        for (size_t k; *steps < MOST_STEPS && xpi_box_search_next(&search, &k); ++*steps)
            if (parts[k].role == XPI_PART_INSIDE && !parts[k].held)
                parts[k].held = holds(&airport->checker->shape, path_of(airport, &parts[k]), steps);
    }
    return XPSC_OK;
}

static xpsc_status check_boundaries(xpi_checked_airport *airport, xpsc_error *err)
{
    xpsc_box fence = xpi_box_empty();
    for (size_t i = 0; i < airport->parts.count; i++)
        if (airport->parts.items[i].role == XPI_PART_BOUNDARY)
            fence =
                xpi_box_union(fence, xpsc_path_bounds(path_of(airport, &airport->parts.items[i])));
    if (fence.min.y > fence.max.y)
        return XPSC_OK;

    uint64_t steps = 0;
    XPI_TRY(mark_held(airport, &steps, err));
    if (steps >= MOST_STEPS)
        xpi_find_on(airport, TOO_TANGLED, airport->is.line,
                    "the airport is too tangled to tell what its boundaries hold");
    for (size_t i = 0; i < airport->parts.count; i++) {
        const part *p = &airport->parts.items[i];
        xpsc_box box = xpsc_path_bounds(path_of(airport, p));
        double beyond = xpi_max(xpi_max(fence.min.x - box.min.x, box.max.x - fence.max.x),
                                xpi_max(fence.min.y - box.min.y, box.max.y - fence.max.y));
        if (beyond > 0.6 * XPI_NAUTICAL_MILE)
            xpi_find_on(
                airport, FAR_FROM_BOUNDARY, p->line,
                "the %s reaches %s nautical miles beyond the boundaries, and the most is 0.6",
                xpsc_apt_code_name(p->code), xpi_number(beyond / XPI_NAUTICAL_MILE, 2).text);
        else if (p->role == XPI_PART_INSIDE && !p->held && steps < MOST_STEPS)
            xpi_find_on(airport, OUTSIDE_BOUNDARY, p->line,
                        "the %s is not wholly inside a boundary", xpsc_apt_code_name(p->code));
    }
    return XPSC_OK;
}

xpsc_status xpi_finish_site(xpi_checked_airport *airport, xpsc_error *err)
{
    if (airport->is.placed)
        check_span(airport);
    return check_boundaries(airport, err);
}
