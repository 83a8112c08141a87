lib_sources += \
	lib/edit/airports.c \
	lib/edit/airports.h \
	lib/edit/assembly.c \
	lib/edit/assembly.h \
	lib/edit/assembly_properties.c \
	lib/edit/assembly_tables.c \
	lib/edit/edit.c \
	lib/edit/extract_apt.c \
	lib/edit/extract_dsf.c \
	lib/edit/flatten_roads.c \
	lib/edit/flatten_roads.h \
	lib/edit/junctions.c \
	lib/edit/merge_apt.c \
	lib/edit/migrate.c \
	lib/edit/optimize.c \
	lib/edit/pack_parts.c \
	lib/edit/pre_edit.c \
	lib/edit/pre_edit.h \
	lib/edit/refit.h \
	lib/edit/refit_apt.c \
	lib/edit/refit_dsf.c \
	lib/edit/refit_verify.c \
	lib/edit/road_edit.c \
	lib/edit/road_edit.h \
	lib/edit/selection.c \
	lib/edit/selection.h
