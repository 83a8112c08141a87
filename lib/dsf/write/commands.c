/* A new tile's command stream: its state, its comments, objects and polygons. */
#include "base/context.h"
#include "dsf/write/writer.h"
#include <math.h>

xpsc_status xpi_dsf_check_commands(xpsc_dsf_writer *writer)
{
    if (writer->commands.bytes.count > xpi_limit(writer->context, XPSC_LIMIT_UNPACKED))
        return xpi_fail_limit(writer->context, XPSC_LIMIT_UNPACKED, writer->place, &writer->error);
    return xpi_emitter_status(&writer->commands, &writer->error);
}

void xpi_dsf_select(xpsc_dsf_writer *writer, xpsc_dsf_table table, uint32_t definition,
                    uint32_t pool)
{
    /* The pool comes first: DSFTool crashes on a long definition number before any pool. */
    xpi_emit_pool(&writer->commands, pool);
    xpi_dsf_order *order = &writer->order;
    if (writer->commands.definition == definition && order->choices.count &&
        order->choices.items[order->choices.count - 1].table == table)
        return;
    xpi_dsf_choice choice = {writer->commands.bytes.count, definition, (uint8_t)table, 0};
    xpi_emit_definition(&writer->commands, definition);
    choice.size = (uint8_t)(writer->commands.bytes.count - choice.start);
    if (XPI_PUSH(writer->context, order->choices, choice, NULL) != XPSC_OK)
        writer->commands.out_of_memory = true;
}

xpsc_status xpi_dsf_add_comment(xpsc_dsf_writer *writer, xpsc_text comment)
{
    if (comment.size > INT32_MAX)
        return xpi_dsf_too_large(writer, "shorten it", "a comment has more than 2 GiB");
    if (comment.size == XPI_DSF_SETTING_SIZE) {
        uint32_t type = xpi_load16((const uint8_t *)comment.data);
        if (type == XPI_DSF_SETTING_FILTER || type == XPI_DSF_SETTING_AGL)
            return xpi_dsf_refuse(writer, "use a filter item, or an object's `height`",
                                  "this comment would be read as a filter or a height mode");
    }
    xpi_emit_comment(&writer->commands, comment);
    return XPSC_OK;
}

/* A heading from 0 to just under 360. One that would round up to 360 rounds to 0 instead. */
static double wrap_heading(double heading)
{
    heading -= 360 * floor(heading / 360);
    return heading > 360 - 179.9 / UINT16_MAX ? heading - 360 : fmin(heading, 359.997);
}

xpsc_status xpi_dsf_add_object(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    static const xpi_dsf_plan plan = {
        .use = {XPI_USE_LON, XPI_USE_LAT, XPI_USE_HEADING, XPI_USE_HEIGHT}};
    xpsc_dsf_points point = item->points;
    bool raised = item->height == XPSC_DSF_MSL || item->height == XPSC_DSF_AGL;
    double values[XPI_DSF_MAX_PLANES];
    uint32_t words[XPI_DSF_MAX_PLANES], family;
    xpi_dsf_slot slot;

    if (point.count != 1 || raised != (point.planes == 4))
        return xpi_dsf_refuse(writer, "correct `points` or `height`",
                              "an object is one point, with four planes only if it is MSL or AGL");
    if (point.values && isfinite(point.values[2]) && !xpi_dsf_is_untouched(&point, 2, 2)) {
        memcpy(values, point.values, point.planes * sizeof *values);
        values[2] = wrap_heading(values[2]);
        point.values = values;
    }
    XPI_TRY(xpi_dsf_round(writer, &plan, &point, words, &family));
    XPI_TRY(xpi_dsf_store(writer, family, words, 1, &slot));

    if (raised && writer->agl != (item->height == XPSC_DSF_AGL)) {
        writer->agl = !writer->agl;
        xpi_emit_setting(&writer->commands, XPI_DSF_SETTING_AGL, writer->agl);
    }
    xpi_dsf_select(writer, item->table, item->definition, slot.pool);
    xpi_emit_objects(&writer->commands, slot.index, slot.index + 1);
    return XPSC_OK;
}

/* Text may list its definitions last. Until then, planes that lie by the points are controls. */
static xpsc_dsf_layout layout_of(const xpsc_dsf_item *item)
{
    const xpsc_dsf_points *points = &item->points;
    xpsc_dsf_layout layout = xpsc_dsf_polygon_layout(item->name, item->parameter, points->planes);
    if (layout.type != XPSC_DSF_UNKNOWN_POLYGON || !points->values || points->count == 0)
        return layout;

    const char *likely = item->parameter == XPI_DSF_TEXTURED ? "a.pol" : "a.fac";
    xpsc_dsf_layout guess =
        xpsc_dsf_polygon_layout(xpsc_text_of(likely), item->parameter, points->planes);
    for (size_t axis = 0; guess.control && axis < 2; axis++)
        if (!(fabs(points->values[guess.control + axis] - points->values[axis]) < 1))
            return layout;
    return guess;
}

static xpsc_status check_polygon(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    uint64_t total = 0;

    if (item->parameter > UINT16_MAX)
        return xpi_dsf_refuse(writer, "use 0 to 65535", "a polygon's parameter cannot be %" PRIu32,
                              item->parameter);
    if (item->winding_count > XPI_DSF_MAX_LIST || item->points.count > XPI_DSF_MAX_POOL_POINTS)
        return xpi_dsf_too_large(writer, "cut it into several polygons",
                                 "a polygon of %zu points in %zu windings is beyond the format's "
                                 "65535 and 255",
                                 item->points.count, item->winding_count);
    for (size_t i = 0; item->windings && i < item->winding_count; i++)
        total += item->windings[i];
    if (total != item->points.count)
        return xpi_dsf_refuse(writer, "correct `windings`",
                              "the windings have %" PRIu64 " points, but the polygon has %zu",
                              total, item->points.count);
    return XPSC_OK;
}

xpsc_status xpi_dsf_add_polygon(xpsc_dsf_writer *writer, const xpsc_dsf_item *item)
{
    xpsc_dsf_item polygon = *item;
    uint32_t only_winding = (uint32_t)item->points.count, family;
    xpi_dsf_plan plan = {0};
    xpi_dsf_slot slot;

    if (!item->windings) {
        polygon.windings = &only_winding;
        polygon.winding_count = item->points.count > 0;
    }
    XPI_TRY(check_polygon(writer, &polygon));
    if (item->points.values || !item->points.pool) {
        xpsc_dsf_layout layout = layout_of(item);
        plan = xpi_dsf_polygon_plan(&layout);
    }
    XPI_TRY(XPI_RESERVE(writer->context, writer->words,
                        item->points.count * item->points.planes + 1, &writer->error));
    XPI_TRY(xpi_dsf_round(writer, &plan, &item->points, writer->words.items, &family));
    XPI_TRY(xpi_dsf_store(writer, family, writer->words.items, item->points.count, &slot));
    xpi_dsf_select(writer, item->table, item->definition, slot.pool);
    xpi_emit_polygon(&writer->commands, item->parameter, slot.index, polygon.windings,
                     polygon.winding_count);
    return XPSC_OK;
}
