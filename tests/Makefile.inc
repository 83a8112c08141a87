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
EXTRA_DIST += $(srcdir)/tests/corpus/*.sh $(srcdir)/tests/corpus/*.py

check_PROGRAMS += tests/same-tiles
tests_same_tiles_SOURCES = tests/dsf_write/same.c
tests_same_tiles_LDADD = lib/libinternal.la
check_PROGRAMS += tests/cli/host

EXTRA_DIST += $(srcdir)/tests/package/*.sh tests/package/plugin $(srcdir)/tests/releases/*sh
EXTRA_DIST += $(srcdir)/tests/api/*.[chp]* $(srcdir)/tests/api/*.sh tests/api/nulls.txt
EXTRA_DIST += tests/releases/1.0.0 tests/releases/abi.ignore tests/releases/libxpsc.abi
EXTRA_DIST += tests/apz/reader.py tests/apz/version-1 tests/svg/meaning.txt

TESTS += \
	tests/api/layout.sh \
	tests/api/nulls.sh \
	tests/api/old-program.sh \
	tests/cli/airport-examples.sh \
	tests/cli/apz-reader.sh \
	tests/cli/apz.sh \
	tests/cli/check.sh \
	tests/cli/check_codes.sh \
	tests/cli/convert-7z.sh \
	tests/cli/convert-pack.sh \
	tests/cli/convert.sh \
	tests/cli/diff-packs.sh \
	tests/cli/diff-zip.sh \
	tests/cli/diff.sh \
	tests/cli/diff_git.sh \
	tests/cli/dsf-7z.sh \
	tests/cli/dsf-7zip.sh \
	tests/cli/dsf-no-7z.sh \
	tests/cli/dsf.sh \
	tests/cli/dsftool-lenient.sh \
	tests/cli/dsftool-name.sh \
	tests/cli/dsftool.sh \
	tests/cli/elevation-track.sh \
	tests/cli/elevation.sh \
	tests/cli/engines-assimp.sh \
	tests/cli/engines-splines.sh \
	tests/cli/engines.sh \
	tests/cli/extract-merge-apt.sh \
	tests/cli/extract-merge-dsf.sh \
	tests/cli/folders-parts.sh \
	tests/cli/folders-whole.sh \
	tests/cli/folders.sh \
	tests/cli/geojson-airports.sh \
	tests/cli/geojson-copies.sh \
	tests/cli/geojson-gdal.sh \
	tests/cli/geojson-locale.sh \
	tests/cli/geojson-not-built.sh \
	tests/cli/geojson-released.sh \
	tests/cli/geojson-tiles.sh \
	tests/cli/geojson.sh \
	tests/cli/in-place-attributes.sh \
	tests/cli/in-place-faults.sh \
	tests/cli/in-place-loadable.sh \
	tests/cli/in-place.sh \
	tests/cli/limits-7z.sh \
	tests/cli/limits-handles.sh \
	tests/cli/limits-json.sh \
	tests/cli/limits-svg.sh \
	tests/cli/limits.sh \
	tests/cli/locale.sh \
	tests/cli/measure.sh \
	tests/cli/migrate.sh \
	tests/cli/optimize-7z.sh \
	tests/cli/optimize.sh \
	tests/cli/packs-airports.sh \
	tests/cli/packs-apz.sh \
	tests/cli/packs-cache.sh \
	tests/cli/packs-check.sh \
	tests/cli/packs-example.sh \
	tests/cli/packs-links.sh \
	tests/cli/packs-loops.sh \
	tests/cli/packs-pipe.sh \
	tests/cli/packs-sorted.sh \
	tests/cli/packs-zip.sh \
	tests/cli/packs.sh \
	tests/cli/platform-7z.sh \
	tests/cli/platform-windows.sh \
	tests/cli/platform.sh \
	tests/cli/recipes.sh \
	tests/cli/refit-roads.sh \
	tests/cli/refit.sh \
	tests/cli/saved-as.sh \
	tests/cli/several-inputs.sh \
	tests/cli/stats-apz.sh \
	tests/cli/stats-packed.sh \
	tests/cli/stats-page.sh \
	tests/cli/stats-saved.sh \
	tests/cli/stats.sh \
	tests/cli/svg-import.sh \
	tests/cli/svg-pack.sh \
	tests/cli/svg-tiles.sh \
	tests/cli/svg.sh \
	tests/cli/tile-examples.sh \
	tests/cli/usage.sh \
	tests/cli/zips.sh \
	tests/cli/zones.sh \
	tests/corpus/airports-assembled.sh \
	tests/corpus/apt-loadable.sh \
	tests/corpus/apt.sh \
	tests/corpus/apz.sh \
	tests/corpus/check.sh \
	tests/corpus/convert-dsf.sh \
	tests/corpus/convert-pack.sh \
	tests/corpus/convert.sh \
	tests/corpus/diff-split.sh \
	tests/corpus/diff.sh \
	tests/corpus/dsf-7z-dsftool.sh \
	tests/corpus/dsf-7z.sh \
	tests/corpus/dsf-base-mesh.sh \
	tests/corpus/dsf-meaning.sh \
	tests/corpus/dsf-text.sh \
	tests/corpus/dsf.sh \
	tests/corpus/dsftool-peer.sh \
	tests/corpus/extract-merge.sh \
	tests/corpus/geojson.sh \
	tests/corpus/inkscape.sh \
	tests/corpus/meaning.sh \
	tests/corpus/optimize-7z.sh \
	tests/corpus/optimize.sh \
	tests/corpus/packs.sh \
	tests/corpus/refit.sh \
	tests/corpus/stats.sh \
	tests/corpus/survey.sh \
	tests/corpus/svg.sh \
	tests/corpus/terrain-elevations.sh \
	tests/corpus/terrain-strips.sh \
	tests/package/dll.sh \
	tests/package/install.sh \
	tests/package/layers.sh \
	tests/package/library.sh \
	tests/package/manual.sh \
	tests/package/owners.sh \
	tests/package/symbols.sh \
	tests/releases/open-7z.sh \
	tests/releases/open-json.sh \
	tests/releases/open-svg.sh \
	tests/releases/open.sh
