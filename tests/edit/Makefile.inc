check_PROGRAMS += tests/edit.test
TESTS += tests/edit.test
tests_edit_test_LDADD = $(test_ldadd)
tests_edit_test_SOURCES = \
	tests/edit/cases.h \
	tests/edit/main.c \
	tests/edit/refit.c
