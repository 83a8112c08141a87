/*
 * A new tile's roads. Those that come as doubles are rounded last and all in one range, so that a
 * junction has the same position in each of its roads, however far some control lies.
 */
#include "dsf/roads.h"
#include "base/number.h"
#include "dsf/write/writer.h"
#include "geom/vector.h"

/* The longest range of one command. */
#define LONGEST_CHAIN 65535

/* Every whole metre and level is exact in this range. */
static const xpsc_dsf_scale elevation_scale = {65535, -32768};

static xpsc_status check_point(xpsc_dsf_writer *writer, const double *point, bool is_end)
{
    double id = point[XPI_ROAD_ID];
    uint32_t raw;

    /* A control may lie outside the tile, so only the ends count towards its bounds. */
    XPI_TRY(xpi_dsf_admit(writer, point, XPI_ROAD_PLANES, is_end ? 0 : 360));
    if (id < 0 || id > UINT32_MAX || id != floor(id))
        return xpi_dsf_refuse(writer, "number junctions from 1", "%s is not a junction ID",
                              xpi_number(id, 3).text);
    if (!xpi_dsf_quantise(elevation_scale, 32, point[XPI_ROAD_ELEVATION], &raw))
        return xpi_dsf_refuse(writer, "use -32768 to 32767", "a road's elevation cannot be %s",
                              xpi_number(point[XPI_ROAD_ELEVATION], 3).text);
    return XPSC_OK;
}

/* Gives false if a scale does not reach its value. */
static bool round_point(const xpsc_dsf_pool *format, const double *values, uint32_t *words)
{
    for (size_t plane = 0; plane < format->planes; plane++)
        if (!xpi_dsf_quantise(format->scales[plane], 32, values[plane], &words[plane]))
            return false;
    return true;
}

static void note_errors(xpsc_dsf_writer *writer, const xpsc_dsf_scale *scales, const double *values,
                        const uint32_t *words)
{
    double stored[3];
    for (size_t plane = 0; plane < 3; plane++)
        stored[plane] = xpi_dsf_value(scales[plane], 32, words[plane]);
    xpi_dsf_note_move(writer, (xpsc_point){values[0], values[1]},
                      (xpsc_point){stored[0], stored[1]});
    xpi_dsf_note_error(writer, XPI_USE_HEIGHT, stored[2] - values[2]);
}

/* In a very fine range several integers have one value, so an unedited one is not rounded again. */
static bool round_edits(const xpsc_dsf_points *points, size_t first, uint32_t *words)
{
    for (size_t plane = 0, at = first; plane < points->planes; plane++, at++) {
        if (xpi_dsf_is_untouched(points, at, plane))
            words[plane] = points->raw[at];
        else if (!xpi_dsf_quantise(points->pool->scales[plane], 32, points->values[at],
                                   &words[plane]))
            return false;
    }
    return true;
}

/* Round a road into the pool that it names. `*words` is NULL if that cannot hold it. */
static xpsc_status round_in_own_pool(xpsc_dsf_writer *writer, const xpsc_dsf_points *points,
                                     const uint32_t **words)
{
    size_t planes = points->planes;

    *words = points->values ? NULL : points->raw;
    if (!points->values || !points->pool)
        return XPSC_OK;
    XPI_TRY(XPI_RESERVE(writer->context, writer->words, points->count * planes, &writer->error));
    for (size_t at = 0; at < points->count * planes; at += planes) {
        const double *values = points->values + at;
        uint32_t *rounded = writer->words.items + at;
        if (!round_edits(points, at, rounded) ||
            xpi_dsf_value(points->pool->scales[XPI_ROAD_ID], 32, rounded[XPI_ROAD_ID]) !=
                values[XPI_ROAD_ID])
            return XPSC_OK;
    }
    for (size_t at = 0; at < points->count * planes; at += planes)
        note_errors(writer, points->pool->scales, points->values + at, writer->words.items + at);
    *words = writer->words.items;
    return XPSC_OK;
}

static xpsc_status store_doubles(xpsc_dsf_writer *writer, const double *values, size_t count,
                                 xpi_dsf_slot *first)
{
    size_t size = count * XPI_ROAD_PLANES;

    for (size_t i = 0; i < count; i++)
        XPI_TRY(check_point(writer, values + i * XPI_ROAD_PLANES, i == 0 || i + 1 == count));
    if (writer->road_family == XPI_DSF_NONE) {
        xpi_dsf_family family = {{NULL, XPI_ROAD_PLANES, 32, 0, 0}, XPI_DSF_NONE};
        XPI_TRY(XPI_PUSH(writer->context, writer->families.all, family, &writer->error));
        writer->road_family = (uint32_t)writer->families.all.count - 1;
    }
    XPI_TRY(xpi_dsf_room(writer, writer->road_family, count, first));
    xpi_dsf_new_pool *pool = &writer->pools[1].items[first->pool];
    XPI_TRY(XPI_RESERVE(writer->context, pool->values, pool->values.count + size, &writer->error));
    memcpy(pool->values.items + pool->values.count, values, size * sizeof *values);
    pool->values.count += size;
    return XPSC_OK;
}

