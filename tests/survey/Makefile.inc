check_PROGRAMS += tests/survey.test
TESTS += tests/survey.test
tests_survey_test_LDADD = $(test_ldadd)
tests_survey_test_SOURCES = tests/survey/cases.h tests/survey/main.c
tests_survey_test_SOURCES += tests/survey/measure.c
tests_survey_test_SOURCES += tests/survey/zones.c
