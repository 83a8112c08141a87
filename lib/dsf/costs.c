/* Measuring a tile: its curves by class, its bytes by part, and its size in each encoding. */
#include "dsf/costs.h"
#include "dsf/curves.h"
#include "dsf/migrate.h"
#include "dsf/reader.h"
#include "dsf/roads.h"
#include "dsf/summary.h"
#include "io/packing.h"
#include "io/sink.h"
#include "path/costs.h"
#include <stdlib.h>

enum {
    /* A road's handles are rounded apart, so those within this many steps count as mirrored. */
    MIRROR_SLACK = 2
};

typedef struct meter {
    xpi_dsf_tile *tile;
    const xpi_dsf_cost_options *options;
    xpi_dsf_cost_report *report;
    xpi_dsf_curves curves;
    uint64_t polygon_points;
} meter;

static void snap_to_mirror(xpi_knot *knot)
{
    xpi_xy mirrored = xpi_xy_mirror(knot->out, knot->at);
    if (!xpi_xy_equal(knot->in, knot->at) && !xpi_xy_equal(knot->out, knot->at) &&
        llabs(mirrored.x - knot->in.x) <= MIRROR_SLACK &&
        llabs(mirrored.y - knot->in.y) <= MIRROR_SLACK)
        knot->in = mirrored;
}

/* What the road would cost as a polygon's records, with one control for each. */
static xpsc_status add_road_classes(meter *self, const xpsc_dsf_item *road, xpsc_error *err)
{
    xpi_dsf_curves *curves = &self->curves;
    XPI_TRY(xpi_dsf_road_points(curves, road, err));
    XPI_TRY(XPI_RESERVE(curves->context, curves->knots, curves->points.count, err));
    size_t count = xpi_knots_from_points(curves->points.items, curves->points.count, false,
                                         curves->knots.items);
    XPI_TRY(XPI_RESERVE(curves->context, curves->nodes, 3 * count, err));
    uint32_t nodes = 0;
    for (size_t index = 0; index < count; index++) {
        xpi_knot *knot = &curves->knots.items[index];
        xpi_xy controls[3];
        snap_to_mirror(knot);
        size_t records = xpi_knot_split(knot, xpi_knot_place_of(index, count, false), controls);
        knot->first = nodes;
        for (size_t record = 0; record < records; record++)
            curves->nodes.items[nodes++] = (xpi_node){knot->at, controls[record], .points = 2};
        knot->last = nodes - 1;
    }
    xpi_costs_add_chain(&self->report->roads, curves->nodes.items, nodes, curves->knots.items,
                        count, false);
    return XPSC_OK;
}

static xpsc_status add_road(meter *self, const xpsc_dsf_item *road, xpsc_error *err)
{
    xpi_dsf_cost_report *report = self->report;
    for (xpi_road_piece piece = {0}; piece.to + 1 < road->points.count;) {
        XPI_TRY(xpi_road_piece_at(road, piece.to, self->tile->name, &piece, err));
        if (!xpi_road_piece_is_curved(&piece))
            report->lines++;
        else if (piece.quadratic)
            report->quadratics++;
        else
            report->cubics++;
    }
    return add_road_classes(self, road, err);
}

static xpsc_status add_polygon(meter *self, const xpsc_dsf_item *polygon, xpsc_error *err)
{
    xpi_dsf_curves *curves = &self->curves;
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(polygon->name, polygon->parameter, polygon->points.planes);
    self->polygon_points += (layout.control ? 2 : 1) * polygon->points.count;
    for (size_t winding = 0, first = 0; layout.control && winding < polygon->winding_count;
         winding++) {
        size_t count = polygon->windings[winding];
        XPI_TRY(xpi_dsf_winding_knots(curves, &polygon->points, &layout, first, count, err));
        if (count > 0)
            xpi_costs_add_chain(&self->report->polygons, curves->nodes.items, count,
                                curves->knots.items, curves->knots.count, layout.closed);
        first += count;
    }
    return XPSC_OK;
}

static xpsc_status add_items(meter *self, xpsc_dsf_reader *reader, xpsc_error *err)
{
    const xpsc_dsf_item *item;
    xpsc_status status;
    while ((status = xpsc_dsf_next(reader, &item, err)) == XPSC_OK) {
        if (item->kind == XPSC_DSF_ROAD)
            XPI_TRY(add_road(self, item, err));
        else if (item->kind == XPSC_DSF_POLYGON)
            XPI_TRY(add_polygon(self, item, err));
    }
    return status == XPSC_END ? XPSC_OK : status;
}

