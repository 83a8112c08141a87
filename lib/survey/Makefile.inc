lib_sources += \
	lib/survey/info.c \
	lib/survey/measure.c \
	lib/survey/zones.c
