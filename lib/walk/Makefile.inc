lib_sources += \
	lib/walk/files.c \
	lib/walk/listing.c \
	lib/walk/listing.h \
	lib/walk/mirror.c \
	lib/walk/mirror.h \
	lib/walk/volume.h \
	lib/walk/walk.c \
	lib/walk/walk.h
