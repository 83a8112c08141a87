lib_sources += \
	lib/exchange/svg/syntax.c \
	lib/exchange/svg/syntax.h
include lib/exchange/svg/in/Makefile.inc
