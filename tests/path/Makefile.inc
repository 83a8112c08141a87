check_PROGRAMS += tests/path.test
TESTS += tests/path.test
tests_path_test_LDADD = $(test_ldadd)
tests_path_test_SOURCES = tests/path/cases.h tests/path/main.c
tests_path_test_SOURCES += tests/path/builder.c
