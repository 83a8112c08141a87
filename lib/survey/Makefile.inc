pkginclude_HEADERS += include/xpsc/survey.h
lib_sources += lib/survey/measure.c
lib_sources += lib/survey/zones.c
