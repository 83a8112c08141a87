lib_sources += \
	lib/build/apt.c \
	lib/build/definition.c \
	lib/build/dsf.c \
	lib/build/import.c \
	lib/build/import.h \
	lib/build/importer.h \
	lib/build/network.c \
	lib/build/network.h \
	lib/build/properties.c \
	lib/build/shape.c \
	lib/build/style_table.c \
	lib/build/style_table.h
