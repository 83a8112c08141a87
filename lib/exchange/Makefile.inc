pkginclude_HEADERS += include/xpsc/convert.h
lib_sources += lib/exchange/formats.h
lib_sources += lib/exchange/import.h
lib_sources += lib/exchange/losses.c lib/exchange/losses.h
