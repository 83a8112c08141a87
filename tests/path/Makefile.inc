check_PROGRAMS += tests/path.test
TESTS += tests/path.test
tests_path_test_LDADD = $(test_ldadd)
tests_path_test_SOURCES = \
	tests/path/builder.c \
	tests/path/cases.h \
	tests/path/main.c
