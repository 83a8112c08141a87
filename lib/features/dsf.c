/* A tile's items as features. */
#include "features/reader.h"

#include "dsf/exclusions.h"
#include "dsf/format.h"
#include "dsf/reader.h"
#include "features/traits.h"
#include "io/source.h"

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

xpsc_status xpi_open_dsf_features(xpsc_feature_reader *reader, xpsc_source *source,
                                  const xpsc_feature_options *options, xpsc_error *err)
{
    xpsc_text wanted = xpsc_text_of(options->airport);
    XPI_TRY(xpi_bytes_append(reader->context, &reader->airport, wanted.data, wanted.size, err));
    XPI_TRY(xpsc_dsf_reader_new(source, options->dsf, &reader->dsf, err));
    bool found = !options->airport;
    const xpsc_dsf_item *item;
    xpsc_status status;
    while ((status = xpsc_dsf_next(reader->dsf, &item, err)) == XPSC_OK &&
           item->kind == XPSC_DSF_PROPERTY)
        found |= xpi_dsf_key_of(item->name) == XPI_DSF_AIRPORT_FILTER &&
                 xpi_text_equal_folded(item->value, wanted);
    if (status != XPSC_OK && status != XPSC_END)
        return status;
    xpsc_dsf_rewind(reader->dsf);
    return found ? XPSC_OK
                 : xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(xpsc_source_name(source)),
                            "no-such-airport",
                            "give the ID in one of the tile's " XPI_DSF_FILTER_NAME " properties",
                            "there is no airport %.48s", options->airport);
}

static bool is_passed_over(const xpsc_feature_reader *reader, const xpsc_dsf_item *item)
{
    xpi_dsf_key key =
        item->kind == XPSC_DSF_PROPERTY ? xpi_dsf_key_of(item->name) : XPI_DSF_OTHER_KEY;
    if (key == XPI_DSF_AIRPORT_FILTER || xpi_dsf_is_requirement(key))
        return reader->interpret;
    bool placed = key == XPI_DSF_EXCLUSION ||
                  (item->kind >= XPSC_DSF_RASTER && item->kind <= XPSC_DSF_PRIMITIVE);
    xpsc_text wanted = {reader->airport.items, reader->airport.count};
    return reader->one_airport && placed &&
           (item->kind == XPSC_DSF_RASTER ||
            !xpi_text_equal_folded(xpi_dsf_airport(reader->dsf, item), wanted));
}

/* One that X-Plane would not understand stays a property. */
static xpsc_status take_exclusion(xpsc_feature_reader *reader, const xpsc_dsf_item *item,
                                  xpsc_error *err)
{
    xpsc_text kind = xpi_dsf_exclusion_kind(item->name);
    XPI_TRY(xpi_exclusion_ring(reader->context, item->value, &reader->ring, err));
    if (!reader->ring.count || !xpi_dsf_exclusion_name(kind))
        return XPSC_OK;
    reader->feature.kind = XPSC_FEATURE_EXCLUSION;
    reader->feature.name = kind;
    xpi_feature_shape(reader, XPSC_GEOMETRY_AREA, reader->ring.count);
    reader->path.points = reader->ring.items;
    return XPSC_OK;
}

xpsc_status xpi_next_dsf_feature(xpsc_feature_reader *reader, xpsc_error *err)
{
    xpsc_feature *feature = &reader->feature;
    do
        XPI_TRY(xpsc_dsf_next(reader->dsf, &feature->item, err));
    while (is_passed_over(reader, feature->item));
    const xpsc_dsf_item *item = feature->item;
    feature->name = item->name;

    switch (item->kind) {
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
    case XPSC_DSF_PROPERTY:
        if (!reader->interpret || xpi_dsf_key_of(item->name) != XPI_DSF_EXCLUSION)
            return XPSC_OK;
        XPI_TRY(take_exclusion(reader, item, err));
        break;
    default:
        return XPSC_OK;
    }
    feature->airport = xpi_dsf_airport(reader->dsf, item);
    reader->density_level = xpi_dsf_level(reader->dsf, item);
    return XPSC_OK;
}
