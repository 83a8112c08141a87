lib_sources += \
	lib/scenery/features.c \
	lib/scenery/features.h \
	lib/scenery/features_apt.c \
	lib/scenery/features_dsf.c \
	lib/scenery/features_row.c \
	lib/scenery/first_pass.c \
	lib/scenery/first_pass.h \
	lib/scenery/flatten_roads.c \
	lib/scenery/flatten_roads.h \
	lib/scenery/format.h \
	lib/scenery/info.c \
	lib/scenery/listing.c \
	lib/scenery/listing.h \
	lib/scenery/looks.c \
	lib/scenery/looks.h \
	lib/scenery/migrate.c \
	lib/scenery/road_edit.c \
	lib/scenery/road_edit.h \
	lib/scenery/walk.c
