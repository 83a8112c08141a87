/*
 * The colours of a diagram. A tile names its artwork but does not hold it, so there the colours are
 * guessed from words in the names.
 */
#include "draw/canvas.h"

#include "apt/schema.h"
#include "apt/styles.h"
#include "base/number.h"
#include "base/text.h"
#include "dsf/format.h"

enum {
    ASPHALT = 1,
    CONCRETE = 2,
    GRASS = 3,
    TRANSPARENT = 15
};

/* The plain surface that a code is a shade or an old form of. */
static int32_t plain_surface(int32_t surface)
{
    if ((surface >= 20 && surface <= 38) || surface == 10)
        return ASPHALT;
    if ((surface >= 50 && surface <= 57) || surface == 11)
        return CONCRETE;
    return surface >= 6 && surface <= 9 ? surface - 5 : surface;
}

bool xpi_svg_is_paved(int32_t surface)
{
    surface = plain_surface(surface);
    return surface == ASPHALT || surface == CONCRETE || surface == TRANSPARENT;
}

xpi_svg_paint xpi_svg_surface_paint(int32_t surface)
{
    static const xpi_svg_paint plain[] = {
        [1] = {"Asphalt", .fill = 0x55585c},
        [2] = {"Concrete", .fill = 0xa9a8a2},
        [3] = {"Grass", .fill = 0x86a861},
        [4] = {"Dirt", .fill = 0xa5845a},
        [5] = {"Gravel", .fill = 0xbfb298},
        [12] = {"Dry lakebed", .fill = 0xd6c7a1},
        [13] = {"Water", .fill = 0x7fb0d8},
        [14] = {"Snow", .fill = 0xeef3f7},
        [15] = {"Transparent", 0x7f868e, .opacity = 0.55},
    };
    uint32_t index = (uint32_t)plain_surface(surface), code = (uint32_t)surface;
    xpi_svg_paint paint = plain[index < XPI_COUNT_OF(plain) ? index : 0];
    /* The shades of asphalt and of concrete run from light to dark. */
    if (!paint.legend)
        paint.fill = 0x909090;
    else if (code >= 20)
        paint.fill =
            code < 50 ? 0x7b7e82 - 0x040404 * (code - 20) : 0xc4c3bd - 0x070707 * (code - 50);
    /* The stroke hides the seam between neighbours. */
    paint.stroke = paint.fill;
    paint.pixels = 0.3;
    return paint;
}

/* A style is named for its colour, except that the yellow ones need not be. */
static uint32_t style_colour(int32_t style)
{
    static const struct {
        const char *word;
        uint32_t colour;
    } colours[] = {{"white", XPI_WHITE},    {"orange", 0xf08a1d}, {"blue", 0x2f6fe0},
                   {"amber", 0xffae1a},     {"green", 0x2fb457},  {"_red", 0xd62f2f},
                   {"red_lights", 0xd62f2f}};
    xpi_apt_label label = xpi_style_label(style);
    for (size_t i = 0; i < XPI_COUNT_OF(colours); i++)
        if (strstr(label.name, colours[i].word))
            return colours[i].colour;
    return 0xf2c200;
}

xpi_svg_paint xpi_svg_style_paint(int32_t style)
{
    xpi_apt_stroke line = xpi_style_stroke(style);
    if (XPSC_APT_STYLE_IS_LIGHT(style))
        return (xpi_svg_paint){"Lights",
                               0,
                               style_colour(style),
                               .metres = line.width,
                               .pixels = 1.1,
                               .gap = line.gap > 0 ? line.gap : 15};
    return (xpi_svg_paint){"Painted line",
                           0,
                           style_colour(style),
                           .metres = line.width,
                           .pixels = line.width > 1 ? 1.1 : 0.55,
                           .dash = line.dash,
                           .gap = line.gap};
}

static bool mentions(xpsc_text name, const char *word)
{
    xpsc_text wanted = xpsc_text_of(word);
    /* The end of a path says most, and a name may be of any length. */
    size_t start = name.size > 128 ? name.size - 128 : 0;
    for (size_t i = start; i + wanted.size <= name.size; i++)
        if ((name.data[i] | 0x20) == (*word | 0x20) &&
            xpi_text_equal_folded((xpsc_text){name.data + i, wanted.size}, wanted))
            return true;
    return false;
}

