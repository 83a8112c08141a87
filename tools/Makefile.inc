# The command sees only the public headers.
bin_PROGRAMS = tools/xpsc
tools_xpsc_CPPFLAGS = $(public_cppflags)
tools_xpsc_LDADD = lib/libxpsc.la $(LIBCSV_LIBS) -lm
tools_xpsc_SOURCES = \
	tools/airports.c \
	tools/arguments.c \
	tools/check.c \
	tools/check_packs.c \
	tools/check_packs.h \
	tools/cli.h \
	tools/commands.def \
	tools/console.c \
	tools/convert.c \
	tools/diff.c \
	tools/dsftool.c \
	tools/dsftool.h \
	tools/elevation.c \
	tools/extract.c \
	tools/files.c \
	tools/folders.h \
	tools/help.c \
	tools/hints.c \
	tools/hints.def \
	tools/info.c \
	tools/inputs.c \
	tools/interrupt.c \
	tools/json.c \
	tools/main.c \
	tools/measure.c \
	tools/merge.c \
	tools/migrate.c \
	tools/optimize.c \
	tools/packs.c \
	tools/packs.h \
	tools/print.c \
	tools/spool.c \
	tools/spool.h \
	tools/stats.c \
	tools/track.c \
	tools/track.h \
	tools/zones.c
if WINDOWS
tools_xpsc_SOURCES += tools/system_windows.c
endif
