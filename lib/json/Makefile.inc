lib_sources += \
	lib/json/read.c \
	lib/json/read.h
