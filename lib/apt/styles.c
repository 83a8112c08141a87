/* The names of apt.dat's surfaces, and the names and sizes of its painted lines and lights. */
#include "apt/styles.h"

#include "base/compiler.h"
#include "base/number.h"
#include "base/text.h"

enum {
    LAST_SURFACE = 57,
    BORDER_STEP = 50, /* What a black border adds to a line's code. */
    LAST_STYLE = 108,
    LARGEST_CODE = 9999
};

/* clang-format off */
/* The shades of a surface run from light to dark, and are named by their codes. */
#define SHADE(name, code) [code] = name "_" #code
#define FOUR_SHADES(name, a, b, c, d) SHADE(name, a), SHADE(name, b), SHADE(name, c), SHADE(name, d)

static const char *const surfaces[LAST_SURFACE + 1] = {
    [1] = "asphalt", [2] = "concrete", [3] = "grass", [4] = "dirt", [5] = "gravel",
    [6] = "asphalt_helipad", [7] = "concrete_helipad", [8] = "grass_helipad", [9] = "dirt_helipad",
    [10] = "asphalt_with_line", [11] = "concrete_with_line", [12] = "dry_lakebed", [13] = "water",
    [14] = "snow", [15] = "transparent",
    FOUR_SHADES("asphalt", 20, 21, 22, 23), FOUR_SHADES("asphalt", 24, 25, 26, 27),
    FOUR_SHADES("asphalt", 28, 29, 30, 31), FOUR_SHADES("asphalt", 32, 33, 34, 35),
    SHADE("asphalt", 36), SHADE("asphalt", 37), SHADE("asphalt", 38),
    FOUR_SHADES("concrete", 50, 51, 52, 53), FOUR_SHADES("concrete", 54, 55, 56, 57),
};

/* NOLINTBEGIN(bugprone-macro-parentheses): these join strings */
#define PAINT(code, name, ...) \
    [code] = {name, {__VA_ARGS__, false}}, [code + BORDER_STEP] = {name "_bordered", {__VA_ARGS__, true}}
#define LIGHTS(code, name, gap) [code] = {name, {0.5, 0, gap, false}}
/* NOLINTEND(bugprone-macro-parentheses) */

static const struct {
    const char *name;
    xpi_apt_stroke stroke;
} styles[LAST_STYLE + 1] = {
    [0] = {.name = "none"},
    PAINT(1, "solid_yellow", 0.15, 0, 0),
    PAINT(2, "broken_yellow", 0.15, 1, 1),
    PAINT(3, "double_yellow", 0.45, 0, 0),
    PAINT(4, "runway_hold", 1.05, 0, 0),
    PAINT(5, "other_hold", 0.45, 0.9, 0.9),
    PAINT(6, "ils_hold", 1.2, 0, 0),
    PAINT(7, "critical_centre_line", 0.75, 0, 0),
    PAINT(8, "spaced_yellow", 0.15, 4.5, 7.5),
    PAINT(9, "double_spaced_yellow", 0.45, 4.5, 7.5),
    PAINT(10, "wide_solid_yellow", 0.3, 0, 0),
    PAINT(11, "wide_critical_centre_line", 0.9, 0, 0),
    PAINT(12, "wide_runway_hold", 2.1, 0, 0),
    PAINT(13, "wide_other_hold", 0.9, 0.9, 0.9),
    PAINT(14, "wide_ils_hold", 1.8, 0, 0),
    PAINT(19, "very_wide_yellow", 0.9, 0, 0),
    PAINT(20, "solid_white", 0.15, 0, 0),
    PAINT(21, "chequered_white", 0.3, 1.2, 1.2),
    PAINT(22, "broken_white", 0.15, 4.5, 7.5),
    PAINT(23, "short_broken_white", 0.15, 1, 1),
    PAINT(24, "wide_solid_white", 0.3, 0, 0),
    PAINT(25, "wide_broken_white", 0.3, 1, 1),
    PAINT(30, "solid_red", 0.15, 0, 0),
    PAINT(31, "broken_red", 0.15, 1, 1),
    PAINT(32, "wide_red", 0.3, 0, 0),
    PAINT(40, "solid_orange", 0.15, 0, 0),
    PAINT(41, "solid_blue", 0.15, 0, 0),
    PAINT(42, "solid_green", 0.15, 0, 0),
    LIGHTS(101, "green_lights", 15),
    LIGHTS(102, "blue_lights", 30),
    LIGHTS(103, "amber_lights", 3),
    LIGHTS(104, "pulsing_amber_lights", 3),
    LIGHTS(105, "amber_green_lights", 15),
    LIGHTS(106, "red_lights", 30),
    LIGHTS(107, "one_way_green_lights", 15),
    LIGHTS(108, "one_way_amber_green_lights", 15),
};
/* clang-format on */

const char *xpsc_apt_surface_name(int32_t surface)
{
    return surface >= 0 && surface <= LAST_SURFACE ? surfaces[surface] : NULL;
}

const char *xpsc_apt_style_name(int32_t style)
{
    return style >= 0 && style <= LAST_STYLE ? styles[style].name : NULL;
}

static xpi_apt_label label_of(const char *name, int32_t code)
{
    xpi_apt_label label = {.known = name != NULL};
    if (name)
        memcpy(label.name, name, strlen(name) + 1);
    else
        *xpi_format_int(label.name, code) = '\0';
    return label;
}

xpi_apt_label xpi_surface_label(int32_t surface)
{
    return label_of(xpsc_apt_surface_name(surface), surface);
}

xpi_apt_label xpi_style_label(int32_t style)
{
    return label_of(xpsc_apt_style_name(style), style);
}

xpi_apt_stroke xpi_style_stroke(int32_t style)
{
    return xpsc_apt_style_name(style) ? styles[style].stroke : (xpi_apt_stroke){.width = 0.15};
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

static bool find_code(xpsc_text name, const char *(*name_of)(int32_t), int32_t last, int32_t *code)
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
        if (name_of(*code) && is_named(name, name_of(*code)))
            return true;
    return false;
}

bool xpi_surface_from_name(xpsc_text name, int32_t *surface)
{
    return find_code(name, xpsc_apt_surface_name, LAST_SURFACE, surface) &&
           xpsc_apt_surface_name(*surface);
}

/* The set of styles is open, so any number is one. */
bool xpi_style_from_name(xpsc_text name, int32_t *style)
{
    return find_code(name, xpsc_apt_style_name, LAST_STYLE, style);
}

bool xpi_styles_from_names(xpsc_text names, xpi_style_list *list, xpsc_text *fault)
{
    list->count = 0;
    for (names = xpi_text_trim(names); names.size;) {
        int32_t style;
        *fault = xpi_text_until(&names, ',');
        if (!xpi_style_from_name(*fault, &style) || list->count == XPI_MOST_STYLES)
            return false;
        if (style)
            list->values[list->count++] = style;
    }
    return true;
}

int32_t xpsc_apt_surface_code(const char *name)
{
    int32_t code;
    return name && xpi_surface_from_name(xpsc_text_of(name), &code) ? code : -1;
}

int32_t xpsc_apt_style_code(const char *name)
{
    int32_t code;
    return name && xpi_style_from_name(xpsc_text_of(name), &code) ? code : -1;
}
