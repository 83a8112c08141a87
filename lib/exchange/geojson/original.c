/*
 * A record that we exported carries its original, in `apt`, `curve` or an exclusion's `value`. That
 * is used if it still flattens to the record's coordinates, or does so once it is moved as they
 * were. Otherwise the coordinates win, and take from it what they cannot say.
 */
#include "exchange/geojson/record.h"

#include "apt/schema.h"
#include "dsf/exclusions.h"
#include "exchange/geojson/runs.h"
#include "features/reader.h"
#include "features/traits.h"

#define LEAST_TOLERANCE 0.001
#define PROPERTY_ROUNDING 0.6e-4 /* At XPI_HEIGHT_DECIMALS. */

/* How a record stands to its original. */
typedef struct origin {
    const xpsc_apt_feature *chains; /* NULL if it is the record's curve. */
    bool same_output;               /* It goes back into what it came from. */
    bool heights;                   /* Its coordinates have them. */
    bool facade, curved;
    bool new_runs, new_direction; /* Those properties have been edited. */
} origin;

static xpsc_status import_edited(xpi_geojson_record *record, xpi_import_feature feature,
                                 const origin *from, xpsc_error *err)
{
    xpi_outline *outline = &record->geometry;
    XPI_TRY(xpi_record_inherit_tags(record, feature.paths, feature.path_count, err));
    feature.tile_tags = !from->chains && feature.kind == XPSC_FEATURE_POLYGON;
    if (from->new_runs)
        XPI_TRY(xpi_runs_apply(record, from->facade, &feature, err));
    if (from->facade && from->curved)
        XPI_TRY(xpi_import_warn(
            record->importer, err, &feature, "not-carried",
            "move, turn or scale it only as a whole",
            "it has been reshaped, so each curved wall becomes several straight ones"));

    bool same_parts = xpi_outline_has_same_parts(&record->exported, outline);
    bool textured = !from->chains && record->curve.textures.count;
    if (textured)
        XPI_TRY(xpi_record_inherit_textures(record, err));
    if (from->facade && record->exported.parts.items[0].reversed != from->new_direction)
        xpi_outline_reverse_rings(outline);
    feature.fit = from->curved || !same_parts;
    feature.original = NULL;
    feature.pool = NULL;
    feature.path_count = 0;
    return xpi_record_import_coordinates(record, feature, textured, err);
}

static xpsc_status find_edited_properties(xpi_geojson_record *record, origin *from, xpsc_error *err)
{
    xpsc_text runs = xpi_record_text(record, xpi_runs_key(from->chains));
    if (runs.size && from->same_output && (from->chains || from->facade)) {
        XPI_TRY(
            xpi_runs_spell(record->context, &record->exported, from->chains, &record->runs, err));
        from->new_runs = !xpi_text_equal(runs, (xpsc_text){record->runs.items, record->runs.count});
    }
    if (from->facade) {
        bool was = record->exported.parts.items[0].reversed, clockwise = was;
        XPI_TRY(xpi_record_clockwise(record, &clockwise, err));
        from->new_direction = clockwise != was;
    }
    return XPSC_OK;
}

/* The box of an exclusion may be larger than its polygon, and X-Plane 11 knows only the box. */
static xpsc_status move_box(xpi_geojson_record *record, xpsc_point step,
                            xpi_import_feature *feature, xpsc_error *err)
{
    xpsc_box box;
    xpsc_text polygon;
    xpi_dsf_parse_exclusion(feature->exclusion, &box, &polygon);
    box = (xpsc_box){xpi_add(box.min, step), xpi_add(box.max, step)};
    record->corners.count = 0;
    for (xpsc_point corner; xpi_dsf_next_corner(&polygon, &corner);)
        XPI_TRY(XPI_PUSH(record->context, record->corners, xpi_add(corner, step), err));
    XPI_TRY(xpi_dsf_format_exclusion(record->context, &record->text, box, record->corners.items,
                                     record->corners.count, err));
    feature->exclusion = (xpsc_text){record->text.items, record->text.count};
    return XPSC_OK;
}

