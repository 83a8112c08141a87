check_PROGRAMS += tests/survey.test
TESTS += tests/survey.test
tests_survey_test_LDADD = $(test_ldadd)
tests_survey_test_SOURCES = \
	tests/survey/cases.h \
	tests/survey/main.c \
	tests/survey/measure.c \
	tests/survey/zones.c
