/* Proving that two tiles say the same thing, whatever their pools, commands and road encoding. */
#include "base/context.h"
#include "base/text.h"
#include "dsf/migrate.h"
#include "dsf/reader.h"
#include "dsf/roads.h"
#include "io/source.h"

/* Floats are compared as bits, since a tile may hold NaN. A raster's header has no padding. */
#define SAME_BITS(member)                                                                          \
    (memcmp((const char *)&a->member, (const char *)&b->member, sizeof a->member) == 0)

/* Everything but the points' number and values. */
static bool same_attributes(const xpsc_dsf_item *a, const xpsc_dsf_item *b)
{
    return a->kind == b->kind && a->table == b->table && a->definition == b->definition &&
           a->filter == b->filter && xpi_text_equal(a->name, b->name) &&
           xpi_text_equal(a->value, b->value) && a->points.planes == b->points.planes &&
           a->winding_count == b->winding_count &&
           (a->winding_count == 0 ||
            memcmp(a->windings, b->windings, a->winding_count * sizeof *a->windings) == 0) &&
           a->parameter == b->parameter && a->subtype == b->subtype && a->height == b->height &&
           a->flags == b->flags && SAME_BITS(lod_near) && SAME_BITS(lod_far) &&
           a->primitive == b->primitive && SAME_BITS(raster) &&
           xpi_text_equal(a->parent, b->parent);
}

/* From plane `plane` on. */
static bool same_point(const xpsc_dsf_points *a, size_t in_a, const xpsc_dsf_points *b, size_t in_b,
                       size_t plane)
{
    for (; plane < a->planes; plane++) {
        if (xpi_dsf_point_value(a, in_a, plane) != xpi_dsf_point_value(b, in_b, plane))
            return false;
    }
    return true;
}

static bool same_points(const xpsc_dsf_points *a, const xpsc_dsf_points *b)
{
    for (size_t point = 0; point < a->count && a->count == b->count; point++) {
        if (!same_point(a, point, b, point, 0))
            return false;
    }
    return a->count == b->count;
}

static bool same_controls(const xpsc_dsf_points *a, const xpi_road_piece *in_a,
                          const xpsc_dsf_points *b, const xpi_road_piece *in_b)
{
    if (!xpi_road_piece_is_curved(in_a) || !xpi_road_piece_is_curved(in_b))
        return xpi_road_piece_is_curved(in_a) == xpi_road_piece_is_curved(in_b);
    for (int side = 0; side < 2; side++) {
        for (int axis = 0; axis < 2; axis++) {
            if (xpi_dsf_value(a->pool->scales[axis], 32, in_a->controls[side][axis]) !=
                xpi_dsf_value(b->pool->scales[axis], 32, in_b->controls[side][axis]))
                return false;
        }
    }
    return same_point(a, in_a->from + 1, b, in_b->from + 1, XPI_ROAD_PLANES) &&
           same_point(a, in_a->to - 1, b, in_b->to - 1, XPI_ROAD_PLANES);
}

/* Only a draped road has two encodings. */
static bool same_curve(const xpsc_dsf_item *a, const xpsc_dsf_item *b)
{
    xpi_road_piece in_a = {0}, in_b = {0};
    if (a->kind != XPSC_DSF_ROAD || !a->draped || !b->draped)
        return false;
    while (same_point(&a->points, in_a.to, &b->points, in_b.to, 0)) {
        bool a_ends = in_a.to + 1 == a->points.count, b_ends = in_b.to + 1 == b->points.count;
        if (a_ends || b_ends)
            return a_ends && b_ends;
        if (xpi_road_piece_at(a, in_a.to, NULL, &in_a, NULL) != XPSC_OK ||
            xpi_road_piece_at(b, in_b.to, NULL, &in_b, NULL) != XPSC_OK ||
            !same_controls(&a->points, &in_a, &b->points, &in_b))
            return false;
    }
    return false;
}

static xpsc_status compare(xpsc_dsf_reader *original, xpsc_dsf_reader *result, xpsc_error *err)
{
    const char *name = xpi_dsf_reader_tile(original)->name;
    for (uint64_t number = 1;; number++) {
        const xpsc_dsf_item *a, *b;
        xpsc_status status = xpsc_dsf_next(original, &a, err);
        if (status == XPSC_OK || status == XPSC_END)
            status = xpsc_dsf_next(result, &b, err);
        if (status != XPSC_OK && status != XPSC_END)
            return status;
        if (!a && !b)
            return XPSC_OK;
        if (!a || !b || !same_attributes(a, b) ||
            !(same_points(&a->points, &b->points) || same_curve(a, b)))
            return xpi_fail(
                err, XPSC_E_VERIFY, a ? xpi_at_offset(name, a->offset, NULL) : xpi_in_file(name),
                "verify-failed", "keep the original, and report this as a fault in xpsc",
                "item %" PRIu64 " of the result differs from the original's", number);
    }
}

xpsc_status xpi_dsf_verify(xpsc_source *original, xpsc_source *result,
                           const xpsc_dsf_read_options *options, xpsc_error *err)
{
    xpsc_dsf_read_options reading;
    XPI_TRY(xpi_sized_read(&reading, sizeof reading, options, err));
    reading.size = sizeof reading;

    /* Whatever there is to warn of was said when the result was made. */
    xpsc_source *sources[2] = {original, result};
    xpsc_dsf_reader *readers[2] = {NULL, NULL};
    xpsc_status status = XPSC_OK;
    for (int side = 0; side < 2; side++) {
        xpi_source_mute(sources[side], true);
        if (status == XPSC_OK)
            status = xpi_dsf_raw_reader(sources[side], &reading, &readers[side], err);
        reading.rescue = false;
    }
    if (status == XPSC_OK)
        status = compare(readers[0], readers[1], err);
    xpsc_dsf_reader_free(readers[0]);
    xpsc_dsf_reader_free(readers[1]);
    return status;
}