static void put_chain(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, xpi_dsf_slot first,
                      size_t count)
{
    uint32_t end = first.index + (uint32_t)count;

    xpi_dsf_select(writer, item->table, item->definition, first.pool);
    xpi_emit_subtype(&writer->commands, item->subtype);
    if (!xpi_emitter_reaches(&writer->commands, first.index, end))
        xpi_emit_junction_offset(&writer->commands, end > UINT16_MAX ? first.index : 0);
    xpi_emit_road_range(&writer->commands, first.index, end);
}

static xpsc_status ask_for_id(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, size_t point,
                              xpi_dsf_slot slot)
{
    if (xpi_dsf_point_value(&item->points, point, XPI_ROAD_ID) != 0)
        return XPSC_OK;
    return XPI_PUSH(writer->context, writer->unnumbered, slot, &writer->error);
}

/* The last point of the piece that starts at `start`: the road's end, or a vertex to cut it at. */
static xpsc_status piece_end(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, size_t start,
                             size_t *last)
{
    *last = item->points.count - 1;
    if (*last - start < LONGEST_CHAIN)
        return XPSC_OK;
    for (*last = start + LONGEST_CHAIN - 1; *last > start + LONGEST_CHAIN / 2; --*last)
        if (!xpi_road_is_control(xpi_road_role_of(item, *last)))
            return XPSC_OK;
    return xpi_dsf_refuse(writer, "put at most two controls between vertices",
                          "a long road has no vertex to be cut at");
}

xpsc_status xpi_dsf_add_road(xpsc_dsf_writer *writer, const xpsc_dsf_item *item, bool number_ends)
{
    const xpsc_dsf_points *points = &item->points;
    const uint32_t *words;
    uint32_t family = 0;

    if (item->subtype > UINT8_MAX)
        return xpi_dsf_refuse(writer, "use 0 to 255", "a road's subtype cannot be %" PRIu32,
                              item->subtype);
    if (points->count < (points->values && !points->raw ? 2 : 1))
        return xpi_dsf_refuse(writer, "add points, or leave it out", "a road needs two ends");
    XPI_TRY(round_in_own_pool(writer, points, &words));
    if (words)
        XPI_TRY(xpi_dsf_family_of(writer, points->pool, &family));
    else if (!points->values || points->planes != XPI_ROAD_PLANES)
        return xpi_dsf_refuse(writer, "give longitude, latitude, elevation and junction ID",
                              "a new road has 4 planes, not %zu", points->planes);

    size_t start = 0, last;
    do {
        xpi_dsf_slot slot;
        XPI_TRY(piece_end(writer, item, start, &last));
        size_t count = last - start + 1, at = start * points->planes;
        XPI_TRY(words ? xpi_dsf_store(writer, family, words + at, count, &slot)
                      : store_doubles(writer, points->values + at, count, &slot));
        put_chain(writer, item, slot, count);
        if (number_ends || start > 0)
            XPI_TRY(ask_for_id(writer, item, start, slot));
        slot.index += (uint32_t)count - 1;
        if (number_ends || last + 1 < points->count)
            XPI_TRY(ask_for_id(writer, item, last, slot));
        start = last;
    } while (last + 1 < points->count);
    return XPSC_OK;
}

/* These sizes divide 2^32 - 1, so that whole degrees, the tile's edges, are exact. */
static xpsc_dsf_scale degree_range(double low, double high)
{
    static const float sizes[] = {1, 3, 5, 15, 51, 255, 771};
    size_t i = 0;
    while (i + 1 < XPI_COUNT_OF(sizes) && floor(low) + sizes[i] < high)
        i++;
    return (xpsc_dsf_scale){sizes[i], (float)floor(low)};
}

/* The scales of roads already in the tile if they will do, so that new roads meet them exactly. */
static void choose_scales(const xpsc_dsf_writer *writer, xpsc_dsf_scale *scales)
{
    xpsc_box box = xpi_box_empty();
    uint32_t words[XPI_ROAD_PLANES];

    for (size_t i = 0; i < writer->pools[1].count; i++) {
        const xpi_dsf_new_pool *pool = &writer->pools[1].items[i];
        for (size_t at = 0; at < pool->values.count; at += XPI_ROAD_PLANES)
            box =
                xpi_box_with(box, (xpsc_point){pool->values.items[at], pool->values.items[at + 1]});
    }
    const double low[2] = {box.min.x, box.min.y}, high[2] = {box.max.x, box.max.y};
    scales[XPI_ROAD_LON] = degree_range(low[0], high[0]);
    scales[XPI_ROAD_LAT] = degree_range(low[1], high[1]);
    scales[XPI_ROAD_ELEVATION] = elevation_scale;
    scales[XPI_ROAD_ID] = (xpsc_dsf_scale){0, 0};

    for (size_t i = 0; i < writer->families.all.count; i++) {
        xpsc_dsf_pool plan = writer->families.all.items[i].format;
        plan.planes = 2;
        if (plan.bits == 32 && plan.scales && plan.scales[0].scale != 0 &&
            plan.scales[1].scale != 0 && round_point(&plan, low, words) &&
            round_point(&plan, high, words)) {
            memcpy(scales, plan.scales, 2 * sizeof *scales);
            return;
        }
    }
}

