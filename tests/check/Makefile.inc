check_PROGRAMS += tests/check.test
TESTS += tests/check.test
tests_check_test_LDADD = $(test_ldadd)
tests_check_test_SOURCES = \
	tests/check/cases.h \
	tests/check/judging.c \
	tests/check/judging.h \
	tests/check/main.c \
	tests/check/rules.c \
	tests/check/tiles.c \
	tests/check/traffic.c
