lib_sources += \
	lib/formats/formats.h \
	lib/formats/identify.c \
	lib/formats/loadable.c \
	lib/formats/scenery.h \
	lib/formats/sources.c \
	lib/formats/table.c
