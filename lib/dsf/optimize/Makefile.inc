lib_sources += \
	lib/dsf/optimize/arrange.c \
	lib/dsf/optimize/optimize.h \
	lib/dsf/optimize/render.c \
	lib/dsf/optimize/search.c
