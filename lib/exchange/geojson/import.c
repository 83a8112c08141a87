/* From a GeoJSON record to scenery, by its properties and its coordinates. */
#include "exchange/geojson/record.h"

#include "exchange/geojson/fields.h"
#include "exchange/geojson/runs.h"

/* Whether a property only repeats what the chains say. They may say more than a property can. */
static bool repeats(const xpi_property *property, const xpsc_apt_feature *chains)
{
    char room[XPI_STYLE_TEXT_MAX];
    if (xpi_says(property->key, "style"))
        return xpi_text_equal(property->value,
                              xpi_style_text(chains->styles, chains->style_count, room));
    if (!xpi_says(property->key, "surface") || chains->header.code != XPSC_APT_PAVEMENT)
        return false;
    xpi_apt_label label = xpi_surface_label(chains->header.as.pavement.surface);
    return xpsc_text_is(property->value, label.name);
}

/* Whether a key is one that only GeoJSON has. Some are common words, and ours only in our files. */
static bool is_ours(xpsc_text key, bool exported)
{
    return xpi_says(key, "height") || xpi_says(key, "style_runs") || xpi_says(key, "wall_runs") ||
           xpi_says(key, "clockwise") ||
           (exported &&
            (xpi_says(key, "apt") || xpi_says(key, "curve") || xpi_says(key, "tolerance") ||
             xpi_says(key, "key") || xpi_says(key, "value")));
}

xpsc_status xpi_record_describe(xpi_geojson_record *record, const xpsc_apt_feature *chains,
                                xpi_import_feature *feature, xpsc_error *err)
{
    bool of_a_row = record->code != XPSC_APT_NONE, unknown = false;
    bool exported = record->about.draw_order || xpi_record_text(record, "apt").data ||
                    xpi_record_text(record, "curve").data;
    for (size_t i = 0; i < record->properties.count; i++) {
        const xpi_property *property = &record->properties.items[i];
        if (!xpi_import_knows(property->key))
            unknown |= property->value.size && !is_ours(property->key, exported);
        else if (!(chains && repeats(property, chains)) &&
                 !(of_a_row && xpi_says(property->key, "kind")))
            XPI_TRY(xpi_import_set(record->importer, feature, &record->values, property->key,
                                   property->value, err));
    }
    if (unknown && !of_a_row)
        xpi_import_skip(record->importer, "the other properties of features");
    return XPSC_OK;
}

static bool continues_across_180(xpsc_path line, xpsc_path next)
{
    const xpsc_path_point *end = &line.points[line.count - 1];
    return fabs(end->x) == 180 && next.points[0].x == -end->x && next.points[0].y == end->y;
}

/* Join again the lines that were cut at 180 degrees. */
static void mend(xpi_outline *outline)
{
    size_t parts = 0, points = 0;
    for (size_t i = 0; i < outline->parts.count; i++) {
        xpi_outline_part part = outline->parts.items[i];
        xpsc_path path = xpi_outline_path(outline, i);
        if (parts && part.geometry == XPSC_GEOMETRY_LINES &&
            outline->parts.items[parts - 1].geometry == part.geometry &&
            continues_across_180(xpi_outline_path(outline, parts - 1), path)) {
            part.first = outline->parts.items[--parts].first;
            points--;
        } else {
            part.first = points;
        }
        memmove(outline->points.items + points, path.points, path.count * sizeof *path.points);
        points += path.count;
        part.count = points - part.first;
        outline->parts.items[parts++] = part;
    }
    outline->parts.count = parts;
    outline->points.count = points;
}

static xpsc_path path_of_part(const xpi_outline *outline, size_t index)
{
    xpsc_path path = xpi_outline_path(outline, index);
    bool returns = xpi_same(xpi_place_of(path.points), xpi_place_of(&path.points[path.count - 1]));
    path.closed =
        outline->parts.items[index].geometry == XPSC_GEOMETRY_AREA || (returns && path.count > 3);
    path.count -= path.closed && returns && path.count > 1;
    return path;
}

