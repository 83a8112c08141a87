/* One shape of a drawing as features: what kind it is, and which of its paths belong together. */
#include "exchange/svg/reader.h"

#include "base/context.h"

#define LEAST_TURN 0.002 /* Degrees. A tile cannot store less. */
#define MOST_SKEW 0.002
#define FURTHEST 1e8 /* Metres. It keeps the arithmetic on rings finite. */

typedef struct shape {
    xpi_svg_reader *reader;
    const xpi_svg_level *level;
    const xpi_svg_frame *frame;
    xpi_import_feature feature;
    xpi_import_values values;
} shape;

xpsc_status xpi_svg_draw(xpi_svg_reader *reader, const xpi_svg_level *level,
                         const xpi_svg_site *site, xpi_svg_matrix matrix, const xpsc_path **paths,
                         size_t *count, xpsc_error *err)
{
    xpi_import_feature about = {.place = site->place, .label = site->label};
    /* The rest of the tolerance is for rounding. */
    xpi_svg_pen pen = {.out = reader->drawn,
                       .matrix = matrix,
                       .tolerance = reader->options->tolerance / 2,
                       .most_points = xpi_limit(reader->context, XPSC_LIMIT_CHAIN),
                       .own = xpi_svg_get(level->element, "data-xpsc-rings").size > 0};
    *paths = NULL;
    *count = 0;
    xpsc_path_builder_clear(reader->drawn);
    XPI_TRY(xpi_svg_draw_shape(site, level->element, level->viewport, &pen, err));
    reader->work += pen.points;
    if (pen.points > pen.most_points)
        return xpi_import_blame(
            &about, xpi_fail_limit(reader->context, XPSC_LIMIT_CHAIN, site->place, err), err);
    return xpi_import_blame(&about, xpsc_path_builder_paths(reader->drawn, paths, count, err), err);
}

/* Make the drawn paths the shape in hand. A move that draws nothing counts only in our own. */
static xpsc_status take_paths(shape *in, const xpsc_path *drawn, size_t count, xpsc_error *err)
{
    xpi_svg_reader *reader = in->reader;
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += drawn[i].count;
    XPI_TRY(XPI_RESERVE(reader->context, reader->points, total, err));
    XPI_TRY(XPI_RESERVE(reader->context, reader->paths, count, err));
    reader->points.count = reader->paths.count = 0;
    for (size_t i = 0; i < count; i++) {
        xpsc_path_point *points = reader->points.items + reader->points.count;
        if (drawn[i].count == 1 && !in->level->data[XPI_SVG_KIND].size)
            continue;
        for (size_t j = 0; j < drawn[i].count; j++) {
            points[j] = drawn[i].points[j];
            if (fabs(points[j].x) + fabs(points[j].y) > FURTHEST)
                return xpi_fail_off_the_earth(&in->feature, err);
        }
        reader->paths.items[reader->paths.count++] =
            (xpsc_path){points, drawn[i].count, drawn[i].closed};
        reader->points.count += drawn[i].count;
    }
    return XPSC_OK;
}

static xpsc_status draw_in_metres(shape *in, const xpi_svg_site *site, xpsc_error *err)
{
    const xpi_svg_level *level = in->level;
    const xpsc_path *drawn;
    size_t count;
    in->frame = level->frame;
    if (!in->frame) {
        XPI_TRY(xpi_svg_draw(in->reader, level, site, level->matrix, &drawn, &count, err));
        in->frame = xpi_svg_nearest_frame(in->reader,
                                          count ? xpi_place_of(drawn->points) : (xpsc_point){0, 0});
    }
    XPI_TRY(xpi_svg_draw(in->reader, level, site,
                         xpi_svg_compose(in->frame->to_metres, level->matrix), &drawn, &count,
                         err));
    return take_paths(in, drawn, count, err);
}

static xpsc_status set(shape *in, const char *key, xpsc_text value, xpsc_error *err)
{
    return xpi_import_set(in->reader->importer, &in->feature, &in->values, xpsc_text_of(key), value,
                          err);
}

