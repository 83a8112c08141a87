check_PROGRAMS += tests/terrain.test
TESTS += tests/terrain.test
tests_terrain_test_LDADD = $(test_ldadd)
tests_terrain_test_SOURCES = \
	tests/terrain/cases.h \
	tests/terrain/elevations.c \
	tests/terrain/ground.c \
	tests/terrain/ground.h \
	tests/terrain/main.c \
	tests/terrain/meshes.c \
	tests/terrain/rasters.c
