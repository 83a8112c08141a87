lib_sources += \
	lib/exchange/hermite/read.c \
	lib/exchange/hermite/write.c
