include lib/exchange/svg/Makefile.inc
lib_sources += \
	lib/exchange/convert.c \
	lib/exchange/formats.h \
	lib/exchange/hermite_read.c \
	lib/exchange/hermite_write.c \
	lib/exchange/mesh.c \
	lib/exchange/plane.c \
	lib/exchange/plane.h
include lib/exchange/geojson/Makefile.inc
