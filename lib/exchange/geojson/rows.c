/* A GeoJSON record as a single apt.dat row: a runway, a sign, a frequency. */
#include "exchange/geojson/record.h"

#include "dsf/format.h"
#include "exchange/geojson/fields.h"
#include "features/reader.h"
#include "geom/earth.h"
#include "geom/scaled_frame.h"

#define ASPHALT 1
#define CHILD_CODES 9

/* An oriented rectangle: the middles of its ends, and its width in metres. */
typedef struct rectangle {
    xpsc_point ends[2];
    double width;
} rectangle;

/* Whether rows of a code stand alone, and have this name. */
static bool is_called(int64_t code, xpsc_text name)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(code);
    return schema && (schema->role == XPI_APT_ROLE_PLAIN || schema->role == XPI_APT_ROLE_AIRPORT) &&
           xpi_says(name, schema->name);
}

int32_t xpi_record_row_code(const xpi_geojson_record *record)
{
    xpsc_text kind = xpi_text_trim(xpi_record_text(record, "kind"));
    xpsc_text number = xpi_record_text(record, "row");

    /* Row 10 has several kinds, and the kind "airport" several rows. */
    if (xpsc_text_is(number, "10") && xpi_record_text(record, "length_ft").data)
        return XPSC_APT_OLD_RUNWAY;
    if (xpsc_text_is(kind, "airport") && xpsc_text_is(number, "16"))
        return XPSC_APT_SEAPLANE_BASE;
    if (xpsc_text_is(kind, "airport") && xpsc_text_is(number, "17"))
        return XPSC_APT_HELIPORT;
    if (!kind.size || xpi_import_kind(kind))
        return XPSC_APT_NONE;
    int64_t hint = 0; /* An exported row says where to look first. */
    if (number.size && xpi_parse_int(number.data, xpi_end_of(number), &hint) &&
        is_called(hint, kind))
        return (int32_t)hint;
    for (int32_t code = 1; code <= XPI_APT_LAST_CODE; code++)
        if (is_called(code, kind))
            return code;
    return XPSC_APT_NONE;
}

/* A word cannot be empty, and a made-up number of a node would join the wrong ones. */
static bool is_required(const xpi_apt_field *field)
{
    return field->type == XPI_APT_WORD || strcmp(field->name, "id") == 0 ||
           strcmp(field->name, "from") == 0 || strcmp(field->name, "to") == 0;
}

static xpsc_status apply_field(const xpi_geojson_record *record, xpsc_apt_row *row,
                               const xpi_apt_field *field, const char *key, xpsc_error *err)
{
    char room[XPI_FIELD_TEXT_MAX];
    bool quoted;
    xpsc_text value = xpi_record_text(record, key), old = xpi_field_text(row, field, room, &quoted);
    bool given = value.data != NULL;
    value = given ? xpi_text_trim(value) : old;
    if (!row->line && is_required(field) && (given ? !value.size : !old.size || !quoted))
        return xpi_import_fail(err, &record->about, "missing-property", "add it",
                               "a %s needs the property \"%s\"", xpsc_apt_code_name(row->code),
                               key);
    if (xpi_text_equal(value, old) || (!value.size && field->type != XPI_APT_TEXT) ||
        xpi_field_read(row, field, value))
        return XPSC_OK;
    if (strcmp(key, "surface") == 0)
        return xpi_import_fail(err, &record->about, "unknown-surface", XPI_SURFACE_REMEDY,
                               "unknown surface \"%.*s\"", XPI_QUOTE(value));
    return xpi_import_fail(err, &record->about, "bad-property", "correct the property",
                           "its %s, \"%.*s\", is not %s", key, XPI_QUOTE(value),
                           field->type == XPI_APT_REAL      ? "a number"
                           : field->type == XPI_APT_INTEGER ? "a whole number"
                                                            : "two whole numbers and a comma");
}

static xpsc_status apply_fields(const xpi_geojson_record *record, xpsc_apt_row *row, unsigned rider,
                                xpsc_error *err)
{
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (size_t i = 0; schema && i < schema->field_count; i++) {
        char room[XPI_FIELD_KEY_MAX];
        const char *key = xpi_field_key(schema, &schema->fields[i], rider, room);
        if (key)
            XPI_TRY(apply_field(record, row, &schema->fields[i], key, err));
    }
    return XPSC_OK;
}

/* The first or second field of a type, in a row that has one. */
static void *slot_of(xpsc_apt_row *row, xpi_apt_type type, size_t which)
{
    const xpi_apt_field *field = xpi_apt_schema_of(row->code)->fields;
    while (field->type != type || which--)
        field++;
    return xpi_apt_slot(row, field);
}

