lib_sources += \
	lib/path/builder.c \
	lib/path/costs.c \
	lib/path/costs.h \
	lib/path/knots.c \
	lib/path/knots.h
