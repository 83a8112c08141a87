/* A feature as the exclusions of tiles: boxes, or X-Plane 12's polygons. */
#include "build/tiles.h"

#include "dsf/exclusions.h"
#include "dsf/format.h"
#include "features/traits.h"

#define SAME_PLACE 1e-7 /* Degrees. It allows for coordinates rounded to seven decimals. */

static bool is_near(const xpsc_path_point *a, const xpsc_path_point *b)
{
    return fabs(a->x - b->x) <= SAME_PLACE && fabs(a->y - b->y) <= SAME_PLACE;
}

/* Whether a ring still has the corners of the old one, from any start and either way round. */
static bool is_unmoved(xpsc_path ring, const xpi_path_points *old)
{
    size_t count = old->count, start = 0;
    if (!count || ring.count != count)
        return false;
    while (start < count && !is_near(&ring.points[start], old->items))
        start++;
    bool forwards = true, backwards = true;
    for (size_t i = 0; i < count; i++) {
        forwards &= is_near(&ring.points[(start + i) % count], &old->items[i]);
        backwards &= is_near(&ring.points[(start + count - i) % count], &old->items[i]);
    }
    return forwards || backwards;
}

/* Whether a ring fills its bounds, but for a strip as wide as the tolerance. */
static bool is_box(const xpi_importer *importer, xpsc_path ring, xpsc_box box)
{
    xpsc_point size = xpi_sub(box.max, box.min);
    double strip = (size.x + size.y) * importer->options.tolerance / XPI_DSF_METRES_PER_DEGREE;
    return size.x * size.y - fabs(xpsc_path_area(ring)) <= strip;
}

static xpsc_status spell(xpi_tile_feature *work, xpsc_path ring, xpsc_error *err)
{
    xpi_importer *importer = work->importer;
    xpi_bytes *text = &importer->dsf->text;
    xpsc_box box = xpsc_path_bounds(ring);
    bool polygon = !is_box(importer, ring, box);
    if (polygon && xpsc_text_is(xpi_dsf_exclusion_kind(work->item.facts.name), "for")) {
        XPI_TRY(xpi_import_warn(importer, err, &work->feature, "not-carried",
                                "cover the area with several rectangles",
                                "X-Plane excludes forests only by boxes, so its bounds are used"));
        polygon = false;
    }
    xpi_tile_builder *dsf = importer->dsf;
    dsf->corners.count = 0;
    for (size_t i = 0; polygon && i < ring.count; i++)
        XPI_TRY(XPI_PUSH(importer->context, dsf->corners, xpi_place_of(&ring.points[i]), err));
    XPI_TRY(xpi_dsf_format_exclusion(importer->context, text, box, dsf->corners.items,
                                     dsf->corners.count, err));
    work->item.value = (xpsc_text){text->items, text->count};
    return XPSC_OK;
}

static xpsc_status hold_exclusion(xpi_tile_feature *work, const xpi_tile_part *part,
                                  xpsc_error *err)
{
    xpi_tile_part corner = {.west = part->west, .south = part->south};
    work->item.value = work->feature.exclusion;
    for (size_t i = 0; i < part->count; i++) {
        if (!work->feature.exclusion.size)
            XPI_TRY(spell(work, part->paths[i], err));
        XPI_TRY(xpi_hold_part(work, &corner, err));
    }
    return XPSC_OK;
}

xpsc_status xpi_add_exclusions(xpi_tile_feature *work, xpsc_error *err)
{
    xpi_importer *importer = work->importer;
    xpi_import_feature *feature = &work->feature;
    if (feature->geometry == XPSC_GEOMETRY_POINTS)
        return xpi_import_fail(err, feature, "wrong-geometry", "draw it as a polygon",
                               "an exclusion must enclose an area");
    if (!feature->excludes.size)
        return xpi_import_fail(err, feature, "missing-property",
                               "add it, with any of " XPI_DSF_EXCLUSION_KINDS,
                               "an exclusion needs the property \"excludes\"");
    if (feature->geometry == XPSC_GEOMETRY_AREA && feature->path_count > 1) {
        XPI_TRY(xpi_import_warn(importer, err, feature, "not-carried",
                                "divide it into polygons without holes",
                                "an exclusion cannot have holes, so they are excluded too"));
        feature->path_count = 1;
    }
    XPI_TRY(xpi_exclusion_ring(importer->context, feature->exclusion, &importer->dsf->ring, err));
    bool single = feature->path_count == 1 && !xpi_crosses_tiles(work);
    if (!single || !is_unmoved(feature->paths[0], &importer->dsf->ring))
        feature->exclusion = (xpsc_text){0};
    /* Published tiles have exclusions with no area, and those must move with the rest. */
    feature->verbatim = feature->exclusion.size ||
                        (single && feature->from_tile && !xpi_has_curves(feature->paths[0]));
    feature->textures = NULL;
    work->form = (xpi_import_form){.geometry = XPSC_GEOMETRY_AREA, .target = XPSC_FIT_LINES};
    work->hold = hold_exclusion;

    for (xpsc_text rest = feature->excludes; rest.size;) {
        xpsc_text kind = xpi_text_trim(xpi_text_until(&rest, ','));
        char lower[3] = {0};
        for (size_t i = 0; kind.size == sizeof lower && i < sizeof lower; i++)
            lower[i] = (char)(kind.data[i] | 0x20);
        work->item.facts.name =
            xpsc_text_of(xpi_dsf_exclusion_name((xpsc_text){lower, sizeof lower}));
        if (!work->item.facts.name.size)
            return xpi_import_fail(err, feature, "bad-property", "use " XPI_DSF_EXCLUSION_KINDS,
                                   "X-Plane cannot exclude \"%.*s\"", XPI_QUOTE(kind));
        XPI_TRY(xpi_place_feature(work, err));
    }
    return XPSC_OK;
}
