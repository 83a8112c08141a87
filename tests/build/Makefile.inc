check_PROGRAMS += tests/build.test
TESTS += tests/build.test
tests_build_test_LDADD = $(test_ldadd)
tests_build_test_SOURCES = \
	tests/build/airports.c \
	tests/build/cases.h \
	tests/build/cutting.c \
	tests/build/main.c \
	tests/build/packs.c \
	tests/build/tiles.c \
	tests/build/trips.c \
	tests/build/workshop.c \
	tests/build/workshop.h
