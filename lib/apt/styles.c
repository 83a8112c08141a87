/* The names and colours of apt.dat's surfaces, painted lines and lights. */
#include "apt/styles.h"

#include "base/compiler.h"
#include "base/number.h"
#include "base/text.h"

enum {
    YELLOW = 0xf2c200,
    WHITE = 0xffffff,
    RED = 0xd62f2f,
    ORANGE = 0xf08a1d,
    BLUE = 0x2f6fe0,
    GREEN = 0x2fb457,
    AMBER = 0xffae1a
};

enum {
    LAST_SURFACE = 57,
    BORDER_STEP = 50, /* What a black border adds to a line's code. */
    LAST_STYLE = 108,
    LARGEST_CODE = 9999
};

typedef struct entry {
    const char *name;
    uint32_t colour;
    double width, dash, gap;
} entry;

static const entry surfaces[LAST_SURFACE + 1] = {
    [1] = {.name = "asphalt", .colour = 0x55585c},
    [2] = {.name = "concrete", .colour = 0xa9a8a2},
    [3] = {.name = "grass", .colour = 0x86a861},
    [4] = {.name = "dirt", .colour = 0xa5845a},
    [5] = {.name = "gravel", .colour = 0xa39d90},
    [6] = {.name = "asphalt_helipad", .colour = 0x55585c},
    [7] = {.name = "concrete_helipad", .colour = 0xa9a8a2},
    [8] = {.name = "grass_helipad", .colour = 0x86a861},
    [9] = {.name = "dirt_helipad", .colour = 0xa5845a},
    [10] = {.name = "asphalt_with_line", .colour = 0x55585c},
    [11] = {.name = "concrete_with_line", .colour = 0xa9a8a2},
    [12] = {.name = "dry_lakebed", .colour = 0xd6c7a1},
    [13] = {.name = "water", .colour = 0x7fb0d8},
    [14] = {.name = "snow", .colour = 0xeef3f7},
    [15] = {.name = "transparent", .colour = 0xc8c8c8},
};

static const entry styles[LAST_STYLE + 1] = {
    [0] = {"none", 0, 0, 0, 0},
    [1] = {"solid_yellow", YELLOW, 0.15, 0, 0},
    [2] = {"broken_yellow", YELLOW, 0.15, 1, 1},
    [3] = {"double_yellow", YELLOW, 0.45, 0, 0},
    [4] = {"runway_hold", YELLOW, 1.05, 0, 0},
    [5] = {"other_hold", YELLOW, 0.45, 0.9, 0.9},
    [6] = {"ils_hold", YELLOW, 1.2, 0, 0},
    [7] = {"critical_centre_line", YELLOW, 0.75, 0, 0},
    [8] = {"spaced_yellow", YELLOW, 0.15, 4.5, 7.5},
    [9] = {"double_spaced_yellow", YELLOW, 0.45, 4.5, 7.5},
    [10] = {"wide_solid_yellow", YELLOW, 0.3, 0, 0},
    [11] = {"wide_critical_centre_line", YELLOW, 0.9, 0, 0},
    [12] = {"wide_runway_hold", YELLOW, 2.1, 0, 0},
    [13] = {"wide_other_hold", YELLOW, 0.9, 0.9, 0.9},
    [14] = {"wide_ils_hold", YELLOW, 1.8, 0, 0},
    [19] = {"very_wide_yellow", YELLOW, 0.9, 0, 0},
    [20] = {"solid_white", WHITE, 0.15, 0, 0},
    [21] = {"chequered_white", WHITE, 0.3, 1.2, 1.2},
    [22] = {"broken_white", WHITE, 0.15, 4.5, 7.5},
    [23] = {"short_broken_white", WHITE, 0.15, 1, 1},
    [24] = {"wide_solid_white", WHITE, 0.3, 0, 0},
    [25] = {"wide_broken_white", WHITE, 0.3, 1, 1},
    [30] = {"solid_red", RED, 0.15, 0, 0},
    [31] = {"broken_red", RED, 0.15, 1, 1},
    [32] = {"wide_red", RED, 0.3, 0, 0},
    [40] = {"solid_orange", ORANGE, 0.15, 0, 0},
    [41] = {"solid_blue", BLUE, 0.15, 0, 0},
    [42] = {"solid_green", GREEN, 0.15, 0, 0},
    [101] = {"green_lights", GREEN, 0.5, 0, 15},
    [102] = {"blue_lights", BLUE, 0.5, 0, 30},
    [103] = {"amber_lights", AMBER, 0.5, 0, 3},
    [104] = {"pulsing_amber_lights", AMBER, 0.5, 0, 3},
    [105] = {"amber_green_lights", AMBER, 0.5, 0, 15},
    [106] = {"red_lights", RED, 0.5, 0, 30},
    [107] = {"one_way_green_lights", GREEN, 0.5, 0, 15},
    [108] = {"one_way_amber_green_lights", AMBER, 0.5, 0, 15},
};

