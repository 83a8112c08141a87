/* What a feature means beyond its shape. */
#include "features/traits.h"

#include "dsf/exclusions.h"
#include "dsf/format.h"

#define STEPS_IN_A_DEGREE 128

double xpi_heading_of_parameter(uint32_t parameter)
{
    uint32_t steps = parameter / 360;
    return parameter % 360 + (double)steps / STEPS_IN_A_DEGREE;
}

uint32_t xpi_parameter_of_heading(double heading)
{
    double steps = round(fmod(heading, 360) * STEPS_IN_A_DEGREE) + 360 * STEPS_IN_A_DEGREE;
    return (uint32_t)steps / STEPS_IN_A_DEGREE % 360 + (uint32_t)steps % STEPS_IN_A_DEGREE * 360;
}

static void describe_road(const xpsc_feature *feature, xpsc_feature_traits *traits)
{
    traits->subtype = &feature->item->subtype;
    if (!feature->item->draped) {
        traits->height = XPSC_DSF_MSL;
    } else if (feature->path_count && feature->paths[0].count) {
        traits->levels[0] = feature->paths[0].points[0].z;
        traits->levels[1] = xpi_last_vertex(feature->paths[0])->z;
    }
}

xpsc_feature_traits xpi_traits_of(const xpsc_feature *feature)
{
    xpsc_feature_traits traits = {.size = sizeof traits};
    const xpsc_dsf_item *item = feature->item;
    if (feature->row && feature->row->code == XPSC_APT_PAVEMENT)
        traits.heading = feature->row->as.pavement.texture_heading;
    if (!item)
        return traits;
    if (item->kind == XPSC_DSF_OBJECT && item->points.count && item->points.planes > 2) {
        traits.heading =
            item->points.values ? item->points.values[2] : xpi_dsf_point_value(&item->points, 0, 2);
        traits.height = item->height;
    } else if (item->kind == XPSC_DSF_POLYGON) {
        xpsc_dsf_layout layout =
            xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes);
        traits.parameter = &item->parameter;
        traits.walls = layout.type == XPSC_DSF_FACADE && layout.tag;
        if (layout.type == XPSC_DSF_DRAPED_POLYGON && item->parameter != XPI_DSF_TEXTURED)
            traits.heading = xpi_heading_of_parameter(item->parameter);
    } else if (item->kind == XPSC_DSF_ROAD) {
        describe_road(feature, &traits);
    }
    return traits;
}

xpsc_status xpi_exclusion_ring(const xpsc_context *context, xpsc_text value, xpi_path_points *ring,
                               xpsc_error *err)
{
    xpsc_box box;
    xpsc_text rest;
    ring->count = 0;
    if (!xpi_dsf_parse_exclusion(value, &box, &rest))
        return XPSC_OK;
    for (xpsc_point corner; xpi_dsf_next_corner(&rest, &corner);)
        XPI_TRY(XPI_PUSH(context, *ring, xpi_vertex_at(corner, 0, 0), err));
    bool sound = !rest.size && box.min.x <= box.max.x && box.min.y <= box.max.y &&
                 (ring->count == 0 || ring->count > 2);
    const xpsc_point corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    for (size_t i = 0, count = ring->count ? 0 : 4; i < count; i++)
        XPI_TRY(XPI_PUSH(context, *ring, xpi_vertex_at(corners[i], 0, 0), err));
    for (size_t i = 0; i < ring->count; i++)
        sound &= fabs(ring->items[i].x) <= 180 && fabs(ring->items[i].y) <= 90;
    ring->count = sound ? ring->count : 0;
    return XPSC_OK;
}