/* Gather in `paths` one polygon, or a run of lines, or a run of points as one path. */
static xpsc_status gather(xpi_geojson_record *record, size_t *next, xpsc_error *err)
{
    const xpi_outline *outline = &record->geometry;
    const xpi_outline_part *parts = outline->parts.items;
    xpsc_geometry geometry = parts[*next].geometry;
    record->paths.count = 0;
    do {
        if (geometry == XPSC_GEOMETRY_POINTS && record->paths.count)
            record->paths.items[0].count++;
        else
            XPI_TRY(XPI_PUSH(record->context, record->paths, path_of_part(outline, *next), err));
    } while (++*next < outline->parts.count && parts[*next].geometry == geometry &&
             (geometry != XPSC_GEOMETRY_AREA || parts[*next].hole));
    return XPSC_OK;
}

static xpsc_status gather_textures(xpi_geojson_record *record, xpsc_error *err)
{
    record->textures.count = 0;
    for (size_t i = 0; i < record->paths.count; i++) {
        xpsc_path texture = record->paths.items[i];
        texture.points =
            record->texture_points.items + (texture.points - record->geometry.points.items);
        XPI_TRY(XPI_PUSH(record->context, record->textures, texture, err));
    }
    return XPSC_OK;
}

/* Clipping leaves a point of a line or polygon that only touches the edge. */
static bool is_remnant(const xpi_import_feature *feature)
{
    return feature->from_tile && feature->geometry == XPSC_GEOMETRY_POINTS && feature->kind &&
           feature->kind != XPSC_FEATURE_OBJECT &&
           !xpsc_dsf_polygon_layout(feature->definition,
                                    feature->parameter ? *feature->parameter : 0, 2)
                .scattered;
}

xpsc_status xpi_record_import_coordinates(xpi_geojson_record *record, xpi_import_feature feature,
                                          bool textured, xpsc_error *err)
{
    if (!textured)
        mend(&record->geometry);
    if (!record->geometry.parts.count)
        return xpi_import(record->importer, &feature, err);
    for (size_t next = 0; next < record->geometry.parts.count;) {
        feature.geometry = record->geometry.parts.items[next].geometry;
        XPI_TRY(gather(record, &next, err));
        feature.paths = record->paths.items;
        feature.path_count = record->paths.count;
        if (textured)
            XPI_TRY(gather_textures(record, err));
        feature.textures = textured ? record->textures.items : NULL;
        if (is_remnant(&feature))
            XPI_TRY(xpi_import_warn(record->importer, err, &feature, "not-carried",
                                    "delete that point",
                                    "a part of it is a single point, which is left out"));
        else
            XPI_TRY(xpi_import(record->importer, &feature, err));
    }
    return XPSC_OK;
}

xpsc_dsf_polygon_type xpi_record_polygon_type(const xpi_geojson_record *record,
                                              const xpi_import_feature *feature)
{
    xpsc_text definition =
        feature->definition.size ? feature->definition : xpsc_text_of(record->options->definition);
    return xpsc_dsf_polygon_layout(definition, 0, 2).type;
}

xpsc_status xpi_record_apply_height(xpi_geojson_record *record, xpi_import_feature *feature,
                                    xpsc_error *err)
{
    bool facade = xpi_record_polygon_type(record, feature) == XPSC_DSF_FACADE;
    double height = NAN;
    if (xpi_import_takes(record->importer, XPSC_FORMAT_DSF) &&
        (facade ? !feature->parameter : feature->height != XPSC_DSF_ON_GROUND))
        XPI_TRY(xpi_record_number(record, "height", &height, err));
    if (isnan(height))
        return XPSC_OK;
    if (facade) {
        record->values.parameter = (uint32_t)xpi_clamp(round(height), 0, UINT16_MAX);
        feature->parameter = &record->values.parameter;
        return XPSC_OK;
    }
    for (size_t i = 0; i < record->geometry.points.count; i++)
        record->geometry.points.items[i].z = height;
    return XPSC_OK;
}

xpsc_status xpi_record_clockwise(const xpi_geojson_record *record, bool *clockwise, xpsc_error *err)
{
    xpsc_text text = xpi_text_trim(xpi_record_text(record, "clockwise"));
    if (xpi_says(text, "1") || xpi_says(text, "true"))
        *clockwise = true;
    else if (xpi_says(text, "0") || xpi_says(text, "false"))
        *clockwise = false;
    else if (text.size)
        return xpi_import_fail(err, &record->about, "bad-property", "use true or false",
                               "its clockwise is \"%.*s\"", XPI_QUOTE(text));
    return XPSC_OK;
}

