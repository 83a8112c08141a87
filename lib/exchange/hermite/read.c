/* Hermite splines in Unreal's terms as scenery. One spline is held at a time. */
#include "exchange/metres.h"

#include "base/context.h"
#include "base/number.h"
#include "build/style_table.h"
#include "geom/space.h"
#include "io/source.h"
#include "json/read.h"
#include <xpsc/recipes.h>

#ifdef HAVE_JANSSON

#define MOST_MEMBERS 256 /* Of the outermost object. */
#define CENTIMETRE 0.01

/* A segment whose tangents are this close to its chord is straight, in metres. */
#define STRAIGHT_ENOUGH 0.0002

typedef struct reading {
    const xpsc_context *context;
    const xpsc_convert_options *options;
    xpi_importer *importer;
    const char *file;
    xpsc_frame frame;
    double unit; /* In metres. */

    xpi_json_stream json;
    bool bare_list; /* The file is a list of splines or of points, with no object around it. */
    bool importing; /* The second pass. */
    json_t *header; /* The members beside "splines". */
    size_t count;   /* Of splines so far. */

    json_t *pending; /* The spline of the feature in hand, which holes may follow. */
    xpi_import_feature feature;
    xpi_import_values values;
    uint64_t point_count;
    char label[96], hole_label[96];
    xpi_style_table styles;
    XPI_ARRAY(xpsc_hermite_point) knots;
    xpi_path_points points;
    xpsc_path_builder *spline, *paths;
} reading;

/* The member with any of the blank-separated names, in any letter case. */
static json_t *member(json_t *object, const char *names)
{
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        xpsc_text key = xpsc_text_of(json_object_iter_key(at)), rest = xpsc_text_of(names);
        while (rest.size)
            if (xpi_text_equal_folded(key, xpi_text_word(&rest)))
                return json_object_iter_value(at);
    }
    return NULL;
}

/* [x, y, z] or {"x": ...}, in which z may be absent. */
static bool read_vector(const reading *in, json_t *value, xpsc_vector *vector)
{
    static const char *const names[] = {"x", "y", "z"};
    double parts[3];
    for (size_t i = 0; i < XPI_COUNT_OF(parts); i++) {
        json_t *part = json_is_array(value) ? json_array_get(value, i) : member(value, names[i]);
        if (!json_is_number(part) && (part || i < 2))
            return false;
        parts[i] = json_number_value(part) * in->unit;
    }
    *vector = (xpsc_vector){parts[0], -parts[1], parts[2]};
    return true;
}

static xpsc_status read_knot(reading *in, json_t *points, size_t index, xpsc_error *err)
{
    static const char *const names[] = {"position location outval",
                                        "arrive arrive_tangent arrivetangent",
                                        "leave leave_tangent leavetangent"};
    json_t *point = json_array_get(points, index);
    xpsc_hermite_point *knot = &in->knots.items[index];
    xpsc_vector *vectors[] = {&knot->position, &knot->arrive, &knot->leave};
    for (size_t i = 0; i < XPI_COUNT_OF(names); i++) {
        xpsc_text rest = xpsc_text_of(names[i]), name = xpi_text_word(&rest);
        if (!read_vector(in, member(point, names[i]), vectors[i]))
            return xpi_import_fail(
                err, &in->feature, "bad-spline",
                "give each point a position, an arrive and a leave, as [x, y, z]",
                "the \"%.*s\" of point %zu is missing or is not a vector", XPI_QUOTE(name),
                index + 1);
    }
    json_t *key = member(point, "key inval");
    json_t *next = member(json_array_get(points, index + 1), "key inval");
    knot->interval = key && next ? json_number_value(next) - json_number_value(key) : 1;
    if (!(knot->interval > 0))
        return xpi_import_fail(err, &in->feature, "bad-spline", "make the keys numbers that rise",
                               "the key of point %zu is not above the one before", index + 2);
    return XPSC_OK;
}

/* Take a segment for a line if only the rounding of its numbers bends it. */
static void straighten(xpsc_hermite_point *from, xpsc_hermite_point *to)
{
    xpsc_vector rate = xpi_times3(xpi_sub3(to->position, from->position), 1 / from->interval);
    if (xpi_norm3(xpi_sub3(from->leave, rate)) * from->interval < STRAIGHT_ENOUGH &&
        xpi_norm3(xpi_sub3(to->arrive, rate)) * from->interval < STRAIGHT_ENOUGH)
        from->leave = to->arrive = rate;
}

