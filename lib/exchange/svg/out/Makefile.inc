lib_sources += \
	lib/exchange/svg/out/attributes.c \
	lib/exchange/svg/out/canvas.c \
	lib/exchange/svg/out/canvas.h \
	lib/exchange/svg/out/changes.c \
	lib/exchange/svg/out/debug.c \
	lib/exchange/svg/out/layers.c \
	lib/exchange/svg/out/margins.c \
	lib/exchange/svg/out/page.c \
	lib/exchange/svg/out/palette.c \
	lib/exchange/svg/out/palette.h \
	lib/exchange/svg/out/runways.c \
	lib/exchange/svg/out/scene.c \
	lib/exchange/svg/out/scene.h \
	lib/exchange/svg/out/settle.c \
	lib/exchange/svg/out/symbols.c
