include lib/exchange/svg/Makefile.inc
lib_sources += \
	lib/exchange/convert.c \
	lib/exchange/draw_pack.c \
	lib/exchange/formats.h \
	lib/exchange/metres.c \
	lib/exchange/metres.h
include lib/exchange/geojson/Makefile.inc
include lib/exchange/hermite/Makefile.inc
include lib/exchange/obj/Makefile.inc