static bool has_two_ends(const xpsc_apt_row *row)
{
    return row->code == XPSC_APT_RUNWAY || row->code == XPSC_APT_WATER_RUNWAY;
}

/* A runway or helipad that is new, or has been renamed, takes its IDs from a name like "09/27". */
static void take_name(const xpi_geojson_record *record, xpsc_apt_row *row, xpsc_apt_row read)
{
    xpsc_text name = xpi_record_text(record, "name"), ids[2] = {name, name};
    size_t count = name.size && row->code == XPSC_APT_HELIPAD;
    if (has_two_ends(row) && xpi_text_contains(name, "/")) {
        ids[0] = xpi_text_until(&ids[1], '/');
        count = 2;
    }
    for (size_t end = 0; end < count; end++) {
        xpsc_text *id = slot_of(row, XPI_APT_WORD, end), *old = slot_of(&read, XPI_APT_WORD, end);
        if (xpi_text_contains(*old, "/"))
            return;
        if (xpi_text_equal(*id, *old))
            *id = xpi_text_trim(ids[end]);
    }
}

static void set_position(xpsc_apt_row *row, size_t which, xpsc_point at)
{
    xpsc_apt_position *position = slot_of(row, XPI_APT_LATITUDE, which);
    *position = xpsc_apt_at(at.y, xpi_longitude_near(at.x, 0));
}

static double to_centimetres(double metres)
{
    return round(metres * 100) / 100;
}

/* Of the four ways to look along a quadrilateral, take the one most like `old`. */
static rectangle rectangle_of_ring(xpsc_path ring, const rectangle *old, bool long_way)
{
    xpsc_frame frame = xpi_frame_at(xpi_place_of(ring.points));
    xpsc_point corners[4], middles[4];
    for (size_t i = 0; i < 4; i++)
        corners[i] = xpsc_frame_project(&frame, xpi_place_of(&ring.points[i]));
    for (size_t i = 0; i < 4; i++)
        middles[i] = xpi_lerp(corners[i], corners[(i + 1) % 4], 0.5);
    xpsc_point ahead =
        xpi_sub(xpsc_frame_project(&frame, old->ends[1]), xpsc_frame_project(&frame, old->ends[0]));

    rectangle best = {0};
    double best_score = -INFINITY;
    for (size_t i = 0; i < 4; i++) {
        xpsc_point from = middles[i], to = middles[(i + 2) % 4], along = xpi_sub(to, from);
        xpsc_point across = xpi_sub(middles[(i + 1) % 4], middles[(i + 3) % 4]);
        double score = xpi_dot(xpi_unit(along), xpi_unit(ahead)) -
                       (long_way && xpi_norm(along) < xpi_norm(across) ? 4 : 0);
        if (score > best_score) {
            best_score = score;
            best =
                (rectangle){{xpsc_frame_unproject(&frame, from), xpsc_frame_unproject(&frame, to)},
                            to_centimetres(fabs(xpi_cross(xpi_unit(along), across)))};
        }
    }
    return best;
}

/* For a row that has a centre, a heading and a length. */
static xpsc_point measure(const rectangle *shape, double *heading, double *length)
{
    xpsc_frame frame = xpi_frame_at(shape->ends[0]);
    xpsc_point centre =
        xpsc_frame_unproject(&frame, xpi_times(xpsc_frame_project(&frame, shape->ends[1]), 0.5));
    frame = xpi_frame_at(centre);
    xpsc_point half = xpsc_frame_project(&frame, shape->ends[1]);
    *heading = fmod(to_centimetres(atan2(half.x, half.y) / XPI_RADIANS + 360), 360);
    *heading = to_centimetres(*heading);
    *length = to_centimetres(2 * xpi_norm(half));
    return centre;
}

static void set_rectangle(xpsc_apt_row *row, const rectangle *shape)
{
    xpsc_apt_old_runway *old = &row->as.old_runway;
    xpsc_apt_helipad *pad = &row->as.helipad;
    if (has_two_ends(row)) {
        *(double *)slot_of(row, XPI_APT_REAL, 0) = shape->width;
        for (size_t end = 0; end < 2; end++)
            set_position(row, end, shape->ends[end]);
    } else if (row->code == XPSC_APT_HELIPAD) {
        set_position(row, 0, measure(shape, &pad->heading, &pad->length));
        pad->width = shape->width;
    } else {
        set_position(row, 0, measure(shape, &old->heading, &old->length_ft));
        old->length_ft = round(old->length_ft / XPI_METRES_PER_FOOT);
        old->width_ft = round(shape->width / XPI_METRES_PER_FOOT);
    }
}

