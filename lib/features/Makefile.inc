lib_sources += \
	lib/features/apt.c \
	lib/features/dsf.c \
	lib/features/losses.c \
	lib/features/losses.h \
	lib/features/reader.c \
	lib/features/reader.h \
	lib/features/row.c \
	lib/features/traits.c \
	lib/features/traits.h
