/* Walking a tile: its properties, and each item against its definition and the tile's bounds. */
#include "check/checker.h"

#include "base/text.h"
#include "dsf/properties.h"
#include "dsf/roads.h"

/* In degrees. Rounding may put a point on the edge just beyond it, and polygons may overhang. */
#define EDGE_MARGIN 1e-7
#define POLYGON_MARGIN (0.25 + EDGE_MARGIN)

typedef struct walk {
    xpi_checker *checker;
    xpsc_dsf_reader *reader;
    xpsc_box bounds; /* Without limit if the tile does not give them. */
    int64_t filters;
    bool mesh_found, vc_found;
    /* The one definition that roads, and beaches, may use; and whether another was reported. */
    struct sole {
        xpsc_text name;
        bool doubled;
    } network, beach;
    xpi_road_ends roads;
} walk;

static bool read_bound(walk *w, xpi_dsf_key key, double limit, double *degrees)
{
    const char *name = xpi_dsf_key_name(key);
    xpi_place place = xpi_in_file(w->checker->file);
    xpsc_text value;
    if (!xpsc_dsf_property(w->reader, name, &value)) {
        xpi_find(w->checker, XPI_RULE_BAD_BOUNDS, place, "the tile lacks the property %s", name);
        return false;
    }
    value = xpi_text_trim(value);
    const char *end = xpi_end_of(value);
    if (xpi_parse_double(value.data, end, degrees) == end && fabs(*degrees) <= limit &&
        *degrees == floor(*degrees))
        return true;
    xpi_find(w->checker, XPI_RULE_BAD_BOUNDS, place, "%s is '%.*s'", name, XPI_QUOTE(value));
    return false;
}

static void check_bounds(walk *w)
{
    xpsc_box box = {{0, 0}, {0, 0}};
    bool known = read_bound(w, XPI_DSF_WEST, 180, &box.min.x);
    known &= read_bound(w, XPI_DSF_SOUTH, 90, &box.min.y);
    known &= read_bound(w, XPI_DSF_EAST, 180, &box.max.x);
    known &= read_bound(w, XPI_DSF_NORTH, 90, &box.max.y);
    w->bounds = (xpsc_box){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    if (!known)
        return;
    xpsc_point size = xpi_sub(box.max, box.min);
    if (size.x == 1 && size.y == 1)
        w->bounds = box;
    else
        xpi_find(w->checker, XPI_RULE_TILE_SIZE, xpi_in_file(w->checker->file),
                 "the tile is %d by %d degrees, not 1 by 1", (int)size.x, (int)size.y);
    xpi_check_path(w->checker, (int[2]){(int)box.min.x, (int)box.min.y});
}

/* Read west/south/east/north. A polygon may follow, and only then may commas part the four. */
static bool read_exclusion(xpsc_text text, double edges[4])
{
    const char *next = text.data, *end = next + text.size;
    char separator = '/';
    for (int i = 0; i < 4; i++) {
        next = xpi_parse_double(next, end, &edges[i]);
        if (!next)
            return false;
        if (i == 0 && next < end && *next == ',')
            separator = ',';
        if (i < 3 && (next == end || *next++ != separator))
            return false;
    }
    return next == end || *next == ';' || (separator == ',' && *next == ',');
}

static void check_property(walk *w, const xpsc_dsf_item *property)
{
    xpi_place place = xpi_at_offset(w->checker->file, property->offset, "PROP");
    double edges[4];
    w->filters += xpi_dsf_key_of(property->name) == XPI_DSF_AIRPORT_FILTER;
    if (xpi_dsf_key_of(property->name) != XPI_DSF_EXCLUSION)
        return;
    if (!read_exclusion(xpi_text_trim(property->value), edges))
        xpi_find(w->checker, XPI_RULE_BAD_EXCLUSION, place, "%.*s is '%.*s'",
                 XPI_QUOTE(property->name), XPI_QUOTE(property->value));
    else if (edges[0] >= edges[2] || edges[1] >= edges[3])
        xpi_find(w->checker, XPI_RULE_EMPTY_EXCLUSION, place, "%.*s %.*s covers nothing",
                 XPI_QUOTE(property->name), XPI_QUOTE(property->value));
}

/* The end of a long path tells more than its start. */
static xpsc_text tail_of(xpsc_text name)
{
    const size_t most = 48;
    return name.size > most ? (xpsc_text){name.data + name.size - most, most} : name;
}

static void check_definition(walk *w, const xpsc_dsf_item *item)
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
        xpi_find(w->checker, XPI_RULE_DEFINITION_KIND,
                 xpi_at_offset(w->checker->file, item->offset, atom),
                 "the definition '%.*s' is not %s", XPI_QUOTE(tail_of(name)), wanted);
}

