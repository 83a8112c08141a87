# The command sees only the public headers.
bin_PROGRAMS = tools/xpsc
tools_xpsc_CPPFLAGS = $(public_cppflags)
tools_xpsc_LDADD = lib/libxpsc.la $(LIBCSV_LIBS) -lm
tools_xpsc_SOURCES = tools/commands.def
if WINDOWS
tools_xpsc_SOURCES += tools/system_windows.c
endif
tools_xpsc_SOURCES += tools/arguments.c
tools_xpsc_SOURCES += tools/check.c
tools_xpsc_SOURCES += tools/cli.h
tools_xpsc_SOURCES += tools/console.c
tools_xpsc_SOURCES += tools/convert.c
tools_xpsc_SOURCES += tools/diff.c
tools_xpsc_SOURCES += tools/files.c
tools_xpsc_SOURCES += tools/help.c
tools_xpsc_SOURCES += tools/json.c
tools_xpsc_SOURCES += tools/main.c
tools_xpsc_SOURCES += tools/optimize.c
tools_xpsc_SOURCES += tools/print.c
tools_xpsc_SOURCES += tools/dsftool.c
tools_xpsc_SOURCES += tools/info.c
tools_xpsc_SOURCES += tools/migrate.c
tools_xpsc_SOURCES += tools/extract.c
tools_xpsc_SOURCES += tools/inputs.c
tools_xpsc_SOURCES += tools/merge.c
tools_xpsc_SOURCES += tools/measure.c
tools_xpsc_SOURCES += tools/spool.c
tools_xpsc_SOURCES += tools/spool.h
tools_xpsc_SOURCES += tools/track.c
tools_xpsc_SOURCES += tools/track.h
tools_xpsc_SOURCES += tools/zones.c
tools_xpsc_SOURCES += tools/stats.c
tools_xpsc_SOURCES += tools/interrupt.c