static xpsc_status read_properties(shape *in, xpsc_error *err)
{
    static const char *const names[XPI_SVG_INHERITED_COUNT] = {XPI_SVG_INHERITED};
    const xpsc_text *data = in->level->data;
    const xpi_svg_element *element = in->level->element;
    xpsc_text kind = data[XPI_SVG_KIND];
    if (!kind.size && !in->reader->options->kind)
        kind = data[XPI_SVG_DEFAULT];
    XPI_TRY(set(in, "kind", xpsc_text_is(kind, "trees") ? xpsc_text_of("polygon") : kind, err));
    /* An airport's lines may share a numbered layer with those of its overlay. */
    if (in->feature.kind != XPSC_FEATURE_LINE)
        in->feature.draw_order = in->level->draw_order;
    in->feature.exclusion = xpi_svg_get(element, "data-xpsc-exclusion");
    if (!in->feature.from_tile)
        in->feature.airport = in->frame->airport;
    if (!data[XPI_SVG_NAME].data)
        in->feature.name = xpi_svg_get(
            element, xpi_svg_get(element, "inkscape:label").size ? "inkscape:label" : "id");
    for (size_t i = XPI_SVG_NAME; i < XPI_SVG_INHERITED_COUNT; i++)
        XPI_TRY(set(in, names[i], data[i], err));
    return XPSC_OK;
}

/*
 * Meridians are not quite upright in a drawing, so a rectangle there, or a box that was moved, is
 * askew in degrees. Make it a box again, since only X-Plane 12 excludes by other shapes.
 */
static void square_up(xpsc_path ring)
{
    xpsc_path_point *points = (xpsc_path_point *)ring.points;
    bool upright[4];
    if (ring.count != 4 || xpi_has_curves(ring))
        return;
    for (size_t i = 0; i < 4; i++) {
        double across = fabs(points[(i + 1) % 4].x - points[i].x) * cos(points[i].y * XPI_RADIANS);
        double up = fabs(points[(i + 1) % 4].y - points[i].y);
        upright[i] = across < up;
        if (xpi_min(across, up) > MOST_SKEW * xpi_max(across, up) ||
            (i && upright[i] == upright[i - 1]))
            return;
    }
    for (size_t i = 0; i < 4; i++) {
        xpsc_path_point *from = &points[i], *to = &points[(i + 1) % 4];
        if (upright[i])
            from->x = to->x = (from->x + to->x) / 2;
        else
            from->y = to->y = (from->y + to->y) / 2;
    }
}

/* Import the reader's chosen paths as one feature. */
static xpsc_status deliver(shape *in, xpsc_geometry geometry, xpsc_error *err)
{
    xpi_svg_reader *reader = in->reader;
    if (!reader->chosen.count)
        return XPSC_OK;
    for (size_t i = 0; i < reader->chosen.count; i++) {
        xpsc_path path = reader->chosen.items[i];
        XPI_TRY(xpi_metres_to_earth(&in->frame->earth, &in->feature, (xpsc_path_point *)path.points,
                                    path.count, path.closed, err));
    }
    in->feature.geometry = geometry;
    in->feature.paths = reader->chosen.items;
    in->feature.path_count = reader->chosen.count;
    reader->chosen.count = 0;
    if (in->feature.kind == XPSC_FEATURE_EXCLUSION &&
        !xpi_text_contains(in->feature.exclusion, ";"))
        square_up(in->feature.paths[0]);
    /* The old pool gives an unmoved feature back exactly, but may be too coarse for a moved one. */
    if (in->feature.pool && !xpi_svg_is_on_pool(&in->feature))
        in->feature.pool = NULL;
    return xpi_import(reader->importer, &in->feature, err);
}

static void choose(xpi_svg_reader *reader, size_t path)
{
    reader->chosen.items[reader->chosen.count++] = reader->paths.items[path];
}

static xpsc_status deliver_all(shape *in, xpsc_geometry geometry, xpsc_error *err)
{
    for (size_t i = 0; i < in->reader->paths.count; i++)
        choose(in->reader, i);
    return deliver(in, geometry, err);
}

/* One of our objects turns with its circle. */
static void turn_object(shape *in)
{
    xpi_svg_matrix turn = xpi_svg_compose(in->frame->to_metres, in->level->matrix);
    double angle = in->feature.heading * XPI_RADIANS;
    turn.shift = (xpsc_point){0, 0};
    xpsc_point ahead = xpi_svg_apply(&turn, (xpsc_point){sin(angle), -cos(angle)});
    double change = remainder(atan2(ahead.x, ahead.y) - angle, 360 * XPI_RADIANS) / XPI_RADIANS;
    if (fabs(change) > LEAST_TURN)
        in->feature.heading += change;
}

