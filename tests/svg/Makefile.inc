check_PROGRAMS += tests/svg.test
TESTS += tests/svg.test
tests_svg_test_LDADD = $(test_ldadd)
tests_svg_test_SOURCES = \
	tests/svg/cases.h \
	tests/svg/in.c \
	tests/svg/main.c \
	tests/svg/out.c \
	tests/svg/syntax.c
