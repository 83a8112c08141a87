/* The keywords of DSFTool's text, and the lines that make objects, polygons, roads and terrain. */
#include "base/context.h"
#include "dsf/properties.h"
#include "dsf/text/parse.h"

/* The variants of a road's lines. */
enum {
    PLAIN,
    CURVED, /* From a pool of seven planes: three more numbers, which no writer can use. */
    CONTROL
};

static void begin(xpi_text_parser *parser, xpsc_dsf_kind kind, xpi_text_block block, size_t planes)
{
    parser->item = (xpsc_dsf_item){.size = sizeof parser->item, .kind = kind};
    parser->item.points.planes = planes;
    parser->block = block;
    parser->block_line = parser->lines.number;
}

static xpsc_status read_definition(xpi_text_parser *parser)
{
    return xpi_text_integer(parser, "a definition", UINT32_MAX, &parser->item.definition);
}

/* Make room for the item's next point. */
static xpsc_status add_point(xpi_text_parser *parser, double **point)
{
    xpi_grids *grids = &parser->grids;
    size_t planes = parser->item.points.planes;

    if (XPI_UNLIKELY(parser->item.points.count++ >= parser->context->limits[XPSC_LIMIT_CHAIN]))
        return xpi_fail_limit(parser->context, XPSC_LIMIT_CHAIN,
                              xpi_text_place(parser, parser->line), parser->err);
    XPI_TRY(XPI_RESERVE(parser->context, grids->values, grids->values.count + planes, parser->err));
    *point = grids->values.items + grids->values.count;
    grids->values.count += planes;
    return XPSC_OK;
}

static xpsc_status warn_of_empty(xpi_text_parser *parser, const char *what)
{
    return xpi_warn(parser->context, parser->err, xpi_text_place(parser, parser->line),
                    "empty-item", "add its points, or remove it",
                    "this %s has no points, and is left out", what);
}

static xpsc_status finish(xpi_text_parser *parser)
{
    parser->block = XPI_BLOCK_NONE;
    XPI_TRY(xpi_text_end(parser));
    if (parser->item.points.count == 0 && (!parser->from_tile || parser->item.points.planes == 0))
        return warn_of_empty(parser, "item");
    XPI_TRY(xpi_grids_take(parser->context, &parser->grids, &parser->item, parser->err));
    return xpi_text_emit(parser, &parser->item, parser->block_line);
}

static xpsc_status parse_filter(xpi_text_parser *parser)
{
    double filter;

    XPI_TRY(xpi_text_numbers(parser, &filter, 1));
    if (!(filter >= INT32_MIN && filter <= INT32_MAX) || filter != (int32_t)filter)
        return xpi_fail(parser->err, XPSC_E_DATA, xpi_text_place(parser, parser->line),
                        "bad-number", "correct the number", "FILTER takes %s",
                        parser->keyword->fields);
    begin(parser, XPSC_DSF_FILTER, XPI_BLOCK_NONE, 0);
    parser->item.filter = (int32_t)filter;
    return xpi_text_emit(parser, &parser->item, parser->block_line);
}

static xpsc_status parse_object(xpi_text_parser *parser)
{
    double values[4], *point;
    xpsc_dsf_item object = {.size = sizeof object,
                            .kind = XPSC_DSF_OBJECT,
                            .height = (xpsc_dsf_height)parser->keyword->variant};
    size_t planes = object.height == XPSC_DSF_ON_GROUND ? 3 : 4;

    XPI_TRY(xpi_text_integer(parser, "a definition", UINT32_MAX, &object.definition));
    XPI_TRY(xpi_text_numbers(parser, values, 2));
    XPI_TRY(xpi_text_numbers(parser, &values[3], planes - 3));
    XPI_TRY(xpi_text_numbers(parser, &values[2], 1));
    /* Inside another item, the grids are in use. */
    if (parser->block != XPI_BLOCK_NONE) {
        object.points = (xpsc_dsf_points){.count = 1, .planes = planes, .values = values};
        return xpi_text_emit(parser, &object, parser->lines.number);
    }
    begin(parser, XPSC_DSF_OBJECT, XPI_BLOCK_NONE, planes);
    parser->item.height = object.height;
    parser->item.definition = object.definition;
    XPI_TRY(add_point(parser, &point));
    memcpy(point, values, planes * sizeof *values);
    return finish(parser);
}

