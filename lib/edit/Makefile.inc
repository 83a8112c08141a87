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
	lib/edit/junctions.c \
	lib/edit/merge_apt.c \
	lib/edit/optimize.c \
	lib/edit/refit.h \
	lib/edit/refit_apt.c \
	lib/edit/refit_dsf.c \
	lib/edit/refit_verify.c \
	lib/edit/selection.c \
	lib/edit/selection.h