/* `feature` has the record's properties, and the paths that it was exported from. */
static xpsc_status import_exported(xpi_geojson_record *record, xpi_import_feature feature,
                                   origin from, xpsc_error *err)
{
    double tolerance = record->options->tolerance;
    XPI_TRY(xpi_record_number(record, "tolerance", &tolerance, err));
    xpsc_status status =
        xpi_outline_set(record->context, &record->exported, feature.geometry, feature.paths,
                        feature.path_count, xpi_max(tolerance, LEAST_TOLERANCE), from.heights, err);
    XPI_TRY(xpi_import_blame(&feature, status, err));
    XPI_TRY(find_edited_properties(record, &from, err));
    for (size_t i = 0; i < feature.path_count; i++)
        from.curved |= xpi_has_curves(feature.paths[i]);

    xpi_motion motion;
    xpi_edit edit = xpi_record_find_edit(record, from.heights, &motion);
    /* A road that was bent may now meet others, and the builder must be free to part it there. */
    if (edit == XPI_RESHAPED || (edit == XPI_TRANSFORMED && feature.kind == XPSC_FEATURE_ROAD) ||
        from.new_runs || from.new_direction)
        return import_edited(record, feature, &from, err);

    feature.verbatim = from.same_output;
    feature.tile_tags = from.same_output && !from.chains;
    if (feature.tile_tags && record->curve.textures.count)
        feature.textures = record->curve.textures.items;
    if (edit != XPI_UNEDITED) {
        XPI_TRY(xpi_record_move(record, &motion, &feature, err));
        feature.original = NULL;
        feature.pool = NULL;
    }
    if (edit == XPI_MOVED && feature.exclusion.size)
        XPI_TRY(move_box(record, xpi_sub(motion.to, motion.from), &feature, err));
    return xpi_import(record->importer, &feature, err);
}

static xpsc_status import_chains(xpi_geojson_record *record, const xpsc_apt_feature *chains,
                                 xpsc_error *err)
{
    const xpsc_apt_row *header = &chains->header;
    xpi_import_feature feature = record->about;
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
    XPI_TRY(xpi_record_describe(record, chains, &feature, err));
    origin from = {.chains = chains,
                   .same_output =
                       feature.kind == kind && xpi_import_takes(record->importer, XPSC_FORMAT_APT)};
    if (feature.kind == kind && feature.styles == chains->styles)
        feature.original = chains;
    return import_exported(record, feature, from, err);
}

/* A property has fewer decimals than the original. One that was edited may be off the old grid. */
static void restore(xpi_import_feature *feature, double *value, double original)
{
    if (fabs(*value - original) <= PROPERTY_ROUNDING)
        *value = original;
    else
        feature->pool = NULL;
}

/* A .pol has its heading in two properties, and the one that was edited counts. */
static void choose_heading(const xpi_geojson_record *record, xpi_import_feature *feature)
{
    double old = record->curve.heading;
    if (feature->parameter && xpi_heading_of_parameter(*feature->parameter) == old &&
        xpi_text_trim(xpi_record_text(record, "heading")).size &&
        fabs(feature->heading - old) > PROPERTY_ROUNDING &&
        xpi_record_polygon_type(record, feature) == XPSC_DSF_DRAPED_POLYGON)
        feature->parameter = NULL;
}

static xpsc_status restore_object(xpi_geojson_record *record, xpi_import_feature *feature,
                                  xpsc_error *err)
{
    xpsc_path_point *old = record->curve.points.items;
    double height = old->z;
    restore(feature, &feature->heading, record->curve.heading);
    XPI_TRY(xpi_record_apply_height(record, feature, err));
    XPI_TRY(xpi_record_number(record, "height", &height, err));
    restore(feature, &height, old->z);
    old->z = feature->height ? height : 0;
    return XPSC_OK;
}

