/*
 * Choosing the range of each 16-bit plane, and rounding doubles into it.
 *
 * Ranges come from fixed grids, so that neighbours share pools and equal points round alike. Their
 * ends are numbers that a float holds exactly.
 */
#include "base/number.h"
#include "dsf/write/writer.h"
#include "geom/vector.h"

/* No value in scenery comes near this, and below it every search for a range ends. */
#define LARGEST_VALUE 1e10

/* WorldEditor lets a polygon stand this far outside its tile. */
#define POLYGON_MARGIN 0.25

typedef struct extent {
    double low, high;
    bool whole;       /* Every value is a whole number. */
    size_t count;     /* Of values. */
    size_t untouched; /* Values that are exactly what their integers stand for. */
} extent;

static bool reaches(xpsc_dsf_scale scale, const extent *values)
{
    uint32_t raw;
    return xpi_dsf_quantise(scale, 16, values->low, &raw) &&
           xpi_dsf_quantise(scale, 16, values->high, &raw);
}

static xpsc_dsf_scale range(double offset, double scale)
{
    /* Adding 0 turns -0 into 0, which would otherwise make a family of its own. */
    return (xpsc_dsf_scale){(float)scale, (float)(offset + 0.0)};
}

/* The smallest cell that holds the values. Cells overlap by half, for items that straddle two. */
static xpsc_dsf_scale position_range(const extent *values, double size, double edge)
{
    for (;;) {
        double offset = values->low == edge ? edge - size : floor(values->low / size) * size;
        if (values->high <= offset + size)
            return range(offset, size);
        offset += size / 2;
        if (values->low >= offset && values->high <= offset + size)
            return range(offset, size);
        size *= 2;
    }
}

/* Windows of 65535 steps, so that whole steps are exact. The first starts well below sea level. */
xpsc_dsf_scale xpi_dsf_height_range(double low, double high, double step)
{
    const extent values = {.low = low, .high = high};

    for (;;) {
        double window = floor((low / step + 16000) / 64000);
        xpsc_dsf_scale scale = range((window * 64000 - 16000) * step, UINT16_MAX * step);
        if (reaches(scale, &values))
            return scale;
        scale = range(floor(low / step) * step, UINT16_MAX * step);
        if (reaches(scale, &values))
            return scale;
        step *= 2;
    }
}

/* The usual range has no step at 90 degrees. Headings that people type get one that has. */
static xpsc_dsf_scale heading_range(double heading)
{
    double twentieths = heading * 20;
    bool typed = fabs(twentieths - floor(twentieths + 0.5)) < 1e-9;
    return range(0, typed ? UINT16_MAX / 160.0 : 360);
}

static xpsc_dsf_scale other_range(const extent *values)
{
    double size = 1;
    if (values->whole && values->low >= 0 && values->high > 1 && values->high <= UINT16_MAX)
        return range(0, UINT16_MAX);
    while (values->high > size || values->low < -size)
        size *= 2;
    return values->low < 0 ? range(-size, 2 * size) : range(0, size);
}

static xpsc_dsf_scale new_range(const xpsc_dsf_writer *writer, bool terrain, xpi_plane_use use,
                                const extent *values)
{
    switch (use) {
    case XPI_USE_LON:
    case XPI_USE_LAT:
        return position_range(values, terrain ? writer->mesh_cell : writer->cell,
                              writer->edge[use == XPI_USE_LAT]);
    case XPI_USE_HEADING:
        return heading_range(values->low);
    case XPI_USE_HEIGHT:
        return xpi_dsf_height_range(values->low, values->high, writer->height_step);
    case XPI_USE_NORMAL:
        return reaches(range(-1, 2), values) ? range(-1, 2) : other_range(values);
    case XPI_USE_TAG:
        return values->whole && reaches(range(0, 0), values) ? range(0, 0) : other_range(values);
    case XPI_USE_OTHER:
        break;
    }
    return other_range(values);
}

