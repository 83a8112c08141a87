check_PROGRAMS += tests/diff.test
TESTS += tests/diff.test
tests_diff_test_LDADD = $(test_ldadd)
tests_diff_test_SOURCES = \
	tests/diff/cases.h \
	tests/diff/changes.c \
	tests/diff/main.c \
	tests/diff/noticed.c \
	tests/diff/packs.c
