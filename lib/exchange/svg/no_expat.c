/* What stands in for the SVG import when expat is configured out. */
#include "exchange/formats.h"

xpsc_status xpi_svg_import(xpsc_source *source, xpi_importer *importer,
                           const xpsc_convert_options *options, xpsc_error *err)
{
    (void)importer, (void)options;
    return xpi_fail(err, XPSC_E_UNSUPPORTED, xpi_in_file(xpsc_source_name(source)), "not-built",
                    "install expat, and build xpsc again without --without-expat",
                    "this build cannot read SVG, because expat was left out");
}
