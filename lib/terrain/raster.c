/* A raster's samples as values, and where they lie. */
#include "base/context.h"
#include "base/number.h"
#include "base/text.h"
#include "dsf/properties.h"
#include "terrain/terrain.h"
#include <float.h>

#define KIND_BITS 3u

static double bound_of(const xpi_dsf_tile *tile, xpi_dsf_key side)
{
    xpsc_text text;
    double degrees;

    if (!xpi_dsf_tile_property(tile, xpi_dsf_key_name(side), &text))
        return NAN;
    text = xpi_text_trim(text);
    return xpi_parse_double(text.data, xpi_end_of(text), &degrees) ? degrees : NAN;
}

/* The steps from the first sample of a row or column to the tile's edge. */
static double margin_of(const xpsc_dsf_raster *header)
{
    return header->flags & XPSC_RASTER_ON_EDGES ? 0 : 0.5;
}

static double steps_across(const xpsc_dsf_raster *header, uint32_t samples)
{
    return xpi_max(samples - 1.0 + 2 * margin_of(header), 1);
}

xpsc_status xpi_terrain_find_rasters(xpsc_terrain *terrain, xpsc_error *err)
{
    const xpi_dsf_tile *tile = &terrain->tile;
    xpsc_box bounds = {{bound_of(tile, XPI_DSF_WEST), bound_of(tile, XPI_DSF_SOUTH)},
                       {bound_of(tile, XPI_DSF_EAST), bound_of(tile, XPI_DSF_NORTH)}};

    for (size_t i = 0; i < tile->rasters.count; i++) {
        const xpsc_dsf_raster *header = &tile->rasters.items[i].header;
        xpsc_point step = {(bounds.max.x - bounds.min.x) / steps_across(header, header->width),
                           (bounds.max.y - bounds.min.y) / steps_across(header, header->height)};
        xpsc_raster raster = {.size = sizeof raster,
                              .name = xpi_dsf_raster_name(tile, i),
                              .header = *header,
                              .samples = xpi_dsf_payload(tile->rasters.items[i].samples),
                              .bounds = bounds,
                              .first = xpi_along(bounds.min, step, margin_of(header)),
                              .step = step};
        XPI_TRY(XPI_PUSH(tile->context, terrain->rasters, raster, err));
    }
    xpsc_raster checked;
    terrain->elevation = xpsc_terrain_find_raster(terrain, XPI_DSF_ELEVATION_RASTER);
    if (terrain->elevation && xpi_raster_take(terrain->elevation, false, &checked, NULL) != XPSC_OK)
        terrain->elevation = NULL;
    return XPSC_OK;
}

const xpsc_raster *xpsc_terrain_raster(const xpsc_terrain *terrain, size_t index)
{
    return terrain && index < terrain->rasters.count ? &terrain->rasters.items[index] : NULL;
}

const xpsc_raster *xpsc_terrain_find_raster(const xpsc_terrain *terrain, const char *name)
{
    for (size_t i = 0; terrain && name && i < terrain->rasters.count; i++)
        if (xpsc_text_is(terrain->rasters.items[i].name, name))
            return &terrain->rasters.items[i];
    return NULL;
}

static xpsc_status check_header(const xpsc_dsf_raster *header, xpsc_error *err)
{
    bool floats = (header->flags & KIND_BITS) == XPSC_RASTER_FLOAT;

    if (header->sample_size != 4 &&
        (floats || (header->sample_size != 1 && header->sample_size != 2)))
        return xpi_fail_argument(err, "a raster's samples have 1, 2 or 4 bytes, and floats have 4");
    if (header->width == 0 || header->height == 0 ||
        (uint64_t)header->width * header->height > UINT32_MAX / header->sample_size)
        return xpi_fail_argument(err, "a raster cannot be %" PRIu32 " by %" PRIu32 " samples",
                                 header->width, header->height);
    return XPSC_OK;
}

static size_t count_of(const xpsc_dsf_raster *header)
{
    return (size_t)header->width * header->height;
}

xpsc_status xpi_raster_take(const xpsc_raster *given, bool may_be_empty, xpsc_raster *raster,
                            xpsc_error *err)
{
    XPI_TRY(xpi_sized_read(raster, sizeof *raster, given, err));
    if (may_be_empty && !raster->samples.data)
        return XPSC_OK;
    XPI_TRY(check_header(&raster->header, err));
    size_t size = count_of(&raster->header) * raster->header.sample_size;
    if (!raster->samples.data || raster->samples.size != size)
        return xpi_fail_argument(err, "the raster's header calls for %zu bytes of samples, not %zu",
                                 size, raster->samples.size);
    return XPSC_OK;
}

/* How many different integers a sample can be. */
static double range_of(const xpsc_dsf_raster *header)
{
    return (double)(UINT64_C(1) << 8 * header->sample_size);
}

