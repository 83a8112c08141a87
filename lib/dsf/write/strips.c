/*
 * Strips are grown one at a time. Each starts at a triangle with the fewest free neighbours, so
 * that few are left on their own, and runs whichever of its three ways is the longest.
 *
 * Edge 3t + k runs from corner k of triangle t to its next corner. Its twin is the same edge run
 * the other way, so triangles that meet at twins face alike.
 */
#include "dsf/write/strips.h"
#include "dsf/format.h"
#include "geom/vector.h"
#include <stdlib.h>

#define NO_EDGE UINT32_MAX
#define TAKEN UINT32_MAX

enum {
    LONGEST_STRIP = XPI_DSF_MAX_LIST - 2, /* In triangles. */
    LONGEST_SEARCH = 64 /* Of the edges around one vertex, which keeps the work linear. */
};

typedef struct stripper {
    const xpsc_context *context;
    const xpi_strip_triangle *triangles;
    uint32_t *twins;
    uint32_t *marks; /* For each triangle, the last trial that passed through it, or TAKEN. */
    uint32_t trial;
    XPI_ARRAY(uint32_t) waiting[4]; /* By free neighbours. A triangle is added anew as they go. */
} stripper;

/* The edge so many corners further round the same triangle. */
XPI_INLINE uint32_t turned(uint32_t edge, uint32_t corners)
{
    return edge - edge % 3 + (edge + corners) % 3;
}

XPI_INLINE uint32_t start_of(const stripper *self, uint32_t edge)
{
    return self->triangles[edge / 3].corners[edge % 3];
}

/* `latest` has the last edge that left each vertex, and `earlier` the one before each edge. */
static void pair_edges(stripper *self, uint32_t edges, uint32_t *latest, uint32_t *earlier)
{
    for (uint32_t edge = 0; edge < edges; edge++) {
        uint32_t from = start_of(self, edge), to = start_of(self, turned(edge, 1));
        uint32_t *link = &latest[to];

        self->twins[edge] = NO_EDGE;
        for (int tried = 0; *link != NO_EDGE && tried < LONGEST_SEARCH; tried++) {
            uint32_t other = *link;
            if (start_of(self, turned(other, 1)) == from && other / 3 != edge / 3 &&
                self->triangles[other / 3].group == self->triangles[edge / 3].group) {
                self->twins[edge] = other;
                self->twins[other] = edge;
                *link = earlier[other];
                break;
            }
            link = &earlier[other];
        }
        if (self->twins[edge] == NO_EDGE) {
            earlier[edge] = latest[from];
            latest[from] = edge;
        }
    }
}

static xpsc_status find_twins(stripper *self, size_t count, size_t vertex_count, xpsc_error *err)
{
    uint32_t *latest = xpi_alloc(self->context, vertex_count + 3 * count, sizeof *latest);

    if (!latest)
        return xpi_fail_memory(err);
    memset(latest, 0xff, vertex_count * sizeof *latest);
    pair_edges(self, (uint32_t)(3 * count), latest, latest + vertex_count);
    xpi_free(self->context, latest);
    return XPSC_OK;
}

/* Whether there is a triangle beyond an edge that neither a strip nor this trial has. */
XPI_INLINE bool is_open(const stripper *self, uint32_t edge)
{
    return self->twins[edge] != NO_EDGE && self->marks[self->twins[edge] / 3] < self->trial;
}

static xpsc_status queue(stripper *self, uint32_t triangle, xpsc_error *err)
{
    size_t open = 0;

    for (uint32_t k = 0; k < 3; k++)
        open += is_open(self, 3 * triangle + k);
    return XPI_PUSH(self->context, self->waiting[open], triangle, err);
}

static bool next_start(stripper *self, uint32_t *triangle)
{
    for (size_t open = 0; open < XPI_COUNT_OF(self->waiting); open++) {
        while (self->waiting[open].count > 0) {
            *triangle = self->waiting[open].items[--self->waiting[open].count];
            if (self->marks[*triangle] != TAKEN)
                return true;
        }
    }
    return false;
}

/*
 * Leave a triangle by `edge`, and go on to the right and the left in turn, first by `turn` corners.
 * Note the edge by which each triangle is entered, and give their number.
 */
static size_t follow(stripper *self, uint32_t edge, uint32_t turn, uint32_t *entries, size_t most)
{
    size_t count = 0;

    for (; count < most && is_open(self, edge); turn = 3 - turn) {
        uint32_t entry = entries[count++] = self->twins[edge];
        self->marks[entry / 3] = self->trial;
        edge = turned(entry, turn);
    }
    return count;
}

