check_PROGRAMS += tests/scenery.test
TESTS += tests/scenery.test
tests_scenery_test_LDADD = $(test_ldadd)
tests_scenery_test_SOURCES = \
	tests/scenery/cases.h \
	tests/scenery/features.c \
	tests/scenery/main.c \
	tests/scenery/walk.c
