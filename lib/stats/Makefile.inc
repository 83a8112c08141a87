lib_sources += \
	lib/stats/charts.c \
	lib/stats/data.c \
	lib/stats/figures.c \
	lib/stats/figures.h \
	lib/stats/measure.c \
	lib/stats/page.c \
	lib/stats/report.c \
	lib/stats/report.h \
	lib/stats/saved.c \
	lib/stats/store.c \
	lib/stats/store.h \
	lib/stats/tables.c \
	lib/stats/tally.c \
	lib/stats/tally.h \
	lib/stats/terminal.c \
	lib/stats/words.c

# The page's style and script are compiled in, each line as a C string.
stats_embedded = lib/stats/chart.css.inc lib/stats/page.css.inc lib/stats/page.js.inc
EXTRA_DIST += $(stats_embedded:.inc=)
BUILT_SOURCES += $(stats_embedded)
CLEANFILES += $(stats_embedded)
stats_embedding = lib/stats/libinternal_la-charts.lo lib/stats/libinternal_la-page.lo
$(stats_embedding): $(stats_embedded)
$(stats_embedded): $(stats_embedded:.inc=)
	$(AM_V_GEN)$(MKDIR_P) lib/stats && \
	sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' $(srcdir)/$(@:.inc=) >$@.tmp && mv $@.tmp $@
