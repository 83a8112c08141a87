/* A feature as the polygons of tiles, by the rules of its definition's type. */
#include "build/tiles.h"

#include "dsf/format.h"
#include "features/traits.h"

enum {
    FULL_FOREST = 255,
    FOREST_ALONG_LINES = 256,
    FOREST_OF_POINTS = 512,
    USUAL_METRES = 10 /* A facade's height, or a string's spacing. */
};

static uint32_t usual_parameter(xpsc_dsf_polygon_type type, const xpi_import_feature *feature)
{
    switch (type) {
    case XPSC_DSF_DRAPED_POLYGON:
        return feature->textures ? XPI_DSF_TEXTURED : xpi_parameter_of_heading(feature->heading);
    case XPSC_DSF_STRING:
    case XPSC_DSF_FACADE:
        return USUAL_METRES;
    case XPSC_DSF_FOREST:
        return FULL_FOREST + (feature->geometry == XPSC_GEOMETRY_POINTS  ? FOREST_OF_POINTS
                              : feature->geometry == XPSC_GEOMETRY_LINES ? FOREST_ALONG_LINES
                                                                         : 0);
    case XPSC_DSF_AUTOGEN_STRING:
        /* This many windings get buildings: an outline, but not its holes. */
        return feature->geometry == XPSC_GEOMETRY_AREA  ? 1
               : feature->path_count < XPI_DSF_MAX_LIST ? (uint32_t)feature->path_count
                                                        : XPI_DSF_MAX_LIST;
    default:
        return 0;
    }
}

/* A kind of polygon whose windings are open closes one by repeating its first point. */
static xpsc_status open_rings(xpi_importer *importer, const xpsc_path **paths, size_t *count,
                              xpsc_error *err)
{
    xpsc_path_builder *opened = importer->stages[0];
    xpsc_path_builder_clear(opened);
    for (size_t i = 0; i < *count; i++) {
        xpsc_path path = (*paths)[i];
        XPI_TRY(XPI_RESERVE(importer->context, importer->scratch, path.count + 1, err));
        memcpy(importer->scratch.items, path.points, path.count * sizeof *path.points);
        importer->scratch.items[path.count] = path.points[0];
        xpsc_path_add(opened,
                      (xpsc_path){importer->scratch.items, path.count + path.closed, false});
    }
    return xpsc_path_builder_paths(opened, paths, count, err);
}

static bool is_stroked(xpsc_dsf_polygon_type type)
{
    return type == XPSC_DSF_LINE || type == XPSC_DSF_BEACH;
}

static xpsc_status check_block(const xpi_tile_feature *work, xpsc_path ring, size_t count,
                               xpsc_error *err)
{
    if (count == 1 && ring.count == 4)
        return XPSC_OK;
    return xpi_tile_objection(work->importer, &work->feature, "wrong-geometry",
                              "draw it so, or use an .ags",
                              "an .agb must have four corners and no holes", err);
}

static xpsc_status hold_polygons(xpi_tile_feature *work, const xpi_tile_part *all, xpsc_error *err)
{
    const xpi_import_feature *feature = &work->feature;
    xpi_held_facts *facts = &work->item.facts;
    xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(facts->name, facts->parameter, 2);
    bool stroked = is_stroked(layout.type), area = feature->geometry == XPSC_GEOMETRY_AREA;
    xpi_tile_part part = *all;
    if (!stroked && !layout.closed && !layout.scattered)
        XPI_TRY(open_rings(work->importer, &part.paths, &part.count, err));
    if (layout.type == XPSC_DSF_FACADE && !feature->verbatim && part.count > 1 && area) {
        xpi_import_skip(work->importer, "the holes of facades");
        part.count = 1;
    }

    bool together = feature->verbatim || layout.type == XPSC_DSF_AUTOGEN_STRING ||
                    (area && layout.closed && !stroked);
    const xpsc_path *end = part.paths + part.count;
    for (part.count = together ? part.count : 1; part.paths < end; part.paths += part.count) {
        if (stroked && !feature->verbatim)
            facts->parameter = part.paths->closed;
        if (layout.type == XPSC_DSF_AUTOGEN_BLOCK)
            XPI_TRY(check_block(work, *part.paths, part.count, err));
        XPI_TRY(xpi_hold_part(work, &part, err));
        if (part.textures)
            part.textures += part.count;
    }
    return XPSC_OK;
}

