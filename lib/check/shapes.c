/* The rules for chains and rings, on their true curves. */
#include "check/checker.h"

#include <stdio.h>

/* Parts of a ring that come within about this many metres are taken to touch. */
#define TOUCHING 0.0005
/* The mean width in metres up to which a loop at a cusp is rounding: 1e-8 degrees is 1.1 mm. */
#define SLIVER 0.002

static xpi_place place_of(const xpi_subject *subject, size_t point)
{
    xpi_place place = subject->place;
    if (subject->lines && point < subject->path.count)
        place.line = subject->lines[point];
    return place;
}

static xpi_label owner_of(const xpi_subject *subject)
{
    xpi_label label;
    if (subject->item)
        return xpi_label_of(subject->reader, subject->item);
    snprintf(label.text, sizeof label.text, "%s", subject->owner);
    return label;
}

bool xpi_check_vertices(xpi_checker *checker, const xpi_subject *subject, size_t least)
{
    const xpsc_path_point *points = subject->path.points;
    size_t count = subject->path.count, vertices = 0;
    for (size_t i = 0; i < count; i++) {
        if (points[i].role != XPSC_VERTEX)
            continue;
        vertices++;
        bool wraps = i + 1 == count;
        const xpsc_path_point *next = &points[wraps ? 0 : i + 1];
        if (XPI_UNLIKELY(xpi_same(xpi_place_of(&points[i]), xpi_place_of(next))) &&
            next->role == XPSC_VERTEX && (!wraps || (subject->path.closed && i > 0)))
            xpi_find(checker, XPI_RULE_REPEATED_VERTEX, place_of(subject, wraps ? i : i + 1),
                     "%s of %s repeats %s vertex at %s", subject->noun, owner_of(subject).text,
                     wraps ? "its first" : "the", xpi_position(xpi_place_of(next)).text);
    }
    if (vertices < least)
        xpi_find(checker, XPI_RULE_TOO_FEW_VERTICES, place_of(subject, 0),
                 "%s of %s has %zu %s, and needs %zu", subject->noun, owner_of(subject).text,
                 vertices, vertices == 1 ? "vertex" : "vertices", least);
    return vertices >= least;
}

/* The shape has no sides of no length: those are repeated vertices. */
static void check_sides(xpi_checker *checker, const xpi_subject *subject, double shortest)
{
    for (size_t i = 0; i < checker->shape.segments.count; i++) {
        const xpi_shape_segment *side = &checker->shape.segments.items[i];
        xpsc_point chord = xpi_sub(side->curve.p3, side->curve.p0);
        if (xpi_dot(chord, chord) >= shortest * shortest)
            continue;
        double length = xpi_cubic_length(&side->curve, TOUCHING);
        if (length > 0 && length < shortest)
            xpi_find(checker, XPI_RULE_SHORT_SIDE, place_of(subject, side->index),
                     "%s of %s has a side of %s m, and the least is %s m", subject->noun,
                     owner_of(subject).text, xpi_number(length, 3).text,
                     xpi_number(shortest, 3).text);
    }
}

typedef struct crossing {
    xpsc_path ring;
    bool found;
    xpsc_intersection at;
} crossing;

static xpsc_segment segment_at(xpsc_path ring, xpsc_position position)
{
    xpsc_segment segment = {0};
    xpi_next_segment(ring, &position.index, &segment);
    return segment;
}

/*
 * Where a curve and its neighbour leave their vertex along one tangent, rounding decides whether
 * they cross. What they then cut off is no wider than the coordinates are exact.
 */
static bool is_sliver(xpsc_path ring, xpsc_position arriving, xpsc_position leaving)
{
    xpsc_segment in = segment_at(ring, arriving), out = segment_at(ring, leaving);
    if (in.index == out.index || !(in.curved || out.curved) || !xpi_same(in.curve.p3, out.curve.p0))
        return false;
    xpsc_cubic there = xpsc_cubic_part(&in.curve, arriving.t, 1);
    xpsc_cubic back = xpsc_cubic_part(&out.curve, 0, leaving.t);
    double area = xpsc_cubic_area(&there) + xpsc_cubic_area(&back);
    return fabs(area) <= SLIVER * xpi_distance(there.p0, there.p3);
}

static bool keep_first(void *user, const xpsc_intersection *at)
{
    crossing *first = user;
    first->at = *at;
    first->found = !is_sliver(first->ring, at->first, at->second) &&
                   !is_sliver(first->ring, at->second, at->first);
    return !first->found;
}

xpsc_status xpi_check_ring(xpi_checker *checker, const xpi_subject *subject, bool hole,
                           double shortest_side, xpsc_error *err)
{
    if (checker->options.no_geometry || subject->path.count == 0)
        return XPSC_OK;
    xpi_scaled_frame frame = xpi_scaled_frame_at(xpi_place_of(subject->path.points));
    xpsc_path ring;
    checker->projected.count = 0;
    XPI_TRY(xpi_scaled_project_path(checker->context, &frame, subject->path, &checker->projected,
                                    &ring, err));
    XPI_TRY(xpi_shape_set(checker->context, &checker->shape, &ring, 1, err));
    check_sides(checker, subject, shortest_side);

    crossing first = {.ring = ring};
    xpsc_status status = xpi_shape_self_intersections(checker->context, &checker->shape, TOUCHING,
                                                      keep_first, &first, err);
    if (status == XPSC_E_LIMIT) {
        xpi_find(checker, XPI_RULE_TOO_TANGLED, place_of(subject, 0),
                 "%s of %s is too tangled to be searched for crossings", subject->noun,
                 owner_of(subject).text);
        return XPSC_OK;
    }
    XPI_TRY(status);

    /* A ring that crosses itself runs both ways round. */
    if (first.found) {
        xpi_find(checker, XPI_RULE_SELF_CROSSING, place_of(subject, first.at.first.index),
                 "%s of %s crosses or touches itself at %s", subject->noun, owner_of(subject).text,
                 xpi_position(xpi_scaled_unproject(&frame, first.at.first.point)).text);
    } else if (xpsc_path_area(ring) * (hole ? -1 : 1) < -TOUCHING * TOUCHING) {
        xpi_find(checker, XPI_RULE_WRONG_WINDING, place_of(subject, 0),
                 "%s of %s that starts at %s runs %s", subject->noun, owner_of(subject).text,
                 xpi_position(frame.exact.origin).text, hole ? "counter-clockwise" : "clockwise");
    }
    return XPSC_OK;
}
