/*
 * Length, area and bounds of paths in degrees.
 *
 * The metres in a degree depend only on the latitude. Within a narrow band a cubic polynomial
 * gives them to a part in 10^10, so a whole path usually costs one sine and cosine.
 */
#include "geom/arguments.h"
#include "geom/earth.h"
#include "geom/length.h"
#include "geom/roots.h"

#define MAX_DEPTH 12

/* The area from the equator to a latitude, for each degree of longitude. */
static double area_from_equator(double latitude)
{
    double e = sqrt(XPI_E2), sine = sin(latitude * XPI_RADIANS);
    return XPI_RADIANS * XPI_EQUATOR_RADIUS * XPI_EQUATOR_RADIUS * (1 - XPI_E2) / 2 *
           (sine / (1 - XPI_E2 * sine * sine) + atanh(e * sine) / e);
}

/* How far from its middle a band reaches. Towards a pole the scale changes ever faster. */
static double reach_at(double latitude)
{
    return xpi_clamp((90 - fabs(latitude)) / 20, 0.01, 0.25);
}

/* Polynomials in the degrees north of `latitude`. */
typedef struct band {
    double latitude, reach;
    xpi_stretch metres;
    double area[5]; /* For each degree of longitude, counted from the path's first latitude. */
} band;

static band band_at(double latitude, double area_so_far)
{
    const double r = XPI_RADIANS;
    double s = sin(latitude * r), c = cos(latitude * r), w2 = 1 - XPI_E2 * s * s, k = XPI_E2 / w2;
    double normal = r * XPI_EQUATOR_RADIUS / sqrt(w2), m = normal * (1 - XPI_E2) / w2;
    /* The derivatives of the meridian's radius M, over M. That of the parallel's is -M sin. */
    double m1 = 3 * k * s * c, m2 = 3 * k * (c * c - s * s) + 15 * k * k * s * s * c * c;
    double m3 = -4 * m1;

    band made = {.latitude = latitude, .reach = reach_at(latitude), .area = {area_so_far}};
    xpsc_point *terms = made.metres.terms;
    terms[0] = (xpsc_point){normal * c, m};
    terms[1] = xpi_times((xpsc_point){-s, m1}, m * r);
    terms[2] = xpi_times((xpsc_point){-m1 * s - c, m2}, m * r * r / 2);
    terms[3] = xpi_times((xpsc_point){s - m2 * s - 2 * m1 * c, m3}, m * r * r * r / 6);
    for (size_t power = 0; power < 4; power++) {
        for (size_t i = 0; i <= power; i++)
            made.area[power + 1] += terms[i].x * terms[power - i].y;
        made.area[power + 1] /= (double)(power + 1);
    }
    return made;
}

XPI_INLINE double area_at(const band *b, double d)
{
    return b->area[0] + d * (b->area[1] + d * (b->area[2] + d * (b->area[3] + d * b->area[4])));
}

typedef struct survey {
    band band;
    double first_latitude;
    double area; /* By Green's theorem: minus the integral of area_at() over longitude. */
} survey;

/* Gauss-Legendre nodes and weights from 0 to 1. */
typedef struct node {
    double t, weight;
} node;

static const node three_nodes[] = {
    {0.112701665379258311, 5.0 / 18}, {0.5, 8.0 / 18}, {0.887298334620741689, 5.0 / 18}};
static const node six_nodes[] = {
    {0.033765242898423986, 0.085662246189585173}, {0.169395306766867743, 0.180380786524069304},
    {0.380690406958401546, 0.233956967286345524}, {0.619309593041598454, 0.233956967286345524},
    {0.830604693233132257, 0.180380786524069304}, {0.966234757101576014, 0.085662246189585173}};

/* Each of these three adds to the area, and gives the length. */
static double measure_line(survey *s, const xpsc_cubic *line)
{
    xpsc_point chord = xpi_sub(line->p3, line->p0);
    double length = 0;
    for (size_t i = 0; i < XPI_COUNT_OF(three_nodes); i++) {
        double d = chord.y * three_nodes[i].t, weight = three_nodes[i].weight;
        length += weight * xpi_norm(xpi_scaled(chord, xpi_stretch_at(&s->band.metres, d)));
        s->area -= weight * chord.x * area_at(&s->band, s->band.metres.shift + d);
    }
    return length;
}

