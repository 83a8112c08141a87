# Only clang has libFuzzer, so this is built on request: see .ci/fuzz.
EXTRA_PROGRAMS += tests/fuzz/fuzzer
tests_fuzz_fuzzer_SOURCES = tests/fuzz/fuzz.h tests/fuzz/harness.c tests/fuzz/scenery.c \
	tests/fuzz/apt.c tests/fuzz/apz.c tests/fuzz/dsf.c tests/fuzz/import.c tests/fuzz/packs.c
tests_fuzz_fuzzer_LDADD = lib/libinternal.la
tests_fuzz_fuzzer_LDFLAGS = -fsanitize=fuzzer
EXTRA_DIST += tests/fuzz/seeds.sh tests/fuzz/apz-seeds.sh
