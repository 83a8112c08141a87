lib_sources += \
	lib/formats/identify.c \
	lib/formats/scenery.h
