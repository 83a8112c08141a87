/* A tile's pools: their headers and scales at once, and their points when first used. */
#include "base/context.h"
#include "dsf/planes.h"
#include "dsf/tile.h"
#include <math.h>

double xpsc_dsf_value(xpsc_dsf_scale scale, uint32_t bits, uint32_t raw)
{
    return xpi_dsf_value(scale, bits, raw);
}

static uint64_t decoded_size(const xpsc_dsf_pool *pool)
{
    return (uint64_t)pool->count * pool->planes * (pool->bits / 8);
}

static xpsc_status read_header(const xpi_dsf_tile *tile, const xpi_dsf_atom *atom,
                               xpsc_dsf_pool *pool, xpsc_error *err)
{
    if (atom->size < XPI_DSF_POOL_HEADER_SIZE)
        return xpi_dsf_fail(tile, err, atom, atom->data, "bad-pool",
                            "pool %" PRIu32 " is too short for its header", pool->index);
    pool->count = xpi_load32(atom->data);
    pool->planes = atom->data[4];

    /* Nothing stores a plane in less than one word for each 127 points. */
    uint64_t least = pool->planes * (1 + ((uint64_t)pool->count + 126) / 127 * (pool->bits / 8));
    if (least > atom->size - XPI_DSF_POOL_HEADER_SIZE)
        return xpi_dsf_fail(tile, err, atom, atom->data, "bad-pool",
                            "pool %" PRIu32 " claims %" PRIu32 " points of %" PRIu32
                            " planes, which its %" PRIu32 " bytes cannot hold",
                            pool->index, pool->count, pool->planes, atom->size);
    if (decoded_size(pool) > xpi_limit(tile->context, XPSC_LIMIT_POOL))
        return xpi_fail_limit(tile->context, XPSC_LIMIT_POOL, xpi_dsf_place(tile, atom, atom->data),
                              err);
    return XPSC_OK;
}

static xpsc_status read_scales(xpi_dsf_tile *tile, const xpi_dsf_atom *atom, xpsc_dsf_pool *pool,
                               xpsc_error *err)
{
    if (atom->size / 8 < pool->planes)
        return xpi_dsf_fail(tile, err, atom, atom->data, "bad-scale",
                            "pool %" PRIu32 " has %" PRIu32 " planes, but scales for %" PRIu32,
                            pool->index, pool->planes, atom->size / 8);
    xpsc_dsf_scale *scales =
        xpi_arena_alloc(tile->context, &tile->arena, pool->planes, sizeof *scales);
    if (!scales)
        return xpi_fail_memory(err);
    for (uint32_t plane = 0; plane < pool->planes; plane++) {
        const uint8_t *pair = atom->data + 8 * plane;
        xpsc_dsf_scale scale = {xpi_load_float(pair), xpi_load_float(pair + 4)};
        if (!isfinite(scale.scale) || !isfinite(scale.offset))
            return xpi_dsf_fail(tile, err, atom, pair, "bad-scale",
                                "plane %" PRIu32 " of pool %" PRIu32
                                " has a scale or offset that is not a finite number",
                                plane, pool->index);
        scales[plane] = scale;
    }
    pool->scales = scales;
    return XPSC_OK;
}

