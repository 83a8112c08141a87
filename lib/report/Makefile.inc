lib_sources += \
	lib/report/charts.c \
	lib/report/choices.c \
	lib/report/data.c \
	lib/report/maker.h \
	lib/report/page.c \
	lib/report/report.c \
	lib/report/report.h \
	lib/report/saved.c \
	lib/report/tables.c \
	lib/report/terminal.c \
	lib/report/words.c

# The page's style and script are compiled in, each line as a C string.
report_embedded = lib/report/chart.css.inc lib/report/page.css.inc lib/report/page.js.inc
EXTRA_DIST += $(report_embedded:.inc=)
BUILT_SOURCES += $(report_embedded)
CLEANFILES += $(report_embedded)
$(report_embedded): $(report_embedded:.inc=)
	$(AM_V_GEN)$(MKDIR_P) lib/report && \
	sed -e 's/[\\"?]/\\&/g' -e 's/.*/"&\\n"/' $(srcdir)/$(@:.inc=) >$@.tmp && mv $@.tmp $@
$(lib_libinternal_la_OBJECTS): | $(report_embedded)
