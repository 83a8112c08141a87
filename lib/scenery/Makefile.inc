pkginclude_HEADERS += include/xpsc/features.h
lib_sources += lib/scenery/looks.c lib/scenery/looks.h
pkginclude_HEADERS += include/xpsc/walk.h
pkginclude_HEADERS += include/xpsc/scenery.h
lib_sources += lib/scenery/format.h
lib_sources += lib/scenery/info.c
lib_sources += lib/scenery/migrate.c
