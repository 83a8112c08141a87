lib_sources += \
	lib/walk/listing.c \
	lib/walk/listing.h \
	lib/walk/volume.h \
	lib/walk/walk.c
