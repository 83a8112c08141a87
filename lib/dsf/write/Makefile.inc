lib_sources += \
	lib/dsf/write/bands.c \
	lib/dsf/write/commands.c \
	lib/dsf/write/file.c \
	lib/dsf/write/plan.c \
	lib/dsf/write/plan.h \
	lib/dsf/write/polygon_paths.c \
	lib/dsf/write/pools.c \
	lib/dsf/write/road_paths.c \
	lib/dsf/write/roads.c \
	lib/dsf/write/rounding.c \
	lib/dsf/write/strips.c \
	lib/dsf/write/strips.h \
	lib/dsf/write/tables.c \
	lib/dsf/write/terrain.c \
	lib/dsf/write/triangles.c \
	lib/dsf/write/writer.c \
	lib/dsf/write/writer.h
