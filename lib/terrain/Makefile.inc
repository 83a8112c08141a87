lib_sources += \
	lib/terrain/elevation.c \
	lib/terrain/mesh.c \
	lib/terrain/raster.c \
	lib/terrain/splice.c \
	lib/terrain/terrain.h
