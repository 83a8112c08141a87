# The command sees only the public headers.
bin_PROGRAMS = tools/xpsc
tools_xpsc_CPPFLAGS = $(public_cppflags)
tools_xpsc_LDADD = lib/libxpsc.la $(LIBCSV_LIBS) -lm
tools_xpsc_SOURCES = tools/commands.def
tools_xpsc_SOURCES += tools/arguments.c
tools_xpsc_SOURCES += tools/cli.h
tools_xpsc_SOURCES += tools/console.c
tools_xpsc_SOURCES += tools/files.c
tools_xpsc_SOURCES += tools/help.c
tools_xpsc_SOURCES += tools/json.c
tools_xpsc_SOURCES += tools/main.c
tools_xpsc_SOURCES += tools/print.c
tools_xpsc_SOURCES += tools/dsftool.c
tools_xpsc_SOURCES += tools/info.c
tools_xpsc_SOURCES += tools/migrate.c
