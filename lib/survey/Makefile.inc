lib_sources += \
	lib/survey/info.c \
	lib/survey/measure.c \
	lib/survey/plot.c \
	lib/survey/plot.h \
	lib/survey/zones.c
