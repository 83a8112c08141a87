/* Which tile a feature goes into: the only one, or in a pack each that it touches. */
#include "build/tiles.h"

#include "base/number.h"

static bool knows_corner(const xpi_tile_builder *dsf)
{
    return dsf->named || (dsf->declared[0] && dsf->declared[1]);
}

static bool is_empty(xpsc_box box)
{
    return box.min.y > box.max.y;
}

static bool is_in_tile(xpsc_point corner, xpsc_point at)
{
    return fabs(at.x - corner.x - 0.5) <= 0.5 + XPI_OVERHANG &&
           fabs(at.y - corner.y - 0.5) <= 0.5 + XPI_OVERHANG;
}

/* The tile that was named, or else the one under the middle of all the features. */
static xpsc_point corner_of(const xpi_tile_builder *dsf)
{
    xpsc_box box = is_empty(dsf->bounds) ? dsf->excluded : dsf->bounds;
    if (knows_corner(dsf) || is_empty(box))
        return dsf->corner;
    xpsc_point middle = xpi_lerp(box.min, box.max, 0.5);
    return (xpsc_point){xpi_clamp(floor(middle.x), -180, 179), xpi_clamp(floor(middle.y), -90, 89)};
}

static xpsc_status check_tile(xpi_tile_builder *dsf, const xpi_import_feature *feature,
                              const xpsc_path *paths, size_t count, xpsc_error *err)
{
    for (size_t i = 0; i < count; i++)
        dsf->bounds = xpi_box_union(dsf->bounds, xpsc_path_bounds(paths[i]));
    xpsc_point corner = corner_of(dsf);
    if (!count || (is_in_tile(corner, dsf->bounds.min) && is_in_tile(corner, dsf->bounds.max)))
        return XPSC_OK;
    xpsc_point at = xpi_place_of(paths[0].points);
    if (knows_corner(dsf) && !is_in_tile(corner, at) &&
        is_in_tile(corner, (xpsc_point){at.y, at.x}))
        return xpi_import_fail(
            err, feature, "swapped-coordinates", "put the longitude first, then the latitude",
            "(%s, %s) is outside the tile, and latitude and longitude seem to be "
            "swapped",
            xpi_number(at.x, 8).text, xpi_number(at.y, 8).text);
    const char *remedy =
        "write a pack, or clip the data to one degree for each tile, as with ogr2ogr -clipsrc";
    if (knows_corner(dsf))
        return xpi_import_fail(err, feature, "outside-tile", remedy,
                               "starting at (%s, %s), it reaches outside the tile %s",
                               xpi_number(at.x, 5).text, xpi_number(at.y, 5).text,
                               xpi_dsf_tile_name((int)corner.x, (int)corner.y, 1).text);
    return xpi_import_fail(err, feature, "outside-tile", remedy,
                           "with it, the features no longer fit in one tile");
}

xpsc_status xpi_hold_part(xpi_tile_feature *work, const xpi_tile_part *part, xpsc_error *err)
{
    xpi_held item = work->item;
    item.paths = part->paths;
    item.textures = part->textures;
    item.count = part->count;
    memcpy(item.facts.cut, part->cut, sizeof part->cut);
    return xpi_hold(&work->importer->dsf->store, part->west, part->south, &item, err);
}

static xpsc_status take_part(void *user, const xpi_tile_part *part, xpsc_error *err)
{
    xpi_tile_feature *work = user;
    work->parts++;
    const xpsc_point corner = {part->west, part->south};
    for (size_t i = 0; work->whole && work->importer->folder && i < part->count; i++) {
        xpsc_box box = xpsc_path_bounds(part->paths[i]);
        if (!is_in_tile(corner, box.min) || !is_in_tile(corner, box.max))
            return xpi_import_fail(err, &work->feature, "outside-tile", "divide it",
                                   "it cannot be cut, and reaches too far outside the tile %s",
                                   xpi_dsf_tile_name(part->west, part->south, 1).text);
    }
    return (work->hold ? work->hold : xpi_hold_part)(work, part, err);
}

bool xpi_crosses_tiles(const xpi_tile_feature *work)
{
    int west, south;
    return work->importer->folder &&
           !xpi_is_in_one_tile(work->feature.paths, work->feature.path_count,
                               work->importer->dsf->snap, &west, &south);
}

static xpsc_status share_out(xpi_tile_feature *work, xpi_tile_part all, xpsc_error *err)
{
    xpi_cutting cutting = {.context = work->importer->context,
                           .geometry = work->form.geometry,
                           .whole = work->whole,
                           .polygons = work->item.facts.kind == XPSC_FEATURE_POLYGON,
                           .snap = work->importer->dsf->snap,
                           .take = take_part,
                           .user = work};
    size_t points = 0;
    for (size_t i = 0; i < all.count; i++)
        points += all.paths[i].count;
    if ((!cutting.polygons || work->feature.verbatim || xpi_fits_one_polygon(all.count, points)) &&
        xpi_is_in_one_tile(all.paths, all.count, cutting.snap, &all.west, &all.south))
        return take_part(work, &all, err);

    /* Rounding would put a vertex this near on the border anyway, and make its ring touch itself.
     */
    xpsc_box box = xpsc_path_bounds(all.paths[0]);
    double size = xpi_min(xpi_distance(box.min, box.max), 0.5);
    cutting.snap = xpi_max(cutting.snap, cutting.polygons ? size / UINT16_MAX : 0);
    work->item.facts.is_part = !work->whole;
    xpsc_status status = xpi_cut(&cutting, all.paths, all.textures, all.count, err);
    if (status == XPSC_OK && !work->parts)
        xpi_import_skip(work->importer, "polygons that enclose nothing");
    return xpi_import_blame(&work->feature, status, err);
}

xpsc_status xpi_place_feature(xpi_tile_feature *work, xpsc_error *err)
{
    xpi_importer *importer = work->importer;
    xpi_tile_builder *dsf = importer->dsf;
    xpi_tile_part all = {0};
    work->form.wrap_beyond = 180 + XPI_OVERHANG;
    work->form.tolerance = importer->options.tolerance - dsf->precision;
    XPI_TRY(xpi_import_shape(importer, &work->feature, &work->form, &all.paths, &all.count, err));
    if (work->feature.textures)
        XPI_TRY(xpsc_path_builder_paths(importer->textures, &all.textures, &(size_t){0}, err));
    if (!all.count)
        return XPSC_OK;

    if (!importer->folder && work->item.facts.kind == XPSC_FEATURE_EXCLUSION)
        dsf->excluded = xpi_box_union(dsf->excluded, xpsc_path_bounds(all.paths[0]));
    else if (!importer->folder)
        XPI_TRY(check_tile(dsf, &work->feature, all.paths, all.count, err));
    return importer->folder ? share_out(work, all, err) : take_part(work, &all, err);
}

xpsc_status xpi_tile_builder_finish(xpi_importer *importer, xpsc_error *err)
{
    xpi_tile_builder *dsf = importer->dsf;
    if (!knows_corner(dsf) && is_empty(dsf->bounds) && is_empty(dsf->excluded))
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(importer->name), "nothing-to-import",
                        "name the output after its tile, such as +47-123.dsf",
                        "there is no feature to tell which tile this is");
    xpsc_point corner = corner_of(dsf);
    return xpi_write_tile(importer, dsf->store.tiles.items, (int)corner.x, (int)corner.y,
                          importer->sink, err);
}
