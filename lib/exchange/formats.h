/*
 * The entry points of the exchange formats, which xpsc_convert() chooses among. They get complete
 * options, with a tolerance. xpsc_convert() spoils the sink if they fail, and finishes importers.
 */
#ifndef XPI_EXCHANGE_FORMATS_H
#define XPI_EXCHANGE_FORMATS_H

#include "build/import.h"

typedef xpsc_status xpi_export_fn(xpsc_source *source, xpsc_sink *sink,
                                  const xpsc_convert_options *options, xpsc_error *err);
typedef xpsc_status xpi_import_fn(xpsc_source *source, xpi_importer *importer,
                                  const xpsc_convert_options *options, xpsc_error *err);

xpi_export_fn xpi_geojson_export;
xpi_import_fn xpi_geojson_import;
xpi_export_fn xpi_svg_export, xpi_obj_export, xpi_obj8_export, xpi_hermite_export;
xpi_import_fn xpi_svg_import, xpi_hermite_import;

/* The features of the source that the options ask for. */
static inline xpsc_status xpi_export_reader_new(xpsc_source *source,
                                                const xpsc_convert_options *options,
                                                xpsc_feature_reader **reader, xpsc_error *err)
{
    xpsc_feature_options wanted = {
        .size = sizeof wanted, .airport = options->airport, .dsf = options->dsf};
    return xpsc_feature_reader_new(source, &wanted, reader, err);
}

#endif