/* For each triangle of a strip, the edge between its two earlier vertices. */
typedef struct course {
    uint32_t edges[LONGEST_STRIP];
    size_t count;
} course;

/* The longest strip in which a triangle is entered by `edge`, and left by the next. */
static void try_course(stripper *self, uint32_t edge, course *result)
{
    uint32_t ahead[LONGEST_STRIP], behind[LONGEST_STRIP];

    self->marks[edge / 3] = self->trial;
    size_t after = follow(self, turned(edge, 1), 2, ahead, LONGEST_STRIP - 1);
    /* An odd number before it would turn every triangle over. */
    size_t before = follow(self, edge, 1, behind, LONGEST_STRIP - 1 - after) / 2 * 2;
    self->trial++;

    result->count = 0;
    for (size_t i = before; i-- > 0;)
        result->edges[result->count++] = turned(behind[i], i % 2 ? 2 : 1);
    result->edges[result->count++] = edge;
    for (size_t i = 0; i < after; i++)
        result->edges[result->count++] = ahead[i];
}

static xpsc_status take_course(stripper *self, const course *best, xpi_strips *strips,
                               xpsc_error *err)
{
    xpi_strip strip = {self->triangles[best->edges[0] / 3].group, (uint32_t)strips->vertices.count,
                       (uint32_t)best->count + 2};

    XPI_TRY(XPI_PUSH(self->context, strips->all, strip, err));
    for (uint32_t k = 0; k < 2; k++)
        XPI_TRY(XPI_PUSH(self->context, strips->vertices, start_of(self, turned(best->edges[0], k)),
                         err));
    for (size_t i = 0; i < best->count; i++) {
        XPI_TRY(XPI_PUSH(self->context, strips->vertices, start_of(self, turned(best->edges[i], 2)),
                         err));
        self->marks[best->edges[i] / 3] = TAKEN;
    }
    for (size_t i = 0; i < best->count; i++)
        for (uint32_t k = 0; k < 3; k++)
            if (is_open(self, turned(best->edges[i], k)))
                XPI_TRY(queue(self, self->twins[turned(best->edges[i], k)] / 3, err));
    return XPSC_OK;
}

static xpsc_status grow_strips(stripper *self, size_t count, xpi_strips *strips, xpsc_error *err)
{
    course courses[3];

    for (size_t i = count; i-- > 0;)
        XPI_TRY(queue(self, (uint32_t)i, err));
    for (uint32_t triangle; next_start(self, &triangle);) {
        const course *best = courses;
        for (uint32_t k = 0; k < 3; k++) {
            try_course(self, 3 * triangle + k, &courses[k]);
            best = courses[k].count > best->count ? &courses[k] : best;
        }
        XPI_TRY(take_course(self, best, strips, err));
    }
    return XPSC_OK;
}

static int by_group_and_length(const void *one, const void *other)
{
    const xpi_strip *a = one, *b = other;

    if (a->group != b->group)
        return XPI_ORDER(a->group, b->group);
    return a->count != b->count ? XPI_ORDER(b->count, a->count) : XPI_ORDER(a->first, b->first);
}

xpsc_status xpi_make_strips(const xpsc_context *context, const xpi_strip_triangle *triangles,
                            size_t count, size_t vertex_count, xpi_strips *strips, xpsc_error *err)
{
    stripper self = {.context = context,
                     .triangles = triangles,
                     .twins = xpi_alloc(context, count, 3 * sizeof *self.twins),
                     .marks = xpi_alloc_zeroed(context, count, sizeof *self.marks),
                     .trial = 1};
    xpsc_status status = self.twins && self.marks ? find_twins(&self, count, vertex_count, err)
                                                  : xpi_fail_memory(err);

    strips->all.count = strips->vertices.count = 0;
    if (status == XPSC_OK)
        status = grow_strips(&self, count, strips, err);
    if (status == XPSC_OK && strips->all.count)
        qsort(strips->all.items, strips->all.count, sizeof(xpi_strip), by_group_and_length);
    xpi_free(context, self.twins);
    xpi_free(context, self.marks);
    for (size_t i = 0; i < XPI_COUNT_OF(self.waiting); i++)
        xpi_free(context, self.waiting[i].items);
    return status;
}
