lib_sources += lib/apz/apz.h
if HAVE_LIBZSTD
lib_sources += \
	lib/apz/block.h \
	lib/apz/columns.c \
	lib/apz/columns.h \
	lib/apz/decode.c \
	lib/apz/index.c \
	lib/apz/model.h \
	lib/apz/pack.c \
	lib/apz/pairs.c \
	lib/apz/rows.c \
	lib/apz/unpack.c
else
lib_sources += lib/apz/no_zstd.c
endif