/* Make the reader's points those of the spline, in metres. */
static xpsc_status read_points(reading *in, json_t *points, bool closed, xpsc_error *err)
{
    size_t count = json_array_size(points), path_count;
    const xpsc_path *path;
    if (!count)
        return xpi_import_fail(err, &in->feature, "bad-spline", "list them under \"points\"",
                               "it has no points");
    in->point_count += count;
    if (in->point_count > xpi_limit(in->context, XPSC_LIMIT_CHAIN))
        return xpi_import_blame(
            &in->feature, xpi_fail_limit(in->context, XPSC_LIMIT_CHAIN, in->feature.place, err),
            err);
    XPI_TRY(XPI_RESERVE(in->context, in->knots, count, err));
    for (size_t i = 0; i < count; i++)
        XPI_TRY(read_knot(in, points, i, err));
    for (size_t i = 0; i + !closed < count; i++)
        straighten(&in->knots.items[i], &in->knots.items[(i + 1) % count]);

    xpsc_path_builder_clear(in->spline);
    XPI_TRY(xpi_import_blame(
        &in->feature,
        xpsc_path_from_hermite(in->context, in->knots.items, count, closed, in->spline, err), err));
    XPI_TRY(xpsc_path_builder_paths(in->spline, &path, &path_count, err));
    XPI_TRY(XPI_RESERVE(in->context, in->points, path->count, err));
    memcpy(in->points.items, path->points, path->count * sizeof *path->points);
    in->points.count = path->count;
    return XPSC_OK;
}

/* A point's style holds until the next. Before the first, it is the spline's or the option's. */
static xpsc_status read_styles(reading *in, json_t *spline, json_t *points, xpsc_error *err)
{
    json_t *style = member(spline, "style");
    xpsc_text names =
        json_is_string(style) ? xpi_json_text(style) : xpsc_text_of(in->options->style);
    uint32_t tag = 0;
    for (size_t i = 0, vertex = 0; i < in->points.count; i++) {
        if (in->points.items[i].role != XPSC_VERTEX)
            continue;
        xpi_number_text number;
        style = member(json_array_get(points, vertex++), "style");
        if (json_is_number(style)) {
            number = xpi_number(json_number_value(style), 9);
            names = xpsc_text_of(number.text);
        } else if (json_is_string(style)) {
            names = xpi_json_text(style);
        }
        if (i == 0 || json_is_number(style) || json_is_string(style))
            XPI_TRY(xpi_style_table_tag(in->context, &in->styles, &in->feature, names, &tag, err));
        in->points.items[i].tag = tag;
    }
    return XPSC_OK;
}

static xpsc_status add_path(reading *in, json_t *spline, xpsc_error *err)
{
    json_t *points = member(spline, "points");
    bool closed = json_is_true(member(spline, "closed closed_loop closedloop bclosedloop"));
    XPI_TRY(read_points(in, points, closed, err));
    if (xpi_import_takes(in->importer, XPSC_FORMAT_APT))
        XPI_TRY(read_styles(in, spline, points, err));
    XPI_TRY(xpi_metres_to_earth(&in->frame, &in->feature, in->points.items, in->points.count,
                                closed, err));
    xpsc_path_add(in->paths, (xpsc_path){in->points.items, in->points.count, closed});
    return XPSC_OK;
}

static xpsc_status read_properties(reading *in, json_t *spline, xpsc_error *err)
{
    for (void *at = json_object_iter(spline); at; at = json_object_iter_next(spline, at)) {
        json_t *value = json_object_iter_value(at);
        if (json_is_number(value)) {
            value = json_string(xpi_number(json_number_value(value), 9).text);
            if (json_object_iter_set_new(spline, at, value) != 0)
                return xpi_fail_memory(err);
        }
        if (json_is_string(value))
            XPI_TRY(xpi_import_set(in->importer, &in->feature, &in->values,
                                   xpsc_text_of(json_object_iter_key(at)), xpi_json_text(value),
                                   err));
    }
    return XPSC_OK;
}

static bool is_ring(json_t *spline, const char *which)
{
    return xpsc_text_is(xpi_json_text(member(spline, "ring")), which);
}

