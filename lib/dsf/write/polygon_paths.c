/*
 * Turning paths into a polygon's records, one control per vertex.
 *
 * Vertices and handles are rounded before they are split into records, so that the split is
 * decided on the integers that a reader will compare.
 */
#include "dsf/write/writer.h"
#include "geom/segments.h"
#include <math.h>

/* A vertex has a position and may have texture coordinates. Both curve in the same way. */
enum {
    POSITION,
    TEXTURE,
    LAYERS
};

/* The records that one vertex can take. */
#define MOST_RECORDS 3

typedef struct polygon {
    xpsc_dsf_writer *writer;
    xpsc_dsf_layout layout;
    size_t planes, layers;
    size_t at[LAYERS], control[LAYERS]; /* First planes. A control plane of 0 means none. */
    xpsc_dsf_scale scales[XPI_DSF_PLANNED];
} polygon;

typedef struct needs {
    bool curves, tags, heights;
} needs;

static needs needs_of(const xpsc_path *paths, size_t count)
{
    needs found = {false, false, false};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < paths[i].count; k++) {
            const xpsc_path_point *point = &paths[i].points[k];
            found.curves |= point->role == XPSC_CONTROL;
            found.tags |= point->role == XPSC_VERTEX && point->tag != 0;
            found.heights |= point->z != 0;
        }
    }
    return found;
}

/* Whether the layout holds all that the paths have, and has no plane that paths cannot fill. */
static bool suits(const xpsc_dsf_layout *layout, size_t planes, needs wanted, bool textured)
{
    size_t pairs = (size_t)1 + !!layout->control + !!layout->texture + !!layout->texture_control;
    bool takes_tags = layout->type == XPSC_DSF_FACADE || layout->type == XPSC_DSF_BEACH;

    return 2 * pairs + !!layout->tag + !!layout->height == planes &&
           (layout->control || !wanted.curves) && !!layout->texture == textured &&
           (layout->tag || !(wanted.tags && takes_tags)) &&
           (layout->height || !(wanted.heights && layout->scattered));
}

static xpsc_status choose_layout(polygon *shape, const xpsc_dsf_item *item, needs wanted,
                                 bool textured)
{
    size_t asked = item->points.planes;

    for (size_t planes = 2; planes <= XPI_DSF_PLANNED; planes++) {
        xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(item->name, item->parameter, planes);
        bool allowed = asked ? planes == asked : layout.known || !layout.type;
        if (allowed && suits(&layout, planes, wanted, textured)) {
            *shape = (polygon){shape->writer,
                               layout,
                               planes,
                               textured ? 2 : 1,
                               {0, layout.texture},
                               {layout.control, layout.texture_control},
                               {{0, 0}}};
            return XPSC_OK;
        }
    }
    if (wanted.curves && !xpsc_dsf_polygon_layout(item->name, 0, 4).control)
        return xpi_fail(&shape->writer->error, XPSC_E_UNSUPPORTED, shape->writer->place,
                        "cannot-curve", "flatten the paths first",
                        "a polygon of \"%.*s\" cannot have curves", XPI_QUOTE(item->name));
    return xpi_dsf_refuse(
        shape->writer, "leave `planes` 0, and pass textures only for a .pol with parameter 65535",
        "no layout of \"%.*s\" with parameter %" PRIu32 " holds these paths", XPI_QUOTE(item->name),
        item->parameter);
}

static xpi_dsf_vertex vertex_at(const xpsc_path *const layers[LAYERS], size_t index)
{
    const xpsc_path *path = layers[POSITION];
    size_t before = (index + path->count - 1) % path->count, after = (index + 1) % path->count;
    xpi_dsf_vertex vertex = {.z = path->points[index].z, .tag = path->points[index].tag};

    for (size_t k = 0; k < LAYERS && layers[k]; k++) {
        vertex.at[k] = xpi_place_of(&layers[k]->points[index]);
        vertex.in[k] = xpi_place_of(&layers[k]->points[path->points[before].role ? before : index]);
        vertex.out[k] = xpi_place_of(&layers[k]->points[path->points[after].role ? after : index]);
    }
    return vertex;
}

