check_PROGRAMS += tests/apz.test
TESTS += tests/apz.test
tests_apz_test_LDADD = $(test_ldadd)
tests_apz_test_SOURCES = \
	tests/apz/cases.h \
	tests/apz/damage.c \
	tests/apz/index.c \
	tests/apz/made.c \
	tests/apz/made.h \
	tests/apz/main.c \
	tests/apz/trip.c
