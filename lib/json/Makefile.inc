lib_sources += \
	lib/json/read.c \
	lib/json/read.h \
	lib/json/write.c \
	lib/json/write.h
