# Each folder lists its own files in a Makefile.inc, by adding to the variables that start here.
ACLOCAL_AMFLAGS = -I build-aux/m4

public_cppflags = -include $(top_builddir)/config.h -I$(top_srcdir)/include
private_cppflags = $(public_cppflags) -I$(top_srcdir)/lib -I$(top_builddir)/lib $(XPSC_DEPENDENCY_CFLAGS)
AM_CPPFLAGS = $(private_cppflags) -I$(top_srcdir)/tests $(CHECK_CFLAGS)
AM_CFLAGS = $(XPSC_CFLAGS)

lib_sources =
noinst_LTLIBRARIES = lib/libinternal.la
check_PROGRAMS =
check_LTLIBRARIES =
EXTRA_PROGRAMS =
BUILT_SOURCES =
TESTS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = LICENSE README.md quickstart data
EXTRA_DIST += CMakeLists.txt lib/CMakeLists.txt tools/CMakeLists.txt python/CMakeLists.txt
EXTRA_DIST += pyproject.toml python/core $(srcdir)/python/tests/*.py $(srcdir)/python/xpsc/*.py*
EXTRA_DIST += python/xpsc/py.typed

# The tests link this archive to reach internal functions. It is compiled once, position-independent,
# so the static libxpsc can also go into a simulator plugin.
lib_libinternal_la_SOURCES = $(lib_sources)
lib_libinternal_la_CPPFLAGS = $(private_cppflags)
lib_libinternal_la_LIBTOOLFLAGS = --tag=disable-static
lib_libinternal_la_LIBADD = $(XPSC_STATIC_LIBS)

lib_LTLIBRARIES = lib/libxpsc.la
lib_libxpsc_la_SOURCES =
lib_libxpsc_la_LIBADD = lib/libinternal.la
lib_libxpsc_la_LDFLAGS = -version-info 2:0:1 -no-undefined

EXTRA_DIST += lib/libxpsc.map
if SYMBOL_MAP
lib_libxpsc_la_LDFLAGS += -Wl,--version-script=$(srcdir)/lib/libxpsc.map
EXTRA_lib_libxpsc_la_DEPENDENCIES = lib/libxpsc.map
endif

# Marking functions dllexport would make every plugin that links them statically export them too.
if WINDOWS
lib_libxpsc_la_LDFLAGS += -export-symbols-regex '^xpsc_'
endif

pkgconfigdir = $(libdir)/pkgconfig
nodist_pkgconfig_DATA = lib/xpsc.pc
cmakedir = $(libdir)/cmake/xpsc
nodist_cmake_DATA = lib/xpsc-config.cmake lib/xpsc-config-version.cmake

include include/Makefile.inc
include lib/apt/Makefile.inc
include lib/apz/Makefile.inc
include lib/base/Makefile.inc
include lib/build/Makefile.inc
include lib/check/Makefile.inc
include lib/diff/Makefile.inc
include lib/draw/Makefile.inc
include lib/dsf/Makefile.inc
include lib/edit/Makefile.inc
include lib/exchange/Makefile.inc
include lib/features/Makefile.inc
include lib/formats/Makefile.inc
include lib/geom/Makefile.inc
include lib/io/Makefile.inc
include lib/json/Makefile.inc
include lib/packs/Makefile.inc
include lib/path/Makefile.inc
include lib/report/Makefile.inc
include lib/stats/Makefile.inc
include lib/survey/Makefile.inc
include lib/terrain/Makefile.inc
include lib/walk/Makefile.inc

include tools/Makefile.inc
include tools/Install.inc
include docs/Makefile.inc

include tests/Makefile.inc
include tests/bench/Makefile.inc
include tests/fuzz/Makefile.inc
if HAVE_CHECK
include tests/apt/Makefile.inc
include tests/apz/Makefile.inc
include tests/base/Makefile.inc
include tests/build/Makefile.inc
include tests/check/Makefile.inc
include tests/diff/Makefile.inc
include tests/dsf/Makefile.inc
include tests/dsf_write/Makefile.inc
include tests/edit/Makefile.inc
include tests/exchange/Makefile.inc
include tests/faults/Makefile.inc
include tests/features/Makefile.inc
include tests/formats/Makefile.inc
include tests/geom/Makefile.inc
include tests/io/Makefile.inc
include tests/packs/Makefile.inc
include tests/path/Makefile.inc
include tests/stats/Makefile.inc
include tests/support/Makefile.inc
include tests/survey/Makefile.inc
include tests/svg/Makefile.inc
include tests/terrain/Makefile.inc
include tests/walk/Makefile.inc
endif
