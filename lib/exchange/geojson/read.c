/* Taking GeoJSON apart into records: a collection, a feature, a geometry, or a sequence of them. */
#include "exchange/formats.h"

#include "json/read.h"

#ifdef HAVE_JANSSON
#include "base/number.h"
#include "exchange/geojson/record.h"
#include "io/source.h"

#define GEOMETRY_REMEDY "correct the geometry, or export it again"

typedef struct reader {
    xpi_json_stream json;
    xpi_geojson_record record;
    xpi_arena texts;
    uint64_t count;
    char label[96];

    /* The outermost object in hand. */
    xpi_place start;
    json_t *kept;
    bool collection;
    uint64_t count_before;
    xpsc_error doubt; /* What is wrong with its "features", if it turns out to be a collection. */
} reader;

static void name_feature(reader *in, xpi_place place, xpsc_text name)
{
    if (name.size)
        snprintf(in->label, sizeof in->label, "feature %" PRIu64 " (\"%.*s\")", in->count,
                 XPI_QUOTE(name));
    else
        snprintf(in->label, sizeof in->label, "feature %" PRIu64, in->count);
    in->record.about = (xpi_import_feature){.place = place, .label = in->label};
}

static xpsc_status append_scalar(xpi_geojson_record *record, const json_t *value, xpsc_error *err)
{
    char digits[XPI_NUMBER_MAX];
    xpsc_text text = xpi_json_text(value);
    if (json_is_number(value))
        text =
            xpi_text_between(digits, xpi_format_shortest(digits, json_number_value(value) + 0.0));
    else if (!json_is_string(value))
        text = xpsc_text_of(json_is_true(value) ? "1" : json_is_false(value) ? "0" : "{...}");
    return xpi_bytes_append(record->context, &record->text, text.data, text.size, err);
}

static xpsc_status spell(reader *in, const json_t *value, xpsc_text *text, xpsc_error *err)
{
    xpi_geojson_record *record = &in->record;
    record->text.count = 0;
    if (!json_is_array(value))
        XPI_TRY(append_scalar(record, value, err));
    for (size_t i = 0; i < json_array_size(value); i++) {
        XPI_TRY(xpi_bytes_append(record->context, &record->text, ",", i > 0, err));
        XPI_TRY(append_scalar(record, json_array_get(value, i), err));
    }
    *text = (xpsc_text){record->text.items, record->text.count};
    return xpi_arena_keep(record->context, &in->texts, text, err);
}

static xpsc_status read_properties(reader *in, json_t *properties, xpsc_error *err)
{
    xpi_geojson_record *record = &in->record;
    record->properties.count = 0;
    xpi_arena_reset(record->context, &in->texts);
    if (properties && !json_is_null(properties) && !json_is_object(properties) &&
        !(json_is_array(properties) && !json_array_size(properties)))
        return xpi_import_fail(err, &record->about, "bad-geojson", "make them an object, or null",
                               "its properties are not an object");
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at)) {
        const json_t *value = json_object_iter_value(at);
        xpi_property property = {xpsc_text_of(json_object_iter_key(at)), xpi_json_text(value)};
        if (json_is_null(value))
            continue;
        if (!json_is_string(value))
            XPI_TRY(spell(in, value, &property.value, err));
        XPI_TRY(XPI_PUSH(record->context, record->properties, property, err));
    }
    return XPSC_OK;
}

static xpsc_status read_position(xpi_geojson_record *record, const json_t *position,
                                 xpsc_error *err)
{
    const json_t *x = json_array_get(position, 0), *y = json_array_get(position, 1);
    const json_t *z = json_array_get(position, 2);
    if (!json_is_number(x) || !json_is_number(y) || (z && !json_is_number(z) && !json_is_null(z)))
        return xpi_import_fail(
            err, &record->about, "bad-geometry", GEOMETRY_REMEDY,
            "a position is not [longitude, latitude] in numbers, or the brackets "
            "do not suit the type");
    xpsc_path_point point = {
        .x = json_number_value(x), .y = json_number_value(y), .z = json_number_value(z)};
    return XPI_PUSH(record->context, record->geometry.points, point, err);
}

