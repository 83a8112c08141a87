lib_sources += \
	lib/packs/airports.c \
	lib/packs/assets.c \
	lib/packs/assets.h \
	lib/packs/cache.c \
	lib/packs/cache.h \
	lib/packs/elevation.c \
	lib/packs/exports.c \
	lib/packs/files.c \
	lib/packs/files.h \
	lib/packs/find.c \
	lib/packs/ini.c \
	lib/packs/ini.h \
	lib/packs/installation.c \
	lib/packs/installation.h \
	lib/packs/layout.c \
	lib/packs/library.c \
	lib/packs/library.h \
	lib/packs/nearest.c \
	lib/packs/resolve.c \
	lib/packs/resolve.h \
	lib/packs/sort.c \
	lib/packs/text_file.c \
	lib/packs/text_file.h \
	lib/packs/tiles.c \
	lib/packs/user.c
