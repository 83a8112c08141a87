/* Printing a tile's objects, polygons, roads and terrain as DSFTool does. */
#include "dsf/text/print.h"
#include "base/context.h"
#include "dsf/reader.h"
#include "dsf/roads.h"
#include "dsf/text/billionths.h"
#include "io/source.h"

/* Room for a keyword and the fields of any line but a point's, which may have 255. */
#define LINE_ROOM (32 + 8 * (XPI_NUMBER_MAX + 1))

XPI_INLINE char *put_word(char *out, const char *word)
{
    size_t size = strlen(word);
    memcpy(out, word, size); /* NOLINT(bugprone-not-null-terminated-result): part of a line */
    return out + size;
}

static char *put_fixed(char *out, double value, unsigned decimals)
{
    *out = ' ';
    return xpi_format_fixed(out + 1, value, decimals);
}

static char *put_count(char *out, uint64_t value)
{
    *out = ' ';
    return xpi_put_whole(out + 1, value);
}

static void end_line(xpi_text_printer *printer, char *out)
{
    *out = '\n';
    xpi_sink_advance(printer->sink, out + 1);
}

static char *put_and_remember(xpi_text_memo *memo, uint64_t key, char *out, double value)
{
    char *end = xpi_put_billionths(out, value);

    if ((size_t)(end - out) <= sizeof memo->text) {
        memo->key = key;
        memo->size = (uint8_t)(end - out);
        memcpy(memo->text, out, sizeof memo->text);
    }
    return end;
}

XPI_INLINE char *put_remembered(xpi_text_memo *memos, char *out, double value)
{
    uint64_t key;

    memcpy(&key, &value, sizeof key);
    key = ~key;
    xpi_text_memo *memo = &memos[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - XPI_TEXT_MEMO_BITS)];
    if (memo->key != key)
        return put_and_remember(memo, key, out, value);
    memcpy(out, (const char *)memo + offsetof(xpi_text_memo, text), sizeof memo->text + 1);
    return out + memo->size;
}

XPI_INLINE char *put_values_of(xpi_text_memo *memos, char *out, const xpsc_dsf_scale *scales,
                               uint32_t bits, const uint32_t *raw, size_t planes)
{
    size_t plane = 0;

    for (; plane < 2 && plane < planes; plane++) {
        *out = ' ';
        out = xpi_put_billionths(out + 1, xpi_dsf_value(scales[plane], bits, raw[plane]));
    }
    for (; plane < planes; plane++) {
        *out = ' ';
        out = put_remembered(memos, out + 1, xpi_dsf_value(scales[plane], bits, raw[plane]));
    }
    return out;
}

XPI_INLINE char *put_values(xpi_text_printer *printer, char *out, const xpsc_dsf_points *points,
                            size_t index, size_t planes)
{
    const xpsc_dsf_pool *pool = xpi_dsf_pool_of(points, index);
    const uint32_t *raw = points->raw + index * points->planes;

    return pool->bits == 16 ? put_values_of(printer->memos, out, pool->scales, 16, raw, planes)
                            : put_values_of(printer->memos, out, pool->scales, 32, raw, planes);
}

XPI_INLINE void print_point(xpi_text_printer *printer, const char *keyword,
                            const xpsc_dsf_points *points, size_t index, size_t planes)
{
    char *out = xpi_sink_reserve(printer->sink, 32 + planes * (XPI_NUMBER_MAX + 1));
    end_line(printer, put_values(printer, put_word(out, keyword), points, index, planes));
}

/* Begin a line with its keyword and the item's definition. */
static char *begin_item(xpi_text_printer *printer, const char *keyword, const xpsc_dsf_item *item)
{
    return put_count(put_word(xpi_sink_reserve(printer->sink, LINE_ROOM), keyword),
                     printer->earlier_definitions[item->table] + item->definition);
}

static void announce_new(xpi_text_printer *printer, const xpsc_dsf_pool *pool)
{
    char *out = put_word(xpi_sink_reserve(printer->sink, LINE_ROOM), XPI_TEXT_MARK " use");

    end_line(printer, put_count(out, pool->index + (pool->bits == 32 ? printer->narrow_pools : 0)));
    printer->used[pool->bits == 32] = pool;
}

