/*
 * Reading the attributes that have a value for each vertex or point. An editor does not keep them
 * in step when it adds or removes nodes, so their length is checked.
 */
#include "exchange/svg/reader.h"

#include "base/number.h"
#include "base/text.h"
#include "draw/picture.h"
#include "dsf/format.h"
#include <float.h>

static xpsc_status warn_edited(const xpi_svg_reader *reader, const xpi_import_feature *feature,
                               const char *outcome, xpsc_error *err)
{
    return xpi_warn(
        reader->context, err, feature->place, "svg-edited",
        "check the feature, or break the path where its values change before editing it",
        "%s: nodes were added or removed, so %s", feature->label, outcome);
}

static xpsc_status fail_malformed(const xpi_import_feature *feature, const char *name,
                                  xpsc_text text, xpsc_error *err)
{
    return xpi_import_fail(err, feature, "bad-property", "correct or remove it",
                           "data-xpsc-%s is malformed from \"%.*s\"", name, XPI_QUOTE(text));
}

static bool read_whole(xpsc_text text, uint32_t *value)
{
    int64_t number;
    const char *end = xpi_end_of(text);
    if (!text.size || xpi_parse_int(text.data, end, &number) != end || number < 0 ||
        number > INT32_MAX)
        return false;
    *value = (uint32_t)number;
    return true;
}

static xpsc_status read_tag(xpi_svg_reader *reader, xpi_import_feature *feature, bool walls,
                            xpsc_text text, uint32_t *tag, xpsc_error *err)
{
    if (!walls)
        return xpi_style_table_tag(reader->context, &reader->styles, feature, text, tag, err);
    return read_whole(text, tag) ? XPSC_OK : fail_malformed(feature, "wall", text, err);
}

/* Tag `count` vertices from point `*next` on. Gives how many there were not. */
static size_t put_tag(xpi_path_points *points, size_t *next, size_t count, uint32_t tag)
{
    for (; *next < points->count && (count || points->items[*next].role != XPSC_VERTEX); ++*next) {
        if (points->items[*next].role == XPSC_VERTEX) {
            points->items[*next].tag = tag;
            count--;
        }
    }
    return count;
}

/* One value for all vertices, or runs of them such as "3:solid_yellow 2:none". */
static xpsc_status read_tags(xpi_svg_reader *reader, xpi_import_feature *feature, bool walls,
                             xpsc_text text, xpsc_error *err)
{
    uint32_t tag = 0, longest = 0, longest_tag = 0;
    size_t next = 0;
    bool runs = xpi_text_contains(text, ":"), missing = false;
    if (!runs)
        XPI_TRY(read_tag(reader, feature, walls, xpi_svg_trim(text), &longest_tag, err));
    while (runs && xpi_svg_more(&text)) {
        xpsc_text from = text, value = xpi_svg_until(&text, ' ');
        uint32_t count;
        if (!read_whole(xpi_svg_until(&value, ':'), &count))
            return fail_malformed(feature, walls ? "wall" : "style", from, err);
        XPI_TRY(read_tag(reader, feature, walls, value, &tag, err));
        missing |= put_tag(&reader->points, &next, count, tag) != 0;
        longest_tag = count > longest ? tag : longest_tag;
        longest = count > longest ? count : longest;
    }
    if (runs && !missing && next == reader->points.count)
        return XPSC_OK;
    next = 0;
    put_tag(&reader->points, &next, SIZE_MAX, longest_tag);
    if (!runs)
        return XPSC_OK;
    return warn_edited(reader, feature,
                       walls ? "the wall of its longest run now goes all along it"
                             : "the style of its longest run now goes all along it",
                       err);
}

static xpsc_status read_heights(xpi_svg_reader *reader, xpi_import_feature *feature, xpsc_text text,
                                xpsc_error *err)
{
    xpsc_path_point *points = reader->points.items;
    size_t count = 0, last = reader->points.count - 1;
    double z = 0;
    for (; xpi_svg_more(&text); count++) {
        if (!xpi_svg_number(&text, &z))
            return fail_malformed(feature, "heights", text, err);
        if (count <= last)
            points[count].z = z;
    }
    feature->levels[0] = points->z;
    feature->levels[1] = z;
    if (count == 0 || count == last + 1)
        return XPSC_OK;
    for (size_t i = 1; i <= last; i++)
        points[i].z = points->z + (z - points->z) * (double)i / (double)last;
    if (count == 1 || (feature->kind == XPSC_FEATURE_ROAD && !feature->height))
        return XPSC_OK;
    return warn_edited(reader, feature, "its heights now run evenly from the first to the last",
                       err);
}

static xpsc_status read_texture(xpi_svg_reader *reader, xpi_import_feature *feature, xpsc_text text,
                                xpsc_error *err)
{
    size_t count = 0;
    XPI_TRY(XPI_RESERVE(reader->context, reader->texture_points, reader->points.count, err));
    XPI_TRY(XPI_RESERVE(reader->context, reader->textures, reader->paths.count, err));
    xpsc_path_point *points = reader->texture_points.items;
    for (; xpi_svg_more(&text); count++) {
        double pair[2];
        if (!xpi_svg_numbers(&text, pair, 2))
            return fail_malformed(feature, "texture", text, err);
        if (count < reader->points.count)
            points[count] = (xpsc_path_point){
                .x = pair[0], .y = pair[1], .role = reader->points.items[count].role};
    }
    if (count != reader->points.count)
        return xpi_import_fail(err, feature, "svg-edited",
                               "undo that: the nodes of a textured polygon can only be moved",
                               "nodes were added or removed, so its texture no longer fits");
    for (size_t i = 0; i < reader->paths.count; i++) {
        xpsc_path path = reader->paths.items[i];
        reader->textures.items[i] =
            (xpsc_path){points + (path.points - reader->points.items), path.count, path.closed};
    }
    feature->textures = reader->textures.items;
    return XPSC_OK;
}

