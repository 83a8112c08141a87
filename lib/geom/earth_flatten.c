/* Paths in degrees to polylines in degrees, with a tolerance in metres. */
#include "geom/arguments.h"
#include "geom/earth.h"

#define LEAST_SPAN 0x1p-40

/* The most metres that a degree has anywhere on a path, so that an error is never understated. */
static xpsc_point largest_scale(xpsc_path path)
{
    double south = 90, north = -90;
    for (size_t i = 0; i < path.count; i++) {
        south = xpi_min(south, path.points[i].y);
        north = xpi_max(north, path.points[i].y);
    }
    /* Northward the scale grows by less than a part in 3000 for each degree. */
    xpsc_point scale = xpsc_earth_scale(xpi_clamp(0, south, north));
    scale.y *= 1 + (north - south) / 3000;
    return scale;
}

typedef struct flattener {
    const xpsc_context *context;
    double tolerance;
    bool heights;
    xpi_path_points *out;
    size_t start;    /* The count of `out` before this path. */
    xpsc_point last; /* How far the walk has come, its longitude unwrapped. */
    xpsc_error *err;
} flattener;

static xpsc_status check_count(const flattener *f)
{
    return f->out->count - f->start < XPSC_GEOM_MAX_POINTS ? XPSC_OK
                                                           : xpi_fail_too_fine(f->err, "tolerance");
}

static xpsc_status flatten_in_degrees(flattener *f, xpsc_path path)
{
    xpsc_point scale = largest_scale(path);
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpi_unwrap_segment(&segment, f->last.x);
        f->last = segment.curve.p3;
        XPI_TRY(xpi_flatten_segment(f->context, &segment, scale, f->heights, f->tolerance, f->out,
                                    f->err));
        XPI_TRY(check_count(f));
    }
    return XPSC_OK;
}

/* How far the line that is straight in degrees bows from the one that is straight in the frame. */
static double bow_of(const xpsc_frame *frame, xpsc_point from, xpsc_point to)
{
    xpsc_point start = xpsc_frame_project(frame, from), end = xpsc_frame_project(frame, to);
    double bow = 0;
    for (int i = 1; i < 4; i++) {
        xpsc_point place = xpsc_frame_project(frame, xpi_lerp(from, to, i / 4.0));
        bow = xpi_max(
            bow, xpi_distance(place, xpi_lerp(start, end, xpi_line_nearest(start, end, place))));
    }
    return bow;
}

/* Put the vertices of a span of a line in the frame, but for the last, which lies at `end`. */
/* NOLINTNEXTLINE(misc-no-recursion): bounded by LEAST_SPAN */
static xpsc_status follow_line(flattener *f, const xpsc_frame *frame, const xpsc_segment *line,
                               double from, double to, xpsc_point end)
{
    end.x = xpi_longitude_near(end.x, f->last.x);
    if (to - from > LEAST_SPAN && bow_of(frame, f->last, end) > 0.4 * f->tolerance) {
        double t = (from + to) / 2;
        xpsc_point middle = xpi_unproject_after(frame, xpi_cubic_point(&line->curve, t), f->last);
        XPI_TRY(follow_line(f, frame, line, from, t, middle));
        return follow_line(f, frame, line, t, to, end);
    }
    xpsc_path_point vertex = xpi_vertex_at(f->last, xpi_segment_height(line, from), line->tag);
    XPI_TRY(XPI_PUSH(f->context, *f->out, vertex, f->err));
    f->last = end;
    return check_count(f);
}

/* Half the tolerance goes on making lines in the frame, and half on following them in degrees. */
static xpsc_status flatten_polar(flattener *f, xpsc_path path, xpi_path_points *corners)
{
    xpsc_frame frame = xpi_frame_at(f->last);
    xpsc_segment segment, line;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpsc_point end = segment.curve.p3;
        segment.curve = xpi_project_segment(&frame, &segment);
        corners->count = 0;
        XPI_TRY(xpi_flatten_segment(f->context, &segment, (xpsc_point){1, 1}, f->heights,
                                    f->tolerance / 2, corners, f->err));
        XPI_TRY(XPI_PUSH(f->context, *corners, xpi_vertex_at(segment.curve.p3, segment.z[3], 0),
                         f->err));
        xpsc_path lines = {corners->items, corners->count, false};
        for (size_t i = 0; xpi_next_segment(lines, &i, &line);)
            XPI_TRY(follow_line(
                f, &frame, &line, 0, 1,
                i + 1 == lines.count ? end : xpi_unproject_after(&frame, line.curve.p3, f->last)));
    }
    return XPSC_OK;
}

xpsc_status xpi_earth_flatten(const xpsc_context *context, xpsc_path path, double tolerance,
                              bool heights, xpi_path_points *out, xpsc_error *err)
{
    if (path.count == 0)
        return XPSC_OK;
    flattener f = {context, tolerance, heights, out, out->count, xpi_place_of(path.points), err};
    if (xpi_is_polar(path)) {
        xpi_path_points corners = {0};
        xpsc_status status = flatten_polar(&f, path, &corners);
        xpi_free(context, corners.items);
        XPI_TRY(status);
    } else {
        XPI_TRY(flatten_in_degrees(&f, path));
    }
    if (path.closed)
        return XPSC_OK;
    const xpsc_path_point *end = xpi_last_vertex(path);
    return XPI_PUSH(context, *out, xpi_vertex_at(f.last, end->z, end->tag), err);
}

xpsc_status xpsc_earth_flatten(const xpsc_context *context, xpsc_path path, double tolerance,
                               xpsc_path_builder *out, xpsc_error *err)
{
    XPI_NEED(out, err);
    XPI_TRY(xpi_require_earth_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    xpi_path_points points = {0};
    xpsc_status status = xpi_earth_flatten(context, path, tolerance, false, &points, err);
    return xpi_deliver_path(context, status, &points, path.closed, out);
}
