/*
 * New triangles, which wait for the end of their patch and are then written as strips.
 *
 * A vertex takes two bytes in a command's list, four if the list spans pools, and none in a range.
 * So triangles that span pools are joined only with each other, and each strip whose vertices are
 * all new has them stored in a row.
 */
#include "base/context.h"
#include "dsf/write/writer.h"

#define SPANNING XPI_DSF_NONE

/* A waiting vertex is its family, and then its words. */
static const uint32_t *vertex_at(const xpsc_dsf_writer *writer, uint32_t number)
{
    return writer->mesh.vertices.items + (size_t)number * (writer->patch.planes + 1);
}

static size_t vertex_count(const xpsc_dsf_writer *writer)
{
    return writer->mesh.vertices.count / (writer->patch.planes + 1);
}

/* Give the number of the waiting vertex that a point equals. Only a new one has to be rounded. */
static xpsc_status add_vertex(xpsc_dsf_writer *writer, const xpsc_dsf_points *points, size_t index,
                              uint32_t *number)
{
    xpi_dsf_new_mesh *mesh = &writer->mesh;
    size_t planes = points->planes, size = planes * sizeof(double);

    XPI_TRY(
        XPI_RESERVE(writer->context, mesh->values, mesh->values.count + planes, &writer->error));
    double *values = mesh->values.items + mesh->values.count;
    for (size_t plane = 0; plane < planes; plane++)
        values[plane] = xpi_dsf_point_value(points, index, plane);
    uint32_t hash = xpi_hash(0, values, size);
    xpi_hash_probe probe = xpi_hash_find(&mesh->index, hash);
    while (xpi_hash_next(&mesh->index, &probe, number))
        if (memcmp(mesh->values.items + *number * planes, values, size) == 0)
            return XPSC_OK;

    XPI_TRY(XPI_RESERVE(writer->context, mesh->vertices, mesh->vertices.count + planes + 1,
                        &writer->error));
    uint32_t *vertex = mesh->vertices.items + mesh->vertices.count;
    XPI_TRY(xpi_dsf_round_vertex(writer, points, index, vertex + 1, vertex));
    *number = (uint32_t)vertex_count(writer);
    mesh->values.count += planes;
    mesh->vertices.count += planes + 1;
    return xpi_hash_add(writer->context, &mesh->index, hash, *number, &writer->error);
}

xpsc_status xpi_dsf_add_triangles(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                  const uint32_t *corners, size_t count)
{
    xpi_dsf_new_mesh *mesh = &writer->mesh;
    uint64_t most = xpi_limit(writer->context, XPSC_LIMIT_UNPACKED) / sizeof(xpi_strip_triangle);

    if (count > (most < INT32_MAX / 3 ? most : INT32_MAX / 3) - mesh->triangles.count)
        return xpi_fail_limit(writer->context, XPSC_LIMIT_UNPACKED, writer->place, &writer->error);
    XPI_TRY(XPI_RESERVE(writer->context, writer->words, points->count, &writer->error));
    uint32_t *numbers = writer->words.items;
    memset(numbers, 0xff, points->count * sizeof *numbers);

    for (size_t i = 0; i < count; i++) {
        xpi_strip_triangle triangle = {.group = SPANNING};
        for (size_t k = 0; k < 3; k++) {
            size_t index = corners ? corners[3 * i + k] : 3 * i + k;
            if (index >= points->count)
                return xpi_dsf_refuse(writer, "number the vertices from 0",
                                      "triangle %zu has vertex %zu, but there are only %zu", i,
                                      index, points->count);
            if (numbers[index] == XPI_DSF_NONE)
                XPI_TRY(add_vertex(writer, points, index, &numbers[index]));
            triangle.corners[k] = numbers[index];
            uint32_t family = *vertex_at(writer, numbers[index]);
            triangle.group = k == 0 || triangle.group == family ? family : SPANNING;
        }
        XPI_TRY(XPI_PUSH(writer->context, mesh->triangles, triangle, &writer->error));
    }
    return XPSC_OK;
}

/* Store those of a strip's vertices that have no slot yet. */
static xpsc_status place_strip(xpsc_dsf_writer *writer, const xpi_strip *strip)
{
    for (size_t i = strip->first; i < strip->first + strip->count; i++) {
        uint32_t number = writer->mesh.strips.vertices.items[i];
        const uint32_t *vertex = vertex_at(writer, number);
        if (writer->slots.items[number].pool == XPI_DSF_NONE)
            XPI_TRY(
                xpi_dsf_store_shared(writer, *vertex, vertex + 1, &writer->slots.items[number]));
    }
    return XPSC_OK;
}

