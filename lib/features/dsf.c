/* A tile's items as features. */
#include "features/reader.h"

#include "dsf/format.h"

static xpsc_geometry polygon_geometry(const xpsc_dsf_item *item)
{
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(item->name, item->parameter, item->points.planes);
    if (layout.scattered)
        return XPSC_GEOMETRY_POINTS;
    bool stroked = layout.type == XPSC_DSF_LINE || layout.type == XPSC_DSF_BEACH;
    return layout.closed && !stroked ? XPSC_GEOMETRY_AREA : XPSC_GEOMETRY_LINES;
}

static void place_object(xpsc_feature_reader *reader, const xpsc_dsf_item *item)
{
    const xpsc_dsf_points *points = &item->points;
    if (points->count == 0 || points->planes < 2)
        return;
    reader->points[0] = (xpsc_path_point){.x = xpi_dsf_point_value(points, 0, 0),
                                          .y = xpi_dsf_point_value(points, 0, 1)};
    if (item->height != XPSC_DSF_ON_GROUND && points->planes > 3)
        reader->points[0].z = xpi_dsf_point_value(points, 0, 3);
    xpi_feature_shape(reader, XPSC_GEOMETRY_POINTS, 1);
}

static xpsc_status take_paths(xpsc_feature_reader *reader, xpsc_geometry geometry, xpsc_error *err)
{
    xpsc_feature *feature = &reader->feature;
    XPI_TRY(xpsc_dsf_paths(reader->dsf, &feature->paths, &feature->textures, &feature->path_count,
                           err));
    feature->geometry = feature->path_count ? geometry : XPSC_GEOMETRY_NONE;
    return XPSC_OK;
}

xpsc_status xpi_next_dsf_feature(xpsc_feature_reader *reader, xpsc_error *err)
{
    xpsc_feature *feature = &reader->feature;
    XPI_TRY(xpsc_dsf_next(reader->dsf, &feature->item, err));
    const xpsc_dsf_item *item = feature->item;
    feature->name = item->name;

    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        return xpsc_text_is(item->name, "sim/filter/aptid")
                   ? XPI_PUSH(reader->context, reader->filters, item->value, err)
                   : XPSC_OK;
    case XPSC_DSF_OBJECT:
        feature->kind = XPSC_FEATURE_OBJECT;
        place_object(reader, item);
        break;
    case XPSC_DSF_POLYGON:
        feature->kind = XPSC_FEATURE_POLYGON;
        XPI_TRY(take_paths(reader, polygon_geometry(item), err));
        break;
    case XPSC_DSF_ROAD:
        feature->kind = XPSC_FEATURE_ROAD;
        XPI_TRY(take_paths(reader, XPSC_GEOMETRY_LINES, err));
        break;
    case XPSC_DSF_PATCH:
    case XPSC_DSF_PRIMITIVE:
        feature->kind = XPSC_FEATURE_TERRAIN;
        break;
    default:
        return XPSC_OK;
    }
    if (item->filter >= 0 && (size_t)item->filter < reader->filters.count)
        feature->airport = reader->filters.items[item->filter];
    return XPSC_OK;
}