static double measure_curve(survey *s, const xpsc_cubic *curve, double tolerance)
{
    xpi_powers powers = xpi_powers_of(curve);
    for (size_t i = 0; i < XPI_COUNT_OF(six_nodes); i++) {
        double t = six_nodes[i].t, d = s->band.metres.shift + xpi_displacement(&powers, t).y;
        s->area -= six_nodes[i].weight * xpi_velocity(&powers, t).x * area_at(&s->band, d);
    }
    return xpi_stretched_length(&powers, &s->band.metres, tolerance);
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by MAX_DEPTH */
static double measure_piece(survey *s, const xpsc_cubic *curve, bool curved, double tolerance,
                            int depth)
{
    xpsc_box box = xpi_control_box(curve);
    if (xpi_max(box.max.y - s->band.latitude, s->band.latitude - box.min.y) > s->band.reach) {
        if (box.max.y - box.min.y > reach_at(curve->p0.y) && depth < MAX_DEPTH) {
            xpsc_cubic before, after;
            xpsc_cubic_split(curve, 0.5, &before, &after);
            double length = measure_piece(s, &before, curved, tolerance / 2, depth + 1);
            return length + measure_piece(s, &after, curved, tolerance / 2, depth + 1);
        }
        s->band = band_at(curve->p0.y,
                          area_from_equator(curve->p0.y) - area_from_equator(s->first_latitude));
    }
    s->band.metres.shift = curve->p0.y - s->band.latitude;
    return curved ? measure_curve(s, curve, tolerance) : measure_line(s, curve);
}

/* `turn` is how far the longitude ran on over the whole path. */
static bool rounds_a_pole(double turn)
{
    return fabs(turn) > 180;
}

static void measure_in_degrees(xpsc_path path, double tolerance, xpi_segment_length_fn *each,
                               void *user, xpi_extent *extent)
{
    xpsc_point first = xpi_place_of(path.points), last = first;
    survey s = {.band = band_at(first.y, 0), .first_latitude = first.y};
    bool open = !path.closed;
    path.closed = true;
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpi_unwrap_segment(&segment, last.x);
        last = segment.curve.p3;
        double length = measure_piece(&s, &segment.curve, segment.curved, tolerance, 0);
        if (open && cursor == path.count)
            break;
        extent->length += length;
        if (each)
            each(user, segment.tag, length);
    }
    extent->area = s.area;
    if (rounds_a_pole(last.x - first.x))
        extent->area += (last.x - first.x) *
                        (area_from_equator(copysign(90, first.y)) - area_from_equator(first.y));
}

static void measure_in_plane(xpsc_path path, double tolerance, xpi_segment_length_fn *each,
                             void *user, xpi_extent *extent)
{
    xpsc_frame frame = xpi_frame_at(xpi_place_of(path.points));
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        xpsc_cubic curve = xpi_project_segment(&frame, &segment);
        double length = xpi_cubic_length(&curve, tolerance);
        extent->length += length;
        extent->area += xpi_cross(curve.p0, curve.p3) / 2 + xpsc_cubic_area(&curve);
        if (each)
            each(user, segment.tag, length);
    }
}

xpi_extent xpi_earth_extent(xpsc_path path, double tolerance, xpi_segment_length_fn *each,
                            void *user)
{
    xpi_extent extent = {.bounds = xpi_earth_bounds(path)};
    tolerance /= xpi_most_cubics(path);
    if (xpi_is_polar(path))
        measure_in_plane(path, tolerance, each, user, &extent);
    else if (path.count)
        measure_in_degrees(path, tolerance, each, user, &extent);
    return extent;
}

xpsc_status xpsc_earth_length(xpsc_path path, double tolerance, double *metres, xpsc_error *err)
{
    XPI_NEED(metres, err);
    XPI_TRY(xpi_require_earth_path(path, err));
    XPI_TRY(xpi_require_tolerance(tolerance, err));
    *metres = xpi_earth_extent(path, tolerance, NULL, NULL).length;
    return XPSC_OK;
}

xpsc_status xpsc_earth_area(xpsc_path path, double *square_metres, xpsc_error *err)
{
    XPI_NEED(square_metres, err);
    XPI_TRY(xpi_require_earth_path(path, err));
    *square_metres = xpi_earth_extent(path, INFINITY, NULL, NULL).area;
    return XPSC_OK;
}

/* The next of the places where a polar curve may be extreme, or may have swung far round. */
static double next_stop(double t, const double *stops, size_t count)
{
    double next = (floor(t * 8) + 1) / 8;
    for (size_t i = 0; i < count; i++)
        if (stops[i] > t && stops[i] < next)
            next = stops[i];
    return next;
}

