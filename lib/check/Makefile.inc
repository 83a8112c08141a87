lib_sources += \
	lib/check/airport.h \
	lib/check/apt.c \
	lib/check/check.c \
	lib/check/checker.h \
	lib/check/clearance.c \
	lib/check/findings.c \
	lib/check/flows.c \
	lib/check/frequencies.c \
	lib/check/items.c \
	lib/check/metadata.c \
	lib/check/network.c \
	lib/check/pack.c \
	lib/check/routes.c \
	lib/check/rules.def \
	lib/check/runways.c \
	lib/check/shapes.c \
	lib/check/signs.c \
	lib/check/site.c \
	lib/check/starts.c \
	lib/check/terrain.c \
	lib/check/tile.c \
	lib/check/tile.h \
	lib/check/values.c
include lib/check/packs/Makefile.inc
