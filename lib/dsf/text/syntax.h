/*
 * What printing and parsing DSFTool's text must agree on. xpsc adds these comment lines:
 *
 *     #xpsc pool NUMBER BITS SCALE OFFSET...   declares the ranges of a pool
 *     #xpsc use NUMBER                         the points that follow came from that pool
 *     #xpsc steps CORRECTION...                for planes that are finer than their decimals
 *     #xpsc exact NAME VALUE                   the strings of the next line, percent-encoded
 */
#ifndef XPI_DSF_TEXT_SYNTAX_H
#define XPI_DSF_TEXT_SYNTAX_H

#include "base/memory.h"
#include "dsf/format.h"
#include <math.h>

#define XPI_TEXT_MARK "#xpsc"

/* What DSFTool takes for DIVISIONS if the text has none. */
#define XPI_TEXT_DIVISIONS 8

/*
 * Commands can select this many pools of each width. Text numbers the 32-bit ones after the rest.
 */
#define XPI_TEXT_POOLS 65536

static inline unsigned xpi_text_decimals(xpsc_dsf_kind kind, size_t plane)
{
    if (kind == XPSC_DSF_OBJECT && plane >= 2)
        return plane == 2 ? 3 : 5;
    return kind == XPSC_DSF_ROAD && plane == XPI_ROAD_ID ? 0 : 9;
}

/* The value of the last decimal. */
static inline double xpi_text_unit(xpsc_dsf_kind kind, size_t plane)
{
    static const double units[] = {1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9};
    return units[xpi_text_decimals(kind, plane)];
}

/* List the planes whose integers the decimals may not tell apart, and give their number. */
static inline size_t xpi_text_fine_planes(const xpsc_dsf_pool *pool, xpsc_dsf_kind kind,
                                          size_t planes, uint8_t *fine)
{
    size_t count = 0;

    for (size_t plane = 0; plane < planes; plane++) {
        double scale = fabs((double)pool->scales[plane].scale);
        if (scale != 0 && scale < 2 * xpi_text_unit(kind, plane) * xpi_dsf_raw_max(pool->bits))
            fine[count++] = (uint8_t)plane;
    }
    return count;
}

/* The nearest integer, also for a value that printing has rounded to just outside the range. */
static inline uint32_t xpi_text_nearest(const xpsc_dsf_pool *pool, size_t plane, double value)
{
    xpsc_dsf_scale scale = pool->scales[plane];
    uint32_t raw;

    if (xpi_dsf_quantise(scale, pool->bits, value, &raw))
        return raw;
    return (value < scale.offset) == (scale.scale >= 0) ? 0 : xpi_dsf_raw_max(pool->bits);
}

/* The keyword of each table's definitions. */
static inline const char *xpi_text_table_keyword(xpsc_dsf_table table)
{
    static const char *const keywords[XPSC_DSF_TABLES] = {
        "TERRAIN_DEF", "OBJECT_DEF", "POLYGON_DEF", "NETWORK_DEF", "RASTER_DEF"};
    return keywords[table];
}

/* Replace `line` by what follows the keyword of a property or definition, kept to one line. */
xpsc_status xpi_text_spell(const xpsc_context *context, const xpsc_dsf_item *item, xpi_bytes *line,
                           xpsc_error *err);

#endif
