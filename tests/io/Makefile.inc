check_PROGRAMS += tests/io.test
TESTS += tests/io.test
tests_io_test_LDADD = $(test_ldadd)
tests_io_test_SOURCES = \
	tests/io/cases.h \
	tests/io/lines.c \
	tests/io/main.c \
	tests/io/replacement.c \
	tests/io/sinks.c \
	tests/io/sources.c