static xpsc_status need_array(xpi_geojson_record *record, const json_t *value, xpsc_error *err)
{
    return json_is_array(value)
               ? XPSC_OK
               : xpi_import_fail(err, &record->about, "bad-geometry", GEOMETRY_REMEDY,
                                 "its coordinates are missing, or their brackets do "
                                 "not suit the type");
}

/* One point, line or polygon. */
static xpsc_status read_member(xpi_geojson_record *record, xpsc_geometry geometry,
                               const json_t *coordinates, xpsc_error *err)
{
    XPI_TRY(need_array(record, coordinates, err));
    if (!json_array_size(coordinates))
        return XPSC_OK;
    if (geometry == XPSC_GEOMETRY_POINTS) {
        XPI_TRY(read_position(record, coordinates, err));
        return xpi_outline_end_part(record->context, &record->geometry, geometry, false, err);
    }
    bool area = geometry == XPSC_GEOMETRY_AREA;
    for (size_t i = 0; i < (area ? json_array_size(coordinates) : 1); i++) {
        const json_t *run = area ? json_array_get(coordinates, i) : coordinates;
        XPI_TRY(need_array(record, run, err));
        if (!json_array_size(run) && i == 0 && json_array_size(coordinates) > 1)
            return xpi_import_fail(err, &record->about, "bad-geometry", GEOMETRY_REMEDY,
                                   "a polygon has holes, but no outline");
        for (size_t j = 0; j < json_array_size(run); j++)
            XPI_TRY(read_position(record, json_array_get(run, j), err));
        if (json_array_size(run))
            XPI_TRY(xpi_outline_end_part(record->context, &record->geometry, geometry, i > 0, err));
    }
    return XPSC_OK;
}

static xpsc_text type_of(const json_t *object)
{
    return xpi_json_text(json_object_get(object, "type"));
}

static xpsc_status read_simple_geometry(xpi_geojson_record *record, const json_t *object,
                                        xpsc_error *err)
{
    xpsc_text type = type_of(object), single = type;
    bool multi = xpi_text_starts_with(type, "Multi");
    if (multi)
        single = xpi_text_between(type.data + strlen("Multi"), xpi_end_of(type));
    xpsc_geometry geometry = xpsc_text_is(single, "Point")        ? XPSC_GEOMETRY_POINTS
                             : xpsc_text_is(single, "LineString") ? XPSC_GEOMETRY_LINES
                             : xpsc_text_is(single, "Polygon")    ? XPSC_GEOMETRY_AREA
                                                                  : XPSC_GEOMETRY_NONE;
    if (!geometry)
        return xpi_import_fail(
            err, &record->about, "bad-geometry",
            "use Point, LineString, Polygon or their Multi forms; ogr2ogr converts "
            "other kinds of JSON",
            "\"%.*s\" is not a type of GeoJSON", XPI_QUOTE(type));
    const json_t *coordinates = json_object_get(object, "coordinates");
    if (!multi)
        return read_member(record, geometry, coordinates, err);
    XPI_TRY(need_array(record, coordinates, err));
    for (size_t i = 0; i < json_array_size(coordinates); i++)
        XPI_TRY(read_member(record, geometry, json_array_get(coordinates, i), err));
    return XPSC_OK;
}

/* Whether a part of a name such as "urn:ogc:def:crs:EPSG::4326" is WGS 84, or within metres of it.
 */
static bool is_usable(xpsc_text name)
{
    static const char *const usable[] = {"CRS84", "CRS84h", "4326", "4979", "4269", "4258", "4283"};
    while (name.size) {
        for (xpsc_text parts = xpi_text_until(&name, '/'); parts.size;) {
            xpsc_text part = xpi_text_until(&parts, ':');
            for (size_t i = 0; i < XPI_COUNT_OF(usable); i++)
                if (xpi_says(part, usable[i]))
                    return true;
        }
    }
    return false;
}

