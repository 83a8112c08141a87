/*
 * The exporters and importers that xpsc_convert() chooses among. Their options have every default
 * filled in. xpsc_convert() spoils the sink if one fails, and finishes the importer.
 */
#ifndef XPI_EXCHANGE_FORMATS_H
#define XPI_EXCHANGE_FORMATS_H

#include "build/import.h"
#include "draw/picture.h"
#include "features/reader.h"

typedef xpsc_status xpi_export_fn(xpsc_source *source, xpsc_sink *sink,
                                  const xpsc_convert_options *options, xpsc_error *err);
typedef xpsc_status xpi_import_fn(xpsc_source *source, xpi_importer *importer,
                                  const xpsc_convert_options *options, xpsc_error *err);

xpi_export_fn xpi_geojson_export;
xpi_import_fn xpi_geojson_import;
xpi_export_fn xpi_obj_export, xpi_obj8_export, xpi_hermite_export;
xpi_import_fn xpi_svg_import, xpi_hermite_import;

#endif