xpi_dsf_plan xpi_dsf_polygon_plan(const xpsc_dsf_layout *layout)
{
    xpi_dsf_plan plan = {.use = {XPI_USE_LON, XPI_USE_LAT}, .margin = POLYGON_MARGIN};

    for (uint8_t axis = 0; axis < 2; axis++) {
        if (layout->control) {
            plan.use[layout->control + axis] = plan.use[axis];
            plan.twin[axis] = (uint8_t)(layout->control + axis);
        }
        if (layout->texture_control)
            plan.twin[layout->texture + axis] = (uint8_t)(layout->texture_control + axis);
    }
    if (layout->tag)
        plan.use[layout->tag] = XPI_USE_TAG;
    if (layout->height)
        plan.use[layout->height] = XPI_USE_HEIGHT;
    if (layout->height && layout->type == XPSC_DSF_FOREST)
        plan.use[layout->height + 1] = XPI_USE_HEIGHT;
    return plan;
}

static xpi_plane_use use_of(const xpi_dsf_plan *plan, size_t plane)
{
    return plane < XPI_DSF_PLANNED ? (xpi_plane_use)plan->use[plane] : XPI_USE_OTHER;
}

xpsc_status xpi_dsf_admit(xpsc_dsf_writer *writer, const double *point, size_t planes,
                          double margin)
{
    for (size_t plane = 0; plane < planes; plane++)
        if (!(fabs(point[plane]) <= LARGEST_VALUE))
            return xpi_dsf_refuse(writer, "correct the value",
                                  "value %zu of a point is far too large, or not a number",
                                  plane + 1);
    if (fabs(point[0]) > 181 || fabs(point[1]) > 91)
        return xpi_dsf_refuse(writer, "give the longitude, then the latitude, in degrees",
                              "longitude %s, latitude %s is not on the Earth",
                              xpi_number(point[0], 9).text, xpi_number(point[1], 9).text);
    for (size_t axis = 0; axis < 2; axis++) {
        if (point[axis] + margin < writer->low[axis])
            writer->low[axis] = point[axis] + margin;
        if (point[axis] - margin > writer->high[axis])
            writer->high[axis] = point[axis] - margin;
    }
    return XPSC_OK;
}

static void measure(extent *values, const xpsc_dsf_points *points, size_t plane)
{
    for (size_t at = plane; at < points->count * points->planes; at += points->planes) {
        double value = points->values[at];
        if (values->count == 0 || value < values->low)
            values->low = value;
        if (values->count++ == 0 || value > values->high)
            values->high = value;
        values->whole &= value == (double)(int64_t)value;
        values->untouched += xpi_dsf_is_untouched(points, at, plane);
    }
}

/* An edit stays in its old range if that spares at least half of the plane from moving. */
static bool keeps_range(const xpsc_dsf_points *points, size_t plane, const extent *values)
{
    if (!points->pool || (points->raw && 2 * values->untouched < values->count))
        return false;
    xpsc_dsf_scale scale = points->pool->scales[plane];
    return values->count == 0 || (reaches(scale, values) && (scale.scale != 0 || values->whole));
}

xpsc_status xpi_dsf_choose_scales(xpsc_dsf_writer *writer, const xpi_dsf_plan *plan,
                                  const xpsc_dsf_points *points, xpsc_dsf_scale *scales)
{
    unsigned twinned = 0; /* A bit for each plane that has taken its twin's scale. */

    for (size_t i = 0; i < points->count; i++)
        XPI_TRY(xpi_dsf_admit(writer, points->values + i * points->planes, points->planes,
                              plan->margin));
    for (size_t plane = 0; plane < points->planes; plane++) {
        size_t twin = plane < XPI_DSF_PLANNED ? plan->twin[plane] : 0;
        extent values = {.whole = true};

        if (plane < XPI_DSF_PLANNED && (twinned >> plane & 1))
            continue;
        measure(&values, points, plane);
        if (twin)
            measure(&values, points, twin);
        scales[plane] = keeps_range(points, plane, &values)
                            ? points->pool->scales[plane]
                            : new_range(writer, plan->terrain, use_of(plan, plane), &values);
        if (twin) {
            scales[twin] = scales[plane];
            twinned |= 1u << twin;
        }
    }
    return XPSC_OK;
}