static bool is_all_new(const xpsc_dsf_writer *writer, const xpi_strip *strip)
{
    for (size_t i = strip->first; i < strip->first + strip->count; i++)
        if (writer->slots.items[writer->mesh.strips.vertices.items[i]].pool != XPI_DSF_NONE)
            return false;
    return true;
}

static xpsc_status place_vertices(xpsc_dsf_writer *writer)
{
    const xpi_strips *strips = &writer->mesh.strips;
    size_t count = vertex_count(writer);

    XPI_TRY(XPI_RESERVE(writer->context, writer->slots, count, &writer->error));
    for (uint32_t number = 0; number < count; number++) {
        const uint32_t *vertex = vertex_at(writer, number);
        if (!xpi_dsf_find_shared(writer, *vertex, vertex + 1, &writer->slots.items[number]))
            writer->slots.items[number].pool = XPI_DSF_NONE;
    }
    for (size_t i = 0; i < strips->all.count; i++)
        if (strips->all.items[i].group != SPANNING && is_all_new(writer, &strips->all.items[i]))
            XPI_TRY(place_strip(writer, &strips->all.items[i]));
    for (size_t i = 0; i < strips->all.count; i++)
        XPI_TRY(place_strip(writer, &strips->all.items[i]));
    return XPSC_OK;
}

/* Triangles that found no strip come last in their group, and share lists. */
static void draw_strips(xpsc_dsf_writer *writer)
{
    const xpi_strips *strips = &writer->mesh.strips;
    const xpi_strip *strip = strips->all.items, *end = strip + strips->all.count;
    xpi_dsf_slot slots[XPI_DSF_MAX_LIST];

    while (strip < end) {
        const xpi_strip *first = strip;
        size_t count = 0;
        do {
            for (size_t i = strip->first; i < strip->first + strip->count; i++)
                slots[count++] = writer->slots.items[strips->vertices.items[i]];
        } while (++strip < end && first->count == 3 && strip->group == first->group &&
                 count + 3 <= XPI_DSF_MAX_LIST);
        xpsc_dsf_primitive primitive = first->count == 3 ? XPSC_DSF_TRIANGLES : XPSC_DSF_STRIP;
        /* A list across pools needs only some pool of the patch to be selected. */
        if (first->group == SPANNING && first > strips->all.items)
            xpi_emit_primitive(&writer->commands, primitive, slots, count, true);
        else
            xpi_dsf_draw(writer, primitive, slots, count);
    }
}

static xpsc_status draw_as_given(xpsc_dsf_writer *writer)
{
    const xpi_strip_triangle *triangles = writer->mesh.triangles.items;

    for (size_t list = 0; list < writer->mesh.lists.count; list++) {
        size_t count = 3 * writer->mesh.lists.items[list];
        XPI_TRY(XPI_RESERVE(writer->context, writer->slots, count, &writer->error));
        for (size_t i = 0; i < count; i++) {
            const uint32_t *vertex = vertex_at(writer, triangles[i / 3].corners[i % 3]);
            XPI_TRY(xpi_dsf_store_shared(writer, *vertex, vertex + 1, &writer->slots.items[i]));
        }
        xpi_dsf_draw_in_pieces(writer, XPSC_DSF_TRIANGLES, writer->slots.items, count);
        triangles += count / 3;
    }
    return XPSC_OK;
}

xpsc_status xpi_dsf_flush_triangles(xpsc_dsf_writer *writer)
{
    xpi_dsf_new_mesh *mesh = &writer->mesh;
    size_t listed = 0;

    if (mesh->triangles.count == 0)
        return XPSC_OK;
    xpi_free(writer->context, mesh->index.slots);
    mesh->index = (xpi_hash_index){0};
    XPI_TRY(xpi_make_strips(writer->context, mesh->triangles.items, mesh->triangles.count,
                            vertex_count(writer), &mesh->strips, &writer->error));
    for (size_t i = 0; i < mesh->lists.count; i++)
        listed += mesh->lists.items[i];
    /* Items in which no two triangles join stay as they were, unless text has many to gather. */
    if (listed == mesh->triangles.count && listed == mesh->strips.all.count &&
        (!writer->joins_all || 3 * listed <= XPI_DSF_MAX_LIST)) {
        XPI_TRY(draw_as_given(writer));
    } else {
        XPI_TRY(place_vertices(writer));
        draw_strips(writer);
    }
    mesh->triangles.count = mesh->values.count = mesh->vertices.count = mesh->lists.count = 0;
    return XPSC_OK;
}
