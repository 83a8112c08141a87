/*
 * Exact conversion between one control per vertex and the V/C stream, for any format.
 *
 *     nodes  <->  knots  <->  points
 *
 * A node is a stored record: a position and one control, which is its outgoing handle and,
 * mirrored, its incoming one. A knot is a vertex with two handles of its own; it takes up to three
 * nodes. Points are the flagged stream. Coordinates are a format's integers, so that mirroring and
 * comparing are exact; the format keeps them small enough to mirror.
 *
 * Nothing here allocates: each function says how much room its output needs.
 */
#ifndef XPI_PATH_KNOTS_H
#define XPI_PATH_KNOTS_H

#include <xpsc/path.h>

typedef struct xpi_xy {
    int64_t x, y;
} xpi_xy;

static inline bool xpi_xy_equal(xpi_xy a, xpi_xy b)
{
    return ((a.x ^ b.x) | (a.y ^ b.y)) == 0;
}

static inline xpi_xy xpi_xy_mirror(xpi_xy handle, xpi_xy about)
{
    return (xpi_xy){about.x + (about.x - handle.x), about.y + (about.y - handle.y)};
}

typedef struct xpi_node {
    xpi_xy at;
    xpi_xy control; /* Equal to `at` on a plain node. */
    uint8_t points; /* Coordinate pairs that the record takes in its file: 1 or 2. */
    bool marked;    /* It has attributes that merging it into a later node would lose. */
} xpi_node;

typedef struct xpi_knot {
    xpi_xy at;
    xpi_xy in, out; /* Equal to `at` where there is no handle. */
    /*
     * The records it was made from: nodes, or the one point that is its vertex. Attributes come
     * from `last`. A run around the end of a ring has first > last.
     */
    uint32_t first, last;
} xpi_knot;

typedef struct xpi_point {
    xpi_xy at;
    xpsc_role role;
    uint32_t knot; /* The knot that this is the vertex or a handle of. */
} xpi_point;

/* Which neighbouring nodes at one position are one vertex. */
typedef enum xpi_merge_rule {
    /* apt.dat: plain and Bezier in turn. Two Bezier nodes are a loop, two plain ones a repeat. */
    XPI_MERGE_ALTERNATING,
    /* The same, but only runs that splitting their knot would give back exactly. */
    XPI_MERGE_REVERSIBLE,
    /* DSF polygons: all of them, also around the end of a ring. */
    XPI_MERGE_ALL
} xpi_merge_rule;

/* Whether the segment between two neighbouring knots needs controls. */
static inline bool xpi_is_curved(const xpi_knot *from, const xpi_knot *to)
{
    return !xpi_xy_equal(from->out, from->at) || !xpi_xy_equal(to->in, to->at);
}

/* Gives the number of knots, at most `count`. An open path loses its unused outer handles. */
size_t xpi_knots_from_nodes(const xpi_node *nodes, size_t count, bool closed, xpi_merge_rule rule,
                            xpi_knot *knots);

/* Where a knot stands, since each end of an open path has only one side. */
typedef enum xpi_knot_place {
    XPI_KNOT_INNER,
    XPI_KNOT_FIRST,
    XPI_KNOT_LAST
} xpi_knot_place;

static inline xpi_knot_place xpi_knot_place_of(size_t index, size_t count, bool closed)
{
    if (closed || (index > 0 && index + 1 < count))
        return XPI_KNOT_INNER;
    return index == 0 ? XPI_KNOT_FIRST : XPI_KNOT_LAST;
}

/*
 * The controls of the 1 to 3 nodes that store a knot, all at its position; gives their number.
 * Attributes belong on the last.
 */
size_t xpi_knot_split(const xpi_knot *knot, xpi_knot_place place, xpi_xy controls[3]);

/* Gives the number of points, at most 3 * `count`. */
size_t xpi_knots_to_points(const xpi_knot *knots, size_t count, bool closed, xpi_point *points);

/*
 * The index of the first point that breaks the rule of 0 or 2 controls, or `count` if none does.
 * `*controls` receives the length of the run of controls that starts there.
 */
size_t xpi_points_fault(const xpi_point *points, size_t count, bool closed, size_t *controls);

/* The points have no fault; their `knot` is ignored. Gives the number of knots, at most `count`. */
size_t xpi_knots_from_points(const xpi_point *points, size_t count, bool closed, xpi_knot *knots);

#endif
