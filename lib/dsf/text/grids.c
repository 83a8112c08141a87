/* Matching printed values to the pools that comment lines declare. */
#include "dsf/text/grids.h"

#define FIRST_CREDIT (UINT64_C(1) << 24)
#define CREDIT_PER_POINT 32

/* Some points that are to share a pool. */
typedef struct run {
    xpsc_dsf_kind kind;
    uint32_t bits;
    size_t count, planes;
    double *values;
    uint32_t *raw;
} run;

void xpi_grids_init(xpi_grids *grids)
{
    *grids = (xpi_grids){
        .announced = {XPI_NO_GRID, XPI_NO_GRID},
        .found = {XPI_NO_GRID, XPI_NO_GRID},
        .credit = FIRST_CREDIT,
    };
}

void xpi_grids_free(const xpsc_context *context, xpi_grids *grids)
{
    xpi_free(context, grids->pools.items);
    xpi_free(context, grids->values.items);
    xpi_free(context, grids->vertex_grids.items);
    xpi_free(context, grids->steps.items);
    xpi_free(context, grids->raw.items);
    xpi_free(context, (void *)grids->vertex_pools.items);
    xpi_arena_free(context, &grids->arena);
}

xpsc_status xpi_grids_declare(const xpsc_context *context, xpi_grids *grids, uint32_t number,
                              const xpsc_dsf_pool *pool, xpsc_error *err)
{
    xpsc_dsf_scale *scales = xpi_arena_alloc(context, &grids->arena, pool->planes, sizeof *scales);

    if (!scales)
        return xpi_fail_memory(err);
    memcpy(scales, pool->scales, pool->planes * sizeof *scales);
    while (grids->pools.count <= number)
        XPI_TRY(XPI_PUSH(context, grids->pools, (xpsc_dsf_pool){0}, err));
    grids->pools.items[number] = (xpsc_dsf_pool){scales, pool->planes, pool->bits, number, 0};
    return XPSC_OK;
}

void xpi_grids_announce(xpi_grids *grids, uint32_t number)
{
    if (number < grids->pools.count)
        grids->announced[grids->pools.items[number].bits == 32] = number;
}

XPI_INLINE bool prints_as(const xpsc_dsf_pool *pool, xpsc_dsf_kind kind, size_t plane, uint32_t raw,
                          double printed)
{
    double value = xpi_dsf_value(pool->scales[plane], pool->bits, raw);
    return fabs(value - printed) <= xpi_text_unit(kind, plane) / 2 + fabs(printed) * 1e-15;
}

/* Text has only the first planes of a wider object or road pool, and those are still exact. */
static bool has_shape(const xpsc_dsf_pool *pool, const run *points)
{
    return pool->bits == points->bits &&
           (pool->planes == points->planes ||
            (pool->planes > 4 && points->planes == (points->kind == XPSC_DSF_OBJECT ? 3 : 4) &&
             (points->kind == XPSC_DSF_OBJECT || points->kind == XPSC_DSF_ROAD)));
}

static const xpsc_dsf_pool *candidate(const xpi_grids *grids, uint32_t number, const run *points)
{
    if (number >= grids->pools.count || !has_shape(&grids->pools.items[number], points))
        return NULL;
    return &grids->pools.items[number];
}

static bool is_on_grid(const xpsc_dsf_pool *pool, const run *points)
{
    for (size_t i = 0, at = 0; i < points->count; i++) {
        for (size_t plane = 0; plane < points->planes; plane++, at++) {
            points->raw[at] = xpi_text_nearest(pool, plane, points->values[at]);
            if (!prints_as(pool, points->kind, plane, points->raw[at], points->values[at]))
                return false;
        }
    }
    return true;
}

static bool may_cover(xpsc_dsf_scale scale, double value)
{
    return scale.scale <= 0 ||
           (value > scale.offset - 1e-9 && value < (double)scale.offset + scale.scale + 1e-9);
}

/* For lines that were moved away from their comment, and for DSFTool's text, which has none. */
static const xpsc_dsf_pool *search(xpi_grids *grids, const run *points)
{
    uint32_t *found = &grids->found[points->bits == 32];
    const xpsc_dsf_pool *pool = candidate(grids, *found, points);

    if (pool && is_on_grid(pool, points))
        return pool;
    grids->credit += CREDIT_PER_POINT * points->count;
    for (uint32_t number = 0; number < grids->pools.count && grids->credit > 0; number++) {
        pool = candidate(grids, number, points);
        grids->credit--;
        if (!pool || !may_cover(pool->scales[0], points->values[0]) ||
            !may_cover(pool->scales[1], points->values[1]))
            continue;
        grids->credit -= grids->credit < points->count ? grids->credit : points->count;
        if (is_on_grid(pool, points)) {
            *found = number;
            return pool;
        }
    }
    return NULL;
}

