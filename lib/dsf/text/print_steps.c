/* The comments that lead back to an item's stored integers, where nine decimals are too few. */
#include "dsf/text/billionths.h"
#include "dsf/text/print.h"
#include <stdlib.h>

/* Corrections on one line, which DSFTool must be able to skip whole. */
#define STEPS_PER_LINE 32

/* The stored integer, less the one that a reader of the printed value would find. */
static int64_t correction(const xpsc_dsf_pool *pool, size_t plane, unsigned decimals, uint32_t raw)
{
    double value = xpi_dsf_value(pool->scales[plane], pool->bits, raw);
    char text[XPI_NUMBER_MAX];

    xpi_parse_double(text, xpi_format_fixed(text, value, decimals), &value);
    return (int64_t)raw - xpi_text_nearest(pool, plane, value);
}

/*
 * The same for a road's position, from how far printing rounds it. `steps_per_ninth` is at most 9,
 * and values are below 256. Gives false near a tie or an end of the range.
 */
XPI_INLINE bool quick_correction(xpsc_dsf_scale scale, double steps_per_ninth, uint32_t raw,
                                 int64_t *result)
{
    double value = xpi_dsf_value(scale, 32, raw), excess;
    uint64_t billionths;

    if (raw - 16 >= UINT32_MAX - 32 || !xpi_round_billionths(value, &billionths, &excess))
        return false;
    double steps = excess * copysign(steps_per_ninth, -value);
    *result = (int64_t)(steps + 16.5) - 16;
    return fabs(steps - (double)*result) < 0.498;
}

/* Append the corrections of points that share a pool. `*any` gathers their bits. */
static xpsc_status add_corrections(xpi_text_printer *printer, const xpsc_dsf_item *item,
                                   size_t planes, size_t first, size_t count, uint64_t *any)
{
    const xpsc_dsf_pool *pool = xpi_dsf_pool_of(&item->points, first);
    uint8_t fine[XPI_DSF_MAX_PLANES];
    size_t fine_count = xpi_text_fine_planes(pool, item->kind, planes, fine);
    size_t start = printer->steps.count, stride = item->points.planes;

    printer->steps.count += count * fine_count;
    XPI_TRY(XPI_RESERVE(printer->context, printer->steps, printer->steps.count, printer->err));
    for (size_t k = 0; k < fine_count; k++) {
        xpsc_dsf_scale scale = pool->scales[fine[k]];
        unsigned decimals = xpi_text_decimals(item->kind, fine[k]);
        bool quick = pool->bits == 32 && decimals == 9 && scale.scale >= 0.5f &&
                     fabsf(scale.offset) + scale.scale < 256;
        double steps_per_ninth = UINT32_MAX / 1e9 / scale.scale;
        const uint32_t *raw = item->points.raw + first * stride + fine[k];

        for (size_t i = 0; i < count; i++) {
            int64_t step;
            if (!quick || !quick_correction(scale, steps_per_ninth, raw[i * stride], &step))
                step = correction(pool, fine[k], decimals, raw[i * stride]);
            printer->steps.items[start + i * fine_count + k] = step;
            *any |= (uint64_t)step;
        }
    }
    return XPSC_OK;
}

static void put_steps(xpi_text_printer *printer, const int64_t *steps, size_t count)
{
    xpi_put_string(printer->sink, XPI_TEXT_MARK " steps");
    char *out = xpi_sink_reserve(printer->sink, STEPS_PER_LINE * (XPI_NUMBER_MAX + 2) + 1);

    for (size_t i = 0; i < count && i < STEPS_PER_LINE; i++) {
        out[0] = ' ';
        out[1] = '-';
        out += 1 + (steps[i] < 0);
        uint64_t size = (uint64_t)llabs(steps[i]);
        *out = (char)('0' + size % 16);
        out = size < 10 ? out + 1 : xpi_format_uint(out, size);
    }
    *out = '\n';
    xpi_sink_advance(printer->sink, out + 1);
}

xpsc_status xpi_text_print_steps(xpi_text_printer *printer, const xpsc_dsf_item *item,
                                 size_t planes)
{
    const xpsc_dsf_points *points = &item->points;
    uint64_t any = 0;

    printer->steps.count = 0;
    for (size_t first = 0, end; first < points->count; first = end) {
        end = points->pools ? first + 1 : points->count;
        while (end < points->count && points->pools[end] == points->pools[first])
            end++;
        XPI_TRY(add_corrections(printer, item, planes, first, end - first, &any));
    }
    for (size_t first = 0; any && first < printer->steps.count; first += STEPS_PER_LINE)
        put_steps(printer, printer->steps.items + first, printer->steps.count - first);
    return XPSC_OK;
}
