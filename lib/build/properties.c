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
    static const xpsc_feature_kind kinds[] = {XPSC_FEATURE_PAVEMENT, XPSC_FEATURE_LINE,
                                              XPSC_FEATURE_BOUNDARY, XPSC_FEATURE_OBJECT,
                                              XPSC_FEATURE_POLYGON,  XPSC_FEATURE_ROAD};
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
    return xpi_import_fail(err, given->feature, "unknown-kind",
                           "use pavement, line, boundary, object, polygon or road, or rename the "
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

static xpsc_status set_for_tile(const property *given, xpi_import_values *values, xpsc_error *err)
{
    xpi_import_feature *feature = given->feature;
    if (is(given->key, "definition"))
        feature->definition = given->value;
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

bool xpi_import_knows(xpsc_text key)
{
    static const char *const keys[] = {
        "kind",    "name",      "airport",     "heading",    "texture_heading",
        "surface", "roughness", "style",       "definition", "parameter",
        "subtype", "level",     "start_level", "end_level",  "height_mode"};
    for (size_t i = 0; i < XPI_COUNT_OF(keys); i++)
        if (is(key, keys[i]))
            return true;
    return false;
}

xpsc_status xpi_import_set(const xpi_importer *importer, xpi_import_feature *feature,
                           xpi_import_values *values, xpsc_text key, xpsc_text value,
                           xpsc_error *err)
{
    property given = {feature, key, xpi_text_trim(value)};
    if (!given.value.size)
        return XPSC_OK;
    if (is(key, "kind"))
        return set_kind(&given, err);
    if (is(key, "heading") || is(key, "texture_heading"))
        return read_number(&given, &feature->heading, err);
    if (is(key, "name"))
        feature->name = given.value;
    if (is(key, "airport"))
        feature->airport = given.value;
    return importer->apt ? set_for_apt(&given, values, err) : set_for_tile(&given, values, err);
}
