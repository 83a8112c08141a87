check_PROGRAMS += tests/dsf.test
TESTS += tests/dsf.test
tests_dsf_test_LDADD = $(test_ldadd)
tests_dsf_test_SOURCES = \
	tests/dsf/cases.h \
	tests/dsf/curves.c \
	tests/dsf/damage.c \
	tests/dsf/main.c \
	tests/dsf/migrate.c \
	tests/dsf/optimize.c \
	tests/dsf/planes.c \
	tests/dsf/reader.c \
	tests/dsf/sketch.c \
	tests/dsf/sketch.h \
	tests/dsf/text.c