static xpsc_status read_planes(xpi_text_parser *parser)
{
    uint32_t planes;

    XPI_TRY(xpi_text_integer(parser, "the number of planes", XPI_DSF_MAX_PLANES, &planes));
    if (planes < 2)
        return xpi_fail(parser->err, XPSC_E_DATA, xpi_text_place(parser, parser->line),
                        "bad-number", "give the number of values on each point's line",
                        "a point has at least 2 planes, not %" PRIu32, planes);
    parser->item.points.planes = planes;
    return XPSC_OK;
}

static xpsc_status begin_polygon(xpi_text_parser *parser)
{
    begin(parser, XPSC_DSF_POLYGON, XPI_BLOCK_POLYGON, 0);
    parser->windings.count = 0;
    XPI_TRY(read_definition(parser));
    xpsc_text rest = parser->rest;
    bool wraps = xpsc_text_is(xpi_text_word(&rest), "-1");
    xpsc_status status =
        xpi_text_integer(parser, "the parameter", UINT16_MAX, &parser->item.parameter);
    if (wraps) {
        parser->item.parameter = UINT16_MAX;
        status = xpi_text_excuse(parser, status, "it is taken as 65535");
    }
    XPI_TRY(status);
    return xpi_text_at_end(parser) ? XPSC_OK : read_planes(parser);
}

static xpsc_status begin_winding(xpi_text_parser *parser)
{
    parser->block = XPI_BLOCK_WINDING;
    parser->winding_start = parser->item.points.count;
    return XPSC_OK;
}

/* Where BEGIN_POLYGON does not give the number of planes, the first point does. */
static size_t count_planes(xpsc_text rest)
{
    size_t planes = 0;
    for (xpsc_text word = xpi_text_word(&rest); word.size && *word.data != '#';
         word = xpi_text_word(&rest))
        planes += planes < XPI_DSF_MAX_PLANES;
    return planes < 2 ? 2 : planes;
}

static xpsc_status parse_point(xpi_text_parser *parser)
{
    double *point;

    if (XPI_UNLIKELY(parser->item.points.planes == 0))
        parser->item.points.planes = count_planes(parser->rest);
    XPI_TRY(add_point(parser, &point));
    return xpi_text_numbers(parser, point, parser->item.points.planes);
}

static xpsc_status end_winding(xpi_text_parser *parser)
{
    size_t count = parser->item.points.count - parser->winding_start;

    parser->block = XPI_BLOCK_POLYGON;
    if (count == 0 && !parser->from_tile)
        return warn_of_empty(parser, "winding");
    return XPI_PUSH(parser->context, parser->windings, (uint32_t)count, parser->err);
}

static xpsc_status end_polygon(xpi_text_parser *parser)
{
    parser->item.windings = parser->windings.items;
    parser->item.winding_count = parser->windings.count;
    return finish(parser);
}

static xpsc_status read_road_point(xpi_text_parser *parser, double id)
{
    double *point, dropped[3];

    XPI_TRY(add_point(parser, &point));
    point[XPI_ROAD_ID] = id;
    XPI_TRY(xpi_text_numbers(parser, point, 3));
    if (parser->keyword->variant != CURVED)
        return XPSC_OK;
    XPI_TRY(xpi_text_numbers(parser, dropped, 3));
    if (parser->curves_dropped)
        return XPSC_OK;
    parser->curves_dropped = true;
    return xpi_warn(
        parser->context, parser->err, xpi_text_place(parser, parser->line), "not-in-text",
        "keep the original tile, which has them",
        "_CURVED lines do not carry all of a 7-plane road's handles, so they are left out");
}

static xpsc_status read_junction(xpi_text_parser *parser)
{
    uint32_t id;

    if (!xpi_text_at_end(parser) && *parser->rest.data == '-')
        return xpi_fail(
            parser->err, XPSC_E_DATA, xpi_text_place(parser, parser->rest.data), "bad-number",
            "number junctions from 1; if DSFTool printed this, convert the tile with xpsc",
            "the junction ID is negative, which is how DSFTool misprints a V/C control");
    XPI_TRY(xpi_text_integer(parser, "a junction ID", UINT32_MAX, &id));
    if (id == 0 && !parser->from_tile)
        XPI_TRY(xpi_warn(parser->context, parser->err, xpi_text_place(parser, parser->line),
                         "no-junction", "number junctions from 1",
                         "the road ends on ID 0, which is not a junction"));
    return read_road_point(parser, id);
}

