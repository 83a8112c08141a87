/* Holding features for drawing. */
#include "draw/scene.h"

#include "apt/schema.h"
#include "base/context.h"
#include "base/text.h"
#include "draw/picture.h"
#include "features/reader.h"
#include "geom/earth.h"
#include "path/costs.h"

void xpi_svg_sheet_free(xpi_svg_sheet *sheet)
{
    for (size_t i = 0; i < sheet->scenes.count; i++) {
        xpi_free(sheet->context, sheet->scenes.items[i].items.items);
        xpi_free(sheet->context, sheet->scenes.items[i].rows.items);
    }
    xpi_free(sheet->context, sheet->scenes.items);
    xpi_free(sheet->context, sheet->properties.items);
    xpi_arena_free(sheet->context, &sheet->arena);
}

xpsc_status xpi_svg_add_scene(xpi_svg_sheet *sheet, xpsc_text id, xpi_svg_scene **scene,
                              xpsc_error *err)
{
    if (sheet->scenes.count == XPI_SVG_MOST_SCENES)
        return xpi_fail(err, XPSC_E_LIMIT, xpi_in_file(sheet->file), "too-many-airports",
                        "draw one airport, or extract some first",
                        "the file passes the limit of %d airports in one drawing",
                        XPI_SVG_MOST_SCENES);
    XPI_TRY(xpi_arena_keep(sheet->context, &sheet->arena, &id, err));
    XPI_TRY(XPI_PUSH(sheet->context, sheet->scenes, (xpi_svg_scene){.id = id}, err));
    *scene = &sheet->scenes.items[sheet->scenes.count - 1];
    return XPSC_OK;
}

xpi_svg_scene *xpi_svg_find_scene(const xpi_svg_sheet *sheet, xpsc_text id)
{
    for (size_t i = sheet->scenes.count; i-- > 0;)
        if (xpi_text_equal_folded(sheet->scenes.items[i].id, id))
            return &sheet->scenes.items[i];
    return NULL;
}

