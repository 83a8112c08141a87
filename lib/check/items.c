/* A tile's objects and polygons, each against its definition and the tile's bounds. */
#include "check/tile.h"

#include "base/text.h"

/* In degrees. Polygons may overhang the tile by this much. */
#define OVERHANG 0.25

/* The low byte of an autogen string's parameter counts the windings that get buildings. */
#define BUILT_WINDINGS 0xFF

static void check_height(xpi_checked_tile *tile, const xpsc_dsf_item *object)
{
    double metres = xpi_dsf_point_value(&object->points, 0, 3);
    bool ground = object->height == XPSC_DSF_AGL;
    if (ground ? fabs(metres) > 100 : metres < -1000 || metres > 10000)
        xpi_find_item(tile, OBJECT_HEIGHT, object, "is %s m above %s, outside %s",
                      xpi_number(metres, 1).text, ground ? "the ground" : "the sea",
                      ground ? "-100 to 100" : "-1000 to 10000");
    else if (!ground && tile->checker->options.gateway)
        xpi_find_item(tile, GATEWAY_ITEM, object,
                      "has a height above the sea, which the Gateway does not take");
}

void xpi_check_object(xpi_checked_tile *tile, const xpsc_dsf_item *object)
{
    bool grounded = xpi_text_has_extension(object->name, ".agp");
    if (object->points.planes > (grounded ? 3U : 4U))
        xpi_find_planes(tile, XPI_RULE_ODD_PLANES, object, grounded ? "3" : "3 or 4");
    else if (object->height != XPSC_DSF_ON_GROUND)
        check_height(tile, object);
    xpi_check_inside(tile, object, xpi_box_of(xpi_point_of(object, 0)), 0);
}

static void check_layout(xpi_checked_tile *tile, const xpsc_dsf_item *polygon,
                         xpsc_dsf_layout layout)
{
    static const char *const usual[] = {
        [XPSC_DSF_LINE] = "2 or 4",
        [XPSC_DSF_STRING] = "2 or 4",
        [XPSC_DSF_DRAPED_POLYGON] = "2 or 4, or with the parameter 65535, 4 or 8",
        [XPSC_DSF_FACADE] = "2 to 5",
        [XPSC_DSF_FOREST] = "2, or up to 4 for single trees",
        [XPSC_DSF_BEACH] = "3 or 6",
        [XPSC_DSF_AUTOGEN_BLOCK] = "2",
        [XPSC_DSF_AUTOGEN_STRING] = "2",
    };
    xpsc_dsf_polygon_type type = layout.type;
    if (!layout.known)
        xpi_find_planes(tile, XPI_RULE_PLANE_LAYOUT, polygon, usual[type]);
    else if (type == XPSC_DSF_DRAPED_POLYGON && polygon->parameter == XPI_DSF_TEXTURED &&
             !layout.texture)
        xpi_find_planes(tile, XPI_RULE_ODD_PLANES, polygon, "4 or 8 with the parameter 65535");
    if (polygon->winding_count > 1 && type != XPSC_DSF_DRAPED_POLYGON && type != XPSC_DSF_FOREST &&
        type != XPSC_DSF_AUTOGEN_STRING)
        xpi_find_item(tile, EXTRA_WINDING, polygon, "has %zu windings, but cannot have holes",
                      polygon->winding_count);

    if (type == XPSC_DSF_BEACH)
        xpi_check_sole(tile, &tile->beach, polygon);
    else if (type == XPSC_DSF_STRING && polygon->parameter == 0)
        xpi_find_item(tile, BAD_PARAMETER, polygon, "has a spacing of 0");
    else if (type == XPSC_DSF_AUTOGEN_STRING && (polygon->parameter & BUILT_WINDINGS) == 0)
        xpi_find_item(tile, BAD_PARAMETER, polygon,
                      "gets no buildings: the low byte of its parameter counts the windings that "
                      "do, and is 0");
    else if (type == XPSC_DSF_AUTOGEN_BLOCK && polygon->winding_count && polygon->windings[0] != 4)
        xpi_find_item(tile, BLOCK_SIDES, polygon, "has %" PRIu32 " sides", polygon->windings[0]);
}

/* Texture coordinates that are read as controls lie far from every vertex. */
static bool has_texture_for_controls(const xpsc_dsf_item *polygon, xpsc_dsf_layout layout)
{
    if (layout.type != XPSC_DSF_DRAPED_POLYGON || !layout.control || layout.texture)
        return false;
    for (size_t i = 0; i < polygon->points.count; i++) {
        xpsc_point control = {xpi_dsf_point_value(&polygon->points, i, layout.control),
                              xpi_dsf_point_value(&polygon->points, i, layout.control + 1U)};
        if (xpi_distance(control, xpi_point_of(polygon, i)) < OVERHANG)
            return false;
    }
    return polygon->points.count > 0;
}

xpsc_status xpi_check_polygon(xpi_checked_tile *tile, const xpsc_dsf_item *polygon, xpsc_error *err)
{
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(polygon->name, polygon->parameter, polygon->points.planes);
    if (layout.type != XPSC_DSF_UNKNOWN_POLYGON)
        check_layout(tile, polygon, layout);
    if (has_texture_for_controls(polygon, layout)) {
        xpi_find_item(tile, BAD_PARAMETER, polygon,
                      "seems to have texture coordinates, which are read as the controls of curves "
                      "because its parameter is %" PRIu32 " and not 65535",
                      polygon->parameter);
        return XPSC_OK;
    }

    /* Only its definition knows whether a facade is a building or a fence. */
    bool area = layout.type == XPSC_DSF_DRAPED_POLYGON || layout.type == XPSC_DSF_AUTOGEN_BLOCK ||
                (layout.type == XPSC_DSF_FOREST && layout.closed);
    const xpsc_path *paths;
    size_t count;
    xpsc_box box = xpi_box_empty();
    XPI_TRY(xpsc_dsf_paths(tile->reader, &paths, NULL, &count, err));
    for (size_t i = 0; i < count; i++) {
        xpi_subject winding = {
            .path = {paths[i].points, paths[i].count, area},
            .noun = !area ? "a winding"
                    : i   ? "a hole"
                          : "the outline",
            .reader = tile->reader,
            .item = polygon,
            .place = xpi_at_command(tile->checker, polygon->offset),
        };
        box = xpi_box_union(box, xpsc_path_bounds(paths[i]));
        if (layout.known && !layout.scattered &&
            xpi_check_vertices(tile->checker, &winding, area ? 3 : 2) && area)
            XPI_TRY(xpi_check_ring(tile->checker, &winding, i > 0, 0, err));
    }
    xpi_check_inside(tile, polygon, box, OVERHANG);
    return XPSC_OK;
}