static xpsc_status import_curve(xpi_geojson_record *record, xpsc_error *err)
{
    xpi_curve *curve = &record->curve;
    xpi_import_feature feature = record->about;
    const double levels[] = {curve->points.items[0].z,
                             curve->points.items[curve->points.count - 1].z};
    memcpy(feature.levels, levels, sizeof levels);
    XPI_TRY(xpi_record_describe(record, NULL, &feature, err));
    if (!record->geometry.parts.count)
        return xpi_import(record->importer, &feature, err);

    feature.geometry = record->geometry.parts.items[0].geometry;
    feature.paths = curve->paths.items;
    feature.path_count = curve->paths.count;
    feature.from_tile = true;
    feature.pool = curve->pool.planes ? &curve->pool : NULL;
    origin from = {.same_output = xpi_import_takes(record->importer, XPSC_FORMAT_DSF),
                   .heights = xpi_says(xpi_record_text(record, "height_mode"), "msl") ||
                              feature.geometry == XPSC_GEOMETRY_POINTS};
    from.facade = from.same_output && xpi_record_polygon_type(record, &feature) == XPSC_DSF_FACADE;
    feature.walls =
        from.facade && xpsc_dsf_polygon_layout(feature.definition, 0, curve->pool.planes).tag;

    if (feature.kind == XPSC_FEATURE_OBJECT) {
        XPI_TRY(restore_object(record, &feature, err));
    } else if (feature.kind == XPSC_FEATURE_ROAD) {
        curve->pool.bits = 32;
        for (size_t end = 0; end < 2; end++)
            restore(&feature, &feature.levels[end], levels[end]);
    } else {
        choose_heading(record, &feature);
    }
    return import_exported(record, feature, from, err);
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
    return row->code > 0 && row->code == record->code;
}

static xpsc_status import_riders(xpi_geojson_record *record, xpsc_apt_reader *reader,
                                 xpsc_error *err)
{
    for (unsigned rider = 1;;) {
        const xpsc_apt_feature *chains;
        const xpsc_apt_row *row;
        xpsc_status status = xpsc_apt_next_feature(reader, &chains, &row, err);
        if (status == XPSC_END)
            return xpi_record_import_new_riders(record, rider, err);
        if (status == XPSC_E_MEMORY)
            return status;
        if (status == XPSC_OK && row && row->code == XPSC_APT_BLANK)
            continue;
        const xpi_apt_schema *schema =
            status == XPSC_OK && row ? xpi_apt_schema_of(row->code) : NULL;
        if (!schema || !schema->parents[0])
            return warn_unreadable(record, "apt", err);
        XPI_TRY(xpi_record_import_rider(record, *row, rider++, err));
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
    if (row && (!xpi_import_takes(record->importer, XPSC_FORMAT_APT) || !is_its_row(record, row)))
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
    xpi_bytes *text = &record->text;
    text->count = 0;
    XPI_TRY(xpi_bytes_append(record->context, text, rows.data, rows.size, err));
    XPI_TRY(xpi_bytes_append(record->context, text, "\n", 1, err));
    /* What was odd about the rows was said when they were exported. */
    XPI_TRY(xpi_apt_fragments_read(record->context, &record->rows, "apt",
                                   (xpsc_text){text->items, text->count}, err));
    return import_rows(record, record->rows.reader, done, err);
}

xpsc_status xpi_record_import_original(xpi_geojson_record *record, bool *done, xpsc_error *err)
{
    xpsc_text rows = xpi_record_text(record, "apt"), curve = xpi_record_text(record, "curve");
    if (rows.size)
        return import_apt(record, rows, done, err);
    if (xpi_says(xpi_record_text(record, "kind"), xpsc_feature_kind_name(XPSC_FEATURE_EXCLUSION))) {
        record->about.exclusion = xpi_record_text(record, "value");
        XPI_TRY(
            xpi_curve_of_exclusion(record->context, &record->curve, record->about.exclusion, err));
        *done = record->curve.paths.count > 0;
        return *done ? import_curve(record, err) : XPSC_OK;
    }
    if (!curve.size)
        return XPSC_OK;
    xpsc_status status = xpi_curve_read(record->context, &record->curve, curve, err);
    if (status == XPSC_E_DATA)
        return warn_unreadable(record, "curve", err);
    *done = true;
    return status == XPSC_OK ? import_curve(record, err) : status;
}