XPI_INLINE void announce(xpi_text_printer *printer, const xpsc_dsf_pool *pool)
{
    if (pool && printer->used[pool->bits == 32] != pool)
        announce_new(printer, pool);
}

typedef enum loss {
    LOST_OBJECT_PLANES,
    LOST_SHORT_ROADS,
    LOST_ODD_JUNCTIONS,
    LOST_ROAD_PLANES,
    LOST_COMMENTS,
    LOST_ATOMS,
    LOST_CONTROLS /* Only to DSFTool. */
} loss;

static bool is_first_loss(xpi_text_printer *printer, loss kind)
{
    bool first = !(printer->warned >> kind & 1);
    printer->warned |= 1u << kind;
    return first;
}

/* Warn once in a tile of each kind of loss. */
static xpsc_status warn_of_loss(xpi_text_printer *printer, const xpsc_dsf_item *item, loss kind)
{
    static const char *const names[] = {
        [LOST_OBJECT_PLANES] = "an object's planes after the third",
        [LOST_SHORT_ROADS] = "roads of one point",
        [LOST_ODD_JUNCTIONS] = "roads whose junction IDs are not whole numbers of 32 bits",
        [LOST_ROAD_PLANES] = "a road's planes after the fourth",
        [LOST_COMMENTS] = "the comments among a tile's commands",
        [LOST_ATOMS] = "unknown atoms",
    };

    if (!is_first_loss(printer, kind))
        return XPSC_OK;
    return xpi_warn(printer->context, printer->err,
                    xpi_at_offset(printer->name, item->offset, NULL), "not-in-text",
                    "keep the original tile, which has them",
                    "text cannot carry %s, so they are left out", names[kind]);
}

static xpsc_status print_object(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    static const char *const keywords[] = {"OBJECT", "OBJECT_MSL", "OBJECT_AGL"};
    bool raised = item->height != XPSC_DSF_ON_GROUND;

    if (item->points.planes > 4)
        XPI_TRY(warn_of_loss(printer, item, LOST_OBJECT_PLANES));
    announce(printer, item->points.pool);
    XPI_TRY(xpi_text_print_steps(printer, item, raised ? 4 : 3));
    char *out =
        put_values(printer, begin_item(printer, keywords[item->height], item), &item->points, 0, 2);
    for (size_t plane = raised ? 3 : 2; plane >= 2; plane--)
        out = put_fixed(out, xpi_dsf_point_value(&item->points, 0, plane),
                        xpi_text_decimals(XPSC_DSF_OBJECT, plane));
    end_line(printer, out);
    return XPSC_OK;
}

static xpsc_status print_polygon(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    size_t index = 0;

    announce(printer, item->points.pool);
    char *out = put_count(begin_item(printer, "BEGIN_POLYGON", item), item->parameter);
    end_line(printer, put_count(out, item->points.planes));
    for (size_t winding = 0; winding < item->winding_count; winding++) {
        xpi_put_string(printer->sink, "BEGIN_WINDING\n");
        for (size_t end = index + item->windings[winding]; index < end; index++)
            print_point(printer, "POLYGON_POINT", &item->points, index, item->points.planes);
        xpi_put_string(printer->sink, "END_WINDING\n");
    }
    XPI_TRY(xpi_text_print_steps(printer, item, item->points.planes));
    xpi_put_string(printer->sink, "END_POLYGON\n");
    return XPSC_OK;
}

/* The ID plane is seldom scaled. If it is, its values need not be exactly whole, or in range. */
static bool find_id(const xpsc_dsf_item *road, size_t index, uint32_t *id)
{
    *id = xpi_road_id(road, index);
    return fabs(xpi_dsf_point_value(&road->points, index, XPI_ROAD_ID) - *id) < 0.01;
}

static void end_junction_line(xpi_text_printer *printer, char *out, uint32_t id,
                              const xpsc_dsf_points *points, size_t index)
{
    end_line(printer, put_values(printer, put_count(out, id), points, index, 3));
}

