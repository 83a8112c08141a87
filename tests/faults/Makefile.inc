check_PROGRAMS += tests/faults.test
TESTS += tests/faults.test
tests_faults_test_LDADD = $(test_ldadd)
tests_faults_test_SOURCES = \
	tests/faults/airports.c \
	tests/faults/apz.c \
	tests/faults/building.c \
	tests/faults/cases.h \
	tests/faults/files.c \
	tests/faults/handles.c \
	tests/faults/inputs.c \
	tests/faults/inputs.h \
	tests/faults/main.c \
	tests/faults/packs.c \
	tests/faults/terrain.c \
	tests/faults/trial.c \
	tests/faults/trial.h