static xpsc_status index_width(xpi_dsf_tile *tile, int width, xpsc_error *err)
{
    bool wide = width == XPI_DSF_WIDE;
    uint32_t points_id = wide ? XPI_DSF_PO32 : XPI_DSF_POOL;
    uint32_t scales_id = wide ? XPI_DSF_SC32 : XPI_DSF_SCAL;
    const xpi_dsf_atom *points = NULL, *scales = NULL;

    while ((points = xpi_dsf_find_atom(tile, XPI_DSF_GEOD, points_id, points)) != NULL) {
        xpi_dsf_stored_pool stored = {
            .pool = {.bits = wide ? 32 : 16, .index = (uint32_t)tile->pools[width].count},
            .atom = points};
        scales = xpi_dsf_find_atom(tile, XPI_DSF_GEOD, scales_id, scales);
        if (!scales)
            return xpi_dsf_fail(tile, err, points, xpi_dsf_atom_start(points), "bad-scale",
                                "pool %" PRIu32 " has no %s atom", stored.pool.index,
                                wide ? "SC32" : "SCAL");
        XPI_TRY(read_header(tile, points, &stored.pool, err));
        stored.planes = points->data + XPI_DSF_POOL_HEADER_SIZE;
        XPI_TRY(read_scales(tile, scales, &stored.pool, err));
        XPI_TRY(XPI_PUSH(tile->context, tile->pools[width], stored, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_dsf_index_pools(xpi_dsf_tile *tile, xpsc_error *err)
{
    XPI_TRY(index_width(tile, XPI_DSF_NARROW, err));
    XPI_TRY(index_width(tile, XPI_DSF_WIDE, err));

    /* Runs are a compression of their own, so the pools together count as unpacked bytes. */
    uint64_t total = 0;
    for (size_t width = 0; width < XPI_COUNT_OF(tile->pools); width++) {
        for (size_t index = 0; index < tile->pools[width].count; index++) {
            const xpi_dsf_stored_pool *stored = &tile->pools[width].items[index];
            total += decoded_size(&stored->pool);
            if (total > xpi_limit(tile->context, XPSC_LIMIT_UNPACKED))
                return xpi_fail_limit(tile->context, XPSC_LIMIT_UNPACKED,
                                      xpi_dsf_place(tile, stored->atom, stored->atom->data), err);
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_dsf_decode_plane(const xpi_dsf_tile *tile, const xpi_dsf_stored_pool *stored,
                                 const uint8_t **next, void *words, xpsc_error *err)
{
    static const char *const causes[] = {
        [XPI_PLANE_TRUNCATED] = "ends before its last point",
        [XPI_PLANE_UNKNOWN_MODE] = "has a plane in an unknown mode",
        [XPI_PLANE_EMPTY_PACKET] = "has a run of no points",
        [XPI_PLANE_OVERRUN] = "has a run that goes past its last point",
    };
    const xpi_dsf_atom *atom = stored->atom;
    xpi_plane_fault fault = xpi_plane_decode(next, atom->data + atom->size, stored->pool.count,
                                             stored->pool.bits, words);
    if (fault != XPI_PLANE_OK)
        return xpi_dsf_fail(tile, err, atom, *next, "bad-plane", "pool %" PRIu32 " %s",
                            stored->pool.index, causes[fault]);
    return XPSC_OK;
}

xpsc_status xpi_dsf_decode_pool(xpi_dsf_tile *tile, xpi_dsf_stored_pool *stored, xpsc_error *err)
{
    const xpsc_dsf_pool *pool = &stored->pool;
    size_t plane_size = (size_t)pool->count * (pool->bits / 8);
    char *words = xpi_alloc(tile->context, pool->planes, plane_size);
    if (!words)
        return xpi_fail_memory(err);
    const uint8_t *next = stored->planes;
    xpsc_status status = XPSC_OK;
    for (uint32_t plane = 0; plane < pool->planes && status == XPSC_OK; plane++)
        status = xpi_dsf_decode_plane(tile, stored, &next, words + plane * plane_size, err);
    if (status == XPSC_OK)
        stored->words = words;
    else
        xpi_free(tile->context, words);
    return status;
}

xpsc_status xpi_dsf_find_planes(const xpi_dsf_tile *tile, const xpi_dsf_stored_pool *stored,
                                const uint8_t **starts, xpsc_error *err)
{
    const xpsc_dsf_pool *pool = &stored->pool;
    void *words = xpi_alloc(tile->context, pool->planes ? pool->count : 0, pool->bits / 8);
    if (!words)
        return xpi_fail_memory(err);
    xpsc_status status = XPSC_OK;
    starts[0] = stored->planes;
    for (uint32_t plane = 0; plane < pool->planes && status == XPSC_OK; plane++) {
        starts[plane + 1] = starts[plane];
        status = xpi_dsf_decode_plane(tile, stored, &starts[plane + 1], words, err);
    }
    xpi_free(tile->context, words);
    return status;
}