xpsc_status xpi_svg_account(xpi_svg_sheet *sheet, size_t size, xpsc_error *err)
{
    sheet->size += size;
    if (sheet->size > xpi_limit(sheet->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(sheet->context, XPSC_LIMIT_UNPACKED, xpi_in_file(sheet->file), err);
    return XPSC_OK;
}

static void *hold(xpi_svg_sheet *sheet, size_t count, size_t size)
{
    sheet->size += (uint64_t)count * size;
    return xpi_arena_alloc(sheet->context, &sheet->arena, count, size);
}

xpsc_status xpi_svg_hold_text(xpi_svg_sheet *sheet, xpsc_text *text, xpsc_error *err)
{
    sheet->size += text->size;
    return xpi_arena_keep(sheet->context, &sheet->arena, text, err);
}

static xpsc_status copy_paths(xpi_svg_sheet *sheet, xpi_svg_item *item, const xpsc_feature *feature,
                              xpsc_error *err)
{
    for (size_t i = 0; i < feature->path_count; i++)
        item->point_count += feature->paths[i].count;
    item->paths = hold(sheet, feature->path_count, sizeof *item->paths);
    item->points = hold(sheet, item->point_count, sizeof *item->points);
    if (feature->textures)
        item->texture = hold(sheet, item->point_count, sizeof *item->texture);
    if (!item->paths || !item->points || (feature->textures && !item->texture))
        return xpi_fail_memory(err);

    for (size_t i = 0, first = 0; i < feature->path_count; first += feature->paths[i++].count) {
        xpsc_path path = feature->paths[i];
        if (!path.count)
            continue;
        memcpy(item->points + first, path.points, path.count * sizeof *path.points);
        item->paths[item->path_count++] =
            (xpsc_path){item->points + first, path.count, path.closed};
        for (size_t j = 0; feature->textures && j < path.count; j++)
            item->texture[first + j] = xpi_place_of(&feature->textures[i].points[j]);
    }
    return XPSC_OK;
}

static xpsc_status copy_styles(xpi_svg_sheet *sheet, xpi_svg_item *item,
                               const xpsc_apt_feature *chains, xpsc_error *err)
{
    item->styles = hold(sheet, chains->style_count, sizeof *item->styles);
    if (!item->styles)
        return xpi_fail_memory(err);
    for (; item->style_count < chains->style_count; item->style_count++) {
        xpsc_apt_styles *styles = &item->styles[item->style_count];
        *styles = chains->styles[item->style_count];
        sheet->size += styles->count * sizeof *styles->values;
        XPI_TRY(xpi_apt_styles_keep(sheet->context, &sheet->arena, styles, err));
    }
    return XPSC_OK;
}

static xpi_svg_runway runway_of(const xpsc_feature *feature)
{
    const xpsc_apt_row *row = feature->row;
    xpi_svg_runway runway = {.width = feature->width};
    for (int i = 0; i < 2; i++) {
        runway.ends[i].at = feature->ends[i];
        if (row->code == XPSC_APT_RUNWAY) {
            runway.ends[i].displaced = row->as.runway.ends[i].displaced;
            runway.ends[i].overrun = row->as.runway.ends[i].overrun;
            runway.ends[i].markings = row->as.runway.ends[i].markings;
        } else if (row->code == XPSC_APT_OLD_RUNWAY) {
            const xpsc_apt_old_runway *old = &row->as.old_runway;
            runway.ends[i].displaced =
                XPI_METRES_PER_FOOT * (i ? old->displaced_ft.other : old->displaced_ft.named);
            runway.ends[i].overrun =
                XPI_METRES_PER_FOOT * (i ? old->overrun_ft.other : old->overrun_ft.named);
            runway.ends[i].markings = old->markings;
        }
    }
    return runway;
}

/* The row's number of this name in the schema, or `absent`. */
static double real_of(const xpsc_apt_row *row, const char *name, double absent)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++)
        if (schema->fields[i].type == XPI_APT_REAL && strcmp(schema->fields[i].name, name) == 0)
            return *(const double *)xpi_apt_value(row, &schema->fields[i]);
    return absent;
}

static xpsc_status copy_row(xpi_svg_sheet *sheet, xpi_svg_item *item, const xpsc_feature *feature,
                            xpsc_error *err)
{
    const xpsc_apt_row *row = feature->row;
    item->code = row->code;
    item->fixed = sheet->editable && !feature->apt;
    item->heading = real_of(row, feature->apt ? "texture_heading" : "heading", 0);
    item->roughness = real_of(row, "roughness", 0.25);
    if (feature->apt)
        return copy_styles(sheet, item, feature->apt, err);
    if (feature->geometry != XPSC_GEOMETRY_AREA || feature->kind == XPSC_FEATURE_PAVEMENT)
        return XPSC_OK;
    item->runway = hold(sheet, 1, sizeof *item->runway);
    if (!item->runway)
        return xpi_fail_memory(err);
    *item->runway = runway_of(feature);
    return XPSC_OK;
}

static xpsc_status copy_tile_item(xpi_svg_sheet *sheet, xpi_svg_item *item,
                                  const xpsc_dsf_item *from, const xpsc_feature_traits *traits,
                                  xpsc_error *err)
{
    const xpsc_dsf_pool *pool = from->points.pool;
    item->of_tile = true;
    item->walls = traits->walls;
    item->has_density_level = traits->density_level;
    item->density_level = traits->density_level ? *traits->density_level : 0;
    item->parameter = from->parameter;
    item->subtype = from->subtype;
    item->draw_order = sheet->features;
    item->height = traits->height;
    item->heading = traits->heading;
    if (item->kind == XPSC_FEATURE_EXCLUSION) {
        item->exclusion = from->value;
        return xpi_svg_hold_text(sheet, &item->exclusion, err);
    }
    if (!sheet->editable || !pool || item->kind == XPSC_FEATURE_ROAD)
        return XPSC_OK;
    xpsc_dsf_scale *scales = hold(sheet, pool->planes, sizeof *scales);
    if (!scales)
        return xpi_fail_memory(err);
    item->pool = (xpsc_dsf_pool){.scales = scales, .planes = pool->planes};
    memcpy(scales, pool->scales, pool->planes * sizeof *scales);
    return XPSC_OK;
}

