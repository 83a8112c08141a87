/* Scenery onto one plane, and back. */
#include "exchange/metres.h"

#include "io/source.h"

/* Degrees of arc from the origin: more than any tile needs, and the plane is then 0.1% short. */
#define REACH 4.0

/* How far a handle may be moved to keep it mirrored, in degrees of latitude. About 2 mm. */
#define MIRROR_SLACK 2e-8

xpsc_status xpi_metres_reader_each(xpi_metres_reader *reader, xpi_metres_fn *take, void *user,
                                   xpsc_error *err)
{
    const xpsc_feature *feature;
    xpsc_status status;
    while ((status = xpsc_feature_next(reader->features, &feature, err)) == XPSC_OK) {
        if (feature->geometry != XPSC_GEOMETRY_NONE && reader->wanted(feature))
            XPI_TRY(take(user, feature, err));
        else
            xpi_lose_feature(&reader->losses, feature);
    }
    return status == XPSC_END ? XPSC_OK : status;
}

static xpsc_status add_bounds(void *user, const xpsc_feature *feature, xpsc_error *err)
{
    xpsc_box *bounds = user;
    (void)err;
    for (size_t i = 0; i < feature->path_count; i++) {
        xpsc_path path = feature->paths[i];
        for (size_t j = 0; j < path.count; j++) {
            xpsc_point at = xpi_place_of(&path.points[j]);
            if (bounds->min.y <= bounds->max.y)
                at.x = xpi_longitude_near(at.x, bounds->min.x);
            if (path.points[j].role == XPSC_VERTEX && isfinite(at.x) && isfinite(at.y))
                *bounds = xpi_box_with(*bounds, at);
        }
    }
    return XPSC_OK;
}

/* A first pass. Its warnings and losses are left to the second. */
static xpsc_status find_middle(xpi_metres_reader reader, xpsc_source *source,
                               const xpsc_convert_options *options, xpsc_point *middle,
                               xpsc_error *err)
{
    xpsc_box bounds = xpi_box_empty();
    XPI_TRY(xpi_source_keep(source, err));
    xpi_source_mute(source, true);
    xpsc_status status = xpi_export_reader_new(source, options, &reader.features, err);
    if (status == XPSC_OK)
        status = xpi_metres_reader_each(&reader, add_bounds, &bounds, err);
    xpsc_feature_reader_free(reader.features);
    xpi_source_mute(source, false);
    XPI_TRY(status);

    if (bounds.min.y <= bounds.max.y) {
        xpsc_point at = xpi_lerp(bounds.min, bounds.max, 0.5);
        *middle = (xpsc_point){round(xpi_longitude_near(at.x, 0) * 1e4) / 1e4,
                               round(xpi_clamp(at.y, -90, 90) * 1e4) / 1e4};
    }
    return xpi_source_rewind(source, err);
}

xpsc_status xpi_metres_reader_open(xpi_metres_reader *reader, xpsc_source *source,
                                   const xpsc_convert_options *options, xpi_wanted_fn *wanted,
                                   xpsc_error *err)
{
    *reader = (xpi_metres_reader){
        .context = xpi_source_context(source), .file = xpsc_source_name(source), .wanted = wanted};
    xpsc_point origin = {0, 0};
    if (options->origin)
        origin = *options->origin;
    else
        XPI_TRY(find_middle(*reader, source, options, &origin, err));
    reader->frame = xpi_frame_at(origin);
    return xpi_export_reader_new(source, options, &reader->features, err);
}

void xpi_metres_reader_free(xpi_metres_reader *reader)
{
    xpsc_feature_reader_free(reader->features);
    xpi_free(reader->context, reader->points.items);
}

xpsc_status xpi_metres_reader_path(xpi_metres_reader *reader, const xpsc_feature *feature,
                                   size_t index, xpsc_path *path, xpsc_error *err)
{
    xpsc_path given = feature->paths[index];
    for (size_t i = 0; i < given.count; i++)
        if (!xpi_is_within(reader->frame.origin, xpi_place_of(&given.points[i]), REACH))
            return xpi_fail(err, XPSC_E_UNSUPPORTED,
                            feature->item
                                ? xpi_at_offset(reader->file, feature->item->offset, "CMDS")
                                : xpi_at_line(reader->file, feature->row->line, 1),
                            "too-far", "choose one airport, or a nearer origin",
                            "the %s \"%.*s\" is over 440 km from the origin, too far for one plane",
                            xpsc_feature_kind_name(feature->kind), XPI_QUOTE(feature->name));
    reader->points.count = 0;
    XPI_TRY(xpi_project_path(reader->context, &reader->frame, given, &reader->points, path, err));
    if (feature->kind != XPSC_FEATURE_ROAD || feature->item->draped)
        for (size_t i = 0; i < given.count; i++)
            reader->points.items[i].z = 0;
    return XPSC_OK;
}

/* How far the middle of two handles is from their vertex. */
static xpsc_point lean_of(const xpsc_path_point *in, const xpsc_path_point *vertex,
                          const xpsc_path_point *out)
{
    return xpi_sub(xpi_lerp(xpi_place_of(in), xpi_place_of(out), 0.5), xpi_place_of(vertex));
}

static void straighten(xpsc_path_point *in, const xpsc_path_point *vertex, xpsc_path_point *out)
{
    xpsc_point lean = lean_of(in, vertex, out);
    if (fabs(lean.y) > MIRROR_SLACK || fabs(lean.x) * cos(vertex->y * XPI_RADIANS) > MIRROR_SLACK)
        return;
    out->x -= lean.x;
    out->y -= lean.y;
    in->x = 2 * vertex->x - out->x;
    in->y = 2 * vertex->y - out->y;
}

static bool unproject(const xpsc_frame *frame, xpsc_path_point *point)
{
    xpsc_point position = xpsc_frame_unproject(frame, xpi_place_of(point));
    point->x = xpi_longitude_near(position.x, frame->origin.x);
    point->y = position.y;
    return isfinite(point->x) && isfinite(point->y);
}

xpsc_status xpi_metres_to_earth(const xpsc_frame *frame, const xpi_import_feature *feature,
                                xpsc_path_point *points, size_t count, bool closed, xpsc_error *err)
{
    for (size_t i = 0; i < count; i++) {
        xpsc_path_point *vertex = &points[i], *in = &points[i ? i - 1 : count - 1];
        xpsc_path_point *out = i + 1 < count ? vertex + 1 : vertex;
        if (vertex->role != XPSC_VERTEX)
            continue;
        bool has_in = in->role == XPSC_CONTROL && (i || closed),
             has_out = out->role == XPSC_CONTROL;
        bool mirrored = has_in && has_out && xpi_norm(lean_of(in, vertex, out)) < 1e-7;
        if (!unproject(frame, vertex) || (has_in && !unproject(frame, in)) ||
            (has_out && !unproject(frame, out)))
            return xpi_fail_off_the_earth(feature, err);
        if (mirrored)
            straighten(in, vertex, out);
    }
    return XPSC_OK;
}