static void check_sole(walk *w, struct sole *sole, const xpsc_dsf_item *item)
{
    if (!sole->name.data)
        sole->name = item->name;
    if (sole->doubled || xpi_text_equal(sole->name, item->name))
        return;
    sole->doubled = true;
    xpi_find(w->checker, XPI_RULE_SECOND_DEFINITION, xpi_at_command(w->checker, item->offset),
             "the tile uses %.*s as well as %.*s", XPI_QUOTE(tail_of(item->name)),
             XPI_QUOTE(tail_of(sole->name)));
}

static void check_inside(walk *w, const xpsc_dsf_item *item, xpsc_box box, double margin)
{
    xpsc_box tile = xpi_box_grown(w->bounds, margin);
    bool low = box.min.x < tile.min.x || box.min.y < tile.min.y;
    if (low || box.max.x > tile.max.x || box.max.y > tile.max.y)
        xpi_find(w->checker, XPI_RULE_OUTSIDE_TILE, xpi_at_command(w->checker, item->offset),
                 "%.*s reaches %s, %soutside the tile", XPI_QUOTE(tail_of(item->name)),
                 xpi_position(low ? box.min : box.max).text,
                 margin > EDGE_MARGIN ? "more than 0.25 degrees " : "");
}

static void check_points_inside(walk *w, const xpsc_dsf_item *item)
{
    xpsc_box box = xpi_box_empty();
    for (size_t i = 0; i < item->points.count; i++)
        box = xpi_box_with(box, (xpsc_point){xpi_dsf_point_value(&item->points, i, 0),
                                             xpi_dsf_point_value(&item->points, i, 1)});
    check_inside(w, item, box, EDGE_MARGIN);
}

static void report_planes(walk *w, xpi_rule rule, const xpsc_dsf_item *item, const char *usual)
{
    xpi_find(w->checker, rule, xpi_at_command(w->checker, item->offset),
             "%.*s has %zu planes, but takes %s", XPI_QUOTE(tail_of(item->name)),
             item->points.planes, usual);
}

static void check_object(walk *w, const xpsc_dsf_item *object)
{
    bool grounded = xpi_text_has_extension(object->name, ".agp");
    if (object->points.planes > (grounded ? 3U : 4U))
        report_planes(w, XPI_RULE_ODD_PLANES, object, grounded ? "3" : "3 or 4");
    check_points_inside(w, object);
}

static void check_patch(walk *w, const xpsc_dsf_item *patch)
{
    xpsc_text overlay;
    if (!w->mesh_found &&
        xpsc_dsf_property(w->reader, xpi_dsf_key_name(XPI_DSF_OVERLAY), &overlay) &&
        xpsc_text_is(overlay, "1"))
        xpi_find(w->checker, XPI_RULE_OVERLAY_MESH, xpi_at_command(w->checker, patch->offset),
                 "an overlay has terrain patches");
    w->mesh_found = true;
    if (patch->points.planes < 5)
        report_planes(w, XPI_RULE_PLANE_LAYOUT, patch, "at least 5");
}

static void check_layout(walk *w, const xpsc_dsf_item *polygon, xpsc_dsf_layout layout)
{
    static const char *const usual[] = {
        [XPSC_DSF_LINE] = "2 or 4",
        [XPSC_DSF_STRING] = "2 or 4",
        [XPSC_DSF_DRAPED_POLYGON] = "2 or 4, or with the parameter 65535, 4 or 8",
        [XPSC_DSF_FACADE] = "2 to 5",
        [XPSC_DSF_FOREST] = "2, or up to 4 for single trees",
        [XPSC_DSF_BEACH] = "3 or 6",
        [XPSC_DSF_AUTOGEN_BLOCK] = "2",
        [XPSC_DSF_AUTOGEN_STRING] = "2",
    };
    xpsc_dsf_polygon_type type = layout.type;
    if (!layout.known)
        report_planes(w, XPI_RULE_PLANE_LAYOUT, polygon, usual[type]);
    else if (type == XPSC_DSF_DRAPED_POLYGON && polygon->parameter == XPI_DSF_TEXTURED &&
             !layout.texture)
        report_planes(w, XPI_RULE_ODD_PLANES, polygon, "4 or 8 with the parameter 65535");
    if (type == XPSC_DSF_BEACH)
        check_sole(w, &w->beach, polygon);
    if (polygon->winding_count > 1 && type != XPSC_DSF_DRAPED_POLYGON && type != XPSC_DSF_FOREST &&
        type != XPSC_DSF_AUTOGEN_STRING)
        xpi_find(w->checker, XPI_RULE_EXTRA_WINDING, xpi_at_command(w->checker, polygon->offset),
                 "%.*s has %zu windings, but cannot have holes", XPI_QUOTE(tail_of(polygon->name)),
                 polygon->winding_count);
}

