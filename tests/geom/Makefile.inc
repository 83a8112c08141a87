check_PROGRAMS += tests/geom.test
TESTS += tests/geom.test
tests_geom_test_LDADD = $(test_ldadd)
tests_geom_test_SOURCES = \
	tests/geom/cases.h \
	tests/geom/cubic.c \
	tests/geom/curves.c \
	tests/geom/curves.h \
	tests/geom/earth.c \
	tests/geom/fit.c \
	tests/geom/flatten.c \
	tests/geom/intersect.c \
	tests/geom/length.c \
	tests/geom/main.c \
	tests/geom/offset.c \
	tests/geom/recipes.c \
	tests/geom/refusals.c \
	tests/geom/ribbon.c