static void set_label(reading *in, json_t *spline, char *label, xpi_place place)
{
    xpsc_text name = xpi_json_text(member(spline, "name"));
    if (name.size)
        snprintf(label, sizeof in->label, "spline %zu (\"%.*s\")", in->count, XPI_QUOTE(name));
    else
        snprintf(label, sizeof in->label, "spline %zu", in->count);
    in->feature.label = label;
    in->feature.place = place;
}

static xpsc_status flush(reading *in, xpsc_error *err)
{
    xpi_import_feature *feature = &in->feature;
    if (!in->pending)
        return XPSC_OK;
    XPI_TRY(xpsc_path_builder_paths(in->paths, &feature->paths, &feature->path_count, err));
    XPI_TRY(xpi_import(in->importer, feature, err));
    json_decref(in->pending);
    in->pending = NULL;
    return XPSC_OK;
}

static xpsc_status take_hole(reading *in, json_t *spline, xpi_place place, xpsc_error *err)
{
    xpi_place outline = in->feature.place;
    set_label(in, spline, in->hole_label, place);
    if (!in->pending || in->feature.geometry != XPSC_GEOMETRY_AREA)
        return xpi_import_fail(err, &in->feature, "bad-spline", "put it after its outline",
                               "it is a hole, but follows no outline");
    XPI_TRY(add_path(in, spline, err));
    in->feature.label = in->label;
    in->feature.place = outline;
    return XPSC_OK;
}

static xpsc_status take_spline(reading *in, json_t *spline, xpi_place place, xpsc_error *err)
{
    xpi_import_feature *feature = &in->feature;
    in->count++;
    if (is_ring(spline, "hole"))
        return take_hole(in, spline, place, err);
    XPI_TRY(flush(in, err));
    in->pending = json_incref(spline);
    in->point_count = 0;
    *feature = (xpi_import_feature){0};
    xpsc_path_builder_clear(in->paths);
    xpi_style_table_clear(in->context, &in->styles);
    set_label(in, spline, in->label, place);
    XPI_TRY(read_properties(in, spline, err));
    bool area = is_ring(spline, "outline") || feature->kind == XPSC_FEATURE_PAVEMENT ||
                feature->kind == XPSC_FEATURE_BOUNDARY;
    feature->geometry = area ? XPSC_GEOMETRY_AREA : XPSC_GEOMETRY_LINES;
    return add_path(in, spline, err);
}

static xpsc_status read_frame(reading *in, json_t *root, xpsc_error *err)
{
    xpi_place place = xpi_in_file(in->file);
    json_t *units = member(root, "units"), *origin = member(root, "origin");
    json_t *east = member(origin, "longitude lon"), *north = member(origin, "latitude lat");
    in->unit = xpsc_text_is(xpi_json_text(units), "m") ? 1 : CENTIMETRE;
    if (in->options->scale > 0)
        in->unit = in->options->scale;
    else if (units && in->unit != 1 && !xpsc_text_is(xpi_json_text(units), "cm"))
        return xpi_fail(err, XPSC_E_DATA, place, "bad-spline",
                        "give the metres in one unit as the scale",
                        "the units are neither \"cm\" nor \"m\"");

    xpsc_point at = {json_number_value(east), json_number_value(north)};
    if (in->options->origin)
        at = *in->options->origin;
    else if (!json_is_number(east) || !json_is_number(north))
        return xpi_fail(err, XPSC_E_DATA, place, "no-origin",
                        "add one to the file, or give it as an option",
                        "the splines have no origin with a longitude and a latitude");
    xpsc_path_point point = xpi_vertex_at(at, 0, 0);
    xpi_import_feature about = {.place = place,
                                .label = "the origin",
                                .paths = &(xpsc_path){&point, 1, false},
                                .path_count = 1};
    XPI_TRY(xpi_import_check_positions(&about, err));
    in->frame = xpi_frame_at((xpsc_point){xpi_longitude_near(at.x, 0), at.y});
    return XPSC_OK;
}

