check_PROGRAMS += tests/walk.test
TESTS += tests/walk.test
tests_walk_test_LDADD = $(test_ldadd)
tests_walk_test_SOURCES = \
	tests/walk/cases.h \
	tests/walk/main.c \
	tests/walk/walk.c \
	tests/walk/zips.c