/* Gives false, and leaves the paint alone, if the name says nothing. */
static bool guess_material(xpsc_text name, xpi_svg_paint *paint)
{
    static const struct {
        const char *word;
        int32_t surface, style;
    } words[] = {
        {"yellow", 0, 1},  {"white", 0, 20},  {"_red", 0, 30},   {"/red", 0, 30},
        {"orange", 0, 40}, {"sign", 0, 1},    {"arrow", 0, 20},  {"marking", 0, 20},
        {"concr", 2, 0},   {"beton", 2, 0},   {"asph", 1, 0},    {"asfalt", 1, 0},
        {"tarmac", 1, 0},  {"grass", 3, 0},   {"lawn", 3, 0},    {"gravel", 5, 0},
        {"dirt", 4, 0},    {"soil", 4, 0},    {"sand", 12, 0},   {"water", 13, 0},
        {"snow", 14, 0},   {"terrain", 3, 0}, {"pav", 2, 0},     {"apron", 2, 0},
        {"runway", 1, 0},  {"taxiway", 1, 0}, {"parking", 1, 0}, {"black", 1, 0},
    };
    for (size_t i = 0; i < XPI_COUNT_OF(words); i++) {
        if (!mentions(name, words[i].word))
            continue;
        if (words[i].surface)
            *paint = xpi_svg_surface_paint(words[i].surface);
        else
            *paint = (xpi_svg_paint){.fill = style_colour(words[i].style)};
        /* Grass covers whole airfields here, and must not outshine their woods. */
        if (words[i].surface == GRASS)
            paint->fill = paint->stroke = 0xc3d6a4;
        return true;
    }
    return false;
}

static xpi_svg_paint line_paint(xpsc_text name)
{
    static const char library[] = "lib/airport/lines/";
    int64_t style;
    if (xpi_text_starts_with(name, library) &&
        xpi_parse_int(name.data + sizeof library - 1, xpi_end_of(name), &style) &&
        XPSC_APT_STYLE_IS_PAINT(style))
        return xpi_svg_style_paint((int32_t)style);
    xpi_svg_paint material = {.fill = 0x8b9097};
    bool painted = guess_material(name, &material) && !material.legend;
    return (xpi_svg_paint){.legend = painted ? "Painted line" : "Other line",
                           .stroke = material.fill,
                           .metres = 0.2,
                           .pixels = 0.5};
}

/* The subtypes of X-Plane's own networks. */
static xpi_svg_paint road_paint(uint32_t subtype)
{
    if (subtype >= 200)
        return (xpi_svg_paint){"Power line", 0, 0x8f86a8, .metres = 1, .pixels = 0.6};
    if (subtype >= 150)
        return (xpi_svg_paint){"Railway",   0,          0x4a4f57, .metres = 2,
                               .pixels = 1, .dash = 10, .gap = 4};
    if (subtype >= 100)
        return (xpi_svg_paint){"Highway", 0, 0xd9773b, .metres = 9, .pixels = 1.8};
    if (subtype < 40)
        return (xpi_svg_paint){"Main road", 0, 0xdba548, .metres = 8, .pixels = 1.4};
    return (xpi_svg_paint){"Road", 0, 0x968c7d, .metres = subtype < 60 ? 6 : 4, .pixels = 0.9};
}

static xpsc_dsf_polygon_type type_of(const xpi_svg_item *item)
{
    return xpsc_dsf_polygon_layout(item->name, item->parameter, 2).type;
}

static xpi_svg_paint building_paint(const xpi_svg_item *item)
{
    if (type_of(item) != XPSC_DSF_FACADE)
        return (xpi_svg_paint){"Autogen", 0xe0cdb8, 0xbfa588, .opacity = 0.8, .pixels = 0.5};
    if (mentions(item->name, "fenc") || mentions(item->name, "wall") ||
        mentions(item->name, "barrier") || mentions(item->name, "hedge"))
        return (xpi_svg_paint){"Fence", 0, 0x8a7460, .metres = 0.3, .pixels = 0.6};
    return (xpi_svg_paint){"Building", 0xc98f74, 0x8f5a44, .pixels = 0.4};
}

