check_PROGRAMS += tests/base.test
TESTS += tests/base.test
tests_base_test_LDADD = $(test_ldadd)
tests_base_test_SOURCES = \
	tests/base/cases.h \
	tests/base/context.c \
	tests/base/escape.c \
	tests/base/main.c \
	tests/base/number.c \
	tests/base/pipeline.c
