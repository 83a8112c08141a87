/* What an imported feature becomes in a tile. */
#include "build/importer.h"

#include "base/text.h"

#define USUAL_NETWORK "lib/g10/roads.net"

static xpsc_feature_kind kind_of_definition(xpsc_text name)
{
    if (xpi_text_has_extension(name, ".net"))
        return XPSC_FEATURE_ROAD;
    if (xpi_text_has_extension(name, ".obj") || xpi_text_has_extension(name, ".agp"))
        return XPSC_FEATURE_OBJECT;
    return xpsc_dsf_polygon_layout(name, 0, 2).type ? XPSC_FEATURE_POLYGON : XPSC_FEATURE_OTHER;
}

static bool suits(xpsc_feature_kind kind, xpsc_text definition, xpsc_geometry geometry)
{
    if (geometry != XPSC_GEOMETRY_POINTS)
        return kind != XPSC_FEATURE_OBJECT;
    return kind == XPSC_FEATURE_OBJECT ||
           (kind == XPSC_FEATURE_POLYGON &&
            xpsc_dsf_polygon_layout(definition, 0, 2).type == XPSC_DSF_FOREST);
}

xpsc_status xpi_import_definition(xpi_importer *importer, const xpi_import_feature *feature,
                                  xpsc_feature_kind *kind, xpsc_text *name, xpsc_error *err)
{
    const xpsc_convert_options *options = &importer->options;
    bool of_an_airport = xpi_is_airport_kind(feature->kind);
    bool own = feature->definition.size;
    xpsc_feature_kind stated = of_an_airport ? XPSC_FEATURE_OTHER : feature->kind;
    *name = own ? feature->definition : xpsc_text_of(options->definition);
    xpsc_feature_kind implied = kind_of_definition(*name);
    if (!own && stated && implied && implied != stated)
        *name = (xpsc_text){0};
    *kind = stated                               ? stated
            : implied                            ? implied
            : xpi_is_airport_kind(options->kind) ? XPSC_FEATURE_OTHER
                                                 : options->kind;
    if (!*kind && !name->size && !of_an_airport && feature->geometry == XPSC_GEOMETRY_LINES)
        *kind = XPSC_FEATURE_ROAD;
    if (*kind == XPSC_FEATURE_ROAD && !name->size)
        *name = xpsc_text_of(USUAL_NETWORK);

    if (name->size && (!*kind || (own && implied && implied != *kind)))
        return xpi_import_fail(
            err, feature, "bad-definition",
            "name an .obj or .agp for objects, a .net for roads, or a .pol, .lin, "
            ".str, .fac or .for for polygons",
            "the definition \"%.*s\" is not one of %ss", XPI_QUOTE(*name),
            *kind ? xpsc_feature_kind_name(*kind) : "X-Plane's kind");
    if (*kind && !name->size)
        return xpi_import_fail(err, feature, "no-definition",
                               "name one with the definition property or option",
                               "a tile's %s needs a definition", xpsc_feature_kind_name(*kind));
    if (*kind && suits(*kind, *name, feature->geometry))
        return XPSC_OK;
    if (own || stated)
        return xpi_import_fail(err, feature, "wrong-geometry", "change its kind and definition",
                               "its geometry does not suit the %s \"%.*s\"",
                               xpsc_feature_kind_name(*kind), XPI_QUOTE(*name));
    xpi_import_skip(importer, *kind ? "features whose geometry does not suit the definition"
                                    : "features without a definition");
    *kind = XPSC_FEATURE_OTHER;
    return XPSC_OK;
}