static xpi_svg_paint area_paint(const xpi_svg_item *item)
{
    xpi_svg_paint paint = {"Draped polygon", 0x9a9c94, 0xa3a59c, .opacity = 0.4, .pixels = 0.3};
    switch (item->layer) {
    case XPI_LAYER_BOUNDARIES:
        return (xpi_svg_paint){"Boundary",  0xd9e4c4,  0x7d9a68, .metres = 1,
                               .pixels = 1, .dash = 7, .gap = 3};
    case XPI_LAYER_PHOTOS:
        return (xpi_svg_paint){"Orthophoto", 0xdde2cb, 0xcbd2b6, .pixels = 0.4};
    case XPI_LAYER_FORESTS:
        return (xpi_svg_paint){"Forest", 0x6fa468, 0x548a50, .opacity = 0.75, .pixels = 0.4};
    case XPI_LAYER_EXCLUSIONS:
        return (xpi_svg_paint){"Exclusion",   0,         0xcf8fc4, .metres = 0.5,
                               .pixels = 0.7, .dash = 6, .gap = 4};
    case XPI_LAYER_BUILDINGS:
        return building_paint(item);
    default:
        guess_material(item->name, &paint);
        return paint;
    }
}

xpi_svg_paint xpi_svg_paint_of(const xpi_svg_item *item)
{
    if (item->layer == XPI_LAYER_ROADS)
        return road_paint(item->subtype);
    if (item->layer == XPI_LAYER_LINES)
        return line_paint(item->name);
    if (item->kind == XPSC_FEATURE_OBJECT)
        return (xpi_svg_paint){.legend = "Object", .fill = 0x3d5a80};
    if (item->layer == XPI_LAYER_OBJECTS)
        return (xpi_svg_paint){"Object string", 0,       0x6f8fb8, .metres = 0.8,
                               .pixels = 0.9,   .gap = 4};

    xpi_svg_paint paint = area_paint(item);
    if (item->geometry == XPSC_GEOMETRY_AREA)
        return paint;
    return (xpi_svg_paint){paint.legend, paint.fill, paint.stroke, .metres = 3, .pixels = 1.2};
}

/* Signs and stains have texture coordinates too, but they are small. */
static bool is_photo(const xpi_svg_item *item)
{
    xpsc_box box = xpi_svg_points_box(item);
    xpi_svg_paint material;
    return item->parameter == XPI_DSF_TEXTURED && box.max.y - box.min.y > 0.001 &&
           !guess_material(item->name, &material);
}

static xpi_svg_layer polygon_layer(const xpi_svg_item *item)
{
    switch (type_of(item)) {
    case XPSC_DSF_LINE:
    case XPSC_DSF_BEACH:
        return XPI_LAYER_LINES;
    case XPSC_DSF_STRING:
        return XPI_LAYER_OBJECTS;
    case XPSC_DSF_FOREST:
        return XPI_LAYER_FORESTS;
    case XPSC_DSF_FACADE:
    case XPSC_DSF_AUTOGEN_BLOCK:
    case XPSC_DSF_AUTOGEN_STRING:
        return XPI_LAYER_BUILDINGS;
    default:
        return is_photo(item) ? XPI_LAYER_PHOTOS : XPI_LAYER_DRAPED;
    }
}

xpi_svg_layer xpi_svg_layer_of(const xpi_svg_item *item)
{
    switch (item->kind) {
    case XPSC_FEATURE_BOUNDARY:
        return XPI_LAYER_BOUNDARIES;
    case XPSC_FEATURE_PAVEMENT:
        return XPI_LAYER_PAVEMENT;
    case XPSC_FEATURE_LINE:
        return XPI_LAYER_LINES;
    case XPSC_FEATURE_ROUTE:
        return XPI_LAYER_ROUTES;
    case XPSC_FEATURE_OBJECT:
        return XPI_LAYER_OBJECTS;
    case XPSC_FEATURE_ROAD:
        return XPI_LAYER_ROADS;
    case XPSC_FEATURE_EXCLUSION:
        return XPI_LAYER_EXCLUSIONS;
    case XPSC_FEATURE_POLYGON:
        return polygon_layer(item);
    default:
        if (item->runway)
            return XPI_LAYER_RUNWAYS;
        return xpi_apt_topic_of(item->code) == XPI_APT_TOPIC_ROUTES ? XPI_LAYER_ROUTES
                                                                    : XPI_LAYER_POINTS;
    }
}
