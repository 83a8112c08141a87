/* Walking a tile: its properties and definitions, and what the rules for its items share. */
#include "check/tile.h"

#include "base/text.h"
#include "dsf/exclusions.h"
#include <stdarg.h>
#include <stdio.h>

/* In degrees. Rounding may put a point on the edge just beyond it. */
#define EDGE_MARGIN 1e-7

static bool read_bound(xpi_checked_tile *tile, xpi_dsf_key key, double limit, double *degrees)
{
    const char *name = xpi_dsf_key_name(key);
    xpi_place place = xpi_in_file(tile->checker->file);
    xpsc_text value;
    if (!xpsc_dsf_property(tile->reader, name, &value)) {
        xpi_find(tile->checker, XPI_RULE_BAD_BOUNDS, place, "the tile lacks the property %s", name);
        return false;
    }
    value = xpi_text_trim(value);
    const char *end = xpi_end_of(value);
    if (xpi_parse_double(value.data, end, degrees) == end && fabs(*degrees) <= limit &&
        *degrees == floor(*degrees))
        return true;
    xpi_find(tile->checker, XPI_RULE_BAD_BOUNDS, place, "%s is '%.*s'", name, XPI_QUOTE(value));
    return false;
}

static void check_bounds(xpi_checked_tile *tile)
{
    xpsc_box box = {{0, 0}, {0, 0}};
    bool known = read_bound(tile, XPI_DSF_WEST, 180, &box.min.x);
    known &= read_bound(tile, XPI_DSF_SOUTH, 90, &box.min.y);
    known &= read_bound(tile, XPI_DSF_EAST, 180, &box.max.x);
    known &= read_bound(tile, XPI_DSF_NORTH, 90, &box.max.y);
    tile->bounds = (xpsc_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (!known)
        return;
    xpsc_point size = xpi_sub(box.max, box.min);
    if (size.x == 1 && size.y == 1)
        tile->bounds = box;
    else
        xpi_find(tile->checker, XPI_RULE_TILE_SIZE, xpi_in_file(tile->checker->file),
                 "the tile is %d by %d degrees, not 1 by 1", (int)size.x, (int)size.y);
    xpi_check_path(tile->checker, (int[2]){(int)box.min.x, (int)box.min.y});
}

static void check_exclusion(xpi_checked_tile *tile, const xpsc_dsf_item *property, xpi_place place)
{
    xpsc_box box;
    xpsc_text polygon;
    if (!xpi_dsf_parse_exclusion(property->value, &box, &polygon)) {
        xpi_find(tile->checker, XPI_RULE_BAD_EXCLUSION, place, "%.*s is '%.*s'",
                 XPI_QUOTE(property->name), XPI_QUOTE(property->value));
        return;
    }
    size_t corners = 0;
    for (xpsc_point corner; xpi_dsf_next_corner(&polygon, &corner);)
        corners++;
    if (box.min.x >= box.max.x || box.min.y >= box.max.y)
        xpi_find(tile->checker, XPI_RULE_EMPTY_EXCLUSION, place, "%.*s %.*s covers nothing",
                 XPI_QUOTE(property->name), XPI_QUOTE(property->value));
    else if (polygon.size || corners == 1 || corners == 2)
        xpi_find(tile->checker, XPI_RULE_EXCLUSION_POLYGON, place, "the polygon of %.*s at %s %s",
                 XPI_QUOTE(property->name), xpi_position(box.min).text,
                 polygon.size ? "has a corner that is not lon/lat" : "has fewer than 3 corners");
    else if (corners && xpsc_text_is(xpi_dsf_exclusion_kind(property->name), "for"))
        xpi_find(tile->checker, XPI_RULE_EXCLUSION_POLYGON, place,
                 "%.*s at %s has a polygon, but forests are excluded only by boxes",
                 XPI_QUOTE(property->name), xpi_position(box.min).text);
}

static void check_property(xpi_checked_tile *tile, const xpsc_dsf_item *property)
{
    xpi_place place = xpi_at_offset(tile->checker->file, property->offset, "PROP");
    xpi_dsf_key key = xpi_dsf_key_of(property->name);
    xpsc_text id = property->value;
    if (key == XPI_DSF_EXCLUSION)
        check_exclusion(tile, property, place);
    if (key != XPI_DSF_AIRPORT_FILTER)
        return;
    tile->filters++;
    for (size_t i = 0; i < id.size; i++) {
        if (id.data[i] >= 'a' && id.data[i] <= 'z') {
            xpi_find(tile->checker, XPI_RULE_FILTER_CASE, place,
                     "the filter '%.*s' has small letters, so it matches no airport",
                     XPI_QUOTE(id));
            return;
        }
    }
}

static void check_definition(xpi_checked_tile *tile, const xpsc_dsf_item *item)
{
    xpsc_text name = item->name;
    const char *atom = NULL, *wanted = NULL;
    if (item->table == XPSC_DSF_OBJECTS && !xpi_text_has_extension(name, ".obj") &&
        !xpi_text_has_extension(name, ".agp")) {
        atom = "OBJT";
        wanted = ".obj or .agp";
    } else if (item->table == XPSC_DSF_POLYGONS &&
               xpsc_dsf_polygon_layout(name, 0, 2).type == XPSC_DSF_UNKNOWN_POLYGON) {
        atom = "POLY";
        wanted = ".lin, .str, .pol, .fac, .for, .bch, .agb or .ags";
    } else if (item->table == XPSC_DSF_NETWORKS && !xpi_text_has_extension(name, ".net")) {
        atom = "NETW";
        wanted = ".net";
    } else if (item->table == XPSC_DSF_TERRAINS && !xpi_text_has_extension(name, ".ter") &&
               !xpsc_text_is(name, "terrain_Water") && !xpsc_text_is(name, "water")) {
        atom = "TERT";
        wanted = ".ter";
    }
    if (wanted)
        xpi_find(tile->checker, XPI_RULE_DEFINITION_KIND,
                 xpi_at_offset(tile->checker->file, item->offset, atom),
                 "the definition '%s' is not %s", xpi_label_of(tile->reader, item).text, wanted);
}

void xpi_find_about(xpi_checked_tile *tile, xpi_rule rule, const xpsc_dsf_item *item,
                    const char *format, ...)
{
    char rest[sizeof((xpsc_diagnostic *)0)->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(rest, sizeof rest, format, arguments);
    va_end(arguments);
    xpi_find(tile->checker, rule, xpi_at_command(tile->checker, item->offset), "%s %s",
             xpi_label_of(tile->reader, item).text, rest);
}

void xpi_find_planes(xpi_checked_tile *tile, xpi_rule rule, const xpsc_dsf_item *item,
                     const char *usual)
{
    xpi_find_about(tile, rule, item, "has %zu planes, but takes %s", item->points.planes, usual);
}

void xpi_check_sole(xpi_checked_tile *tile, xpi_sole *sole, const xpsc_dsf_item *item)
{
    if (!sole->name.data)
        sole->name = item->name;
    if (sole->doubled || xpi_text_equal(sole->name, item->name))
        return;
    sole->doubled = true;
    xpi_find_item(tile, SECOND_DEFINITION, item, "is used as well as %.*s",
                  (int)xpi_min((double)sole->name.size, 200), sole->name.data);
}

void xpi_check_inside(xpi_checked_tile *tile, const xpsc_dsf_item *item, xpsc_box box,
                      double margin)
{
    xpsc_box allowed = xpi_box_grown(tile->bounds, margin + EDGE_MARGIN);
    bool low = box.min.x < allowed.min.x || box.min.y < allowed.min.y;
    if (low || box.max.x > allowed.max.x || box.max.y > allowed.max.y)
        xpi_find_item(tile, OUTSIDE_TILE, item, "reaches %s, %soutside the tile",
                      xpi_position(low ? box.min : box.max).text,
                      margin > 0 ? "more than 0.25 degrees " : "");
}

static xpsc_status check_item(xpi_checked_tile *tile, const xpsc_dsf_item *item, xpsc_error *err)
{
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        check_property(tile, item);
        break;
    case XPSC_DSF_DEFINITION:
        check_definition(tile, item);
        break;
    case XPSC_DSF_FILTER:
        if (item->filter < -1 || item->filter >= tile->filters)
            xpi_find(tile->checker, XPI_RULE_UNKNOWN_FILTER,
                     xpi_at_command(tile->checker, item->offset),
                     "items are put under filter %" PRId32 ", but the tile has %" PRId64,
                     item->filter, tile->filters);
        break;
    case XPSC_DSF_OBJECT:
        xpi_check_object(tile, item);
        break;
    case XPSC_DSF_POLYGON:
        return xpi_check_polygon(tile, item, err);
    case XPSC_DSF_ROAD:
        return xpi_check_road(tile, item, err);
    case XPSC_DSF_RASTER:
    case XPSC_DSF_PATCH:
    case XPSC_DSF_PRIMITIVE:
        xpi_check_terrain(tile, item);
        break;
    default:
        break;
    }
    return XPSC_OK;
}

xpsc_status xpi_check_tile(xpi_checker *checker, xpsc_source *source, xpsc_error *err)
{
    xpi_checked_tile tile = {.checker = checker};
    xpsc_dsf_read_options options;
    XPI_TRY(xpi_sized_read(&options, sizeof options, checker->options.dsf, err));
    options.rescue = options.raw_only = true;
    XPI_TRY(xpsc_dsf_reader_new(source, &options, &tile.reader, err));
    const xpsc_dsf_item *item;
    xpsc_status status = XPSC_OK;
    check_bounds(&tile);
    while (status == XPSC_OK && (status = xpsc_dsf_next(tile.reader, &item, err)) == XPSC_OK)
        status = check_item(&tile, item, err);
    if (status == XPSC_END) {
        xpi_finish_roads(&tile);
        xpi_finish_terrain(&tile);
    }
    xpsc_dsf_reader_free(tile.reader);
    xpi_free(checker->context, tile.road_ends.items);
    return status == XPSC_END ? XPSC_OK : status;
}
