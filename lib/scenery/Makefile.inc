pkginclude_HEADERS += include/xpsc/features.h
lib_sources += lib/scenery/looks.c lib/scenery/looks.h
pkginclude_HEADERS += include/xpsc/walk.h
