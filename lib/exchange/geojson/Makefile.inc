lib_sources += \
	lib/exchange/geojson/curve.c \
	lib/exchange/geojson/curve.h \
	lib/exchange/geojson/cut.c \
	lib/exchange/geojson/edits.c \
	lib/exchange/geojson/export.c \
	lib/exchange/geojson/export.h \
	lib/exchange/geojson/export_apt.c \
	lib/exchange/geojson/export_tile.c \
	lib/exchange/geojson/fields.c \
	lib/exchange/geojson/fields.h \
	lib/exchange/geojson/import.c \
	lib/exchange/geojson/original.c \
	lib/exchange/geojson/outline.c \
	lib/exchange/geojson/outline.h \
	lib/exchange/geojson/parts.h \
	lib/exchange/geojson/read.c \
	lib/exchange/geojson/record.c \
	lib/exchange/geojson/record.h \
	lib/exchange/geojson/rows.c \
	lib/exchange/geojson/runs.c \
	lib/exchange/geojson/runs.h
