lib_sources += \
	lib/draw/attributes.c \
	lib/draw/canvas.c \
	lib/draw/canvas.h \
	lib/draw/changes.c \
	lib/draw/debug.c \
	lib/draw/extent.c \
	lib/draw/layers.c \
	lib/draw/margins.c \
	lib/draw/page.c \
	lib/draw/palette.c \
	lib/draw/picture.c \
	lib/draw/picture.h \
	lib/draw/read.c \
	lib/draw/runways.c \
	lib/draw/scene.c \
	lib/draw/scene.h \
	lib/draw/symbols.c
