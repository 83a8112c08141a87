lib_sources += \
	lib/diff/comparison.h \
	lib/diff/diff.c \
	lib/diff/draw.c \
	lib/diff/fields.c \
	lib/diff/group.c \
	lib/diff/group.h \
	lib/diff/junctions.c \
	lib/diff/load.h \
	lib/diff/load_apt.c \
	lib/diff/load_tile.c \
	lib/diff/order.c \
	lib/diff/packs.c \
	lib/diff/pairing.c \
	lib/diff/report.c \
	lib/diff/shapes.c \
	lib/diff/summaries.c \
	lib/diff/summaries.h \
	lib/diff/waiting.c \
	lib/diff/waiting.h
