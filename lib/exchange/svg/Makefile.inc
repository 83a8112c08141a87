if HAVE_EXPAT
lib_sources += \
	lib/exchange/svg/document.h \
	lib/exchange/svg/features.c \
	lib/exchange/svg/frames.c \
	lib/exchange/svg/order.c \
	lib/exchange/svg/path_data.c \
	lib/exchange/svg/reader.h \
	lib/exchange/svg/rings.c \
	lib/exchange/svg/rows.c \
	lib/exchange/svg/shapes.c \
	lib/exchange/svg/style.c \
	lib/exchange/svg/syntax.c \
	lib/exchange/svg/syntax.h \
	lib/exchange/svg/values.c \
	lib/exchange/svg/walk.c \
	lib/exchange/svg/xml.c
else
lib_sources += lib/exchange/svg/no_expat.c
endif
