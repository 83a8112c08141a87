check_PROGRAMS += tests/packs.test
TESTS += tests/packs.test
tests_packs_test_LDADD = $(test_ldadd)
tests_packs_test_SOURCES = \
	tests/packs/airports.c \
	tests/packs/cases.h \
	tests/packs/main.c \
	tests/packs/order.c \
	tests/packs/resources.c
EXTRA_DIST += tests/packs/library.txt tests/packs/scenery_packs.ini
