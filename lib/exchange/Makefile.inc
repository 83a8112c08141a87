include lib/exchange/svg/Makefile.inc
lib_sources += \
	lib/exchange/convert.c \
	lib/exchange/formats.h \
	lib/exchange/hermite_read.c \
	lib/exchange/hermite_write.c \
	lib/exchange/import.c \
	lib/exchange/import.h \
	lib/exchange/import_apt.c \
	lib/exchange/import_definition.c \
	lib/exchange/import_dsf.c \
	lib/exchange/import_properties.c \
	lib/exchange/import_shape.c \
	lib/exchange/importer.h \
	lib/exchange/mesh.c \
	lib/exchange/network.c \
	lib/exchange/network.h \
	lib/exchange/plane.c \
	lib/exchange/plane.h \
	lib/exchange/style_table.c \
	lib/exchange/style_table.h
include lib/exchange/geojson/Makefile.inc
