/* Where an airport's parts lie: how far they spread, and whether its boundaries hold them. */
#include "check/airport.h"

#include "features/reader.h"

#define NAUTICAL_MILE 1852.0
#define MOST_STEPS 20000000 /* Of testing one airport's parts against its boundaries. */

typedef struct xpi_part {
    size_t first, count; /* In the site's points. */
    uint64_t line;
    int32_t code;
    xpi_part_role role;
    bool closed, held;
} part;

xpsc_status xpi_site_add(xpi_checker *checker, xpi_site *site, xpi_part_role role,
                         const xpsc_apt_row *row, xpsc_path path, xpsc_error *err)
{
    if (!site->begun) {
        site->begun = true;
        site->box = xpi_box_empty();
        site->frame = xpi_scaled_frame_at(xpi_place_of(path.points));
    }
    xpsc_box box = site->box;
    for (size_t i = 0; i < path.count; i++)
        if (path.points[i].role == XPSC_VERTEX)
            box =
                xpi_box_with(box, xpi_scaled_project(&site->frame, xpi_place_of(&path.points[i])));
    site->box = box;
    if (!checker->options.gateway || checker->options.no_geometry)
        return XPSC_OK;

    part made = {site->points.count, path.count, row->line, row->code, role, path.closed, false};
    XPI_TRY(
        xpi_scaled_project_path(checker->context, &site->frame, path, &site->points, &path, err));
    return XPI_PUSH(checker->context, site->parts, made, err);
}

static bool is_on_the_map(xpsc_point position)
{
    return fabs(position.x) <= 180 && fabs(position.y) <= 90;
}

xpsc_status xpi_site_add_row(xpi_checker *checker, xpi_site *site, const xpsc_apt_row *row,
                             xpsc_error *err)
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
    return xpi_site_add(checker, site, inside ? XPI_PART_INSIDE : XPI_PART_NEAR, row,
                        (xpsc_path){points, count, count > 1}, err);
}

static void check_span(xpi_checker *checker, const xpi_site *site, xpsc_text id, uint64_t line)
{
    /* WorldEditor makes room for a dry lake and for a landmark. */
    int most = xpsc_text_is(id, "KEDW") || xpsc_text_is(id, "KSEA") ? 21 : 7;
    xpsc_point span = xpi_times(xpi_sub(site->box.max, site->box.min), 1 / NAUTICAL_MILE);
    if (span.x > most || span.y > most)
        xpi_find(checker, XPI_RULE_AIRPORT_SPAN, xpi_on_line(checker, line),
                 "%.*s spans %s by %s nautical miles, and the most is %d", XPI_QUOTE(id),
                 xpi_number(span.x, 2).text, xpi_number(span.y, 2).text, most);
}

static xpsc_path path_of(const xpi_site *site, const part *p)
{
    return (xpsc_path){site->points.items + p->first, p->count, p->closed};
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
static xpsc_status mark_held(xpi_checker *checker, xpi_site *site, uint64_t *steps, xpsc_error *err)
{
    const xpsc_context *context = checker->context;
    part *parts = site->parts.items;
    xpi_box_index_clear(&site->index);
    for (size_t i = 0; i < site->parts.count; i++)
        XPI_TRY(xpi_box_index_add(context, &site->index,
                                  xpi_box_of(xpi_place_of(path_of(site, &parts[i]).points)), err));
    XPI_TRY(xpi_box_index_build(context, &site->index, XPI_BOXES_SCATTERED, err));

    for (size_t i = 0; i < site->parts.count && *steps < MOST_STEPS; i++) {
        if (parts[i].role != XPI_PART_BOUNDARY)
            continue;
        xpsc_path outline = path_of(site, &parts[i]);
        XPI_TRY(xpi_shape_set_polygon(context, &checker->shape, &outline, 1, err));
        xpi_box_search search;
        xpi_box_search_start(&search, &site->index, checker->shape.bounds);
        for (size_t k; *steps < MOST_STEPS && xpi_box_search_next(&search, &k); ++*steps)
            if (parts[k].role == XPI_PART_INSIDE && !parts[k].held)
                parts[k].held = holds(&checker->shape, path_of(site, &parts[k]), steps);
    }
    return XPSC_OK;
}

static xpsc_status check_boundaries(xpi_checker *checker, xpi_site *site, uint64_t line,
                                    xpsc_error *err)
{
    xpsc_box fence = xpi_box_empty();
    for (size_t i = 0; i < site->parts.count; i++)
        if (site->parts.items[i].role == XPI_PART_BOUNDARY)
            fence = xpi_box_union(fence, xpsc_path_bounds(path_of(site, &site->parts.items[i])));
    if (fence.min.y > fence.max.y)
        return XPSC_OK;

    uint64_t steps = 0;
    XPI_TRY(mark_held(checker, site, &steps, err));
    if (steps >= MOST_STEPS)
        xpi_find(checker, XPI_RULE_TOO_TANGLED, xpi_on_line(checker, line),
                 "the airport is too tangled to tell what its boundaries hold");
    for (size_t i = 0; i < site->parts.count; i++) {
        const part *p = &site->parts.items[i];
        xpsc_box box = xpsc_path_bounds(path_of(site, p));
        double beyond = xpi_max(xpi_max(fence.min.x - box.min.x, box.max.x - fence.max.x),
                                xpi_max(fence.min.y - box.min.y, box.max.y - fence.max.y));
        if (beyond > 0.6 * NAUTICAL_MILE)
            xpi_find(checker, XPI_RULE_FAR_FROM_BOUNDARY, xpi_on_line(checker, p->line),
                     "the %s reaches %s nautical miles beyond the boundaries, and the most is 0.6",
                     xpsc_apt_code_name(p->code), xpi_number(beyond / NAUTICAL_MILE, 2).text);
        else if (p->role == XPI_PART_INSIDE && !p->held && steps < MOST_STEPS)
            xpi_find(checker, XPI_RULE_OUTSIDE_BOUNDARY, xpi_on_line(checker, p->line),
                     "the %s is not wholly inside a boundary", xpsc_apt_code_name(p->code));
    }
    return XPSC_OK;
}

xpsc_status xpi_site_finish(xpi_checker *checker, xpi_site *site, xpsc_text id, uint64_t line,
                            xpsc_error *err)
{
    if (site->begun)
        check_span(checker, site, id, line);
    XPI_TRY(check_boundaries(checker, site, line, err));
    site->begun = false;
    site->parts.count = site->points.count = 0;
    return XPSC_OK;
}

void xpi_site_free(const xpsc_context *context, xpi_site *site)
{
    xpi_free(context, site->parts.items);
    xpi_free(context, site->points.items);
    xpi_box_index_free(context, &site->index);
}