static xpsc_status round_doubles(xpsc_dsf_writer *writer)
{
    xpsc_dsf_pool *format = &writer->families.all.items[writer->road_family].format;
    xpsc_dsf_scale *scales =
        xpi_arena_alloc(writer->context, &writer->arena, XPI_ROAD_PLANES, sizeof *scales);

    if (!scales)
        return xpi_fail_memory(&writer->error);
    choose_scales(writer, scales);
    format->scales = scales;
    for (size_t i = 0; i < writer->pools[1].count; i++) {
        xpi_dsf_new_pool *pool = &writer->pools[1].items[i];
        if (pool->family != writer->road_family)
            continue;
        XPI_TRY(XPI_RESERVE(writer->context, pool->words, pool->values.count, &writer->error));
        for (size_t at = 0; at < pool->values.count; at += XPI_ROAD_PLANES) {
            round_point(format, pool->values.items + at, pool->words.items + at);
            note_errors(writer, scales, pool->values.items + at, pool->words.items + at);
        }
        pool->words.count = pool->values.count;
    }
    return XPSC_OK;
}

typedef struct junction {
    xpsc_point at;
    uint32_t id;
} junction;

typedef struct numbering {
    xpsc_dsf_writer *writer;
    xpi_text_set positions;
    XPI_ARRAY(uint32_t) ids; /* For each position. */
    uint32_t highest;
} numbering;

/* Set `point->id` to that of the first junction at its position, which may be a new one. */
static xpsc_status meet(numbering *numbers, junction *point)
{
    xpsc_dsf_writer *writer = numbers->writer;
    xpsc_text key = {(const char *)&point->at, sizeof point->at};
    uint32_t found;

    XPI_TRY(xpi_text_set_add(writer->context, &numbers->positions, key, &found, &writer->error));
    if (found == numbers->ids.count)
        XPI_TRY(XPI_PUSH(writer->context, numbers->ids, point->id ? point->id : ++numbers->highest,
                         &writer->error));
    point->id = numbers->ids.items[found];
    return XPSC_OK;
}

static uint32_t *stored_point(xpsc_dsf_writer *writer, xpi_dsf_slot slot,
                              const xpsc_dsf_scale **scales, junction *point)
{
    const xpi_dsf_new_pool *pool = &writer->pools[1].items[slot.pool];
    const xpsc_dsf_pool *format = &writer->families.all.items[pool->family].format;
    uint32_t *words = pool->words.items + (size_t)slot.index * format->planes;
    xpsc_dsf_item road = {.points = {1, format->planes, .raw = words, .pool = format}};
    uint32_t id = xpi_road_id(&road, 0);

    *scales = format->scales;
    point->at.x = xpi_dsf_value(format->scales[XPI_ROAD_LON], 32, words[XPI_ROAD_LON]);
    point->at.y = xpi_dsf_value(format->scales[XPI_ROAD_LAT], 32, words[XPI_ROAD_LAT]);
    point->id = xpi_road_is_junction(id) ? id : 0;
    return words;
}

static xpsc_status number_junctions(numbering *numbers)
{
    xpsc_dsf_writer *writer = numbers->writer;
    const xpsc_dsf_scale *scales;
    junction point;

    for (xpi_dsf_slot slot = {0, 0}; slot.pool < writer->pools[1].count; slot.pool++) {
        for (slot.index = 0; slot.index < writer->pools[1].items[slot.pool].count; slot.index++) {
            stored_point(writer, slot, &scales, &point);
            if (point.id > numbers->highest)
                numbers->highest = point.id;
            if (point.id)
                XPI_TRY(meet(numbers, &point));
        }
    }
    for (size_t i = 0; i < writer->unnumbered.count; i++) {
        uint32_t *words = stored_point(writer, writer->unnumbered.items[i], &scales, &point);
        XPI_TRY(meet(numbers, &point));
        if (point.id == XPSC_DSF_CONTROL_ID ||
            !xpi_dsf_quantise(scales[XPI_ROAD_ID], 32, point.id, &words[XPI_ROAD_ID]))
            return xpi_dsf_too_large(writer, "number junctions from 1, without gaps",
                                     "no junction ID is left for a new junction");
    }
    return XPSC_OK;
}

xpsc_status xpi_dsf_finish_roads(xpsc_dsf_writer *writer)
{
    numbering numbers = {.writer = writer};

    if (writer->road_family != XPI_DSF_NONE)
        XPI_TRY(round_doubles(writer));
    if (writer->unnumbered.count == 0)
        return XPSC_OK;
    xpsc_status status = number_junctions(&numbers);
    xpi_text_set_free(writer->context, &numbers.positions);
    xpi_free(writer->context, numbers.ids.items);
    return status;
}
