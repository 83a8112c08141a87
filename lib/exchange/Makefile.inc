pkginclude_HEADERS += include/xpsc/convert.h
lib_sources += lib/exchange/formats.h
lib_sources += lib/exchange/import.h
lib_sources += lib/exchange/losses.c lib/exchange/losses.h
lib_sources += lib/exchange/convert.c

lib_sources += lib/exchange/geojson/curve.c lib/exchange/geojson/curve.h
lib_sources += lib/exchange/geojson/cut.c
lib_sources += lib/exchange/geojson/export.c
lib_sources += lib/exchange/geojson/fields.c lib/exchange/geojson/fields.h
lib_sources += lib/exchange/geojson/outline.c lib/exchange/geojson/outline.h
