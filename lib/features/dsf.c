/* A tile's items as features. */
#include "features/reader.h"

#include "dsf/format.h"
#include "dsf/properties.h"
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

static bool is_wanted(const xpsc_feature_reader *reader, int32_t filter)
{
    xpsc_text wanted = {reader->airport.items, reader->airport.count};
    return filter >= 0 && (size_t)filter < reader->filters.count &&
           xpi_text_equal_folded(reader->filters.items[filter], wanted);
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
           item->kind == XPSC_DSF_PROPERTY) {
        if (xpi_dsf_key_of(item->name) != XPI_DSF_AIRPORT_FILTER)
            continue;
        XPI_TRY(XPI_PUSH(reader->context, reader->filters, item->value, err));
        found |= xpi_text_equal_folded(item->value, wanted);
    }
    if (status != XPSC_OK && status != XPSC_END)
        return status;
    xpsc_dsf_rewind(reader->dsf);
    return found ? XPSC_OK
                 : xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(xpsc_source_name(source)),
                            "no-such-airport",
                            "give the ID in one of the tile's " XPI_DSF_FILTER_NAME " properties",
                            "there is no airport %.48s", options->airport);
}

/* Whether the item belongs to another airport than the one that is wanted, or to none. */
static bool is_elsewhere(xpsc_feature_reader *reader, const xpsc_dsf_item *item)
{
    if (item->kind != XPSC_DSF_PROPERTY)
        return item->kind >= XPSC_DSF_RASTER && item->kind <= XPSC_DSF_PRIMITIVE &&
               (item->kind == XPSC_DSF_RASTER || !is_wanted(reader, item->filter));
    xpi_dsf_key key = xpi_dsf_key_of(item->name);
    reader->filters_passed += key == XPI_DSF_AIRPORT_FILTER;
    return key == XPI_DSF_EXCLUSION && !is_wanted(reader, reader->filters_passed - 1);
}

xpsc_status xpi_next_dsf_feature(xpsc_feature_reader *reader, xpsc_error *err)
{
    xpsc_feature *feature = &reader->feature;
    do
        XPI_TRY(xpsc_dsf_next(reader->dsf, &feature->item, err));
    while (reader->one_airport && is_elsewhere(reader, feature->item));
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
    default:
        return XPSC_OK;
    }
    if (item->filter >= 0 && (size_t)item->filter < reader->filters.count)
        feature->airport = reader->filters.items[item->filter];
    return XPSC_OK;
}