/* An object stands in the middle of its shape, and a tree on each vertex. */
static xpsc_status deliver_points(shape *in, bool trees, xpsc_error *err)
{
    xpi_svg_reader *reader = in->reader;
    xpsc_path_point *points = reader->points.items;
    xpsc_box bounds = xpi_box_empty();
    size_t count = 0;
    for (size_t i = 0; i < reader->paths.count; i++)
        bounds = xpi_box_union(bounds, xpsc_path_bounds(reader->paths.items[i]));
    for (size_t i = 0; trees && i < reader->points.count; i++)
        if (points[i].role == XPSC_VERTEX)
            points[count++] = points[i];
    if (!trees)
        points[count++] = xpi_vertex_at(xpi_lerp(bounds.min, bounds.max, 0.5), 0, 0);
    if (!trees && in->feature.from_tile)
        turn_object(in);
    reader->points.count = count;
    reader->paths.count = 1;
    reader->paths.items[0] = (xpsc_path){points, count, false};
    XPI_TRY(xpi_svg_read_values(reader, in->level, &in->feature, err));
    return deliver_all(in, XPSC_GEOMETRY_POINTS, err);
}

/* Drawings of release 1.0 do not have the count. */
static bool has_its_nodes(const xpi_svg_reader *reader, const xpi_svg_element *element)
{
    xpsc_text text = xpi_svg_get(element, "data-xpsc-nodes");
    double written, count = 0;
    for (size_t i = 0; i < reader->points.count; i++)
        count += reader->points.items[i].role == XPSC_VERTEX;
    return !xpi_svg_number(&text, &written) || written == count;
}

/* Whether the rings are still those that we wrote, as far as their number and directions tell. */
static bool are_as_written(const xpi_svg_reader *reader, xpsc_text signs)
{
    if (signs.size != reader->paths.count)
        return false;
    for (size_t i = 0; i < signs.size; i++) {
        double area = xpsc_path_area(reader->paths.items[i]);
        if (fabs(area) > 1 && (area < 0) != (signs.data[i] == '-'))
            return false;
    }
    return true;
}

static void close_path(xpsc_path *path, bool always)
{
    xpsc_point first = xpi_place_of(path->points),
               last = xpi_place_of(&path->points[path->count - 1]);
    bool meets = path->count > 3 && xpi_distance(first, last) <= XPI_SVG_CLOSING_GAP;
    if (path->closed || !(meets || (always && path->count > 2)))
        return;
    path->count -= meets;
    path->closed = true;
}

/* Each outline with its holes is a feature, and what is open is a line. */
static xpsc_status deliver_areas(shape *in, bool close_all, xpsc_error *err)
{
    xpi_svg_reader *reader = in->reader;
    for (size_t i = 0; i < reader->paths.count; i++)
        close_path(&reader->paths.items[i], close_all);
    XPI_TRY(
        xpi_import_blame(&in->feature,
                         xpi_svg_sort_rings(reader->context, &reader->rings, reader->paths.items,
                                            reader->paths.count, in->level->even_odd, err),
                         err));
    const xpi_svg_ring *rings = reader->rings.list.items;
    for (size_t i = 0; i < reader->rings.list.count; i++) {
        for (size_t j = i; rings[i].outline && j != XPI_NO_RING; j = rings[j].next)
            choose(reader, rings[j].path);
        XPI_TRY(deliver(in, XPSC_GEOMETRY_AREA, err));
    }
    for (size_t i = 0; i < reader->paths.count; i++)
        if (!reader->paths.items[i].closed)
            choose(reader, i);
    return deliver(in, XPSC_GEOMETRY_LINES, err);
}