static char *append(char *out, const char *string)
{
    while (*string)
        *out++ = *string++;
    *out = '\0';
    return out;
}

static xpi_look look_of(const entry *found, const char *suffix)
{
    xpi_look look = {.known = true,
                     .colour = found->colour,
                     .width = found->width,
                     .dash = found->dash,
                     .gap = found->gap};
    append(append(look.name, found->name), suffix);
    return look;
}

static xpi_look unknown_look(int32_t code, uint32_t colour)
{
    xpi_look look = {.colour = colour, .width = 0.15};
    *xpi_format_int(look.name, code) = '\0';
    return look;
}

/* Such as "asphalt_24". The shades of a surface run from light to dark. */
static xpi_look shade(const entry *base, int32_t code, uint32_t lightest, uint32_t steps)
{
    char suffix[] = {'_', (char)('0' + code / 10), (char)('0' + code % 10), '\0'};
    xpi_look look = look_of(base, suffix);
    look.colour = lightest - 0x010101 * steps;
    return look;
}

xpi_look xpi_surface_look(int32_t surface)
{
    if (surface >= 20 && surface <= 38)
        return shade(&surfaces[1], surface, 0x7b7e82, 4 * (uint32_t)(surface - 20));
    if (surface >= 50 && surface <= LAST_SURFACE)
        return shade(&surfaces[2], surface, 0xc4c3bd, 7 * (uint32_t)(surface - 50));
    if (surface > 0 && surface <= LAST_SURFACE && surfaces[surface].name)
        return look_of(&surfaces[surface], "");
    return unknown_look(surface, 0x909090);
}

xpi_look xpi_style_look(int32_t style)
{
    bool bordered = style > BORDER_STEP && style < 2 * BORDER_STEP;
    int32_t plain = bordered ? style - BORDER_STEP : style;
    if (plain < 0 || plain > LAST_STYLE || !styles[plain].name)
        return unknown_look(style, YELLOW);
    xpi_look look = look_of(&styles[plain], bordered ? "_bordered" : "");
    look.bordered = bordered;
    return look;
}

static bool is_named(xpsc_text text, const char *name)
{
    for (size_t i = 0; i < text.size; i++, name++) {
        int c = (unsigned char)text.data[i];
        c = c == ' ' || c == '-' ? '_' : c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
        if (!*name || c != *name)
            return false;
    }
    return !*name;
}

static bool find_code(xpsc_text name, xpi_look (*look)(int32_t), int32_t last, int32_t *code)
{
    name = xpi_text_trim(name);
    if (!name.size)
        return false;
    int64_t number;
    const char *end = xpi_end_of(name);
    if (xpi_parse_int(name.data, end, &number) == end) {
        *code = (int32_t)number;
        return number >= 0 && number <= LARGEST_CODE;
    }
    for (*code = 0; *code <= last; ++*code)
        if (is_named(name, look(*code).name))
            return true;
    return false;
}

bool xpi_surface_from_name(xpsc_text name, int32_t *surface)
{
    return find_code(name, xpi_surface_look, LAST_SURFACE, surface) &&
           xpi_surface_look(*surface).known;
}

/* The set of styles is open, so any number is one. */
bool xpi_style_from_name(xpsc_text name, int32_t *style)
{
    return find_code(name, xpi_style_look, LAST_STYLE, style);
}

bool xpi_styles_from_names(xpsc_text names, xpi_style_list *list, xpsc_text *fault)
{
    list->count = 0;
    for (names = xpi_text_trim(names); names.size;) {
        const char *end = xpi_end_of(names), *comma = memchr(names.data, ',', names.size);
        int32_t style;
        *fault = xpi_text_between(names.data, comma ? comma : end);
        if (!xpi_style_from_name(*fault, &style) || list->count == XPI_MOST_STYLES)
            return false;
        if (style)
            list->values[list->count++] = style;
        names = xpi_text_between(comma ? comma + 1 : end, end);
    }
    return true;
}

static xpi_apt_label label_of(xpi_look look)
{
    xpi_apt_label label = {.known = look.known};
    append(label.name, look.name);
    return label;
}

xpi_apt_label xpi_surface_label(int32_t surface)
{
    return label_of(xpi_surface_look(surface));
}

xpi_apt_label xpi_style_label(int32_t style)
{
    return label_of(xpi_style_look(style));
}

xpi_apt_stroke xpi_style_stroke(int32_t style)
{
    xpi_look look = xpi_style_look(style);
    return (xpi_apt_stroke){look.width, look.dash, look.gap, look.bordered};
}
