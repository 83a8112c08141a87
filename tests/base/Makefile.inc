check_PROGRAMS += tests/base.test
TESTS += tests/base.test
tests_base_test_LDADD = $(test_ldadd)
tests_base_test_SOURCES = tests/base/cases.h tests/base/main.c
tests_base_test_SOURCES += tests/base/escape.c
tests_base_test_SOURCES += tests/base/number.c
tests_base_test_SOURCES += tests/base/pipeline.c
