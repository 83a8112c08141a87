lib_sources += \
	lib/survey/measure.c \
	lib/survey/zones.c