static xpsc_status deliver_shape(shape *in, xpsc_error *err)
{
    xpi_svg_reader *reader = in->reader;
    const xpi_svg_level *level = in->level;
    xpsc_feature_kind kind = in->feature.kind ? in->feature.kind : reader->options->kind;
    xpsc_text signs = xpi_svg_get(level->element, "data-xpsc-rings");
    bool trees = xpsc_text_is(level->data[XPI_SVG_KIND], "trees");
    XPI_TRY(XPI_RESERVE(reader->context, reader->chosen, reader->paths.count, err));
    if (trees || kind == XPSC_FEATURE_OBJECT)
        return deliver_points(in, trees, err);

    bool lines = xpsc_text_is(signs, "none"), intact = has_its_nodes(reader, level->element);
    in->feature.verbatim = lines && intact;
    XPI_TRY(xpi_svg_read_values(reader, level, &in->feature, err));
    if (lines || kind == XPSC_FEATURE_LINE || kind == XPSC_FEATURE_ROAD)
        return deliver_all(in, XPSC_GEOMETRY_LINES, err);
    in->feature.verbatim = intact && are_as_written(reader, signs);
    if (in->feature.verbatim || in->feature.textures)
        return deliver_all(in, XPSC_GEOMETRY_AREA, err);
    bool area = signs.size || kind == XPSC_FEATURE_PAVEMENT || kind == XPSC_FEATURE_BOUNDARY ||
                kind == XPSC_FEATURE_EXCLUSION;
    if (area || (level->filled && !level->clear_fill))
        return deliver_areas(in, area, err);
    return deliver_all(in, XPSC_GEOMETRY_LINES, err);
}

/* Our own features count even on a layer that was switched off to work on another. */
static const char *reason_to_skip(const xpi_svg_level *level)
{
    static const char *const drawn_only[][2] = {
        {"runway", "runways"},
        {"water_runway", "runways"},
        {"helipad", "helipads"},
        {"point", "signs, starts and other points"},
        {"route", "nodes and edges of taxi routes"},
    };
    xpsc_text kind = level->data[XPI_SVG_KIND];
    for (size_t i = 0; i < XPI_COUNT_OF(drawn_only); i++)
        if (xpsc_text_is(kind, drawn_only[i][0]))
            return drawn_only[i][1];
    return kind.size || (level->displayed && level->visible) ? NULL : "hidden shapes";
}

static bool was_in_a_tile(const shape *in)
{
    const xpi_svg_element *element = in->level->element;
    return in->frame->element && xpi_svg_get(element, "data-xpsc-kind").size &&
           (xpi_svg_get(element, "data-xpsc-definition").data ||
            xpi_svg_get(element, "data-xpsc-exclusion").data);
}

/* A drawing of an airport with its overlay gives each kind of file its own part. */
static const char *other_part(const shape *in)
{
    bool tile = in->feature.from_tile;
    if (!in->frame->has_overlay ||
        !(tile || xpi_svg_get(in->level->element, "data-xpsc-rings").size) ||
        xpi_import_takes(in->reader->importer, tile ? XPSC_FORMAT_DSF : XPSC_FORMAT_APT))
        return NULL;
    return tile ? "features of the overlay" : "features of the airport";
}

static bool is_at(const xpi_svg_reader *reader, xpsc_text place)
{
    double at[2];
    return reader->points.count && xpi_svg_numbers(&place, at, 2) &&
           xpi_distance(xpi_place_of(reader->points.items), (xpsc_point){at[0], -at[1]}) < 0.05;
}

xpsc_status xpi_svg_import_shape(xpi_svg_reader *reader, const xpi_svg_level *level,
                                 const xpi_svg_site *site, xpsc_error *err)
{
    shape in = {
        .reader = reader, .level = level, .feature = {.place = site->place, .label = site->label}};
    const char *reason = reason_to_skip(level);
    xpsc_text place = xpi_svg_get(level->element, "data-xpsc-at");
    if (!reason || place.size) {
        XPI_TRY(draw_in_metres(&in, site, err));
        XPI_TRY(xpi_svg_begin_frames(reader, (size_t)(in.frame - reader->frames.items) + 1, err));
        if (place.size && in.frame->rows.size) {
            ++*(is_at(reader, place) ? &reader->unmoved : &reader->moved);
            return XPSC_OK;
        }
        in.feature.from_tile = was_in_a_tile(&in);
        reason = reason ? reason : other_part(&in);
    }
    if (reason || !reader->paths.count) {
        xpi_import_skip(reader->importer, reason ? reason : "shapes that draw nothing");
        return XPSC_OK;
    }
    XPI_TRY(read_properties(&in, err));
    return deliver_shape(&in, err);
}
