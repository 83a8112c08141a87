/* What the properties of an imported feature mean, whichever format they came in. */
#include "build/importer.h"

#include "base/number.h"
#include "base/text.h"

static bool is(xpsc_text text, const char *word)
{
    return xpi_text_equal_folded(text, xpsc_text_of(word));
}

typedef struct property {
    xpi_import_feature *feature;
    xpsc_text key, value;
} property;

xpsc_status xpi_import_number(const xpi_import_feature *feature, xpsc_text key, xpsc_text value,
                              double *number, xpsc_error *err)
{
    value = xpi_text_trim(value);
    if (value.size && xpi_parse_double(value.data, xpi_end_of(value), number) == xpi_end_of(value))
        return XPSC_OK;
    return xpi_import_fail(err, feature, "bad-property",
                           "give a number, with a point for its decimals and no unit",
                           "its %.*s, \"%.*s\", is not a number", XPI_QUOTE(key), XPI_QUOTE(value));
}

static xpsc_status read_number(const property *given, double *number, xpsc_error *err)
{
    return xpi_import_number(given->feature, given->key, given->value, number, err);
}

static xpsc_status read_whole(const property *given, uint32_t most, uint32_t *whole,
                              xpsc_error *err)
{
    double number;
    XPI_TRY(read_number(given, &number, err));
    if (number < 0 || number > most || number != floor(number))
        return xpi_import_fail(err, given->feature, "bad-property", "correct the property",
                               "its %.*s, %.*s, is not a whole number from 0 to %" PRIu32,
                               XPI_QUOTE(given->key), XPI_QUOTE(given->value), most);
    *whole = (uint32_t)number;
    return XPSC_OK;
}

xpsc_feature_kind xpi_import_kind(xpsc_text name)
{
    static const xpsc_feature_kind kinds[] = {
        XPSC_FEATURE_PAVEMENT, XPSC_FEATURE_LINE, XPSC_FEATURE_BOUNDARY, XPSC_FEATURE_OBJECT,
        XPSC_FEATURE_POLYGON,  XPSC_FEATURE_ROAD, XPSC_FEATURE_EXCLUSION};
    for (size_t i = 0; i < XPI_COUNT_OF(kinds); i++)
        if (is(name, xpsc_feature_kind_name(kinds[i])))
            return kinds[i];
    return XPSC_FEATURE_OTHER;
}

static xpsc_status set_kind(const property *given, xpsc_error *err)
{
    given->feature->kind = xpi_import_kind(given->value);
    if (given->feature->kind)
        return XPSC_OK;
    return xpi_import_fail(
        err, given->feature, "unknown-kind",
        "use pavement, line, boundary, object, polygon, road or exclusion, or rename the "
        "property if it means something else",
        "unknown kind \"%.*s\"", XPI_QUOTE(given->value));
}

static xpsc_status set_for_apt(const property *given, xpi_import_values *values, xpsc_error *err)
{
    xpi_import_feature *feature = given->feature;
    xpsc_text fault;
    if (is(given->key, "surface") && !xpi_surface_from_name(given->value, &feature->surface))
        return xpi_import_fail(err, feature, "unknown-surface", XPI_SURFACE_REMEDY,
                               "unknown surface \"%.*s\"", XPI_QUOTE(given->value));
    if (is(given->key, "roughness")) {
        feature->roughness = &values->roughness;
        return read_number(given, &values->roughness, err);
    }
    if (!is(given->key, "style"))
        return XPSC_OK;
    if (!xpi_styles_from_names(given->value, &values->style_list, &fault))
        return xpi_import_fail(err, feature, "unknown-style", XPI_STYLE_REMEDY,
                               "unknown style \"%.*s\"", XPI_QUOTE(fault));
    values->styles = (xpsc_apt_styles){values->style_list.values, values->style_list.count};
    feature->styles = &values->styles;
    feature->style_count = 1;
    return XPSC_OK;
}

static xpsc_status set_height_mode(const property *given, xpsc_error *err)
{
    static const char *const modes[] = {
        [XPSC_DSF_ON_GROUND] = "ground", [XPSC_DSF_MSL] = "msl", [XPSC_DSF_AGL] = "agl"};
    for (size_t i = 0; i < XPI_COUNT_OF(modes); i++) {
        if (is(given->value, modes[i])) {
            given->feature->height = (xpsc_dsf_height)i;
            return XPSC_OK;
        }
    }
    return xpi_import_fail(err, given->feature, "bad-property", "use ground, msl or agl",
                           "unknown height_mode \"%.*s\"", XPI_QUOTE(given->value));
}

