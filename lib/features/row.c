/* The kind and shape of a single apt.dat row. */
#include "features/reader.h"

#include "apt/schema.h"
#include "geom/earth.h"

/* Metres. Keeps the corners of an absurd rectangle on the Earth. */
#define LONGEST_SIDE 2e6

static xpsc_path_point corner(const xpsc_frame *frame, xpsc_point metres)
{
    xpsc_point at = xpsc_frame_unproject(frame, metres);
    return (xpsc_path_point){.x = at.x, .y = at.y};
}

static double half_side(double side)
{
    return xpi_min(fabs(side), LONGEST_SIDE) / 2;
}

/* Each end has its own frame, so a rectangle keeps its width at any length and latitude. */
static size_t between_ends(xpsc_feature *feature, xpsc_apt_position from, xpsc_apt_position to,
                           double width, xpsc_path_point points[4])
{
    feature->ends[0] = xpi_apt_point_of(from);
    feature->ends[1] = xpi_apt_point_of(to);
    feature->width = width;
    for (size_t end = 0; end < 2; end++) {
        xpsc_frame frame = xpi_frame_at(feature->ends[end]);
        xpsc_point ahead = xpi_unit(xpsc_frame_project(&frame, feature->ends[1 - end]));
        if (xpi_same(feature->ends[0], feature->ends[1]))
            ahead = (xpsc_point){0, end ? -1 : 1};
        xpsc_point left = xpi_times(xpi_left(ahead), half_side(width));
        points[end ? 1 : 3] = corner(&frame, left);
        points[end ? 2 : 0] = corner(&frame, xpi_times(left, -1));
    }
    return 4;
}

static size_t about_centre(xpsc_feature *feature, xpsc_apt_position centre, double heading,
                           double length, double width, xpsc_path_point points[4])
{
    xpsc_frame frame = xpi_frame_at(xpi_apt_point_of(centre));
    xpsc_point ahead = {sin(heading * XPI_RADIANS), cos(heading * XPI_RADIANS)};
    xpsc_point left = xpi_times(xpi_left(ahead), half_side(width));
    xpsc_point far = xpi_times(ahead, half_side(length)), near = xpi_times(far, -1);
    feature->ends[0] = xpsc_frame_unproject(&frame, near);
    feature->ends[1] = xpsc_frame_unproject(&frame, far);
    feature->width = width;
    points[0] = corner(&frame, xpi_sub(near, left));
    points[1] = corner(&frame, xpi_sub(far, left));
    points[2] = corner(&frame, xpi_add(far, left));
    points[3] = corner(&frame, xpi_add(near, left));
    return 4;
}

static size_t at_position(const xpsc_apt_row *row, xpsc_feature *feature, xpsc_path_point *point)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        if (schema->fields[i].type == XPI_APT_LATITUDE) {
            const xpsc_apt_position *position = xpi_apt_value(row, &schema->fields[i]);
            xpsc_point at = xpi_apt_point_of(*position);
            *point = (xpsc_path_point){.x = at.x, .y = at.y};
            feature->kind = XPSC_FEATURE_POINT;
            return 1;
        }
    }
    return 0;
}

size_t xpi_row_shape(const xpsc_apt_row *row, xpsc_feature *feature, xpsc_path_point points[4])
{
    const xpsc_apt_runway *runway = &row->as.runway;
    const xpsc_apt_water_runway *water = &row->as.water_runway;
    const xpsc_apt_helipad *pad = &row->as.helipad;
    const xpsc_apt_old_runway *old = &row->as.old_runway;
    int32_t code = xpi_apt_modern_code(row);
    if (code == XPSC_APT_RUNWAY || code == XPSC_APT_WATER_RUNWAY)
        feature->kind = code == XPSC_APT_RUNWAY ? XPSC_FEATURE_RUNWAY : XPSC_FEATURE_WATER_RUNWAY;
    else if (code == XPSC_APT_HELIPAD || row->code == XPSC_APT_OLD_RUNWAY)
        feature->kind = code == XPSC_APT_HELIPAD ? XPSC_FEATURE_HELIPAD : XPSC_FEATURE_PAVEMENT;

    switch (row->code) {
    case XPSC_APT_RUNWAY:
        feature->surface = runway->surface;
        return between_ends(feature, runway->ends[0].at, runway->ends[1].at, runway->width, points);
    case XPSC_APT_WATER_RUNWAY:
        feature->surface = XPI_APT_WATER;
        return between_ends(feature, water->ends[0].at, water->ends[1].at, water->width, points);
    case XPSC_APT_HELIPAD:
        feature->surface = pad->surface;
        return about_centre(feature, pad->at, pad->heading, pad->length, pad->width, points);
    case XPSC_APT_OLD_RUNWAY:
        feature->surface = old->surface;
        return about_centre(feature, old->at, old->heading, old->length_ft * XPI_METRES_PER_FOOT,
                            old->width_ft * XPI_METRES_PER_FOOT, points);
    default:
        return at_position(row, feature, points);
    }
}
