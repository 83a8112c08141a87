lib_sources += \
	lib/exchange/svg/picture.h \
	lib/exchange/svg/syntax.c \
	lib/exchange/svg/syntax.h
include lib/exchange/svg/in/Makefile.inc
include lib/exchange/svg/out/Makefile.inc
