check_PROGRAMS += tests/apt.test
TESTS += tests/apt.test
tests_apt_test_LDADD = $(test_ldadd)
tests_apt_test_SOURCES = \
	tests/apt/airport.c \
	tests/apt/cases.h \
	tests/apt/document.c \
	tests/apt/editing.c \
	tests/apt/kinds.c \
	tests/apt/listing.c \
	tests/apt/main.c \
	tests/apt/migrate.c \
	tests/apt/pass.c \
	tests/apt/quick.c \
	tests/apt/reader.c \
	tests/apt/saving.c \
	tests/apt/schema.c \
	tests/apt/texts.c \
	tests/apt/texts.h \
	tests/apt/writer.c
