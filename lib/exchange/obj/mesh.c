/*
 * Ribbons along roads and lines, as Wavefront OBJ and as X-Plane OBJ8. Both have x east, y up and
 * z south. A front face runs counter-clockwise in the first, and clockwise in the second.
 */
#include "exchange/metres.h"

#include "base/context.h"
#include "base/number.h"
#include "io/sink.h"
#include <xpsc/recipes.h>

#define USUAL_ROAD_WIDTH 6.0
#define USUAL_LINE_WIDTH 0.3

/* Triangles of an OBJ8 that follow each other, and are all draped or all at true heights. */
typedef struct batch {
    size_t first, count;
    bool draped;
} batch;

typedef struct meshing {
    xpi_metres_reader reader;
    xpsc_sink *sink;
    const xpsc_convert_options *options;
    bool obj8;
    xpsc_mesh *mesh;
    XPI_ARRAY(batch) batches;
    uint64_t objects, vertices; /* Written so far. */
} meshing;

static bool is_line(const xpsc_feature *feature)
{
    return feature->geometry == XPSC_GEOMETRY_LINES && feature->kind != XPSC_FEATURE_ROUTE;
}

static xpsc_status add_ribbons(meshing *out, const xpsc_feature *feature, xpsc_error *err)
{
    double usual = feature->kind == XPSC_FEATURE_ROAD ? USUAL_ROAD_WIDTH : USUAL_LINE_WIDTH;
    xpsc_ribbon_options ribbon = {.size = sizeof ribbon,
                                  .width = out->options->width > 0 ? out->options->width : usual,
                                  .tolerance = out->options->tolerance};
    size_t before, after;
    xpsc_mesh_indices(out->mesh, &before);
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path;
        XPI_TRY(xpi_metres_reader_path(&out->reader, feature, i, &path, err));
        XPI_TRY(xpsc_mesh_add_ribbon(out->mesh, path, &ribbon, err));
    }
    xpsc_mesh_indices(out->mesh, &after);
    if (after == before)
        xpi_lose_part(&out->reader.losses, "lines of no length", feature);
    if (after == before || !out->obj8)
        return XPSC_OK;

    bool draped = feature->kind != XPSC_FEATURE_ROAD || feature->item->draped;
    if (!out->batches.count || out->batches.items[out->batches.count - 1].draped != draped)
        XPI_TRY(XPI_PUSH(out->reader.context, out->batches, ((batch){before, 0, draped}), err));
    out->batches.items[out->batches.count - 1].count += after - before;
    return XPSC_OK;
}

static void put_numbers(xpsc_sink *sink, const char *word, const double *values, size_t count)
{
    xpi_put_string(sink, word);
    char *out = xpi_sink_reserve(sink, count * (XPI_NUMBER_MAX + 1));
    for (size_t i = 0; i < count; i++) {
        *out++ = ' ';
        out = xpi_format_trimmed(out, values[i], 4);
    }
    xpi_sink_advance(sink, out);
}

static void put_vector(xpsc_sink *sink, const char *word, xpsc_vector vector)
{
    put_numbers(sink, word, (double[]){vector.x, vector.z, -vector.y}, 3);
}

static void put_origin(const meshing *out)
{
    xpsc_point origin = out->reader.frame.origin;
    xpi_put_format(out->sink,
                   "# Metres: x east, y up, z south. The origin is at longitude %s, latitude %s.\n",
                   xpi_number(origin.x, 9).text, xpi_number(origin.y, 9).text);
}

