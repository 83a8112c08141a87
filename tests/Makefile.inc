# NAME.test is a Check program, and NAME.sh a test of the command. Exit status 77 means skipped.
TEST_EXTENSIONS = .test .sh
# So that one which hangs fails, XPSC_TEST_GUARD may be a prefix such as "timeout 600".
SH_LOG_COMPILER = $(XPSC_TEST_GUARD) bash
AM_TESTS_ENVIRONMENT = \
	export XPSC='$(abs_top_builddir)/tools/xpsc$(EXEEXT)' XPSC_SOURCE='$(abs_top_srcdir)' \
	XPSC_BUILD='$(abs_top_builddir)' CC='$(CC)' CFLAGS='$(CFLAGS)' LDFLAGS='$(LDFLAGS)' \
	MAKE='$(MAKE)' CK_DEFAULT_TIMEOUT=120;
test_ldadd = tests/support/libsupport.la lib/libinternal.la $(CHECK_LIBS)
# Naming a folder that the build also has would pack its objects and logs.
EXTRA_DIST += $(srcdir)/tests/cli/*sh $(srcdir)/tests/cli/*.c $(srcdir)/tests/cli/*.js
EXTRA_DIST += $(srcdir)/tests/corpus/*.sh

TESTS += tests/cli/usage.sh
TESTS += tests/cli/platform.sh tests/package/dll.sh
TESTS += tests/cli/convert.sh tests/cli/geojson.sh tests/corpus/convert.sh tests/corpus/geojson.sh
TESTS += tests/cli/recipes.sh
check_PROGRAMS += tests/same-tiles
tests_same_tiles_SOURCES = tests/dsf_write/same.c
tests_same_tiles_LDADD = lib/libinternal.la
TESTS += tests/cli/dsftool.sh tests/corpus/dsf-text.sh tests/corpus/dsftool-peer.sh
TESTS += tests/cli/tile-examples.sh tests/cli/extract-merge-apt.sh tests/cli/extract-merge-dsf.sh
TESTS += tests/corpus/extract-merge.sh
TESTS += tests/cli/measure.sh
TESTS += tests/cli/zones.sh
TESTS += tests/corpus/survey.sh
TESTS += tests/cli/migrate.sh
TESTS += tests/cli/airport-examples.sh
TESTS += tests/cli/locale.sh
check_PROGRAMS += tests/cli/host
TESTS += tests/corpus/apt.sh
TESTS += tests/cli/dsf.sh
TESTS += tests/cli/optimize.sh
TESTS += tests/corpus/dsf.sh
TESTS += tests/corpus/optimize.sh
TESTS += tests/cli/refit.sh tests/cli/refit-roads.sh tests/corpus/refit.sh
TESTS += tests/cli/check.sh tests/cli/check_codes.sh tests/cli/diff.sh tests/cli/diff_git.sh
TESTS += tests/corpus/check.sh tests/corpus/diff-split.sh
TESTS += tests/corpus/diff.sh
TESTS += tests/cli/geojson-locale.sh
TESTS += tests/cli/svg.sh tests/cli/engines.sh tests/corpus/svg.sh
TESTS += tests/corpus/inkscape.sh
TESTS += tests/cli/folders.sh
TESTS += tests/cli/stats.sh tests/cli/stats-page.sh tests/corpus/stats.sh

EXTRA_DIST += $(srcdir)/tests/package/*.sh tests/package/cmake $(srcdir)/tests/releases/*.sh
EXTRA_DIST += tests/releases/1.0.0 tests/releases/abi.ignore tests/releases/libxpsc.abi
TESTS += tests/package/layers.sh
TESTS += tests/package/symbols.sh
TESTS += tests/package/manual.sh
TESTS += tests/package/install.sh
TESTS += tests/releases/open.sh
TESTS += tests/cli/in-place.sh tests/cli/limits.sh
