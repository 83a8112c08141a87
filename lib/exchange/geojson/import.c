/*
 * From a GeoJSON record to scenery. One that we exported carries its original, in `apt` or `curve`.
 * That is used if it still flattens to the record's coordinates; otherwise the coordinates win.
 */
#include "exchange/geojson/record.h"

#include "apt/reader.h"
#include "base/context.h"
#include "base/text.h"
#include "exchange/geojson/fields.h"
#include "features/reader.h"

#define LEAST_TOLERANCE 0.001

static bool is(xpsc_text text, const char *word)
{
    return xpi_text_equal_folded(xpi_text_trim(text), xpsc_text_of(word));
}

/* Whether a property only repeats what the chains say. They may say more than a property can. */
static bool repeats(const xpi_property *property, const xpsc_apt_feature *chains)
{
    char room[XPI_STYLE_TEXT_MAX];
    if (is(property->key, "style"))
        return xpi_text_equal(property->value, xpi_style_text(chains, room));
    if (!is(property->key, "surface") || chains->header.code != XPSC_APT_PAVEMENT)
        return false;
    xpi_apt_label label = xpi_surface_label(chains->header.as.pavement.surface);
    return xpsc_text_is(property->value, label.name);
}

static xpsc_status apply_properties(xpi_geojson_record *record, const xpsc_apt_feature *chains,
                                    xpi_import_feature *feature, xpi_import_values *values,
                                    xpsc_error *err)
{
    bool exported = xpi_record_text(record, "apt").data || xpi_record_text(record, "curve").data;
    bool of_a_row = xpi_record_row_code(record) != XPSC_APT_NONE, unknown = false;
    for (size_t i = 0; i < record->properties.count; i++) {
        const xpi_property *property = &record->properties.items[i];
        unknown |= property->value.size && !xpi_import_knows(property->key) &&
                   !is(property->key, "height") &&
                   !(exported && (is(property->key, "apt") || is(property->key, "curve") ||
                                  is(property->key, "tolerance")));
        if (!(chains && repeats(property, chains)) && !(of_a_row && is(property->key, "kind")))
            XPI_TRY(xpi_import_set(record->importer, feature, values, property->key,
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

static xpsc_status import_coordinates(xpi_geojson_record *record, xpi_import_feature feature,
                                      bool textured, xpsc_error *err)
{
    mend(&record->geometry);
    if (!record->geometry.parts.count)
        return xpi_import(record->importer, &feature, err);
    for (size_t next = 0; next < record->geometry.parts.count;) {
        feature.geometry = record->geometry.parts.items[next].geometry;
        XPI_TRY(gather(record, &next, err));
        feature.paths = record->paths.items;
        feature.path_count = record->paths.count;
        if (textured) {
            XPI_TRY(xpi_record_inherit_textures(record, err));
            feature.textures = record->textures.items;
        }
        XPI_TRY(xpi_import(record->importer, &feature, err));
    }
    return XPSC_OK;
}

static bool is_tile_output(const xpi_geojson_record *record)
{
    return xpi_import_format(record->importer) == XPSC_FORMAT_DSF;
}

/* A height property is an object's height, or a facade's. */
static xpsc_status apply_height(xpi_geojson_record *record, xpi_import_feature *feature,
                                xpi_import_values *values, xpsc_error *err)
{
    xpsc_text definition =
        feature->definition.size ? feature->definition : xpsc_text_of(record->options->definition);
    bool facade = xpsc_dsf_polygon_layout(definition, 0, 2).type == XPSC_DSF_FACADE;
    double height = NAN;
    if (is_tile_output(record) &&
        (facade ? !feature->parameter : feature->height != XPSC_DSF_ON_GROUND))
        XPI_TRY(xpi_record_number(record, "height", &height, err));
    if (isnan(height))
        return XPSC_OK;
    if (facade) {
        values->parameter = (uint32_t)xpi_clamp(round(height), 0, UINT16_MAX);
        feature->parameter = &values->parameter;
        return XPSC_OK;
    }
    for (size_t i = 0; i < record->geometry.points.count; i++)
        record->geometry.points.items[i].z = height;
    return XPSC_OK;
}

static xpsc_status import_plain(xpi_geojson_record *record, xpsc_error *err)
{
    xpi_import_feature feature = record->about;
    xpi_import_values values;
    XPI_TRY(apply_properties(record, NULL, &feature, &values, err));
    XPI_TRY(apply_height(record, &feature, &values, err));
    if (xpi_record_row_code(record) != XPSC_APT_NONE)
        feature.kind = XPSC_FEATURE_PAVEMENT;
    feature.fit = true;
    return import_coordinates(record, feature, false, err);
}

/* `feature` has the record's properties, and the paths that it was exported from. */
static xpsc_status import_edited(xpi_geojson_record *record, xpi_import_feature feature,
                                 bool of_tile, xpsc_error *err)
{
    XPI_TRY(xpi_record_inherit_tags(record, feature.paths, feature.path_count, err));
    feature.fit = !xpi_outline_has_same_parts(&record->exported, &record->geometry);
    for (size_t i = 0; i < feature.path_count; i++)
        feature.fit |= xpi_has_curves(feature.paths[i]);
    feature.tile_tags = of_tile && feature.kind == XPSC_FEATURE_POLYGON;
    feature.original = NULL;
    feature.path_count = 0;
    return import_coordinates(record, feature, of_tile && record->curve.textures.count, err);
}

static xpsc_status import_exported(xpi_geojson_record *record, xpi_import_feature feature,
                                   bool of_tile, xpsc_error *err)
{
    bool heights = of_tile && (is(xpi_record_text(record, "height_mode"), "msl") ||
                               feature.geometry == XPSC_GEOMETRY_POINTS);
    double tolerance = record->options->tolerance;
    XPI_TRY(xpi_record_number(record, "tolerance", &tolerance, err));
    xpsc_status status =
        xpi_outline_set(record->context, &record->exported, feature.geometry, feature.paths,
                        feature.path_count, xpi_max(tolerance, LEAST_TOLERANCE), heights, err);
    XPI_TRY(xpi_import_blame(&feature, status, err));
    if (!xpi_outline_matches(&record->exported, &record->geometry, heights))
        return import_edited(record, feature, of_tile, err);
    feature.verbatim = feature.tile_tags = of_tile && is_tile_output(record);
    if (feature.verbatim && record->curve.textures.count)
        feature.textures = record->curve.textures.items;
    if (feature.verbatim && record->curve.pool.planes)
        feature.pool = &record->curve.pool;
    return xpi_import(record->importer, &feature, err);
}

static xpsc_status import_chains(xpi_geojson_record *record, const xpsc_apt_feature *chains,
                                 xpsc_error *err)
{
    const xpsc_apt_row *header = &chains->header;
    xpi_import_feature feature = record->about;
    xpi_import_values values;
    xpsc_feature_kind kind = feature.kind = xpi_chains_kind(chains);
    feature.geometry = kind == XPSC_FEATURE_LINE ? XPSC_GEOMETRY_LINES : XPSC_GEOMETRY_AREA;
    feature.paths = chains->paths;
    feature.path_count = chains->path_count;
    feature.styles = chains->styles;
    feature.style_count = chains->style_count;
    if (header->code == XPSC_APT_PAVEMENT) {
        feature.surface = header->as.pavement.surface;
        feature.roughness = &header->as.pavement.roughness;
        feature.heading = header->as.pavement.texture_heading;
    }
    if (header->code > 0 && !xpi_record_text(record, "name").data)
        feature.name = xpi_text_trim(header->code == XPSC_APT_PAVEMENT ? header->as.pavement.name
                                                                       : header->as.named.name);
    XPI_TRY(apply_properties(record, chains, &feature, &values, err));
    if (feature.kind == kind && feature.styles == chains->styles)
        feature.original = chains;
    return import_exported(record, feature, false, err);
}

static xpsc_status import_curve(xpi_geojson_record *record, xpsc_error *err)
{
    const xpi_curve *curve = &record->curve;
    xpi_import_feature feature = record->about;
    xpi_import_values values;
    feature.levels[0] = curve->points.items[0].z;
    feature.levels[1] = curve->points.items[curve->points.count - 1].z;
    XPI_TRY(apply_properties(record, NULL, &feature, &values, err));
    if (!record->geometry.parts.count)
        return xpi_import(record->importer, &feature, err);
    feature.geometry = record->geometry.parts.items[0].geometry;
    feature.paths = curve->paths.items;
    feature.path_count = curve->paths.count;
    return import_exported(record, feature, true, err);
}

static xpsc_status warn_unreadable(const xpi_geojson_record *record, const char *key,
                                   xpsc_error *err)
{
    return xpi_warn(record->context, err, record->about.place, "stale-curve",
                    "leave the property as it was exported, or delete it",
                    "%s: its \"%s\" property is damaged, so only the coordinates are used",
                    record->about.label, key);
}

/* The record's kind may have been changed, or its `apt` may be an attribute that is not ours. */
static bool is_its_row(const xpi_geojson_record *record, const xpsc_apt_row *row)
{
    if (row->code == XPSC_APT_OPAQUE)
        return !record->geometry.parts.count && xpi_record_text(record, "row").data;
    return row->code > 0 && row->code == xpi_record_row_code(record);
}

static xpsc_status import_riders(xpi_geojson_record *record, xpsc_apt_reader *reader,
                                 xpsc_error *err)
{
    for (bool first = true;; first = false) {
        const xpsc_apt_feature *chains;
        const xpsc_apt_row *row;
        xpsc_status status = xpsc_apt_next_feature(reader, &chains, &row, err);
        if (status == XPSC_END || status == XPSC_E_MEMORY)
            return status == XPSC_END ? XPSC_OK : status;
        if (status == XPSC_OK && row && row->code == XPSC_APT_BLANK)
            continue;
        const xpi_apt_schema *schema =
            status == XPSC_OK && row ? xpi_apt_schema_of(row->code) : NULL;
        if (!schema || !schema->parents[0])
            return warn_unreadable(record, "apt", err);
        XPI_TRY(xpi_record_import_rider(record, *row, first, err));
    }
}

/* Sets `*done` if the rows could be used. */
static xpsc_status import_rows(xpi_geojson_record *record, xpsc_apt_reader *reader, bool *done,
                               xpsc_error *err)
{
    const xpsc_apt_feature *chains = NULL;
    const xpsc_apt_row *row = NULL;
    xpsc_status status = xpsc_apt_next_feature(reader, &chains, &row, err);
    if (status == XPSC_E_MEMORY)
        return status;
    if (status != XPSC_OK || (!row && !chains))
        return warn_unreadable(record, "apt", err);
    /* A rectangle can go into a tile only as a plain polygon. */
    if (row && (is_tile_output(record) || !is_its_row(record, row)))
        return XPSC_OK;
    if (chains && !chains->path_count && !xpi_record_text(record, "kind").data)
        return XPSC_OK;
    *done = true;
    XPI_TRY(row ? xpi_record_import_row(record, *row, err) : import_chains(record, chains, err));
    return import_riders(record, reader, err);
}

static xpsc_status import_apt(xpi_geojson_record *record, xpsc_text rows, bool *done,
                              xpsc_error *err)
{
    /* What was odd about the rows was said when they were exported. */
    xpsc_context quiet = xpi_quiet_context(record->context);
    quiet.on_progress = NULL;

    xpi_bytes *text = &record->text;
    text->count = 0;
    XPI_TRY(xpi_bytes_append(&quiet, text, rows.data, rows.size, err));
    XPI_TRY(xpi_bytes_append(&quiet, text, "\n", 1, err));
    xpsc_source *source;
    xpsc_apt_reader *reader = NULL;
    XPI_TRY(
        xpi_source_from_text(&quiet, "apt", (xpsc_text){text->items, text->count}, &source, err));
    xpsc_status status = xpi_apt_fragment_reader(source, &reader, err);
    if (status == XPSC_OK)
        status = import_rows(record, reader, done, err);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return status;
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

    xpsc_text kind = xpi_record_text(record, "kind"), rows = xpi_record_text(record, "apt"),
              curve = xpi_record_text(record, "curve");
    if (is(kind, "version"))
        return import_version(record, err);
    if (is(kind, "property"))
        return xpi_import_property(record->importer, &record->about, xpi_record_text(record, "key"),
                                   xpi_record_text(record, "value"), err);

    bool done = false;
    if (rows.size) {
        XPI_TRY(import_apt(record, rows, &done, err));
    } else if (curve.size) {
        xpsc_status status = xpi_curve_read(record->context, &record->curve, curve, err);
        if (status != XPSC_E_DATA)
            return status == XPSC_OK ? import_curve(record, err) : status;
        XPI_TRY(warn_unreadable(record, "curve", err));
    }
    if (done)
        return XPSC_OK;

    int32_t code = xpi_record_row_code(record);
    bool area = record->geometry.parts.count &&
                record->geometry.parts.items[0].geometry == XPSC_GEOMETRY_AREA;
    if (code != XPSC_APT_NONE && !is_tile_output(record))
        return xpi_record_import_row(record, (xpsc_apt_row){.code = code}, err);
    if ((code == XPSC_APT_NONE || area) && !is(kind, "unknown"))
        return import_plain(record, err);
    xpi_import_skip(record->importer, "rows of apt.dat");
    return XPSC_OK;
}