/* A new runway runs the way that its first number says. */
static rectangle intended(xpsc_apt_row *row, const xpsc_feature *shape, xpsc_point near)
{
    if (row->line)
        return (rectangle){{shape->ends[0], shape->ends[1]}, shape->width};
    xpsc_text id = has_two_ends(row) ? *(xpsc_text *)slot_of(row, XPI_APT_WORD, 0) : (xpsc_text){0};
    int64_t number = 0;
    if (id.size && !xpi_parse_int(id.data, xpi_end_of(id), &number))
        number = 0;
    double heading = has_two_ends(row)               ? (double)number * 10
                     : row->code == XPSC_APT_HELIPAD ? row->as.helipad.heading
                                                     : row->as.old_runway.heading;
    xpsc_frame frame = xpi_frame_at(near);
    xpsc_point ahead = {sin(heading * XPI_RADIANS), cos(heading * XPI_RADIANS)};
    return (rectangle){{near, xpsc_frame_unproject(&frame, ahead)}, shape->width};
}

/*
 * Corners say less exactly than numbers how large a rectangle is, and how it lies. So a number is
 * taken from them only if they differ by more than their rounding both from what was `read` and
 * from what the properties have `given`.
 */
static void keep_numbers(const xpi_geojson_record *record, xpsc_apt_row *row,
                         const xpsc_apt_row *given, const xpsc_apt_row *read,
                         const rectangle *shape)
{
    double metres = 3 * xpi_outline_rounding(&record->geometry) * XPI_DSF_METRES_PER_DEGREE + 0.005;
    double degrees =
        metres / xpi_metres_between(shape->ends[0], shape->ends[1]) / XPI_RADIANS + 0.005;
    const xpi_apt_schema *schema = xpi_apt_schema_of(row->code);
    for (const xpi_apt_field *field = schema->fields; field < schema->fields + schema->field_count;
         field++) {
        if (field->type != XPI_APT_REAL)
            continue;
        double *found = xpi_apt_slot(row, field);
        const double *wanted = xpi_apt_value(given, field), *old = xpi_apt_value(read, field);
        bool angle = strcmp(field->name, "heading") == 0;
        double slack = angle                        ? degrees
                       : strstr(field->name, "_ft") ? metres / XPI_METRES_PER_FOOT + 0.5
                                                    : metres;
        double turn = angle ? 360 : INFINITY;
        if ((angle || *wanted > 0) &&
            (fabs(remainder(*found - *wanted, turn)) <= slack ||
             (read->line && fabs(remainder(*found - *old, turn)) <= slack)))
            *found = *wanted;
    }
}

static xpsc_status apply_geometry(const xpi_geojson_record *record, xpsc_apt_row *row,
                                  const xpsc_apt_row *read, xpsc_error *err)
{
    xpsc_feature shape = {0};
    xpsc_path_point corners[4];
    bool is_rectangle = xpi_row_shape(row, &shape, corners) == 4;
    const xpi_outline *outline = &record->geometry;
    xpsc_geometry geometry =
        outline->parts.count == 1 ? outline->parts.items[0].geometry : XPSC_GEOMETRY_NONE;
    xpsc_path path = geometry ? xpi_outline_path(outline, 0) : (xpsc_path){0};

    if (geometry == XPSC_GEOMETRY_POINTS && !has_two_ends(row)) {
        set_position(row, 0, xpi_place_of(path.points));
    } else if (is_rectangle && geometry == XPSC_GEOMETRY_LINES && path.count == 2) {
        set_rectangle(row, &(rectangle){{xpi_place_of(path.points), xpi_place_of(path.points + 1)},
                                        shape.width});
    } else if (is_rectangle && geometry == XPSC_GEOMETRY_AREA && path.count == 5) {
        rectangle old = intended(row, &shape, xpi_place_of(path.points));
        rectangle found = rectangle_of_ring(path, &old, has_two_ends(row));
        const xpsc_apt_row given = *row;
        set_rectangle(row, &found);
        keep_numbers(record, row, &given, read, &found);
    } else {
        return xpi_import_fail(
            err, &record->about, "wrong-geometry", "draw it so, or give it another kind",
            "a %s must be %s", xpsc_apt_code_name(row->code),
            is_rectangle ? "a polygon of four corners, or a line of two points" : "one point");
    }
    if (is_rectangle && xpi_row_shape(row, &shape, corners) && !(shape.width > 0))
        return xpi_import_fail(err, &record->about, "missing-property", "add it",
                               "a %s needs the property \"width\"", xpsc_apt_code_name(row->code));
    return XPSC_OK;
}