/* Widen `box` by a segment that starts at `last`, and give its end. */
static xpsc_point bound_polar_segment(const xpsc_frame *frame, const xpsc_segment *segment,
                                      xpsc_point last, xpsc_box *box)
{
    xpsc_cubic curve = xpi_project_segment(frame, segment);
    xpsc_point pole = xpsc_frame_project(frame, (xpsc_point){0, copysign(90, frame->origin.y)});
    double stops[10];
    size_t count = xpi_radial_extremes(&curve, pole, false, stops);
    count += xpi_radial_extremes(&curve, pole, true, stops + count);
    double t = next_stop(0, stops, count);
    while (t < 1) {
        last = xpi_unproject_after(frame, xpi_cubic_point(&curve, t), last);
        *box = xpi_box_with(*box, last);
        t = next_stop(t, stops, count);
    }
    return (xpsc_point){xpi_longitude_near(segment->curve.p3.x, last.x), segment->curve.p3.y};
}

static xpsc_box wrap_box(xpsc_box box)
{
    box.min.y = xpi_clamp(box.min.y, -90, 90);
    box.max.y = xpi_clamp(box.max.y, -90, 90);
    double width = box.max.x - box.min.x;
    if (width >= 360)
        return (xpsc_box){{-180, box.min.y}, {180, box.max.y}};
    box.min.x = xpi_longitude_near(box.min.x, 0);
    box.max.x = xpi_longitude_near(box.max.x, 0);
    /* A box that only touches the antimeridian does not cross it. */
    if (width > 0 && box.min.x == 180)
        box.min.x = -180;
    if (width > 0 && box.max.x == -180)
        box.max.x = 180;
    return box;
}

xpsc_box xpi_earth_bounds(xpsc_path path)
{
    if (path.count == 0)
        return xpi_box_empty();
    xpsc_point first = xpi_place_of(path.points), last = first;
    xpsc_box box = xpi_box_of(first);
    bool polar = xpi_is_polar(path);
    xpsc_frame frame = polar ? xpi_frame_at(first) : (xpsc_frame){0};
    xpsc_segment segment;
    for (size_t cursor = 0; xpi_next_segment(path, &cursor, &segment);) {
        if (polar) {
            last = bound_polar_segment(&frame, &segment, last, &box);
        } else {
            xpi_unwrap_segment(&segment, last.x);
            last = segment.curve.p3;
            if (segment.curved)
                box = xpi_box_union(box, xpsc_cubic_bounds(&segment.curve));
        }
        box = xpi_box_with(box, last);
    }
    if (path.closed && rounds_a_pole(last.x - first.x))
        box = xpi_box_with(box, (xpsc_point){first.x + 720, copysign(90, first.y)});
    return wrap_box(box);
}

xpsc_status xpsc_earth_bounds(xpsc_path path, xpsc_box *bounds, xpsc_error *err)
{
    XPI_NEED(bounds, err);
    XPI_TRY(xpi_require_earth_path(path, err));
    *bounds = xpi_earth_bounds(path);
    return XPSC_OK;
}

/* The degrees eastward from one longitude to another. */
static double eastward(double from, double to)
{
    return to >= from ? to - from : to - from + 360;
}

/* Stretch `box` eastward until it covers the longitudes of `other`, and give its width. */
static double cover_eastward(xpsc_box *box, const xpsc_box *other)
{
    double own = eastward(box->min.x, box->max.x);
    double needed = eastward(box->min.x, other->min.x) + eastward(other->min.x, other->max.x);
    if (needed > own)
        box->max.x = other->max.x;
    return xpi_max(own, needed);
}

xpsc_box xpsc_earth_bounds_union(xpsc_box first, xpsc_box second)
{
    if (first.min.y > first.max.y || second.min.y > second.max.y)
        return first.min.y > first.max.y ? second : first;
    xpsc_box a = first, b = second, both = xpi_box_union(first, second);
    double width_a = cover_eastward(&a, &second), width_b = cover_eastward(&b, &first);
    bool whole = xpi_min(width_a, width_b) >= 360;
    both.min.x = whole ? -180 : width_a <= width_b ? a.min.x : b.min.x;
    both.max.x = whole ? 180 : width_a <= width_b ? a.max.x : b.max.x;
    return both;
}