static xpsc_status print_control(xpi_text_printer *printer, const xpsc_dsf_item *item, size_t index)
{
    print_point(printer, "CONTROL_POINT", &item->points, index, 3);
    if (!is_first_loss(printer, LOST_CONTROLS))
        return XPSC_OK;
    return xpi_warn(printer->context, printer->err,
                    xpi_at_offset(printer->name, item->offset, "CMDS"), "vc-in-text",
                    "for DSFTool, first migrate the tile to the legacy encoding",
                    "V/C roads are written with CONTROL_POINT lines, which DSFTool drops");
}

static xpsc_status print_road(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    const xpsc_dsf_points *points = &item->points;
    uint32_t first, last;

    if (points->count < 2)
        return warn_of_loss(printer, item, LOST_SHORT_ROADS);
    if (!find_id(item, 0, &first) || !find_id(item, points->count - 1, &last))
        return warn_of_loss(printer, item, LOST_ODD_JUNCTIONS);
    if (points->planes > XPI_ROAD_PLANES)
        XPI_TRY(warn_of_loss(printer, item, LOST_ROAD_PLANES));
    announce(printer, points->pool);
    end_junction_line(printer, put_count(begin_item(printer, "BEGIN_SEGMENT", item), item->subtype),
                      first, points, 0);
    for (size_t i = 1; i + 1 < points->count; i++) {
        if (xpi_dsf_point_value(points, i, XPI_ROAD_ID) == XPSC_DSF_CONTROL_ID)
            XPI_TRY(print_control(printer, item, i));
        else
            print_point(printer, "SHAPE_POINT", points, i, 3);
    }
    XPI_TRY(xpi_text_print_steps(printer, item, XPI_ROAD_PLANES));
    end_junction_line(printer, put_word(xpi_sink_reserve(printer->sink, LINE_ROOM), "END_SEGMENT"),
                      last, points, points->count - 1);
    return XPSC_OK;
}

static void end_patch(xpi_text_printer *printer)
{
    if (printer->in_patch)
        xpi_put_string(printer->sink, "END_PATCH\n");
    printer->in_patch = false;
}

static void print_patch(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    end_patch(printer);
    printer->in_patch = true;
    xpi_sink_advance(printer->sink, put_word(begin_item(printer, "BEGIN_PATCH", item), " "));
    xpi_text_put_float(printer->sink, item->lod_near);
    xpi_put_string(printer->sink, " ");
    xpi_text_put_float(printer->sink, item->lod_far);
    xpi_put_format(printer->sink, " %" PRIu32 " %zu\n", item->flags, item->points.planes);
}

static xpsc_status print_primitive(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    char *out = put_word(xpi_sink_reserve(printer->sink, LINE_ROOM), "BEGIN_PRIMITIVE");

    end_line(printer, put_count(out, item->primitive));
    for (size_t i = 0; i < item->points.count; i++) {
        announce(printer, xpi_dsf_pool_of(&item->points, i));
        print_point(printer, "PATCH_VERTEX", &item->points, i, item->points.planes);
    }
    XPI_TRY(xpi_text_print_steps(printer, item, item->points.planes));
    xpi_put_string(printer->sink, "END_PRIMITIVE\n");
    return XPSC_OK;
}

static void print_filter(xpi_text_printer *printer, int64_t filter)
{
    printer->filtered = filter != -1;
    xpi_put_format(printer->sink, "FILTER %" PRId64 "\n",
                   filter < 0 ? filter : filter + printer->earlier_filters);
}

static xpsc_status print_item(xpi_text_printer *printer, const xpsc_dsf_item *item)
{
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
    case XPSC_DSF_DEFINITION:
        return xpi_text_print_strings(printer, item);
    case XPSC_DSF_RASTER:
        return xpi_text_print_raster(printer, item);
    case XPSC_DSF_FILTER:
        print_filter(printer, item->filter);
        break;
    case XPSC_DSF_OBJECT:
        return print_object(printer, item);
    case XPSC_DSF_POLYGON:
        return print_polygon(printer, item);
    case XPSC_DSF_ROAD:
        return print_road(printer, item);
    case XPSC_DSF_PATCH:
        print_patch(printer, item);
        break;
    case XPSC_DSF_PRIMITIVE:
        return print_primitive(printer, item);
    case XPSC_DSF_COMMENT:
        return warn_of_loss(printer, item, LOST_COMMENTS);
    case XPSC_DSF_ATOM:
        return warn_of_loss(printer, item, LOST_ATOMS);
    }
    return XPSC_OK;
}