/* Before RFC 7946, any object could name its coordinate system, and in several ways. */
static xpsc_status check_system(const json_t *object, xpi_place place, xpsc_error *err)
{
    static const char *const keys[] = {"name", "code", "urn", "href"};
    const json_t *crs = json_object_get(object, "crs"), *said = json_is_object(crs) ? NULL : crs;
    if (!crs || json_is_null(crs) || (json_is_object(crs) && !json_object_size(crs)))
        return XPSC_OK;
    for (size_t i = 0; !said && i < XPI_COUNT_OF(keys); i++)
        said = json_object_get(json_object_get(crs, "properties"), keys[i]);
    xpi_number_text code = xpi_number(json_number_value(said), 3);
    xpsc_text name = json_is_number(said) ? xpsc_text_of(code.text) : xpi_json_text(said);
    if (is_usable(name))
        return XPSC_OK;
    name = name.size ? name : xpsc_text_of("a system without a name");
    return xpi_fail(err, XPSC_E_DATA, place, "projected-coordinates",
                    "reproject it to WGS 84, as with ogr2ogr -t_srs EPSG:4326",
                    "the features are in %s%.*s, which is projected or is not WGS 84",
                    json_is_number(said) ? "EPSG:" : "", XPI_QUOTE(name));
}

/* Each collection takes two levels of JSON, so the stack is deep enough. */
static xpsc_status read_geometry(xpi_geojson_record *record, const json_t *object, xpsc_error *err)
{
    struct {
        const json_t *members;
        size_t next;
    } stack[XPI_JSON_DEPTH];
    size_t depth = 0;
    xpi_outline_clear(&record->geometry);
    do {
        XPI_TRY(
            xpi_import_blame(&record->about, check_system(object, record->about.place, err), err));
        if (xpsc_text_is(type_of(object), "GeometryCollection")) {
            stack[depth].members = json_object_get(object, "geometries");
            stack[depth].next = 0;
            XPI_TRY(need_array(record, stack[depth++].members, err));
        } else if (object && !json_is_null(object)) {
            XPI_TRY(read_simple_geometry(record, object, err));
        }
        while (depth &&
               !(object = json_array_get(stack[depth - 1].members, stack[depth - 1].next++)))
            depth--;
    } while (depth);
    return XPSC_OK;
}

static bool is_feature(const json_t *object)
{
    xpsc_text type = type_of(object);
    return xpsc_text_is(type, "Feature") || (!type.size && json_object_get(object, "geometry"));
}

/* Whether an object is a feature or a geometry, to which "features" is a foreign member. */
static bool is_single(const json_t *object)
{
    return is_feature(object) || (type_of(object).size && (json_object_get(object, "coordinates") ||
                                                           json_object_get(object, "geometries")));
}

/* A feature, or a bare geometry. */
static xpsc_status take_feature(reader *in, json_t *object, xpi_place place, xpsc_error *err)
{
    xpi_geojson_record *record = &in->record;
    xpsc_text type = type_of(object);
    bool feature = is_feature(object);
    if (xpsc_text_is(type, "FeatureCollection") || (!feature && !type.size))
        return xpi_import_fail(err, &record->about, "bad-geojson",
                               "give a FeatureCollection with an array of features, a Feature or a "
                               "geometry",
                               "this is no GeoJSON feature");
    XPI_TRY(read_properties(in, json_object_get(object, "properties"), err));
    xpsc_text name = xpi_record_text(record, "name");
    name_feature(in, place, name.data ? name : xpi_record_text(record, "definition"));
    XPI_TRY(read_geometry(record, feature ? json_object_get(object, "geometry") : object, err));
    XPI_TRY(xpi_import_blame(&record->about, check_system(object, place, err), err));
    return xpi_record_import(record, err);
}