static xpsc_status begin_segment(xpi_text_parser *parser)
{
    begin(parser, XPSC_DSF_ROAD, XPI_BLOCK_SEGMENT, XPI_ROAD_PLANES);
    XPI_TRY(read_definition(parser));
    XPI_TRY(xpi_text_integer(parser, "a subtype", UINT8_MAX, &parser->item.subtype));
    return read_junction(parser);
}

static xpsc_status parse_shape_point(xpi_text_parser *parser)
{
    return read_road_point(parser, parser->keyword->variant == CONTROL ? XPSC_DSF_CONTROL_ID : 0);
}

static xpsc_status check_controls(xpi_text_parser *parser)
{
    const double *ids = parser->grids.values.items + XPI_ROAD_ID;
    size_t last = parser->item.points.count - 1, run = 0;

    for (size_t i = 1; i <= last; i++) {
        if (i < last && ids[i * XPI_ROAD_PLANES] == XPSC_DSF_CONTROL_ID) {
            run++;
        } else if (run == 0 || run == 2) {
            run = 0;
        } else {
            return xpi_fail(parser->err, XPSC_E_DATA,
                            xpi_at_line(parser->name, parser->block_line, 1), "vc-control-count",
                            "put 0 or 2 CONTROL_POINT lines between vertices",
                            "this road has %zu control%s in a row", run, run == 1 ? "" : "s");
        }
    }
    return XPSC_OK;
}

static xpsc_status end_segment(xpi_text_parser *parser)
{
    XPI_TRY(read_junction(parser));
    XPI_TRY(check_controls(parser));
    /* Only a road so long that it must be cut needs this, and then no level 1 is cut at. */
    parser->item.draped = true;
    return finish(parser);
}

static xpsc_status begin_patch(xpi_text_parser *parser)
{
    xpsc_dsf_item *patch = &parser->item;

    XPI_TRY(xpi_text_check_patch(parser, false));
    begin(parser, XPSC_DSF_PATCH, XPI_BLOCK_NONE, 0);
    XPI_TRY(read_definition(parser));
    XPI_TRY(xpi_text_float(parser, &patch->lod_near));
    XPI_TRY(xpi_text_float(parser, &patch->lod_far));
    XPI_TRY(xpi_text_integer(parser, "the flags field", UINT8_MAX, &patch->flags));
    XPI_TRY(read_planes(parser));
    parser->patch_line = parser->block_line;
    parser->patch_planes = patch->points.planes;
    return xpi_text_emit(parser, patch, parser->block_line);
}

static xpsc_status end_patch(xpi_text_parser *parser)
{
    XPI_TRY(xpi_text_check_patch(parser, true));
    parser->patch_line = 0;
    return XPSC_OK;
}

static xpsc_status begin_primitive(xpi_text_parser *parser)
{
    uint32_t primitive;

    XPI_TRY(xpi_text_check_patch(parser, true));
    begin(parser, XPSC_DSF_PRIMITIVE, XPI_BLOCK_PRIMITIVE, parser->patch_planes);
    XPI_TRY(xpi_text_integer(parser, "the kind of primitive", XPSC_DSF_FAN, &primitive));
    parser->item.primitive = (xpsc_dsf_primitive)primitive;
    return XPSC_OK;
}

static xpsc_status parse_vertex(xpi_text_parser *parser)
{
    XPI_TRY(parse_point(parser));
    return XPI_PUSH(parser->context, parser->grids.vertex_grids, parser->grids.announced[0],
                    parser->err);
}

#define KEYWORD(name, block, variant, parse, fields)                                               \
    {                                                                                              \
        name, sizeof(name) - 1, XPI_BLOCK_##block, variant, parse, fields                          \
    }

#define POSITION "longitude, latitude"

