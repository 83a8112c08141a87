check_PROGRAMS += tests/stats.test
TESTS += tests/stats.test
tests_stats_test_LDADD = $(test_ldadd)
tests_stats_test_SOURCES = \
	tests/stats/cases.h \
	tests/stats/main.c \
	tests/stats/sums.c \
	tests/stats/words.c
