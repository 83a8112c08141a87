lib_sources += \
	lib/check/diff/comparison.h \
	lib/check/diff/diff.c \
	lib/check/diff/draw.c \
	lib/check/diff/fields.c \
	lib/check/diff/group.c \
	lib/check/diff/group.h \
	lib/check/diff/load.h \
	lib/check/diff/load_apt.c \
	lib/check/diff/load_tile.c \
	lib/check/diff/order.c \
	lib/check/diff/pairing.c \
	lib/check/diff/report.c \
	lib/check/diff/shapes.c \
	lib/check/diff/waiting.c \
	lib/check/diff/waiting.h
