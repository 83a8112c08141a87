check_PROGRAMS += tests/features.test
TESTS += tests/features.test
tests_features_test_LDADD = $(test_ldadd)
tests_features_test_SOURCES = \
	tests/features/cases.h \
	tests/features/features.c \
	tests/features/main.c