void xpi_dsf_note_move(xpsc_dsf_writer *writer, xpsc_point wanted, xpsc_point stored)
{
    double east = (stored.x - wanted.x) * XPI_DSF_METRES_PER_DEGREE;
    double north = (stored.y - wanted.y) * XPI_DSF_METRES_PER_DEGREE;
    double worst = writer->report.position_error;

    if (east * east + north * north <= worst * worst)
        return;
    east *= cos(wanted.y * XPI_RADIANS);
    writer->report.position_error = fmax(worst, sqrt(east * east + north * north));
}

void xpi_dsf_note_error(xpsc_dsf_writer *writer, xpi_plane_use use, double error)
{
    double *worst = use == XPI_USE_HEIGHT    ? &writer->report.height_error
                    : use == XPI_USE_HEADING ? &writer->report.heading_error
                                             : &writer->report.other_error;
    if (fabs(error) > *worst)
        *worst = fabs(error);
}

static void round_point(xpsc_dsf_writer *writer, const xpi_dsf_plan *plan,
                        const xpsc_dsf_scale *scales, size_t planes, const double *values,
                        uint32_t *words)
{
    xpsc_point wanted = {0, 0}, stored = {0, 0};

    for (size_t plane = 0; plane < planes; plane++) {
        xpi_plane_use use = use_of(plan, plane);
        words[plane] = 0;
        xpi_dsf_quantise(scales[plane], 16, values[plane], &words[plane]);
        double value = xpi_dsf_value(scales[plane], 16, words[plane]);
        if (use == XPI_USE_LON) {
            wanted.x = values[plane];
            stored.x = value;
        } else if (use == XPI_USE_LAT) {
            wanted.y = values[plane];
            stored.y = value;
            xpi_dsf_note_move(writer, wanted, stored);
        } else {
            xpi_dsf_note_error(writer, use, value - values[plane]);
        }
    }
}

static bool is_unedited(const xpsc_dsf_points *points)
{
    if (!points->values || points->count == 0)
        return points->pool;
    for (size_t i = 0, at = 0; i < points->count; i++)
        for (size_t plane = 0; plane < points->planes; plane++)
            if (!xpi_dsf_is_untouched(points, at++, plane))
                return false;
    return true;
}

xpsc_status xpi_dsf_round(xpsc_dsf_writer *writer, const xpi_dsf_plan *plan,
                          const xpsc_dsf_points *points, uint32_t *words, uint32_t *family)
{
    size_t planes = points->planes;

    if (is_unedited(points)) {
        for (size_t i = 0; i < points->count * planes; i++) {
            words[i] = points->raw[i];
            if (words[i] > UINT16_MAX)
                return xpi_dsf_refuse(writer, "correct the integer",
                                      "%" PRIu32 " does not fit in a 16-bit pool", words[i]);
        }
        return xpi_dsf_family_of(writer, points->pool, family);
    }

    xpsc_dsf_scale scales[XPI_DSF_MAX_PLANES];
    XPI_TRY(xpi_dsf_choose_scales(writer, plan, points, scales));
    for (size_t i = 0; i < points->count; i++)
        round_point(writer, plan, scales, planes, points->values + i * planes, words + i * planes);
    if (plan->terrain && points->count == 1 && planes > 2 && !points->pool)
        return xpi_dsf_join_band(writer, scales, planes, words, family);
    return xpi_dsf_family_of(writer, &(xpsc_dsf_pool){scales, (uint32_t)planes, 16, 0, 0}, family);
}
