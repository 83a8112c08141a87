lib_sources += \
	lib/check/airport.h \
	lib/check/apt.c \
	lib/check/check.c \
	lib/check/checker.h \
	lib/check/findings.c \
	lib/check/network.c \
	lib/check/pack.c \
	lib/check/routes.c \
	lib/check/rules.def \
	lib/check/runways.c \
	lib/check/shapes.c \
	lib/check/site.c \
	lib/check/tile.c \
	lib/check/values.c
