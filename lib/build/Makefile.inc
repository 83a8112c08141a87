lib_sources += lib / build / adopt.c lib / build / airports.h lib / build / apt.c lib / build /
               apt_order.c lib / build / cut.c lib / build / cut.h lib / build / definition.c lib /
               build / exclusion.c lib / build / figure.c lib / build / figure.h lib / build /
               held.c lib / build / held.h lib / build / import.c lib / build / import.h lib /
               build / importer.h lib / build / levels.c lib / build / levels.h lib / build /
               network.c lib / build / network.h lib / build / pack.c lib / build / place.c lib /
               build / polygon.c lib / build / properties.c lib / build / shape.c lib / build /
               style_table.c lib / build / style_table.h lib / build / tiles.c lib / build /
               tiles.h lib / build / write_tile.c lib / build / writer.c
lib_sources += \
	lib/build/adopt.c \
	lib/build/airports.h \
	lib/build/apt.c \
	lib/build/apt_order.c \
	lib/build/cut.c \
	lib/build/cut.h \
	lib/build/definition.c \
	lib/build/exclusion.c \
	lib/build/figure.c \
	lib/build/figure.h \
	lib/build/held.c \
	lib/build/held.h \
	lib/build/import.c \
	lib/build/import.h \
	lib/build/importer.h \
	lib/build/levels.c \
	lib/build/levels.h \
	lib/build/network.c \
	lib/build/network.h \
	lib/build/pack.c \
	lib/build/place.c \
	lib/build/polygon.c \
	lib/build/properties.c \
	lib/build/shape.c \
	lib/build/style_table.c \
	lib/build/style_table.h \
	lib/build/tiles.c \
	lib/build/tiles.h \
	lib/build/write_tile.c \
	lib/build/writer.c