static xpsc_point halfway(xpsc_point a, xpsc_point b)
{
    return (xpsc_point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static bool within(xpsc_point a, xpsc_point b, double distance)
{
    return fabs(a.x - b.x) <= distance && fabs(a.y - b.y) <= distance;
}

/* Readers merge neighbours at one position, which would lose a loop between them; so halve it. */
static xpsc_status halve_loop(xpsc_dsf_writer *writer, xpi_dsf_vertex *to)
{
    xpi_dsf_vertex *from = &writer->vertices.items[writer->vertices.count - 1], middle = *from;
    double step = writer->cell / UINT16_MAX;

    if (!within(from->at[POSITION], to->at[POSITION], step) ||
        within(from->out[POSITION], from->at[POSITION], 4 * step) ||
        within(to->in[POSITION], to->at[POSITION], 4 * step))
        return XPSC_OK;
    for (size_t k = 0; k < LAYERS; k++) {
        xpsc_point between = halfway(from->out[k], to->in[k]);
        from->out[k] = halfway(from->at[k], from->out[k]);
        to->in[k] = halfway(to->in[k], to->at[k]);
        middle.in[k] = halfway(from->out[k], between);
        middle.out[k] = halfway(between, to->in[k]);
        middle.at[k] = halfway(middle.in[k], middle.out[k]);
    }
    return XPI_PUSH(writer->context, writer->vertices, middle, &writer->error);
}

static bool same_roles(const xpsc_path *path, const xpsc_path *texture)
{
    if (texture->count != path->count)
        return false;
    for (size_t i = 0; i < path->count; i++)
        if (texture->points[i].role != path->points[i].role)
            return false;
    return true;
}

/* Append one winding's vertices, and their number to `windings`. */
static xpsc_status gather(const polygon *shape, const xpsc_path *path, const xpsc_path *texture)
{
    const xpsc_path *const layers[LAYERS] = {path, texture};
    xpsc_dsf_writer *writer = shape->writer;
    size_t first = writer->vertices.count;

    if (path->count == 0 || (texture && !same_roles(path, texture)))
        return xpi_dsf_refuse(writer, "correct the paths",
                              "a path is empty, or its texture does not match it point for point");
    for (size_t i = 0; i < path->count; i++) {
        if (path->points[i].role != XPSC_VERTEX)
            continue;
        xpi_dsf_vertex vertex = vertex_at(layers, i);
        if (i > 0)
            XPI_TRY(halve_loop(writer, &vertex));
        XPI_TRY(XPI_PUSH(writer->context, writer->vertices, vertex, &writer->error));
    }
    if (path->closed) {
        xpi_dsf_vertex start = writer->vertices.items[first];
        XPI_TRY(halve_loop(writer, &start));
        memcpy(writer->vertices.items[first].in, start.in, sizeof start.in);
        /* A kind that has no rings closes by repeating its first point. */
        if (!shape->layout.closed && !shape->layout.scattered)
            XPI_TRY(XPI_PUSH(writer->context, writer->vertices, start, &writer->error));
    }
    return XPI_PUSH(writer->context, writer->windings, (uint32_t)(writer->vertices.count - first),
                    &writer->error);
}

static xpsc_point mirrored(xpsc_point handle, xpsc_point about)
{
    return (xpsc_point){about.x + (about.x - handle.x), about.y + (about.y - handle.y)};
}

static void set_pair(double *values, xpsc_point point)
{
    values[0] = point.x;
    values[1] = point.y;
}

/* The ranges must reach what is stored: the outgoing handle and the mirror of the incoming one. */
static xpsc_status choose_scales(polygon *shape, const xpsc_dsf_pool *pool)
{
    xpsc_dsf_writer *writer = shape->writer;
    xpi_dsf_plan plan = xpi_dsf_polygon_plan(&shape->layout);
    size_t count = 2 * writer->vertices.count;

    XPI_TRY(XPI_RESERVE(writer->context, writer->values, count * shape->planes, &writer->error));
    for (size_t i = 0; i < count; i++) {
        const xpi_dsf_vertex *vertex = &writer->vertices.items[i / 2];
        double *record = writer->values.items + i * shape->planes;
        for (size_t k = 0; k < shape->layers; k++) {
            set_pair(record + shape->at[k], vertex->at[k]);
            if (shape->control[k])
                set_pair(record + shape->control[k],
                         i % 2 ? vertex->out[k] : mirrored(vertex->in[k], vertex->at[k]));
        }
        if (shape->layout.tag)
            record[shape->layout.tag] = vertex->tag;
        if (shape->layout.height)
            record[shape->layout.height] = vertex->z;
    }
    bool usable = pool && pool->bits == 16 && pool->planes == shape->planes && pool->scales;
    xpsc_dsf_points points = {.count = count,
                              .planes = shape->planes,
                              .values = writer->values.items,
                              .pool = usable ? pool : NULL};
    return xpi_dsf_choose_scales(writer, &plan, &points, shape->scales);
}

static xpi_xy round_pair(const xpsc_dsf_scale *scales, xpsc_point point)
{
    uint32_t x = 0, y = 0;
    xpi_dsf_quantise(scales[0], 16, point.x, &x);
    xpi_dsf_quantise(scales[1], 16, point.y, &y);
    return (xpi_xy){x, y};
}

/* A mirrored handle is not stored, and may lie beyond the range. */
static double value_of(xpsc_dsf_scale scale, int64_t steps)
{
    return scale.scale == 0 ? (double)steps
                            : (double)steps * scale.scale / UINT16_MAX + scale.offset;
}

static void note(const polygon *shape, size_t layer, xpsc_point wanted, xpi_xy steps)
{
    const xpsc_dsf_scale *scales = shape->scales + shape->at[layer];
    xpsc_point stored = {value_of(scales[0], steps.x), value_of(scales[1], steps.y)};

    if (layer == POSITION) {
        xpi_dsf_note_move(shape->writer, wanted, stored);
    } else {
        xpi_dsf_note_error(shape->writer, XPI_USE_OTHER, stored.x - wanted.x);
        xpi_dsf_note_error(shape->writer, XPI_USE_OTHER, stored.y - wanted.y);
    }
}

static xpi_knot round_knot(const polygon *shape, const xpi_dsf_vertex *vertex, size_t layer)
{
    const xpsc_dsf_scale *scales = shape->scales + shape->at[layer];
    xpi_knot knot = {.at = round_pair(scales, vertex->at[layer]),
                     .out = round_pair(scales, vertex->out[layer])};

    /* Rounding the mirror image keeps a smooth vertex smooth, and so in one record. */
    knot.in =
        xpi_xy_mirror(round_pair(scales, mirrored(vertex->in[layer], vertex->at[layer])), knot.at);
    note(shape, layer, vertex->at[layer], knot.at);
    note(shape, layer, vertex->in[layer], knot.in);
    note(shape, layer, vertex->out[layer], knot.out);
    return knot;
}

static uint32_t round_single(const polygon *shape, size_t plane, xpi_plane_use use, double value)
{
    uint32_t word = 0;
    xpi_dsf_quantise(shape->scales[plane], 16, value, &word);
    xpi_dsf_note_error(shape->writer, use, xpi_dsf_value(shape->scales[plane], 16, word) - value);
    return word;
}

static void store_pair(uint32_t *words, xpi_xy pair)
{
    words[0] = (uint32_t)pair.x;
    words[1] = (uint32_t)pair.y;
}

/* Write a vertex's records at `words`, and give their number. */
static size_t put_vertex(const polygon *shape, const xpi_dsf_vertex *vertex, xpi_knot_place place,
                         uint32_t *words)
{
    xpi_knot knots[LAYERS];
    xpi_xy controls[LAYERS][MOST_RECORDS];
    size_t count = 0;
    bool alike = true;

    for (size_t k = 0; k < shape->layers; k++) {
        knots[k] = round_knot(shape, vertex, k);
        size_t records = xpi_knot_split(&knots[k], place, controls[k]);
        alike &= k == 0 || records == count;
        count = records;
    }
    /* Position and texture share their records. The longest form holds any pair of handles. */
    for (size_t k = 0; !alike && k < shape->layers; k++) {
        controls[k][0] = xpi_xy_mirror(knots[k].in, knots[k].at);
        controls[k][1] = knots[k].at;
        controls[k][2] = knots[k].out;
        count = MOST_RECORDS;
    }
    for (size_t i = 0; i < count; i++, words += shape->planes) {
        for (size_t k = 0; k < shape->layers; k++) {
            store_pair(words + shape->at[k], knots[k].at);
            if (shape->control[k])
                store_pair(words + shape->control[k], controls[k][i]);
        }
        if (shape->layout.tag)
            words[shape->layout.tag] =
                round_single(shape, shape->layout.tag, XPI_USE_TAG, vertex->tag);
        if (shape->layout.height)
            words[shape->layout.height] =
                round_single(shape, shape->layout.height, XPI_USE_HEIGHT, vertex->z);
    }
    return count;
}

xpsc_status xpi_dsf_add_polygon_paths(xpsc_dsf_writer *writer, const xpsc_dsf_item *item,
                                      const xpsc_path *paths, const xpsc_path *textures,
                                      size_t count)
{
    polygon shape = {.writer = writer};
    size_t records = 0;

    if (count == 0)
        return xpi_dsf_refuse(writer, "add a path, or leave it out", "a polygon needs a path");
    XPI_TRY(choose_layout(&shape, item, needs_of(paths, count), textures != NULL));
    writer->vertices.count = writer->windings.count = 0;
    for (size_t i = 0; i < count; i++)
        XPI_TRY(gather(&shape, &paths[i], textures ? &textures[i] : NULL));
    XPI_TRY(choose_scales(&shape, item->points.pool));

    XPI_TRY(XPI_RESERVE(writer->context, writer->words,
                        MOST_RECORDS * writer->vertices.count * shape.planes + 1, &writer->error));
    const xpi_dsf_vertex *vertex = writer->vertices.items;
    for (size_t i = 0; i < count; i++) {
        size_t vertices = writer->windings.items[i], first = records;
        for (size_t k = 0; k < vertices; k++)
            records +=
                put_vertex(&shape, vertex++, xpi_knot_place_of(k, vertices, shape.layout.closed),
                           writer->words.items + records * shape.planes);
        writer->windings.items[i] = (uint32_t)(records - first);
    }

    xpsc_dsf_pool pool = {shape.scales, (uint32_t)shape.planes, 16, 0, 0};
    xpsc_dsf_item stored = *item;
    stored.points = (xpsc_dsf_points){
        .count = records, .planes = shape.planes, .raw = writer->words.items, .pool = &pool};
    stored.windings = writer->windings.items;
    stored.winding_count = count;
    return xpi_dsf_add_polygon(writer, &stored);
}
