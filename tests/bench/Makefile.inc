EXTRA_PROGRAMS += tests/bench/timer
tests_bench_timer_LDADD =
bench_programs = tests/bench/timer$(EXEEXT)
EXTRA_DIST += tests/bench/run.sh $(srcdir)/tests/bench/*.awk tests/bench/jobs

# The command is linked statically for the occasion, so that no wrapper script is timed with it.
EXTRA_PROGRAMS += tests/bench/xpsc
tests_bench_xpsc_SOURCES =
EXTRA_tests_bench_xpsc_DEPENDENCIES = $(tools_xpsc_OBJECTS)
tests_bench_xpsc_LDADD = $(tools_xpsc_OBJECTS) lib/libinternal.la $(LIBCSV_LIBS)
bench_programs += tests/bench/xpsc$(EXEEXT)

EXTRA_PROGRAMS += tests/bench/flatten
tests_bench_flatten_LDADD = lib/libinternal.la
bench_programs += tests/bench/flatten$(EXEEXT)

check_PROGRAMS += tests/bench/deviation
tests_bench_deviation_LDADD = -lm
bench_programs += tests/bench/deviation$(EXEEXT)

check_PROGRAMS += tests/bench/airport
tests_bench_airport_LDADD = lib/libinternal.la
bench_programs += tests/bench/airport$(EXEEXT)

# make bench [JOBS='apt dsf'] runs tests/bench/jobs/*.sh, or those named.
.PHONY: bench
bench: all
	$(AM_V_at)$(MAKE) $(AM_MAKEFLAGS) $(bench_programs)
	$(AM_V_at)XPSC_SOURCE='$(abs_top_srcdir)' XPSC_BUILD='$(abs_top_builddir)' \
		bash $(top_srcdir)/tests/bench/run.sh $(JOBS)

EXTRA_PROGRAMS += tests/bench/airports
tests_bench_airports_LDADD =
bench_programs += tests/bench/airports$(EXEEXT)

EXTRA_PROGRAMS += tests/bench/elevations
tests_bench_elevations_LDADD = lib/libinternal.la
bench_programs += tests/bench/elevations$(EXEEXT)