/* The definition or the parameter may have been changed to one with other planes. */
static void choose_planes(xpi_tile_feature *work)
{
    const xpi_import_feature *feature = &work->feature;
    xpi_held_facts *facts = &work->item.facts;
    facts->walls = feature->walls;
    if (!feature->pool)
        return;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(facts->name, facts->parameter, feature->pool->planes);
    bool curved = false;
    for (size_t i = 0; i < feature->path_count; i++)
        curved |= xpi_has_curves(feature->paths[i]);
    facts->walls |= layout.tag != 0;
    /* A path has no room for a tree's elevation, or an old beach's normal. */
    size_t pairs = 1U + !!layout.control + !!layout.texture + !!layout.texture_control;
    if (layout.known && (layout.control || !curved) && !layout.texture == !feature->textures &&
        feature->pool->planes == 2 * pairs + !!layout.tag + !!layout.height)
        work->item.pool = *feature->pool;
}

static xpsc_status choose_parameter(xpi_tile_feature *work, xpsc_dsf_polygon_type type,
                                    xpsc_error *err)
{
    const xpi_import_feature *feature = &work->feature;
    uint32_t usual = work->importer->options.parameter;
    uint32_t parameter = work->item.facts.parameter = feature->parameter ? *feature->parameter
                                                      : usual            ? usual
                                                              : usual_parameter(type, feature);
    if (feature->verbatim || feature->from_tile)
        return XPSC_OK;
    if (type == XPSC_DSF_DRAPED_POLYGON && parameter == XPI_DSF_TEXTURED && !feature->textures)
        return xpi_import_fail(err, feature, "bad-property", "give a heading from 0 to 359 instead",
                               "the parameter 65535 needs texture coordinates, and it has none");
    if (type == XPSC_DSF_STRING && parameter == 0)
        return xpi_import_warn(work->importer, err, feature, "bad-property",
                               "give the metres between its objects",
                               "with the parameter 0, a .str has no spacing");
    if (type == XPSC_DSF_AUTOGEN_STRING && parameter % 256 == 0)
        return xpi_import_warn(
            work->importer, err, feature, "bad-property", "add 1 to it for the outline",
            "with the parameter %" PRIu32 ", no side of an .ags gets buildings", parameter);
    return XPSC_OK;
}

xpsc_status xpi_add_polygon(xpi_tile_feature *work, xpsc_error *err)
{
    xpi_import_feature *feature = &work->feature;
    xpi_held_facts *facts = &work->item.facts;
    xpsc_dsf_polygon_type type = xpsc_dsf_polygon_layout(facts->name, 0, 2).type;
    XPI_TRY(choose_parameter(work, type, err));
    choose_planes(work);

    /* A facade may be a fence, and every vertex of a building is a corner between walls. */
    bool facade = type == XPSC_DSF_FACADE, buildings = facade || type == XPSC_DSF_AUTOGEN_STRING;
    work->whole = buildings || type == XPSC_DSF_AUTOGEN_BLOCK;
    if (!work->whole && xpi_crosses_tiles(work)) {
        feature->verbatim = facts->verbatim = false;
        work->item.pool = (xpsc_dsf_pool){0};
    }

    xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(facts->name, facts->parameter, 2);
    bool curves = xpsc_dsf_polygon_layout(facts->name, 0, 4).control;
    bool area =
        buildings ? feature->geometry == XPSC_GEOMETRY_AREA : layout.closed && !is_stroked(type);
    work->form = (xpi_import_form){.geometry = layout.scattered ? XPSC_GEOMETRY_POINTS
                                               : area           ? XPSC_GEOMETRY_AREA
                                                                : XPSC_GEOMETRY_LINES,
                                   .target = curves ? XPSC_FIT_DSF_POLYGON : XPSC_FIT_LINES,
                                   .fit = feature->fit && curves && !facade,
                                   .facade = facade,
                                   .tags = feature->tile_tags,
                                   .heights = feature->tile_tags};
    facts->walls &= facade;
    work->hold = hold_polygons;
    return xpi_place_feature(work, err);
}