/* Finer than either format, and coarser than the rounding of a double. */
static xpi_xy on_grid(const xpsc_path_point *point)
{
    return (xpi_xy){llround(xpi_clamp(point->x, -1e3, 1e3) * 1e12),
                    llround(xpi_clamp(point->y, -1e3, 1e3) * 1e12)};
}

static xpi_knot knot_at(xpsc_path path, size_t index)
{
    const xpsc_path_point *vertex = &path.points[index];
    const xpsc_path_point *before = index > 0 ? vertex - 1 : &path.points[path.count - 1];
    const xpsc_path_point *after = index + 1 < path.count ? vertex + 1 : vertex;
    xpi_knot knot = {.at = on_grid(vertex),
                     .in = on_grid(before->role == XPSC_CONTROL ? before : vertex),
                     .out = on_grid(after->role == XPSC_CONTROL ? after : vertex),
                     .first = (uint32_t)index};
    xpi_xy mirrored = xpi_xy_mirror(knot.in, knot.at);
    if (imaxabs(mirrored.x - knot.out.x) <= 2 && imaxabs(mirrored.y - knot.out.y) <= 2)
        knot.out = mirrored;
    return knot;
}

/* Handles are mirrored in degrees, so this comes before projecting. */
static xpsc_status classify(xpi_svg_sheet *sheet, xpi_svg_item *item, xpsc_error *err)
{
    item->classes = hold(sheet, item->point_count, sizeof *item->classes);
    if (!item->classes)
        return xpi_fail_memory(err);
    xpi_knot *knots = xpi_alloc(sheet->context, item->point_count, sizeof *knots);
    if (!knots)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < item->path_count; i++) {
        xpsc_path path = item->paths[i];
        uint8_t *classes = item->classes + (path.points - item->points);
        size_t count = 0;
        for (size_t j = 0; j < path.count; j++)
            if (path.points[j].role == XPSC_VERTEX)
                knots[count++] = knot_at(path, j);
        for (size_t j = 0; j < count; j++)
            classes[knots[j].first] = (uint8_t)xpi_knot_class(knots, count, path.closed, j);
    }
    xpi_free(sheet->context, knots);
    return XPSC_OK;
}

static bool has_chains(const xpsc_feature *feature)
{
    return feature->apt || feature->kind == XPSC_FEATURE_ROAD ||
           (feature->kind == XPSC_FEATURE_POLYGON && feature->geometry != XPSC_GEOMETRY_POINTS);
}

xpsc_status xpi_svg_add_feature(xpi_svg_sheet *sheet, xpi_svg_scene *scene,
                                const xpsc_feature *feature, const xpsc_feature_traits *traits,
                                xpi_svg_layer layer, xpsc_error *err)
{
    xpi_svg_item item = {.kind = feature->kind,
                         .geometry = feature->geometry,
                         .name = feature->name,
                         .airport = feature->item ? feature->airport : (xpsc_text){0},
                         .surface = feature->surface};
    XPI_TRY(copy_paths(sheet, &item, feature, err));
    if (!item.point_count)
        return XPSC_OK;
    XPI_TRY(xpi_svg_hold_text(sheet, &item.name, err));
    XPI_TRY(xpi_svg_hold_text(sheet, &item.airport, err));
    if (feature->row)
        XPI_TRY(copy_row(sheet, &item, feature, err));
    if (feature->item)
        XPI_TRY(copy_tile_item(sheet, &item, feature->item, traits, err));
    if (sheet->classify && has_chains(feature))
        XPI_TRY(classify(sheet, &item, err));
    item.layer = layer == XPI_LAYERS ? xpi_svg_layer_of(&item) : layer;
    XPI_TRY(xpi_svg_account(sheet, sizeof item, err));
    return XPI_PUSH(sheet->context, scene->items, item, err);
}