/* A file that is only a list of points is one spline. */
static xpsc_status hold_point(reading *in, json_t *point, xpi_place place, xpsc_error *err)
{
    if (!json_object_get(in->header, "points") &&
        json_object_set_new(in->header, "points", json_array()) != 0)
        return xpi_fail_memory(err);
    json_t *points = json_object_get(in->header, "points");
    if (json_array_size(points) >= xpi_limit(in->context, XPSC_LIMIT_CHAIN))
        return xpi_fail_limit(in->context, XPSC_LIMIT_CHAIN, place, err);
    return json_array_append(points, point) == 0 ? XPSC_OK : xpi_fail_memory(err);
}

static xpsc_status read_item(void *user, xpsc_error *err)
{
    reading *in = user;
    json_t *item;
    xpi_place place = xpi_json_place(&in->json);
    XPI_TRY(xpi_json_value(&in->json, &item, err));
    bool is_point = in->bare_list && !member(item, "points");
    xpsc_status status = XPSC_OK;
    if (is_point && !in->importing)
        status = hold_point(in, item, place, err);
    else if (!is_point && in->importing)
        status = take_spline(in, item, place, err);
    json_decref(item);
    return status;
}

static xpsc_status read_member(void *user, xpsc_text key, xpsc_error *err)
{
    reading *in = user;
    json_t *value;
    if (json_object_size(in->header) > MOST_MEMBERS)
        return xpi_fail(err, XPSC_E_DATA, xpi_json_place(&in->json), "bad-spline",
                        "give an object with \"origin\" and \"splines\"",
                        "the outermost object has over %d members", MOST_MEMBERS);
    if (xpi_text_equal_folded(key, xpsc_text_of("splines")))
        return xpi_json_each_item(&in->json, read_item, in, err);
    XPI_TRY(xpi_json_value(&in->json, &value, err));
    return json_object_set_new(in->header, key.data, value) == 0 ? XPSC_OK : xpi_fail_memory(err);
}

static xpsc_status read_once(reading *in, xpsc_error *err)
{
    int next;
    XPI_TRY(xpi_json_peek(&in->json, &next, err));
    in->bare_list = next == '[';
    XPI_TRY(in->bare_list ? xpi_json_each_item(&in->json, read_item, in, err)
                          : xpi_json_each_member(&in->json, read_member, in, err));
    XPI_TRY(xpi_json_peek(&in->json, &next, err));
    if (next != XPI_JSON_END)
        return xpi_fail(err, XPSC_E_DATA, xpi_json_place(&in->json), "bad-spline",
                        "put all the splines in one list",
                        "there is more after the end of the JSON");
    return XPSC_OK;
}

/* The origin and the units may come after the splines, so the file is read twice. */
static xpsc_status read_file(reading *in, xpsc_source *source, xpsc_error *err)
{
    in->header = json_object();
    if (!in->header)
        return xpi_fail_memory(err);
    XPI_TRY(xpsc_path_builder_new(in->context, &in->spline, err));
    XPI_TRY(xpsc_path_builder_new(in->context, &in->paths, err));
    XPI_TRY(xpi_source_keep(source, err));
    XPI_TRY(read_once(in, err));
    XPI_TRY(read_frame(in, in->header, err));
    XPI_TRY(xpi_source_rewind(source, err));
    xpi_json_close(&in->json);
    in->json = (xpi_json_stream){.source = source};
    in->importing = true;
    XPI_TRY(read_once(in, err));
    if (member(in->header, "points"))
        XPI_TRY(take_spline(in, in->header, xpi_at_line(in->file, 1, 1), err));
    return flush(in, err);
}

xpsc_status xpi_hermite_import(xpsc_source *source, xpi_importer *importer,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    reading in = {.context = xpi_source_context(source),
                  .options = options,
                  .importer = importer,
                  .json = {.source = source},
                  .file = xpsc_source_name(source)};
    xpsc_status status = read_file(&in, source, err);
    json_decref(in.header);
    json_decref(in.pending);
    xpi_json_close(&in.json);
    xpi_style_table_clear(in.context, &in.styles);
    xpi_free(in.context, in.knots.items);
    xpi_free(in.context, in.points.items);
    xpsc_path_builder_free(in.spline);
    xpsc_path_builder_free(in.paths);
    return status;
}

#else

xpsc_status xpi_hermite_import(xpsc_source *source, xpi_importer *importer,
                               const xpsc_convert_options *options, xpsc_error *err)
{
    (void)importer, (void)options;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "not-built",
                    "install jansson, and build xpsc again without --without-jansson",
                    "this build cannot read JSON, because jansson was left out");
}

#endif
