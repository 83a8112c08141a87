lib_sources += \
	lib/stats/figures.c \
	lib/stats/figures.h \
	lib/stats/measure.c \
	lib/stats/packs.c \
	lib/stats/store.c \
	lib/stats/store.h \
	lib/stats/tally.c \
	lib/stats/tally.h
