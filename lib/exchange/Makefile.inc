pkginclude_HEADERS += include/xpsc/convert.h
lib_sources += lib/exchange/formats.h
lib_sources += lib/exchange/import.h
lib_sources += lib/exchange/losses.c lib/exchange/losses.h
lib_sources += lib/exchange/convert.c
lib_sources += lib/exchange/import.c lib/exchange/importer.h
lib_sources += lib/exchange/import_apt.c
lib_sources += lib/exchange/import_definition.c
lib_sources += lib/exchange/import_dsf.c
lib_sources += lib/exchange/import_properties.c
lib_sources += lib/exchange/import_shape.c
lib_sources += lib/exchange/json.c lib/exchange/json.h
lib_sources += lib/exchange/network.c lib/exchange/network.h

lib_sources += lib/exchange/geojson/curve.c lib/exchange/geojson/curve.h
lib_sources += lib/exchange/geojson/cut.c
lib_sources += lib/exchange/geojson/edits.c
lib_sources += lib/exchange/geojson/export.c
lib_sources += lib/exchange/geojson/fields.c lib/exchange/geojson/fields.h
lib_sources += lib/exchange/geojson/outline.c lib/exchange/geojson/outline.h
lib_sources += lib/exchange/geojson/read.c
lib_sources += lib/exchange/geojson/record.c lib/exchange/geojson/record.h
lib_sources += lib/exchange/geojson/rows.c

lib_sources += lib/exchange/hermite_read.c lib/exchange/hermite_write.c
lib_sources += lib/exchange/mesh.c
lib_sources += lib/exchange/plane.c lib/exchange/plane.h
lib_sources += lib/exchange/style_table.c lib/exchange/style_table.h
include lib/exchange/svg/Makefile.inc
