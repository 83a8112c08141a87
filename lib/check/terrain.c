/* A tile's terrain: an overlay has none, and any other tile is covered with solid ground. */
#include "check/tile.h"

#include "base/text.h"
#include "dsf/properties.h"
#include <xpsc/terrain.h>

/* The share of a tile that rounding at the borders between pools may leave bare. */
#define ROUNDING 1e-4

/* An elevation that stands for that of the raster. */
#define FROM_RASTER (-32768)

static bool is_overlay(const xpi_checked_tile *tile)
{
    xpsc_text overlay;
    return xpsc_dsf_property(tile->reader, xpi_dsf_key_name(XPI_DSF_OVERLAY), &overlay) &&
           xpsc_text_is(xpi_text_trim(overlay), "1");
}

static double area_of(xpsc_point a, xpsc_point b, xpsc_point c)
{
    return fabs(xpi_cross(xpi_sub(b, a), xpi_sub(c, a))) / 2;
}

static void check_triangles(xpi_checked_tile *tile, const xpsc_dsf_item *item)
{
    xpsc_box box = xpi_box_empty();
    xpsc_point older = {0, 0}, last = {0, 0};
    double area = 0;
    for (size_t i = 0; i < item->points.count; i++) {
        xpsc_point vertex = xpi_point_of(item, i);
        box = xpi_box_with(box, vertex);
        if (item->primitive == XPSC_DSF_TRIANGLES ? i % 3 == 2 : i >= 2)
            area += area_of(older, last, vertex);
        older = item->primitive == XPSC_DSF_FAN && i > 1 ? older : last;
        last = vertex;
        if (!tile->heights_known && item->points.planes > 2 &&
            xpi_dsf_point_value(&item->points, i, 2) == FROM_RASTER) {
            tile->heights_known = true;
            xpi_find_item(
                tile, MISSING_RASTER, item,
                "takes its heights (-32768) from the raster 'elevation', which the tile lacks");
        }
    }
    tile->drawn += item->flags & XPSC_PATCH_SOLID || !(item->flags & XPSC_PATCH_OVERLAY) ? area : 0;
    tile->solid += item->flags & XPSC_PATCH_SOLID ? area : 0;
    xpi_check_inside(tile, item, box, 0);
}

void xpi_check_terrain(xpi_checked_tile *tile, const xpsc_dsf_item *item)
{
    if (item->kind == XPSC_DSF_PRIMITIVE) {
        check_triangles(tile, item);
    } else if (item->kind == XPSC_DSF_RASTER) {
        tile->heights_known |= xpsc_text_is(item->name, "elevation");
        if (item->name.size == 0)
            xpi_find(tile->checker, XPI_RULE_UNNAMED_RASTER,
                     xpi_at_offset(tile->checker->file, item->offset, "DEMI"),
                     "raster %" PRIu32 " has no name, so X-Plane cannot tell what it holds",
                     item->definition);
    } else {
        if (!tile->has_patches && is_overlay(tile))
            xpi_find(tile->checker, XPI_RULE_OVERLAY_MESH,
                     xpi_at_command(tile->checker, item->offset), "an overlay has terrain patches");
        tile->has_patches = true;
        if (item->points.planes < 5)
            xpi_find_planes(tile, XPI_RULE_PLANE_LAYOUT, item, "at least 5");
    }
}

void xpi_finish_terrain(xpi_checked_tile *tile)
{
    xpi_place place = xpi_in_file(tile->checker->file);
    if (is_overlay(tile))
        return;
    if (!tile->has_patches)
        xpi_find(tile->checker, XPI_RULE_NO_TERRAIN, place,
                 "the tile is no overlay, so it hides the ground below it, but it has no terrain");
    else if (isfinite(tile->bounds.min.x) && tile->drawn < 1 - ROUNDING)
        xpi_find(tile->checker, XPI_RULE_BARE_TERRAIN, place,
                 "terrain covers only %s%% of the tile", xpi_number(100 * tile->drawn, 2).text);
    if (tile->has_patches && tile->solid < xpi_min(tile->drawn, 1) * (1 - ROUNDING))
        xpi_find(tile->checker, XPI_RULE_SOFT_TERRAIN, place,
                 "only %s%% of the terrain is solid, and aircraft fall through the rest",
                 xpi_number(100 * tile->solid / xpi_min(tile->drawn, 1), 2).text);
}