static xpsc_status set_density_level(const property *given, xpi_import_values *values,
                                     xpsc_error *err)
{
    uint32_t level = 0;
    bool none = is(given->value, "none") || is(given->value, "-1");
    if (!none)
        XPI_TRY(read_whole(given, INT32_MAX, &level, err));
    values->density_level = none ? XPSC_NO_DENSITY_LEVEL : (int32_t)level;
    given->feature->density_level = &values->density_level;
    return XPSC_OK;
}

static xpsc_status set_for_tile(const property *given, xpi_import_values *values, xpsc_error *err)
{
    xpi_import_feature *feature = given->feature;
    if (is(given->key, "definition"))
        feature->definition = given->value;
    if (is(given->key, "excludes"))
        feature->excludes = given->value;
    if (is(given->key, "density_level"))
        return set_density_level(given, values, err);
    if (is(given->key, "height_mode"))
        return set_height_mode(given, err);
    if (is(given->key, "parameter")) {
        feature->parameter = &values->parameter;
        return read_whole(given, UINT16_MAX, &values->parameter, err);
    }
    if (is(given->key, "subtype")) {
        feature->subtype = &values->subtype;
        return read_whole(given, UINT8_MAX, &values->subtype, err);
    }
    if (is(given->key, "level") || is(given->key, "start_level"))
        XPI_TRY(read_number(given, &feature->levels[0], err));
    if (is(given->key, "level") || is(given->key, "end_level"))
        XPI_TRY(read_number(given, &feature->levels[1], err));
    return XPSC_OK;
}

/* The key's usual spelling, or NULL. */
static const char *known_key(xpsc_text key)
{
    static const char *const keys[] = {
        "kind",        "name",      "airport",     "heading",    "texture_heading", "surface",
        "roughness",   "style",     "definition",  "parameter",  "subtype",         "level",
        "start_level", "end_level", "height_mode", "draw_order", "density_level",   "excludes"};
    for (size_t i = 0; i < XPI_COUNT_OF(keys); i++)
        if (key.size && (key.data[0] | 0x20) == keys[i][0] && is(key, keys[i]))
            return keys[i];
    return NULL;
}

bool xpi_import_knows(xpsc_text key)
{
    return known_key(key);
}

static xpsc_status set_for(bool tile, const property *given, xpi_import_values *values,
                           xpsc_error *err)
{
    return tile ? set_for_tile(given, values, err) : set_for_apt(given, values, err);
}

xpsc_status xpi_import_settle_doubt(const xpi_import_feature *feature, xpsc_format format,
                                    xpsc_error *err)
{
    bool tile = format == XPSC_FORMAT_DSF;
    if (!feature->doubts[tile].key)
        return XPSC_OK;
    xpi_import_feature copy = *feature;
    xpi_import_values values;
    property given = {&copy, xpsc_text_of(copy.doubts[tile].key), copy.doubts[tile].value};
    return set_for(tile, &given, &values, err);
}

static xpsc_status set_draw_order(const property *given, xpsc_error *err)
{
    uint32_t order;
    XPI_TRY(read_whole(given, UINT32_MAX, &order, err));
    given->feature->draw_order = order;
    return XPSC_OK;
}

xpsc_status xpi_import_set(const xpi_importer *importer, xpi_import_feature *feature,
                           xpi_import_values *values, xpsc_text key, xpsc_text value,
                           xpsc_error *err)
{
    property given = {feature, key, xpi_text_trim(value)};
    const char *known = known_key(key);
    if (!given.value.size || !known)
        return XPSC_OK;
    if (is(key, "kind"))
        return set_kind(&given, err);
    if (is(key, "heading") || is(key, "texture_heading"))
        return read_number(&given, &feature->heading, err);
    if (is(key, "draw_order"))
        return set_draw_order(&given, err);
    if (is(key, "name"))
        feature->name = given.value;
    if (is(key, "airport"))
        feature->airport = given.value;
    if (!importer->folder)
        return set_for(importer->dsf, &given, values, err);
    for (size_t tile = 0; tile < 2; tile++) {
        if (set_for(tile, &given, values, NULL) != XPSC_OK && !feature->doubts[tile].key) {
            feature->doubts[tile].key = known;
            feature->doubts[tile].value = given.value;
        }
    }
    return XPSC_OK;
}