/* Migrate into a sink that only counts. */
static xpsc_status try_migration(const meter *self, xpsc_encoding encoding,
                                 xpsc_compression compression, xpi_dsf_migration *summary,
                                 uint64_t *size, xpsc_error *err)
{
    xpsc_sink *sink;
    XPI_TRY(xpsc_sink_to_callback(self->tile->context, self->tile->name, NULL, NULL, &sink, err));
    xpsc_status status = xpi_sink_pack(
        sink, compression, compression == XPSC_COMPRESSION_7Z ? xpi_7z_output : NULL, err);
    if (status == XPSC_OK)
        status = xpi_dsf_migrate_tile(self->tile, sink, encoding, summary, err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    *size = status == XPSC_OK ? xpsc_sink_size(sink) : 0;
    xpsc_sink_free(sink);
    return status;
}

static xpsc_status measure_form(const meter *self, xpsc_encoding encoding, xpsc_error *err)
{
    xpi_dsf_form *form = &self->report->forms[encoding];
    xpi_dsf_migration summary;
    xpsc_error failure;
    uint64_t size;
    xpsc_status status = try_migration(
        self, encoding, self->options->packed ? XPSC_COMPRESSION_7Z : XPSC_COMPRESSION_NONE,
        &summary, &size, &failure);
    if (status == XPSC_E_UNSUPPORTED && strcmp(failure.code, XPI_DSF_ABSOLUTE_CURVE) == 0) {
        *form = self->report->forms[XPSC_ENCODING_VC];
        form->possible = false;
        return XPSC_OK;
    }
    if (status != XPSC_OK)
        return xpi_rethrow(&failure, err);
    *form = (xpi_dsf_form){.possible = true,
                           .points = self->polygon_points + summary.points_after,
                           .road_points = summary.points_after,
                           .bytes = self->options->packed ? summary.bytes_after : size,
                           .packed_bytes = self->options->packed ? size : 0,
                           .junction_bytes = summary.junction_bytes};
    return XPSC_OK;
}

static xpsc_status report_pool(const meter *self, const xpi_dsf_stored_pool *stored,
                               xpi_dsf_part part, xpsc_error *err)
{
    const uint8_t *starts[XPI_DSF_MAX_PLANES + 1];
    XPI_TRY(xpi_dsf_find_planes(self->tile, stored, starts, err));
    part.pool = (int32_t)stored->pool.index;
    part.points = stored->pool.count;
    XPI_TRY(self->options->on_part(self->options->user, &part, err));
    for (part.plane = 0; part.plane < (int32_t)stored->pool.planes; part.plane++) {
        part.mode = *starts[part.plane];
        part.bytes = (uint64_t)(starts[part.plane + 1] - starts[part.plane]);
        XPI_TRY(self->options->on_part(self->options->user, &part, err));
    }
    return XPSC_OK;
}

static xpsc_status report_parts(const meter *self, xpsc_error *err)
{
    const xpi_dsf_tile *tile = self->tile;
    xpi_dsf_part part = {"file", -1, -1, .bytes = XPI_DSF_HEADER_SIZE + XPI_DSF_DIGEST_SIZE};
    size_t pools[2] = {0, 0};
    XPI_TRY(self->options->on_part(self->options->user, &part, err));
    for (size_t index = 0; index < tile->atoms.count; index++) {
        const xpi_dsf_atom *atom = &tile->atoms.items[index];
        int width = atom->id == XPI_DSF_PO32 ? XPI_DSF_WIDE : XPI_DSF_NARROW;
        part.atom = atom->name;
        part.bytes = XPI_DSF_ATOM_HEADER_SIZE + (atom->nests ? 0 : (uint64_t)atom->size);
        if (pools[width] < tile->pools[width].count &&
            tile->pools[width].items[pools[width]].atom == atom)
            XPI_TRY(report_pool(self, &tile->pools[width].items[pools[width]++], part, err));
        else
            XPI_TRY(self->options->on_part(self->options->user, &part, err));
    }
    return XPSC_OK;
}

static xpsc_status measure(meter *self, xpsc_dsf_reader *reader, xpsc_error *err)
{
    xpi_dsf_counts counts;
    XPI_TRY(xpi_dsf_count_tile(self->tile, &counts, err));
    self->report->objects = counts.objects;
    self->report->patches = counts.patches;
    XPI_TRY(add_items(self, reader, err));
    XPI_TRY(measure_form(self, XPSC_ENCODING_VC, err));
    XPI_TRY(measure_form(self, XPSC_ENCODING_LEGACY, err));
    return self->options->on_part ? report_parts(self, err) : XPSC_OK;
}

xpsc_status xpi_dsf_costs(xpsc_source *source, const xpi_dsf_cost_options *options,
                          xpi_dsf_cost_report *report, xpsc_error *err)
{
    meter self = {.options = options, .report = report};
    xpsc_dsf_reader *reader;
    *report = (xpi_dsf_cost_report){0};
    XPI_TRY(xpi_dsf_raw_reader(source, self.options->read, &reader, err));
    self.tile = xpi_dsf_reader_tile(reader);
    self.curves.context = self.tile->context;
    self.curves.file = self.tile->name;
    xpsc_status status = measure(&self, reader, err);
    xpi_dsf_curves_free(&self.curves);
    xpsc_dsf_reader_free(reader);
    return status;
}