/* Readers split a name at blanks, and take a # for a comment. */
static void put_object_name(meshing *out, const xpsc_feature *feature)
{
    xpi_put_format(out->sink, "o %s_%" PRIu64, xpsc_feature_kind_name(feature->kind),
                   ++out->objects);
    for (size_t i = 0; i < feature->name.size && i < 40; i++) {
        char c = feature->name.data[i];
        bool plain = (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
        xpi_put_format(out->sink, "%s%c", i ? "" : "_", plain ? c : '_');
    }
}

static void put_faces(const meshing *out)
{
    size_t count;
    const uint32_t *indices = xpsc_mesh_indices(out->mesh, &count);
    for (size_t i = 0; i < count; i++) {
        xpi_put_string(out->sink, i % 3 ? "" : "\nf");
        for (int part = 0; part < 3; part++) {
            xpi_put(out->sink, part ? "/" : " ", 1);
            xpi_put_uint(out->sink, out->vertices + indices[i] + 1);
        }
    }
}

static void put_object(meshing *out, const xpsc_feature *feature)
{
    size_t count;
    const xpsc_mesh_vertex *vertices = xpsc_mesh_vertices(out->mesh, &count);
    if (!count)
        return;
    if (!out->objects)
        put_origin(out);
    put_object_name(out, feature);
    for (size_t i = 0; i < count; i++) {
        put_vector(out->sink, "\nv", vertices[i].position);
        put_numbers(out->sink, "\nvt", (double[]){vertices[i].u, vertices[i].v}, 2);
        put_vector(out->sink, "\nvn", vertices[i].normal);
    }
    put_faces(out);
    xpi_put_string(out->sink, "\n");
    out->vertices += count;
    xpsc_mesh_clear(out->mesh);
}

static void put_obj8(meshing *out)
{
    size_t count, corners;
    const xpsc_mesh_vertex *vertices = xpsc_mesh_vertices(out->mesh, &count);
    const uint32_t *indices = xpsc_mesh_indices(out->mesh, &corners);
    if (!count)
        return;
    xpi_put_string(out->sink, "I\n800\nOBJ\n\n");
    put_origin(out);
    xpi_put_format(out->sink, "TEXTURE\nTEXTURE_DRAPED\nPOINT_COUNTS %zu 0 0 %zu\n", count,
                   corners);
    for (size_t i = 0; i < count; i++) {
        put_vector(out->sink, "\nVT", vertices[i].position);
        put_vector(out->sink, "", vertices[i].normal);
        put_numbers(out->sink, "", (double[]){vertices[i].u, vertices[i].v}, 2);
    }
    xpi_put_string(out->sink, "\n");
    for (size_t i = 0; i < corners; i++) {
        bool in_ten = i < corners - corners % 10;
        xpi_put_string(out->sink, !in_ten ? "\nIDX " : i % 10 ? " " : "\nIDX10 ");
        xpi_put_uint(out->sink, indices[i - i % 3 + 2 - i % 3]);
    }
    /* Without a layer group, a draped line may be drawn under the pavement. */
    xpi_put_string(out->sink, "\n\nATTR_layer_group_draped markings 0\n");
    for (const batch *run = out->batches.items; run < out->batches.items + out->batches.count;
         run++)
        xpi_put_format(out->sink, "%s\nTRIS %zu %zu\n",
                       run->draped ? "ATTR_draped" : "ATTR_no_draped", run->first, run->count);
    out->vertices = count;
}

/* OBJ8 starts with its counts, so its mesh is held whole. */
static xpsc_status add_feature(void *user, const xpsc_feature *feature, xpsc_error *err)
{
    meshing *out = user;
    const xpsc_context *context = out->reader.context;
    size_t count;
    XPI_TRY(add_ribbons(out, feature, err));
    if (!out->obj8)
        put_object(out, feature);
    xpsc_mesh_vertices(out->mesh, &count);
    if ((uint64_t)count * sizeof(xpsc_mesh_vertex) > xpi_limit(context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(context, XPSC_LIMIT_UNPACKED, xpi_in_file(out->reader.file), err);
    return xpi_sink_status(out->sink, err);
}

static xpsc_status write_mesh(meshing *out, xpsc_source *source, xpsc_error *err)
{
    XPI_TRY(xpi_metres_reader_open(&out->reader, source, out->options, is_line, err));
    XPI_TRY(xpsc_mesh_new(out->reader.context, &out->mesh, err));
    XPI_TRY(xpi_metres_reader_each(&out->reader, add_feature, out, err));
    if (out->obj8)
        put_obj8(out);
    if (!out->vertices)
        return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(out->reader.file), "no-lines",
                        "choose another file or airport",
                        "there are no roads or lines to make a mesh of");
    return xpi_losses_report(out->reader.context, &out->reader.losses, out->reader.file, "mesh",
                             err);
}

static xpsc_status export_mesh(xpsc_source *source, xpsc_sink *sink,
                               const xpsc_convert_options *options, bool obj8, xpsc_error *err)
{
    meshing out = {.sink = sink, .options = options, .obj8 = obj8};
    xpsc_status status = write_mesh(&out, source, err);
    xpsc_mesh_free(out.mesh);
    xpi_free(out.reader.context, out.batches.items);
    xpi_metres_reader_free(&out.reader);
    return status;
}

xpsc_status xpi_obj_export(xpsc_source *source, xpsc_sink *sink,
                           const xpsc_convert_options *options, xpsc_error *err)
{
    return export_mesh(source, sink, options, false, err);
}

xpsc_status xpi_obj8_export(xpsc_source *source, xpsc_sink *sink,
                            const xpsc_convert_options *options, xpsc_error *err)
{
    return export_mesh(source, sink, options, true, err);
}