static double value_at(const xpsc_raster *raster, size_t index)
{
    const xpsc_dsf_raster *header = &raster->header;
    const uint8_t *bytes = (const uint8_t *)raster->samples.data + index * header->sample_size;
    unsigned kind = header->flags & KIND_BITS;
    double sample = header->sample_size == 1   ? bytes[0]
                    : header->sample_size == 2 ? xpi_load16(bytes)
                                               : xpi_load32(bytes);

    if (kind == XPSC_RASTER_FLOAT)
        sample = xpi_load_float(bytes);
    else if (kind == XPSC_RASTER_SIGNED && sample >= range_of(header) / 2)
        sample -= range_of(header);
    else if (kind == XPSC_RASTER_NORMALISED)
        sample /= range_of(header) - 1;
    return sample * header->scale + header->offset;
}

xpsc_status xpsc_raster_values(const xpsc_raster *raster, double *values, xpsc_error *err)
{
    xpsc_raster ours;

    XPI_NEED(raster && values, err);
    XPI_TRY(xpi_raster_take(raster, false, &ours, err));
    for (size_t i = 0; i < count_of(&ours.header); i++)
        values[i] = value_at(&ours, i);
    return XPSC_OK;
}

/* The place among the samples of a row or column that lies a fraction of the way across. */
static double locate(const xpsc_dsf_raster *header, uint32_t samples, double fraction, bool nearest)
{
    double at = fraction * steps_across(header, samples) - margin_of(header);
    return xpi_clamp(nearest ? floor(at + 0.5) : at, 0, samples - 1.0);
}

/* A sample that has no weight is not read, since it may lie past the end. */
static double along_row(const xpsc_raster *raster, size_t row, double x)
{
    size_t column = (size_t)x, index = row * raster->header.width + column;
    double value = value_at(raster, index), part = x - (double)column;
    return part > 0 ? value + part * (value_at(raster, index + 1) - value) : value;
}

double xpi_raster_at(const xpsc_raster *raster, xpsc_point position, bool nearest)
{
    const xpsc_dsf_raster *header = &raster->header;
    xpsc_point size = xpi_sub(raster->bounds.max, raster->bounds.min);
    xpsc_point from = xpi_sub(position, raster->bounds.min);

    if (!(from.x >= 0 && from.x <= size.x && from.y >= 0 && from.y <= size.y))
        return NAN;
    double x = locate(header, header->width, from.x / size.x, nearest);
    double y = locate(header, header->height, from.y / size.y, nearest);
    size_t row = (size_t)y;
    double value = along_row(raster, row, x), part = y - (double)row;
    return part > 0 ? value + part * (along_row(raster, row + 1, x) - value) : value;
}

xpsc_status xpsc_raster_sample(const xpsc_raster *raster, const xpsc_point *positions, size_t count,
                               bool nearest, double *values, xpsc_error *err)
{
    xpsc_raster ours;

    XPI_NEED(raster && (count == 0 || (positions && values)), err);
    XPI_TRY(xpi_raster_take(raster, false, &ours, err));
    for (size_t i = 0; i < count; i++)
        values[i] = xpi_raster_at(&ours, positions[i], nearest);
    return XPSC_OK;
}

/* Gives false if the header's samples do not reach the value. */
static bool encode(const xpsc_dsf_raster *header, double value, uint8_t *out)
{
    unsigned kind = header->flags & KIND_BITS;
    double sample = (value - header->offset) / header->scale, range = range_of(header);

    if (kind == XPSC_RASTER_FLOAT) {
        if (!(fabs(sample) <= FLT_MAX))
            return false;
        xpi_store_float(out, (float)sample);
        return true;
    }
    double least = kind == XPSC_RASTER_SIGNED ? -range / 2 : 0;
    sample = round(kind == XPSC_RASTER_NORMALISED ? sample * (range - 1) : sample);
    if (!(sample >= least && sample < least + range))
        return false;
    for (unsigned byte = 0; byte < header->sample_size; byte++)
        out[byte] = (uint8_t)((uint64_t)(int64_t)sample >> 8 * byte);
    return true;
}

xpsc_status xpsc_raster_encode(const xpsc_dsf_raster *header, const double *values, void *samples,
                               xpsc_error *err)
{
    XPI_NEED(header && values && samples, err);
    XPI_TRY(check_header(header, err));
    for (size_t i = 0; i < count_of(header); i++)
        if (!encode(header, values[i], (uint8_t *)samples + i * header->sample_size))
            return xpi_fail(err, XPSC_E_ARGUMENT, xpi_nowhere(), "bad-argument",
                            "change the scale or the offset, or use wider samples",
                            "the raster's samples cannot hold the value %s in row %zu, column %zu",
                            xpi_number(values[i], 3).text, i / header->width, i % header->width);
    return XPSC_OK;
}
