/* What the planes of each type of polygon mean. */
#include "dsf/format.h"

enum {
    FOREST_AREA,
    FOREST_LINES,
    FOREST_POINTS
};

static xpsc_dsf_polygon_type type_of(xpsc_text definition)
{
    static const char extensions[][4] = {
        [XPSC_DSF_LINE] = "lin",           [XPSC_DSF_STRING] = "str",
        [XPSC_DSF_DRAPED_POLYGON] = "pol", [XPSC_DSF_FACADE] = "fac",
        [XPSC_DSF_FOREST] = "for",         [XPSC_DSF_BEACH] = "bch",
        [XPSC_DSF_AUTOGEN_BLOCK] = "agb",  [XPSC_DSF_AUTOGEN_STRING] = "ags"};
    if (!definition.data || definition.size < 4 || definition.data[definition.size - 4] != '.')
        return XPSC_DSF_UNKNOWN_POLYGON;
    char lower[3];
    for (size_t letter = 0; letter < sizeof lower; letter++)
        lower[letter] = (char)(definition.data[definition.size - 3 + letter] | 0x20);
    for (size_t type = XPSC_DSF_LINE; type < XPI_COUNT_OF(extensions); type++) {
        if (memcmp(lower, extensions[type], sizeof lower) == 0)
            return (xpsc_dsf_polygon_type)type;
    }
    return XPSC_DSF_UNKNOWN_POLYGON;
}

/* Every layout but that of two plain planes. */
static const struct {
    xpsc_dsf_polygon_type type;
    uint8_t planes;
    bool special; /* Only for a textured polygon, or a forest of single trees. */
    uint8_t control, texture, texture_control, tag, height;
} layouts[] = {
    {XPSC_DSF_LINE, 4, .control = 2},
    {XPSC_DSF_STRING, 4, .control = 2},
    {XPSC_DSF_DRAPED_POLYGON, 4, .control = 2},
    {XPSC_DSF_DRAPED_POLYGON, 4, true, .texture = 2},
    {XPSC_DSF_DRAPED_POLYGON, 8, true, .control = 2, .texture = 4, .texture_control = 6},
    {XPSC_DSF_FACADE, 3, .tag = 2},
    {XPSC_DSF_FACADE, 4, .control = 2},
    {XPSC_DSF_FACADE, 5, .tag = 2, .control = 3},
    {XPSC_DSF_FOREST, 3, true, .height = 2},
    {XPSC_DSF_FOREST, 4, true, .height = 2},
    {XPSC_DSF_BEACH, 3, .tag = 2},
    {XPSC_DSF_BEACH, 6, .height = 2, .tag = 5},
};

static bool is_closed(xpsc_dsf_polygon_type type, uint32_t parameter)
{
    if (type == XPSC_DSF_LINE || type == XPSC_DSF_BEACH)
        return parameter != 0;
    if (type == XPSC_DSF_FOREST)
        return parameter / 256 == FOREST_AREA;
    return type != XPSC_DSF_STRING && type != XPSC_DSF_AUTOGEN_STRING;
}

xpsc_dsf_layout xpsc_dsf_polygon_layout(xpsc_text definition, uint32_t parameter, size_t planes)
{
    xpsc_dsf_polygon_type type = type_of(definition);
    xpsc_dsf_layout layout = {
        .type = type,
        .known = planes == 2 && type != XPSC_DSF_UNKNOWN_POLYGON && type != XPSC_DSF_BEACH,
        .closed = is_closed(type, parameter),
        .scattered = type == XPSC_DSF_FOREST && parameter / 256 == FOREST_POINTS};
    bool special =
        layout.scattered || (type == XPSC_DSF_DRAPED_POLYGON && parameter == XPI_DSF_TEXTURED);
    for (size_t row = 0; row < XPI_COUNT_OF(layouts); row++) {
        if (layouts[row].type == type && layouts[row].planes == planes &&
            layouts[row].special == special) {
            layout.known = true;
            layout.control = layouts[row].control;
            layout.texture = layouts[row].texture;
            layout.texture_control = layouts[row].texture_control;
            layout.tag = layouts[row].tag;
            layout.height = layouts[row].height;
        }
    }
    return layout;
}