/* X-Plane draws one line and one row of lights, so a list of more came from separate segments. */
static xpsc_status check_style(const xpi_geojson_record *record, const xpi_import_feature *feature,
                               xpsc_error *err)
{
    size_t lights = 0, count = feature->style_count == 1 ? feature->styles->count : 0;
    for (size_t i = 0; i < count; i++)
        lights += XPSC_APT_STYLE_IS_LIGHT(feature->styles->values[i]);
    xpsc_text style = xpi_record_text(record, "style");
    if ((lights < 2 && count - lights < 2) || !style.size)
        return XPSC_OK;
    return xpi_import_warn(
        record->importer, err, feature, "not-carried",
        "keep the property apt or style_runs, or give one line and one kind of light",
        "nothing says where along it each of \"%.*s\" belongs, so every segment gets them all",
        XPI_QUOTE(style));
}

static xpsc_status import_plain(xpi_geojson_record *record, xpsc_error *err)
{
    xpi_import_feature feature = record->about;
    XPI_TRY(xpi_record_describe(record, NULL, &feature, err));
    XPI_TRY(xpi_record_apply_height(record, &feature, err));
    if (record->code != XPSC_APT_NONE)
        feature.kind = XPSC_FEATURE_PAVEMENT;
    feature.fit = true;

    /* A GIS may turn any ring round, so properties count from the direction that it was written in.
     */
    bool facade = xpi_record_polygon_type(record, &feature) == XPSC_DSF_FACADE, clockwise = false;
    bool directed = facade && xpi_text_trim(xpi_record_text(record, "clockwise")).size;
    xpsc_text runs = xpi_record_text(record, facade ? "wall_runs" : "style_runs");
    for (size_t i = 0; (directed || (runs.size && !facade)) && i < record->geometry.parts.count;
         i++)
        xpi_outline_wind(&record->geometry, i);
    XPI_TRY(runs.size ? xpi_runs_apply(record, facade, &feature, err)
                      : check_style(record, &feature, err));
    if (directed)
        XPI_TRY(xpi_record_clockwise(record, &clockwise, err));
    if (clockwise)
        xpi_outline_reverse_rings(&record->geometry);
    feature.from_tile |= clockwise;
    return xpi_record_import_coordinates(record, feature, false, err);
}

static xpsc_status import_version(xpi_geojson_record *record, xpsc_error *err)
{
    double number = 0;
    xpsc_apt_row row = {.code = XPSC_APT_VERSION};
    XPI_TRY(xpi_record_number(record, "version", &number, err));
    row.as.version.number = (int32_t)xpi_clamp(number, 0, INT32_MAX);
    row.as.version.notice = xpi_record_text(record, "notice");
    return xpi_import_row(record->importer, &record->about, &row, err);
}

xpsc_status xpi_record_import(xpi_geojson_record *record, xpsc_error *err)
{
    xpi_import_feature all = record->about;
    all.paths = &(xpsc_path){record->geometry.points.items, record->geometry.points.count, false};
    all.path_count = 1;
    XPI_TRY(xpi_import_check_positions(&all, err));

    XPI_TRY(xpi_import_set(record->importer, &record->about, &record->values,
                           xpsc_text_of("draw_order"), xpi_record_text(record, "draw_order"), err));
    xpsc_text kind = xpi_record_text(record, "kind");
    if (xpi_says(kind, "version"))
        return import_version(record, err);
    if (xpi_says(kind, "property"))
        return xpi_import_property(record->importer, &record->about, xpi_record_text(record, "key"),
                                   xpi_record_text(record, "value"), err);

    bool done = false;
    record->code = xpi_record_row_code(record);
    XPI_TRY(xpi_record_import_original(record, &done, err));
    if (done)
        return XPSC_OK;

    bool area = record->geometry.parts.count &&
                record->geometry.parts.items[0].geometry == XPSC_GEOMETRY_AREA;
    if (record->code != XPSC_APT_NONE && xpi_import_takes(record->importer, XPSC_FORMAT_APT)) {
        XPI_TRY(xpi_record_import_row(record, (xpsc_apt_row){.code = record->code}, err));
        return xpi_record_import_new_riders(record, 1, err);
    }
    if ((record->code == XPSC_APT_NONE || area) && !xpi_says(kind, "unknown"))
        return import_plain(record, err);
    xpi_import_skip(record->importer, "rows of apt.dat");
    return XPSC_OK;
}