static xpsc_status check_polygon(walk *w, const xpsc_dsf_item *polygon, xpsc_error *err)
{
    xpsc_dsf_layout layout =
        xpsc_dsf_polygon_layout(polygon->name, polygon->parameter, polygon->points.planes);
    if (layout.type != XPSC_DSF_UNKNOWN_POLYGON)
        check_layout(w, polygon, layout);

    /* Only its definition knows whether a facade is a building or a fence. */
    bool area = layout.type == XPSC_DSF_DRAPED_POLYGON || layout.type == XPSC_DSF_AUTOGEN_BLOCK ||
                (layout.type == XPSC_DSF_FOREST && layout.closed);
    const xpsc_path *paths;
    size_t count;
    xpsc_box box = xpi_box_empty();
    XPI_TRY(xpsc_dsf_paths(w->reader, &paths, NULL, &count, err));
    for (size_t i = 0; i < count; i++) {
        xpi_subject winding = {
            .path = {paths[i].points, paths[i].count, area},
            .noun = !area ? "a winding"
                    : i   ? "a hole"
                          : "the outline",
            .owner = tail_of(polygon->name),
            .place = xpi_at_command(w->checker, polygon->offset),
        };
        box = xpi_box_union(box, xpsc_path_bounds(paths[i]));
        if (layout.known && !layout.scattered &&
            xpi_check_vertices(w->checker, &winding, area ? 3 : 2) && area)
            XPI_TRY(xpi_check_ring(w->checker, &winding, i > 0, 0, err));
    }
    check_inside(w, polygon, box, POLYGON_MARGIN);
    return XPSC_OK;
}

static void check_encoding(walk *w, const xpsc_dsf_item *road)
{
    for (size_t i = 0; i < road->points.count && !w->vc_found; i++) {
        w->vc_found = xpi_road_role_of(road, i) == XPI_ROAD_VC_CONTROL;
        if (w->vc_found)
            xpi_find(w->checker, XPI_RULE_GATEWAY_ENCODING,
                     xpi_at_command(w->checker, road->offset),
                     "the tile has V/C roads, which X-Plane does not load");
    }
}

static xpsc_status check_road(walk *w, const xpsc_dsf_item *road, xpsc_error *err)
{
    check_sole(w, &w->network, road);
    if (road->points.planes != XPI_ROAD_PLANES)
        report_planes(w, XPI_RULE_ODD_PLANES, road, "4");
    if (w->checker->options.gateway)
        check_encoding(w, road);

    const xpsc_path *paths;
    size_t count;
    xpsc_status status = xpsc_dsf_paths(w->reader, &paths, NULL, &count, err);
    if (status == XPSC_E_DATA) {
        xpi_find_read(w->checker, err);
        return xpi_check_road(w->checker, &w->roads, road, NULL, err);
    }
    XPI_TRY(status);
    check_inside(w, road, xpsc_path_bounds(paths[0]), EDGE_MARGIN);
    return xpi_check_road(w->checker, &w->roads, road, paths, err);
}

static xpsc_status check_item(walk *w, const xpsc_dsf_item *item, xpsc_error *err)
{
    switch (item->kind) {
    case XPSC_DSF_PROPERTY:
        check_property(w, item);
        break;
    case XPSC_DSF_DEFINITION:
        check_definition(w, item);
        break;
    case XPSC_DSF_FILTER:
        if (item->filter < -1 || item->filter >= w->filters)
            xpi_find(w->checker, XPI_RULE_UNKNOWN_FILTER, xpi_at_command(w->checker, item->offset),
                     "items are put under filter %" PRId32 ", but the tile has %" PRId64,
                     item->filter, w->filters);
        break;
    case XPSC_DSF_OBJECT:
        check_object(w, item);
        break;
    case XPSC_DSF_POLYGON:
        return check_polygon(w, item, err);
    case XPSC_DSF_ROAD:
        return check_road(w, item, err);
    case XPSC_DSF_PATCH:
        check_patch(w, item);
        break;
    case XPSC_DSF_PRIMITIVE:
        check_points_inside(w, item);
        break;
    default:
        break;
    }
    return XPSC_OK;
}

xpsc_status xpi_check_tile(xpi_checker *checker, xpsc_source *source, xpsc_error *err)
{
    walk w = {.checker = checker};
    xpsc_dsf_read_options options;
    XPI_TRY(xpi_sized_read(&options, sizeof options, checker->options.dsf, err));
    options.rescue = options.raw_only = true;
    XPI_TRY(xpsc_dsf_reader_new(source, &options, &w.reader, err));
    const xpsc_dsf_item *item;
    xpsc_status status = XPSC_OK;
    check_bounds(&w);
    while (status == XPSC_OK && (status = xpsc_dsf_next(w.reader, &item, err)) == XPSC_OK)
        status = check_item(&w, item, err);
    if (status == XPSC_END)
        xpi_check_junctions(checker, &w.roads);
    xpsc_dsf_reader_free(w.reader);
    xpi_free(checker->context, w.roads.items);
    return status == XPSC_END ? XPSC_OK : status;
}