/* The most frequent come first. */
static const xpi_text_keyword keywords[] = {
    KEYWORD("PATCH_VERTEX", PRIMITIVE, XPI_TEXT_COUNTED, parse_vertex,
            "one number for each of the patch's planes"),
    KEYWORD("POLYGON_POINT", WINDING, XPI_TEXT_COUNTED, parse_point,
            "one number for each of the polygon's planes"),
    KEYWORD("SHAPE_POINT", SEGMENT, PLAIN, parse_shape_point, POSITION ", elevation"),
    KEYWORD("BEGIN_SEGMENT", NONE, PLAIN, begin_segment,
            "definition, subtype, junction ID, " POSITION ", elevation"),
    KEYWORD("END_SEGMENT", SEGMENT, PLAIN, end_segment, "junction ID, " POSITION ", elevation"),
    KEYWORD("BEGIN_WINDING", POLYGON, 0, begin_winding, "nothing"),
    KEYWORD("END_WINDING", WINDING, 0, end_winding, "nothing"),
    KEYWORD("BEGIN_POLYGON", NONE, 0, begin_polygon, "definition, parameter, planes"),
    KEYWORD("END_POLYGON", POLYGON, 0, end_polygon, "nothing"),
    KEYWORD("BEGIN_PRIMITIVE", NONE, 0, begin_primitive, "0 (triangles), 1 (strip) or 2 (fan)"),
    KEYWORD("END_PRIMITIVE", PRIMITIVE, 0, finish, "nothing"),
    KEYWORD("OBJECT", ANY, XPSC_DSF_ON_GROUND, parse_object, "definition, " POSITION ", heading"),
    KEYWORD("OBJECT_MSL", ANY, XPSC_DSF_MSL, parse_object,
            "definition, " POSITION ", height, heading"),
    KEYWORD("OBJECT_AGL", ANY, XPSC_DSF_AGL, parse_object,
            "definition, " POSITION ", height, heading"),
    KEYWORD("CONTROL_POINT", SEGMENT, CONTROL, parse_shape_point, POSITION ", elevation"),
    KEYWORD("BEGIN_PATCH", NONE, 0, begin_patch, "definition, near LOD, far LOD, flags, planes"),
    KEYWORD("END_PATCH", NONE, 0, end_patch, "nothing"),
    KEYWORD("FILTER", NONE, 0, parse_filter,
            "the number of a " XPI_DSF_FILTER_NAME " property, or -1"),
    KEYWORD("PROPERTY", ANY, 0, xpi_text_property, "a name and a value"),
    KEYWORD("TERRAIN_DEF", ANY, XPSC_DSF_TERRAINS, xpi_text_definition, "a path"),
    KEYWORD("OBJECT_DEF", ANY, XPSC_DSF_OBJECTS, xpi_text_definition, "a path"),
    KEYWORD("POLYGON_DEF", ANY, XPSC_DSF_POLYGONS, xpi_text_definition, "a path"),
    KEYWORD("NETWORK_DEF", ANY, XPSC_DSF_NETWORKS, xpi_text_definition, "a path"),
    KEYWORD("RASTER_DEF", ANY, XPSC_DSF_RASTERS, xpi_text_definition, "a name"),
    KEYWORD("RASTER_DATA", ANY, 0, xpi_text_raster,
            "version= bpp= flags= width= height= scale= offset= and a file"),
    KEYWORD("DIVISIONS", ANY, 0, xpi_text_divisions, "one number"),
    KEYWORD("HEIGHTS", ANY, 0, xpi_text_heights, "step, minimum"),
    KEYWORD("BEGIN_SEGMENT_CURVED", NONE, CURVED, begin_segment, "nine numbers"),
    KEYWORD("SHAPE_POINT_CURVED", SEGMENT, CURVED, parse_shape_point, "six numbers"),
    KEYWORD("END_SEGMENT_CURVED", SEGMENT, CURVED, end_segment, "seven numbers"),
};

const xpi_text_keyword *xpi_text_find_keyword(xpsc_text name)
{
    for (size_t i = 0; i < XPI_COUNT_OF(keywords); i++)
        if (keywords[i].size == name.size && keywords[i].name[0] == name.data[0] &&
            memcmp(keywords[i].name, name.data, name.size) == 0)
            return &keywords[i];
    return NULL;
}
