check_LTLIBRARIES += tests/support/libsupport.la
tests_support_libsupport_la_LIBTOOLFLAGS = --tag=disable-static
tests_support_libsupport_la_SOURCES = \
	tests/support/converting.c \
	tests/support/converting.h \
	tests/support/folders.c \
	tests/support/installations.c \
	tests/support/installations.h \
	tests/support/scenes.c \
	tests/support/scenes.h \
	tests/support/support.c \
	tests/support/support.h
