lib_sources += \
	lib/check/packs/audit.c \
	lib/check/packs/audit.h \
	lib/check/packs/doubts.c \
	lib/check/packs/doubts.h \
	lib/check/packs/placement.c \
	lib/check/packs/resources.c \
	lib/check/packs/unused.c
