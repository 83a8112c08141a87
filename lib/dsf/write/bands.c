/*
 * Sharing pools among new terrain vertices of different heights.
 *
 * A fixed range of heights would part a hillside wherever the range happens to end, and each part
 * would need a pool. So vertices gather in bands, which get their range when the tile is finished.
 * A band takes any height that 16 bits can still hold exactly beside the others: those within 65535
 * steps, or further if all lie on a coarser step, as whole metres do. It never comes to accept a
 * height that it has refused, so equal vertices meet in one band.
 */
#include "dsf/write/writer.h"
#include <math.h>

#define HEIGHT 2 /* The plane. */

/* In one cell. Heights that fit none of them keep their fixed ranges. */
#define MOST_BANDS 8

/* A word holds its height plus this many steps. Below it, a float holds any range's ends. */
#define BIAS (1 << 22)

static bool admit(xpi_dsf_band *band, uint32_t word)
{
    uint32_t low = word < band->low ? word : band->low,
             high = word > band->high ? word : band->high, bits = band->bits | word;

    if ((high - low) / (bits & (~bits + 1)) > UINT16_MAX)
        return false;
    *band = (xpi_dsf_band){band->family, low, high, bits};
    return true;
}

static xpsc_status add_band(xpsc_dsf_writer *writer, size_t planes)
{
    xpi_dsf_band band = {(uint32_t)writer->families.all.count, UINT32_MAX, 0, BIAS};
    xpi_dsf_family family = {{.planes = (uint32_t)planes, .bits = 16}, XPI_DSF_NONE};

    XPI_TRY(XPI_PUSH(writer->context, writer->families.all, family, &writer->error));
    return XPI_PUSH(writer->context, writer->bands, band, &writer->error);
}

xpsc_status xpi_dsf_join_band(xpsc_dsf_writer *writer, xpsc_dsf_scale *scales, size_t planes,
                              uint32_t *words, uint32_t *family)
{
    const xpsc_dsf_pool format = {scales, (uint32_t)planes, 16, 0, 0};
    const xpsc_dsf_scale fixed = scales[HEIGHT];
    double step = writer->height_step, steps = fixed.offset / step + words[HEIGHT];
    int exponent;
    bool exact = frexp(step, &exponent) == 0.5 && fixed.scale == UINT16_MAX * step;

    for (int rank = 0; exact && fabs(steps) < BIAS && rank < MOST_BANDS; rank++) {
        uint32_t number, word = (uint32_t)(steps + BIAS);
        scales[HEIGHT] = (xpsc_dsf_scale){(float)step, (float)rank};
        XPI_TRY(xpi_dsf_find_family(writer->context, &writer->band_keys, &writer->arena, &format,
                                    &number, &writer->error));
        if (number == writer->bands.count)
            XPI_TRY(add_band(writer, planes));
        if (admit(&writer->bands.items[number], word)) {
            words[HEIGHT] = word;
            *family = writer->bands.items[number].family;
            return XPSC_OK;
        }
    }
    scales[HEIGHT] = fixed;
    return xpi_dsf_family_of(writer, &format, family);
}

static double metres_of(uint32_t word, double step)
{
    return ((double)word - BIAS) * step;
}

xpsc_status xpi_dsf_finish_bands(xpsc_dsf_writer *writer)
{
    /* Of each family, if it is a band. */
    XPI_TRY(XPI_RESERVE(writer->context, writer->values, writer->families.all.count + 1,
                        &writer->error));
    double *steps = writer->values.items;
    memset(steps, 0, writer->families.all.count * sizeof *steps);

    for (size_t i = 0; i < writer->bands.count; i++) {
        const xpi_dsf_band *band = &writer->bands.items[i];
        const xpsc_dsf_pool *key = &writer->band_keys.all.items[i].format;
        xpsc_dsf_scale *scales =
            xpi_arena_alloc(writer->context, &writer->arena, key->planes, sizeof *scales);
        if (!scales)
            return xpi_fail_memory(&writer->error);
        memcpy(scales, key->scales, key->planes * sizeof *scales);
        double step = steps[band->family] = scales[HEIGHT].scale;
        scales[HEIGHT] =
            xpi_dsf_height_range(metres_of(band->low, step), metres_of(band->high, step), step);
        writer->families.all.items[band->family].format.scales = scales;
    }
    for (size_t i = 0; i < writer->pools[0].count; i++) {
        const xpi_dsf_new_pool *pool = &writer->pools[0].items[i];
        const xpsc_dsf_pool *format = &writer->families.all.items[pool->family].format;
        double step = steps[pool->family];
        for (size_t at = HEIGHT; step > 0 && at < pool->words.count; at += format->planes)
            xpi_dsf_quantise(format->scales[HEIGHT], 16, metres_of(pool->words.items[at], step),
                             &pool->words.items[at]);
    }
    return XPSC_OK;
}
