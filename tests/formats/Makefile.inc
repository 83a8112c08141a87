check_PROGRAMS += tests/formats.test
TESTS += tests/formats.test
tests_formats_test_LDADD = $(test_ldadd)
tests_formats_test_SOURCES = \
	tests/formats/cases.h \
	tests/formats/main.c \
	tests/formats/recognise.c