/* Whether the record puts the row somewhere else. An edge has no place but that of its nodes. */
static xpsc_status has_moved(xpi_geojson_record *record, const xpsc_apt_row *row, bool *moved,
                             xpsc_error *err)
{
    xpsc_feature shape = {0};
    xpsc_path_point points[4];
    size_t count = xpi_row_shape(row, &shape, points);
    *moved = count > 0;
    if (!count || !row->line)
        return XPSC_OK;
    XPI_TRY(xpi_outline_set(
        record->context, &record->exported, count == 1 ? XPSC_GEOMETRY_POINTS : XPSC_GEOMETRY_AREA,
        &(xpsc_path){points, count, count > 1}, 1, XPI_RECTANGLE_TOLERANCE, false, err));
    *moved = !xpi_outline_matches(&record->exported, &record->geometry, false);
    return XPSC_OK;
}

static void set_defaults(const xpi_geojson_record *record, xpsc_apt_row *row)
{
    int32_t surface;
    if (!xpi_surface_from_name(xpsc_text_of(record->options->surface), &surface))
        surface = ASPHALT;
    if (row->code == XPSC_APT_RUNWAY)
        row->as.runway.surface = surface;
    else if (row->code == XPSC_APT_HELIPAD)
        row->as.helipad.surface = surface;
    else if (xpi_apt_role_of(row->code) == XPI_APT_ROLE_AIRPORT)
        row->as.airport.id = xpsc_text_of(record->options->airport);
}

static xpsc_status hand_over(const xpi_geojson_record *record, const xpsc_apt_row *row, bool own,
                             xpsc_error *err)
{
    xpi_import_feature about = record->about;
    about.airport = xpi_text_trim(xpi_record_text(record, "airport"));
    double parent = 0;
    if (own && about.draw_order)
        XPI_TRY(xpi_record_number(record, "parent", &parent, err));
    about.parent_order = own ? (uint64_t)xpi_clamp(parent, 0, 1e15) : about.draw_order;
    return xpi_import_row(record->importer, &about, row, err);
}

xpsc_status xpi_record_import_row(xpi_geojson_record *record, xpsc_apt_row row, xpsc_error *err)
{
    bool moved;
    XPI_TRY(has_moved(record, &row, &moved, err));
    if (!row.line) {
        set_defaults(record, &row);
        take_name(record, &row, row);
    }
    const xpsc_apt_row read = row;
    XPI_TRY(apply_fields(record, &row, 0, err));
    if (row.line)
        take_name(record, &row, read);
    if (moved)
        XPI_TRY(apply_geometry(record, &row, &read, err));
    return hand_over(record, &row, true, err);
}

xpsc_status xpi_record_import_rider(xpi_geojson_record *record, xpsc_apt_row row, unsigned rider,
                                    xpsc_error *err)
{
    if (rider <= XPI_MOST_RIDERS)
        XPI_TRY(apply_fields(record, &row, rider, err));
    return hand_over(record, &row, false, err);
}

/* A child with a position is a feature of its own, and does not ride. */
static bool has_rider(const xpi_geojson_record *record, const xpi_apt_schema *schema,
                      unsigned rider)
{
    bool given = false;
    for (size_t i = 0; i < schema->field_count; i++) {
        char room[XPI_FIELD_KEY_MAX];
        const char *key = xpi_field_key(schema, &schema->fields[i], rider, room);
        if (!key)
            return false;
        given |= xpi_text_trim(xpi_record_text(record, key)).size > 0;
    }
    return given;
}

xpsc_status xpi_record_import_new_riders(xpi_geojson_record *record, unsigned rider,
                                         xpsc_error *err)
{
    const xpi_apt_schema *parent = xpi_apt_schema_of(record->code);
    /* The codes of children follow their parent's closely, or that of the row which replaced it. */
    int32_t first = !parent ? 0 : parent->successor ? parent->successor : record->code;
    for (int32_t code = first + 1; parent && code <= first + CHILD_CODES; code++) {
        if (!xpi_apt_is_child_of(code, record->code))
            continue;
        for (unsigned i = rider;
             i <= XPI_MOST_RIDERS && has_rider(record, xpi_apt_schema_of(code), i); i++)
            XPI_TRY(xpi_record_import_rider(record, (xpsc_apt_row){.code = code}, i, err));
    }
    return XPSC_OK;
}
