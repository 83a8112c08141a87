check_PROGRAMS += tests/dsf_write.test
TESTS += tests/dsf_write.test
tests_dsf_write_test_LDADD = $(test_ldadd)
tests_dsf_write_test_SOURCES = \
	tests/dsf_write/cases.h \
	tests/dsf_write/editing.c \
	tests/dsf_write/limits.c \
	tests/dsf_write/main.c \
	tests/dsf_write/paths.c \
	tests/dsf_write/random.c \
	tests/dsf_write/text.c \
	tests/dsf_write/tiles.c \
	tests/dsf_write/tiles.h