static xpsc_status read_feature(void *user, xpsc_error *err)
{
    reader *in = user;
    json_t *object;
    xpi_place place = xpi_json_place(&in->json);
    in->count++;
    name_feature(in, place, (xpsc_text){0});
    xpsc_status status = xpi_json_value(&in->json, &object, err);
    if (status != XPSC_OK && status != XPSC_E_MEMORY && err->line) {
        in->record.about.place = xpi_at_line(place.file, err->line, err->column);
        return xpi_import_blame(&in->record.about, status, err);
    }
    if (status == XPSC_OK)
        status = take_feature(in, object, place, err);
    /* Until the type is known, a list that does not start with a feature may be a foreign one. */
    if (status == XPSC_E_DATA && object && in->collection && in->count == in->count_before + 1 &&
        !is_single(object) && !type_of(in->kept).size) {
        in->doubt = in->doubt.status ? in->doubt : *err;
        in->count--;
        status = XPSC_OK;
    }
    json_decref(object);
    return status;
}

/* A collection's features are taken as they come. Other members that matter are kept. */
static xpsc_status read_top_member(void *user, xpsc_text key, xpsc_error *err)
{
    static const char *const wanted[] = {"type",        "geometry",   "properties",
                                         "coordinates", "geometries", "crs"};
    reader *in = user;
    int next;
    XPI_TRY(xpi_json_peek(&in->json, &next, err));
    if (xpsc_text_is(key, "features") && next == '[' && !is_single(in->kept)) {
        in->collection = true;
        return xpi_json_each_item(&in->json, read_feature, in, err);
    }
    json_t *value;
    xpsc_status status = xpi_json_value(&in->json, &value, err);
    for (size_t i = 0; status == XPSC_OK && i < XPI_COUNT_OF(wanted); i++)
        if (xpsc_text_is(key, wanted[i]) && json_object_set(in->kept, wanted[i], value))
            status = xpi_fail_memory(err);
    json_decref(value);
    XPI_TRY(status);
    return check_system(in->kept, in->start, err);
}

static xpsc_status read_object(reader *in, xpsc_error *err)
{
    in->start = xpi_json_place(&in->json);
    in->count_before = in->count;
    in->doubt.status = XPSC_OK;
    json_object_clear(in->kept);
    XPI_TRY(xpi_json_each_member(&in->json, read_top_member, in, err));
    bool collection = in->collection && !is_single(in->kept);
    in->collection = false;
    if (collection)
        return in->doubt.status ? xpi_rethrow(&in->doubt, err) : XPSC_OK;
    if (in->count > in->count_before)
        return xpi_fail(err, XPSC_E_DATA, in->start, "bad-geojson",
                        "rename the member, or put the type before it",
                        "this is no collection, but has a member \"features\" with features in it");
    in->count++;
    name_feature(in, in->start, (xpsc_text){0});
    return take_feature(in, in->kept, in->start, err);
}

static xpsc_status read_texts(reader *in, xpsc_error *err)
{
    for (;;) {
        int next;
        XPI_TRY(xpi_json_peek(&in->json, &next, err));
        if (next == XPI_JSON_END)
            return XPSC_OK;
        XPI_TRY(next == '[' ? xpi_json_each_item(&in->json, read_feature, in, err)
                            : read_object(in, err));
    }
}

xpsc_status xpi_geojson_import(xpsc_source *source, xpi_importer *importer,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    const xpsc_context *context = xpi_source_context(source);
    reader in = {.json.source = source,
                 .kept = json_object(),
                 .record = {.context = context, .importer = importer, .options = options}};
    xpsc_status status = in.kept ? read_texts(&in, err) : xpi_fail_memory(err);
    json_decref(in.kept);
    xpi_json_close(&in.json);
    xpi_arena_free(context, &in.texts);
    xpi_record_free(&in.record);
    return status;
}

#else

xpsc_status xpi_geojson_import(xpsc_source *source, xpi_importer *importer,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    (void)importer, (void)options;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "not-built",
                    "install jansson, and build xpsc again without --without-jansson",
                    "this build cannot read GeoJSON, because jansson was left out");
}

#endif
