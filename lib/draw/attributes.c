/* Writing the data-xpsc attributes, which say what a path is beside its shape. */
#include "draw/canvas.h"

#include "apt/styles.h"

xpsc_apt_styles xpi_svg_styles_of(const xpi_svg_item *item, uint32_t tag)
{
    return tag < item->style_count ? item->styles[tag] : (xpsc_apt_styles){0};
}

bool xpi_svg_uniform_tag(const xpi_svg_item *item, uint32_t *tag)
{
    *tag = item->points->tag;
    for (size_t i = 0; i < item->path_count; i++) {
        xpsc_path path = item->paths[i];
        for (size_t j = 0; j + !path.closed < path.count; j++)
            if (path.points[j].role == XPSC_VERTEX && path.points[j].tag != *tag)
                return false;
    }
    return true;
}

static void put_tag(const xpi_svg_canvas *canvas, const xpi_svg_item *item, uint32_t tag)
{
    xpsc_apt_styles styles = xpi_svg_styles_of(item, tag);
    if (item->kind == XPSC_FEATURE_POLYGON)
        xpi_svg_put(canvas, "%u", tag);
    else if (!styles.count)
        xpi_svg_put(canvas, "none");
    for (size_t i = 0; i < styles.count; i++)
        xpi_svg_put(canvas, i ? ",%s" : "%s", xpi_style_label(styles.values[i]).name);
}

/* One value for all vertices, or runs of them such as "3:solid_yellow 2:none". */
static void put_tags(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    bool walls = item->kind == XPSC_FEATURE_POLYGON;
    uint32_t tag;
    bool uniform = xpi_svg_uniform_tag(item, &tag);
    if (uniform && walls && tag == 0 && !item->walls)
        return;
    xpi_svg_put(canvas, " data-xpsc-%s=\"", walls ? "wall" : "style");
    if (uniform)
        put_tag(canvas, item, tag);
    for (size_t i = 0; !uniform && i < item->point_count;) {
        const xpsc_path_point *points = item->points;
        const char *format = i ? " %u:" : "%u:";
        unsigned run = 0;
        tag = points[i].tag;
        for (; i < item->point_count && (points[i].role != XPSC_VERTEX || points[i].tag == tag);
             i++)
            run += points[i].role == XPSC_VERTEX;
        xpi_svg_put(canvas, format, run);
        put_tag(canvas, item, tag);
    }
    xpi_svg_put(canvas, "\"");
}

/* Which way each ring runs. While that holds, an import takes the rings as they are. */
static void put_rings(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    xpi_svg_put(canvas, " data-xpsc-rings=\"");
    for (size_t i = 0; i < item->path_count; i++)
        xpi_svg_put(canvas, xpsc_path_area(item->paths[i]) < 0 ? "-" : "+");
    xpi_svg_put(canvas, "\"");
}

static void put_nodes(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    unsigned count = 0;
    for (size_t i = 0; i < item->point_count; i++)
        count += item->points[i].role == XPSC_VERTEX;
    xpi_svg_put(canvas, " data-xpsc-nodes=\"%u\"", count);
}

static void put_pool(const xpi_svg_canvas *canvas, const xpsc_dsf_pool *pool)
{
    for (size_t i = 0; i < pool->planes; i++)
        xpi_svg_put(canvas, i ? " %x,%x" : " data-xpsc-pool=\"%x,%x", (double)pool->scales[i].scale,
                    (double)pool->scales[i].offset);
    xpi_svg_put(canvas, pool->planes ? "\"" : "");
}

/* The IDs at a road's ends, and how far apart those are, so that an import can tell if one moved.
 */
static void put_junctions(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    const xpsc_path_point *start = item->points, *end = start + item->point_count - 1;
    xpi_svg_put(canvas, " data-xpsc-junctions=\"%u %u %n\"", start->tag, end->tag,
                xpi_distance(xpi_place_of(start), xpi_place_of(end)));
}

static void put_heights(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    bool flat = true;
    for (size_t i = 0; i < item->point_count; i++)
        flat &= item->points[i].z == 0;
    if (item->height != XPSC_DSF_ON_GROUND)
        xpi_svg_put(canvas, " data-xpsc-height_mode=\"%s\"",
                    item->height == XPSC_DSF_MSL ? "msl" : "agl");
    if (flat)
        return;
    for (size_t i = 0; i < item->point_count; i++)
        xpi_svg_put(canvas, i ? " %n" : " data-xpsc-heights=\"%n", item->points[i].z);
    xpi_svg_put(canvas, "\"");
}

static void put_texture(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    xpi_svg_put(canvas, " data-xpsc-texture=\"");
    for (size_t i = 0; i < item->point_count; i++)
        xpi_svg_put(canvas, i ? " %x,%x" : "%x,%x", item->texture[i].x, item->texture[i].y);
    xpi_svg_put(canvas, "\"");
}

static void put_tile_attributes(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    if (item->airport.size)
        xpi_svg_put(canvas, " data-xpsc-airport=\"%t\"", item->airport);
    if (item->kind == XPSC_FEATURE_EXCLUSION) {
        xpi_svg_put(canvas, " data-xpsc-excludes=\"%t\" data-xpsc-exclusion=\"%t\"", item->name,
                    item->exclusion);
        return;
    }
    xpi_svg_put(canvas, " data-xpsc-definition=\"%t\"", item->name);
    if (item->has_density_level)
        xpi_svg_put(canvas,
                    item->density_level < 0 ? " data-xpsc-density_level=\"none\""
                                            : " data-xpsc-density_level=\"%u\"",
                    (unsigned)item->density_level);
    put_pool(canvas, &item->pool);
    put_heights(canvas, item);
    if (item->kind == XPSC_FEATURE_OBJECT) {
        xpi_svg_put(canvas, " data-xpsc-heading=\"%n\"", item->heading);
    } else if (item->kind == XPSC_FEATURE_ROAD) {
        xpi_svg_put(canvas, " data-xpsc-subtype=\"%u\"", item->subtype);
        put_junctions(canvas, item);
    } else {
        xpi_svg_put(canvas, " data-xpsc-parameter=\"%u\" data-xpsc-number=\"%n\"", item->parameter,
                    (double)item->draw_order);
        put_tags(canvas, item);
        if (item->texture)
            put_texture(canvas, item);
    }
}

void xpi_svg_put_attributes(const xpi_svg_canvas *canvas, const xpi_svg_item *item)
{
    if (canvas->bare)
        return;
    bool trees = item->kind == XPSC_FEATURE_POLYGON && item->geometry == XPSC_GEOMETRY_POINTS;
    xpi_svg_put_kind(canvas, trees ? "trees" : xpsc_feature_kind_name(item->kind));
    xpi_svg_put_place(canvas, item);
    if (item->geometry == XPSC_GEOMETRY_AREA)
        put_rings(canvas, item);
    else if (item->geometry == XPSC_GEOMETRY_LINES)
        xpi_svg_put(canvas, " data-xpsc-rings=\"none\"");
    if (item->geometry != XPSC_GEOMETRY_POINTS)
        put_nodes(canvas, item);
    if (item->of_tile) {
        put_tile_attributes(canvas, item);
        return;
    }
    xpi_svg_put(canvas, " data-xpsc-name=\"%t\"", item->name);
    if (item->kind == XPSC_FEATURE_PAVEMENT)
        xpi_svg_put(canvas,
                    " data-xpsc-surface=\"%s\" data-xpsc-roughness=\"%x\" data-xpsc-heading=\"%x\"",
                    xpi_surface_label(item->surface).name, item->roughness, item->heading);
    put_tags(canvas, item);
}
