check_PROGRAMS += tests/io.test
TESTS += tests/io.test
tests_io_test_LDADD = $(test_ldadd)
tests_io_test_SOURCES = tests/io/cases.h tests/io/main.c
tests_io_test_SOURCES += tests/io/lines.c
tests_io_test_SOURCES += tests/io/replacement.c
tests_io_test_SOURCES += tests/io/sinks.c
tests_io_test_SOURCES += tests/io/sources.c