/* Roads that touch without joining stay apart, but one whose end was moved joins what it touches.
 */
static xpsc_status read_junctions(xpi_svg_reader *reader, xpi_import_feature *feature,
                                  xpsc_text text, xpsc_error *err)
{
    xpsc_path_point *start = reader->points.items, *end = start + reader->points.count - 1;
    double values[3];
    if (!xpi_svg_numbers(&text, values, 3))
        return fail_malformed(feature, "junctions", text, err);
    double span = xpi_distance(xpi_place_of(start), xpi_place_of(end));
    feature->verbatim = feature->tile_tags = fabs(span - values[2]) <= XPI_SVG_OWN_CLOSING_GAP;
    start->tag = (uint32_t)xpi_clamp(values[0], 0, XPSC_DSF_CONTROL_ID - 1);
    end->tag = (uint32_t)xpi_clamp(values[1], 0, XPSC_DSF_CONTROL_ID - 1);
    return XPSC_OK;
}

/* The scale and the offset of each plane. */
static xpsc_status read_pool(xpi_svg_reader *reader, xpi_import_feature *feature, xpsc_text text,
                             xpsc_error *err)
{
    reader->scales.count = 0;
    while (reader->scales.count < 2 || xpi_svg_more(&text)) {
        double pair[2];
        if (!xpi_svg_numbers(&text, pair, 2) || fabs(pair[0]) + fabs(pair[1]) > FLT_MAX ||
            reader->scales.count == UINT8_MAX)
            return fail_malformed(feature, "pool", text, err);
        xpsc_dsf_scale scale = {(float)pair[0], (float)pair[1]};
        XPI_TRY(XPI_PUSH(reader->context, reader->scales, scale, err));
    }
    reader->pool = (xpsc_dsf_pool){
        .scales = reader->scales.items, .planes = (uint32_t)reader->scales.count, .bits = 16};
    feature->pool = &reader->pool;
    return XPSC_OK;
}

static bool is_on_plane(xpsc_dsf_scale scale, double degrees)
{
    uint32_t raw;
    return xpi_dsf_quantise(scale, 16, degrees, &raw) &&
           fabs(xpi_dsf_value(scale, 16, raw) - degrees) * XPI_DSF_METRES_PER_DEGREE <=
               XPI_SVG_OWN_CLOSING_GAP;
}

bool xpi_svg_is_on_pool(const xpi_import_feature *feature)
{
    const xpsc_dsf_scale *scales = feature->pool->scales;
    for (const xpsc_path *path = feature->paths; path < feature->paths + feature->path_count;
         path++)
        for (const xpsc_path_point *at = path->points; at < path->points + path->count; at++)
            if (at->role == XPSC_VERTEX &&
                !(is_on_plane(scales[0], at->x) && is_on_plane(scales[1], at->y)))
                return false;
    return true;
}

xpsc_status xpi_svg_read_values(xpi_svg_reader *reader, const xpi_svg_level *level,
                                xpi_import_feature *feature, xpsc_error *err)
{
    const xpsc_text *data = level->data;
    xpsc_text heights = xpi_svg_get(level->element, "data-xpsc-heights");
    xpsc_text texture = xpi_svg_get(level->element, "data-xpsc-texture");
    xpsc_text pool = xpi_svg_get(level->element, "data-xpsc-pool");
    xpsc_text junctions = xpi_svg_get(level->element, "data-xpsc-junctions");
    xpi_style_table_clear(reader->context, &reader->styles);
    bool has_tiles = xpi_import_takes(reader->importer, XPSC_FORMAT_DSF);
    if (xpi_import_takes(reader->importer, XPSC_FORMAT_APT) && data[XPI_SVG_STYLE].size &&
        !(has_tiles && feature->definition.size))
        return read_tags(reader, feature, false, data[XPI_SVG_STYLE], err);
    if (!has_tiles)
        return XPSC_OK;

    feature->walls =
        data[XPI_SVG_WALL].size && (!feature->kind || feature->kind == XPSC_FEATURE_POLYGON);
    feature->tile_tags =
        feature->kind == XPSC_FEATURE_POLYGON || feature->verbatim || feature->walls;
    if (feature->walls)
        XPI_TRY(read_tags(reader, feature, true, data[XPI_SVG_WALL], err));
    if (junctions.size && feature->kind == XPSC_FEATURE_ROAD && feature->verbatim)
        XPI_TRY(read_junctions(reader, feature, junctions, err));
    if (pool.size && feature->kind != XPSC_FEATURE_ROAD)
        XPI_TRY(read_pool(reader, feature, pool, err));
    if (heights.size)
        XPI_TRY(read_heights(reader, feature, heights, err));
    if (texture.size && feature->kind == XPSC_FEATURE_POLYGON)
        return read_texture(reader, feature, texture, err);
    return XPSC_OK;
}