static xpsc_status print_items(xpi_text_printer *printer)
{
    const xpsc_dsf_item *item;
    xpsc_status status;

    printer->used[0] = printer->used[1] = NULL;
    printer->warned &= 1u << LOST_CONTROLS;
    printer->earlier_filters = printer->filters;
    memcpy(printer->earlier_definitions, printer->definitions, sizeof printer->definitions);
    if (printer->filtered)
        print_filter(printer, -1);

    xpi_text_print_settings(printer);
    while ((status = xpsc_dsf_next(printer->reader, &item, printer->err)) == XPSC_OK) {
        XPI_TRY(print_item(printer, item));
        XPI_TRY(xpi_sink_status(printer->sink, printer->err));
    }
    if (status != XPSC_END)
        return status;
    end_patch(printer);
    xpi_put_string(printer->sink, "# Result code: 0\n");
    return xpi_sink_status(printer->sink, printer->err);
}

static xpsc_status print_tile(xpi_text_printer *printer, xpsc_source *source, bool several)
{
    printer->name = xpsc_source_name(source);
    if (several) {
        xpi_put_string(printer->sink, "# file: ");
        xpi_put_escaped(printer->sink, xpsc_text_of(printer->name), XPSC_ESCAPE_TERMINAL);
        xpi_put_string(printer->sink, "\n");
    }
    XPI_TRY(xpi_dsf_raw_reader(source, printer->options.read, &printer->reader, printer->err));
    xpsc_status status = print_items(printer);
    xpsc_dsf_reader_free(printer->reader);
    return status;
}

static xpsc_status print_tiles(xpi_text_printer *printer, xpsc_source *const *sources, size_t count)
{
    printer->memos =
        xpi_alloc_zeroed(printer->context, 1 << XPI_TEXT_MEMO_BITS, sizeof *printer->memos);
    if (!printer->memos)
        return xpi_fail_memory(printer->err);
    xpi_put_format(printer->sink, "I\n800 written by xpsc %s\nDSF2TEXT\n\n", xpsc_version());
    for (size_t i = 0; i < count; i++)
        XPI_TRY(print_tile(printer, sources[i], count > 1));
    for (size_t i = 0; i < printer->side_files.count; i++)
        XPI_TRY(xpsc_sink_commit(printer->side_files.items[i], printer->err));
    return XPSC_OK;
}

xpsc_status xpsc_dsf_to_text(xpsc_source *const *sources, size_t count, xpsc_sink *sink,
                             const xpsc_dsf_to_text_options *options, xpsc_error *err)
{
    XPI_NEED(sink && (sources || count == 0), err);
    for (size_t i = 0; i < count; i++)
        XPI_NEED(sources[i], err);
    xpsc_error failure = {0};
    xpi_text_printer printer = {
        .context = count ? xpi_source_context(sources[0]) : xpi_sink_context(sink),
        .sink = sink,
        .err = &failure,
        .divisions = XPI_TEXT_DIVISIONS,
    };

    XPI_TRY(xpi_sized_read(&printer.options, sizeof printer.options, options, err));
    xpsc_status status = print_tiles(&printer, sources, count);
    for (size_t i = 0; i < printer.side_files.count; i++)
        xpsc_sink_free(printer.side_files.items[i]);
    xpi_free(printer.context, printer.side_files.items);
    xpi_free(printer.context, printer.line.items);
    xpi_free(printer.context, printer.memos);
    xpi_free(printer.context, printer.steps.items);
    xpi_text_set_free(printer.context, &printer.side_names);
    return xpi_sink_outcome(sink, status, &failure, err);
}
