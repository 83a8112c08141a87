pkginclude_HEADERS += include/xpsc/path.h
lib_sources += lib/path/builder.c
lib_sources += lib/path/costs.c
lib_sources += lib/path/costs.h
lib_sources += lib/path/knots.c
lib_sources += lib/path/knots.h