/* Whether a point is still where the pool had it, so that the rest are edits to the same item. */
static bool has_anchor(const xpsc_dsf_pool *pool, const run *points)
{
    bool anchored = false;

    for (size_t at = 0; at < points->count * points->planes; at += points->planes) {
        for (size_t plane = 0; plane < points->planes; plane++)
            points->raw[at + plane] = xpi_text_nearest(pool, plane, points->values[at + plane]);
        anchored |= prints_as(pool, points->kind, 0, points->raw[at], points->values[at]) &&
                    prints_as(pool, points->kind, 1, points->raw[at + 1], points->values[at + 1]);
    }
    return anchored;
}

/* The points' pool, or NULL. Clears `*exact` unless every value is on its grid. */
static const xpsc_dsf_pool *match(xpi_grids *grids, uint32_t announced, const run *points,
                                  bool *exact)
{
    const xpsc_dsf_pool *expected = candidate(grids, announced, points);

    if (expected && is_on_grid(expected, points))
        return expected;
    const xpsc_dsf_pool *other = points->count ? search(grids, points) : NULL;
    if (other)
        return other;
    *exact = false;
    if (!expected)
        expected = candidate(grids, grids->found[points->bits == 32], points);
    return expected && has_anchor(expected, points) ? expected : NULL;
}

static void apply_steps(xpi_grids *grids, const xpsc_dsf_item *item)
{
    const xpsc_dsf_points *points = &item->points;
    const xpsc_dsf_pool *pool = NULL;
    uint8_t fine[XPI_DSF_MAX_PLANES];
    size_t fine_count = 0, next = 0;

    for (size_t i = 0; i < points->count; i++) {
        if (pool != xpi_dsf_pool_of(points, i)) {
            pool = xpi_dsf_pool_of(points, i);
            fine_count = pool ? xpi_text_fine_planes(pool, item->kind, points->planes, fine) : 0;
        }
        /* A road's last junction must stay put even if points before it were added or removed. */
        if (i + 1 == points->count && fine_count <= grids->steps.count)
            next = grids->steps.count - fine_count;
        for (size_t k = 0; k < fine_count && next < grids->steps.count; k++) {
            size_t at = i * points->planes + fine[k];
            int64_t raw = grids->raw.items[at] + grids->steps.items[next++];
            if (raw >= 0 && raw <= xpi_dsf_raw_max(pool->bits) &&
                prints_as(pool, item->kind, fine[k], (uint32_t)raw, grids->values.items[at]))
                grids->raw.items[at] = (uint32_t)raw;
        }
    }
}

/* Make the values that were not edited exactly their integers', which tells the writer so. */
static void snap_values(xpi_grids *grids, const xpsc_dsf_item *item)
{
    for (size_t i = 0, at = 0; i < item->points.count; i++) {
        const xpsc_dsf_pool *pool = xpi_dsf_pool_of(&item->points, i);
        for (size_t plane = 0; plane < item->points.planes; plane++, at++)
            if (pool &&
                prints_as(pool, item->kind, plane, grids->raw.items[at], grids->values.items[at]))
                grids->values.items[at] =
                    xpi_dsf_value(pool->scales[plane], pool->bits, grids->raw.items[at]);
    }
}

xpsc_status xpi_grids_take(const xpsc_context *context, xpi_grids *grids, xpsc_dsf_item *item,
                           xpsc_error *err)
{
    xpsc_dsf_points *points = &item->points;
    bool wide = item->kind == XPSC_DSF_ROAD, exact = true;

    points->count = grids->values.count / points->planes;
    XPI_TRY(XPI_RESERVE(context, grids->raw, grids->values.count + 1, err));
    run all = {item->kind,     wide ? 32 : 16,      points->count,
               points->planes, grids->values.items, grids->raw.items};
    points->raw = all.raw;

    if (item->kind == XPSC_DSF_PRIMITIVE) {
        /* NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers */
        XPI_TRY(XPI_RESERVE(context, grids->vertex_pools, points->count + 1, err));
        for (size_t i = 0; i < points->count; i++) {
            size_t at = i * all.planes;
            run vertex = {all.kind, 16, 1, all.planes, all.values + at, all.raw + at};
            grids->vertex_pools.items[i] =
                match(grids, grids->vertex_grids.items[i], &vertex, &exact);
        }
        points->pools = grids->vertex_pools.items;
    } else if ((points->pool = match(grids, grids->announced[wide], &all, &exact))) {
        grids->narrowed = *points->pool;
        grids->narrowed.planes = (uint32_t)points->planes;
        points->pool = &grids->narrowed;
    }
    if (grids->steps.count)
        apply_steps(grids, item);
    if (!exact) {
        snap_values(grids, item);
        points->values = all.values;
    }
    grids->values.count = grids->vertex_grids.count = grids->steps.count = 0;
    return XPSC_OK;
}
